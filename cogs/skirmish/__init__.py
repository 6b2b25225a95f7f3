"""Operation Squad's commands: `/roll`, `/odds`, `/squad`, `/table`, and `/game new`, `join` and `pass`."""

from discord import app_commands
from discord.ext import commands

from cogs.skirmish import roll, squad, table
from cogs.skirmish.turns import TurnCommands


async def setup(bot: commands.Bot) -> None:
    for group in (roll, squad, table):
        await group.setup(bot)
    game = bot.tree.get_command("game")
    assert isinstance(game, app_commands.Group)  # Cogs are set up in alphabetical order.
    for subcommand in TurnCommands().commands:
        game.add_command(subcommand)
