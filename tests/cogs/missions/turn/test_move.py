"""Moving a force through its panel, its form and `/map move`."""

from dataclasses import replace

import pytest

from bot.demo.transcript import MENU, controls
from bot.games.missions.play import turn_log
from bot.games.missions.rules.table.platoons import Platoon, Team
from bot.play.proof import follows_from_dice
from bot.tabletop.play import moves
from bot.tabletop.rules.model import Piece
from tests.cogs.missions.tables import table
from tests.cogs.missions.turn.test_start import battle, change
from tests.games.missions.positions import area, marked, position, spots, teams_of
from tests.games.missions.ready import start_ready

TANKS, RIFLES = "Medium Tanks", "Able Rifles"
FORCE = {
    "Able_Rifles": (10, 3),
    "Baker_Rifles": (10, 26),
    "Machine_Guns": (5, 3),
    "Medium_Tanks": (20, 10),
    "Tank_Destroyers": (20, 30),
    "Red_Grenadiers": (50, 18),
}
WOOD = area("wood", 24, 8, 32, 22)


async def on_the_map(talk, *features, edit=lambda state: state, **platoons):
    await start_ready(talk)
    await change(talk, lambda state: edit(position(*features, table=state, **platoons or FORCE)))
    talk.rig(1)  # A pinned platoon stays so.
    return await talk("/mission status", "click Start the turn")


async def typed(talk, *lines):
    return await talk("click Type orders", 'fill lines="' + "\\n".join(lines) + '"')


def options(said):
    return [option["label"] for menu in controls(said.last.source, MENU) for option in menu["options"]]


async def test_five_moves_take_sixteen_taps_and_stay_private_until_the_last(talk):
    await on_the_map(talk, WOOD)
    picks = {
        "Baker Rifles": "Dig in",
        RIFLES: "Objective 2",
        "Machine Guns": "South",
        TANKS: "Wood",
        "Tank Destroyers": "Red Grenadiers",
    }
    taps, before = 0, await table(talk)
    for name, where in picks.items():
        said = await talk(f"click {name}")
        said = await talk("pick " + next(each for each in options(said) if each.partition(" · ")[0] == where))
        assert said.private
        taps += 3
    assert "5 bogging checks on 2+" in said.text and said.files and await table(talk) == before
    talk.rig(6, 6, 1, 6, 6, 4)
    said = await talk("click Make the moves")
    (record,) = (each for each in said if not each.private)
    assert taps + 1 == 16
    assert "**1 bogs down**" in record.text and "Dig in: ✅ **Baker Rifles** passes" in record.text
    state = await table(talk)
    assert spots(state, "Machine Guns") == [(5, 9), (5, 11.5), (5, 14)]
    assert {team.pace for name in picks for team in teams_of(state, name)} == {"moved"}
    assert turn_log.replays((await talk.events())[-1])
    assert "Bogged down: Medium Tanks 3" in (await talk.click(record, "Details")).text


async def test_the_proposal_is_one_tap_and_a_first_order_replaces_it_until_the_rest_is_asked_for(talk):
    proposed = await on_the_map(talk)
    assert "This is my proposal" in proposed.text and "**Baker Rifles** C9 →" in proposed.text
    own = await talk(f"click {TANKS}", "pick East")
    assert "**Baker Rifles** C9 →" not in own.text
    both = await talk("click Suggest the rest")
    assert "**Baker Rifles** C9 →" in both.text and "F4 → I4" in both.text
    assert "Move nothing" in (await talk("click Start again")).buttons
    assert "No platoon moves" in (await talk("click Move nothing")).text
    await talk("click Movement", "click Make the moves")
    assert teams_of(await table(talk), "Baker Rifles")[0].pace != "still"


async def test_the_double_and_a_turn_are_a_button_each(talk):
    await on_the_map(talk)
    said = await talk(f"click {TANKS}", "pick East", "click At the double", "click Turn", "pick North")
    assert "⏩ **Medium Tanks** F4 → L4, 24″ · at the double · facing ⬆️" in said.text
    await talk("click Normal pace", "click Make the moves")
    state = await table(talk)
    assert spots(state, TANKS)[0] == (32, 10)
    assert {(team.pace, team.facing) for team in teams_of(state, TANKS)} == {("moved", 0)}


@pytest.mark.parametrize(
    ("locale", "lines"),
    [
        (
            "en",
            ["medium tanks: H4, face S", "Able: 4 E", "Baker Rifles: dig in", "Destroyers: E double", "Machine Guns:"],
        ),
        (
            "es",
            [
                "Medium Tanks: hacia H4 mirando al sur",
                "Able: 4 este",
                "Baker: atrincherarse",
                "Destroyers: E a paso ligero",
            ],
        ),
        ("es", ["Medium Tanks: cap a H4, mirant S", "Able: 4 est", "Baker: atrinxerar-se", "Destroyers: est al doble"]),
    ],
)
async def test_one_form_moves_the_force_in_any_language(talk, locale, lines):
    await on_the_map(talk)
    await talk("click Type orders", f"locale {locale}")
    said = await talk('fill lines="' + "\\n".join(lines) + '"')
    talk.rig(4)
    await talk("click " + ("Make the moves" if locale == "en" else "Hacer los movimientos"))
    state = await table(talk)
    assert said.private
    assert (spots(state, TANKS)[2], teams_of(state, TANKS)[0].facing) == ((30, 14), 180)
    assert (spots(state, RIFLES)[0], spots(state, "Tank Destroyers")[0]) == ((14, 3), (44, 30))
    assert teams_of(state, "Baker Rifles")[0].markers == ("dug-in",)
    assert spots(state, "Machine Guns")[0] == (5, 3)


