"""The button on a post, which gives a player a thread with the mission ready to set up."""

import asyncio
import contextlib
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.errors import UnknownControl
from bot.games.missions.present.briefs import brief_card
from bot.games.missions.present.posts import already_started_card, table_ready_card
from bot.games.missions.rules.mission import Mission
from bot.markup import clip
from bot.ui import rights
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.places import Place, find_place, home_of
from bot.ui.post import prepare
from bot.ui.reply import SEND_ERRORS
from bot.ui.threads import find_thread, open_thread
from cogs.missions.options import NamedMission
from cogs.missions.table.start import open_table

_STARTING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@action("mission.new-table", bound_to="none")
async def new_table(ctx: Context, mission: NamedMission, post_id: int = 0, besides: int = 0) -> None:
    """A second click finds the player's last table. To start another, `besides` names that table's thread."""
    player, clicked = ctx.interaction.user, ctx.interaction.message
    if not isinstance(player, discord.Member) or clicked is None:
        raise UnknownControl
    await ctx.replier.defer(private=True)
    post_id, mine = post_id or clicked.id, (player.id, "mission", "table")
    async with _STARTING.setdefault(player.id, asyncio.Lock()):
        last, thread = await ctx.store.documents.get(*mine), None
        if last and last["post"] == post_id and last["thread"] != besides:
            thread = await find_thread(ctx.bot, last["thread"])
        game = await ctx.play.channels.current(thread.id) if thread else None
        if thread and game and game.running:
            await ctx.whisper(partial(already_started_card, mission, post_id, thread.id))
            return
        place = await find_place(ctx.bot, ctx.actor.channel_id)
        rights.require_player_may_play(player, home_of(place), "/mission setup")
        rights.require_bot_may(place, post=False)
        # A thread with no game in it is left from a start that failed half way.
        if thread is None or game is not None:
            thread = await _make_thread(ctx, place, mission, post_id)
            await ctx.store.documents.put(*mine, {"post": post_id, "thread": thread.id}, ctx.actor.at)
        await open_table(ctx, mission, thread)
    with contextlib.suppress(*SEND_ERRORS):
        await thread.add_user(player)
    await ctx.whisper(lambda: table_ready_card(thread.id))


async def _make_thread(ctx: Context, place: Place, mission: Mission, post_id: int) -> discord.Thread:
    """It opens with the brief and a link to the post."""
    code = ctx.settings.language(private=False)
    name = clip(f"{mission.name.said_in(code)} · {ctx.actor.name}", 100)
    brief = await prepare(lambda: replace(brief_card(mission), content=f"{place.jump_url}/{post_id}"), code)
    return await open_thread(ctx.bot, place, name, brief)
