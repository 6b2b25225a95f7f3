"""Which of its five cards the AI plays, with what equipment, and why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from bot.games.tactics.rules import card_order as order
from bot.games.tactics.rules.attitude import Attitude
from bot.games.tactics.rules.card_order import Reason, Want
from bot.games.tactics.rules.cards import BANNED, Effect, GameCard, Type
from bot.games.tactics.rules.decisions import OPENING_TURNS, Tie, choose
from bot.rules.dice.source import Dice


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
class Plan:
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
) -> Plan:
    """Spend the AP. `turn` counts the AI's own turns from 1, and `equipment` is what its side can buy."""
    judge = judge or Judge()
    planner = _Planner(list(hand), ap, attitude, tuple(equipment), dice, judge)
    planner.follow(order.SUPPLIES, early=True)
    planner.follow(Want(Reason.WINS, judge.wins))
    if turn <= OPENING_TURNS:
        planner.follow(order.OPENING)
    if attitude is Attitude.TOTAL_DEFENCE:
        planner.follow(order.EARLY_SUPPORT, early=True)
        planner.follow(Want(Reason.STOP_THREAT, judge.counters, _deadliest, once=True), equipped=not judge.guesses)
    if judge.alarmed():
        planner.follow(order.EARLY_SUPPORT)
        planner.follow(Want(Reason.STOP_THREAT, judge.counters, _deadliest))
    for want in order.BY_ATTITUDE[attitude]:
        planner.follow(want, equipped=attitude not in order.UNITS_BEFORE_EQUIPMENT)
    at_deployment = ap + sum(play.gain - play.cost for play in planner.plays if play.early)
    for want in order.DEFAULT_RICH if at_deployment >= order.RICH else order.DEFAULT_POOR:
        planner.follow(want)
    for want in order.LEFT_OVER:
        planner.follow(want)
    for index in range(len(planner.plays)):
        planner.equip(index)
    return Plan(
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

    def follow(self, want: Want, *, early: bool = False, equipped: bool = False) -> None:
        while options := self._best(want):
            (card, *load), tie = choose(options, self.dice)
            first = len(self.plays)
            # More move is no use once the units have moved.
            at_once = early or card.effect is Effect.SPEED
            seat = self._seat(card) if want.reason is Reason.DEFAULT_RICH else None
            self._pay(Play(card, want.reason, aboard=seat, early=at_once, ties=(tie,) if tie else ()))
            for rider in load:
                self._pay(Play(rider, want.reason, aboard=first))
            for index in range(first, len(self.plays)) if equipped else ():
                self.equip(index)
            if want.once:
                return

    def _pay(self, play: Play) -> None:
        self.hand.remove(play.card)
        self.plays.append(play)
        self.ap += play.gain - play.cost

    def _seat(self, card: GameCard) -> int | None:
        full = {play.aboard for play in self.plays}
        return next((at for at, play in enumerate(self.plays) if at not in full and play.card.carries(card)), None)

    def _best(self, want: Want) -> list[_Option]:
        """The distinct options that the entry ranks first."""
        cards = [card for card in self.hand if card.cost <= self.ap and want.takes(card) and self.useful(card)]
        options = [option for card in dict.fromkeys(cards) for option in self._options(card, want)]

        def rank(option: _Option) -> tuple[object, ...]:
            others = list(cards)
            others.remove(option[0])
            room = _how_many(others, self.ap - _price(option)) if want.most else 0
            return room, option[0].damage * self.judge.faces(option[0]), *map(want.rank, option)

        ranks = [rank(option) for option in options]
        best = max(ranks, default=())
        return [option for option, ranked in zip(options, ranks, strict=True) if ranked == best]

    def _options(self, card: GameCard, want: Want) -> list[_Option]:
        loaded: list[_Option] = [
            (card, rider)
            for rider in dict.fromkeys(self.hand)
            if rider.type in want.load
            and card.carries(rider)
            and card.cost + rider.cost <= self.ap
            and self.useful(rider, [Play(card, want.reason)])
        ]
        may_go_alone = want.alone(card) if want.alone else not want.load
        return loaded or ([(card,)] if may_go_alone else [])

    def equip(self, index: int) -> None:
        """Buy the dearest piece of each kind that the attitude calls for and the unit still lacks."""
        wanted = order.EQUIPMENT[self.attitude]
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
