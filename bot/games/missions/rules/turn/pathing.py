"""Where a platoon's teams can get to on the map. Distances are in inches, points in the map's units.

`toward`, `in_formation` and their like only plan. Each leaves out the teams that cannot move or would gain nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, product
from math import atan2, cos, degrees, dist, inf, radians, sin, tau
from statistics import fmean

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.map.teams import moved
from bot.games.missions.rules.table.platoons import RADII, VEHICLES, Platoon, Team, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.going import Going, Way, allowance, moves_of, way_along
from bot.tabletop.rules import measures
from bot.tabletop.rules.ground import features_at, middle, shape_of
from bot.tabletop.rules.measures import cut, entry_into, length, rounded
from bot.tabletop.rules.model import Feature, Point, Tabletop
from bot.tabletop.rules.spots import Circle

TOGETHER_ON_FOOT, TOGETHER_MOUNTED = Inches(4), Inches(6)
"""Ours: the widest gap in the chain of a platoon's teams."""
STUCK = frozenset({"bailed-out", "bogged"})

CLEARANCE = 0.02
"""Planned spots keep this far within each limit, so that they are still legal once rounded."""
LEAST_MOVE = 0.1
_DETOURS, _ROUND_A_WALL = (20, -20, 40, -40, 60, -60), (75, -75)
_BOGGING_COSTS = {Going.OPEN: 0, Going.DIFFICULT: 2, Going.VERY_DIFFICULT: 5}
"""The progress that a driver gives up to keep out of it."""
_MOST_TRIED = 8


@dataclass(frozen=True, slots=True)
class TeamMove:
    team: int
    path: tuple[Point, ...]
    """From where it stands."""


def map_of(table: MissionTable) -> Tabletop:
    assert table.tabletop is not None
    return table.tabletop


def positions(table: MissionTable, seat: int, teams: Iterable[Team]) -> dict[int, Point]:
    """Of those that are on the map, by their ids."""
    shown = table.tabletop
    return {team.id: piece.at for team in teams if shown and (piece := shown.piece(piece_id(seat, team)))}


def bases(table: MissionTable, seat: int) -> dict[int, Circle]:
    """Of a side's teams, by their ids. A side with no named platoons has its pieces, under negative numbers."""
    shown, roster = map_of(table), table.forces[seat].roster
    if not roster:
        return {-n: (each.at, each.radius) for n, each in enumerate(shown.pieces, 1) if each.seat == seat}
    teams, scale = [team for platoon in roster for team in platoon.alive], scale_of(shown)
    spots = positions(table, seat, teams)
    return {team.id: (spots[team.id], RADII[team.kind] * scale) for team in teams if team.id in spots}


def centre_of(points: Collection[Point]) -> Point:
    return fmean(x for x, _y in points), fmean(y for _x, y in points)


def bearing(start: Point, end: Point) -> int:
    """In degrees clockwise from the top of the map."""
    return round(degrees(atan2(end[0] - start[0], start[1] - end[1]))) % 360


def along_bearing(start: Point, heading: float, far: float) -> Point:
    return start[0] + far * sin(radians(heading)), start[1] - far * cos(radians(heading))


def able_to_move(table: MissionTable, seat: int, platoon: Platoon) -> list[Team]:
    """On the map, and neither bailed out nor bogged down. Being pinned down is for the caller to weigh."""
    return [team for team in platoon.alive if table.placed(piece_id(seat, team)) and STUCK.isdisjoint(team.markers)]


def parties(
    teams: Sequence[Team], spots: Mapping[int, Point], scale: float, slack: Mapping[int, float] | None = None
) -> int:
    """How many separate chains these teams form. Those with `slack` may yet move so far to close a gap."""
    spare = slack or {}

    def linked(one: Team, other: Team) -> bool:
        widest = TOGETHER_MOUNTED if one.kind in VEHICLES or other.kind in VEHICLES else TOGETHER_ON_FOOT
        gap = dist(spots[one.id], spots[other.id]) / scale - RADII[one.kind] - RADII[other.kind]
        return gap <= widest + max(spare.get(one.id, 0), spare.get(other.id, 0))

    left, count = {team.id: team for team in teams if team.id in spots}, 0
    while left:
        chain, count = [left.popitem()[1]], count + 1
        for team in chain:
            chain += [left.pop(each.id) for each in list(left.values()) if linked(team, each)]
    return count


