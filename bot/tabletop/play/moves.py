"""From what a player typed or tapped to moves and placings, carried out for real or as a private try."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil, dist, sqrt
from typing import Any, Literal

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import plain, quote, tidy
from bot.matching import fold
from bot.play.declarations import load_games
from bot.play.game import Actor, Game, Step
from bot.rules.dice.source import Dice
from bot.store.records import Event, Json
from bot.tabletop.play.kind import Illegal, Judgement, PieceMove, Ruling, freely_named
from bot.tabletop.play.map_user import PIECE_ADVICE, Changed, MapUser
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.marker_names import names_a_marker
from bot.tabletop.rules.measures import length, nearest_on_table, rounded
from bot.tabletop.rules.model import MAX_NAME, MAX_PIECES, Feature, Piece, Point, Symbol, Tabletop, Trail
from bot.tabletop.rules.naming import REFERENCE, Finder, landmarks, members
from bot.tabletop.rules.reading import Reader, off_table
from bot.tabletop.rules.spots import Limits, other_bases, spot_at, step_aside

_ = Domain("map")

MOVE, PLACE = "map.move", "map.place"

RADIUS_CM: dict[Symbol, float] = {
    "infantry": 1.25,
    "leader": 1.25,
    "team": 2.5,
    "gun": 2.5,
    "vehicle": 3,
    "tank": 3.5,
    "objective": 2.5,
    "marker": 1.25,
}
"""Of a freely named piece."""

MAX_EXTRAS = 30
"""The freely named pieces of a player who has units of the game's own."""

_GAP_CM = 1
"""Between the bases of a group that is placed together."""
_LINE = re.compile(r"(.*)[:=](.*)|(.*?)(?:-?>|→)(.*)")


@dataclass(frozen=True, slots=True)
class TypedMove:
    """A piece or a group, and where it goes, as typed."""

    piece: str
    to: str


@dataclass(frozen=True, slots=True)
class MoveRequest:
    """It is applied whole or not at all. It is kept in a draft between a question or a try and its button."""

    typed_moves: tuple[TypedMove, ...] = ()
    placing: bool = False
    correcting: bool = False
    if_illegal: Literal["ask", "nearest", "insist"] = "ask"
    symbol: Symbol | None = None
    """Of the new pieces, if the player gave one."""
    other_side: bool = False
    """The new pieces are for the seat that is not the player's own."""


def read_lines(map_user: MapUser, text: str) -> tuple[TypedMove, ...]:
    """A form with `Hans: H5` on each line. A line with nothing after its colon is passed over."""
    known = map_user.finder([*map_user.table.pieces, *map_user.unplaced(), *map_user.riding()])
    lines = [line for line in map(tidy, text.splitlines()) if line]
    if len(lines) > MAX_PIECES:
        raise too_many_pieces()
    typed_moves = tuple(move for line in lines if (move := _typed_move(known, line)).to)
    if not typed_moves:
        raise Refusal(_.lazy("No line says where a piece goes. Write one piece on each line, such as `Hans: H5`."))
    return typed_moves


