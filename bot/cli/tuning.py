"""What `sitrep run` changes about its process to get through a burst. The benchmarks measure the effect."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

import aiohttp

MAX_CONNECTIONS = 200
"""To Discord at once. discord.py would open one for each reply in a burst, and run out of file descriptors."""
SWITCH_SECONDS = 0.0005
"""A tenth of Python's default."""


def run_event_loop(main: Coroutine[Any, Any, None]) -> None:
    """`asyncio.run` on uvloop, which has no Windows version."""
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=MAX_CONNECTIONS)


def tune_garbage_collector() -> None:
    """Call once started. By default a burst sets off hundreds of collections, which free nothing."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 5, 5)


def tune_for_heavy_work() -> None:
    """Keep the threads of heavy jobs from slowing the event loop."""
    # After each of a roll's dozens of system calls, the loop waits this long for a busy thread to let go of the GIL.
    sys.setswitchinterval(SWITCH_SECONDS)
