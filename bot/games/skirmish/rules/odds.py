"""The exact chance of each outcome of one roll of a test, with re-rolls spent as `rolling` spends them."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from bot.games.skirmish.rules.catalogue import TESTS, bands_of, outcomes_of
from bot.games.skirmish.rules.declaration import Family
from bot.games.skirmish.rules.hands import Plan, passing, plan_of
from bot.games.skirmish.rules.opposed_odds import after_ones, duel, priority
from bot.games.skirmish.rules.outcomes import INFANTRY, TIE
from bot.games.skirmish.rules.pools import Faces, joined, throws, totals_of
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.rolling import LOW
from bot.games.skirmish.rules.shot_odds import shot_totals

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


def _check(request: Request, plan: Plan) -> Counter[str]:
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


def _opposed(request: Request, plan: Plan) -> Counter[str]:
    keys = list(outcomes_of(request))
    if request.more:
        return Counter(dict(zip(keys, priority(plan.hands), strict=True)))
    ways: Counter[str] = Counter()
    for (winner, _pool, _left), count in duel(*plan.hands, ties=TESTS[request.test].repeats_ties).items():
        if winner is not None:
            ways[keys[winner]] += count
    return ways


def _melee(request: Request, plan: Plan) -> Counter[str]:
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


def _hit(request: Request, plan: Plan) -> Counter[str]:
    return _read(request, shot_totals(plan.hands[0], plan.hands[1], bands_of(request)))


def _on_table(request: Request, plan: Plan) -> Counter[str]:
    (hand,) = plan.hands
    totals = Counter(totals_of(hand.bonus, hand.count))
    if not (fumble := TESTS[request.test].fumble):
        return _read(request, totals)
    totals.subtract(sum(throw) + hand.bonus for throw in fumble.throws)
    return _read(request, totals) + Counter({fumble.outcome.key: len(fumble.throws)})


def _move(request: Request, plan: Plan) -> Counter[str]:
    if plan.barred:
        return Counter({plan.barred.key: 1})
    (hand,) = plan.hands
    added = sum(pool.count for pool in hand.pools if pool.sign > 0)
    ways: Counter[str] = Counter()
    for total, count in totals_of(hand.bonus, added, hand.count - added).items():
        ways[str(max(total, 0))] += count
    return ways


_COUNTERS: dict[Family, Callable[[Request, Plan], Counter[str]]] = {
    "check": _check,
    "opposed": _opposed,
    "melee": _melee,
    "hit": _hit,
    "table": _on_table,
    "damage": lambda request, _plan: _read(request, {request.total or 0: 1}),
    "move": _move,
}
