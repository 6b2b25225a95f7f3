"""Who has won a battle, and how."""

from enum import StrEnum

from bot.games.tactics.rules.objective import Aim, Objective
from bot.games.tactics.rules.simulator.state import Board, BoardSeat, BoardUnit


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
