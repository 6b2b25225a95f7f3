"""The few moves, shots and cards that a player most likely wants. Each is one or two legal actions, in order.

Shots and squares are weighed in one currency, roughly AP. The difficulties and scenarios are tuned to a player who
always takes the first suggestion, so a change here calls for a run of `benchmarks/solo_balance.py`.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.scenarios import Aim
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Shot, Verb, aim, shot_of
from bot.games.tactics.rules.simulator.board import COMMANDERS, Board, BoardSeat, BoardUnit, distance, fights, rows_held
from bot.games.tactics.rules.simulator.effects import boosted

OFFERED = 3

_PLAYER, _AI = BoardSeat.PLAYER, BoardSeat.AI
_WIN = 100
_HQ_LIFE = 2.0
_ROW = 1.0
"""For each AP of income from rows held."""
_STEP, _OBJECTIVE_STEP, _CONVOY_STEP = 0.8, 1.0, 10.0
_ON_OBJECTIVE = 3
_RISK = 0.3
"""An enemy has other targets, so only this share of the harm that it could do to a unit is counted."""
_LOOK_AHEAD = 8
"""How many units a card that helps them is tried on. It bounds the work on a packed board."""


class Suggestion(NamedTuple):
    actions: tuple[Action, ...]
    shot: Shot | None = None
    """What the last action needs, if it is an attack."""
    worth: float = 0


class Advice(NamedTuple):
    """What the short panel offers as buttons, the best first. With no suggestion, that is to end the turn."""

    place: int
    """How many of the player's units have been passed over."""
    unit: BoardUnit | None
    """Whose turn it is, or None once only cards are left."""
    suggestions: Sequence[Suggestion]


def _value(unit: BoardUnit) -> float:
    return unit.card.cost + 1 + 2 * (unit.card.role in COMMANDERS) + (_value(unit.rider) / 2 if unit.rider else 0)


def _loss(unit: BoardUnit, shot: Shot) -> float:
    """What a shot is expected to cost the unit's side. A wounded unit fights on, so half of it is for the kill."""
    return _value(unit) * (shot.kills + shot.harm / unit.full_life) / 200


def _reaches(board: Board, foe: BoardUnit, square: Square) -> bool:
    """Whether an enemy could get a shot at what stands there in its next turn."""
    near = distance(foe.square, square) <= foe.range + foe.card.move
    return near and not foe.pinned and aim(board, foe, square) is not None


def _urgency(board: Board, foe: BoardUnit) -> float:
    if foe.vital or (board.objective and board.objective.aim is Aim.SEIZE and foe.square in board.objective.squares):
        return 3
    stakes = (board.hq(_PLAYER), *(unit.square for unit in board.vital if unit.seat is _PLAYER))
    return 1.5 if any(_reaches(board, foe, square) for square in stakes) else 1


def _attack_worth(board: Board, target: Square, shot: Shot) -> float:
    if victim := board.at.get(target):
        return _loss(victim, shot) * _urgency(board, victim)
    return (_WIN * shot.kills + _HQ_LIFE * shot.harm * (2 - shot.life / board.rules.hq_life)) / 100


def _strikes(board: Board, unit: BoardUnit) -> Iterator[Suggestion]:
    """The shots and treatments of a unit, which need not yet stand where it says."""
    for action in legal.strikes(board, unit):
        assert action.target
        if action.verb is Verb.MEND:
            yield Suggestion((action,), None, _cure_worth(board.at[action.target], board.rules.mend))
        elif shot := aim(board, unit, action.target):
            yield Suggestion((action,), shot, _attack_worth(board, action.target, shot))


def _cure_worth(patient: BoardUnit, life: int) -> float:
    return _value(patient) * min(life, patient.wounds) / patient.full_life * (3 if patient.vital else 0.5)


@lru_cache(maxsize=64)
def _walks(columns: int, closed: frozenset[Square], goals: tuple[Square, ...]) -> Mapping[Square, int]:
    """The steps from each square to the nearest goal, round any obstacles."""
    steps, queue = dict.fromkeys(goals, 0), list(goals)
    for square in queue:
        for other in legal.neighbours(columns)[square]:
            if other not in steps and other not in closed:
                steps[other] = steps[square] + 1
                queue.append(other)
    return steps


