"""Results that come from people: reports and their answers, rulings, forfeits and penalties.

A report is a claim, like one made at the table, and never unseats a result that stands. An organiser who sits at a
table is only a player there.
"""

import re
from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.rules.entries import open_match, require_entrant
from bot.league.rules.impartiality import require_may_rule
from bot.league.rules.season import (
    MAX_PENALTIES,
    LeagueRound,
    Match,
    Penalty,
    Report,
    Ruling,
    Score,
    Season,
    TableClaim,
)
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


_NO_REPORTS: dict[str, Any] = {"report": None, "opposed": None}


def _agreed(season: Season, number: int, table: int, score: Score, *, unanswered: bool = False) -> Season:
    return season.with_match(number, table, agreed=score, unanswered=unanswered, ruling=None, **_NO_REPORTS)


def _weighed(season: Season, number: int, table: int) -> Season:
    """One player's report and the other's claim at the table answer each other."""
    _round, match = match_at(season, number, table)
    if match.report is None or match.claim is None or match.overrides_table:
        return season
    theirs = match.report_by(1 - match.claim.seat)
    if theirs and theirs.score == match.claim.score:
        return _agreed(_with_attacker(season, number, table, theirs.attacker), number, table, theirs.score)
    if match.claim.disputed or (theirs and match.claim.score):
        return season.with_match(number, table, report=replace(match.report, disputed=True), contested=True)
    return season


def from_table(season: Season, number: int, table: int, played: Score | None, claim: TableClaim | None) -> Season:
    """Take what a table's game says now. A new result there stands, and so answers every report."""
    _round, match = match_at(season, number, table)
    if played and played != match.played and not match.ruling and (match.unanswered or not match.agreed):
        season = season.with_match(number, table, agreed=None, unanswered=False, **_NO_REPORTS)
    return _weighed(season.with_match(number, table, played=played, claim=claim), number, table)


def from_hand_kept_table(season: Season, number: int, table: int, score: Score | None, now: int) -> Season:
    """Such a table's result is its winner's report, and goes when the table loses it."""
    _round, match = match_at(season, number, table)
    kept = [each for each in match.reports if not _is_tables(each, match.by_hand)]
    season = season.with_match(
        number, table, by_hand=score, report=kept[-1] if kept else None, opposed=kept[0] if kept[1:] else None
    )
    if score is None or match.overrides_table:
        return season
    return report(season, number, table, season.users_at(match)[score.winner or 0], score, now)


def _is_tables(made: Report, by_hand: Score | None) -> bool:
    return by_hand is not None and (made.seat, made.score) == (by_hand.winner or 0, by_hand)


def report(
    season: Season, number: int, table: int, user_id: int, score: Score, now: int, attacker: int | None = None
) -> Season:
    """The same result from both players confirms it, and a different one disputes it. No new report ends a dispute."""
    _round, match = match_at(season, number, table)
    seat = require_seat(season, match, user_id)
    if match.ruling and not season.entrant_of(match.ruling.by):
        raise Refusal(_.lazy("An organiser has ruled on this game. Only one who does not play in it can change that."))
    own, theirs = match.report_by(seat), match.report_by(1 - seat)
    if score == match.score and not match.report and attacker in (None, match.named_attacker):
        raise Refusal(_.lazy("That result already counts."))
    if theirs and theirs.score == score:
        return _agreed(_with_attacker(season, number, table, theirs.attacker, attacker), number, table, score)
    if own and (own.score, own.attacker) == (score, attacker):
        return season
    season, serial = season.numbered()
    disputed = match.disputed or theirs is not None
    season = season.with_match(
        number,
        table,
        report=Report(serial, seat, score, disputed, attacker, now),
        opposed=theirs and replace(theirs, disputed=True),
        contested=match.contested or disputed,
    )
    return _weighed(season, number, table)


def concede(
    season: Season, number: int, table: int, user_id: int, usual: Score, now: int, attacker: int | None = None
) -> Season:
    """A loss with no points stands on its loser's word, by the winner's own score if they have claimed one."""
    _round, match = match_at(season, number, table)
    seat = require_seat(season, match, user_id)
    claimed = [each.score for each in match.claims if each.seat != seat and each.score]
    score = next((each for each in reversed(claimed) if each.winner == usual.winner and not each.absent), usual)
    season = report(season, number, table, user_id, score, now, attacker)
    return season if match.score else _agreed(season, number, table, score)


def _open_report(match: Match, serial: int) -> Report:
    if (found := next((each for each in match.reports if each.serial == serial), None)) is None:
        raise Refusal(_OUT_OF_DATE)
    return found


