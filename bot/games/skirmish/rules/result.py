"""What a test came to: every die, the reason for every step, and what it does to the models."""

from dataclasses import dataclass
from typing import Literal

from bot.games.skirmish.rules.request import Request
from bot.i18n import Text

Who = Literal["unit", "enemy"]
"""The roller's model, or the other one: the target, the defender, the patient."""

EffectKind = Literal[
    "shaken",
    "wounded",
    "out",
    "healed",
    "fled",
    "tyres",
    "track",
    "track-or-axle",
    "immobilised",
    "out-of-control",
    "driver-out",
    "crew-shaken",
    "crew-out",
    "occupant-shaken",
    "occupant-out",
    "all-shaken",
    "passengers-out",
    "passengers-wounded",
]
"""Crew effects pass to passengers once the whole crew is out; an occupant is either. The two `passengers` effects
apply only if no crew is left, and `out-of-control` (in cm) only if the row's condition holds."""


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    on: Who = "enemy"
    count: int = 1
    faces: tuple[int, ...] = ()
    """The dice that gave the count, if any did."""


@dataclass(frozen=True, slots=True)
class Term:
    """A flat addition, or a subtraction if negative."""

    value: int
    reason: Text


@dataclass(frozen=True, slots=True)
class Thrown:
    """Dice thrown for one reason. Each die lists the faces that it has shown, and the last one counts."""

    dice: tuple[tuple[int, ...], ...]
    reason: Text | None = None
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Score:
    """One side's dice and modifiers."""

    thrown: tuple[Thrown, ...]
    terms: tuple[Term, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Reroll:
    seat: int
    """Whose die it was: an index into `Roll.scores`."""
    old: int
    new: int
    reason: Text
    forced: bool


@dataclass(frozen=True, slots=True)
class Roll:
    outcome: str
    """A key of `outcomes.outcomes_of`; for a move, the distance in cm."""
    total: int
    """The number that was read against the target number or the table."""
    scores: tuple[Score, ...] = ()
    """The roller's, then the enemy's, then those of any further models."""
    rerolls: tuple[Reroll, ...] = ()
    effects: tuple[Effect, ...] = ()
    ties: tuple[tuple[Score, ...], ...] = ()
    """Earlier throws that tied and were rolled again."""


@dataclass(frozen=True, slots=True)
class RerollChoice:
    """A re-roll that waits for a player."""

    seat: int
    """Who chooses, as an index into `Roll.scores`: 0 is the roller."""
    of_seat: int
    """Whose dice they choose among."""
    faces: tuple[int, ...]
    allowed: tuple[int, ...]
    """Indexes into `faces`."""
    reasons: tuple[Text, ...]
    """One for each re-roll that the chooser has left."""
    standing: Roll
    """The roll as it would be if nothing more were re-rolled, without its effects."""


@dataclass(frozen=True, slots=True)
class Result:
    request: Request
    rolls: tuple[Roll, ...]
    """One for each shot, or for each model under a blast; otherwise one. While a choice waits, the finished ones."""
    waiting: RerollChoice | None = None

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for roll in self.rolls for effect in roll.effects)
