"""Where a player would want an objective or a platoon, before the rules say how near to that it may go."""

from collections.abc import Sequence
from math import dist

from bot.games.missions.rules.layout import MID_X, MID_Y, Area
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.map.objectives import Objective, objectives
from bot.games.missions.rules.procedure import Goal, Side
from bot.games.missions.rules.table.platoons import Location, Platoon, Role, TeamKind, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.tabletop.rules.model import Point

_GUARDING = 6
"""A team so many inches from an objective guards it."""
_IN_THE_REAR, _GUN_LINE, _AMBUSH_AHEAD = 10, 5, 4


def _scaled(ground: Ground, point: Point) -> Point:
    return point[0] * ground.scale, point[1] * ground.scale


def _within(area: Area, point: Point) -> Point:
    return min(max(point[0], area.left), area.right), min(max(point[1], area.top), area.bottom)


def _home(ground: Ground, side: Side) -> Point:
    """In inches."""
    areas = ground.deployment(side) or [ground.strip(each) for each in ground.edges(side)]
    return areas[0].centre if areas else (MID_X, MID_Y)


def is_to_take(table: MissionTable, side: Side, objective: Objective) -> bool:
    """Whether this side wins by taking it. If not, it has it to keep."""
    goals = {each.goal for each in table.procedure.endings if each.on is side}
    if Goal.RAID in goals:
        centre = objective.area.centre
        return any(_within(zone, centre) == centre for zone in Ground.of(table).deployment(side.other))
    if Goal.ENEMYS_OBJECTIVE in goals:
        return objective.placed_by is not side
    return bool(goals & {Goal.OBJECTIVE, Goal.EVERY_OBJECTIVE})


def for_objective(table: MissionTable, objective: Objective) -> Point:
    """One to keep in its player's own zone goes away from the enemy, and any other near its player's troops."""
    ground, side, area = Ground.of(table), objective.placed_by, objective.area
    if is_to_take(table, side, objective) or not any(map(area.overlaps, ground.deployment(side))):
        return _scaled(ground, _within(area, _home(ground, side)))
    (x, y), (enemy_x, enemy_y) = area.centre, _within(area, _home(ground, side.other))
    return _scaled(ground, (x + (x - enemy_x) / 2, y + (y - enemy_y) / 2))


def _positions(table: MissionTable, seat: int, platoons: Sequence[Platoon]) -> list[Point]:
    assert table.tabletop is not None
    pieces = (table.tabletop.piece(piece_id(seat, team)) for each in platoons for team in each.alive)
    return [each.at for each in pieces if each]


def _shifted(start: Point, toward: Point, far: float) -> Point:
    share = far / (dist(start, toward) or 1)
    return start[0] + (toward[0] - start[0]) * share, start[1] + (toward[1] - start[1]) * share


def for_platoon(table: MissionTable, seat: int, platoon: Platoon) -> Point:
    """Infantry guard each objective to keep, with the guns beside or behind them. The rest face one to take."""
    assert table.tabletop is not None
    ground, side, roster = Ground.of(table), table.side_of(seat), table.forces[seat].roster
    own, enemies = _positions(table, seat, roster), _positions(table, 1 - seat, table.forces[1 - seat].roster)
    infantry = _positions(table, seat, [each for each in roster if each.counts and each.has(TeamKind.INFANTRY)])
    if platoon.role is not Role.PLATOON and own:
        return (infantry or own)[0]
    home, enemy_home = (_scaled(ground, _home(ground, each)) for each in (side, side.other))
    markers = ((each, table.tabletop.piece(each.id)) for each in objectives(table))
    placed = [(each, piece.at if piece else for_objective(table, each)) for each, piece in markers]
    to_take = [at for each, at in placed if is_to_take(table, side, each)]
    to_keep = [at for each, at in placed if not is_to_take(table, side, each)]

    def near(teams: Sequence[Point], at: Point) -> int:
        return sum(dist(at, each) <= _GUARDING * ground.scale for each in teams)

    def threat(at: Point) -> Point:
        return min(enemies, key=lambda each: dist(at, each), default=enemy_home)

    if to_keep and Location.AMBUSH in (platoon.post, platoon.came_from):
        at = min(to_keep, key=lambda each: dist(each, threat(each)))
        return _shifted(at, threat(at), _AMBUSH_AHEAD * ground.scale)
    weakest = min(to_keep, key=lambda at: (near(own, at), dist(at, threat(at))), default=None)
    if weakest and platoon.has(TeamKind.GUN):
        return _shifted(weakest, threat(weakest), (-_IN_THE_REAR if platoon.is_battery else _GUN_LINE) * ground.scale)
    if weakest and (not to_take or (platoon.has(TeamKind.INFANTRY) and not near(own, weakest))):
        return weakest
    target = min(to_take, key=lambda at: dist(at, home) + near(enemies, at) * ground.scale, default=enemy_home)
    return home if platoon.is_battery else target
