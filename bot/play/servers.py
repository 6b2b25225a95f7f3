"""Which servers the bot has been in, so that one's data can go some time after the bot is removed from it.

A server where Sitrep is only someone's user-installed app is never recorded, and so never purged.
"""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from bot.store import Store, servers

GRACE = timedelta(days=30)


async def joined(store: Store, guild_ids: Collection[int]) -> None:
    if guild_ids:
        await servers.mark_installed(store, guild_ids)


async def left(store: Store, guild_id: int, now: datetime) -> None:
    await servers.schedule_purge(store, guild_id, now + GRACE)


async def reconcile(
    store: Store, present: Callable[[], set[int]], ours: Callable[[int], bool], now: datetime
) -> set[int]:
    """Catch up on what changed while the bot was offline, and return the servers that were not on record.

    `present` includes servers that are only unavailable.
    """
    settled = await servers.installed(store)
    await joined(store, new := set(filter(ours, present() - settled)))
    for guild_id in filter(ours, settled - present()):
        await left(store, guild_id, now)
    return new
