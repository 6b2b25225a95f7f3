"""Who sits where in any game, who may act for a seat, and who may take or give one away.

The policy is all here. A game says where its seats are (`Kind.seats`), words its own refusals, and changes its state.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import STAND_INS, mention
from bot.play.channels import Stale
from bot.play.game import Actor, Game, Step
from bot.play.kinds import KINDS, Kind, Seats

_ = Domain("messages")

S = TypeVar("S")

TAKE_SEAT = "game.seat"


@dataclass(frozen=True, slots=True)
class Standing:
    """What one user is at a table."""

    seats: tuple[int, ...]
    """The seats that they sit in: none for an onlooker, and both for someone who runs both sides."""
    referee: bool
    """They may do here what only an organiser may. An organiser who plays at this table is only a player."""


def standing(seats: Seats, actor: Actor) -> Standing:
    own = _seats_of(seats, actor.user_id)
    return Standing(own, referee=actor.organiser and not own)


def _seats_of(seats: Seats, user_id: int | None) -> tuple[int, ...]:
    return tuple(seat for seat, user in enumerate(seats) if user == user_id)


def deserted(seats: Seats) -> list[int]:
    """The seats of players who have been erased."""
    return [seat for seat, user in enumerate(seats) if user in STAND_INS]


def gives_secrets(seats: Seats, actor: Actor, seat: int, coming: int | None) -> bool:
    """Whether a seat's secrets may go with it: only when its own player hands it by name to somebody new.

    After any other change of seat the game drops them. No change of seat can be undone, or they would come back.
    """
    return seats[seat] == actor.user_id and coming is not None and coming not in seats


def take_deserted_seat(game: Game, user_id: int) -> Step[None]:
    """Anyone may, and the player who is left then runs both sides."""
    if not (game.running and (seats := deserted(game.seats))):
        raise Stale
    return Step(TAKE_SEAT, None, state=KINDS[game.kind].seated(game.state, seats[0], user_id), undoable=False)


def require_player(game: Game, actor: Actor, *, organisers: bool = False) -> None:
    if not game.open_to(actor.user_id) and not (organisers and standing(game.seats, actor).referee):
        raise Refusal(
            _.lazy(
                "Only {players} can change this game. To play your own, start it in another channel or thread.",
                players=Listed(map(mention, game.players)),
            )
        )


class Denial(Enum):
    """The refusals that each game words for itself, because they name its commands."""

    TABLE_FULL = auto()
    ALREADY_SEATED = auto()
    SEATED_AT_FULL_TABLE = auto()
    OTHERS_SEAT = auto()


class NotTheirs(Exception):
    """An organiser tried another player's step. They may take it by naming one of these seats."""

    def __init__(self, seats: Sequence[int]) -> None:
        self.seats = seats


@dataclass(frozen=True, slots=True)
class Seating(Generic[S]):
    """Each method checks, and returns the seat. None changes the state."""

    kind: Kind[S]
    wording: Callable[[Denial, Listed], Text]
    """Given the players whom the refusal is about, as mentions."""

    def own_seats(self, state: S, user_id: int) -> tuple[int, ...]:
        return _seats_of(self.kind.seats(state), user_id)

    def require_own(self, state: S, seat: int, user_id: int) -> None:
        """For what only a seat's player may do, with no standing in. The seated player runs an open seat."""
        owner = self.kind.seats(state)[seat] or self.kind.players(state)[0]
        if owner != user_id:
            raise self._denied(Denial.OTHERS_SEAT, [owner])

    def acting_seat(self, state: S, actor: Actor, among: Sequence[int], named: int | None = None) -> int:
        """The seat, among those that may act, for which this user does. A referee stands in by naming the seat."""
        seats = self.kind.seats(state)
        me = standing(seats, actor)
        among = [seat for seat in among if named in (None, seat)]
        if not among:
            raise Stale
        if own := [seat for seat in among if seat in me.seats]:
            return own[0]
        if me.referee:
            if named is None:
                raise NotTheirs(among)
            return named
        if any(awaited := [seats[seat] for seat in among]):
            raise self._denied(Denial.OTHERS_SEAT, awaited)
        raise Refusal(_.lazy("The table is waiting for somebody to take the open seat."))

    def seat_to_join(self, state: S, user_id: int, *, both: bool = False) -> int:
        """The first seat that is open, or an erased player's. `both` is for the player who is already at the table."""
        seats = self.kind.seats(state)
        vacant, seated = [*_seats_of(seats, None), *deserted(seats)], user_id in seats
        if not vacant:
            raise self._denied(Denial.SEATED_AT_FULL_TABLE if seated else Denial.TABLE_FULL, seats)
        if seated and not both:
            raise self._denied(Denial.ALREADY_SEATED, seats)
        if both and not seated:
            raise Refusal(_.lazy("Only the seated player can run both sides. Press “Join” to play against them."))
        return vacant[0]

    def seat_to_replace(self, state: S, actor: Actor, leaving: int | None, coming: int | None) -> int:
        """None is a seat that is open, or an erased player's. Only a referee may give away another's seat."""
        sitting = tuple(None if user in STAND_INS else user for user in self.kind.seats(state))
        if not (theirs := _seats_of(sitting, leaving)):
            raise Refusal(_.lazy("Name the player who leaves: one of the two at this table."))
        if leaving not in (None, actor.user_id) and not standing(sitting, actor).referee:
            raise Refusal(_.lazy("Only an organiser who is not playing here can replace another player."))
        seat = theirs[-1]
        if coming == leaving or not any((*sitting[:seat], coming, *sitting[seat + 1 :])):
            raise Refusal(_.lazy("Name somebody else to take that seat, or close the table with `/game end`."))
        return seat

    def _denied(self, denial: Denial, users: Sequence[int | None]) -> Refusal:
        return Refusal(self.wording(denial, Listed(mention(user) for user in dict.fromkeys(users) if user)))
