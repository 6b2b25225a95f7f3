"""What the lists and the units' places say about a test: values and modifiers for whatever was not stated."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import TESTS, fire_of
from bot.games.skirmish.rules.declaration import Roles
from bot.games.skirmish.rules.map.pieces import within_leaders_reach
from bot.games.skirmish.rules.modifiers import BLAST_BY_FIRE, CLASHES
from bot.games.skirmish.rules.request import MAX_MODELS, Request
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.markers import require_active
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.squads.units import GUNS, Arm, Unit
from bot.i18n import Domain
from bot.markup import plain

_ = Domain("squads")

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


_OF_TARGET = frozenset({"schurzen", "extra-armour"})
_OF_OTHERS = _OF_TARGET | {"bad-reputation", "soft-vehicle", *OFFICERS}
"""Attributes that do not give their bearer the modifier of the same name: the target or the situation gives it."""


@dataclass(frozen=True, slots=True)
class Cast:
    """Who takes part in a test."""

    unit: Unit | None
    enemy: Unit | None = None
    arm: Arm | None = None

    def victim(self, test: str) -> Unit | None:
        return self.enemy or (self.unit if TESTS[test].roles.on_target else None)


def cast_for(skirmish: Skirmish, test: str, unit: Unit | None, enemy: Unit | None) -> Cast:
    """Check that these units can take this test, and add any that the rules themselves name."""
    roles = TESTS[test].roles
    if unit and enemy and unit.id == enemy.id and roles.second != "patient":
        raise Refusal(_.lazy("{name} is on both sides of that roll. Change one of them.", name=plain(unit.name)))
    for named in filter(None, (unit, enemy)):
        struck = named is Cast(unit, enemy).victim(test) and skirmish.squad_of(named).passengers(named)
        if named.fled or not struck:
            require_active(named)
    for each, requirements in ((unit, roles.requires), (enemy, roles.enemy_requires)):
        for requirement in requirements:
            if each and not requirement.met_by(each):
                raise Refusal(requirement.refusal.format(name=plain(each.name)))
    if unit and enemy:
        _check_sides(roles, unit, enemy, friends=skirmish.side_of(unit) == skirmish.side_of(enemy))
    if roles.second == "patient":
        enemy = _patient(skirmish, unit, enemy)
    if roles.by_commander:
        unit = unit and _commander(skirmish.squad_of(unit), unit)
        if enemy:
            enemy = _commander(skirmish.squad_of(enemy), enemy)
    return Cast(unit, enemy)


def _check_sides(roles: Roles, unit: Unit, enemy: Unit, *, friends: bool) -> None:
    names = {"name": plain(unit.name), "other": plain(enemy.name)}
    if roles.second == "patient" and not friends:
        raise Refusal(_.lazy("{other} is an enemy of {name}. Choose a patient from the medic's own squad.", **names))
    if roles.foes_only and friends:
        raise Refusal(_.lazy("{name} and {other} are on the same side. Name one from each squad.", **names))


def _patient(skirmish: Skirmish, medic: Unit | None, named: Unit | None) -> Unit | None:
    if named and not named.wounded:
        raise Refusal(_.lazy("{name} is not wounded. Choose another patient.", name=plain(named.name)))
    if named or not medic:
        return named
    wounded = [unit for unit in skirmish.squad_of(medic).active if unit.wounded]
    return wounded[0] if len(wounded) == 1 else None


def _best(units: list[Unit]) -> Unit:
    return max(units, key=lambda unit: 0 if unit.wounded else unit.tv)


def _leaderless(squad: Squad) -> bool:
    return not squad.having("leader") and any("leader" in unit.traits for unit in squad.units)


def _commander(squad: Squad, named: Unit) -> Unit:
    """Who rolls for a squad: the named unit if it is a leader or the list has none, and otherwise `commander`."""
    if "leader" in named.traits or not any("leader" in unit.traits for unit in squad.units):
        return named
    return commander(squad) or named


def commander(squad: Squad) -> Unit | None:
    """The best leader in action or, failing that, the best unit."""
    return _best(squad.having("leader") or squad.active) if squad.active else None


def fill(skirmish: Skirmish, request: Request, cast: Cast) -> Request:
    """The request with what the lists know added. A value that the player stated is never replaced."""
    test, unit, enemy = TESTS[request.test], cast.unit, cast.enemy
    values: dict[str, Any] = {}
    mods: set[str] = set()
    enemy_mods: set[str] = set()
    if unit:
        values |= {"tv": unit.tv, "drive": unit.drive, "flat_tyres": unit.tyres or None}
        mods |= _own(skirmish, unit, cast.arm, fires=test.roles.fires)
    if enemy:
        values["enemy_tv"] = enemy.tv
        enemy_mods |= _own(skirmish, enemy, None, fires=test.roles.fires)
    enemy_mods |= Situation(skirmish, enemy, unit).modifiers(test.enemy_keys)
    victim = cast.victim(request.test)
    if victim:
        if request.target not in (None, "infantry") and not victim.vehicle:
            raise Refusal(
                _.lazy("{name} is not a vehicle. Leave `target` out, or name another.", name=plain(victim.name))
            )
        exposed = victim.vehicle and request.target == "infantry"
        values |= {"armour": None if exposed else victim.armour or None, "target": victim.target}
    if unit and test.roles.at_break_point:
        skirmish = skirmish.with_squad(skirmish.side_of(unit), skirmish.squad_of(unit).before_testing())
    if test.roles.on_target:
        # Named alone, the unit is the target, so its own attributes do not count.
        mods = (mods if enemy else set()) | Situation(skirmish, victim, None).modifiers(test.keys)
    else:
        mods |= Situation(skirmish, unit, enemy).modifiers(test.keys)
    if "weapon" in test.options:
        mods = _shot(request, cast, mods)
    if "fire" in test.options and victim:
        mods &= BLAST_BY_FIRE[fire_of(replace(request, mods=request.mods | mods))]
    if "leader_tv" in test.options and unit:
        values["leader_tv"] = _leader_tv(skirmish, unit)
    if "models" in test.options and victim:
        men = sum(len(each.standing) for each in [victim, *skirmish.squad_of(victim).passengers(victim)])
        values["models"] = min(men, MAX_MODELS) if men > 1 else None
    unstated = {key: value for key, value in values.items() if key in test.options and getattr(request, key) is None}
    return replace(
        request,
        **unstated,
        mods=_merged(request.mods, mods & test.keys),
        enemy_mods=request.enemy_mods | (enemy_mods & test.enemy_keys),
        tracked_target=bool(victim and victim.drive == "tracked"),
    )


def _traits(skirmish: Skirmish, arm: Arm) -> tuple[str, ...]:
    return profile_of(arm).traits if skirmish.uses_armoury else arm.traits


def _own(skirmish: Skirmish, unit: Unit, arm: Arm | None, *, fires: bool) -> set[str]:
    """Every modifier that a unit's attributes, weapons and state give it, whether or not the test has it."""
    mods = set(unit.traits)
    if fires:
        # A unit's own shooting attributes apply only to its first weapon.
        mods = (mods if not arm or arm == unit.weapons[0] else set()) | set(_traits(skirmish, arm) if arm else ())
    else:
        mods.update(trait for each in unit.weapons for trait in _traits(skirmish, each))
    mods -= _OF_OTHERS
    gunner = unit.gunner(arm) if fires and arm and unit.vehicle and skirmish.uses_armoury else None
    if (gunner or unit).wounded:
        mods.add("wounded")
    if _leaderless(skirmish.squad_of(unit)):
        mods.add("leaderless")
    return mods


