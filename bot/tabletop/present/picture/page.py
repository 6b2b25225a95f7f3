"""A whole picture: the table in its lettered frame, over its key."""

from collections.abc import Sequence

from PIL import Image

from bot.i18n import Domain
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import INK, PAPER, Style
from bot.tabletop.present.picture import fight, labels, tokens
from bot.tabletop.present.picture.ground import ground
from bot.tabletop.present.picture.key import key
from bot.tabletop.present.picture.overlay import NO_OVERLAY, Overlay
from bot.tabletop.present.picture.view import EDGE, MARGIN, WIDTH, View
from bot.tabletop.rules.grid import LETTERS, centre
from bot.tabletop.rules.model import Tabletop, Trail

_ = Domain("map")

_FRAME = "#3A3226"
_NOTE = 36


class Page:
    """What the states of one table share, so that each of them can be drawn with the same size, tokens and key."""

    def __init__(
        self,
        tables: Sequence[Tabletop],
        view: View,
        trails: Sequence[Trail],
        side_names: Sequence[str],
        photo: bytes | None,
        overlay: Overlay = NO_OVERLAY,
    ) -> None:
        self._view, self._photo, self._overlay = view, photo, overlay
        self._numbers = tokens.numbered(piece for table in tables for piece in table.pieces)
        self._least = tokens.least_size(max((table.pieces for table in tables), key=len), view)
        self._key = key(tables, view, trails, side_names, self._numbers, overlay)
        self._ground: tuple[object, Image.Image] | None = None

    def draw(self, table: Tabletop, trails: Sequence[Trail], *, note: str | None = None) -> Image.Image:
        """`note` is a line under the table. By default it counts the pieces that are unnamed or out of view."""
        field, unnamed = self._field(table, trails)
        if note is None and unnamed and self._view.closest:
            note = _.ngettext("No room for the name of {n} piece.", "No room for the names of {n} pieces.", unnamed)
        elif note is None and unnamed:
            note = _.ngettext(
                "No room for the name of {n} piece: ask for a close-up.",
                "No room for the names of {n} pieces: ask for a close-up.",
                unnamed,
            )
        elif note is None and self._view.close_up:
            outside = sum(not self._view.shows(piece.at) for piece in table.pieces)
            note = _.ngettext("{n} piece is out of view.", "{n} pieces are out of view.", outside) if outside else None
        left, bottom = (WIDTH - field.width + MARGIN - EDGE) // 2, MARGIN + field.height + EDGE
        foot = bottom + (_NOTE if note else 0)
        sheet = Sheet(WIDTH, foot + self._key.height, _FRAME)
        sheet.paste(field, (left, MARGIN))
        self._letter(sheet, table, left)
        if note:
            sheet.text(note, (WIDTH / 2, foot - 13), Style(28, PAPER), "ms", room=WIDTH - 2 * EDGE)
        sheet.paste(self._key, (0, foot))
        return sheet.image

    def _field(self, table: Tabletop, trails: Sequence[Trail]) -> tuple[Image.Image, int]:
        view, terrain = self._view, (table.features, table.zones)
        if not self._ground or self._ground[0] != terrain:
            self._ground = terrain, ground(table, view, self._photo)
        sheet = Sheet(*view.size, INK)
        sheet.paste(self._ground[1], (0, 0))
        intents, sight = self._overlay.intents, self._overlay.sight
        fallen = tokens.fallen_tokens(table.fallen, view, trails)
        shown = tokens.tokens_of(table.pieces, view, self._least, fallen, table.zones)
        hits, misses = fight.lines_of_fire(view, trails, shown)
        shown = tokens.with_badges_clear(shown, view, [end for _start, end in hits])
        moves = [Trail(each.piece.id, each.piece.seat, tuple(each.path)) for each in intents if each.what == "move"]
        marks = [*fight.impact_boxes(hits, misses), *fight.intent_boxes(view, intents)]
        changes = [*tokens.covered(view, [*trails, *moves]), *fight.square_boxes(view, trails, table.smoke)]
        labelling = labels.arrange(sheet, view, shown, table.features, changes, marks)
        if sight:
            fight.draw_shade(sheet, view.pixels(sight.outline()))
        for zone in table.zones:
            if zone.purpose == "goal":
                fight.draw_goal(sheet, view.pixels(zone.points))
        for cloud in table.smoke:
            fight.draw_smoke(sheet, view.pixel(cloud.at), cloud.radius * view.scale)
        fight.draw_templates(sheet, fight.blasts_in(view, trails, "template"))
        fight.draw_blasts(sheet, fight.blasts_in(view, trails))
        tokens.draw_trails(sheet, view, trails, shown)
        fight.draw_fire(sheet, hits, misses)
        if sight:
            fight.draw_halos(sheet, sight, shown)
        fight.draw_intents(sheet, view, intents, shown)
        labels.draw_ties(sheet, labelling)
        tokens.draw_tokens(sheet, labelling.tokens)
        fight.draw_impacts(sheet, hits, misses)
        tokens.draw_badges(sheet, labelling.tokens, self._numbers)
        labels.draw_labels(sheet, labelling, self._numbers)
        return sheet.image, labelling.unnamed

    def _letter(self, sheet: Sheet, table: Tabletop, left: int) -> None:
        view, style = self._view, Style(30, PAPER)
        for column in view.columns:
            x, _y = view.pixel(centre(table, column, 0))
            sheet.text(LETTERS[column], (round(left + x), MARGIN - 12), style, "ms")
        for row in view.rows:
            _x, y = view.pixel(centre(table, 0, row))
            sheet.text(str(row + 1), (left - MARGIN // 2, round(MARGIN + y + 10)), style, "ms")
