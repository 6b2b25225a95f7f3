"""What the AI makes of the board: the situation, which enemies matter, and whether it can win now."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.rules.solo.attitude import Situation, situation_at
from bot.rules.solo.board import legal
from bot.rules.solo.board.combat import Shot, aim, attacks, raid
from bot.rules.solo.board.state import Board, Seat, Unit, distance, gaps
from bot.rules.solo.cards import Effect, GameCard
from bot.rules.solo.setup import Square

AI, PLAYER = Seat.AI, Seat.PLAYER

STORM_CHANCE = 0.25
"""The chance of destroying the HQ with several attacks from which the AI gives its whole turn to that."""


class Motive(StrEnum):
    """Why a unit went where it did, or a target was chosen. A target may also be chosen as an attitude's `Target`."""

    VICTORY = "victory"
    THREAT = "threat"
    GUARD_SUPPLY = "guard-supply"
    DANGER = "danger"
    LIKELY_KILL = "likely-kill"
    MOST_HARM = "most-harm"
    OBVIOUS = "obvious"
    INTERCEPT = "intercept"
    REGROUP = "regroup"
    WITHDRAW = "withdraw"
    MIDDLE = "middle"
    ADVANCE = "advance"
    CHARGE = "charge"
    CLOSE_GAP = "close-gap"
    SEEK_COVER = "seek-cover"
    FIRING_POSITION = "firing-position"
    STAY_SAFE = "stay-safe"
    TO_WOUNDED = "to-wounded"
    TREAT = "treat"
    RIDE = "ride"
    ARRIVED = "arrived"
    FALL_BACK = "fall-back"
    TO_HELP = "to-help"
    STANDS = "stands"
    KEY_POSITION = "key-position"
    CORNERED = "cornered"
    WORSE_OFF = "worse-off"


def hurts(unit: Unit, defence: int) -> bool:
    return unit.shoots and unit.penetration >= defence


def situation(board: Board) -> Situation:
    """A unit on the AI's own line that cannot hurt the HQ is no grave risk, so it raises only a yellow alert."""
    rows = [
        unit.square.row if hurts(unit, board.rules.hq_defence) else max(unit.square.row, 2)
        for unit in board.troops(PLAYER)
        if unit.card.threatens
    ]
    return situation_at(min(rows, default=None))


def danger(unit: Unit) -> int:
    """How much harm a unit can be expected to do, for comparing one with another."""
    own = unit.damage * (11 - unit.card.to_hit) + unit.penetration if unit.shoots else 0
    return own + (danger(unit.rider) if unit.rider else 0)


class Reading:
    """The player's units as the AI sees them at one moment, by square."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.foes = board.troops(PLAYER)
        self.friends = board.troops(AI)

    def _reaches(self, foe: Unit, square: Square, defence: int) -> bool:
        return hurts(foe, defence) and distance(foe.square, square) <= foe.range + foe.card.move

    def _menacing(self, friends: list[Unit]) -> set[Square]:
        return {
            foe.square
            for foe in self.foes
            for friend in friends
            if self._reaches(foe, friend.square, friend.card.defence)
        }

    @cached_property
    def attackers(self) -> set[Square]:
        """Those that have the HQ in range."""
        hq, defence = self.board.hq(AI), self.board.rules.hq_defence
        return {foe.square for foe in self.foes if hurts(foe, defence) and distance(foe.square, hq) <= foe.range}

    @cached_property
    def threats(self) -> set[Square]:
        """Those that could fire at the HQ in their next turn."""
        hq, defence = self.board.hq(AI), self.board.rules.hq_defence
        return {foe.square for foe in self.foes if self._reaches(foe, hq, defence)}

    def _links(self, seat: Seat, units: list[Unit]) -> list[Unit]:
        """The units whose loss would open a gap in their supply line."""
        depths = [seat.depth(unit.square.row) for unit in units]
        return [
            unit
            for unit, depth in zip(units, depths, strict=True)
            if 1 < depth < max(depths) and depths.count(depth) == 1
        ]

    @cached_property
    def line_breakers(self) -> set[Square]:
        return self._menacing(self._links(AI, self.friends))

    @cached_property
    def intruders(self) -> set[Square]:
        """The potentially dangerous: armed, or carrying troops, and in the AI's half."""
        return {foe.square for foe in self.foes if danger(foe) and foe.square.row <= legal.HALF}

    @cached_property
    def links(self) -> set[Square]:
        return {foe.square for foe in self._links(PLAYER, self.foes)}

    @cached_property
    def hunters(self) -> set[Square]:
        """Those that can hurt the AI's best units."""
        dearest = max((friend.card.cost for friend in self.friends), default=0)
        return self._menacing([friend for friend in self.friends if friend.card.cost == dearest])

    @cached_property
    def by_menace(self) -> list[Unit]:
        """Those that can do harm, the most dangerous first."""
        hq = self.board.hq(AI)
        return sorted(
            (foe for foe in self.foes if danger(foe)),
            key=lambda foe: (
                foe.square not in self.attackers,
                foe.square not in self.threats,
                -danger(foe) if foe.square in self.threats else distance(foe.square, hq),
            ),
        )

    def guns_on(self, unit: Unit) -> list[tuple[Square, int]]:
        """The square and range of each enemy that could hurt this unit."""
        return [(foe.square, foe.range) for foe in self.foes if hurts(foe, unit.card.defence)]


