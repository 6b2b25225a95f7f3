"""What a league posts unasked: the two messages that stay current, results, warnings and the podium."""

import contextlib
from dataclasses import replace
from functools import partial

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.league.play.agenda import Job
from bot.league.play.leagues import League
from bot.league.play.tables import look_at, with_results
from bot.league.present import results, signup, standings, tables
from bot.play.changes import RESULT_CHANGED
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.context import Render
from bot.ui.post import prepare, readable_in
from bot.ui.scheduler import on_timer
from bot.ui.threads import find_thread
from cogs.league.finding import in_messages
from cogs.league.jobs import Errand, job

_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED = 10008, 30046, 50083


async def _keep_current(errand: Errand, message_id: int | None, render: Render) -> int:
    """Edit the message, or post it anew if it is gone or Discord will not edit it. Returns its id."""
    place = errand.place
    assert not isinstance(place, discord.ForumChannel)
    if message_id:
        message = await readable_in(errand.bot, place, await prepare(render, errand.language))
        try:
            return (await place.get_partial_message(message_id).edit(**message.to_edit())).id
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED):
                raise
    posted = await errand.say("anew", render)
    if message_id and message_id != posted.id:
        with contextlib.suppress(discord.HTTPException):
            await place.get_partial_message(message_id).delete()
    return posted.id


@job(Job.SIGN_UP, even_ended=True)
async def refresh_sign_up(errand: Errand) -> None:
    message = await _keep_current(errand, errand.season.signup_message, lambda: signup.signup_card(errand.league))
    await errand.change(lambda season: replace(season, signup_message=message))


@job(Job.STANDINGS, even_ended=True)
async def refresh_standings(errand: Errand) -> None:
    render = partial(standings.standings_card, errand.league)
    message = await _keep_current(errand, errand.season.standings_message, render)
    await errand.change(lambda season: replace(season, standings_message=message))


@job(Job.CHASE_LISTS)
async def chase_lists(errand: Errand) -> None:
    if (errand.season.lists_by or 0) > utcnow().timestamp():
        missing = [each.user for each in errand.season.active if not each.seal]
        for some in in_messages(missing):
            await errand.say(f"from-{some[0]}", partial(signup.chase_card, errand.league, some))


@job(Job.WARN)
async def warn(errand: Errand) -> None:
    round_ = errand.round
    if (round_.plan.deadline or 0) <= utcnow().timestamp():
        return
    errand.language = round_.plan.language or errand.language
    for look in await look_at(errand.bot.play, errand.season, round_, utcnow()):
        if look.match.score is None:
            thread = await find_thread(errand.bot, look.match.thread) if look.match.thread else None
            await errand.say(str(look.match.table), partial(tables.warning_card, errand.league, round_, look), thread)


@job(Job.LATE)
async def list_late_tables(errand: Errand) -> None:
    round_ = errand.round
    if round_.unsettled and (round_.plan.deadline or 0) <= utcnow().timestamp():
        looks = await look_at(errand.bot.play, errand.season, round_, utcnow())
        await errand.say("late", lambda: tables.late_card(errand.league, round_, looks))


@job(Job.COMPLETE)
async def announce_complete(errand: Errand) -> None:
    if errand.round is errand.season.rounds[-1] and not errand.round.unsettled:
        await errand.say("complete", lambda: tables.complete_card(errand.league, errand.round))


@job(Job.PODIUM, even_ended=True)
async def post_podium(errand: Errand) -> None:
    await errand.say("podium", lambda: standings.podium_card(errand.league))


@on_timer(RESULT_CHANGED)
async def take_result(bot: BaseBot, timer: Timer) -> None:
    """If the game is a league's table, count its result or withdraw it, and say so in its thread."""
    thread_id = timer.channel_id or 0
    if (row := await bot.store.leagues.of_thread(thread_id)) is None:
        return
    before = League.from_row(row)
    with contextlib.suppress(Refusal, discord.Forbidden):
        league, game = await with_results(bot.store, before, utcnow()), await bot.play.channels.current(thread_id)
        for (round_, match), (_round, was) in zip(league.season.matches(), before.season.matches(), strict=False):
            changed = match.played != was.played
            uncounted = match.thread == thread_id and game and game.result and not match.score
            if (changed or uncounted) and (thread := await find_thread(bot, match.thread or 0)):
                errand = await Errand.of(bot, timer, league)
                errand.language = round_.plan.language or errand.language
                card = results.counted_card if changed else results.uncounted_card
                await errand.say(str(thread.id), partial(card, league, round_, match), thread)
