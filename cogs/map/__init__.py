"""`/map`: the shared table."""

from discord.ext import commands

from cogs.map.commands import MapCommands


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(MapCommands())
