"""The end of a game that was not fought to the last piece."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

MAX_POINTS = 999

Why = Literal["conceded", "recorded", "objective", "turn-limit"]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]


@dataclass(frozen=True, slots=True)
class Ending:
    winner: Annotated[int, Field(ge=0, le=1)] | None
    """The seat that won, or None for a draw. In a solo game seat 1 is the AI's."""
    why: Why
    points: tuple[Points, Points] | None = None
    """By seat."""
