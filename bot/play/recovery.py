"""Work for a start: what the last stop cut short, and the results of games that have none stored."""

import logging
from collections.abc import Sequence
from datetime import datetime

from bot.play.actions import Play
from bot.play.changes import stage_result
from bot.play.erasure import ERASURE
from bot.play.game import Actor, Game
from bot.store import Store, erasure, waiting
from bot.store.games import Change
from bot.store.records import Timer

log = logging.getLogger(__name__)


BACKFILL_RESULT = "backfill-result"
"""The kind of timer that migration 0002 leaves for each stored game."""


async def recover(store: Store, shard_count: int | None, shard_ids: Sequence[int] | None, now: datetime) -> None:
    """Call it before any command is served. It leaves other shards alone, where an import may be under way."""
    if left := await erasure.incomplete_games(store.database, shard_count, shard_ids):
        log.info("Clearing %d games whose import or deletion was cut short", len(left))
        await erasure.delete_games(store.database, left)
        await erasure.flush(store.database)
    await waiting.bring_forward_on_shards(store, now, ERASURE, shard_count, shard_ids)
    await store.documents.sweep(now)


async def backfill_result(play: Play, timer: Timer) -> None:
    system = Actor(0, "", timer.channel_id or 0, timer.guild_id, 0, timer.due_at)

    async def work(_open: Game) -> None:
        if (game := await play.find(system.channel_id, timer.data["game"])) and game.result:
            change = Change()
            stage_result(change, game)
            await play.store.games.commit(change)

    await play.channels.hold(system, work)
