"""A league's timed jobs: publishing a round, opening its tables, and all that it posts unasked."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.i18n import Domain, Language, Text, speaking
from bot.league.play import leagues
from bot.league.play.agenda import Job, moment_of, standings_are_due_afresh
from bot.league.play.leagues import League
from bot.league.play.tables import report_stands_at, snapshots_of, start_game, take_results, tell_table
from bot.league.present import results, signup, standings, tables
from bot.league.present import rounds as cards
from bot.league.present.words import table_name
from bot.league.rules import pairing, verdicts
from bot.league.rules.season import LeagueRound, Match, Season
from bot.play.changes import RESULT_CHANGED
from bot.play.game import Actor, Game
from bot.play.hosts import LeagueScenario
from bot.play.reminders import Wait, reminders_due
from bot.play.settings import DEFAULT_REMINDER_HOURS
from bot.store.records import Timer
from bot.ui import rights
from bot.ui.base import BaseBot
from bot.ui.context import Render
from bot.ui.languages import language_for_calling
from bot.ui.message import Message
from bot.ui.places import Place, find_place
from bot.ui.post import post, prepare, readable_in, settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.scheduler import on_timer
from bot.ui.tables import TableOpening, open_table
from bot.ui.threads import MAX_IDLE, find_thread, keep_open
from cogs.league.finding import in_messages, referees_at

_ = Domain("league")
log = logging.getLogger(__name__)


@dataclass(slots=True)
class JobContext:
    bot: BaseBot
    timer: Timer
    league: League
    place: Place
    language: Language

    @classmethod
    async def of(cls, bot: BaseBot, timer: Timer, league: League) -> "JobContext":
        """Raises `Refusal` if the league's channel is gone or hidden."""
        await bot.wait_until_ready()  # Permissions and threads' parents come from the servers' cache.
        if (guild := bot.get_guild(league.guild_id)) and guild.unavailable:
            raise ConnectionError("the server is unavailable")
        place = await find_place(bot, league.channel_id)
        settings = await settings_in(bot, place, None, league.season.language)
        return cls(bot, timer, league, place, settings.language(private=False))

    @property
    def season(self) -> Season:
        return self.league.season

    @property
    def round(self) -> LeagueRound:
        return self.season.rounds[int(self.timer.data["round"]) - 1]

    @property
    def match(self) -> Match:
        return self.round.matches[int(self.timer.data["table"]) - 1]

    async def at_table(self) -> Place:
        """The table's thread, or else the league's channel. From here on the job speaks the round's language."""
        self.language = self.round.plan.language or self.language
        return (await find_thread(self.bot, self.match.thread) if self.match.thread else None) or self.place

    async def say(self, step: str, render: Render, where: Place | None = None) -> discord.Message:
        """Post in the league's channel, or in one of its threads."""
        where = where or self.place
        assert not isinstance(where, discord.ForumChannel)
        return await post(self.bot, where, await self.prepare(render), self.timer.for_step(step))

    async def prepare(self, render: Render, game: Game | None = None) -> Message:
        return await prepare(render, self.language, game, self.bot.store)

    async def change(self, do: Callable[[Season], Season]) -> None:
        self.league = await leagues.change(self.bot.store, self.league.id, utcnow(), do, even_ended=True)


Work = Callable[[JobContext], Awaitable[Timer | None]]


def on_job(kind: Job, *, even_ended: bool = False) -> Callable[[Work], Work]:
    """Register what a league's timer does. Where the bot is shut out, trying again would not help."""

    def register(work: Work) -> Work:
        @on_timer(kind.value)
        async def run(bot: BaseBot, timer: Timer) -> Timer | None:
            league = await leagues.load(bot.store, timer.data["league"])
            if league is None or (league.season.ended_at and not even_ended):
                return None
            try:
                return await work(await JobContext.of(bot, timer, await take_results(bot.store, league, utcnow())))
            except (Refusal, discord.Forbidden, discord.NotFound) as error:
                log.info("Job %s was not done: %s", timer.key, type(error).__name__)
                return None

        return work

    return register


