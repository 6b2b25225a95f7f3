"""Carrying out what vehicles, their passengers and those who assault them do. It holds from the third edition."""

from collections.abc import Sequence
from dataclasses import replace
from math import atan2

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of, distance_cm, piece_id, standing_at, table_of
from bot.games.skirmish.rules.map.shots import FAR_CM
from bot.games.skirmish.rules.request import Request, Weapon
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn import mishaps, vehicles
from bot.games.skirmish.rules.turn.allowed import exposed, require_able, stride_of
from bot.games.skirmish.rules.turn.beats import Beat, Changed, Loss, Lost, Moved, Tested
from bot.games.skirmish.rules.turn.needs import due, round_of, with_round, with_tests_next
from bot.games.skirmish.rules.turn.resolving import advance, strike, with_rest_due
from bot.games.skirmish.rules.turn.state import Action, Motion
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.rules.dice.source import Dice
from bot.tabletop.rules.measures import toward
from bot.tabletop.rules.model import Trail

_DARES = {"ram": "ram", "assault": "courage"}
"""The test that each verb takes before it moves."""

Outcome = tuple[Skirmish, list[Beat]]


def concerns(skirmish: Skirmish, action: Action) -> bool:
    """Whether it is for `carry_out`."""
    on_armour = action.verb == "assault" and (enemy := skirmish.unit(action.enemy)) and enemy.armoured
    return bool(on_armour or action.fired or action.verb in vehicles.OWN_VERBS)


def carry_out(skirmish: Skirmish, action: Action, dice: Dice) -> Outcome:
    """When its priority comes. Its tests are left in the round, to be rolled next."""
    unit, other = skirmish.unit(action.unit), skirmish.unit(action.enemy)
    if not unit:
        return skirmish, []
    if action.fired:  # A further weapon that has no shot left is no lost action.
        after, beats = strike(skirmish, action)
        return (skirmish, []) if any(isinstance(each, Lost) for each in beats) else (after, beats)
    if why := _loss(skirmish, unit, other, action):
        return skirmish, [Lost(unit, why)]
    if action.verb == "dismount" or not other:
        return _dismount(skirmish, action, dice)
    if action.verb == "board":
        return _board(skirmish, other, action, dice)
    if not action.moved:
        test = replace(due(skirmish, Request(_DARES[action.verb]), unit, other), then=replace(action, place=""))
        ran = tuple(each for each in round_of(skirmish).ran if each != unit.id)
        return with_tests_next(with_round(skirmish, ran=ran, walked=()), test), []
    if not vehicles.in_contact(skirmish, unit, other):
        return skirmish, [Lost(unit, "short")]
    if action.verb == "ram":
        return mishaps.collided(skirmish, unit, other), []
    return with_tests_next(skirmish, due(skirmish, Request("tank-assault"), unit, other)), []


def _loss(skirmish: Skirmish, unit: Unit, other: Unit | None, action: Action) -> Loss | None:
    try:
        require_able(skirmish, unit, replace(action, moved=False) if action.verb == "ram" else action)
    except Refusal:
        return "unable"
    if action.verb == "dismount":
        return None
    if not (other and other.active):
        return "gone"
    return "unable" if action.verb == "board" and not vehicles.has_room(skirmish, other, unit) else None


def _board(skirmish: Skirmish, vehicle: Unit, action: Action, dice: Dice) -> Outcome:
    skirmish, beats, _rest = advance(skirmish, action, dice)
    unit = skirmish.unit(action.unit)
    assert unit
    if not vehicles.in_contact(skirmish, unit, vehicle):
        return skirmish, [*beats, Lost(unit, "short")]
    return skirmish.with_unit(replace(unit, aboard=vehicle.id)), beats


def _dismount(skirmish: Skirmish, action: Action, dice: Dice) -> Outcome:
    """With nowhere to go, it gets down on the side away from the nearest enemy."""
    skirmish, beats, _rest = advance(skirmish, action, dice)
    if not ((unit := skirmish.unit(action.unit)) and unit.aboard and (hull := base_of(skirmish, unit))):
        return skirmish, beats
    enemies = exposed(skirmish, 1 - skirmish.side_of(unit))
    nearest = min(enemies, key=lambda each: distance_cm(skirmish, unit, each) or 0, default=unit)
    threat = base_of(skirmish, nearest) or hull
    at = vehicles.door(skirmish, unit, action.to[0] if action.to else toward(hull.at, threat.at, -1))
    table = table_of(skirmish).with_trails([Trail(piece_id(unit), hull.seat, (hull.at, at))])
    return standing_at(replace(skirmish, tabletop=table), unit, at), beats