def _progress(board: Board, unit: BoardUnit, square: Square) -> float:
    """The higher, the nearer the square is to where the unit is needed."""
    objective = board.objective
    if not (unit.vital or fights(unit.card)):
        patients = [each.square for each in board.troops(_PLAYER) if each.wounds and unit.card.mends(each.card)]
        steps = [max(distance(square, each), 1) for each in patients]
        return -_STEP * min(steps, default=abs(_PLAYER.depth(square.row) - 2) / 2)
    if objective is None:
        return -_STEP * max(distance(square, board.hq(_AI)), unit.range)
    if objective.squares and (unit.vital or objective.aim is not Aim.ESCORT):
        left = _walks(board.columns, board.closed, objective.squares).get(square, 99)
        return -(_CONVOY_STEP if unit.vital else _OBJECTIVE_STEP) * left + _ON_OBJECTIVE * (left == 0)
    if objective.aim is Aim.RAID:
        return -_OBJECTIVE_STEP * min(max(distance(square, each.square), unit.range) for each in board.vital)
    guarded = board.vital[0].square if board.vital else board.hq(_PLAYER)
    return -_STEP * max(distance(square, guarded), 3)


def _in_the_way(board: Board, unit: BoardUnit, square: Square) -> bool:
    """Whether a unit there would stand on the convoy's shortest way to the exit."""
    objective = board.objective
    if objective is None or objective.aim is not Aim.ESCORT or unit.vital:
        return False
    steps = _walks(board.columns, board.closed, objective.squares)
    return any(steps.get(each.square) == distance(each.square, square) + steps.get(square, 99) for each in board.vital)


class _Squares:
    """What each square is worth to one unit: its progress, the rows held and the risk that it runs there."""

    def __init__(self, board: Board, unit: BoardUnit) -> None:
        self.board, self.unit = board, unit
        self.others = board.depths(_PLAYER, without=unit)
        self.guns = [
            (foe.square, foe.range + foe.card.move, foe.card.to_hit, min(foe.damage / unit.life, 1))
            for foe in board.troops(_AI)
            if foe.shoots and foe.penetration >= unit.card.defence and not foe.pinned
        ]

    def worth(self, square: Square) -> float:
        board, unit, cover = self.board, self.unit, self.board.shelter(square)
        harm = sum(
            max(11 - to_hit - cover, 0) / 10 * share
            for origin, reach, to_hit, share in self.guns
            if distance(origin, square) <= reach
        )
        income = rows_held((*self.others, _PLAYER.depth(square.row))) * board.rules.row_income
        progress = _progress(board, unit, square) - _CONVOY_STEP * _in_the_way(board, unit, square)
        return progress + _ROW * income - _RISK * _value(unit) * min(harm, 1) + cover / 100


def _for_unit(board: Board, unit: BoardUnit) -> list[Suggestion]:
    """Each target from its best square, and the moves with no shot. All are better than standing idle."""
    options = list(_strikes(board, unit))
    held = board.objective.squares if board.objective and unit.card.threatens else ()
    if moves := legal.moves(board, unit):
        squares = _Squares(board, unit)
        here = squares.worth(unit.square)
    for move in moves:
        assert move.target
        if move.verb is Verb.UNLOAD and unit.rider:
            mover, gain = unit.rider.at(move.target), max(_progress(board, unit.rider, move.target), 0)
        elif move.verb is Verb.MOVE and (unit.square not in held or move.target in held):
            mover, gain = unit.at(move.target), squares.worth(move.target) - here
        else:
            continue
        # A unit that has moved is not its own patient, though the board still has it on the square that it left.
        strikes = [
            each for each in _strikes(board, mover) if move.verb is Verb.UNLOAD or each.actions[0].target != unit.square
        ]
        options += [Suggestion((move, *each.actions), each.shot, gain + each.worth) for each in strikes]
        options += [] if strikes else [Suggestion((move,), None, gain)]
    best: dict[Square | None, Suggestion] = {}
    for option in sorted(options, key=lambda each: -each.worth):
        if option.worth > 0:
            best.setdefault(option.actions[-1].target, option)
    return list(best.values())[:OFFERED]


def _turn_worth(board: Board, start: int) -> float:
    """Of the best suggestion of each of the next units that have not been passed over."""
    ready = [unit for unit in board.troops(_PLAYER)[start:] if legal.may_fire(unit)][:_LOOK_AHEAD]
    return sum(each.worth for unit in ready for each in _for_unit(board, unit)[:1])


def _play_worth(board: Board, action: Action, start: int) -> float:
    card, target = action.card, action.target
    assert card
    if target is None:
        if card.effect in legal.BOOSTS:
            return _turn_worth(boosted(board, card), start) - _turn_worth(board, start)
        return card.strength if card.effect is Effect.SUPPLY else 0
    if shot := shot_of(board, action):
        return _attack_worth(board, target, shot)
    there = board.at[target]
    if card.effect is Effect.REPAIR:
        return _cure_worth(there, card.strength)
    shots = (aim(board, there, unit.square) for unit in board.troops(_PLAYER) if _reaches(board, there, unit.square))
    harm = max((shot.harm / 100 for shot in shots if shot), default=0)
    return max(harm, _reaches(board, there, board.hq(_PLAYER)) * there.damage / 2) * _urgency(board, there)


