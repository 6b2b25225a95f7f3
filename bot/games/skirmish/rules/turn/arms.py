"""A unit's weapons in a kept turn: which one an action uses, how far it reaches, and whether it is loaded."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import distance_cm
from bot.games.skirmish.rules.map.shots import in_range
from bot.games.skirmish.rules.request import Weapon
from bot.games.skirmish.rules.squads.armoury import Profile, profile_of, typed_shots
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import GUNS, Arm, Unit
from bot.games.skirmish.rules.turn.needs import edition_of, round_of
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS, arm_of, shots_with
from bot.i18n import Domain
from bot.markup import plain

_ = Domain("turn")

_SHOTS_AS = {"": "rifle", "sten": "submachine_gun"}
"""The kinds of weapon that share another's field of `Numbers`."""
_AGAINST_ARMOUR = GUNS | {"anti-tank"}


def reaches(skirmish: Skirmish, arm: Arm | None, distance: float) -> bool:
    return profile_of(arm).reaches(distance) if edition_of(skirmish) > 2 else in_range(arm, distance)


def shots_in(skirmish: Skirmish, arm: Arm | None) -> int:
    """As its list says, or else by this game's numbers."""
    numbers, profile = round_of(skirmish).numbers, profile_of(arm)
    if edition_of(skirmish) < 3:
        return shots_with(numbers, arm)
    return typed_shots(arm) or int(getattr(numbers, _SHOTS_AS.get(profile.kind, profile.kind), profile.shots))


def bonuses_in(skirmish: Skirmish, arm: Arm | None) -> tuple[Weapon, ...]:
    """One for each of its range bands."""
    return profile_of(arm).dice if edition_of(skirmish) > 2 else arm.bonuses if arm else ()


def blast_of(skirmish: Skirmish, unit: Unit, action: Action, enemy: Unit | None = None) -> Profile | None:
    """The weapon's profile, if this action makes a blast. Direct fire at a vehicle does not."""
    profile = profile_of(arm_of(unit, action))
    if not (profile.blast_cm and VERBS[action.verb].fires and edition_of(skirmish) > 2):
        return None
    enemy = enemy or skirmish.unit(action.enemy)
    return profile if profile.indirect or not (enemy and enemy.vehicle) else None


def arms_for(skirmish: Skirmish, unit: Unit, verb: Verb) -> list[int]:
    """The weapons that suit a verb and are not used up, loaded or not. A unit that lists none has a plain one."""
    if edition_of(skirmish) < 3:
        return list(range(len(unit.weapons) or 1))
    found = []
    for place, arm in enumerate(unit.weapons or (None,)):
        profile = profile_of(arm)
        suits = profile.thrown == (verb == "grenade") and not (profile.indirect and verb == "move-shoot")
        if suits and profile.fires and place not in unit.spent:
            found.append(place)
    return found


def with_arm(skirmish: Skirmish, unit: Unit, action: Action) -> Action:
    """A firing action with the weapon that it will use. With none named, that is the first which suits its target."""
    if edition_of(skirmish) < 3:
        return action
    named = bool(action.arm or action.arm_named)
    if named and action.verb == "shoot" and profile_of(arm_of(unit, action)).thrown:
        action = replace(action, verb="grenade")
    arms = arms_for(skirmish, unit, action.verb)
    if action.at and skirmish.tabletop:
        arms = [each for each in arms if unit.weapons and profile_of(unit.weapons[each]).blast_cm]
    if action.arm in arms and (named or len(arms) == 1):
        return action
    if not arms or (named and action.verb != "grenade"):
        raise _no_weapon(unit, action)
    if not action.bonus and len(arms) > 1:
        arms.sort(key=lambda each: _unsuited(skirmish, unit, each, skirmish.unit(action.enemy)))
    return action if action.arm == arms[0] else replace(action, arm=arms[0])


def _unsuited(skirmish: Skirmish, unit: Unit, place: int, enemy: Unit | None) -> tuple[bool, ...]:
    """Lowest for the weapon to use. One that has a single use is kept for armour."""
    profile, apart = profile_of(unit.weapons[place]), distance_cm(skirmish, unit, enemy) if enemy else None
    gunner = unit.gunner(unit.weapons[place])
    return (
        bool(gunner and (gunner.out or gunner.shaken)),
        profile.one_use and not (enemy and enemy.vehicle),
        apart is not None and not profile.reaches(apart),
        bool(enemy and enemy.armoured) and _AGAINST_ARMOUR.isdisjoint(profile.traits),
    )


def _no_weapon(unit: Unit, action: Action) -> Refusal:
    if action.verb == "grenade":
        text = _.lazy("{name} has no grenade left on its list. Choose another action.")
    elif action.at:
        text = _.lazy("Only a weapon with a blast is aimed at a place. Name an enemy for {name}.")
    else:
        text = _.lazy("{name} has no weapon that can make that shot. Choose another action or weapon.")
    return Refusal(text.format(name=plain(unit.name)))


def require_loaded(unit: Unit, action: Action) -> None:
    if action.arm in unit.spent:
        raise _no_weapon(unit, action)
    if action.arm in unit.empty:
        raise Refusal(_.lazy("The weapon of {name} is empty. Reload it first.", name=plain(unit.name)))
