import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS, find_mission
from bot.games.missions.rules.special import RULES
from cogs.missions.options import find_rule


@pytest.mark.parametrize(
    "typed",
    ["6", "06", "#6", "misión 6", "Nº 6", "PINCER", "pinza", "pinca", "6 · Pinça", "6 · Pinza (Batalla Defensiva)"],
)
def test_a_mission_by_number_or_any_name(typed):
    assert find_mission(typed).key == "pincer"


def test_every_name_finds_its_own_mission_or_rule():
    for find, known in ((find_mission, MISSIONS), (find_rule, RULES)):
        for key, each in known.items():
            assert {find(name).key for name in (*each.name.everywhere(), *each.aliases)} == {key}


@given(st.text(max_size=300))
def test_any_text_is_found_or_refused_without_a_ping(typed):
    for find in (find_mission, find_rule):
        try:
            assert find(typed + "@everyone").key
        except Refusal as refusal:
            assert "@everyone" not in str(refusal)


@pytest.mark.parametrize(
    ("code", "name", "rule", "button", "step"),
    [
        ("en", "4 · No Retreat", "Prepared Positions", "Set-up", "The defender picks a short edge"),
        ("es", "4 · Sin Retirada", "Posiciones Preparadas", "Preparación", "El defensor elige un borde corto"),
        ("ca", "4 · Sense Sortida", "Posicions Preparades", "Preparació", "El defensor tria una vora curta"),
    ],
)
async def test_a_brief_is_one_message_whose_sections_open_privately(talk, code, name, rule, button, step):
    said = await talk(f"/settings language language:{code}", "/mission brief mission:sense sortida")
    assert len(said) == 1 and not said.private
    assert name in said.text and rule in said.text and "🖼" in said.text
    assert said.files["no-retreat.png"].startswith(b"\x89PNG")
    section = await talk("as ben", f"click {button}")
    assert section.private and not section.last.edited
    assert step in section.text and "16″/40" in section.text


async def test_a_private_brief_turns_its_own_pages_in_the_language_picked(talk):
    english = await talk("/mission brief mission:10")
    catalan = await talk("restart", "click Català")
    assert catalan.private and "Cul de Sac" in catalan.text
    assert catalan.files["cauldron.png"] != english.files["cauldron.png"]
    for button, words in [
        ("Ordres", "Espera'ls per tots cantons"),
        ("Inici", "Comença el defensor."),
        ("Final i guanyador", "A partir del torn 6"),
        ("Regles especials", "Reglament, pàg. 261"),
    ]:
        page = await talk(f"click {button}")
        assert page.last.edited and words in page.text and not page.files
    assert "Ordres" in (await talk("click Instruccions")).buttons
    assert "El Caldero" in (await talk("click Español")).text


async def test_a_brief_in_a_named_language_keeps_it(talk):
    assert "Topada" in (await talk("/mission brief mission:2 language:ca")).text
    await talk("click Regles especials")
    assert "Per cada 5+ entra un escamot" in (await talk("pick reserves")).text


async def test_a_brief_offers_to_play_the_mission_but_ends_no_game_unasked(talk):
    brief = await talk("/mission brief mission:2")
    await talk.click(brief.last, "Play it here")
    game = await talk.game()
    assert game.running and game.players == (talk.actor.id,)
    assert "unfinished game" in (await talk.click(brief.last, "Play it here")).text
    assert (await talk.game()).id == game.id


async def test_an_unknown_name_is_refused_with_a_way_on(talk):
    said = await talk("/mission brief mission:pinzer")
    assert said.private and "Did you mean Pincer?" in said.text
    assert "from 1 to 18" in (await talk("/mission brief mission:19")).text
    assert "Did you mean Ambush?" in (await talk("/mission rule rule:ambsh")).text


async def test_suggestions(talk):
    assert list(await talk.suggestions("/mission brief", "mission")) == list(MISSIONS)
    assert next(iter(await talk.suggestions("/mission brief", "mission", "12"))) == "counterattack"
    await talk("locale es-ES")
    found = await talk.suggestions("/mission brief", "mission", "platja")
    assert found == {"hit-the-beach": "17 · Asalto a la Playa (Batalla Defensiva)"}
    assert await talk.suggestions("/mission rule", "rule", "rommel") == {"rommels-asparagus": "Espárragos de Rommel"}


async def test_a_rule_gives_its_page_its_missions_and_its_neighbours(talk):
    said = await talk("/mission rule rule:prohibició")
    assert not said.private
    assert "Only a 6" in said.text and "Amphibious Assaults (PDF), p. 27 · Gung-Ho, p. 21" in said.text
    assert "16 Island Landing · 17 Hit the Beach" in said.text
    related = await talk("pick Delayed Reserves")
    assert related.private and "Rulebook, p. 269" in related.text


async def test_the_index_offers_every_rule(talk):
    said = await talk("/mission rule")
    assert {key for options in said.last.menus.values() for key in options} == set(RULES)
    assert "145 points" in (await talk("pick coup-de-main")).text


async def test_the_list_opens_briefs(talk):
    said = await talk("/mission list")
    assert all(f"**{mission.number}** {mission.name}" in said.text for mission in MISSIONS.values())
    opened = await talk("pick 14 · Roadblock")
    assert opened.private and "roadblock.png" in opened.files
    fair = await talk("/mission list type:fair-fight")
    assert "Dust Up" in fair.text and "Pincer" not in fair.text
    talk.rig(3)
    assert "**Dust Up** was drawn from 3 missions" in (await talk("click Draw one at random")).text


async def test_a_random_mission_comes_from_the_logged_dice(talk):
    talk.rig(18, 2)
    assert "18 · Seize and Hold" in (await talk("/mission random")).text
    assert "10 · Cauldron" in (await talk("/mission random type:mobile")).text
    assert "only mission of its type" in (await talk("/mission random type:trench")).text
    assert [event.dice for event in await talk.events()] == [((18, 18),), ((5, 2),), ()]
    assert "Drew the mission 10 · Cauldron." in (await talk("/game log")).text


async def test_buttons_from_elsewhere(talk):
    assert "6 · Pincer" in (await talk.click_id("sr:mission.brief::0:pincer")).text
    assert "Rulebook, p. 273" in (await talk.click_id("sr:mission.rule::0:dawn")).text
    for odd in ("brief::0:gone", "section::0:pincer:gone:", "rule::0:gone", "random::0:gone", "new-table::0:gone"):
        assert "don't recognise" in (await talk.click_id(f"sr:mission.{odd}")).text


@pytest.mark.parametrize(("language", "label"), [("es", "Instrucciones"), ("ca", "Instruccions")])
async def test_a_brief_is_not_called_what_a_battle_report_is_and_keeps_its_command(talk, language, label):
    said = await talk(f"/settings language language:{language}", "/mission setup mission:1 opponent:ben")
    assert label in said.buttons and "Informe" not in said.buttons
    assert "1 · Batalla" in (await talk("/misión informe misión:1")).text
