"""A move across the map, with what it meets and the terrain table's dice, and setting a whole squad out at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, dist, inf
from typing import Annotated

from pydantic import Field

from bot.games.skirmish.rules.hands import Pool, plan_of
from bot.games.skirmish.rules.map.pieces import (
    base_at,
    base_of,
    bases,
    impassable,
    radius_cm,
    standing_at,
    table_of,
    vehicle_terrain,
)
from bot.games.skirmish.rules.request import MAX_FLAT_TYRES, Drive, Request
from bot.games.skirmish.rules.result import Thrown
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import ROAD, TERRAINS, TYRES_TO_STOP
from bot.i18n import Domain, Text
from bot.rules.dice.source import Dice
from bot.tabletop.rules.grid import COMPASS, Direction
from bot.tabletop.rules.ground import Crossing, crossings, length_inside, meet
from bot.tabletop.rules.measures import cut, entry_into, length, nearest_on_table, toward
from bot.tabletop.rules.model import Piece, Point, Tabletop
from bot.tabletop.rules.spots import Limits, overlaps, step_aside

_ = Domain("map")

RUN_CM = 20
"""Ours: what a unit that is sent to a place may spend, unless the place is further."""

_MOST_BONUS_CM = 12
_TOUCH = 0.05
_BACK_OFF_CM = 0.5
UNDER_ROADS = frozenset({"wood", "crops", "vegetation", "rough", "rocky", "ruins"})
"""A unit that keeps to a road through these does not cross them."""

Centimetres = Annotated[float, Field(ge=0, le=10**6, allow_inf_nan=False)]


@dataclass(frozen=True, slots=True)
class Course:
    """All that a move's dice and its length depend on. It is logged, so that the move can be verified."""

    allowance: Centimetres
    way: Centimetres
    """The furthest that it would go with no dice against it."""
    drive: Drive = "infantry"
    terrain: tuple[tuple[str, Centimetres], ...] = ()
    """Each piece of terrain in its way, and how far it can go before paying for it. The nearest first."""
    road: bool = False
    wounded: bool = False
    embark: bool = False
    flat_tyres: Annotated[int, Field(ge=0, le=MAX_FLAT_TYRES)] = 0
    unlisted: tuple[str, ...] = ()
    """The kinds of terrain in its way that the sheet has no row for."""
    assumed: bool = False
    """The allowance is a run, because none was given."""
    stopped_at: Centimetres | None = None
    """How far it got, if its dice would have left it on another base."""


@dataclass(frozen=True, slots=True)
class Walk:
    course: Course
    thrown: tuple[Thrown, ...]
    left: float
    """The allowance after the dice, never below 0."""
    covered: float
    """In cm."""
    halted_by: str = ""
    """The terrain at whose edge it stopped, because it is impassable or the dice left nothing to enter it with."""


@dataclass(frozen=True, slots=True)
class MoveMade:
    skirmish: Skirmish
    """With the unit where it ended. The caller adds the arrow."""
    path: tuple[Point, ...]
    """As much as it covered."""
    walk: Walk
    boarded: Unit | None = None


def walk(course: Course, dice: Dice | None) -> Walk:
    """Terrain is rolled for as it is reached. With no dice, only impassable ground shortens the move."""
    thrown: list[Thrown] = []
    left = course.allowance

    def throw(pool: Pool) -> float:
        if dice is None:
            return 0
        faces = dice.many(pool.count, 6)
        thrown.append(Thrown(tuple((face,) for face in faces), pool.reason, pool.sign))
        return pool.sign * sum(faces)

    def ending(covered: float, halted_by: str = "") -> Walk:
        covered = covered if course.stopped_at is None else min(covered, course.stopped_at)
        return Walk(course, tuple(thrown), max(0.0, round(left, 2)), max(0.0, round(covered, 2)), halted_by)

    left += sum(map(throw, _own_pools(course)))
    for key, edge in course.terrain:
        if edge >= left:
            break
        if (count := TERRAINS[key].move(course.drive)) is None:
            return ending(edge, key)
        if (left := left + throw(Pool(-count, TERRAINS[key].name, -1))) <= edge:
            return ending(edge, key)
    return ending(min(left, course.way))


