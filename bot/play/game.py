"""A channel's game at one moment, who acts on it, and the request that it may hold."""

import hashlib
import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import TypeAdapter

from bot.bots import BOT_LEVELS
from bot.errors import Refusal
from bot.i18n import Text
from bot.markup import STAND_INS
from bot.play.kinds import FREE, KINDS, Kind, Seats, Step
from bot.rules.dice.source import fingerprint
from bot.rules.ending import Ending
from bot.store.records import FORMAT, Event, Json, Result, Row, to_json

__all__ = ["Actor", "Done", "Game", "Stamp", "Step", "chained"]

R = TypeVar("R")
S = TypeVar("S")

SHARED = "game."
"""Begins the actions that all games have, such as undo."""
UNDO, END, RESULT, CORRECTION = "game.undo", "game.end", "game.result", "game.correction"
PINNED_RESULT = "game_result"
"""In the data of each entry but an undo that changes the game's result, and of its closing. The digest covers it."""


TEXT_KEYS = frozenset({"label", "note", "text"})
USER_ENDINGS = ("user", "users")
"""In an event's data, players' words go under a key of `TEXT_KEYS`, and their ids under a key that ends so."""

_LARGE = 16_000
"""Bytes of state: more than a scenario's, and about a mission's with its map."""

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


@dataclass(frozen=True, slots=True)
class Stamp:
    """The game that a button was made for and, if it matters, the version of its state."""

    game_id: str
    version: int | None = None
    request: str = ""
    """The key of the request or claim that it answers."""


@dataclass(frozen=True, slots=True)
class Actor:
    user_id: int
    name: str
    channel_id: int
    guild_id: int | None
    interaction_id: int
    at: datetime
    organiser: bool = False
    """Has Manage Events or Manage Server."""
    seen: Stamp | None = None
    insists: bool = False
    """Has been warned of `Step.objections`, and pressed **Do it anyway**."""


@dataclass(frozen=True, slots=True)
class ConsentRequest:
    """A game holds at most one. It lapses when the state changes, so a yes applies to what was shown, and once."""

    matter: str
    """`area.verb`. A game words it in `Declaration.questions`, and a cog carries it out in an `@on_yes` handler."""
    asker: int
    at: datetime
    key: str
    """Names it in its buttons."""
    data: Json = field(default_factory=dict)
    entry: int = 0
    """The entry that it would undo. It lapses too when another is the next to undo."""
    asker_name: str = ""
    """For an entry that is logged in their name later."""

    @property
    def closes(self) -> bool:
        """Whether a yes closes the game. A matter that does more than that is named `game.end.…`."""
        return self.matter.startswith(END)

    def repeats(self, other: "ConsentRequest") -> bool:
        return (self.matter, self.asker, self.data, self.entry) == (other.matter, other.asker, other.data, other.entry)

    def encode(self) -> str:
        return _ADAPTERS[type(self)].dump_json(self).decode()

    @classmethod
    def decode(cls, stored: str) -> Self:
        return cast(Self, _ADAPTERS[cls].validate_json(stored))


@dataclass(frozen=True, slots=True)
class ResultClaim(ConsentRequest):
    """A result that one player has entered. It counts nowhere until it stands: see `bot/play/results.py`.

    A game holds at most one, beside its request. Nothing that the opponent does makes it lapse.
    """

    disputed: bool = False


