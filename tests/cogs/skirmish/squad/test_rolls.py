import pytest

from bot.games.skirmish.rules.squads.units import Man
from tests.games.skirmish.squads import muster, unit_of


@pytest.fixture(autouse=True)
async def squads(talk, tmp_path):
    await muster(talk, tmp_path)


@pytest.mark.parametrize(
    ("code", "second"), [("en", "Second wound"), ("es", "Segunda herida"), ("ca", "Segona ferida")]
)
async def test_two_wounds_and_undo(talk, code, second):
    await talk(f"/settings language language:{code}")
    talk.rig(3, 3, 2)
    assert "**14**" in (await talk("/roll hit unit:puig enemy:jones")).text  # 8 + TV 4 + MP40 2
    assert (await unit_of(talk, "Jones")).men == (Man(shaken=True, wounded=True),)
    await talk("restart", "as ben")
    assert "**11**" in (await talk('/roll hit unit:Jones enemy:MG dice:"3 3 4"')).text  # 10 + no TV + Garand 1
    talk.rig(3, 3, 3)
    assert second in (await talk("as ana", '/roll hit unit:Puig enemy:Jones weapon:"MP40 +1"')).text
    assert "Jones" in (refused := await talk("/roll hit unit:Puig enemy:Jones")).text and refused.private
    asked = await talk("/game undo")
    await talk("as ben")
    await talk.click(asked.last, asked.buttons[0])
    assert (await unit_of(talk, "Jones")).active


async def test_first_aid_and_rallying_are_one_tap_from_the_shot(talk):
    talk.rig(3, 3, 4)
    shot = await talk("as ben", "/roll hit unit:Jones enemy:Núñez")
    await talk("as ana")
    assert "Rallied" in (await talk.click(shot.last, "Rally Núñez")).text
    assert "already" in (await talk.click(shot.last, "Rally Núñez")).text
    await talk.click(shot.last, "First aid")
    talk.rig(4, 4)
    assert "No longer wounded" in (await talk("click Roll")).text
    assert (await unit_of(talk, "Núñez")).men == (Man(),)
    assert "Only a medic" in (await talk("/roll first-aid unit:Puig")).text
    assert "not wounded" in (await talk("/roll first-aid unit:García patient:Núñez")).text


async def test_a_tank_loses_a_track_and_then_its_nerve(talk):
    talk.rig(4, 4, 2, 1, 1, 1)  # 4 + 4 + [2 → 1] + TV 3 + 6 − armour 6 = 12
    assert "Light damage" in (await talk("/roll hit unit:Núñez enemy:Sherman")).text
    assert "Broken tracks: 1" in (await talk("/roll damage total:13 enemy:Sherman")).text
    talk.rig(1, 2)
    said = await talk("as ben", "click Nerves test", "click Roll")
    assert "**9**" in said.text  # 3 + TV 4 + 2 for armour
    assert (await unit_of(talk, "Sherman")).men == (Man(shaken=True),) * 3
    assert "cannot move" in (await talk("/roll move unit:Sherman distance:20")).text
    assert "cannot fire" in (await talk("/roll hit unit:Sherman enemy:MG")).text


async def test_melee_harms_the_loser(talk):
    await talk('/roll melee unit:García enemy:Smith dice:"1 1 1 / 3 3 3"')  # 9 + TV 5 is a wound
    assert (await unit_of(talk, "García")).wounded and not (await unit_of(talk, "Smith")).shaken


async def test_blast_collision_spotting_and_initiative(talk):
    assert "One man left" in (await talk("as ben", '/roll blast enemy:MG dice:"6 6 1"')).text
    assert "Flat tyres: 2" in (await talk("/roll collision unit:Jeep dice:5")).text
    await talk("/squad set unit:Jones state:hidden", "as ana")
    assert "No longer hidden" in (await talk('/roll spot unit:García enemy:Jones dice:"6 6 / 1 1"')).text
    assert "Sgt. Puig → Smith" in (await talk("/roll initiative unit:MG")).text


async def test_a_wounded_rider_is_offered_the_riding_test(talk):
    await talk("/squad add name:BMW tv:3 type:light drive:two-wheel", "/roll blast unit:BMW dice:4")
    talk.rig(4)
    await talk("click Riding test, if moving", "click Roll")
    assert not (await unit_of(talk, "BMW")).active


