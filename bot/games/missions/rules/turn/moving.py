"""The Movement step: a force's moves as one, what speaks against them, and their dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.engine.rules import MoveNotOpen
from bot.errors import Refusal
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.map.teams import ROUNDING, STOPPED, moved, too_far_for_any
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.platoons import VEHICLES, Phase, Platoon, Tally, Team, TeamKind, is_pinned, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale, pathing, walking
from bot.games.missions.rules.turn.beats import Beat, Named, NamedTeams, Tested, named_teams
from bot.games.missions.rules.turn.going import (
    Going,
    Way,
    allowance,
    is_slowed,
    moves_of,
    slowed_by_night,
    way_along,
)
from bot.games.missions.rules.turn.pathing import STUCK, TeamMove
from bot.games.missions.rules.turn.phases import Played, TurnMove, out_of_order
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.rules.dice.source import Dice
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.measures import entry_into, length
from bot.tabletop.rules.model import MAX_PATH, Length, Point, Tabletop, Units

_ = Domain("movement")

Doing = Literal["move", "double", "dig-in", "turn"]
Heading = Annotated[int, Field(ge=0, lt=360)]
Square = Annotated[str, Field(pattern=r"^([A-Z]\d{1,2})?$")]

_BRUSHING = 0.25
"""Inches by which a base may overlap an enemy's as it passes."""


@dataclass(frozen=True, slots=True)
class PlatoonMove:
    """What a platoon does, or some of its teams."""

    platoon: int
    what: Doing = "move"
    paths: Sequence[TeamMove] = ()
    """On a map, of the teams that move."""
    teams: Sequence[int] = ()
    """Those that turn, or that move with no map. With none, all that can."""
    facing: int | None = None
    """Where its vehicles face at the end, if not the way that they went."""
    going: Going = Going.OPEN
    """With no map, the hardest that its vehicles cross."""


@dataclass(frozen=True, slots=True)
class Route:
    start: Square
    end: Square
    far: Length
    """The longest of its teams' moves."""
    units: Units
    mined: bool = False


@dataclass(frozen=True, slots=True)
class PlatoonMoved(Beat):
    """Its dice are in the `Tested` beats that follow. `dig-in` is told only where that takes no die."""

    what: Doing
    who: Named
    teams: Tally
    of: Tally
    """The teams that it has."""
    route: Route | None = None
    facing: Heading | None = None
    bogged: NamedTeams = ()
    by_night: bool = False
    """Its passed bogging checks were rolled again."""
    assumed: bool = False
    """A team has no profile."""
    kind: Literal["platoon-moved"] = "platoon-moved"


@dataclass(frozen=True, slots=True)
class NobodyMoved(Beat):
    kind: Literal["nobody-moved"] = "nobody-moved"


def diggers(platoon: Platoon) -> list[Team]:
    return [team for team in platoon.alive if team.kind not in VEHICLES and "dug-in" not in team.markers]


def has_dug(table: MissionTable, seat: int, team: Team) -> bool:
    """Digging counts as moving, and is the only way to have moved on a map without going anywhere."""
    key = piece_id(seat, team)
    return team.pace != "still" and table.placed(key) and not moved(table, key)


def doers(platoon: Platoon, move: PlatoonMove) -> list[Team]:
    """The teams that it concerns."""
    if move.what == "dig-in":
        return diggers(platoon)
    if named := {each.team for each in move.paths} or set(move.teams):
        return [team for team in platoon.alive if team.id in named]
    able = [team for team in platoon.alive if move.what != "turn" or team.kind in VEHICLES]
    return [team for team in able if STUCK.isdisjoint(team.markers)] or able


def route_of(shown: Tabletop, paths: Sequence[Sequence[Point]]) -> Route:
    start, end = (square_name(shown, pathing.centre_of([path[place] for path in paths])) for place in (0, -1))
    mined = any(way_along(shown, path).mined for path in paths)
    return Route(start, end, min(round(max(map(length, paths)), 1), 260), shown.units, mined)


def _total(table: MissionTable, seat: int, team: Team, path: Sequence[Point]) -> float:
    return moved(table, piece_id(seat, team)) + length(path) / scale_of(pathing.map_of(table))


