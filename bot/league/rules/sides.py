"""A league's two sides: their names, who plays for which, and their totals."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.i18n import Domain, Listed
from bot.league.rules.season import MAX_SIDE, Match, Ranking, Season
from bot.league.rules.standings import standings
from bot.markup import plain, quote, tidy
from bot.matching import fold

_ = Domain("league")

SIDES = (0, 1)
_BETWEEN = (r"[,;]", r"(?i)\s(?:vs?\.?|versus|contra)\s", r"/")


def _key(name: str) -> str:
    return fold(name) or name


def read_sides(typed: str) -> tuple[str, ...]:
    """From such as `Allies, Axis` or `Allies vs Axis`."""
    parts = next((parts for mark in _BETWEEN if len(parts := re.split(mark, typed)) > 1), [typed])
    names = tuple(filter(None, map(tidy, parts)))
    if len(names) != 2 or _key(names[0]) == _key(names[1]):
        raise Refusal(_.lazy("Name two different sides with a comma between them, such as `Allies, Axis`."))
    if max(map(len, names)) > MAX_SIDE:
        raise Refusal(_.lazy("A side's name takes {most} characters at most.", most=MAX_SIDE))
    return names


def side_called(season: Season, typed: str) -> int:
    """By its name, or by a part that only one name has."""
    if not season.sides:
        raise Refusal(_.lazy("This league has no sides. Leave `side` out."))
    wanted, keys = _key(tidy(typed)), [*map(_key, season.sides)]
    fitting = [side for side in SIDES if wanted == keys[side]] or [side for side in SIDES if wanted in keys[side]]
    if len(fitting) != 1:
        names = Listed(map(plain, season.sides), "or")
        raise Refusal(_.lazy("There is no side “{typed}” here. Choose {sides}.", typed=quote(typed), sides=names))
    return fitting[0]


def with_side(season: Season, entrant_id: int, side: int | None) -> Season:
    """A player chooses until a published round names them, so that no result ever changes sides. None is either."""
    if not season.has_played(entrant_id):
        return season.with_entrant(entrant_id, side=side)
    if (own := season.entrant(entrant_id).side) is not None and side not in (None, own):
        raise Refusal(
            _.lazy("You have been paired for {side}, so you stay on that side.", side=plain(season.sides[own]))
        )
    return season


def placed(season: Season) -> Season:
    """With each player who has not chosen on the smaller side, in order of entry."""
    if not season.sides:
        return season
    sizes, entrants = Counter(each.side for each in season.active), []
    for each in season.entrants:
        if each.side is None and not each.dropped:
            side = min(SIDES, key=sizes.__getitem__)
            sizes[side] += 1
            entrants.append(replace(each, side=side))
        else:
            entrants.append(each)
    return replace(season, entrants=tuple(entrants))


def is_within_a_side(season: Season, match: Match) -> bool:
    one, other = (season.entrant(each).side for each in match.entrants)
    return one is not None and one == other


@dataclass(frozen=True, slots=True)
class SideTotal:
    side: int
    wins: int
    points: int
    """After its players' penalties."""


def totals_of_all_games(season: Season) -> list[SideTotal]:
    """Its players' lines in the standings, added up."""
    lines = standings(season)
    members = [[line for line in lines if line.entrant.side == side] for side in SIDES]
    return [
        SideTotal(side, sum(line.wins for line in theirs), sum(line.points for line in theirs))
        for side, theirs in enumerate(members)
    ]


def side_totals(season: Season) -> list[SideTotal]:
    """Of the games between the sides. Byes and games within a side would reward the larger one for its size."""
    side = {each.id: each.side for each in season.entrants}
    rounds = (
        replace(each, bye=None, matches=tuple(m for m in each.matches if side[m.entrants[0]] != side[m.entrants[1]]))
        for each in season.rounds
    )
    return totals_of_all_games(replace(season, rounds=tuple(rounds)))


def leading_side(season: Season) -> int | None:
    """By wins and then points, or the reverse where points rank the players. None if they are level."""
    by_points = season.order is Ranking.POINTS
    first, second = (
        (each.points, each.wins) if by_points else (each.wins, each.points) for each in side_totals(season)
    )
    return None if first == second else int(second > first)
