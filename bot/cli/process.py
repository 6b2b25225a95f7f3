"""The process of a long job: a log without secrets, a clean stop, and the tuning that gets the bot through a burst."""

import asyncio
import contextlib
import ctypes
import logging
import os
import re
import signal
import sys
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import aiohttp
import discord

_TOKEN_IN_PATH = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_NETWORK = (OSError, TimeoutError, aiohttp.ClientError, discord.ConnectionClosed, discord.HTTPException)


def redacted(text: str, secrets: Iterable[str]) -> str:
    text = _TOKEN_IN_PATH.sub(r"\1***", text)
    for secret in secrets:
        if len(secret) >= 8:  # A very short one would blank out ordinary words, and the gaps would give it away.
            text = text.replace(secret, "***")
    return text


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("discord") and isinstance(error, _NETWORK):
            # The library reconnects by itself, and would print a traceback for every try.
            brief = {"msg": f"{record.getMessage()} ({type(error).__name__}: {error})", "args": None}
            record = logging.makeLogRecord({**record.__dict__, **brief, "exc_info": None, "exc_text": None})
        return redacted(super().format(record), self._secrets)


def start_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    # Below this the libraries print whole payloads and rows: tokens, seeds and sealed lists.
    logging.getLogger("discord").setLevel("ERROR" if level == "ERROR" else "WARNING")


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


MAX_CONNECTIONS = 200
"""To Discord at once. discord.py would open one for each reply in a burst, and run out of file descriptors."""
SWITCH_SECONDS = 0.0005
"""A tenth of Python's default."""
LARGE_BLOCK = 20 * 2**20
"""Bytes. It is more than an ordinary picture takes, since memory fresh from the system is slower to fill."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def run_event_loop(main: Coroutine[Any, Any, None]) -> None:
    """`asyncio.run` on uvloop, which has no Windows version."""
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=MAX_CONNECTIONS)


def _from_glibc(function: str) -> Callable[..., int] | None:
    return getattr(ctypes.CDLL(None), function, None) if sys.platform == "linux" else None


def tune_for_heavy_work() -> None:
    """Keep the threads of heavy jobs from slowing the event loop, and from keeping memory that they have freed."""
    # After each of a roll's dozens of system calls, the loop waits this long for a busy thread to let go of the GIL.
    sys.setswitchinterval(SWITCH_SECONDS)
    mallopt = _from_glibc("mallopt")
    if mallopt and not any(name.startswith("MALLOC_") for name in os.environ):
        # By default glibc keeps freed blocks of up to 32 MB, in a heap for each thread that no other can use.
        # Without these, the `photos` row of benchmarks/fairness.py peaks at its limit of 350 MB, or over it.
        mallopt(_M_MMAP_THRESHOLD, LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, 2 * LARGE_BLOCK)
        mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    """Call once started. glibc would keep what start-up has freed."""
    if trim := _from_glibc("malloc_trim"):
        trim(0)
