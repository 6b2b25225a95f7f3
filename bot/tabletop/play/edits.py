"""The steps that lay out a map, add terrain, mark pieces and take things off."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.markup import plain, quote, tidy
from bot.matching import Names, fold
from bot.play.actions import require_player
from bot.play.consent import opponents
from bot.play.game import Actor, Game, Step
from bot.store.records import Json, Photo
from bot.tabletop.play.free_table import FreeTable
from bot.tabletop.play.kind import A_CORRECTION, A_MOVE, Judgement, MappedKind, mapped_kind, table_of
from bot.tabletop.play.map_user import PIECE_ADVICE, Changed, MapUser
from bot.tabletop.play.moves import change_data, read_name
from bot.tabletop.rules.ground import is_simple_area
from bot.tabletop.rules.limits import require_room_for_terrain
from bot.tabletop.rules.model import (
    MARKERS,
    MAX_FEATURES,
    MAX_MARKER,
    MAX_MARKERS,
    MAX_OUTLINE,
    Feature,
    Piece,
    Point,
    Tabletop,
    Trail,
)
from bot.tabletop.rules.naming import extent_of, members
from bot.tabletop.rules.reading import Patch, Reader, legs
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

NEW = "map.new"


def host_kind(game: Game) -> MappedKind[object] | None:
    """The kind of the running game that a new map would be part of. With None the map is a game of its own."""
    return mapped_kind(game) if game.running else None


def _size(table: Tabletop) -> Json:
    photo = {"photo": table.background} if table.background else {}
    return {
        "width": table.width,
        "height": table.height,
        "units": table.units,
        "features": len(table.features),
        **photo,
    }


def start_step(actor: Actor, table: Tabletop, photo: Photo | None = None) -> Step[Changed]:
    return Step(NEW, Changed(), _size(table), FreeTable((actor.user_id, None), table), photo=photo)


def lay_step(game: Game, actor: Actor, table: Tabletop, photo: Photo | None = None) -> Step[Changed]:
    """Give the running game a map, in place of any that it has."""
    if (kind := host_kind(game)) is None:
        raise Refusal(_.lazy("This channel's game has just changed. Run the command again."))
    require_player(game, actor, organisers=True)
    map_user = MapUser(kind, game.state, table, actor.user_id).after(kind.laid(game.state, table))
    data = {**_size(map_user.table), **({"replaces": len(old.pieces)} if (old := table_of(game)) else {})}
    judged = [_judge_map(game, kind, with_terrain=bool(table.features))]
    return replace(map_user.step(game, NEW, data, judged, told=game.players), photo=photo)


def _judge_map(game: Game, kind: MappedKind[object], *, with_terrain: bool) -> Judgement:
    """A first map with nothing on it takes nothing from anyone, where the players move their pieces themselves."""
    return Judgement(move=not (table_of(game) or with_terrain) and kind.played_by_hand(game.state))


def check_new_map(game: Game, actor: Actor, bare: Tabletop, *, terrain: bool, by_chance_or_photo: bool) -> None:
    """Refuse, before any question or download, a map that the running game would not take."""
    if (kind := host_kind(game)) is None:
        return
    kind.laid(game.state, bare)
    opposed = actor.user_id in game.players and opponents(game, actor.user_id) and kind.referees(game.state)
    if opposed and by_chance_or_photo and not _judge_map(game, kind, with_terrain=terrain).move:
        raise Refusal(
            _.lazy(
                "A new map now takes your opponent's yes, and a photo or random terrain cannot wait for one. "
                "Pick a ready layout, or ask an organiser who is not playing to lay it out."
            )
        )


def _feature_data(table: Tabletop, feature: Feature) -> Json:
    points = [list(point) for point in feature.points]
    return {"kind": feature.kind, "label": feature.name, "square": extent_of(table, feature), "points": points}


def _terrain_step(
    game: Game, map_user: MapUser, action: str, feature: Feature, kept: Sequence[Feature]
) -> Step[Changed]:
    """Once there are pieces on the table, a change to its terrain matters to both players."""
    after = map_user.after(map_user.state, replace(map_user.stored, features=tuple(kept)))
    told = game.players if map_user.table.pieces else ()
    return after.step(game, action, _feature_data(map_user.table, feature), [A_CORRECTION], told=told)


def terrain_step(game: Game, actor: Actor, kind: str, start: str, end: str, name: str) -> Step[Changed]:
    map_user = MapUser.at(game, actor, joining=True)
    table = map_user.table
    if len(table.features) >= MAX_FEATURES:
        raise Refusal(
            _.lazy("A map holds {most} pieces of terrain. Take some off with `/map remove`.", most=MAX_FEATURES)
        )
    points = _outline(table, kind, [leg for typed in (start, end) if typed.strip() for leg in legs(typed)])
    if any(each.kind == kind and each.points == points for each in table.features):
        raise Refusal(_.lazy("That terrain is already there."))
    number = max((each.id for each in table.features), default=0) + 1
    feature = Feature(number, kind, points, *((read_name(name), map_user.author()) if name.strip() else ()))
    require_room_for_terrain(replace(table, features=(*table.features, feature)))
    return _terrain_step(game, map_user, "map.terrain", feature, [*table.features, feature])


def _outline(table: Tabletop, kind: str, typed: Sequence[str]) -> tuple[Point, ...]:
    """A line runs through the points. An area fills the rectangle of one or two, or has more as its corners."""
    if not 0 < len(typed) <= MAX_OUTLINE:
        raise Refusal(_.lazy("Give from 1 to {most} points, such as `from:C3 to:E5`.", most=MAX_OUTLINE))
    reader = Reader.of(table)
    places = [reader.place(each) for each in typed]
    points = tuple(reader.centre(place) for place in places)
    if TERRAIN_KINDS[kind].linear:
        if len(set(points)) < 2:
            raise Refusal(_.lazy("That terrain runs along a line. Give two different points, such as `from:C3 to:F3`."))
        return points
    if len(points) < 3:
        corners = [each for place in places for each in (place if isinstance(place, Patch) else [reader.centre(place)])]
        across, down = zip(*corners, strict=True)
        left, right, top, bottom = min(across), max(across), min(down), max(down)
        points = ((left, top), (right, top), (right, bottom), (left, bottom))
    if not is_simple_area(points):
        raise Refusal(
            _.lazy(
                "Those points enclose no area. Give two opposite corners, or go round the outline without crossing it."
            )
        )
    return points


def read_marker(map_user: MapUser, typed: str) -> str:
    """A known marker's key, by its name in any language, or else the player's own words."""
    known: dict[str, list[str | Text]] = {
        key: [key, name] for key, name in {**map_user.kind.markers, **MARKERS}.items()
    }
    if key := Names(known).find(typed):
        return key
    if not fold(words := tidy(typed)) or len(words) > MAX_MARKER:
        raise Refusal(
            _.lazy(
                "“{typed}” can't be a marker. Pick one, or use up to {most} characters.",
                typed=quote(typed),
                most=MAX_MARKER,
            )
        )
    return words


def mark_step(game: Game, actor: Actor, typed: str, words: str, *, on: bool, correcting: bool) -> Step[Changed]:
    map_user = before = MapUser.at(game, actor)
    pieces, marker = members(map_user.find(typed)), read_marker(map_user, words)
    marker = next((worn for piece in pieces for worn in piece.markers if fold(worn) == fold(marker)), marker)
    name = pieces[0].group if len(pieces) > 1 else pieces[0].name
    known = marker in MARKERS or marker in map_user.kind.markers
    correction = map_user.corrects(pieces[0], agreed=correcting)
    if on and not known and (correction or map_user.owner(pieces[0]) is None):
        raise Refusal(_.lazy("A marker in your own words can only go on your own pieces. Pick one from the list."))
    if not (changing := [piece for piece in pieces if (marker in piece.markers) != on]):
        raise Refusal(
            _.lazy("**{piece}** already has that marker. `/map remove` takes it off.", piece=plain(name))
            if on
            else _.lazy("**{piece}** does not have that marker.", piece=plain(name))
        )
    for piece in changing:
        map_user = _marked(map_user, piece, marker, on=on)
    data = {"label": name, "on": on, "marker" if known else "text": marker, "corrected": correction}
    judge = partial(before.kind.judge_marker, before.state, marker=marker, on=on) if known else lambda _piece: A_MOVE
    judged = [before.judge(piece, partial(judge, piece)) for piece in changing]
    return map_user.step(game, "map.mark", data, judged, told=before.owners(pieces) if correction else ())


def _marked(map_user: MapUser, piece: Piece, marker: str, *, on: bool) -> MapUser:
    if (state := map_user.kind.marked(map_user.state, piece, marker, on=on)) is not None:
        return map_user.after(state)
    if on and len(piece.markers) >= MAX_MARKERS:
        raise Refusal(_.lazy("A piece carries {most} markers. Take one off with `/map remove`.", most=MAX_MARKERS))
    stored = map_user.stored.piece(piece.id)
    assert stored is not None
    markers = (*stored.markers, marker) if on else tuple(each for each in stored.markers if each != marker)
    return map_user.after(map_user.state, map_user.stored.with_piece(replace(stored, markers=markers)))


def remove_step(game: Game, actor: Actor, typed: str, *, correcting: bool) -> Step[Changed]:
    map_user = before = MapUser.at(game, actor)
    table = map_user.table
    thing = map_user.finder(table.pieces, table.features).read(typed, PIECE_ADVICE)
    if isinstance(thing, Feature):
        return _terrain_step(game, map_user, "map.clear", thing, [each for each in table.features if each != thing])
    pieces = members(thing)
    correction = map_user.corrects(pieces[0], agreed=correcting)
    for piece in pieces:
        map_user = map_user.after(map_user.kind.removed(map_user.state, piece))
    map_user = map_user.after(map_user.state, map_user.stored.without_pieces({piece.id for piece in pieces}))
    trails = [Trail(piece.id, piece.seat, (piece.at,), "removed", correction) for piece in pieces]
    had, left = (
        {each.id for each in user.kind.figures(user.state) if each.seat is not None} for user in (before, map_user)
    )
    changes = [
        {**change_data(table, piece, trail), **({"lost": True} if piece.id in had - left else {})}
        for piece, trail in zip(pieces, trails, strict=True)
    ]
    judged = [before.judge(piece, partial(before.kind.judge_removal, before.state, piece)) for piece in pieces]
    data = {"units": table.units, "changes": changes}
    return map_user.step(game, "map.remove", data, judged, trails, before.owners(pieces) if correction else ())
