"""What the advisor keeps of a game on a real table: its start, its bid, and the AI's units with their orders."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.errors import Refusal
from bot.games.tactics.rules.attitude import ORDERS, Ai, Attitude, AttitudeRoll, Goal
from bot.games.tactics.rules.cards import MAX_CARDS, GameCard, Role, Side, Type
from bot.games.tactics.rules.decisions import Tie, by_cost, falls_back, roll_order
from bot.games.tactics.rules.deck import HAND, BuiltDeck, build_deck
from bot.games.tactics.rules.scenarios import SCENARIOS, Aim, Objective, from_list, with_starting_pieces
from bot.games.tactics.rules.setup import (
    MAX_TERRAIN,
    ROWS,
    Bid,
    Placed,
    Setup,
    Square,
    draw_terrain,
    place_terrain,
    roll_bid,
)
from bot.i18n import Domain
from bot.rules.dice.source import Dice
from bot.rules.ending import Ending

_ = Domain("solo")

MAX_UNITS = 25
MAX_AP = 999
MAX_EXTRA_AP = 20
MAX_TURNS = 9999
_MAX_DEPLOYED = 10**6

Keys = tuple[str, ...]


class Draw(StrEnum):
    """Where the AI's five cards come from."""

    BOT = "bot"
    NAMED = "named"
    """The player turns them up from a real deck and names them."""
    ORDERS = "orders"
    """The player runs its cards and AP, and only wants the attitude's orders."""


@dataclass(frozen=True, slots=True)
class AdvisedUnit:
    number: Annotated[int, Field(ge=1)]
    card: str
    equipment: Annotated[tuple[str, ...], Field(max_length=2)] = ()
    wounded: bool = False
    aboard: int | None = None
    """The number of its transport."""
    dealt: bool = True
    """It came from the bot's deck, and goes back to those discards."""
    column: Annotated[int, Field(ge=1, le=10)] | None = None
    """Where it was sent to deploy, which tells it from a copy."""
    vital: bool = False
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    """The AI's turn in which it deployed, which tells it from a copy of the same column. 0 if it was not played."""


@dataclass(frozen=True, slots=True)
class LastTurn:
    """What is kept of the AI's last turn, so that `take_back` can refund a useless card and spend its AP again."""

    roll: AttitudeRoll
    played: Keys = ()
    """The support cards and aircraft, and equipment that Total Defence bought on a guess."""
    spare: Keys = ()
    dealt: bool = True


@dataclass(frozen=True, slots=True)
class AdvisedGame:
    player: Annotated[int, Field(ge=1, lt=2**63)]
    setup: Setup
    side: Side
    """The player's side."""
    cards: Annotated[tuple[GameCard, ...], Field(max_length=MAX_CARDS)]
    """The game's own copy of the AI's side of the list."""
    deck: Keys
    ap: Annotated[int, Field(ge=0, le=MAX_AP)]
    discard: Keys = ()
    units: Annotated[tuple[AdvisedUnit, ...], Field(max_length=MAX_UNITS)] = ()
    deployed: Annotated[int, Field(ge=0)] = 0
    """The last number given to a unit."""
    draw: Draw = Draw.BOT
    bid: Bid | None = None
    terrain: Annotated[tuple[tuple[str, Square], ...], Field(max_length=MAX_TERRAIN)] = ()
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    """How many turns the AI has played."""
    extra_ap: Annotated[int, Field(ge=0, le=MAX_EXTRA_AP)] = 0
    """The AI's extra AP a turn, as the player last reported it."""
    last: LastTurn | None = None
    ending: Ending | None = None

    objective: Objective | None = None
    borrowed: Annotated[int, Field(ge=0, le=MAX_CARDS)] = 0
    """How many of the last `cards` are ours, lent for a scenario that the player's list could not set out."""
    helped: bool = False
    """The player has used undo or a correction."""

    def __post_init__(self) -> None:
        if self.setup.scenario not in (SCENARIOS if self.objective else ("",)):
            raise ValueError("no such scenario")
        rows = range(1, ROWS + 1) if self.objective else (2, 3)
        cards, units = self.by_key(), {unit.number: unit for unit in self.units}
        used = {*self.deck, *self.discard, *(key for key, _square in self.terrain)}
        used.update(key for unit in self.units for key in (unit.card, *unit.equipment))
        used.update((*self.last.played, *self.last.spare) if self.last else ())
        if len(cards) < len(self.cards) or not used <= cards.keys():
            raise ValueError("a card is listed twice, or not at all")
        if len(units) < len(self.units) or max(units, default=0) > self.deployed:
            raise ValueError("the units are misnumbered")
        for unit in self.units:
            carrier = units.get(unit.aboard or 0)
            carried = unit.aboard is None or (carrier and cards[carrier.card].carries(cards[unit.card]))
            if not (cards[unit.card].ground and carried):
                raise ValueError("a unit cannot be in play like that")
        if any(row not in rows or not 1 <= column <= self.setup.columns for _key, (row, column) in self.terrain):
            raise ValueError("terrain is out of place")
        if self.last and self.last.dealt and Counter(self.last.spare) - Counter(self.deck + self.discard):
            raise ValueError("a spare card is in neither pile")
        # Checked here, and not only on loading, so that no step can store a game that would not open again.
        dealt = len(self.deck) + len(self.discard) + sum(unit.dealt for unit in self.units)
        if dealt > MAX_CARDS or self.deployed > _MAX_DEPLOYED:
            raise ValueError("there are too many cards")
        if self.last and len(self.last.played) + len(self.last.spare) > HAND:
            raise ValueError("the last hand was too large")
        if self.turn and not self.started:
            raise ValueError("turns were played before the bid")

    def by_key(self) -> dict[str, GameCard]:
        return {card.key: card for card in self.cards}

    @property
    def started(self) -> bool:
        """The bid has been made, or it is a scenario, which has none."""
        return bool(self.bid or self.objective)

    @property
    def listed(self) -> tuple[GameCard, ...]:
        """The AI's side of the list that the game was started with."""
        return self.cards[: len(self.cards) - self.borrowed]

    def numbers(self, unit: AdvisedUnit) -> GameCard:
        """A unit's card with its equipment."""
        cards = self.by_key()
        return cards[unit.card].equipped(cards[key] for key in unit.equipment)

    @property
    def equipment(self) -> list[GameCard]:
        return [card for card in self.cards if card.type is Type.EQUIPMENT]


