"""What the AI makes of the board: the situation, and which enemies matter."""

from enum import StrEnum
from functools import cached_property

from bot.games.tactics.rules.attitude import Ai, Situation, situation_at
from bot.games.tactics.rules.scenarios import Aim
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, distance, gaps, holders

AI, PLAYER = BoardSeat.AI, BoardSeat.PLAYER


class Motive(StrEnum):
    """Why a unit went where it did, or a target was chosen. A target may also be chosen as an attitude's `Target`."""

    VICTORY = "victory"
    OBJECTIVE = "objective"
    GUARD = "guard"
    CONTESTS = "contests"
    THREAT = "threat"
    GUARD_SUPPLY = "guard-supply"
    DANGER = "danger"
    LIKELY_KILL = "likely-kill"
    MAX_HARM = "most-harm"
    OBVIOUS = "obvious"
    INTERCEPT = "intercept"
    REGROUP = "regroup"
    WITHDRAW = "withdraw"
    MIDDLE = "middle"
    ADVANCE = "advance"
    CHARGE = "charge"
    CLOSE_GAP = "close-gap"
    SEEK_COVER = "seek-cover"
    FIRING_POSITION = "firing-position"
    STAY_SAFE = "stay-safe"
    TO_WOUNDED = "to-wounded"
    TREAT = "treat"
    RIDE = "ride"
    ARRIVED = "arrived"
    FALL_BACK = "fall-back"
    TO_HELP = "to-help"
    STANDS = "stands"
    KEY_POSITION = "key-position"
    CORNERED = "cornered"
    WORSE_OFF = "worse-off"


def hurts(unit: BoardUnit, defence: int) -> bool:
    return unit.shoots and unit.penetration >= defence


def situation(board: Board) -> Situation:
    """A unit on the AI's own line that cannot hurt the HQ is no grave risk, so it raises only a yellow alert."""
    rows = [
        unit.square.row if hurts(unit, board.rules.hq_defence) else max(unit.square.row, 2)
        for unit in board.troops(PLAYER)
        if unit.card.threatens
    ]
    return situation_at(min(rows, default=None))


def danger(unit: BoardUnit) -> int:
    """How much harm a unit can be expected to do, for comparing one with another."""
    own = unit.damage * (11 - unit.card.to_hit) + unit.penetration if unit.shoots else 0
    return own + (danger(unit.rider) if unit.rider else 0)


class Assessment:
    """The player's units as the AI sees them at one moment, by square."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.foes = board.troops(PLAYER)
        self.friends = board.troops(AI)
        self.aim = board.objective.aim if board.objective else None
        self.defending = board.objective is not None and board.objective.ai is Ai.DEFENSIVE

    def _reaches(self, foe: BoardUnit, square: Square, defence: int) -> bool:
        return hurts(foe, defence) and distance(foe.square, square) <= foe.range + foe.card.move

    def _menacing(self, friends: list[BoardUnit]) -> set[Square]:
        return {
            foe.square
            for foe in self.foes
            for friend in friends
            if self._reaches(foe, friend.square, friend.card.defence)
        }

    @cached_property
    def ground(self) -> tuple[Square, ...]:
        """The squares that the AI must stand on, to win or not to lose."""
        board = self.board
        wanted = self.aim is Aim.SEIZE or (self.aim is Aim.BREAK_THROUGH and board.attacker is AI)
        return board.objective.squares if board.objective and wanted else ()

    @cached_property
    def anchors(self) -> tuple[Square, ...]:
        """Where a scenario is decided."""
        if (objective := self.board.objective) is None:
            return ()
        if objective.aim is Aim.ASSAULT:
            return (self.board.hq(self.board.attacker.other),)
        return tuple(unit.square for unit in self.board.vital) or objective.squares

    @cached_property
    def quarry(self) -> set[Square]:
        """The player's units that stand between the AI and a scenario's victory, or are about to win it."""
        contested = self.aim is Aim.SEIZE or (self.aim is Aim.BREAK_THROUGH and self.defending)
        vital = [unit for unit in self.board.vital if unit.seat is PLAYER]
        return {unit.square for unit in (*vital, *(holders(self.board, PLAYER) if contested else ()))}

    @cached_property
    def _stakes(self) -> list[tuple[Square, int]]:
        """The square and defence of what the AI cannot afford to lose."""
        vital = [(unit.square, unit.card.defence) for unit in self.board.vital if unit.seat is AI]
        return [(self.board.hq(AI), self.board.rules.hq_defence), *vital]

    @cached_property
    def attackers(self) -> set[Square]:
        """The player's units that have the AI's HQ or a vital unit in range."""
        return {
            foe.square
            for foe in self.foes
            for square, defence in self._stakes
            if hurts(foe, defence) and distance(foe.square, square) <= foe.range
        }

    @cached_property
    def pressing(self) -> set[Square]:
        return self.quarry | self.attackers

    @cached_property
    def threats(self) -> set[Square]:
        """The player's units that could be `pressing` after their next move."""
        guarded = self.board.objective.squares if self.board.objective and self.defending else ()
        return {
            foe.square
            for foe in self.foes
            if any(self._reaches(foe, square, defence) for square, defence in self._stakes)
            or (foe.card.threatens and any(distance(foe.square, square) <= foe.card.move for square in guarded))
        }

    def urgency(self, square: Square) -> int:
        """How soon the enemy there must be answered, from 3 down to 0 for no hurry."""
        return 3 if square in self.quarry else 2 if square in self.attackers else int(square in self.threats)

    def _links(self, seat: BoardSeat, units: list[BoardUnit]) -> list[BoardUnit]:
        """The units whose loss would open a gap in their supply line."""
        depths = [seat.depth(unit.square.row) for unit in units]
        return [
            unit
            for unit, depth in zip(units, depths, strict=True)
            if 1 < depth < max(depths) and depths.count(depth) == 1
        ]

    @cached_property
    def line_breakers(self) -> set[Square]:
        return self._menacing(self._links(AI, self.friends))

    @cached_property
    def intruders(self) -> set[Square]:
        """The player's units in the AI's half that are armed or carry troops."""
        return {foe.square for foe in self.foes if danger(foe) and foe.square.row <= legal.HALF}

    @cached_property
    def links(self) -> set[Square]:
        return {foe.square for foe in self._links(PLAYER, self.foes)}

    @cached_property
    def hunters(self) -> set[Square]:
        """The player's units that can hurt the AI's best units."""
        dearest = max((friend.card.cost for friend in self.friends), default=0)
        return self._menacing([friend for friend in self.friends if friend.card.cost == dearest])

    @cached_property
    def by_menace(self) -> list[BoardUnit]:
        """The player's units that can do harm, the most dangerous first."""
        hq = self.board.hq(AI)
        return sorted(
            (foe for foe in self.foes if danger(foe) or foe.square in self.quarry),
            key=lambda foe: (
                -self.urgency(foe.square),
                -danger(foe) if self.urgency(foe.square) else distance(foe.square, hq),
            ),
        )

    def guns_on(self, unit: BoardUnit) -> list[tuple[Square, int]]:
        """The square and range of each enemy that could hurt this unit."""
        return [(foe.square, foe.range) for foe in self.foes if hurts(foe, unit.card.defence)]


def exposure(guns: list[tuple[Square, int]], square: Square) -> int:
    row, column = square
    return sum(abs(at[0] - row) + abs(at[1] - column) <= most for at, most in guns)


def breaks_supply(others: set[int], start: Square, end: Square) -> int:
    """How many gaps a move adds to the AI's supply line, given the rows that its other units hold."""
    return gaps((*others, end.row)) - gaps((*others, start.row))
