"""`/solo`."""

from discord.ext.commands import Bot, GroupCog

from bot.i18n import Domain
from bot.ui.commands import localised
from cogs.tactics.commands import SoloCommands
from cogs.tactics.simulator_commands import SimulatorCommands

_ = Domain("messages")


class Solo(
    SoloCommands,
    SimulatorCommands,
    GroupCog,
    group_name=localised(_.slash("solo")),
    group_description=localised(_.lazy("2GM Tactics against the solo AI")),
):
    pass


async def setup(bot: Bot) -> None:
    await bot.add_cog(Solo())
