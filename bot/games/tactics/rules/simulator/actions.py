"""What a side can do on the board, and the record of what came of it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.setup import Square
from bot.games.tactics.rules.simulator.state import BoardSeat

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


class Outcome(StrEnum):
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
    outcome: Outcome = Outcome.DONE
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
