"""Where a base may stand, and the nearest such spot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import atan2, cos, dist, pi, sin, tau
from typing import TYPE_CHECKING

from bot.tabletop.rules.ground import features_at, shape_of, sight_lines
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Feature, Piece, Point, Tabletop, Zone
from bot.tabletop.rules.terrain import TERRAIN_KINDS

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Circle = tuple[Point, float]
"""A point, and a distance from it."""

_TOLERANCE = 0.002
"""What rounding a point may cost."""
_SLACK = 0.01
"""How far within its limits a spot is offered, so that it is still legal once rounded."""
_QUARTER_SEGMENTS = 32
_OUTER = 1 / cos(pi / 4 / _QUARTER_SEGMENTS)
"""shapely draws a circle as a polygon inside it. With its radius times this, the polygon is outside."""
_CONTACT_CM = 0.2
_SIDES = 16
"""How many spots are tried around each base that is in the way."""
_MOST_TRIED = 24
_TELLING_SHARE = 0.2
"""A square that has this much of it in an objective's zone stands for that part."""


@dataclass(frozen=True, slots=True)
class Limits:
    """All of these must hold, and the base must be on the table."""

    inside: Sequence[Zone | Feature] = ()
    """The whole base is inside these, taken together. With none, anywhere."""
    outside: Sequence[Zone | Feature] = ()
    clear_of: Sequence[Circle] = ()
    """The base's edge is at least so far from each point."""
    close_to: Sequence[Circle] = ()
    """The base's edge is at most so far from each point."""

    def allow(self, table: Tabletop, at: Point, radius: float = 0) -> bool:
        import shapely

        centre, ground, reach = shapely.Point(at), self._ground(table), radius - _TOLERANCE
        return (
            ground.dwithin(centre, _TOLERANCE)
            and ground.boundary.distance(centre) >= reach
            and all(dist(at, point) - distance >= reach for point, distance in self.clear_of)
            and all(dist(at, point) - distance <= radius + _TOLERANCE for point, distance in self.close_to)
        )

    def nearest(self, table: Tabletop, at: Point, radius: float = 0) -> Point | None:
        """The legal centre nearest to this one, which may be itself. None if there is no room."""
        import shapely

        if self.allow(table, at, radius):
            return at
        room: BaseGeometry = self._ground(table).buffer(-radius - _SLACK, quad_segs=_QUARTER_SEGMENTS)
        for point, distance in self.close_to:
            room &= _disc(point, distance + radius - _SLACK)
        barred = ((point, (far + radius + _SLACK) * _OUTER) for point, far in self.clear_of)
        room -= shapely.union_all(
            [_disc(point, far) for point, far in barred if room.dwithin(shapely.Point(point), far)]
        )
        if room.is_empty:
            return None
        x, y = shapely.shortest_line(room, shapely.Point(at)).coords[0]
        return rounded((x, y))

    def _ground(self, table: Tabletop) -> "BaseGeometry":
        return _ground(Tabletop(table.width, table.height, table.units), tuple(self.inside), tuple(self.outside))


@lru_cache(maxsize=32)
def _ground(bare: Tabletop, inside: tuple[Zone | Feature, ...], outside: tuple[Zone | Feature, ...]) -> "BaseGeometry":
    import shapely

    ground: BaseGeometry = shapely.box(0, 0, bare.width, bare.height)
    if inside:
        ground &= shapely.union_all([_area(bare, each) for each in inside])
    # The buffer drops the bare lines that are left where two areas only share a side.
    return (ground - shapely.union_all([_area(bare, each) for each in outside])).buffer(0)


def _disc(centre: Point, radius: float) -> "BaseGeometry":
    import shapely

    return shapely.Point(centre).buffer(radius, quad_segs=_QUARTER_SEGMENTS)


def _area(table: Tabletop, area: Zone | Feature) -> "BaseGeometry":
    import shapely

    if isinstance(area, Feature):
        return shape_of(table, area)
    return shapely.make_valid(shapely.Polygon(area.points, area.holes), method="structure")


