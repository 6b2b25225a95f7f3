"""What a scenario is, and our own six. `benchmarks/solo_balance.py` measures their balance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Final, NamedTuple

from pydantic import Field

from bot.errors import Refusal
from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.cards import MAX_CARDS, GameCard, Side
from bot.games.tactics.rules.setup import Square, as_square
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import Domain, Text

_ = Domain("solo")


class Aim(StrEnum):
    """What the attacker must do within the turn limit. Destroying the enemy HQ also wins, for either side."""

    SEIZE = "seize"
    """Begin a turn with a unit on the objective's squares and no enemy on any of them."""
    BREAK_THROUGH = "break-through"
    """Begin a turn with enough units on them."""
    ASSAULT = "assault"
    """Destroy the HQ."""
    ESCORT = "escort"
    """Bring its vital unit to one of the squares. Losing that unit loses the battle."""
    RAID = "raid"
    """Destroy all of the defender's vital units."""


@dataclass(frozen=True, slots=True)
class Objective:
    aim: Aim
    ai_attacks: bool
    turns: Annotated[int, Field(ge=1, le=99)]
    squares: Annotated[tuple[Square, ...], Field(max_length=10)] = ()
    units: Annotated[int, Field(ge=1, le=10)] = 1
    """How many must break through."""
    life: Annotated[int, Field(ge=0, le=30)] = 0
    """If set, each vital unit has this much life, whatever its card, and is never destroyed outright."""

    @property
    def ai(self) -> Ai:
        """The AI is on the offensive when it attacks, and when it hunts a convoy."""
        return Ai.OFFENSIVE if self.ai_attacks != (self.aim is Aim.ESCORT) else Ai.DEFENSIVE


COLUMNS: Final = 10
_STARTER = {card.key: card for card in STARTER}


class StartingPiece(NamedTuple):
    """A unit or a piece of terrain that starts on the board."""

    card: GameCard
    square: Square
    vital: bool = False


@dataclass(frozen=True, slots=True)
class Scenario:
    name: Text
    story: Text
    goal: Text
    """How the player wins and loses, given the objective's `turns` and `units`."""
    orders: Text
    """What the AI does about the objective, for a player who moves its units on a real table."""
    objective: Objective
    terrain: tuple[StartingPiece, ...]
    mine: tuple[StartingPiece, ...]
    theirs: tuple[StartingPiece, ...]


def _squares(names: str) -> tuple[Square, ...]:
    return tuple(square for name in names.split() if (square := as_square(name)))


def _pieces(listed: str) -> tuple[StartingPiece, ...]:
    """From starter cards' keys with their squares: `rifles C5 D5, truck! E6`. A `!` marks vital units."""

    def read() -> Iterator[StartingPiece]:
        for entry in listed.split(","):
            key, _space, names = entry.strip().partition(" ")
            yield from (
                StartingPiece(_STARTER[key.rstrip("!")], square, key.endswith("!")) for square in _squares(names)
            )

    return tuple(read())


