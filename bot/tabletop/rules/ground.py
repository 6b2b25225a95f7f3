"""What lies along a path or a line of sight. shapely is imported on first use: a bot that only rolls never loads it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, chain, compress, pairwise
from math import dist
from threading import Lock
from typing import TYPE_CHECKING

from bot.rules.caching import cached_by_identity
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Feature, Piece, Point, Tabletop, Units
from bot.tabletop.rules.terrain import TERRAIN_KINDS

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Line = tuple[Point, Point]

_TOUCH = 0.005
"""A stretch shorter than this only touches a feature, and two that are nearer than this are one."""
_MAX_INDEXES = 32
_MAX_LINES = 1024
"""How many lines an index remembers."""
_NO_KIND, _EVERY_KIND = frozenset[str](), frozenset(TERRAIN_KINDS)


@dataclass(frozen=True, slots=True)
class Crossing:
    """A stretch of a path inside one feature, by distance from the path's start."""

    feature: Feature
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


@lru_cache(maxsize=1024)
def _shape(points: tuple[Point, ...], width: float) -> "BaseGeometry":
    import shapely

    if width:
        shape: BaseGeometry = shapely.LineString(points).buffer(width / 2, quad_segs=4, cap_style="flat")
    else:  # An imported outline may cross itself.
        shape = shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=True)
    return shape


def shape_of(table: Tabletop, feature: Feature) -> "BaseGeometry":
    """The ground that it covers. A line of terrain is a strip of its kind's width."""
    return _shape(feature.points, feature.width_in(table.units))


def is_simple_area(points: Sequence[Point]) -> bool:
    """Whether these corners enclose some ground without their sides crossing."""
    import shapely

    return len(set(points)) > 2 and shapely.Polygon(points).is_valid


def middle(table: Tabletop, feature: Feature) -> Point:
    """A point on the feature: halfway along a line, or at the heart of an area."""
    import shapely

    if feature.linear:
        point = shapely.LineString(feature.points).interpolate(0.5, normalized=True)
    else:
        shape = shape_of(table, feature)
        point = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return rounded((point.x, point.y))


def shortest_line(table: Tabletop, one: Feature | Point, other: Feature | Point) -> Line:
    """From the edge of one to the edge of the other. Its ends are the same if they touch."""
    import shapely

    first, second = (
        shape_of(table, each) if isinstance(each, Feature) else shapely.Point(each) for each in (one, other)
    )
    start, end = shapely.shortest_line(first, second).coords
    return rounded((start[0], start[1])), rounded((end[0], end[1]))


def shape_distance(table: Tabletop, feature: Feature, point: Point) -> float:
    """To the feature's nearest edge, and 0 from inside it."""
    import shapely

    return float(shape_of(table, feature).distance(shapely.Point(point)))


def meet(table: Tabletop, one: Feature, other: Feature) -> bool:
    return bool(shape_of(table, one).dwithin(shape_of(table, other), 2 * _TOUCH))


class _TerrainIndex:
    """Terrain as prepared shapes in a tree, and the lines that were last followed across it."""

    def __init__(self, features: Sequence[Feature], units: Units, solid: frozenset[str]) -> None:
        import numpy
        import shapely

        self._features, self._solid = features, numpy.array([each.kind in solid for each in features], bool)
        # GEOS changes a prepared shape as it uses it, so these are copies, and one thread at a time has them.
        self._lock = Lock()
        self._tree = shapely.STRtree([copy(_shape(each.points, each.width_in(units))) for each in features])
        self._shapes = self._tree.geometries
        shapely.prepare(self._shapes)
        self._followed: dict[Line, list[Crossing] | None] = {}

    def features_at(self, point: Point) -> list[Feature]:
        import shapely

        with self._lock:
            return list(compress(self._features, shapely.intersects_xy(self._shapes, *point).tolist()))

    def follow(self, lines: Sequence[Line]) -> list[list[Crossing] | None]:
        """A gap that a line cannot pass through is among its crossings, with no length."""
        with self._lock:
            known = self._followed
            if unknown := [line for line in lines if line not in known]:
                known.update(zip(unknown, self._measure(unknown), strict=True))
            if len(known) > _MAX_LINES:
                self._followed = {}
            return [known[line] for line in lines]

    def _measure(self, lines: Sequence[Line]) -> list[list[Crossing] | None]:
        import numpy
        import shapely

        ends = numpy.fromiter(chain.from_iterable(start + end for start, end in lines), float).reshape(-1, 2, 2)
        drawn = numpy.asarray(shapely.linestrings(ends))
        near = self._tree.query(drawn)
        on_line, on_shape = pairs = near.compress(shapely.intersects(self._shapes[near[1]], drawn[near[0]]), axis=1)
        if not on_line.size:
            return [[] for _line in lines]
        holds_an_end = shapely.intersects_xy(self._shapes[on_shape], *ends[on_line].T).any(axis=0)
        blocked = numpy.zeros(len(lines), bool)
        blocked[on_line[self._solid[on_shape] & ~holds_an_end]] = True
        on_line, on_shape = pairs[:, ~blocked[on_line]]
        found: list[list[Crossing]] = [[] for _line in lines]
        if on_line.size:
            shared = shapely.intersection(drawn[on_line], self._shapes[on_shape])
            parts, pair = shapely.get_parts(shared, return_index=True)
            entries = shapely.distance(shapely.get_point(drawn[on_line[pair]], 0), parts)
            columns = on_line[pair], on_shape[pair], entries, shapely.length(parts)
            for line, shape, entry, depth, part in zip(*(each.tolist() for each in (*columns, parts)), strict=True):
                if depth > _TOUCH or self._closes_a_gap(shape, drawn[line], part):
                    found[line].append(Crossing(self._features[shape], entry, entry + depth))
        return [None if hidden else met and _joined(met) for hidden, met in zip(blocked.tolist(), found, strict=True)]

    def _closes_a_gap(self, shape: int, line: "BaseGeometry", touch: "BaseGeometry") -> bool:
        """Whether a line touches this feature where it meets another, and so has no room to pass between the two."""
        near = (each for each in self._tree.query(touch, "dwithin", 2 * _TOUCH).tolist() if each != shape)
        others = (self._shapes[each] for each in near if TERRAIN_KINDS[self._features[each].kind].cover)
        return any(line.intersection(each).length <= _TOUCH for each in others)


