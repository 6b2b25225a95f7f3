"""The exact distribution of a dice expression.

A distribution is a polynomial whose coefficient of x**k counts the ways to score k. It is packed into one integer,
a fixed number of bits to a coefficient, so that Python's own multiplication does the convolutions.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, gcd, prod

from bot.errors import Refusal
from bot.i18n import Domain
from bot.rules.dice.expression import Expression, Pool

_ = Domain("dice")

MAX_DICE = 100
"""Except in a single count of hits, which may have as many dice as a roll."""
MAX_SIDES = 100
MAX_SPREAD = 600
MAX_KEEP = 200
"""Dice times faces, over the groups that keep only some of their dice."""


@dataclass(frozen=True, slots=True)
class Chances:
    ways: dict[int, int]
    """For each possible total, lowest first."""
    out_of: int

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.out_of)

    def of(self, totals: Iterable[int]) -> Fraction:
        return Fraction(sum(self.ways.get(total, 0) for total in totals), self.out_of)


def chances(expression: Expression) -> Chances:
    pools = expression.pools
    if any(pool.sides > MAX_SIDES for pool in pools):
        raise _too_big()
    if len(pools) == 1 and pools[0].hits and pools[0].keep is None:
        return _binomial(pools[0], expression.bonus, _through_stages(expression))
    before = _of_pools(expression)
    return _thinned(before, _through_stages(expression)) if expression.stages else before


def _of_pools(expression: Expression) -> Chances:
    pools = expression.pools
    step = gcd(*(pool.factor for pool in pools))
    scores = [_scores(pool, pool.factor // step) for pool in pools]
    floors = [min(score for score, _ways in faces) for faces in scores]
    spread = sum(pool.kept * (max(faces)[0] - floor) for pool, faces, floor in zip(pools, scores, floors, strict=True))
    keeping = sum(pool.count * len(pool.faces) for pool in pools if pool.keep is not None)
    if expression.count > MAX_DICE or spread > MAX_SPREAD or keeping > MAX_KEEP:
        raise _too_big()
    out_of = prod(sum(ways for _score, ways in faces) ** pool.count for pool, faces in zip(pools, scores, strict=True))
    size = out_of.bit_length() // 8 + 1
    whole = 1
    for pool, faces, floor in zip(pools, scores, floors, strict=True):
        shifts = [(8 * size * (score - floor), ways) for score, ways in faces]
        if pool.keep is None and (pool.hits or len(pools) > 1):
            # A die at a time: multiplying by a few small terms is cheaper than by a second huge integer.
            for _die in range(pool.count):
                whole = sum(whole * ways << shift for shift, ways in shifts)
        else:
            whole *= _packed(pool, shifts)
    packed = whole.to_bytes(size * (spread + 1), "little")
    lowest = expression.bonus + step * sum(pool.kept * floor for pool, floor in zip(pools, floors, strict=True))
    counts = (int.from_bytes(packed[size * place : size * (place + 1)], "little") for place in range(spread + 1))
    return Chances({lowest + step * place: ways for place, ways in enumerate(counts) if ways}, out_of)


def _too_big() -> Refusal:
    return Refusal(
        _.lazy(
            "That is too big for exact odds. The limits are a d100; 1,000 dice in one count of hits, or else 100 dice "
            "with totals at most 600 apart; and, to keep only some dice, 200 faces in all (33d6 or 10d20)."
        )
    )


def _scores(pool: Pool, factor: int) -> list[tuple[int, int]]:
    """What each face of one die scores and its ways of ending up on top, in the order in which faces are kept."""
    faces = list(pool.faces if pool.lowest else reversed(pool.faces))
    again = {face for face in faces if pool.again and pool.again(face)}
    weighted = [(factor * pool.worth(face), len(again) + (0 if face in again else len(faces))) for face in faces]
    if pool.keep is None:
        merged = Counter[int]()
        for score, ways in weighted:
            merged[score] += ways
        weighted = list(merged.items())
    common = gcd(*(ways for _score, ways in weighted))
    return [(score, ways // common) for score, ways in weighted]


def _packed(pool: Pool, faces: list[tuple[int, int]]) -> int:
    if pool.keep is None:
        return int(sum(ways << shift for shift, ways in faces) ** pool.count)
    # Deal out the dice face by face, best first. Once enough are kept, the rest may show any later face.
    placed, whole = [1] + [0] * (pool.keep - 1), 0
    later = sum(ways for _shift, ways in faces)
    for shift, ways in faces:
        later -= ways
        for used in reversed(range(pool.keep)):
            left, wanted = pool.count - used, pool.keep - used
            enough = sum(comb(left, n) * ways**n * later ** (left - n) for n in range(wanted, left + 1))
            whole += placed[used] * enough << shift * wanted
            for n in range(1, wanted):
                placed[used + n] += placed[used] * (comb(left, n) * ways**n) << shift * n
    return whole


def _hit_chance(pool: Pool) -> Fraction:
    die = dict(_scores(pool, 1))
    return Fraction(die.get(1, 0), sum(die.values()))


def _through_stages(expression: Expression) -> Fraction:
    """The chance that one hit is still there after the last stage."""
    chance = Fraction(1)
    for stage in expression.stages:
        passing = _hit_chance(stage.pool(1, expression.pools[0].sides))
        chance *= 1 - passing if stage.saves else passing
    return chance


def _thinned(hits: Chances, chance: Fraction) -> Chances:
    """What is left of the hits when each stays with this chance."""
    stay, every = chance.as_integer_ratio()
    most, ways = max(hits.ways), Counter[int]()
    for count, weight in hits.ways.items():
        scaled = weight * every ** (most - count)
        for left in range(count + 1):
            ways[left] += scaled * comb(count, left) * stay**left * (every - stay) ** (count - left)
    return Chances(dict(sorted((+ways).items())), hits.out_of * every**most)


def _binomial(pool: Pool, bonus: int, staying: Fraction) -> Chances:
    hit, every = (_hit_chance(pool) * staying).as_integer_ratio()
    miss = every - hit
    if not hit:
        return Chances({bonus: 1}, 1)
    if not miss:
        return Chances({bonus + pool.factor * pool.count: 1}, 1)
    ways, totals = miss**pool.count, {}
    for hits in range(pool.count + 1):
        totals[bonus + pool.factor * hits] = ways
        ways = ways * (hit * (pool.count - hits)) // (miss * (hits + 1))
    return Chances(dict(sorted(totals.items())), (hit + miss) ** pool.count)
