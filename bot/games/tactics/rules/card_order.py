"""The order in which the AI looks for cards to play, as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.games.tactics.rules.attitude import Attitude
from bot.games.tactics.rules.cards import Effect, GameCard, Role, Stance, Type

RICH = 5
"""With this many AP or more the AI follows `DEFAULT_RICH`, and with fewer `DEFAULT_POOR`."""


class Reason(StrEnum):
    """Why a card was played."""

    WINS = "wins"
    SUPPLY = "supply"
    OPENING = "opening"
    STOP_THREAT = "stop-threat"
    MAX_UNITS = "most-units"
    DEFENSIVE_INFANTRY = "defensive-infantry"
    ARTILLERY = "artillery"
    MINES = "mines"
    FIGHTER_COVER = "fighter-cover"
    TANKS = "tanks"
    LOADED_TRANSPORT = "loaded-transport"
    AIR_ATTACK = "air-attack"
    FAST = "fast"
    HIT_OBJECTIVE = "hit-objective"
    DEFAULT_POOR = "default-poor"
    DEFAULT_RICH = "default-rich"
    LEFT_OVER = "left-over"


Test = Callable[[GameCard], bool]
Rank = Callable[[GameCard], tuple[int, ...]]


def dearest(card: GameCard) -> tuple[int, ...]:
    return (card.cost,)


def hardest(card: GameCard) -> tuple[int, ...]:
    return card.damage, card.move, card.cost


def fastest(card: GameCard) -> tuple[int, ...]:
    return card.move, card.cost


@dataclass(frozen=True, slots=True)
class Want:
    """One entry of an order: which cards it takes, and which of them first."""

    reason: Reason
    takes: Test
    rank: Rank = dearest
    load: tuple[Type, ...] = ()
    """What a transport is played with."""
    alone: Test | None = None
    """Which of the cards may go without such a load. By default, all unless a load is named."""
    most: bool = False
    """Prefer playing as many cards as the AP allow to playing the best ranked."""
    once: bool = False


def _of(*types: Type) -> Test:
    return lambda card: card.type in types


def _infantry(stance: Stance) -> Test:
    return lambda card: card.type is Type.INFANTRY and stance in card.stance


def _anything(card: GameCard) -> bool:
    return True


def _defends(card: GameCard) -> bool:
    return card.ground and Stance.DEFENSIVE in card.stance


_RIDERS = (Type.INFANTRY, Type.ARTILLERY)
_FAST = Want(
    Reason.FAST, _of(Type.TANK, Type.TRANSPORT), fastest, _RIDERS, alone=lambda card: card.role is not Role.TRANSPORT
)

SUPPLIES = Want(Reason.SUPPLY, lambda card: card.effect is Effect.SUPPLY, lambda card: (card.strength - card.cost,))
OPENING = Want(Reason.OPENING, lambda card: card.role is Role.COMMAND)
EARLY_SUPPORT = Want(Reason.STOP_THREAT, lambda card: card.harms_at_once)

BY_ATTITUDE: Mapping[Attitude, tuple[Want, ...]] = {
    # After `EARLY_SUPPORT` and a unit that answers the threat, which depend on the battle.
    Attitude.TOTAL_DEFENCE: (Want(Reason.MAX_UNITS, _defends, most=True),),
    Attitude.DEFENCE: (
        Want(Reason.DEFENSIVE_INFANTRY, _infantry(Stance.DEFENSIVE)),
        Want(Reason.ARTILLERY, _of(Type.ARTILLERY)),
        Want(Reason.MINES, lambda card: card.effect is Effect.MINES),
        Want(Reason.FIGHTER_COVER, lambda card: card.role is Role.FIGHTER),
    ),
    Attitude.REINFORCE: (
        Want(Reason.TANKS, _of(Type.TANK), hardest, most=True),
        Want(Reason.LOADED_TRANSPORT, _of(Type.TRANSPORT), hardest, _RIDERS),
        Want(Reason.ARTILLERY, _of(Type.ARTILLERY), hardest, most=True),
        Want(Reason.AIR_ATTACK, _of(Type.AIRCRAFT)),
    ),
    Attitude.ADVANCE: (_FAST, Want(Reason.AIR_ATTACK, _of(Type.AIRCRAFT))),
    Attitude.TOTAL_ATTACK: (
        Want(Reason.HIT_OBJECTIVE, lambda card: card.effect is Effect.STRIKE or card.type is Type.AIRCRAFT),
        _FAST,
    ),
}

DEFAULT_POOR = tuple(
    Want(Reason.DEFAULT_POOR, takes)
    for takes in (
        lambda card: card.role is Role.GUN,
        _infantry(Stance.OFFENSIVE),
        _infantry(Stance.DEFENSIVE),
        lambda card: card.role is Role.ARMED_TRANSPORT,
        _of(Type.SUPPORT),
    )
)
DEFAULT_RICH = (
    Want(Reason.DEFAULT_RICH, _of(Type.TANK)),
    Want(Reason.DEFAULT_RICH, _of(Type.TRANSPORT), load=(Type.ARTILLERY,), alone=_anything),
    Want(Reason.DEFAULT_RICH, _of(Type.ARTILLERY)),
    # Infantry boards any transport that is still empty, which makes the sheet's "transport with infantry".
    Want(Reason.DEFAULT_RICH, _infantry(Stance.OFFENSIVE)),
    Want(Reason.DEFAULT_RICH, _infantry(Stance.DEFENSIVE)),
    Want(Reason.DEFAULT_RICH, _of(Type.AIRCRAFT)),
    Want(Reason.DEFAULT_RICH, _of(Type.SUPPORT)),
)
LEFT_OVER = (
    Want(Reason.LEFT_OVER, lambda card: card.type is not Type.SUPPORT),
    Want(Reason.LEFT_OVER, _anything),
)

EQUIPMENT: Mapping[Attitude, tuple[Stance, ...]] = {
    Attitude.TOTAL_DEFENCE: (Stance.OFFENSIVE,),
    Attitude.DEFENCE: (Stance.DEFENSIVE,),
    Attitude.REINFORCE: (Stance.OFFENSIVE, Stance.DEFENSIVE),
    Attitude.ADVANCE: (Stance.OFFENSIVE,),
    Attitude.TOTAL_ATTACK: (Stance.OFFENSIVE,),
}
"""One piece of each, for a unit. In Total Defence, only a piece that would finish the enemy."""
UNITS_BEFORE_EQUIPMENT = (Attitude.TOTAL_DEFENCE, Attitude.REINFORCE)
"""These attitudes want as many units as possible, so they buy equipment only with what is left."""
