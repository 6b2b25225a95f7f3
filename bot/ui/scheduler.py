"""Runs the stored timers of this process's shards. It sleeps until the next one is due.

Timers run one after another, which keeps a backlog under Discord's rate limits. One that is slow is left to finish by
itself, and holds up only the later timers of its own channel.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from discord.utils import utcnow

from bot.store.database import Unavailable
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.reply import SEND_ERRORS, explain

log = logging.getLogger(__name__)

TimerHandler = Callable[[BaseBot, Timer], Awaitable[Timer | None]]

LONGEST_SLEEP = timedelta(hours=1)
"""The loop's clock stops while a host is suspended, so look at the wall clock at least this often."""
RETRY = timedelta(minutes=1)
HEAD_START_SECONDS = 1.0
"""How long the next timer waits for a running one. Discord can make a new thread wait for minutes."""
MAX_ATTEMPTS = 30
"""About a day of tries."""

_HANDLERS: dict[str, TimerHandler] = {}


def on_timer(kind: str) -> Callable[[TimerHandler], TimerHandler]:
    """Register what a due timer does. It returns the timer's next occurrence or None; if it raises, it is retried."""

    def register(handler: TimerHandler) -> TimerHandler:
        _HANDLERS[kind] = handler
        return handler

    return register


class Scheduler:
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._timers = bot.store.timers
        self._alarm: tuple[datetime, asyncio.Handle] | None = None
        self._runs: set[asyncio.Task[None]] = set()
        self._firing: dict[int, asyncio.Task[None]] = {}
        """By `Timer.lane`."""
        self._one_run = asyncio.Lock()
        self._started = False

    def start(self) -> None:
        self._started = True
        self._timers.on_set = self._wake_by
        self._start_run()

    async def stop(self) -> None:
        """Let the running timers finish, and start no other."""
        self._started = False
        if self._alarm:
            self._alarm[1].cancel()
        await asyncio.gather(*self._runs)
        await asyncio.gather(*self._firing.values())

    def _wake_by(self, due: datetime) -> None:
        now = utcnow()
        due = min(due, now + LONGEST_SLEEP)
        if not self._started or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        loop, delay = asyncio.get_running_loop(), (due - now).total_seconds()
        # The simulated server spins on a timer of no delay while another is running.
        self._alarm = due, loop.call_later(delay, self._start_run) if delay > 0 else loop.call_soon(self._start_run)

    def _start_run(self) -> None:
        self._alarm = None
        run = asyncio.create_task(self._run())
        self._runs.add(run)
        run.add_done_callback(self._runs.discard)

    async def _run(self) -> None:
        shards = self._bot.shard_count, self._bot.shard_ids
        async with self._one_run:
            try:
                while self._started and (soonest := await self._timers.soonest(_HANDLERS, *shards, [*self._firing])):
                    if soonest.due_at > utcnow():
                        self._wake_by(soonest.due_at)
                        break
                    if claimed := await self._timers.claim(soonest, utcnow()):
                        firing = self._firing[claimed.lane] = asyncio.create_task(self._fire_in_lane(claimed))
                        if not (await asyncio.wait([firing], timeout=HEAD_START_SECONDS))[0]:
                            firing.add_done_callback(lambda _task: self._wake_by(utcnow()))
            except Exception as error:
                self._try_later(error)

    def _try_later(self, error: Exception) -> None:
        log.error("Could not run the timers: %s", error, exc_info=not isinstance(error, Unavailable))
        self._wake_by(utcnow() + RETRY)

    async def _fire_in_lane(self, timer: Timer) -> None:
        try:
            await self._fire(timer)
        except Exception as error:
            self._try_later(error)
        finally:
            del self._firing[timer.lane]

    async def _fire(self, timer: Timer) -> None:
        try:
            then = await _HANDLERS[timer.kind](self._bot, timer)
        except Exception as error:
            if isinstance(error, SEND_ERRORS):
                log.warning("Timer %s failed on try %d: %s", timer.key, timer.attempts, explain(error))
            else:
                log.exception("Timer %s failed on try %d", timer.key, timer.attempts)
            if timer.attempts < MAX_ATTEMPTS:
                return  # The timer is due again when its claim expires.
            log.error("Timer %s is given up", timer.key)
            then = None
        await self._timers.finish(timer, then)
