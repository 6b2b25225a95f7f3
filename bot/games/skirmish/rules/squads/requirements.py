"""What a unit must be to take a test."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from bot.i18n import Domain, Text

_ = Domain("squads")


class Candidate(Protocol):
    """As much of a unit as a requirement looks at."""

    @property
    def traits(self) -> tuple[str, ...]: ...
    @property
    def vehicle(self) -> bool: ...
    @property
    def aboard(self) -> int | None: ...
    @property
    def can_move(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Requirement:
    met_by: Callable[[Candidate], bool]
    refusal: Text
    """Its `{name}` is the unit's."""


MEDIC = Requirement(
    lambda unit: "medic" in unit.traits,
    _.lazy("Only a medic gives first aid. If {name} is one, add that attribute with `/squad set`."),
)
LEADER_OR_RADIO = Requirement(
    lambda unit: "leader" in unit.traits or "radio" in unit.traits,
    _.lazy("Only a leader or a radio operator takes that test. If {name} is one, say so with `/squad set`."),
)
VEHICLE = Requirement(
    lambda unit: unit.vehicle, _.lazy("{name} is not a vehicle. If it should be, change its type with `/squad set`.")
)
MOUNTED = Requirement(lambda unit: unit.vehicle or bool(unit.aboard), VEHICLE.refusal)
MOBILE = Requirement(
    lambda unit: unit.can_move,
    _.lazy("{name} cannot move any more. `/squad show` says why, and `/squad set` corrects it."),
)
