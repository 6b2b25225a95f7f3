"""Storing a run of a turn. One that is stored is also posted, even if the bot dies in between, and only once.

Its timer is written before the step, and names the interaction. A timer whose step was never stored does nothing.
"""

import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.games.skirmish.play.bot_seat import has_the_bot
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.turn_steps import Overtaken, Setbacks, Visit
from bot.games.skirmish.present.turn.digest import digest_card, is_digest_of
from bot.games.skirmish.rules.referee import SkirmishRules
from bot.play.game import Done, Game, Step
from bot.present.views import status
from bot.rules.dice.source import Dice
from bot.store import history
from bot.store.database import Unavailable
from bot.store.records import Event, Timer
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.languages import language_for_calling
from bot.ui.post import CLOCK_SLACK, find_channel, post, prepare, settings_in
from bot.ui.scheduler import on_timer
from cogs.skirmish.roll.flow import asks

DIGEST = "digest"
PATIENCE = timedelta(minutes=1)

_under_way: set[str] = set()
"""The timers whose handlers are still at work in this process."""


TurnStep = Callable[[Game, Dice, Visit], Step[Setbacks]]


async def with_orders(ctx: Context, step: TurnStep) -> Done[Setbacks]:
    """Apply a player's step that reads both sides' orders."""
    await ctx.own_state(SKIRMISH)
    return await store_run(ctx, step)


async def store_run(ctx: Context, step: TurnStep, once: str | None = None) -> Done[Setbacks]:
    """The bot's planning makes it a full job in the heavy queue, and not a brief one."""
    game = await ctx.game()
    rules = SkirmishRules(asks(ctx), strategy_high=ctx.settings.house_rule("strategy-high"))
    visit = await Visit.read(ctx.store, game, ctx.actor.user_id, rules)
    try:
        async with ctx.heavy(brief=not has_the_bot(game.state)):
            return await ctx.record(lambda game, dice: step(game, dice, visit), once, threaded=True)
    except Overtaken:
        return await store_run(ctx, step, once)


@contextlib.asynccontextmanager
async def posted_for_sure(ctx: Context, once: str | None = None) -> AsyncIterator[None]:
    """Store the step and post its digest inside this. `once` names a step that is not the interaction's first."""
    actor, timers = ctx.actor, ctx.store.timers
    once = once or str(actor.interaction_id)
    key = f"{DIGEST}:{once}"
    data = {"once": once, "language": ctx.settings.language(private=False)}
    _under_way.add(key)
    try:
        await timers.set(Timer(key, DIGEST, actor.at + PATIENCE, actor.guild_id, actor.channel_id, data=data))
        yield
    except Refusal:
        if not ctx.saved:
            await timers.cancel(key)
        raise
    else:
        if not ctx.replier.lost_public:
            with contextlib.suppress(Unavailable):  # The timer will find the digest in the channel.
                await timers.cancel(key)
    finally:
        _under_way.discard(key)


@on_timer(DIGEST)
async def post_what_was_cut_short(bot: BaseBot, timer: Timer) -> Timer | None:
    if timer.key in _under_way:
        return replace(timer, due_at=utcnow() + PATIENCE)
    if not (stored := await bot.store.games.applied(timer.data["once"])):
        return None
    game_id, event = stored
    game = await bot.play.find(timer.channel_id or 0, game_id)
    if game and event.data["beats"] and not await history.undone(bot.store.database, game_id, [event.seq]):
        # Where the bot cannot post, as when it is only a user's app, the log still has the entry.
        with contextlib.suppress(discord.Forbidden, discord.NotFound):
            await _post(bot, await find_channel(bot, game.channel_id), game, event, timer)
    return None


async def _post(bot: BaseBot, channel: Any, game: Game, event: Event, timer: Timer) -> None:
    settings = await settings_in(bot, channel, fallback=timer.data["language"])
    language = await language_for_calling(bot.store, game.awaited, settings) or settings.language(private=False)
    if not await _is_posted(bot, channel, event):
        await post(bot, channel, await prepare(lambda: digest_card(game, event, 0), language, game, bot.store), timer)
    if game.result and not game.closed_at and game.undo_seq == event.seq:
        end = await prepare(lambda: replace(status(game), ping=game.players), language, game, bot.store)
        await post(bot, channel, end, timer.for_step("end"))


async def _is_posted(bot: BaseBot, channel: Any, event: Event) -> bool:
    with contextlib.suppress(discord.Forbidden):
        async for sent in channel.history(after=event.at - CLOCK_SLACK, limit=200):
            if sent.author == bot.user and any(is_digest_of(event, each.footer.text or "") for each in sent.embeds):
                return True
    return False
