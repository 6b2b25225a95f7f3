from dataclasses import replace

import pytest

from bot.league.rules.season import Entrant, LeagueRound, Match, Penalty, Ranking, RoundPlan, Score, Season
from bot.league.rules.standings import mission_tallies, standings


def played(table, one, other, points, winner, **more):
    return Match(table, (one, other), agreed=Score(points, winner), **more)


PLAN = RoundPlan("pincer", {"en": "Pincer"})
SEASON = Season(
    "Winter",
    "missions",
    1,
    bye_points=4,
    entrants=tuple(Entrant(n, 100 + n, name) for n, name in enumerate("ABCDE", 1)),
    rounds=(
        LeagueRound(1, 0, 1, PLAN, (played(1, 1, 2, (4, 3), 0, named_attacker=0), played(2, 3, 4, (6, 1), 0)), bye=5),
        LeagueRound(
            2, 0, 1, PLAN, (played(1, 3, 1, (3, 2), None), Match(2, (5, 2), agreed=Score.forfeited_by(0))), bye=4
        ),
    ),
)
# Wins, points, opponents' wins, difference:  A 1 6 2 0 · B 1 7 2 3 · C 1 9 2 6 · D 1 5 1 -1 · E 1 4 1 0


def table(season):
    return [(line.rank, line.entrant.name) for line in standings(season)]


def test_each_measure():
    found = {
        each.entrant.name: (each.wins, each.points, each.opponents_wins, each.difference) for each in standings(SEASON)
    }
    assert found == {"A": (1, 6, 2, 0), "B": (1, 7, 2, 3), "C": (1, 9, 2, 6), "D": (1, 5, 1, -1), "E": (1, 4, 1, 0)}


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({}, "CBADE"),
        ({"order": Ranking.DIFFERENCE}, "CBAED"),
        ({"bye_points": 9}, "BDCEA"),
        ({"bye_points": 9, "bye_wins": False}, "BCADE"),
        ({"bye_points": 9, "bye_wins": False, "order": Ranking.POINTS}, "BDCEA"),
        ({"bye_points": 9, "order": Ranking.OPPONENTS}, "BCADE"),
    ],
)
def test_the_order_and_a_byes_worth_are_settings(changes, names):
    assert "".join(name for _rank, name in table(replace(SEASON, **changes))) == names


def test_level_players_share_a_rank():
    penalised = replace(SEASON, penalties=(Penalty(9, 1, 2, 1),))
    assert table(penalised) == [(1, "C"), (2, "A"), (2, "B"), (4, "D"), (5, "E")]


def test_a_missions_wins_leave_out_forfeits():
    (pincer,) = mission_tallies(SEASON)
    assert (pincer.attacker, pincer.defender, pincer.nobody, pincer.unknown) == (1, 0, 1, 1)


def test_opponents_wins_are_averaged_over_the_games_that_were_played():
    # Of their played games A and C won 1 of 2, and B and D 0 of 1. E has only a bye and a forfeit.
    lines = standings(replace(SEASON, averages_opponents=True))
    assert {each.entrant.name: each.opponents_wins for each in lines} == {"A": 25, "B": 50, "C": 25, "D": 50, "E": 0}
