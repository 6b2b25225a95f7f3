"""Finishes or clears, at a start, what the last stop cut short."""

import logging
from collections.abc import Sequence
from datetime import datetime

from bot.play.erasure import ERASURE
from bot.store import Store, erasure, waiting

log = logging.getLogger(__name__)


async def recover(store: Store, shard_count: int | None, shard_ids: Sequence[int] | None, now: datetime) -> None:
    """Call it before any command is served. It leaves other shards alone, where an import may be under way."""
    if left := await erasure.incomplete_games(store.database, shard_count, shard_ids):
        log.info("Clearing %d games whose import or deletion was cut short", len(left))
        await erasure.delete_games(store.database, left)
        await erasure.flush(store.database)
    await waiting.bring_forward_on_shards(store, now, ERASURE, shard_count, shard_ids)
    await store.documents.sweep(now)
