"""What lies along a path or a line of sight. shapely is imported on first use: a bot that only rolls never loads it."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise
from math import dist
from typing import TYPE_CHECKING

from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Feature, Piece, Point, Tabletop

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Line = tuple[Point, Point]

_TOUCH = 0.005
"""A stretch shorter than this only touches a feature, and two that are nearer than this are one."""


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
    return _shape(feature.points, table.width_of(feature))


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


def features_at(table: Tabletop, point: Point) -> list[Feature]:
    import shapely

    inside = shapely.intersects_xy([shape_of(table, feature) for feature in table.features], *point)
    return [feature for feature, holds in zip(table.features, inside, strict=True) if holds]


def crossings(table: Tabletop, path: Sequence[Point]) -> list[Crossing]:
    """The terrain under the centre of a piece that follows this path, in the order that it is entered."""
    legs = list(pairwise(path))
    offsets = accumulate((dist(*leg) for leg in legs), initial=0.0)
    return _joined(
        replace(each, start=each.start + offset, end=each.end + offset)
        for found, offset in zip(sight_lines(table, legs), offsets, strict=False)
        for each in found or ()
    )


def sight_lines(table: Tabletop, lines: Sequence[Line], solid: Container[str] = ()) -> list[list[Crossing] | None]:
    """The crossings of many straight lines at once.

    A line gets None if it runs into terrain of a `solid` kind that holds neither of its ends.
    """
    import shapely

    if not (lines and table.features):
        return [[] for _line in lines]
    shapes = shapely.STRtree([shape_of(table, feature) for feature in table.features])
    drawn = shapely.linestrings(lines)
    on_line, on_shape = shapes.query(drawn, predicate="intersects")
    starts, ends = shapely.get_point(drawn, 0), shapely.get_point(drawn, 1)
    holding = {(line, shape) for tips in (starts, ends) for line, shape in shapes.query(tips, "intersects").T.tolist()}
    pairs = list(zip(on_line.tolist(), on_shape.tolist(), strict=True))
    blocked = {line for line, shape in pairs if table.features[shape].kind in solid and (line, shape) not in holding}
    wanted = [line not in blocked for line, _shape in pairs]
    on_line, on_shape = on_line[wanted], on_shape[wanted]
    parts, pair = shapely.get_parts(
        shapely.intersection(drawn[on_line], shapes.geometries[on_shape]), return_index=True
    )
    found: list[list[Crossing]] = [[] for _line in lines]
    entries = shapely.distance(starts[on_line[pair]], parts)
    columns = (on_line[pair], on_shape[pair], entries, shapely.length(parts))
    for line, shape, entry, depth in zip(*(column.tolist() for column in columns), strict=True):
        if depth > _TOUCH:
            found[line].append(Crossing(table.features[shape], entry, entry + depth))
    return [None if line in blocked else _joined(each) for line, each in enumerate(found)]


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
