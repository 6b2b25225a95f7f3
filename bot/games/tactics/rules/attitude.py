"""The AI's attitude for a turn, and what each attitude orders."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from fractions import Fraction


class Ai(StrEnum):
    VARIABLE = "variable"
    OFFENSIVE = "offensive"
    DEFENSIVE = "defensive"


class Situation(StrEnum):
    RED_ALERT = "red-alert"
    YELLOW_ALERT = "yellow-alert"
    NORMAL = "normal"
    SUPERIORITY = "superiority"
    ATTACK = "attack"


class Attitude(StrEnum):
    TOTAL_DEFENCE = "total-defence"
    DEFENCE = "defence"
    REINFORCE = "reinforce"
    ADVANCE = "advance"
    TOTAL_ATTACK = "total-attack"


MODIFIERS: Mapping[Situation, int] = {
    Situation.RED_ALERT: -3,
    Situation.YELLOW_ALERT: -2,
    Situation.NORMAL: 1,
    Situation.SUPERIORITY: 2,
    Situation.ATTACK: 3,
}
SUPPLY_BROKEN = -1
LEANINGS: Mapping[Ai, int] = {Ai.VARIABLE: 0, Ai.OFFENSIVE: 2, Ai.DEFENSIVE: -2}

_BY_ROW = {
    1: Situation.RED_ALERT,
    2: Situation.YELLOW_ALERT,
    3: Situation.NORMAL,
    4: Situation.NORMAL,
    5: Situation.SUPERIORITY,
}
_BANDS = ((2, Attitude.TOTAL_DEFENCE), (4, Attitude.DEFENCE), (6, Attitude.REINFORCE), (8, Attitude.ADVANCE))
_CAUTIOUS = (Attitude.TOTAL_DEFENCE, Attitude.DEFENCE)
_BOLD = (Attitude.ADVANCE, Attitude.TOTAL_ATTACK)


def situation_at(row: int | None) -> Situation:
    """From the row, counted from the AI's line, of the player's most advanced unit that `threatens`, if any."""
    return _BY_ROW.get(row or 0, Situation.ATTACK)


@dataclass(frozen=True, slots=True)
class AttitudeRoll:
    die: int
    situation: Situation
    supply_broken: bool = False
    ai: Ai = Ai.VARIABLE

    def __post_init__(self) -> None:
        if not 1 <= self.die <= 10:
            raise ValueError("the attitude die is a d10")

    @property
    def total(self) -> int:
        return self.die + MODIFIERS[self.situation] + SUPPLY_BROKEN * self.supply_broken + LEANINGS[self.ai]

    @property
    def printed(self) -> Attitude:
        """What the sheet's table gives for the total."""
        return next((attitude for most, attitude in _BANDS if self.total <= most), Attitude.TOTAL_ATTACK)

    @property
    def attitude(self) -> Attitude:
        printed = self.printed
        if self.ai is Ai.OFFENSIVE and self.situation is not Situation.RED_ALERT and printed in _CAUTIOUS:
            return Attitude.REINFORCE
        if self.ai is Ai.DEFENSIVE and printed in _BOLD:
            return Attitude.REINFORCE
        return printed


class Goal(StrEnum):
    """Where a unit heads."""

    HQ = "hq"
    """Back to its own HQ."""
    THREAT = "threat"
    """At the most dangerous enemy."""
    HOME_ROWS = "home-rows"
    MIDDLE = "middle"
    FORWARD = "forward"
    ENEMY_HQ = "enemy-hq"


class Target(StrEnum):
    ATTACKERS = "attackers"
    """Units that are damaging the HQ or the objective."""
    DANGEROUS = "dangerous"
    NEAREST = "nearest"
    CENTRE = "centre"
    SUPPLY_LINE = "supply-line"
    """Units whose loss breaks the enemy's supply line."""
    COMMAND = "command"
    HQ = "hq"
    STRONGEST = "strongest"


@dataclass(frozen=True, slots=True)
class AttitudeOrders:
    armed: Goal
    unarmed: Goal
    row: int
    """The furthest row, from its own line, that the movement aims at."""
    fire: tuple[Target, ...]
    """In order of preference."""
    air: tuple[Target, ...]
    """What aircraft and strikes go for."""
    may_break_supply: bool = False
    """Only by its last link, and only to reach the objective."""


ORDERS: Mapping[Attitude, AttitudeOrders] = {
    Attitude.TOTAL_DEFENCE: AttitudeOrders(
        Goal.THREAT, Goal.HQ, 1, (Target.ATTACKERS, Target.DANGEROUS), (Target.ATTACKERS, Target.DANGEROUS)
    ),
    Attitude.DEFENCE: AttitudeOrders(Goal.HOME_ROWS, Goal.HOME_ROWS, 2, (Target.NEAREST,), (Target.NEAREST,)),
    Attitude.REINFORCE: AttitudeOrders(Goal.MIDDLE, Goal.MIDDLE, 3, (Target.CENTRE,), (Target.STRONGEST, Target.HQ)),
    Attitude.ADVANCE: AttitudeOrders(
        Goal.FORWARD, Goal.FORWARD, 5, (Target.SUPPLY_LINE, Target.COMMAND, Target.HQ), (Target.HQ, Target.SUPPLY_LINE)
    ),
    Attitude.TOTAL_ATTACK: AttitudeOrders(
        Goal.ENEMY_HQ, Goal.ENEMY_HQ, 6, (Target.HQ,), (Target.HQ,), may_break_supply=True
    ),
}


class Priority(IntEnum):
    """The objectives that hold in every attitude, numbered as on the sheet."""

    VICTORY = 0
    THREAT = 1
    SUPPLY = 2
    """An enemy that could break the AI's supply line, or could become dangerous."""
    LIKELY_KILL = 3


LIKELY_KILL = Fraction(1, 2)
"""The least chance of destroying a unit with one shot that makes it a priority."""
