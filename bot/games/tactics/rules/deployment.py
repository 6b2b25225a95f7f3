"""Which of its five cards the AI plays, with what equipment, and why. The order in which it looks is data."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate

from bot.games.tactics.rules.attitude import Attitude
from bot.games.tactics.rules.cards import BANNED, Effect, GameCard, Role, Stance, Type
from bot.games.tactics.rules.decisions import OPENING_TURNS, Tie, choose
from bot.rules.dice.source import Dice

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


CardTest = Callable[[GameCard], bool]
CardRank = Callable[[GameCard], tuple[int, ...]]


def dearest(card: GameCard) -> tuple[int, ...]:
    return (card.cost,)


def hardest(card: GameCard) -> tuple[int, ...]:
    return card.damage, card.move, card.cost


def fastest(card: GameCard) -> tuple[int, ...]:
    return card.move, card.cost


@dataclass(frozen=True, slots=True)
class CardPriority:
    """One entry of an order: which cards it takes, and which of them first."""

    reason: Reason
    takes: CardTest
    rank: CardRank = dearest
    load: tuple[Type, ...] = ()
    """What a transport is played with."""
    alone: CardTest | None = None
    """Which of the cards may go without such a load. By default, all unless a load is named."""
    most: bool = False
    """Prefer playing as many cards as the AP allow to playing the best ranked."""
    once: bool = False


def _of(*types: Type) -> CardTest:
    return lambda card: card.type in types


def _infantry(stance: Stance) -> CardTest:
    return lambda card: card.type is Type.INFANTRY and stance in card.stance


def _anything(card: GameCard) -> bool:
    return True


def _defends(card: GameCard) -> bool:
    return card.ground and Stance.DEFENSIVE in card.stance


_RIDERS = (Type.INFANTRY, Type.ARTILLERY)
_FAST = CardPriority(
    Reason.FAST, _of(Type.TANK, Type.TRANSPORT), fastest, _RIDERS, alone=lambda card: card.role is not Role.TRANSPORT
)

SUPPLIES = CardPriority(
    Reason.SUPPLY, lambda card: card.effect is Effect.SUPPLY, lambda card: (card.strength - card.cost,)
)
OPENING = CardPriority(Reason.OPENING, lambda card: card.role is Role.COMMAND)
EARLY_SUPPORT = CardPriority(Reason.STOP_THREAT, lambda card: card.harms_at_once)

BY_ATTITUDE: Mapping[Attitude, tuple[CardPriority, ...]] = {
    # After `EARLY_SUPPORT` and a unit that answers the threat, which depend on the battle.
    Attitude.TOTAL_DEFENCE: (CardPriority(Reason.MAX_UNITS, _defends, most=True),),
    Attitude.DEFENCE: (
        CardPriority(Reason.DEFENSIVE_INFANTRY, _infantry(Stance.DEFENSIVE)),
        CardPriority(Reason.ARTILLERY, _of(Type.ARTILLERY)),
        CardPriority(Reason.MINES, lambda card: card.effect is Effect.MINES),
        CardPriority(Reason.FIGHTER_COVER, lambda card: card.role is Role.FIGHTER),
    ),
    Attitude.REINFORCE: (
        CardPriority(Reason.TANKS, _of(Type.TANK), hardest, most=True),
        CardPriority(Reason.LOADED_TRANSPORT, _of(Type.TRANSPORT), hardest, _RIDERS),
        CardPriority(Reason.ARTILLERY, _of(Type.ARTILLERY), hardest, most=True),
        CardPriority(Reason.AIR_ATTACK, _of(Type.AIRCRAFT)),
    ),
    Attitude.ADVANCE: (_FAST, CardPriority(Reason.AIR_ATTACK, _of(Type.AIRCRAFT))),
    Attitude.TOTAL_ATTACK: (
        CardPriority(Reason.HIT_OBJECTIVE, lambda card: card.effect is Effect.STRIKE or card.type is Type.AIRCRAFT),
        _FAST,
    ),
}

DEFAULT_POOR = tuple(
    CardPriority(Reason.DEFAULT_POOR, takes)
    for takes in (
        lambda card: card.role is Role.GUN,
        _infantry(Stance.OFFENSIVE),
        _infantry(Stance.DEFENSIVE),
        lambda card: card.role is Role.ARMED_TRANSPORT,
        _of(Type.SUPPORT),
    )
)
DEFAULT_RICH = (
    CardPriority(Reason.DEFAULT_RICH, _of(Type.TANK)),
    CardPriority(Reason.DEFAULT_RICH, _of(Type.TRANSPORT), load=(Type.ARTILLERY,), alone=_anything),
    CardPriority(Reason.DEFAULT_RICH, _of(Type.ARTILLERY)),
    # Infantry boards any transport that is still empty, which makes the sheet's "transport with infantry".
    CardPriority(Reason.DEFAULT_RICH, _infantry(Stance.OFFENSIVE)),
    CardPriority(Reason.DEFAULT_RICH, _infantry(Stance.DEFENSIVE)),
    CardPriority(Reason.DEFAULT_RICH, _of(Type.AIRCRAFT)),
    CardPriority(Reason.DEFAULT_RICH, _of(Type.SUPPORT)),
)
LEFT_OVER = (
    CardPriority(Reason.LEFT_OVER, lambda card: card.type is not Type.SUPPORT),
    CardPriority(Reason.LEFT_OVER, _anything),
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


@dataclass(frozen=True, slots=True)
class Play:
    card: GameCard
    reason: Reason
    equipment: tuple[GameCard, ...] = ()
    aboard: int | None = None
    """The index, among the plays, of the transport that carries or tows it."""
    early: bool = False
    """Played as soon as it is turned up, before anything moves."""
    ties: tuple[Tie, ...] = ()

    @property
    def cost(self) -> int:
        return self.card.cost + sum(piece.cost for piece in self.equipment)

    @property
    def gain(self) -> int:
        return self.card.strength if self.card.effect is Effect.SUPPLY else 0


@dataclass(frozen=True, slots=True)
class DeploymentPlan:
    plays: tuple[Play, ...]
    too_dear: tuple[GameCard, ...]
    useless: tuple[GameCard, ...]
    ap: int
    """What is saved for the next turn."""


class Judge:
    """Answers the questions about a card that depend on the battle. The defaults are for one that cannot be seen."""

    guesses = False
    """Whether `finishes` is only a guess. The AI then buys one piece of equipment at most, with the AP left over."""

    def useful(self, card: GameCard, chosen: Sequence[Play]) -> bool:
        """Whether the card would do anything, and has room, once those already chosen are played."""
        return True

    def wins(self, card: GameCard) -> bool:
        return False

    def alarmed(self) -> bool:
        """Whether an enemy is hitting the HQ or the objective, so that cards answer it in any attitude."""
        return False

    def faces(self, card: GameCard) -> bool:
        """Whether this unit could deploy by Facing Units. Of those that could, the hardest hitter goes first."""
        return False

    def counters(self, card: GameCard) -> bool:
        """Whether this unit or aircraft can hurt the enemy that is doing the damage."""
        return card.armed

    def finishes(self, card: GameCard, equipment: GameCard) -> bool:
        """In Total Defence, whether the unit needs this equipment to destroy that enemy."""
        return False


def choose_plays(
    hand: Iterable[GameCard],
    ap: int,
    attitude: Attitude,
    turn: int,
    equipment: Iterable[GameCard],
    dice: Dice,
    judge: Judge | None = None,
) -> DeploymentPlan:
    """Spend the AP. `turn` counts the AI's own turns from 1, and `equipment` is what its side can buy."""
    judge = judge or Judge()
    planner = _Planner(list(hand), ap, attitude, tuple(equipment), dice, judge)
    planner.follow(SUPPLIES, early=True)
    planner.follow(CardPriority(Reason.WINS, judge.wins))
    if turn <= OPENING_TURNS:
        planner.follow(OPENING)
    if attitude is Attitude.TOTAL_DEFENCE:
        planner.follow(EARLY_SUPPORT, early=True)
        planner.follow(
            CardPriority(Reason.STOP_THREAT, judge.counters, _deadliest, once=True), equipped=not judge.guesses
        )
    if judge.alarmed():
        planner.follow(EARLY_SUPPORT)
        planner.follow(CardPriority(Reason.STOP_THREAT, judge.counters, _deadliest))
    for priority in BY_ATTITUDE[attitude]:
        planner.follow(priority, equipped=attitude not in UNITS_BEFORE_EQUIPMENT)
    at_deployment = ap + sum(play.gain - play.cost for play in planner.plays if play.early)
    for priority in DEFAULT_RICH if at_deployment >= RICH else DEFAULT_POOR:
        planner.follow(priority)
    for priority in LEFT_OVER:
        planner.follow(priority)
    for index in range(len(planner.plays)):
        planner.equip(index)
    return DeploymentPlan(
        tuple(planner.plays),
        tuple(card for card in planner.hand if planner.useful(card)),
        tuple(card for card in planner.hand if not planner.useful(card)),
        planner.ap,
    )


