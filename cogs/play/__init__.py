"""`/play`, and the hello that a new server gets."""

import discord
from discord.ext import commands

from bot.i18n import Domain
from bot.ui.base import BaseBot
from bot.ui.commands import command
from bot.ui.context import Context
from cogs.play.hello import is_newcomer, say_hello
from cogs.play.home import show_home

_ = Domain("lobby")


class Lobby(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot

    @command(_.slash("play"), _.lazy("Start a game with one tap, find a rival, or go back to yours"))
    async def play(self, ctx: Context) -> None:
        await show_home(ctx)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await say_hello(self._bot, guild)

    @commands.Cog.listener()
    async def on_guilds_found(self, guilds: list[discord.Guild]) -> None:
        """The privacy cog sends this on connecting, for the servers that were not on record."""
        for guild in filter(is_newcomer, guilds):
            await say_hello(self._bot, guild)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Lobby(bot))
