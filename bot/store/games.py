"""Games, their logs and their results: reading them, and committing changes in groups."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Executable, RowMapping, bindparam, delete, exists, func, insert, select, update

from bot.store.database import Batcher, Conflict, Database, Unstorable
from bot.store.records import DROPPED, Event, Outcome, Result, SeatResult, Secret
from bot.store.tables import EVENTS, GAMES, IMPORTED, PHOTOS, PLAYERS, RESULTS, SECRETS, TIMERS

Rows = list[dict[str, Any]]

LARGE_SNAPSHOT = 40_000
LARGE_SNAPSHOTS_KEPT = 20
"""No quota counts moves, and players decide how large a state is. So a game keeps only its latest large snapshots."""

_OPEN_GAMES = select(GAMES).where(GAMES.c.open_in.in_(bindparam("channels", expanding=True)))
_UPDATE_GAME = update(GAMES).where(GAMES.c.id == bindparam("game"))
_DROP_RESULTS = delete(RESULTS).where(RESULTS.c.game_id == bindparam("game"), RESULTS.c.seat >= bindparam("seats"))
_COUNTS = (RESULTS.c.origin == RESULTS.c.game_id) | exists().where(
    EVENTS.c.game_id == RESULTS.c.game_id,
    EVENTS.c.user_id == RESULTS.c.user_id,
    EVENTS.c.once.is_not(None),
    EVENTS.c.before.is_not(None) | (EVENTS.c.action == "game.import"),
)
"""Whether a result's row counts for its user: it is the original, or they imported the copy or have played in it."""


def _drop_a_snapshot() -> Executable:
    """It empties the latest of a `game`'s large snapshots beyond those that are kept."""
    log = EVENTS.alias()
    large = select(log.c.seq).where(log.c.game_id == bindparam("game"), func.length(log.c.before) > LARGE_SNAPSHOT)
    spare = large.order_by(log.c.seq.desc()).offset(LARGE_SNAPSHOTS_KEPT).limit(1).scalar_subquery()
    return update(EVENTS).where(EVENTS.c.game_id == bindparam("game"), EVENTS.c.seq == spare).values(before=DROPPED)


@dataclass(slots=True)
class Change:
    """Rows that are stored together or not at all. The fields are applied in this order."""

    advanced: Rows = field(default_factory=list)
    """Games with a new event and the same state: `game` and the columns that track the log."""
    updated: Rows = field(default_factory=list)
    """Games in full, with their id as `game`."""
    requests: Rows = field(default_factory=list)
    """A `game`, its `request` and its `claim`."""
    created: Rows = field(default_factory=list)
    imported: Rows = field(default_factory=list)
    events: Rows = field(default_factory=list)
    dropped_snapshots: Rows = field(default_factory=list)
    """Each `game` whose new event has a large snapshot, which takes the place of an older one."""
    dropped_players: Rows = field(default_factory=list)
    players: Rows = field(default_factory=list)
    dropped_secrets: Rows = field(default_factory=list)
    secrets: Rows = field(default_factory=list)
    photos: Rows = field(default_factory=list)
    dropped_timers: Rows = field(default_factory=list)
    timers: Rows = field(default_factory=list)
    dropped_results: Rows = field(default_factory=list)
    """A `game`, and how many of its `seats` keep a result."""
    results: Rows = field(default_factory=list)


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._statements: dict[str, Executable] = {
            "advanced": _UPDATE_GAME,
            "updated": _UPDATE_GAME,
            "requests": _UPDATE_GAME,
            "created": insert(GAMES),
            "imported": insert(IMPORTED),
            "events": insert(EVENTS),
            "dropped_snapshots": _drop_a_snapshot(),
            "dropped_players": delete(PLAYERS).where(PLAYERS.c.game_id == bindparam("game")),
            "players": insert(PLAYERS),
            "dropped_secrets": delete(SECRETS).where(SECRETS.c.game_id == bindparam("game")),
            "secrets": database.upsert(SECRETS),
            "photos": database.upsert(PHOTOS),
            "dropped_timers": delete(TIMERS).where(TIMERS.c.key == bindparam("timer")),
            "timers": database.upsert(TIMERS),
            "dropped_results": _DROP_RESULTS,
            "results": database.upsert(RESULTS, keeping=["finished_at"]),
        }
        self._commits: Batcher[Change, None] = Batcher(self._commit_together)
        self._lookups: Batcher[int, RowMapping | None] = Batcher(self._open_games)

    async def commit(self, change: Change) -> None:
        """Returns once the change is on disk. Changes that are waiting share one transaction."""
        await self._commits.ask(change)

    async def _commit_together(self, changes: list[Change]) -> list[Exception | None]:
        writes = [
            (statement, rows)
            for part, statement in self._statements.items()
            if (rows := [row for change in changes for row in getattr(change, part)])
        ]
        try:
            await self._database.write_all(writes)
        except (Conflict, Unstorable) as fault:
            if len(changes) == 1:
                return [fault]
            half = len(changes) // 2
            return await self._commit_together(changes[:half]) + await self._commit_together(changes[half:])
        except Exception as error:  # Returned, not raised: the other half of a split batch may be committed.
            return [error] * len(changes)
        return [None] * len(changes)

    async def open_in(self, channel_id: int) -> RowMapping | None:
        return await self._lookups.ask(channel_id)

    async def _open_games(self, channels: list[int]) -> list[RowMapping | None]:
        found = {row["open_in"]: row for row in await self._database.read(_OPEN_GAMES, {"channels": channels})}
        return [found.get(channel) for channel in channels]

    async def by_id(self, game_id: str) -> RowMapping | None:
        return next(iter(await self.where(GAMES.c.id == game_id)), None)

    async def closed_among(self, game_ids: Collection[str]) -> Sequence[RowMapping]:
        return await self.where(GAMES.c.id.in_(game_ids), GAMES.c.closed_at.is_not(None))

    async def ids_by_channel(self, guild_id: int) -> dict[int, list[str]]:
        """Every game of a server, open or not."""
        found: dict[int, list[str]] = {}
        for row in await self._database.read(select(GAMES.c.id, GAMES.c.channel_id).filter_by(guild_id=guild_id)):
            found.setdefault(row["channel_id"], []).append(row["id"])
        return found

    async def last_updated(self) -> datetime | None:
        """When any game last changed."""
        (row,) = await self._database.read(select(func.max(GAMES.c.updated_at).label("latest")))
        latest: datetime | None = row["latest"]
        return latest

    async def where(self, *conditions: ColumnElement[bool], limit: int | None = None) -> Sequence[RowMapping]:
        """Games, the newest first. Code outside the store uses the named queries."""
        query = select(GAMES).where(*conditions).order_by(GAMES.c.created_at.desc()).limit(limit)
        return await self._database.read(query)

    async def events(self, game_id: str, first: int = 1, last: int | None = None) -> list[Event]:
        """A stretch of a game's log, both ends included."""
        query = select(EVENTS).where(EVENTS.c.game_id == game_id, EVENTS.c.seq >= first).order_by(EVENTS.c.seq)
        if last is not None:
            query = query.where(EVENTS.c.seq <= last)
        return [Event.from_row(row) for row in await self._database.read(query)]

    async def event(self, game_id: str, seq: int) -> Event | None:
        return next(iter(await self.events(game_id, seq, seq)), None)

    async def applied(self, once: str) -> tuple[str, Event] | None:
        """The game and event that an interaction or a single-use button has already produced."""
        rows = await self._database.read(select(EVENTS).where(EVENTS.c.once == once))
        return (rows[0]["game_id"], Event.from_row(rows[0])) if rows else None

    async def secret(self, game_id: str, key: str) -> Secret | None:
        rows = await self._database.read(select(SECRETS).where(SECRETS.c.game_id == game_id, SECRETS.c.key == key))
        return Secret(key, rows[0]["user_id"], rows[0]["name"], rows[0]["data"]) if rows else None

    async def secret_owners(self, game_id: str) -> dict[str, int]:
        """The key of each secret that a game keeps, with its user."""
        rows = await self._database.read(select(SECRETS.c.key, SECRETS.c.user_id).filter_by(game_id=game_id))
        return {row["key"]: row["user_id"] for row in rows}


