"""A position as one side sees it when it plans: who stands where, what they can fire at, and where they are bound."""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from bot.games.skirmish.ai.fire import Effect, Guns, passes
from bot.games.skirmish.ai.ground import ground_of
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.rules.map.pieces import base_of, table_of
from bot.games.skirmish.rules.map.sight import sights
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import cover_dice
from bot.games.skirmish.rules.turn.allowed import endangered, exposed, stride_of
from bot.games.skirmish.rules.turn.firing import AS_NEAR_CM, priority_target
from bot.games.skirmish.rules.turn.needs import present, ready, round_of
from bot.games.skirmish.rules.turn.orders import Trigger
from bot.games.skirmish.rules.turn.scenarios import objective_of
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.tabletop.rules.model import Point


@dataclass(frozen=True, slots=True)
class Choice:
    """What one unit might do with its turn."""

    action: Action
    reason: Reason
    trigger: Trigger | None = "acts"
    """What it gives its action up for, to fire at an enemy who acts first."""


class Target(NamedTuple):
    enemy: Unit
    effect: Effect


class Field:
    def __init__(self, skirmish: Skirmish, seat: int) -> None:
        """The skirmish has a map."""
        self.skirmish, self.seat, self.now = skirmish, seat, round_of(skirmish)
        self.table, self.objective = table_of(skirmish), objective_of(skirmish)
        self.ground, self.guns = ground_of(self.table), Guns(skirmish)
        self.friends, self.enemies = present(skirmish, seat), exposed(skirmish, 1 - seat)
        self.ready = ready(skirmish, seat)
        units = (*self.friends, *present(skirmish, 1 - seat))
        self.bases = {unit.id: base for unit in units if (base := base_of(skirmish, unit))}
        self.at = {key: base.at for key, base in self.bases.items()}
        self.sights = sights(skirmish, self.ready, self.enemies)
        self._targets: dict[int, list[Target]] = {}
        self._chances: dict[object, float] = {}

    def cm(self, one: Point, other: Point) -> float:
        return self.table.to_cm(dist(one, other))

    def stride_cm(self, unit: Unit, verb: Verb) -> int:
        return stride_of(self.skirmish, unit, verb)

    def goal(self, unit: Unit) -> Point:
        """The objective or, without one, the nearest enemy."""
        if self.objective:
            return self.objective.centre
        enemies = self.friends if self.skirmish.side_of(unit) != self.seat else self.enemies
        return min((self.at[each.id] for each in enemies), key=lambda at: dist(at, self.at[unit.id]))

    def inside(self, at: Point) -> bool:
        return bool(self.objective and self.cm(at, self.objective.centre) <= self.objective.radius_cm)

    def may_fire(self, unit: Unit) -> bool:
        """Whether it could this turn, with its first weapon."""
        return unit.id not in self.now.acted and (unit.vehicle or not (unit.shaken or 0 in unit.empty))

    def chance_of(self, test: str, unit: Unit, other: Unit | None = None) -> float:
        if (key := (test, unit.id, other and other.id)) not in self._chances:
            self._chances[key] = passes(known.fill(self.skirmish, Request(test), known.Cast(unit, other)))
        return self._chances[key]

    def targets(self, unit: Unit) -> list[Target]:
        """The shots that it has from where it stands, at no risk to a friend. The most harmful is first."""
        if unit.id not in self._targets:
            self._targets[unit.id] = self._find_targets(unit)
        return self._targets[unit.id]

    def _find_targets(self, unit: Unit) -> list[Target]:
        seen = [(enemy, each) for enemy in self.enemies if (each := self.sights[unit.id, enemy.id]).clear]
        nearest, found = min((each.distance for _enemy, each in seen), default=0), []
        for enemy, sight in (pair for pair in seen if not pair[1].friends):
            effect = self.guns.burst(unit, enemy).at(sight.distance, cover_dice(sight.cover), enemy.id in self.now.ran)
            action = Action(unit.id, "shoot", enemy=enemy.id, arm=effect.arm)
            if not effect.harm or endangered(self.skirmish, unit, action):
                continue
            if sight.distance > nearest + AS_NEAR_CM and priority_target(self.skirmish, unit, action):
                effect = effect.times(self.chance_of("strategy", unit))
            found.append(Target(enemy, effect))
        return sorted(found, key=lambda each: -each.effect.harm)
