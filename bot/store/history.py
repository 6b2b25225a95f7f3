"""Reading a log: a page at constant cost, or all of it in pieces and in little memory."""

import asyncio
import json
import pickle
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from typing import Any, overload

from cachetools import LRUCache
from sqlalchemy import ColumnElement, RowMapping, case, exists, func, literal, select, text

from bot.store.database import Database
from bot.store.records import DROPPED, Event, to_json
from bot.store.tables import EVENTS, GAMES

PIECE = 250
PIECE_BYTES = 2**20
"""A piece ends with the event that takes it past this, however few it holds."""
_WITHOUT_SNAPSHOT = tuple(column for column in EVENTS.c if column.name != "before")

HAS_SNAPSHOT = func.length(EVENTS.c.before) > 0
"""One that has not been dropped."""

_BLOCK_BYTES = 2**16


class EventView(Sequence[Event]):
    """Events that are made one at a time, as they are asked for."""

    def __init__(self, make: Callable[[int], Event], positions: range) -> None:
        self._make = make
        self._positions = positions

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Event]:
        return map(self._make, self._positions)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> "EventView": ...
    def __getitem__(self, index: int | slice) -> "Event | EventView":
        if isinstance(index, slice):
            return EventView(self._make, self._positions[index])
        return self._make(self._positions[index])


class PackedLog:
    """Events in compressed blocks. The pickles are only ever its own, and never leave memory."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]
        """The position of each block's first event, and last of the first that is still loose."""
        self._loose: list[bytes] = []
        self._loose_bytes = 0
        self._unpacked: LRUCache[int, list[bytes]] = LRUCache(2)

    def __len__(self) -> int:
        return self._starts[-1] + len(self._loose)

    def append(self, event: Event) -> None:
        self._loose.append(pickle.dumps([getattr(event, name) for name in Event.__slots__]))
        self._loose_bytes += len(self._loose[-1])
        if self._loose_bytes >= _BLOCK_BYTES:
            self._blocks.append(zlib.compress(pickle.dumps(self._loose), 1))
            self._starts.append(len(self))
            self._loose, self._loose_bytes = [], 0

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            self.append(event)

    @property
    def events(self) -> EventView:
        return EventView(self._event, range(len(self)))

    def _event(self, position: int) -> Event:
        number = bisect_right(self._starts, position) - 1
        if number == len(self._blocks):
            block = self._loose
        elif number in self._unpacked:
            block = self._unpacked[number]
        else:
            block = self._unpacked[number] = pickle.loads(zlib.decompress(self._blocks[number]))
        return Event(*pickle.loads(block[position - self._starts[number]]))


def with_previous(events: Sequence[Event]) -> Iterator[tuple[Event, Event | None]]:
    """Each event with the earlier one that it `follows`, if that is among them."""
    positions: dict[int, int] = {}
    for position, event in enumerate(events):
        follows = event.data.get("follows")
        found = positions.get(follows) if isinstance(follows, int) else None
        yield event, None if found is None else events[found]
        positions[event.seq] = position


async def last_closed(database: Database, channel_id: int, user_id: int) -> str | None:
    """The id of the game that closed last in a channel, passing over logs that hold only other people's loose rolls.

    Interactions' ids rise even if the host's clock does not.
    """
    closing = (EVENTS.c.game_id == GAMES.c.id) & (EVENTS.c.seq == GAMES.c.seq)
    own = EVENTS.alias()
    matters = GAMES.c.state.is_not(None) | exists().where(own.c.game_id == GAMES.c.id, own.c.user_id == user_id)
    query = select(GAMES.c.id).join(EVENTS, closing).where(GAMES.c.channel_id == channel_id)
    query = query.where(GAMES.c.closed_at.is_not(None))
    rows = await database.read(query.order_by(matters.desc(), EVENTS.c.interaction_id.desc()).limit(1))
    return rows[0]["id"] if rows else None


async def last_by(database: Database, game_id: str, user_id: int) -> int:
    """The number of a user's latest event, or 0."""
    query = select(func.max(EVENTS.c.seq).label("seq")).filter_by(user_id=user_id, game_id=game_id)
    return (await database.read(query))[0]["seq"] or 0


async def last_name(database: Database, user_id: int, guild_id: int | None, channel_id: int) -> str:
    """A user's name when they last acted in this server or private chat, or "". An imported log could say anything."""
    here = GAMES.c.guild_id == guild_id if guild_id else GAMES.c.channel_id == channel_id
    query = select(EVENTS.c.user_name).join(GAMES).where(EVENTS.c.user_id == user_id, here, GAMES.c.earlier == "[]")
    rows = await database.read(query.order_by(EVENTS.c.interaction_id.desc()).limit(1))
    return rows[0]["user_name"] if rows else ""


async def undone(database: Database, game_id: str, seqs: Iterable[int]) -> dict[int, int]:
    """Those of these events that were undone, each with the event that undid it."""
    query = select(EVENTS.c.seq, EVENTS.c.data).where(
        text("action = 'game.undo'"),  # A literal, or the partial index would not be used.
        EVENTS.c.game_id == game_id,
        EVENTS.c.data.in_([to_json({"seq": seq}) for seq in seqs]),
    )
    return {json.loads(row["data"])["seq"]: row["seq"] for row in await database.read(query)}


