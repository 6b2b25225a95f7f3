"""A skirmish: two squads, their players, and whose turn it is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.rules import Seat
from bot.games.skirmish.rules.squads.units import MAX_MEN, Id, Name, Unit
from bot.games.skirmish.rules.turn.state import Round
from bot.i18n import Domain, Text
from bot.rules.caching import cached_by_identity
from bot.rules.ending import Ending
from bot.rules.notes import PassNote, PhotoCount
from bot.tabletop.rules.model import Tabletop

_ = Domain("turn")

MAX_UNITS = 25
MAX_BREAK_POINT = MAX_UNITS * MAX_MEN
MAX_WAITS = 25

User = Annotated[int, Field(ge=1, lt=2**63)]
Nation = Literal["british", "germans", "americans", "canadians", "maquis", "soviets"]

NATIONS: Mapping[Nation, Text] = {
    "british": _.lazy("British"),
    "germans": _.lazy("Germans"),
    "americans": _.lazy("Americans"),
    "canadians": _.lazy("Canadians"),
    "maquis": _.lazy("Maquis"),
    "soviets": _.lazy("Soviets"),
}


@dataclass(frozen=True)
class Squad:
    user: User | None = None
    """None while the seat is free, when the other player may run this side too."""
    name: Name = ""
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()
    agreed_break_point: Annotated[int, Field(ge=1, le=MAX_BREAK_POINT)] | None = None
    tested_at: Annotated[int, Field(ge=0, le=2 * MAX_BREAK_POINT)] = 0
    """Its losses when it last tested its morale."""
    tested: Annotated[tuple[Id, ...], Field(max_length=MAX_UNITS)] = ()
    """The units that have taken the morale test now due, while others have still to."""
    struck_off: Annotated[int, Field(ge=0, le=MAX_BREAK_POINT)] = 0
    """Men out of action who were taken off the list. They still count in its size and its losses."""
    held_break_point: Annotated[int, Field(ge=1, le=MAX_BREAK_POINT)] | None = None
    """The break point that was reached, if the list has changed since. It stands until the test is taken."""
    nation: Nation | None = None
    """What a scenario calls it, while it has no `name`."""

    def __post_init__(self) -> None:
        vehicles = {unit.id for unit in self.units if unit.vehicle}
        if any(unit.aboard and (unit.vehicle or unit.aboard not in vehicles) for unit in self.units):
            raise ValueError("a passenger must be infantry in one of its squad's vehicles")

    @property
    def title(self) -> str:
        """Its name in the current language. A player's own name for it is never translated."""
        return self.name or (str(NATIONS[self.nation]) if self.nation else "")

    @cached_property
    def by_id(self) -> Mapping[int, Unit]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def size(self) -> int:
        return self.struck_off + sum(len(unit.men) for unit in self.units)

    @cached_property
    def losses(self) -> int:
        return self.struck_off + sum(man.out for unit in self.units for man in unit.men)

    @property
    def active(self) -> list[Unit]:
        return [unit for unit in self.units if unit.active]

    @property
    def break_point(self) -> int:
        """The losses that call for morale tests. The sheet gives no number, so half is our default."""
        return self.agreed_break_point or self.held_break_point or max(1, (self.size + 1) // 2)

    @cached_property
    def morale_due(self) -> bool:
        """Reaching the break point calls for a test, and so does every later loss."""
        return self.losses >= self.break_point and self.losses > self.tested_at and bool(self.active)

    @property
    def untested(self) -> list[Unit]:
        return [unit for unit in self.active if unit.id not in self.tested] if self.morale_due else []

    def before_testing(self) -> "Squad":
        """The squad before this round of morale tests. They are simultaneous, so a leader who fled still counts."""
        units = tuple(replace(unit, fled=False) if unit.id in self.tested else unit for unit in self.units)
        return replace(self, units=units)

    @cached_property
    def beaten(self) -> bool:
        return bool(self.units) and not self.active

    @property
    def harmed(self) -> list[Unit]:
        return [unit for unit in self.units if unit.harmed]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        return [unit for unit in self.active if unit.aboard == vehicle.id]

    def having(self, trait: str) -> list[Unit]:
        return [unit for unit in self.active if trait in unit.traits]


@dataclass(frozen=True, slots=True)
class Wait:
    """A roll that cannot go on until a player acts."""

    seq: Annotated[int, Field(ge=1, lt=2**31)]
    """Its entry in the log."""
    test: Name
    sides: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=2)]
    """Any one of these may act."""
    models: Annotated[tuple[Name, ...], Field(max_length=2)] = ()
    """The refs of the units that it names."""
    call: bool = False
    """It waits for the other side of an opposed test to be stated, and not for a re-roll."""
    dropped: bool = False
    """A call that was withdrawn, or rolled some other way. It is kept so that undo can bring it back."""


