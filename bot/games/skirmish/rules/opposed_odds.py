"""Exact odds where sides roll against each other."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import prod
from operator import add

from bot.games.skirmish.rules.hands import Hand
from bot.games.skirmish.rules.pools import FACES, Faces, joined, throws, totals_of
from bot.games.skirmish.rules.rolling import LOW

Ending = tuple[int | None, Faces, int]
"""The winning seat, or None for a tie; its pool; and the re-rolls that it has left."""


def duel(own: Hand, enemy: Hand, *, ties: bool, on_tie: Container[int] = ()) -> Counter[Ending]:
    """Ways of each ending when whoever is losing re-rolls its lowest die. Without `ties`, the first seat wins them.

    In a tie a seat re-rolls its lowest die if that shows a face in `on_tie`, the first seat before the second.
    """
    endings: Counter[Ending] = Counter()
    for edge, ways in totals_of(own.bonus - enemy.bonus, 0, own.count - own.open).items():
        for ending, more in _duel(own, enemy, edge, ties, on_tie):
            endings[ending] += ways * more
    return endings


class _Pools:
    """Every pool of two or three dice, lowest sum first, and where re-rolling the lowest die leads."""

    def __init__(self, count: int) -> None:
        self.pools = sorted(throws(count), key=sum)
        self.sums = [sum(pool) for pool in self.pools]
        self.ways = [throws(count)[pool] for pool in self.pools]
        rests = {rest: number for number, rest in enumerate(throws(count - 1))}
        self.slots = len(rests) + 1
        """One for each pool less its lowest die, and a last one that stays empty."""
        self.rest = [rests[pool[1:]] for pool in self.pools]
        self.sources = [(*{rests[rest] for rest in combinations(pool, count - 1)}, -1, -1)[:3] for pool in self.pools]
        """For each pool, the three slots from which one more die makes it."""


def _duel(own: Hand, enemy: Hand, edge: int, ties: bool, on_tie: Container[int]) -> Iterator[tuple[Ending, int]]:
    """Each round spends one re-roll. A cell of the grid of both pools is an integer with a lane for each number of
    re-rolls that the first seat has spent; the round then tells how many the second has."""
    rows, columns = _Pools(own.open), _Pools(enemy.open)
    mine, yours = len(own.rerolls), len(enemy.rerolls)
    width = (6 ** (own.open + enemy.open + mine + yours)).bit_length()
    lane, we_can = (1 << width) - 1, (1 << width * mine) - 1
    # In each row, the first seat wins the columns before `ahead` and loses those from `behind` on.
    behind = [bisect_right(columns.sums, total + edge) for total in rows.sums]
    ahead = [bisect_left(columns.sums, total + edge) for total in rows.sums] if ties else behind
    grid = [[ours * theirs for theirs in columns.ways] for ours in rows.ways]
    for spent in range(mine + yours + 1):
        scale = 6 ** (mine + yours - spent)
        exhausted = spent - yours  # The lane in which the second seat has no re-roll left.
        they_can = -1 << width * max(exhausted + 1, 0)
        losing = [[0] * len(columns.pools) for _slot in range(rows.slots)]
        theirs, tied = [], 0
        for pool, rest, cells, wins, loses in zip(rows.pools, rows.rest, grid, ahead, behind, strict=True):
            losing[rest][loses:] = map(add, losing[rest][loses:], cells[loses:])
            winning = [0] * columns.slots
            for slot, cell in zip(columns.rest, cells[:wins], strict=False):
                winning[slot] += cell
            if exhausted >= 0:
                yield (0, pool, mine - exhausted), scale * (sum(winning) >> width * exhausted & lane)
                winning = [cell & they_can for cell in winning]
            for column in range(wins, loses):
                cell = cells[column]
                if pool[0] in on_tie:
                    losing[rest][column] += cell & we_can
                    cell &= ~we_can
                if columns.pools[column][0] in on_tie:
                    winning[columns.rest[column]] += cell & they_can
                    cell &= ~they_can
                tied += cell
            theirs.append(winning)
        yield (None, (), 0), scale * sum(tied >> width * used & lane for used in range(mine + 1))
        if spent >= mine:
            for pool, cell in zip(columns.pools, map(sum, zip(*losing, strict=True)), strict=True):
                yield (1, pool, yours - spent + mine), scale * (cell >> width * mine)
        ours = [[(cell & we_can) << width for cell in cells] for cells in losing]
        grid = [
            [
                slots[a] + slots[b] + slots[c] + x + y + z
                for (a, b, c), x, y, z in zip(columns.sources, ours[i], ours[j], ours[k], strict=True)
            ]
            for slots, (i, j, k) in zip(theirs, rows.sources, strict=True)
        ]


@cache
def after_ones(pool: Faces, rerolls: int) -> dict[int, int]:
    """Ways of each sum, out of 6**rerolls, once the re-rolls are spent on 1s."""
    if not rerolls or pool[0] != 1:
        return {sum(pool): 6**rerolls}
    sums: Counter[int] = Counter()
    for then in joined(pool[1:]):
        sums.update(after_ones(then, rerolls - 1))
    return sums


def priority(hands: Sequence[Hand]) -> list[int]:
    """Ways in which each of three or more models ends up first.

    Every veteran behind the first leader re-rolls, whatever the others do; that leader re-rolls only if overtaken. So
    once the leader's total is fixed, the others are independent. A rank is a total that also settles ties.
    """
    count = len(hands)
    changes = [_rank_changes(hand, count, count - 1 - seat) for seat, hand in enumerate(hands)]
    wins = [0] * count
    for leader in range(count):
        for lead, own in changes[leader].items():
            finals = [
                (rank, seat, ways)
                for seat in range(count)
                for start, ends in ({lead: own} if seat == leader else changes[seat]).items()
                if start <= lead
                for rank, ways in ends.items()
            ]
            below, unbeaten = [0] * count, None
            for rank, seat, ways in sorted(finals):
                if rank > lead:
                    unbeaten = prod(below[:leader] + below[leader + 1 :]) if unbeaten is None else unbeaten
                    others = prod(below[:seat] + below[seat + 1 :])
                    wins[seat] += ways * (others - unbeaten if seat == leader else others)
                below[seat] += ways
            unbeaten = prod(below[:leader] + below[leader + 1 :]) if unbeaten is None else unbeaten
            wins[leader] += own.total() * unbeaten
    return wins


def _rank_changes(hand: Hand, count: int, tiebreak: int) -> dict[int, Counter[int]]:
    """For each rank that a model can throw, the ways of each rank that it ends on after any re-roll."""
    changes: dict[int, Counter[int]] = defaultdict(Counter)
    for (low, high), ways in throws(2).items():
        for face in FACES if hand.rerolls and low in LOW else (low,) * 6:
            start, end = ((die + high + hand.bonus) * count + tiebreak for die in (low, face))
            changes[start][end] += ways
    return changes
