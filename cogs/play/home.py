"""The card of `/play`, with what awaits its user."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.play import challenges
from bot.play.declarations import load_games
from bot.play.kinds import KINDS
from bot.present.lobby import MAX_AWAITING, Awaiting, play_card
from bot.present.views import status
from bot.store import waiting
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.play.finding import visible_location

_MAX_LOOKED_AT = 3 * MAX_AWAITING
"""Each may cost a request to Discord."""


def is_alone(ctx: Context) -> bool:
    """Whether it is the user's direct message with the bot."""
    return ctx.actor.guild_id is None and not ctx.interaction.context.private_channel


async def _awaiting(ctx: Context) -> list[Awaiting]:
    """Challenges, then the games of this channel, this server and elsewhere, each the longest idle first."""
    actor, contests = ctx.actor, load_games().contests
    asked = [each for each in await challenges.pending(ctx.store, actor) if each.rival == actor.user_id]
    asked = [each for each in asked if each.contest in contests][:MAX_AWAITING]
    games = [each for each in await waiting.games_of(ctx.store, actor.user_id) if each["awaited"]]
    games.sort(key=lambda each: (each["channel_id"] != actor.channel_id, each["guild_id"] != actor.guild_id))
    games = games[:_MAX_LOOKED_AT]
    of_asked, of_games = await asyncio.gather(
        asyncio.gather(*(visible_location(ctx, each.guild_id, each.channel_id) for each in asked)),
        asyncio.gather(*(visible_location(ctx, each["guild_id"], each["channel_id"]) for each in games)),
    )
    found = [
        Awaiting(replace(location, message_id=each.message_id), contests[each.contest].name, each.at, each.challenger)
        for each, location in zip(asked, of_asked, strict=True)
        if location
    ]
    return found + [
        Awaiting(location, KINDS[each["kind"]].name, each["updated_at"])
        for each, location in zip(games, of_games, strict=True)
        if location
    ]


async def show_home(ctx: Context, notice: Callable[[], str] = str) -> None:
    awaiting = await _awaiting(ctx)
    await ctx.update(
        lambda: play_card(awaiting, ctx.actor.channel_id, alone=is_alone(ctx), notice=notice()), private=True
    )


@action("play.home", bound_to="none")
async def go_home(ctx: Context) -> None:
    await show_home(ctx)


@action("play.here", bound_to="none")
async def carry_on_here(ctx: Context) -> None:
    game = await ctx.game()
    await ctx.whisper(lambda: replace(status(game), ping=(), ping_roles=()))
