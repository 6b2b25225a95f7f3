"""Which open games wait for whom."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, RowMapping, exists, func, select, update

from bot.store import Store
from bot.store.tables import GAMES, PLAYERS, TIMERS
from bot.store.timers import of_shards

PURGE = "purge"
"""The kind of timer that a server has once it has removed the bot."""


async def games_of(store: Store, user_id: int) -> Sequence[RowMapping]:
    """A user's open games, the longest idle first, except in servers that have removed the bot."""
    columns = (GAMES.c.id, GAMES.c.kind, GAMES.c.guild_id, GAMES.c.channel_id, GAMES.c.updated_at, PLAYERS.c.awaited)
    query = select(*columns).join_from(PLAYERS, GAMES).where(PLAYERS.c.user_id == user_id).order_by(GAMES.c.updated_at)
    removed = exists().where(TIMERS.c.guild_id == GAMES.c.guild_id, TIMERS.c.kind == PURGE)
    return await store.database.read(query.where(~removed))


async def with_one_player(store: Store, guild_id: int, kinds: Collection[str], limit: int) -> Sequence[RowMapping]:
    """A server's open games of these kinds that have one person in them, the latest first."""
    people = select(func.count()).where(PLAYERS.c.game_id == GAMES.c.id).scalar_subquery()
    query = select(GAMES).where(GAMES.c.guild_id == guild_id, GAMES.c.open_in.is_not(None), GAMES.c.kind.in_(kinds))
    return await store.database.read(query.where(people == 1).order_by(GAMES.c.updated_at.desc()).limit(limit))


async def stop_waiting(store: Store, channel_id: int) -> None:
    """Mark nobody as awaited in a channel that has been deleted."""
    games = select(GAMES.c.id).where(GAMES.c.open_in == channel_id)
    await store.database.write(update(PLAYERS).where(PLAYERS.c.game_id.in_(games)).values(awaited=False))


async def bring_forward_keys(store: Store, due: datetime, keys: Collection[str]) -> None:
    await bring_forward(store, due, TIMERS.c.key.in_(keys))


async def bring_forward_in_server(store: Store, due: datetime, guild_id: int | None, kind: str) -> None:
    await bring_forward(store, due, TIMERS.c.kind == kind, TIMERS.c.guild_id == guild_id)


async def bring_forward_on_shards(
    store: Store, due: datetime, kind: str, shard_count: int | None, shard_ids: Sequence[int] | None
) -> None:
    await bring_forward(store, due, TIMERS.c.kind == kind, of_shards(shard_count, shard_ids))


async def bring_forward(store: Store, due: datetime, *which: ColumnElement[bool]) -> None:
    """Make timers fall due no later than this."""
    if await store.database.write(update(TIMERS).where(TIMERS.c.due_at > due, *which).values(due_at=due)):
        store.timers.on_set(due)
