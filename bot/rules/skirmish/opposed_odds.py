"""Exact odds where sides roll against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import prod

from bot.rules.skirmish.hands import Hand
from bot.rules.skirmish.pools import FACES, Faces, add_dice, joined, throws
from bot.rules.skirmish.rolling import LOW

Ending = tuple[int | None, Faces, int]
"""The winning seat, or None for a tie; its pool; and the re-rolls that it has left."""


def duel(own: Hand, enemy: Hand, *, ties: bool) -> Counter[Ending]:
    """Ways of each ending when whoever is losing re-rolls its lowest die. Without `ties`, the first seat wins them."""
    endings: Counter[Ending] = Counter()
    for edge, ways in add_dice({own.bonus - enemy.bonus: 1}, own.count - own.open, -1).items():
        for ending, more in _duel(own, enemy, edge, ties):
            endings[ending] += ways * more
    return endings


def _duel(own: Hand, enemy: Hand, edge: int, ties: bool) -> Iterator[tuple[Ending, int]]:
    """Each round spends one re-roll. A cell of the grid of both pools is an integer with a lane for each number of
    re-rolls that the first seat has spent; the round then tells how many the second has."""
    ours, theirs = throws(own.open), throws(enemy.open)
    mine, yours = len(own.rerolls), len(enemy.rerolls)
    width = (6 ** (own.open + enemy.open + mine + yours)).bit_length()
    lane = (1 << width) - 1
    rows, columns = sorted(ours, key=sum), sorted(theirs, key=sum)
    row_at, column_at = ({pool: at for at, pool in enumerate(pools)} for pools in (rows, columns))
    # In each row, the first seat wins the columns before `ahead` and loses those from `behind` on.
    behind = [sum(sum(other) <= sum(pool) + edge for other in columns) for pool in rows]
    ahead = [sum(sum(other) < sum(pool) + edge for other in columns) for pool in rows] if ties else behind
    grid = [[ours[row] * theirs[column] for column in columns] for row in rows]
    for spent in range(mine + yours + 1):
        scale = 6 ** (mine + yours - spent)
        our_rests: dict[Faces, list[int]] = defaultdict(lambda: [0] * len(columns))
        after = [[0] * len(columns) for _row in rows]
        exhausted = spent - yours  # The lane in which the second seat has no re-roll left.
        still_able = -1 << width * max(exhausted + 1, 0)
        for pool, cells, new, wins, loses in zip(rows, grid, after, ahead, behind, strict=True):
            if tied := sum(cells[wins:loses]):
                yield (None, (), 0), scale * sum(tied >> width * used & lane for used in range(mine + 1))
            if exhausted >= 0:
                yield (0, pool, mine - exhausted), scale * (sum(cells[:wins]) >> width * exhausted & lane)
            their_rests: dict[Faces, int] = defaultdict(int)
            for column, cell in zip(columns[:wins], cells, strict=False):
                their_rests[column[1:]] += cell
            for rest, cell in their_rests.items():
                if cell := cell & still_able:
                    for column in joined(rest):
                        new[column_at[column]] += cell
            losing = our_rests[pool[1:]]
            losing[loses:] = map(int.__add__, losing[loses:], cells[loses:])
        if spent >= mine:
            for column, cell in zip(columns, map(sum, zip(*our_rests.values(), strict=True)), strict=True):
                yield (1, column, yours - spent + mine), scale * (cell >> width * mine)
        able = (1 << width * mine) - 1
        for rest, cells in our_rests.items():
            moved = [(cell & able) << width for cell in cells]
            for pool in joined(rest):
                after[row_at[pool]] = list(map(int.__add__, after[row_at[pool]], moved))
        grid = after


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
    stories = [_stories(hand, count, count - 1 - seat) for seat, hand in enumerate(hands)]
    wins = [0] * count
    for leader in range(count):
        for lead, own in stories[leader].items():
            finals = [
                (rank, seat, ways)
                for seat in range(count)
                for start, ends in ({lead: own} if seat == leader else stories[seat]).items()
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


def _stories(hand: Hand, count: int, tiebreak: int) -> dict[int, Counter[int]]:
    """For each first rank, the ways of each rank after any re-roll."""
    stories: dict[int, Counter[int]] = defaultdict(Counter)
    for (low, high), ways in throws(2).items():
        for face in FACES if hand.rerolls and low in LOW else (low,) * 6:
            start, end = ((die + high + hand.bonus) * count + tiebreak for die in (low, face))
            stories[start][end] += ways
    return stories
