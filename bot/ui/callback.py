"""An interaction's first answer, as plain JSON."""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.message import Payload


async def call_back(interaction: discord.Interaction[Any], body: Payload) -> None:
    """discord.py's own request, retries included, but without asking for the message back only to parse and drop it."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload=body)