def _deadliest(card: GameCard) -> tuple[int, ...]:
    return card.damage, card.penetration, -card.cost


_Option = tuple[GameCard, ...]
"""A card, or a transport and its load."""


def _price(option: _Option) -> int:
    return sum(card.cost for card in option)


def _how_many(cards: Iterable[GameCard], ap: int) -> int:
    return sum(spent <= ap for spent in accumulate(sorted(card.cost for card in cards)))


class _Planner:
    def __init__(
        self, hand: list[GameCard], ap: int, attitude: Attitude, shop: Sequence[GameCard], dice: Dice, judge: Judge
    ) -> None:
        self.hand, self.ap, self.attitude, self.shop, self.dice, self.judge = hand, ap, attitude, shop, dice, judge
        self.plays: list[Play] = []

    def useful(self, card: GameCard, after: Sequence[Play] = ()) -> bool:
        if card.role in BANNED or (card.effect is Effect.SUPPLY and card.strength <= card.cost):
            return False
        return self.judge.useful(card, [*self.plays, *after])

    def follow(self, priority: CardPriority, *, early: bool = False, equipped: bool = False) -> None:
        while options := self._best(priority):
            (card, *load), tie = choose(options, self.dice)
            first = len(self.plays)
            # More move is no use once the units have moved.
            at_once = early or card.effect is Effect.SPEED
            seat = self._seat(card) if priority.reason is Reason.DEFAULT_RICH else None
            self._pay(Play(card, priority.reason, aboard=seat, early=at_once, ties=(tie,) if tie else ()))
            for rider in load:
                self._pay(Play(rider, priority.reason, aboard=first))
            for index in range(first, len(self.plays)) if equipped else ():
                self.equip(index)
            if priority.once:
                return

    def _pay(self, play: Play) -> None:
        self.hand.remove(play.card)
        self.plays.append(play)
        self.ap += play.gain - play.cost

    def _seat(self, card: GameCard) -> int | None:
        full = {play.aboard for play in self.plays}
        return next((at for at, play in enumerate(self.plays) if at not in full and play.card.carries(card)), None)

    def _best(self, priority: CardPriority) -> list[_Option]:
        """The distinct options that the entry ranks first."""
        cards = [card for card in self.hand if card.cost <= self.ap and priority.takes(card) and self.useful(card)]
        options = [option for card in dict.fromkeys(cards) for option in self._options(card, priority)]

        def rank(option: _Option) -> tuple[object, ...]:
            others = list(cards)
            others.remove(option[0])
            room = _how_many(others, self.ap - _price(option)) if priority.most else 0
            return room, option[0].damage * self.judge.faces(option[0]), *map(priority.rank, option)

        ranks = [rank(option) for option in options]
        best = max(ranks, default=())
        return [option for option, ranked in zip(options, ranks, strict=True) if ranked == best]

    def _options(self, card: GameCard, priority: CardPriority) -> list[_Option]:
        loaded: list[_Option] = [
            (card, rider)
            for rider in dict.fromkeys(self.hand)
            if rider.type in priority.load
            and card.carries(rider)
            and card.cost + rider.cost <= self.ap
            and self.useful(rider, [Play(card, priority.reason)])
        ]
        may_go_alone = priority.alone(card) if priority.alone else not priority.load
        return loaded or ([(card,)] if may_go_alone else [])

    def equip(self, index: int) -> None:
        """Buy the dearest piece of each kind that the attitude calls for and the unit still lacks."""
        wanted = EQUIPMENT[self.attitude]
        for stance in wanted:
            play = self.plays[index]
            if len(play.equipment) >= len(wanted):
                return
            pieces = [piece for piece in self.shop if stance in piece.stance and self._suits(play, piece)]
            if pieces:
                dearest = max(piece.cost for piece in pieces)
                piece, tie = choose([piece for piece in pieces if piece.cost == dearest], self.dice)
                ties = (*play.ties, tie) if tie else play.ties
                self.plays[index] = replace(play, equipment=(*play.equipment, piece), ties=ties)
                self.ap -= piece.cost

    def _suits(self, play: Play, piece: GameCard) -> bool:
        card = play.card
        if piece.type is not Type.EQUIPMENT or card.type not in piece.fits or piece in play.equipment:
            return False
        if piece.cost > self.ap or not (card.armed or piece.effect in (None, Effect.COVER, Effect.SPEED)):
            return False
        if self.attitude is not Attitude.TOTAL_DEFENCE:
            return True
        return self.judge.finishes(card, piece) and (play.reason is Reason.STOP_THREAT or not self.judge.guesses)
