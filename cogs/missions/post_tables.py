"""The button on a post that opens a table in a thread of its own, or finds one."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from weakref import WeakValueDictionary

import discord
from pydantic import TypeAdapter

from bot.errors import Refusal, UnknownControl
from bot.games.missions.play.kind import MISSION, Progress
from bot.games.missions.play.posts import SentPost, find_sent_post, save_sent_post
from bot.games.missions.play.seating import join_step, setup_step
from bot.games.missions.present import posts as cards
from bot.i18n import Domain, speaking
from bot.markup import clip
from bot.play.game import Actor, Game, Step
from bot.present.card import Location
from bot.rules.dice.source import Dice
from bot.store.records import Timer
from bot.ui import rights
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.places import Place, find_place, home_of
from bot.ui.post import prepare
from bot.ui.tables import TableOpening, add_player, game_started_by, open_table
from bot.ui.threads import find_thread
from cogs.missions.opening import post_table, table_message
from cogs.missions.options import MissionReference

_ = Domain("missions")

MAX_OFFERED = 25
"""Tables with a free seat: as many as a menu holds."""

_STARTING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True, slots=True)
class LastTable:
    """The table that a player last began from a post. It is stored as JSON, so a new field needs a default."""

    post: int
    thread: int | None = None
    """Set once the table is wholly open."""
    click: int = 0
    """Until then, the interaction that began it."""
    clicked_at: datetime | None = None


_LAST_TABLE = TypeAdapter(LastTable)
_DOCUMENT = "mission", "table"


async def _last_table(ctx: Context, post_id: int) -> LastTable:
    stored = await ctx.store.documents.get(ctx.actor.user_id, *_DOCUMENT)
    return _LAST_TABLE.validate_python(stored) if stored and stored["post"] == post_id else LastTable(post_id)


async def _save_last_table(ctx: Context, last: LastTable) -> None:
    await ctx.store.documents.put(
        ctx.actor.user_id, *_DOCUMENT, _LAST_TABLE.dump_python(last, mode="json"), ctx.actor.at
    )


async def _open_table(
    ctx: Context, place: Place, sent: SentPost, last: LastTable, thread: discord.Thread | None
) -> discord.Thread:
    """Finish the player's last table if its opening was cut short, or else open one with the other seat free."""
    post, user = sent.post, ctx.actor.user_id
    if not (retry := bool(last.click)):
        last = LastTable(sent.post_id, click=ctx.actor.interaction_id, clicked_at=ctx.actor.at)
        await _save_last_table(ctx, last)
    code, link = post.language or ctx.settings.language(private=False), f"{place.jump_url}/{sent.post_id}"
    with speaking(code):
        name = clip(f"{clip(post.name, 64)} · {ctx.actor.name}", 100)

    def begin(dice: Dice) -> Step[Progress]:
        step = setup_step(post.rules, user, None, post.terms)
        return replace(step, state=layout.laid_in(MISSION, step.state, dice)) if (layout := post.layout) else step

    async def start(opener: Actor) -> Game:
        return (await ctx.play.start(opener, MISSION, begin)).game

    opening = TableOpening(
        place=place,
        name=name,
        name_is_unique=False,
        language=post.language,
        players=[user],
        first_message=lambda: prepare(lambda: cards.opening_card(post, link), code, store=ctx.store),
        opener=lambda thread: replace(ctx.actor, channel_id=thread.id, interaction_id=last.click, seen=None),
        start=start,
        call=partial(table_message, ctx),
    )
    # The player's next click is the retry, so this timer is never stored.
    tries = Timer(str(last.click), "", ctx.actor.at, attempts=1 + retry, first_tried_at=last.clicked_at)
    thread, _game = await open_table(ctx.bot, opening, tries, thread)
    return thread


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
    A table whose opening was cut short after its game began is finished with no question.
    """
    user, clicked = ctx.actor.user_id, ctx.interaction.message
    if ctx.actor.guild_id is None or clicked is None:
        raise UnknownControl
    await ctx.replier.defer(private=True)
    async with _STARTING.setdefault(ctx.actor.channel_id, asyncio.Lock()):
        sent = await find_sent_post(ctx.store, ctx.actor.guild_id, mission, post_id or clicked.id, ctx.actor.channel_id)
        last = await _last_table(ctx, sent.post_id)
        tables = await _running(ctx, sorted({*sent.threads, *filter(None, [last.thread])}))
        half_open = None
        if last.click and (begun := await game_started_by(ctx.bot, last.click)):
            half_open = await find_thread(ctx.bot, begun.channel_id) if begun.running else None
            last = last if half_open else LastTable(sent.post_id)
        own = await _found(ctx, [each for each, game in tables.items() if user in game.players], 1)
        if own and own[0].id != besides and not half_open:
            await ctx.whisper(
                partial(cards.already_started_card, mission, sent.post_id, Location(ctx.actor.guild_id, own[0].id))
            )
            return
        place = await _place_to_play(ctx)
        rights.require_bot_may(place, post=False)
        if not (sure or half_open):
            free = [each for each, game in tables.items() if None in game.seats and user not in game.players]
            waiting = await _found(ctx, free, MAX_OFFERED)
            if waiting or sent.post.terms.overdue(ctx.actor.at.timestamp()):
                offers = [(each.id, tables[each.id].players[0], each.name) for each in waiting]
                await ctx.whisper(partial(cards.start_question, sent, offers, besides, ctx.actor.at))
                return
        thread = await _open_table(ctx, place, sent, last, half_open)
        await save_sent_post(
            ctx.store, replace(sent, threads=sorted({*tables, thread.id})), place.guild.id, ctx.actor.at
        )
        await _save_last_table(ctx, LastTable(sent.post_id, thread.id))
    await ctx.whisper(lambda: cards.table_ready_card(Location(ctx.actor.guild_id, thread.id)))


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
    await add_player(found[0], actor.user_id)
    await post_table(ctx, found[0], done.game)
    await ctx.whisper(lambda: cards.joined_card(Location(ctx.actor.guild_id, picked)))
