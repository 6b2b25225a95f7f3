"""Where a vehicle can drive: round what it cannot cross, and through no gap that is narrower than its base."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import cos, dist, inf, pi, sin
from typing import TYPE_CHECKING, Any

from bot.games.skirmish.rules.map.movement import UNDER_ROADS
from bot.games.skirmish.rules.map.pieces import (
    base_of,
    bases,
    cached_for_positions,
    impassable,
    table_of,
    vehicle_terrain,
)
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import ROAD, TERRAINS
from bot.tabletop.rules.ground import shape_of
from bot.tabletop.rules.measures import entry_into, length, rounded, toward
from bot.tabletop.rules.model import MAX_PATH, Point

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from shapely.geometry.base import BaseGeometry

Leg = tuple[int, int, float]
"""The places of two points in a list, and the distance between them."""

_SEGMENTS = 2
"""In a quarter of a circle. Few corners make a quick search and a short path."""
_OUTER = 1 / cos(pi / 4 / _SEGMENTS)
"""shapely draws a circle as a polygon inside it. With its radius times this, the polygon is outside."""
_SLACK = 0.02
"""A gap just as wide as the base lets it through, and a rounded point is still on its side of an edge."""
_FIRST_DETOUR = 4.0
"""How much longer than the straight way a route is first looked for. It affects only the speed."""
_STEP_CM = 0.1
_WORTH_CM = 0.5
"""A drive that is shorter than this is none."""
_SOLID_COVER = 2
"""An area with so many dice of cover stops a vehicle that is out of control."""


@lru_cache(maxsize=64)
def _room(
    size: Point,
    radius: float,
    solid: tuple["BaseGeometry", ...],
    rough: tuple["BaseGeometry", ...],
    roads: tuple["BaseGeometry", ...],
) -> "BaseGeometry":
    """Where the centre of a base can be. A road leads through `rough` ground, and not through what is `solid`."""
    import shapely

    def kept_from(shapes: Sequence["BaseGeometry"]) -> "BaseGeometry":
        return shapely.union_all([each.buffer(radius - _SLACK, quad_segs=_SEGMENTS) for each in shapes])

    table = shapely.box(0, 0, *size).buffer(_SLACK - radius)
    return table - kept_from(solid) - (kept_from(rough) - shapely.union_all(roads))


@cached_for_positions
def _ground(skirmish: Skirmish, unit: Unit, bound_for: Unit | None) -> "BaseGeometry | None":
    """All that its centre can get to. None if it is not on a map, or fits nowhere."""
    import shapely

    if not (own := base_of(skirmish, unit)):
        return None
    table, radius = table_of(skirmish), own.radius
    barred = impassable(table.features, unit)
    room = _room(
        (table.width, table.height),
        radius,
        tuple(shape_of(table, each) for each in barred if each.kind not in UNDER_ROADS),
        tuple(shape_of(table, each) for each in barred if each.kind in UNDER_ROADS),
        tuple(shape_of(table, each) for each in table.features if each.kind == ROAD),
    )
    parked = tuple(
        (base.at, base.radius + radius)
        for other, base in bases(skirmish)
        if other.vehicle
        and other.id not in (unit.id, bound_for and bound_for.id)
        and TERRAINS[vehicle_terrain(other)].move(unit.drive) is None
    )
    return min(_parts(room, parked), key=shapely.Point(own.at).distance, default=None)


@lru_cache(maxsize=64)
def _parts(room: "BaseGeometry", circles: tuple[tuple[Point, float], ...]) -> tuple["BaseGeometry", ...]:
    """What is left of the room outside these circles. Most moves of a turn leave it as it was."""
    import shapely

    taken = [shapely.Point(at).buffer(radius * _OUTER, quad_segs=_SEGMENTS) for at, radius in circles]
    free = room - shapely.union_all(taken) if taken else room
    return () if free.is_empty else tuple(shapely.get_parts(free))


def route(skirmish: Skirmish, unit: Unit, way: Sequence[Point], bound_for: Unit | None = None) -> tuple[Point, ...]:
    """The shortest drive from the first point by way of the others, or as near to each as it can get.

    It is empty if that is nowhere. The vehicle that it is `bound_for` is not steered round.
    """
    ground = _ground(skirmish, unit, bound_for)
    return () if ground is None else _drive(ground, tuple(way), table_of(skirmish).from_cm(_WORTH_CM))


@lru_cache(maxsize=256)
def _drive(ground: "BaseGeometry", way: tuple[Point, ...], least: float) -> tuple[Point, ...]:
    stops = [_nearest(ground, point) for point in way]
    if all(dist(stops[0], each) < least for each in stops):
        return ()
    path = [way[0], stops[0]]
    for stop in stops[1:]:
        path += _shortest(ground, path[-1], stop)
    return tuple(point for point, _repeats in groupby(path))[: MAX_PATH + 1]


def _nearest(ground: "BaseGeometry", point: Point) -> Point:
    import shapely

    x, y = shapely.shortest_line(ground, shapely.Point(point)).coords[0]
    return rounded((x, y))


def _loose(ground: "BaseGeometry") -> "BaseGeometry":
    """A new one each time, since threads cannot share what is prepared."""
    import shapely

    shapely.prepare(loose := ground.buffer(_SLACK / 2, join_style="mitre"))
    return loose


def _legs(loose: "BaseGeometry", points: "NDArray[Any]", pairs: "NDArray[Any]") -> list[Leg]:
    """Those of these pairs of points, by their places, between which it can drive straight."""
    import numpy
    import shapely

    lines = numpy.asarray(shapely.linestrings(points[pairs]))
    clear = shapely.covers(loose, lines)
    return list(zip(*pairs[clear].T.tolist(), shapely.length(lines[clear]).tolist(), strict=True))


def _cross(one: "NDArray[Any]", other: "NDArray[Any]") -> "NDArray[Any]":
    turn: NDArray[Any] = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
    return turn


def _corners(ground: "BaseGeometry") -> "NDArray[Any]":
    """Those that jut into the ground: their points, the sides that lead into them, and the sides that lead out."""
    import numpy
    import shapely

    found = []
    for ring in shapely.get_rings(shapely.orient_polygons(ground)):
        points = shapely.get_coordinates(ring)[:-1]
        into, out = points - numpy.roll(points, 1, axis=0), numpy.roll(points, -1, axis=0) - points
        found.append(numpy.stack([points, into, out])[:, _cross(into, out) < 0])
    return numpy.concatenate(found, axis=1)


def _grazing(corners: "NDArray[Any]") -> "NDArray[Any]":
    """The pairs that a shortest path could join: at each of the two, both sides lie on one side of the leg."""
    import numpy

    points, into, out = corners
    grazes = numpy.zeros((len(points), len(points)), bool)
    for place, point in enumerate(points):
        headings = points - point
        before, after = _cross(headings, into[place]), _cross(headings, out[place])
        along_a_side = numpy.minimum(abs(before), abs(after)) <= _SLACK * numpy.hypot(*headings.T)
        grazes[place] = (before * after < 0) | along_a_side
    return numpy.argwhere(numpy.triu(grazes & grazes.T, 1))


def _by_way_of(loose: "BaseGeometry", corners: "NDArray[Any]", start: Point, end: Point) -> tuple[Point, ...]:
    """The shortest path that bends only at these corners, without its start. Empty if there is none."""
    import numpy
    import rustworkx

    points = numpy.concatenate([[start, end], corners[0]])
    pairs = numpy.concatenate([numpy.column_stack(numpy.triu_indices(2, 1, len(points))), _grazing(corners) + 2])
    graph: rustworkx.PyGraph[Point, float] = rustworkx.PyGraph()
    graph.add_nodes_from(points.tolist())
    graph.add_edges_from(_legs(loose, points, pairs))
    paths = rustworkx.dijkstra_shortest_paths(graph, 0, 1, weight_fn=float)
    return tuple(rounded(graph[node]) for node in list(paths[1])[1:]) if 1 in paths else ()


def _shortest(ground: "BaseGeometry", start: Point, end: Point) -> tuple[Point, ...]:
    """Without its start. No path bends at a corner that is a longer detour than itself, so few need be tried."""
    import numpy
    import shapely

    if start == end or (loose := _loose(ground)).covers(shapely.LineString([start, end])):
        return (end,)
    corners = _corners(ground)
    detours = numpy.hypot(*(corners[0] - start).T) + numpy.hypot(*(corners[0] - end).T) - dist(start, end)
    most = _FIRST_DETOUR
    while True:
        path = _by_way_of(loose, corners[:, detours <= most], start, end)
        taken = length((start, *path)) - dist(start, end) + _SLACK if path else inf
        if taken <= most or (detours <= most).all():
            return path
        most = min(taken, 3 * most)


@dataclass(frozen=True, slots=True)
class Skid:
    end: Point
    into: Unit | str | None = None
    """The vehicle, or the kind of terrain, that stopped it."""


def skid(skirmish: Skirmish, unit: Unit, heading: float, distance_cm: float) -> Skid | None:
    """A run straight on, until its base meets a vehicle, an obstacle or solid ground. None if it is not on a map.

    It also stops, with no collision, at a man or at the table's edge. Terrain that it is already on does not stop it.
    """
    import shapely

    if not (base := base_of(skirmish, unit)):
        return None
    table, start = table_of(skirmish), base.at
    far = table.from_cm(distance_cm)
    line = start, (start[0] + far * cos(heading), start[1] + far * sin(heading))
    drawn, centre = shapely.LineString(line), shapely.Point(start)
    stops: list[tuple[float, Unit | str | None]] = [
        ((drawn & shapely.box(0, 0, table.width, table.height)).length, None)
    ]
    for other, each in bases(skirmish):
        if other.id != unit.id and (entry := entry_into(line, each.at, each.radius + base.radius)) is not None:
            stops.append((entry, other if other.vehicle else None))
    roads = shapely.union_all([shape_of(table, each) for each in table.features if each.kind == ROAD])
    for feature in table.features:
        terrain, shape = TERRAINS.get(feature.kind), shape_of(table, feature)
        if not terrain or not (terrain.linear or terrain.cover >= _SOLID_COVER or terrain.move(unit.drive) is None):
            continue
        if apart := shape.distance(centre):
            met = drawn & shape.buffer(min(base.radius, apart) - table.from_cm(_STEP_CM))
            if not (met := met - roads if feature.kind in UNDER_ROADS else met).is_empty:
                stops.append((max(0.0, met.distance(centre) - table.from_cm(_STEP_CM)), feature.kind))
    gone, into = min(stops, key=lambda stop: stop[0])
    return Skid(toward(*line, max(0.0, gone)), into)
