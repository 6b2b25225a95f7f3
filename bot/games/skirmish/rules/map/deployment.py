"""Setting a whole squad out at once: in a line along an edge, or gathered round a point."""

from math import ceil

from bot.games.skirmish.rules.map.pieces import base_of, bases, impassable, radius_cm, table_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.tabletop.rules.grid import Direction
from bot.tabletop.rules.measures import nearest_on_table
from bot.tabletop.rules.model import Point, Tabletop
from bot.tabletop.rules.spots import Limits

_FROM_EDGE_CM = 5
_PITCH_CM = 9
"""Between centres in a line, which leaves room for their names in the picture."""
_GAP_CM = 2


def undeployed(skirmish: Skirmish, side: int) -> list[Unit]:
    """The units on foot and the vehicles that have yet to be placed. None without a map."""
    units = skirmish.squads[side].active if skirmish.tabletop else []
    return [unit for unit in units if skirmish.vehicle_of(unit) in (None, unit) and not base_of(skirmish, unit)]


def deployment(skirmish: Skirmish, side: int, where: Direction | Point) -> list[tuple[Unit, Point]]:
    """A free spot for each undeployed unit, with the leaders in the middle. A diagonal means that corner."""
    table = table_of(skirmish)
    units = sorted(undeployed(skirmish, side), key=lambda unit: "leader" not in unit.traits)
    gap = table.from_cm(_GAP_CM)
    taken, spots = [(base.at, base.radius + gap) for _unit, base in bases(skirmish)], []
    for place, unit in enumerate(units):
        wanted = _in_line(table, where, place, len(units)) if isinstance(where, Direction) else where
        radius = table.from_cm(radius_cm(unit))
        at = Limits(outside=impassable(table.features, unit), clear_of=taken).nearest(table, wanted, radius) or wanted
        taken.append((at, radius + gap))
        spots.append((unit, at))
    return spots


def _in_line(table: Tabletop, edge: Direction, place: int, count: int) -> Point:
    """The places go outward from the middle of the edge, to each side in turn."""
    inset = table.from_cm(_FROM_EDGE_CM)
    across, down = table.width / 2 - inset, table.height / 2 - inset
    pitch = min(table.from_cm(_PITCH_CM), 2 * (across if edge.down else down) / count)
    along = pitch * ceil(place / 2) * (-1) ** place
    x = table.width / 2 + (edge.across * across or along)
    return nearest_on_table(table, (x, table.height / 2 + (edge.down * down or along)))
