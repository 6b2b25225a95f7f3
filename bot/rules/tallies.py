"""The chances of each number of successes, among trials that each have their own."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

Chance = TypeVar("Chance", float, Fraction)


def successes(chances: Iterable[Chance], weight: Chance) -> list[Chance]:
    """Of exactly 0, 1, 2… They add up to `weight`."""
    exactly = [weight]
    for chance in chances:
        exactly.append(weight * 0)
        for count in range(len(exactly) - 1, 0, -1):
            exactly[count] = exactly[count] * (1 - chance) + exactly[count - 1] * chance
        exactly[0] *= 1 - chance
    return exactly
