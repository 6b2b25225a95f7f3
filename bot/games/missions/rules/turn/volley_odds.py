"""A volley's exact chances, with its hits dealt round the target's teams and with second bail-outs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from math import comb, prod
from typing import NamedTuple

from bot.games.missions.rules.table.platoons import TO_PASS
from bot.games.missions.rules.table.shooting import PINNING_HITS
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale
from bot.games.missions.rules.turn.saves import Defence, chance_of
from bot.games.missions.rules.turn.volleys import Burst, WorkedOut, dealt
from bot.rules.caching import cached_by_identity
from bot.rules.tallies import successes

_MOST_WORK = 200_000
"""For the chance of each number of losses, which takes every way that the hits can fall."""


class Odds(NamedTuple):
    """Before platoon morale."""

    hits: float = 0
    """This and the next two are averages."""
    destroyed: float = 0
    bailed: float = 0
    any_loss: float = 0
    """That a team is destroyed, or newly bailed out."""
    pinned: float = 0
    """That it brings the platoon's hits to those that pin."""


def hit_counts(burst: Burst) -> list[float]:
    shots, chance = burst.shots, burst.chance
    return [comb(shots, hits) * chance**hits * (1 - chance) ** (shots - hits) for hits in range(shots + 1)]


def _nerve(table: MissionTable, volley: WorkedOut) -> float:
    """That a crew passes its test for a second bail-out."""
    fails = (TO_PASS[morale.motivation_of(volley.target)] - 1) / 6
    return 1 - fails ** (1 + morale.has_commander(table, 1 - volley.seat, volley.target))


@lru_cache(maxsize=1024)
def _escape(defence: Defence, nerve: float) -> tuple[float, float]:
    none = float(chance_of(defence, "none"))
    return none, none + float(chance_of(defence, "bailed-out")) * nerve


def _escapes(burst: Burst, nerve: float) -> list[tuple[float, float]]:
    """For each target, that one hit does nothing to it, and that it survives one while it is already bailed out."""
    return [_escape(each, nerve) if each else (1, 1) for each in burst.defences]


def _fate(untouched: float, tested: float, nerve: float, *, manned: bool) -> tuple[float, float]:
    """That a team is destroyed, and newly bailed out. A manned one is spared the test of its first bail-out."""
    bailed = (tested - untouched) / nerve if manned else 0
    return 1 - (untouched + bailed if manned else tested), bailed


def _manned(volley: WorkedOut) -> list[bool]:
    return ["bailed-out" not in team.markers for team in volley.targets]


def _chance_of_pinning(volley: WorkedOut) -> float:
    if not (volley.pinnable and volley.bursts):
        return 0
    needed = max(1, PINNING_HITS - volley.target.hits)
    fewer = [1.0] + [0.0] * (needed - 1)
    for counts in map(hit_counts, volley.bursts):
        fewer = [sum(fewer[total - n] * each for n, each in enumerate(counts[: total + 1])) for total in range(needed)]
    return max(1 - sum(fewer), 0)


@cached_by_identity(256)
def _odds_of(table: MissionTable, volley: WorkedOut) -> Odds:
    """Each chance is a product over the hits, so it is enough to keep it for each place that the next hit starts at.

    A row holds each team's two `_escapes` so far, and last that of the whole platoon.
    """
    count, nerve, manned = len(volley.targets), _nerve(table, volley), _manned(volley)
    rows = {0: [1.0] * (2 * count + 1)}
    for burst in volley.bursts:
        escapes, counts, after = _escapes(burst, nerve), hit_counts(burst), dict[int, list[float]]()
        for start, row in rows.items():
            following = start
            for chance, place in zip(counts, dealt(burst, start), strict=False):
                so_far = after.get(following) or [0.0] * len(row)
                after[following] = [old + chance * new for old, new in zip(so_far, row, strict=True)]
                row[place] *= escapes[place][0]
                row[count + place] *= escapes[place][1]
                row[-1] *= escapes[place][not manned[place]]
                following = (place + 1) % count
        rows = after
    total = [sum(column) for column in zip(*rows.values(), strict=True)]
    fates = [_fate(total[place], total[count + place], nerve, manned=manned[place]) for place in range(count)]
    destroyed, bailed = (max(sum(each), 0) for each in zip(*fates, strict=True))
    hits = sum(each.shots * each.chance for each in volley.bursts)
    return Odds(hits, destroyed, bailed, max(1 - total[-1], 0), _chance_of_pinning(volley))


def odds_of(table: MissionTable, cases: Sequence[WorkedOut]) -> Odds:
    """Of one volley, or of its equally likely cases: at night, one for each face of the visibility die."""
    each = (_odds_of(table, case) for case in cases)
    return Odds(*(sum(column) / len(cases) for column in zip(*each, strict=True)))


def _losses(table: MissionTable, volley: WorkedOut) -> Iterator[tuple[int, float]]:
    nerve, manned = _nerve(table, volley), _manned(volley)
    escapes = [_escapes(each, nerve) for each in volley.bursts]
    for way in product(*(enumerate(hit_counts(each)) for each in volley.bursts)):
        untouched, tested, start = [1.0] * len(manned), [1.0] * len(manned), 0
        for burst, escape, (hits, _chance) in zip(volley.bursts, escapes, way, strict=True):
            for place in islice(dealt(burst, start), hits):
                untouched[place] *= escape[place][0]
                tested[place] *= escape[place][1]
                start = place + 1
        dies = (_fate(untouched[n], tested[n], nerve, manned=crewed)[0] for n, crewed in enumerate(manned))
        yield from enumerate(successes(dies, prod((chance for _hits, chance in way), start=1.0)))


def chances_of_losses(table: MissionTable, cases: Sequence[WorkedOut]) -> list[float]:
    """That it destroys at least 1, 2, 3… teams. Empty if there are too many ways to count."""
    ways = sum(prod(each.shots + 1 for each in case.bursts) for case in cases)
    teams, shots = len(cases[0].targets), max(case.shots for case in cases)
    if ways * (teams**2 + shots) > _MOST_WORK:
        return []
    exactly = [0.0] * (teams + 1)
    for lost, chance in (each for case in cases for each in _losses(table, case)):
        exactly[lost] += chance / len(cases)
    return [sum(exactly[lost:]) for lost in range(1, min(teams, shots) + 1)]