def _shot(request: Request, cast: Cast, mods: set[str]) -> set[str]:
    unit, enemy = cast.unit, cast.enemy
    target = request.target or (enemy.target if enemy else "infantry")
    at_vehicle = target != "infantry"
    armoured = enemy.armoured if enemy and enemy.vehicle else target == "heavy" or bool(request.armour)
    if unit and at_vehicle and not unit.vehicle and not mods & GUNS:
        mods.add("small-arms")
    if not (at_vehicle and armoured):
        mods -= {"long-barrel", "extra-long-barrel"}
    if enemy and at_vehicle:
        launcher = "small-arms" in mods and "anti-tank" in mods
        mods |= set(enemy.traits) & (_OF_TARGET if launcher else {"extra-armour"})
    return mods


def _leader_tv(skirmish: Skirmish, unit: Unit) -> int | None:
    """The best of the other leaders that the unit is marked as near, shares a vehicle with or is near on the map."""
    place = unit.id if unit.vehicle else unit.aboard
    others = [leader for leader in skirmish.squad_of(unit).having("leader") if leader.id != unit.id]
    near = [leader for leader in others if unit.near_leader or (place and place in (leader.id, leader.aboard))]
    near += [leader for leader in others if within_leaders_reach(skirmish, unit, leader)]
    return max((leader.tv for leader in near), default=None)


def _merged(stated: frozenset[str], known: set[str]) -> frozenset[str]:
    for pair in CLASHES:
        if not stated.isdisjoint(pair):
            known -= set(pair)
        elif known.issuperset(pair):
            known.discard(pair[0])
    return stated | known
