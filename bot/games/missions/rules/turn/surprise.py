"""Surprise: the defenders start the battle pinned down or bailed out."""

from bot.games.missions.rules import special
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.saves import is_armoured


def surprised(table: MissionTable) -> MissionTable:
    """As the battle begins. In edition 1 the players mark them."""
    if table.edition == 1 or not table.rules.uses(special.SURPRISE.key):
        return table
    seat = table.seat_of(Side.DEFENDER)
    caught = (
        each.with_teams(team.marked("bailed-out" if is_armoured(each, team) else "pinned") for team in each.alive)
        for each in table.forces[seat].roster
        if each.in_action
    )
    return table.with_platoons(seat, *caught)