def other_bases(table: Tabletop, piece: Piece) -> list[Circle]:
    """For `Limits.clear_of`, so that this piece stands on no other."""
    return [(other.at, other.radius) for other in table.pieces if other.id != piece.id]


def spot_at(table: Tabletop, piece: Piece, feature: Feature) -> Point | None:
    """The nearest free spot in an area or on a road, or else against an obstacle. None if there is no room."""
    import shapely

    free = Limits(clear_of=other_bases(table, piece))
    if feature.linear and TERRAIN_KINDS[feature.kind].cover:
        touch = shapely.shortest_line(shape_of(table, feature).buffer(piece.radius), shapely.Point(piece.at)).coords[0]
        return replace(free, outside=[feature]).nearest(table, rounded((touch[0], touch[1])), piece.radius)
    inside = replace(free, inside=[feature])
    return inside.nearest(table, piece.at, piece.radius) or inside.nearest(table, piece.at)


def overlaps(at: Point, radius: float, others: Sequence[Piece]) -> bool:
    return any(dist(at, each.at) < each.radius + radius - _SLACK for each in others)


def _objective_zones(table: Tabletop) -> list["BaseGeometry"]:
    return [_area(table, zone) for zone in table.zones if zone.purpose == "objective"]


def spot_in_square(table: Tabletop, radius: float, low: Point, high: Point) -> Point | None:
    """Where to stand in a square that an objective's zone covers only in part. None if its centre will do."""
    import shapely

    for zone in _objective_zones(table):
        square = shapely.box(*low, *high)
        part = square & zone
        if part.area > _TELLING_SHARE * square.area and not zone.contains(square.centroid):
            room = part.buffer(-radius)
            x, y = shapely.shortest_line(part.centroid if room.is_empty else room, square.centroid).coords[0]
            return rounded((x, y))
    return None


def step_aside(table: Tabletop, piece: Piece, path: Sequence[Point], others: Sequence[Piece]) -> Point | None:
    """The path's end or, if another base is on it, the best free spot beside it. None if there is none.

    That spot is across no other terrain. If it can, it is as much in cover, on the objective and against an enemy.
    """
    import shapely

    start, end, radius = path[-2:][0], path[-1], piece.radius
    if not overlaps(end, radius, others):
        return end
    near = [each for each in others if dist(end, each.at) < each.radius + 5 * radius]
    reach = radius + table.from_cm(_CONTACT_CM)
    enemies = [each for each in near if each.seat != piece.seat and dist(end, each.at) <= each.radius + reach]
    zones = [zone for zone in _objective_zones(table) if shapely.contains_xy(zone, *end)]

    def cost(at: Point) -> tuple[bool, bool, float, float]:
        parted = any(dist(at, each.at) > each.radius + reach for each in enemies)
        outside = not all(shapely.contains_xy(zone, *at) for zone in zones)
        return outside, parted, round(dist(at, end), 1), dist(at, start)

    around = (at for each in near for at in _around(each, radius, start if each.at == end else end))
    free = sorted((at for at in around if table.holds(at) and not overlaps(at, radius, others)), key=cost)[:_MOST_TRIED]
    ground = features_at(table, end)
    ways = zip(free, sight_lines(table, [(end, at) for at in free]), strict=True)
    reached = [at for at, met in ways if all(each.feature in ground for each in met or ())]
    return next((at for at in reached if features_at(table, at) == ground), next(iter(reached), None))


def _around(base: Piece, radius: float, first_toward: Point) -> list[Point]:
    """Centres at which a base of this radius is in contact with that one."""
    (x, y), far = base.at, base.radius + radius + _TOLERANCE
    first = atan2(first_toward[1] - y, first_toward[0] - x)
    angles = (first + tau * side / _SIDES for side in range(_SIDES))
    return [rounded((x + far * cos(each), y + far * sin(each))) for each in angles]
