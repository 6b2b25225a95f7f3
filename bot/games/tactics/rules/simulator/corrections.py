"""A player's changes by hand: to the board, so that it mirrors a real table, and to the battle's settings."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.errors import Refusal
from bot.games.tactics.rules.cards import GameCard, Type
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Report, Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import (
    BEFORE_THE_BID,
    MAX_GEAR,
    MAX_POINTS,
    SETTINGS,
    Board,
    BoardSeat,
    BoardUnit,
    Feature,
    label,
)
from bot.games.tactics.rules.simulator.effects import heal, wound
from bot.games.tactics.rules.simulator.requests import named, require_running
from bot.i18n import Domain

_ = Domain("board")


class Fix(StrEnum):
    PLACE = "place"
    MOVE = "move"
    WOUND = "wound"
    HEAL = "heal"
    REMOVE = "remove"
    POINTS = "ap"


@dataclass(frozen=True, slots=True)
class BoardCorrection:
    fix: Fix
    square: Square | None = None
    to: Square | None = None
    card: GameCard | None = None
    """What to place. Once applied, the piece concerned, or None for an HQ."""
    seat: BoardSeat = BoardSeat.PLAYER
    amount: int | None = None


def correct(battle: Battle, asked: BoardCorrection) -> tuple[Battle, BoardCorrection]:
    """Nothing is paid, and no hand or deck changes."""
    require_running(battle)
    if asked.fix is Fix.POINTS:
        if battle.phase is Phase.BID:
            raise Refusal(_.lazy("Before the bid, set the starting AP with `/solo rules`."))
        if asked.amount is None or not 0 <= asked.amount <= MAX_POINTS:
            raise Refusal(_.lazy("Give the new number of AP as the amount, from 0 to {most}.", most=MAX_POINTS))
        return replace(battle, board=battle.board.with_army(asked.seat, points=asked.amount)), asked
    if asked.square is None:
        raise Refusal(_.lazy("Say which square, such as C4."))
    change = {Fix.PLACE: _place, Fix.MOVE: _move, Fix.REMOVE: _remove}.get(asked.fix, _change_life)
    board, made = change(battle.board, asked.square, asked)
    return replace(battle, board=board), made


def _require_free(board: Board, square: Square) -> None:
    if not board.free(square):
        raise Refusal(_.lazy("{square} is taken. Move or remove what is there first.", square=label(square)))


def _lay(board: Board, card: GameCard, square: Square) -> Board:
    laid = replace(board, terrain=(*board.terrain, Feature(card, square)))
    if square in board.ground or square in board.closed or (square in laid.closed and square in board.at):
        raise Refusal(_.lazy("{square} is taken. Move or remove what is there first.", square=label(square)))
    return laid


def _place(board: Board, square: Square, asked: BoardCorrection) -> tuple[Board, BoardCorrection]:
    card, there = asked.card, board.at.get(square)
    if card is None or card.type in (Type.AIRCRAFT, Type.SUPPORT):
        raise Refusal(_.lazy("Name the card to place: a ground unit, equipment or terrain."))
    if card.type is Type.TERRAIN:
        return _lay(board, card, square), asked
    if card.type is Type.EQUIPMENT:
        if there is None or there.card.type not in card.fits or card in there.gear or len(there.gear) >= MAX_GEAR:
            raise Refusal(_.lazy("No unit at {square} can take {card}.", square=label(square), card=named(card)))
        return board.swapped(there, replace(there, gear=(*there.gear, card))), replace(asked, seat=there.seat)
    unit = BoardUnit(asked.seat, card, square)
    if there and there.seat is unit.seat and legal.has_room(there, card):
        return board.swapped(there, replace(there, rider=unit)), asked
    _require_free(board, square)
    return board.swapped(None, unit), asked


def _remove(board: Board, square: Square, asked: BoardCorrection) -> tuple[Board, BoardCorrection]:
    """The unit there, with any passenger, or else the terrain."""
    if unit := board.at.get(square):
        return board.swapped(unit, None), replace(asked, card=unit.card, seat=unit.seat)
    if square not in board.ground:
        raise Refusal(_.lazy("There is no unit or terrain at {square}.", square=label(square)))
    terrain = tuple(feature for feature in board.terrain if feature.square != square)
    return replace(board, terrain=terrain), replace(asked, card=board.ground[square])


def _move(board: Board, square: Square, asked: BoardCorrection) -> tuple[Board, BoardCorrection]:
    unit = board.at.get(square)
    board, made = _remove(board, square, asked)
    if asked.to is None or asked.to == square:
        raise Refusal(_.lazy("Say which other square it goes to."))
    if unit is None:
        assert made.card
        return _lay(board, made.card, asked.to), made
    _require_free(board, asked.to)
    return board.swapped(None, unit.at(asked.to)), made


def _change_life(board: Board, square: Square, asked: BoardCorrection) -> tuple[Board, BoardCorrection]:
    amount, unit = 1 if asked.amount is None else asked.amount, board.at.get(square)
    if amount < 1:
        raise Refusal(_.lazy("The amount of life must be 1 or more."))
    seat = unit.seat if unit else next((seat for seat in BoardSeat if board.hq(seat) == square), None)
    if seat is None:
        raise Refusal(_.lazy("There is no unit or HQ at {square}.", square=label(square)))
    report = Report(seat, Verb.PLAY, "")
    if asked.fix is Fix.WOUND:
        board, report = wound(board, square, amount, report)
    elif unit:
        board, report = heal(board, square, amount, report)
    else:
        damage = board.army(seat).damage
        board, report = (
            board.with_army(seat, damage=max(damage - amount, 0)),
            replace(report, amount=min(amount, damage)),
        )
    if not report.amount:
        raise Refusal(_.lazy("There is no damage to heal at {square}.", square=label(square)))
    return board, replace(asked, card=unit.card if unit else None, seat=seat, amount=report.amount)


def change_setting(battle: Battle, name: str, value: int) -> Battle:
    require_running(battle)
    board, (least, most) = battle.board, SETTINGS[name]
    if name == "hq_life":
        least = max(board.ai.damage, board.player.damage) + 1
    if not least <= value <= most:
        raise Refusal(_.lazy("That setting takes a number from {least} to {most}.", least=least, most=most))
    if name in BEFORE_THE_BID and battle.phase is not Phase.BID:
        raise Refusal(_.lazy("That setting only counts before the bid. To change AP now, use `/solo correct`."))
    board = replace(board, rules=replace(board.rules, **{name: value}))
    if name in ("points", "ai_points"):
        board = board.with_army(BoardSeat.PLAYER if name == "points" else BoardSeat.AI, points=value)
    return replace(battle, board=board)
