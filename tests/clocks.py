"""Time in tests, which must not depend on the date or on how busy the machine is.

A conversation runs on the simulated clock, `talk.now`. Any other test names its moment. To wait for something, wait
for an event, or `until` it has happened.
"""

import asyncio
import inspect
import sys

import pytest

from bot import cli

PATIENCE = 300
"""Seconds after which something has hung. No test that passes waits this long."""

_TIME_LIMITS = {
    "bot.cli.doctor.MAX_SECONDS": PATIENCE,
    "bot.cli.doctor.channel.MAX_REMOVAL_SECONDS": PATIENCE,
    "bot.cli.run.FIRST_RETRY_SECONDS": PATIENCE,
    "bot.cli.run.SHARD_0_PAUSES": (1,) * PATIENCE,
    "bot.client.DRAIN_SECONDS": PATIENCE,
    "bot.store.database.LOCK_WAIT_SECONDS": PATIENCE,
    "bot.ui.context.DOWNLOAD_SECONDS": PATIENCE,
    "bot.ui.reply.DEFER_AFTER": PATIENCE,
    "bot.ui.scheduler.HEAD_START_SECONDS": PATIENCE,
}

UNHURRIED = (__name__, "run")
"""For `run_bot`: `sitrep run` with its time limits lifted."""


def lift_time_limits(monkeypatch):
    """The bot acts otherwise when work is slow. A test of that sets its own limit, and holds the work up itself."""
    for name, seconds in _TIME_LIMITS.items():
        monkeypatch.setattr(name, seconds)


def main():
    lift_time_limits(pytest.MonkeyPatch())
    return cli.main(sys.argv[1:])


async def in_the_end(awaitable):
    return await asyncio.wait_for(awaitable, PATIENCE)


async def until(condition):
    """Wait until a function, which may be asynchronous, gives something true."""
    async with asyncio.timeout(PATIENCE):
        while not (await found if inspect.isawaitable(found := condition()) else found):
            await asyncio.sleep(0.01)


async def let_tasks_run():
    """One pass of the event loop, in which each task that is ready takes a step."""
    await asyncio.sleep(0)
