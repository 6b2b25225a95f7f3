"""Where each of the AI's units goes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.games.tactics.rules.attitude import ORDERS, Attitude, Goal
from bot.games.tactics.rules.cards import Role
from bot.games.tactics.rules.decisions import OPENING_TURNS, choose, falls_back
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.ai.assessment import (
    AI,
    PLAYER,
    Assessment,
    Motive,
    breaks_supply,
    exposure,
    hurts,
)
from bot.games.tactics.rules.simulator.ai.targets import SquareChoice
from bot.games.tactics.rules.simulator.board import COMMANDERS, BoardUnit, distance, rows_held
from bot.rules.dice.source import Dice

_REAR = 2
"""Command Groups, medics and mechanics with nothing to do go no further than this row."""
_GUARD = 2
"""A defender keeps within this many steps of the objective."""
_MOTIVES = {
    Goal.HQ: Motive.REGROUP,
    Goal.THREAT: Motive.REGROUP,
    Goal.HOME_ROWS: Motive.WITHDRAW,
    Goal.MIDDLE: Motive.MIDDLE,
    Goal.FORWARD: Motive.ADVANCE,
    Goal.ENEMY_HQ: Motive.CHARGE,
}


class Preference(NamedTuple):
    """One thing that a unit wants of a square. A higher score is better."""

    motive: Motive
    score: Callable[[Square], int]


class Mover:
    """Picks one unit's square by its preferences, in order. The reason given is the first that the move improves."""

    def __init__(
        self, assessment: Assessment, unit: BoardUnit, attitude: Attitude, reserved: Collection[Square]
    ) -> None:
        self.assessment, self.board, self.unit, self.attitude = assessment, assessment.board, unit, attitude
        self.orders = ORDERS[attitude]
        self.options = [square for square in legal.destinations(self.board, unit) if square not in reserved]
        self.in_the_rear = unit.card.role in (*COMMANDERS, Role.MEDIC, Role.MECHANIC)
        self.others = self.board.depths(AI, without=unit)
        self.guns = assessment.guns_on(unit)
        self.prey = [foe.square for foe in assessment.foes if hurts(unit, foe.card.defence)]
        self.goal = self.board.hq(PLAYER)
        self.range = unit.range if hurts(unit, self.board.rules.hq_defence) else 0

    def _best(self, squares: list[Square], preferences: list[Preference], dice: Dice) -> SquareChoice:
        here = self.unit.square
        for preference in preferences:
            scores = [preference.score(square) for square in squares]
            top = max(scores)
            squares = [square for square, score in zip(squares, scores, strict=True) if score == top]
        if here in squares:
            return SquareChoice(here, "")
        square, tie = choose(squares, dice)
        return SquareChoice(
            square,
            next((each.motive for each in preferences if each.score(square) > each.score(here)), preferences[0].motive),
            tie,
        )

    def _on_hq(self, square: Square) -> bool:
        return distance(square, self.goal) <= self.range

    def _has_shot(self, square: Square) -> bool:
        most = self.unit.range
        return self._on_hq(square) or any(distance(square, foe) <= most for foe in self.prey)

    def _gaps(self, square: Square) -> int:
        return breaks_supply(self.others, self.unit.square, square)

    def _keeps_supply(self, square: Square) -> bool:
        added = self._gaps(square)
        return added <= 0 or (added == 1 and self.orders.may_break_supply and self._on_hq(square))

    def _safety(self) -> list[Preference]:
        return [
            Preference(Motive.SEEK_COVER, self.board.shelter),
            Preference(Motive.STAY_SAFE, lambda square: -exposure(self.guns, square)),
        ]

    def _urgency_from(self, square: Square) -> int:
        """Of the most urgent enemy that the unit could shoot from there."""
        most = self.unit.range
        return max((self.assessment.urgency(foe) for foe in self.prey if distance(square, foe) <= most), default=0)

    def occupy(self, dice: Dice) -> SquareChoice | None:
        """A unit that can stand on the objective does, whatever its wounds and the attitude."""
        here, ground = self.unit.square, self.assessment.ground
        squares = [here] if here in ground else [square for square in self.options if square in ground]
        if not (squares and self.unit.card.threatens):
            return None
        preferences = [Preference(Motive.OBJECTIVE, self._urgency_from), *self._safety()]
        return self._best(squares, preferences, dice)._replace(why=Motive.OBJECTIVE)

    def intercept(self, dice: Dice) -> SquareChoice | None:
        """In any attitude, a unit that can hurt a threat gets it in range, or closes on one that is already pressing.

        A unit with the player's HQ in range stays there, unless it can shoot a pressing enemy this turn.
        """
        here, most = self.unit.square, self.unit.range
        squares = [here, *self.options]
        urgency = max(map(self._urgency_from, squares))
        if self._on_hq(here) and urgency < 2:
            return None
        pressing = [foe for foe in self.prey if foe in self.assessment.pressing]
        if not (urgency or pressing):
            return None
        preferences = [
            Preference(Motive.INTERCEPT, self._urgency_from),
            Preference(
                Motive.INTERCEPT, lambda at: -min((max(distance(at, foe), most) for foe in pressing), default=0)
            ),
            Preference(Motive.CLOSE_GAP, lambda square: -self._gaps(square)),
            *self._mission(),
            Preference(Motive.SEEK_COVER, self.board.shelter),
        ]
        return self._best(squares, preferences, dice)

    def _mission(self) -> list[Preference]:
        """A scenario's objective comes before the attitude's own ground."""
        assessment = self.assessment
        if not assessment.anchors or self.in_the_rear or not (assessment.defending or self.orders.row >= legal.HALF):
            return []
        motive = Motive.GUARD if assessment.defending else Motive.OBJECTIVE
        near = _GUARD if assessment.defending else 0 if assessment.ground else self.unit.range
        return [Preference(motive, lambda square: -max(min(distance(square, at) for at in assessment.anchors), near))]

    def _patients(self) -> list[Square]:
        unit, friends = self.unit, self.assessment.friends
        return [each.square for each in friends if each.wounds and each is not unit and unit.card.mends(each.card)]

    def tend(self, dice: Dice) -> SquareChoice | None:
        """A medic or mechanic heads for the nearest wounded unit that it can treat."""
        unit = self.unit
        if not (patients := self._patients()):
            return None
        nearest = min(patients, key=lambda square: distance(square, unit.square))
        preferences = [Preference(Motive.TO_WOUNDED, lambda square: -distance(square, nearest)), *self._safety()]
        return self._best([unit.square, *self.options], preferences, dice)

    def recoil(self, die: int, dice: Dice) -> SquareChoice:
        """What a wounded unit does on its d10."""
        unit, board, here = self.unit, self.board, self.unit.square
        if not falls_back(die):
            return SquareChoice(here, Motive.STANDS)
        if self._on_hq(here) or any(
            distance(here, foe) <= unit.range for foe in self.assessment.pressing & {*self.prey}
        ):
            return SquareChoice(here, Motive.KEY_POSITION)
        helpers = [each.square for each in self.assessment.friends if each is not unit and each.card.mends(unit.card)]
        refuge = min([*helpers, board.hq(AI)], key=lambda square: distance(square, here))
        closer = [square for square in self.options if distance(square, refuge) < distance(here, refuge)]
        safe = [
            square
            for square in closer
            if board.shelter(square) >= board.shelter(here) and exposure(self.guns, square) <= exposure(self.guns, here)
        ]
        if not safe:
            return SquareChoice(here, Motive.WORSE_OFF if closer else Motive.CORNERED)
        motive = Motive.TO_HELP if refuge in helpers else Motive.FALL_BACK
        return self._best(safe, [Preference(motive, lambda square: -distance(square, refuge)), *self._safety()], dice)

    def march(self, dice: Dice) -> SquareChoice:
        """The move that the attitude orders."""
        squares = [self.unit.square, *(square for square in self.options if not self._retraces(square))]
        if self.orders.armed is Goal.THREAT:
            return self._best(squares, [*self._mission(), *self._last_stand()], dice)
        if self.orders.armed is not Goal.HOME_ROWS:
            squares = [square for square in squares if self._keeps_supply(square)]
        return self._best(squares, [*self._mission(), *self._attitude_preferences()], dice)

    def _retraces(self, square: Square) -> bool:
        """Whether this goes back to where the last move began, with no shot gained and no order to go that way."""
        here = self.unit.square
        if square != self.unit.came_from or (self._has_shot(square) and not self._has_shot(here)):
            return False
        if self.orders.row < legal.HALF:
            return not self.orders.row <= square.row < here.row
        return square.row <= here.row

    def _last_stand(self) -> list[Preference]:
        unit, hq = self.unit, self.board.hq(AI)
        home = Preference(Motive.REGROUP, lambda square: -distance(square, hq))
        foe = next((foe.square for foe in self.assessment.by_menace if foe.square in self.prey), None)
        if foe is None:
            return [home, *self._safety()]
        return [
            Preference(Motive.INTERCEPT, lambda square: -max(distance(square, foe), unit.range)),
            home,
            *self._safety(),
        ]

    def _attitude_preferences(self) -> list[Preference]:
        unit, orders, board = self.unit, self.orders, self.board
        motive = _MOTIVES[orders.armed]
        row = min(orders.row, _REAR) if self.in_the_rear else orders.row
        if orders.armed is not Goal.HOME_ROWS:
            row = max(row, unit.square.row)  # Only the defensive attitudes give up ground.
        bound = Preference(motive, lambda square: -max(square.row - row, 0))
        line = Preference(motive, lambda square: rows_held((*self.others, square.row)))
        forward = Preference(motive, lambda square: square.row)
        shot = Preference(Motive.FIRING_POSITION, self._has_shot)
        close_in = Preference(motive, lambda square: -max(distance(square, self.goal), self.range))
        preferences = [bound]
        if orders.armed is Goal.ENEMY_HQ and not self.in_the_rear:
            preferences.append(Preference(motive, self._on_hq))
        if orders.armed is not Goal.HOME_ROWS:
            preferences.append(Preference(Motive.CLOSE_GAP, lambda square: -self._gaps(square)))
        if board.ai.turn <= OPENING_TURNS:
            preferences.append(Preference(Motive.SEEK_COVER, lambda square: board.shelter(square) > 0))
        if self.in_the_rear:
            return [*preferences, line, *reversed(self._safety()), shot, forward]
        if orders.armed is Goal.HOME_ROWS:
            hq = board.hq(AI)
            return [
                *preferences,
                line,
                shot,
                *self._safety(),
                forward,
                Preference(motive, lambda at: -distance(at, hq)),
            ]
        if orders.armed is Goal.MIDDLE:
            return [*preferences, line, shot, forward, Preference(Motive.SEEK_COVER, board.shelter), close_in]
        return [
            *preferences,
            Preference(Motive.FIRING_POSITION, self._on_hq),
            line,
            shot,
            close_in,
            *self._safety(),
            forward,
        ]

    def landing(self, dice: Dice) -> SquareChoice | None:
        """A passenger gets off once it would have a shot, or its transport has got as far as it was sent."""
        unit, rider = self.unit, self.unit.rider
        if rider is None or not (squares := legal.landings(self.board, unit)):
            return None
        walker = Mover(self.assessment, rider, self.attitude, ())
        held = self.board.depths(AI)
        squares = [square for square in squares if breaks_supply(held, unit.square, square) <= 0]
        if squares and (patients := walker._patients()):
            near = Preference(Motive.TO_WOUNDED, lambda square: -min(distance(square, each) for each in patients))
            return walker._best(squares, [near], dice)._replace(why=Motive.TO_WOUNDED)
        firing = [square for square in squares if walker._has_shot(square)]
        arrived = unit.square.row >= min(self.orders.row, legal.HALF) or rider.card.role in COMMANDERS
        if not (firing or (arrived and squares)):
            return None
        motive = Motive.FIRING_POSITION if firing else Motive.ARRIVED
        preferences = [
            Preference(motive, walker._on_hq),
            *walker._safety(),
            Preference(motive, lambda square: square.row),
        ]
        return walker._best(firing or squares, preferences, dice)._replace(why=motive)

    def lift(self) -> Square | None:
        """A transport for a slower unit that is far behind and has nothing to fire at."""
        unit, here = self.unit, self.unit.square
        if self.orders.row < legal.HALF or here.row > 1 or not unit.shoots or unit.card.role in COMMANDERS:
            return None
        if unit.vital or self._has_shot(here):
            return None
        for action in legal.moves(self.board, unit):
            transport = self.board.at.get(action.target) if action.target else None
            if transport and transport.square.row < legal.HALF and transport.card.move > unit.card.move:
                return transport.square
        return None