def _own_pools(course: Course) -> list[Pool]:
    """The dice that do not wait for a piece of terrain to be reached."""
    mods = frozenset(key for key, holds in (("wounded", course.wounded), ("embark", course.embark)) if holds)
    terrain = (ROAD,) if course.road else ()
    plan = plan_of(Request("move", mods=mods, drive=course.drive, terrain=terrain, flat_tyres=course.flat_tyres))
    return [pool for hand in plan.hands for pool in hand.pools]


def move(
    skirmish: Skirmish,
    unit: Unit,
    path: Sequence[Point],
    dice: Dice | None,
    allowance_cm: float | None = None,
    carriers: Sequence[Unit] | None = None,
) -> MoveMade:
    """Move a unit that is on the map along a path that starts at its base, or at its vehicle's.

    With no allowance it has a run, or the path's length if that is more. With one that the path uses up, a road's bonus
    carries it further. A path that ends against one of the `carriers`, heading for it, boards it: by default they are
    its squad's light vehicles. Whether the unit `can_move` is for the caller to check. It ends on no other base: it
    goes beside one that is where it is bound, and stops short of one that is where its movement runs out.
    """
    table, own = table_of(skirmish), base_at(skirmish, unit, path[0])
    assert own is not None
    others = [base for other, base in bases(skirmish) if other.id != unit.id]
    if carriers is None:
        carriers = [each for each in skirmish.squad_of(unit).active if each.type == "light"]
    carrier = _boarding(skirmish, unit, path, carriers)
    if not carrier and (allowance_cm is None or table.to_cm(length(path)) <= allowance_cm + _TOUCH):
        path = (*path[:-1], step_aside(table, own, path, others) or path[-1])
    asked = round(table.to_cm(length(path)), 2)
    met = crossings(table, path)
    hindrances = _hindrances(skirmish, unit, path, met)
    road = not hindrances and _road_length(met) >= length(path) - _TOUCH
    if road and allowance_cm is not None and abs(allowance_cm - asked) <= _TOUCH:
        path = _along_the_road(skirmish, unit, path)
    course = Course(
        round(max(RUN_CM, asked) if allowance_cm is None else allowance_cm, 2),
        round(table.to_cm(length(path)), 2),
        unit.drive,
        hindrances,
        road,
        unit.wounded and not unit.vehicle,
        bool(carrier or unit.aboard),
        min(unit.tyres, TYRES_TO_STOP.get(unit.drive, 1) - 1),
        tuple(dict.fromkeys(each.feature.kind for each in _off_road(met) if each.feature.kind not in TERRAINS)),
        allowance_cm is None and asked < RUN_CM,
    )
    walked = walk(course, dice)
    arrived = walked.covered >= course.way - _TOUCH
    covered = tuple(path) if arrived else cut(path, table.from_cm(walked.covered))
    if not (carrier and arrived) and overlaps(covered[-1], own.radius, others):
        covered = _short_of(table, covered, own.radius, others)
        stopped_at = round(table.to_cm(length(covered)), 2)
        walked = replace(walked, course=replace(course, stopped_at=stopped_at), covered=stopped_at)
    after = standing_at(skirmish, unit, covered[-1], length(covered))
    if carrier and arrived:
        return MoveMade(after.with_unit(replace(unit, aboard=carrier.id)), covered, walked, carrier)
    return MoveMade(after, covered, walked)


def _short_of(table: Tabletop, path: tuple[Point, ...], radius: float, others: Sequence[Piece]) -> tuple[Point, ...]:
    while length(path) and overlaps(path[-1], radius, others):
        path = cut(path, length(path) - table.from_cm(_BACK_OFF_CM))
    return path


def _road_length(met: Sequence[Crossing]) -> float:
    return length_inside(each for each in met if each.feature.kind == ROAD)


