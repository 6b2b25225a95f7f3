"""Which servers the bot has been in, so that one's data can go some time after the bot is removed from it.

A server where Sitrep is only someone's user-installed app is never recorded, and so never purged.
"""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from bot.store import Store
from bot.store.records import Timer, to_json
from bot.store.tables import PREFERENCES, TIMERS
from bot.store.waiting import PURGE

GRACE = timedelta(days=30)

_INSTALLED = "installed"


def _purge_key(guild_id: int) -> str:
    return f"{PURGE}:{guild_id}"


async def joined(store: Store, guild_ids: Collection[int]) -> None:
    if not guild_ids:
        return
    rows = [
        {"scope": "server", "owner_id": each, "guild_id": each, "key": _INSTALLED, "value": to_json(True)}
        for each in guild_ids
    ]
    async with store.database.transaction() as connection:
        await connection.execute(store.database.upsert(PREFERENCES), rows)
        await connection.execute(delete(TIMERS).where(TIMERS.c.key.in_(map(_purge_key, guild_ids))))


async def left(store: Store, guild_id: int, now: datetime) -> None:
    await store.timers.set(Timer(_purge_key(guild_id), PURGE, now + GRACE, guild_id))


async def reconcile(store: Store, present: Callable[[], set[int]], ours: Callable[[int], bool], now: datetime) -> None:
    """Catch up on what changed while the bot was offline. `present` includes servers that are only unavailable."""
    rows = await store.database.read(select(PREFERENCES.c.owner_id).filter_by(scope="server", key=_INSTALLED))
    leaving = {timer.guild_id for timer in await store.timers.where(TIMERS.c.kind == PURGE)}
    settled = {row["owner_id"] for row in rows} - leaving
    await joined(store, set(filter(ours, present() - settled)))
    for guild_id in filter(ours, settled - present()):
        await left(store, guild_id, now)
