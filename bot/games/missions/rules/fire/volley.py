"""A volley: its dice to hit, the saves or armour saves, and the firepower tests."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Annotated, Literal

from pydantic import Field

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.table.bounds import Face
from bot.games.missions.rules.table.platoons import MAX_ANTI_TANK, MAX_ARMOUR, MAX_SHOTS
from bot.rules.dice.source import Dice

PINNING_HITS = 5
LONG_RANGE = Inches(16)
FACES = range(1, 7)

Save = Literal["saved", "level", "failed"]
"""Only an armour save can be `level` with the anti-tank rating."""
Harm = Literal["none", "bailed-out", "destroyed"]


@dataclass(frozen=True, slots=True)
class Volley:
    shots: Annotated[int, Field(ge=1, le=MAX_SHOTS)]
    hit: Face
    save: Face | None = None
    armour: Annotated[int, Field(ge=0, le=MAX_ARMOUR)] | None = None
    anti_tank: Annotated[int, Field(ge=0, le=MAX_ANTI_TANK)] | None = None
    firepower: Face | None = None
    """With a `save`, only for a target in bulletproof cover."""
    long_range: bool = False

    def __post_init__(self) -> None:
        if (self.save is None) == (None in (self.armour, self.anti_tank, self.firepower)):
            raise ValueError("a volley has a save, or else armour, anti-tank and firepower")

    @property
    def armoured(self) -> bool:
        return self.save is None

    def saving(self, face: int) -> Save:
        if self.save is not None:
            return "saved" if face >= self.save else "failed"
        margin = face + (self.armour or 0) + self.long_range - (self.anti_tank or 0)
        return "saved" if margin > 0 else "failed" if margin else "level"

    def harm(self, save: Save, firepower_face: int) -> Harm:
        """Of a hit that was not saved."""
        passed = firepower_face >= (self.firepower or 0)
        if save == "level":
            return "bailed-out" if passed else "none"
        return "destroyed" if passed else "bailed-out" if self.armoured else "none"


@dataclass(frozen=True, slots=True)
class Fired:
    volley: Volley
    to_hit: tuple[int, ...]
    saves: tuple[int, ...]
    """One for each hit."""
    firepower: tuple[int, ...]
    """One for each hit that was not saved, if the volley needs them."""

    @property
    def hits(self) -> int:
        return len(self.saves)

    def count(self, harm: Harm) -> int:
        unsaved = [save for save in map(self.volley.saving, self.saves) if save != "saved"]
        faces = self.firepower or [6] * len(unsaved)
        return sum(self.volley.harm(save, face) == harm for save, face in zip(unsaved, faces, strict=True))


def fire(volley: Volley, dice: Dice) -> Fired:
    to_hit = dice.many(volley.shots)
    saves = dice.many(sum(face >= volley.hit for face in to_hit))
    unsaved = sum(volley.saving(face) != "saved" for face in saves)
    return Fired(volley, tuple(to_hit), tuple(saves), tuple(dice.many(unsaved if volley.firepower else 0)))


def chance_to_hit(volley: Volley) -> Fraction:
    return Fraction(7 - volley.hit, 6)


def chance_of(volley: Volley, harm: Harm) -> Fraction:
    """For one shot."""
    saves = [save for save in map(volley.saving, FACES) if save != "saved"]
    return chance_to_hit(volley) * Fraction(
        sum(volley.harm(save, face) == harm for save in saves for face in FACES), 36
    )


def at_least(count: int, shots: int, chance: Fraction) -> Fraction:
    """That so many of the shots succeed, each with this chance."""
    ways = (comb(shots, n) * chance**n * (1 - chance) ** (shots - n) for n in range(max(count, 0), shots + 1))
    return sum(ways, Fraction(0))
