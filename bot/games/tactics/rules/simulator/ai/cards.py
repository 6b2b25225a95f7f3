"""Judges the AI's cards against the board: which are of use, and where each goes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.tactics.rules.attitude import Attitude
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.decisions import choose, faces, place_unit
from bot.games.tactics.rules.deployment import Judge, Play
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.ai.reading import AI, PLAYER, Motive, Reading, danger
from bot.games.tactics.rules.simulator.ai.storm import storm
from bot.games.tactics.rules.simulator.ai.targets import Choice, pick_target
from bot.games.tactics.rules.simulator.combat import aim, attacks, raid
from bot.games.tactics.rules.simulator.state import Board, BoardUnit, distance
from bot.rules.dice.source import Dice

_DETOUR = 1
"""In a scenario, a unit deploys at most this many steps further from the objective than it must."""


class BoardJudge(Judge):
    def __init__(self, board: Board, hand: Sequence[GameCard], attitude: Attitude, *, moved: bool) -> None:
        self.board, self.hand, self.attitude, self.moved = board, hand, attitude, moved
        self.reading = Reading(board)
        self.storm = storm(board, hand)
        self.room = sum(board.free(square) for square in board.row(AI, 1))
        self.menace = next(iter(self.reading.by_menace), None)

    def alarmed(self) -> bool:
        return bool(self.reading.pressing)

    def faces(self, card: GameCard) -> bool:
        board = self.board
        opposite = (foe for foe in self.reading.foes if board.free(Square(1, foe.square.column)))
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
            return not again and any(legal.shots(self.board, unit) for unit in self.reading.friends)
        if card.effect is Effect.HINDER:
            return again < len(self._worth_pinning(card))
        if attacks(card) and card.effect is not Effect.MINES:
            return bool(legal.uses(self.board, card))
        return card.effect is not None and again < len(legal.uses(self.board, card))

    def _worth_hurrying(self) -> bool:
        ready = sum(legal.may_move(unit) and unit.card.move > 0 and not unit.wounds for unit in self.reading.friends)
        return ready > 1 and self.attitude in (Attitude.ADVANCE, Attitude.TOTAL_ATTACK) and not self.board.ai.speed

    def _worth_pinning(self, card: GameCard) -> list[BoardUnit]:
        reading = self.reading
        near = reading.quarry | reading.threats | reading.line_breakers | reading.intruders | reading.hunters
        return [foe for foe in reading.by_menace if foe.square in near and foe.pinned < card.strength]

    def wins(self, card: GameCard) -> bool:
        if card.effect is Effect.SPEED:
            return not self.moved and self._hurries_to_win(card)
        if self.storm is None:
            return False
        if card.effect is Effect.ACCURACY:
            spare = self.board.ai.points - sum(each.cost for each in self.storm.cards)
            return card.cost <= spare and bool(self.storm.posts)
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
        for foe in self.reading.by_menace:
            urgent = self.reading.urgency(foe.square) or (
                foe is self.menace and self.attitude is Attitude.TOTAL_DEFENCE
            )
            near = any(distance(square, foe.square) <= unit.range for square in free)
            if urgent and near and aim(self.board, unit, foe.square):
                return foe.square
        return None

    def square_for(self, play: Play, dice: Dice) -> Choice | None:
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
            return Choice(square, prey[1], tie)
        if anchors := self.reading.anchors:
            steps = {square: min(distance(square, at) for at in anchors) for square in free}
            free = [square for square in free if steps[square] <= min(steps.values()) + _DETOUR]
        cover = [at.column for at in board.ground if at.row <= legal.HALF and board.shelter(at) and board.free(at)]
        enemies = [(foe.card, foe.square.column) for foe in self.reading.foes]
        columns = [square.column for square in free]
        place = place_unit(card.equipped(play.equipment), board.ai.turn, columns, cover, enemies, dice)
        return Choice(Square(1, place.column), place.why, place.tie)

    def target_for(self, card: GameCard, dice: Dice) -> Choice | None:
        """What an aircraft or a support card is used on, or None if nothing is left for it."""
        board = self.board
        squares = [action.target for action in legal.uses(board, card) if action.target]
        if attacks(card):
            shots = {square: shot for square in squares if (shot := raid(board, AI, card, square))}
            air = card.effect is Effect.STRIKE or card.role in (Role.FIGHTER, Role.BOMBER)
            storming = self.storm is not None
            return pick_target(self.reading, self.attitude, shots, dice, storming=storming, air=air) if shots else None
        if card.effect is Effect.HINDER:
            at = next((foe.square for foe in self._worth_pinning(card)), None)
            return Choice(at, Motive.THREAT if at in self.reading.threats else Motive.DANGER) if at else None
        return patient(board, squares, dice) if squares else None


def patient(board: Board, squares: Sequence[Square], dice: Dice) -> Choice:
    """The wounded unit most worth treating."""
    worth = {at: (board.at[at].card.cost, board.at[at].wounds, danger(board.at[at])) for at in squares}
    square, tie = choose([square for square in squares if worth[square] == max(worth.values())], dice)
    return Choice(square, Motive.TREAT, tie)