@dataclass(frozen=True, slots=True)
class Gait:
    """How a platoon moves."""

    inches: float | None = None
    """So far in any going. With None, what is left of each team's allowance."""
    double: bool = False
    keep_off: float = 0
    """The gap that it leaves to every enemy."""
    detours: bool = False
    """Its vehicles steer round rough going where that costs little."""
    outdoors: bool = False
    """Its vehicles stay out of buildings."""


class _Planner:
    """It finds spots for one platoon's teams, one team after another."""

    def __init__(self, table: MissionTable, seat: int, platoon: Platoon, gait: Gait, most: float) -> None:
        self.table, self.seat, self.platoon, self.gait, self.most = table, seat, platoon, gait, most
        self.shown = map_of(table)
        self.scale = scale_of(self.shown)
        self.friends, self.enemies = bases(table, seat), list(bases(table, 1 - seat).values())

    def plan(self, aims: Mapping[int, Point]) -> list[TeamMove]:
        """The foremost goes first, and so makes room for the next."""
        moves, starts = [], {team: self.friends[team][0] for team in aims}
        for team in _foremost_first(self.platoon, starts, aims):
            start, radius = self.friends.pop(team.id)
            end = self._spot(team, start, radius, self.on_table(aims[team.id], radius))
            self.friends[team.id] = end, radius
            moves += [TeamMove(team.id, (start, end))] * (end != start)
        return sorted(moves, key=lambda each: each.team)

    def on_table(self, at: Point, radius: float) -> Point:
        x, y = at
        return rounded(
            (min(max(x, radius), self.shown.width - radius), min(max(y, radius), self.shown.height - radius))
        )

    def limit(self, team: Team, way: Way) -> float:
        """In the map's units, as in the rest of this class."""
        if (most := self.gait.inches) is None:
            most = allowance(self.table, self.seat, self.platoon, team, way, double=self.gait.double)
            most = (most if way.afloat else min(most, self.most)) - moved(self.table, piece_id(self.seat, team))
        return max(0, min(most, way.to_sea - LEAST_MOVE) if way.to_sea else most) * self.scale

    def reach(self, team: Team, way: Way) -> float:
        """It stops short of rough going if that takes it further."""
        in_the_open = self.limit(team, replace(way, going=Going.OPEN))
        return max(self.limit(team, way), min(in_the_open, (way.rough_from - LEAST_MOVE) * self.scale))

    def _run(self, team: Team, start: Point, radius: float, aim: Point) -> tuple[Point, Going]:
        """As far as it gets in a straight line."""
        far = self.reach(team, way := way_along(self.shown, (start, aim)))
        if walled := self.gait.outdoors and team.kind in VEHICLES and way.built_from:
            far = min(far, max(walled * self.scale - radius, 0))
        berth = radius + (self.gait.keep_off + CLEARANCE) * self.scale
        near = ((at, size + berth) for at, size in self.enemies if dist(start, at) <= far + size + berth)
        stops = (entry_into((start, aim), *circle) for circle in near)
        far = min(far, dist(start, aim), *(each for each in stops if each is not None))
        return measures.toward(start, aim, far), way.going if far > way.rough_from * self.scale else Going.OPEN

    def _best_run(self, team: Team, start: Point, radius: float, aim: Point) -> Point:
        def cost(run: tuple[Point, Going]) -> float:
            return dist(run[0], aim) + _BOGGING_COSTS[run[1]] * self.scale

        runs = [self._run(team, start, radius, aim)]
        if team.kind not in VEHICLES or dist(runs[0][0], aim) <= radius:
            return runs[0][0]
        walled = self.gait.outdoors and way_along(self.shown, (start, aim)).built_from
        walled = walled and walled * self.scale - radius - dist(start, runs[0][0]) < CLEARANCE * self.scale
        if walled or (self.gait.detours and runs[0][1]):
            for turn in _DETOURS + _ROUND_A_WALL * bool(walled):
                aside = along_bearing(start, bearing(start, aim) + turn, dist(start, aim) * cos(radians(turn)))
                run = self._run(team, start, radius, self.on_table(aside, radius))
                runs += [run] * (dist(run[0], aim) < dist(start, aim) - (LEAST_MOVE if walled else 2) * self.scale)
        return min(runs, key=cost)[0]

    def _spot(self, team: Team, start: Point, radius: float, aim: Point) -> Point:
        end = self._best_run(team, start, radius, aim)
        margin = CLEARANCE * self.scale
        taken = [*self.friends.values(), *((at, size + self.gait.keep_off * self.scale) for at, size in self.enemies)]
        near = [(at, size + radius) for at, size in taken if dist(at, end) < size + 8 * radius]
        furthest = max(self.limit(team, Way()), dist(start, end)) + margin / 10

        def free(at: Point, circles: Sequence[Circle]) -> bool:
            return all(dist(at, centre) >= size + margin / 4 for centre, size in circles)

        def gains(at: Point) -> bool:
            return dist(at, aim) < dist(start, aim) - LEAST_MOVE * self.scale and dist(start, at) <= furthest

        everyone = [(at, size + radius) for at, size in taken]
        if free(end, near):
            return end if gains(end) else start
        beside = (self.on_table(at, radius) for circle in near for at in _around(circle, margin, start))
        spots = sorted(filter(gains, beside), key=lambda at: dist(at, aim) + dist(at, end) / 2)
        tried = 0
        for spot in (at for at in spots if free(at, near) and free(at, everyone)):
            if dist(self._run(team, start, radius, spot)[0], spot) < margin / 4:
                return spot
            if (tried := tried + 1) == _MOST_TRIED:
                break
        return next((at for at in _back_along((start, end), radius / 2) if gains(at) and free(at, everyone)), start)


