"""What a game offers `/play`. It lists its `QuickStart`s and its `Contest` in its `Declaration`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from bot.i18n import Text
from bot.play.game import Actor, Game, Step
from bot.play.kinds import Kind
from bot.play.rehearsal import Rehearsal
from bot.present.card import Card, Option
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Event


@dataclass(frozen=True, slots=True)
class NewTable:
    """A game that is ready to begin, in whichever channel or thread is found for it."""

    kind: Kind[Any]
    name: Text | str
    """Without markup."""
    begin: Callable[[Dice], Step[Any]]
    """It runs off the event loop, in the channel's language."""
    card: Callable[[Game, Event], Card]
    """Its first card, given the entry that began it."""


@dataclass(frozen=True, slots=True)
class QuickStart:
    """A game for one, which asks nothing before it starts."""

    place: int
    """Among the buttons, from the lowest."""
    emoji: str
    label: Text
    summary: Text
    table: Callable[[int], NewTable]
    """For this user."""
    samples: Callable[[Rehearsal], Iterable[tuple[str, Card]]] | None = None
    """For `sitrep doctor`: it plays on from the first card, and gives its main cards, each after its English name."""


class Contest(ABC):
    """A game for two, to which one member challenges another, or whose free seat they take."""

    place: ClassVar[int]
    """Among the menus, from the lowest."""
    emoji: ClassVar[str]
    name: ClassVar[Text]
    kind: ClassVar[Kind[Any]]

    @abstractmethod
    async def scenarios(self, store: Store, guild_id: int | None) -> Callable[[], Sequence[Option]]:
        """What lists them in the current language. A value has 30 characters at most."""

    @abstractmethod
    async def table(self, store: Store, guild_id: int | None, scenario: str, users: tuple[int, int | None]) -> NewTable:
        """None leaves the second seat free. It raises `Refusal` for a scenario that is gone."""

    @abstractmethod
    def title(self, game: Game) -> str:
        """What a table is playing, without markup."""

    def has_free_seat(self, game: Game) -> bool:
        return game.running and None in game.seats

    @abstractmethod
    async def joining(self, store: Store, game: Game, actor: Actor) -> Callable[[Game], Step[Any]]:
        """What gives this user the free seat, exactly as the table's own button does."""
