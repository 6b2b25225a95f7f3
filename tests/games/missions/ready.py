"""Tables at turn 1 with the ready forces, for tests of the rules and through the cog."""

from dataclasses import replace
from functools import cache

from bot.games.missions.ai.ready import BARE_TABLE, deployed, ready_table, with_ready_forces
from bot.games.missions.rules.catalogue import MISSIONS
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.layouts import ready_layout

PACK = {mission.number: mission for mission in MISSIONS.values()}


@cache
def ready(number=1, seed=0, terrain="random"):
    """`terrain` is "random", "bare", a ready layout's key, or None for no map. Seat 0 attacks, unless a die decides."""
    mission, dice = PACK[number], SeededDice(seed)
    if terrain is None:
        return deployed(with_ready_forces(mission, None), dice)
    if terrain == "random":
        return ready_table(mission, dice)
    features = () if terrain == "bare" else ready_layout(terrain, BARE_TABLE)
    return ready_table(mission, dice, tabletop=replace(BARE_TABLE, features=features))


def named(table, name):
    """The seat and the platoon."""
    return next((seat, each) for seat, force in enumerate(table.forces) for each in force.roster if each.name == name)


async def start_ready(talk, number=5, opponent="opponent:ben"):
    """Ana has the Rifle company. She attacks and has the first turn in missions 4 to 9."""
    return await talk("as ana", f"/mission setup mission:{number} ready:true {opponent}")
