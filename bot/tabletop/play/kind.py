"""What a game tells the map. Every hook has a plain default: freely named pieces that move as they are told.

To give a game a map, add `tabletop: Tabletop | None = None` to its state, derive its kind from `MappedKind`, begin its
`without` with `map_without`, and pass its status card through `with_map`. The hooks then supply its own pieces,
casualties and zones, check or roll a move, and judge what is a correction. `tests/cogs/map/test_hooks.py` is a small
example. For fire, add a `Trail` that is a `hit`, `missed` or `blast`. What no state may hold, such as secret orders,
goes to `table_picture` as an `Overlay`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.i18n import Domain, Text, language
from bot.markup import plain
from bot.play.kinds import KINDS, AnyGame, Kind
from bot.rules.caching import cached_by_identity
from bot.rules.dice.source import Dice
from bot.store.records import Json
from bot.tabletop.rules.limits import require_importable
from bot.tabletop.rules.model import MARKERS, Cloud, Piece, Point, Symbol, Tabletop, Units, Zone

_ = Domain("map")

S = TypeVar("S")

FREE_TABLE_KEY = "map"

_FREE_ID = re.compile(r"p\d+")


def freely_named(piece: Piece) -> bool:
    return bool(_FREE_ID.fullmatch(piece.id))


@dataclass(frozen=True, slots=True)
class Figure:
    """One of a game's own pieces, whether or not it has been placed. The map stores only where it stands."""

    id: str
    """A `PieceId` that is not `p` and a number."""
    name: str
    seat: int | None
    radius_cm: float = 1.25
    symbol: Symbol = "infantry"
    markers: tuple[str, ...] = ()
    """Those that the game keeps itself. Players may add others on the map."""
    group: str = ""
    author: int | None = None
    """For a figure of neither side: the seat that may place it. With None either may."""
    private: bool = False
    """Until it is placed, only its owner can name it."""
    aliases: tuple[Text, ...] = ()
    """Other names for it, in every language."""
    carrier: str = ""
    """The id of the figure that it rides in. It is not drawn, and a move of its own starts from there."""

    def standing_at(self, table: Tabletop, at: Point, markers: Sequence[str] = ()) -> Piece:
        worn = tuple(dict.fromkeys((*self.markers, *markers)))
        radius = round(table.from_cm(self.radius_cm), 3)
        return Piece(self.id, self.name, self.seat, at, radius, self.symbol, worn, self.group, self.author)


@dataclass(frozen=True, slots=True)
class PieceMove:
    """A move or a placing that a player asks for."""

    piece: Piece
    path: tuple[Point, ...]
    """From where the piece stands to where it is going. A placing has one point."""
    insisted: bool = False
    """The player has been told that it is `Illegal`, and goes ahead."""
    stated: float | None = None
    """The distance that the player gave, as in `15 toward Hans`. None if they named only a place."""
    loose: bool = False
    """The player named a legal spot for its group. If its own place in the rows is `Illegal`, it takes the nearest."""
    asked: Point | None = None
    """Where its path ended, if the map has made it step aside from another base."""

    @property
    def placing(self) -> bool:
        return len(self.path) == 1


@dataclass(frozen=True, slots=True)
class Note:
    """Lines for the reply and the log. The game's `log_lines` word them, as an event with this action and data."""

    action: str
    data: Json = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Ruling(Generic[S]):
    state: S
    """With the game's own changes. The map then moves the piece."""
    path: tuple[Point, ...]
    """The order's path, or as much of it as the piece covers."""
    notes: Sequence[Note] = ()


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a player's change to a piece of their own is: see `Step.move` and `Step.objections`."""

    move: bool
    objections: Sequence[Text] = ()


A_MOVE, A_CORRECTION = Judgement(move=True), Judgement(move=False)


class Illegal(Refusal):
    """An order against the rules. The player is offered the nearest legal end, if there is one, or to insist."""

    def __init__(self, text: Text, nearest: Point | None = None) -> None:
        super().__init__(text)
        self.nearest = nearest


def marker_refused(piece: Piece) -> Refusal:
    """For one that does not apply to the piece, or that only the game can set."""
    return Refusal(
        _.lazy("That marker cannot be changed by hand on **{piece}**. Pick another.", piece=plain(piece.name))
    )


