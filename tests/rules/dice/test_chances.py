from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest

from bot.errors import Refusal
from bot.rules.dice.chances import chances
from bot.rules.dice.expression import roll
from bot.rules.dice.notation import parse
from bot.rules.dice.source import Dice


class Wanted(Exception):
    pass


class Branch(Dice):
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        if face := next(self.faces, None):
            return face
        raise Wanted(sides)


def by_rolling(expression):
    """Every way in which the roller itself can go."""
    found, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            found[roll(expression, Branch(faces)).total] += chance
        except Wanted as wanted:
            paths += [((*faces, face + 1), chance / wanted.args[0]) for face in range(wanted.args[0])]
    return found


def exact(typed):
    odds = chances(parse(typed))
    assert list(odds.ways) == sorted(odds.ways)
    return {total: Fraction(ways, odds.out_of) for total, ways in odds.ways.items()}


@pytest.mark.parametrize(
    "typed",
    [
        "d1",
        "2d6+3",
        "d6-2d4",
        "4d4kh3",
        "4d4kl2",
        "3d4kh3",
        "3d4kh2r1",
        "5-3d4kl2 r>=3",
        "3d6 4+ r1",
        "3d4 3+ reroll misses",
        "4d4kh2 3+",
        "3d4 1+",
        "d66",
        "2d66kl1",
        "2d4 3+ + 2d6 5+",
        "2d4x10+d3x4",
        "d4-d3x3",
        "-3d4 3+",
        "2d3 r<=3",
        "3d4=2",
        "3d3 2+ then 3+",
        "2d4 3+ save 2+ then 3+",
        "2d3 2+ r1 save 3+ reroll misses",
        "2d3 2+ + d3 3+ save 2+",
        "3d3kh2 2+ then 2+ r1",
        "2d4 2+ save 1+",
        "d3 2+ + d3 2+ then 1+",
    ],
)
def test_odds_match_the_roller(typed):
    assert exact(typed) == by_rolling(parse(typed))


def test_large_pools_match_icepool():
    rerolled = icepool.d6.reroll([1], depth=1)
    for typed, twin in {"30d6r1": 30 @ rerolled, "12d6kh5": icepool.d6.highest(12, 5)}.items():
        assert exact(typed) == {total: twin.probability(total) for total in twin.outcomes()}


def test_a_thousand_dice_are_binomial():
    assert exact("1000d6 4+")[480] == Fraction(comb(1000, 480), 2**1000)


def test_a_staged_volley_is_binomial_in_the_product_of_its_chances():
    through = Fraction(1, 2) * Fraction(1, 3) * Fraction(1, 3)
    assert exact("10d6 4+ save 3+ then 5+") == {
        n: comb(10, n) * through**n * (1 - through) ** (10 - n) for n in range(11)
    }


@pytest.mark.parametrize("typed", ["101d6", "7d100", "34d6kh3", "d101", "d6x1000+d6", "500d6 4+ + d6 5+"])
def test_limits(typed):
    with pytest.raises(Refusal, match="too big"):
        chances(parse(typed))
