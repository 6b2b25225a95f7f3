"""The private panels, questions and forms by which a player changes the map, or looks through layouts, by tapping."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import dist

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import plain
from bot.play.game import Game
from bot.present.card import MENU_SIZE, Args, Button, Card, Form, Input, Menu, Option, Row, Tone
from bot.present.paging import chunks, paged
from bot.present.views import describe
from bot.rules.dice.source import SeededDice
from bot.store.records import Event
from bot.tabletop.play.kind import Illegal
from bot.tabletop.play.layouts import MAX_SAVED, Terrain
from bot.tabletop.play.map_user import MapUser
from bot.tabletop.present.cards import NO_PLAN, map_picture
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import COMPASS, square_name
from bot.tabletop.rules.ground import shortest_line
from bot.tabletop.rules.layouts import LAYOUTS
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import MAX_NAME, Feature, Piece, Tabletop, marker_name
from bot.tabletop.rules.naming import Group, Thing, groups, label, members, reference
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

MAX_FORM = 4000


def thing_options(table: Tabletop, things: Sequence[Thing]) -> list[Option]:
    return [Option(label(table, thing), reference(thing), _markers(thing)) for thing in things]


def _markers(thing: Thing) -> str | None:
    if isinstance(thing, Group):
        return _.ngettext("{n} piece", "{n} pieces", len(thing.pieces))
    return ", ".join(map(marker_name, thing.markers)) or None if isinstance(thing, Piece) else None


def own_things(map_user: MapUser, *, riding: bool = False) -> list[Piece | Group]:
    pieces = [
        piece for piece in (*map_user.table.pieces, *(map_user.riding() if riding else ())) if map_user.owns(piece)
    ]
    return [*groups(pieces), *pieces]


def plan_panel(map_user: MapUser, draft: str, page: int, tried: tuple[Game, Event] | None, notice: str = "") -> Card:
    """The pieces to pick from. `tried` is the game and the log's entry that the moves so far would make."""
    options = paged(thing_options(map_user.table, own_things(map_user, riding=True)), page)
    several = Button(_("Several at once"), "map.form", (draft, 0), emoji="📝")
    if tried is None:
        text = _("Pick a piece. Nothing moves, and nobody sees it, until you commit.")
        if not options:
            text = _("You have no pieces on the table. Add them with `/map place`.")
        menu = Menu(_("Move a piece…"), "map.piece", options, (draft,))
        return Card("👣 " + _("Move"), text, Tone.INFO, rows=[menu, [several] if options else []])
    game, event = tried
    commit, discard = (
        Button(_("Commit"), "map.commit", (draft,), "success"),
        Button(_("Start again"), "map.panel", (NO_PLAN,)),
    )
    rows: list[Row] = [[commit, discard]]
    if event.action == "map.move":
        rows = [Menu(_("Move another piece…"), "map.piece", options, (draft,)), [commit, several, discard]]
    return Card(
        "👁️ " + _("Only you can see this try"),
        describe(event),
        Tone.INFO,
        footer=_("Any dice are rolled when you commit.")
        if map_user.kind.played_by_hand(map_user.state)
        else _("This would be a correction, not a move: a unit moves by its action."),
        picture=map_picture(game, game.seat_of(map_user.user_id)),
        rows=rows,
        content=notice,
    )


def destination_panel(map_user: MapUser, game: Game, draft: str, thing: Piece | Group, stride: float | None) -> Card:
    table, piece = map_user.table, members(thing)[0]
    strides = map_user.kind.strides(map_user.state, piece, table.units)
    stride = stride or strides[0]
    args, far = (draft, reference(thing), f"{stride:g}"), distance(stride, table.units)
    lengths = [Option(distance(each, table.units), f"{each:g}", selected=each == stride) for each in sorted(strides)]
    ways = [Option(str(each.name), key, emoji=each.arrow) for key, each in COMPASS.items()]
    return Card(
        f"👣 {plain(label(table, thing))}",
        _("Pick how far and then where, or go straight into cover."),
        Tone.INFO,
        picture=map_picture(game, game.seat_of(map_user.user_id), piece.at),
        rows=[
            Menu(_("How far"), "map.stride", lengths, args[:2]),
            Menu(_("{distance} toward…", distance=far), "map.go", _targets(table, thing), (*args, "toward")),
            Menu(_("Into cover…"), "map.go", nearest_cover(table, piece), (*args, "into")),
            Menu(_("{distance} in a direction…", distance=far), "map.go", ways, (*args, "way")),
            [Button(_("Back"), "map.panel", (draft,))],
        ],
    )


