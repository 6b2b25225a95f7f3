"""Simulated players. Each script picks its next action from the legal ones, or None to end its turn."""

from collections.abc import Callable, Sequence
from random import Random

from bot.engine.headless import Player
from bot.games.tactics.rules.cards import Effect
from bot.games.tactics.rules.scenarios import Aim
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Shot, Verb, aim, attacks, raid
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.board import COMMANDERS, Board, BoardUnit, distance, rows_held
from bot.games.tactics.rules.simulator.interface import EndTurn, LegalActions, MakeBid, Move, Reshuffle
from bot.games.tactics.rules.simulator.suggestions import advise

Script = Callable[[Board, Sequence[Action], Random], Action | None]


def seated(script: Script, random: Random) -> Player[Battle, Move]:
    """The script in the player's seat. It bids as the AI does, and reshuffles when its deck runs out."""

    def player(view: Battle, seat: int) -> Move:
        if view.phase is Phase.BID:
            return MakeBid(random_bid(random))
        if view.phase is Phase.NO_CARDS:
            return Reshuffle()
        return script(view.board, LegalActions(view).all, random) or EndTurn()

    return player


class Follower:
    """Presses the first button that it is shown: no bid, each first suggestion, the end of the turn, a reshuffle."""

    def __init__(self) -> None:
        self.place = 0
        self.pending: list[Action] = []
        """The rest of a suggestion of two actions."""

    def __call__(self, view: Battle, seat: int) -> Move:
        if view.phase is not Phase.PLAY:
            return MakeBid(0) if view.phase is Phase.BID else Reshuffle()
        if not self.pending:
            self.place, _unit, suggestions = advise(view.board, view.hand, self.place)
            if not suggestions:
                self.place = 0
                return EndTurn()
            self.pending = list(suggestions[0].actions)
        return self.pending.pop(0)


def random_bid(random: Random) -> int:
    return max(random.randint(1, 10) - 5, 0)


def random_player(board: Board, actions: Sequence[Action], random: Random) -> Action | None:
    """Every legal action, and ending the turn, is as likely."""
    return random.choice([*actions, None])


def greedy_player(board: Board, actions: Sequence[Action], random: Random) -> Action | None:
    """Whatever looks best now: close on the HQ, deploy the dearest unit, take the shot that does the most harm."""
    return _best(board, actions, random, _worth)


def rushing_player(board: Board, actions: Sequence[Action], random: Random) -> Action | None:
    """Up the middle as fast as its cards allow, with every shot, aircraft and strike at the HQ when it can reach."""
    return _best(board, actions, random, _rush)


def objective_player(board: Board, actions: Sequence[Action], random: Random) -> Action | None:
    """The greedy player, making for a scenario's objective and shooting first at whoever contests it."""
    return _best(board, actions, random, _for_objective)


def _best(
    board: Board, actions: Sequence[Action], random: Random, worth_of: Callable[[Board, Action], float]
) -> Action | None:
    scored = [(worth_of(board, action), action) for action in actions]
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


def _rush(board: Board, action: Action) -> float:
    if action.card and action.card.effect is Effect.SPEED:
        return 80
    return _worth(board, action) + 9 * (action.target == board.hq(board.active.other))


def _steps_left(board: Board, unit: BoardUnit, square: Square) -> int:
    """How far a unit on this square is from doing its part."""
    assert board.objective
    aim, squares = board.objective.aim, board.objective.squares
    if aim is Aim.RAID:
        return min(max(distance(square, gun.square) - unit.range, 0) for gun in board.vital)
    if aim is Aim.ASSAULT or (aim is Aim.ESCORT and not unit.vital):
        foes = board.troops(unit.seat.other)
        return min((max(distance(square, foe.square) - unit.range, 0) for foe in foes), default=0)
    return min(distance(square, each) for each in squares)


def _for_objective(board: Board, action: Action) -> float:
    assert board.objective
    verb, origin, target, card, _rider = action
    if target is None:
        return 80 if card and card.effect is Effect.SPEED else _worth(board, action)
    if verb is Verb.MOVE and origin:
        unit = board.at[origin]
        gain = _steps_left(board, unit, origin) - _steps_left(board, unit, target)
        return 70 + gain + unit.vital + board.shelter(target) / 4 if gain > 0 else 0
    if verb is Verb.DEPLOY and card and target not in board.at:
        left = _steps_left(board, BoardUnit(board.active, card, target), target)
        return 50 + card.cost + 5 * (card.role in COMMANDERS) - left / 20
    victim = board.at.get(target)
    contests = victim and victim.seat is not board.active and (victim.vital or target in board.objective.squares)
    return _worth(board, action) + 8 * bool(contests)
