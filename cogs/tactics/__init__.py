"""`/solo`."""

from discord.ext import commands

from bot.i18n import Domain
from bot.ui.commands import localised
from cogs.tactics.advisor.commands import TableCommands
from cogs.tactics.simulator.commands import BoardCommands

_ = Domain("messages")


class Solo(
    TableCommands,
    BoardCommands,
    commands.GroupCog,
    group_name=localised(_.slash("solo")),
    group_description=localised(_.lazy("2GM Tactics against the solo AI")),
):
    pass


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Solo())
