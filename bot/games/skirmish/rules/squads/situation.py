"""The modifiers that follow from where the units are and who is around them, in whichever test has them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit

OFFICERS = ("commissar", "political-officer")


@dataclass(frozen=True, slots=True)
class Situation:
    """A test as one of its sides sees it."""

    skirmish: Skirmish
    unit: Unit | None
    enemy: Unit | None

    @property
    def vehicle(self) -> Unit | None:
        """The vehicle that the unit is, or is in."""
        return self.unit and self.skirmish.vehicle_of(self.unit)

    def modifiers(self, keys: Iterable[str]) -> set[str]:
        """Those of these modifiers that apply."""
        return {key for key in keys if key in _CONDITIONS and _CONDITIONS[key](self)}


def _squad_has(trait: str) -> Callable[[Situation], object]:
    return lambda at: at.unit and at.skirmish.squad_of(at.unit).having(trait)


def _faces_bad_reputation(at: Situation) -> bool:
    enemies = at.skirmish.squads[1 - at.skirmish.side_of(at.unit)].units if at.unit else ()
    return any("bad-reputation" in each.traits for each in enemies)


_CONDITIONS: dict[str, Callable[[Situation], object]] = {
    **{officer: _squad_has(officer) for officer in OFFICERS},
    "bad-reputation": _faces_bad_reputation,
    "armoured-vehicle": lambda at: (vehicle := at.vehicle) and vehicle.armoured,
    "soft-vehicle": lambda at: (vehicle := at.vehicle) and not vehicle.armoured,
    "closed-up": lambda at: (vehicle := at.vehicle) and "closed-up" in vehicle.traits,
    "in-cover": lambda at: at.vehicle and not (at.enemy and at.skirmish.vehicle_of(at.enemy)),
    "enemy-shaken": lambda at: at.enemy and at.enemy.shaken,
    "hidden": lambda at: at.enemy and at.enemy.hidden,
    "target-ran": lambda at: at.enemy and at.skirmish.round and at.enemy.id in at.skirmish.round.ran,
    "vehicle": lambda at: at.enemy and at.enemy.vehicle,
    "soft-target": lambda at: at.enemy and not at.enemy.armoured,
    "heavier": lambda at: at.unit and at.enemy and at.unit.armour > at.enemy.armour,
    "lighter": lambda at: at.unit and at.enemy and at.unit.armour < at.enemy.armour,
}
"""By modifier."""
