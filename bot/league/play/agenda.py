"""What a change to a league obliges the bot to do in Discord, now or later.

Each job is a timer that is stored in the change's own transaction, so a crash cannot lose it. No timer is ever
cancelled: a job reads the league when it falls due, and does nothing if it is no longer needed.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.league.rules.season import LeagueRound, Match, Season
from bot.play.changes import MIN_REMINDER_DELAY
from bot.play.consent import PATIENCE
from bot.store.records import Timer

WARNING = timedelta(days=2)
"""How long before a deadline players are warned, or half of the time left if that is shorter."""


class Job(StrEnum):
    SIGN_UP = "league-sign-up"
    STANDINGS = "league-standings"
    CHASE_LISTS = "league-chase-lists"
    RELEASE = "league-release"
    """Publish the round that was scheduled."""
    OPEN = "league-open"
    """Post a published round, and open its tables."""
    WARN = "league-warn"
    LATE = "league-late"
    COMPLETE = "league-complete"
    PODIUM = "league-podium"
    CHASE_REPORT = "league-chase-report"
    REPORT_DUE = "league-report-due"
    """Let a report that nobody has answered stand, or take it to an organiser."""
    PUT_REPORT = "league-put-report"
    """Post a report that its table has made or contradicted, since no reply has."""
    TELL_TABLE = "league-tell-table"
    """Bring a table's own claim and reminders into line with what the league has settled."""


class Due(NamedTuple):
    job: Job
    at: datetime
    round: int = 0
    table: int = 0


def timer_for(due: Due, league_id: str, guild_id: int, channel_id: int) -> Timer:
    key = f"{due.job}/{league_id}/{due.round}" + f"/{due.table}" * bool(due.table)
    data = {"league": league_id, "round": due.round, "table": due.table}
    return Timer(key, due.job.value, due.at, guild_id, channel_id, data=data)


def jobs_for(before: Season | None, after: Season, now: datetime) -> Iterator[Due]:
    if before is None or _on_sign_up(before) != _on_sign_up(after):
        yield Due(Job.SIGN_UP, now)
    if after.lists_by and after.lists_by != (before and before.lists_by):
        yield Due(Job.CHASE_LISTS, _warning_of(after.lists_by, now))
    if before is None:
        return
    if after.scheduled and after.scheduled.plan.when and after.scheduled != before.scheduled:
        yield Due(Job.RELEASE, moment_of(after.scheduled.plan.when))
    for round_ in after.rounds:
        was = before.rounds[round_.number - 1] if round_.number <= len(before.rounds) else None
        if round_ is not was:
            yield from _for_round(was, round_, now, latest=round_ is after.rounds[-1])
    # Until round 1 is announced there is nothing to rank, and the standings would come before its post.
    if after.rounds and after.rounds[0].announced and _standings_differ(before, after):
        yield Due(Job.STANDINGS, now)
    if after.ended_at and not before.ended_at:
        yield Due(Job.PODIUM, now + timedelta(microseconds=1))
        for round_, match in after.matches():
            if match.thread and not match.score:
                yield Due(Job.TELL_TABLE, now, round_.number, match.table)


def _for_round(was: LeagueRound | None, round_: LeagueRound, now: datetime, *, latest: bool) -> Iterator[Due]:
    if was is None or len(round_.unopened) > len(was.unopened):
        yield Due(Job.OPEN, now, round_.number)
    if (deadline := round_.plan.deadline) and deadline != (was and was.plan.deadline):
        yield Due(Job.WARN, _warning_of(deadline, now), round_.number)
        yield Due(Job.LATE, moment_of(deadline), round_.number)
    if latest and was and was.unsettled and not round_.unsettled:
        yield Due(Job.COMPLETE, now, round_.number)
    for earlier, match in zip(was.matches if was else (), round_.matches, strict=False):
        if match is not earlier:
            yield from _for_match(earlier, match, now, round_.number)


def _for_match(was: Match, match: Match, now: datetime, number: int) -> Iterator[Due]:
    if (report := match.report) and report != was.report and not report.disputed:
        yield Due(Job.CHASE_REPORT, now + MIN_REMINDER_DELAY, number, match.table)
        yield Due(Job.REPORT_DUE, moment_of(report.at) + PATIENCE, number, match.table)
    contradicted = match.claim != was.claim and match.disputed and not was.disputed
    if (contradicted and match.claim and not match.claim.disputed) or match.by_hand not in (None, was.by_hand):
        yield Due(Job.PUT_REPORT, now, number, match.table)
    if match.thread and _for_table(was) != _for_table(match):
        yield Due(Job.TELL_TABLE, now, number, match.table)


def _for_table(match: Match) -> object:
    return match.overrides_table, match.report and (match.report.disputed, match.claim)


def moment_of(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _warning_of(deadline: int, now: datetime) -> datetime:
    return moment_of(deadline) - min(WARNING, (moment_of(deadline) - now) / 2)


def _settings(season: Season) -> object:
    return season.name, season.planned, season.order, season.bye_points, season.bye_wins, season.ended_at


def _on_sign_up(season: Season) -> object:
    return _settings(season), season.entrants, season.points, season.lists_by, bool(season.rounds)


def _on_standings(round_: LeagueRound) -> object:
    results = [(match.score, match.ruling, match.claims) for match in round_.matches]
    return results, round_.announced, not round_.unopened, round_.plan.deadline


def _standings_differ(before: Season, after: Season) -> bool:
    was, now = ((_settings(each), each.entrants, each.penalties, len(each.rounds)) for each in (before, after))
    rounds = zip(before.rounds, after.rounds, strict=True)
    return was != now or any(old is not new and _on_standings(old) != _on_standings(new) for old, new in rounds)


def standings_are_due_afresh(season: Season) -> bool:
    """They follow a round's last table, since each thread that opens leaves a line in the channel."""
    return season.standings_buried and not season.rounds[-1].unopened
