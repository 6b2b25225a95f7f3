"""The AI's turn, in the sheet's order of phases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.games.tactics.rules.attitude import Ai, Attitude, AttitudeRoll
from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.decisions import Tie, by_cost, roll_order
from bot.games.tactics.rules.deck import HAND
from bot.games.tactics.rules.deployment import Play, choose_plays
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Key, Report, Small, Verb
from bot.games.tactics.rules.simulator.ai.cards import BoardJudge, patient
from bot.games.tactics.rules.simulator.ai.movement import Mover
from bot.games.tactics.rules.simulator.ai.reading import AI, Motive, Reading, situation
from bot.games.tactics.rules.simulator.ai.storm import Storm, storm
from bot.games.tactics.rules.simulator.ai.targets import Choice, pick_target
from bot.games.tactics.rules.simulator.combat import aim
from bot.games.tactics.rules.simulator.engine import perform
from bot.games.tactics.rules.simulator.state import Board, BoardUnit
from bot.rules.dice.source import Dice

_UNTARGETED = (Effect.SUPPLY, Effect.SPEED, Effect.ACCURACY)


@dataclass(frozen=True, slots=True)
class AiTurn:
    number: Annotated[int, Field(ge=0, le=10**6)]
    roll: AttitudeRoll
    income: Small
    cards: Annotated[tuple[Key, ...], Field(max_length=HAND)]
    reports: Annotated[tuple[Report, ...], Field(max_length=300)]
    saved: Small
    reshuffled: bool = False
    order: Annotated[tuple[Tie, ...], Field(max_length=120)] = ()
    """The dice that put units of equal cost in order."""


def read_attitude(board: Board, ai: Ai, dice: Dice) -> AttitudeRoll:
    return AttitudeRoll(dice.roll(10), situation(board), board.supply_broken(AI), ai)


def acting_order(board: Board, dice: Dice) -> tuple[list[GameCard], tuple[Tie, ...]]:
    return roll_order((unit.card for unit in board.troops(AI)), dice)


def play_turn(
    board: Board, attitude: Attitude, hand: Sequence[GameCard], dice: Dice, order: Sequence[GameCard] = ()
) -> tuple[Board, list[Report]]:
    """Movement, deployment and fire, with the cards that the AI has turned up and its `acting_order`."""
    turn = _Turn(board, attitude, list(hand), dice, order)
    turn.play_early()
    turn.move()
    turn.deploy()
    turn.fire()
    return turn.board, turn.reports


class _Turn:
    def __init__(
        self, board: Board, attitude: Attitude, hand: list[GameCard], dice: Dice, order: Sequence[GameCard]
    ) -> None:
        self.board, self.attitude, self.hand, self.dice = board, attitude, hand, dice
        self.reports: list[Report] = []
        self.moved = False
        self.places = {card.key: place for place, card in enumerate(order)}

    def _do(self, action: Action, choice: Choice | None = None, play: Play | None = None, die: int = 0) -> None:
        self.board, report = perform(self.board, action, self.dice)
        ties: tuple[Tie, ...] = (*(play.ties if play else ()), *((choice.tie,) if choice and choice.tie else ()))
        why, why_card = str(choice.why if choice else ""), str(play.reason if play else "")
        self.reports.append(replace(report, why=why, why_card=why_card, ties=ties, die=die or report.die))

    def _in_order(self) -> list[Square]:
        """Dearest first, and equals as rolled, with newcomers last. Of copies of a card, the one in front is first."""
        last = len(self.places)
        troops = sorted(
            self.board.troops(AI), key=lambda unit: (self.places.get(unit.card.key, last), -unit.square.row)
        )
        return [unit.square for unit in by_cost(troops, lambda unit: unit.card)]

    def _judge(self) -> BoardJudge:
        return BoardJudge(self.board, self.hand, self.attitude, moved=self.moved)

    def _plan(self) -> tuple[Play, ...]:
        army = self.board.ai
        shop = [piece for piece in self.board.shop if piece.serves(army.side) and piece.effect]
        return choose_plays(self.hand, army.points, self.attitude, army.turn, shop, self.dice, self._judge()).plays

    def play_early(self) -> None:
        """The cards that go before movement, one at a time: each may bring a victory within reach.

        The rest are chosen afterwards, when it is known what they can do.
        """
        urgent = self.attitude is Attitude.TOTAL_DEFENCE
        while any(
            card.effect in (Effect.SUPPLY, Effect.SPEED) or (urgent and card.harms_at_once) for card in self.hand
        ):
            if self.board.winner or not any(play.early and self._support(play) for play in self._plan()):
                return

    def _support(self, play: Play) -> bool:
        """Play a support card or an aircraft. False if nothing is left for it to act on."""
        card = play.card
        choice = None if card.effect in _UNTARGETED else self._judge().target_for(card, self.dice)
        action = Action(Verb.PLAY, None, choice.square if choice else None, card)
        if action not in legal.plays(self.board, card):
            return False
        self.hand.remove(card)
        self._do(action, choice, play)
        return True

    def move(self) -> None:
        if self.board.winner:
            return
        plan = storm(self.board, self.hand) or Storm()
        for square in self._in_order():
            if square in plan.posts or square in plan.landings:
                stop, drop = plan.landings.get(square) or (plan.posts[square], None)
                if stop != square:
                    self._do(Action(Verb.MOVE, square, stop), Choice(stop, Motive.VICTORY))
                if drop:
                    self._do(Action(Verb.UNLOAD, stop, drop), Choice(drop, Motive.VICTORY))
            elif not self.board.at[square].pinned:
                self._move(self.board.at[square], plan.reserved)
        self.moved = True
        self.board = replace(self.board, units=tuple(_halted(unit) for unit in self.board.units))

    def _move(self, unit: BoardUnit, reserved: set[Square]) -> None:
        here = unit.square
        mover = Mover(Reading(self.board), unit, self.attitude, reserved)
        choice = mover.occupy(self.dice)
        die = self.dice.roll(10) if choice is None and unit.wounds and unit.card.move else 0
        choice = mover.recoil(die, self.dice) if die else choice or mover.tend(self.dice) or mover.intercept(self.dice)
        if choice is None and (transport := mover.lift()):
            self._do(Action(Verb.LOAD, here, transport), Choice(transport, Motive.RIDE))
            return
        choice = choice or mover.march(self.dice)
        if choice.square != here:
            self._do(Action(Verb.MOVE, here, choice.square), choice, die=die)
        elif die:
            self.reports.append(Report(AI, Verb.HOLD, unit.card.key, here, here, die=die, why=str(choice.why)))
        if unit.rider:
            stopped = Mover(Reading(self.board), self.board.at[choice.square], self.attitude, reserved)
            if (drop := stopped.landing(self.dice)) and drop.square not in reserved:
                self._do(Action(Verb.UNLOAD, choice.square, drop.square), drop)

    def deploy(self) -> None:
        squares: dict[int, Square] = {}
        for index, play in enumerate(() if self.board.winner else self._plan()):
            if self.board.winner:
                return
            if not play.card.ground:
                self._support(play)
                continue
            aboard = play.aboard in squares
            choice = Choice(squares[play.aboard or 0], "") if aboard else self._judge().square_for(play, self.dice)
            if choice:
                squares[index] = choice.square
                self.hand.remove(play.card)
                self._do(Action(Verb.DEPLOY, None, choice.square, play.card), choice, play)
                for piece in play.equipment:
                    self._do(Action(Verb.EQUIP, None, choice.square, piece, aboard))

    def fire(self) -> None:
        for square in self._in_order():
            board = self.board
            if board.winner:
                return
            unit = board.at[square]
            targets = [action.target for action in legal.shots(board, unit) if action.target]
            shots = {target: shot for target in targets if (shot := aim(board, unit, target))}
            storming = board.hq(AI.other) in shots and storm(board, ()) is not None
            if not storming and (wounded := [action.target for action in legal.mends(board, unit) if action.target]):
                choice = patient(board, wounded, self.dice)
                self._do(Action(Verb.MEND, square, choice.square), choice)
            elif shots:
                choice = pick_target(Reading(board), self.attitude, shots, self.dice, storming=storming)
                self._do(Action(Verb.FIRE, square, choice.square), choice)


def _halted(unit: BoardUnit) -> BoardUnit:
    """Mark an AI unit and its passenger as moved, so that neither moves after the movement phase."""
    if unit.seat is not AI or (unit.moved and not unit.rider):
        return unit
    return replace(unit, moved=True, rider=unit.rider and _halted(unit.rider))
