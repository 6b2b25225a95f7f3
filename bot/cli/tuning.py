"""What `sitrep run` changes about its process to get through a burst. `benchmarks/load.py` measures the effect."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Coroutine
from typing import Any

import aiohttp

CONNECTIONS = 200
"""To Discord at once. discord.py would open one for each reply in a burst, and run out of file descriptors."""


_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
TRIM_SECONDS = 10


def _return_memory() -> None:
    """Left alone, glibc keeps the memory of the largest picture that each thread has drawn."""
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
        _GLIBC.mallopt(_M_ARENA_MAX, 2)


def keep_trimming() -> None:
    """Hand back the pages that a burst has left free in the middle of the heap."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
        asyncio.get_running_loop().call_later(TRIM_SECONDS, keep_trimming)


def run_fast(main: Coroutine[Any, Any, None]) -> None:
    _return_memory()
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
