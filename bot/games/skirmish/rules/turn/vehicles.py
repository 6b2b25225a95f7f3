"""Vehicles and their passengers in a kept turn. The turn calls on this module from the third edition."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.beats import Beat, Tested
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import stride_cm
from bot.i18n import Domain
from bot.markup import plain
from bot.rules.dice.source import Dice

_ = Domain("turn")

OWN_VERBS: tuple[Verb, ...] = ("ram", "board", "dismount")


def stride_of(skirmish: Skirmish, _vehicle: Unit, verb: Verb) -> int:
    """In cm, for a verb that moves."""
    return stride_cm(round_of(skirmish).numbers, verb)


def require_able(_skirmish: Skirmish, _unit: Unit, _action: Action) -> None:
    """Raise if being a vehicle or a passenger rules out an action of any verb. It is asked again on carrying out."""


def require_possible(_skirmish: Skirmish, unit: Unit, _action: Action) -> Action:
    """One of `OWN_VERBS` as it would be declared, by a unit that is ready and able."""
    raise Refusal(_.lazy("{name} cannot make that move. Choose another action.", name=plain(unit.name)))


def candidates(_skirmish: Skirmish, _unit: Unit, _verb: Verb) -> Iterable[Action]:
    """The actions of one of `OWN_VERBS` that are worth offering. The caller drops those that are not possible."""
    return ()


def carry_out(skirmish: Skirmish, _action: Action, _dice: Dice) -> tuple[Skirmish, list[Beat]]:
    """One of `OWN_VERBS`, when its priority comes. Its tests are left in the round, to be rolled next."""
    return skirmish, []


def follow(skirmish: Skirmish, _tested: Tested, _dice: Dice) -> tuple[Skirmish, list[Beat]]:
    """What follows any finished test, once its harm is done."""
    return skirmish, []
