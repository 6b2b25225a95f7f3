"""Exact odds against icepool on the same shots, and the heaviest legal questions: `python -m benchmarks.odds`.

Each figure is the least CPU time of a few runs, every one in a new process, so that no cache is warm.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from typing import Any, NamedTuple

import icepool

from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.request import (
    MAX_DISTANCE,
    MAX_MORE,
    MAX_TERRAINS,
    MAX_WEAPON_DICE,
    Model,
    Request,
    Weapon,
)

ROUNDS = 3
LEAST_RATIO = 2
LIMIT_MS = 50


class Shot(NamedTuple):
    """A shot at a heavy vehicle, whose table has rows from 11, 13, 15 and 17."""

    weapon_dice: int
    bonus: int
    cover: int
    rerolls: int = 0
    forced: int = 0
    hard_hitting: bool = False

    def request(self) -> Request:
        mods = ["marksman", "same-target", "small-arms"][: self.rerolls] + ["hard-hitting"] * self.hard_hitting
        mods += ["hidden", "extra-armour", "schurzen", "low-velocity"][: self.forced]
        weapon = Weapon(self.weapon_dice, self.bonus)
        return Request("hit", 4, frozenset(mods), weapon=weapon, cover=self.cover, target="heavy")


SHOTS = (Shot(0, 2, 1), Shot(2, 0, 3), Shot(0, 2, 2, 1, 1), Shot(1, 0, 2, 2, 0, True), Shot(2, 0, 3, 2, 2, True))

_VETERAN = frozenset({"veteran"})
HEAVIEST = (
    Request(
        "hit",
        4,
        TESTS["hit"].keys - {"long-barrel", "no-hiding", "devastating", "assault-weapon", "stabiliser"},
        weapon=Weapon(MAX_WEAPON_DICE),
        cover=3,
        target="heavy",
    ),
    Request("melee", 4, TESTS["melee"].keys - {"strong"}, 4, TESTS["melee"].enemy_keys - {"strong"}),
    Request("spot", 4, frozenset({"binoculars", "closed-up", "vehicle"}), 4, frozenset({"camouflage"})),
    Request("priority", 4, _VETERAN, 4, _VETERAN, (Model(4, _VETERAN),) * MAX_MORE),
    Request("move", distance=MAX_DISTANCE, drive="wheeled", terrain=("wood",) * MAX_TERRAINS, flat_tyres=2),
)


def ours(shot: Shot) -> list[Fraction]:
    return list(odds(shot.request()).values())


def theirs(shot: Shot) -> list[Fraction]:
    """The same shot in icepool, written from the rules and sharing no code with ours."""
    d6: Any = icepool.d6
    bonus = 4 + shot.bonus

    def replaced(rest: tuple[int, ...]) -> Any:
        return d6.map(lambda face: tuple(sorted((*rest, face))))

    def total_against(target: int) -> Any:
        def own(pool: tuple[int, ...]) -> Any:
            return replaced(pool[1:]) if pool[0] <= 3 and sum(pool) + bonus - target < 17 else pool

        def forced(pool: tuple[int, ...]) -> Any:
            return replaced(pool[:-1]) if pool[-1] >= 4 and sum(pool) + bonus - target >= 11 else pool

        after = pools
        for step in [own] * shot.rerolls + [forced] * shot.forced:
            after = after.map(step, star=False)
        return after.map(lambda pool: sum(pool) + bonus - target, star=False)

    if shot.hard_hitting:
        cover = (
            d6.pool(shot.cover).expand().map(lambda pool: replaced(pool[:-1]) if pool[-1] >= 4 else pool, star=False)
        )
        cover = cover.map(lambda pool: sum(pool), star=False)
    else:
        cover = shot.cover @ d6
    if shot.rerolls or shot.forced:
        pools = d6.pool(3 + shot.weapon_dice).expand()
        total = cover.map(total_against)
    else:
        total = (3 + shot.weapon_dice) @ d6 + bonus - cover
    rows = total.map(lambda final: sum(final >= start for start in (11, 13, 15, 17)))
    return [rows.probability(row) for row in range(5)]


def _timed(work: Callable[[Any], object], question: object) -> tuple[float, object]:
    began = time.process_time()
    answer = work(question)
    return (time.process_time() - began) * 1000, answer


def cold(work: Callable[[Any], object], question: object) -> tuple[float, object]:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        return min((fresh.submit(_timed, work, question).result() for _round in range(ROUNDS)), key=lambda run: run[0])


def main() -> int:
    met = True
    for shot in SHOTS:
        (mine, answer), (other, expected) = cold(ours, shot), cold(theirs, shot)
        met &= answer == expected and other / mine >= LEAST_RATIO
        print(f"{mine:6.2f} ms, icepool {other:8.2f} ms, {other / mine:6.1f}×, same: {answer == expected}  {shot}")
    for request in HEAVIEST:
        taken, _answer = cold(odds, request)
        met &= taken < LIMIT_MS
        print(f"{taken:6.1f} ms  the heaviest {request.test}")
    print("Every target is met." if met else "A target is missed.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
