"""What one interaction costs the bot, without what it costs the simulator. Every time is CPU time."""

import asyncio
import gc
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from simcord._runtime import _BOT_SCOPE
from simcord.http import router

from bot.present.drawing import output

_STATUS, _PEAK = Path("/proc/self/status"), Path("/proc/self/clear_refs")


@dataclass
class Cost:
    """In milliseconds, megabytes and bytes."""

    cpu: float = 0
    """On the event loop and in threads, without pictures."""
    picture: float = 0
    pictures: int = 0
    hold: float = 0
    """The longest that the bot ran on the event loop without yielding."""
    memory: float = 0
    """How far resident memory rose at its peak. Only Linux tells."""
    stored: int = 0


def _megabytes(measure: str) -> float:
    found = re.search(rf"{measure}:\s+(\d+)", _STATUS.read_text()) if _STATUS.exists() else None
    return int(found[1]) / 1024 if found else 0


def _milliseconds() -> float:
    return 1000 * time.thread_time()


def _in_other_threads() -> float:
    return 1000 * time.process_time() - _milliseconds()


class Meter:
    """Times each of the loop's callbacks that the bot scheduled, less the simulated Discord that answers inside it."""

    def __init__(self) -> None:
        self._cost = Cost()
        self._in_discord = 0.0

    @contextmanager
    def installed(self) -> Iterator[None]:
        run, dispatch, submit = asyncio.Handle._run, router.dispatch, output._PAINTER.submit

        def timed_run(handle: Any) -> None:
            is_the_bots, start = handle._context.get(_BOT_SCOPE), _milliseconds() - self._in_discord
            run(handle)
            if is_the_bots:
                spent = _milliseconds() - self._in_discord - start
                self._cost.cpu += spent
                self._cost.hold = max(self._cost.hold, spent)

        def timed_dispatch(*args: Any, **keywords: Any) -> Any:
            start = _milliseconds()
            try:
                return dispatch(*args, **keywords)
            finally:
                self._in_discord += _milliseconds() - start

        def timed_painting(work: Callable[..., object], *args: object) -> object:
            start = _milliseconds()
            try:
                return work(*args)
            finally:
                self._cost.picture += _milliseconds() - start
                self._cost.pictures += 1

        with (
            patch.object(asyncio.Handle, "_run", timed_run),
            patch.object(router, "dispatch", timed_dispatch),
            patch.object(output._PAINTER, "submit", lambda *job: submit(timed_painting, *job)),
        ):
            yield

    @contextmanager
    def measuring(self) -> Iterator[Cost]:
        gc.freeze()  # Or the bot would be charged for looking through the simulator's objects.
        with suppress(OSError):
            _PEAK.write_text("5")
        cost = self._cost = Cost()
        resident, start = _megabytes("VmRSS"), _in_other_threads()
        yield cost
        cost.cpu += max(_in_other_threads() - start - cost.picture, 0)
        cost.memory = max(_megabytes("VmHWM") - resident, 0)
        self._cost = Cost()
