"""Keeps a player to one private panel. A click edits it. A command can only send a new one, so the old is deleted.

Discord lets a private message be deleted only through the interaction that last wrote it, for 15 minutes. A panel that
is older, or from before a restart, stays, and its controls say that they are out of date.
"""

import contextlib
from typing import Any

import discord

from bot.ui.context import Context, Render
from bot.ui.reply import SEND_ERRORS

_latest: dict[tuple[int, int], discord.Interaction[Any]] = {}
"""By channel and user, oldest first."""


def in_panel(ctx: Context) -> bool:
    return bool(ctx.interaction.message and ctx.interaction.message.flags.ephemeral)


async def show_panel(ctx: Context, render: Render) -> None:
    await ctx.update(render, private=True)
    await drop_panel(ctx)
    _latest[ctx.actor.channel_id, ctx.actor.user_id] = ctx.interaction


async def drop_panel(ctx: Context) -> None:
    """Forget the player's panel, and delete it unless this interaction came from one."""
    while _latest and _latest[oldest := next(iter(_latest))].is_expired():
        del _latest[oldest]
    last = _latest.pop((ctx.actor.channel_id, ctx.actor.user_id), None)
    if last is None or last.client is not ctx.bot or in_panel(ctx):
        return
    with contextlib.suppress(*SEND_ERRORS):
        # After a slow answer to a click, the "original" is the public message that was clicked.
        if (await last.original_response()).flags.ephemeral:
            await last.delete_original_response()
