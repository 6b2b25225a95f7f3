"""What a side can do on the board, what an attack needs, and the record of what came of it."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.games.tactics.rules.cards import Effect, GameCard, Role, Type
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit, distance

Key = Annotated[str, Field(max_length=32)]
Small = Annotated[int, Field(ge=-999, le=999)]


class Verb(StrEnum):
    DEPLOY = "deploy"
    """On to a free square, or into a transport."""
    EQUIP = "equip"
    MOVE = "move"
    LOAD = "load"
    UNLOAD = "unload"
    FIRE = "fire"
    MEND = "mend"
    PLAY = "play"
    HOLD = "hold"
    """Only ever reported: a wounded unit of the AI stays put."""


class Action(NamedTuple):
    verb: Verb
    origin: Square | None = None
    target: Square | None = None
    card: GameCard | None = None
    rider: bool = False
    """The equipment is for the target's passenger."""


class ActionOutcome(StrEnum):
    DONE = "done"
    MISS = "miss"
    HIT = "hit"
    DESTROYED = "destroyed"
    SHOT_DOWN = "shot-down"


@dataclass(frozen=True, slots=True)
class Report:
    seat: BoardSeat
    verb: Verb
    card: Key
    """The key of the unit that acted, or of the card played."""
    origin: Square | None = None
    target: Square | None = None
    other: Key = ""
    """The key of the unit that it acted on. An attack with none was on the HQ."""
    outcome: ActionOutcome = ActionOutcome.DONE
    amount: Small = 0
    """The damage dealt or the life restored."""
    cost: Small = 0
    die: Small = 0
    need: Small = 0
    flak: Small = 0
    """The die of the AA gun that fired at an aircraft."""
    rider: Key = ""
    """The passenger of a destroyed transport."""
    rider_lost: bool = False
    why: Key = ""
    """The AI's reason for the square or target."""
    why_card: Key = ""
    """The AI's reason for playing the card."""
    ties: Annotated[tuple[Tie, ...], Field(max_length=8)] = ()


NEVER = 11


class Shot(NamedTuple):
    need: int
    kill: int
    """The d10 that destroys outright, or `NEVER`."""
    damage: int
    life: int
    """What the target has left."""
    flak: int = NEVER
    """The d10 with which an AA gun brings the aircraft down first."""

    @property
    def hits(self) -> int:
        """The chance to hit, in hundredths like `kills`."""
        return (NEVER - self.need) * (self.flak - 1)

    @property
    def kills(self) -> int:
        return self.hits if self.damage >= self.life else (NEVER - self.kill) * (self.flak - 1)

    @property
    def harm(self) -> int:
        """The expected loss of life, in hundredths."""
        return self.kills * self.life + (self.hits - self.kills) * self.damage

    @property
    def hit_chance(self) -> Fraction:
        return Fraction(self.hits, 100)

    @property
    def kill_chance(self) -> Fraction:
        return Fraction(self.kills, 100)


def aim(board: Board, shooter: BoardUnit, target: Square) -> Shot | None:
    """The shot at an enemy unit or HQ, whatever the range, or None if it can do no harm."""
    if not shooter.shoots:
        return None
    card, victim = shooter.card, board.at.get(target)
    need = card.to_hit - shooter.bonus(Effect.ACCURACY)
    if card.type is not Type.AIRCRAFT:
        need -= board.army(shooter.seat).accuracy
    if victim is None:
        defence, kill, life = board.rules.hq_defence, NEVER, board.life(shooter.seat.other)
    else:
        cover = board.shelter(target) + victim.bonus(Effect.COVER)
        defence, kill, life = victim.card.defence, min((card.kill or NEVER) + cover, NEVER), victim.life
        need += cover
        kill = NEVER if victim.hardened else kill
    need = max(min(need, kill), 1)
    return Shot(need, kill, shooter.damage, life) if shooter.penetration >= defence and need < NEVER else None


def raid(board: Board, seat: BoardSeat, card: GameCard, target: Square) -> Shot | None:
    """What an aircraft, mines or a strike would do to a target. The best AA gun in range fires at an aircraft."""
    if card.type is not Type.AIRCRAFT:
        victim = board.at.get(target)
        return Shot(1, NEVER, card.strength, victim.life if victim else board.life(seat.other))
    shot = aim(board, BoardUnit(seat, card, target), target)
    guns = [
        max(unit.card.to_hit - unit.bonus(Effect.ACCURACY), 2)
        for unit in board.troops(seat.other)
        if unit.card.role is Role.ANTI_AIRCRAFT
        and unit.shoots
        and not unit.pinned
        and distance(unit.square, target) <= unit.range
    ]
    return shot and shot._replace(flak=min(guns, default=NEVER))


def shot_of(board: Board, action: Action) -> Shot | None:
    """What a legal action needs, if it is an attack."""
    if action.target is None:
        return None
    if action.verb is Verb.FIRE and action.origin:
        return aim(board, board.at[action.origin], action.target)
    return raid(board, board.active, action.card, action.target) if action.card and attacks(action.card) else None


def attacks(card: GameCard) -> bool:
    """Whether playing the card is an attack."""
    return card.harms_at_once or (card.type is Type.AIRCRAFT and card.armed)
