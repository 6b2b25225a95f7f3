"""Distances and directions between points and round bases."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, sqrt

from bot.tabletop.rules.model import Piece, Point, Tabletop


def rounded(point: Point) -> Point:
    """As it is stored."""
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def length(path: Sequence[Point]) -> float:
    """To two decimals, so that a move of 25 between rounded points is not over 25."""
    return round(sum(dist(start, end) for start, end in pairwise(path)), 2)


def gap(one: Piece | Point, other: Piece | Point) -> float:
    """From edge to edge, and 0 for bases that touch or overlap."""
    (first, first_radius), (second, second_radius) = _circle(one), _circle(other)
    return round(max(0.0, dist(first, second) - first_radius - second_radius), 2)


def _circle(thing: Piece | Point) -> tuple[Point, float]:
    return (thing.at, thing.radius) if isinstance(thing, Piece) else (thing, 0)


def toward(start: Point, target: Point, distance: float) -> Point:
    """The point so far along the line through the target. A negative distance leads away from it."""
    share = distance / whole if (whole := dist(start, target)) else 0
    return rounded((start[0] + (target[0] - start[0]) * share, start[1] + (target[1] - start[1]) * share))


def cut(path: Sequence[Point], distance: float) -> tuple[Point, ...]:
    """The path's first stretch of this length. With no distance it starts and ends at the same point."""
    walked, left = [path[0]], max(0.0, distance)
    for start, end in pairwise(path):
        if (leg := dist(start, end)) >= left:
            return (*walked, toward(start, end, left))
        walked.append(end)
        left -= leg
    return tuple(walked)


@lru_cache(maxsize=32)
def points_along(path: tuple[Point, ...], step: float) -> tuple[Point, ...]:
    """Its start, and a point at every step from there. The last is its end."""
    return tuple(cut(path, step * count)[-1] for count in range(ceil(length(path) / step) + 1))


def entry_into(path: Sequence[Point], centre: Point, radius: float) -> float | None:
    """How far along the path it first heads into this circle, or None if it never does."""
    walked = 0.0
    for start, end in pairwise(path):
        if leg := dist(start, end):
            ahead = ((centre[0] - start[0]) * (end[0] - start[0]) + (centre[1] - start[1]) * (end[1] - start[1])) / leg
            depth = radius**2 - dist(start, centre) ** 2 + ahead**2
            if ahead > 0 and depth > 0 and (entry := ahead - sqrt(depth)) < leg:
                return walked + max(0.0, entry)
        walked += leg
    return None


def nearest_on_table(table: Tabletop, point: Point) -> Point:
    return rounded((min(max(point[0], 0), table.width), min(max(point[1], 0), table.height)))
