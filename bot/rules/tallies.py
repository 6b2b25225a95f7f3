"""The chances of each number of successes, among trials that each have their own."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

Chance = TypeVar("Chance", float, Fraction)


def successes(chances: Iterable[Chance], weight: Chance) -> list[Chance]:
    """Of exactly 0, 1, 2… They add up to `weight`."""
    exactly: list[Chance] = [weight]
    never = weight * 0
    for chance in chances:
        pairs = zip([*exactly, never], [never, *exactly], strict=True)
        exactly = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return exactly
