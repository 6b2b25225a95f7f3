"""Surprise: the defenders start the battle pinned down or bailed out."""

from bot.games.missions.rules import special
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.platoons import Platoon
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.saves import is_armoured


def shaken(platoon: Platoon) -> Platoon:
    return platoon.with_teams(
        team.marked("bailed-out" if is_armoured(platoon, team) else "pinned") for team in platoon.alive
    )


def surprised(table: MissionTable) -> MissionTable:
    """As the battle begins. In edition 1 the players mark them."""
    if table.edition == 1 or not table.rules.uses(special.SURPRISE.key):
        return table
    seat = table.seat_of(Side.DEFENDER)
    return table.with_platoons(seat, *(shaken(each) for each in table.forces[seat].roster if each.in_action))
