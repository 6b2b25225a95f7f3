"""The simulated server in the terminal."""

import asyncio
import json
import sys
import tempfile
import threading
from collections.abc import AsyncIterator
from itertools import count
from pathlib import Path
from typing import Any

from bot.demo.chat import HELP, BadLine, Chat
from bot.demo.club import open_club
from bot.demo.transcript import Seen


class _Saver:
    """Keeps copies of attachments in a temporary folder, which outlives the console."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._numbers = count(1)

    def save(self, name: str, data: bytes) -> str:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="sitrep-"))
        path = self._folder / f"{next(self._numbers)}-{Path(name).name}"
        path.write_bytes(data)
        return str(path)


def _entry(seen: Seen, saver: _Saver) -> dict[str, Any]:
    files = [saver.save(name, data) for name, data in seen.files.items()]
    return {"text": seen.text, "private": seen.private, "buttons": seen.buttons, "files": files}


def _show(seen: Seen, saver: _Saver) -> None:
    notes = [f"#{seen.channel}" if seen.channel else "form", "only you" * seen.private, "edited" * seen.edited]
    notes += [f"pings {name}" for name in seen.pings]
    lines = seen.text.splitlines() + [f"📎 {saver.save(name, data)}" for name, data in seen.files.items()]
    if seen.buttons:
        lines.append(" ".join(f"[{label}]" for label in seen.buttons))
    print("┌ " + " · ".join(filter(None, notes)), *(f"│ {line}" for line in lines), "└", sep="\n")


def _prompt(chat: Chat) -> str:
    return f"{chat.user} in {chat.channel.name if chat.place.isdigit() else chat.place}> "


async def _input_lines() -> AsyncIterator[str]:
    # A daemon thread, because one blocked on standard input cannot be cancelled and would hold up Ctrl+C.
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            for raw in stream:
                loop.call_soon_threadsafe(queue.put_nowait, raw.decode("utf-8-sig", "replace").rstrip("\r\n"))
        loop.call_soon_threadsafe(queue.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await queue.get()) is not None:
        yield line


async def run_console(database: str, *, as_json: bool) -> None:
    prompting, saver = sys.stdin.isatty() and not as_json, _Saver()
    async with open_club(database) as club:
        chat = Chat(club)
        if prompting:
            print(f"{HELP}\n\n{_prompt(chat)}/play")
            await club.catch_up()
            for seen in await chat.enter("/play"):
                _show(seen, saver)
            print(f"Try: click Skirmish. Ctrl+C leaves.\n{_prompt(chat)}", end="", flush=True)
        async for line in _input_lines():
            if not prompting and not as_json:
                print(_prompt(chat) + line)
            await club.catch_up()
            messages, error = [], None
            try:
                messages = await chat.enter(line)
            except BadLine as bad:
                error = str(bad)
            if as_json:
                entries = [_entry(seen, saver) for seen in messages]
                print(json.dumps({"input": line, "messages": entries} | ({"error": error} if error else {})))
            else:
                for seen in messages:
                    _show(seen, saver)
                if error:
                    print(error)
            print(_prompt(chat) if prompting else "", end="", flush=True)
