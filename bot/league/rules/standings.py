"""The standings and their tie-breaks, and how each mission has gone."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from typing import Literal

from bot.engine.rules import SEATS
from bot.i18n import Language
from bot.league.rules.season import Entrant, Ranking, Season

Measure = Literal["wins", "points", "opponents_wins", "difference"]

MEASURES: dict[Ranking, tuple[Measure, Measure, Measure]] = {
    Ranking.WINS: ("wins", "points", "opponents_wins"),
    Ranking.POINTS: ("points", "wins", "opponents_wins"),
    Ranking.OPPONENTS: ("wins", "opponents_wins", "points"),
    Ranking.DIFFERENCE: ("wins", "difference", "opponents_wins"),
}


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's line in the standings."""

    entrant: Entrant
    games: int
    """Those with a result, and byes."""
    wins: int
    points: int
    """After penalties."""
    opponents_wins: int
    """See `_opponents_average`. Without `Season.averages_opponents`, the wins of each opponent, added up."""
    difference: int
    """Their points less their opponents' in the same games."""
    penalty: int
    rank: int = 1
    """Players who are level on every measure share one."""

    def measures(self, order: Ranking) -> tuple[int, ...]:
        return tuple(getattr(self, measure) for measure in MEASURES[order])


def _opponents_average(season: Season) -> Counter[int]:
    """The share of their games that each player's opponents have won, averaged, to the nearest whole per cent.

    Only games that were played count, so a bye, a forfeit or an opponent's drop-out costs nobody.
    """
    wins, opponents = Counter[int](), defaultdict[int, list[int]](list)
    for _round, match in season.matches():
        if (score := match.score) and not score.absent:
            for seat, entrant in enumerate(match.entrants):
                wins[entrant] += score.winner == seat
                opponents[entrant].append(match.entrants[1 - seat])
    whole = lcm(*map(len, opponents.values()))  # Shares in whole parts of this are exact, and quick to add.
    share = {entrant: 100 * wins[entrant] * whole // len(met) for entrant, met in opponents.items()}
    averages = {each: Fraction(sum(share[one] for one in met), whole * len(met)) for each, met in opponents.items()}
    return Counter({each: int(average + Fraction(1, 2)) for each, average in averages.items()})


def standings(season: Season) -> list[Standing]:
    """The best first, and level players in the order of their entry. Those who dropped out keep their place."""
    wins, scored, conceded, penalties = (Counter[int]() for _tally in range(4))
    byes = Counter(round_.bye for round_ in season.rounds if round_.bye)
    opponents = defaultdict[int, list[int]](list)
    for _round, match in season.matches():
        if match.score:
            score = season.counted(match.score)
            for seat in SEATS:
                entrant = match.entrants[seat]
                wins[entrant] += score.winner == seat
                scored[entrant] += score.points[seat]
                conceded[entrant] += score.points[1 - seat]
                opponents[entrant].append(match.entrants[1 - seat])
    for entrant, count in byes.items():
        wins[entrant] += count * season.bye_wins
        scored[entrant] += count * season.bye_points
    for penalty in season.penalties_in_force:
        penalties[penalty.entrant] += penalty.points
    if season.averages_opponents:
        opponents_wins = _opponents_average(season)
    else:
        opponents_wins = Counter({each: sum(wins[other] for other in met) for each, met in opponents.items()})
    lines = [
        Standing(
            each,
            games=len(opponents[each.id]) + byes[each.id],
            wins=wins[each.id],
            points=scored[each.id] - penalties[each.id],
            opponents_wins=opponents_wins[each.id],
            difference=scored[each.id] - penalties[each.id] - conceded[each.id],
            penalty=penalties[each.id],
        )
        for each in season.entrants
    ]
    lines.sort(key=lambda line: line.measures(season.order), reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [
        replace(line, rank=ranks.setdefault(line.measures(season.order), place)) for place, line in enumerate(lines, 1)
    ]


@dataclass(frozen=True, slots=True)
class MissionTally:
    """How the games of one mission came out."""

    titles: Mapping[Language, str]
    attacker: int
    defender: int
    nobody: int
    unknown: int
    """Games that had a winner, and no record of who attacked."""


def mission_tallies(season: Season) -> list[MissionTally]:
    """In the order that the missions were first played. Forfeits are left out."""
    titles = {round_.plan.mission: round_.plan.titles for round_ in season.rounds if round_.plan.mission}
    won = {mission: Counter[str]() for mission in titles}
    for round_, match in season.matches():
        if round_.plan.mission and match.score and not match.score.absent:
            winner = match.score.winner
            attacker = match.attacker if match.mission == round_.plan.mission else None
            attacker = attacker if match.named_attacker is None else match.named_attacker
            role = "unknown" if attacker is None else "attacker" if winner == attacker else "defender"
            won[round_.plan.mission]["nobody" if winner is None else role] += 1
    return [
        MissionTally(titles[mission], tally["attacker"], tally["defender"], tally["nobody"], tally["unknown"])
        for mission, tally in won.items()
    ]