async def piece_ends(
    database: Database, game_id: str, columns: Sequence[ColumnElement[Any]], *which: ColumnElement[bool], first: int = 1
) -> AsyncIterator[int]:
    """Divides a log into pieces by what these columns weigh, and gives the number of each one's last event."""
    weights = (func.coalesce(func.length(each), 0) for each in columns if each.name in ("data", "dice", "before"))
    sizes = select(EVENTS.c.seq, sum(weights, literal(0)).label("size")).where(EVENTS.c.game_id == game_id, *which)
    while ahead := await database.read(sizes.where(EVENTS.c.seq >= first).order_by(EVENTS.c.seq).limit(PIECE)):
        filled = 0
        for row in ahead:
            filled += row["size"]
            if filled >= PIECE_BYTES or row is ahead[-1]:
                yield row["seq"]
                first, filled = row["seq"] + 1, 0


async def pieces(
    database: Database, game_id: str, columns: Sequence[ColumnElement[Any]], *which: ColumnElement[bool], first: int = 1
) -> AsyncIterator[Sequence[RowMapping]]:
    """A log's rows in order, a few at a time, so that other work can run in between and memory stays small."""
    query = select(*columns).where(EVENTS.c.game_id == game_id, *which).order_by(EVENTS.c.seq)
    async for last in piece_ends(database, game_id, columns, *which, first=first):
        yield await database.read(query.where(EVENTS.c.seq.between(first, last)))
        first = last + 1


async def recent(database: Database, game_id: str, last: int, within: int) -> list[Event]:
    """The last events without their undo snapshots, in order. Fewer if they weigh more than a piece."""
    near = EVENTS.c.game_id == game_id, EVENTS.c.seq.between(last - within, last)
    weight = func.sum(func.length(EVENTS.c.data) + func.length(EVENTS.c.dice)).over(order_by=EVENTS.c.seq.desc())
    filled = select(EVENTS.c.seq, weight.label("size")).where(*near).subquery()
    fitting = EVENTS.c.seq.in_(select(filled.c.seq).where(filled.c.size <= PIECE_BYTES))
    query = select(*_WITHOUT_SNAPSHOT).where(*near, fitting).order_by(EVENTS.c.seq)
    return [*map(Event.from_row, await database.read(query))]


async def events_between(database: Database, game_id: str, first: int, last: int) -> Sequence[Event]:
    """Any number of events without their undo snapshots. Going through them is slow: do it in a thread."""
    log = PackedLog()
    async for rows in pieces(database, game_id, _WITHOUT_SNAPSHOT, EVENTS.c.seq <= last, first=first):
        await asyncio.to_thread(log.extend, map(Event.from_row, rows))
    return log.events


async def snapshots(database: Database, game_id: str, seqs: Sequence[int], room: int) -> tuple[dict[int, bytes], bool]:
    """The undo snapshots of these events, in this order until `room` is full or one is dropped, and if that is all."""
    found: dict[int, bytes] = {}
    for start in range(0, len(seqs), PIECE):
        piece = seqs[start : start + PIECE]
        query = select(EVENTS.c.seq, func.length(EVENTS.c.before).label("size")).where(EVENTS.c.game_id == game_id)
        sizes = {row["seq"]: row["size"] for row in await database.read(query.where(EVENTS.c.seq.in_(piece)))}
        kept = piece[: next((place for place, seq in enumerate(piece) if sizes.get(seq) == 0), None)]
        fitting = [seq for seq in kept if sizes.get(seq) and (room := room - sizes[seq]) >= 0]
        query = query.with_only_columns(EVENTS.c.seq, EVENTS.c.before).where(EVENTS.c.seq.in_(fitting))
        found |= {row["seq"]: row["before"] for row in await database.read(query)}
        if room < 0 or len(kept) < len(piece):
            return found, False
    return found, True


async def state_after(database: Database, game_id: str, seq: int) -> tuple[bytes | None, bool]:
    """The first snapshot after an event, or None if the game's state is the nearest, and whether it is surely that
    event's state. An undo or a change of seat leaves no snapshot of what it replaced."""
    later = EVENTS.c.game_id == game_id, EVENTS.c.seq > seq
    traceless = EVENTS.c.undo_prev.is_(None) & ~EVENTS.c.revealing & (EVENTS.c.action != "game.end")
    first = select(EVENTS.c.seq, EVENTS.c.before).where(*later).order_by(EVENTS.c.seq).limit(1)
    kept = await database.read(first.where(EVENTS.c.before.is_not(None)))
    if kept and kept[0]["before"] == DROPPED:
        return None, False
    lost = await database.read(first.where(traceless))
    return kept[0]["before"] if kept else None, not lost or bool(kept and kept[0]["seq"] < lost[0]["seq"])


async def shown_after(database: Database, game_id: str, seq: int, players: Sequence[int]) -> bool:
    """Whether a later event showed dice or secrets. An onlooker's roll that changed nothing does not count."""
    in_play = EVENTS.c.user_id.in_(players) | EVENTS.c.before.is_not(None)
    query = select(EVENTS.c.seq).where(EVENTS.c.game_id == game_id, EVENTS.c.seq > seq, EVENTS.c.revealing, in_play)
    return bool(await database.read(query.limit(1)))


async def standing_changes(database: Database, game_id: str, last: int) -> list[tuple[int, int]]:
    """The number and the user of each event up to `last` that has an undo snapshot and was not undone, in order."""
    undo = EVENTS.c.action == "game.undo"
    query = select(EVENTS.c.seq, EVENTS.c.user_id, case((undo, EVENTS.c.data)).label("undid"))
    query = query.where(EVENTS.c.game_id == game_id, undo | HAS_SNAPSHOT).order_by(EVENTS.c.seq)
    changes: list[tuple[int, int]] = []
    for start in range(1, last + 1, PIECE):
        for row in await database.read(query.where(EVENTS.c.seq.between(start, min(start + PIECE - 1, last)))):
            if row["undid"] is None:
                changes.append((row["seq"], row["user_id"]))
            else:
                del changes[bisect_left(changes, (int(json.loads(row["undid"])["seq"]), 0)) :]
    return changes