def _edge_gap(table: Tabletop, piece: Piece, other: Piece | Feature) -> float:
    if isinstance(other, Piece):
        return gap(piece, other)
    return max(0.0, dist(*shortest_line(table, piece.at, other)) - piece.radius)


def nearest_options(table: Tabletop, piece: Piece, things: Sequence[Piece | Feature], most: int) -> list[Option]:
    measured = sorted(((_edge_gap(table, piece, each), each) for each in things), key=lambda pair: pair[0])
    return [Option(label(table, each), reference(each), distance(far, table.units)) for far, each in measured[:most]]


def _targets(table: Tabletop, thing: Piece | Group) -> list[Option]:
    """Objectives, the nearest enemies and friends, and terrain in the room that is left."""
    piece, options = members(thing)[0], []
    others = [each for each in table.pieces if each not in members(thing)]
    options += nearest_options(table, piece, [each for each in others if each.seat is None], 5)
    options += nearest_options(table, piece, [each for each in others if each.seat not in (None, piece.seat)], 10)
    options += nearest_options(
        table, piece, [each for each in others if each.seat is not None and each.seat == piece.seat], 5
    )
    return options + nearest_options(table, piece, table.features, MENU_SIZE - len(options))


def nearest_cover(table: Tabletop, piece: Piece) -> list[Option]:
    return nearest_options(table, piece, [each for each in table.features if TERRAIN_KINDS[each.kind].cover], MENU_SIZE)


