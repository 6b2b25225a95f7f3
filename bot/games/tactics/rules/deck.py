"""Building the AI's deck and drawing from it. A pile is unordered: the dice pick each card as it is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import TypeVar

from bot.games.tactics.rules.cards import BANNED, GROUND, GameCard, Side, Type
from bot.rules.dice.source import Dice

T = TypeVar("T")

HAND = 5
MAX_OF_A_TYPE = 30
PILES = (Type.INFANTRY, Type.ARTILLERY, Type.TANK, Type.TRANSPORT, Type.SUPPORT)
"""From left to right. Aircraft go in the support pile."""

EXTRAS: Mapping[int, tuple[Type, ...]] = {
    1: (),
    2: (),
    3: (Type.INFANTRY,),
    4: (Type.ARTILLERY,),
    5: (Type.TANK,),
    6: (Type.TRANSPORT,),
    7: (Type.SUPPORT,),
    8: (Type.INFANTRY, Type.TRANSPORT),
    9: (Type.INFANTRY, Type.SUPPORT),
    10: (Type.INFANTRY, Type.SUPPORT),
}


@dataclass(frozen=True, slots=True)
class Counts:
    """The player's own deck. The defaults are the sheet's example."""

    infantry: int = 5
    artillery: int = 3
    tanks: int = 4
    transports: int = 3
    aircraft: int = 1
    support: int = 12

    def __post_init__(self) -> None:
        if not all(0 <= count <= MAX_OF_A_TYPE for count in astuple(self)):
            raise ValueError(f"a deck has 0 to {MAX_OF_A_TYPE} cards of each type")

    @property
    def by_type(self) -> dict[Type, int]:
        return dict(zip((*GROUND, Type.AIRCRAFT, Type.SUPPORT), astuple(self), strict=True))

    @property
    def mirrored(self) -> tuple[int, ...]:
        """How many cards the AI takes from each of the `PILES`."""
        return self.infantry, self.artillery, self.tanks, self.transports, self.support + 2 * self.aircraft


@dataclass(frozen=True, slots=True)
class BuiltDeck:
    """The AI's deck as built, with the dice and shortages that shaped it."""

    cards: tuple[GameCard, ...]
    mirrored: tuple[int, ...]
    die: int
    short: tuple[Type, ...]
    """The piles with too few cards, whose cards were dealt more than once."""
    empty: tuple[Type, ...]
    """The piles with no card at all."""

    @property
    def piles(self) -> tuple[int, ...]:
        return tuple(sum(pile_of(card) is pile for card in self.cards) for pile in PILES)


def pile_of(card: GameCard) -> Type:
    return Type.SUPPORT if card.type is Type.AIRCRAFT else card.type


def take(pile: list[T], dice: Dice) -> T:
    """Remove a card at random."""
    return pile.pop(dice.pick(range(len(pile))))


def deal(cards: Iterable[GameCard], count: int, dice: Dice) -> list[GameCard]:
    """Deal `count` of these cards' copies at random, starting again from all of them when they run out."""
    copies = [card for card in cards for _copy in range(card.copies)]
    dealt: list[GameCard] = []
    left: list[GameCard] = []
    while copies and len(dealt) < count:
        left = left or list(copies)
        dealt.append(take(left, dice))
    return dealt


def build_deck(cards: Iterable[GameCard], side: Side, counts: Counts, dice: Dice) -> BuiltDeck:
    """The AI's deck. The d10 for extra cards is rolled first."""
    allowed = [card for card in cards if card.serves(side) and card.role not in BANNED]
    die = dice.roll(10)
    deck: list[GameCard] = []
    short: list[Type] = []
    empty: list[Type] = []
    for pile, count in zip(PILES, counts.mirrored, strict=True):
        wanted = count + EXTRAS[die].count(pile)
        source = [card for card in allowed if pile_of(card) is pile]
        if wanted > sum(card.copies for card in source):
            (short if source else empty).append(pile)
        deck += deal(source, wanted, dice)
    return BuiltDeck(tuple(sorted(deck, key=lambda card: card.key)), counts.mirrored, die, tuple(short), tuple(empty))


@dataclass(frozen=True, slots=True)
class Drawn:
    hand: tuple[str, ...]
    deck: tuple[str, ...]
    discard: tuple[str, ...]
    reshuffled: bool


def draw(deck: Sequence[str], discard: Sequence[str], dice: Dice, count: int = HAND) -> Drawn:
    """Turn up cards, by key. A deck that runs out is made again from the discards."""
    left, spent = sorted(deck), sorted(discard)
    hand: list[str] = []
    reshuffled = False
    while len(hand) < count and (left or spent):
        if not left:
            left, spent, reshuffled = spent, [], True
        hand.append(take(left, dice))
    return Drawn(tuple(hand), tuple(left), tuple(spent), reshuffled)
