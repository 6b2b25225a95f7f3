"""Stops a long job cleanly on Ctrl+C or SIGTERM."""

import asyncio
import contextlib
import signal
from collections.abc import Coroutine
from typing import Any

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


async def until_stopped(job: Coroutine[Any, Any, None]) -> None:
    """Run the job. The first signal cancels it, so that it can tidy up; further ones do not interrupt that."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(job)

    def stop() -> None:
        if not task.cancelling():
            task.cancel()

    # Not `loop.add_signal_handler`, which Windows lacks.
    before = {each: signal.signal(each, lambda *_frame: loop.call_soon_threadsafe(stop)) for each in _SIGNALS}
    try:
        with contextlib.suppress(asyncio.CancelledError):
            await task
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
