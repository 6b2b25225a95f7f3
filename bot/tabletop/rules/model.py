"""A table with its terrain, pieces and markers. Imported games are checked against these types.

Lengths are in the table's units. A point is across and down from the top left corner.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.engine.rules import Seat
from bot.i18n import Domain, Text
from bot.markup import tidy
from bot.rules.caching import cached_by_identity
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

MAX_PIECES = 200
MAX_FEATURES = 150
MAX_CORNERS = 2000
MAX_LAPS = 10
"""Of all the terrain together: its points, and how many times its outlines would go round the table's edge.

Sight and moves cost what these allow. The fullest of our layouts has 760 and 4.5. A stored table may have more.
"""
MAX_ZONES = 12
MAX_TRAILS = 200
MAX_NAME = 40
MAX_MARKER = 20
MAX_MARKERS = 6
MAX_OUTLINE = 64
MAX_ZONE_OUTLINE = 400
MAX_PATH = 12
MIN_SQUARES = 2
MAX_SQUARES = 26
"""Along either side of the table: one for each letter."""

Units = Literal["cm", "in"]
Symbol = Literal[
    "infantry", "leader", "team", "gun", "vehicle", "tank", "objective", "marker",
    "rifle", "scoped-rifle", "pistol", "submachine-gun", "assault-rifle", "machine-gun", "mortar", "launcher", "flame",
    "grenade", "medic", "radio", "motorcycle", "halftrack", "armoured-car",
]  # fmt: skip
"""Players choose among the first eight. A game may give its own pieces any."""

SQUARE: dict[Units, int] = {"cm": 10, "in": 4}
CENTIMETRES: dict[Units, float] = {"cm": 1, "in": 2.54}

Length = Annotated[float, Field(ge=0, le=MAX_SQUARES * SQUARE["cm"], allow_inf_nan=False)]
Point = tuple[Length, Length]
Outline = Annotated[tuple[Point, ...], Field(min_length=3, max_length=MAX_ZONE_OUTLINE)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy)]
Marker = Annotated[str, Field(min_length=1, max_length=MAX_MARKER), AfterValidator(tidy)]
PieceId = Annotated[str, Field(pattern=r"^[a-z0-9.-]{1,12}$")]


@dataclass(frozen=True, slots=True)
class Feature:
    """A piece of terrain."""

    id: Count
    kind: str
    """A key of `TERRAIN_KINDS`."""
    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=MAX_OUTLINE)]
    """An area's corners, without the first again at the end, or a line's path."""
    name: Name = ""
    author: Seat | None = None
    """The seat that typed its name, for erasure."""
    width: Annotated[float, Field(ge=0, le=40, allow_inf_nan=False)] = 0
    """Of a line that is not as wide as its kind usually is."""

    def __post_init__(self) -> None:
        if self.kind not in TERRAIN_KINDS:
            raise ValueError("no such terrain")
        if len(set(self.points)) < (2 if self.linear else 3):
            raise ValueError("a line needs two points and an area three")

    @property
    def linear(self) -> bool:
        return TERRAIN_KINDS[self.kind].linear

    def width_in(self, units: Units) -> float:
        """How wide a line of terrain is. An area has no width."""
        usual = TERRAIN_KINDS[self.kind].width_cm / CENTIMETRES[units]
        return usual and (self.width or usual)


@dataclass(frozen=True, slots=True)
class Piece:
    """A round base on the table."""

    id: PieceId
    """`p1`, `p2`… for those that players name freely. A game gives its own pieces other ids."""
    name: Name
    seat: Seat | None
    """None for what belongs to neither side, such as an objective."""
    at: Point
    radius: Annotated[float, Field(ge=0, le=20, allow_inf_nan=False)] = 0
    symbol: Symbol = "infantry"
    markers: Annotated[tuple[Marker, ...], Field(max_length=MAX_MARKERS)] = ()
    """Keys of `markers.MARKERS`, or a player's own words."""
    group: Name = ""
    """What it moves with when that is named, such as its platoon."""
    author: Seat | None = None
    """For a piece of neither side: the seat that placed and named it."""
    moved: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0
    """How far it has gone this turn, on the stored table of a game that counts that."""
    moved_in: Count = 0
    """The turn that `moved` is of, in a game that does not clear it when a turn ends."""


@dataclass(frozen=True, slots=True)
class Zone:
    """An area that a game marks out. It is drawn, and hinders nothing by itself."""

    points: Outline
    seat: Seat | None = None
    purpose: Literal["deployment", "objective", "entry", "goal"] = "deployment"
    """Objectives may be placed in an `objective` zone. A `goal` is itself what the game is fought for."""
    holes: Annotated[tuple[Outline, ...], Field(max_length=8)] = ()


@dataclass(frozen=True, slots=True)
class Trail:
    """Something that a piece has just done or had done to it: a move, a placing, a removal, or its fire."""

    piece: PieceId
    seat: Seat | None
    """The piece's side."""
    path: Annotated[tuple[Point, ...], Field(min_length=1, max_length=MAX_PATH + 1)]
    what: Literal["moved", "placed", "removed", "hit", "missed", "blast", "template"] = "moved"
    """The path of any fire ends where it fell. A template is a square blast, parallel to the table's edges."""
    corrected: bool = False
    """A correction, and no move."""
    target: PieceId | None = None
    """The piece that was hit or missed."""
    radius: Length = 0
    """Of a blast, or half the side of a template."""

    @property
    def fired(self) -> bool:
        return self.what in ("hit", "missed", "blast", "template")


