"""One team's save against one hit, whatever fired it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from bot.games.missions.rules.table.bounds import Face
from bot.games.missions.rules.table.platoons import Platoon, Team, TeamKind
from bot.games.missions.rules.table.profiles import MAX_ARMOUR, AntiTank
from bot.games.missions.rules.turn.beats import NamedTeam
from bot.rules.dice.source import Dice

INFANTRY_SAVE, SOFT_SAVE = 3, 5
FACES = range(1, 7)

Save = Literal["saved", "level", "failed"]
"""Only an armour save can be `level` with the anti-tank rating."""
Harm = Literal["none", "bailed-out", "destroyed"]
Aspect = Literal["front", "side", "top"]


@dataclass(frozen=True, slots=True)
class Defence:
    """A `save`, with a `firepower` only in bulletproof cover; or else `armour` against `anti_tank`."""

    save: Face | None = None
    armour: Annotated[int, Field(ge=0, le=MAX_ARMOUR)] | None = None
    anti_tank: AntiTank | None = None
    firepower: Face | None = None
    bonus: Annotated[int, Field(ge=0, le=3)] = 0
    """To the armour, for long range."""
    aspect: Aspect = "front"

    @property
    def armoured(self) -> bool:
        return self.save is None

    def saving(self, face: int) -> Save:
        if self.save is not None:
            return "saved" if face >= self.save else "failed"
        margin = face + (self.armour or 0) + self.bonus - (self.anti_tank or 0)
        return "saved" if margin > 0 else "failed" if margin else "level"

    @property
    def saves_on(self) -> int:
        """The lowest face that saves, or 7 if none does."""
        return min((face for face in FACES if self.saving(face) == "saved"), default=7)

    def harm(self, save: Save, firepower_face: int) -> Harm:
        passed = firepower_face >= (self.firepower or 0)
        if save != "failed":
            return "bailed-out" if passed and save == "level" else "none"
        return "destroyed" if passed else "bailed-out" if self.armoured else "none"

    def tests_firepower(self, face: int) -> bool:
        return self.firepower is not None and self.saving(face) != "saved"


@lru_cache(maxsize=1024)
def chance_of(defence: Defence, harm: Harm) -> Fraction:
    """For one hit."""
    return Fraction(sum(defence.harm(defence.saving(save), test) == harm for save, test in product(FACES, FACES)), 36)


def known_armour(platoon: Platoon) -> int | None:
    """Of teams with no profile: as it was listed, or else as it was last given."""
    given = (platoon.ratings.armour, *(each.armour for each in reversed(platoon.aimed)))
    return next((armour for armour in given if armour is not None), None)


def is_armoured(platoon: Platoon, team: Team) -> bool:
    """With no profile, a list's armour is its tanks' or, if it names none, its transports' or else every team's."""
    if profile := platoon.profile_of(team):
        return profile.armour is not None
    if platoon.has(TeamKind.TANK):
        return team.kind is TeamKind.TANK
    vehicle = team.kind is TeamKind.TRANSPORT or not platoon.has(TeamKind.TRANSPORT)
    return vehicle and known_armour(platoon) is not None


def armour_of(platoon: Platoon, team: Team, aspect: Aspect) -> int | None:
    """None if nobody has said. A team with no profile has one number, which serves for its front and side."""
    if profile := platoon.profile_of(team):
        return getattr(profile.armour, aspect) if profile.armour else None
    return None if aspect == "top" else known_armour(platoon)


def save_of(team: Team) -> int:
    """Of a team with no armour."""
    low = team.kind is TeamKind.INFANTRY or (team.kind is TeamKind.GUN and "gone-to-ground" in team.markers)
    return INFANTRY_SAVE if low else SOFT_SAVE


def defence_of(
    platoon: Platoon,
    team: Team,
    anti_tank: int | None,
    firepower: int | None,
    *,
    aspect: Aspect = "front",
    bonus: int = 0,
    bulletproof: bool = False,
) -> Defence:
    """An armoured team's has no `armour` if that is not known: ask for it before rolling."""
    if is_armoured(platoon, team):
        return Defence(None, armour_of(platoon, team, aspect), anti_tank, firepower, bonus, aspect)
    return Defence(save_of(team), firepower=firepower if bulletproof else None)


@dataclass(frozen=True, slots=True)
class Strike:
    """A hit on a team, with its dice. Beats store it, so its JSON is permanent."""

    team: NamedTeam
    defence: Defence
    save: Face
    firepower: Face | None = None

    @property
    def harm(self) -> Harm:
        return self.defence.harm(self.defence.saving(self.save), self.firepower or 6)

    def is_consistent(self) -> bool:
        return (self.firepower is not None) == self.defence.tests_firepower(self.save)


def roll_saves(hits: Sequence[tuple[Team, Defence]], dice: Dice) -> tuple[Strike, ...]:
    """Every save first, and then the firepower tests."""
    return tuple(
        Strike(NamedTeam(team.id, team.name), defence, face, dice.many(1)[0] if defence.tests_firepower(face) else None)
        for (team, defence), face in zip(hits, dice.many(len(hits)), strict=True)
    )


def dice_of(strikes: Sequence[Strike], firer: int) -> Iterator[tuple[int, int]]:
    """The seat and face of each, as `roll_saves` rolled them."""
    yield from ((1 - firer, each.save) for each in strikes)
    yield from ((firer, each.firepower) for each in strikes if each.firepower)