def takes_the_double(table: MissionTable, seat: int, platoon: Platoon, team: Team, path: Sequence[Point]) -> bool:
    """Whether a move can only be meant at the double. One that only rough going or the night forbids is not."""
    if slowed_by_night(table, seat) or is_pinned(team):
        return False
    way, total = way_along(pathing.map_of(table), path), _total(table, seat, team, path) - ROUNDING
    in_the_open = allowance(table, seat, platoon, replace(team, rough=False), replace(way, going=Going.OPEN))
    return in_the_open < total <= allowance(table, seat, platoon, team, way, double=True)


def too_far(
    table: MissionTable, seat: int, platoon: Platoon, team: Team, path: Sequence[Point], *, double: bool
) -> Iterator[Text]:
    way, total, name = way_along(pathing.map_of(table), path), _total(table, seat, team, path), plain(platoon.name)
    if platoon.profile_of(team) is None:
        mounted = team.kind in VEHICLES or platoon.has(TeamKind.TRANSPORT)
        yield from too_far_for_any(table, seat, name, total, mounted=mounted, afloat=way.afloat)
        return
    most = Inches(allowance(table, seat, platoon, team, way, double=double or team.pace == "double"))
    if total - ROUNDING <= most:
        return
    if most < moves_of(platoon, team)[is_slowed(team, way)] and not way.afloat:
        yield _.lazy("**{name}** would move over {most} in one turn, the most at night.", name=name, most=most)
    elif most < allowance(table, seat, platoon, replace(team, rough=False), Way(), double=double) and not way.afloat:
        yield _.lazy("**{name}** would move over {most}, its allowance in rough going.", name=name, most=most)
    else:
        yield _.lazy("**{name}** would move over {most}, its allowance for the turn.", name=name, most=most)


def _against_paths(table: MissionTable, seat: int, platoon: Platoon, move: PlatoonMove) -> Iterator[Text]:
    name, paths = plain(platoon.name), {each.team: each.path for each in move.paths}
    friends, enemies = pathing.bases(table, seat), pathing.bases(table, 1 - seat).values()
    scale = scale_of(pathing.map_of(table))

    def nearest_enemy(at: Point) -> float:
        return min((dist(at, each) for each, _radius in enemies), default=0) / scale

    for team in (each for each in platoon.alive if each.id in paths and each.id in friends):
        path, berth = paths[team.id], friends[team.id][1] - _BRUSHING * scale
        yield from too_far(table, seat, platoon, team, path, double=move.what == "double")
        if is_pinned(team) and nearest_enemy(path[-1]) < nearest_enemy(path[0]) - ROUNDING:
            yield _.lazy("**{name}** is pinned down, and may not move closer to the enemy.", name=name)
        passed = (each for each in enemies if dist(path[-1], each[0]) >= each[1] + berth)
        if any(entry_into(path, at, radius + berth) is not None for at, radius in passed):
            yield _.lazy("**{name}** would pass through an enemy team.", name=name)


def _against_teams(table: MissionTable, seat: int, platoon: Platoon, move: PlatoonMove) -> Iterator[Text]:
    name, teams = plain(platoon.name), doers(platoon, move)
    if move.what != "dig-in":
        yield from (STOPPED[each].format(team=plain(team.name)) for team in teams for each in STUCK & {*team.markers})
    if any(team.fired for team in teams):
        yield _.lazy("**{name}** has already fired in this turn.", name=name)
    if move.what == "turn":
        return
    moving_on = move.what != "dig-in" and table.tabletop is not None
    if any(has_dug(table, seat, team) if moving_on else team.pace != "still" for team in teams):
        yield _.lazy("**{name}** has already moved or dug in this turn.", name=name)
    elif move.what == "dig-in" and "skill" in platoon.failed:
        yield _.lazy("**{name}** has failed a skill test in this turn.", name=name)
    if move.what == "double" and any(map(is_pinned, teams)):
        yield _.lazy("**{name}** is pinned down, and cannot move at the double.", name=name)
    if move.what == "double" and slowed_by_night(table, seat):
        yield _.lazy("**{name}** cannot move at the double at night.", name=name)


def _splits(table: MissionTable, seat: int, platoon: Platoon, moves: Sequence[TeamMove]) -> bool:
    """Whether it leaves more gaps than there were, which the teams that have yet to move could not close."""
    teams, ends = pathing.able_to_move(table, seat, platoon), {each.team: each.path[-1] for each in moves}
    spots, scale = pathing.positions(table, seat, teams), scale_of(pathing.map_of(table))
    still = {team.id: moves_of(platoon, team)[0] for team in teams if team.pace == "still"}
    slack = {team: far for team, far in still.items() if team not in ends}
    before = pathing.parties(teams, spots, scale, still if len(still) < len(teams) else slack)
    return pathing.parties(teams, spots | ends, scale, slack) > before


