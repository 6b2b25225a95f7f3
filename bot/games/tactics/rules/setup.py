"""Before the first turn: the options, the bid and the terrain."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from string import ascii_lowercase
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.errors import Refusal
from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.cards import BANNED_TERRAIN, GameCard, Side, Type
from bot.games.tactics.rules.decisions import roll_column
from bot.games.tactics.rules.deck import Counts, take
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("solo")

ROWS = 6
MAX_TERRAIN = 20
"""Two full rows. Only terrain that costs nothing can come to so many."""
PLAYER_AP = 5
"""What the player starts with, and so the most that they can bid."""

_SQUARE = re.compile(r"([a-z])[ ,.-]*([0-9]{1,2})|([0-9]{1,2})[ ,.-]*([a-z])")


class Square(NamedTuple):
    row: int
    """From 1, the AI's deployment line."""
    column: int
    """From 1, on the left."""


def as_square(typed: str) -> Square | None:
    """Read `C4`, `c 4` or `4c` as a square, without checking that it is on the board."""
    if (found := _SQUARE.fullmatch(typed.strip().lower())) is None:
        return None
    return Square(int(found[2] or found[3]), ascii_lowercase.index(found[1] or found[4]) + 1)


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    BRUTAL = "brutal"


class Purse(NamedTuple):
    start: int
    income: int


PURSES: Mapping[Difficulty, Purse] = {
    Difficulty.EASY: Purse(5, 1),
    Difficulty.NORMAL: Purse(5, 2),
    Difficulty.HARD: Purse(7, 3),
    Difficulty.BRUTAL: Purse(9, 4),
}


@dataclass(frozen=True, slots=True)
class Setup:
    side: Side | None = None
    """The player's, or None to draw it."""
    ai: Ai = Ai.VARIABLE
    difficulty: Difficulty = Difficulty.NORMAL
    counts: Counts = Counts()  # noqa: RUF009
    columns: Literal[8, 10] = 10
    scenario: Annotated[str, Field(max_length=32)] = ""
    """A key of `SCENARIOS`, or nothing for a pitched battle."""

    @property
    def purse(self) -> Purse:
        return PURSES[self.difficulty]

    def player_side(self, dice: Dice) -> Side:
        return self.side or dice.pick(tuple(Side))


@dataclass(frozen=True, slots=True)
class Bid:
    player: int
    die: int
    roll_off: tuple[tuple[int, int], ...] = ()
    """After equal bids, each pair of d10s: the player's, then the AI's."""

    def __post_init__(self) -> None:
        dice = (self.die, *(face for pair in self.roll_off for face in pair))
        if not (0 <= self.player <= PLAYER_AP and all(1 <= face <= 10 for face in dice)):
            raise ValueError("no such bid")

    @property
    def ai(self) -> int:
        return max(self.die - 5, 0)

    @property
    def ai_starts(self) -> bool:
        player, ai = self.roll_off[-1] if self.roll_off else (self.player, self.ai)
        return ai > player


def roll_bid(player: int, dice: Dice) -> Bid:
    if not 0 <= player <= PLAYER_AP:
        raise Refusal(_.lazy("You start with {most} AP, so bid from 0 to {most}.", most=PLAYER_AP))
    bid = Bid(player, dice.roll(10))
    pairs: list[tuple[int, int]] = []
    while bid.ai == player and (not pairs or pairs[-1][0] == pairs[-1][1]):
        pairs.append((dice.roll(10), dice.roll(10)))
    return Bid(player, bid.die, tuple(pairs))


@dataclass(frozen=True, slots=True)
class Placed:
    card: GameCard
    square: Square
    row_die: int
    column_dice: tuple[int, ...]
    """Every d10 rolled for the column. The last one counted."""


def terrain_pile(cards: Iterable[GameCard], side: Side) -> list[GameCard]:
    """What a side's bid can buy."""
    return [
        card
        for card in cards
        if card.type is Type.TERRAIN and card.serves(side) and card.role not in BANNED_TERRAIN
        for _copy in range(card.copies)
    ]


def draw_terrain(cards: Iterable[GameCard], side: Side, points: int, dice: Dice) -> list[GameCard]:
    """Terrain at random until it is worth the bid. A card that would go over is skipped."""
    pile = terrain_pile(cards, side)
    drawn: list[GameCard] = []
    # Leaving out what is too dear gives the same odds as drawing and skipping it, and rolls fewer dice.
    while points > 0 and len(drawn) < MAX_TERRAIN and (pile := [card for card in pile if card.cost <= points]):
        drawn.append(take(pile, dice))
        points -= drawn[-1].cost
    return drawn


def place_terrain(
    pieces: Iterable[GameCard], columns: int, dice: Dice, rows: tuple[int, int] = (2, 3), taken: Collection[Square] = ()
) -> tuple[Placed, ...]:
    """A square for each piece: the first of `rows` on a 1–5, else the second. Pieces with no room are left out."""
    free = {row: {c for c in range(1, columns + 1) if Square(row, c) not in taken} for row in rows}
    placed = []
    for card in pieces:
        if not any(free.values()):
            break
        while not free[row := rows[(die := dice.roll(10)) > 5]]:
            pass
        rolls = roll_column(free[row], dice)
        free[row].remove(rolls[-1])
        placed.append(Placed(card, Square(row, rolls[-1]), die, rolls))
    return tuple(placed)
