"""Turns away what arrives past capacity, before discord.py has built anything for it."""

import asyncio
from collections import deque
from typing import TYPE_CHECKING, Any

import discord

from bot.i18n import Language, language_of
from bot.play.settings import Settings
from bot.ui import router
from bot.ui.callback import LANES, MESSAGE, PRIVATE, ExpressLane

if TYPE_CHECKING:
    from bot.client import Sitrep

BACKLOG = 20_000
"""Refusals that may wait. Any more could not be sent inside Discord's 3 seconds, and the oldest are dropped."""


class Overflow:
    """The router refuses too, but by then each interaction of a burst has its objects and its task."""

    def __init__(self, bot: "Sitrep", express: ExpressLane) -> None:
        self._bot = bot
        self._express = express
        self._arriving = 0
        """Let in during this turn of the loop, and so not yet counted by the router."""
        self._refused: deque[tuple[int, str, Language]] = deque(maxlen=BACKLOG)
        self._senders: set[asyncio.Task[None]] = set()
        parsers = bot._connection.parsers
        self._let_in, parsers["INTERACTION_CREATE"] = parsers["INTERACTION_CREATE"], self._arrive

    def _arrive(self, data: Any) -> None:
        if self._bot.router.in_hand + self._arriving < router.CAPACITY:
            if not self._arriving:
                asyncio.get_running_loop().call_soon(setattr, self, "_arriving", 0)
            self._arriving += 1
            self._let_in(data)
        elif data["type"] != discord.InteractionType.autocomplete.value and self._bot.router.first_sight(
            int(data["id"])
        ):
            self._refused.append((int(data["id"]), data["token"], self._language(data)))
            if len(self._senders) < LANES // 2:
                self._senders.add(sender := asyncio.create_task(self._send()))
                sender.add_done_callback(self._senders.discard)

    def _language(self, data: Any) -> Language:
        return Settings.known(
            self._bot.store.preferences,
            user_id=int(data.get("member", data)["user"]["id"]),
            channel_id=int(data.get("channel_id") or 0),
            guild_id=int(data.get("guild_id") or 0),
            client_language=language_of(data.get("locale")),
        ).language(private=True)

    async def _send(self) -> None:
        while self._refused:
            interaction_id, token, language = self._refused.popleft()
            message = {"content": f"⚠️ {router.BUSY.said_in(language)}", "flags": PRIVATE}
            await self._express.send(interaction_id, token, {"type": MESSAGE, "data": message})
