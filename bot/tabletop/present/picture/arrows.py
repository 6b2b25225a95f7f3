"""What has changed: an arrow for a move, a ring around a new piece and a cross where one was removed."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

import shapely

from bot.present.drawing.shapes import Box, Pixel, inset, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import WHITE
from bot.present.drawing.symbols import stamp
from bot.tabletop.present.picture.terrain import spots
from bot.tabletop.present.picture.tokens import LOOKS, Token
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Trail

MAX_TRAILS = 40
"""Only the latest are drawn: more would hide the table."""
_FEW = 10
_COVER = 16


def draw_trails(sheet: Sheet, view: View, trails: Sequence[Trail], tokens: Sequence[Token]) -> None:
    sizes = {token.piece.id: token.size for token in tokens}
    weight = 0.9 if len(trails) <= _FEW else 0.6
    for trail in trails[-MAX_TRAILS:]:
        path = [point for point, _same in groupby(view.pixels(trail.path))]
        look, size = LOOKS[trail.seat], sizes.get(trail.piece, 0)
        end = round(path[-1][0]), round(path[-1][1])
        if trail.what == "removed":
            draw_removed(sheet, end, trail.seat)
        elif trail.what == "placed" or len(path) == 1:
            draw_placed(sheet, end, size)
        else:
            start = round(path[0][0]), round(path[0][1])
            stamp(sheet, look.shape, start, 20, look.ink)
            stamp(sheet, look.shape, start, 16, look.fill)
            if math.dist(*path[-2:]) > size * 0.6:
                path[-1] = towards(path[-1], path[-2], size * 0.6)
            for stretch in _in_view(path, sheet):
                sheet.route(stretch, look.fill, look.ink, dashed=trail.corrected, weight=weight)


def covered(view: View, trails: Sequence[Trail]) -> Iterator[Box]:
    """Squares that together cover the changes in view, for labels to keep off."""
    width, height = view.size
    for trail in trails[-MAX_TRAILS:]:
        path = view.pixels(trail.path)
        for x, y in (*path, *(place(0, 0) for place in spots(path, _COVER))):
            if 0 <= x <= width and 0 <= y <= height:
                yield inset((x, y, x, y), -_COVER if trail.what == "removed" else -_COVER / 2)


def draw_placed(sheet: Sheet, at: tuple[int, int], size: int) -> None:
    stamp(sheet, "disc", at, size * 3 // 2 + 4, WHITE + "B0")


def draw_removed(sheet: Sheet, at: tuple[int, int], seat: int | None) -> None:
    look = LOOKS[seat]
    stamp(sheet, look.shape, at, 34, look.ink + "A0")
    stamp(sheet, "cross", at, 24, look.fill)


def _in_view(path: Sequence[Pixel], sheet: Sheet) -> list[Sequence[Pixel]]:
    """The stretches of a path on the sheet. They are cut far enough outside it to hide a false arrowhead."""
    if all(0 <= x <= sheet.width and 0 <= y <= sheet.height for x, y in path):
        return [path]
    cut = shapely.clip_by_rect(shapely.LineString(path), -60, -60, sheet.width + 60, sheet.height + 60)
    return [[(x, y) for x, y in part.coords] for part in shapely.get_parts(cut)]
