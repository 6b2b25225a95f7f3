"""`/map`: the shared table."""

from discord.ext.commands import Bot

from cogs.map.commands import MapCommands


async def setup(bot: Bot) -> None:
    await bot.add_cog(MapCommands())
