"""Entering and leaving a league, and who may hand in or read a list."""

from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.rules.season import MAX_PLAYERS, Entrant, LeagueRound, Match, Season
from bot.markup import STAND_INS, mention

_ = Domain("league")

NOBODY = STAND_INS[0]
"""In place of an erased user."""


def enter(season: Season, user_id: int, name: str, club: str | None, now: int) -> Season:
    """Someone who dropped out comes back with their results. Entering again changes the name and the club."""
    if user_id in season.readers:
        raise Refusal(
            _.lazy("{player} has read this league's sealed lists, and so cannot play in it.", player=mention(user_id))
        )
    if known := season.entrant_of(user_id):
        return season.with_entrant(known.id, name=name, club=known.club if club is None else club, dropped=False)
    if len(season.entrants) >= MAX_PLAYERS:
        raise Refusal(_.lazy("This league is full: it takes {most} players.", most=MAX_PLAYERS))
    season, serial = season.numbered()
    return replace(season, entrants=(*season.entrants, Entrant(serial, user_id, name, now, club or "")))


def require_may_enter_alone(season: Season, organiser: int) -> None:
    """Erasure forgets who has read the lists, so after one any organiser could be that reader."""
    if NOBODY in season.readers and not season.entrant_of(organiser):
        raise Refusal(
            _.lazy(
                "An organiser read the sealed lists and then erased their data, so I cannot tell who it was. "
                "Another organiser must enter you, with `/league add`."
            )
        )


def require_entrant(season: Season, user_id: int, *, active: bool = False) -> Entrant:
    entrant = season.entrant_of(user_id)
    if entrant is None or (active and entrant.dropped):
        raise Refusal(_.lazy("{player} is not in this league. `/league join` enters it.", player=mention(user_id)))
    return entrant


def drop(season: Season, entrant_id: int, *, keep_place: bool = False) -> Season:
    """They are paired no more. Their results stand, and so does a table that is still open.

    `keep_place` holds their place in the order of entry, on which the draw depends, until the round is published.
    """
    if keep_place or season.has_played(entrant_id):
        return season.with_entrant(entrant_id, dropped=True)
    return replace(
        season,
        entrants=tuple(each for each in season.entrants if each.id != entrant_id),
        penalties=tuple(each for each in season.penalties if each.entrant != entrant_id),
    )


def open_match(season: Season, entrant_id: int) -> tuple[LeagueRound, Match] | None:
    """Their latest table that has no result."""
    theirs = [(round_, match) for round_, match in season.matches() if entrant_id in match.entrants and not match.score]
    return theirs[-1] if theirs else None


def require_may_hand_in(season: Season, user_id: int, now: int) -> None:
    """Lists close at their deadline or, without one, at round 1. A late entry may hand in one list afterwards."""
    entrant = season.entrant_of(user_id)
    if season.lists_by is None:
        closed = bool(season.rounds and entrant and entrant.seal)
    else:
        late_entry = entrant is None or (entrant.entered_at > season.lists_by and not entrant.seal)
        closed = now > season.lists_by and not late_entry
    if closed:
        raise Refusal(_.lazy("Lists are closed. An organiser can set a new deadline with `/league settings`."))


def with_reader(season: Season, user_id: int) -> Season:
    if season.entrant_of(user_id):
        raise Refusal(_.lazy("You play in this league, so you see a list only when its table reveals it."))
    return season if user_id in season.readers else replace(season, readers=(*season.readers, user_id))


def without(season: Season, user_id: int) -> Season:
    """The season without a user's id, name or words, or any reason given about them. Every result stands."""
    entrant = season.entrant_of(user_id)
    theirs = entrant.id if entrant else None

    def match_without(match: Match) -> Match:
        if (ruling := match.ruling) and (ruling.by == user_id or theirs in match.entrants):
            return replace(match, ruling=replace(ruling, by=anonymous(ruling.by), reason=""))
        return match

    def round_without(round_: LeagueRound) -> LeagueRound:
        plan = replace(round_.plan, notes="", terrain=None) if round_.by == user_id else round_.plan
        return replace(round_, by=anonymous(round_.by), plan=plan, matches=tuple(map(match_without, round_.matches)))

    def anonymous(user: int) -> int:
        return NOBODY if user == user_id else user

    season = replace(
        season,
        organiser=anonymous(season.organiser),
        readers=tuple(dict.fromkeys(map(anonymous, season.readers))),
        rounds=tuple(map(round_without, season.rounds)),
        draft=season.draft and round_without(season.draft),
        scheduled=season.scheduled and round_without(season.scheduled),
        penalties=tuple(
            replace(each, by=anonymous(each.by), reason="") if each.by == user_id or each.entrant == theirs else each
            for each in season.penalties
        ),
    )
    if theirs is None:
        return season
    return drop(season.with_entrant(theirs, user=NOBODY, name="", club="", seal=""), theirs)