def _check_spots(table: MissionTable, seat: int, moves: Sequence[TeamMove]) -> None:
    shown, before = pathing.map_of(table), pathing.bases(table, seat)
    for each in moves:
        fits = 1 < len(each.path) <= MAX_PATH + 1 and all(map(shown.holds, each.path))
        if not (fits and each.team in before and before[each.team][0] == each.path[0]):
            raise MoveNotOpen
    after, enemies = pathing.bases(pathing.placed(table, seat, moves), seat), pathing.bases(table, 1 - seat).values()
    for each in moves:
        if not pathing.is_free(*after[each.team], [*(after[n] for n in after if n != each.team), *enemies]):
            square = square_name(shown, each.path[-1])
            raise Refusal(_.lazy("Two teams would stand on one spot at {square}. Send one elsewhere.", square=square))


def _check(table: MissionTable, seat: int, moves: Sequence[PlatoonMove]) -> None:
    named = Counter[int]()
    for move in moves:
        platoon = table.platoon(seat, move.platoon)
        name, teams, listed = plain(platoon.name), doers(platoon, move), [each.team for each in move.paths]
        if not platoon.in_action or (table.tabletop and not table.on_map(seat, platoon)):
            raise Refusal(_.lazy("**{name}** is not on the table.", name=name))
        if move.what == "dig-in" and not teams:
            raise Refusal(_.lazy("**{name}** has no infantry or guns left to dig in.", name=name))
        if move.what == "turn" and not any(team.kind in VEHICLES for team in teams):
            raise Refusal(_.lazy("**{name}** has no vehicle to turn. Other teams face every way.", name=name))
        on_the_move = move.what in ("move", "double") and table.tabletop is not None
        facing = move.facing in range(360) or (move.facing is None and move.what != "turn")
        if not (teams and facing) or bool(listed) != on_the_move or len(listed) not in (0, len(teams)):
            raise MoveNotOpen
        named.update(team.id for team in teams)
        if any(named[team.id] > 1 for team in teams):
            raise Refusal(_.lazy("**{name}** has two orders. Give each team one.", name=name))
    if paths := [each for move in moves for each in move.paths]:
        _check_spots(table, seat, paths)


def digging(platoon: Platoon) -> list[Team]:
    """Ours: pass or fail, those that dig count as having moved."""
    return [replace(team.marked("gone-to-ground", on=False), pace="moved") for team in diggers(platoon)]


def tests_to_dig(table: MissionTable, platoon: Platoon) -> bool:
    """Whether digging in takes a die. It does not after one that was passed by hand."""
    return table.house.dig_in_by_skill and not platoon.may_dig


