"""What all games have in common, so that undo, reminders, exports and privacy serve them all."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import ModuleType
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from pydantic import TypeAdapter

from bot.engine.rules import SEATS, GameResult, GameRules
from bot.i18n import Text
from bot.rules.ending import Ending
from bot.store.records import Event, Json, Outcome, Photo, Result, SeatResult, Secret

S = TypeVar("S")
R = TypeVar("R")

Seats = tuple[int | None, ...]
"""The user in each seat, or None for an open one."""

FREE = "free"
"""The kind of a channel in which nobody has started a game: it has a log and dice, and no state."""

_CREATED: dict[str, "Kind[Any]"] = {}


@cache
def declaration_modules() -> list[ModuleType]:
    """The `declaration.py` of the map, the league and each package in `bot/games`. Nothing else names the games."""
    games = pkgutil.iter_modules(importlib.import_module("bot.games").__path__, "bot.games.")
    packages = ["bot.tabletop", "bot.league", *(each.name for each in games)]
    return [importlib.import_module(f"{package}.declaration") for package in packages]


class _Kinds(Mapping[str, "Kind[Any]"]):
    """Every kind by its key. The first lookup imports the games."""

    def _all(self) -> Mapping[str, "Kind[Any]"]:
        declaration_modules()
        return _CREATED

    def __getitem__(self, key: str) -> "Kind[Any]":
        return self._all()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


KINDS = _Kinds()


@dataclass(frozen=True, slots=True)
class Step(Generic[R]):
    """What an action returns: its log entry, its result for the reply, and the new state."""

    action: str
    """`area.verb`. A game declares its log lines by action or by area."""
    result: R
    """For the reply. It is not stored."""
    data: Json = field(default_factory=dict)
    """For the log, which everyone in the channel can read. A player's own words go under `label`, `note` or `text`,
    and users' ids under keys that end in `user` or `users`, at any depth: that is where erasure looks."""
    state: Any = None
    """The new state, or None to keep it."""
    undoable: bool = True
    """A change of state that cannot be undone also puts everything before it out of undo's reach."""
    revealing: bool = False
    """Shows a secret or typed dice. The bot's own dice always count as revealing."""
    secrets: Sequence[Secret] = ()
    aside: bool = False
    """Changes nothing that other controls, the wait or the result depend on, as a move on the map does. Older buttons
    go on working and the reminder keeps its time."""
    continues: Event | None = None
    """The entry that began this action. If nothing undoable came between them, one undo takes back both."""
    photo: Photo | None = None
    """Stored with it, for the new state to name. See `quotas.room_for_photo`."""
    move: bool = False
    """The rules allowed it and it has cost what they say, or it changes nothing that is played for. In a game that the
    bot referees, any other change is a correction: see `bot/play/corrections.py`."""
    objections: Sequence[Text] = ()
    """A sentence for each rule that this move breaks, in a game whose special rules the bot does not know. It is stored
    only after **Do it anyway**, and the channel then reads them, so they must name nothing secret."""


class AnyGame(Protocol):
    """What a kind may know of a game of another kind."""

    @property
    def kind(self) -> str: ...
    @property
    def state(self) -> Any: ...
    @property
    def seats(self) -> Seats: ...


