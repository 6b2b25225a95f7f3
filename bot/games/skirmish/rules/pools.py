"""Counting the ways that pools of d6 can fall. A pool is a sorted tuple of faces."""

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


def totals_of(bonus: int, added: int, subtracted: int = 0) -> dict[int, int]:
    """Ways of each total, rising, of a bonus with so many dice added and so many subtracted."""
    # Taking a die away is adding one and taking 7. The ways are the digits of 111111 ** dice, in a base wide enough.
    dice, lowest = added + subtracted, bonus + added - 6 * subtracted
    width = 3 * dice + 1
    digit = (1 << width) - 1
    digits = (((1 << 6 * width) - 1) // digit) ** dice
    return {lowest + step: digits >> width * step & digit for step in range(5 * dice + 1)}
