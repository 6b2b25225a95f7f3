"""Operation Squad's commands: `/roll`, `/odds`, `/squad`, `/table`, and `/game new` and `join`."""

from discord import app_commands
from discord.ext import commands

from cogs.skirmish import roll, table
from cogs.skirmish.squad import morale  # noqa: F401  Registers its controls.
from cogs.skirmish.squad.commands import Squad
from cogs.skirmish.starting import TurnCommands
from cogs.skirmish.turn import suggesting  # noqa: F401  Likewise.


async def setup(bot: commands.Bot) -> None:
    await roll.setup(bot)
    await bot.add_cog(Squad())
    await table.setup(bot)
    game = bot.tree.get_command("game")
    assert isinstance(game, app_commands.Group)  # Cogs are set up in alphabetical order.
    for subcommand in TurnCommands().commands:
        game.add_command(subcommand)
