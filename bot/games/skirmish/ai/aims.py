"""What the scenario makes of a unit's place, and of each unit's life. Everything is in riflemen: one is worth 1."""

from math import exp, sqrt

from bot.games.skirmish.ai.field import Field
from bot.games.skirmish.ai.skill import Skill
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import round_of
from bot.tabletop.rules.model import Point

_NO_LIMIT = 6
_CLOSE_CM = 20
"""With no objective, it closes to the first range band."""


class Aims:
    def __init__(self, field: Field, skill: Skill) -> None:
        self._field, self._skill = field, skill
        now, objective = round_of(field.skirmish), field.objective
        self.turns_left = (
            max(0, now.numbers.turns - max(1, now.number)) if objective and now.numbers.turns else _NO_LIMIT
        )
        """After this one."""
        self.rule = objective.rule if objective else None
        self.attacks = self.rule in ("seize", "reach") and field.seat == 0
        self.defends = self.rule in ("seize", "reach") and field.seat == 1
        self.worth = {unit.id: self._worth(unit) for unit in (*field.friends, *field.enemies)}

    def _short_cm(self, at: Point) -> float:
        objective = self._field.objective
        return max(0.0, self._field.cm(at, objective.centre) - objective.radius_cm) if objective else 0

    def _in_time(self, unit: Unit, at: Point, turns: float) -> float:
        """Roughly its chance of being in the circle after so many more turns."""
        if not (short := self._short_cm(at)):
            return 1
        if turns <= 0 or not unit.can_move:
            return 0
        share = self._skill.driving_pace if unit.vehicle else self._skill.pace
        pace = share * self._field.stride_cm(unit, "run")
        return 1 / (1 + exp(min(30, (short - turns * pace) / (2 + 2 * turns))))

    def _worth(self, unit: Unit) -> float:
        field, at = self._field, self._field.at[unit.id]
        profiles = [field.guns.profile(unit, arm) for arm in field.guns.usable(unit)]
        fire = max((sqrt(each.shots) + each.blast_cm / 10 for each in profiles), default=0.5)
        worth = 0.6 + 0.4 * fire + 0.15 * (len(unit.standing) - 1) + 0.25 * ("leader" in unit.traits) + unit.vehicle
        worth += 0.7 * len(field.skirmish.squad_of(unit).passengers(unit))
        worth *= 0.75 if unit.wounded else 1
        if not self.rule:
            return worth
        counts = self._in_time(unit, at, self.turns_left + 1)
        if self.rule == "hold":
            return worth if self.turns_left else 0.3 * worth + counts
        if field.skirmish.side_of(unit):
            return worth + self._skill.keeper * (self.rule == "seize" and field.inside(at))
        return worth * (0.5 + 0.5 * counts) + self._skill.keeper * self._in_time(unit, at, 1.3)

    def place(self, unit: Unit, at: Point) -> float:
        """Of ending this turn here. A vehicle takes its passengers with it."""
        riders = self._field.skirmish.squad_of(unit).passengers(unit) if unit.vehicle else ()
        return (1 + len(riders) / 2) * self._place(unit, at)

    def _place(self, unit: Unit, at: Point) -> float:
        field, skill, short = self._field, self._skill, self._short_cm(at)
        if not self.rule:
            # Patience runs out, or two cautious sides would never meet.
            far = max(0.0, field.cm(at, field.goal(unit)) - _CLOSE_CM / max(1, field.now.number / 6))
            return -skill.pull * far * (0.5 + field.now.number / 6)
        if self.defends:
            return -skill.guard * max(0.0, short - (10 if self.rule == "seize" else 15))
        if self.attacks:
            early = self._in_time(unit, at, self.turns_left - skill.margin * min(1, self.turns_left / 3))
            return skill.deadline * early - skill.push * short
        return skill.deadline * self._in_time(unit, at, self.turns_left) - skill.pull * short

    def threatened(self) -> float:
        """Roughly the chance that an enemy could be in the circle when this turn ends."""
        return max(self._in_time(each, self._field.at[each.id], 1.6) for each in self._field.enemies)
