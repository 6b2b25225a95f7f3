"""What a player tells each platoon, and the move that the map makes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist, inf
from typing import Literal

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.map.teams import ROUNDING, moved
from bot.games.missions.rules.table.platoons import VEHICLES, Platoon, Team, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import pathing
from bot.games.missions.rules.turn.going import Going, allowance, way_along
from bot.games.missions.rules.turn.moving import Heading, PlatoonMove, diggers
from bot.games.missions.rules.turn.pathing import Gait, TeamMove
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import Point

KEEP_OFF = Inches(2)
"""A planned move stops this far from the enemy. Closing the gap is an assault."""

Where = Literal["stay", "dig-in", "point", "enemy", "cover", "heading", "route", "exactly", "back", "somewhere"]


@dataclass(frozen=True, slots=True)
class MoveOrder:
    platoon: int
    where: Where = "stay"
    """A `route` goes as far as the teams may, and `exactly` is one that goes all the way. `somewhere` is for no map."""
    number: int = 0
    """The id of the enemy platoon or of the terrain, the heading, or with no map the `Going`."""
    points: tuple[Point, ...] = ()
    double: bool = False
    facing: Heading | None = None
    team: int | None = None
    """If it is for this one alone."""


def movable(table: MissionTable, seat: int) -> list[Platoon]:
    """The platoons that can be given an order."""
    roster = table.forces[seat].roster
    return [each for each in roster if each.in_action and (table.tabletop is None or table.on_map(seat, each))]


def _nearest_enemies(table: MissionTable, seat: int, start: Point) -> list[Point]:
    spots = [at for at, _radius in pathing.bases(table, 1 - seat).values()]
    return sorted(spots, key=lambda at: dist(at, start))[:3]


def _paths(table: MissionTable, seat: int, platoon: Platoon, order: MoveOrder, teams: list[Team]) -> list[TeamMove]:
    shown, gait = pathing.map_of(table), Gait(double=order.double, keep_off=KEEP_OFF, detours=True, outdoors=True)
    if not (spots := pathing.positions(table, seat, teams)):
        return []
    start = pathing.centre_of(spots.values())
    match order.where:
        case "point" if order.points:
            return pathing.in_formation(table, seat, platoon, order.points[0], gait, teams)
        case "enemy":
            foes = [team for each in table.forces[1 - seat].roster if each.id == order.number for team in each.alive]
            return pathing.toward(
                table, seat, platoon, [*pathing.positions(table, 1 - seat, foes).values()], gait, teams
            )
        case "cover" if feature := shown.feature(order.number):
            return pathing.into_cover(table, seat, platoon, feature, gait, teams)
        case "heading":
            return pathing.on_heading(table, seat, platoon, order.number, gait, teams)
        case "back":
            return pathing.away_from(table, seat, platoon, _nearest_enemies(table, seat, start), gait, teams)
        case "route" | "exactly" if len(order.points) > 1:
            gait = replace(gait, inches=inf if order.where == "exactly" else None)
            return pathing.by_route(table, seat, platoon, order.points, gait, teams)
    return []


def _needs_the_double(table: MissionTable, seat: int, platoon: Platoon, paths: Sequence[TeamMove]) -> bool:
    """A platoon that gets there at its usual pace keeps its fire, whatever it was told."""
    shown, teams = pathing.map_of(table), {team.id: team for team in platoon.alive}
    return any(
        length(each.path) / scale_of(shown) + moved(table, piece_id(seat, teams[each.team])) - ROUNDING
        > allowance(table, seat, platoon, teams[each.team], way_along(shown, each.path))
        for each in paths
    )


def as_move(table: MissionTable, seat: int, order: MoveOrder, without: Sequence[int] = ()) -> PlatoonMove | None:
    """None if nothing comes of it. It leaves out the teams with these ids, which have orders of their own."""
    platoon = next((each for each in movable(table, seat) if each.id == order.platoon), None)
    if platoon is None:
        return None
    if order.where == "dig-in":
        return PlatoonMove(platoon.id, "dig-in") if diggers(platoon) else None
    teams = [team for team in platoon.alive if order.team in (None, team.id) and team.id not in without]
    teams = [team for team in teams if pathing.STUCK.isdisjoint(team.markers)]
    if table.tabletop is None:
        ids, going = tuple(team.id for team in teams), Going(min(max(order.number, 0), max(Going)))
        move = PlatoonMove(platoon.id, "double" if order.double else "move", teams=ids, going=going)
        return move if order.where == "somewhere" and teams else None
    if paths := tuple(_paths(table, seat, platoon, order, teams)):
        double = order.double and _needs_the_double(table, seat, platoon, paths)
        return PlatoonMove(platoon.id, "double" if double else "move", paths, facing=order.facing)
    turning = tuple(team.id for team in teams if team.kind in VEHICLES and order.facing not in (None, team.facing))
    return PlatoonMove(platoon.id, "turn", teams=turning, facing=order.facing) if turning else None


def as_moves(table: MissionTable, seat: int, orders: Sequence[MoveOrder]) -> Iterator[PlatoonMove | None]:
    """One for each order. Each is planned on the table that the earlier ones would leave."""
    singled = [order.team for order in orders if order.team]
    digging = {order.platoon for order in orders if order.where == "dig-in"}
    for order in orders:
        move = as_move(table, seat, order, () if order.team else singled)
        if move and order.team and order.platoon in digging:
            platoon = table.platoon(seat, order.platoon)
            move = None if any(team.id == order.team for team in diggers(platoon)) else move
        yield move
        if move and move.paths:
            table = pathing.placed(table, seat, move.paths)
