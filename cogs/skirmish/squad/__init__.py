"""`/squad`, and the controls on its cards."""

from discord.ext.commands import Bot

from cogs.skirmish.squad.commands import Squad


async def setup(bot: Bot) -> None:
    await bot.add_cog(Squad())
