"""`/mission`."""

from discord.ext import commands

from bot.i18n import Domain
from bot.ui.commands import localised
from cogs.missions.briefs import BriefCommands
from cogs.missions.club import ClubCommands
from cogs.missions.fire import FireCommands
from cogs.missions.forces import ForceCommands
from cogs.missions.table_commands import TableCommands
from cogs.missions.turn import (
    deploying,  # noqa: F401
    house,  # noqa: F401
    moving,  # noqa: F401
    playing,  # noqa: F401  Each of these registers its controls.
    the_bot,  # noqa: F401
)
from cogs.missions.turn.assault import AssaultCommands
from cogs.missions.turn.bombardment import BombardCommands

_ = Domain("messages")


class Mission(
    BriefCommands,
    TableCommands,
    ForceCommands,
    FireCommands,
    BombardCommands,
    AssaultCommands,
    ClubCommands,
    commands.GroupCog,
    group_name=localised(_.slash("mission")),
    group_description=localised(_.lazy("Flames of War missions: briefs, set-up and battle")),
):
    pass


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Mission())
