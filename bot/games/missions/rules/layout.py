"""A mission's map as geometry: inches on a 6′×4′ table, from its top left corner."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.procedure import Side
from bot.i18n import Text

LENGTH, WIDTH = 72, 48
MID_X, MID_Y = LENGTH // 2, WIDTH // 2

Point = tuple[float, float]
Edge = Literal["top", "bottom", "left", "right"]
Ground = Literal["road", "river", "bridge", "sea", "surf", "beach"]


def _require_on_table(*points: Point) -> None:
    for x, y in points:
        if not (0 <= x <= LENGTH and 0 <= y <= WIDTH):
            raise ValueError(f"({x}, {y}) is off the table")


@dataclass(frozen=True, slots=True)
class Area:
    left: float = 0
    top: float = 0
    right: float = LENGTH
    bottom: float = WIDTH

    def __post_init__(self) -> None:
        _require_on_table((self.left, self.top), (self.right, self.bottom))
        if self.left >= self.right or self.top >= self.bottom:
            raise ValueError(f"{self} is empty")

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Area") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def turned(self) -> "Area":
        """The area turned 180° about the centre of the table."""
        return Area(LENGTH - self.right, WIDTH - self.bottom, LENGTH - self.left, WIDTH - self.top)


@dataclass(frozen=True, slots=True)
class Zone:
    """Where a side deploys. Its name goes `at` a point, or else in the middle."""

    side: Side
    area: Area
    at: Point | None = None
    upright: bool = False
    """Write the name along a narrow zone."""
    stand_off: int = 0
    """How far its teams deploy from every enemy."""
    manned: bool = False
    """At least one platoon must deploy in it."""


@dataclass(frozen=True, slots=True)
class Objectives:
    """Where objectives may go, and who places each."""

    area: Area
    placed_by: tuple[Side, ...]
    at: Point | None = None
    closest: int = 0
    furthest: int | None = None
    """How near together and how far apart one player's objectives in it may be."""


@dataclass(frozen=True, slots=True)
class EntryEdge:
    """A stretch of table edge by which a side comes on. It runs from the left or the top."""

    side: Side
    edge: Edge
    start: float = 0
    end: float | None = None
    label: Text | str | None = None
    """Replaces the usual "reserves". Empty for no label, as on the second stretch of a corner."""
    faces: tuple[int, ...] = ()
    """Those of the die that bring Scattered Reserves on here."""

    def __post_init__(self) -> None:
        _require_on_table(*self.ends)
        if self.ends[0] >= self.ends[1]:
            raise ValueError(f"{self} is empty")

    @property
    def ends(self) -> tuple[Point, Point]:
        if self.edge in ("top", "bottom"):
            y = 0 if self.edge == "top" else WIDTH
            return (self.start, y), (LENGTH if self.end is None else self.end, y)
        x = 0 if self.edge == "left" else LENGTH
        return (x, self.start), (x, WIDTH if self.end is None else self.end)


@dataclass(frozen=True, slots=True)
class Terrain:
    ground: Ground
    area: Area


@dataclass(frozen=True, slots=True)
class Measure:
    """An arrow along or across the table. It is labelled with its own length, so the two cannot disagree."""

    start: Point
    end: Point
    at: Point | None = None

    def __post_init__(self) -> None:
        _require_on_table(self.start, self.end)
        if (self.start[0] == self.end[0]) == (self.start[1] == self.end[1]):
            raise ValueError(f"{self} must run along or across the table")

    @property
    def length(self) -> Inches:
        return Inches(abs(self.end[0] - self.start[0]) + abs(self.end[1] - self.start[1]))


@dataclass(frozen=True, slots=True)
class Note:
    text: Text | str
    at: Point
    width: float = 30
    """It wraps to this many inches."""
    side: Side | None = None
    upright: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """A dashed guide, such as a centre line, or the line on which a side's patrol starts."""

    start: Point
    end: Point
    side: Side | None = None
    barbed: bool = False
    """Drawn as wire: the limit for a side's obstacles."""


Feature = Zone | Objectives | EntryEdge | Terrain | Measure | Note | Line
F = TypeVar("F", bound=Feature)

LONG_CENTRE = Line((0, MID_Y), (LENGTH, MID_Y))
SHORT_CENTRE = Line((MID_X, 0), (MID_X, WIDTH))


@dataclass(frozen=True, slots=True)
class Layout:
    description: Text
    """The whole map in words, for those who cannot see it."""
    features: tuple[Feature, ...]
    quarters: tuple[Area, ...] = ()
    """For Random Deployment, from the die's 1."""
    ambuscade: Area | None = None

    def all(self, kind: type[F]) -> list[F]:
        return [feature for feature in self.features if isinstance(feature, kind)]


def along(y: float, start: float, end: float, at: Point | None = None) -> Measure:
    """A `Measure` parallel to the long edges."""
    return Measure((start, y), (end, y), at)


def across(x: float, start: float, end: float, at: Point | None = None) -> Measure:
    """A `Measure` parallel to the short edges."""
    return Measure((x, start), (x, end), at)


def corner(
    side: Side,
    long: Literal["top", "bottom"],
    short: Literal["left", "right"],
    reach: int,
    label: Text | str | None,
    faces: tuple[int, ...] = (),
) -> tuple[EntryEdge, EntryEdge]:
    """The two stretches of `EntryEdge` that meet at a corner."""
    x = 0 if short == "left" else LENGTH - reach
    y = 0 if long == "top" else WIDTH - reach
    return EntryEdge(side, long, x, x + reach, label, faces), EntryEdge(side, short, y, y + reach, "", faces)
