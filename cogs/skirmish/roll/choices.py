"""Re-rolls that players choose, and the timer that chooses when they do not."""

import contextlib
from dataclasses import replace

import discord
from discord.utils import utcnow

from bot.errors import UNREADABLE, Refusal
from bot.games.skirmish.play import roll_steps
from bot.games.skirmish.play.follow_ups import choosing, replayed
from bot.games.skirmish.play.rolls import PENDING, replay, still_waiting
from bot.games.skirmish.present.results import roll_card
from bot.play.channels import AlreadyDone, Stale
from bot.play.game import Actor, Done, Game, Stamp
from bot.store import history
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.imports import on_import
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.scheduler import on_timer
from cogs.skirmish.roll.flow import CHOICE, announce, chances_of, choice_key, show_again, take, unanswered

RESUMED_WITHIN = 200
"""How many of an imported log's last entries are searched for choices that still wait."""
MAX_RESUMED = 5
"""How many of those choices are posted again."""


@action("roll.choose", bound_to="game")
async def choose(ctx: Context, seq: int, answer: int) -> None:
    game_id, event = await unanswered(ctx, seq, PENDING)
    done = await take(ctx, choosing(event, ctx.actor, answer), choice_key(game_id, seq))
    render = await announce(ctx, done)
    if done.result.chooser == ctx.actor.user_id:
        await ctx.update(render, private=False)
    else:  # The next choice is another player's, and an edit would not ping them.
        await ctx.show(render, retire=True)
    await ctx.store.timers.cancel(choice_key(game_id, seq))


@action("roll.show", bound_to="game")
async def show_choice(ctx: Context, seq: int) -> None:
    game_id, event = await unanswered(ctx, seq, PENDING)
    if await ctx.store.games.applied(choice_key(game_id, seq)):
        await show_again(ctx, game_id, event)
    rolled = replayed(event)
    await ctx.whisper(lambda: roll_card(rolled, {}, seq))


@on_import
async def ask_again(ctx: Context, game: Game) -> None:
    """Post the choices that wait in a game just imported, and start their clocks. The old buttons name the old game."""
    events = await history.recent(ctx.store.database, game.id, game.seq, RESUMED_WITHIN)
    for event in still_waiting(events)[-MAX_RESUMED:]:
        try:
            rolled = replay(event)
        except UNREADABLE:
            continue
        if rolled.result.waiting:
            await ctx.show(await announce(ctx, Done(game, event, rolled)))


@on_timer(CHOICE)
async def time_is_up(bot: BaseBot, timer: Timer) -> None:
    game_id, channel_id = timer.data["game"], timer.channel_id or 0
    if (pending := await bot.store.games.event(game_id, timer.data["seq"])) is None:
        return
    if await history.undone(bot.store.database, game_id, [pending.seq]):
        return
    actor = Actor(
        pending.user_id,
        pending.user_name,
        channel_id,
        timer.guild_id,
        pending.interaction_id,
        utcnow(),
        seen=Stamp(game_id),
    )
    try:
        event = (
            await bot.play.record(actor, lambda game, dice: roll_steps.resume(game, dice, pending, None), timer.key)
        ).event
    except (Stale, Refusal):
        return
    except AlreadyDone as repeated:
        event = repeated.event
        if event.interaction_id != pending.interaction_id:
            return  # A player chose. Otherwise an earlier try of this timer did, and may not have got to say so.
    rolled = replay(event)
    chances = await chances_of(rolled.asked_test.request)
    # Where the bot cannot post, as when it is only a user's app, the log and the old buttons still show the result.
    with contextlib.suppress(discord.Forbidden, discord.NotFound):
        channel = await find_channel(bot, channel_id)
        language = (await settings_in(bot, channel, fallback=timer.data["language"])).language(private=False)
        game = await bot.play.find(channel_id, game_id)
        message = await prepare(
            lambda: replace(roll_card(rolled, chances, event.seq), ping=[rolled.owner]), language, game
        )
        await post(bot, channel, message, timer)
