"""Players' names in embeds. A client shows a mention there as a number, unless it happens to have that user cached."""

import contextlib
import re
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.markup import clip, plain, tidy
from bot.store import history
from bot.store.database import Database, Unavailable
from bot.ui.message import Message

_MENTION = re.compile(r"(?<!\\)<@([1-8]\d{18}|\d{15,18})>")


def display_name(user: discord.User | discord.Member) -> str:
    return clip(tidy(user.display_name), 32)


class PlayerNames:
    """What users are called in each server or private chat: from recent interactions, or else from its games' logs."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: TTLCache[tuple[int, int], str] = TTLCache(10_000, ttl=86_400)

    def note(self, interaction: discord.Interaction[Any]) -> None:
        """Learn the names of an interaction's user, and of the users in its options."""
        place = interaction.guild_id or interaction.channel_id or 0
        for user in (interaction.user, *(value for _option, value in interaction.namespace)):
            if isinstance(user, discord.User | discord.Member):
                self._known[place, user.id] = display_name(user)

    async def write_into(self, message: Message, guild_id: int | None, channel_id: int) -> None:
        """Put names in place of the embeds' mentions. A user whose name is unknown stays a mention."""
        if not message.contains("<@"):
            return
        names = {}
        for user in set(_MENTION.findall(str(message.embeds))):
            with contextlib.suppress(Unavailable):
                if name := await self.of(int(user), guild_id, channel_id):
                    names[user] = f"@{plain(name)}"
        if names:
            message.rewrite_embeds(partial(_MENTION.sub, lambda mention: names.get(mention[1], mention[0])))

    async def of(self, user_id: int, guild_id: int | None, channel_id: int) -> str:
        """Empty if it is not known."""
        key = (guild_id or channel_id, user_id)
        if (name := self._known.get(key)) is None:
            name = self._known.setdefault(key, await history.last_name(self._database, user_id, guild_id, channel_id))
        return name
