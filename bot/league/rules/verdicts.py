"""Results that come from people: reports and their answers, rulings, forfeits and penalties.

An organiser who sits at a table is only a player there.
"""

import re
from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.rules.entries import open_match, require_entrant
from bot.league.rules.season import MAX_PENALTIES, LeagueRound, Match, Penalty, Report, Ruling, Score, Season
from bot.markup import mention, quote

_ = Domain("league")

_POINTS = re.compile(r"([0-9]{1,3})\s*(?:[-–—−:/x ]|a|to)\s*([0-9]{1,3})", re.IGNORECASE)
_OUT_OF_DATE = _.lazy("That has been answered or replaced already. `/league tables` shows how things stand.")


def read_points(typed: str) -> tuple[int, int]:
    if (found := _POINTS.fullmatch(typed[:40].strip())) is None:
        raise Refusal(
            _.lazy("I can't read “{typed}” as a score. Write two numbers, such as `5-2`.", typed=quote(typed))
        )
    return int(found[1]), int(found[2])


def by_points(points: tuple[int, int], *, no_winner: bool = False) -> Score:
    return Score(points, None if no_winner or points[0] == points[1] else int(points[1] > points[0]))


def seen_from(seat: int, score: Score) -> Score:
    """By seat, a score that this seat's player gave with their own points first."""
    if not seat:
        return score
    return Score((score.points[1], score.points[0]), None if score.winner is None else 1 - score.winner)


def round_at(season: Season, number: int | None) -> LeagueRound:
    """The latest, for None."""
    if not season.rounds:
        raise Refusal(_.lazy("No round has been published yet. An organiser starts one with `/league round`."))
    if number is not None and not 1 <= number <= len(season.rounds):
        raise Refusal(_.lazy("There is no round {n}: the latest is round {last}.", n=number, last=len(season.rounds)))
    return season.rounds[(number or 0) - 1]


def match_at(season: Season, number: int | None, table: int) -> tuple[LeagueRound, Match]:
    round_ = round_at(season, number)
    if not 1 <= table <= len(round_.matches):
        raise Refusal(
            _.lazy(
                "Round {round} has no table {table}: its last is table {last}.",
                round=round_.number,
                table=table,
                last=len(round_.matches),
            )
        )
    return round_, round_.matches[table - 1]


def match_for(season: Season, user_id: int, number: int | None) -> tuple[LeagueRound, Match]:
    """A player's table in this round. With none named, their latest without a result, or else the latest round's."""
    entrant, round_ = require_entrant(season, user_id), round_at(season, number)
    if number is None and (unsettled := open_match(season, entrant.id)):
        return unsettled
    if (match := round_.match_of(entrant.id)) is None:
        raise Refusal(_.lazy("{player} has no game in round {n}.", player=mention(user_id), n=round_.number))
    return round_, match


def seat_of(season: Season, match: Match, user_id: int) -> int | None:
    users = season.users_at(match)
    return users.index(user_id) if user_id in users else None


def require_seat(season: Season, match: Match, user_id: int) -> int:
    if (seat := seat_of(season, match, user_id)) is None:
        raise Refusal(_.lazy("Only the two players report their game. An organiser uses `/league result`."))
    return seat


def _with_attacker(season: Season, number: int, table: int, *named: int | None) -> Season:
    """If the players name different attackers, neither counts."""
    if not (seats := set(named) - {None}):
        return season
    return season.with_match(number, table, named_attacker=seats.pop() if len(seats) == 1 else None)


def report(season: Season, number: int, table: int, user_id: int, score: Score, attacker: int | None = None) -> Season:
    """The same result from both players confirms it, and a different one disputes it."""
    _round, match = match_at(season, number, table)
    seat, earlier = require_seat(season, match, user_id), match.report
    if match.ruling and match.ruling.by not in season.users_at(match):
        raise Refusal(_.lazy("An organiser has ruled on this game. Only one who does not play in it can change that."))
    if score == match.score and earlier is None and attacker in (None, match.named_attacker):
        raise Refusal(_.lazy("That result already counts."))
    answers = earlier is not None and earlier.seat != seat
    if earlier and answers and earlier.score == score:
        season = _with_attacker(season, number, table, earlier.attacker, attacker)
        return season.with_match(number, table, report=None, agreed=score, ruling=None)
    season, serial = season.numbered()
    disputed = earlier is not None and answers and not earlier.disputed
    return season.with_match(number, table, report=Report(serial, seat, score, disputed, attacker))


def answer(season: Season, number: int, table: int, serial: int, user_id: int, *, organiser: bool, yes: bool) -> Season:
    """The opponent confirms or disputes a report. So may an organiser from outside the table, whose yes is a ruling."""
    _round, match = match_at(season, number, table)
    if (pending := match.report) is None or pending.serial != serial or (pending.disputed and not yes):
        raise Refusal(_OUT_OF_DATE)
    seat = seat_of(season, match, user_id)
    if seat == pending.seat or (seat is None and not organiser):
        raise Refusal(
            _.lazy(
                "That is for {player} to answer, or for an organiser who does not play at this table.",
                player=mention(season.users_at(match)[1 - pending.seat]),
            )
        )
    if not yes:
        return season.with_match(number, table, report=replace(pending, disputed=True))
    season = _with_attacker(season, number, table, pending.attacker)
    if seat is None:
        return rule(season, number, table, user_id, pending.score)
    return season.with_match(number, table, report=None, agreed=pending.score, ruling=None)


def rule(
    season: Season, number: int, table: int, user_id: int, score: Score, reason: str = "", attacker: int | None = None
) -> Season:
    """Final at once. From a player at the table it is only a report, unless they give up a game that is still open."""
    _round, match = match_at(season, number, table)
    seat = seat_of(season, match, user_id)
    if seat is not None and (score.absent != (seat,) or match.score):
        return report(season, number, table, user_id, score, attacker)
    season, serial = _with_attacker(season, number, table, attacker).numbered()
    return season.with_match(number, table, report=None, ruling=Ruling(serial, user_id, score, reason))


def withdraw_ruling(season: Season, number: int, table: int, serial: int, user_id: int) -> Season:
    _round, match = match_at(season, number, table)
    if match.ruling is None or match.ruling.serial != serial:
        raise Refusal(_OUT_OF_DATE)
    if seat_of(season, match, user_id) is not None:
        raise Refusal(_.lazy("That concerns your own result, so another organiser must do it."))
    return season.with_match(number, table, ruling=None)


def penalise(season: Season, by: int, user_id: int, points: int, reason: str) -> Season:
    entrant = require_entrant(season, user_id)
    if len(season.penalties) >= MAX_PENALTIES:
        raise Refusal(_.lazy("A league takes {most} penalties at most.", most=MAX_PENALTIES))
    season, serial = season.numbered()
    return replace(season, penalties=(*season.penalties, Penalty(serial, by, entrant.id, points, reason)))


def penalty_numbered(season: Season, serial: int) -> Penalty:
    if (penalty := next((each for each in season.penalties if each.serial == serial), None)) is None:
        raise Refusal(_OUT_OF_DATE)
    return penalty


def lift_penalty(season: Season, serial: int, user_id: int) -> Season:
    penalty = penalty_numbered(season, serial)
    if user_id == season.entrant(penalty.entrant).user != penalty.by:
        raise Refusal(_.lazy("That concerns your own result, so another organiser must do it."))
    return replace(season, penalties=tuple(each for each in season.penalties if each is not penalty))
