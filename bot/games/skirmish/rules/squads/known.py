"""What the lists know about a test: values and modifiers for whatever the player did not state."""

from dataclasses import dataclass, replace
from typing import Any

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import TESTS, fire_of
from bot.games.skirmish.rules.modifiers import BLAST_BY_FIRE, CLASHES
from bot.games.skirmish.rules.request import MAX_MODELS, Request
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.squads.traits import GUNS
from bot.games.skirmish.rules.squads.units import Arm, Unit
from bot.i18n import Domain
from bot.markup import plain

_ = Domain("squads")

ON_ONE_TARGET = ("damage", "blast")
"""Tests with no roller, whose target may be given as either `unit` or `enemy`."""

_OF_TARGET = frozenset({"schurzen", "extra-armour"})
_OFFICERS = ("commissar", "political-officer")
_OF_OTHERS = _OF_TARGET | {"bad-reputation", "soft-vehicle", *_OFFICERS}
"""Attributes whose modifier of the same name is not simply their bearer's."""


@dataclass(frozen=True, slots=True)
class Cast:
    """Who takes part in a test."""

    unit: Unit | None
    enemy: Unit | None = None
    arm: Arm | None = None

    def victim(self, test: str) -> Unit | None:
        return self.enemy or (self.unit if test in ON_ONE_TARGET else None)


def cast_for(skirmish: Skirmish, test: str, unit: Unit | None, enemy: Unit | None) -> Cast:
    """Check that these units can take this test, and add any that the rules themselves name."""
    if unit and enemy and unit.id == enemy.id and test != "first-aid":
        raise Refusal(_.lazy("{name} is on both sides of that roll. Change one of them.", name=plain(unit.name)))
    for each in filter(None, (unit, enemy)):
        struck = each is Cast(unit, enemy).victim(test) and skirmish.squad_of(each).passengers(each)
        if each.fled:
            raise Refusal(
                _.lazy("{name} has fled. If that is wrong, correct it with `/squad set`.", name=plain(each.name))
            )
        if not each.active and not struck:
            raise Refusal(
                _.lazy(
                    "{name} is out of action. If that is wrong, correct it with `/squad set`.", name=plain(each.name)
                )
            )
    if unit:
        _check_able(test, unit)
    if test == "first-aid":
        enemy = _patient(skirmish, unit, enemy)
    if test == "initiative":
        unit = unit and _commander(skirmish.squad_of(unit), unit)
        if enemy:
            enemy = _commander(skirmish.squad_of(enemy), enemy)
    return Cast(unit, enemy)


def _check_able(test: str, unit: Unit) -> None:
    name = plain(unit.name)
    if test == "first-aid" and "medic" not in unit.traits:
        raise Refusal(
            _.lazy("Only a medic gives first aid. If {name} is one, add that attribute with `/squad set`.", name=name)
        )
    if test == "comms" and not {"leader", "radio"} & set(unit.traits):
        raise Refusal(
            _.lazy(
                "Only a leader or a radio operator takes that test. If {name} is one, say so with `/squad set`.",
                name=name,
            )
        )
    if test in ("collision", "ram", "riding") and not unit.vehicle and not (test == "riding" and unit.aboard):
        raise Refusal(_.lazy("{name} is not a vehicle. If it should be, change its type with `/squad set`.", name=name))
    if test in ("move", "ram") and not unit.can_move:
        raise Refusal(
            _.lazy("{name} cannot move any more. `/squad show` says why, and `/squad set` corrects it.", name=name)
        )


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
    """Who rolls for initiative. On a list that marks no leader at all, whoever was named."""
    if "leader" in named.traits or not any("leader" in unit.traits for unit in squad.units):
        return named
    return commander(squad) or named


def commander(squad: Squad) -> Unit | None:
    """The best leader in action or, failing that, the best unit."""
    return _best(squad.having("leader") or squad.active) if squad.active else None


