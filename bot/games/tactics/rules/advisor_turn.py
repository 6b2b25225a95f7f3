"""The AI's turn on a real table, which the bot cannot see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.games.tactics.rules.advisor_state import (
    MAX_AP,
    MAX_TURNS,
    MAX_UNITS,
    AdvisedGame,
    AdvisedUnit,
    Draw,
    LastTurn,
    MovementOrder,
    acting_order,
    in_order,
    movement,
    require_turns_left,
)
from bot.games.tactics.rules.attitude import Attitude, AttitudeRoll, Situation
from bot.games.tactics.rules.cards import Effect, GameCard, Type
from bot.games.tactics.rules.decisions import Placement, Tie, place_unit
from bot.games.tactics.rules.deck import draw
from bot.games.tactics.rules.deployment import DeploymentPlan, Judge, Play, choose_plays
from bot.i18n import Domain
from bot.rules.dice.source import Dice

_ = Domain("solo")

_CLOSE = (Situation.RED_ALERT, Situation.YELLOW_ALERT, Situation.NORMAL)


@dataclass(frozen=True, slots=True)
class TableReport:
    """What the player says of the table."""

    situation: Situation
    supply_broken: bool = False
    extra_ap: int = 0
    draw: Draw = Draw.BOT
    named: tuple[GameCard, ...] = ()
    die: int | None = None
    """The attitude's d10, if it was rolled on the table."""


@dataclass(frozen=True, slots=True)
class PlayedCard:
    play: Play
    unit: AdvisedUnit | None = None
    """The unit that it becomes or, for a repair, the one that it mends."""
    placement: Placement | None = None


@dataclass(frozen=True, slots=True)
class AdvisedTurn:
    report: TableReport
    roll: AttitudeRoll
    saved: int
    """The AP that it began with."""
    moves: tuple[MovementOrder, ...]
    fire: tuple[AdvisedUnit, ...] = ()
    ties: tuple[Tie, ...] = ()
    """The dice that ordered units of equal cost."""
    hand: tuple[GameCard, ...] = ()
    plan: DeploymentPlan | None = None
    played: tuple[PlayedCard, ...] = ()
    reshuffled: bool = False


class _UnseenTableJudge(Judge):
    """Judges a card's use from the situation and the AI's own units."""

    guesses = True

    def __init__(self, table: AdvisedGame, situation: Situation) -> None:
        cards = table.by_key()
        self.units = [cards[unit.card] for unit in table.units]
        self.wounded = sum(unit.wounded for unit in table.units)
        self.situation = situation

    def useful(self, card: GameCard, chosen: Sequence[Play]) -> bool:
        arriving = [play.card for play in chosen if play.card.ground]
        if card.ground:
            return len(self.units) + len(arriving) < MAX_UNITS
        close = self.situation in _CLOSE
        match card.effect:
            case Effect.MINES:
                return close
            case Effect.HINDER:
                return self.situation is not Situation.ATTACK
            case Effect.REPAIR:
                return sum(play.card.effect is Effect.REPAIR for play in chosen) < self.wounded
            case Effect.SPEED:
                return any(unit.move for unit in self.units)
            case Effect.ACCURACY:
                return any(unit.armed for unit in self.units + (arriving if close else []))
        return True

    def finishes(self, card: GameCard, equipment: GameCard) -> bool:
        return equipment.effect in (Effect.FIREPOWER, Effect.PENETRATION)


def play_turn(table: AdvisedGame, report: TableReport, dice: Dice) -> tuple[AdvisedGame, AdvisedTurn]:
    require_turns_left(table)
    if table.turn >= MAX_TURNS:
        raise Refusal(_.lazy("This game has run out of turns. Start another with `/solo new`."))
    roll = AttitudeRoll(report.die or dice.roll(10), report.situation, report.supply_broken, table.setup.ai)
    saved = table.ap
    table = replace(table, turn=table.turn + 1, extra_ap=report.extra_ap, draw=report.draw, last=LastTurn(roll))
    if report.draw is Draw.ORDERS:
        return table, _ordered(table, AdvisedTurn(report, roll, saved, movement(table, roll.attitude, dice)), dice)

    table = replace(table, ap=min(saved + table.setup.purse.income + report.extra_ap, MAX_AP))
    hand, reshuffled, dealt = report.named, False, report.draw is Draw.BOT
    if dealt:
        drawn, cards = draw(table.deck, table.discard, dice), table.by_key()
        hand, reshuffled = tuple(cards[key] for key in drawn.hand), drawn.reshuffled
        table = replace(table, deck=drawn.deck, discard=tuple(sorted(drawn.discard + drawn.hand)))
    moves = movement(table, roll.attitude, dice)
    table, plan, played = _deploy(table, hand, LastTurn(roll, dealt=dealt), dice)
    if dealt and table.discard and not table.deck:
        table, reshuffled = replace(table, deck=table.discard, discard=()), True
    turn = AdvisedTurn(report, roll, saved, moves, hand=hand, plan=plan, played=played, reshuffled=reshuffled)
    return table, _ordered(table, turn, dice)


