"""`/game record`. It is private, since what it may tell depends on who asks."""

from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.player_record import Played, games_of
from bot.present.player_record import Scope, head_to_head_card, record_card
from bot.ui.context import Context
from bot.ui.post import find_channel
from cogs.play.finding import joined_server, sees

_ = Domain("report")

MAX_LOOKUPS = 40
"""Archived and private threads, each of which takes a request or two to Discord."""


async def _channels_seen(ctx: Context, games: Sequence[Played]) -> tuple[set[int], bool]:
    """The channels of these games that the user can see in this server, and whether some were not looked at."""
    guild, member = joined_server(ctx, ctx.actor.guild_id), ctx.interaction.user
    seen, lookups = {ctx.actor.channel_id}, 0
    if guild is None or not isinstance(member, discord.Member):
        return seen, False
    here = (each.stored.channel_id for each in reversed(games) if each.stored.guild_id == guild.id)
    for channel_id in [each for each in dict.fromkeys(here) if each not in seen]:
        known = guild.get_channel_or_thread(channel_id)
        slow = known is None or (isinstance(known, discord.Thread) and known.is_private())
        lookups += slow
        if slow and lookups > MAX_LOOKUPS:
            continue
        try:
            if await sees(member, await find_channel(ctx.bot, channel_id)):
                seen.add(channel_id)
        except (discord.NotFound, discord.Forbidden):
            continue
    return seen, lookups > MAX_LOOKUPS


async def show_record(ctx: Context, player: int, opponent: int | None) -> None:
    me, the_bot = ctx.actor.user_id, ctx.bot.user and ctx.bot.user.id
    if player == the_bot:
        raise Refusal(_.lazy("I keep no record of my own. To see yours against me, name me as `opponent`."))
    if player == opponent:
        raise Refusal(_.lazy("A head-to-head takes two players. Name another `opponent`, or leave it out."))
    await ctx.replier.defer(private=True)
    games, cut = await games_of(ctx.store, player), False
    if opponent:
        games = [
            each for each in games if (each.against == "bot" if opponent == the_bot else each.opponent == opponent)
        ]
    scope: Scope = "own" if me in (player, opponent) else "server" if ctx.actor.guild_id else "shared"
    if scope != "own":
        seen, cut = await _channels_seen(ctx, [each for each in games if each.opponent != me])
        games = [each for each in games if each.opponent == me or each.stored.channel_id in seen]
    if opponent:
        other = None if opponent == the_bot else opponent
        await ctx.whisper(lambda: head_to_head_card(player, other, games, scope, cut=cut))
    else:
        await ctx.whisper(lambda: record_card(player, games, scope, cut=cut))