def after_action(before: Skirmish, skirmish: Skirmish, action: Action, beats: Sequence[Beat]) -> Outcome:
    """What follows each stage of any action, which brought these beats."""
    was, unit = before.unit(action.unit), skirmish.unit(action.unit)
    if not (was and unit and (unit.vehicle or was.aboard or unit.aboard)):
        return skirmish, []
    done = not any(isinstance(each, Lost) for each in beats)
    daring = action.verb in _DARES and concerns(before, action)
    moves = done and bool(VERBS[action.verb].stride) and not (action.moved or daring)
    if not unit.vehicle:
        return _passenger(skirmish, was, unit, action, moves=moves)
    if not action.moved:
        skirmish = _driven(skirmish, unit, action, beats, moves=moves)
    return _with_next_weapon(skirmish, unit, action) if done and not moves else skirmish, []


def _passenger(skirmish: Skirmish, was: Unit, unit: Unit, action: Action, *, moves: bool) -> Outcome:
    if moves and was.aboard and not skirmish.tabletop:
        unit = replace(unit, aboard=None)
    if unit.aboard == was.aboard:
        return skirmish, []
    skirmish = skirmish.with_unit(unit := replace(unit, prone=False) if unit.aboard else unit)
    return _measured(skirmish, unit, action, "embark"), [Changed(unit, "boarded" if unit.aboard else "dismounted")]


def _driven(skirmish: Skirmish, vehicle: Unit, action: Action, beats: Sequence[Beat], *, moves: bool) -> Skirmish:
    """Under way in the direction of its last leg, if it moved, and otherwise at rest."""
    heading = 0.0 if moves and not skirmish.tabletop else None
    for start, end in (each.move.path[-2:] for each in beats if isinstance(each, Moved) and each.move.walk.covered):
        heading = round(atan2(end[1] - start[1], end[0] - start[0]), 4)
    far = moves and not skirmish.tabletop and stride_of(skirmish, vehicle, action.verb) > FAR_CM
    skirmish = mishaps.with_motion(skirmish, vehicle, None if heading is None else Motion(vehicle.id, heading, far))
    return _measured(skirmish, vehicle, action) if moves and vehicle.tyres else skirmish


def _measured(skirmish: Skirmish, unit: Unit, action: Action, *mods: str) -> Skirmish:
    """With no map, a movement test tells the players how far it may go."""
    if skirmish.tabletop:
        return skirmish
    request = Request("move", mods=frozenset(mods), distance=stride_of(skirmish, unit, action.verb))
    return with_tests_next(skirmish, due(skirmish, request, unit))


def _with_next_weapon(skirmish: Skirmish, vehicle: Unit, action: Action) -> Skirmish:
    """Each other weapon that has a gunner of its own fires next, at the same target."""
    if not VERBS[action.verb].fires:
        return skirmish
    now, fired = round_of(skirmish), (*action.fired, action.arm)
    enemy = next((each.then for each in now.tests if each.then), action).enemy
    last = len(vehicle.men) - 1
    busy = {min(each + 1, last) for each in fired}
    for arm, weapon in enumerate(vehicle.weapons[:last] if enemy else ()):
        profile = profile_of(weapon)
        if arm + 1 in busy or profile.one_use or profile.indirect or not profile.fires:
            continue
        bonus = _in_the_same_band(vehicle, action, profile.dice)
        if bonus or not action.bonus:
            unseen = action.unseen or not action.enemy
            further = replace(action, arm=arm, enemy=enemy, bonus=bonus, fired=fired, unseen=unseen, at=None)
            return with_round(skirmish, declared=(further, *now.declared))
    return skirmish


def _in_the_same_band(vehicle: Unit, action: Action, dice: Sequence[Weapon]) -> Weapon | None:
    """Another weapon's dice in the furthest range band that the bonus stated for this one can mean."""
    bands = [band for band, each in enumerate(profile_of(vehicle.weapons[action.arm]).dice) if each == action.bonus]
    return next((dice[band] for band in reversed(bands) if band < len(dice)), None)


def follow(skirmish: Skirmish, tested: Tested, dice: Dice) -> Outcome:
    """What follows any finished test, once its harm is done."""
    test, passed = tested.test, tested.result.rolls[0].outcome == "passed"
    if test.request.test in _DARES.values() and test.then:
        return _charge(skirmish, test.then, dice) if passed else (skirmish, [])
    if test.request.test == "strategy" and not passed:
        declared = tuple(each for each in round_of(skirmish).declared if not each.fired)
        return with_round(skirmish, declared=declared), []
    return mishaps.after_harm(skirmish, tested, dice)


def _charge(before: Skirmish, action: Action, dice: Dice) -> Outcome:
    """The move of one who has dared. Those who held their fire for it come before its blow."""
    skirmish, beats, rest = advance(before, action, dice)
    was, unit = before.unit(action.unit), skirmish.unit(action.unit)
    if not (rest and was and unit):
        return skirmish, beats
    skirmish = with_rest_due(skirmish, rest)
    if unit.vehicle:
        return _driven(skirmish, unit, action, beats, moves=True), beats
    skirmish, more = _passenger(skirmish, was, unit, action, moves=True)
    return skirmish, [*beats, *more]