def _off_road(met: Sequence[Crossing]) -> list[Crossing]:
    """What the path crosses, less roads, the ground that it passes by road and the rivers that they bridge."""
    roads = [each for each in met if each.feature.kind == ROAD]

    def by_road(crossing: Crossing) -> bool:
        shared = (
            Crossing(road.feature, max(road.start, crossing.start), min(road.end, crossing.end)) for road in roads
        )
        return length_inside(shared) >= crossing.length - _TOUCH

    passed = {ROAD, "river", *UNDER_ROADS}
    return [each for each in met if not (roads and each.feature.kind in passed and by_road(each))]


def _joined(table: Tabletop, unit: Unit, met: Sequence[Crossing]) -> list[Crossing]:
    """Two obstacles, or two areas of a kind, are one where they meet under the unit's base: the harder to cross."""

    def are_one(first: Crossing, second: Crossing) -> bool:
        one, other = first.feature, second.feature
        alike = one.kind == other.kind or (one.linear and other.linear)
        return alike and table.to_cm(second.start - first.end) <= 2 * radius_cm(unit) and meet(table, one, other)

    def ease(crossing: Crossing) -> float:
        return TERRAINS[crossing.feature.kind].move(unit.drive) or -inf

    runs: list[list[Crossing]] = []
    for each in met:
        if run := next((run for run in runs if any(are_one(earlier, each) for earlier in run)), None):
            run.append(each)
        else:
            runs.append([each])
    return [replace(min(run, key=ease), start=run[0].start) for run in runs]


def _hindrances(
    skirmish: Skirmish, unit: Unit, path: Sequence[Point], met: Sequence[Crossing]
) -> tuple[tuple[str, float], ...]:
    """Each feature and vehicle counts once. A unit halts with its base short of what it cannot enter."""
    table, radius = table_of(skirmish), radius_cm(unit)
    entries: dict[int | str, tuple[str, float]] = {}
    for each in _joined(table, unit, [each for each in _off_road(met) if each.feature.kind in TERRAINS]):
        entries.setdefault(each.feature.id, (each.feature.kind, each.start))
    for other, base in bases(skirmish):
        in_its_way = other.vehicle and other.id not in (unit.id, unit.aboard)
        if in_its_way and (entry := entry_into(path, base.at, base.radius)) is not None:
            entries[base.id] = (vehicle_terrain(other), entry)
    found = []
    for key, entry in entries.values():
        barred = TERRAINS[key].move(unit.drive) is None
        if entry or not barred:  # It may leave ground that it should never have been on.
            found.append((key, max(0.0, round(table.to_cm(entry) - (radius if barred else _TOUCH), 2))))
    return tuple(sorted(found, key=lambda each: each[1]))


def _along_the_road(skirmish: Skirmish, unit: Unit, path: Sequence[Point]) -> tuple[Point, ...]:
    """The path with its last leg run on as far as a bonus could take it, while the road is straight and clear."""
    table = table_of(skirmish)
    start, end = path[-2:]
    onward = (end, toward(start, end, dist(start, end) + table.from_cm(_MOST_BONUS_CM)))
    met, room = crossings(table, onward), 0.0
    for each in met:
        if each.feature.kind == ROAD and each.start <= room + _TOUCH:
            room = max(room, each.end)
    radius = table.from_cm(radius_cm(unit))
    others = (base for other, base in bases(skirmish) if other.id != unit.id)
    stops = [each.start - radius for each in _off_road(met)]
    stops += [entry for base in others if (entry := entry_into(onward, base.at, base.radius + radius)) is not None]
    room = min([room, _to_the_edge(table, *onward), *stops])
    return (*path[:-1], nearest_on_table(table, toward(*onward, max(0.0, room))))


def _to_the_edge(table: Tabletop, start: Point, end: Point) -> float:
    """How much of this line is on the table."""
    held = nearest_on_table(table, end)
    shares = ((held[axis] - start[axis]) / (end[axis] - start[axis]) for axis in (0, 1) if end[axis] != start[axis])
    return dist(start, end) * min(shares, default=0)