class MappedKind(Kind[S]):
    """A game for two that can have a map. Its state is a dataclass with a field `tabletop: Tabletop | None = None`."""

    usual_table: ClassVar[Tabletop] = Tabletop(120, 120, "cm")
    """The size and units that `/map new` takes when it is given none."""
    fixed_size: ClassVar[bool] = False
    """Whether a saved layout is fitted to the usual table, and never brings its own size."""
    markers: ClassVar[Mapping[str, Text]] = MARKERS
    """Those offered to its players."""
    pass_action: ClassVar[str] = ""
    """The action, with no arguments, of a button that passes the turn. The map's cards offer it."""
    deploy_action: ClassVar[str] = ""
    """That of a button which places a whole side. The map's cards offer it while figures wait to be placed."""

    def stored_table(self, state: S) -> Tabletop | None:
        """The table to change. Its figures have no names or sizes: read those from `table`."""
        return cast(Tabletop | None, cast(Any, state).tabletop)

    def with_table(self, state: S, table: Tabletop | None) -> S:
        return cast(S, replace(cast(Any, state), tabletop=table))

    def check_import(self, state: S) -> None:
        if table := self.stored_table(state):
            require_importable(table)

    def figures(self, state: S) -> Sequence[Figure]:
        """The game's own pieces that may be on the table now. One that is left out is not on the map."""
        return ()

    def casualties(self, state: S) -> Sequence[Figure]:
        """Figures that are out of the game. One that the stored table still has is marked where it fell."""
        return ()

    def zones(self, state: S, table: Tabletop) -> Sequence[Zone]:
        """Those to draw now."""
        return table.zones

    def smoke(self, state: S, table: Tabletop) -> Sequence[Cloud]:
        """The smoke that hangs over the table now."""
        return ()

    def strides(self, state: S, piece: Piece, units: Units) -> Sequence[float]:
        """The distances offered for a move by taps, the usual one first."""
        return (15, 5, 10, 20, 25, 30, 40) if units == "cm" else (6, 2, 4, 8, 12, 16, 24)

    def laid(self, state: S, table: Tabletop) -> S:
        """The state with a new map. Raise a `Refusal` for a table that the game cannot be played on."""
        return self.with_table(state, table)

    def check_name(self, state: S, name: str) -> None:
        """Raise a `Refusal` if players may not add a piece by this name, which is no figure's."""

    def is_marker(self, state: S, seat: int, symbol: Symbol | None) -> bool:
        """Whether a new name for this side, with the symbol that was asked for, makes a piece of neither side."""
        return False

    def counts(self, state: S, piece: Piece) -> bool:
        """Whether the game is played with it. Any other piece is a note, which its owner changes freely."""
        return not freely_named(piece)

    def is_due(self, state: S, piece: Piece) -> bool:
        """Whether to offer this figure for placing now."""
        return True

    def stays_behind(self, state: S, piece: Piece) -> bool:
        """Whether it is left out when its group is moved by name, unless all of the group would be."""
        return False

    def played_by_hand(self, state: S) -> bool:
        """Whether the map's own commands are how pieces move. If not, the game's cards do not offer them."""
        return True

    def judge_move(self, state: S, table: Tabletop, order: PieceMove) -> Judgement:
        """For a piece that `counts`. While the game `referees`, a correction skips `rule`, and so rolls no dice."""
        return A_CORRECTION

    def objections_to_moves(self, state: S, orders: Sequence[PieceMove]) -> Sequence[Text]:
        """To all that a player asks of their own pieces at once. It comes before any die, so no warning betrays one."""
        return ()

    def judge_marker(self, state: S, piece: Piece, marker: str, *, on: bool) -> Judgement:
        """For a piece that `counts`, and a marker that is not in the player's own words."""
        return A_CORRECTION

    def judge_removal(self, state: S, piece: Piece) -> Judgement:
        """For a piece that `counts`."""
        return A_CORRECTION

    def corrected(self, state: S, piece: Piece, at: Point) -> S:
        """The state with the game's own changes, when a correction puts a piece there."""
        return state

    def rule(self, state: S, table: Tabletop, order: PieceMove, dice: Dice | None) -> Ruling[S]:
        """Check an order and roll for it. Raise `Illegal` before rolling, or a `Refusal` that cannot be overruled.

        `dice` is None for a private try. Corrections do not come here.
        """
        return Ruling(state, order.path)

    def marked(self, state: S, piece: Piece, marker: str, *, on: bool) -> S | None:
        """The state with a marker that the game keeps itself put on or taken off. None leaves it to the map."""
        return None

    def removed(self, state: S, piece: Piece) -> S:
        """The state once a player has taken this piece off the table."""
        return state

    def aside(self, before: S, after: S) -> bool:
        """Whether a change made on the map leaves the game's other buttons working: see `Step.aside`."""
        return self.with_table(before, self.stored_table(after)) == after

    def admitting(self, state: S, user_id: int) -> S:
        """The state with this user seated, in a game whose open seat goes to whoever first adds to the map."""
        return state

    @cached_by_identity(8, lambda kind, state: (kind, state, language()))
    def table(self, state: S) -> Tabletop | None:
        """The table as players see it, with the game's figures and zones as they are now."""
        if (stored := self.stored_table(state)) is None:
            return None
        figures = {figure.id: figure for figure in self.figures(state) if not figure.carrier}
        pieces = tuple(
            figures[piece.id].standing_at(stored, piece.at, piece.markers) if piece.id in figures else piece
            for piece in stored.pieces
            if piece.id in figures or freely_named(piece)
        )
        fallen = (each.standing_at(stored, was.at) for each in self.casualties(state) if (was := stored.piece(each.id)))
        zones, smoke = tuple(self.zones(state, stored)), tuple(self.smoke(state, stored))
        return replace(stored, pieces=pieces, zones=zones, fallen=tuple(fallen), smoke=smoke)

    def runs(self, state: S, seat: int) -> int:
        """The user who moves a seat's pieces. The seated player runs an open seat."""
        return self.seats(state)[seat] or self.players(state)[0]

    def map_without(self, state: S, user_id: int) -> S:
        """The state without the words that this user put on the map. A game's `without` begins with it."""
        if (table := self.stored_table(state)) is None:
            return state
        theirs = [seat for seat in SEATS if self.runs(state, seat) == user_id]
        pieces = tuple(_nameless(each) if {each.seat, each.author} & {*theirs} else each for each in table.pieces)
        features = tuple(replace(each, name="") if each.author in theirs else each for each in table.features)
        return self.with_table(state, replace(table, pieces=pieces, features=features))

    def acting(self, state: S, user_id: int) -> S:
        if (table := self.stored_table(state)) is None:
            return state
        for seat in SEATS:
            if self.seats(state)[seat] == user_id:
                table = table.seen_by(seat)
        return self.with_table(state, table)

    def photo_key(self, state: S) -> str:
        return table.background if (table := self.stored_table(state)) else ""

    def carries_on(self, previous: AnyGame) -> bool:
        table = table_of(previous)
        return previous.kind == FREE_TABLE_KEY and table is not None and not table.pieces

    def following(self, state: S, previous: AnyGame) -> S:
        table = table_of(previous)
        if previous.kind != FREE_TABLE_KEY or table is None or self.stored_table(state):
            return state
        # A name stays only if whoever typed it sits at the new table, where their erasure will find it.
        seats = self.seats(state)
        moved = {old: seats.index(user) for old, user in enumerate(previous.seats) if user and user in seats}
        features = tuple(
            replace(each, author=moved[each.author]) if each.author in moved else replace(each, author=None, name="")
            for each in table.features
        )
        return self.laid(state, replace(table, features=features, pieces=(), trails=(), unseen=(0, 0)))


def _nameless(piece: Piece) -> Piece:
    markers = tuple(marker for marker in piece.markers if marker in MARKERS)
    return replace(piece, name=piece.name and piece.id, group="", markers=markers)


def mapped_kind(game: AnyGame) -> MappedKind[Any] | None:
    kind = KINDS.get(game.kind)
    return kind if isinstance(kind, MappedKind) else None


def table_of(game: AnyGame) -> Tabletop | None:
    """The game's map as players see it, if it has one."""
    kind = mapped_kind(game)
    return kind.table(game.state) if kind else None
