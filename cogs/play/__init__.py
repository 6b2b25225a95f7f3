"""`/play`, and the hello that a new server gets."""

import discord
from discord.ext import commands

from bot.i18n import Domain
from bot.ui.base import BaseBot
from bot.ui.commands import command
from bot.ui.context import Context
from cogs.play.hello import say_hello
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


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Lobby(bot))