def new_table(
    player: int, setup: Setup, cards: Sequence[GameCard], draw: Draw, dice: Dice
) -> tuple[AdvisedGame, BuiltDeck]:
    side = setup.player_side(dice)
    own = tuple(card for card in cards if card.serves(side.other))
    built = build_deck(own, side.other, setup.counts, dice)
    deck = tuple(card.key for card in built.cards)
    if (scenario := SCENARIOS.get(setup.scenario)) is None:
        return AdvisedGame(player, setup, side, own, deck, setup.purse.start, draw=draw), built
    terrain, troops = (from_list(pieces, own, side.other) for pieces in (scenario.terrain, scenario.theirs))
    listed = with_starting_pieces(own, [*terrain, *troops])
    units = tuple(
        AdvisedUnit(number, piece.card.key, dealt=False, column=piece.square.column, vital=piece.vital)
        for number, piece in enumerate(troops, 1)
    )
    return AdvisedGame(
        player,
        setup,
        side,
        listed,
        deck,
        setup.purse.start,
        units=units,
        deployed=len(units),
        draw=draw,
        terrain=tuple((piece.card.key, piece.square) for piece in terrain),
        objective=scenario.objective,
        borrowed=len(listed) - len(own),
    ), built


def place_bid(table: AdvisedGame, amount: int, dice: Dice) -> tuple[AdvisedGame, tuple[Placed, ...]]:
    require_no_bid(table)
    bid = roll_bid(amount, dice)
    placed = place_terrain(draw_terrain(table.cards, table.side.other, bid.ai, dice), table.setup.columns, dice)
    terrain = tuple((piece.card.key, piece.square) for piece in placed)
    return replace(table, bid=bid, terrain=terrain, ap=max(table.ap - bid.ai, 0)), placed


def require_no_bid(table: AdvisedGame) -> None:
    if table.objective:
        raise Refusal(_.lazy("A scenario has no bid. Play your turn, and then `/solo turn` plays the AI's."))
    if table.bid:
        raise Refusal(_.lazy("The bid is over, and no more terrain can be placed. `/solo turn` plays the AI's turn."))


def require_bid(table: AdvisedGame) -> None:
    if not table.started:
        raise Refusal(_.lazy("The bid comes first: use `/solo bid`."))


def require_turns_left(table: AdvisedGame) -> None:
    require_bid(table)
    if table.objective and table.turn >= table.objective.turns:
        raise Refusal(_.lazy("The scenario's last turn has been played. Say who won with `/game result`."))


class Mark(StrEnum):
    WOUNDED = "wounded"
    HEALED = "healed"
    DESTROYED = "destroyed"
    DISMOUNTED = "dismounted"


