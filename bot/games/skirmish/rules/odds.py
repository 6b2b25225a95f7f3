"""The exact chance of each outcome of one roll of a test, with re-rolls spent as `rolling` spends them.

When the shooter stops re-rolling depends on the target's total, so each pool carries one count for every such total.
Those counts are lanes of a single integer: one addition or mask then serves them all.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod
from operator import add
from typing import NamedTuple

from bot.games.skirmish.rules.catalogue import TESTS, bands_of, outcomes_of
from bot.games.skirmish.rules.declaration import Family
from bot.games.skirmish.rules.hands import DicePlan, Hand, passing, plan_of
from bot.games.skirmish.rules.outcomes import INFANTRY, TIE, Bands
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.rolling import HIGH, LOW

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


Odds = Mapping[str, Fraction]

_KNOWN: dict[Request, Odds] = {}
"""Shared with worker threads, so it is only used one dict operation at a time."""
_MAX_KNOWN = 2048


def odds(request: Request) -> Odds:
    """In the order of `outcomes_of`, impossible ones included. A move lists only its possible distances, rising."""
    if known := _KNOWN.get(request):
        return known
    if len(_KNOWN) >= _MAX_KNOWN:
        _KNOWN.clear()
    chances = _KNOWN[request] = work_out(request)
    return chances


def is_quick(request: Request) -> bool:
    """Whether `odds` will answer in a fraction of a millisecond."""
    family = TESTS[request.test].family
    if family not in ("hit", "melee", "opposed") or request in _KNOWN:
        return True
    return family == "hit" and not any(hand.rerolls or hand.forced for hand in plan_of(request).hands)


def work_out(request: Request) -> Odds:
    test = TESTS[request.test]
    ways = _COUNTERS[test.family](request, plan_of(request))
    keys = ways if test.gives_distance else outcomes_of(request)
    whole = ways.total()
    return {key: Fraction(ways[key], whole) for key in keys if not (test.repeats_ties and key == TIE.key)}


def worst_of(chances: Odds, repeats: int) -> Odds:
    """The chance that each row of a damage table is the highest reached in so many rolls."""
    worst, below = {}, Fraction(0)
    for key, chance in chances.items():
        worst[key] = (below + chance) ** repeats - below**repeats
        below += chance
    return worst


def _check(request: Request, plan: DicePlan) -> Counter[str]:
    (hand,), (needed, high) = plan.hands, passing(request)
    own, forced = len(hand.rerolls), len(hand.forced)
    passed = sum(
        ways * _passes(pool, needed - hand.bonus, high, own, forced) for pool, ways in throws(hand.open).items()
    )
    return Counter(passed=passed, failed=6 ** (hand.open + own + forced) - passed)


@cache
def _passes(pool: Faces, needed: int, high: bool, own: int, forced: int) -> int:
    """Ways to pass from here, out of 6**(own + forced)."""
    if sum(pool) >= needed if high else sum(pool) <= needed:
        if not forced:
            return int(6**own)
        return sum(_passes(then, needed, high, own, forced - 1) for then in joined(pool[:-1]))
    rest = pool[1:] if high else pool[:-1]
    return sum(_passes(then, needed, high, own - 1, forced) for then in joined(rest)) if own else 0


def _opposed(request: Request, plan: DicePlan) -> Counter[str]:
    keys = list(outcomes_of(request))
    if request.more:
        return Counter(dict(zip(keys, priority(plan.hands), strict=True)))
    ways: Counter[str] = Counter()
    for (winner, _pool, _left), count in duel(*plan.hands, ties=TESTS[request.test].repeats_ties).items():
        if winner is not None:
            ways[keys[winner]] += count
    return ways


def _melee(request: Request, plan: DicePlan) -> Counter[str]:
    on_tie = LOW if request.rerolls_ties else ()
    totals: Counter[tuple[int, int]] = Counter()
    ways: Counter[str] = Counter()
    for (winner, pool, left), count in duel(*plan.hands, ties=True, on_tie=on_tie).items():
        if winner is None:
            ways[TIE.key] += count
        elif count:
            # The count has room for every re-roll, spent or not, so this division is exact.
            for rolled, more in after_ones(pool, left).items():
                totals[winner, rolled] += count // 6**left * more
    for (winner, rolled), count in totals.items():
        row = INFANTRY.read(rolled + plan.hands[winner].bonus)
        ways[f"{'lost' if winner else 'won'}-{row.key}"] += count
    return ways


def _read(request: Request, totals: Mapping[int, int]) -> Counter[str]:
    bands = bands_of(request)
    ways: Counter[str] = Counter()
    for total, count in totals.items():
        ways[bands.read(total).key] += count
    return ways


def _hit(request: Request, plan: DicePlan) -> Counter[str]:
    return _read(request, shot_totals(plan.hands[0], plan.hands[1], bands_of(request)))


def _on_table(request: Request, plan: DicePlan) -> Counter[str]:
    (hand,) = plan.hands
    totals = Counter(totals_of(hand.bonus, hand.count))
    if not (fumble := TESTS[request.test].fumble):
        return _read(request, totals)
    totals.subtract(sum(throw) + hand.bonus for throw in fumble.throws)
    return _read(request, totals) + Counter({fumble.outcome.key: len(fumble.throws)})


def _move(request: Request, plan: DicePlan) -> Counter[str]:
    if plan.barred:
        return Counter({plan.barred.key: 1})
    (hand,) = plan.hands
    added = sum(pool.count for pool in hand.pools if pool.sign > 0)
    ways: Counter[str] = Counter()
    for total, count in totals_of(hand.bonus, added, hand.count - added).items():
        ways[str(max(total, 0))] += count
    return ways


_COUNTERS: dict[Family, Callable[[Request, DicePlan], Counter[str]]] = {
    "check": _check,
    "opposed": _opposed,
    "melee": _melee,
    "hit": _hit,
    "table": _on_table,
    "damage": lambda request, _plan: _read(request, {request.total or 0: 1}),
    "move": _move,
}
