"""A shot between two units on the map: its range band, and the request that follows from where they stand."""

import re
from dataclasses import dataclass, replace

from bot.games.skirmish.rules.map.pieces import moved_cm
from bot.games.skirmish.rules.map.sight import Sight, sight, sights
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Arm, Unit

BANDS_CM = (20, 40, 60, 160)
"""Ours: where each range band ends. The weapons that have a fourth are rifles and machine guns, which keep it."""
FAR_CM, MOVED_FAR = 25, "moved-far"

_PISTOL = re.compile(r"\b(pistol|pistola|rev[oó]lver|luger|colt|walther|p-? ?38|tokarev|webley)\b", re.I)


@dataclass(frozen=True, slots=True)
class Shot:
    request: Request
    """Complete, and ready to roll."""
    sight: Sight
    arm: Arm | None
    in_range: bool

    @property
    def possible(self) -> bool:
        return self.sight.clear and self.in_range


def reach_cm(arm: Arm | None) -> int | None:
    """None if its list does not say: a weapon with one bonus, other than a pistol, has it at any range."""
    if arm and (len(arm.bonuses) > 1 or (arm.bonuses and _PISTOL.search(arm.name))):
        return BANDS_CM[len(arm.bonuses) - 1]
    return None


def band_of(distance_cm: float) -> int:
    """From 0. Beyond the last band it is still the last."""
    return sum(distance_cm > limit for limit in BANDS_CM[:-1])


def in_range(arm: Arm | None, distance_cm: float) -> bool:
    return (reach := reach_cm(arm)) is None or distance_cm <= reach


def aimed(skirmish: Skirmish, request: Request, unit: Unit, arm: Arm | None, seen: Sight) -> Request:
    """The request with the weapon's bonus, the cover and a long move, where it does not state them.

    Out of range, the weapon has the bonus of its last band.
    """
    bonuses = arm.bonuses[: band_of(seen.distance) + 1] if arm else ()
    return replace(
        request,
        weapon=request.weapon or (bonuses[-1] if bonuses else None),
        cover=seen.cover if request.cover is None else request.cover,
        mods=request.mods | {MOVED_FAR} if moved_cm(skirmish, unit) > FAR_CM else request.mods,
    )


def shot(
    skirmish: Skirmish, unit: Unit, enemy: Unit, arm: Arm | None = None, stated: Request | None = None
) -> Shot | None:
    """With the unit's first weapon unless another is given. None unless both units are on the map."""
    seen = sight(skirmish, unit, enemy)
    return _shot(skirmish, unit, enemy, arm, stated, seen) if seen else None


def shots_of(skirmish: Skirmish, unit: Unit) -> list[tuple[Unit, Shot]]:
    """Each enemy in action that it sees, the nearest first. A passenger is shot at through its vehicle."""
    enemies = skirmish.squads[1 - skirmish.side_of(unit)].active
    enemies = [each for each in enemies if not ((vehicle := skirmish.unit(each.aboard)) and vehicle.active)]
    found = sights(skirmish, [unit], enemies)
    seen = [(enemy, each) for enemy in enemies if (each := found.get((unit.id, enemy.id))) and each.clear]
    seen.sort(key=lambda pair: pair[1].distance)
    return [(enemy, _shot(skirmish, unit, enemy, None, None, each)) for enemy, each in seen]


def _shot(skirmish: Skirmish, unit: Unit, enemy: Unit, arm: Arm | None, stated: Request | None, seen: Sight) -> Shot:
    arm = arm or next(iter(unit.weapons), None)
    request = aimed(skirmish, stated or Request("hit"), unit, arm, seen)
    return Shot(known.fill(skirmish, request, known.Cast(unit, enemy, arm)), seen, arm, in_range(arm, seen.distance))