def _foremost_first(platoon: Platoon, starts: Mapping[int, Point], aims: Mapping[int, Point]) -> list[Team]:
    across, down = (sum(aims[team][axis] - at[axis] for team, at in starts.items()) for axis in (0, 1))
    teams = (team for team in platoon.alive if team.id in starts)
    return sorted(teams, key=lambda each: -starts[each.id][0] * across - starts[each.id][1] * down)


def _around(circle: Circle, margin: float, first_toward: Point, sides: int = 12) -> Iterator[Point]:
    (x, y), far = circle[0], circle[1] + margin
    first = atan2(first_toward[1] - y, first_toward[0] - x)
    return ((x + far * cos(first + tau * n / sides), y + far * sin(first + tau * n / sides)) for n in range(sides))


def _back_along(path: Sequence[Point], step: float) -> Iterator[Point]:
    whole = length(path)
    return (cut(path, whole - step * n)[-1] for n in range(int(whole / step) + 1))


def to_aims(table: MissionTable, seat: int, platoon: Platoon, aims: Mapping[int, Point], gait: Gait) -> list[TeamMove]:
    """Each team heads for its own point, off other bases. The quick ones wait rather than split the platoon."""
    able = [team for team in able_to_move(table, seat, platoon) if team.id in aims]
    aims, scale = {team.id: aims[team.id] for team in able}, scale_of(map_of(table))
    spots = positions(table, seat, able)
    paces = [moves_of(platoon, team)[0] * (table.house.double_move if gait.double else 1) for team in able]
    slowest = min(filter(None, paces), default=0)

    def splits(moves: Sequence[TeamMove]) -> int:
        return parties(able, spots | {each.team: each.path[-1] for each in moves}, scale)

    moves = _Planner(table, seat, platoon, gait, slowest).plan(aims)
    if gait.inches is not None or splits(moves) <= 1:
        return moves
    gait, plans = replace(gait, detours=False), [moves]
    for most in (slowest, slowest * 2 / 3, slowest / 3):
        plans.append(_Planner(table, seat, platoon, gait, most).plan(aims))
        if splits(plans[-1]) <= splits([]):
            break
    return min(plans, key=splits)


