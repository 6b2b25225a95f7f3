"""What a scenario is fought for. A game stores its own copy, so it keeps the terms that it began with."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.setup import Square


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

    @property
    def ai(self) -> Ai:
        """The AI is on the offensive when it attacks, and when it hunts a convoy."""
        return Ai.OFFENSIVE if self.ai_attacks != (self.aim is Aim.ESCORT) else Ai.DEFENSIVE
