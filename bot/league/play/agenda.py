"""What a change to a league obliges the bot to do in Discord, now or later.

Each job is a timer that is stored in the change's own transaction, so a crash cannot lose it. No timer is ever
cancelled: a job reads the league when it falls due, and does nothing if it is no longer needed.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.league.rules.season import LeagueRound, Season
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


Due = tuple[Job, datetime, int]
"""With the round's number, or 0."""


def timer_for(job: Job, due: datetime, number: int, league_id: str, guild_id: int, channel_id: int) -> Timer:
    data = {"league": league_id, "round": number}
    return Timer(f"{job}/{league_id}/{number}", job.value, due, guild_id, channel_id, data=data)


def jobs_for(before: Season | None, after: Season, now: datetime) -> Iterator[Due]:
    if before is None or _on_sign_up(before) != _on_sign_up(after):
        yield Job.SIGN_UP, now, 0
    if after.lists_by and after.lists_by != (before and before.lists_by):
        yield Job.CHASE_LISTS, _warning_of(after.lists_by, now), 0
    if before is None:
        return
    if after.scheduled and after.scheduled.plan.when and after.scheduled != before.scheduled:
        yield Job.RELEASE, _moment(after.scheduled.plan.when), 0
    for round_ in after.rounds:
        was = before.rounds[round_.number - 1] if round_.number <= len(before.rounds) else None
        yield from _for_round(was, round_, now, latest=round_ is after.rounds[-1])
    # Until round 1 is announced there is nothing to rank, and the standings would come before its post.
    if after.rounds and after.rounds[0].announced and _on_standings(before) != _on_standings(after):
        yield Job.STANDINGS, now, 0
    if after.ended_at and not before.ended_at:
        yield Job.PODIUM, now + timedelta(microseconds=1), 0


def _for_round(was: LeagueRound | None, round_: LeagueRound, now: datetime, *, latest: bool) -> Iterator[Due]:
    if was is None or len(round_.unopened) > len(was.unopened):
        yield Job.OPEN, now, round_.number
    if (deadline := round_.plan.deadline) and deadline != (was and was.plan.deadline):
        yield Job.WARN, _warning_of(deadline, now), round_.number
        yield Job.LATE, _moment(deadline), round_.number
    if latest and was and was.unsettled and not round_.unsettled:
        yield Job.COMPLETE, now, round_.number


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _warning_of(deadline: int, now: datetime) -> datetime:
    return _moment(deadline) - min(WARNING, (_moment(deadline) - now) / 2)


def _settings(season: Season) -> object:
    return season.name, season.planned, season.order, season.bye_points, season.bye_wins, season.ended_at


def _on_sign_up(season: Season) -> object:
    return _settings(season), season.entrants, season.points, season.lists_by, bool(season.rounds)


def _on_standings(season: Season) -> object:
    results = [(match.score, match.ruling) for _round, match in season.matches()]
    return _settings(season), season.entrants, season.penalties, results, [each.announced for each in season.rounds]
