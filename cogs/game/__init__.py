"""`/game`."""

from discord.ext import commands

from bot.i18n import Domain
from bot.ui.commands import localised
from cogs.game.record import RecordCommands
from cogs.skirmish.turns import TurnCommands

_ = Domain("messages")


class Game(
    TurnCommands,
    RecordCommands,
    commands.GroupCog,
    group_name=localised(_.slash("game")),
    group_description=localised(_.lazy("This channel's game: turns, undo, log and proof")),
):
    pass


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Game())
