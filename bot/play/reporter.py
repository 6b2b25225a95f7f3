"""What a game gives to its battle report and to its players' records."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Generic, Literal, TypeVar

from bot.i18n import Domain, Text
from bot.present.card import Picture
from bot.store.records import Event

_ = Domain("report")

S = TypeVar("S")

Words = str | Text
"""Not Markdown. It may hold a player's text."""
Reading = Literal["success", "failure", "or-more", "or-fewer"]


@dataclass(frozen=True, slots=True)
class InTurn:
    """What follows belongs to this turn or, with None, to the next one."""

    number: int | None


@dataclass(frozen=True, slots=True)
class Loss:
    seat: int
    key: Hashable
    """What suffered it, alike in the log and in every state."""
    name: Words
    count: int = 1
    damage: bool = False
    """Points of damage, which weigh in the swing and are not among the side's losses."""
    worded: Callable[[int], Words] | None = None
    """For a part of what is named, such as "2 teams from Able Rifles"."""

    def __str__(self) -> str:
        return str(self.worded(self.count)) if self.worded else f"{self.name}" + f" ×{self.count}" * (self.count > 1)


@dataclass(frozen=True, slots=True)
class Remark:
    """A sentence for a turn's line. Of those with one key, the last is kept."""

    key: Hashable
    text: Words


@dataclass(frozen=True, slots=True)
class Roll:
    what: Words
    chance: Fraction
    """Beforehand, of what `reading` says."""
    reading: Reading
    seat: int | None = None

    @classmethod
    def of_test(cls, what: Words, success: Fraction, *, passed: bool, seat: int | None) -> "Roll":
        return cls(what, success, "success", seat) if passed else cls(what, 1 - success, "failure", seat)

    @classmethod
    def of_total(cls, what: Words, below: Fraction, above: Fraction, seat: int | None) -> "Roll":
        """Given the chances of a lower total than the one rolled, and of a higher one."""
        return cls(what, 1 - below, "or-more", seat) if below >= above else cls(what, 1 - above, "or-fewer", seat)


Deed = InTurn | Loss | Remark | Roll


class Reporter(Generic[S]):
    """Each state that it is handed is as an onlooker sees it, and the log is public, so it can tell no secret."""

    name: Text
    """Of the kind of game, as a heading."""
    against_ai: ClassVar[bool] = False
    """Whether seat 1 is the game's own AI."""
    state_has_all_losses: ClassVar[bool] = False
    """Whether `losses` includes those of `deeds`, which then only say when they fell. Otherwise the two add up."""
    colours: ClassVar[tuple[str, str]] = ("#0B4F9E", "#FFA72B")
    """By seat, as its picture has them."""

    def __init__(self, name: Text) -> None:
        self.name = name

    def title(self, state: S) -> Words:
        """What was played, such as the scenario."""
        return self.name

    def sides(self, state: S) -> Sequence[Words]:
        """By seat. A side with an empty name goes by its player."""
        return "", ""

    def turn(self, state: S) -> int | None:
        """0 before the first. None if only the log counts the turns, from 1."""
        return None

    def losses(self, state: S) -> Iterable[Loss]:
        """All so far."""
        return ()

    def deeds(self, event: Event, final: S) -> Iterable[Deed]:
        """What an entry adds to the report, in order. It may raise one of `UNREADABLE`."""
        return ()

    def toll(self, state: S, seat: int, lost: int) -> Words | None:
        """A side's losses in its own terms, such as "3 of 8 men". None if nobody has kept count."""
        return _.lazy_ngettext("{n} unit", "{n} units", lost)

    def how_it_ended(self, state: S) -> Words:
        """For a result that has no `Ending`."""
        return ""

    def has_picture(self, state: S) -> bool:
        return False

    def picture(self, state: S) -> Picture | None:
        """The position."""
        return None
