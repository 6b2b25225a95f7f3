"""A mission's objectives: who places each, where it may go, and which are taken away."""

from dataclasses import dataclass, replace
from math import dist

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import LENGTH, Area, Objectives
from bot.games.missions.rules.map import timing
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.procedure import Instruction, OnMap, Side, Stage, Task
from bot.games.missions.rules.table.prompt import prompt
from bot.games.missions.rules.table.reports import ObjectiveRemoved
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.i18n import Domain, Text
from bot.tabletop.rules.model import Piece, Tabletop
from bot.tabletop.rules.spots import Limits

_ = Domain("forces")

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
    ready = [side for side in Side if timing.reached(table, table.seat_of(side), places_objectives)]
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
    seat, owed = table.attacker, int(timing.reached(table, None, removes_objective))
    if table.procedure.withdrawal and (battle := table.battle):
        seat = table.seat_of(Side.DEFENDER)
        begun = battle.turn - (battle.active == battle.first != seat)
        owed = sum(turn <= begun for turn in OBJECTIVE_TURNS)
    return seat, attackers if len(table.removed_objectives) < owed else []


def remove(table: MissionTable, seat: int, objective: Objective) -> Moved:
    table = replace(table, removed_objectives=(*table.removed_objectives, objective.number))
    return table.without_pieces([objective.id]), [ObjectiveRemoved(objective.number, seat)]