@dataclass(frozen=True, slots=True)
class Cloud:
    """A square of smoke, parallel to the table's edges. It is drawn, and is no piece."""

    at: Point
    radius: Length
    """Half its side."""


@dataclass(frozen=True)
class Tabletop:
    width: Length
    height: Length
    units: Units = "cm"
    features: Annotated[tuple[Feature, ...], Field(max_length=MAX_FEATURES)] = ()
    pieces: Annotated[tuple[Piece, ...], Field(max_length=MAX_PIECES)] = ()
    zones: Annotated[tuple[Zone, ...], Field(max_length=MAX_ZONES)] = ()
    background: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,64}$")] = ""
    """The key of a stored top-down photo, or nothing."""
    trails: Annotated[tuple[Trail, ...], Field(max_length=MAX_TRAILS)] = ()
    """The oldest first."""
    unseen: tuple[Count, Count] = (0, 0)
    """For each seat, how many trails have been added since it last acted."""
    last_id: Count = 0
    """The highest number given so far to a freely named piece, so that none is used twice."""
    fallen: Annotated[tuple[Piece, ...], Field(max_length=MAX_PIECES)] = ()
    """A game's casualties, where they fell. They are only drawn, and the stored table has none."""
    smoke: Annotated[tuple[Cloud, ...], Field(max_length=MAX_PIECES)] = ()
    """Likewise."""

    def __post_init__(self) -> None:
        if not all(MIN_SQUARES <= side / self.square <= MAX_SQUARES for side in (self.width, self.height)):
            raise ValueError("the table is too small or too large")
        if len(self._pieces_by_id) < len(self.pieces) or _share_an_id(self.features):
            raise ValueError("two things on the table share an id")
        size = self.width, self.height
        if not (
            _within([piece.at for piece in self.pieces], *size)
            and _outlines_within(self.features, self.zones, *size)
            and _trails_within(self.trails, *size)
        ):
            raise ValueError("something is off the table")

    @cached_property
    def _pieces_by_id(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.pieces}

    @property
    def square(self) -> int:
        """The side of a square of the grid."""
        return SQUARE[self.units]

    def from_cm(self, centimetres: float) -> float:
        return centimetres / CENTIMETRES[self.units]

    def to_cm(self, length: float) -> float:
        return length * CENTIMETRES[self.units]

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def piece(self, piece_id: str) -> Piece | None:
        return self._pieces_by_id.get(piece_id)

    def feature(self, feature_id: int) -> Feature | None:
        return next((feature for feature in self.features if feature.id == feature_id), None)

    def with_piece(self, piece: Piece) -> "Tabletop":
        """With this piece added, or in place of the one with its id."""
        return replace(self, pieces=tuple((self._pieces_by_id | {piece.id: piece}).values()))

    def without_pieces(self, ids: Collection[str]) -> "Tabletop":
        return replace(self, pieces=tuple(piece for piece in self.pieces if piece.id not in ids))

    def with_trails(self, trails: Iterable[Trail]) -> "Tabletop":
        added = tuple(trails)
        first, second = (min(count + len(added), MAX_TRAILS) for count in self.unseen)
        return replace(self, trails=(*self.trails, *added)[-MAX_TRAILS:], unseen=(first, second))

    def trails_for(self, seat: int | None) -> tuple[Trail, ...]:
        """What has changed since this seat last acted. An onlooker gets what either seat has yet to see."""
        count = max(self.unseen) if seat is None else self.unseen[seat]
        return self.trails[-count:] if count else ()

    def seen_by(self, seat: int) -> "Tabletop":
        """After this seat has acted. Trails that both seats have seen are dropped."""
        if not self.unseen[seat]:
            return self
        unseen = (self.unseen[0], 0) if seat else (0, self.unseen[1])
        return replace(self, trails=self.trails_for(1 - seat), unseen=unseen)


def _within(points: Iterable[Point], width: float, height: float) -> bool:
    return all(0 <= x <= width and 0 <= y <= height for x, y in points)


# A table that is copied with a change is checked again, but for the parts that it shares with the original.


@cached_by_identity(32)
def _share_an_id(features: tuple[Feature, ...]) -> bool:
    return len({feature.id for feature in features}) < len(features)


@cached_by_identity(32)
def _outlines_within(features: tuple[Feature, ...], zones: tuple[Zone, ...], width: float, height: float) -> bool:
    outlines = [*(each.points for each in features), *(ring for zone in zones for ring in (zone.points, *zone.holes))]
    return _within(chain(*outlines), width, height)


@cached_by_identity(32)
def _trails_within(trails: tuple[Trail, ...], width: float, height: float) -> bool:
    return _within(chain(*(trail.path for trail in trails)), width, height)


MARKERS: dict[str, Text] = {
    "pinned": _.lazy("Pinned down"),
    "bailed-out": _.lazy("Bailed out"),
    "bogged": _.lazy("Bogged down"),
    "dug-in": _.lazy("Dug in"),
    "gone-to-ground": _.lazy("Gone to ground"),
    "shaken": _.lazy("Shaken"),
    "wounded": _.lazy("Wounded"),
    "hidden": _.lazy("Hidden"),
    "immobilised": _.lazy("Immobilised"),
    "prone": _.lazy("Prone"),
    "empty": _.lazy("Empty weapon"),
    "carrying": _.lazy("Carrying passengers"),
    "acted": _.lazy("Has acted"),
    "destroyed": _.lazy("Destroyed"),
}


def marker_name(marker: str) -> str:
    return str(MARKERS.get(marker, marker))


def among(*keys: str) -> dict[str, Text]:
    """Those that one game uses."""
    return {key: MARKERS[key] for key in keys}
