"""The spots of a map that are worth going to, what each sees of another, and how likely a move is to get there."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import dist
from typing import NamedTuple

from bot.games.skirmish.rules.map.sight import covers_along
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.request import MAX_TERRAINS, Drive, Request
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import ROAD, TERRAINS
from bot.tabletop.rules.ground import Line, features_at, shape_of, sight_lines
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Feature, Point, Tabletop, Units

MAN_CM = 1.25
_PITCH_CM = 7
"""Between the spots along a piece of cover."""
_INSET_CM = 1.6
_GRID_CM = 10
_MOST_ALONG = 40
_MAX_LINES = 60_000

Covers = dict[Point, dict[Point, tuple[int, int] | None]]
"""By two points, the dice of cover that a man at each has from the other. None if they are out of sight."""


class Spot(NamedTuple):
    at: Point
    cover: int
    """The dice of the terrain that it is in or behind."""
    slow: bool
    """It is inside terrain, which takes its dice off a move there."""


class Reach(NamedTuple):
    chance: float
    """Of getting all the way."""
    mean_cm: float


class Ground:
    """What it remembers depends on the terrain alone, so games and threads share it."""

    def __init__(self, table: Tabletop) -> None:
        self.table = table
        self._squares: dict[tuple[int, int], list[Spot]] = {}
        for spot in dict.fromkeys((*self._in_cover(), *self._in_the_open())):
            self._squares.setdefault(self._square(spot.at), []).append(spot)
        self._covers: Covers = {}
        self._lines = 0
        self._terrain: dict[Line, tuple[str, ...]] = {}

    def _square(self, at: Point) -> tuple[int, int]:
        return int(at[0] // self.table.square), int(at[1] // self.table.square)

    def _in_cover(self) -> Iterable[Spot]:
        import shapely

        table = self.table
        for feature in table.features:
            if not (feature.kind in TERRAINS and (cover := TERRAINS[feature.kind].cover)):
                continue
            shape = shape_of(table, feature)
            edge = shape.buffer(table.from_cm(_INSET_CM if feature.linear else -_INSET_CM), quad_segs=2).boundary
            count = min(round(table.to_cm(edge.length) / _PITCH_CM), _MOST_ALONG) if edge else 0
            points = [edge.interpolate((place + 0.5) / count, normalized=True) for place in range(count)]
            points += [] if feature.linear else [shape.representative_point()]
            spots = (rounded((x, y)) for x, y in shapely.get_coordinates(points).tolist()) if points else ()
            yield from (Spot(at, cover, not feature.linear) for at in spots if table.holds(at))

    def _in_the_open(self) -> Iterable[Spot]:
        table, step = self.table, self.table.from_cm(_GRID_CM)
        for across in range(int(table.width / step)):
            for down in range(int(table.height / step)):
                at = rounded(((across + 0.5) * step, (down + 0.5) * step))
                yield Spot(at, cover := self.cover_in(at), bool(cover))

    def cover_in(self, at: Point) -> int:
        """The dice of the terrain at this point."""
        kinds = (each.kind for each in features_at(self.table, at) if each.kind in TERRAINS)
        return max((TERRAINS[kind].cover for kind in kinds), default=0)

    def spot_at(self, at: Point) -> Spot:
        """It is behind an obstacle if it is beside a spot that is."""
        beside = (each.cover for each in self.spots_within(at, self.table.from_cm(_INSET_CM)) if not each.slow)
        return Spot(at, max([within := self.cover_in(at), *beside]), bool(within))

    def spots_within(self, at: Point, distance: float) -> list[Spot]:
        (left, top), (right, bottom) = (self._square((at[0] + way, at[1] + way)) for way in (-distance, distance))
        squares = (self._squares.get((x, y), ()) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return [spot for square in squares for spot in square if dist(at, spot.at) <= distance]

    def covers_between(self, ours: Collection[Point], theirs: Collection[Point]) -> Covers:
        """For at least each of these points to each of those."""
        if self._lines > _MAX_LINES:
            self._covers, self._lines = {}, 0
        known = self._covers
        new = [(at, other) for at in ours for other in set(theirs).difference(known.setdefault(at, {}))]
        radius = self.table.from_cm(MAN_CM)
        out = dict(zip(new, covers_along(self.table, new, radius), strict=True))
        clear = [(other, at) for (at, other), cover in out.items() if cover is not None]
        back = dict(zip(clear, covers_along(self.table, clear, radius), strict=True))
        for (at, other), cover in out.items():
            known[at][other] = None if cover is None else (back[other, at] or 0, cover)
        self._lines += len(new)
        return known

    def terrain(self, lines: Iterable[Line]) -> dict[Line, tuple[str, ...]]:
        """For at least these lines, the kind of each piece of terrain that slows a move along it."""
        if len(known := self._terrain) > _MAX_LINES // 4:
            known = self._terrain = {}
        if new := list({line: None for line in lines if line not in known}):
            for line, met in zip(new, sight_lines(self.table, new), strict=True):
                kinds = {each.feature.id: each.feature.kind for each in met or ()}.values()
                known[line] = tuple(kind for kind in kinds if kind in TERRAINS and kind != ROAD)
        return known


def ground_of(table: Tabletop) -> Ground:
    return _ground(table.features, table.width, table.height, table.units)


@lru_cache(maxsize=4)
def _ground(features: tuple[Feature, ...], width: float, height: float, units: Units) -> Ground:
    return Ground(Tabletop(width, height, units, features))


def reach(unit: Unit, stride_cm: int, terrain: tuple[str, ...], way_cm: float) -> Reach:
    distances = _distances(unit.drive, unit.wounded and not unit.vehicle, unit.tyres, stride_cm, terrain[:MAX_TERRAINS])
    chance = sum(chance for far, chance in distances if far >= way_cm - 0.05)
    return Reach(chance, sum(min(far, way_cm) * chance for far, chance in distances))


@lru_cache(maxsize=1024)
def _distances(
    drive: Drive, wounded: bool, tyres: int, stride_cm: int, terrain: tuple[str, ...]
) -> tuple[tuple[int, float], ...]:
    mods = frozenset({"wounded"} if wounded else ())
    request = Request("move", mods=mods, drive=drive, distance=stride_cm, terrain=terrain, flat_tyres=tyres)
    return tuple((int(key), float(chance)) for key, chance in odds(request).items() if key.isdigit())
