"""The stored things that the rest of the bot handles, and their JSON."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeAlias

from sqlalchemy import RowMapping

FORMAT = 1
"""The version of the JSON inside states, events, documents and timers."""

Json = Mapping[str, Any]
Row: TypeAlias = RowMapping
"""A row as it was read: its values by column name."""

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

DROPPED = b""
"""In place of a snapshot that was too large to keep for good. Undo stops at its event."""


@dataclass(frozen=True, slots=True)
class Event:
    seq: int
    action: str
    """`area.verb`, such as `solo.turn`."""
    data: Json
    user_id: int
    user_name: str
    interaction_id: int
    at: datetime
    counter: int
    """The number of this event's first die."""
    dice: tuple[tuple[int, int], ...]
    """(sides, face) of each die that the bot rolled for it."""
    revealing: bool = False
    """Whether it showed dice or secrets, so that undoing it needs the opponent's yes."""
    undo_prev: int | None = None
    """The event to undo after this one: 0 for none, and None if this one cannot be undone."""
    before: bytes | None = field(default=None, repr=False)
    """The snapshot of the state that it changed, or `DROPPED`."""

    @classmethod
    def from_row(cls, row: Row) -> "Event":
        columns = {name: row[name] for name in cls.__slots__ if name in row}
        dice = tuple((sides, face) for sides, face in json.loads(row["dice"]))
        return cls(**{**columns, "data": json.loads(row["data"]), "dice": dice})

    def row(self, game_id: str, once: str | None) -> dict[str, Any]:
        columns = {name: getattr(self, name) for name in self.__slots__}
        columns.update(game_id=game_id, once=once, format=FORMAT, data=to_json(self.data), dice=to_json(self.dice))
        return columns


@dataclass(frozen=True, slots=True)
class Secret:
    key: str
    user_id: int
    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Photo:
    """A JPEG that a game's map is drawn on."""

    key: str
    """Its SHA-256, by which the state and the log name it."""
    user_id: int
    data: bytes = field(repr=False)
    imported: bool = False
    """It came in a game's file, so it counts for the importer's quota and not for this user's."""

    @classmethod
    def of(cls, user_id: int, data: bytes, *, imported: bool = False) -> "Photo":
        return cls(hashlib.sha256(data).hexdigest(), user_id, data, imported)

    def row(self, game_id: str) -> dict[str, Any]:
        return {"game_id": game_id, **asdict(self)}


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"

    @classmethod
    def of(cls, seat: object, winner: object | None) -> "Outcome":
        """For one seat or side, given the one that won, or None for a draw."""
        return cls.DRAWN if winner is None else cls.WON if seat == winner else cls.LOST


@dataclass(frozen=True, slots=True)
class SeatResult:
    user_id: int | None
    """None for the AI or an open seat. Someone who ran both sides is in both seats."""
    outcome: Outcome
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished game came out."""

    seats: tuple[SeatResult, ...]
    detail: Json = field(default_factory=dict)
    """What was played, such as the mission or the difficulty. It holds no user's id or words."""

    @property
    def winner(self) -> int | None:
        """A seat, or None for a draw."""
        return next((seat for seat, each in enumerate(self.seats) if each.outcome is Outcome.WON), None)

    def rows(self, game_id: str, origin: str, finished_at: datetime) -> list[dict[str, Any]]:
        game = {"game_id": game_id, "origin": origin, "finished_at": finished_at}
        stored = {**game, "format": FORMAT, "detail": to_json(self.detail)}
        return [{**stored, "seat": seat, **asdict(result)} for seat, result in enumerate(self.seats)]


@dataclass(frozen=True, slots=True)
class Timer:
    key: str
    kind: str
    due_at: datetime
    guild_id: int | None = None
    channel_id: int | None = None
    user_id: int | None = None
    data: Json = field(default_factory=dict)
    attempts: int = 0
    """How often it has been claimed. More than once means that an earlier try may have got its message out."""
    first_tried_at: datetime | None = None

    @classmethod
    def from_row(cls, row: Row) -> "Timer":
        return cls(**{**{name: row[name] for name in cls.__slots__}, "data": json.loads(row["data"])})

    def row(self) -> dict[str, Any]:
        return {**{name: getattr(self, name) for name in self.__slots__}, "format": FORMAT, "data": to_json(self.data)}

    @property
    def lane(self) -> int:
        """Its channel, or else its server. The timers of one lane run in order."""
        return next((each for each in (self.channel_id, self.guild_id) if each is not None), 0)

    def for_step(self, step: str) -> "Timer":
        """The timer under a key for one of its messages, by which a retry knows not to send that again."""
        return replace(self, key=f"{self.key}/{step}")
