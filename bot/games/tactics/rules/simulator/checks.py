"""Checks a battle that was read from a file or the database. The engine itself never makes one that fails."""

from collections.abc import Iterator

from bot.games.tactics.rules.cards import LIMITS, MAX_CARDS, Type
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.simulator.actions import Report
from bot.games.tactics.rules.simulator.battle import MAX_REPORTS, Battle, Phase
from bot.games.tactics.rules.simulator.state import MAX_GEAR, MAX_POINTS, SETTINGS, Board, BoardSeat, BoardUnit

_MAX_PILED = 400


def require_sound(battle: Battle) -> Battle:
    for holds, what in _conditions(battle):
        if not holds:
            raise ValueError(f"impossible {what}")
    return battle


def _conditions(battle: Battle) -> Iterator[tuple[bool, str]]:
    board, cards = battle.board, battle.card
    yield len(cards) == len(battle.cards) <= MAX_CARDS, "card list"
    yield all(least <= getattr(board.rules, name) <= most for name, (least, most) in SETTINGS.items()), "setting"
    yield board.ai.side is not board.player.side, "sides"
    yield board.active is BoardSeat.PLAYER or board.winner is not None, "turn"
    yield board.life(BoardSeat.AI) + board.life(BoardSeat.PLAYER) > 0, "result"
    yield (battle.phase is Phase.BID) == (board.ai.turn + board.player.turn == 0), "phase"
    for army in (board.ai, board.player):
        yield all(0 <= each <= MAX_POINTS for each in (army.points, army.accuracy, army.speed)), "AP or bonus"
        yield 0 <= army.damage <= board.rules.hq_life and 0 <= army.turn <= 10**6, "HQ or turn"
        yield 0 <= army.lost <= 10**8, "losses"
        yield battle.phase is not Phase.BID or army.points >= 5, "AP before the bid"
    for piles in (battle.mine, battle.theirs):
        keys = (*piles.deck, *piles.hand, *piles.discard)
        yield len(keys) <= _MAX_PILED and all(key in cards for key in keys), "deck"
        yield all(cards[key].type not in (Type.EQUIPMENT, Type.TERRAIN) for key in keys), "deck"
    yield len(board.shop) <= MAX_CARDS and len(set(board.shop)) == len(board.shop), "equipment"
    yield all(cards.get(piece.key) == piece and piece.type is Type.EQUIPMENT for piece in board.shop), "equipment"
    yield 0 <= battle.borrowed < len(cards), "card list"
    yield len(board.ground) == len(board.terrain), "terrain"
    for feature in board.terrain:
        yield cards.get(feature.card.key) == feature.card and feature.card.type is Type.TERRAIN, "terrain"
        yield board.holds(feature.square) and feature.square not in map(board.hq, BoardSeat), "terrain"
    yield board.objective is not None or not (battle.scenario or board.judged), "scenario"
    yield board.objective is None or all(map(board.holds, board.objective.squares)), "scenario"
    yield len(board.at) == len(board.units), "units"
    for unit in board.units:
        yield board.holds(unit.square) and unit.square not in board.closed and _sound(battle, unit), "unit"
        if rider := unit.rider:
            yield (rider.seat, rider.square, rider.rider) == (unit.seat, unit.square, None), "passenger"
            yield unit.card.carries(rider.card) and _sound(battle, rider), "passenger"
    yield len(battle.done) <= MAX_REPORTS, "reports"
    yield battle.last is None or all(key in cards for key in battle.last.cards), "reports"
    yield battle.last is None or all(map(_rolled, battle.last.order)), "reports"
    for report in (*battle.done, *(battle.last.reports if battle.last else ())):
        yield _placed(board, report), "reports"
        yield report.card in cards and all(key in cards for key in (report.other, report.rider) if key), "reports"


def _sound(battle: Battle, unit: BoardUnit) -> bool:
    return (
        battle.card.get(unit.card.key) == unit.card
        and unit.card.ground
        and 0 <= unit.wounds < unit.card.life
        and 0 <= unit.pinned <= LIMITS["strength"][1]
        and len(unit.gear) <= MAX_GEAR
        and all(piece in battle.board.shop for piece in unit.gear)
    )


def _rolled(tie: Tie) -> bool:
    return 1 <= tie.face <= tie.sides <= MAX_CARDS


def _placed(board: Board, report: Report) -> bool:
    ties = all(map(_rolled, report.ties))
    squares = [square for square in (report.origin, report.target) if square]
    return ties and all(board.holds(square) or square in map(board.hq, BoardSeat) for square in squares)
