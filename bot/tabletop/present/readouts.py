"""The map in words, and measurements."""

from math import dist

from bot.engine.rules import SEATS
from bot.i18n import Domain, Listed, number
from bot.markup import mention, plain, tidy
from bot.play.game import Game
from bot.present.card import Card, File, Tone
from bot.tabletop.play.map_user import shown_table
from bot.tabletop.present.shelling import SMOKE, smoke_squares
from bot.tabletop.present.words import distance, fire_words, name_of, size
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.ground import crossings, features_at, length_inside, pieces_in_line, shortest_line
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Feature, Piece, Point, Tabletop, Trail, marker_name
from bot.tabletop.rules.naming import extent_of, label
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_ROOM = 3800
_MAX_LISTED = 12

End = Piece | Feature | Point


def _exact(point: Point) -> str:
    return f"{number(point[0])}/{number(point[1])}"


def _piece(table: Tabletop, piece: Piece) -> str:
    ground = dict.fromkeys(str(TERRAIN_KINDS[each.kind].name) for each in features_at(table, piece.at))
    return " · ".join([f"{label(table, piece)} ({_exact(piece.at)})", *ground, *map(marker_name, piece.markers)])


def _feature(table: Tabletop, feature: Feature) -> str:
    extent = extent_of(table, feature)
    kind = TERRAIN_KINDS[feature.kind].name
    return f"{feature.name} ({kind}): {extent}" if feature.name else f"{kind}: {extent}"


def _trail(table: Tabletop, trail: Trail) -> str:
    if trail.fired:
        return fire_words(table, trail)
    name = name_of(table, trail.piece)
    route = " → ".join(square_name(table, point) for point in trail.path)
    return f"{name}: {route}" if name else _("A piece has left the table at {square}", square=route)


def text_card(game: Game, viewer: int) -> Card:
    """All that the picture shows. If that is too much for a card, it comes as a file."""
    kind, table = shown_table(game)
    names = kind.side_names(game.state)
    sides = {seat: tidy(names[seat]) if names else _("Side {n}", n=seat + 1) for seat in SEATS}
    trails = table.trails_for(game.seat_of(viewer))
    sections = [
        *(
            (title, [_piece(table, piece) for piece in table.pieces if piece.seat == seat])
            for seat, title in (*sides.items(), (None, _("Objectives and markers")))
        ),
        (
            _("Since your last action"),
            [_trail(table, each) for each in trails if each.what != "removed" or not table.piece(each.piece)],
        ),
        (str(SMOKE), smoke_squares(table)),
        (_("Fallen"), [label(table, piece) for piece in table.fallen]),
        (_("Terrain"), [_feature(table, feature) for feature in table.features]),
    ]
    sections = [(title, lines) for title, lines in sections if lines]
    title = "🗺️ " + _("Table of {size}", size=size(table.width, table.height, table.units))
    players = " · ".join(f"{plain(sides[seat])}: {mention(kind.runs(game.state, seat))}" for seat in SEATS)
    text = "\n\n".join(
        "\n".join([f"**{plain(name)}**", *(f"- {plain(each)}" for each in lines)]) for name, lines in sections
    )
    if len(text := text or _("The table is empty.")) <= _ROOM:
        return Card(title, f"{players}\n\n{text}")
    whole = "\n\n".join("\n".join([name, *lines]) for name, lines in sections)
    return Card(title, f"{players}\n\n" + _("The whole list is in the file."), files=[File("map.txt", whole.encode())])


def _named(table: Tabletop, end: End) -> str:
    return (
        plain(label(table, end)) if isinstance(end, Piece | Feature) else f"{square_name(table, end)} ({_exact(end)})"
    )


def measure_card(table: Tabletop, one: End, other: End) -> Card:
    cores = [end.at if isinstance(end, Piece) else end for end in (one, other)]
    line = shortest_line(table, cores[0], cores[1])
    far = max(0.0, dist(*line) - sum(end.radius for end in (one, other) if isinstance(end, Piece)))
    lines = [f"{_named(table, one)} → {_named(table, other)}"]
    stretches = crossings(table, line)
    depths = {each.feature: length_inside(s for s in stretches if s.feature == each.feature) for each in stretches}
    crossed = [f"{plain(label(table, each))} ({distance(depth, table.units)})" for each, depth in depths.items()]
    if crossed := crossed[:_MAX_LISTED]:
        lines.append(_("The line crosses {terrain}.", terrain=Listed(crossed)))
    if isinstance(one, Piece) and isinstance(other, Piece) and (between := pieces_in_line(table, one, other)):
        lines.append(_("In between: {pieces}.", pieces=Listed(plain(each.name) for each in between[:_MAX_LISTED])))
    edges = any(isinstance(end, Piece | Feature) for end in (one, other))
    footer = _("Measured from edge to edge.") if edges else ""
    return Card(f"📏 {distance(far, table.units)}", "\n".join(lines), Tone.INFO, footer=footer)


def nearby_card(table: Tabletop, centre: Piece | Point) -> Card:
    others = sorted((piece for piece in table.pieces if piece != centre), key=lambda piece: gap(centre, piece))
    lines = [
        f"- **{distance(gap(centre, piece), table.units)}** {plain(label(table, piece))}"
        for piece in others[: 2 * _MAX_LISTED]
    ]
    text = "\n".join([_named(table, centre), *(lines or [_("There is no other piece on the table.")])])
    return Card("📏 " + _("The nearest pieces"), text, Tone.INFO, footer=_("Measured from edge to edge."))
