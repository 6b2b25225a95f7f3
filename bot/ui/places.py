"""The channels, threads and forums that the bot can post in."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.i18n import Domain
from bot.ui.base import BaseBot
from bot.ui.post import find_channel

_ = Domain("messages")

Place = discord.TextChannel | discord.ForumChannel | discord.Thread
Home = discord.TextChannel | discord.ForumChannel
"""A channel in which threads can be made."""


class PlaceOption(app_commands.Transformer["discord.Client"]):
    """A channel option as its id: an archived thread is not in the cache, which discord.py's own would need."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        names = ("text", "news", "forum", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[name] for name in names]

    async def transform(self, _interaction: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


def home_of(place: object) -> Home:
    """The channel itself, or a thread's parent."""
    home = place.parent if isinstance(place, discord.Thread) else place
    if not isinstance(home, Home):
        raise Refusal(_.lazy("Tables need threads, so choose a text channel, a thread or a forum with `channel`."))
    return home


async def find_place(bot: BaseBot, channel_id: int) -> Place:
    try:
        place: Place = await find_channel(bot, channel_id)
    except (discord.NotFound, discord.Forbidden):
        raise Refusal(
            _.lazy("I can't see {channel}: it is gone, or I need View Channel there.", channel=f"<#{channel_id}>")
        ) from None
    home_of(place)
    return place
