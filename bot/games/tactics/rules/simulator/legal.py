"""Every legal action on a board. The player's moves and the AI's come from these lists."""

from collections.abc import Iterable, Mapping
from functools import cache

from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.setup import ROWS, Square
from bot.games.tactics.rules.simulator.actions import Action, Verb, aim, attacks, raid
from bot.games.tactics.rules.simulator.board import MAX_GEAR, Board, BoardUnit, distance

HALF = ROWS // 2
DROP_DEPTH = ROWS - 2
"""How far forward paratroopers and airlifted infantry may land."""

BOOSTS = (Effect.ACCURACY, Effect.SPEED)
"""The support cards that help a side's units until its turn ends."""

_WEAPON_EFFECTS = (Effect.ACCURACY, Effect.FIREPOWER, Effect.PENETRATION, Effect.RANGE)


@cache
def neighbours(columns: int) -> Mapping[Square, tuple[Square, ...]]:
    squares = [Square(row, column) for row in range(1, ROWS + 1) for column in range(1, columns + 1)]
    return {square: tuple(other for other in squares if distance(square, other) == 1) for square in squares}


def reach(board: Board, unit: BoardUnit, steps: int) -> list[Square]:
    """The squares within so many steps. A unit passes through friends, but not enemies, HQs or obstacles."""
    near, at, closed = neighbours(board.columns), board.at, board.closed
    seen, edge, found = {unit.square}, [unit.square], []
    for _step in range(steps):
        following = []
        for square in edge:
            for other in near[square]:
                if other not in seen:
                    seen.add(other)
                    if other not in closed and (other not in at or at[other].seat is unit.seat):
                        following.append(other)
        found += following
        edge = following
    return found


def may_move(unit: BoardUnit) -> bool:
    return not (unit.moved or unit.fired or unit.pinned)


def may_fire(unit: BoardUnit) -> bool:
    return not (unit.fired or unit.pinned)


def destinations(board: Board, unit: BoardUnit) -> list[Square]:
    if not may_move(unit):
        return []
    return [square for square in reach(board, unit, board.speed(unit)) if square not in board.at]


def has_room(transport: BoardUnit | None, card: GameCard) -> bool:
    return transport is not None and transport.rider is None and transport.card.carries(card)


def landings(board: Board, unit: BoardUnit) -> list[Square]:
    """Where a transport's passenger can get off, which is the passenger's move."""
    if unit.rider is None or unit.pinned or not may_move(unit.rider):
        return []
    return [square for square in neighbours(board.columns)[unit.square] if board.free(square)]


def moves(board: Board, unit: BoardUnit) -> list[Action]:
    """A unit's moves, the transports that it can board, and where it can unload. Any gun can be hitched up."""
    found = [Action(Verb.MOVE, unit.square, square) for square in destinations(board, unit)]
    if may_move(unit) and any(has_room(other, unit.card) for other in board.units):
        near = reach(board, unit, board.speed(unit) or 1)
        found += [Action(Verb.LOAD, unit.square, at) for at in near if has_room(board.at.get(at), unit.card)]
    return found + [Action(Verb.UNLOAD, unit.square, square) for square in landings(board, unit)]


def enemies(board: Board) -> list[Square]:
    """The squares of the waiting side's units, and last its HQ."""
    foe = board.active.other
    return [*(unit.square for unit in board.units if unit.seat is foe), board.hq(foe)]


def shots(board: Board, unit: BoardUnit) -> list[Action]:
    if not (may_fire(unit) and unit.shoots):
        return []
    origin, most = unit.square, unit.range
    near = (target for target in enemies(board) if distance(origin, target) <= most)
    return [Action(Verb.FIRE, origin, target) for target in near if aim(board, unit, target)]


def mends(board: Board, unit: BoardUnit) -> list[Action]:
    """A medic or mechanic treats a neighbour in place of firing."""
    if not may_fire(unit) or unit.card.role not in (Role.MEDIC, Role.MECHANIC):
        return []
    return [
        Action(Verb.MEND, unit.square, other.square)
        for other in board.troops(unit.seat)
        if other.wounds and distance(unit.square, other.square) == 1 and unit.card.mends(other.card)
    ]


def strikes(board: Board, unit: BoardUnit) -> list[Action]:
    """What a unit can spend its fire on."""
    return [*shots(board, unit), *mends(board, unit)]


def purchases(board: Board, unit: BoardUnit) -> list[Action]:
    """The equipment that a unit, or its passenger, can buy in the turn that it deploys."""
    army = board.army(unit.seat)
    return [
        Action(Verb.EQUIP, None, unit.square, piece, buyer is not unit)
        for buyer in (unit, unit.rider)
        if buyer and buyer.fresh and not buyer.fired and len(buyer.gear) < MAX_GEAR
        for piece in board.shop
        if piece.cost <= army.points
        and piece.serves(army.side)
        and buyer.card.type in piece.fits
        and piece not in buyer.gear
        and (buyer.card.armed or piece.effect not in _WEAPON_EFFECTS)
    ]


def _drop_zone(board: Board) -> list[Square]:
    return [at for depth in range(1, DROP_DEPTH + 1) for at in board.row(board.active, depth) if board.free(at)]


def uses(board: Board, card: GameCard) -> list[Action]:
    """The ways to deploy or play a card, were it paid for."""
    seat = board.active
    if card.ground:
        line = board.row(seat, 1)
        free = _drop_zone(board) if card.role is Role.PARATROOPER else [at for at in line if board.free(at)]
        seats = [unit.square for unit in board.troops(seat) if unit.square in line and has_room(unit, card)]
        return [Action(Verb.DEPLOY, None, square, card) for square in (*free, *seats)]
    if card.role is Role.C47 and not card.armed:
        ready = [unit for unit in board.troops(seat) if unit.card.type is Type.INFANTRY and may_move(unit)]
        zone = _drop_zone(board)
        return [Action(Verb.PLAY, unit.square, square, card) for unit in ready for square in zone]
    return [Action(Verb.PLAY, None, target, card) for target in _targets(board, card)]


def _targets(board: Board, card: GameCard) -> Iterable[Square | None]:
    seat = board.active
    if card.effect is Effect.MINES:
        return [unit.square for unit in board.troops(seat.other) if seat.depth(unit.square.row) <= HALF]
    if attacks(card):
        return [target for target in enemies(board) if raid(board, seat, card, target)]
    if card.effect is Effect.HINDER:
        return [unit.square for unit in board.troops(seat.other) if unit.pinned < card.strength]
    if card.effect is Effect.REPAIR:
        return [unit.square for unit in board.troops(seat) if unit.wounds]
    if card.effect is Effect.ACCURACY and not any(may_fire(unit) and unit.shoots for unit in board.troops(seat)):
        return []
    if card.effect is Effect.SPEED and not any(may_move(unit) and unit.card.move for unit in board.troops(seat)):
        return []
    return [None]


def plays(board: Board, card: GameCard) -> list[Action]:
    return uses(board, card) if card.cost <= board.army(board.active).points else []


def actions(board: Board, hand: Iterable[GameCard]) -> list[Action]:
    """All that the active side may do, besides ending its turn."""
    if board.winner:
        return []
    found = [action for card in dict.fromkeys(hand) for action in plays(board, card)]
    for unit in board.troops(board.active):
        found += [*moves(board, unit), *strikes(board, unit), *purchases(board, unit)]
    return found