def exposure(guns: list[tuple[Square, int]], square: Square) -> int:
    row, column = square
    return sum(abs(at[0] - row) + abs(at[1] - column) <= most for at, most in guns)


def breaks_supply(others: set[int], start: Square, end: Square) -> int:
    """How many gaps a move adds to the AI's supply line, given the rows that its other units hold."""
    return gaps((*others, end.row)) - gaps((*others, start.row))


def wins(shots: Iterable[Shot], life: int) -> bool:
    """Whether these attacks on the HQ are a winning shot, or together a fair chance of victory."""
    chances = {0: 1.0}
    for shot in shots:
        if shot.damage >= life:
            return True
        after: dict[int, float] = defaultdict(float)
        for dealt, chance in chances.items():
            after[min(dealt + shot.damage, life)] += chance * shot.hits / 100
            after[dealt] += chance * (100 - shot.hits) / 100
        chances = after
    return chances.get(life, 0) >= STORM_CHANCE


@dataclass(frozen=True, slots=True)
class Storm:
    """A turn given to destroying the HQ."""

    posts: dict[Square, Square]
    """Where each unit that takes part fires from."""
    landings: dict[Square, tuple[Square, Square]]
    """For each transport that takes part, where it stops and where its passenger gets off."""
    cards: list[GameCard]


def card_shot(board: Board, card: GameCard) -> Shot | None:
    """What a card could do to the player's HQ this turn."""
    hq = board.hq(PLAYER)
    if not card.ground:
        return raid(board, AI, card, hq) if attacks(card) and card.effect is not Effect.MINES else None
    near = any(board.free(square) and distance(square, hq) <= card.range for square in board.row(AI, 1))
    return aim(board, Unit(AI, card, hq), hq) if near else None


def storm(board: Board, hand: Iterable[GameCard]) -> Storm | None:
    """The units and cards that could destroy the player's HQ this turn, if that is worth trying."""
    hq, life, points = board.hq(PLAYER), board.life(PLAYER), board.ai.points
    plan, shots, taken = Storm({}, {}, []), [], set[Square]()
    troops = sorted(board.troops(AI), key=lambda unit: -max(unit.damage, unit.rider.damage if unit.rider else 0))
    for unit in troops:
        spare = distance(unit.square, hq) - board.speed(unit)
        if spare > max(unit.range, unit.rider.range + 1 if unit.rider else 0):
            continue
        stops = [unit.square, *(square for square in legal.destinations(board, unit) if square not in taken)]
        rider = unit.rider
        if rider and not unit.pinned and legal.may_move(rider) and (shot := aim(board, rider, hq)):
            drops = [
                (stop, drop)
                for stop in stops
                for drop in legal.neighbours(board.columns)[stop]
                if distance(drop, hq) <= rider.range and board.free(drop) and drop not in taken
            ]
            if drops:
                plan.landings[unit.square] = min(drops, key=lambda pair: distance(pair[0], hq))
                taken.update(plan.landings[unit.square])
                stops = [plan.landings[unit.square][0]]
                shots.append(shot)
        posts = [square for square in stops if distance(square, hq) <= unit.range]
        if posts and legal.may_fire(unit) and (shot := aim(board, unit, hq)):
            plan.posts[unit.square] = posts[0]
            taken.add(posts[0])
            shots.append(shot)
    attacks_in_hand = [(card, shot) for card in hand if (shot := card_shot(board, card))]
    for card, shot in sorted(attacks_in_hand, key=lambda pair: (pair[1].damage < life, -pair[1].kills, -pair[1].harm)):
        if card.cost <= points:
            points -= card.cost
            plan.cards.append(card)
            shots.append(shot)
    return plan if wins(shots, life) else None
