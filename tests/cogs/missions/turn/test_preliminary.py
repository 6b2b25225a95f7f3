"""The defender's saves against the Preliminary Bombardment, by one tap."""

from dataclasses import replace

from bot.games.missions.play import turn_log
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.forces.ready import ready_roster
from bot.games.missions.rules.table.platoons import Platoon, Team
from bot.games.missions.rules.table.prompt import Ask
from tests.cogs.missions.tables import card, start, table
from tests.cogs.missions.turn.test_start import change

TRUCK = GENERIC["truck"]


def defenders():
    """Two headquarters teams, six infantry, four tanks with top armour 1, and a truck."""
    headquarters, infantry, *_others, tanks, _assault_guns = ready_roster(1)
    trucks = Platoon(20, "Truck", (Team(90, "Truck", TRUCK.kind, profile="truck"),), profiles=(TRUCK.profile,))
    return headquarters, infantry, tanks, trucks


async def shelled(talk, hits, roster):
    await start(talk, 17, Ask.TEAMS)
    await change(talk, lambda state: state.with_force(1, roster=roster))
    talk.rig(*[4] * hits, *[3] * (11 - hits))
    return await talk("as ana", "/mission status", "click Roll the bombardment", "fill teams=11")


async def test_one_tap_rolls_the_saves_and_goes_on(talk):
    await shelled(talk, 11, defenders())
    saves = talk.button_id(card(talk), "Roll the saves")
    assert "waiting for @ben" in (await talk("click Roll the saves")).text
    talk.rig(3, 3, 3, 3, 3, 2, 6, 5, 4, 6)
    said = await talk("as ben", "click Roll the saves")
    state = await table(talk)
    headquarters, infantry, tanks, trucks = state.forces[1].roster
    assert [len(each.alive) for each in (headquarters, infantry, tanks, trucks)] == [2, 5, 3, 0]
    assert [{team.markers for team in each.alive} for each in (headquarters, infantry, tanks)] == [
        {()},
        {("pinned",)},
        {("bailed-out",)},
    ]
    assert "Top armour 1 against anti-tank 6" in said.text and not state.saves_due
    assert turn_log.replays((await talk.events())[-2])
    await talk.click_id(saves)
    assert await table(talk) == state


async def test_few_hits_fall_on_the_safest_teams(talk):
    await shelled(talk, 2, defenders())
    talk.rig(1, 1)
    await talk("as ben", "click Roll the saves")
    assert [len(each.alive) for each in (await table(talk)).forces[1].roster] == [2, 4, 4, 1]


async def test_tanks_with_no_top_armour_are_left_to_their_player(talk):
    said = await shelled(talk, 2, tuple(replace(each, profiles=()) for each in defenders()))
    assert "The saves are done" in said.buttons and "Roll the saves" not in said.buttons
