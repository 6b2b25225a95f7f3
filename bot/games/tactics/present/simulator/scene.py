"""What a picture of the board shows, apart from any game. Rows and columns count from 1, row 1 being the AI's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Spot = tuple[int, int]
"""Row and column."""

Look = Literal["wood", "building", "ruin", "hill", "hedge", "works", "wire", "barrier"]


@dataclass(frozen=True, slots=True)
class Ground:
    spot: Spot
    look: Look = "works"
    label: str = ""


@dataclass(frozen=True, slots=True)
class Counter:
    spot: Spot
    ai: bool
    glyph: str
    life: int
    wounds: int = 0
    cargo: str | None = None
    """The glyph of what it carries or tows."""
    equipped: bool = False
    pinned: bool = False
    spent: bool = False
    """Has nothing left to do this turn."""
    vital: bool = False


@dataclass(frozen=True, slots=True)
class Arrow:
    kind: Literal["move", "hit", "miss", "kill", "arrive"]
    start: Spot | None
    """None for what comes from off the board."""
    end: Spot


@dataclass(frozen=True, slots=True)
class Camp:
    """One side's headquarters and its strip above or below the board."""

    name: str
    spot: Spot
    """In the row before the first or after the last, it is behind the line and two columns wide."""
    life: int
    full_life: int
    points: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    columns: int = 10
    rows: int = 6
    numbered: bool = False
    """Number the columns, as a die names them, in place of lettering them."""
    ground: Sequence[Ground] = ()
    objective: Sequence[Spot] = ()
    counters: Sequence[Counter] = ()
    arrows: Sequence[Arrow] = ()
    ai: Camp | None = None
    player: Camp | None = None
    captions: tuple[str, str] = ("", "")
    """What the strips say where there are no camps."""
    selected: Spot | None = None
    offered: Sequence[tuple[Spot, str]] = ()
    """Squares that the player may choose, each with a short tag."""
