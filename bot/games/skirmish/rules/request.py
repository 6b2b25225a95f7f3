"""Everything that a test depends on, and its stored form."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

MAX_TV = 9
MAX_ARMOUR = 30
MAX_WEAPON_DICE = 6
MAX_WEAPON_BONUS = 30
MAX_COVER = 3
MAX_SHOTS = 10
MAX_TOTAL = 99
MAX_MODELS = 12
MAX_MORE = 6
MAX_DISTANCE = 200
MAX_TERRAINS = 8
MAX_FLAT_TYRES = 3

FIRST_RULING, RULING = 1, 2
"""Editions of our rulings on how a test is rolled. Under the first, the bot spends no re-roll on a tied melee."""

Target = Literal["infantry", "light", "heavy"]
Fire = Literal["indirect", "direct"]
Drive = Literal["infantry", "two-wheel", "wheeled", "mixed", "tracked"]
Tv = Annotated[int, Field(ge=0, le=MAX_TV)]


@dataclass(frozen=True, slots=True)
class Weapon:
    """What a weapon adds at this range: dice for the shooter's pool, a flat bonus, or both."""

    dice: Annotated[int, Field(ge=0, le=MAX_WEAPON_DICE)] = 0
    bonus: Annotated[int, Field(ge=-MAX_WEAPON_BONUS, le=MAX_WEAPON_BONUS)] = 0

    def __str__(self) -> str:
        if not self.dice:
            return f"{self.bonus:+}"
        return f"{self.dice}d6{self.bonus:+}" if self.bonus else f"{self.dice}d6"


@dataclass(frozen=True, slots=True)
class Model:
    """One model in an opposed test."""

    tv: Tv
    mods: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Request:
    """A test with its values. The fields are named as the command's options, and None is "not stated"."""

    test: str
    tv: Tv | None = None
    mods: frozenset[str] = frozenset()
    enemy_tv: Tv | None = None
    enemy_mods: frozenset[str] = frozenset()
    more: Annotated[tuple[Model, ...], Field(max_length=MAX_MORE)] = ()
    leader_tv: Tv | None = None
    weapon: Weapon | None = None
    cover: Annotated[int, Field(ge=0, le=MAX_COVER)] | str | None = None
    """A number of dice, or a terrain's key."""
    armour: Annotated[int, Field(ge=0, le=MAX_ARMOUR)] | None = None
    target: Target | None = None
    shots: Annotated[int, Field(ge=1, le=MAX_SHOTS)] | None = None
    total: Annotated[int, Field(ge=-MAX_TOTAL, le=MAX_TOTAL)] | None = None
    models: Annotated[int, Field(ge=1, le=MAX_MODELS)] | None = None
    fire: Fire | None = None
    drive: Drive | None = None
    distance: Annotated[int, Field(ge=0, le=MAX_DISTANCE)] | None = None
    terrain: Annotated[tuple[str, ...], Field(max_length=MAX_TERRAINS)] = ()
    flat_tyres: Annotated[int, Field(ge=0, le=MAX_FLAT_TYRES)] | None = None
    strategy_high: bool = False
    """The house rule by which a strategy roll needs 11 or more."""
    tracked_target: bool = False
    """The squad list says that the target has no wheels."""
    ruling: Annotated[int, Field(ge=FIRST_RULING, le=RULING)] = RULING

    @property
    def rerolls_ties(self) -> bool:
        """Whether the bot spends re-rolls on a tied melee."""
        return self.ruling > FIRST_RULING

    @property
    def repeats(self) -> int:
        """How many times the test is rolled: once for each shot, or for each model under a blast."""
        return self.shots or self.models or 1

    def to_json(self) -> dict[str, Any]:
        pairs = zip(_DEFAULTS, _values(self), strict=True)
        return {name: _plain(value) for (name, default), value in pairs if value is not default and value != default}

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Request":
        """Raises `ValueError` for a value out of bounds. Pass the result through `checks.check` before using it."""
        return _ADAPTER.validate_python(data)


_DEFAULTS = tuple((field.name, field.default) for field in fields(Request))
_values = attrgetter(*(name for name, _default in _DEFAULTS))
_ADAPTER = TypeAdapter(Request)


def _plain(value: Any) -> Any:
    match value:
        case str() | int():
            return value
        case frozenset():
            return sorted(value)
        case Weapon(dice, bonus):
            return {"dice": dice, "bonus": bonus}
        case Model(tv, mods):
            return {"tv": tv, "mods": sorted(mods)}
    return [_plain(item) for item in value]
