"""What a game offers so that a league can be played with it. A game lists its `Host` in its `Declaration`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from bot.i18n import Text
from bot.play.game import Game, Step
from bot.play.kinds import Kind
from bot.present.card import Card
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Secret

BY_HAND = "by_hand"
"""In the detail of a result that follows from markers which either player may set. A league takes it as a report."""
WITH_THE_BOT = "bot"
"""Likewise, of a game in which the bot played a side: `opponent` or `stand-in`. It counts in no league."""


@dataclass(frozen=True, slots=True)
class Fixture:
    """One table that an organiser has arranged."""

    title: str
    points: int | None
    players: tuple[int, int]
    lists: tuple[Secret | None, Secret | None]
    """By seat, as `Host.seal` made them."""


class LeagueScenario(ABC):
    """What a round plays."""

    has_map: ClassVar[bool] = False
    """Whether its tables start on a map of its own, and so take no terrain."""

    @property
    @abstractmethod
    def key(self) -> str:
        """What `Host.scenario` finds it by again. At most 100 characters, and empty for a game with no choice."""

    @property
    @abstractmethod
    def name(self) -> Text | str:
        """Without markup."""

    @abstractmethod
    def brief(self, points: int | None) -> Card:
        """What players read before they play, in the current language. It has four rows of controls at most."""

    @abstractmethod
    def opening(self, fixture: Fixture) -> Callable[[Dice], Step[Any]]:
        """What makes a table's first step, with both players seated. The slow part is done here, off the event loop."""


class Host(ABC):
    name: ClassVar[Text]
    kind: ClassVar[Kind[Any]]
    usual_points: ClassVar[tuple[int, int, int]]
    """For a win, a draw and a loss whose result has no points of its own."""
    bye_points: ClassVar[int]
    """Until the organiser says otherwise."""
    needs_scenario: ClassVar[bool] = False
    suggests: ClassVar[bool] = False
    """Whether the bot can suggest a player's moves, which a league then allows or not."""

    @abstractmethod
    async def scenario(self, store: Store, guild_id: int, typed: str) -> LeagueScenario:
        """The one that an organiser typed, or that has this key. Raises `Refusal`."""

    async def scenarios(self, store: Store, guild_id: int, typed: str) -> Sequence[tuple[str, str]]:
        """The (label, key) of those that fit what has been typed so far: all of them for an empty text."""
        return ()

    @abstractmethod
    def seal(self, user_id: int, data: bytes, filename: str | None) -> Secret:
        """A player's list, under a key that gives nothing away. It runs off the event loop, and may raise `Refusal`."""

    def list_notes(self, data: bytes) -> Callable[[], list[str]]:
        """What words all that was assumed or left out in reading a sealed list. It runs off the event loop."""
        return list

    @abstractmethod
    def late_list(self, game: Game, seat: int, lists: tuple[Secret | None, Secret | None]) -> Step[Any]:
        """Bring this seat's list, of the two, to a table that opened without it. It runs off the event loop.

        It raises `Refusal` or `Stale` if the seat has a list already, or the game has gone too far to take one.
        """

    def check_score(self, points: tuple[int, int], winner: int | None) -> None:
        """Raise a `Refusal` if no game can end so. By default any can."""
        return

    @abstractmethod
    def progress(self, game: Game) -> str:
        """How far a running table has got, in a few words."""
