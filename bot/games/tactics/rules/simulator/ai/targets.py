"""What the AI attacks: the player's HQ if it can destroy it, or else by the sheet's priorities and its attitude."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.games.tactics.rules.attitude import LIKELY_KILL, ORDERS, Attitude, Priority, Target
from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.decisions import Tie, choose
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Shot, aim, attacks, raid
from bot.games.tactics.rules.simulator.ai.assessment import AI, PLAYER, Assessment, Motive, danger
from bot.games.tactics.rules.simulator.board import COMMANDERS, Board, BoardUnit, distance
from bot.rules.dice.source import Dice

_NO_PRIORITY = len(Priority)
_LIKELY = int(LIKELY_KILL * 100)


class SquareChoice(NamedTuple):
    square: Square
    why: str
    tie: Tie | None = None


def _priority(assessment: Assessment, square: Square, shot: Shot) -> tuple[int, Motive | None]:
    if square in assessment.quarry:
        return Priority.VICTORY, Motive.CONTESTS
    if square in assessment.threats:
        return Priority.THREAT, Motive.THREAT
    if square in assessment.line_breakers:
        return Priority.SUPPLY, Motive.GUARD_SUPPLY
    if square in assessment.intruders:
        return Priority.SUPPLY, Motive.DANGER
    if shot.kills >= _LIKELY:
        return Priority.LIKELY_KILL, Motive.LIKELY_KILL
    return _NO_PRIORITY, None


def _fit(assessment: Assessment, wanted: Target, square: Square) -> int:
    """How well a target answers to what the attitude asks for: 0 for not at all."""
    board = assessment.board
    unit = board.at.get(square)
    if unit is None:
        return wanted is Target.HQ
    match wanted:
        case Target.ATTACKERS:
            return square in assessment.attackers
        case Target.DANGEROUS:
            return danger(unit)
        case Target.NEAREST:
            return 99 - distance(square, board.hq(AI))
        case Target.CENTRE:
            return square.row in (3, 4)
        case Target.SUPPLY_LINE:
            return square in assessment.links
        case Target.COMMAND:
            return unit.card.role in COMMANDERS
        case Target.STRONGEST:
            return unit.card.cost + 1
    return 0


def pick_target(
    assessment: Assessment,
    attitude: Attitude,
    shots: Mapping[Square, Shot],
    dice: Dice,
    *,
    storming: bool,
    air: bool = False,
) -> SquareChoice:
    """The best target. `air` is for aircraft and strikes: from Reinforce up, the attitude's targets come first."""
    hq = assessment.board.hq(PLAYER)
    if hq in shots and (storming or shots[hq].kills):
        return SquareChoice(hq, Motive.VICTORY)
    if pressing := {square: shot for square, shot in shots.items() if square in assessment.pressing}:
        shots, air = pressing, False
    if hq in shots and (attitude is Attitude.TOTAL_ATTACK or assessment.anchors == (hq,)):
        return SquareChoice(hq, Target.HQ)
    wanted: Sequence[Target] = ORDERS[attitude].air if air else ORDERS[attitude].fire
    named_first = air and attitude in (Attitude.REINFORCE, Attitude.ADVANCE)
    ranked: dict[Square, tuple[tuple[int, ...], str]] = {}
    for square, shot in shots.items():
        priority, motive = _priority(assessment, square, shot)
        fits = [_fit(assessment, each, square) for each in wanted]
        named: str | None = next((each for each, fit in zip(wanted, fits, strict=True) if fit), None)
        if attitude is Attitude.TOTAL_ATTACK:
            fits.append(square in assessment.hunters)
        if named_first and named:
            # In Advance, the HQ or the supply line: whichever takes more damage.
            priority, motive, fits = Priority.VICTORY, None, fits if attitude is Attitude.REINFORCE else []
        obvious = Motive.OBVIOUS if square == hq or len(shots) == 1 else Motive.MAX_HARM
        urgency = (
            -priority,
            square in assessment.attackers and motive is not None,
            shot.kills >= _LIKELY and motive is not None,
        )
        rank = (*urgency, *fits, square == hq and not named_first, shot.harm, shot.kills)
        ranked[square] = rank, motive or named or obvious
    best = max(rank for rank, _why in ranked.values())
    square, tie = choose([square for square, (rank, _why) in ranked.items() if rank == best], dice)
    return SquareChoice(square, ranked[square][1], tie)


STORM_CHANCE = 0.25
"""The AI spends its whole turn on the HQ if its attacks have at least this chance of destroying it."""


