"""What the bot may do where an interaction came from. As a user's own app it can answer there, but not post."""

from typing import Any

import discord


def is_guest(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot is there only as a user's app: in a group chat, or in a server that has not added it."""
    users_app = interaction.is_user_integration() and not interaction.is_guild_integration()
    return users_app and not interaction.context.dm_channel


def answers_turn_private(interaction: discord.Interaction[Any]) -> bool:
    """Whether Discord will hide a public answer, because the server does not let this member use their own apps."""
    return interaction.guild_id is not None and is_guest(interaction) and not interaction.permissions.use_external_apps
