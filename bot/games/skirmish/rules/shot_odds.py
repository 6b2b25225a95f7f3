"""The exact spread of a shot's final total.

When the shooter stops re-rolling depends on the target's total, so each pool carries one count for every such total.
Those counts are lanes of a single integer: one addition or mask then serves them all.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from math import comb
from typing import NamedTuple

from bot.games.skirmish.rules.hands import Hand
from bot.games.skirmish.rules.outcomes import Bands
from bot.games.skirmish.rules.pools import FACES, totals_of
from bot.games.skirmish.rules.rolling import HIGH, LOW

_CODES = (0, *(17 ** (face - 1) for face in FACES))
"""A pool's code is the sum of its faces' codes, so taking a die out or putting one in is arithmetic.

The base is odd because a dict files integers by their low bits, in which powers of 2 would collide.
"""


class _Pool(NamedTuple):
    code: int
    total: int
    lowest: int
    highest: int
    ways: int


@cache
def _pools(count: int) -> list[_Pool]:
    """Every pool of so many dice, built a face at a time: how many show 1, then how many of those left show 2…"""
    partial = [(count, 0, 0, 0, 0, 1)]
    for face in FACES:
        partial = [
            (
                left - n,
                code + n * _CODES[face],
                total + n * face,
                low or (n and face),
                face if n else high,
                ways * comb(left, n),
            )
            for left, code, total, low, high, ways in partial
            for n in range(left if face == 6 else 0, left + 1)
        ]
    return [_Pool._make(pool[1:]) for pool in partial]


def shot_totals(shooter: Hand, target: Hand, bands: Bands) -> Mapping[int, int]:
    """The number of ways of each final total. Its chance is that number over the sum of them all."""
    if not (shooter.rerolls or shooter.forced or target.forced):
        return totals_of(shooter.bonus - target.bonus, shooter.count, target.count)
    against = sorted(_target_totals(target).items())
    rerolls, pools = len(shooter.rerolls) + len(shooter.forced), _pools(shooter.open)
    width = (6 ** (shooter.open + rerolls)).bit_length()
    lane, every = (1 << width) - 1, (1 << width * len(against)) - 1
    # Lane n is for the target's nth total, where the final total is the pool's sum + best - n.
    best = shooter.bonus - against[0][0]

    def reaching(total: int) -> dict[int, int]:
        """For each sum of the pool, the lanes whose final total is at least this."""
        sums = range(shooter.open, 6 * shooter.open + 1)
        return {rolled: every & ((1 << width * max(rolled + best - total + 1, 0)) - 1) for rolled in sums}

    one_each = every // lane * 6**rerolls
    counts = {pool.code: pool.ways * one_each for pool in pools}
    if shooter.rerolls:
        short = {rolled: every ^ lanes for rolled, lanes in reaching(bands.starts[-1]).items()}
        low = [(pool.code, short[pool.total], pool.lowest) for pool in pools if pool.lowest in LOW]
        _reroll(counts, low, len(shooter.rerolls))
    if shooter.forced:
        _force(counts, pools, reaching(bands.starts[0]), len(shooter.forced))

    totals: Counter[int] = Counter()
    for rolled, lanes in _by_total(counts, pools).items():
        for number, (_total, ways) in enumerate(against):
            totals[rolled + best - number] += ways * (lanes >> width * number & lane)
    return totals


def _force(counts: dict[int, int], pools: list[_Pool], lanes: Mapping[int, int], times: int) -> None:
    _reroll(counts, [(pool.code, lanes[pool.total], pool.highest) for pool in pools if pool.highest in HIGH], times)


def _reroll(counts: dict[int, int], spending: list[tuple[int, int, int]], times: int) -> None:
    """Each of `spending` is a pool, the lanes in which it re-rolls, and the face that goes.

    The counts start with a factor of 6 for each re-roll, so they divide exactly.
    """
    moves = [(code, lanes, code - _CODES[face]) for code, lanes, face in spending if lanes]
    for _time in range(times):
        rests: dict[int, int] = defaultdict(int)
        for code, lanes, rest in moves:
            if spent := counts[code] & lanes:
                counts[code] ^= spent
                rests[rest] += spent
        for rest, spent in rests.items():
            share = spent // 6
            for die in _CODES[1:]:
                counts[rest + die] += share


def _by_total(counts: dict[int, int], pools: list[_Pool]) -> dict[int, int]:
    totals: dict[int, int] = defaultdict(int)
    for pool in pools:
        totals[pool.total] += counts[pool.code]
    return totals


def _target_totals(target: Hand) -> dict[int, int]:
    if not target.forced:
        return totals_of(target.bonus, target.count)
    cover = _pools(target.open)
    counts = {pool.code: 6 * pool.ways for pool in cover}
    _force(counts, cover, defaultdict(lambda: -1), 1)
    totals: dict[int, int] = defaultdict(int)
    for covered, ways in _by_total(counts, cover).items():
        for total, more in totals_of(target.bonus + covered, target.count - target.open).items():
            totals[total] += ways * more
    return totals