def fill(skirmish: Skirmish, request: Request, cast: Cast) -> Request:
    """The request with all that is known added. What the player stated stands."""
    test, unit, enemy = TESTS[request.test], cast.unit, cast.enemy
    values: dict[str, Any] = {}
    mods: set[str] = set()
    enemy_mods: set[str] = set()
    if unit:
        values |= {"tv": unit.tv, "drive": unit.drive, "flat_tyres": unit.tyres or None}
        mods |= _own(skirmish, unit, request.test, cast.arm)
    if enemy:
        values["enemy_tv"] = enemy.tv
        enemy_mods |= _own(skirmish, enemy, request.test, None)
    victim = cast.victim(request.test)
    if victim:
        exposed = victim.vehicle and request.target == "infantry"
        values |= {"armour": None if exposed else victim.armour or None, "target": victim.target}
    match request.test:
        case "hit":
            mods = _shot(request, cast, mods)
        case "morale" | "nerves" if unit:
            if request.test == "morale":
                skirmish = skirmish.with_squad(skirmish.side_of(unit), skirmish.squad_of(unit).before_testing())
            mods |= _nerve(skirmish, unit)
            values["leader_tv"] = _leader_tv(skirmish.squad_of(unit), unit)
        case "melee" if enemy:
            mods |= {"enemy-shaken"} if enemy.shaken else set()
            sheltered = skirmish.vehicle_of(enemy) and not (unit and skirmish.vehicle_of(unit))
            enemy_mods |= {"in-cover"} if sheltered else set()
        case "spot":
            carrier = unit and skirmish.vehicle_of(unit)
            mods |= {"closed-up"} if carrier and "closed-up" in carrier.traits else set()
            mods |= {"vehicle"} if enemy and enemy.vehicle else set()
        case "ram" if enemy and not enemy.armoured:
            mods.add("soft-target")
        case "collision" if unit and enemy and unit.armour != enemy.armour:
            mods.add("heavier" if unit.armour > enemy.armour else "lighter")
        case "blast" if victim:
            mods = _blast(skirmish, request, victim, mods if enemy else set())
            men = sum(len(each.standing) for each in [victim, *skirmish.squad_of(victim).passengers(victim)])
            values["models"] = min(men, MAX_MODELS) if men > 1 else None
    unstated = {key: value for key, value in values.items() if key in test.options and getattr(request, key) is None}
    return replace(
        request,
        **unstated,
        mods=_merged(request.mods, mods & test.keys),
        enemy_mods=request.enemy_mods | (enemy_mods & test.enemy_keys),
    )


def _own(skirmish: Skirmish, unit: Unit, test: str, arm: Arm | None) -> set[str]:
    """The modifiers that a unit brings, of which each test takes its own."""
    mods = set(unit.traits)
    if test in ("hit", "blast"):
        # What a unit's own attributes say about shooting is about its first weapon.
        mods = (mods if not arm or arm == unit.weapons[0] else set()) | set(arm.traits if arm else ())
    else:
        mods.update(trait for each in unit.weapons for trait in each.traits)
    mods -= _OF_OTHERS
    if unit.wounded:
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
    if enemy and enemy.hidden:
        mods.add("hidden")
    return mods


def _nerve(skirmish: Skirmish, unit: Unit) -> set[str]:
    side = skirmish.side_of(unit)
    mods = {officer for officer in _OFFICERS if skirmish.squads[side].having(officer)}
    if any("bad-reputation" in each.traits for each in skirmish.squads[1 - side].units):
        mods.add("bad-reputation")
    if carrier := skirmish.vehicle_of(unit):
        mods.add("armoured-vehicle" if carrier.armoured else "soft-vehicle")
    return mods


def _leader_tv(squad: Squad, unit: Unit) -> int | None:
    """The best of the other leaders, if the unit is marked as near one or shares a vehicle with one."""
    place = unit.id if unit.vehicle else unit.aboard
    others = [leader for leader in squad.having("leader") if leader.id != unit.id]
    near = [leader for leader in others if unit.near_leader or (place and place in (leader.id, leader.aboard))]
    return max((leader.tv for leader in near), default=None)


def _blast(skirmish: Skirmish, request: Request, victim: Unit, mods: set[str]) -> set[str]:
    if (carrier := skirmish.vehicle_of(victim)) and carrier.armoured:
        mods.add("armoured-vehicle")
    return mods & BLAST_BY_FIRE[fire_of(replace(request, mods=request.mods | mods))]


def _merged(stated: frozenset[str], known: set[str]) -> frozenset[str]:
    for pair in CLASHES:
        if not stated.isdisjoint(pair):
            known -= set(pair)
        elif known.issuperset(pair):
            known.discard(pair[0])
    return stated | known
