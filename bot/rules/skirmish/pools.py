"""Counting the ways that pools of d6 can fall. A pool is a sorted tuple of faces."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

Faces = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)


@cache
def throws(count: int) -> dict[Faces, int]:
    """Each pool of so many dice, and in how many of the 6**count ways it falls."""
    factorials = [factorial(number) for number in range(count + 1)]
    return {
        pool: factorials[count] // prod(map(factorials.__getitem__, map(pool.count, FACES)))
        for pool in combinations_with_replacement(FACES, count)
    }


@cache
def joined(rest: Faces) -> tuple[Faces, ...]:
    """The six pools that one more die makes."""
    return tuple(tuple(sorted((*rest, face))) for face in FACES)


def add_dice(totals: dict[int, int], count: int, sign: int = 1) -> dict[int, int]:
    """Ways of each total, after adding or subtracting so many more dice."""
    for _die in range(count):
        after: Counter[int] = Counter()
        for total, ways in totals.items():
            for face in FACES:
                after[total + sign * face] += ways
        totals = after
    return totals
