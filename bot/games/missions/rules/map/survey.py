"""How the objectives and the endings look on the map as a turn starts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import dist

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import Area
from bot.games.missions.rules.map import objectives
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.map.objectives import Objective
from bot.games.missions.rules.procedure import Ending, Goal, Side
from bot.games.missions.rules.table.platoons import RADII, Role, TeamKind, piece_id
from bot.games.missions.rules.table.prompt import endings_due
from bot.games.missions.rules.table.reports import Holding, Survey
from bot.games.missions.rules.table.scoring import Foothold, by_foothold
from bot.games.missions.rules.table.state import MissionTable
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece

TAKING = Inches(4)
_STUCK = frozenset({"bogged", "bailed-out"})


def _teams(table: MissionTable, seat: int, scale: float) -> Iterator[tuple[Piece, bool]]:
    """A seat's teams on the map, named or free, and whether each can take or contest an objective."""
    assert table.tabletop is not None
    roster = table.forces[seat].roster
    named = {piece_id(seat, team): (platoon, team) for platoon in roster for team in platoon.teams}
    for piece in table.tabletop.pieces:
        if piece.id in named:
            platoon, team = named[piece.id]
            takes = team.kind is not TeamKind.TRANSPORT and platoon.role is not Role.INDEPENDENT
            yield replace(piece, radius=RADII[team.kind] * scale), takes and not _STUCK & {*team.markers}
        elif piece.seat == seat and "destroyed" not in piece.markers:
            yield piece, piece.symbol != "vehicle" and not _STUCK & {*piece.markers}


@dataclass(frozen=True, slots=True)
class _Position:
    ground: Ground
    objectives: Mapping[Objective, Piece]
    teams: Mapping[Side, list[tuple[Piece, bool]]]

    def near(self, objective: Objective) -> tuple[Side, ...]:
        marker, reach = self.objectives[objective], TAKING * self.ground.scale
        return tuple(
            side for side in Side if any(takes and gap(marker, each) <= reach for each, takes in self.teams[side])
        )

    def held(self, side: Side) -> list[Objective]:
        return [each for each in self.objectives if self.near(each) == (side,)]

    def reaches(self, side: Side, area: Area) -> bool:
        """Whether any part of one of its teams is in the area."""
        (left, top), _corner, (right, bottom), _last = self.ground.zone(area).points
        return any(
            dist(team.at, (min(max(team.at[0], left), right), min(max(team.at[1], top), bottom))) < team.radius
            for team, _takes in self.teams[side]
        )


def _inside(area: Area, zone: Area) -> bool:
    x, y = area.centre
    return zone.left <= x <= zone.right and zone.top <= y <= zone.bottom


def _met(table: MissionTable, position: _Position, ending: Ending) -> bool:
    side, enemy, ground = ending.on, ending.on.other, position.ground
    held = position.held(side)
    match ending.goal:
        case None:
            return False
        case Goal.OBJECTIVE:
            return bool(held)
        case Goal.RAID:
            return any(_inside(each.area, zone) for each in held for zone in ground.deployment(enemy))
        case Goal.ENEMYS_OBJECTIVE:
            return any(each.placed_by is enemy for each in held)
        case Goal.EVERY_OBJECTIVE:
            return len(held) == len(objectives.objectives(table))
    # An enemy that nobody has put on the map has not been driven off.
    if not (position.teams[enemy] or any(each.alive != each.teams for each in table.force_of(enemy).roster)):
        return False
    if ending.goal is Goal.OBJECTIVES_CLEAR:
        pairs = product(position.objectives.values(), position.teams[enemy])
        return all(gap(marker, team) > ending.near * ground.scale for marker, (team, _takes) in pairs)
    return not position.reaches(enemy, ground.half(side) if ending.goal is Goal.HALF_CLEAR else ground.bank(side))


def _foothold(position: _Position, turn: int) -> Foothold | None:
    placers = [each.placed_by for each in position.held(Side.ATTACKER)]
    if len(placers) > 1:
        return by_foothold(Foothold.BOTH, turn).foothold
    if placers:
        return Foothold.DEFENDERS if placers[0] is Side.DEFENDER else Foothold.ATTACKERS
    inland = any(position.reaches(Side.ATTACKER, zone) for zone in position.ground.deployment(Side.DEFENDER))
    return Foothold.INLAND if inland else Foothold.NOTHING


def survey(table: MissionTable) -> list[Survey]:
    """None without objectives on a map."""
    if table.tabletop is None or table.battle is None:
        return []
    ground = Ground.of(table)
    placed = {
        each: replace(piece, radius=objectives.RADIUS * ground.scale)
        for each in objectives.objectives(table)
        if (piece := table.tabletop.piece(each.id))
    }
    if not placed:
        return []
    position = _Position(ground, placed, {side: [*_teams(table, table.seat_of(side), ground.scale)] for side in Side})
    found = Survey(tuple(Holding(each.number, position.near(each)) for each in placed))
    due = endings_due(table)
    if table.procedure.by_objectives and any(ending.final for ending in due):
        return [replace(found, foothold=_foothold(position, table.battle.turn))]
    if met := next((ending for ending in due if _met(table, position, ending)), None):
        return [replace(found, winner=met.winner, ending=table.procedure.endings.index(met))]
    return [found]