def _chosen(table: MissionTable, seat: int, platoon: Platoon, teams: Iterable[Team] | None) -> dict[int, Point]:
    ids = {team.id for team in (platoon.alive if teams is None else teams)}
    return positions(table, seat, (team for team in able_to_move(table, seat, platoon) if team.id in ids))


def toward(
    table: MissionTable, seat: int, platoon: Platoon, points: Sequence[Point], gait: Gait,
    teams: Iterable[Team] | None = None,
) -> list[TeamMove]:  # fmt: skip
    """Each team closes on the nearest of these points. If an enemy stands there, it stops against its base."""
    spots = _chosen(table, seat, platoon, teams) if points else {}
    aims = {team: min(points, key=lambda each: dist(each, at)) for team, at in spots.items()}
    return to_aims(table, seat, platoon, aims, gait)


def away_from(
    table: MissionTable, seat: int, platoon: Platoon, points: Sequence[Point], gait: Gait,
    teams: Iterable[Team] | None = None,
) -> list[TeamMove]:  # fmt: skip
    """The teams all go one way, from the middle of these points."""
    teams = list(platoon.alive if teams is None else teams)
    if not (points and (spots := _chosen(table, seat, platoon, teams))):
        return []
    return on_heading(table, seat, platoon, bearing(centre_of(points), centre_of(spots.values())), gait, teams)


def on_heading(
    table: MissionTable, seat: int, platoon: Platoon, heading: int, gait: Gait, teams: Iterable[Team] | None = None
) -> list[TeamMove]:
    """At the table's edge the teams slide along it."""
    spots = _chosen(table, seat, platoon, teams)
    far = (gait.inches or max(moves_of(platoon, team)[0] for team in platoon.alive)) * scale_of(map_of(table))
    far *= table.house.double_move if gait.double else 1
    return to_aims(table, seat, platoon, {team: along_bearing(at, heading, far) for team, at in spots.items()}, gait)


def in_formation(
    table: MissionTable, seat: int, platoon: Platoon, point: Point, gait: Gait, teams: Iterable[Team] | None = None
) -> list[TeamMove]:
    """The platoon's middle heads for the point. It keeps its shape, unless it is scattered, when it closes up."""
    if not (spots := _chosen(table, seat, platoon, teams)):
        return []
    x, y = centre_of(spots.values())
    spread = parties(platoon.alive, spots, scale_of(map_of(table))) == 1
    aims = {team: (point[0] + (at[0] - x) * spread, point[1] + (at[1] - y) * spread) for team, at in spots.items()}
    return to_aims(table, seat, platoon, aims, gait)


def _clear_path(path: Sequence[Point], radius: float, others: Sequence[Circle]) -> tuple[Point, ...]:
    """As much of the path as ends on no other base, which may be none of it."""
    whole, step = length(path), radius / 8
    shorter = (cut(path, whole - step * n) for n in range(int(whole / step) + 1))
    return next((each for each in shorter if is_free(each[-1], radius, others)), cut(path, 0))


def is_free(at: Point, radius: float, others: Iterable[Circle]) -> bool:
    return all(dist(at, centre) >= size + radius - CLEARANCE for centre, size in others)


def short_of_bases(table: MissionTable, seat: int, move: TeamMove) -> TeamMove:
    friends = bases(table, seat)
    radius = friends.pop(move.team)[1]
    others = [*friends.values(), *bases(table, 1 - seat).values()]
    return replace(move, path=_clear_path(move.path, radius, others))