def _boarding(skirmish: Skirmish, unit: Unit, path: Sequence[Point], carriers: Sequence[Unit]) -> Unit | None:
    table, (start, end) = table_of(skirmish), path[-2:]
    for vehicle in () if unit.vehicle else carriers:
        if vehicle.id != unit.aboard and (base := base_of(skirmish, vehicle)):
            reach = base.radius + table.from_cm(radius_cm(unit))
            if dist(toward(start, end, dist(start, end) + reach), base.at) <= _TOUCH:
                return vehicle
    return None


_FROM_EDGE_CM = 5
_PITCH_CM = 9
"""Between centres in a line, which leaves room for their names in the picture."""
_GAP_CM = 2
EDGE_CM = 20
"""Ours: a squad deploys this near an edge, and further than this from every enemy."""


def undeployed(skirmish: Skirmish, side: int) -> list[Unit]:
    """The units on foot and the vehicles that have yet to be placed. None without a map."""
    units = skirmish.squads[side].active if skirmish.tabletop else []
    return [unit for unit in units if skirmish.vehicle_of(unit) in (None, unit) and not base_of(skirmish, unit)]


def from_edges_cm(table: Tabletop, at: Point) -> dict[str, float]:
    """By the keys of `COMPASS`."""
    x, y = at
    edges = {"N": y, "S": table.height - y, "W": x, "E": table.width - x}
    return {key: table.to_cm(far) for key, far in edges.items()}


def edge_held(skirmish: Skirmish, side: int) -> str | None:
    """The edge along which most of a squad's units on the map stand."""
    spots = [from_edges_cm(table_of(skirmish), base.at) for _unit, base in bases(skirmish) if base.seat == side]
    held = [key for key in "NSWE" if 2 * sum(each[key] <= EDGE_CM for each in spots) > len(spots)]
    return min(held, key=lambda key: sum(each[key] for each in spots), default=None)


def edge_taken(skirmish: Skirmish, unit: Unit, at: Point) -> Text | None:
    """Why it may not deploy here, if this is the enemy's edge."""
    edge, far = edge_held(skirmish, 1 - skirmish.side_of(unit)), from_edges_cm(table_of(skirmish), at)
    if edge is None or far[edge] > min(EDGE_CM, *far.values()):
        return None
    return _.lazy("The enemy has deployed along that edge ({edge}). Deploy along another.", edge=COMPASS[edge].name)


def deployment(skirmish: Skirmish, side: int, where: Direction | Point) -> list[tuple[Unit, Point]]:
    """A free spot for each undeployed unit, with the leaders in the middle. A diagonal means that corner."""
    table = table_of(skirmish)
    units = sorted(undeployed(skirmish, side), key=lambda unit: "leader" not in unit.traits)
    gap = table.from_cm(_GAP_CM)
    taken, spots = [(base.at, base.radius + gap) for _unit, base in bases(skirmish)], []
    for place, unit in enumerate(units):
        wanted = _in_line(table, where, place, len(units)) if isinstance(where, Direction) else where
        radius = table.from_cm(radius_cm(unit))
        at = Limits(outside=impassable(table.features, unit), clear_of=taken).nearest(table, wanted, radius) or wanted
        taken.append((at, radius + gap))
        spots.append((unit, at))
    return spots


def _in_line(table: Tabletop, edge: Direction, place: int, count: int) -> Point:
    """The places go outward from the middle of the edge, to each side in turn."""
    inset = table.from_cm(_FROM_EDGE_CM)
    across, down = table.width / 2 - inset, table.height / 2 - inset
    pitch = min(table.from_cm(_PITCH_CM), 2 * (across if edge.down else down) / count)
    along = pitch * ceil(place / 2) * (-1) ** place
    x = table.width / 2 + (edge.across * across or along)
    return nearest_on_table(table, (x, table.height / 2 + (edge.down * down or along)))
