"""Posting a round and opening its tables, exactly once. The league records each table once it is wholly open."""

import asyncio
import contextlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.i18n import Domain, Text, speaking
from bot.league.play.agenda import Job
from bot.league.play.tables import start_game
from bot.league.present import rounds as cards
from bot.league.present.words import table_name
from bot.league.rules import draws
from bot.league.rules.season import Match, Round, Season
from bot.play.game import Actor
from bot.play.hosts import Scenario
from bot.store.records import Timer
from bot.ui import rights
from bot.ui.post import settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.tables import TableOpening, open_table
from cogs.league.jobs import Errand, job

_ = Domain("league")

TABLES_AT_ONCE = 12
PAUSE = timedelta(seconds=10)
"""Between batches. A table takes five requests, one after another, so this stays far under Discord's 50 a second,
and lets reminders and other servers' posts go in between."""


@job(Job.RELEASE)
async def release(errand: Errand) -> Timer | None:
    scheduled, now = errand.season.scheduled, int(utcnow().timestamp())
    if scheduled is None or (scheduled.plan.when or 0) > now:
        return None
    try:
        if scheduled.plan.deadline and scheduled.plan.deadline <= now:
            raise Refusal(_.lazy("I was away until after its deadline had passed."))
        await rights.fetch_organiser(errand.place, scheduled.by)
        drawn = scheduled
        if not draws.is_current(errand.season, scheduled):
            drawn = await asyncio.to_thread(draws.draw, errand.season, errand.league.seed, scheduled.plan, scheduled.by)

        def publish(season: Season) -> Season:
            unchanged = season.scheduled == scheduled and draws.is_current(season, drawn)
            return draws.published(season, drawn, now) if unchanged else season

        await errand.change(publish)
    except Refusal as refusal:
        await _tell_organiser(errand, scheduled, refusal.text, published=False)
        await errand.change(lambda season: replace(season, scheduled=None) if season.scheduled == scheduled else season)
    # Still there only if the field changed while it was being paired.
    return replace(errand.timer, due_at=utcnow()) if errand.season.scheduled == scheduled else None


@job(Job.OPEN)
async def open_round(errand: Errand) -> Timer | None:
    league, round_ = errand.league, errand.round
    this_try = replace(errand)  # Trouble is told anew on each request, whereas the round is posted once ever.
    errand.timer = replace(errand.timer, first_tried_at=datetime.fromtimestamp(round_.published_at, UTC))
    errand.language = round_.plan.language or errand.language
    try:
        rights.require_bot_may(errand.place, post=True)
        scenario = await league.host.scenario(errand.bot.store, league.guild_id, round_.plan.mission)
        if not round_.announced:
            await _announce(errand, scenario)
        for match in round_.unopened[:TABLES_AT_ONCE]:
            await _open_table(errand, match, scenario)
    except Refusal as refusal:
        await _tell_organiser(this_try, round_, refusal.text, published=True)
        return None
    except discord.HTTPException as error:
        if error.status not in (400, 403, 404):
            raise
        reason = _.lazy("Discord refused. Check my permissions here, and how many threads the server has open.")
        await _tell_organiser(this_try, round_, reason, published=True)
        return None
    return replace(errand.timer, due_at=utcnow() + PAUSE) if errand.round.unopened else None


async def _tell_organiser(errand: Errand, round_: Round, reason: Text, *, published: bool) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        await errand.say("trouble", lambda: cards.trouble_card(errand.league, round_, str(reason), published=published))


async def _announce(errand: Errand, scenario: Scenario) -> None:
    round_ = errand.round
    await errand.say("brief", lambda: cards.brief_card(errand.season, round_, scenario))
    with speaking(errand.language):
        pages = cards.pairings_cards(errand.league, round_)
    for number, page in enumerate(pages):
        await errand.say(f"pairings-{number}", partial(replace, page))
    await errand.change(lambda season: season.with_round(round_.number, announced=True))


async def _open_table(errand: Errand, match: Match, scenario: Scenario) -> None:
    bot, league, round_ = errand.bot, errand.league, errand.round
    with speaking(errand.language):
        name, title = cards.thread_name(league.season, round_, match), table_name(round_, match)

    def opener(thread: discord.Thread) -> Actor:
        # No interaction opens a table. The thread's id stands in for one: it is as unique, and the same on every try.
        me = thread.guild.me
        return Actor(me.id, me.name, thread.id, league.guild_id, thread.id, utcnow(), organiser=True)

    opening = TableOpening(
        place=errand.place,
        name=name,
        name_is_unique=True,
        language=round_.plan.language or (await settings_in(bot, errand.place)).here("language"),
        players=league.season.users_at(match),
        first_message=lambda: errand.prepare(lambda: cards.opening_card(league, round_, match, scenario)),
        opener=opener,
        start=partial(start_game, bot.play, league, round_.plan, match, scenario, title),
        call=lambda _thread, game: errand.prepare(lambda: cards.call_card(league.season, match, game), game),
    )
    thread, game = await open_table(bot, opening, errand.timer)
    await errand.change(lambda season: season.with_match(round_.number, match.table, thread=thread.id, game=game.id))
