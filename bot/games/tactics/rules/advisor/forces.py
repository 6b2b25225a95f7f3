"""The AI's units on a real table: what the player reports of them, and their orders."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.errors import Refusal
from bot.games.tactics.rules.advisor.state import MAX_UNITS, AdvisedGame, AdvisedUnit
from bot.games.tactics.rules.attitude import ORDERS, Attitude, Goal
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.decisions import Tie, by_cost, falls_back, roll_order
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("solo")


class Mark(StrEnum):
    WOUNDED = "wounded"
    HEALED = "healed"
    DESTROYED = "destroyed"
    DISMOUNTED = "dismounted"


def mark(table: AdvisedGame, number: int, card: str, change: Mark) -> AdvisedGame:
    """Record a change to a unit. `card` must match too: after an undo, its number may be another unit's."""
    unit = next((unit for unit in table.units if (unit.number, unit.card) == (number, card)), None)
    if unit is None:
        raise Refusal(
            _.lazy("Unit #{number} is no longer in play. `/solo status` lists those that are.", number=number)
        )
    if change is Mark.DESTROYED:
        others = (other for other in table.units if other is not unit)
        units = tuple(replace(other, aboard=None) if other.aboard == number else other for other in others)
        return replace(table, units=units, discard=tuple(sorted(table.discard + (card,) * unit.dealt)))
    marked = replace(unit, aboard=None) if change is Mark.DISMOUNTED else replace(unit, wounded=change is Mark.WOUNDED)
    if marked == unit:
        raise Refusal(_.lazy("Unit #{number} is already marked so. `/solo status` has fresh menus.", number=number))
    return replace(table, units=tuple(marked if other is unit else other for other in table.units))


def correct(table: AdvisedGame, ap: int, added: Sequence[GameCard]) -> AdvisedGame:
    """Set the AP, and add units that stand on the table without having been played here."""
    if len(table.units) + len(added) > MAX_UNITS:
        raise Refusal(_.lazy("I keep at most {most} units. Mark the destroyed ones first.", most=MAX_UNITS))
    units = (AdvisedUnit(number, card.key, dealt=False) for number, card in enumerate(added, table.deployed + 1))
    return replace(table, ap=ap, units=(*table.units, *units), deployed=table.deployed + len(added), helped=True)


class Duty(StrEnum):
    """What takes the place of the attitude's movement."""

    FALL_BACK = "fall-back"
    HOLD = "hold"
    MEND = "mend"
    DISMOUNT = "dismount"
    """A medic or mechanic gets off its transport to reach the wounded."""
    IMMOBILE = "immobile"


@dataclass(frozen=True, slots=True)
class Move:
    unit: AdvisedUnit
    order: Goal | Duty
    die: int | None = None
    toward: tuple[AdvisedUnit, ...] = ()
    """The nearest of these: its patients, or those who could mend it."""


def in_order(table: AdvisedGame, units: Iterable[AdvisedUnit]) -> list[AdvisedUnit]:
    cards = table.by_key()
    return by_cost(units, lambda unit: cards[unit.card])


def movement(table: AdvisedGame, attitude: Attitude, dice: Dice) -> tuple[Move, ...]:
    """An order for each unit that can act for itself, dearest first."""
    cards, orders = table.by_key(), ORDERS[attitude]

    def move(unit: AdvisedUnit) -> Move | None:
        card = cards[unit.card]
        others = [other for other in table.units if other is not unit]
        patients = tuple(other for other in others if other.wounded and card.mends(cards[other.card]))
        if unit.aboard:
            return Move(unit, Duty.DISMOUNT, toward=patients) if patients else None
        if not card.move:
            return Move(unit, Duty.IMMOBILE)
        if unit.wounded:
            die = dice.roll(10)
            menders = tuple(other for other in others if cards[other.card].mends(card))
            return Move(unit, Duty.FALL_BACK, die, menders) if falls_back(die) else Move(unit, Duty.HOLD, die)
        if patients:
            return Move(unit, Duty.MEND, toward=patients)
        return Move(unit, orders.armed if card.armed else orders.unarmed)

    return tuple(filter(None, map(move, in_order(table, table.units))))


def acting_order(table: AdvisedGame, dice: Dice) -> tuple[tuple[AdvisedUnit, ...], tuple[Tie, ...]]:
    """Dearest first. Dice put different cards of one cost in order, and copies of a card act together."""
    cards = table.by_key()
    order, ties = roll_order((cards[unit.card] for unit in table.units), dice)
    return tuple(unit for card in order for unit in table.units if unit.card == card.key), ties
