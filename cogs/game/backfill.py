"""Runs the timers that an upgrade leaves."""

from bot.play.recovery import BACKFILL_RESULT, backfill_result
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.scheduler import on_timer


@on_timer(BACKFILL_RESULT)
async def backfill(bot: BaseBot, timer: Timer) -> None:
    await backfill_result(bot.play, timer)
