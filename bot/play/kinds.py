"""What all games have in common, so that undo, reminders, exports and privacy serve them all."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter

from bot.i18n import Text
from bot.play.declarations import load_games
from bot.store.records import Result

if TYPE_CHECKING:
    from bot.play.game import Game

S = TypeVar("S")

Seats = tuple[int | None, ...]
"""The user in each seat, or None for an open one."""

FREE = "free"
"""The kind of a channel in which nobody has started a game: it has a log and dice, and no state."""

_CREATED: dict[str, "Kind[Any]"] = {}


class _Kinds(Mapping[str, "Kind[Any]"]):
    """Every kind by its key: those of the declared games, and any that a host's own code has created."""

    def _all(self) -> Mapping[str, "Kind[Any]"]:
        load_games()
        return _CREATED

    def __getitem__(self, key: str) -> "Kind[Any]":
        return self._all()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


KINDS = _Kinds()


class Kind(ABC, Generic[S]):
    """A game. `S` is its state: frozen dataclasses or pydantic models, which are stored as JSON.

    Players and organisers can export the state, so `seen_by` must take out what only some may see. What nobody may see
    yet goes in `Step.secrets`, and a deck is an unordered pile from which the dice draw.
    """

    loose_rolls_undoable: ClassVar[bool] = False
    """Whether a player's loose roll beside this game is an action that undo takes back. Otherwise undo passes it by."""

    def __init__(self, key: str, state_type: type[S], name: Text, missing: Text) -> None:
        self.key = key
        self.name = name
        self.missing = missing
        """What to tell someone who uses this game's commands in a channel that is not playing it."""
        self._adapter = TypeAdapter(state_type)
        _CREATED[key] = self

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

    def finished(self, state: S) -> bool:
        """Whether the game has reached its result. It stays open for undo until it is ended or replaced."""
        return False

    def result(self, state: S) -> Result | None:
        """How a finished game came out, or None. It is stored with each change of state, for records and leagues."""
        return None

    def seen_by(self, state: S, user_id: int) -> S:
        """The state of an open game without what this user may not see. It must still be a valid state."""
        return state

    def acting(self, state: S, user_id: int) -> S:
        """The state that this user's next step starts from. A map forgets there the arrows that they have seen."""
        return state

    def undone(self, now: S, earlier: S) -> S:
        """The state that undo returns to, with what the players cannot forget. It may raise a `Refusal`."""
        return earlier

    def carries_on(self, previous: "Game") -> bool:
        """Whether starting this kind loses nothing of the channel's running game, so that nobody need be asked."""
        return False

    def following(self, state: S, previous: "Game") -> S:
        """A new game's state, with what it keeps of the game that it replaces."""
        return state

    @property
    def filters_by_viewer(self) -> bool:
        """Whether it overrides `seen_by`. If not, an export need not unpack the undo snapshots."""
        return type(self).seen_by is not Kind.seen_by

    def encode(self, state: S) -> str:
        return self._adapter.dump_json(state).decode()

    def decode(self, stored: str | bytes) -> S:
        """Raises `pydantic.ValidationError`. Imports come through here too, so a state's validators guard them."""
        return self._adapter.validate_json(stored)