def _chance(shots: Iterable[Shot], life: int) -> float:
    """The chance that these attacks together destroy the HQ."""
    chances = {0: 1.0}
    for shot in shots:
        after: dict[int, float] = defaultdict(float)
        for dealt, chance in chances.items():
            after[min(dealt + shot.damage, life)] += chance * shot.hits / 100
            after[dealt] += chance * (100 - shot.hits) / 100
        chances = after
    return chances.get(life, 0)


@dataclass(slots=True)
class Storm:
    """A turn given to destroying the HQ."""

    positions: dict[Square, Square] = field(default_factory=dict)
    """Where each unit that takes part goes: to fire, or to make way for a new unit."""
    landings: dict[Square, tuple[Square, Square]] = field(default_factory=dict)
    """For each transport that takes part, where it stops and where its passenger gets off."""
    cards: list[GameCard] = field(default_factory=list)
    reserved: set[Square] = field(default_factory=set)
    """The squares that all these need, which other units keep off."""
    chance: float = 0


def _card_shot(board: Board, card: GameCard) -> Shot | None:
    """What a card could do to the player's HQ, given a square in range if it needs one."""
    hq = board.hq(PLAYER)
    if card.ground:
        return aim(board, BoardUnit(AI, card, hq), hq)
    return raid(board, AI, card, hq) if attacks(card) and card.effect is not Effect.MINES else None


def _enlist(board: Board, plan: Storm, unit: BoardUnit) -> list[Shot]:
    """Adds a unit and its passenger to the plan if they can get a shot at the HQ, and returns those shots."""
    hq, rider, taken, shots = board.hq(PLAYER), unit.rider, plan.reserved, []
    if distance(unit.square, hq) - board.speed(unit) > max(unit.range, rider.range + 1 if rider else 0):
        return []
    stops = [unit.square, *(square for square in legal.destinations(board, unit) if square not in taken)]
    if rider and not unit.pinned and legal.may_move(rider) and (shot := aim(board, rider, hq)):
        drops = [
            (stop, drop)
            for stop in stops
            for drop in legal.neighbours(board.columns)[stop]
            if distance(drop, hq) <= rider.range and (board.free(drop) or drop == unit.square) and drop not in taken
        ]
        if drops:
            plan.landings[unit.square] = min(drops, key=lambda pair: distance(pair[0], hq))
            taken.update(plan.landings[unit.square])
            stops = [plan.landings[unit.square][0]]
            shots.append(shot)
    positions = [square for square in stops if distance(square, hq) <= unit.range]
    if positions and legal.may_fire(unit) and (shot := aim(board, unit, hq)):
        plan.positions[unit.square] = positions[0]
        taken.add(positions[0])
        shots.append(shot)
    return shots


def _make_room(board: Board, plan: Storm, card: GameCard) -> bool:
    """Reserves a square of the line from which a new unit reaches the HQ, and moves a friend off it if it must."""
    hq, taken = board.hq(PLAYER), plan.reserved
    squares = [square for square in board.row(AI, 1) if distance(square, hq) <= card.range and square not in taken]
    for square in sorted(squares, key=lambda square: not board.free(square)):
        if not (board.free(square) or square in plan.positions or square in plan.landings):
            unit = board.at.get(square)
            exits = (
                [at for at in legal.destinations(board, unit) if at not in taken] if unit and unit.seat is AI else []
            )
            if not exits:
                continue
            plan.positions[square] = min(exits, key=lambda at: (distance(at, square), -at.row))
            taken.add(plan.positions[square])
        taken.add(square)
        return True
    return False


def storm(board: Board, hand: Iterable[GameCard]) -> Storm | None:
    """The units and cards that could destroy the player's HQ this turn, if that is worth trying."""
    plan, life, points = Storm(), board.life(PLAYER), board.ai.points
    troops = sorted(board.troops(AI), key=lambda unit: -max(unit.damage, unit.rider.damage if unit.rider else 0))
    shots = [shot for unit in troops for shot in _enlist(board, plan, unit)]
    attacks_in_hand = [(card, shot) for card in hand if (shot := _card_shot(board, card))]
    for card, shot in sorted(attacks_in_hand, key=lambda pair: (pair[1].damage < life, -pair[1].kills, -pair[1].harm)):
        if card.cost <= points and (not card.ground or _make_room(board, plan, card)):
            points -= card.cost
            plan.cards.append(card)
            shots.append(shot)
    plan.chance = _chance(shots, life)
    return plan if plan.chance >= STORM_CHANCE or any(shot.damage >= life for shot in shots) else None
