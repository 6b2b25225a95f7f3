"""Setting a unit's markers by hand: rallying, and corrections."""

from collections.abc import Callable
from dataclasses import replace

from bot.errors import Refusal
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import MAX_TRACKS, Man, Unit
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("squads")

MARKS: dict[str, Text] = {
    "rallied": _.lazy("Rallied"),
    "shaken": _.lazy("Shaken"),
    "wounded": _.lazy("Wounded"),
    "healed": _.lazy("Healed"),
    "out": _.lazy("Out of action"),
    "fled": _.lazy("Fled"),
    "ready": _.lazy("Back in action, unharmed"),
    "hidden": _.lazy("Hidden"),
    "spotted": _.lazy("No longer hidden"),
    "immobilised": _.lazy("Immobilised"),
    "repaired": _.lazy("Repaired"),
}
_ON_MEN: dict[str, Callable[[Man], Man]] = {
    "rallied": lambda man: replace(man, shaken=False),
    "healed": lambda man: replace(man, wounded=False),
    "shaken": lambda man: Man(shaken=True, wounded=man.wounded),
    "wounded": lambda _man: Man(shaken=True, wounded=True),
    "out": lambda _man: Man(out=True),
    "ready": lambda _man: Man(),
}
_ON_UNITS: dict[str, Callable[[Unit], Unit]] = {
    "fled": lambda unit: replace(unit, fled=True),
    "hidden": lambda unit: replace(unit, hidden=True),
    "spotted": lambda unit: replace(unit, hidden=False),
    "immobilised": lambda unit: replace(_vehicle(unit), immobilised=True),
    "repaired": lambda unit: replace(_vehicle(unit), immobilised=False, tyres=0, tracks=0),
    "returned": lambda unit: replace(unit, fled=False),
    "stood": lambda unit: replace(unit, prone=False),
    "rearmed": lambda unit: replace(unit, empty=(), spent=()),
}
KNOWN = frozenset({*_ON_MEN, *_ON_UNITS})


def on_one_man(mark: str) -> bool:
    return mark in _ON_MEN


def marked(unit: Unit, mark: str, man: int = 0) -> Unit:
    """`man` counts from 1. Without one, the mark goes on everyone who is in action, and `ready` on everyone."""
    if mark in _ON_UNITS:
        return _ON_UNITS[mark](unit)
    if not 0 <= man <= len(unit.men):
        raise Refusal(
            _.lazy_ngettext(
                "{name} has only {n} man.", "{name} has only {n} men.", len(unit.men), name=plain(unit.name)
            )
        )
    everyone = range(len(unit.men))
    for place in [man - 1] if man else everyone if mark == "ready" else unit.standing or everyone:
        unit = unit.with_man(place, _ON_MEN[mark](unit.men[place]))
    return replace(unit, fled=False) if mark == "ready" else unit


def with_tyres(unit: Unit, flat: int) -> Unit:
    if flat and not unit.has_tyres:
        raise Refusal(
            _.lazy("{name} has no tyres. If it should, change its drive with `/squad set`.", name=plain(unit.name))
        )
    return replace(unit, tyres=max(0, min(flat, unit.most_tyres)))


def with_tracks(unit: Unit, broken: int) -> Unit:
    if broken and not unit.has_tracks:
        raise Refusal(
            _.lazy("{name} has no tracks. If it should, change its drive with `/squad set`.", name=plain(unit.name))
        )
    return replace(unit, tracks=max(0, min(broken, MAX_TRACKS)))


def require_active(unit: Unit) -> None:
    if unit.fled:
        raise Refusal(_.lazy("{name} has fled. If that is wrong, correct it with `/squad set`.", name=plain(unit.name)))
    if not unit.active:
        raise Refusal(
            _.lazy("{name} is out of action. If that is wrong, correct it with `/squad set`.", name=plain(unit.name))
        )


def boarded(skirmish: Skirmish, unit: Unit, vehicle: Unit | None) -> Unit:
    if vehicle and (unit.vehicle or skirmish.side_of(_vehicle(vehicle)) != skirmish.side_of(unit)):
        raise Refusal(_.lazy("Only a model or a team can ride, and only in a vehicle of its own squad."))
    for each in (unit, vehicle) if vehicle and vehicle.id != unit.aboard else ():
        require_active(each)
    return replace(unit, aboard=vehicle.id, prone=False) if vehicle else replace(unit, aboard=None)


def _vehicle(unit: Unit) -> Unit:
    if not unit.vehicle:
        raise Refusal(
            _.lazy(
                "{name} is not a vehicle. If it should be, change its type with `/squad set`.", name=plain(unit.name)
            )
        )
    return unit