_ADAPTERS: dict[type, TypeAdapter[Any]] = {each: TypeAdapter(each) for each in (ConsentRequest, ResultClaim)}


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    channel_id: int
    guild_id: int | None
    created_at: datetime
    updated_at: datetime
    seed: bytes = field(repr=False)
    kind: str = FREE
    state: Any = None
    counter: int = 0
    """Dice rolled from the seed so far. It never goes back."""
    digest: str = ""
    """A hash chained over the log so far: see `chained`."""
    earlier: tuple[Json, ...] = ()
    """For an imported game, the seeds that its earlier events were rolled with."""
    seq: int = 0
    """The number of the last event."""
    version: int = 0
    """Rises whenever the state changes, except by a `Step.aside`, which makes older buttons stale."""
    undo_seq: int = 0
    """The event that undo would take back, or 0."""
    closed_at: datetime | None = None
    request: ConsentRequest | None = None
    """What waits for a player's yes. It is not in the log, and not exported."""
    claim: ResultClaim | None = None
    """Likewise."""
    stored: bool = True
    size: int = 0
    """The length of the state's JSON, by which the cache weighs the game."""

    @classmethod
    def fresh(cls, actor: Actor) -> "Game":
        identity = secrets.token_hex(7)
        return cls(
            identity, actor.channel_id, actor.guild_id, actor.at, actor.at, secrets.token_bytes(32), stored=False
        )

    @classmethod
    def from_row(cls, row: Row) -> "Game":
        columns = {name: row[name] for name in _COLUMNS}
        state = KINDS[row["kind"]].decode(row["state"]) if row["state"] else None
        columns["request"] = ConsentRequest.decode(row["request"]) if row["request"] else None
        columns["claim"] = ResultClaim.decode(row["claim"]) if row["claim"] else None
        return cls(**columns, state=state, earlier=tuple(json.loads(row["earlier"])), size=len(row["state"] or ""))

    def row(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in _COLUMNS},
            "open_in": None if self.closed_at else self.channel_id,
            "format": FORMAT,
            "state": self.encoded_state(),
            **self.waiting_columns(),
            "earlier": to_json(self.earlier),
        }

    def waiting_columns(self) -> dict[str, str | None]:
        waiting = {"request": self.request, "claim": self.claim}
        return {name: each.encode() if each else None for name, each in waiting.items()}

    def encoded_state(self) -> str | None:
        return None if self.kind == FREE else KINDS[self.kind].encode(self.state)

    def state_of(self, kind: Kind[S]) -> S:
        """The state, or a refusal that says how to start such a game."""
        if self.kind != kind.key:
            raise Refusal(kind.missing)
        return cast(S, self.state)

    def seen_by(self, user_id: int) -> "Game":
        """The game without what this user may not see. Closing reveals only what its seed does."""
        if self.kind == FREE or (self.closed_at and KINDS[self.kind].secret_dice):
            return self
        return replace(self, state=KINDS[self.kind].seen_by(self.state, user_id))

    def for_step_by(self, user_id: int) -> "Game":
        """See `Kind.acting`."""
        return self if self.kind == FREE else replace(self, state=KINDS[self.kind].acting(self.state, user_id))

    def open_to(self, user_id: int) -> bool:
        """Whether this user is one of the players, or no game has been started."""
        return self.kind == FREE or user_id in self.players

    def matches(self, stamp: Stamp | None) -> bool:
        if stamp is None:
            return True
        asked = stamp.request in ("", *(each.key for each in (self.request, self.claim) if each))
        return asked and stamp.game_id == self.id and stamp.version in (None, self.version)

    @property
    def large(self) -> bool:
        """Whether its steps and cards could hold up the event loop, and so are worked out in a thread."""
        return self.size > _LARGE

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.seed)

    @property
    def players(self) -> tuple[int, ...]:
        """The people in its seats. The bot is not one, so it is never asked, called or reminded."""
        seated = () if self.kind == FREE else KINDS[self.kind].players(self.state)
        return tuple(user for user in dict.fromkeys(seated) if user not in BOT_LEVELS)

    @property
    def seats(self) -> Seats:
        return () if self.kind == FREE else KINDS[self.kind].seats(self.state)

    def seat_of(self, *users: int) -> int | None:
        """None unless these users have exactly one seat between them."""
        seats = [seat for seat, user in enumerate(self.seats) if user in users]
        return seats[0] if len(seats) == 1 else None

    @property
    def running(self) -> bool:
        """Started, and neither finished nor closed."""
        return self.kind != FREE and not self.closed_at and not KINDS[self.kind].finished(self.state)

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(KINDS[self.kind].awaited(self.state))) if self.running else ()

    def answering(self, request: ConsentRequest | None) -> tuple[int, ...]:
        """Who owes an answer to a request or a claim."""
        return tuple(user for user in self.players if request and user != request.asker and user not in STAND_INS)

    @property
    def owing(self) -> tuple[int, ...]:
        """Who is reminded: those who owe an answer or, with none owed, a move."""
        claim = None if self.claim and self.claim.disputed else self.claim
        return tuple(dict.fromkeys((*self.answering(self.request), *self.answering(claim)))) or self.awaited

    @property
    def ending(self) -> Ending | None:
        return None if self.kind == FREE else KINDS[self.kind].ending(self.state)

    @property
    def result(self) -> Result | None:
        return None if self.kind == FREE else KINDS[self.kind].result(self.state)

    @property
    def pinned_result(self) -> Json | None:
        """Its result as the log holds it, under `PINNED_RESULT`."""
        if (result := self.result) is None:
            return None
        points = [each.points for each in result.seats]
        users = [each.user_id for each in result.seats]
        return {"winner": result.winner, "points": None if None in points else points, "users": users}

    @property
    def origin(self) -> str:
        """The id of the game in which this one was started: its own, unless it was imported after its start."""
        return next((str(stretch["game"]) for stretch in self.earlier if not stretch.get("loose")), self.id)


_COLUMNS = tuple(name for name in Game.__slots__ if name not in ("state", "earlier", "stored", "size"))


_SCALARS = (str, int, float, type(None))


def impersonal(value: Any) -> Any:
    """The data without anything that an erasure could change."""
    if isinstance(value, _SCALARS):  # Most are, and the next test is slow.
        return value
    if isinstance(value, Mapping):
        return {
            key: impersonal(item)
            for key, item in ((str(key), item) for key, item in value.items())
            if key not in TEXT_KEYS and not key.endswith(USER_ENDINGS)
        }
    return [impersonal(item) for item in value] if isinstance(value, list | tuple) else value


def chained(digest: str, event: Event) -> str:
    """The game's digest after an event. It is published when the game closes, and pins each entry and its place."""
    dice = ",".join(f"{face}/{sides}" for sides, face in event.dice)
    data = _canonical(impersonal(event.data))
    pinned = f"{digest}:{event.seq}:{event.interaction_id}:{event.counter}:{dice}:{event.action}:{data}"
    return hashlib.sha256(pinned.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Done(Generic[R]):
    """A step that has been committed, with the game after it."""

    game: Game
    event: Event
    result: R
    closed: Game | None = None
    """The game that it closed, whose seed is now public."""
    finishes: bool = False
    """It is the game's own move that gave it its result."""
    objections: Sequence[Text] = ()
    """See `Step.objections`."""
