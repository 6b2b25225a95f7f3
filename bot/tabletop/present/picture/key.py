"""The key under the table: the sides, the scale, and whatever markers, changes, zones and terrain the picture holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from PIL import Image

from bot.i18n import Domain
from bot.markup import clip
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import INK, WHITE, Style
from bot.tabletop.present.picture import ground, tokens
from bot.tabletop.present.picture.ground import SWATCH, swatch
from bot.tabletop.present.picture.textures import GRASS
from bot.tabletop.present.picture.view import EDGE, WIDTH, View
from bot.tabletop.present.words import distance
from bot.tabletop.rules.model import Tabletop, Trail, marker_name
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

Icon = Callable[[Sheet, tuple[int, int]], None]
"""Draws itself around a point."""
Entry = tuple[Icon, int, str]
"""An icon, its width, and what it means."""

_LINE, _GAP = 42, 22
_BOLD, _PLAIN = Style(28), Style(26, bold=False)
_ZONES = {
    "deployment": _.lazy("Deployment zone"),
    "objective": _.lazy("Zone for objectives"),
    "entry": _.lazy("Reserves come on here"),
}


def key(
    tables: Sequence[Tabletop], view: View, trails: Sequence[Trail], names: Sequence[str], numbers: Mapping[str, str]
) -> Image.Image:
    """One key for all these states of a table."""
    sides: list[Entry] = [(partial(_side, seat), 34, clip(name, 24)) for seat, name in enumerate(names) if name]
    groups = (
        (_BOLD, [*sides, _scale(tables[-1], view)]),
        (_PLAIN, [*_markers(tables, view, numbers), *_changes(trails), *_ground(tables)]),
    )
    placed, y, ruler = [], -_LINE // 2 + 4, Sheet(1, 1)
    for style, entries in groups:
        x = WIDTH
        for icon, width, text in entries:
            length = width + 7 + round(ruler.length(text, style))
            if x + length > WIDTH - EDGE:
                x, y = EDGE + 4, y + _LINE
            placed.append((icon, (x + width // 2, y), text, (x + width + 7, y + 9), style))
            x += length + _GAP
    sheet = Sheet(WIDTH, y + _LINE // 2 + 6)
    for icon, centre, text, start, style in placed:
        icon(sheet, centre)
        sheet.text(text, start, style, "ls")
    return sheet.image


def _side(seat: int, sheet: Sheet, at: tuple[int, int]) -> None:
    tokens.draw_token(sheet, at, 32, seat, None)


def _scale(table: Tabletop, view: View) -> Entry:
    length = round(table.square * view.scale)

    def bar(sheet: Sheet, at: tuple[int, int]) -> None:
        x, y = at
        sheet.box((x - length / 2, y - 5, x + length / 2, y + 5), WHITE, INK, 2)
        sheet.box((x - length / 2, y - 5, x, y + 5), INK)

    return bar, length, distance(table.square, table.units)


def _markers(tables: Sequence[Tabletop], view: View, numbers: Mapping[str, str]) -> Iterator[Entry]:
    shown = {marker for table in tables for piece in table.pieces if view.shows(piece.at) for marker in piece.markers}
    meanings = {
        _("Other markers") if numbers.get(marker) == tokens.OTHER else marker_name(marker): marker
        for marker in (*tokens.BADGES, *numbers)
        if marker in shown
    }
    for text, marker in meanings.items():
        yield partial(tokens.draw_badge, size=30, marker=marker, numbers=numbers), 30, text


def _changes(trails: Sequence[Trail]) -> Iterator[Entry]:
    """A plain arrow needs no entry."""

    def corrected(sheet: Sheet, at: tuple[int, int]) -> None:
        sheet.route([(at[0] - 32, at[1]), (at[0] + 32, at[1])], INK, WHITE, dashed=True, weight=0.6)

    def placed(sheet: Sheet, at: tuple[int, int]) -> None:
        _paste(Image.new("RGB", (38, 38), GRASS), sheet, at)
        tokens.draw_placed(sheet, at, 20)
        tokens.draw_token(sheet, at, 18, 0, None)

    if any(trail.what == "placed" for trail in trails):
        yield placed, 38, _("Just placed")
    if removed := [trail.seat for trail in trails if trail.what == "removed"]:
        yield partial(tokens.draw_removed, seat=removed[0]), 34, _("Just removed")
    if any(trail.corrected and trail.what == "moved" for trail in trails):
        yield corrected, 64, _("Correction")


def _ground(tables: Sequence[Tabletop]) -> Iterator[Entry]:
    width, height = SWATCH
    for purpose, seat in {zone.purpose: zone.seat for table in tables for zone in table.zones}.items():
        sample = Image.new("RGB", SWATCH, GRASS)
        ground.draw_zone(sample, [[(3, 3), (width - 4, 3), (width - 4, height - 4), (3, height - 4)]], seat, purpose)
        yield partial(_paste, sample), width, str(_ZONES[purpose])
    present = {feature.kind for table in tables for feature in table.features}
    for kind, terrain in TERRAIN_KINDS.items():
        if kind in present:
            yield partial(_paste, swatch(kind)), width, str(terrain.name)


def _paste(image: Image.Image, sheet: Sheet, at: tuple[int, int]) -> None:
    sheet.paste(image, (at[0] - image.width // 2, at[1] - image.height // 2))