def _ordered(table: AdvisedGame, turn: AdvisedTurn, dice: Dice) -> AdvisedTurn:
    """Sort movement and fire into one acting order. A unit just deployed aboard a transport does not fire."""
    cards = table.by_key()
    order, ties = acting_order(table, dice)
    loaded = {each.unit for each in turn.played if each.play.aboard is not None}
    fire = tuple(unit for unit in order if cards[unit.card].armed and unit not in loaded)
    moves = tuple(sorted(turn.moves, key=lambda move: order.index(move.unit)))
    return replace(turn, moves=moves, fire=fire, ties=ties)


def take_back(table: AdvisedGame, key: str, dice: Dice) -> tuple[AdvisedGame, DeploymentPlan, tuple[PlayedCard, ...]]:
    """A card that turned out to have no use gives back its AP, which go on the cards that were not played."""
    if table.last is None or key not in table.last.played:
        raise Refusal(_.lazy("That card was not played in the AI's last turn."))
    cards, kept = table.by_key(), list(table.last.played)
    kept.remove(key)
    last = replace(table.last, played=tuple(kept))
    table = replace(table, ap=min(table.ap + cards[key].cost, MAX_AP))
    if cards[key].type is Type.EQUIPMENT:
        buyer = next((unit for unit in reversed(table.units) if key in unit.equipment), None)
        if buyer is None:
            raise Refusal(_.lazy("The unit with that equipment is no longer in play."))
        bare = replace(buyer, equipment=tuple(piece for piece in buyer.equipment if piece != key))
        table = replace(table, units=tuple(bare if unit is buyer else unit for unit in table.units))
    return _deploy(table, [cards[spare] for spare in last.spare], last, dice)


def _deploy(
    table: AdvisedGame, hand: Sequence[GameCard], last: LastTurn, dice: Dice
) -> tuple[AdvisedGame, DeploymentPlan, tuple[PlayedCard, ...]]:
    """Play from a hand that, if it was dealt, is already counted in the piles."""
    judge = _UnseenTableJudge(table, last.roll.situation)
    plan = choose_plays(hand, table.ap, last.roll.attitude, table.turn, table.equipment, dice, judge)
    played = _place(table, plan.plays, last.dealt, dice)
    units = [each.unit for each in played if each.unit and each.play.card.ground]
    deck, discard = list(table.deck), list(table.discard)
    for unit in units if last.dealt else ():
        (discard if unit.card in discard else deck).remove(unit.card)
    spent = tuple(play.card.key for play in plan.plays if not play.card.ground and not play.gain)
    if last.roll.attitude is Attitude.TOTAL_DEFENCE:
        spent += tuple(piece.key for play in plan.plays for piece in play.equipment)
    after = replace(
        table,
        ap=min(plan.ap, MAX_AP),
        deck=tuple(deck),
        discard=tuple(discard),
        units=(*table.units, *units),
        deployed=table.deployed + len(units),
        last=replace(last, played=last.played + spent, spare=tuple(card.key for card in plan.too_dear)),
    )
    return after, plan, played


def _place(table: AdvisedGame, plays: Sequence[Play], dealt: bool, dice: Dice) -> tuple[PlayedCard, ...]:
    cards = table.by_key()
    free = set(range(1, table.setup.columns + 1))
    cover = [
        square.column for key, square in table.terrain if square.row <= 3 and cards[key].effect is not Effect.OBSTACLE
    ]
    patients = iter(in_order(table, (unit for unit in table.units if unit.wounded)))
    number = table.deployed
    played: list[PlayedCard] = []
    for play in plays:
        if not play.card.ground:
            played.append(PlayedCard(play, next(patients) if play.card.effect is Effect.REPAIR else None))
            continue
        number += 1
        carrier = None if play.aboard is None else played[play.aboard].unit
        equipment = tuple(piece.key for piece in play.equipment)
        # The player applies Facing Units, so the column rolled here is for when no enemy can be faced.
        placement = None if carrier else place_unit(play.card, table.turn, free, cover, (), dice)
        aboard = carrier.number if carrier else None
        column = placement.column if placement else carrier.column if carrier else None
        unit = AdvisedUnit(number, play.card.key, equipment, aboard=aboard, dealt=dealt, column=column, turn=table.turn)
        free -= {column} if column else set()
        played.append(PlayedCard(play, unit, placement))
    return tuple(played)
