"""Keeps the bot's own threads open. Discord archives one after a quiet week, and its buttons may then fail."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Final

import discord
from discord.utils import utcnow

from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.post import find_channel
from bot.ui.scheduler import on_timer

A_WEEK: Final = 10080
"""In minutes: the longest that Discord lets a quiet thread stay open."""
THREE_DAYS: Final = 4320
RENEW_AFTER = timedelta(days=6)
MAX_IDLE = timedelta(days=30)
"""How long a game without a move, or a post without a deadline, keeps its thread open."""

_TIMER_KIND = "keep-thread-open"


async def keep_open(bot: BaseBot, thread: discord.Thread, until: datetime | None = None) -> None:
    """Keep a thread that the bot made open until this time, and for as long as a game is being played in it."""
    now = utcnow()
    data = {"until": (until or now).isoformat()}
    key = f"{_TIMER_KIND}:{thread.id}"
    await bot.store.timers.set(Timer(key, _TIMER_KIND, now + RENEW_AFTER, thread.guild.id, thread.id, data=data))


@on_timer(_TIMER_KIND)
async def renew(bot: BaseBot, timer: Timer) -> Timer | None:
    now, thread_id = utcnow(), timer.channel_id or 0
    game = await bot.play.channels.current(thread_id)
    played = game and game.running and now - game.updated_at < MAX_IDLE
    if not played and now >= datetime.fromisoformat(timer.data["until"]):
        return None
    try:
        thread: discord.Thread = await find_channel(bot, thread_id)
        if thread.locked:
            return None
        # A change of duration restarts the count without a message, and a thread's creator needs no permission for it.
        await thread.edit(archived=False, auto_archive_duration=THREE_DAYS)
        await thread.edit(archived=False, auto_archive_duration=A_WEEK)
    except (discord.NotFound, discord.Forbidden):
        return None
    return replace(timer, due_at=now + RENEW_AFTER)
