"""What happened in a run of a turn, a beat at a time, for the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.games.skirmish.rules.map.movement import Move
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads.harm import Change
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.state import Action, DueTest

Loss = Literal["unable", "gone", "unseen", "nobody", "short"]
"""Why an action came to nothing."""


@dataclass(frozen=True, slots=True)
class Began:
    number: int


@dataclass(frozen=True, slots=True)
class Chose:
    """A side's decision that names no unit."""

    side: int
    what: Literal["first", "second", "let-go", "blind", "pass"]
    """`blind` is no decision: none of its units saw the action."""


@dataclass(frozen=True, slots=True)
class Declared:
    action: Action
    reaction: bool


@dataclass(frozen=True, slots=True)
class Moved:
    unit: Unit
    move: Move


@dataclass(frozen=True, slots=True)
class Lost:
    unit: Unit
    why: Loss


@dataclass(frozen=True, slots=True)
class Tested:
    test: DueTest
    """With the faces from before this run, and all its answers."""
    result: Result
    dice: int
    """How many were rolled in this run, those that picked who was hit included."""
    before: Skirmish
    after: Skirmish
    changes: Sequence[Change] = ()
    notes: Sequence[str] = ()


Beat = Began | Chose | Declared | Moved | Lost | Tested
