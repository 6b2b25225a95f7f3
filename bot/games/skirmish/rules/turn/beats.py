"""The beats that report a turn: each thing that happened in it, in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.games.skirmish.rules.map.movement import MoveMade
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads.harm import Change
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.state import Action, DueTest
from bot.i18n import Text
from bot.tabletop.rules.model import Point

Loss = Literal["unable", "gone", "unseen", "nobody", "friend", "short"]
"""Why an action came to nothing."""
Marker = Literal["emptied", "spent", "reloaded", "prone", "stood", "boarded", "dismounted", "recovered", "bailed"]
Override = Literal[
    "shaken", "empty", "prone", "target", "friend", "arrived", "needless", "stranded", "impossible", "reacted",
    "fallen", "late",
]  # fmt: skip
"""Why an order did not run as written. `stranded` is a vehicle that cannot move."""
Stop = Literal["impossible", "unordered", "leader", "attacked", "always", "rerolls", "initiative", "by-hand"]
"""Why orders stopped for their player. It names no unit."""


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
    move: MoveMade
    forced: bool = False
    """It ran out of control, or was pushed."""


@dataclass(frozen=True, slots=True)
class Changed:
    """A marker that was set with no test."""

    unit: Unit
    what: Marker


@dataclass(frozen=True, slots=True)
class Blasted:
    """It follows the roll to hit. The blast table follows it, once for each unit that is caught."""

    unit: Unit
    """Who fired."""
    aimed: Point | None
    landed: Point | None
    """Both are None without a map."""
    radius_cm: int
    dice: int = 0
    """How many were rolled for its drift: none, or the two of `drift`."""
    drift: tuple[int, int] | None = None
    """A d10 of centimetres, then a d12 for the hour on a clock face, with 12 to the north."""
    caught: tuple[Unit, ...] = ()


@dataclass(frozen=True, slots=True)
class Swerved:
    """A vehicle ran out of control. On a map its forced move follows, and then any collision."""

    unit: Unit
    cm: int
    faces: tuple[int, ...] = ()
    """The d6 that were rolled for it: none if its damage had already thrown them."""
    into: Unit | str | None = None
    """The unit, or the key of the terrain, that it ran into."""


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

    @property
    def cover(self) -> str | None:
        """For a shot on a map: the terrain whose cover it went through."""
        return cover if isinstance(cover := self.test.request.cover, str) else None


@dataclass(frozen=True, slots=True)
class Skipped:
    """An order that its side went on without. It is as secret as the order, and is never logged."""

    action: Action
    why: Text


@dataclass(frozen=True, slots=True)
class Overridden:
    """A default took the place of an order or, with nothing `done`, dropped it."""

    ordered: Action
    done: Action | None
    why: Override


@dataclass(frozen=True, slots=True)
class Stopped:
    """A side's orders stopped for its player."""

    side: int
    why: Stop


Beat = Began | Chose | Declared | Moved | Changed | Blasted | Swerved | Lost | Tested | Skipped | Overridden | Stopped
