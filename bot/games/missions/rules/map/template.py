"""The artillery template on the map: a square, parallel to the table's edges."""

from math import hypot

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.tabletop.rules.model import Point, Tabletop

TEMPLATE = Inches(6)
"""Its side."""


def half_side(tabletop: Tabletop) -> float:
    """In the table's units."""
    return TEMPLATE * scale_of(tabletop) / 2


def covers(tabletop: Tabletop, centre: Point, at: Point, radius: float) -> bool:
    """Whether any part of a round base is under it. `radius` is in inches."""
    half = half_side(tabletop)
    across, down = (max(abs(at[axis] - centre[axis]) - half, 0) for axis in (0, 1))
    return hypot(across, down) < radius * scale_of(tabletop)
