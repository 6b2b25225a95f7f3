"""Where each of the AI's units goes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.games.tactics.rules.attitude import ORDERS, Attitude, Goal
from bot.games.tactics.rules.cards import Role
from bot.games.tactics.rules.decisions import OPENING_TURNS, choose, falls_back
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.ai.reading import AI, PLAYER, Motive, Reading, breaks_supply, exposure, hurts
from bot.games.tactics.rules.simulator.ai.targets import Choice
from bot.games.tactics.rules.simulator.state import COMMANDERS, BoardUnit, distance, rows_held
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


class Wish(NamedTuple):
    """One thing that a unit wants of a square. A higher score is better."""

    motive: Motive
    score: Callable[[Square], int]


class Mover:
    """Picks one unit's square by its wishes, in order. The reason given is the first wish that the move improves."""

    def __init__(self, reading: Reading, unit: BoardUnit, attitude: Attitude, reserved: Collection[Square]) -> None:
        self.reading, self.board, self.unit, self.attitude = reading, reading.board, unit, attitude
        self.orders = ORDERS[attitude]
        self.options = [square for square in legal.destinations(self.board, unit) if square not in reserved]
        self.in_the_rear = unit.card.role in (*COMMANDERS, Role.MEDIC, Role.MECHANIC)
        self.others = self.board.depths(AI, without=unit)
        self.guns = reading.guns_on(unit)
        self.prey = [foe.square for foe in reading.foes if hurts(unit, foe.card.defence)]
        self.goal = self.board.hq(PLAYER)
        self.range = unit.range if hurts(unit, self.board.rules.hq_defence) else 0

    def _best(self, squares: list[Square], wishes: list[Wish], dice: Dice) -> Choice:
        here = self.unit.square
        for wish in wishes:
            scores = [wish.score(square) for square in squares]
            top = max(scores)
            squares = [square for square, score in zip(squares, scores, strict=True) if score == top]
        if here in squares:
            return Choice(here, "")
        square, tie = choose(squares, dice)
        return Choice(
            square, next((w.motive for w in wishes if w.score(square) > w.score(here)), wishes[0].motive), tie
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

    def _comforts(self) -> list[Wish]:
        return [
            Wish(Motive.SEEK_COVER, self.board.shelter),
            Wish(Motive.STAY_SAFE, lambda square: -exposure(self.guns, square)),
        ]

    def _urgency_from(self, square: Square) -> int:
        """Of the most urgent enemy that the unit could shoot from there."""
        most = self.unit.range
        return max((self.reading.urgency(foe) for foe in self.prey if distance(square, foe) <= most), default=0)

    def occupy(self, dice: Dice) -> Choice | None:
        """A unit that can stand on the objective does, whatever its wounds and the attitude."""
        here, ground = self.unit.square, self.reading.ground
        squares = [here] if here in ground else [square for square in self.options if square in ground]
        if not (squares and self.unit.card.threatens):
            return None
        wishes = [Wish(Motive.OBJECTIVE, self._urgency_from), *self._comforts()]
        return self._best(squares, wishes, dice)._replace(why=Motive.OBJECTIVE)

    def intercept(self, dice: Dice) -> Choice | None:
        """In any attitude, a unit that can hurt a threat gets it in range, or closes on one that is already pressing.

        A unit with the player's HQ in range stays there, unless it can shoot a pressing enemy this turn.
        """
        here, most = self.unit.square, self.unit.range
        squares = [here, *self.options]
        urgency = max(map(self._urgency_from, squares))
        if self._on_hq(here) and urgency < 2:
            return None
        pressing = [foe for foe in self.prey if foe in self.reading.pressing]
        if not (urgency or pressing):
            return None
        wishes = [
            Wish(Motive.INTERCEPT, self._urgency_from),
            Wish(Motive.INTERCEPT, lambda at: -min((max(distance(at, foe), most) for foe in pressing), default=0)),
            Wish(Motive.CLOSE_GAP, lambda square: -self._gaps(square)),
            *self._mission(),
            Wish(Motive.SEEK_COVER, self.board.shelter),
        ]
        return self._best(squares, wishes, dice)

    def _mission(self) -> list[Wish]:
        """A scenario's objective comes before the attitude's own ground."""
        reading = self.reading
        if not reading.anchors or self.in_the_rear or not (reading.defending or self.orders.row >= legal.HALF):
            return []
        motive = Motive.GUARD if reading.defending else Motive.OBJECTIVE
        near = _GUARD if reading.defending else 0 if reading.ground else self.unit.range
        return [Wish(motive, lambda square: -max(min(distance(square, at) for at in reading.anchors), near))]

    def _patients(self) -> list[Square]:
        unit, friends = self.unit, self.reading.friends
        return [each.square for each in friends if each.wounds and each is not unit and unit.card.mends(each.card)]

    def tend(self, dice: Dice) -> Choice | None:
        """A medic or mechanic heads for the nearest wounded unit that it can treat."""
        unit = self.unit
        if not (patients := self._patients()):
            return None
        nearest = min(patients, key=lambda square: distance(square, unit.square))
        wishes = [Wish(Motive.TO_WOUNDED, lambda square: -distance(square, nearest)), *self._comforts()]
        return self._best([unit.square, *self.options], wishes, dice)

    def recoil(self, die: int, dice: Dice) -> Choice:
        """What a wounded unit does on its d10."""
        unit, board, here = self.unit, self.board, self.unit.square
        if not falls_back(die):
            return Choice(here, Motive.STANDS)
        if self._on_hq(here) or any(distance(here, foe) <= unit.range for foe in self.reading.pressing & {*self.prey}):
            return Choice(here, Motive.KEY_POSITION)
        helpers = [each.square for each in self.reading.friends if each is not unit and each.card.mends(unit.card)]
        refuge = min([*helpers, board.hq(AI)], key=lambda square: distance(square, here))
        closer = [square for square in self.options if distance(square, refuge) < distance(here, refuge)]
        safe = [
            square
            for square in closer
            if board.shelter(square) >= board.shelter(here) and exposure(self.guns, square) <= exposure(self.guns, here)
        ]
        if not safe:
            return Choice(here, Motive.WORSE_OFF if closer else Motive.CORNERED)
        motive = Motive.TO_HELP if refuge in helpers else Motive.FALL_BACK
        return self._best(safe, [Wish(motive, lambda square: -distance(square, refuge)), *self._comforts()], dice)

    def march(self, dice: Dice) -> Choice:
        """The move that the attitude orders."""
        squares = [self.unit.square, *(square for square in self.options if not self._retraces(square))]
        if self.orders.armed is Goal.THREAT:
            return self._best(squares, [*self._mission(), *self._last_stand()], dice)
        if self.orders.armed is not Goal.HOME_ROWS:
            squares = [square for square in squares if self._keeps_supply(square)]
        return self._best(squares, [*self._mission(), *self._wishes()], dice)

    def _retraces(self, square: Square) -> bool:
        """Whether this goes back to where the last move began, with no shot gained and no order to go that way."""
        here = self.unit.square
        if square != self.unit.came_from or (self._has_shot(square) and not self._has_shot(here)):
            return False
        if self.orders.row < legal.HALF:
            return not self.orders.row <= square.row < here.row
        return square.row <= here.row

    def _last_stand(self) -> list[Wish]:
        unit, hq = self.unit, self.board.hq(AI)
        home = Wish(Motive.REGROUP, lambda square: -distance(square, hq))
        foe = next((foe.square for foe in self.reading.by_menace if foe.square in self.prey), None)
        if foe is None:
            return [home, *self._comforts()]
        return [Wish(Motive.INTERCEPT, lambda square: -max(distance(square, foe), unit.range)), home, *self._comforts()]

    def _wishes(self) -> list[Wish]:
        unit, orders, board = self.unit, self.orders, self.board
        motive = _MOTIVES[orders.armed]
        row = min(orders.row, _REAR) if self.in_the_rear else orders.row
        if orders.armed is not Goal.HOME_ROWS:
            row = max(row, unit.square.row)  # Only the defensive attitudes give up ground.
        bound = Wish(motive, lambda square: -max(square.row - row, 0))
        line = Wish(motive, lambda square: rows_held((*self.others, square.row)))
        forward = Wish(motive, lambda square: square.row)
        shot = Wish(Motive.FIRING_POSITION, self._has_shot)
        close_in = Wish(motive, lambda square: -max(distance(square, self.goal), self.range))
        wishes = [bound]
        if orders.armed is Goal.ENEMY_HQ and not self.in_the_rear:
            wishes.append(Wish(motive, self._on_hq))
        if orders.armed is not Goal.HOME_ROWS:
            wishes.append(Wish(Motive.CLOSE_GAP, lambda square: -self._gaps(square)))
        if board.ai.turn <= OPENING_TURNS:
            wishes.append(Wish(Motive.SEEK_COVER, lambda square: board.shelter(square) > 0))
        if self.in_the_rear:
            return [*wishes, line, *reversed(self._comforts()), shot, forward]
        if orders.armed is Goal.HOME_ROWS:
            hq = board.hq(AI)
            return [*wishes, line, shot, *self._comforts(), forward, Wish(motive, lambda at: -distance(at, hq))]
        if orders.armed is Goal.MIDDLE:
            return [*wishes, line, shot, forward, Wish(Motive.SEEK_COVER, board.shelter), close_in]
        return [*wishes, Wish(Motive.FIRING_POSITION, self._on_hq), line, shot, close_in, *self._comforts(), forward]

    def landing(self, dice: Dice) -> Choice | None:
        """A passenger gets off once it would have a shot, or its transport has got as far as it was sent."""
        unit, rider = self.unit, self.unit.rider
        if rider is None or not (squares := legal.landings(self.board, unit)):
            return None
        walker = Mover(self.reading, rider, self.attitude, ())
        held = self.board.depths(AI)
        squares = [square for square in squares if breaks_supply(held, unit.square, square) <= 0]
        if squares and (patients := walker._patients()):
            near = Wish(Motive.TO_WOUNDED, lambda square: -min(distance(square, each) for each in patients))
            return walker._best(squares, [near], dice)._replace(why=Motive.TO_WOUNDED)
        firing = [square for square in squares if walker._has_shot(square)]
        arrived = unit.square.row >= min(self.orders.row, legal.HALF) or rider.card.role in COMMANDERS
        if not (firing or (arrived and squares)):
            return None
        motive = Motive.FIRING_POSITION if firing else Motive.ARRIVED
        wishes = [Wish(motive, walker._on_hq), *walker._comforts(), Wish(motive, lambda square: square.row)]
        return walker._best(firing or squares, wishes, dice)._replace(why=motive)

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
