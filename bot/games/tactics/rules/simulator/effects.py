"""What legal actions, and the start of a turn, do to the board."""

from dataclasses import replace

from bot.games.tactics.rules.cards import Effect, GameCard, Type
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.actions import (
    NEVER,
    Action,
    ActionOutcome,
    Report,
    Shot,
    Verb,
    aim,
    attacks,
    raid,
)
from bot.games.tactics.rules.simulator.board import MAX_POINTS, Board, BoardSeat, BoardUnit, judged
from bot.rules.dice.source import Dice

Performed = tuple[Board, Report]


def begin_turn(board: Board, seat: BoardSeat) -> Board:
    """The last turn's effects end, and this side collects its income, unless a scenario has been decided."""
    if winner := judged(board, seat):
        return replace(board, judged=winner)
    before = board.active
    units = tuple(_rested(unit) if unit.seat is before else unit for unit in board.units)
    board = replace(board, units=units, active=seat).with_army(before, accuracy=0, speed=0)
    return board.with_army(seat, turn=board.army(seat).turn + 1).paid(seat, sum(board.income(seat)))


def _rested(unit: BoardUnit) -> BoardUnit:
    rider = unit.rider and _rested(unit.rider)
    return replace(unit, moved=False, fired=False, fresh=False, pinned=max(unit.pinned - 1, 0), rider=rider)


def perform(board: Board, action: Action, dice: Dice) -> Performed:
    """Carry out one of `legal.actions`. Taking the card from the hand is the caller's job."""
    verb, origin, target, card, _rider = action
    seat = board.active
    other = board.at.get(target) if target else None
    if card:
        report = Report(seat, verb, card.key, origin, target, other.card.key if other else "", cost=card.cost)
        return _use(board.paid(seat, -card.cost), action, card, report, dice)
    assert origin and target
    unit = board.at[origin]
    report = Report(seat, verb, unit.card.key, origin, target, other.card.key if other else "")
    if verb is Verb.UNLOAD:
        assert unit.rider
        return moved(board, action), replace(report, card=unit.rider.card.key, other=unit.card.key)
    if verb in (Verb.MOVE, Verb.LOAD):
        return moved(board, action), report
    shot = aim(board, unit, target) if verb is Verb.FIRE else None
    board = board.swapped(unit, replace(unit, fired=True))
    return _shoot(board, shot, target, report, dice) if shot else heal(board, target, board.rules.mend, report)


def moved(board: Board, action: Action) -> Board:
    """After a legal move, boarding or unloading."""
    assert action.origin and action.target
    unit, target = board.at[action.origin], action.target
    if action.verb is Verb.UNLOAD:
        assert unit.rider
        return board.swapped(unit, replace(unit, rider=None)).swapped(None, unit.rider.at(target, moved=True))
    if transport := board.at.get(target):
        return board.swapped(unit, None).swapped(transport, replace(transport, rider=unit.at(target, moved=True)))
    return board.swapped(unit, unit.at(target, moved=True, came_from=unit.square))


def _use(board: Board, action: Action, card: GameCard, report: Report, dice: Dice) -> Performed:
    seat, target = board.active, action.target
    if target is None:
        return boosted(board, card), replace(report, amount=card.strength)
    unit = board.at.get(target)
    if action.verb is Verb.DEPLOY:
        new = BoardUnit(seat, card, target, moved=True, fresh=True)
        return board.swapped(unit, replace(unit, rider=new) if unit else new), report
    if action.origin:
        flown = board.at[action.origin]
        return board.swapped(flown, flown.at(target, moved=True)), replace(report, other=flown.card.key)
    if attacks(card):
        shot = raid(board, seat, card, target)
        assert shot
        if card.type is Type.AIRCRAFT:
            return _shoot(board, shot, target, report, dice)
        return wound(board, target, shot.damage, report)
    assert unit
    if action.verb is Verb.EQUIP:
        buyer = unit.rider if action.rider and unit.rider else unit
        armed = replace(buyer, gear=(*buyer.gear, card))
        board = board.swapped(unit, armed if buyer is unit else replace(unit, rider=armed))
        return board, replace(report, other=buyer.card.key)
    if card.effect is Effect.HINDER:
        return board.swapped(unit, replace(unit, pinned=card.strength)), replace(report, amount=card.strength)
    return heal(board, target, card.strength, report)


def boosted(board: Board, card: GameCard) -> Board:
    """A card with no target. One with no effect is only paid for: the player applies its text as a correction."""
    seat, army = board.active, board.army(board.active)
    if card.effect is Effect.ACCURACY:
        return board.with_army(seat, accuracy=min(army.accuracy + card.strength, MAX_POINTS))
    if card.effect is Effect.SPEED:
        return board.with_army(seat, speed=min(army.speed + card.strength, MAX_POINTS))
    return board.paid(seat, card.strength) if card.effect is Effect.SUPPLY else board


def _shoot(board: Board, shot: Shot, target: Square, report: Report, dice: Dice) -> Performed:
    if shot.flak < NEVER:
        report = replace(report, flak=dice.roll(10))
        if report.flak >= shot.flak:
            return board, replace(report, outcome=ActionOutcome.SHOT_DOWN)
    report = replace(report, die=dice.roll(10), need=shot.need)
    if report.die < shot.need:
        return board, replace(report, outcome=ActionOutcome.MISS)
    return wound(board, target, shot.life if report.die >= shot.kill else shot.damage, report)


def wound(board: Board, target: Square, damage: int, report: Report) -> Performed:
    """Damage a unit or an HQ. The passenger of a destroyed transport is left on its square, with a wound."""
    unit = board.at.get(target)
    if unit is None:
        seat = BoardSeat.AI if target == board.hq(BoardSeat.AI) else BoardSeat.PLAYER
        life = board.life(seat)
        after = board.with_army(seat, damage=board.army(seat).damage + min(damage, life))
    elif damage < (life := unit.life):
        after = board.swapped(unit, replace(unit, wounds=unit.wounds + damage))
    elif rider := unit.rider:
        after = board.swapped(unit, replace(rider, wounds=rider.wounds + 1) if rider.life > 1 else None)
        report = replace(report, rider=rider.card.key, rider_lost=rider.life == 1)
    else:
        after = board.swapped(unit, None)
    if unit and damage >= life:
        after = after.with_army(unit.seat, lost=board.army(unit.seat).lost + 1 + report.rider_lost)
    return after, replace(
        report, outcome=ActionOutcome.HIT if damage < life else ActionOutcome.DESTROYED, amount=min(damage, life)
    )


def heal(board: Board, target: Square, life: int, report: Report) -> Performed:
    unit = board.at[target]
    life = min(life, unit.wounds)
    return board.swapped(unit, replace(unit, wounds=unit.wounds - life)), replace(report, amount=life)
