"""The scripted styles. Each gives a unit its choices, the one that it likes best first, and looks no further."""

from collections.abc import Callable, Iterator
from math import dist
from typing import Literal

from bot.games.skirmish.ai.field import Choice, Field, Target
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.tabletop.rules.model import Point

Style = Literal["rush", "sit", "cover"]

_GAIN_CM = 4
"""The least that a bound from cover to cover must gain."""


def shot(unit: Unit, target: Target) -> Choice:
    reason = Reason("shot", target.enemy.id, round(100 * target.effect.hits))
    return Choice(
        Action(unit.id, "shoot", enemy=target.enemy.id, arm=target.effect.arm, arm_named=len(unit.weapons) > 1), reason
    )


def stay(field: Field, unit: Unit) -> Choice:
    return Choice(Action(unit.id, "shoot"), Reason("hold" if field.inside(field.at[unit.id]) else "watch"))


def _shots(field: Field, unit: Unit) -> Iterator[Choice]:
    return (shot(unit, target) for target in field.targets(unit))


def _advance(field: Field, unit: Unit, verb: Verb, to: Point) -> Choice:
    return Choice(Action(unit.id, verb, (to,)), Reason("objective" if field.objective else "close-in"))


def _rush(field: Field, unit: Unit) -> Iterator[Choice]:
    """Straight for the goal, firing on the way."""
    if not field.inside(field.at[unit.id]):
        yield _advance(field, unit, "move-shoot" if field.targets(unit) else "run", field.goal(unit))
    yield from _shots(field, unit)


def _sit(field: Field, unit: Unit) -> Iterator[Choice]:
    """Stands and fires while it has a target, and otherwise walks on."""
    yield from _shots(field, unit)
    if not field.inside(field.at[unit.id]):
        yield _advance(field, unit, "move-shoot", field.goal(unit))


def _by_cover(field: Field, unit: Unit) -> Iterator[Choice]:
    """From one piece of cover to the next."""
    at, goal = field.at[unit.id], field.goal(unit)
    if not field.inside(at):
        verb: Verb = "move-shoot" if field.targets(unit) else "run"
        spots = field.ground.spots_within(at, field.table.from_cm(field.stride_cm(unit, verb) - 3))
        onward = [each for each in spots if each.cover and field.cm(each.at, goal) < field.cm(at, goal) - _GAIN_CM]
        best = min(onward, key=lambda each: dist(each.at, goal) - field.table.from_cm(3 * each.cover), default=None)
        yield _advance(field, unit, verb, best.at if best else goal)
    yield from _shots(field, unit)


STYLES: dict[str, Callable[[Field, Unit], Iterator[Choice]]] = {"rush": _rush, "sit": _sit, "cover": _by_cover}


def scripted(field: Field, unit: Unit, style: str) -> Iterator[Choice]:
    if unit.shaken:
        yield Choice(Action(unit.id, "rally"), Reason("rally"))
    yield from STYLES[style](field, unit)
