"""All the ground that can be seen from a point, by the rules of `sight`.

Along any ray sight ends once and for all: at the far side of a building, too deep in a cover zone, or at what a
prone viewer lies behind. It is the ground on which a standing model would be seen.
"""

from collections.abc import Iterable
from math import cos, dist, sin, tau

from bot.games.skirmish.rules.map.sight import BESIDE_CM, DEPTH_CM, LOW, SCREENS, SOLID
from bot.tabletop.rules.ground import Crossing, features_at, shape_distance, sight_lines
from bot.tabletop.rules.model import Point, Tabletop

RAYS = 720
"""They are under 1 cm apart at 1 m."""
_TOUCH = 0.01
_SCREENS_AND_LOW = SCREENS | LOW


def horizon(table: Tabletop, at: Point, *, prone: bool = False) -> list[Point]:
    """Where sight ends on each ray, in order round the point."""
    edges = [_edge(table, at, tau * (ray + 0.5) / RAYS) for ray in range(RAYS)]
    inside = features_at(table, at)
    stops = {each.id for each in table.features if each.kind in SOLID and (prone or each not in inside)}
    low = (each for each in table.features if prone and each.kind in LOW - SOLID)
    stops |= {each.id for each in low if table.to_cm(shape_distance(table, each, at)) <= BESIDE_CM + _TOUCH}
    rays = [(at, edge) for edge in edges if edge != at]
    followed = dict(zip(rays, sight_lines(table, rays, kinds=_SCREENS_AND_LOW if prone else SCREENS), strict=True))
    ends = []
    for edge in edges:
        whole = dist(at, edge)
        share = _reach(table, followed.get((at, edge)) or (), stops, whole) / whole if whole else 0
        ends.append((at[0] + (edge[0] - at[0]) * share, at[1] + (edge[1] - at[1]) * share))
    return ends


def _edge(table: Tabletop, at: Point, angle: float) -> Point:
    (x, y), dx, dy = at, cos(angle), sin(angle)
    far = min((table.width * (dx > 0) - x) / dx, (table.height * (dy > 0) - y) / dy)
    return x + dx * far, y + dy * far


def _reach(table: Tabletop, met: Iterable[Crossing], stops: set[int], reach: float) -> float:
    """`stops` are the features that nothing is seen beyond."""
    start = end = -1.0
    for each in met:
        if each.start >= reach:
            break
        if each.feature.id in stops:
            reach = min(reach, each.end)
        if each.feature.kind not in SCREENS:
            continue
        if each.start > end + _TOUCH:
            start = each.start
        end = max(end, each.end)
        if table.to_cm(end - start) > DEPTH_CM + _TOUCH:
            reach = min(reach, start + table.from_cm(DEPTH_CM))
    return reach
