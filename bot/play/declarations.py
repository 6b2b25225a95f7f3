"""What a game tells the shared code about itself, and how those declarations are found.

Each package in `bot/games` has a `declaration.py` that defines `DECLARATION`, and so have the map and the league.
"""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.play.game import Actor, ConsentRequest, Game, ResultClaim, Step
from bot.play.hosts import Host
from bot.play.kinds import Kind, declaration_modules
from bot.play.lobby import Contest, QuickStart
from bot.play.reporter import Reporter
from bot.present.card import Button, Card, Field, Question
from bot.rules.dice.source import Dice
from bot.rules.ending import Ending
from bot.store import Store
from bot.store.records import Event, Json, Secret

K = TypeVar("K")
V = TypeVar("V")

AI, UNNAMED = -1, -2
"""Owners that are not users. `UNNAMED` is an enemy model whose player the roll did not name."""


@dataclass(frozen=True, slots=True)
class Shares:
    """What one event adds to its owners' luck."""

    dice: list[tuple[int, int, int]] = field(default_factory=list)
    """(owner, sides, face)."""
    results: list[tuple[int, Fraction, bool]] = field(default_factory=list)
    """(owner, the chance of going well for them, whether it did)."""
    typed: bool = False


def divided(event: Event, user: int, claims: Iterable[tuple[int, int]] = ()) -> list[tuple[int, int, int]]:
    """The event's dice: the d6 that are claimed as (owner, face), and the rest as the user's."""
    left, dice = Counter(event.dice), []
    for owner, face in claims:
        if left[6, face]:
            left[6, face] -= 1
            dice.append((owner, 6, face))
    return dice + [(user, sides, face) for sides, face in left.elements()]


class SecretFile(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def data(self) -> bytes: ...


class Keeper(Protocol):
    """Something with tables of its own, which a user's export, their erasure and a server's purge must reach."""

    async def records(self, store: Store, user_id: int) -> Sequence[Json]: ...

    def secrets(self, store: Store, user_id: int) -> AsyncIterator[Secret]: ...

    async def erase_user(self, store: Store, user_id: int, now: datetime) -> None: ...

    async def erase_server(self, store: Store, guild_id: int) -> None: ...


class Claimable(NamedTuple):
    """A way to enter a result, which a game raises with `results.claim`."""

    text: Callable[[Game, ResultClaim], str]
    """The result that is claimed, as Markdown."""
    step: Callable[[Game, ResultClaim, Dice], Step[Any]]
    """Gives the game that result, from whatever state it has reached since."""


@dataclass(frozen=True, slots=True)
class Declaration:
    """`log_lines`, `dice_owners` and `replays` are keyed by an action (`solo.turn`) or by a whole area (`solo`)."""

    kinds: Mapping[Kind[Any], Callable[[Game], Card]]
    """Each kind with its public status card. The kind itself holds its seats, erasure, private parts and result."""
    log_lines: Mapping[str, Callable[[Event], str]]
    """Markdown for the log: a line or a few, without the author."""
    dice_owners: Mapping[str, Callable[[Event, Event | None], Shares]] = field(default_factory=dict)
    """Whose an event's dice and results are, given the event that it `follows`. By default they are its author's."""
    replays: Mapping[str, Callable[[Event, Event | None], bool]] = field(default_factory=dict)
    """Whether an event's outcome follows from its dice, given the one that it `follows`. It may raise `UNREADABLE`."""
    secret_files: Sequence[Callable[[Secret], SecretFile | None]] = ()
    """How a secret appears in its owner's data export, or None for one that this game did not make."""
    questions: Mapping[str, Callable[[Game, ConsentRequest], Question]] = field(default_factory=dict)
    """How each matter that takes the opponent's yes is put to them."""
    positions: Mapping[Kind[Any], Callable[[Game], Sequence[Field]]] = field(default_factory=dict)
    """The final position of a game that was cut short. By default it is the fields of its status card."""
    sequels: Mapping[Kind[Any], Callable[[Game], Sequence[Button]]] = field(default_factory=dict)
    """What the end card of a game with an `Ending` offers first, such as a rematch."""
    hosts: Mapping[str, Host] = field(default_factory=dict)
    """How a league plays this game, by the key that `/league new` takes and each league stores."""
    keepers: Mapping[str, Keeper] = field(default_factory=dict)
    """By the name of their section in a user's export."""
    claims: Mapping[str, Claimable] = field(default_factory=dict)
    """By their matter."""
    organisers: Sequence[Callable[[Store, Game], Awaitable[Sequence[int]]]] = ()
    """The users who organise a game, such as its league's. Those who are not playing it are called to a dispute."""
    vetoes: Sequence[Callable[[Store, Game, Actor], Awaitable[None]]] = ()
    """Each raises a `Refusal` if an organiser has a stake in a game that they do not play, so may not change it."""
    result_checks: Sequence[Callable[[Store, Game, Actor], Awaitable[None]]] = ()
    """Each raises a `Refusal` if the game may not have the result or the claim that this user is giving it."""
    claim_facts: Mapping[Kind[Any], Callable[[Game, Ending], Sequence[str]]] = field(default_factory=dict)
    """What a game knows that bears on a claim made with `/game result`, as lines of Markdown."""
    quick_starts: Mapping[str, QuickStart] = field(default_factory=dict)
    """What `/play` starts with one tap, by a short key that its buttons keep."""
    contests: Mapping[str, Contest] = field(default_factory=dict)
    """What `/play` finds a rival for, likewise."""
    reporters: Mapping[Kind[Any], Reporter[Any]] = field(default_factory=dict)
    """What each kind gives to its battle report."""


@cache
def load_games() -> Declaration:
    """All the games' declarations as one. Start-up calls it, and so does the first lookup in a script with no bot."""
    return combined([module.DECLARATION for module in declaration_modules()])


def combined(games: Sequence[Declaration]) -> Declaration:
    return Declaration(
        _merged(game.kinds for game in games),
        _merged(game.log_lines for game in games),
        _merged(game.dice_owners for game in games),
        _merged(game.replays for game in games),
        [read for game in games for read in game.secret_files],
        questions=_merged(game.questions for game in games),
        positions=_merged(game.positions for game in games),
        sequels=_merged(game.sequels for game in games),
        hosts=_merged(game.hosts for game in games),
        keepers=_merged(game.keepers for game in games),
        claims=_merged(game.claims for game in games),
        organisers=[find for game in games for find in game.organisers],
        vetoes=[veto for game in games for veto in game.vetoes],
        result_checks=[check for game in games for check in game.result_checks],
        claim_facts=_merged(game.claim_facts for game in games),
        quick_starts=_merged(game.quick_starts for game in games),
        contests=_merged(game.contests for game in games),
        reporters=_merged(game.reporters for game in games),
    )


def _merged(mappings: Iterable[Mapping[K, V]]) -> dict[K, V]:
    merged: dict[K, V] = {}
    for mapping in mappings:
        if shared := merged.keys() & mapping.keys():
            raise ValueError(f"two games declare {shared.pop()}")
        merged.update(mapping)
    return merged


def for_action(declared: Mapping[str, V], action: str) -> V | None:
    """The entry for this action, or else for its area."""
    return declared.get(action) or declared.get(action.partition(".")[0])
