"""What an attack is worth, from the exact odds of its tests."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, prod
from typing import NamedTuple

from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.odds import odds, worst_of
from bot.games.skirmish.rules.outcomes import INFANTRY, MISS
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.armoury import Profile, profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.arms import arms_for, bonuses_in, shots_in
from bot.games.skirmish.rules.turn.needs import edition_of
from bot.games.skirmish.rules.turn.vehicles import gunner_of

_STEP_CM = 5
"""Every range band and reach ends at a multiple of this."""
_VEHICLE = (0, 0.1, 0.15, 0.35, 0.7)
_DRIFT_CM = 10

Losses = tuple[float, ...]
"""The share of a unit's worth that each row of its damage table takes. These are our estimates."""


class Effect(NamedTuple):
    hits: float = 0
    """The chance that it does anything."""
    harm: float = 0
    """The share of the target's worth that it takes, on average."""
    arm: int = 0
    """The weapon's place on its list."""

    def times(self, chance: float) -> "Effect":
        return Effect(chance * self.hits, chance * self.harm, self.arm)


@lru_cache(maxsize=256)
def passes(request: Request) -> float:
    return float(odds(request)["passed"])


def losses_of(target: Unit) -> Losses:
    if target.vehicle:
        return _VEHICLE
    shaken, man = 0.05 if target.shaken else 0.25, 1 / max(1, len(target.standing))
    return 0, shaken, *(shaken + (1 - shaken) * man * lost for lost in (1 if target.wounded else 0.4, 1))


@lru_cache(maxsize=4096)
def on_table(request: Request, losses: Losses) -> Effect:
    """Of a test that is read on a damage table, as many times as the request says."""
    each = odds(replace(request, shots=None, models=None))
    rows = {row.key: each.get(row.key, 0) for row in bands_of(request).rows}
    worst = [float(chance) for chance in worst_of(rows, request.repeats).values()]  # type: ignore[arg-type]
    return Effect(1 - worst[0], sum(chance * loss for chance, loss in zip(worst, losses, strict=False)))


def blasted(hit: Request, blast: Request, profile: Profile, losses: Losses) -> Effect:
    """On a unit under the point aimed at. An indirect miss counts only if it drifts no further than the radius."""
    missed = float(odds(hit)[MISS.key])
    near = missed * (min(1, (profile.blast_cm + 1) / _DRIFT_CM) if profile.indirect else 1)
    full, weak = (on_table(each, losses) for each in (blast, replace(blast, mods=blast.mods | {"missed"})))
    return Effect((1 - missed) * full.hits + near * weak.hits, (1 - missed) * full.harm + near * weak.harm)


def melee(request: Request, attacker: Unit, defender: Unit) -> tuple[Effect, Effect]:
    """On the defender, and on the attacker."""
    chances = odds(request)

    def on(loser: Unit, side: str) -> Effect:
        rows = [float(chances[f"{side}-{row.key}"]) for row in INFANTRY.rows]
        return Effect(sum(rows[1:]), sum(chance * loss for chance, loss in zip(rows, losses_of(loser), strict=False)))

    return on(defender, "won"), on(attacker, "lost")


class Barrel(NamedTuple):
    """One weapon against one kind of target."""

    arm: int
    profile: Profile
    hit: Request
    blast: Request | None


class Burst:
    """A unit's fire at one kind of target, at any range and in any cover: its best weapon, or all of a vehicle's."""

    def __init__(self, barrels: tuple[Barrel, ...], losses: Losses, together: bool) -> None:
        self._barrels, self._losses, self._together = barrels, losses, together
        self._known: dict[tuple[int, int, bool, bool], Effect] = {}

    def at(self, distance_cm: float, cover: int, ran: bool = False, unseen: bool = False) -> Effect:
        key = ceil(distance_cm / _STEP_CM), cover, ran, unseen
        if (effect := self._known.get(key)) is None:
            effect = self._known[key] = self._work_out(*key)
        return effect

    def _work_out(self, steps: int, cover: int, ran: bool, unseen: bool) -> Effect:
        distance, effects = max(steps, 1) * _STEP_CM, []
        mods = {key for key, holds in (("target-ran", ran), ("unseen", unseen)) if holds}
        for arm, profile, hit, blast in self._barrels:
            if profile.reaches(distance):
                shot = replace(hit, weapon=profile.dice_at(distance), cover=cover, mods=hit.mods | mods)
                effect = blasted(shot, blast, profile, self._losses) if blast else on_table(shot, self._losses)
                effects.append(effect._replace(arm=arm))
        best = max(effects, key=lambda each: each.harm, default=Effect())
        if not self._together:
            return best
        return Effect(
            1 - prod(1 - each.hits for each in effects), 1 - prod(1 - each.harm for each in effects), best.arm
        )


_burst = lru_cache(maxsize=512)(Burst)


class Guns:
    """The bursts of one position. Units that fight alike share theirs."""

    def __init__(self, skirmish: Skirmish) -> None:
        self._skirmish = skirmish
        firsts: dict[object, int] = {}
        units = (unit for squad in skirmish.squads for unit in squad.active)
        self._kinds = {each.id: firsts.setdefault(replace(each, id=1, name=""), each.id) for each in units}
        self._bursts: dict[tuple[int, int, bool], Burst] = {}

    def burst(self, unit: Unit, target: Unit, *, moving: bool = False) -> Burst:
        """At a target in sight, with any weapon but a grenade."""
        key = self._kinds[unit.id], self._kinds[target.id], moving
        if (burst := self._bursts.get(key)) is None:
            barrels = (self.barrel(unit, arm, target, moving=moving) for arm in self.usable(unit))
            suited = tuple(each for each in barrels if _is_for(each.profile, target, moving=moving))
            burst = self._bursts[key] = _burst(suited, losses_of(target), unit.vehicle)
        return burst

    def usable(self, unit: Unit) -> Sequence[int]:
        """The places on its list of the weapons that it shoots with. A vehicle's must be manned and loaded."""
        arms = arms_for(self._skirmish, unit, "shoot")
        if not unit.vehicle:
            return arms
        gunners = {arm: gunner_of(unit, arm) for arm in arms if unit.weapons and arm not in unit.empty}
        return [arm for arm, man in gunners.items() if not (man.out or man.shaken)]

    def profile(self, unit: Unit, place: int) -> Profile:
        arm = unit.weapons[place] if unit.weapons else None
        profile = replace(profile_of(arm), shots=shots_in(self._skirmish, arm))
        if edition_of(self._skirmish) > 2:
            return profile
        return replace(profile, dice=bonuses_in(self._skirmish, arm), blast_cm=0, indirect=False, one_use=False)

    def barrel(self, unit: Unit, place: int, target: Unit, *, moving: bool = False) -> Barrel:
        profile, cast = (
            self.profile(unit, place),
            known.Cast(unit, target, unit.weapons[place] if unit.weapons else None),
        )
        bursts = profile.blast_cm and (profile.indirect or not target.vehicle)
        mods = frozenset({"move-and-fire"} if moving else ())
        hit = known.fill(self._skirmish, Request("hit", mods=mods, shots=None if bursts else profile.shots), cast)
        blast = Request("blast", fire="indirect" if profile.indirect else "direct")
        filled = known.fill(self._skirmish, blast, cast) if bursts else None
        return Barrel(place, profile, replace(hit, mods=hit.mods - {"target-ran"}), filled)


def _is_for(profile: Profile, target: Unit, *, moving: bool) -> bool:
    """A weapon with one shot in it is kept for a vehicle."""
    if profile.indirect:
        return not (moving or "closed-up" in target.traits)
    return target.vehicle or not profile.one_use
