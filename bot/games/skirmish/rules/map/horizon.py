"""All the ground that can be seen from a point, by the rules of `sight`.

Along any ray sight ends once and for all: at the far side of a building, or too deep in a cover zone.
"""

from collections.abc import Iterable
from math import cos, dist, sin, tau

from bot.games.skirmish.rules.map.sight import _SCREENS as SCREENS
from bot.games.skirmish.rules.map.sight import DEPTH_CM, SOLID
from bot.tabletop.rules.ground import Crossing, features_at, sight_lines
from bot.tabletop.rules.model import Point, Tabletop

RAYS = 720
"""They are under 1 cm apart at 1 m."""
_TOUCH = 0.01


def horizon(table: Tabletop, at: Point) -> list[Point]:
    """Where sight ends on each ray, in order round the point."""
    edges = [_edge(table, at, tau * (ray + 0.5) / RAYS) for ray in range(RAYS)]
    inside = {feature.id for feature in features_at(table, at)}
    rays = [(at, edge) for edge in edges if edge != at]
    followed = dict(zip(rays, sight_lines(table, rays, kinds=SCREENS), strict=True))
    ends = []
    for edge in edges:
        whole = dist(at, edge)
        share = _reach(table, followed.get((at, edge)) or (), inside, whole) / whole if whole else 0
        ends.append((at[0] + (edge[0] - at[0]) * share, at[1] + (edge[1] - at[1]) * share))
    return ends


def _edge(table: Tabletop, at: Point, angle: float) -> Point:
    (x, y), dx, dy = at, cos(angle), sin(angle)
    far = min((table.width * (dx > 0) - x) / dx, (table.height * (dy > 0) - y) / dy)
    return x + dx * far, y + dy * far


def _reach(table: Tabletop, met: Iterable[Crossing], inside: set[int], reach: float) -> float:
    start = end = -1.0
    for each in met:
        if each.start >= reach:
            break
        if each.start > end + _TOUCH:
            start = each.start
        end = max(end, each.end)
        if table.to_cm(end - start) > DEPTH_CM + _TOUCH:
            reach = min(reach, start + table.from_cm(DEPTH_CM))
        if each.feature.kind in SOLID and each.feature.id not in inside:
            reach = min(reach, each.end)
    return reach
