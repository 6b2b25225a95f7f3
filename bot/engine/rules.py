"""The five questions that every game's rules answer. They know seats, and no user, store or clock."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import Field

from bot.errors import Refusal
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("messages")

S = TypeVar("S")
M = TypeVar("M")
M_co = TypeVar("M_co", covariant=True)
R = TypeVar("R")

SEATS = (0, 1)
Seat = Annotated[int, Field(ge=0, le=1)]


class Awaited(NamedTuple):
    seat: int
    what: str
    """The game's own word for what it waits for."""


@dataclass(frozen=True, slots=True)
class Offer(Generic[M_co]):
    """One entry in the list of what a seat may do."""

    what: str
    """The game's own word for it."""
    moves: Sequence[M_co]
    """At least one. Each is legal as it stands."""
    parameter: str = ""
    """The field of these moves that is free, such as a point or a text. They are then suggestions, and not all."""


@dataclass(frozen=True, slots=True)
class GameResult:
    winner: int | None
    """A seat, or None for a draw."""
    points: tuple[int, int] | None = None
    """By seat."""


class WrongSeat(Refusal):
    """The move is open, but only to `seats`. Whoever knows the players can word it with their names."""

    def __init__(self, seats: Iterable[int]) -> None:
        super().__init__(_.lazy("That is the other side's choice. `/game status` shows who is awaited."))
        self.seats = tuple(seats)


class MoveNotOpen(Refusal):
    """The game is not asking for this move, or is over. A button that sends it has lapsed."""

    def __init__(self) -> None:
        super().__init__(_.lazy("That can't be done now. `/game status` shows what the game is waiting for."))


class ResultDeclared(Refusal):
    """The game was conceded or had a result recorded, so it takes no more moves."""

    def __init__(self) -> None:
        super().__init__(_.lazy("This game is over. `/game undo` takes its result back, and `/game end` closes it."))


class GameRules(ABC, Generic[S, M, R]):
    """`S` is a frozen state, `M` a move, which is plain data, and `R` the report of what a move did."""

    @abstractmethod
    def awaited(self, state: S) -> Sequence[Awaited]:
        """Who must act next. Somebody must until there is a result, and each of them has a legal move."""

    @abstractmethod
    def legal_moves(self, state: S, seat: int) -> Sequence[Offer[M]]:
        """The seat's legal moves, which are the same in its view. A seat that is not awaited may have some."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: M, dice: Dice) -> tuple[S, R]:
        """Makes the move. Raises `WrongSeat`, `MoveNotOpen` or a `Refusal` that names the rule which forbids it."""

    @abstractmethod
    def view(self, state: S, seats: Sequence[int]) -> S:
        """The state without what is secret from whoever holds these seats. A spectator holds none."""

    @abstractmethod
    def result(self, state: S) -> GameResult | None:
        """None while the game goes on."""
