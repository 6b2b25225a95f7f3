"""`/roll`, `/odds` and `/table`, through the real cogs."""

import pytest

from bot.games.skirmish.present.tables import PAGES
from bot.games.skirmish.rules.catalogue import TESTS
from bot.i18n import LANGUAGES

SIMPLEST = {
    key: " ".join(f"{option}:{15 if option in ('total', 'distance') else 4}" for option in test.required)
    or {"blast": "models:2", "collision": "drive:mixed"}[key]
    for key, test in TESTS.items()
}


async def test_a_roll_shows_its_verdict_working_and_chance(talk):
    talk.rig(2, 3, 5)
    said = await talk('/roll morale tv:4 mods:experienced label:"Sgt. Puig"')
    assert not said.private and said.buttons == ["Roll again"]
    assert said.text.splitlines() == [
        "Sgt. Puig",
        "✅ Morale · Passed",
        "The unit stays in the fight.",
        "[~~2~~ → 5] [3] + 4 TV = **12**, needed 11",
        "Re-rolled the 2: experienced",
        "80.6% chance · roll 1",
    ]
    (event,) = await talk.events()
    assert event.dice == ((6, 2), (6, 3), (6, 5))
    assert event.data == {
        "ruling": 2,
        "request": {"test": "morale", "tv": 4, "mods": ["experienced"]},
        "label": "Sgt. Puig",
        "outcomes": ["passed"],
        "totals": [12],
    }


@pytest.mark.parametrize(("code", "chance"), [("en", "58.3%"), ("es", "58,3\xa0%"), ("ca", "58,3\xa0%")])
async def test_every_test_rolls_gives_odds_and_opens_a_panel(talk, code, chance):
    await talk(f"/settings language language:{code}")
    for key, options in SIMPLEST.items():
        name = TESTS[key].name.said_in(code)
        rolled, asked, panel = [
            await talk(line) for line in (f"/roll {key} {options}", f"/odds {key} {options}", f"/roll {key}")
        ]
        assert name in rolled.text and not rolled.private
        assert name in asked.text and "█" in asked.text and asked.private
        assert name in panel.text and panel.private
    assert len(await talk.events()) == len(TESTS)
    assert chance in (await talk("/odds morale tv:4")).text


async def test_a_shot_at_a_tank_is_followed_through_to_the_crews_nerves(talk):
    talk.rig(2, 4, 4, 4, 3, 3, 2, 5)
    said = await talk("/roll hit tv:4 weapon:2d6 cover:seto armour:6 target:heavy")
    assert "Broken track or axle" in said.text and "out of control: **7 cm** [2] [5]" in said.text
    assert "Target: [2] Hedges + 6 armour = **8**" in said.text and "22 − 8 = **14**" in said.text
    assert "2d6 + 4 TV + 2 in an armoured vehicle" in (await talk("click Nerves test")).text


async def test_a_wound_offers_the_riding_test_and_courage_the_assault(talk):
    assert "1d6 ≤ 4" in (await talk("/roll damage total:14", "click Riding test")).text
    said = await talk('/roll courage tv:5 dice:"6 6"', "click Next")
    assert "Tank assault" in said.text and "2d6 + 5 TV" in said.text


async def test_a_weapons_attribute_is_mentioned_only_when_it_matters(talk):
    assert "evastating" not in (await talk("/roll hit tv:4 mods:devastating")).text
    assert "one cover die fewer" in (await talk("/roll hit tv:4 cover:1 mods:devastating")).text


async def test_several_shots_are_tallied(talk):
    said = await talk('/roll hit tv:4 shots:3 dice:"6 6 6 / 1 1 1 / 1 2 1"')
    assert "Out of action ×1, Miss ×2" in said.text
    assert "Heaviest result of the 3 rolls" in (await talk("/odds hit tv:4 shots:3")).text


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_longest_replies_fit(talk, code):
    await talk(f"/settings language language:{code}")
    mods = ",".join(sorted(TESTS["hit"].keys - {"long-barrel", "no-hiding", "assault-weapon", "stabiliser"}))
    shot = f"hit tv:9 weapon:6d6+1 cover:3 target:heavy shots:10 mods:{mods}"
    terrain = ",".join(["wood"] * 8)
    for line in (shot, f"move distance:200 drive:wheeled terrain:{terrain}", "blast models:12 mods:wall,team,missed"):
        assert not (await talk(f"/roll {line} label:{'x' * 100}")).files
        assert not (
            await talk(f"/odds {line}", "click " + {"en": "Adjust", "es": "Ajustar", "ca": "Ajusta"}[code])
        ).files


async def test_typed_dice_are_not_rerolled_and_say_so(talk):
    said = await talk('/roll morale tv:4 mods:experienced dice:"1 2"')
    assert "Failed" in said.text and "typed in" in said.text
    assert (await talk.events())[0].dice == ()
    assert "typed in" not in (await talk("click Roll again")).text


