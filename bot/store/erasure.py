"""Finding and removing what is stored about a user or a server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Executable, RowMapping, Table, bindparam, delete, or_, select, union, update

from bot.markup import STAND_INS
from bot.store.database import LOCK_WAIT_SECONDS, Database
from bot.store.history import HAS_SNAPSHOT, PIECE, piece_ends, pieces
from bot.store.records import Secret
from bot.store.tables import (
    DOCUMENTS,
    EVENTS,
    GAMES,
    IMPORTED,
    PHOTOS,
    PLAYERS,
    POSTS,
    PREFERENCES,
    RESULTS,
    SECRETS,
    TIMERS,
)
from bot.store.timers import of_shards

log = logging.getLogger(__name__)

_FLUSH_TRIES = 40


async def games_naming(database: Database, user_id: int) -> Sequence[RowMapping]:
    """Every game that holds a user's id. It scans states and logs: someone can be named in a game and never act.

    It only reads, so it blocks no writer.
    """
    named = union(
        select(EVENTS.c.game_id).where(or_(EVENTS.c.user_id == user_id, EVENTS.c.data.contains(str(user_id)))),
        select(GAMES.c.id).where(GAMES.c.state.contains(str(user_id))),
        select(PLAYERS.c.game_id).filter_by(user_id=user_id),
        select(SECRETS.c.game_id).filter_by(user_id=user_id),
    )
    columns = (GAMES.c[name] for name in ("id", "guild_id", "channel_id", "kind", "created_at", "closed_at"))
    return await database.read(select(*columns).where(GAMES.c.id.in_(named)).order_by(GAMES.c.created_at))


async def authors(database: Database, game_id: str) -> set[int]:
    return {
        row["user_id"] for row in await database.read(select(EVENTS.c.user_id).filter_by(game_id=game_id).distinct())
    }


def free_stand_in(taken: Collection[int]) -> int:
    return next((each for each in STAND_INS if each not in taken), STAND_INS[-1])


def entry_pieces(database: Database, game_id: str, user_id: int | None = None) -> AsyncIterator[Sequence[RowMapping]]:
    """The parts of a log that can be personal, but for its snapshots: of every event, or of those with a user's id."""
    columns = [EVENTS.c[name] for name in ("seq", "user_id", "user_name", "once", "data")]
    naming = [or_(EVENTS.c.user_id == user_id, EVENTS.c.data.contains(str(user_id)))] if user_id else []
    return pieces(database, game_id, columns, *naming)


def snapshot_pieces(database: Database, game_id: str) -> AsyncIterator[Sequence[RowMapping]]:
    return pieces(database, game_id, [EVENTS.c.seq, EVENTS.c.before], HAS_SNAPSHOT)


async def rewrite_events(database: Database, game_id: str, rows: Sequence[dict[str, Any]]) -> None:
    """Each row holds the event's number as `number`, and its new columns."""
    statement = update(EVENTS).where(EVENTS.c.game_id == game_id, EVENTS.c.seq == bindparam("number"))
    for start in range(0, len(rows), PIECE):
        await database.write_all([(statement, rows[start : start + PIECE])])


async def delete_games(database: Database, game_ids: Collection[str], timer_keys: Collection[str] = ()) -> None:
    """Delete games with their events, players, secrets and results. The caller holds their channel's lock.

    A long log goes in pieces, between which other channels can write. Meanwhile its game is neither open nor closed.
    """
    await _run_together(
        database,
        update(GAMES).where(GAMES.c.id.in_(game_ids)).values(open_in=None, closed_at=None),
        delete(PLAYERS).where(PLAYERS.c.game_id.in_(game_ids)),
        delete(RESULTS).where(RESULTS.c.game_id.in_(game_ids)),
        delete(TIMERS).where(TIMERS.c.key.in_(timer_keys)),
    )
    for game_id in set(game_ids):
        # By size as well as number: SQLite overwrites what it deletes, and nobody else can write meanwhile.
        async for last in piece_ends(database, game_id, [EVENTS.c.data, EVENTS.c.dice, EVENTS.c.before]):
            await database.write(delete(EVENTS).where(EVENTS.c.game_id == game_id, EVENTS.c.seq <= last))
        await database.write(delete(GAMES).filter_by(id=game_id))


async def incomplete_games(database: Database, shard_count: int | None, shard_ids: Sequence[int] | None) -> list[str]:
    """The games on these shards that are neither open nor closed."""
    query = select(GAMES.c.id).filter_by(open_in=None, closed_at=None)
    return [row["id"] for row in await database.read(query.where(of_shards(shard_count, shard_ids, GAMES)))]


