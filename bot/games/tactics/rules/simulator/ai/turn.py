"""The AI's turn, in the sheet's order of phases, with its cards judged against the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.games.tactics.rules.attitude import Ai, Attitude, AttitudeRoll
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.decisions import Tie, by_cost, choose, faces, place_unit, roll_order
from bot.games.tactics.rules.deck import HAND
from bot.games.tactics.rules.deployment import Judge, Play, choose_plays
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Key, Report, Small, Verb, aim, attacks, raid
from bot.games.tactics.rules.simulator.ai.assessment import AI, PLAYER, Assessment, Motive, danger, situation
from bot.games.tactics.rules.simulator.ai.movement import Mover
from bot.games.tactics.rules.simulator.ai.targets import SquareChoice, Storm, pick_target, storm
from bot.games.tactics.rules.simulator.board import Board, BoardUnit, distance
from bot.games.tactics.rules.simulator.effects import perform
from bot.rules.dice.source import Dice

_DETOUR = 1
"""In a scenario, a unit deploys at most this many steps further from the objective than it must."""


class BoardJudge(Judge):
    def __init__(self, board: Board, hand: Sequence[GameCard], attitude: Attitude, *, moved: bool) -> None:
        self.board, self.hand, self.attitude, self.moved = board, hand, attitude, moved
        self.assessment = Assessment(board)
        self.storm = storm(board, hand)
        self.room = sum(board.free(square) for square in board.row(AI, 1))
        self.menace = next(iter(self.assessment.by_menace), None)

    def alarmed(self) -> bool:
        return bool(self.assessment.pressing)

    def faces(self, card: GameCard) -> bool:
        board = self.board
        opposite = (foe for foe in self.assessment.foes if board.free(Square(1, foe.square.column)))
        return board.final_rules and any(faces(card, foe.card) for foe in opposite)

    def useful(self, card: GameCard, chosen: Sequence[Play]) -> bool:
        if card.ground:
            return sum(play.card.ground and play.aboard is None for play in chosen) < self.room
        if card.effect is Effect.SUPPLY:
            return True
        again = sum(play.card.effect is card.effect for play in chosen)
        if card.effect is Effect.SPEED:
            return not (self.moved or again) and (self.wins(card) or self._worth_hurrying())
        if card.effect is Effect.ACCURACY:
            return not again and any(legal.shots(self.board, unit) for unit in self.assessment.friends)
        if card.effect is Effect.HINDER:
            return again < len(self._worth_pinning(card))
        if attacks(card) and card.effect is not Effect.MINES:
            return bool(legal.uses(self.board, card))
        return card.effect is not None and again < len(legal.uses(self.board, card))

    def _worth_hurrying(self) -> bool:
        ready = sum(legal.may_move(unit) and unit.card.move > 0 and not unit.wounds for unit in self.assessment.friends)
        return ready > 1 and self.attitude in (Attitude.ADVANCE, Attitude.TOTAL_ATTACK) and not self.board.ai.speed

    def _worth_pinning(self, card: GameCard) -> list[BoardUnit]:
        assessment = self.assessment
        near = (
            assessment.quarry
            | assessment.threats
            | assessment.line_breakers
            | assessment.intruders
            | assessment.hunters
        )
        return [foe for foe in assessment.by_menace if foe.square in near and foe.pinned < card.strength]

    def wins(self, card: GameCard) -> bool:
        if card.effect is Effect.SPEED:
            return not self.moved and self._hurries_to_win(card)
        if self.storm is None:
            return False
        if card.effect is Effect.ACCURACY:
            spare = self.board.ai.points - sum(each.cost for each in self.storm.cards)
            return card.cost <= spare and bool(self.storm.positions)
        return card in self.storm.cards

    def _hurries_to_win(self, first: GameCard) -> bool:
        """Whether more move makes victory likelier: from this card, or from it and others like it."""
        board, others = self.board, [card for card in self.hand if card.effect is Effect.SPEED]
        others.remove(first)
        for card in (first, *others):
            if card.cost <= board.ai.points:
                board = board.with_army(AI, speed=board.ai.speed + card.strength).paid(AI, -card.cost)
                if (plan := storm(board, self.hand)) and plan.chance > (self.storm.chance if self.storm else 0):
                    return True
        return False

    def _answer(self, unit: BoardUnit) -> int:
        """The damage that a new unit could do to the most dangerous enemy, at once."""
        foe, board = self.menace, self.board
        if foe is None or (shot := aim(board, unit, foe.square)) is None:
            return 0
        line = (square for square in board.row(AI, 1) if board.free(square))
        near = unit.card.type is Type.AIRCRAFT or any(distance(square, foe.square) <= unit.range for square in line)
        return shot.damage if near else 0

    def counters(self, card: GameCard) -> bool:
        return self._answer(BoardUnit(AI, card, self.board.hq(AI))) > 0

    def finishes(self, card: GameCard, equipment: GameCard) -> bool:
        bare = BoardUnit(AI, card, self.board.hq(AI))
        life = self.menace.life if self.menace else 0
        return self._answer(bare) < life <= self._answer(replace(bare, gear=(equipment,)))

    def _answerable(self, unit: BoardUnit, free: Sequence[Square]) -> Square | None:
        """The most dangerous threat that a new unit could shoot at once. In Total Defence, the worst enemy is one."""
        for foe in self.assessment.by_menace:
            urgent = self.assessment.urgency(foe.square) or (
                foe is self.menace and self.attitude is Attitude.TOTAL_DEFENCE
            )
            near = any(distance(square, foe.square) <= unit.range for square in free)
            if urgent and near and aim(self.board, unit, foe.square):
                return foe.square
        return None

    def square_for(self, play: Play, dice: Dice) -> SquareChoice | None:
        """Where a unit deploys: within range of what it was played to destroy, else as the sheet places it."""
        board, card = self.board, play.card
        free = [square for square in board.row(AI, 1) if board.free(square)]
        if not free:
            return None
        unit = BoardUnit(AI, card, free[0], play.equipment)
        prey: tuple[Square, Motive] | None = None
        if self.storm and card in self.storm.cards:
            prey = board.hq(PLAYER), Motive.VICTORY
        elif foe := self._answerable(unit, free):
            prey = foe, Motive.INTERCEPT
        if prey:
            square, tie = choose([square for square in free if distance(square, prey[0]) <= unit.range], dice)
            return SquareChoice(square, prey[1], tie)
        if anchors := self.assessment.anchors:
            steps = {square: min(distance(square, at) for at in anchors) for square in free}
            free = [square for square in free if steps[square] <= min(steps.values()) + _DETOUR]
        cover = [at.column for at in board.ground if at.row <= legal.HALF and board.shelter(at) and board.free(at)]
        enemies = [(foe.card, foe.square.column) for foe in self.assessment.foes]
        columns = [square.column for square in free]
        place = place_unit(card.equipped(play.equipment), board.ai.turn, columns, cover, enemies, dice)
        return SquareChoice(Square(1, place.column), place.why, place.tie)

    def target_for(self, card: GameCard, dice: Dice) -> SquareChoice | None:
        """What an aircraft or a support card is used on, or None if nothing is left for it."""
        board = self.board
        squares = [action.target for action in legal.uses(board, card) if action.target]
        if attacks(card):
            shots = {square: shot for square in squares if (shot := raid(board, AI, card, square))}
            air = card.effect is Effect.STRIKE or card.role in (Role.FIGHTER, Role.BOMBER)
            storming = self.storm is not None
            return (
                pick_target(self.assessment, self.attitude, shots, dice, storming=storming, air=air) if shots else None
            )
        if card.effect is Effect.HINDER:
            at = next((foe.square for foe in self._worth_pinning(card)), None)
            return SquareChoice(at, Motive.THREAT if at in self.assessment.threats else Motive.DANGER) if at else None
        return patient(board, squares, dice) if squares else None


def patient(board: Board, squares: Sequence[Square], dice: Dice) -> SquareChoice:
    """The wounded unit most worth treating."""
    worth = {at: (board.at[at].card.cost, board.at[at].wounds, danger(board.at[at])) for at in squares}
    square, tie = choose([square for square in squares if worth[square] == max(worth.values())], dice)
    return SquareChoice(square, Motive.TREAT, tie)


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

    def _do(self, action: Action, choice: SquareChoice | None = None, play: Play | None = None, die: int = 0) -> None:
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
            if square in plan.positions or square in plan.landings:
                stop, drop = plan.landings.get(square) or (plan.positions[square], None)
                if stop != square:
                    self._do(Action(Verb.MOVE, square, stop), SquareChoice(stop, Motive.VICTORY))
                if drop:
                    self._do(Action(Verb.UNLOAD, stop, drop), SquareChoice(drop, Motive.VICTORY))
            elif not self.board.at[square].pinned:
                self._move(self.board.at[square], plan.reserved)
        self.moved = True
        self.board = replace(self.board, units=tuple(_halted(unit) for unit in self.board.units))

    def _move(self, unit: BoardUnit, reserved: set[Square]) -> None:
        here = unit.square
        mover = Mover(Assessment(self.board), unit, self.attitude, reserved)
        choice = mover.occupy(self.dice)
        die = self.dice.roll(10) if choice is None and unit.wounds and unit.card.move else 0
        choice = mover.recoil(die, self.dice) if die else choice or mover.tend(self.dice) or mover.intercept(self.dice)
        if choice is None and (transport := mover.lift()):
            self._do(Action(Verb.LOAD, here, transport), SquareChoice(transport, Motive.RIDE))
            return
        choice = choice or mover.march(self.dice)
        if choice.square != here:
            self._do(Action(Verb.MOVE, here, choice.square), choice, die=die)
        elif die:
            self.reports.append(Report(AI, Verb.HOLD, unit.card.key, here, here, die=die, why=str(choice.why)))
        if unit.rider:
            stopped = Mover(Assessment(self.board), self.board.at[choice.square], self.attitude, reserved)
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
            choice = (
                SquareChoice(squares[play.aboard or 0], "") if aboard else self._judge().square_for(play, self.dice)
            )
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
                choice = pick_target(Assessment(board), self.attitude, shots, self.dice, storming=storming)
                self._do(Action(Verb.FIRE, square, choice.square), choice)


def _halted(unit: BoardUnit) -> BoardUnit:
    """Mark an AI unit and its passenger as moved, so that neither moves after the movement phase."""
    if unit.seat is not AI or (unit.moved and not unit.rider):
        return unit
    return replace(unit, moved=True, rider=unit.rider and _halted(unit.rider))
