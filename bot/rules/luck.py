"""How far dice and results are from what fair dice would give, and how often chance alone strays that far."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate

EXACT_UP_TO = 300
"""Dice or results. Past it the normal approximation is used, with a continuity correction."""
FEW = 20
"""Fewer dice or results than this can show a wild bias, but cannot rule out a mild one."""
_LEAST_EXPECTED = 10


class Verdict(Enum):
    TOO_FEW = auto()
    ORDINARY = auto()
    UNUSUAL = auto()
    VERY_UNUSUAL = auto()


def _two_sided(distribution: Sequence[float], seen: int) -> float:
    """Twice the smaller tail."""
    return min(1.0, 2 * min(sum(distribution[: seen + 1]), sum(distribution[seen:])))


def _normal(gap: float, variance: float) -> float:
    return math.erfc(max(abs(gap) - 0.5, 0) / math.sqrt(2 * variance))


def total_chance(counts: Sequence[int]) -> float:
    """The chance that as many fair dice add up this far from their average, either way. `counts` is by face."""
    sides, dice = len(counts), sum(counts)
    above_least = sum(face * count for face, count in enumerate(counts))
    if dice > EXACT_UP_TO:
        return _normal(above_least - dice * (sides - 1) / 2, dice * (sides**2 - 1) / 12)
    ways = [1]
    for _die in range(dice):
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for high, low in zip(sums[sides:], sums, strict=False)]
    every = sides**dice
    return _two_sided([way / every for way in ways], above_least)


def evenness_chance(counts: Sequence[int]) -> float | None:
    """The chance that fair dice spread this unevenly over their faces, by Pearson's test. None with too few for it."""
    expected = sum(counts) / len(counts)
    if expected < _LEAST_EXPECTED:
        return None
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    # The upper incomplete gamma function, by its recurrence from 1/2 or 1.
    freedom = len(counts) - 1
    shape, tail = (0.5, math.erfc(math.sqrt(half))) if freedom % 2 else (1.0, math.exp(-half))
    while shape < freedom / 2:
        tail += half**shape * math.exp(-half) / math.gamma(shape + 1)
        shape += 1
    return min(tail, 1.0)


def results_chance(chances: Sequence[float], won: int) -> float:
    """The chance of straying this far, either way, from the expected wins of tests with these chances."""
    variance = sum(chance * (1 - chance) for chance in chances)
    if len(chances) > EXACT_UP_TO and variance >= 25:
        return _normal(won - sum(chances), variance)
    # Counting the rarer side keeps this short however many tests there are.
    if sum(chances) > len(chances) / 2:
        chances, won = [1 - chance for chance in chances], len(chances) - won
    distribution = [1.0]
    for chance in chances:
        pairs = zip([*distribution, 0.0], [0.0, *distribution], strict=True)
        distribution = [stay * (1 - chance) + rise * chance for stay, rise in pairs]
        if distribution[-1] < 1e-30:
            distribution.pop()
    return _two_sided(distribution, won)


def judge(chance: float, sample: int, comparisons: int) -> Verdict:
    """Bonferroni's correction: fair dice get any alarm on a card at most 1 time in 20, however many rows it has."""
    if chance * comparisons < 0.001:
        return Verdict.VERY_UNUSUAL
    if chance * comparisons < 0.05:
        return Verdict.UNUSUAL
    return Verdict.TOO_FEW if sample < FEW else Verdict.ORDINARY
