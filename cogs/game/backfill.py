"""Runs the timers that an upgrade leaves."""

from typing import TYPE_CHECKING

from bot.play.backfill import BACKFILL_RESULT, backfill_result
from bot.store.records import Timer
from bot.ui.scheduler import on_timer

if TYPE_CHECKING:
    from bot.client import Sitrep


@on_timer(BACKFILL_RESULT)
async def backfill(bot: "Sitrep", timer: Timer) -> None:
    await backfill_result(bot.play, timer)
