"""The chances of each number of successes, among trials that each have their own."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

Chance = TypeVar("Chance", float, Fraction)


def successes(chances: Iterable[Chance], weight: Chance) -> list[Chance]:
    """Of exactly 0, 1, 2… They add up to `weight`."""
    exactly: list[Chance] = [weight]
    never = weight * 0
    for chance in chances:
        padded: list[Chance] = [never, *exactly, never]
        exactly = [same * (1 - chance) + fewer * chance for fewer, same in pairwise(padded)]
    return exactly
