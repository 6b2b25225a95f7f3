"""The key under the table: the sides, the scale, and whatever markers, changes, zones and terrain the picture holds."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from PIL import Image

from bot.i18n import Domain, Text
from bot.markup import clip
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import INK, WHITE, Style
from bot.tabletop.present.picture import fight, ground, tokens
from bot.tabletop.present.picture.ground import SWATCH, swatch
from bot.tabletop.present.picture.overlay import Overlay
from bot.tabletop.present.picture.textures import GRASS
from bot.tabletop.present.picture.view import EDGE, WIDTH, View
from bot.tabletop.present.shelling import BOMBARDMENT, SMOKE
from bot.tabletop.present.words import SYMBOLS, WEAPONS_AND_JOBS, distance
from bot.tabletop.rules.model import Symbol, Tabletop, Trail, marker_name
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
    tables: Sequence[Tabletop],
    view: View,
    trails: Sequence[Trail],
    names: Sequence[str],
    numbers: Mapping[str, str],
    overlay: Overlay,
) -> Image.Image:
    """One key for all these states of a table."""
    sides: list[Entry] = [(partial(_side, seat), 34, clip(name, 24)) for seat, name in enumerate(names) if name]
    fighting = [*_fire(trails), *_smoke(tables), *_fallen(tables, view), *_overlaid(overlay)]
    groups = (
        (_BOLD, [*sides, *_goal(tables, view), _scale(tables[-1], view)]),
        (
            _PLAIN,
            [
                *fighting,
                *_symbols(tables, view),
                *_markers(tables, view, numbers),
                *_changes(trails),
                *_ground(tables, view),
            ],
        ),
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


def _goal(tables: Sequence[Tabletop], view: View) -> Iterator[Entry]:
    def ring(sheet: Sheet, at: tuple[int, int]) -> None:
        turns = (math.tau * corner / 16 for corner in range(16))
        fight.draw_goal(sheet, [(at[0] + 16 * math.cos(each), at[1] + 16 * math.sin(each)) for each in turns], 0.4)

    if any(zone.purpose == "goal" and view.meets(zone.points) for table in tables for zone in table.zones):
        yield ring, 38, _("Objective")


def _fire(trails: Sequence[Trail]) -> Iterator[Entry]:
    def shot(sheet: Sheet, at: tuple[int, int], *, hit: bool) -> None:
        lines: list[fight.Line] = [((at[0] - 32, at[1]), (at[0] + (14 if hit else 24), at[1]))]
        for draw in (fight.draw_fire, fight.draw_impacts):
            draw(sheet, lines * hit, lines * (not hit))

    kinds = {trail.what for trail in trails}
    if "hit" in kinds:
        yield partial(shot, hit=True), 66, _("Hit")
    if "missed" in kinds:
        yield partial(shot, hit=False), 66, _("Miss")
    if "blast" in kinds:
        yield partial(fight.draw_blast, radius=19), 38, _("Blast")
    if "template" in kinds:
        yield partial(fight.draw_template, half=12), 40, str(BOMBARDMENT)


def _smoke(tables: Sequence[Tabletop]) -> Iterator[Entry]:
    if any(table.smoke for table in tables):
        yield partial(fight.draw_smoke, half=15), 36, str(SMOKE)


def _fallen(tables: Sequence[Tabletop], view: View) -> Iterator[Entry]:
    if seats := [piece.seat for table in tables for piece in table.fallen if view.shows(piece.at)]:
        yield partial(tokens.draw_fallen, size=32, seat=seats[0]), 32, _("Fallen")


def _overlaid(overlay: Overlay) -> Iterator[Entry]:
    seats = {intent.what: intent.piece.seat for intent in overlay.intents}

    def move(sheet: Sheet, at: tuple[int, int]) -> None:
        x, y = at
        fight.draw_ghost(sheet, (x + 24, y), 26, seats["move"])
        tokens.draw_route(sheet, [(x - 36, y), (x + 24, y)], seats["move"], 16, dashed=True, weight=0.6)

    def shade(sheet: Sheet, at: tuple[int, int]) -> None:
        fight.draw_shade(sample := Sheet(*SWATCH, GRASS), ())
        _paste(sample.image, sheet, at)

    def seen(seat: int | None, sheet: Sheet, at: tuple[int, int]) -> None:
        fight.draw_halo(sheet, at, 14, seat)
        tokens.draw_token(sheet, at, 22, seat, None)

    if sight := overlay.sight:
        yield shade, SWATCH[0], sight.caption
        if sight.seen:
            yield partial(seen, sight.seen[0].seat), 38, _("In sight")
    if "move" in seats:
        yield move, 74, _("Planned move")
    if seats.keys() - {"move"}:
        yield partial(fight.draw_reticle, radius=12), 40, _("Planned fire")


def _symbols(tables: Sequence[Tabletop], view: View) -> Iterator[Entry]:
    """Weapons and jobs, with the leaders' and teams' among them. Any other symbol speaks for itself."""
    shown = {piece.symbol for table in tables for piece in table.pieces if view.shows(piece.at)}
    names: dict[Symbol, Text] = {"leader": SYMBOLS["leader"], "team": SYMBOLS["team"], **WEAPONS_AND_JOBS}
    for symbol, name in names.items() if shown & WEAPONS_AND_JOBS.keys() else ():
        if symbol in shown:
            yield partial(tokens.draw_glyph, size=30, symbol=symbol, ink=INK), 30, str(name)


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


def _ground(tables: Sequence[Tabletop], view: View) -> Iterator[Entry]:
    width, height = SWATCH
    zones = (zone for table in tables for zone in table.zones if zone.purpose in _ZONES)
    for purpose, seat in {zone.purpose: zone.seat for zone in zones}.items():
        sample = Image.new("RGB", SWATCH, GRASS)
        ground.draw_zone(sample, [[(3, 3), (width - 4, 3), (width - 4, height - 4), (3, height - 4)]], seat, purpose)
        yield partial(_paste, sample), width, str(_ZONES[purpose])
    present = {feature.kind for table in tables for feature in table.features if view.meets(feature.points)}
    for kind, terrain in TERRAIN_KINDS.items():
        if kind in present:
            yield partial(_paste, swatch(kind)), width, str(terrain.name)


def _paste(image: Image.Image, sheet: Sheet, at: tuple[int, int]) -> None:
    sheet.paste(image, (at[0] - image.width // 2, at[1] - image.height // 2))