class Kind(ABC, Generic[S]):
    """A game. `S` is its state: frozen dataclasses or pydantic models, which are stored as JSON.

    Players and organisers can export the state, so `seen_by` must take out what only some may see. What nobody may see
    yet goes in `Step.secrets`, and a deck is an unordered pile from which the dice draw.
    """

    loose_rolls_undoable: ClassVar[bool] = False
    """Whether a player's loose roll beside this game is an action that undo takes back. Otherwise undo passes it by."""
    can_be_won: ClassVar[bool] = False
    """Whether it can be conceded and have a result recorded. Its state is then a dataclass with a field
    `ending: Ending | None = None`, or it overrides `ended`."""
    end_card_follows: ClassVar[bool] = False
    """Whether the core posts the end card after the move that finishes it. Otherwise that move's reply is the card."""
    secret_dice: ClassVar[bool] = False
    """Whether its dice draw what `seen_by` hides. An export hides them too, until closing makes the seed public."""

    def __init__(self, key: str, state_type: type[S], name: Text, missing: Text) -> None:
        self.key = key
        self.name = name
        self.missing = missing
        """What to tell someone who uses this game's commands in a channel that is not playing it."""
        self._state_type = state_type
        _CREATED[key] = self

    @cached_property
    def _adapter(self) -> TypeAdapter[S]:
        return TypeAdapter(self._state_type)

    @abstractmethod
    def players(self, state: S) -> tuple[int, ...]:
        """The users who may change the game."""

    @abstractmethod
    def awaited(self, state: S) -> tuple[int, ...]:
        """The players who must act next."""

    @abstractmethod
    def without(self, state: S, user_id: int, stand_in: int) -> S:
        """The state with a user's id replaced and their free text gone, for erasure. It must still be playable."""

    def seats(self, state: S) -> Seats:
        """Override it if a seat can be open, or one user can hold two."""
        return self.players(state)

    def side_names(self, state: S) -> Sequence[str]:
        """By seat, in the current language and not as Markdown. Empty if the sides have no names."""
        return ()

    def seated(self, state: S, seat: int, user_id: int) -> S:
        """The state with this user in an erased player's seat."""
        return self.without(state, self.seats(state)[seat] or 0, user_id)

    def referees(self, state: S) -> bool:
        """Whether each change must now be a move or a correction. Otherwise the players keep the game as they like."""
        return False

    def referees_change(self, before: S, after: S) -> bool:
        """Whether this change must be a move or a correction."""
        return self.referees(before)

    def may_favour(self, before: S, after: S, user_id: int) -> bool:
        """Whether this user could gain by a correction, which then takes the opponent's yes. Unsure means yes."""
        return True

    def ending(self, state: S) -> Ending | None:
        """With one, the core gives the game its result and its end card, and refuses its moves."""
        return getattr(state, "ending", None) if self.can_be_won else None

    def ended(self, state: S, ending: Ending) -> S:
        """The finished state, from any stage and over any earlier result. It may raise a `Refusal`."""
        return cast(S, replace(cast(Any, state), ending=ending))

    def decided(self, state: S) -> bool:
        """Whether it has a winner or a draw, if not yet a score. From then on every undo takes the opponent's yes."""
        return self.finished(state)

    def finished(self, state: S) -> bool:
        """Whether the game has reached its result. It stays open for undo until it is ended or replaced."""
        return self.ending(state) is not None

    def result(self, state: S) -> Result | None:
        """How a finished game came out, or None. It is stored with each change of state, for records and leagues."""
        ending = self.ending(state)
        return self._stored(state, GameResult(ending.winner, ending.points)) if ending else None

    def result_detail(self, state: S) -> Json:
        """What is stored with a result, besides each seat's outcome and points."""
        return {"why": ending.why} if (ending := self.ending(state)) else {}

    def result_told(self, entry: Event) -> GameResult | None:
        """The result that one of its own entries announces. `verify` asks only of a log that pins none."""
        return None

    def user_at(self, state: S, seat: int) -> int | None:
        """Who moves for a seat. Override it if somebody runs a seat that is open."""
        return (*self.seats(state), None)[seat]

    def _stored(self, state: S, result: GameResult) -> Result:
        points = result.points or (None, None)
        seats = (SeatResult(self.user_at(state, seat), Outcome.of(seat, result.winner), points[seat]) for seat in SEATS)
        return Result(tuple(seats), self.result_detail(state))

    def passed(self, state: S, user_id: int, note: str) -> Step[None] | None:
        """`/game pass`, with the other player as its `to_user`. None for a game without turns to pass.

        It may raise a `Refusal`. Its state is then a dataclass with a field `photos: PhotoCount = 0`.
        """
        return None

    def seen_by(self, state: S, user_id: int) -> S:
        """The state without what this user may not see, even in a closed game. It must still be a valid state."""
        return state

    def acting(self, state: S, user_id: int) -> S:
        """The state that this user's next step starts from. A map forgets there the arrows that they have seen."""
        return state

    def undone(self, now: S, earlier: S) -> S:
        """The state that undo returns to, with what the players cannot forget. It may raise a `Refusal`."""
        return earlier

    def carries_on(self, previous: AnyGame) -> bool:
        """Whether starting this kind loses nothing of the channel's running game, so that nobody need be asked."""
        return False

    def following(self, state: S, previous: AnyGame) -> S:
        """A new game's state, with what it keeps of the game that it replaces."""
        return state

    def check_import(self, state: S) -> None:
        """Raise a `Refusal` for a valid state that would cost too much to play. One that is stored is not asked."""
        return

    def photo_key(self, state: S) -> str:
        """The key of the stored photo that the state's picture is drawn on, or nothing."""
        return ""

    @property
    def filters_by_viewer(self) -> bool:
        """Whether it overrides `seen_by`. If not, an export need not unpack the undo snapshots."""
        return type(self).seen_by is not Kind.seen_by

    def encode(self, state: S) -> str:
        return self._adapter.dump_json(state).decode()

    def decode(self, stored: str | bytes) -> S:
        """Raises `pydantic.ValidationError`. Imports come through here too, so a state's validators guard them."""
        return self._adapter.validate_json(stored)


class RuledKind(Kind[S]):
    """A game that the bot referees. Its rules say who is awaited, what each may see and who has won.

    The kind only puts users in their seats.
    """

    rules: GameRules[Any, Any, Any]

    def position(self, state: S) -> Any:
        """What the rules take. A game whose rules need more than its stored state overrides this and `seen_by`."""
        return state

    def seats_of(self, state: S, user_id: int) -> list[int]:
        return [seat for seat in SEATS if self.user_at(state, seat) == user_id]

    def awaited(self, state: S) -> tuple[int, ...]:
        return tuple(
            user for each in self.rules.awaited(self.position(state)) if (user := self.user_at(state, each.seat))
        )

    def seen_by(self, state: S, user_id: int) -> S:
        return cast(S, self.rules.view(state, self.seats_of(state, user_id)))

    def finished(self, state: S) -> bool:
        return self.rules.result(self.position(state)) is not None

    def result(self, state: S) -> Result | None:
        result = self.rules.result(self.position(state))
        return self._stored(state, result) if result else None
