"""Terrain sketched in hundredths of a table's width and depth, so that one plan suits any table."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from math import cos, radians, sin, tau

from bot.tabletop.rules.ground import is_simple_area
from bot.tabletop.rules.measures import nearest_on_table, rounded
from bot.tabletop.rules.model import Feature, Point, Tabletop
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_USUAL_DEPTH_CM = 120
_MAX_GROWTH = 1.25
_PATCH_CORNERS = 12


@dataclass(frozen=True, slots=True)
class Shape:
    kind: str
    points: tuple[Point, ...]
    anchor: Point | None = None
    """Where a model stands. Its `points` are then centimetres from there, so that a wide table does not stretch it."""


def turned(points: Iterable[Point], degrees: float) -> tuple[Point, ...]:
    """Clockwise about the origin."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return tuple((x * c - y * s, x * s + y * c) for x, y in points)


def model(kind: str, x: float, y: float, wide_cm: float, deep_cm: float, degrees: float = 0) -> Shape:
    """A building or a wreck."""
    corners = [(across * wide_cm / 2, down * deep_cm / 2) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Shape(kind, turned(corners, degrees), (x, y))


def patch(kind: str, x: float, y: float, wide: float, deep: float, degrees: float = 0) -> Shape:
    """An uneven oval, such as a wood."""
    angles = [tau * corner / _PATCH_CORNERS for corner in range(_PATCH_CORNERS)]
    reaches = [0.46 + 0.04 * sin(3 * angle + x) + 0.02 * sin(5 * angle + y) for angle in angles]
    oval = [(wide * far * cos(angle), deep * far * sin(angle)) for angle, far in zip(angles, reaches, strict=True)]
    return Shape(kind, tuple((x + across, y + down) for across, down in turned(oval, degrees)))


def through(kind: str, *numbers: float) -> Shape:
    """A line's path or an area's corners, as x, y, x, y…"""
    return Shape(kind, tuple(zip(numbers[::2], numbers[1::2], strict=True)))


def winding(kind: str, *numbers: float) -> Shape:
    """A line with its bends rounded."""
    points = through(kind, *numbers).points
    for _pass in range(2):
        legs = pairwise(points)
        cut = [(x + (x2 - x) * share, y + (y2 - y) * share) for (x, y), (x2, y2) in legs for share in (0.25, 0.75)]
        points = (points[0], *cut[1:-1], points[-1])
    return Shape(kind, points)


def features_of(shapes: Iterable[Shape], table: Tabletop) -> tuple[Feature, ...]:
    """Models shrink with a table that is smaller than usual, and grow a little with a larger one."""
    across, down = table.width / 100, table.height / 100
    cm = table.from_cm(min(table.to_cm(min(table.width, table.height)) / _USUAL_DEPTH_CM, _MAX_GROWTH))
    features = []
    for number, shape in enumerate(shapes, 1):
        if anchor := shape.anchor:
            points = [(anchor[0] * across + x * cm, anchor[1] * down + y * cm) for x, y in shape.points]
        else:
            points = [(x * across, y * down) for x, y in shape.points]
        features.append(Feature(number, shape.kind, _on(table, points)))
    return tuple(features)


def fitted(source: Tabletop, table: Tabletop) -> tuple[Feature, ...]:
    """One table's terrain, stretched to fill another. What shrinks to nothing is left out."""
    across, down = table.width / source.width, table.height / source.height
    moved = [(each, _on(table, [(x * across, y * down) for x, y in each.points])) for each in source.features]
    return tuple(
        replace(feature, points=points)
        for feature, points in moved
        if (len(set(points)) > 1 if TERRAIN_KINDS[feature.kind].linear else is_simple_area(points))
    )


def _on(table: Tabletop, points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple(nearest_on_table(table, rounded(point)) for point in points)
