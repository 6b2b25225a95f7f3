"""What the map says about a shot or another test. It is kept with the roll, whose card says what was assumed."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.map.movement import Centimetres
from bot.games.skirmish.rules.map.pieces import distance_cm, moved_cm
from bot.games.skirmish.rules.map.sight import Sight, sight, sights
from bot.games.skirmish.rules.request import Request, Weapon
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.armoury import BANDS_CM, band_of, profile_of
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Arm, Unit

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
    if arm and arm.bonuses and (len(arm.bonuses) > 1 or arm.ends or arm.first_band or _PISTOL.search(arm.name)):
        return BANDS_CM[min(arm.first_band + len(arm.bonuses), len(BANDS_CM)) - 1]
    return None


def too_close(arm: Arm | None, distance_cm: float) -> int | None:
    """The distance up to which it has no shot, if the target is within it."""
    return BANDS_CM[arm.first_band - 1] if arm and band_of(distance_cm) < arm.first_band else None


def in_range(arm: Arm | None, distance_cm: float) -> bool:
    return not too_close(arm, distance_cm) and ((reach := reach_cm(arm)) is None or distance_cm <= reach)


def aimed(skirmish: Skirmish, request: Request, unit: Unit, arm: Arm | None, seen: Sight) -> Request:
    """The request with the weapon's bonus, the cover and a long move, where it does not state them.

    Out of range, the weapon has the bonus of its last band.
    """
    bonuses = arm.bonuses[: max(band_of(seen.distance) - arm.first_band, 0) + 1] if arm else ()
    ours = profile_of(arm).dice_at(seen.distance) if skirmish.uses_armoury else None
    return replace(
        request,
        weapon=request.weapon or (bonuses[-1] if bonuses else ours),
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
    reaches = profile_of(arm).reaches(seen.distance) if skirmish.uses_armoury else in_range(arm, seen.distance)
    return Shot(known.fill(skirmish, request, known.Cast(unit, enemy, arm)), seen, arm, reaches)


_NEED_SIGHT = ("hit", "spot")


@dataclass(frozen=True, slots=True)
class Someone:
    label: str
    """Under the key where erasure looks."""


@dataclass(frozen=True, slots=True)
class Measured:
    distance: Centimetres
    """To the enemy or, in a test that a leader can help with, to the nearest other leader."""
    leader: Someone | None = None
    blocked_by: str = ""
    band: Annotated[int, Field(ge=0, lt=len(BANDS_CM))] | None = None
    """None for a weapon that has no range bands."""
    beyond: Centimetres | None = None
    """The weapon's reach, if the enemy is further and no bonus was typed."""
    weapon: Weapon | None = None
    cover: str | None = None
    moved: Centimetres = 0
    friends: tuple[Someone, ...] = ()
    assumed: tuple[str, ...] = ()
    """Which of `weapon`, `cover` and `moved-far` the map gave, because the player did not."""
    within: Centimetres | None = None
    """The distance up to which the weapon has no shot, if the enemy is nearer and no bonus was typed."""

    @property
    def doubtful(self) -> bool:
        return bool(self.blocked_by or self.beyond or self.within)

    def taken_from(self, request: Request) -> Request:
        """The request without what the map gave it, ready to be measured again. What the player changed stays."""
        return replace(
            request,
            weapon=None if "weapon" in self.assumed and request.weapon == self.weapon else request.weapon,
            cover=None if "cover" in self.assumed and request.cover == self.cover else request.cover,
            mods=request.mods - {MOVED_FAR} if MOVED_FAR in self.assumed else request.mods,
        )


def measure(skirmish: Skirmish, request: Request, cast: Cast) -> tuple[Request, Measured | None]:
    """The request with what the map adds to it. There is nothing to say unless its units are on the map."""
    unit, enemy, arm = cast.unit, cast.enemy, cast.arm
    if unit and "leader_tv" in TESTS[request.test].options:
        return request, _to_leader(skirmish, unit)
    if not (unit and enemy and request.test in _NEED_SIGHT and (seen := sight(skirmish, unit, enemy))):
        return request, None
    if request.test != "hit":
        return request, Measured(seen.distance, blocked_by=seen.blocked_by)
    own, full = (aimed(skirmish, each, unit, arm, seen) for each in (Request("hit"), request))
    reach = reach_cm(arm)
    given = {"weapon": full.weapon != request.weapon, "cover": full.cover != request.cover}
    return full, Measured(
        seen.distance,
        blocked_by=seen.blocked_by,
        band=band_of(min(seen.distance, reach)) if reach else None,
        beyond=reach if reach and not request.weapon and seen.distance > reach else None,
        within=None if request.weapon else too_close(arm, seen.distance),
        weapon=own.weapon,
        cover=seen.cover,
        moved=moved_cm(skirmish, unit),
        friends=tuple(Someone(friend.name) for friend in seen.friends),
        assumed=(*(key for key, by_map in given.items() if by_map), *(full.mods - request.mods)),
    )


def _to_leader(skirmish: Skirmish, unit: Unit) -> Measured | None:
    leaders = [each for each in skirmish.squad_of(unit).before_testing().having("leader") if each.id != unit.id]
    apart = [(far, each.name) for each in leaders if (far := distance_cm(skirmish, unit, each)) is not None]
    return Measured(min(apart)[0], Someone(min(apart)[1])) if apart else None
