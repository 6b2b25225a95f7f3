"""A short run of the self-play benchmark. Each battle also passes the referee, action by action."""

from dataclasses import replace
from statistics import median

import pytest

from benchmarks.selfplay import ai_share, allied_share, duel, fight
from benchmarks.selfplay_players import greedy_player, random_player, rushing_player
from benchmarks.selfplay_referee import Foul
from bot.games.tactics.rules.setup import Difficulty
from bot.games.tactics.rules.simulator import actions, effects, legal
from bot.games.tactics.rules.simulator.board import Board


def finished(results):
    assert all(result.winner for result in results)
    assert median(result.turns for result in results) < 15
    return results


def test_the_ai_beats_random_play():
    assert ai_share(finished([fight(seed, random_player) for seed in range(20)])) >= 0.9


def test_a_harder_ai_beats_greedy_play_more_often():
    easy, brutal = (
        ai_share(finished([fight(seed, greedy_player, level) for seed in range(20)]))
        for level in (Difficulty.EASY, Difficulty.BRUTAL)
    )
    assert easy < brutal


def test_the_ai_beats_a_rush_at_its_hq():
    assert ai_share(finished([fight(seed, rushing_player) for seed in range(20)])) >= 0.7


def test_neither_starter_side_runs_away_with_it():
    """Forty battles tell no more than this: the benchmark measures the 45–55%."""
    assert 0.3 <= allied_share(finished([duel(seed) for seed in range(40)])) <= 0.7


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (Board, "speed", lambda board, unit: unit.card.move + 1),
        (Board, "shelter", lambda board, square: 2),
        (legal, "plays", legal.uses),
        (effects, "aim", lambda board, unit, at: actions.aim(board, replace(unit, gear=()), at)._replace(damage=3)),
    ],
)
def test_the_referee_catches_an_engine_that_breaks_a_rule(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(Foul):
        for seed in range(5):
            fight(seed, greedy_player)
