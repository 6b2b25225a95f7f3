"""What an organiser who plays in the league may not decide alone. Each check passes for one who does not play."""

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.rules.season import LeagueRound, Match, Score, Season
from bot.league.rules.sides import placed
from bot.league.rules.standings import Standing, standings
from bot.markup import mention

_ = Domain("league")


def _opponents(season: Season, entrant_id: int) -> set[int]:
    """In their games that are still open or claimed, and in the round that waits to be published."""
    tables = [match for _round, match in season.matches() if match.claims or not match.score]
    tables += [match for round_ in (season.draft, season.scheduled) if round_ for match in round_.matches]
    return {each for match in tables if entrant_id in match.entrants for each in match.entrants} - {entrant_id}


def require_may_rule(season: Season, match: Match, user_id: int, score: Score | None) -> None:
    """At another table. They settle what its players have claimed, and enter a result where there is none.

    `score` is what would then count. A challenge to their own ruling is theirs only to accept.
    """
    if (organiser := season.entrant_of(user_id)) is None:
        return
    own = match.ruling is not None and match.ruling.by == user_id
    claimed = score is not None and score in [each.score for each in match.claims]
    if own and match.claims and not claimed:
        raise Refusal(_.lazy("You play in this league and this challenges your ruling, so another must settle it."))
    if match.score and not (own or match.claims):
        raise Refusal(
            _.lazy(
                "You play in this league, so you cannot change a result that stands. "
                "One of its players can report another, or an organiser who does not play can rule."
            )
        )
    if _opponents(season, organiser.id) & {*match.entrants} and not claimed:
        raise Refusal(_.lazy("That game is your opponent's. Its players can report it, or another organiser can rule."))


def require_may_drop(season: Season, user_id: int, entrant_id: int) -> None:
    """They drop only someone who has yet to play or forfeited their last game, and never their own opponent."""
    if (organiser := season.entrant_of(user_id)) is None or organiser.id == entrant_id:
        return
    theirs = [match for _round, match in season.matches() if entrant_id in match.entrants]
    last = theirs[-1] if theirs else None
    absent = last is None or (last.score is not None and last.entrants.index(entrant_id) in last.score.absent)
    if not absent or entrant_id in _opponents(season, organiser.id):
        raise Refusal(
            _.lazy(
                "You play in this league, so you cannot drop your opponent, or anyone who is still turning up. "
                "{player} can use `/league leave`, or an organiser who does not play can drop them.",
                player=mention(season.entrant(entrant_id).user),
            )
        )


_OWN_PAIRING = _.lazy("That would change your own pairing, so another organiser must do it.")


def require_may_swap(season: Season, user_id: int, before: LeagueRound, after: LeagueRound) -> None:
    if organiser := season.entrant_of(user_id):
        was, now = (match and {*match.entrants} for match in (each.match_of(organiser.id) for each in (before, after)))
        if was != now:
            raise Refusal(_OWN_PAIRING)


def could_redraw(season: Season, user_id: int) -> bool:
    """Whether they would get another draw for their own table by changing the field."""
    return season.drawn and season.entrant_of(user_id) is not None


def require_same_clubs(before: Season, after: Season, user_id: int) -> None:
    """Once round 1 is drawn, another club for anyone would draw it again."""
    changed = any(each.club != after.entrant(each.id).club for each in before.entrants)
    if changed and could_redraw(before, user_id) and not before.rounds:
        raise Refusal(_.lazy("That could change your own pairing, so the player or another organiser must do it."))


def require_same_side(before: Season, after: Season, user_id: int) -> None:
    """Once a round is drawn, another side for them would draw it again."""
    was, now = (placed(season).entrant_of(user_id) for season in (before, after))
    chosen = [each and each.side for each in (before.entrant_of(user_id), after.entrant_of(user_id))]
    if could_redraw(before, user_id) and chosen[0] != chosen[1] and was and now and was.side != now.side:
        raise Refusal(_.lazy("The round is drawn and you can see its pairings, so you cannot change sides now."))


def _line_and_others(season: Season, user_id: int) -> tuple[Standing, list[Standing]]:
    lines = standings(season)
    return next(line for line in lines if line.entrant.user == user_id), lines


def _leads(season: Season, user_id: int) -> bool:
    own, _lines = _line_and_others(season, user_id)
    return own.rank == 1 and own.games > 0


def _gains(before: Season, after: Season, user_id: int) -> bool:
    """Whether they would have more wins or points, or catch or pass anyone."""
    (was, others), (now, lines) = _line_and_others(before, user_id), _line_and_others(after, user_id)
    ranks = {line.entrant.id: line.rank for line in lines}
    moves = ((other.rank - was.rank, ranks[other.entrant.id] - now.rank) for other in others)
    return now.wins > was.wins or now.points > was.points or any(old < 0 <= new or old <= 0 < new for old, new in moves)


def require_fair_settings(before: Season, after: Season, user_id: int) -> None:
    if not before.entrant_of(user_id):
        return
    shortened = after.planned < before.planned and _leads(before, user_id)
    # Once there are pairings, they may know who is about to get a bye or a forfeit.
    revalued = before.rounds and (before.bye_points, before.bye_wins) != (after.bye_points, after.bye_wins)
    if shortened or revalued or _gains(before, after, user_id):
        raise Refusal(_.lazy("That could favour you in the standings, so another organiser must do it."))


def may_end_from(season: Season, user_id: int, patience: int) -> int:
    """When they may end the league, or 0 for now.

    With a claim at their own table, or in the lead with games to come, they first give the others `patience` seconds.
    """
    if (organiser := season.entrant_of(user_id)) is None or not season.rounds:
        return 0
    leads, latest = _leads(season, user_id), season.rounds[-1]
    claimed = [match for _round, match in season.claimed() if leads or organiser.id in match.entrants]
    waits = [claim.at + patience for match in claimed for claim in match.claims]
    if leads and (len(season.rounds) < season.planned or any(round_.unsettled for round_ in season.rounds)):
        waits += [latest.published_at + patience, latest.plan.deadline or 0]
    return max(waits, default=0)
