"""The AI's small decisions: equal options, who acts first, where a unit deploys, and what the wounded do."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import TypeVar

from bot.games.tactics.rules.cards import GameCard
from bot.rules.dice.source import Dice

T = TypeVar("T")

OPENING_TURNS = 3


@dataclass(frozen=True, slots=True)
class Tie:
    """The die that settled equal options."""

    sides: int
    face: int


def choose(options: Sequence[T], dice: Dice) -> tuple[T, Tie | None]:
    if len(options) == 1:
        return options[0], None
    face = dice.roll(len(options))
    return options[face - 1], Tie(len(options), face)


def by_cost(units: Iterable[T], card: Callable[[T], GameCard]) -> list[T]:
    """The order of movement and fire: dearest first, equipment aside. Equals keep their order."""
    return sorted(units, key=lambda unit: -card(unit).cost)


def roll_order(cards: Iterable[GameCard], dice: Dice) -> tuple[list[GameCard], tuple[Tie, ...]]:
    """Each card once, dearest first. Dice put different cards of one cost in order."""
    order: list[GameCard] = []
    ties: list[Tie] = []
    for _cost, group in groupby(by_cost(dict.fromkeys(cards), lambda card: card), lambda card: card.cost):
        equals = list(group)
        while equals:
            card, tie = choose(equals, dice)
            equals.remove(card)
            order.append(card)
            ties += [tie] if tie else []
    return order, tuple(ties)


def falls_back(die: int) -> bool:
    """Whether a wounded unit's d10 sends it back. It still stays on a key objective, or if worse off there."""
    return die <= 5


def roll_column(free: Collection[int], dice: Dice) -> tuple[int, ...]:
    """Roll a d10 until it names a free column. Returns every face rolled, so the last is the column."""
    if not free:
        raise ValueError("no column is free")
    faces = [dice.roll(10)]
    while faces[-1] not in free:
        faces.append(dice.roll(10))
    return tuple(faces)


class Why(StrEnum):
    COVER = "cover"
    FACING = "facing"
    ROLLED = "rolled"


@dataclass(frozen=True, slots=True)
class Placement:
    column: int
    why: Why
    tie: Tie | None = None
    rolls: tuple[int, ...] = ()


def faces(card: GameCard, enemy: GameCard) -> bool:
    """Facing Units: an enemy of the same type, which this unit can hurt."""
    return card.type is enemy.type and card.armed and card.penetration >= enemy.defence


def place_unit(
    card: GameCard,
    turn: int,
    free: Collection[int],
    cover: Iterable[int],
    enemies: Iterable[tuple[GameCard, int]],
    dice: Dice,
) -> Placement:
    """A column among the `free`, given the columns that have terrain and each enemy unit with its column."""
    sheltered = cover if turn <= OPENING_TURNS else ()
    opposite = (column for enemy, column in enemies if faces(card, enemy))
    for why, wanted in ((Why.COVER, sheltered), (Why.FACING, opposite)):
        if columns := sorted({column for column in wanted if column in free}):
            column, tie = choose(columns, dice)
            return Placement(column, why, tie)
    rolls = roll_column(free, dice)
    return Placement(rolls[-1], Why.ROLLED, rolls=rolls)
