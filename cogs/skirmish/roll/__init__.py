"""`/roll` and `/odds`, their private panel, and the buttons on a posted roll."""

from discord.ext.commands import Bot

from cogs.skirmish.roll import flow  # noqa: F401  It registers its controls.
from cogs.skirmish.roll.commands import odds_group, roll_group


async def setup(client: Bot) -> None:
    client.tree.add_command(roll_group())
    client.tree.add_command(odds_group())
