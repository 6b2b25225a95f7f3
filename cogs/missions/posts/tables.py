"""Tables in threads of their own, and the button on a post that opens or finds one."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.errors import Refusal, UnknownControl
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.opening import join_step
from bot.games.missions.play.posts import MissionPost, find_sent_post, save_sent_post
from bot.games.missions.present import posts as cards
from bot.i18n import Domain, speaking
from bot.markup import clip
from bot.play.game import Game
from bot.ui import rights
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.places import Place, find_place, home_of
from bot.ui.post import prepare, settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.threads import find_thread, open_thread
from cogs.missions.options import MissionReference
from cogs.missions.table.start import open_table, post_table

_ = Domain("missions")

MAX_OFFERED = 25
"""Tables with a free seat: as many as a menu holds."""

_STARTING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def open_table_thread(
    ctx: Context,
    place: Place,
    post: MissionPost,
    names: str,
    players: tuple[int, int] | None = None,
    *,
    link: str = "",
    thread: discord.Thread | None = None,
    on_thread: Callable[[discord.Thread], Awaitable[None]] | None = None,
) -> discord.Thread:
    """Open a thread beside `place` with the post's mission, language, title, points, deadline and notes.

    It seats both `players`, or else this user, and `names` ends its name. The caller checks rights and answers the
    user. `on_thread` hears of a new thread before its game starts, so that a retry can give it back as `thread`.
    """
    code = post.language or ctx.settings.language(private=False)
    if thread is None:
        with speaking(code):
            name = clip(f"{clip(post.name, 64)} · {names}", 100)
        thread = await open_thread(
            ctx.bot, place, name, await prepare(lambda: cards.opening_card(post, link), code, store=ctx.store)
        )
        if on_thread:
            await on_thread(thread)
    if post.language not in (None, (await settings_in(ctx.bot, thread)).here("language")):
        await ctx.store.preferences.set(("channel", thread.id), "language", post.language, thread.guild.id)
    await open_table(ctx, post.rules, thread, post.terms, players, post.layout)
    for player in players or (ctx.actor.user_id,):
        await _add(thread, player)
    return thread


async def _add(thread: discord.Thread, user_id: int) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        await thread.add_user(discord.Object(user_id))


async def _running(ctx: Context, threads: Iterable[int]) -> dict[int, Game]:
    games = {thread: await ctx.play.channels.current(thread) for thread in threads}
    return {thread: game for thread, game in games.items() if game and game.running and game.kind == MISSION.key}


async def _found(ctx: Context, threads: list[int], most: int) -> list[discord.Thread]:
    """Those of the newest that are still there."""
    return [thread for each in threads[-most:] if (thread := await find_thread(ctx.bot, each))]


async def _place_to_play(ctx: Context) -> Place:
    player = ctx.interaction.user
    if not isinstance(player, discord.Member):
        raise UnknownControl
    place = await find_place(ctx.bot, ctx.actor.channel_id)
    rights.require_player_may_play(player, home_of(place), "/mission setup")
    return place


@action("mission.new-table", bound_to="none")
async def new_table(
    ctx: Context, mission: MissionReference, post_id: int = 0, besides: int = 0, sure: bool = False
) -> None:
    """A second click finds the player's last table. To start another, `besides` names that table's thread.

    Unless they are `sure`, it first offers the tables with a free seat, and warns if the deadline has passed.
    """
    user, clicked = ctx.actor.user_id, ctx.interaction.message
    if ctx.actor.guild_id is None or clicked is None:
        raise UnknownControl
    await ctx.replier.defer(private=True)
    post_id, mine = post_id or clicked.id, (user, "mission", "table")
    async with _STARTING.setdefault(ctx.actor.channel_id, asyncio.Lock()):
        sent = await find_sent_post(ctx.store, ctx.actor.guild_id, mission, post_id, ctx.actor.channel_id)
        post_id, last = sent.post_id, await ctx.store.documents.get(*mine)
        begun = [last["thread"]] if last and last["post"] == post_id else []
        tables = await _running(ctx, sorted({*sent.threads, *begun}))
        own = await _found(ctx, [each for each, game in tables.items() if user in game.players], 1)
        if own and own[0].id != besides:
            await ctx.whisper(partial(cards.already_started_card, mission, post_id, own[0].id))
            return
        place = await _place_to_play(ctx)
        rights.require_bot_may(place, post=False)
        free = [each for each, game in tables.items() if None in game.seats and user not in game.players]
        waiting = [] if sure else await _found(ctx, free, MAX_OFFERED)
        if waiting or (sent.post.terms.overdue(ctx.actor.at.timestamp()) and not sure):
            offers = [(each.id, tables[each.id].players[0], each.name) for each in waiting]
            await ctx.whisper(partial(cards.start_question, sent, offers, besides, ctx.actor.at))
            return

        async def remember(thread: discord.Thread) -> None:
            await ctx.store.documents.put(*mine, {"post": post_id, "thread": thread.id}, ctx.actor.at)

        # A thread with no game in it is left from a start that failed half way.
        unused = await _found(ctx, [each for each in begun if await ctx.play.channels.current(each) is None], 1)
        thread = await open_table_thread(
            ctx,
            place,
            sent.post,
            ctx.actor.name,
            link=f"{place.jump_url}/{post_id}",
            thread=next(iter(unused), None),
            on_thread=remember,
        )
        await save_sent_post(ctx.store, replace(sent, threads=[*tables, thread.id]), place.guild.id, ctx.actor.at)
    await ctx.whisper(lambda: cards.table_ready_card(thread.id))


@action("mission.join-table", bound_to="none")
async def join_table(ctx: Context, mission: MissionReference, post_id: int, *, picked: int) -> None:
    await ctx.replier.defer(private=True)
    await _place_to_play(ctx)
    sent = await find_sent_post(ctx.store, ctx.actor.guild_id, mission, post_id, ctx.actor.channel_id)
    found = await _found(ctx, list(await _running(ctx, {picked} & set(sent.threads))), 1)
    if not found:
        raise Refusal(_.lazy("That table is no longer open. Press “Start a table” on the post again."))
    actor = replace(ctx.actor, channel_id=picked, seen=None)
    done = await ctx.play.record(actor, lambda game, _dice: join_step(game, actor, both=False))
    await _add(found[0], actor.user_id)
    await post_table(ctx, found[0], done.game)
    await ctx.whisper(lambda: cards.joined_card(picked))
