"""The few moves, shots and cards that a player most likely wants. Each is one or two legal actions, in order."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.scenarios import Aim
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Shot, Verb, shot_of
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, distance, gaps
from bot.games.tactics.rules.simulator.effects import moved
from bot.games.tactics.rules.simulator.interface import LegalActions

OFFERED = 3


class Suggestion(NamedTuple):
    actions: tuple[Action, ...]
    shot: Shot | None = None
    """What the last action needs, if it is an attack."""


def steps_left(board: Board, unit: BoardUnit, square: Square) -> int:
    """How far a unit on this square is from where it is needed: on the objective, or in range of its target."""
    objective = board.objective
    if objective and objective.squares and (unit.vital or objective.aim is not Aim.ESCORT):
        return min(distance(square, each) for each in objective.squares)
    if objective and objective.aim is Aim.ASSAULT:
        return max(distance(square, board.hq(unit.seat)) - 3, 0)
    goals = [each.square for each in board.vital] or [board.hq(unit.seat.other)]
    return max(min(distance(square, goal) for goal in goals) - unit.range, 0)


def _standing(board: Board, unit: BoardUnit, square: Square) -> tuple[int, ...]:
    """How good a square is: nearer to where the unit is needed, then with the supply line whole, then in cover."""
    supply = gaps((*board.depths(unit.seat, without=board.at.get(unit.square)), unit.seat.depth(square.row)))
    return -steps_left(board, unit, square), -supply, board.shelter(square), square == unit.square


def _worth(board: Board, target: Square | None, shot: Shot | None) -> float:
    """The share of the target that an attack is expected to destroy, by what the target is worth."""
    if shot is None or target is None:
        return 0
    if (victim := board.at.get(target)) is None:
        return 10 * shot.kills + 2 * shot.harm
    decisive = victim.vital or (board.objective is not None and target in board.objective.squares)
    return (shot.kills + shot.harm * (victim.card.cost + 1) / victim.card.life) * (3 if decisive else 1)


def _for_unit(board: Board, actions: LegalActions, unit: BoardUnit) -> list[Suggestion]:
    """Its best attacks, each from the best square, and the moves that gain the most. None leaves the objective."""
    attacks = {each.target: Suggestion((each,), shot_of(board, each)) for each in actions.strikes(unit)}
    ranks = dict.fromkeys(attacks, here := _standing(board, unit, unit.square))
    held = board.objective.squares if board.objective else ()
    marches: list[tuple[tuple[int, ...], Suggestion]] = []
    for move in actions.moves(unit):
        assert move.target
        if move.verb is Verb.LOAD or (move.verb is Verb.MOVE and unit.square in held and move.target not in held):
            continue
        after = moved(board, move)
        mover = after.at[move.target]
        rank = _standing(board, unit, move.target)
        strikes = legal.strikes(after, mover)
        for strike in strikes:
            if strike.target not in ranks or (move.verb is Verb.MOVE and rank > ranks[strike.target]):
                attacks[strike.target], ranks[strike.target] = Suggestion((move, strike), shot_of(after, strike)), rank
        if move.verb is Verb.MOVE and rank > here and not strikes:
            marches.append((rank, Suggestion((move,))))
    by_worth = sorted(attacks, key=lambda target: -_worth(board, target, attacks[target].shot))
    ahead = [each for _rank, each in sorted(marches, key=lambda pair: pair[0], reverse=True)]
    best = [attacks[target] for target in by_worth[: OFFERED - bool(ahead)]]
    return [*best, *ahead][:OFFERED]


def next_unit(board: Board, actions: LegalActions, start: int) -> tuple[int, BoardUnit, list[Suggestion]] | None:
    """The first of the player's units, from this place among them, that has something worth doing."""
    for place, unit in islice(enumerate(board.troops(BoardSeat.PLAYER)), start, None):
        if suggestions := _for_unit(board, actions, unit):
            return place, unit, suggestions
    return None


def _for_card(board: Board, actions: LegalActions, card: GameCard) -> list[Suggestion]:
    """The best few ways to play a card."""

    def rank(action: Action) -> tuple[float, ...]:
        target = action.target
        if target is None:
            return ()
        if action.verb is Verb.DEPLOY or action.origin:
            unit = board.at[action.origin] if action.origin else BoardUnit(board.active, card, target)
            middle = -distance(target, board.hq(BoardSeat.AI))
            return target not in board.at, -steps_left(board, unit, target), board.shelter(target), middle
        shot = shot_of(board, action)
        return (_worth(board, target, shot) if shot else board.at[target].card.cost,)

    best = sorted(actions.plays(card), key=rank, reverse=True)[:OFFERED]
    return [Suggestion((action,), shot_of(board, action)) for action in best]


def for_hand(board: Board, actions: LegalActions, hand: Iterable[GameCard]) -> Iterator[Suggestion]:
    """The best play of each card, supplies first and then the dearest, followed by the next best of each."""
    cards = sorted(dict.fromkeys(hand), key=lambda card: (card.effect is not Effect.SUPPLY, -card.cost))
    return filter(None, chain.from_iterable(zip_longest(*(_for_card(board, actions, card) for card in cards))))
