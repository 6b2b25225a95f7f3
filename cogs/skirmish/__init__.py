"""Operation Squad's commands: `/roll`, `/odds`, `/squad` and `/table`."""

from discord.ext import commands

from cogs.skirmish import roll, squad, table


async def setup(bot: commands.Bot) -> None:
    for group in (roll, squad, table):
        await group.setup(bot)
