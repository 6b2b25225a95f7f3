"""What an attack is worth, from the exact odds of its tests."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.map.shots import band_of, in_range
from bot.games.skirmish.rules.odds import odds, worst_of
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Arm, Unit
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.verbs import shots_with

_STEP_CM = 5
"""Every range band and reach ends at a multiple of this."""
_VEHICLE = (0, 0.12, 0.2, 0.45, 0.8)


class Effect(NamedTuple):
    hits: float = 0
    """The chance that it does anything."""
    harm: float = 0
    """The share of the target's worth that it takes, on average."""


NOTHING = Effect()


def _losses(target: Unit) -> tuple[float, ...]:
    """The share of its worth that each row of its damage table takes."""
    if target.vehicle:
        return _VEHICLE
    shaken, man = 0.05 if target.shaken else 0.25, 1 / max(1, len(target.standing))
    return 0, shaken, *(shaken + (1 - shaken) * man * lost for lost in (1 if target.wounded else 0.4, 1))


def _effect(request: Request, shots: int, losses: Sequence[float]) -> Effect:
    each = odds(request)
    worst = [
        float(chance) for chance in worst_of({row.key: each[row.key] for row in bands_of(request).rows}, shots).values()
    ]
    return Effect(1 - worst[0], sum(chance * loss for chance, loss in zip(worst, losses, strict=True)))


class Burst:
    """One weapon against one kind of target, at any range and in any cover."""

    def __init__(self, request: Request, arm: Arm | None, shots: int, losses: tuple[float, ...]) -> None:
        self._request, self._arm, self._shots, self._losses = request, arm, shots, losses
        self._known: dict[tuple[int, int, bool, bool], Effect] = {}

    def at(self, distance_cm: float, cover: int, ran: bool = False, unseen: bool = False) -> Effect:
        key = ceil(distance_cm / _STEP_CM), cover, ran, unseen
        if (effect := self._known.get(key)) is None:
            effect = self._known[key] = self._work_out(*key)
        return effect

    def _work_out(self, steps: int, cover: int, ran: bool, unseen: bool) -> Effect:
        arm, distance = self._arm, steps * _STEP_CM
        if not in_range(arm, distance):
            return NOTHING
        bonuses = arm.bonuses[: max(band_of(distance) - arm.first_band, 0) + 1] if arm else ()
        mods = self._request.mods | {key for key, holds in (("target-ran", ran), ("unseen", unseen)) if holds}
        request = replace(self._request, weapon=bonuses[-1] if bonuses else None, cover=cover, mods=mods)
        return _effect(request, self._shots, self._losses)


_burst = lru_cache(maxsize=512)(Burst)


class Guns:
    """The bursts of one position. Units that fight alike share theirs."""

    def __init__(self, skirmish: Skirmish) -> None:
        self._skirmish = skirmish
        firsts: dict[object, int] = {}
        units = (unit for squad in skirmish.squads for unit in squad.active)
        self._kinds = {each.id: firsts.setdefault(replace(each, id=1, name=""), each.id) for each in units}
        self._bursts: dict[tuple[int, int, int, bool], Burst] = {}

    def burst(self, unit: Unit, place: int, target: Unit, *, moving: bool = False) -> Burst:
        key = self._kinds[unit.id], place, self._kinds[target.id], moving
        if (burst := self._bursts.get(key)) is None:
            arm = unit.weapons[place] if unit.weapons else None
            stated = Request("hit", mods=frozenset({"move-and-fire"} if moving else ()))
            request = known.fill(self._skirmish, stated, known.Cast(unit, target, arm))
            request = replace(request, mods=request.mods - {"target-ran"})
            shots = shots_with(round_of(self._skirmish).numbers, arm)
            burst = self._bursts[key] = _burst(request, arm, shots, _losses(target))
        return burst