@pytest.mark.parametrize(
    ("code", "button"),
    [("en", "Test the squad's morale"), ("es", "Tirar la moral del pelotón"), ("ca", "Tira la moral de l'escamot")],
)
async def test_the_break_point(talk, code, button):
    await talk(f"/settings language language:{code}", "/game pass", "as ben")
    assert button not in (await talk('/roll blast enemy:MG dice:"6 6 1"')).buttons
    reached = await talk("/roll damage total:16 enemy:Núñez")  # 3 of 6
    assert (await talk.game()).awaited == (talk.club.member("ana").id,)
    assert (await talk.click(reached.last, button)).private
    await talk("restart", "as ana")
    await talk.click(reached.last, reached.buttons[reached.buttons.index(button) + 1])
    await talk("pick García")
    talk.rig(3, 4, 1, 3, 4, 3, 4)  # Puig 7 + 4; García [1 → 4] 3 + the leader's 4; MG 7 + 3
    said = await talk.click(reached.last, button)
    assert said.text.count("✅") == 2
    assert [unit.name for unit in (await talk.game()).state.squads[0].active] == ["Sgt. Puig", "García"]
    assert (await talk.click(reached.last, button)).private
    assert "García 11" in (await talk("/game log all:true")).text
    assert button in (await talk("/squad set unit:García state:out")).buttons


async def test_a_beaten_squad_finishes_the_game(talk):
    await talk("/squad set break_point:1 squad_name:Grenadiers", "/squad set unit:Núñez state:out")
    talk.rig(*[1] * 6)
    said = await talk("click Test the squad's morale")
    assert "3 of 3 flee" in said.text and "End the game" in said.buttons
    assert not (await talk.game()).running
    assert "The other side has no units left in action." in (await talk("/game status")).text


async def test_an_onlooker_changes_nothing(talk):
    before = (await talk.game()).state
    said = await talk("as eva", '/roll hit unit:Puig enemy:Jones dice:"6 6 6"')
    assert "not applied" in said.text
    for line in ("/squad set unit:Jones state:out", "/squad remove unit:Jones", "/squad set break_point:1"):
        assert "Only" in (await talk(line)).text
    assert not (await talk("/squad show unit:Jones")).buttons
    assert (await talk.game()).state == before


async def test_odds_read_the_squads_and_change_nothing(talk):
    said = await talk("/odds hit unit:Puig enemy:Jones cover:1")
    assert all(chance in said.text for chance in ("23.9%", "31.7%", "20.4%"))
    assert len(await talk.events()) == 2


async def test_roll_again_keeps_the_weapon_and_sees_the_new_wound(talk):
    await talk(
        '/roll hit unit:Puig enemy:Sherman weapon:"MP40 +1"', "/squad set unit:Puig state:wounded", "click Roll again"
    )
    request = (await talk.events())[-1].data["request"]
    assert request["weapon"]["bonus"] == 1 and "wounded" in request["mods"]


async def test_a_result_is_applied_after_a_chosen_reroll(talk):
    await talk("/settings rerolls mode:ask")
    talk.rig(1, 4, 4, 6)
    await talk("/roll hit unit:Puig enemy:Jones mods:marksman")
    assert (await unit_of(talk, "Jones")).men == (Man(),)
    await talk("click Re-roll the 1")
    assert not (await unit_of(talk, "Jones")).active


async def test_autocomplete(talk):
    assert list(await talk.suggestions("/roll hit", "unit", "nun")) == ["#3"]
    assert list(await talk.suggestions("/roll hit unit:Smith", "enemy")) == ["#1", "#2", "#3", "#4"]
    assert list((await talk.suggestions("/roll hit unit:Puig", "weapon")).values()) == [
        "MP40 +2",
        "MP40 +1",
        "Cuchillo",
    ]
    assert next(iter(await talk.suggestions("/squad set side:other", "unit"))) == "#5"
    assert list(await talk.suggestions("/squad set unit:Jones", "aboard")) == ["-", "#7", "#8"]
    assert "veteran, medic" in await talk.suggestions("/squad add", "attributes", "veteran, med")
    await talk("locale es-ES")
    assert "#1 +1" in await talk.suggestions("/roll hit unit:Puig", "weapon")
    await talk("in table-2")
    assert not await talk.suggestions("/roll hit", "unit")


async def test_both_squads_can_owe_a_test_at_once(talk):
    await talk("/squad set break_point:1", "/squad set unit:Núñez state:out", "/squad set unit:Jones state:out")
    await talk("as ben", "/squad set break_point:1", "/game status")
    assert len((await talk.game()).awaited) == 2
    assert "Smith" in (await talk("click Test the squad's morale (Side 2)")).text


async def test_the_status_says_what_a_vehicle_can_no_longer_do(talk):
    await talk("/squad set unit:Sherman state:out man:2", "/squad set unit:Sherman state:shaken man:1")
    assert "driver shaken, cannot fire: 75mm" in (await talk("/game status")).text
    assert "**Jeep** · Out of action" in (await talk("/roll damage total:15 enemy:Jeep")).text


async def test_nothing_is_asked_of_a_unit_that_is_wiped_out(talk):
    talk.rig(6, 1, 1)
    assert "Nerves test" not in (await talk("/roll damage total:17 enemy:Sherman")).buttons
    assert "One man left" not in (await talk('/roll blast enemy:MG dice:"6 6 6"')).text
