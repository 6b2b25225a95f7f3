"""Sending reminders, and what a player can do about them."""

import logging
from typing import Any

import discord

from bot.errors import Refusal
from bot.i18n import Domain, language_of
from bot.play.changes import REMINDER
from bot.play.game import Game
from bot.play.reminders import MAX_AWAY_DAYS, MAX_REMINDERS, PARKED, Wait, away_until, reminders_due, set_away
from bot.play.settings import DEFAULT_REMINDER_HOURS, last_client_language
from bot.present.waiting import away_card, back_card, mine_card, reminder_card
from bot.store import waiting
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.reply import explain
from bot.ui.scheduler import on_timer

_ = Domain("record")
log = logging.getLogger(__name__)

_THREAD_ARCHIVED = 50083


@on_timer(REMINDER)
async def remind(bot: BaseBot, timer: Timer) -> Timer | None:
    if timer.guild_id is None or timer.channel_id is None:
        return None  # Nobody has agreed to direct messages.
    game = await bot.play.channels.current(timer.channel_id)
    if game is None or game.id != timer.data["game"]:
        return None
    try:
        return await _remind_in(bot, await _channel_if_allowed(bot, game.channel_id), game, timer)
    except discord.NotFound:
        await waiting.stop_waiting(bot.store, game.channel_id)
        return None


async def _channel_if_allowed(bot: BaseBot, channel_id: int) -> Any:
    try:
        return await find_channel(bot, channel_id)
    except discord.Forbidden:
        return None


async def _remind_in(bot: BaseBot, channel: Any, game: Game, timer: Timer) -> Timer | None:
    """A reminder that cannot be posted counts as given: the bot tries the next one, and then stops as usual."""
    now, wait = discord.utils.utcnow(), Wait.of(timer)
    settings = await settings_in(bot, channel or discord.Object(game.channel_id))
    hours = settings.here("reminders", DEFAULT_REMINDER_HOURS)
    if not hours:
        return wait.stored_in(timer, PARKED)
    users, wait, due = await reminders_due(bot.store, wait, game.owing, hours, now)
    if users and channel and not getattr(channel, "locked", False):
        await _send(bot, channel, game, timer, users, wait)
    return wait.stored_in(timer, due) if due else None


async def _send(bot: BaseBot, channel: Any, game: Game, timer: Timer, users: list[int], wait: Wait) -> None:
    last = all(wait.count(user) == MAX_REMINDERS for user in users)
    try:
        guild = bot.get_guild(channel.guild.id)
        if guild is None or guild.unavailable:  # Timers run before the gateway has sent the servers.
            guild = await bot.fetch_guild(channel.guild.id)
        # English is the default of clients and of all but Community servers, so either one's Spanish counts for more.
        client = await last_client_language(bot.store.preferences, [*users, *game.players])
        fallback = client if client == "es" else language_of(guild.preferred_locale.value)
        settings = await settings_in(bot, channel, users[0], fallback)
        language = settings.language(private=False)
        message = await prepare(lambda: reminder_card(game, users, wait.since, last=last), language, game, bot.store)
        await post(bot, channel, message, timer)
    except discord.HTTPException as error:
        if not isinstance(error, discord.Forbidden) and error.code != _THREAD_ARCHIVED:
            raise
        log.info("No reminder in channel %d: %s", channel.id, explain(error))


@action("game.away", bound_to="none")
async def go_away(ctx: Context, days: int) -> None:
    if not 0 <= days <= MAX_AWAY_DAYS:
        raise Refusal(_.lazy("Give from 1 to {most} days, or 0 to come back now.", most=MAX_AWAY_DAYS))
    if until := await set_away(ctx.store, ctx.actor, days):
        await ctx.update(lambda: away_card(until), private=True)
    else:
        games = await waiting.games_of(ctx.store, ctx.actor.user_id)
        await ctx.update(lambda: back_card(games), private=True)


async def list_mine(ctx: Context) -> None:
    games = await waiting.games_of(ctx.store, ctx.actor.user_id)
    await ctx.whisper(lambda: mine_card(games, away_until(ctx.settings.user, ctx.actor.at)))
