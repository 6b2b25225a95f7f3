"""A mission's teams, objectives and zones, as the map shows them."""

from collections.abc import Iterator

from bot.engine.rules import SEATS
from bot.games.missions.rules.map import deployment, objectives, timing
from bot.games.missions.rules.map.ground import Ground, scale_of
from bot.games.missions.rules.procedure import OnMap, Side, Stage
from bot.games.missions.rules.table.arrivals import due
from bot.games.missions.rules.table.platoons import RADII, Platoon, Post, Role, Team, TeamKind, piece_id
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.secrecy import is_hidden
from bot.games.missions.rules.table.state import MissionTable
from bot.tabletop.play.kind import Figure
from bot.tabletop.rules.model import Piece, Symbol, Zone

_SYMBOLS: dict[TeamKind, Symbol] = {
    TeamKind.INFANTRY: "infantry",
    TeamKind.GUN: "gun",
    TeamKind.TANK: "tank",
    TeamKind.TRANSPORT: "vehicle",
}


def _symbol(platoon: Platoon, team: Team) -> Symbol:
    return "leader" if platoon.role is Role.WARRIOR and team.kind is TeamKind.INFANTRY else _SYMBOLS[team.kind]


def figures(table: MissionTable) -> Iterator[Figure]:
    if table.tabletop is None:
        return
    inch = table.tabletop.to_cm(scale_of(table.tabletop))
    for each in objectives.in_hand(table):
        name, author = objectives.objective_name(each.number), table.seat_of(each.placed_by)
        yield Figure(each.id, str(name), None, objectives.RADIUS * inch, "objective", author=author, aliases=(name,))
    for seat in SEATS:
        hidden = is_hidden(table, seat)
        for platoon in (each for each in table.forces[seat].roster if each.post is not Post.WITHDRAWN):
            group, private = platoon.name * (len(platoon.teams) > 1), hidden or platoon.post is not Post.TABLE
            for team in platoon.alive:
                radius, symbol = RADII[team.kind] * inch, _symbol(platoon, team)
                yield Figure(
                    piece_id(seat, team), team.name, seat, radius, symbol, team.markers, group, private=private
                )


def team_of(table: MissionTable, piece: Piece) -> tuple[Platoon, Team] | None:
    """None for an objective, or for a piece that the players named freely."""
    if (seat := piece.seat) is None:
        return None
    teams = ((platoon, team) for platoon in table.forces[seat].roster for team in platoon.teams)
    return next((pair for pair in teams if piece_id(seat, pair[1]) == piece.id), None)


def _entries(table: MissionTable, ground: Ground, side: Side) -> Iterator[Zone]:
    seat = table.seat_of(side)
    for face in set(table.forces[seat].entries if table.battle else ()) or [None]:
        yield from (ground.zone(area, seat, "entry") for area in ground.entries(side, face))


def _in_set_up(table: MissionTable, ground: Ground, side: Side) -> Iterator[Zone]:
    seat = table.seat_of(side)
    areas = ground.deployment(side)
    if timing.now(table, seat, deployment.places_patrol):
        areas = ground.patrol(side)
    elif not areas and timing.now(table, seat, deployment.deploys):
        areas = [area for face in table.forces[seat].entries for area in ground.quarters(face)]
    elif ground.layout.ambuscade and timing.now(table, seat, deployment.places_ambush):
        areas = [ground.turned(ground.layout.ambuscade)]
    yield from (ground.zone(area, seat) for area in areas)
    planning = timing.now(table, None, lambda step: step.stage is Stage.RESERVES or step.on_map is OnMap.ENTRY)
    if planning and ground.edges(side):
        yield from _entries(table, ground, side)


def _in_battle(table: MissionTable, ground: Ground, side: Side) -> Iterator[Zone]:
    """Only where the side whose turn it is can put something down."""
    seat, afloat = table.seat_of(side), table.procedure.landing and side is Side.ATTACKER
    force = table.forces[seat]
    arriving = due(table, seat, Post.RESERVE) > 0 or any(
        isinstance(each, Arrivals) and each.arrived for each in table.news if not force.roster
    )
    if force.ambush or (afloat and (force.reserves or arriving)):
        yield from (ground.zone(area, seat) for area in ground.deployment(side))
    if arriving and not afloat:
        yield from _entries(table, ground, side)


def zones(table: MissionTable) -> list[Zone]:
    ground, found = Ground.of(table), list[Zone]()
    if table.verdict:
        return found
    if table.attacker is None:
        found += [ground.zone(area) for side in Side for area in ground.deployment(side)]
    elif table.battle:
        found += _in_battle(table, ground, table.side_of(table.battle.active))
    else:
        found += [zone for side in Side for zone in _in_set_up(table, ground, side)]
    waiting = [each for each in objectives.objectives(table) if not table.placed(each.id)]
    return list(dict.fromkeys([*found, *(ground.zone(each.area, None, "objective") for each in waiting)]))