def _typed_move(known: Finder, line: str) -> TypedMove:
    words, found = line.split(), _LINE.fullmatch(line)
    if found and found[1] is not None:
        return TypedMove(found[1].strip(), found[2].strip())
    for count in range(min(len(words), MAX_NAME // 2), 0, -1):
        name = " ".join(words[:count])
        if (thing := known.exactly(name)) and fold(thing.name) == fold(name):
            return TypedMove(name, " ".join(words[count:]))
    if found:
        return TypedMove(found[3].strip(), found[4].strip())
    if len(words) == 1:
        raise Refusal(_.lazy("“{line}” needs a piece and a place, such as `Hans: H5`.", line=quote(line)))
    return TypedMove(" ".join(words[:-1]), words[-1])


def too_many_pieces() -> Refusal:
    return Refusal(_.lazy("A map holds {most} pieces. Take some off with `/map remove`.", most=MAX_PIECES))


def read_name(typed: str) -> str:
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


def read_moves(map_user: MapUser, request: MoveRequest) -> list[PieceMove]:
    """Each line is read on the table that the earlier ones would leave."""
    table, names = map_user.table, landmarks(map_user.table)
    riding = map_user.riding()
    pieces = map_user.finder([*table.pieces, *map_user.unplaced(), *riding])
    moves: dict[str, PieceMove] = {}
    for line in request.typed_moves:
        try:
            reader = Reader(table, names)
            if request.placing:
                made = list(
                    _placings(map_user, reader, _to_place(map_user, table, pieces, request, line.piece), line.to)
                )
            else:
                named = _to_move(table, pieces, line.piece, riding)
                going = [each for each in named if not map_user.kind.stays_behind(map_user.state, each)]
                made = list(_moves(reader, named if request.correcting else going or named, line.to))
            for move in made:
                table = _noted(table, moves, move)
        except Refusal as refusal:
            if len(request.typed_moves) == 1:
                raise
            thing = pieces.exactly(line.piece)
            name = quote(thing.name if thing else line.piece)
            raise refusal.reworded(_.lazy("**{piece}**: {problem}", piece=name, problem=refusal.text)) from None
    return list(moves.values())


def _noted(table: Tabletop, moves: dict[str, PieceMove], move: PieceMove) -> Tabletop:
    piece = move.piece
    if piece.id in moves:
        raise _twice(piece)
    if len(table.pieces) >= MAX_PIECES and not table.piece(piece.id):
        raise too_many_pieces()
    moves[piece.id] = move
    last_id = table.last_id + (piece.id == _next_id(table))
    return replace(table.with_piece(replace(piece, at=move.path[-1])), last_id=last_id)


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


def _moves(reader: Reader, pieces: Sequence[Piece], typed: str) -> Iterator[PieceMove]:
    """The first piece follows the path, and the others keep their places around it."""
    first = pieces[0]
    if len(path := reader.path(first, typed)) == 1:
        raise Refusal(_.lazy("**{piece}** is already there.", piece=plain(first.name)))
    for piece in pieces:
        across, down = piece.at[0] - first.at[0], piece.at[1] - first.at[1]
        own = tuple(rounded((x + across, y + down)) for x, y in path)
        if not all(map(reader.table.holds, own)):
            raise off_table(reader.table, typed)
        yield PieceMove(piece, own, stated=reader.stated_length(typed))


def _to_place(map_user: MapUser, table: Tabletop, pieces: Finder, request: MoveRequest, typed: str) -> Sequence[Piece]:
    """A figure, a piece to put somewhere else, or else a new piece. Both sides may use the same name."""
    figures = {figure.id for figure in map_user.kind.figures(map_user.state)}
    thing = pieces.exactly(typed)
    if thing is None and (typed.startswith(REFERENCE) or figures):
        fitting = [each for each in pieces.with_part(typed) if not isinstance(each, Feature)]
        if typed.startswith(REFERENCE) or any(members(each)[0].id in figures for each in fitting):
            thing = pieces.read(typed, PIECE_ADVICE)
    if thing and not isinstance(thing, Feature):
        first = members(thing)[0]
        meant = first.id in figures or fold(typed) != fold(thing.name) or request.correcting
        if meant or (map_user.owns(first) and not request.other_side) or not map_user.seats:
            return members(thing)
    name, author = read_name(typed), map_user.author()
    side = 1 - author if request.other_side else author
    neutral = request.symbol in ("objective", "marker") if request.symbol else names_a_marker(name)
    neutral = neutral or map_user.kind.is_marker(map_user.state, side, request.symbol)
    seat, symbol = None if neutral else side, request.symbol or ("marker" if neutral else "infantry")
    namesakes = [each for each in table.pieces if each.seat == seat and fold(each.name) == fold(name)]
    if namesakes := [each for each in namesakes if symbol != "marker" or each.author == author]:
        return namesakes[:1]
    map_user.kind.check_name(map_user.state, name)
    if any(each.seat == side for each in map_user.kind.figures(map_user.state)):
        _check_room_for_units(table, author)
    return [
        Piece(_next_id(table), name, seat, (0, 0), round(table.from_cm(RADIUS_CM[symbol]), 3), symbol, author=author)
    ]


def _check_room_for_units(table: Tabletop, author: int) -> None:
    """Or a player could fill the map, and keep the enemy's reserves off it."""
    if sum(freely_named(each) and each.author == author for each in table.pieces) >= MAX_EXTRAS:
        raise Refusal(
            _.lazy("Besides your units you can have {most} pieces. Take some off with `/map remove`.", most=MAX_EXTRAS)
        )


def _placings(map_user: MapUser, reader: Reader, pieces: Sequence[Piece], typed: str) -> Iterator[PieceMove]:
    """A group stands in rows around the point. A piece sent to a piece or to terrain takes a free spot there."""
    table, place = reader.table, reader.place(typed)
    loose = len(pieces) > 1 and _may_stand_near(map_user, pieces[0], reader.centre(place))
    for piece, at in zip(pieces, in_rows(table, pieces, reader.centre(place)), strict=True):
        spot = None
        if isinstance(place, Feature):
            spot = spot_at(table, replace(piece, at=at), place)
        elif isinstance(place, Piece):
            spot = Limits(clear_of=other_bases(table, piece)).nearest(table, at, piece.radius)
        yield PieceMove(piece, (spot or at,), loose=loose)
        table = table.with_piece(replace(piece, at=spot or at))


def _may_stand_near(map_user: MapUser, piece: Piece, at: Point) -> bool:
    """Within half a square, were its friends not in the way."""
    table = map_user.table.without_pieces({each.id for each in map_user.table.pieces if each.seat == piece.seat})
    try:
        map_user.kind.rule(map_user.state, table, PieceMove(piece, (at,)), None)
    except Illegal as illegal:
        return illegal.nearest is not None and dist(at, illegal.nearest) <= table.square / 2
    return True


def in_rows(table: Tabletop, pieces: Sequence[Piece], centre: Point) -> list[Point]:
    pitch = 2 * max(piece.radius for piece in pieces) + table.from_cm(_GAP_CM)
    wide = min(len(pieces), ceil(sqrt(2 * len(pieces))))
    width, height = pitch * (wide - 1), pitch * ((len(pieces) - 1) // wide)
    margin = pitch / 2 if len(pieces) > 1 else 0.0
    left = max(margin, min(centre[0] - width / 2, table.width - width - margin))
    top = max(margin, min(centre[1] - height / 2, table.height - height - margin))
    spots = ((left + pitch * (place % wide), top + pitch * (place // wide)) for place in range(len(pieces)))
    return [nearest_on_table(table, spot) for spot in spots]


class PlanChanged(Exception):
    """The table has changed since the player tried these moves, and they would now go elsewhere."""


@dataclass(frozen=True, slots=True)
class MovesMade:
    map_user: MapUser
    """After the moves."""
    changes: list[Json] = field(default_factory=list)
    """For the log."""
    trails: list[Trail] = field(default_factory=list)
    corrected: list[Piece] = field(default_factory=list)
    """Those of another player."""
    judged: list[Judgement] = field(default_factory=list)

    @property
    def data(self) -> Json:
        return {"units": self.map_user.table.units, "changes": self.changes}


def change_data(table: Tabletop, piece: Piece, trail: Trail) -> Json:
    """What the log and a replay need to know of a change to a piece."""
    return {
        "piece": piece.id,
        "label": piece.name,
        "seat": piece.seat,
        "symbol": piece.symbol,
        "radius": piece.radius,
        "what": trail.what,
        "path": [list(point) for point in trail.path],
        "squares": [square_name(table, point) for point in trail.path],
        **({"corrected": True} if trail.corrected else {}),
    }


def carry_out(map_user: MapUser, request: MoveRequest, moves: Sequence[PieceMove], dice: Dice | None) -> MovesMade:
    """Apply each move as the game rules it. With no dice it is a try, whose state is only to be looked at."""
    made, kind = MovesMade(map_user), map_user.kind
    made.corrected.extend(move.piece for move in moves if map_user.corrects(move.piece, agreed=request.correcting))
    refereed, waiting = kind.referees(map_user.state), {move.piece.id for move in moves}
    own = [move for move in moves if map_user.owns(move.piece)]
    made.judged.append(Judgement(True, kind.objections_to_moves(map_user.state, own)))
    for wanted in moves:
        # Those that are about to move are in nobody's way.
        piece, table = wanted.piece, map_user.table.without_pieces(waiting)
        waiting.remove(piece.id)
        move, extra = _clear_of_others(map_user, table, wanted), dict[str, Any]()
        judged = _judge(map_user, table, move)
        if correction := not judged.move and (refereed or not map_user.owns(piece)):
            ruling = Ruling(kind.corrected(map_user.state, piece, move.path[-1]), move.path)
        else:
            ruling, judged, extra = _ruled(map_user, table, request, move, dice)
        trail = Trail(piece.id, piece.seat, ruling.path, "placed" if move.placing else "moved", correction)
        if not move.placing:
            extra["length"] = length(ruling.path)
        elif stood := map_user.table.piece(piece.id):
            extra |= {"from": square_name(table, stood.at), "length": length((stood.at, ruling.path[-1]))}
        if ruling.notes:
            extra["notes"] = [{"action": note.action, "data": note.data} for note in ruling.notes]
        made.changes.append({**change_data(table, piece, trail), **extra})
        made.trails.append(trail)
        made.judged.append(judged)
        map_user = map_user.after(ruling.state, _standing(map_user, ruling.state, piece, ruling.path[-1]))
    return replace(made, map_user=map_user)


def _clear_of_others(map_user: MapUser, table: Tabletop, move: PieceMove) -> PieceMove:
    """A game's own pieces end beside one another. Objectives and notes can be stood on."""

    def solid(piece: Piece) -> bool:
        return piece.seat is not None and map_user.kind.counts(map_user.state, piece)

    if not solid(piece := move.piece):
        return move
    others, end = [*filter(solid, table.pieces)], move.path[-1]
    spot = step_aside(table, piece, move.path, others)
    spot = spot or Limits(clear_of=[(each.at, each.radius) for each in others]).nearest(table, end, piece.radius)
    return replace(move, path=(*move.path[:-1], spot), asked=end) if spot and spot != end else move


def _judge(map_user: MapUser, table: Tabletop, move: PieceMove) -> Judgement:
    return map_user.judge(move.piece, partial(map_user.kind.judge_move, map_user.state, table, move))


def _ruled(
    map_user: MapUser, table: Tabletop, request: MoveRequest, move: PieceMove, dice: Dice | None
) -> tuple[Ruling[Any], Judgement, dict[str, Any]]:
    try:
        return map_user.kind.rule(map_user.state, table, move, dice), _judge(map_user, table, move), {}
    except Illegal as illegal:
        if illegal.nearest and (move.loose or request.if_illegal == "nearest"):
            how, broken = {} if move.loose else {"adjusted": True}, []
            move = replace(move, path=(*move.path[:-1], illegal.nearest))
        elif request.if_illegal == "insist":
            move, how, broken = replace(move, insisted=True), {"insisted": True}, [illegal.text]
        else:
            raise
    judged = _judge(map_user, table, move)
    judged = replace(judged, objections=[*broken, *judged.objections])
    return map_user.kind.rule(map_user.state, table, move, dice), judged, how


def _standing(map_user: MapUser, state: Any, piece: Piece, at: Point) -> Tabletop:
    """The stored table with the piece there, and without the figures that the game no longer has."""
    stored = map_user.kind.stored_table(state)
    assert stored is not None
    shown = {each.id for each in (*map_user.table.pieces, piece)}
    if gone := {each.id for each in stored.pieces} - shown:
        stored = stored.without_pieces(gone)
    if kept := stored.piece(piece.id):
        return stored.with_piece(replace(kept, at=at))
    if freely_named(piece):
        return replace(stored.with_piece(replace(piece, at=at)), last_id=stored.last_id + 1)
    return stored.with_piece(Piece(piece.id, "", piece.seat, at, author=piece.author))


def paths_of(moves: Sequence[PieceMove]) -> list[Any]:
    """Where each piece is meant to go, as JSON."""
    return [[move.piece.id, [list(point) for point in move.path]] for move in moves]


def move_step(
    game: Game, actor: Actor, request: MoveRequest, dice: Dice, tried: list[Any] | None = None
) -> Step[Changed]:
    """`tried` is the `paths_of` the moves that the player saw in private, which must be the ones carried out."""
    map_user = MapUser.at(game, actor, joining=request.placing)
    moves = read_moves(map_user, request)
    if tried is not None and tried != paths_of(moves):
        raise PlanChanged
    return _step(game, map_user, request, carry_out(map_user, request, moves, dice))


def tried_step(game: Game, map_user: MapUser, request: MoveRequest, moves: Sequence[PieceMove]) -> Step[Changed]:
    """What the moves would do with no dice rolled. It is to be shown in private, and never stored."""
    ready = map_user.after(map_user.kind.acting(map_user.state, map_user.user_id))
    return _step(game, ready, request, carry_out(ready, request, moves, None))


def _step(game: Game, map_user: MapUser, request: MoveRequest, made: MovesMade) -> Step[Changed]:
    action, told = PLACE if request.placing else MOVE, map_user.owners(made.corrected)
    return made.map_user.step(game, action, made.data, made.judged, made.trails, told)


def replays(event: Event, previous: Event | None) -> bool:
    """The games check a move's dice, each by the action of its own notes."""
    noted = {note["action"] for each in event.data["changes"] for note in each.get("notes", ())}
    return all(check(event, previous) for each in noted if (check := load_games().replays.get(each)))
