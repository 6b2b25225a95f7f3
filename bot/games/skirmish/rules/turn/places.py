"""Where an order's words send a unit on the map, and a spot of his own for each man who is sent to one place."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, product
from math import ceil, dist, inf
from typing import TYPE_CHECKING

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of, bases, impassable
from bot.games.skirmish.rules.map.sight import HUGGING_CM
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.games.skirmish.rules.turn.allowed import exposed
from bot.games.skirmish.rules.turn.scenarios import objective_of
from bot.games.skirmish.rules.turn.state import Action, Objective
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.games.skirmish.rules.turn.wording import BACK, COVER_PLACE, LEAD
from bot.i18n import Domain
from bot.markup import plain
from bot.matching import fold
from bot.rules.caching import cached_for_each_state
from bot.tabletop.rules.grid import read_direction
from bot.tabletop.rules.ground import shape_distance, shape_of, shortest_line
from bot.tabletop.rules.measures import nearest_on_table, rounded
from bot.tabletop.rules.model import Feature, Piece, Point, Tabletop
from bot.tabletop.rules.reading import Patch, Reader, is_coordinate, legs

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_ = Domain("orders")

Area = Objective | Feature | Patch
Spots = frozenset[Point]

_OBJECTIVE = re.compile(r"objective|objetivo|objectiu|circle|c[ií]rculo|cercle", re.I)
_LENGTH = r"""\d{1,4}(?:[.,]\d{1,4})? ?(?:cm|inch(?:es)?|in|pulgadas?|polzad(?:a|es)|["”″])?"""
_LENGTH_FIRST, _LENGTH_LAST = re.compile(rf"({_LENGTH}) (.+)", re.I), re.compile(rf"(.+?),? ({_LENGTH})", re.I)

_APART_CM = 6
"""Between the centres of men who spread out, where there is room: more than a grenade's blast."""
_PITCH_CM = 2.6
_MOST_ACROSS = 18
"""How many spots are tried across an area."""
_EXPOSED_CM, _CROWDED_CM, _STAYS_CM = 15, 25, 10
"""How much further a man goes for cover and for room, and how far he goes for cover once he has arrived."""


def shorn(typed: str, is_name: Callable[[str], object]) -> str:
    """Without the prepositions and articles before it, unless they are part of a name."""
    while not is_name(typed) and (lead := LEAD.match(typed)):
        typed = typed[lead.end() :]
    return typed


def _covers(table: Tabletop) -> list[Feature]:
    return [each for each in table.features if each.kind in TERRAINS and TERRAINS[each.kind].cover]


@dataclass(frozen=True)
class Places:
    """`table` is the map as players see it."""

    skirmish: Skirmish
    table: Tabletop

    @cached_property
    def reader(self) -> Reader:
        return Reader.of(self.table)

    def _is_name(self, typed: str) -> bool:
        return bool(is_coordinate(typed) or self.reader.names.exactly(typed))

    def plainly(self, typed: str) -> str:
        """`to the wood > up to F6` is `wood > F6`."""
        return typed if self._is_name(typed) else " > ".join(shorn(leg, self._is_name) for leg in legs(typed))

    def _objective(self, typed: str) -> Objective | None:
        return objective_of(self.skirmish) if _OBJECTIVE.fullmatch(typed) else None

    def point(self, typed: str) -> Point:
        """Where a blast is aimed."""
        typed = self.plainly(typed)
        return objective.centre if (objective := self._objective(typed)) else self.reader.point(typed)

    def way(self, unit: Unit, base: Piece, typed: str) -> tuple[Point, ...]:
        """Without the point that it starts from, so it is empty for a unit that is there."""
        if self._is_name(typed):
            return self.reader.path(base, typed)[1:]
        steps = legs(typed)
        for number, step in enumerate(steps):
            steps[number] = self._leg(unit, base, steps[:number], step)
        return self.reader.path(base, " > ".join(steps))[1:]

    def _leg(self, unit: Unit, base: Piece, before: Sequence[str], typed: str) -> str:
        """In the words that the map reads."""
        if self._is_name(typed):
            return typed
        if objective := self._objective(typed):
            return exactly([objective.centre])
        if (last := _LENGTH_LAST.fullmatch(typed)) and read_direction(last[1]):
            return f"{last[2]} {last[1]}"
        if first := _LENGTH_FIRST.fullmatch(typed):
            aim = shorn(first[2], self._is_name)
            if read_direction(aim):
                return f"{first[1]} {aim}"
            if objective := self._objective(aim):
                return f"{first[1]} toward {exactly([objective.centre])}"
            return typed if aim == first[2] else f"{first[1]} toward {aim}"
        if not (read_direction(typed) or fold(typed) in COVER_PLACE | BACK):
            return typed
        start = self.reader.path(base, " > ".join(before))[-1] if before else base.at
        if direction := read_direction(typed):
            return exactly([self._to_the_edge(start, base.radius, direction.across, direction.down)])
        if fold(typed) in COVER_PLACE:
            return exactly([self._in_cover(unit, replace(base, at=start))])
        enemies = (base_of(self.skirmish, each) for each in exposed(self.skirmish, 1 - self.skirmish.side_of(unit)))
        x, y = min((each.at for each in enemies if each), key=lambda at: dist(at, start), default=start)
        return exactly([self._to_the_edge(start, base.radius, start[0] - x, start[1] - y)])

    def _to_the_edge(self, start: Point, radius: float, across: float, down: float) -> Point:
        """A direction with no distance is as far as the action takes it."""
        sides = zip(start, (across, down), (self.table.width, self.table.height), strict=True)
        room = (((size - radius if step > 0 else radius) - at) / step for at, step, size in sides if step)
        steps = max(0, min(room, default=0))
        return nearest_on_table(self.table, rounded((start[0] + across * steps, start[1] + down * steps)))

    def _nearest_cover(self, unit: Unit, at: Point) -> Feature:
        covers = _covers(self.table)
        barred = impassable(covers, unit)
        if not (near := [each for each in covers if each.linear or each not in barred]):
            raise Refusal(_.lazy("This map has no cover for {name}. Name a square.", name=plain(unit.name)))
        return min(near, key=lambda each: shape_distance(self.table, each, at))

    def _in_cover(self, unit: Unit, base: Piece) -> Point:
        return self._spot(unit, base, self._nearest_cover(unit, base.at), []) or base.at

    def _area(self, unit: Unit, start: Point, typed: str) -> Area | None:
        """What the last leg of a way names, if there is room in it to choose a spot."""
        if not self._is_name(typed):
            if objective := self._objective(typed):
                return objective
            if read_direction(typed):
                return None
        with suppress(Refusal):
            if fold(typed) in COVER_PLACE and not self._is_name(typed):
                return self._nearest_cover(unit, start)
            place = self.reader.place(typed)
            if isinstance(place, Feature) or (isinstance(place, Patch) and place.low != place.high):
                return place
        return None

    def routed(self, actions: Sequence[Action], *, spread: bool) -> tuple[Action, ...]:
        """With each way worked out from its words. It does not depend on the order of the actions.

        With `spread`, the men who share an area, and any who are sent to the objective, each get a spot in it.
        """
        done, sent = {each.unit: each for each in actions}, list[tuple[Unit, Piece, Area]]()
        for action in actions:
            unit = self.skirmish.unit(action.unit)
            if not (action.place and VERBS[action.verb].goes_to_a_place and unit):
                continue
            with suppress(Refusal):
                if base := base_of(self.skirmish, unit):
                    done[unit.id] = replace(action, to=(way := self.way(unit, base, action.place)))
                    start, last = (base.at, *way)[-2:][0], legs(action.place)[-1]
                    may_share = len(actions) > 1 or self._objective(last)
                    if spread and may_share and (area := self._area(unit, start, last)):
                        sent.append((unit, replace(base, at=start), area))
        areas = [area for _unit, _base, area in sent]
        sharing = [each for each in sent if isinstance(each[2], Objective) or areas.count(each[2]) > 1]
        free = {unit.id for unit, _base, _area in sharing}
        taken = [
            (done[unit.id].to[-1] if unit.id in done and done[unit.id].to else base.at, base.radius)
            for unit, base in bases(self.skirmish)
            if unit.id not in free
        ]
        for unit, base, area in sorted(sharing, key=lambda each: (self._from(each[2], each[1].at), each[0].id)):
            way = done[unit.id].to
            if spot := self._spot(unit, base, area, taken):
                done[unit.id] = replace(done[unit.id], to=(*way[:-1], *[spot] * (spot != base.at)))
            taken.append((spot or (base.at, *way)[-1], base.radius))
        return tuple(done[each.unit] for each in actions)

    def _from(self, area: Area, at: Point) -> float:
        return shape_distance(self.table, area, at) if isinstance(area, Feature) else dist(area.centre, at)

    def _spot(self, unit: Unit, base: Piece, area: Area, taken: Sequence[tuple[Point, float]]) -> Point | None:
        """The best free one, which may be where he stands. None if the area is full."""
        import shapely

        table, apart = self.table, self.table.from_cm(_APART_CM)
        spots = every = _spots(table, area, base.radius)
        if isinstance(area, Feature) and _is_obstacle(area) and every:
            ways = shapely.linestrings([(base.at, exact) for exact in every.values()])
            near_side = ~shapely.intersects(shape_of(table, area), ways)
            spots = dict(compress(every.items(), near_side))
        covered, barred = self._survey(unit, base, tuple(every))
        best, least = None, inf
        if stays := bool(shapely.intersects_xy(_ground(table, area, base.radius), *base.at)):
            covered |= self._survey(unit, base, (base.at,))[0]
        for at in (*spots, *[base.at] * stays):
            far = table.to_cm(dist(at, base.at))
            if at == base.at:
                cost = 0.0 if at in covered else _STAYS_CM
            elif at in barred or far + (exposure := _EXPOSED_CM * (at not in covered)) >= least:
                continue
            else:
                gaps = [dist(at, other) - radius + base.radius for other, radius in taken]
                if min(gaps, default=apart) < 2 * base.radius:
                    continue
                cost = far + _CROWDED_CM * sum(1 - each / apart for each in gaps if each < apart) + exposure
            if cost < least:
                best, least = at, cost
        return best

    def _survey(self, unit: Unit, base: Piece, spots: tuple[Point, ...]) -> tuple[Spots, Spots]:
        """The spots with cover from the enemy's side, and those on which it cannot stand."""
        enemies = [each.at for _other, each in bases(self.skirmish) if each.seat != base.seat] or [base.at]
        threat = (sum(x for x, _y in enemies) / len(enemies), sum(y for _x, y in enemies) / len(enemies))
        covered = frozenset(spots) if unit.vehicle else _covered(self.table, spots, base.radius, threat)
        obstacles = (*filter(_is_obstacle, self.table.features), *impassable(self.table.features, unit))
        return covered, _near(self.table, spots, obstacles, base.radius)


@cached_for_each_state(4, 32)
def _ground(table: Tabletop, area: Area, radius: float) -> "BaseGeometry":
    """Where the centre of a base counts as being there."""
    import shapely

    if isinstance(area, Objective):
        return shapely.Point(area.centre).buffer(table.from_cm(area.radius_cm))
    if isinstance(area, Patch):
        return shapely.box(*area.low, *area.high)
    shape = shape_of(table, area)
    return shape.buffer(radius + table.from_cm(HUGGING_CM)) if _is_obstacle(area) else shape


@cached_for_each_state(4, 32)
def _spots(table: Tabletop, area: Area, radius: float) -> Mapping[Point, Point]:
    """Well inside an area, or all round an obstacle. Each has the point that it is rounded from."""
    import shapely

    pitch = table.from_cm(_PITCH_CM)
    if isinstance(area, Feature) and _is_obstacle(area):
        beside = shape_of(table, area).buffer(1.2 * radius).boundary
        count = min(ceil(beside.length / pitch), _MOST_ACROSS**2)
        along = shapely.line_interpolate_point(beside, [each / count for each in range(count)], normalized=True)
        points = [(float(x), float(y)) for x, y in shapely.get_coordinates(along)]
    else:
        whole = _ground(table, area, radius)
        ground = whole if (inner := whole.buffer(-radius)).is_empty else inner
        left, top, right, bottom = ground.bounds
        pitch = max(pitch, max(right - left, bottom - top) / _MOST_ACROSS)
        grid = list(product(_steps(left, right, pitch), _steps(top, bottom, pitch)))
        points = list(compress(grid, shapely.intersects_xy(ground, grid)))
    return {at: exact for exact in points if table.holds(at := rounded(exact))}


@cached_for_each_state(4, 32)
def _near(table: Tabletop, spots: tuple[Point, ...], features: tuple[Feature, ...], reach: float) -> Spots:
    """Those of the spots that are within reach of any of this terrain."""
    import shapely

    if not (spots and features):
        return frozenset()
    shapes = [shape_of(table, each) for each in features]
    _shapes, within = shapely.STRtree(shapely.points(spots)).query(shapes, "dwithin", reach)
    return frozenset(spots[place] for place in within)


@cached_for_each_state(4, 32)
def _covered(table: Tabletop, spots: tuple[Point, ...], radius: float, threat: Point) -> Spots:
    """Those of the spots that are in cover, or close behind an obstacle."""
    covered = set(_near(table, spots, tuple(each for each in _covers(table) if not each.linear), 0))
    obstacles, reach = tuple(filter(_is_obstacle, table.features)), radius + table.from_cm(HUGGING_CM)
    close = tuple(_near(table, spots, obstacles, reach) - covered)
    for feature in obstacles:
        beside = _near(table, close, (feature,), reach)
        covered.update(at for at in beside if dist(shortest_line(table, at, feature)[1], threat) < dist(at, threat))
    return frozenset(covered)


def _steps(low: float, high: float, pitch: float) -> list[float]:
    half = int((high - low) / 2 / pitch)
    return [(low + high) / 2 + pitch * step for step in range(-half, half + 1)]


def _is_obstacle(feature: Feature) -> bool:
    return feature.linear and feature.kind in TERRAINS and bool(TERRAINS[feature.kind].cover)


def exactly(points: Sequence[Point]) -> str:
    """As a player would type them."""
    return " > ".join("{:g}/{:g}".format(*rounded(each)) for each in points)
