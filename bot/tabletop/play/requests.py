"""From what a player typed or tapped to orders for their pieces. Nothing here rolls or changes the game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Literal

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import plain, quote, tidy
from bot.matching import fold
from bot.tabletop.play.kind import Order
from bot.tabletop.play.sitting import PIECE_ADVICE, Sitting
from bot.tabletop.rules.measures import nearest_on_table, rounded
from bot.tabletop.rules.model import MAX_NAME, MAX_PIECES, Feature, Piece, Point, Symbol, Tabletop
from bot.tabletop.rules.naming import REFERENCE, Finder, landmarks, members
from bot.tabletop.rules.reading import Reader, off_table
from bot.tabletop.rules.spots import Limits, other_bases, spot_at

_ = Domain("map")

RADIUS_CM: dict[Symbol, float] = {
    "infantry": 1.25,
    "leader": 1.25,
    "team": 2.5,
    "gun": 2.5,
    "vehicle": 3,
    "tank": 3.5,
    "objective": 2.5,
}
"""Of a freely named piece."""

_GAP_CM = 1
"""Between the bases of a group that is placed together."""
_LINE = re.compile(r"(.*)[:=](.*)|(.*?)(?:-?>|→)(.*)")


@dataclass(frozen=True, slots=True)
class Wish:
    """A piece or a group, and where it goes, as typed."""

    piece: str
    to: str


@dataclass(frozen=True, slots=True)
class Request:
    """It is applied whole or not at all. It is kept in a draft between a question or a try and its button."""

    wishes: tuple[Wish, ...] = ()
    placing: bool = False
    correcting: bool = False
    if_illegal: Literal["ask", "nearest", "insist"] = "ask"
    symbol: Symbol = "infantry"
    """Of the new pieces."""
    other_side: bool = False
    """The new pieces are for the seat that is not the player's own."""


def read_lines(sitting: Sitting, text: str) -> tuple[Wish, ...]:
    """A form with `Hans: H5` on each line. A line with nothing after its colon is passed over."""
    known = sitting.finder([*sitting.table.pieces, *sitting.unplaced(), *sitting.riding()])
    lines = [line for line in map(tidy, text.splitlines()) if line]
    if len(lines) > MAX_PIECES:
        raise too_many_pieces()
    wishes = tuple(wish for line in lines if (wish := _wish(known, line)).to)
    if not wishes:
        raise Refusal(_.lazy("No line says where a piece goes. Write one piece on each line, such as `Hans: H5`."))
    return wishes