def mark(table: AdvisedGame, number: int, card: str, change: Mark) -> AdvisedGame:
    """Record a change to a unit. `card` must match too: after an undo, its number may be another unit's."""
    unit = next((unit for unit in table.units if (unit.number, unit.card) == (number, card)), None)
    if unit is None:
        raise Refusal(
            _.lazy("Unit #{number} is no longer in play. `/solo status` lists those that are.", number=number)
        )
    if change is Mark.DESTROYED:
        others = (other for other in table.units if other is not unit)
        units = tuple(replace(other, aboard=None) if other.aboard == number else other for other in others)
        return replace(table, units=units, discard=tuple(sorted(table.discard + (card,) * unit.dealt)))
    marked = replace(unit, aboard=None) if change is Mark.DISMOUNTED else replace(unit, wounded=change is Mark.WOUNDED)
    if marked == unit:
        raise Refusal(_.lazy("Unit #{number} is already marked so. `/solo status` has fresh menus.", number=number))
    return replace(table, units=tuple(marked if other is unit else other for other in table.units))


def correct(table: AdvisedGame, ap: int, added: Sequence[GameCard]) -> AdvisedGame:
    """Set the AP, and add units that stand on the table without having been played here."""
    if len(table.units) + len(added) > MAX_UNITS:
        raise Refusal(_.lazy("I keep at most {most} units. Mark the destroyed ones first.", most=MAX_UNITS))
    units = (AdvisedUnit(number, card.key, dealt=False) for number, card in enumerate(added, table.deployed + 1))
    return replace(table, ap=ap, units=(*table.units, *units), deployed=table.deployed + len(added), helped=True)


class Duty(StrEnum):
    """What takes the place of the attitude's movement."""

    FALL_BACK = "fall-back"
    HOLD = "hold"
    MEND = "mend"
    DISMOUNT = "dismount"
    """A medic or mechanic gets off its transport to reach the wounded."""
    IMMOBILE = "immobile"
    OBJECTIVE = "objective"


@dataclass(frozen=True, slots=True)
class MovementOrder:
    unit: AdvisedUnit
    order: Goal | Duty
    die: int | None = None
    toward: tuple[AdvisedUnit, ...] = ()
    """The nearest of these: its patients, or those who could mend it."""


def in_order(table: AdvisedGame, units: Iterable[AdvisedUnit]) -> list[AdvisedUnit]:
    cards = table.by_key()
    return by_cost(units, lambda unit: cards[unit.card])


def objective_leads(table: AdvisedGame, attitude: Attitude) -> bool:
    """Whether a scenario's objective takes the place of the attitude's own ground, as it does on the board."""
    objective = table.objective
    if objective is None or objective.aim is Aim.BREAK_THROUGH:
        return False
    return objective.ai is Ai.DEFENSIVE or ORDERS[attitude].row >= ROWS // 2


def movement(table: AdvisedGame, attitude: Attitude, dice: Dice) -> tuple[MovementOrder, ...]:
    """An order for each unit that can act for itself, dearest first."""
    cards, orders = table.by_key(), ORDERS[attitude]

    def move(unit: AdvisedUnit) -> MovementOrder | None:
        card = cards[unit.card]
        others = [other for other in table.units if other is not unit]
        patients = tuple(other for other in others if other.wounded and card.mends(cards[other.card]))
        if unit.aboard:
            return MovementOrder(unit, Duty.DISMOUNT, toward=patients) if patients else None
        if not card.move:
            return MovementOrder(unit, Duty.IMMOBILE)
        if unit.wounded:
            die = dice.roll(10)
            menders = tuple(other for other in others if cards[other.card].mends(card))
            return (
                MovementOrder(unit, Duty.FALL_BACK, die, menders)
                if falls_back(die)
                else MovementOrder(unit, Duty.HOLD, die)
            )
        if patients:
            return MovementOrder(unit, Duty.MEND, toward=patients)
        if objective_leads(table, attitude) and card.role not in (Role.COMMAND, Role.MEDIC, Role.MECHANIC):
            return MovementOrder(unit, Duty.OBJECTIVE)
        return MovementOrder(unit, orders.armed if card.armed else orders.unarmed)

    return tuple(filter(None, map(move, in_order(table, table.units))))


def acting_order(table: AdvisedGame, dice: Dice) -> tuple[tuple[AdvisedUnit, ...], tuple[Tie, ...]]:
    """Dearest first. Dice put different cards of one cost in order, and copies of a card act together."""
    cards = table.by_key()
    order, ties = roll_order((cards[unit.card] for unit in table.units), dice)
    return tuple(unit for card in order for unit in table.units if unit.card == card.key), ties
