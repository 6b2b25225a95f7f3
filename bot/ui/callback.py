"""An interaction's first answer, as plain JSON."""

import asyncio
import ssl
from functools import cache
from typing import Any
from urllib.parse import quote, urlsplit

import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.message import Payload

MESSAGE, THINKING, SILENT = 4, 5, 6
PRIVATE = 64

CROWD = 50
"""Interactions in hand from which answers take the express lane."""
LANES = 200
PATIENCE_SECONDS = 1
IDLE_SECONDS = 10

_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def call_back(interaction: discord.Interaction[Any], body: Payload) -> None:
    """Does not ask for the message back, as discord.py would only to parse it."""
    bot = interaction.client
    if bot.express and bot.router.in_hand >= CROWD and await bot.express.send(interaction.id, interaction.token, body):
        return
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload=body)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


class ExpressLane:
    """Posts answers over kept-alive connections, for a fraction of a general HTTP client's CPU. Only bursts use it.

    It knows one thing: success. After anything else the caller repeats the request through discord.py, which knows
    errors and rate limits. That is safe, because Discord takes only one answer for each interaction.
    """

    def __init__(self, user_agent: str) -> None:
        self._url = urlsplit(Route.BASE)
        self._headers = f"Host: {self._url.netloc}\r\nUser-Agent: {user_agent}\r\nContent-Type: application/json"
        self._lanes = asyncio.Semaphore(LANES)
        self._idle: list[_Connection] = []
        self._sweep: asyncio.TimerHandle | None = None

    async def send(self, interaction_id: int, token: str, body: Payload) -> bool:
        content = orjson.dumps(body)
        path = f"{self._url.path}/interactions/{interaction_id}/{quote(token, safe='')}/callback"
        head = f"POST {path} HTTP/1.1\r\n{self._headers}\r\nContent-Length: {len(content)}\r\n\r\n"
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._lanes:
                connection = self._idle.pop() if self._idle else await self._open()
                return await self._exchange(connection, head.encode() + content)
        except (OSError, EOFError, RuntimeError, asyncio.LimitOverrunError):  # RuntimeError: uvloop, closed socket.
            return False

    async def _open(self) -> _Connection:
        secure = self._url.scheme == "https"
        port = self._url.port or (443 if secure else 80)
        return await asyncio.open_connection(self._url.hostname, port, ssl=_tls() if secure else None)

    async def _exchange(self, connection: _Connection, request: bytes) -> bool:
        reader, writer = connection
        reusable = False
        try:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            # 204 has no body, so the connection is ready for the next request.
            reusable = head.startswith(b"HTTP/1.1 204") and b"connection: close" not in head.lower()
            return head.startswith(b"HTTP/1.1 2")
        finally:
            if reusable:
                self._idle.append(connection)
                self._sweep = self._sweep or asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
            else:
                writer.close()

    def close(self) -> None:
        """Close the connections that are not in use, before Discord does."""
        if self._sweep:
            self._sweep.cancel()
        idle, self._idle, self._sweep = self._idle, [], None
        for _reader, writer in idle:
            writer.close()
