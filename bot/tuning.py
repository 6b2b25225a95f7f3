"""What `sitrep run` changes about its process to get through a burst. `benchmarks/load.py` measures the effect."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

import aiohttp

CONNECTIONS = 200
"""To Discord at once. discord.py would open one for each reply in a burst, and run out of file descriptors."""


def run_fast(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=CONNECTIONS)


def calm_the_collector() -> None:
    """Call once started. By default a burst sets off hundreds of collections, which free nothing."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(100_000, 5, 5)