def blank_lines(map_user: MapUser, *, placing: bool, skipping: Collection[str] = ()) -> str:
    """A line to finish for each of the player's groups and single pieces, as many as leave room to type."""
    pieces = map_user.to_place() if placing else map_user.table.pieces
    own = [piece for piece in pieces if map_user.owns(piece) and piece.id not in skipping]
    names = [group.name for group in groups(own)] + [piece.name for piece in own if not piece.group]
    lines = [f"{name}: " for name in names]
    return "\n".join(chunks(lines, MAX_FORM // 2)[0]) if lines else ""


def lines_form(draft: str, text: str, *, placing: bool) -> Form:
    lines = Input(
        "lines",
        _("One piece on each line"),
        "paragraph",
        value=text,
        placeholder="Hans: H5\nFritz: H6.7" if placing else "Hans: H5\nFritz: 12 NE",
        description=_("Write where it goes after the colon, or nothing to leave it."),
        max_length=MAX_FORM,
    )
    options = [Option(_("Do it now"), "now"), Option(_("Try it in private first"), "try")]
    when = Input("when", _("When"), "menu", required=False, placeholder=_("Do it now"), options=options)
    inputs = [lines, when] if placing or draft == NO_PLAN else [lines]
    return Form(_("Place pieces") if placing else _("Move pieces"), "map.lines", inputs, (draft, int(placing)))


def correction_question(refusal: Refusal, action: str, args: Args) -> Card:
    advice = _("You can correct it: that is public, is logged as a correction, and its owner is told.")
    buttons = [Button(_("Correct it"), action, args, "danger"), Button(_("Leave it"), "dismiss")]
    return Card(content=f"⚠️ {refusal.text} {advice}", rows=[buttons])


def illegal_question(table: Tabletop, illegal: Illegal, draft: str) -> Card:
    buttons = [Button(_("Do it anyway"), "map.retry", (draft, "insist"), "danger"), Button(_("Leave it"), "dismiss")]
    if illegal.nearest:
        nearest = _("Nearest legal spot ({square})", square=square_name(table, illegal.nearest))
        buttons.insert(0, Button(nearest, "map.retry", (draft, "nearest"), "primary"))
    return Card(content=f"⚠️ {illegal.text}", rows=[buttons])


def picker(table: Tabletop, things: Sequence[Thing], purpose: str, page: int) -> Card:
    if not things:
        raise Refusal(_.lazy("There is nothing on the table to pick. `/map place` adds a piece."))
    titles = {
        "mark": _("Mark which piece?"),
        "remove": _("Take what off the table?"),
        "measure": _("Measure from where?"),
    }
    menu = Menu(_("Pick one…"), "map.pick", paged(thing_options(table, things), page), (purpose,))
    return Card(titles[purpose], tone=Tone.INFO, rows=[menu])


def marker_panel(map_user: MapUser, thing: Piece | Group) -> Card:
    worn = dict.fromkeys(marker for piece in members(thing) for marker in piece.markers)
    shared = set.intersection(*(set(piece.markers) for piece in members(thing)))
    adding = [Option(str(name), key) for key, name in map_user.kind.markers.items() if key not in shared]
    removing = [Option(marker_name(marker), marker) for marker in worn]
    return Card(
        plain(label(map_user.table, thing)),
        _("For a marker in your own words, use `/map mark marker:…`."),
        Tone.INFO,
        rows=[
            Menu(_("Put on…"), "map.marker", adding[:MENU_SIZE], (reference(thing), 1)),
            Menu(_("Take off…"), "map.marker", removing[:MENU_SIZE], (reference(thing), 0)),
        ],
    )


def terrain_form(kind: str, start: str, end: str, name: str) -> Form:
    kinds = [Option(str(each.name), key, selected=key == kind) for key, each in TERRAIN_KINDS.items()]
    hint = _("The opposite corner of an area, or the end of a line.")
    return Form(
        _("Add terrain"),
        "map.terrain",
        [
            Input("kind", _("Terrain"), "menu", options=kinds),
            Input("from", _("From"), value=start, placeholder="C3"),
            Input("to", _("To"), required=False, value=end, placeholder="E5", description=hint),
            Input("name", _("Name"), required=False, value=name, max_length=MAX_NAME),
        ],
    )


def _layouts_menu(saved: Sequence[str], shown: str = "") -> Menu:
    yours = [Option(name, name, _("Saved by you"), selected=name == shown) for name in saved]
    ours = [Option(str(layout.name), key, selected=key == shown) for key, layout in LAYOUTS.items()]
    return Menu(_("Look at a layout"), "map.layout", [*yours, *ours])


def layouts_card(saved: Sequence[str], notice: str = "") -> Card:
    text = _(
        "Pick one to see it. You have saved {count} of {most}: `/map save` keeps the terrain of this channel's map.",
        count=len(saved),
        most=MAX_SAVED,
    )
    return Card("🗺️ " + _("Layouts"), f"{notice}\n{text}".strip(), rows=[_layouts_menu(saved)])


def layout_card(terrain: Terrain, bare: Tabletop, saved: Sequence[str], draft: str) -> Card:
    """A ready or saved layout, as it would lie on this table."""
    buttons = [Button(_("Lay it out here"), "map.layout-use", (draft,), "primary")]
    if terrain.saved:
        buttons.append(Button(_("Delete this layout"), "map.layout-delete", (draft,), "danger"))
    return Card(
        "🗺️ " + plain(terrain.title),
        picture=table_picture(replace(bare, features=terrain.features(bare, SeededDice(0), 0))),
        rows=[_layouts_menu(saved, terrain.key), buttons],
    )


def saved_card(layout: Terrain) -> Card:
    return Card(
        "✅ " + _("Layout saved: {name}", name=plain(layout.title)),
        _(
            "Choose it as the `terrain` of `/map new` or `/mission post`, in any server. "
            "It holds the terrain, but no pieces or photo. `/map layouts` shows or deletes it."
        ),
        Tone.GOOD,
    )


def overwrite_question(layout: Terrain, draft: str) -> Card:
    return Card(
        "⚠️ " + _("You already have a layout called {name}", name=plain(layout.title)),
        _("Replace it, or save again under another name."),
        Tone.WARNING,
        rows=[
            [Button(_("Replace the layout"), "map.layout-save", (draft,), "danger"), Button(_("Keep it"), "dismiss")]
        ],
    )
