"""What the map says about a test. It is kept with the roll, so that its card and the log can say what was assumed."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.map.movement import Centimetres
from bot.games.skirmish.rules.map.pieces import distance_cm, moved_cm
from bot.games.skirmish.rules.map.shots import BANDS_CM, MOVED_FAR, aimed, band_of, in_range, reach_cm
from bot.games.skirmish.rules.map.sight import sight
from bot.games.skirmish.rules.request import Request, Weapon
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit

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

    @property
    def doubtful(self) -> bool:
        return bool(self.blocked_by or self.beyond)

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
        beyond=None if request.weapon or in_range(arm, seen.distance) else reach,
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
