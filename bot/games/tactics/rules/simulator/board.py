"""What both sides can see: the board, its pieces, the battle's settings and who has won. No hand or deck is here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from string import ascii_uppercase
from typing import Any, Literal

from bot.engine.rules import Seat
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Side
from bot.games.tactics.rules.scenarios import Aim, Objective
from bot.games.tactics.rules.setup import PLAYER_AP, ROWS, Purse, Square

MAX_POINTS = 999
MAX_GEAR = 2
COMMANDERS = (Role.COMMAND, Role.GENERAL)


class BoardSeat(StrEnum):
    """A seat, as boards and reports store it."""

    AI = "ai"
    PLAYER = "player"

    @property
    def number(self) -> Seat:
        """In the rules interface and in results."""
        return int(self is BoardSeat.AI)

    @property
    def other(self) -> "BoardSeat":
        return BoardSeat.PLAYER if self is BoardSeat.AI else BoardSeat.AI

    def depth(self, row: int) -> int:
        """A row counted from this side's deployment line, which is 1. It also turns a depth back into a row."""
        return row if self is BoardSeat.AI else ROWS + 1 - row


@dataclass(frozen=True, slots=True)
class Settings:
    """The numbers of the stand-in rules. A player may change each within its `SETTINGS`.

    A new battle takes `starting_settings`. The defaults are for a stored one that lacks a number.
    """

    hq_life: int = 10
    hq_defence: int = 0
    cover: int = 1
    points: int = PLAYER_AP
    ai_points: int = 5
    income: int = 1
    ai_income: int = 2
    command_income: int = 1
    row_income: int = 1
    hand: int = 5
    draw: int = 1
    mend: int = 1
    reserve: int = 0
    """After drawing, the player's hand is made up to so many fighting units."""


def starting_settings(purse: Purse) -> Settings:
    return Settings(ai_points=purse.start, ai_income=purse.income, command_income=2, hand=4, reserve=1)


SETTINGS: Mapping[str, tuple[int, int]] = {
    "hq_life": (1, 50),
    "hq_defence": (0, 10),
    "cover": (0, 5),
    "points": (5, 30),
    "ai_points": (5, 30),
    "income": (0, 10),
    "ai_income": (0, 10),
    "command_income": (0, 5),
    "row_income": (0, 5),
    "hand": (1, 10),
    "draw": (1, 5),
    "mend": (1, 5),
    "reserve": (0, 3),
}
BEFORE_THE_BID = ("points", "ai_points", "hand")
"""The settings that only matter at the start."""


def fights(card: GameCard) -> bool:
    """Whether this is a fighting unit: an armed ground unit that is neither recon nor in command."""
    return card.ground and card.armed and card.to_hit > 0 and card.threatens and card.role not in COMMANDERS


def distance(a: Square, b: Square) -> int:
    """Orthogonal steps. An HQ behind its line is two columns wide, and its square is the left one."""
    left, right = (a, b) if a[1] < b[1] else (b, a)
    across = right[1] - left[1]
    return abs(a[0] - b[0]) + (across - 1 if across and behind(left) else across)


def behind(square: Square) -> bool:
    """Whether this is the place of an HQ behind its deployment line."""
    return not 1 <= square[0] <= ROWS


def label(square: Square) -> str:
    return f"{ascii_uppercase[square.column - 1]}{square.row}"


@dataclass(frozen=True, slots=True)
class BoardUnit:
    seat: BoardSeat
    card: GameCard
    square: Square
    gear: tuple[GameCard, ...] = ()
    wounds: int = 0
    moved: bool = False
    fired: bool = False
    fresh: bool = False
    """Deployed this turn, so it may still buy equipment."""
    pinned: int = 0
    """How many more of its own turns it sits out."""
    rider: "BoardUnit | None" = None
    """What a transport carries or tows."""
    vital: bool = False
    """A scenario is won or lost with it."""
    came_from: Square | None = None
    """Where its last move began."""
    hardened: int = 0
    """The life that a scenario gives it in place of its card's. Like an HQ, it is then never destroyed outright."""

    def bonus(self, effect: Effect) -> int:
        return sum(piece.strength for piece in self.gear if piece.effect is effect) if self.gear else 0

    @property
    def full_life(self) -> int:
        return self.hardened or self.card.life

    @property
    def life(self) -> int:
        return self.full_life - self.wounds

    @property
    def range(self) -> int:
        return self.card.range + self.bonus(Effect.RANGE)

    @property
    def damage(self) -> int:
        return self.card.damage + self.bonus(Effect.FIREPOWER)

    @property
    def penetration(self) -> int:
        return self.card.penetration + self.bonus(Effect.PENETRATION)

    @property
    def shoots(self) -> bool:
        return self.card.damage > 0 and self.card.to_hit > 0

    def at(self, square: Square, **changes: Any) -> "BoardUnit":
        rider = self.rider and replace(self.rider, square=square)
        return replace(self, **{"square": square, "rider": rider, **changes})


