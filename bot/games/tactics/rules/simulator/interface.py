"""A battle on the board behind the interface that all games share. Seat 0 is the player and seat 1 the sheet's AI."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.engine.rules import Awaited, GameResult, GameRules, Offer, ResultDeclared, WrongSeat
from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.setup import PLAYER_AP
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Report, Verb, aim
from bot.games.tactics.rules.simulator.battle import Battle, Opening, Phase, act, end_turn, open_battle, reshuffle
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit
from bot.games.tactics.rules.simulator.effects import boosted
from bot.games.tactics.rules.simulator.requests import require_bidding, require_no_cards, require_turn, resolve
from bot.rules.dice.source import Dice

PLAYER_SEAT = BoardSeat.PLAYER.number


@dataclass(frozen=True, slots=True)
class MakeBid:
    amount: int


@dataclass(frozen=True, slots=True)
class EndTurn:
    """The AI then plays its whole turn, which is kept in `Battle.last`."""


@dataclass(frozen=True, slots=True)
class Reshuffle:
    """With an empty deck: play on with the used cards."""


@dataclass(frozen=True, slots=True)
class Concede:
    """With an empty deck: accept defeat."""


Move = MakeBid | Action | EndTurn | Reshuffle | Concede
MoveReport = Opening | Report | None
"""Of a bid, of an action, and of the other moves."""


class BattleRules(GameRules[Battle, Move, MoveReport]):
    """The rules play the AI's turn within the player's moves, so its seat is never awaited and has none."""

    def awaited(self, state: Battle) -> list[Awaited]:
        """For the battle's `Phase`."""
        return [] if self.result(state) else [Awaited(PLAYER_SEAT, state.phase)]

    def legal_moves(self, state: Battle, seat: int) -> list[Offer[Move]]:
        """In a turn, an offer is one verb with one card or unit."""
        if seat != PLAYER_SEAT or self.result(state):
            return []
        if state.phase is Phase.BID:
            return [Offer("bid", [MakeBid(amount) for amount in range(PLAYER_AP + 1)])]
        if state.phase is Phase.NO_CARDS:
            return [Offer("reshuffle", [Reshuffle()]), Offer("concede", [Concede()])]
        groups = groupby(legal.actions(state.board, state.hand), lambda each: (each.verb, each.origin, each.card))
        offers: list[Offer[Move]] = [Offer(verb, list(actions)) for (verb, _origin, _card), actions in groups]
        return [*offers, Offer("end", [EndTurn()])]

    def apply(self, state: Battle, seat: int, move: Move, dice: Dice) -> tuple[Battle, MoveReport]:
        """An action may be given as loosely as `resolve` takes it."""
        if seat != PLAYER_SEAT:
            raise WrongSeat([PLAYER_SEAT])
        move = _require_legal(state, move)
        if state.ending:
            raise ResultDeclared
        match move:
            case MakeBid(amount):
                return open_battle(state, amount, dice)
            case Action():
                return act(state, move, dice)
            case EndTurn():
                return end_turn(state, dice), None
            case Reshuffle():
                return reshuffle(state, dice), None
            case Concede():
                return replace(state, phase=Phase.CONCEDED), None

    def view(self, state: Battle, seats: Sequence[int]) -> Battle:
        """To anyone else, the player's hand is still in the deck."""
        mine = state.mine
        if PLAYER_SEAT in seats or not mine.hand:
            return state
        return replace(state, mine=replace(mine, deck=tuple(sorted(mine.deck + mine.hand)), hand=()))

    def result(self, state: Battle) -> GameResult | None:
        if ending := state.ending:
            return GameResult(ending.winner, ending.points)
        return GameResult(winner.number) if (winner := state.winner) else None


BATTLE_RULES = BattleRules()


def _require_legal(battle: Battle, move: Move) -> Move:
    """Returns the move as the legal list has it."""
    match move:
        case Action():
            return resolve(battle, move)
        case MakeBid():
            require_bidding(battle)
        case EndTurn():
            require_turn(battle)
        case Reshuffle() | Concede():
            require_no_cards(battle)
    return move


class LegalActions:
    """The actions among the player's legal moves, by card and by unit, for menus and suggestions."""

    def __init__(self, battle: Battle) -> None:
        offers = BATTLE_RULES.legal_moves(battle, PLAYER_SEAT)
        self.all = [move for offer in offers for move in offer.moves if isinstance(move, Action)]
        self._board, self._hand = battle.board, battle.hand

    def plays(self, card: GameCard) -> list[Action]:
        """The ways to deploy or play a card of the hand. None for a card that could no longer change anything."""
        if card.effect in legal.BOOSTS and not _matters(self._board, self._hand, card):
            return []
        return [each for each in self.all if each.verb in (Verb.DEPLOY, Verb.PLAY) and each.card == card]

    def moves(self, unit: BoardUnit) -> list[Action]:
        """With boarding and unloading."""
        return self._by(unit, Verb.MOVE, Verb.LOAD, Verb.UNLOAD)

    def strikes(self, unit: BoardUnit) -> list[Action]:
        """Shots, or the treatments that a medic or mechanic gives in their place."""
        return self._by(unit, Verb.FIRE, Verb.MEND)

    def purchases(self, unit: BoardUnit) -> list[Action]:
        return [each for each in self.all if each.verb is Verb.EQUIP and each.target == unit.square]

    def _by(self, unit: BoardUnit, *verbs: Verb) -> list[Action]:
        return [each for each in self.all if each.origin == unit.square and each.verb in verbs]


def _matters(board: Board, hand: Sequence[GameCard], card: GameCard) -> bool:
    """Whether a card for move or accuracy opens a move, or betters a shot that can still be taken this turn."""
    after, troops = boosted(board.paid(board.active, -card.cost), card), board.troops(board.active)
    if card.effect is Effect.SPEED:
        return any(len(legal.moves(after, unit)) > len(legal.moves(board, unit)) for unit in troops)
    return any(
        aim(after, unit, shot.target) != aim(board, unit, shot.target)
        for unit in _firing_positions(after, hand)
        for shot in legal.shots(after, unit)
        if shot.target
    )


def _firing_positions(board: Board, hand: Sequence[GameCard]) -> Iterator[BoardUnit]:
    """Each unit where it stands, and wherever one action could put it or a unit of the hand."""
    yield from board.troops(board.active)
    for verb, origin, target, card, _rider in legal.actions(board, hand):
        unit = board.at[origin] if origin else None
        if verb is Verb.DEPLOY and card and target:
            unit = BoardUnit(board.active, card, target)
        elif verb is Verb.UNLOAD and unit:
            unit = unit.rider
        if unit and target and board.free(target):
            yield unit.at(target)
