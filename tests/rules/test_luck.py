from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

import icepool
import pytest

from bot.rules.luck import Verdict, evenness_chance, judge, results_chance, total_chance


@pytest.mark.parametrize(
    ("counts", "chance"), [([0, 0, 0, 0, 0, 2], 2 / 36), ([1, 0, 0, 0, 0, 1], 1), ([1, 1, 0, 0, 0, 0], 6 / 36)]
)
def test_the_total_of_two_dice(counts, chance):
    assert total_chance(counts) == pytest.approx(chance)


@pytest.mark.parametrize("counts", [[9, 7, 5, 5, 3, 1], [4, 3, 2, 2, 2, 1, 1, 1, 0, 1]])
def test_the_total_agrees_with_icepool(counts):
    total = sum(face * count for face, count in enumerate(counts, 1))
    expected = 2 * (sum(counts) @ icepool.d(len(counts))).probability("<=", total)
    assert total_chance(counts) == pytest.approx(float(expected))


def test_the_normal_approximation_continues_the_exact_figure(monkeypatch):
    counts = [65, 55, 50, 50, 45, 40]
    approximate = total_chance(counts)
    monkeypatch.setattr("bot.rules.luck.EXACT_UP_TO", 400)
    assert approximate == pytest.approx(total_chance(counts), rel=0.02)


@pytest.mark.parametrize(
    ("faces", "statistic", "chance"), [(6, 11.0705, 0.05), (6, 20.515, 0.001), (10, 21.666, 0.01), (5, 9.4877, 0.05)]
)
def test_evenness_meets_the_chi_squared_table(faces, statistic, chance):
    gap = (statistic * 1000 / 2) ** 0.5
    assert evenness_chance([1000 + gap, 1000 - gap, *[1000] * (faces - 2)]) == pytest.approx(chance, rel=1e-3)


def test_evenness_is_not_judged_on_few_dice():
    assert evenness_chance([59, 0, 0, 0, 0, 0]) is None


@pytest.mark.parametrize("chances", [[0.1, 0.5, 0.3, 0.25], [0.9, 0.8, 0.6, 0.95, 0.5]])
def test_results_agree_with_brute_force(chances):
    wins = Counter()
    for outcome in product((0, 1), repeat=len(chances)):
        wins[sum(outcome)] += prod(chance if won else 1 - chance for chance, won in zip(chances, outcome, strict=True))
    for won in wins:
        tails = sum(p for n, p in wins.items() if n <= won), sum(p for n, p in wins.items() if n >= won)
        assert results_chance(chances, won) == pytest.approx(min(1, 2 * min(tails)))


@pytest.mark.parametrize(("chance", "won"), [(Fraction(1, 2), 180), (Fraction(1, 100), 0), (Fraction(1, 100), 400)])
def test_many_results_agree_with_the_binomial(chance, won):
    terms = [comb(400, n) * chance**n * (1 - chance) ** (400 - n) for n in range(401)]
    expected = 2 * min(sum(terms[: won + 1]), sum(terms[won:]))
    assert results_chance([float(chance)] * 400, won) == pytest.approx(float(expected), rel=0.01)


def test_a_small_sample_can_show_only_a_wild_bias():
    assert judge(total_chance([0, 0, 0, 0, 1, 1]), 2, 1) is Verdict.TOO_FEW
    assert judge(total_chance([0, 0, 0, 0, 0, 10]), 10, 1) is Verdict.VERY_UNUSUAL


def test_fair_dice_raise_at_most_about_one_alarm_in_twenty():
    random, alarms = Random(1944), 0
    for _game in range(400):
        players = [Counter(random.choices(range(6), k=320)) for _player in range(2)]
        counts = [[player[face] for face in range(6)] for player in players]
        least = min(test(each) for each in counts for test in (total_chance, evenness_chance))
        alarms += judge(least, 320, 4) is not Verdict.ORDINARY
    assert 5 <= alarms <= 28
