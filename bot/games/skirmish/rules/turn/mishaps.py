"""What harm does to a vehicle in a kept turn: loss of control, collisions, and how long its crew stays shaken."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.skirmish.rules.map.movement import Course, MoveMade, walk
from bot.games.skirmish.rules.map.pieces import base_of, piece_id, set_down, standing_at, table_of
from bot.games.skirmish.rules.map.routes import skid
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.harm import Change
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.games.skirmish.rules.turn.beats import Beat, Changed, Moved, Swerved, Tested
from bot.games.skirmish.rules.turn.needs import due, round_of, with_round, with_tests_next
from bot.games.skirmish.rules.turn.state import Motion
from bot.rules.dice.source import Dice
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import Trail

_DRIVER = 0
_SHAKING = ("shaken", "wounded")
_DISABLING = (*_SHAKING, "second-wound", "out")
_ONLY_BY_THE_DRIVER = "occupant-shaken"
"""The row whose dice for running out of control count only if it is the driver that is shaken."""


def with_motion(skirmish: Skirmish, vehicle: Unit, motion: Motion | None) -> Skirmish:
    """With the vehicle under way or, with no motion, at rest."""
    others = tuple(each for each in round_of(skirmish).moving if each.unit != vehicle.id)
    return with_round(skirmish, moving=(*others, motion) if motion else others)


def collided(skirmish: Skirmish, vehicle: Unit, into: Unit | str) -> Skirmish:
    """With both at rest, and a die due for each that has anyone in it. Terrain's armour is its dice of cover."""
    if isinstance(into, str):
        against = TERRAINS[into].cover
        mods = {"heavier"} if vehicle.armour > against else {"lighter"} if vehicle.armour < against else set()
        tests = [due(skirmish, Request("collision", mods=frozenset(mods)), vehicle)]
    else:
        skirmish = with_motion(skirmish, into, None)
        tests = [due(skirmish, Request("collision"), *pair) for pair in ((vehicle, into), (into, vehicle))]
    riding = {unit.id if unit.vehicle else unit.aboard for squad in skirmish.squads for unit in squad.active}
    return with_tests_next(with_motion(skirmish, vehicle, None), *(each for each in tests if each.units[0] in riding))


def after_harm(skirmish: Skirmish, tested: Tested, dice: Dice) -> tuple[Skirmish, list[Beat]]:
    """What the test's damage goes on to do to each vehicle that it touched."""
    beats: list[Beat] = []
    for unit_id in dict.fromkeys(each.unit.id for each in tested.changes if each.unit.vehicle):
        vehicle, changes = skirmish.unit(unit_id), [each for each in tested.changes if each.unit.id == unit_id]
        assert vehicle
        if vehicle.fled:
            skirmish, more = _abandoned(with_motion(skirmish, vehicle, None), vehicle)
        else:
            skirmish, more = _steered(_jolted(skirmish, vehicle, changes), vehicle, changes, tested, dice)
        beats += more
    return skirmish, beats


def _struck(vehicle: Unit, changes: Sequence[Change], blows: Sequence[str]) -> set[int]:
    """The places of the crewmen who took one of these blows. A change with no role is of the whole crew."""
    taken = [each for each in changes if each.what in blows]
    return set(vehicle.standing) if any(each.role == "model" for each in taken) else {each.place for each in taken}


def _jolted(skirmish: Skirmish, vehicle: Unit, changes: Sequence[Change]) -> Skirmish:
    """A shaken driver misses the whole of next turn, and anyone else the vehicle's next action."""
    now = round_of(skirmish)
    places = (
        each for each in sorted(_struck(vehicle, changes, _SHAKING)) if each == _DRIVER or vehicle.id in now.acted
    )
    return with_round(skirmish, jolted=tuple(dict.fromkeys((*now.jolted, *((vehicle.id, each) for each in places)))))


def _steered(
    skirmish: Skirmish, vehicle: Unit, changes: Sequence[Change], tested: Tested, dice: Dice
) -> tuple[Skirmish, list[Beat]]:
    now = round_of(skirmish)
    if not (motion := next((each for each in now.moving if each.unit == vehicle.id), None)):
        return skirmish, []
    driver = {each.what for each in changes if each.role == "driver"}
    if vehicle.drive == "two-wheel" and vehicle.id in now.ran and "wounded" in driver and not vehicle.men[_DRIVER].out:
        return with_tests_next(with_motion(skirmish, vehicle, None), due(skirmish, Request("riding"), vehicle)), []
    thrown = [
        (roll.outcome, effect.count)
        for roll in tested.result.rolls
        for effect in roll.effects
        if effect.kind == "out-of-control"
    ]
    driverless = _DRIVER in _struck(vehicle, changes, _DISABLING)
    runs = [cm for outcome, cm in thrown if driverless or outcome != _ONLY_BY_THE_DRIVER]
    if not (runs or driverless):
        return skirmish, []
    faces = () if runs else tuple(dice.many(2, 6))
    return _out_of_control(skirmish, vehicle, motion.heading, runs[0] if runs else sum(faces), faces)


def _out_of_control(
    skirmish: Skirmish, vehicle: Unit, heading: float, cm: int, faces: tuple[int, ...]
) -> tuple[Skirmish, list[Beat]]:
    skirmish = with_motion(skirmish, vehicle, None)
    if not ((base := base_of(skirmish, vehicle)) and (run := skid(skirmish, vehicle, heading, cm))):
        return skirmish, [Swerved(vehicle, cm, faces)]
    beats: list[Beat] = [Swerved(vehicle, cm, faces, run.into)]
    if gone := length(path := (base.at, run.end)):
        skirmish = standing_at(skirmish, vehicle, run.end, gone)
        table = table_of(skirmish).with_trails([Trail(piece_id(vehicle), base.seat, path)])
        skirmish = replace(skirmish, tabletop=table)
        walked = walk(Course(cm, round(table.to_cm(gone), 2), vehicle.drive), None)
        beats.append(Moved(vehicle, MoveMade(skirmish, path, walked), forced=True))
    return collided(skirmish, vehicle, run.into) if run.into else skirmish, beats


def _abandoned(skirmish: Skirmish, vehicle: Unit) -> tuple[Skirmish, list[Beat]]:
    """A vehicle that flees leaves its passengers where it stood."""
    if not (riders := skirmish.squad_of(vehicle).passengers(vehicle)):
        return skirmish, []
    waiting = skirmish.with_unit(replace(vehicle, fled=False))
    for rider in riders:
        waiting = set_down(waiting, rider)
        skirmish = replace(skirmish, tabletop=waiting.tabletop).with_unit(replace(rider, aboard=None))
    return skirmish, [Changed(rider, "bailed") for rider in riders]


def new_turn(skirmish: Skirmish) -> tuple[Skirmish, list[Beat]]:
    """Shaken crewmen who have missed what they had to are fit again, and a vehicle that did not act is at rest."""
    now, beats = round_of(skirmish), list[Beat]()
    for vehicle in [unit for squad in skirmish.squads for unit in squad.active if unit.vehicle and unit.shaken]:
        men = tuple(
            replace(man, shaken=man.shaken and (vehicle.id, at) in now.jolted) for at, man in enumerate(vehicle.men)
        )
        if men != vehicle.men:
            skirmish = skirmish.with_unit(vehicle := replace(vehicle, men=men))
            beats.append(Changed(vehicle, "recovered"))
    moving = tuple(replace(each, far=False) for each in now.moving if each.unit in now.acted)
    return with_round(skirmish, jolted=(), moving=moving), beats