def _wish(known: Finder, line: str) -> Wish:
    words, found = line.split(), _LINE.fullmatch(line)
    if found and found[1] is not None:
        return Wish(found[1].strip(), found[2].strip())
    for count in range(min(len(words), MAX_NAME // 2), 0, -1):
        name = " ".join(words[:count])
        if (thing := known.exactly(name)) and fold(thing.name) == fold(name):
            return Wish(name, " ".join(words[count:]))
    if found:
        return Wish(found[3].strip(), found[4].strip())
    if len(words) == 1:
        raise Refusal(_.lazy("“{line}” needs a piece and a place, such as `Hans: H5`.", line=quote(line)))
    return Wish(" ".join(words[:-1]), words[-1])


def too_many_pieces() -> Refusal:
    return Refusal(_.lazy("A map holds {most} pieces. Take some off with `/map remove`.", most=MAX_PIECES))


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if len(name) > MAX_NAME or not fold(name) or name.startswith(REFERENCE):
        raise Refusal(
            _.lazy(
                "“{typed}” can't be a name. Use up to {most} characters, with a letter or digit and no # in front.",
                typed=quote(typed),
                most=MAX_NAME,
            )
        )
    return name


def orders_for(sitting: Sitting, request: Request) -> list[Order]:
    """Each wish is read on the table that the earlier ones would leave."""
    table, names = sitting.table, landmarks(sitting.table)
    riding = sitting.riding()
    pieces = sitting.finder([*table.pieces, *sitting.unplaced(), *riding])
    orders: dict[str, Order] = {}
    for wish in request.wishes:
        try:
            reader = Reader(table, names)
            if request.placing:
                made = list(_placings(reader, _to_place(sitting, table, pieces, request, wish.piece), wish.to))
            else:
                made = list(_moves(reader, _to_move(table, pieces, wish.piece, riding), wish.to))
            for order in made:
                table = _noted(table, orders, order)
        except Refusal as refusal:
            if len(request.wishes) == 1:
                raise
            thing = pieces.exactly(wish.piece)
            line = quote(thing.name if thing else wish.piece)
            raise refusal.reworded(_.lazy("**{piece}**: {problem}", piece=line, problem=refusal.text)) from None
    return list(orders.values())


def _noted(table: Tabletop, orders: dict[str, Order], order: Order) -> Tabletop:
    piece = order.piece
    if piece.id in orders:
        raise _twice(piece)
    if len(table.pieces) >= MAX_PIECES and not table.piece(piece.id):
        raise too_many_pieces()
    orders[piece.id] = order
    last_id = table.last_id + (piece.id == _next_id(table))
    return replace(table.with_piece(replace(piece, at=order.path[-1])), last_id=last_id)


def _twice(piece: Piece) -> Refusal:
    return Refusal(_.lazy("**{piece}** is named twice. Give each piece one line.", piece=plain(piece.name)))


def _next_id(table: Tabletop) -> str:
    return f"p{table.last_id + 1}"


def _to_move(table: Tabletop, pieces: Finder, typed: str, riding: Sequence[Piece]) -> list[Piece]:
    thing = pieces.read(typed, PIECE_ADVICE)
    assert not isinstance(thing, Feature)
    if not (placed := [piece for piece in members(thing) if table.piece(piece.id) or piece in riding]):
        raise Refusal(_.lazy("**{piece}** is not on the table yet. Use `/map place`.", piece=plain(thing.name)))
    return placed


def _moves(reader: Reader, pieces: Sequence[Piece], typed: str) -> Iterator[Order]:
    """The first piece follows the path, and the others keep their places around it."""
    first = pieces[0]
    if len(path := reader.path(first, typed)) == 1:
        raise Refusal(_.lazy("**{piece}** is already there.", piece=plain(first.name)))
    for piece in pieces:
        across, down = piece.at[0] - first.at[0], piece.at[1] - first.at[1]
        own = tuple(rounded((x + across, y + down)) for x, y in path)
        if not all(map(reader.table.holds, own)):
            raise off_table(reader.table, typed)
        yield Order(piece, own, stated=reader.stated_length(typed))


def _to_place(sitting: Sitting, table: Tabletop, pieces: Finder, request: Request, typed: str) -> Sequence[Piece]:
    """A figure, a piece to put somewhere else, or else a new piece. Both sides may use the same name."""
    figures = {figure.id for figure in sitting.kind.figures(sitting.state)}
    thing = pieces.exactly(typed)
    if thing is None and (typed.startswith(REFERENCE) or figures):
        fitting = [each for each in pieces.with_part(typed) if not isinstance(each, Feature)]
        if typed.startswith(REFERENCE) or any(members(each)[0].id in figures for each in fitting):
            thing = pieces.read(typed, PIECE_ADVICE)
    if thing and not isinstance(thing, Feature):
        first = members(thing)[0]
        meant = first.id in figures or fold(typed) != fold(thing.name) or request.correcting
        if meant or (sitting.owns(first) and not request.other_side) or not sitting.seats:
            return members(thing)
    name, author = checked_name(typed), sitting.author()
    seat = None if request.symbol == "objective" else 1 - author if request.other_side else author
    if namesakes := [each for each in table.pieces if each.seat == seat and fold(each.name) == fold(name)]:
        return namesakes[:1]
    sitting.kind.check_name(sitting.state, name)
    radius = round(table.from_cm(RADIUS_CM[request.symbol]), 3)
    return [Piece(_next_id(table), name, seat, (0, 0), radius, request.symbol, author=author)]


def _placings(reader: Reader, pieces: Sequence[Piece], typed: str) -> Iterator[Order]:
    """A group stands in rows around the point. A piece sent to a piece or to terrain takes a free spot there."""
    table, place = reader.table, reader.place(typed)
    for piece, at in zip(pieces, in_rows(table, pieces, reader.centre(place)), strict=True):
        spot = None
        if isinstance(place, Feature):
            spot = spot_at(table, replace(piece, at=at), place)
        elif isinstance(place, Piece):
            spot = Limits(clear_of=other_bases(table, piece)).nearest(table, at, piece.radius)
        yield Order(piece, (spot or at,))
        table = table.with_piece(replace(piece, at=spot or at))


def in_rows(table: Tabletop, pieces: Sequence[Piece], centre: Point) -> list[Point]:
    pitch = 2 * max(piece.radius for piece in pieces) + table.from_cm(_GAP_CM)
    wide = min(len(pieces), ceil(sqrt(2 * len(pieces))))
    width, height = pitch * (wide - 1), pitch * ((len(pieces) - 1) // wide)
    margin = pitch / 2 if len(pieces) > 1 else 0.0
    left = max(margin, min(centre[0] - width / 2, table.width - width - margin))
    top = max(margin, min(centre[1] - height / 2, table.height - height - margin))
    spots = ((left + pitch * (place % wide), top + pitch * (place // wide)) for place in range(len(pieces)))
    return [nearest_on_table(table, spot) for spot in spots]