def answer(season: Season, number: int, table: int, serial: int, user_id: int, *, organiser: bool, yes: bool) -> Season:
    """The opponent confirms or disputes a report. So may an organiser from outside the table, whose yes is a ruling."""
    _round, match = match_at(season, number, table)
    pending, seat = _open_report(match, serial), seat_of(season, match, user_id)
    if pending.disputed and not yes:
        raise Refusal(_OUT_OF_DATE)
    if seat == pending.seat or (seat is None and not organiser):
        raise Refusal(
            _.lazy(
                "That is for {player} to answer, or for an organiser who does not play at this table.",
                player=mention(season.users_at(match)[1 - pending.seat]),
            )
        )
    if not yes:
        return season.with_match(number, table, report=replace(pending, disputed=True), contested=True)
    if seat is None:
        return rule(season, number, table, user_id, pending.score, pending.at, attacker=pending.attacker)
    return _agreed(_with_attacker(season, number, table, pending.attacker), number, table, pending.score)


def drop_report(season: Season, number: int, table: int, serial: int, user_id: int, *, organiser: bool) -> Season:
    """A player withdraws their own, and an organiser from outside the table drops both players'."""
    _round, match = match_at(season, number, table)
    _open_report(match, serial)
    seat = seat_of(season, match, user_id)
    if seat is not None and match.report_by(seat):
        return season.with_match(number, table, report=match.report_by(1 - seat), opposed=None)
    if seat is not None or not organiser:
        raise Refusal(_.lazy("Only its claimant, or an organiser who does not play at this table, can drop it."))
    require_may_rule(season, match, user_id, match.score)
    return season.with_match(number, table, **_NO_REPORTS)


def may_stand_unanswered(match: Match) -> bool:
    """Whether its report can stand with no answer. Otherwise it takes a ruling."""
    return not (match.score or match.contested or len({each.seat for each in match.claims}) != 1)


def let_stand(season: Season, number: int, table: int, unanswered: Report) -> Season:
    _round, match = match_at(season, number, table)
    if match.report != unanswered or not may_stand_unanswered(match):
        return season
    return _agreed(season, number, table, unanswered.score, unanswered=True)


def rule(
    season: Season,
    number: int,
    table: int,
    user_id: int,
    score: Score,
    now: int,
    reason: str = "",
    attacker: int | None = None,
) -> Season:
    """Final at once. From a player at the table it is only a report, unless they give up a game that is still open."""
    _round, match = match_at(season, number, table)
    if (seat := seat_of(season, match, user_id)) is None:
        require_may_rule(season, match, user_id, score)
    elif score.absent != (seat,) or match.score:
        return report(season, number, table, user_id, score, now, attacker)
    season, serial = _with_attacker(season, number, table, attacker).numbered()
    return season.with_match(number, table, ruling=Ruling(serial, user_id, score, reason), **_NO_REPORTS)


def withdraw_ruling(season: Season, number: int, table: int, serial: int, user_id: int) -> Season:
    _round, match = match_at(season, number, table)
    if match.ruling is None or match.ruling.serial != serial:
        raise Refusal(_OUT_OF_DATE)
    if seat_of(season, match, user_id) is not None:
        raise Refusal(_.lazy("That concerns your own result, so another organiser must do it."))
    if match.ruling.by != user_id:
        require_may_rule(season, match, user_id, match.agreed or match.played)
    return season.with_match(number, table, ruling=None)


def penalise(season: Season, by: int, user_id: int, points: int, reason: str) -> Season:
    """Every other player is the rival of an organiser who plays, whose penalty therefore waits for a second yes."""
    entrant = require_entrant(season, user_id)
    if len(season.penalties) >= MAX_PENALTIES:
        raise Refusal(_.lazy("A league takes {most} penalties at most.", most=MAX_PENALTIES))
    season, serial = season.numbered()
    penalty = Penalty(serial, by, entrant.id, points, reason, waiting=by != user_id and bool(season.entrant_of(by)))
    return replace(season, penalties=(*season.penalties, penalty))


def confirm_penalty(season: Season, serial: int, user_id: int, *, organiser: bool) -> Season:
    penalty = penalty_numbered(season, serial)
    player = season.entrant(penalty.entrant).user
    if not penalty.waiting:
        raise Refusal(_OUT_OF_DATE)
    if user_id == penalty.by or not (organiser or user_id == player):
        raise Refusal(_.lazy("That is for {player} to confirm, or for another organiser.", player=mention(player)))
    penalties = (replace(each, waiting=False) if each is penalty else each for each in season.penalties)
    return replace(season, penalties=tuple(penalties))


def penalty_numbered(season: Season, serial: int) -> Penalty:
    if (penalty := next((each for each in season.penalties if each.serial == serial), None)) is None:
        raise Refusal(_OUT_OF_DATE)
    return penalty


def lift_penalty(season: Season, serial: int, user_id: int) -> Season:
    penalty = penalty_numbered(season, serial)
    if user_id == season.entrant(penalty.entrant).user != penalty.by:
        raise Refusal(_.lazy("That concerns your own result, so another organiser must do it."))
    return replace(season, penalties=tuple(each for each in season.penalties if each is not penalty))