def by_route(
    table: MissionTable, seat: int, platoon: Platoon, route: Sequence[Point], gait: Gait,
    teams: Iterable[Team] | None = None,
) -> list[TeamMove]:  # fmt: skip
    """Each team follows a copy of the route that starts where it stands, and stops short of any base at its end."""
    planner, spots = _Planner(table, seat, platoon, gait, inf), _chosen(table, seat, platoon, teams)
    moves, across, down = list[TeamMove](), route[-1][0] - route[0][0], route[-1][1] - route[0][1]
    for team in _foremost_first(platoon, spots, {team: (x + across, y + down) for team, (x, y) in spots.items()}):
        (x, y), radius = planner.friends.pop(team.id)
        legs = (planner.on_table((x + px - route[0][0], y + py - route[0][1]), radius) for px, py in route[1:])
        path: tuple[Point, ...] = ((x, y), *legs)
        path = cut(path, planner.reach(team, way_along(planner.shown, path)))
        path = _clear_path(path, radius, [*planner.friends.values(), *planner.enemies])
        planner.friends[team.id] = path[-1], radius
        moves += [TeamMove(team.id, path)] * bool(length(path))
    return sorted(moves, key=lambda each: each.team)


def _places_in(shown: Tabletop, feature: Feature, radius: float, start: Point) -> list[Point]:
    """Centres inside an area, or against the near side of an obstacle, the nearest to `start` first."""
    import shapely

    shape, step = shape_of(shown, feature), radius / 2
    if feature.linear:
        rim = shape.buffer(radius + CLEARANCE * scale_of(shown)).boundary.segmentize(step)
        found = [rounded((x, y)) for x, y in shapely.get_coordinates(rim).tolist()]
        hidden = shapely.intersects(shape, shapely.linestrings([(start, at) for at in found])).tolist()
        found = [at for at, behind in zip(found, hidden, strict=True) if not behind]
    else:
        room = next(each for each in (shape.buffer(-radius), shape.buffer(-radius / 4), shape) if not each.is_empty)
        x, y = shapely.shortest_line(room, shapely.Point(start)).coords[0]
        lattice = [(x + step * across, y + step * down) for across, down in product(range(-24, 25), repeat=2)]
        found = [*map(rounded, compress(lattice, shapely.intersects_xy(room.buffer(step / 50), lattice).tolist()))]
    return sorted(found, key=lambda at: dist(at, start))


def into_cover(
    table: MissionTable, seat: int, platoon: Platoon, feature: Feature, gait: Gait, teams: Iterable[Team] | None = None
) -> list[TeamMove]:
    """Into the near part of an area, or up to an obstacle. Teams for which there is no room close up behind."""
    if not (spots := _chosen(table, seat, platoon, teams)):
        return []
    shown, friends, start = map_of(table), bases(table, seat), centre_of(spots.values())
    radius = max(friends[team][1] for team in spots)
    if not feature.linear:  # Those that are in it stay where they are.
        spots = {team: at for team, at in spots.items() if feature not in features_at(shown, at)}
    taken = [*(base for team, base in friends.items() if team not in spots), *bases(table, 1 - seat).values()]
    places, open_spots = _places_in(shown, feature, radius, start) or [middle(shown, feature)], list[Point]()
    for at in places:
        if len(open_spots) < len(spots) and is_free(at, radius * 1.1, taken):
            open_spots.append(at)
            taken.append((at, radius))
    aims = dict.fromkeys(spots, places[0])
    nearest = sorted(spots, key=lambda team: dist(spots[team], places[0]))[: len(open_spots)]
    for team in reversed(nearest):
        aims[team] = min(open_spots, key=lambda at: dist(at, spots[team]))
        open_spots.remove(aims[team])
    return to_aims(table, seat, platoon, aims, replace(gait, detours=False, outdoors=False))


def placed(table: MissionTable, seat: int, moves: Iterable[TeamMove]) -> MissionTable:
    """With the teams at the ends of their paths, and nothing else changed: for planning on, and for previews."""
    shown, teams = map_of(table), {team.id: team for each in table.forces[seat].roster for team in each.teams}
    ends = {piece_id(seat, teams[each.team]): each.path[-1] for each in moves}
    pieces = tuple(replace(each, at=ends[each.id]) if each.id in ends else each for each in shown.pieces)
    return replace(table, tabletop=replace(shown, pieces=pieces))
