"""Messages that answer no interaction: reminders, scheduled posts, a card for another channel."""

import contextlib
import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import discord

from bot.i18n import Language, speaking
from bot.play.game import Game
from bot.play.settings import Settings
from bot.present.card import Card
from bot.present.hashes import with_fingerprint
from bot.present.rulings import MARK
from bot.store import Store
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.links import with_links
from bot.ui.message import Message, build_message
from bot.ui.rulings import with_rulings_once

CLOCK_SLACK = timedelta(seconds=30)


async def find_channel(bot: BaseBot, channel_id: int) -> Any:
    """A channel or thread, archived ones included. Raises `discord.NotFound` or `discord.Forbidden`."""
    return bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)


async def settings_in(bot: BaseBot, channel: Any, user_id: int | None = None, fallback: Language = "en") -> Settings:
    guild = getattr(channel, "guild", None)
    return await Settings.load(
        bot.store.preferences,
        user_id=user_id,
        channel_id=channel.id,
        parent_id=getattr(channel, "parent_id", None),
        guild_id=guild.id if guild else None,
        client_language=fallback,
    )


async def prepare(
    render: Callable[[], Card], language: Language, game: Game | None = None, store: Store | None = None
) -> Message:
    """A card whose picture may be a stored one needs the `store`, as does giving a ruling only once.

    Until a game's first move, its cards publish its fingerprint.
    """
    with speaking(language):
        card = render()
        if game and game.running and not game.undo_seq and card.title:
            card = with_fingerprint(card, game)
        if game and store:
            card = await with_rulings_once(store, card, game)
        return await build_message(card, game, store)


async def readable_in(bot: BaseBot, channel: Any, message: Message) -> Message:
    """The message with its players named and its commands linked."""
    guild = getattr(channel, "guild", None)
    await bot.names.write_into(message, guild.id if guild else None, channel.id)
    return with_links(bot, message)


async def post(
    bot: BaseBot, channel: discord.abc.Messageable, message: Message, timer: Timer | None = None
) -> discord.Message:
    """Send to a channel or thread. For a timer, a try that was cut short after sending does not send again."""
    message = await readable_in(bot, channel, message)
    if timer is None or timer.first_tried_at is None:
        return await _send(channel, message)
    if timer.attempts > 1:
        with contextlib.suppress(discord.Forbidden):
            async for sent in channel.history(after=timer.first_tried_at - CLOCK_SLACK, limit=200):
                if sent.author == bot.user and _same(sent, message):
                    return sent
    # Discord drops a repeated nonce for a few minutes, which covers a channel whose history we may not read.
    nonce = hashlib.sha256(f"{timer.key}:{timer.first_tried_at.isoformat()}".encode()).hexdigest()[:25]
    return await _send(channel, message, nonce=nonce)


async def _send(channel: discord.abc.Messageable, message: Message, **extra: Any) -> discord.Message:
    sent: discord.Message = await channel.send(**message.to_send(), **extra)
    return sent


def _same(sent: discord.Message, message: Message) -> bool:
    meant = [(embed.get("title"), _lasting(embed.get("description", ""))) for embed in message.embeds]
    found = [(embed.title, _lasting(embed.description or "")) for embed in sent.embeds]
    return sent.content == message.content and found == meant


def _lasting(text: str) -> str:
    """How players are named may differ from one try to the next, and only the first spells out a ruling."""
    lines = text.replace("<@", "@").partition("@")[0].split("\n")
    return "\n".join(line for line in lines if MARK not in line).strip()