@dataclass(frozen=True, slots=True)
class StoredResult:
    game_id: str
    kind: str
    guild_id: int | None
    channel_id: int
    finished_at: datetime
    """A corrected score leaves it as it is."""
    origin: str
    """The game that this one is an imported copy of, or its own id."""
    result: Result

    @property
    def imported(self) -> bool:
        """Then it is only as trustworthy as the file that it came from."""
        return self.origin != self.game_id


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_game(self, game_id: str) -> StoredResult | None:
        return (await self.of_games([game_id])).get(game_id)

    async def of_games(self, game_ids: Collection[str]) -> dict[str, StoredResult]:
        """By id, those that are finished. An imported copy has another id, so it never changes what this gives."""
        return {each.game_id: each for each in await self._where(RESULTS.c.game_id.in_(game_ids))}

    async def of_user(self, user_id: int, kind: str | None = None) -> list[StoredResult]:
        """The oldest first, and each game once: the original if it has a result, or else the first copy to get one.

        A file can name anyone, so a copy counts only for a user who imported it or has played in it since.
        """
        theirs = select(RESULTS.c.game_id).filter_by(user_id=user_id).where(_COUNTS)
        counted: dict[str, StoredResult] = {}
        for each in sorted(await self._where(RESULTS.c.game_id.in_(theirs)), key=attrgetter("imported")):
            if kind in (None, each.kind):
                counted.setdefault(each.origin, each)
        return sorted(counted.values(), key=attrgetter("finished_at"))

    async def only_named(self, user_id: int) -> set[tuple[str, int]]:
        """Each imported copy with a result of this user's, with each player for whom it does not count."""
        own = RESULTS.alias()
        query = select(RESULTS.c.game_id, RESULTS.c.user_id).where(RESULTS.c.user_id.is_not(None), ~_COUNTS)
        query = query.where(RESULTS.c.game_id.in_(select(own.c.game_id).where(own.c.user_id == user_id)))
        return {(row["game_id"], row["user_id"]) for row in await self._database.read(query)}

    async def with_copies(self, user_id: int) -> list[StoredResult]:
        """Every result that names a user, the oldest first. To count them, use `of_user`."""
        return await self._where(RESULTS.c.game_id.in_(select(RESULTS.c.game_id).filter_by(user_id=user_id)))

    async def _where(self, condition: ColumnElement[bool]) -> list[StoredResult]:
        query = select(RESULTS, GAMES.c.kind, GAMES.c.guild_id, GAMES.c.channel_id).join_from(RESULTS, GAMES)
        rows = await self._database.read(query.where(condition).order_by(RESULTS.c.game_id, RESULTS.c.seat))
        found = [_stored(list(seats)) for _game, seats in groupby(rows, itemgetter("game_id"))]
        return sorted(found, key=attrgetter("finished_at"))


def _stored(rows: Sequence[RowMapping]) -> StoredResult:
    seats = tuple(SeatResult(row["user_id"], Outcome(row["outcome"]), row["points"]) for row in rows)
    game = {name: rows[0][name] for name in StoredResult.__slots__ if name != "result"}
    return StoredResult(**game, result=Result(seats, json.loads(rows[0]["detail"])))
