"""Taking teams along their paths: their bogging checks, their pace and facing, and their trails."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise

from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.map.teams import having_moved
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.platoons import DIFFICULT_GOING, TO_PASS, VEHICLES, Pace, Platoon, Team, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale
from bot.games.missions.rules.turn.beats import Tested
from bot.games.missions.rules.turn.going import Going, may_bog, moves_of, way_along
from bot.games.missions.rules.turn.pathing import CLEARANCE, LEAST_MOVE, TeamMove, bases, bearing, map_of, placed
from bot.games.missions.rules.turn.phases import Played
from bot.rules.dice.source import Dice
from bot.tabletop.rules.measures import cut, length
from bot.tabletop.rules.model import Point, Tabletop, Trail
from bot.tabletop.rules.spots import Circle, Limits


def bogging_due(table: MissionTable, platoon: Platoon, moves: Iterable[TeamMove]) -> dict[Going, list[Team]]:
    """Its vehicles that must test, by the hardest going that each meets."""
    paths, due = {each.team: each.path for each in moves}, dict[Going, list[Team]]()
    for team in (each for each in platoon.alive if each.id in paths and each.kind in VEHICLES):
        if may_bog(team, way := way_along(map_of(table), paths[team.id])):
            due.setdefault(way.going, []).append(team)
    return dict(sorted(due.items()))


def bogging_score(platoon: Platoon, going: Going) -> int:
    return DIFFICULT_GOING if going is Going.DIFFICULT else TO_PASS[morale.skill_of(platoon)]


def bogging_test(seat: int, platoon: Platoon, teams: Sequence[Team], going: Going, dice: Dice) -> Tested:
    return morale.skill_test(
        seat, platoon, "bogging", dice, teams, DIFFICULT_GOING if going is Going.DIFFICULT else None
    )


def until_bogged(shown: Tabletop, path: Sequence[Point], radius: float, others: Sequence[Circle]) -> tuple[Point, ...]:
    """Ours: it sticks just inside the going that it failed in, or as near as other bases allow."""
    way, free = way_along(shown, path), Limits(clear_of=others)
    short = cut(path, (way.hardest_from + (LEAST_MOVE if way.hardest_from else 0)) * scale_of(shown))
    return (*short[:-1], free.nearest(shown, short[-1], radius) or short[-1])


def after_moving(team: Team, path: Sequence[Point] = (), pace: Pace = "moved") -> Team:
    """It has left its foxholes, and faces along its last leg."""
    legs = [leg for leg in pairwise(path) if leg[0] != leg[1]]
    team = team.marked("dug-in", on=False).marked("gone-to-ground", on=False)
    pace = "double" if team.pace == "double" else pace
    return replace(team, pace=pace, facing=bearing(*legs[-1]) if legs else team.facing)


def bogging_dice(table: MissionTable) -> int:
    """At night, as the pack says, a check that is passed is rolled again."""
    return 1 if table.light is Light.DAY else 2


def bogging_tests(
    table: MissionTable, seat: int, platoon: Platoon, teams: Sequence[Team], going: Going, dice: Dice
) -> tuple[list[Tested], set[int]]:
    """With the ids of those that bog down."""
    tests, left = list[Tested](), list(teams)
    for _roll in range(bogging_dice(table)):
        if left:
            tests.append(bogging_test(seat, platoon, left, going, dice))
            left = list(compress(left, tests[-1].results))
    return tests, {team.id for team in teams} - {team.id for team in left}


@dataclass(frozen=True, slots=True)
class Walked:
    table: MissionTable
    """It has no trails for these moves."""
    tests: list[Tested]
    paths: dict[int, tuple[Point, ...]]
    """As far as each team got."""


def _slowed(table: MissionTable, platoon: Platoon, team: Team, path: Sequence[Point]) -> Team:
    usual, rough = moves_of(platoon, team)
    return replace(team, rough=True) if rough < usual and way_along(map_of(table), path).going else team


def walk(
    table: MissionTable, seat: int, moves: Sequence[TeamMove], dice: Dice | None, doubling: Collection[int] = ()
) -> Walked:
    """The teams may be of several platoons. One that bogs down makes way for the others. With no dice, none does."""
    paths, tests = {each.team: each.path for each in moves}, list[Tested]()
    table = placed(table, seat, moves)
    for platoon in (each for each in table.forces[seat].roster if any(team.id in paths for team in each.alive)):
        bogged = set[int]()
        for going, teams in bogging_due(table, platoon, moves).items():
            rolled, failed = bogging_tests(table, seat, platoon, teams, going, dice) if dice else ([], set())
            tests, bogged = tests + rolled, bogged | failed
        for stuck in sorted(bogged):
            friends = bases(table, seat)
            radius = friends.pop(stuck)[1]
            others = [*friends.values(), *bases(table, 1 - seat).values()]
            paths[stuck] = until_bogged(map_of(table), paths[stuck], radius, others)
            table = placed(table, seat, [TeamMove(stuck, paths[stuck])])
        movers = [_slowed(table, platoon, team, paths[team.id]) for team in platoon.alive if team.id in paths]
        after = (after_moving(team, paths[team.id], "double" if team.id in doubling else "moved") for team in movers)
        changed = platoon.with_teams(team.marked("bogged") if team.id in bogged else team for team in after)
        walked = {piece_id(seat, team): max(length(paths[team.id]), CLEARANCE) for team in movers}
        table = having_moved(table.with_platoons(seat, changed), walked)
    return Walked(table, tests, paths)


def with_trails(walked: Walked, seat: int) -> MissionTable:
    teams = (team for each in walked.table.forces[seat].roster for team in each.teams if team.id in walked.paths)
    trails = (Trail(piece_id(seat, team), seat, walked.paths[team.id]) for team in teams)
    return replace(walked.table, tabletop=map_of(walked.table).with_trails(trails))


def carry_out(table: MissionTable, seat: int, moves: Sequence[TeamMove], dice: Dice) -> Played:
    """It rolls the bogging tests, and leaves trails."""
    walked = walk(table, seat, moves, dice)
    return with_trails(walked, seat), [*walked.tests]