async def test_a_path_and_a_single_team_are_typed_too(talk):
    await on_the_map(talk, Medium_Tanks=(22, 9))
    await typed(talk, "Medium Tanks: H4 > H9", "Medium Tanks 1: 8 E")
    await talk("click Make the moves")
    assert spots(await table(talk), TANKS)[:2] == [(30, 9), (30, 15.5)]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Medium Tanks H5", "needs a platoon, a colon"),
        ("Medium Tanks: Z99", "off the table"),
        ("Medium Tanks: double", "Say where it goes"),
        ("Medium Tanks: nowhere much", "can't find"),
        ("Field Battery: H5", "not on the table"),
        ("Red Grenadiers: H5", "Red Grenadiers"),
        ("Medium Tanks: N\\nMedium Tanks: S", "two orders"),
        ("Medium Tanks:", "No line has an order"),
    ],
)
async def test_a_bad_line_says_why_and_gives_the_form_back(talk, line, problem):
    await on_the_map(talk)
    said = await typed(talk, line)
    assert said.private and problem in said.text
    await talk("click Edit my orders")
    assert talk.result.modal["components"][0]["component"]["value"] == line.replace("\\n", "\n")


async def test_too_far_is_warned_of_and_can_be_done_anyway_in_public(talk):
    await on_the_map(talk)
    assert "over 12″" in (await typed(talk, "Medium Tanks: 14 E")).text
    warned = await talk("click Make the moves")
    assert warned.private and spots(await table(talk), TANKS)[0] == (20, 10)
    said = await talk("click Do it anyway")
    assert any("over 12″" in each.text for each in said if not each.private)
    assert spots(await table(talk), TANKS)[0] == (34, 10)


async def test_a_plan_is_shown_again_if_the_table_has_changed_and_is_played_only_once(talk):
    await on_the_map(talk)
    panel = (await talk(f"click {TANKS}", "pick East")).last
    await talk('/map move piece:"Medium Tanks" to:"2 S"')
    said = await talk.click(panel, "Make the moves")
    assert said.private and "nothing has moved" in said.text
    again = talk.button_id(said.last, "Make the moves")
    await talk.click(said.last, "Make the moves")
    await talk.click_id(again)
    assert spots(await table(talk), TANKS)[0] == (30, 12)


@pytest.mark.parametrize("user", ["ben", "guest"])
async def test_nobody_else_can_send_the_plan(talk, user):
    button = talk.button_id((await on_the_map(talk)).last, "Make the moves")
    before = await table(talk)
    await talk(f"as {user}")
    assert (await talk.click_id(button)).private
    assert await table(talk) == before


async def test_a_large_force_pages_its_platoons(talk):
    def larger(state):
        extra = tuple(Platoon(n, f"Section {n}", (Team(100 + n, f"Section {n}"),)) for n in range(9, 26))
        pieces = tuple(Piece(f"a{100 + n}", "", 0, (2, 2.0 * (n - 8))) for n in range(9, 26))
        state = replace(state, tabletop=replace(state.tabletop, pieces=state.tabletop.pieces + pieces))
        return state.with_force(0, roster=state.forces[0].roster + extra)

    said = await on_the_map(talk, edit=larger)
    assert "With no profile" in said.text
    await talk("click More platoons", "click More platoons", "click Section 25", "pick East", "click Make the moves")
    assert spots(await table(talk), "Section 25") == [(8, 34)]


async def test_with_no_map_it_records_by_taps_or_by_lines(talk):
    await battle(talk)
    said = await talk("click Start the turn")
    assert "Move your models" in said.text
    await talk(f"click {TANKS}", "pick Difficult going", f"click {RIFLES}", "click At the double")
    assert "With no map" in (await typed(talk, "Baker: H5")).text
    await talk("click Edit my orders", 'fill lines="Baker: dig\\nTank Destroyers 2: very difficult\\nDestroyers: move"')
    talk.rig(1, 2, 2, 2, 2, 3, 4)
    await talk("click Make the moves")
    state = await table(talk)
    assert [team.markers for team in teams_of(state, TANKS)] == [("bogged",), (), (), (), ()]
    assert [team.markers for team in teams_of(state, "Tank Destroyers")] == [(), ("bogged",), (), ()]
    assert [teams_of(state, name)[0].pace for name in (RIFLES, "Machine Guns")] == ["double", "still"]
    assert teams_of(state, "Baker Rifles")[0].markers == ("dug-in",)