TABLES_AT_ONCE = 12
PAUSE = timedelta(seconds=10)
"""Between batches. A table takes five requests, one after another, so this stays far under Discord's 50 a second,
and lets the league's other posts go in between."""


@on_job(Job.RELEASE)
async def release(job: JobContext) -> Timer | None:
    scheduled, now = job.season.scheduled, int(utcnow().timestamp())
    if scheduled is None or (scheduled.plan.when or 0) > now:
        return None
    try:
        if scheduled.plan.deadline and scheduled.plan.deadline <= now:
            raise Refusal(_.lazy("I was away until after its deadline had passed."))
        await rights.fetch_organiser(job.place, scheduled.by)
        drawn = scheduled
        if not pairing.is_current(job.season, scheduled):
            drawn = await asyncio.to_thread(
                pairing.next_round, job.season, job.league.seed, scheduled.plan, scheduled.by
            )

        def publish(season: Season) -> Season:
            unchanged = season.scheduled == scheduled and pairing.is_current(season, drawn)
            return pairing.with_published(season, drawn, now) if unchanged else season

        await job.change(publish)
    except Refusal as refusal:
        await _tell_organiser(job, scheduled, refusal.text, published=False)
        await job.change(lambda season: replace(season, scheduled=None) if season.scheduled == scheduled else season)
    # Still there only if the field changed while it was being paired.
    return replace(job.timer, due_at=utcnow()) if job.season.scheduled == scheduled else None


@on_job(Job.OPEN)
async def open_round(job: JobContext) -> Timer | None:
    league, round_ = job.league, job.round
    this_try = replace(job)  # Trouble is told anew on each request, whereas the round is posted once ever.
    job.timer = replace(job.timer, first_tried_at=datetime.fromtimestamp(round_.published_at, UTC))
    job.language = round_.plan.language or job.language
    try:
        rights.require_bot_may(job.place, post=True)
        scenario = await league.host.scenario(job.bot.store, league.guild_id, round_.plan.mission)
        if not round_.announced:
            await _announce(job, scenario)
        for match in round_.unopened[:TABLES_AT_ONCE]:
            await _open_table(job, match, scenario)
    except Refusal as refusal:
        await _tell_organiser(this_try, round_, refusal.text, published=True)
        return None
    except discord.HTTPException as error:
        if error.status not in (400, 403, 404):
            raise
        reason = _.lazy("Discord refused. Check my permissions here, and how many threads the server has open.")
        await _tell_organiser(this_try, round_, reason, published=True)
        return None
    return replace(job.timer, due_at=utcnow() + PAUSE) if job.round.unopened else None


async def _tell_organiser(job: JobContext, round_: LeagueRound, reason: Text, *, published: bool) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        await job.say("trouble", lambda: cards.trouble_card(job.league, round_, str(reason), published=published))


async def _announce(job: JobContext, scenario: LeagueScenario) -> None:
    round_ = job.round
    await job.say("brief", lambda: cards.brief_card(job.season, round_, scenario))
    with speaking(job.language):
        pages = cards.pairings_cards(job.league, round_)
    for number, page in enumerate(pages):
        await job.say(f"pairings-{number}", partial(replace, page))
    await job.change(lambda season: replace(season.with_round(round_.number, announced=True), standings_buried=True))


