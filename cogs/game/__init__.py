"""`/game`: the commands that every game shares. A game's cog may add its own to the group."""

from discord.ext import commands

from bot.i18n import Domain
from bot.ui.commands import localised
from cogs.game.passing import PassCommand
from cogs.game.record import RecordCommands

_ = Domain("messages")


class Game(
    RecordCommands,
    PassCommand,
    commands.GroupCog,
    group_name=localised(_.slash("game")),
    group_description=localised(_.lazy("This channel's game: turns, undo, log and proof")),
):
    pass


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Game())