SCENARIOS: Mapping[str, Scenario] = {
    "crossroads": Scenario(
        _.lazy("The crossroads"),
        _.lazy("An enemy column needs this junction, and your rearguard is all that stands in its way."),
        _.lazy(
            "Hold the crossroads (⚑) for {turns} turns. You lose if the AI begins a turn with a unit there and you "
            "have none."
        ),
        _.lazy("It makes for the crossroads, stays on it, and fires first at your units there."),
        Objective(Aim.SEIZE, True, 8, _squares("E4 F4")),
        _pieces("building E4, ruin G4, hedge C4 D3 H3, wood B2 I5"),
        _pieces("rifles E4 H6, hmg-team D5, anti-tank-gun F5"),
        _pieces("medium-tank F2, light-tank G2, rifles D2, assault E2, mortar E1"),
    ),
    "bridge": Scenario(
        _.lazy("The bridgehead"),
        _.lazy("The village commands the only bridge for miles. Take it before the engineers blow it."),
        _.lazy("Take the village (⚑) in {turns} turns: begin a turn with a unit there while the AI has none."),
        _.lazy("It occupies the village, keeps within 2 squares of it, and fires first at your units there."),
        Objective(Aim.SEIZE, False, 7, _squares("C2 D2")),
        _pieces("building C2 D2, hedge B3 E3, wood C5 G4, hill H2"),
        _pieces("medium-tank D6, assault C5 E5, rifles B6, mortar C6"),
        _pieces("rifles C2 D2, hmg-team E2"),
    ),
    "breakthrough": Scenario(
        _.lazy("Breakthrough"),
        _.lazy("You are cut off behind a belt of wire. Find a gap and get your men out."),
        _.lazy("Break through in {turns} turns: begin a turn with {units} units on the AI's line (⚑)."),
        _.lazy("It keeps to rows 1–3, and fires first at your units on its line or about to reach it."),
        Objective(Aim.BREAK_THROUGH, False, 7, _squares("A1 B1 C1 D1 E1 F1 G1 H1 I1 J1"), 2),
        _pieces("wire A3 D3 E3 F3 J3, wood B4 I4, ruin C2 H2"),
        _pieces("light-tank B6 I6, half-track H6, assault G5 H5"),
        _pieces("rifles C2 H2, anti-tank-gun E2"),
    ),
    "last-stand": Scenario(
        _.lazy("Last stand"),
        _.lazy("Relief is on its way. Keep your headquarters standing until it comes."),
        _.lazy("Keep your HQ standing for {turns} turns."),
        _.lazy("It closes on your HQ, and every unit that has it in range fires at it."),
        Objective(Aim.ASSAULT, True, 8),
        _pieces("bunker E5, ruin G5, hedge C4 H4, wood B3 I3"),
        _pieces("hmg-team E5, rifles G5, bazooka F6"),
        _pieces("medium-tank E2, light-tank G2, assault F2, mortar D1"),
    ),
    "convoy": Scenario(
        _.lazy("The convoy"),
        _.lazy("One vehicle with the plans aboard must cross the valley, and the enemy knows that it is coming."),
        _.lazy("Bring the marked vehicle to the exit (⚑) in {turns} turns. You lose if it is destroyed."),
        _.lazy("It hunts the marked vehicle, and every unit that can hurt it fires at it."),
        Objective(Aim.ESCORT, False, 7, _squares("J6"), life=4),
        _pieces("wood C5 F5 H4, hedge D4 G3, ruin E3 I5"),
        _pieces("half-track! A6, medium-tank D5, rifles C5, assault F5"),
        _pieces("rifles G2, assault I2, hmg-team J3, medium-tank H1"),
    ),
    "raid": Scenario(
        _.lazy("The battery"),
        _.lazy("Two heavy guns are shelling the beaches. Silence them before the landing."),
        _.lazy("Destroy both marked guns (⚑) in {turns} turns."),
        _.lazy("It keeps within 2 squares of the marked guns, and fires first at your units that can hit them."),
        Objective(Aim.RAID, False, 6),
        _pieces("bunker H1, ruin I1, wood G4 J4 C3, hedge H3 I3"),
        _pieces("assault G5 J5, light-tank H6, flamethrower I6"),
        _pieces("heavy-gun! H1 I1, rifles H2, hmg-team J2"),
    ),
}


def next_scenario(key: str) -> str:
    """The scenario to offer after this one, or after a pitched battle."""
    keys = list(SCENARIOS)
    return keys[(keys.index(key) + 1) % len(keys)] if key in keys else keys[0]


def from_list(pieces: Sequence[StartingPiece], cards: Sequence[GameCard], side: Side) -> list[StartingPiece]:
    """The pieces with a player's own cards: the same card, or a unit of its role and the nearest cost, or else ours."""

    def own(model: GameCard) -> GameCard:
        alike = [card for card in cards if card.role is model.role and card.serves(side)]
        alike = [card for card in alike if card.key == model.key or model.ground]
        return min(alike, key=lambda card: (card.key != model.key, abs(card.cost - model.cost)), default=model)

    return [piece._replace(card=own(piece.card)) for piece in pieces]


def with_starting_pieces(cards: Sequence[GameCard], pieces: Sequence[StartingPiece]) -> tuple[GameCard, ...]:
    """A game's card list, with any of our cards that the pieces need."""
    listed = tuple(dict.fromkeys((*cards, *(piece.card for piece in pieces))))
    if len(listed) > MAX_CARDS or len({card.key for card in listed}) < len(listed):
        raise Refusal(_.lazy("This scenario's units and terrain do not fit in your card list. Add `starter:true`."))
    return listed