async def _open_table(job: JobContext, match: Match, scenario: LeagueScenario) -> None:
    bot, league, round_ = job.bot, job.league, job.round
    with speaking(job.language):
        name, title = cards.thread_name(league.season, round_, match), table_name(round_, match)

    def opener(thread: discord.Thread) -> Actor:
        # No interaction opens a table. The thread's id stands in for one: it is as unique, and the same on every try.
        me = thread.guild.me
        return Actor(me.id, me.name, thread.id, league.guild_id, thread.id, utcnow(), organiser=True)

    opening = TableOpening(
        place=job.place,
        name=name,
        name_is_unique=True,
        language=round_.plan.language or (await settings_in(bot, job.place)).here("language"),
        players=league.season.users_at(match),
        first_message=lambda: job.prepare(lambda: cards.opening_card(league, round_, match, scenario)),
        opener=opener,
        start=partial(start_game, bot.play, league, round_.plan, match, scenario, title),
        call=lambda _thread, game: job.prepare(lambda: cards.call_card(league.season, match, game), game),
    )
    thread, game = await open_table(bot, opening, job.timer)
    await job.change(lambda season: season.with_match(round_.number, match.table, thread=thread.id, game=game.id))


_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED = 10008, 30046, 50083


async def _keep_current(job: JobContext, message_id: int | None, render: Render, *, afresh: bool = False) -> int:
    """Edit the message, or post it anew if asked to, if it is gone or if Discord will not edit it. Returns its id."""
    place = job.place
    assert not isinstance(place, discord.ForumChannel)
    if isinstance(place, discord.Thread) and not job.season.ended_at:  # Its buttons fail once it is archived.
        deadlines = [job.season.lists_by, *(each.plan.deadline for each in job.season.rounds)]
        await keep_open(job.bot, place, max([utcnow(), *map(moment_of, filter(None, deadlines))]) + MAX_IDLE)
    if message_id and not afresh:
        message = await readable_in(job.bot, place, await prepare(render, job.language))
        try:
            return (await place.get_partial_message(message_id).edit(**message.to_edit())).id
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED):
                raise
    posted = await job.say(f"after-{message_id}", render)
    if message_id and message_id != posted.id:
        with contextlib.suppress(discord.HTTPException):
            await place.get_partial_message(message_id).delete()
    return posted.id


@on_job(Job.SIGN_UP, even_ended=True)
async def refresh_sign_up(job: JobContext) -> None:
    message = await _keep_current(job, job.season.signup_message, lambda: signup.signup_card(job.league))
    await job.change(lambda season: replace(season, signup_message=message))


@on_job(Job.STANDINGS, even_ended=True)
async def refresh_standings(job: JobContext) -> None:
    render = partial(standings.standings_card, job.league)
    afresh = standings_are_due_afresh(job.season)
    message = await _keep_current(job, job.season.standings_message, render, afresh=afresh)
    await job.change(
        lambda season: replace(
            season, standings_message=message, standings_buried=season.standings_buried and not afresh
        )
    )


@on_job(Job.CHASE_LISTS)
async def chase_lists(job: JobContext) -> None:
    if (job.season.lists_by or 0) > utcnow().timestamp():
        missing = [each.user for each in job.season.active if not each.seal]
        for some in in_messages(missing):
            await job.say(f"from-{some[0]}", partial(signup.chase_card, job.league, some))


@on_job(Job.WARN)
async def warn(job: JobContext) -> None:
    round_ = job.round
    if (round_.plan.deadline or 0) <= utcnow().timestamp():
        return
    job.language = round_.plan.language or job.language
    for snapshot in await snapshots_of(job.bot.play, job.season, round_, utcnow()):
        if snapshot.match.score is None:
            thread = await find_thread(job.bot, snapshot.match.thread) if snapshot.match.thread else None
            await job.say(str(snapshot.match.table), partial(tables.warning_card, job.league, round_, snapshot), thread)


@on_job(Job.LATE)
async def list_late_tables(job: JobContext) -> None:
    round_ = job.round
    if round_.unsettled and (round_.plan.deadline or 0) <= utcnow().timestamp():
        snapshots = await snapshots_of(job.bot.play, job.season, round_, utcnow())
        await job.say("late", lambda: tables.late_card(job.league, round_, snapshots))