def would_dig_in(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """Whether one die for its skill, rolled by hand, is its try at digging in. With a team bogged, it is to unbog."""
    if table.edition == 1 or not (table.battle and tests_to_dig(table, platoon) and (teams := diggers(platoon))):
        return False
    busy = any(team.fired or team.pace != "still" for team in teams)
    bogged = any("bogged" in team.markers for team in platoon.alive)
    return not (busy or bogged or any(out_of_order(table, seat, "moving")))


def _dig_in(table: MissionTable, seat: int, platoon: Platoon, dice: Dice) -> tuple[Platoon, Beat]:
    teams = digging(platoon)
    beat: Beat = PlatoonMoved("dig-in", Named.of(seat, platoon), len(teams), len(platoon.alive))
    if tests_to_dig(table, platoon):
        beat = test = morale.skill_test(seat, platoon, "dig-in", dice)
        if not test.passed:
            return replace(
                platoon.with_teams(teams), failed=(*(each for each in platoon.failed if each != "skill"), "skill")
            ), beat
    return platoon.with_teams(team.marked("dug-in") for team in teams), beat


def _without_a_map(
    table: MissionTable, seat: int, move: PlatoonMove, dice: Dice
) -> tuple[MissionTable, Sequence[Tested]]:
    platoon = table.platoon(seat, move.platoon)
    teams = [
        walking.after_moving(team, pace="double" if move.what == "double" else "moved") for team in doers(platoon, move)
    ]
    testing = [team for team in teams if team.kind in VEHICLES and move.going]
    tests, bogged = walking.bogging_tests(table, seat, platoon, testing, move.going, dice)
    teams = [team.marked("bogged") if team.id in bogged else team for team in teams]
    return table.with_platoons(seat, platoon.with_teams(teams)), tests


def as_planned(table: MissionTable, seat: int, move: PlatoonMove) -> PlatoonMoved:
    """What is told of it if no vehicle bogs down."""
    platoon = table.platoon(seat, move.platoon)
    teams = doers(platoon, move)
    route = route_of(pathing.map_of(table), [each.path for each in move.paths]) if move.paths else None
    facing = move.facing if any(team.kind in VEHICLES for team in teams) else None
    assumed = bool(route) and not all(map(platoon.profile_of, teams))
    return PlatoonMoved(
        move.what, Named.of(seat, platoon), len(teams), len(platoon.alive), route, facing, assumed=assumed
    )


def _settled(
    before: MissionTable, table: MissionTable, seat: int, move: PlatoonMove, tests: Sequence[Tested]
) -> tuple[MissionTable, PlatoonMoved]:
    """With its vehicles turned, but for those that have just bogged down, and with what is to be told of it."""
    platoon, ids = (
        table.platoon(seat, move.platoon),
        {team.id for team in doers(before.platoon(seat, move.platoon), move)},
    )
    rolls = [(team.id, passed) for test in tests for team, passed in zip(test.teams, test.results, strict=True)]
    vehicles = [team for team in platoon.alive if team.id in ids and team.kind in VEHICLES]
    bogged = [team for team in vehicles if (team.id, False) in rolls]
    by_night = table.light is not Light.DAY and any((team.id, True) in rolls for team in vehicles)
    turned = (replace(team, facing=move.facing) for team in vehicles if move.facing is not None and team not in bogged)
    beat = replace(as_planned(before, seat, move), bogged=named_teams(bogged), by_night=by_night)
    return table.with_platoons(seat, platoon.with_teams(turned)), beat


@dataclass(frozen=True, slots=True)
class MoveForce(TurnMove):
    """A platoon that is left out stays where it is."""

    name: ClassVar[str] = "move"
    phase: ClassVar[Phase] = "moving"

    platoons: Sequence[PlatoonMove] = ()

    def check(self, table: MissionTable, seat: int) -> None:
        """Raises a `Refusal` if it cannot be done at all."""
        _check(table, seat, self.platoons)

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        self.check(table, seat)
        before, told, tests, digging = table, list[Beat](), list[Tested](), list[Beat]()
        made = [each for each in self.platoons if each.what != "dig-in"]
        if moves := [each for move in self.platoons for each in move.paths]:
            doubling = {each.team for move in self.platoons for each in move.paths if move.what == "double"}
            walked = walking.walk(table, seat, moves, dice, doubling)
            table, tests = walking.with_trails(walked, seat), walked.tests
            got = (
                replace(move, paths=[TeamMove(each.team, walked.paths[each.team]) for each in move.paths])
                for move in made
            )
            made = list(got)
        for move in sorted(made, key=lambda each: each.platoon):
            if move.what != "turn" and not move.paths:
                table, more = _without_a_map(table, seat, move, dice)
                tests += more
            table, beat = _settled(before, table, seat, move, tests)
            told.append(beat)
        for move in (each for each in self.platoons if each.what == "dig-in"):
            platoon, dug = _dig_in(table, seat, table.platoon(seat, move.platoon), dice)
            table = table.with_platoons(seat, platoon)
            digging.append(dug)
        return table, [*told, *tests, *digging] or [NobodyMoved()]

    def objections(self, table: MissionTable, seat: int) -> Sequence[Text]:
        found = list[Text]()
        for platoon in table.forces[seat].roster:
            own = [move for move in self.platoons if move.platoon == platoon.id]
            for move in own:
                found += _against_teams(table, seat, platoon, move)
                found += _against_paths(table, seat, platoon, move) if move.paths else ()
            if (paths := [each for move in own for each in move.paths]) and _splits(table, seat, platoon, paths):
                widest = pathing.TOGETHER_MOUNTED if platoon.has(*VEHICLES) else pathing.TOGETHER_ON_FOOT
                text = _.lazy("**{name}** would be split: its teams keep within {gap} of the next (our ruling).")
                found.append(text.format(name=plain(platoon.name), gap=widest))
        return list({str(each): each for each in found}.values())
