"""Where the bot sets its squad out."""

from bot.games.skirmish.rules.map.movement import deployment, from_edges_cm
from bot.games.skirmish.rules.map.pieces import bases, table_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.tabletop.rules.grid import COMPASS
from bot.tabletop.rules.model import Point


def deploy(skirmish: Skirmish, seat: int) -> list[tuple[Unit, Point]]:
    """A spot for each of its units that is not yet on the map, along the edge that is furthest from the enemy."""
    table = table_of(skirmish)
    enemies = [from_edges_cm(table, base.at) for _unit, base in bases(skirmish) if base.seat != seat]
    edge = max("SNEW" if seat else "NSWE", key=lambda key: min((each[key] for each in enemies), default=0))
    return deployment(skirmish, seat, COMPASS[edge])
