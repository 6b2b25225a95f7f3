"""Simulated players. Each picks its next action from the legal list, or None to end its turn."""

from collections.abc import Callable, Sequence
from random import Random

from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.combat import Shot, aim, attacks, raid
from bot.games.tactics.rules.simulator.state import COMMANDERS, Board, distance, rows_held

Player = Callable[[Board, Sequence[GameCard], Random], Action | None]


def random_player(board: Board, hand: Sequence[GameCard], random: Random) -> Action | None:
    """Every legal action, and ending the turn, is as likely."""
    return random.choice([*legal.actions(board, hand), None])


def greedy_player(board: Board, hand: Sequence[GameCard], random: Random) -> Action | None:
    """Whatever looks best now: close on the HQ, deploy the dearest unit, take the shot that does the most harm."""
    scored = [(_worth(board, action), action) for action in legal.actions(board, hand)]
    best = max((worth for worth, _action in scored), default=0)
    return random.choice([action for worth, action in scored if worth == best]) if best > 0 else None


def _harm(board: Board, shot: Shot | None, target: Square) -> float:
    assert shot
    victim = board.at.get(target)
    if victim is None:
        return 1000 if shot.kills else shot.harm / 50
    return shot.harm / 100 * (victim.card.cost + 1) / victim.card.life + shot.kills / 100


def _worth(board: Board, action: Action) -> float:
    """Supplies first, then moves, units, attack cards, shots, and last whatever else helps."""
    verb, origin, target, card, _rider = action
    seat = board.active
    goal = board.hq(seat.other)
    if target is None:
        assert card
        can_fire = any(legal.shots(board, unit) for unit in board.troops(seat))
        return 90 if card.effect is Effect.SUPPLY else 25 if card.effect is Effect.ACCURACY and can_fire else 0
    if card is None:
        assert origin
        unit = board.at[origin]
        if verb is Verb.FIRE:
            return 10 + _harm(board, aim(board, unit, target), target)
        if verb is not Verb.MOVE:
            return 0 if verb is Verb.LOAD else 5
        gain = max(distance(origin, goal), unit.range) - max(distance(target, goal), unit.range)
        others = board.depths(seat, without=unit)
        income = rows_held((*others, seat.depth(target.row))) - rows_held((*others, seat.depth(origin.row)))
        return 70 + gain + income + board.shelter(target) / 4 if gain > 0 else 0
    if verb is Verb.DEPLOY:
        worth = 50 + card.cost + 5 * (card.role in COMMANDERS) - distance(target, goal) / 20
        return worth if target not in board.at else 0
    if attacks(card):
        return 30 + _harm(board, raid(board, seat, card, target), target)
    return 0 if origin else 1 + board.at[target].card.cost / 10
