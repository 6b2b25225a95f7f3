"""The picture of the table, and what it says to someone who cannot see it."""

from collections.abc import Iterator, Sequence

from bot.i18n import Domain
from bot.markup import clip
from bot.present.card import OnPhoto, Picture
from bot.present.drawing.output import jpeg
from bot.tabletop.present.picture.overlay import NO_OVERLAY, Intent, Overlay
from bot.tabletop.present.picture.view import View
from bot.tabletop.present.shelling import SMOKE, smoke_squares
from bot.tabletop.present.words import fire_words, size
from bot.tabletop.rules.grid import LETTERS, square_name
from bot.tabletop.rules.model import Piece, Point, Tabletop, Trail, marker_name

_ = Domain("map")


MAX_BYTES = 300_000

MAX_ALT = 1024
"""Discord's limit."""
_MAX_MOVES, _MAX_SHOTS = 6, 10


def table_picture(
    table: Tabletop,
    *,
    trails: Sequence[Trail] = (),
    around: Point | None = None,
    side_names: Sequence[str] = (),
    overlay: Overlay = NO_OVERLAY,
    framed: bool = False,
    note: str | None = None,
) -> Picture:
    """The whole table, a close-up `around` a point, or `framed` on the action. `side_names` are plain text, by seat."""
    view = action_view(table, trails, overlay) if framed else View.of(table, around)

    def draw(photo: bytes | None = None) -> bytes:
        from bot.tabletop.present.picture.page import Page  # It imports shapely.

        return jpeg(Page([table], view, trails, side_names, photo, overlay).draw(table, trails, note=note), MAX_BYTES)

    on_photo = OnPhoto(table.background, draw) if table.background else None
    return Picture("map.jpg", alt_text(table, view, trails, side_names, overlay), draw, on_photo)


def action_view(table: Tabletop, trails: Sequence[Trail], overlay: Overlay = NO_OVERLAY) -> View:
    """It holds every trail and intent. It is a close-up only if they are close together."""
    points: list[Point] = []
    marks: Sequence[Trail | Intent] = [*trails, *overlay.intents]
    for mark in marks:
        (x, y), reach = mark.path[-1], mark.radius
        points += [*mark.path, (x - reach, y - reach), (x + reach, y + reach)]
    return View.framing(table, points)


def alt_text(
    table: Tabletop, view: View, trails: Sequence[Trail], side_names: Sequence[str], overlay: Overlay = NO_OVERLAY
) -> str:
    """The most useful first, since a crowded table is cut short."""
    return clip(" ".join(_sentences(table, view, trails, side_names, overlay)), MAX_ALT)


def _sentences(
    table: Tabletop, view: View, trails: Sequence[Trail], side_names: Sequence[str], overlay: Overlay
) -> Iterator[str]:
    if view.close_up:
        first, last = (f"{LETTERS[view.columns[end]]}{view.rows[end] + 1}" for end in (0, -1))
        yield _("Close-up of the table, from {first} to {last}.", first=first, last=last)
    else:
        yield _("Table of {size}", size=size(table.width, table.height, table.units)) + "."
    yield from _overlaid(table, overlay)
    yield from _fight(table, view, trails)
    moves = [
        f"{piece.name} {square_name(table, trail.path[0])} → {square_name(table, trail.path[-1])}"
        for trail in trails
        if trail.what == "moved" and (piece := table.piece(trail.piece)) and view.shows(piece.at)
    ]
    if moves:
        yield _("Latest moves: {moves}.", moves=", ".join(moves[-_MAX_MOVES:]))
    names: dict[int | None, str] = {0: _("Round pieces"), 1: _("Square pieces"), None: _("Neutral pieces")}
    names.update({seat: name for seat, name in enumerate(side_names) if name})
    for seat, name in names.items():
        if pieces := [piece for piece in table.pieces if piece.seat == seat and view.shows(piece.at)]:
            yield f"{name}: {', '.join(_positions(table, pieces))}."
    landmarks = [
        f"{feature.name} {square_name(table, spot)}"
        for feature in table.features
        if feature.name and view.shows(spot := _middle(feature.points))
    ]
    if landmarks:
        yield _("Landmarks: {landmarks}.", landmarks=", ".join(landmarks))


def _overlaid(table: Tabletop, overlay: Overlay) -> Iterator[str]:
    if sight := overlay.sight:
        yield _("Shaded: {what}.", what=sight.caption)
        seen = ", ".join(piece.name for piece in sight.seen)
        yield _("Enemies in sight: {names}.", names=seen) if seen else _("No enemy is in sight.")
    if overlay.intents:
        yield _("Planned: {plans}.", plans=", ".join(_intent(table, each) for each in overlay.intents))


def _intent(table: Tabletop, intent: Intent) -> str:
    name, square = intent.piece.name, square_name(table, intent.path[-1])
    if intent.what == "move":
        return f"{name} {square_name(table, intent.path[0])} → {square}"
    return _("{name} fires at {target}", name=name, target=intent.target.name if intent.target else square)


def _fight(table: Tabletop, view: View, trails: Sequence[Trail]) -> Iterator[str]:
    for zone in table.zones:
        if zone.purpose == "goal":
            yield _("The objective is around {square}.", square=square_name(table, _middle(zone.points)))
    fire = sorted(
        (each for each in trails if each.fired and view.meets(each.path)), key=lambda each: each.what == "missed"
    )
    if said := [*dict.fromkeys(fire_words(table, each) for each in fire)]:
        yield _("Fire: {shots}.", shots=", ".join([*said[:_MAX_SHOTS], *["…"] * (len(said) > _MAX_SHOTS)]))
    if table.smoke:
        yield f"{SMOKE}: {', '.join(smoke_squares(table))}."
    if fallen := [piece for piece in table.fallen if view.shows(piece.at)]:
        yield f"{_('Fallen')}: {', '.join(_positions(table, fallen))}."


def _middle(points: Sequence[tuple[float, float]]) -> tuple[float, float]:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _positions(table: Tabletop, pieces: Sequence[Piece]) -> Iterator[str]:
    """A group is told once, with all its squares and markers."""
    parties: dict[str, list[Piece]] = {}
    for piece in pieces:
        parties.setdefault(piece.group or piece.name, []).append(piece)
    for name, members in parties.items():
        squares = "/".join(dict.fromkeys(square_name(table, piece.at) for piece in members))
        markers = ", ".join(dict.fromkeys(marker_name(marker) for piece in members for marker in piece.markers))
        who = f"{name} ×{len(members)}" if len(members) > 1 else members[0].name
        yield f"{who} {squares} ({markers})" if markers else f"{who} {squares}"
