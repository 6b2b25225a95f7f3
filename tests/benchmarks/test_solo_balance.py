"""A short run of the balance benchmark, whose player must be the one that presses the panel's first button."""

from statistics import median

import pytest

from benchmarks.selfplay_players import Follower
from benchmarks.solo_balance import battles, interval
from benchmarks.solo_turn import tapped_turn
from bot.engine.headless import play_out
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.simulator.battle import new_battle
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.games.tactics.rules.simulator.interface import BATTLE_RULES
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import SeededDice


@pytest.mark.parametrize("key", SCENARIOS)
def test_the_follower_plays_as_the_panels_first_button_does(key):
    start = tapped = new_battle(Setup(scenario=key), STARTER, SeededDice(1))[0]
    dice = SeededDice(2)
    while not tapped.winner:
        tapped, _taps = tapped_turn(tapped, dice)
    *_earlier, last = play_out(BATTLE_RULES, start, [Follower()], SeededDice(2))
    assert last.state == tapped


def test_easy_is_mostly_won_and_in_under_fifteen_turns():
    results = list(battles("easy", range(40)))
    assert sum(result.winner is BoardSeat.PLAYER for result in results) > 20
    assert median(result.turns for result in results) < 15


def test_the_convoy_can_go_either_way_and_outlives_the_first_turn():
    results = list(battles("convoy", range(30)))
    assert 9 <= sum(result.winner is BoardSeat.PLAYER for result in results) <= 21
    assert min(result.turns for result in results) > 1


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
