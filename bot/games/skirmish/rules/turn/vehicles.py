"""What vehicles and their passengers may do in a kept turn, and by what way. It holds from the third edition."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of, bases, distance_cm, radius_cm, table_of
from bot.games.skirmish.rules.map.routes import route
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Man, Unit
from bot.games.skirmish.rules.turn.needs import present, round_of
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS, stride_cm
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.tabletop.rules.measures import cut, entry_into, gap, length, toward
from bot.tabletop.rules.model import Piece, Point
from bot.tabletop.rules.spots import Limits

_ = Domain("vehicles")

OWN_VERBS: tuple[Verb, ...] = ("ram", "board", "dismount")
CONTACT_CM = 0.2

_SPEEDS = {"two-wheel": "two_wheel", "wheeled": "wheeled", "mixed": "half_track", "tracked": "tracked"}
"""Each drive's field of `Numbers`."""
_QUARTERS = {"run": 4, "move": 2}
"""Of its fast move. Any other move is three, as a man's is."""
_PILLION, _SEATS = 1, 12
"""Ours: how many men ride on a motorcycle, and in any other vehicle."""


def _no(text: Text, unit: Unit, other: Unit | None = None) -> Refusal:
    return Refusal(text.format(name=plain(unit.name), other=plain(other.name) if other else ""))


