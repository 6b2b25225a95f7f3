"""A mission's objectives: who places each and where, which are taken away, and who holds them as a turn starts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import dist

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import LENGTH, Area, Objectives
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.procedure import Ending, Goal, Instruction, OnMap, Side, Stage, Task
from bot.games.missions.rules.table.platoons import RADII, Role, TeamKind, piece_id
from bot.games.missions.rules.table.prompt import endings_due, has_reached, prompt
from bot.games.missions.rules.table.reports import Holding, ObjectiveRemoved, Survey
from bot.games.missions.rules.table.scoring import Foothold, by_foothold
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.i18n import Domain, Text
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece, Tabletop
from bot.tabletop.rules.spots import Limits

_ = Domain("map")

RADIUS = Inches(1)
OBJECTIVE_TURNS = (6, 7)
"""In which a Strategic Withdrawal takes one away."""


def objective_name(number: int) -> Text:
    return _.lazy("Objective {n}", n=number)


@dataclass(frozen=True, slots=True)
class Objective:
    number: int
    placed_by: Side
    area: Area
    """Turned."""
    rule: Objectives

    @property
    def id(self) -> str:
        return f"o{self.number}"


def objectives(table: MissionTable) -> list[Objective]:
    """Those that have not been taken away, placed or not."""
    ground = Ground.of(table)
    slots = [(side, rule) for rule in ground.layout.all(Objectives) for side in rule.placed_by]
    return [
        Objective(number, side, ground.turned(rule.area, rule.placed_by), rule)
        for number, (side, rule) in enumerate(slots, 1)
        if number not in table.removed_objectives
    ]


def objective_of(table: MissionTable, piece_id: str) -> Objective | None:
    return next((each for each in objectives(table) if each.id == piece_id), None)


def places_objectives(step: Instruction) -> bool:
    return step.stage is Stage.OBJECTIVES and step.task is Task.DO and step.on_map is not OnMap.REMOVE_OBJECTIVE


def removes_objective(step: Instruction) -> bool:
    return step.on_map is OnMap.REMOVE_OBJECTIVE


def in_hand(table: MissionTable) -> list[Objective]:
    """Those whose step has come."""
    if table.attacker is None:
        return []
    ready = [side for side in Side if has_reached(table, table.seat_of(side), places_objectives)]
    return [each for each in objectives(table) if each.placed_by in ready and not _for_a_later_go(table, each)]


def _for_a_later_go(table: MissionTable, objective: Objective) -> bool:
    """With two goes each, the first is for the objective nearer to the player's own zone."""
    card, side = prompt(table), objective.placed_by
    if table.seat_of(side) not in card.goes[table.go + 1 :] or not any(map(places_objectives, card.steps)):
        return False
    home = Ground.of(table).deployment(side)[0].centre
    own = [each for each in objectives(table) if each.placed_by is side]
    return objective != min(own, key=lambda each: dist(home, each.area.centre))


def limits(table: MissionTable, shown: Tabletop, objective: Objective) -> tuple[Limits, Text]:
    """Where it may go, and that in words. Spacings are from edge to edge."""
    ground, rule = Ground.of(table), objective.rule
    own = {each.id for each in objectives(table) if (each.placed_by, each.rule) == (objective.placed_by, rule)}
    others = [piece for piece in shown.pieces if piece.symbol == "objective" and piece.id != objective.id]

    def around(distance: int, pieces: list[Piece]) -> list[tuple[tuple[float, float], float]]:
        return [(each.at, each.radius + distance * ground.scale) for each in pieces]

    fellows = [each for each in others if each.id in own]
    allowed = Limits(
        [ground.zone(objective.area)],
        clear_of=around(0, others) + around(rule.closest, fellows),
        close_to=around(rule.furthest, fellows) if rule.furthest else (),
    )
    name = objective_name(objective.number)
    if not (fellows and (rule.closest or rule.furthest)):
        return allowed, _.lazy("**{name}** goes wholly inside its hatched area, on no other objective.", name=name)
    return allowed, _.lazy(
        "**{name}** goes wholly inside its hatched area, from {closest} to {furthest} from your other one there.",
        name=name,
        closest=Inches(rule.closest),
        furthest=Inches(rule.furthest or LENGTH),
    )


def removable(table: MissionTable) -> tuple[int, list[Objective]]:
    """The seat that owes the removal of an objective, and those that it may take. None of them if nobody does."""
    if table.attacker is None or table.tabletop is None or table.verdict:
        return 0, []
    attackers = [each for each in objectives(table) if each.placed_by is Side.ATTACKER]
    seat, owed = table.attacker, int(has_reached(table, None, removes_objective))
    if table.procedure.withdrawal and (battle := table.battle):
        seat = table.seat_of(Side.DEFENDER)
        begun = battle.turn - (battle.active == battle.first != seat)
        owed = sum(turn <= begun for turn in OBJECTIVE_TURNS)
    return seat, attackers if len(table.removed_objectives) < owed else []


def remove(table: MissionTable, seat: int, objective: Objective) -> Moved:
    table = replace(table, removed_objectives=(*table.removed_objectives, objective.number))
    return table.without_pieces([objective.id]), [ObjectiveRemoved(objective.number, seat)]


TAKING = Inches(4)
_STUCK = frozenset({"bogged", "bailed-out"})


def _teams(table: MissionTable, seat: int, scale: float) -> Iterator[tuple[Piece, bool]]:
    """A seat's teams on the map, and whether each can take or contest an objective. A named force has no others."""
    assert table.tabletop is not None
    roster = table.forces[seat].roster
    named = {piece_id(seat, team): (platoon, team) for platoon in roster for team in platoon.teams}
    for piece in table.tabletop.pieces:
        if piece.id in named:
            platoon, team = named[piece.id]
            takes = team.kind is not TeamKind.TRANSPORT and platoon.role is not Role.INDEPENDENT
            yield replace(piece, radius=RADII[team.kind] * scale), takes and not _STUCK & {*team.markers}
        elif piece.seat == seat and not roster and "destroyed" not in piece.markers:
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
            return len(held) == len(objectives(table))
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
        each: replace(piece, radius=RADIUS * ground.scale)
        for each in objectives(table)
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