async def test_map_move_rolls_the_same_bogging_and_a_try_rolls_none(talk):
    await on_the_map(talk, WOOD)
    tried = await talk('/map move piece:"Medium Tanks" to:"8 E" try:true')
    assert tried.private and "1 bogging check on 2+" in tried.text
    talk.rig(2, 1, 6, 6, 6)
    said = await talk("click Commit")
    assert said.text.count("gets through") == 4 and "**bogs down**" in said.text
    state, event = await table(talk), (await talk.events())[-1]
    assert [x for x, _y in spots(state, TANKS)] == [28, 24.1, 28, 28, 28]
    assert [team.markers for team in teams_of(state, TANKS)] == [(), ("bogged",), (), (), ()]
    assert len(state.tabletop.trails) == 5
    assert moves.replays(event, None) and not follows_from_dice(replace(event, dice=((6, 6),) * 5), None)


async def test_map_move_of_a_platoon_leaves_a_bogged_tank_behind(talk):
    await on_the_map(talk, edit=lambda state: marked(state, TANKS, "bogged", 1))
    assert not (await talk('/map move piece:"Medium Tanks" to:"8 E"')).private
    assert [x for x, _y in spots(await table(talk), TANKS)] == [20, 28, 28, 28, 28]
    assert "is bogged down" in (await talk('/map move piece:"Medium Tanks 1" to:"2 E"')).text


@pytest.mark.parametrize(
    ("piece", "to", "warning"),
    [
        (TANKS, "9 E", "over 8″/20\xa0cm, its allowance in rough going"),
        ("Tank Destroyers", "25 E", "over 12″"),
        (RIFLES, "2 E", "may not move closer"),
    ],
)
async def test_map_move_warns_as_the_panel_does(talk, piece, to, warning):
    await on_the_map(talk, WOOD, edit=lambda state: marked(state, RIFLES, "pinned"))
    said = await talk(f'/map move piece:"{piece}" to:"{to}"')
    assert said.private and warning in said.text and "Do it anyway" in said.buttons


async def test_map_move_past_the_allowance_is_at_the_double_and_out_of_turn_is_warned_of(talk):
    await on_the_map(talk)
    said = await talk('/map move piece:"Tank Destroyers" to:"20 E"')
    assert not said.private and "At the double" in said.text
    assert {team.pace for team in teams_of(await table(talk), "Tank Destroyers")} == {"double"}
    assert "not this side's turn" in (await talk("as ben", '/map move piece:"Red Grenadiers" to:"2 E"')).text


async def test_stepping_aside_from_a_friend_gains_no_distance(talk):
    await on_the_map(talk, Medium_Tanks=(20, 10), Tank_Destroyers=(31.9, 10))
    await talk('/map move piece:"Medium Tanks 1" to:"12 E"')
    state = await table(talk)
    assert 29.5 < spots(state, TANKS)[0][0] <= 32 and teams_of(state, TANKS)[0].pace == "moved"


async def test_digging_in_by_hand_counts_as_moving_too(talk):
    await on_the_map(talk)
    talk.rig(6)
    await talk('/mission test kind:skill platoon:"Able Rifles"', '/map mark piece:"Able Rifles" marker:dug-in')
    assert {(team.pace, team.markers) for team in teams_of(await table(talk), RIFLES)} == {("moved", ("dug-in",))}
    assert "has moved in this turn" in (await talk('/map mark piece:"Able Rifles" marker:gone-to-ground')).text
    assert "already moved or dug in" in (await talk('/map move piece:"Able Rifles" to:"2 E"')).text


async def test_a_move_by_the_map_s_own_panel_offers_the_team_s_allowances(talk):
    await on_the_map(talk)
    said = await talk("/map move", "pick Medium Tanks · F3")
    assert options(said)[:5] == ["2″", "6″", "8″", "12″", "24″"]


async def test_a_part_of_a_name_means_the_enemy_platoon(talk):
    await on_the_map(talk)
    assert "**Baker Rifles** C9 → D9, 6″" in (await typed(talk, "Baker: Red")).text


async def test_the_panel_explains_its_proposal_once(talk):
    assert "This is my proposal" in (await on_the_map(talk)).text
    game = await talk.game()
    again = await talk.click_id(f"sr:phase.panel:{game.id}:{game.version}:moving")
    assert "**Baker Rifles** C9 →" in again.text and "proposal" not in again.text


@pytest.mark.parametrize("who", ["Rifles", "Abel Rifles"])
async def test_a_platoons_name_stays_text_when_a_line_could_mean_it(talk, who):
    def renamed(state):
        able = next(each for each in state.forces[0].roster if each.name == RIFLES)
        return state.with_platoons(0, able.called("||Able|| Rifles"))

    await on_the_map(talk, edit=renamed)
    assert r"\|\|Able\|\| Rifles" in (await typed(talk, f"{who}: dig in")).text


async def test_an_order_to_dig_in_that_nobody_needs_says_so(talk):
    await on_the_map(talk, edit=lambda state: marked(state, RIFLES, "dug-in"))
    said = await typed(talk, f"{RIFLES}: dig in", f"{TANKS}: dig in")
    assert said.text.count("has no infantry or guns left to dig in") == 2 and "no further" not in said.text
