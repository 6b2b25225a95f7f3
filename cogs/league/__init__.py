"""`/league`."""

from discord.ext import commands

from bot.i18n import Domain
from bot.ui.commands import localised
from cogs.league.overview import OverviewCommands
from cogs.league.results import ResultCommands
from cogs.league.rounds import RoundCommands
from cogs.league.signup import EntryCommands, FoundingCommands

_ = Domain("league")


class Leagues(
    OverviewCommands,
    ResultCommands,
    RoundCommands,
    EntryCommands,
    FoundingCommands,
    commands.GroupCog,
    group_name=localised(_.slash("league")),
    group_description=localised(_.lazy("A club's league: sign-up, pairings, results and standings")),
):
    pass


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Leagues())
