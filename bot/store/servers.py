"""The record of which servers have the bot, and which are waiting to be purged."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, select

from bot.store import Store
from bot.store.records import Timer, to_json
from bot.store.tables import PREFERENCES, TIMERS
from bot.store.waiting import PURGE

_INSTALLED = "installed"


def _purge_key(guild_id: int) -> str:
    return f"{PURGE}:{guild_id}"


async def mark_installed(store: Store, guild_ids: Collection[int]) -> None:
    """Record these servers, and cancel their purges."""
    rows = [
        {"scope": "server", "owner_id": each, "guild_id": each, "key": _INSTALLED, "value": to_json(True)}
        for each in guild_ids
    ]
    async with store.database.transaction() as connection:
        await connection.execute(store.database.upsert(PREFERENCES), rows)
        await connection.execute(delete(TIMERS).where(TIMERS.c.key.in_(map(_purge_key, guild_ids))))


async def schedule_purge(store: Store, guild_id: int, due: datetime) -> None:
    await store.timers.set(Timer(_purge_key(guild_id), PURGE, due, guild_id))


async def installed(store: Store) -> set[int]:
    """The recorded servers that have no purge scheduled."""
    rows = await store.database.read(select(PREFERENCES.c.owner_id).filter_by(scope="server", key=_INSTALLED))
    leaving = {timer.guild_id for timer in await store.timers.where(TIMERS.c.kind == PURGE)}
    return {row["owner_id"] for row in rows if row["owner_id"] not in leaving}