@cached_by_identity(_MAX_INDEXES)
def _index(features: tuple[Feature, ...], units: Units, solid: frozenset[str], kinds: frozenset[str]) -> _TerrainIndex:
    return _TerrainIndex([each for each in features if each.kind in kinds or each.kind in solid], units, solid)


def features_at(table: Tabletop, point: Point) -> list[Feature]:
    return _index(table.features, table.units, _NO_KIND, _EVERY_KIND).features_at(point)


def crossings(table: Tabletop, path: Sequence[Point]) -> list[Crossing]:
    """The terrain under the centre of a piece that follows this path, in the order that it is entered.

    A path between two features that touch crosses them there.
    """
    legs = list(pairwise(path))
    offsets = list(accumulate((dist(*leg) for leg in legs), initial=0.0))
    followed = _index(table.features, table.units, _NO_KIND, _EVERY_KIND).follow(legs)
    met = _joined(
        Crossing(each.feature, each.start + offset, each.end + offset)
        for found, offset in zip(followed, offsets, strict=False)
        for each in found or ()
    )
    return [each for each in met if each.end > _TOUCH]


def sight_lines(
    table: Tabletop, lines: Sequence[Line], solid: frozenset[str] = _NO_KIND, kinds: frozenset[str] = _EVERY_KIND
) -> list[list[Crossing] | None]:
    """The crossings of many straight lines at once. Terrain that is neither `solid` nor of these `kinds` is ignored.

    A line gets None if it runs into terrain of a `solid` kind that holds neither of its ends. Pass constants as the
    sets, since the terrain is indexed for each pair of them.
    """
    followed = _index(table.features, table.units, solid, kinds).follow(lines)
    return [None if met is None else [each for each in met if each.length > _TOUCH] for met in followed]


def _joined(stretches: Iterable[Crossing]) -> list[Crossing]:
    joined: list[Crossing] = []
    latest: dict[int, int] = {}
    for each in sorted(stretches, key=lambda each: (each.start, each.feature.id)):
        place = latest.get(each.feature.id)
        if place is not None and each.start - joined[place].end < _TOUCH:
            joined[place] = replace(joined[place], end=each.end)
        else:
            latest[each.feature.id] = len(joined)
            joined.append(each)
    return joined


def length_inside(stretches: Iterable[Crossing]) -> float:
    """How much of a path these crossings cover. Ground that two features share counts once."""
    total = reached = 0.0
    for each in sorted(stretches, key=lambda each: each.start):
        total += max(0.0, each.end - max(each.start, reached))
        reached = max(reached, each.end)
    return round(total, 2)


def pieces_in_line(table: Tabletop, one: Piece, other: Piece) -> list[Piece]:
    """The other pieces whose bases the line between these two centres crosses, the nearest to `one` first."""
    others = [piece for piece in table.pieces if piece.id not in (one.id, other.id)]
    (crossed,) = bases_crossed(others, [(one.at, other.at)])
    return sorted(crossed, key=lambda piece: dist(one.at, piece.at))


def bases_crossed(pieces: Sequence[Piece], lines: Sequence[Line]) -> list[list[Piece]]:
    """For many straight lines at once, the pieces whose bases each one crosses, in no order."""
    import shapely

    found: list[list[Piece]] = [[] for _line in lines]
    if pieces and lines:
        centres, drawn = shapely.STRtree(shapely.points([piece.at for piece in pieces])), shapely.linestrings(lines)
        on_line, on_piece = centres.query(drawn, "dwithin", max(piece.radius for piece in pieces))
        apart = shapely.distance(drawn[on_line], centres.geometries[on_piece])
        for line, piece, distance in zip(on_line.tolist(), on_piece.tolist(), apart.tolist(), strict=True):
            if distance < pieces[piece].radius:
                found[line].append(pieces[piece])
    return found
