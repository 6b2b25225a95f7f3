"""A team's numbers: how far it moves, its armour and its weapons. Distances are in inches."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.games.missions.rules.table.bounds import Face
from bot.markup import tidy

MAX_ARMOUR, MAX_ANTI_TANK = 20, 30
MAX_PROFILE_NAME = 30
MAX_PROFILE_WEAPONS = 4
MAX_MOVE, MAX_REACH, MAX_RATE = 32, 200, 10

Armour = Annotated[int, Field(ge=0, le=MAX_ARMOUR)]
AntiTank = Annotated[int, Field(ge=0, le=MAX_ANTI_TANK)]
Allowance = Annotated[int, Field(ge=0, le=MAX_MOVE)]
ProfileKey = Annotated[str, Field(pattern=r"^[a-z0-9.-]{0,32}$")]
WeaponKind = Literal["small-arms", "gun", "vehicle-mg", "artillery"]


@dataclass(frozen=True, slots=True)
class WeaponProfile:
    kind: WeaponKind
    reach: Annotated[int, Field(ge=1, le=MAX_REACH)]
    rate: Annotated[int, Field(ge=1, le=MAX_RATE)]
    """Of fire. Artillery bombards, and does not use it."""
    anti_tank: AntiTank
    firepower: Face
    smoke: bool = False


@dataclass(frozen=True, slots=True)
class Plating:
    front: Armour
    side: Armour
    top: Armour


@dataclass(frozen=True, slots=True)
class Profile:
    """A platoon keeps its own copy, so a game plays on with the numbers that it began with."""

    key: ProfileKey
    """Unique in its platoon."""
    move: Allowance
    rough: Allowance
    """Its move in rough going."""
    weapons: Annotated[tuple[WeaponProfile, ...], Field(max_length=MAX_PROFILE_WEAPONS)] = ()
    armour: Plating | None = None
    tank_assault: AntiTank = 2
    label: Annotated[str, Field(max_length=MAX_PROFILE_NAME), AfterValidator(tidy)] = ""
    """Its player's name for it. One of ours has none, and is named by its key."""