@dataclass(frozen=True, slots=True)
class Feature:
    card: GameCard
    square: Square


@dataclass(frozen=True, slots=True)
class Army:
    side: Side
    points: int = 0
    damage: int = 0
    """The damage that its HQ has taken."""
    turn: int = 0
    """How many turns it has begun."""
    accuracy: int = 0
    speed: int = 0
    """Extra move from support cards. Like `accuracy`, it lasts until the side's turn ends."""
    lost: int = 0
    """How many of its units have been destroyed."""


@dataclass(frozen=True)
class Board:
    ai: Army
    player: Army
    rules: Settings = Settings()
    columns: Literal[8, 10] = 10
    active: BoardSeat = BoardSeat.PLAYER
    units: tuple[BoardUnit, ...] = ()
    terrain: tuple[Feature, ...] = ()
    shop: tuple[GameCard, ...] = ()
    """The equipment of both sides."""
    final_rules: bool = False
    """The publisher's later rulings apply: each HQ is behind its line, and the hardest hitter faces a unit first."""
    objective: Objective | None = None
    judged: BoardSeat | None = None
    """Who has won a scenario by holding ground or by time."""

    @cached_property
    def at(self) -> Mapping[Square, BoardUnit]:
        return {unit.square: unit for unit in self.units}

    @cached_property
    def ground(self) -> Mapping[Square, GameCard]:
        return {feature.square: feature.card for feature in self.terrain}

    @cached_property
    def closed(self) -> frozenset[Square]:
        """The squares that nothing may enter."""
        obstacles = (feature.square for feature in self.terrain if is_obstacle(feature.card))
        return frozenset((self.hq(BoardSeat.AI), self.hq(BoardSeat.PLAYER), *obstacles))

    def army(self, seat: BoardSeat) -> Army:
        return self.ai if seat is BoardSeat.AI else self.player

    def hq(self, seat: BoardSeat) -> Square:
        """A side's HQ: behind the two middle squares of its line or, without `final_rules`, on the one to its right."""
        if self.final_rules:
            return Square(seat.depth(0), self.columns // 2)
        return Square(1, self.columns // 2) if seat is BoardSeat.AI else Square(ROWS, self.columns // 2 + 1)

    def life(self, seat: BoardSeat) -> int:
        return max(self.rules.hq_life - self.army(seat).damage, 0)

    @property
    def attacker(self) -> BoardSeat:
        """In a scenario."""
        return BoardSeat.AI if self.objective and self.objective.ai_attacks else BoardSeat.PLAYER

    @cached_property
    def vital(self) -> list[BoardUnit]:
        """The units that a scenario is won or lost with. A passenger goes by its transport."""
        return [unit for unit in self.units if unit.vital or (unit.rider and unit.rider.vital)]

    @property
    def winner(self) -> BoardSeat | None:
        if not (self.life(BoardSeat.AI) and self.life(BoardSeat.PLAYER)):
            return BoardSeat.AI if self.life(BoardSeat.AI) else BoardSeat.PLAYER
        if (objective := self.objective) is None or self.judged:
            return self.judged
        if objective.aim is Aim.ESCORT and any(unit.square in objective.squares for unit in self.vital):
            return self.attacker
        return None if self.vital else {Aim.ESCORT: self.attacker.other, Aim.RAID: self.attacker}.get(objective.aim)

    def troops(self, seat: BoardSeat) -> list[BoardUnit]:
        return [unit for unit in self.units if unit.seat is seat]

    def holds(self, square: Square) -> bool:
        return 1 <= square.row <= ROWS and 1 <= square.column <= self.columns

    def free(self, square: Square) -> bool:
        return square not in self.at and square not in self.closed

    def row(self, seat: BoardSeat, depth: int) -> list[Square]:
        return [Square(seat.depth(depth), column) for column in range(1, self.columns + 1)]

    def shelter(self, square: Square) -> int:
        """How much the terrain raises the numbers of a shot at a unit there."""
        card = self.ground.get(square)
        return 0 if card is None or is_obstacle(card) else self.rules.cover * max(card.strength, 1)

    def speed(self, unit: BoardUnit) -> int:
        """A unit's move with its bonuses. One with no move of its own gains none: it has to be towed."""
        return unit.card.move and unit.card.move + unit.bonus(Effect.SPEED) + self.army(unit.seat).speed

    def depths(self, seat: BoardSeat, without: BoardUnit | None = None) -> set[int]:
        return {seat.depth(unit.square.row) for unit in self.units if unit.seat is seat and unit is not without}

    def supply_broken(self, seat: BoardSeat) -> bool:
        return gaps(self.depths(seat)) > 0

    def income(self, seat: BoardSeat) -> tuple[int, int, int]:
        """AP from the HQ, from Command Groups and from rows held."""
        rules, troops = self.rules, self.troops(seat)
        commanders = sum(each.card.role in COMMANDERS for unit in troops for each in (unit, unit.rider) if each)
        basic = rules.ai_income if seat is BoardSeat.AI else rules.income
        return basic, commanders * rules.command_income, rows_held(self.depths(seat)) * rules.row_income

    def with_army(self, seat: BoardSeat, **changes: Any) -> "Board":
        army = replace(self.army(seat), **changes)
        return replace(self, ai=army) if seat is BoardSeat.AI else replace(self, player=army)

    def paid(self, seat: BoardSeat, points: int) -> "Board":
        """The board once a side has gained these AP, or spent them if negative."""
        return self.with_army(seat, points=min(self.army(seat).points + points, MAX_POINTS))

    def swapped(self, old: BoardUnit | None, new: BoardUnit | None) -> "Board":
        """The board with a unit added, removed or changed."""
        units = (*self.units, new) if old is None else (new if unit is old else unit for unit in self.units)
        return replace(self, units=tuple(unit for unit in units if unit))


def is_obstacle(card: GameCard) -> bool:
    return card.effect is Effect.OBSTACLE or (card.effect is None and card.role is not Role.TERRAIN)


def rows_held(depths: Iterable[int]) -> int:
    """Consecutive rows held beyond the deployment line."""
    held, depth = set(depths), 2
    while depth in held:
        depth += 1
    return depth - 2


def gaps(depths: Iterable[int]) -> int:
    """How many empty rows have a unit beyond them. The deployment line always counts as held."""
    held = {1, *depths}
    return max(held) - len(held)


class Cause(StrEnum):
    HQ = "hq"
    OBJECTIVE = "objective"
    TIME = "time"


def cause(board: Board) -> Cause:
    """Of a battle that has a winner."""
    if not all(map(board.life, BoardSeat)):
        return Cause.HQ
    return Cause.TIME if board.judged is board.attacker.other else Cause.OBJECTIVE


def holders(board: Board, seat: BoardSeat) -> list[BoardUnit]:
    """A side's units on the objective's squares. As for the attitude, unarmed transports and recon do not count."""
    squares = board.objective.squares if board.objective else ()
    return [unit for unit in board.troops(seat) if unit.square in squares and unit.card.threatens]


def taken(board: Board, objective: Objective) -> bool:
    """Whether the attacker would win by holding ground, if its turn began now."""
    ours = len(holders(board, board.attacker))
    if objective.aim is Aim.SEIZE:
        return ours > 0 and not holders(board, board.attacker.other)
    return objective.aim is Aim.BREAK_THROUGH and ours >= objective.units


def judged(board: Board, seat: BoardSeat) -> BoardSeat | None:
    """Who has won by holding ground or by time, when this side's turn is about to begin. The player starts."""
    if (objective := board.objective) is None:
        return None
    if seat is board.attacker and taken(board, objective):
        return seat
    return board.attacker.other if seat is BoardSeat.PLAYER and board.ai.turn >= objective.turns else None