async def test_bad_input_is_refused_privately_and_nothing_is_rolled(talk):
    for line, words in {
        "/roll morale tv:4 mods:experiensed": "Did you mean `experienced`",
        '/roll morale tv:4 dice:"3 7"': "cannot show “7”",
        '/roll morale tv:4 dice:"3"': "takes 2 dice",
        '/roll melee tv:4 dice:"1 2 3 / 4 5 6"': "need `enemy_tv`",
        "/roll move distance:10 dice:3": "no dice to type",
        "/odds nerves tv:4 mods:soft-vehicle,armoured-vehicle": "contradict",
        "/roll melee tv:4 opponent:ana": "cannot be your opponent",
        "/roll hit unit:Puig": "/game new",
        "/table name:terain": "Did you mean `terrain`",
    }.items():
        said = await talk(line)
        assert said.private and words in said.text, line
    assert not await talk.events()


async def test_a_refusal_lists_modifiers_in_the_players_language(talk):
    said = await talk("locale es-ES", "/roll morale tv:4 mods:comisrio")
    assert "«comisario político»" in said.text and "oficial político" in said.text and "officer" not in said.text


async def test_armour_alone_does_not_silently_pick_the_infantry_table(talk):
    assert "For a vehicle, add `target`" in (await talk("/roll hit tv:4 armour:7")).text
    assert "For a vehicle" not in (await talk("/roll hit tv:4 armour:1 target:infantry")).text


async def test_a_barred_move_names_the_terrain_that_bars_it(talk):
    said = await talk("/roll move distance:30 drive:wheeled terrain:wood,wall,wall,rocky")
    assert "Impassable: Wall and Rocky ground" in said.text


async def test_a_roll_made_with_a_button_says_whose_it_is(talk):
    assert "roll 1 · ana" in (await talk("/roll morale", "click Roll")).last.text
    assert "roll 2 · ben" in (await talk("as ben", "click Roll again")).text


async def test_a_label_stays_text(talk):
    said = await talk('/roll morale tv:4 label:"@everyone **x**"', "/game log")
    assert "@everyone" not in said.text and "**x**" not in said.text and not said.pings


async def test_roll_again_works_once_and_after_a_restart(talk):
    talk.rig(6, 6, 1, 1, 3, 4)
    first = (await talk("/roll morale tv:4 label:Puig")).last
    await talk("restart")
    again = await talk.click(first, "Roll again")
    assert "Puig" in again.text and "Failed" in again.text and not again.private
    repeated = await talk.click(first, "Roll again")
    assert repeated.private and "[1] [1]" in repeated.text and "roll 2" in repeated.text
    third = await talk.click(repeated.last, "Roll again")
    assert "[3] [4]" in third.text and not third.private
    assert (await talk.click(again.last, "Roll again")).private
    assert len(await talk.events()) == 3


async def test_roll_again_outlives_the_game_but_never_reaches_another_channel(talk):
    first = (await talk("/roll morale tv:4")).last
    await talk("in table-2")
    assert "don't recognise" in (await talk.click_id(talk.button_id(first, "Roll again"))).text
    await talk("in table-1", "/game end")
    assert "Morale" in (await talk.click(first, "Roll again")).text


async def test_it_works_in_a_direct_message(talk):
    assert "roll 2" in (await talk("in dm", "/roll morale tv:4", "click Roll again")).text


async def test_the_strategy_roll_is_as_printed_until_the_house_rule(talk):
    said = await talk("/roll strategy tv:4 dice:6,6")
    assert "Failed" in said.text and "misprint" in said.text
    await talk("/settings house-rule rule:strategy-high")
    said = await talk("/roll strategy tv:4 dice:6,6")
    assert "Passed" in said.text and "House rule" in said.text
    assert "72.2%" in (await talk("/odds strategy tv:5")).text


async def test_a_roll_can_be_undone_only_by_those_who_are_playing(talk):
    await talk("/roll morale tv:4", "/game new", "/roll morale tv:4", "as ben", "/roll morale tv:4")
    await talk("as ana", "in table-2", "/solo new mode:table")
    await talk("/roll morale tv:4")
    assert (await talk.events())[-1].undo_prev is None
    await talk("in table-1")
    assert [event.undo_prev is not None for event in await talk.events()] == [True, False, True, False]


async def test_autocomplete_finishes_the_last_item_of_a_list(talk):
    offered = await talk.suggestions("/roll morale", "mods", "experimentado, mala")
    assert offered == {"experienced, bad-reputation": "Experienced, enemy's bad reputation"}
    assert set(await talk.suggestions("/odds hit", "mods")) == TESTS["hit"].keys
    assert next(iter(await talk.suggestions("/roll move", "terrain", "wood"))) == "wood"
    assert await talk.suggestions("/roll hit", "cover", "bunk") == {"bunker": "Bunker (3d6)"}
    assert await talk.suggestions("/table", "name", "pesad") == {"heavy": "Heavy vehicle damage"}


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_table_opens_in_every_language(talk, code):
    await talk(f"/settings language language:{code}", "/table")
    for key, (name, _draw) in PAGES.items():
        said = await talk(f"pick {key}")
        assert said.text.startswith(f"📋 {name.said_in(code)}") and len(said.text) > 100 and not said.files


async def test_a_table_is_found_by_any_name_and_can_be_shared(talk):
    said = await talk('/table name:"Daño de vehículos pesados"')
    assert said.private and "17+ · 💥 Catastrophe" in said.text and "Crew shaken: **1d3**" in said.text
    assert not (await talk("click Show to the channel")).private
    assert "58.3%" in (await talk("/table name:moral", "click Open the roll")).text