@cached_by_identity(16)
def _ids_clash(squads: tuple[Squad, Squad], next_id: int) -> bool:
    ids = [unit.id for squad in squads for unit in squad.units]
    return len(set(ids)) < len(ids) or max(ids, default=0) >= next_id


@dataclass(frozen=True, slots=True)
class Skirmish:
    squads: tuple[Squad, Squad]
    turn: Seat = 0
    passes: Annotated[int, Field(ge=0, le=10**6)] = 0
    note: PassNote = ""
    """The note that the player wrote when last passing the turn."""
    next_id: Id = 1
    waits: Annotated[tuple[Wait, ...], Field(max_length=MAX_WAITS)] = ()
    tabletop: Tabletop | None = None
    ending: Ending | None = None
    round: Round | None = None
    photos: PhotoCount = 0

    def __post_init__(self) -> None:
        if _ids_clash(self.squads, self.next_id):
            raise ValueError("the units' ids clash")

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(squad.user for squad in self.squads if squad.user))

    @property
    def finished(self) -> bool:
        first, second = self.squads
        return bool(first.units and second.units and (first.beaten or second.beaten)) or self.ending is not None

    @property
    def uses_armoury(self) -> bool:
        """Whether our table of weapons fills in what the lists leave out. In a game kept by hand it does not."""
        return bool(self.round and self.round.edition > 2)

    @property
    def open_waits(self) -> tuple[Wait, ...]:
        """The waits that can still be answered. A call lapses when one of its models leaves the fight."""
        if not self.waits:
            return ()
        active = {unit.ref for squad in self.squads for unit in squad.active}
        return tuple(wait for wait in self.waits if not (wait.dropped or (wait.call and set(wait.models) - active)))

    def player(self, side: int) -> int:
        """Who runs a side."""
        return self.squads[side].user or self.players[0]

    def side_for(self, user_id: int) -> int:
        """A user's own side: the first, for someone who runs both or neither."""
        return int(self.squads[0].user != user_id and self.squads[1].user == user_id)

    def unit(self, unit_id: int | None) -> Unit | None:
        return None if unit_id is None else self.squads[0].by_id.get(unit_id) or self.squads[1].by_id.get(unit_id)

    def side_of(self, unit: Unit) -> int:
        return int(unit.id in self.squads[1].by_id)

    def squad_of(self, unit: Unit) -> Squad:
        return self.squads[self.side_of(unit)]

    def vehicle_of(self, unit: Unit) -> Unit | None:
        """The vehicle that it is, or is in."""
        carrier = unit if unit.vehicle else self.unit(unit.aboard)
        return carrier if carrier and not carrier.fled else None

    def with_squad(self, side: int, squad: Squad) -> "Skirmish":
        if squad.tested_at > squad.losses:  # A loss was taken back, so the next one is new again.
            squad = replace(squad, tested_at=squad.losses)
        if squad.tested and squad.losses != self.squads[side].losses:
            squad = replace(squad, tested=())
        if squad.tested and not squad.untested:
            units = tuple(replace(unit, near_leader=False) for unit in squad.units)
            squad = replace(squad, units=units, tested=(), tested_at=squad.losses)
        if squad.held_break_point and not squad.morale_due:
            squad = replace(squad, held_break_point=None)
        if squad is self.squads[side]:
            return self
        return replace(self, squads=(self.squads[0], squad) if side else (squad, self.squads[1]))

    def with_tested(self, side: int, ids: Collection[int]) -> "Skirmish":
        squad = self.squads[side]
        tested = tuple(unit.id for unit in squad.units if unit.id in ids or unit.id in squad.tested)
        return self.with_squad(side, replace(squad, tested=tested))

    def with_unit(self, unit: Unit) -> "Skirmish":
        squad = self.squad_of(unit)
        if squad.by_id.get(unit.id) is not unit:
            squad = replace(squad, units=tuple(unit if each.id == unit.id else each for each in squad.units))
        return self.with_squad(self.side_of(unit), squad)