def stride_of(skirmish: Skirmish, vehicle: Unit, verb: Verb) -> int:
    """In cm, for a verb that moves."""
    fast: int = getattr(round_of(skirmish).numbers, _SPEEDS[vehicle.drive])
    return max(1, fast * _QUARTERS.get(verb, 3) // 4)


def carrier_of(skirmish: Skirmish, unit: Unit) -> Unit | None:
    """The vehicle, or the wreck, that it is a passenger in."""
    return skirmish.vehicle_of(unit) if unit.aboard else None


def went_far(skirmish: Skirmish, unit: Unit) -> bool:
    """With no map: whether it, or the vehicle that it rides in, is taken to have moved over 25 cm this turn."""
    return any(each.far and each.unit in (unit.id, unit.aboard) for each in round_of(skirmish).moving)


def gunner_of(vehicle: Unit, arm: int) -> Man:
    """A weapon that has no gunner of its own is served by the last of the crew."""
    return vehicle.men[min(arm + 1, len(vehicle.men) - 1)]


def has_room(skirmish: Skirmish, vehicle: Unit, unit: Unit) -> bool:
    riders = sum(len(each.standing) for each in (unit, *skirmish.squad_of(vehicle).passengers(vehicle)))
    return riders <= (_PILLION if vehicle.drive == "two-wheel" else _SEATS)


def carriers(skirmish: Skirmish, unit: Unit, action: Action) -> list[Unit]:
    """The vehicles that it boards if this move ends against one: the one that it names, or any light one."""
    own = (each for each in skirmish.squad_of(unit).active if each.vehicle)
    meant = (each for each in own if (each.id == action.enemy if action.verb == "board" else each.type == "light"))
    return [each for each in meant if has_room(skirmish, each, unit)]


def door(skirmish: Skirmish, passenger: Unit, facing: Point) -> Point:
    """The free spot beside its vehicle that is nearest to the line toward this point."""
    table, hull = table_of(skirmish), base_of(skirmish, passenger)
    assert hull
    radius = table.from_cm(radius_cm(passenger))
    wanted = toward(hull.at, facing, hull.radius + radius)
    free = Limits(clear_of=[(base.at, base.radius) for _unit, base in bases(skirmish)])
    return free.nearest(table, wanted, radius) or hull.at


def way_of(skirmish: Skirmish, unit: Unit, base: Piece, action: Action) -> tuple[Point, ...]:
    """The way of a vehicle, a passenger, or a unit that boards. A passenger's starts beside its vehicle."""
    table, goal = table_of(skirmish), None
    way = tuple(filter(table.holds, action.to))
    if not VERBS[action.verb].goes_to_a_place:
        if not ((other := skirmish.unit(action.enemy)) and (goal := base_of(skirmish, other))):
            return ()
        way = (goal.at,)
    if not way:
        return ()
    if unit.vehicle:
        path = route(skirmish, unit, (base.at, *way), skirmish.unit(action.enemy) if goal else None)
    else:
        path = (door(skirmish, unit, way[0]) if carrier_of(skirmish, unit) else base.at, *way)
    if goal:
        contact = entry_into(path, goal.at, goal.radius + table.from_cm(radius_cm(unit)))
        path = () if contact is None else cut(path, contact)
    path = tuple(point for point, _repeats in groupby(path))
    return path if length(path) else ()


def in_contact(skirmish: Skirmish, unit: Unit, other: Unit) -> bool:
    """With no map, the players see to it."""
    return (distance_cm(skirmish, unit, other) or 0) <= CONTACT_CM


def gives_cover(skirmish: Skirmish, at: Point, reach: float) -> bool:
    """Whether a vehicle or a wreck is so near this point. One whose own centre it is does not count."""
    return any(unit.vehicle and base.at != at and gap(base, at) <= reach for unit, base in bases(skirmish))


def require_able(skirmish: Skirmish, unit: Unit, action: Action) -> None:
    """Raise if being a vehicle or a passenger rules out an action of any verb. It is asked again on carrying out."""
    doing = VERBS[action.verb]
    if carrier := carrier_of(skirmish, unit):
        if action.verb in ("hide", "prone", "board"):
            raise _no(_.lazy("{name} is aboard {other}. Dismount first."), unit, carrier)
        if doing.fires and not doing.stride and "closed-up" in carrier.traits:
            raise _no(_.lazy("{name} cannot fire from {other}, which is closed up. Dismount first."), unit, carrier)
    if not unit.vehicle:
        return
    if action.verb == "rally" and unit.shaken:
        raise _no(_.lazy("The crew of {name} recovers by itself after missing an action. Choose another."), unit)
    if action.verb in ("prone", "board", "dismount"):
        raise _no(_.lazy("{name} is a vehicle, and that action is for men. Name one of them instead."), unit)
    if doing.fires and not unit.weapons:
        raise _no(_.lazy("{name} has no weapon on its list. Choose another action."), unit)
    if doing.fires and ((gunner := gunner_of(unit, action.arm)).out or gunner.shaken):
        raise _no(_.lazy("Nobody in {name} is fit to fire that weapon. Choose another action or weapon."), unit)
    base = base_of(skirmish, unit) if doing.goes_to_a_place and action.to and not action.moved else None
    if base and not way_of(skirmish, unit, base, action):
        raise _no(_.lazy("{name} can drive no nearer to that place. Choose another."), unit)


def require_possible(skirmish: Skirmish, unit: Unit, action: Action) -> Action:
    """One of `OWN_VERBS` as it would be declared, by a unit that is ready and able."""
    action = replace(action, place="") if skirmish.tabletop else action
    if action.verb == "dismount":
        if not carrier_of(skirmish, unit):
            raise _no(_.lazy("{name} is not aboard a vehicle. Choose another action."), unit)
        return action
    if action.verb == "ram" and not unit.armoured:
        raise _no(_.lazy("Only an armoured vehicle can ram. Choose another action for {name}."), unit)
    choices = _vehicles_for(skirmish, unit, action.verb)
    other = next((each for each in choices if action.enemy in (None, each.id)), None)
    if not other and action.verb == "ram":
        raise _no(_.lazy("{name} can only ram an enemy vehicle that is still in the fight."), unit)
    if not other:
        raise _no(_.lazy("{name} can only board a vehicle of its own squad that is still in the fight."), unit)
    action = replace(action, enemy=other.id, to=(), prone=False)
    if action.verb == "board" and not has_room(skirmish, other, unit):
        raise _no(_.lazy("{other} has no room for {name}. Choose another vehicle."), unit, other)
    if (base := base_of(skirmish, unit)) and not in_contact(skirmish, unit, other):
        numbers, way = round_of(skirmish).numbers, way_of(skirmish, unit, base, action)
        reach = stride_of(skirmish, unit, action.verb) if unit.vehicle else stride_cm(numbers, action.verb)
        if not way or table_of(skirmish).to_cm(length(way)) > reach:
            raise _no(_.lazy("{name} cannot get to {other} in one move. Move nearer first."), unit, other)
    return action


def _vehicles_for(skirmish: Skirmish, unit: Unit, verb: Verb) -> list[Unit]:
    """The enemy's for a ram, and otherwise its own squad's. The nearest first."""
    found = (each for each in present(skirmish, skirmish.side_of(unit) ^ (verb == "ram")) if each.vehicle)
    return sorted(found, key=lambda each: distance_cm(skirmish, unit, each) or 0)


def candidates(skirmish: Skirmish, unit: Unit, verb: Verb) -> Iterable[Action]:
    """The actions of one of `OWN_VERBS` that are worth offering. The caller drops those that are not possible."""
    if verb == "dismount":
        return [Action(unit.id, verb)] if unit.aboard else []
    return [Action(unit.id, verb, enemy=each.id) for each in _vehicles_for(skirmish, unit, verb)]
