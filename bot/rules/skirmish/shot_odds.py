"""The exact spread of a shot's final total.

When the shooter stops re-rolling depends on the target's total, so each pool carries one count for every such total.
Those counts are lanes of a single integer: one addition or mask then serves them all.
"""

from collections import Counter, defaultdict
from collections.abc import Callable

from bot.rules.skirmish.hands import Hand
from bot.rules.skirmish.outcomes import Bands
from bot.rules.skirmish.pools import Faces, add_dice, joined, throws
from bot.rules.skirmish.rolling import HIGH, LOW


def shot_totals(shooter: Hand, target: Hand, bands: Bands) -> Counter[int]:
    """Ways of each final total, out of their sum."""
    against = sorted(_target_totals(target).items())
    width = (6 ** (shooter.open + len(shooter.rerolls) + len(shooter.forced))).bit_length()
    lane = (1 << width) - 1
    # Lane n is for the target's nth total, where the final total is the pool's sum + best - n.
    best = shooter.bonus - against[0][0]
    every = (1 << width * len(against)) - 1

    def reaching(total: int) -> dict[int, int]:
        """For each sum of the pool, the lanes whose final total is at least this."""
        sums = range(shooter.open, 6 * shooter.open + 1)
        return {rolled: every & ((1 << width * max(rolled + best - total + 1, 0)) - 1) for rolled in sums}

    top, hits = reaching(bands.starts[-1]), reaching(bands.starts[0])
    pools = {pool: ways * (every // lane) for pool, ways in throws(shooter.open).items()}
    for _reroll in shooter.rerolls:
        pools = _reroll_one(pools, lambda pool: every ^ top[sum(pool)] if pool[0] in LOW else 0, slice(1, None))
    for _reroll in shooter.forced:
        pools = _reroll_one(pools, lambda pool: hits[sum(pool)] if pool[-1] in HIGH else 0, slice(-1))

    by_sum: dict[int, int] = defaultdict(int)
    for pool, lanes in pools.items():
        by_sum[sum(pool)] += lanes
    totals: Counter[int] = Counter()
    for rolled, lanes in by_sum.items():
        for number, (_total, ways) in enumerate(against):
            totals[rolled + best - number] += ways * (lanes >> width * number & lane)
    return totals


def _reroll_one(pools: dict[Faces, int], spending: Callable[[Faces], int], kept: slice) -> dict[Faces, int]:
    after: dict[Faces, int] = {}
    rests: dict[Faces, int] = defaultdict(int)
    for pool, lanes in pools.items():
        if spent := lanes & spending(pool):
            rests[pool[kept]] += spent
        after[pool] = 6 * (lanes - spent)
    for rest, lanes in rests.items():
        for pool in joined(rest):
            after[pool] += lanes
    return after


def _target_totals(target: Hand) -> dict[int, int]:
    cover = throws(target.open)
    if target.forced:
        cover = _reroll_one(cover, lambda pool: -1 if pool[-1] in HIGH else 0, slice(-1))
    totals: Counter[int] = Counter()
    for pool, ways in cover.items():
        totals[sum(pool) + target.bonus] += ways
    return add_dice(totals, target.count - target.open)