async def delete_incomplete_games(database: Database, channel_id: int) -> None:
    """Delete a channel's games that are neither open nor closed: what an import or a deletion left when cut short."""
    query = select(GAMES.c.id).filter_by(channel_id=channel_id, open_in=None, closed_at=None)
    if left := [row["id"] for row in await database.read(query)]:
        await delete_games(database, left)


async def delete_user_data(database: Database, user_id: int, private_channels: Collection[int]) -> None:
    """Delete a user's secrets, photos, documents, timers, posts and settings, and those of their direct messages."""
    mentioned = str(user_id)
    await _run_together(
        database,
        delete(SECRETS).filter_by(user_id=user_id),
        delete(PHOTOS).filter_by(user_id=user_id),
        update(IMPORTED).filter_by(user_id=user_id).values(user_id=None),
        delete(DOCUMENTS).filter_by(user_id=user_id),
        delete(DOCUMENTS).filter_by(kind="draft").where(DOCUMENTS.c.data.contains(mentioned)),
        delete(TIMERS).where(or_(TIMERS.c.user_id == user_id, TIMERS.c.data.contains(mentioned))),
        delete(POSTS).where(or_(POSTS.c.user_id == user_id, POSTS.c.data.contains(mentioned))),
        delete(PREFERENCES).filter_by(scope="user", owner_id=user_id),
        delete(PREFERENCES).filter_by(scope="channel").where(PREFERENCES.c.owner_id.in_(private_channels)),
    )


async def delete_server_settings(database: Database, guild_id: int) -> None:
    await _run_together(
        database,
        delete(TIMERS).filter_by(guild_id=guild_id),
        delete(POSTS).filter_by(guild_id=guild_id),
        delete(DOCUMENTS).filter_by(user_id=guild_id),
        delete(PREFERENCES).filter_by(guild_id=guild_id),
        delete(PREFERENCES).filter_by(scope="server", owner_id=guild_id),
    )


async def _run_together(database: Database, *statements: Executable) -> None:
    await database.transact(lambda connection: [*map(connection.execute, statements)])


def _checkpoint(connection: Connection) -> bool:
    """Whether the log is now empty."""
    connection.exec_driver_sql("PRAGMA busy_timeout=20")
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={LOCK_WAIT_SECONDS * 1000}")


async def flush(database: Database) -> None:
    """Empty SQLite's write-ahead log, which would keep deleted rows until it is next overwritten.

    That must wait for every reader, and nobody can write while it does. So it gives up quickly, and tries again.
    """
    if database.shared:
        return
    for _try in range(_FLUSH_TRIES):
        if await database.transact(_checkpoint):
            return
        await asyncio.sleep(0.25)
    log.warning("A long read kept the write-ahead log from being emptied: erased rows stay in it until overwritten")


async def rows_of(database: Database, table: Table, user_id: int, *columns: str) -> Sequence[RowMapping]:
    """These columns of a user's documents, timers, posts or secrets."""
    return await database.read(select(*(table.c[name] for name in columns)).where(table.c.user_id == user_id))


async def each_document(database: Database, user_id: int) -> AsyncIterator[RowMapping]:
    query = select(*(DOCUMENTS.c[name] for name in ("kind", "name", "saved_at", "data"))).filter_by(user_id=user_id)
    for key in await rows_of(database, DOCUMENTS, user_id, "kind", "name"):
        for row in await database.read(query.filter_by(**key)):
            yield row


async def timers_of(database: Database, user_id: int) -> Sequence[RowMapping]:
    return await rows_of(database, TIMERS, user_id, "kind", "due_at", "guild_id", "channel_id", "data")


async def posts_of(database: Database, user_id: int) -> Sequence[RowMapping]:
    return await rows_of(database, POSTS, user_id, "id", "guild_id", "expires_at", "data")


async def each_secret(database: Database, user_id: int) -> AsyncIterator[Secret]:
    for key in await rows_of(database, SECRETS, user_id, "game_id", "key"):
        for row in await database.read(select(SECRETS).filter_by(**key)):
            yield Secret(row["key"], user_id, row["name"], row["data"])


def event_pieces_by(database: Database, game_id: str, user_id: int) -> AsyncIterator[Sequence[RowMapping]]:
    columns = [EVENTS.c[name] for name in ("seq", "at", "user_name", "interaction_id", "action", "data", "dice")]
    return pieces(database, game_id, columns, EVENTS.c.user_id == user_id)