def _arrivals(board: Board, actions: Sequence[Action], unit: BoardUnit) -> Iterator[Suggestion]:
    """Deployments or airlifts of one unit. A seat in a transport comes last."""
    squares = _Squares(board, unit)
    here = squares.worth(unit.square) if actions[0].origin else 0
    for action in actions:
        assert action.target
        shot = max((each.worth for each in _strikes(board, unit.at(action.target))), default=0)
        middle = distance(action.target, board.hq(_AI)) / 1000
        worth = squares.worth(action.target) - here + shot - middle - _WIN * (action.target in board.at)
        yield Suggestion((action,), None, worth)


def _for_card(board: Board, card: GameCard, start: int) -> list[Suggestion]:
    """The best few ways to play a card. One that helps units has none once they have acted or been passed over."""
    if not (actions := legal.plays(board, card)):
        return []
    if card.ground:
        plays = list(_arrivals(board, actions, BoardUnit(_PLAYER, card, board.hq(_PLAYER))))
    elif actions[0].origin:
        flights = {origin: [each for each in actions if each.origin == origin] for _verb, origin, *_rest in actions}
        plays = [each for at, own in flights.items() if at for each in _arrivals(board, own, board.at[at])]
    else:
        plays = [Suggestion((each,), shot_of(board, each), _play_worth(board, each, start)) for each in actions]
    plays = [each for each in plays if each.worth > 0 or card.effect not in legal.BOOSTS]
    return sorted(plays, key=lambda each: -each.worth)[:OFFERED]


def _in_order(board: Board, hand: Sequence[GameCard]) -> list[GameCard]:
    """The different cards that can be paid for: supplies, Command Groups, fighting units, other units, the rest.

    Each kind is dearest first. Of the cards for move, and of those for accuracy, only the strongest is weighed.
    """

    def rank(card: GameCard) -> tuple[int, ...]:
        return card.effect is Effect.SUPPLY, card.role in COMMANDERS, fights(card), card.ground, card.cost

    cards = [card for card in dict.fromkeys(hand) if card.cost <= board.player.points]
    strongest = {card.effect: card for card in sorted(cards, key=lambda card: (card.strength, -card.cost))}
    cards = [card for card in cards if card.effect not in legal.BOOSTS or card is strongest[card.effect]]
    return sorted(cards, key=rank, reverse=True)


def for_hand(board: Board, hand: Sequence[GameCard], start: int = 0) -> list[Suggestion]:
    """The best play of each card, followed by the next best of each."""
    plays = (_for_card(board, card, start) for card in _in_order(board, hand))
    return list(filter(None, chain.from_iterable(zip_longest(*plays))))


def _spare(board: Board, hand: Sequence[GameCard]) -> int:
    """The AP that the hand's fighting units and Command Groups leave over, now or to be saved for the next turn."""
    return board.player.points - sum(card.cost for card in hand if fights(card) or card.role in COMMANDERS)


def _advised(board: Board, hand: Sequence[GameCard], cards: Sequence[GameCard], start: int) -> list[Suggestion]:
    """The best play of each of these cards. Support must repay its cost, or be paid from AP that no unit needs."""
    spare, found = _spare(board, hand), []
    for card in _in_order(board, cards):
        for play in _for_card(board, card, start)[:1]:
            if card.ground or play.worth >= max(card.cost, 0.1) or (play.worth > card.cost / 4 and card.cost <= spare):
                found.append(play)
    return sorted(found, key=lambda play: not (play.shot and play.worth > _WIN / 4))


def advise(board: Board, hand: Sequence[GameCard], start: int = 0) -> Advice:
    """For the first unit from `start` on with something worth doing, or else for the hand.

    A card that helps units is offered before they act: ahead of the suggestions of the first that has yet to.
    """
    boosts = [card for card in _in_order(board, hand) if card.effect in legal.BOOSTS]
    for place, unit in enumerate(board.troops(_PLAYER)[start:], start):
        if suggestions := _for_unit(board, unit):
            helping = [card for card in boosts if _helps(board, card, unit, suggestions[0])]
            return Advice(place, unit, [*_advised(board, hand, helping, place)[:1], *suggestions])
    return Advice(start, None, _advised(board, hand, hand, start)[:OFFERED])


def _helps(board: Board, card: GameCard, unit: BoardUnit, best: Suggestion) -> bool:
    return any(each.worth > best.worth for each in _for_unit(boosted(board, card), unit)[:1])