@on_job(Job.CHASE_REPORT)
async def chase_report(job: JobContext) -> Timer | None:
    """As often as the table's own reminders."""
    match, where, store = job.match, await job.at_table(), job.bot.store
    settings = await settings_in(job.bot, where)
    hours = settings.here("reminders", DEFAULT_REMINDER_HOURS)
    if match.report is None or match.disputed or not hours:
        return None
    timer = replace(job.timer, data={**job.timer.data, "since": moment_of(match.report.at).isoformat()})
    opponent = job.season.users_at(match)[1 - match.report.seat]
    users, wait, due = await reminders_due(store, Wait.of(timer), [opponent], hours, utcnow())
    if users:
        job.language = await language_for_calling(store, users, settings) or job.language
        stands = await report_stands_at(store, job.season, match)
        await job.say("reminder", partial(results.reminder_card, job.league, job.round, match, stands), where)
    return wait.stored_in(timer, due) if due else None


@on_job(Job.REPORT_DUE)
async def settle_unanswered_report(job: JobContext) -> Timer | None:
    """It stands, or goes to an organiser. One that waits for a player who is away does both in turn."""
    number, match, where = job.round.number, job.match, await job.at_table()
    if (report := match.report) and not match.disputed:
        stands = await report_stands_at(job.bot.store, job.season, match)
        if stands is None or stands > utcnow():
            await _call_for_ruling(job)
            return replace(job.timer, due_at=stands) if stands else None
        await job.change(lambda season: verdicts.let_stand(season, number, match.table, report))
    # A try that was cut short before its post still makes it.
    if job.match.unanswered and (not match.unanswered or job.timer.attempts > 1):
        await job.say("stood", partial(results.stood_card, job.league, job.round, job.match), where)
    return None


@on_job(Job.TELL_TABLE, even_ended=True)
async def bring_table_into_line(job: JobContext) -> None:
    await tell_table(job.bot.play, job.league, job.match, utcnow())


@on_job(Job.PUT_REPORT)
async def put_report(job: JobContext) -> None:
    if job.match.report and job.match.disputed:
        await _call_for_ruling(job)
    elif job.match.report:
        where, stands = await job.at_table(), await report_stands_at(job.bot.store, job.season, job.match)
        await job.say("report", partial(results.report_card, job.league, job.round, job.match, stands), where)


async def _call_for_ruling(job: JobContext) -> None:
    where, referees = await job.at_table(), await referees_at(job.bot, job.league, job.match)
    await job.say("ruling", partial(results.referral_card, job.league, job.round, job.match, referees, None), where)


@on_job(Job.COMPLETE)
async def announce_complete(job: JobContext) -> None:
    if job.round is job.season.rounds[-1] and not job.round.unsettled:
        await job.say("complete", lambda: tables.complete_card(job.league, job.round))


@on_job(Job.PODIUM, even_ended=True)
async def post_podium(job: JobContext) -> None:
    await job.say("podium", lambda: standings.podium_card(job.league))


@on_timer(RESULT_CHANGED)
async def on_result_changed(bot: BaseBot, timer: Timer) -> None:
    """If the game is a league's table, take its result and its claim, and say in its thread what counts."""
    thread_id = timer.channel_id or 0
    if (before := await leagues.of_table(bot.store, thread_id)) is None:
        return
    with contextlib.suppress(Refusal, discord.Forbidden):
        league, game = await take_results(bot.store, before, utcnow()), await bot.play.channels.current(thread_id)
        for (round_, match), (_round, was) in zip(league.season.matches(), before.season.matches(), strict=False):
            changed = (match.played, match.agreed) != (was.played, was.agreed)
            uncounted = (
                match.thread == thread_id and game and game.result and not (game.claim or match.score or match.by_hand)
            )
            if (changed or uncounted) and (thread := await find_thread(bot, match.thread or 0)):
                job = await JobContext.of(bot, timer, league)
                job.language = round_.plan.language or job.language
                card = results.counted_card if changed else results.uncounted_card
                await job.say(str(thread.id), partial(card, league, round_, match), thread)
