"""The table to scale, as a plain diagram."""

from collections.abc import Sequence
from functools import partial

from PIL import Image, ImageDraw

from bot.i18n import Domain
from bot.present.card import Picture
from bot.present.drawing.fonts import font
from bot.present.drawing.output import png
from bot.present.drawing.palette import BLUE, GREY, INK, ORANGE, PAPER, WHITE, YELLOW
from bot.tabletop.present.words import size
from bot.tabletop.rules import grid
from bot.tabletop.rules.markers import marker_name
from bot.tabletop.rules.model import Point, Tabletop, Trail
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_WIDTH, _MARGIN, _CLOSE_UP_SQUARES = 780, 36, 6
_SIDES = {0: (BLUE, 32), 1: (ORANGE, 4), None: (YELLOW, 3)}
"""Each side's colour, and the corners of its tokens."""


def table_picture(
    tabletop: Tabletop, *, trails: Sequence[Trail] = (), around: Point | None = None, side_names: Sequence[str] = ()
) -> Picture:
    alt = _("Table of {size}", size=size(tabletop.width, tabletop.height, tabletop.units))
    return Picture("map.png", " · ".join([alt, *side_names]), partial(_draw, tabletop, trails, around))


def _draw(table: Tabletop, trails: Sequence[Trail], around: Point | None) -> bytes:
    span = _CLOSE_UP_SQUARES * table.square
    wide, high = (span, span) if around else (table.width, table.height)
    left, top = (around[0] - span / 2, around[1] - span / 2) if around else (0, 0)
    scale = _WIDTH / max(wide, high)
    image = Image.new("RGB", (round(wide * scale) + 2 * _MARGIN, round(high * scale) + 2 * _MARGIN), WHITE)
    pen = ImageDraw.Draw(image)

    def at(point: Point) -> Point:
        return _MARGIN + (point[0] - left) * scale, _MARGIN + (point[1] - top) * scale

    pen.rectangle([at((0, 0)), at((table.width, table.height))], PAPER)
    for feature in table.features:
        points = [*map(at, feature.points)]
        if feature.linear:
            pen.line(points, "#B9AE94", max(2, round(table.width_of(feature) * scale)))
        else:
            pen.polygon(points, "#C5D3AE", GREY)
        pen.text(points[0], feature.name or str(TERRAIN_KINDS[feature.kind].name), GREY, font(18))
    for column in range(grid.columns(table)):
        pen.line([at((column * table.square, 0)), at((column * table.square, table.height))], GREY)
        pen.text((at(grid.centre(table, column, 0))[0], _MARGIN / 2), grid.LETTERS[column], INK, font(24), "mm")
    for row in range(grid.rows(table)):
        pen.line([at((0, row * table.square)), at((table.width, row * table.square))], GREY)
        pen.text((_MARGIN / 2, at(grid.centre(table, 0, row))[1]), str(row + 1), INK, font(24), "mm")
    for trail in trails:
        pen.line([*map(at, trail.path)], _SIDES[trail.seat][0], 4)
    for piece in table.pieces:
        (x, y), reach, (colour, corners) = at(piece.at), max(9, piece.radius * scale), _SIDES[piece.seat]
        pen.regular_polygon((x, y, reach), corners, fill=colour, outline=INK)
        words = " · ".join([piece.name, *map(marker_name, piece.markers)])
        pen.text((x, y + reach), words, INK, font(22, bold=True), "ma", stroke_width=2, stroke_fill=WHITE)
    return png(image)
