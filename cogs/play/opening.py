"""Opening a game from a button: in its channel if that is free, or else in a thread of its own."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.errors import Refusal
from bot.i18n import Domain, Listed, speaking
from bot.markup import clip, mention
from bot.play.challenges import Attempt
from bot.play.consent import in_play
from bot.play.game import Actor, Game
from bot.play.kinds import FREE
from bot.play.lobby import NewTable
from bot.present.card import Args, Card, Location
from bot.present.lobby import thread_card
from bot.store.records import Timer
from bot.ui import rights
from bot.ui.context import Context
from bot.ui.hints import with_hint
from bot.ui.message import Message
from bot.ui.places import Place, find_place, home_of
from bot.ui.post import prepare, settings_in
from bot.ui.reply import is_guest
from bot.ui.tables import TableOpening, game_started_by, open_table
from bot.ui.threads import find_thread
from cogs.play.finding import find_member, joined_server

_ = Domain("lobby")

_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def one_at_a_time(ctx: Context) -> asyncio.Lock:
    """Held while a channel's tap finds what earlier ones did, and opens its game."""
    return _TURNS.setdefault(ctx.actor.channel_id, asyncio.Lock())


async def message_for(ctx: Context, channel: Place, game: Game, render: Callable[[], Card]) -> Message:
    """A game's card, in the language of a channel that is not the interaction's."""
    settings = await settings_in(ctx.bot, channel, ctx.actor.user_id, ctx.settings.client_language)
    with speaking(code := settings.language(private=False)):
        card = await with_hint(ctx.store, render(), ctx.actor.user_id)
    async with ctx.heavy(owed=True, brief=True):
        return await prepare(lambda: card, code, game, ctx.store)


async def _place_for_a_thread(ctx: Context, users: Sequence[int]) -> Place:
    """The bot opens a thread only if the first user could have opened it, and all of them can write in it."""
    guild = joined_server(ctx, ctx.actor.guild_id)
    if guild is None or is_guest(ctx.interaction) or not isinstance(ctx.interaction.channel, Place):
        raise Refusal(_.lazy("I can open a thread only in a text channel or forum of a server that has added me."))
    place = await find_place(ctx.bot, ctx.actor.channel_id)
    rights.require_bot_may(place, post=False)
    home = home_of(place)
    opening = "send_messages" if isinstance(home, discord.ForumChannel) else "create_public_threads"
    for user in users:
        needed = ["view_channel", "send_messages_in_threads", *[opening] * (user == users[0])]
        member = await find_member(ctx, guild, user)
        if member and (lacking := rights.missing_permissions(member, home, needed)):
            raise Refusal(
                _.lazy(
                    "For a thread in {channel}, {player} needs: {permissions}.",
                    channel=home.mention,
                    player=mention(user),
                    permissions=Listed(lacking),
                )
            )
    return place


def _may_write_here(ctx: Context) -> bool:
    held, in_thread = ctx.interaction.permissions, isinstance(ctx.interaction.channel, discord.Thread)
    return ctx.actor.guild_id is None or (held.send_messages_in_threads if in_thread else held.send_messages)


async def choose_place(
    ctx: Context, users: Sequence[int], *, apart: bool = False, may_end: bool = False
) -> Place | None:
    """Where to open a thread, or None to play in this channel.

    `apart` prefers a thread even to a free channel. Where there can be none, `may_end` lets the user be asked to end
    their own running game.
    """
    game, user_id = await ctx.game(), ctx.actor.user_id
    free = game.kind == FREE or (not game.running and game.players == (user_id,))
    if free and not apart and _may_write_here(ctx):
        return None
    try:
        return await _place_for_a_thread(ctx, users)
    except Refusal as refusal:
        why = refusal.text
    if not _may_write_here(ctx):
        raise Refusal(_.lazy("You can't write here. {why} Use `/play` in another channel.", why=why))
    if free or (may_end and game.running and user_id in game.players) or not await in_play(ctx.store, game, ctx.actor):
        return None
    raise Refusal(_.lazy("This channel already has a game. {why} Or use `/play` in another channel.", why=why))


async def open_here(ctx: Context, table: NewTable, confirm: tuple[str, Args] | None) -> None:
    """See `Context.start` for `confirm`."""
    with speaking(ctx.settings.language(private=False)):
        done = await ctx.start(table.kind, table.begin, confirm=confirm, threaded=True)
    await ctx.show(lambda: table.card(done.game, done.event))


async def _open_in_thread(
    ctx: Context, table: NewTable, users: Sequence[int], place: Place, attempt: Attempt, thread: discord.Thread | None
) -> Location:
    code = ctx.settings.language(private=False)
    with speaking(code):
        name = clip(f"{clip(str(table.name), 64)} · {ctx.actor.name}", 100)

    async def start(opener: Actor) -> Game:
        async with ctx.heavy(owed=True, brief=True):
            with speaking(code):
                return (await ctx.play.start(opener, table.kind, table.begin, threaded=True)).game

    async def call(thread: discord.Thread, game: Game) -> Message:
        applied = await ctx.store.games.applied(str(attempt.click))
        assert applied is not None
        return await message_for(ctx, thread, game, lambda: table.card(game, applied[1]))

    opening = TableOpening(
        place=place,
        name=name,
        name_is_unique=False,
        language=ctx.settings.here("language"),
        players=users,
        first_message=lambda: prepare(lambda: thread_card(table, users), code),
        opener=lambda thread: replace(ctx.actor, channel_id=thread.id, interaction_id=attempt.click, seen=None),
        start=start,
        call=call,
    )
    # The user's next tap is the retry, so this timer is never stored.
    retry = attempt.click != ctx.actor.interaction_id
    tries = Timer(str(attempt.click), "", ctx.actor.at, attempts=1 + retry, first_tried_at=attempt.at)
    thread, _game = await open_table(ctx.bot, opening, tries, thread)
    return Location(thread.guild.id, thread.id, thread.name)


async def open_game(
    ctx: Context,
    table: NewTable,
    users: Sequence[int],
    cut_short: Attempt | None,
    keep: Callable[[Attempt], Awaitable[None]],
    *,
    apart: bool = False,
    over: tuple[str, Args] | None = None,
) -> Location | None:
    """Returns the game's thread, or None if it is in this channel. Call it inside `one_at_a_time`.

    It goes on from an attempt that was `cut_short`, or has the caller `keep` its own before it makes anything.
    `over` is the button that ends the user's running game, where there can be no thread.
    """
    await ctx.replier.defer(private=True)  # The tapped message can then be edited after any other answer.
    actor = ctx.actor
    if cut_short and (begun := await game_started_by(ctx.bot, cut_short.click)):
        if begun.running and begun.channel_id == actor.channel_id:
            applied = await ctx.store.games.applied(str(cut_short.click))
            assert applied is not None
            ctx.shown = begun
            await ctx.show(lambda: table.card(begun, applied[1]))
            return None
        if begun.running and (thread := await find_thread(ctx.bot, begun.channel_id)):
            return await _open_in_thread(ctx, table, users, thread, cut_short, thread)
        cut_short = None
    place = await choose_place(ctx, users, apart=apart, may_end=over is not None)
    attempt = (place and cut_short) or Attempt(actor.interaction_id, actor.at, actor.channel_id)
    await keep(attempt)
    if place:
        return await _open_in_thread(ctx, table, users, place, attempt, None)
    await open_here(ctx, table, over or ("play.home", ()))
    return None
