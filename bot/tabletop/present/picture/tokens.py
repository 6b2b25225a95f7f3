"""Pieces as tokens with their markers, and what has changed. The sides differ in shape and lightness as well as hue."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median

import shapely

from bot.present.drawing.shapes import Box, Pixel, inset, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import GREY, INK, WHITE, YELLOW, Style
from bot.present.drawing.symbols import stamp
from bot.tabletop.present.picture.terrain import spots
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Piece, Symbol, Trail


@dataclass(frozen=True, slots=True)
class Look:
    shape: str
    """A key of `GLYPHS`."""
    fill: str
    ink: str
    """What reads on the fill."""
    rounding: int
    """Of a label's corners."""


LOOKS: dict[int | None, Look] = {
    0: Look("disc", "#0B4F9E", WHITE, 14),
    1: Look("friend", "#FFA72B", INK, 0),
    None: Look("foe", WHITE, INK, 6),
}


OTHER = "*"
"""On the badge of every marker in players' own words after the first `MAX_NUMBERED`."""
MAX_NUMBERED = 6

_SIZES = 30, 44
"""Of a token whose base is too small to see: in a crowd, and with room around it."""
_MAX_SIZE = 96
_NUMBER = re.compile(r"\d{1,2}$")
_GLYPHS: dict[Symbol, str] = {
    "infantry": "infantry",
    "leader": "chevrons",
    "team": "team",
    "gun": "artillery",
    "vehicle": "truck",
    "tank": "tank",
    "objective": "star",
    "marker": "command",
}
_RED = "#B3261E"
BADGES = {
    "pinned": ("down", YELLOW, INK),
    "bailed-out": ("out", _RED, WHITE),
    "bogged": ("mud", YELLOW, INK),
    "dug-in": ("pit", WHITE, INK),
    "gone-to-ground": ("flat", WHITE, INK),
    "shaken": ("exclamation", YELLOW, INK),
    "wounded": ("plus", _RED, WHITE),
    "hidden": ("eye-shut", WHITE, INK),
    "immobilised": ("pause", _RED, WHITE),
    "acted": ("tick", INK, WHITE),
    "destroyed": ("cross", INK, WHITE),
}
"""Each marker's symbol, and the colours of its badge and its symbol."""
_BADGE_ANGLES = tuple(map(math.radians, (-45, 45, -135, 135, -90, 90)))


@dataclass(frozen=True, slots=True)
class Token:
    piece: Piece
    at: tuple[int, int]
    size: int
    base: float
    """The true radius of its base, in pixels."""

    def without(self, markers: Sequence[str]) -> "Token":
        kept = tuple(marker for marker in self.piece.markers if marker not in markers)
        return replace(self, piece=replace(self.piece, markers=kept))

    @property
    def box(self) -> Box:
        return inset((*self.at, *self.at), -self.size / 2)

    @property
    def badge_size(self) -> int:
        return min(max(self.size * 3 // 5, 22), 34)

    @property
    def badges(self) -> list[tuple[str, tuple[int, int]]]:
        (x, y), reach = self.at, self.size * 0.66
        return [
            (marker, (round(x + reach * math.cos(angle)), round(y + reach * math.sin(angle))))
            for marker, angle in zip(self.piece.markers, _BADGE_ANGLES, strict=False)
        ]


def least_size(pieces: Sequence[Piece], view: View) -> int:
    """The size for small pieces that keeps most of them clear of their neighbours."""
    spots = [piece.at for piece in pieces]
    gaps = [min((math.dist(spot, other) for other in spots if other != spot), default=math.inf) for spot in spots]
    return round(min(max(median(gaps or [math.inf]) * view.scale, _SIZES[0]), _SIZES[1]))


def tokens_of(pieces: Iterable[Piece], view: View, least: int) -> list[Token]:
    """Those in view, the largest first so that none hides a smaller one."""
    tokens = []
    for piece in pieces:
        if view.shows(piece.at):
            (x, y), base = view.pixel(piece.at), piece.radius * view.scale
            size = _SIZES[1] if piece.symbol == "objective" else least
            tokens.append(Token(piece, (round(x), round(y)), min(max(2 * round(base), size), _MAX_SIZE), base))
    return sorted(tokens, key=lambda token: -token.size)


def numbered(pieces: Iterable[Piece]) -> dict[str, str]:
    """What the badge says, for each marker in players' own words."""
    own = dict.fromkeys(marker for piece in pieces for marker in piece.markers if marker not in BADGES)
    return {marker: str(number) if number <= MAX_NUMBERED else OTHER for number, marker in enumerate(own, 1)}


def draw_tokens(sheet: Sheet, tokens: Sequence[Token], numbers: Mapping[str, str]) -> None:
    for token in tokens:
        piece = token.piece
        if 2 * token.base > token.size + 4:
            sheet.shape([("ring", (*inset((*token.at, *token.at), -token.base), 3))], LOOKS[piece.seat].fill)
        draw_token(sheet, token.at, token.size, piece.seat, piece.symbol, wreck="destroyed" in piece.markers)
    for token in tokens:
        for marker, at in token.badges:
            draw_badge(sheet, at, token.badge_size, marker, numbers)


def draw_number(sheet: Sheet, token: Token) -> None:
    """The number that ends its name, which tells it from the others under one label, if the token has room for it."""
    if token.size >= _SIZES[1] and (number := _NUMBER.search(token.piece.name)):
        look, (x, y) = LOOKS[token.piece.seat], token.at
        at = x - token.size * 3 // 10, y + token.size * 3 // 10
        stamp(sheet, look.shape, at, 34, look.fill)
        stamp(sheet, look.shape, at, 30, look.ink)
        sheet.text(number[0], (at[0], at[1] + 9), Style(26, look.fill), "ms")


def draw_token(
    sheet: Sheet, at: tuple[int, int], size: int, seat: int | None, symbol: Symbol | None, *, wreck: bool = False
) -> None:
    look = LOOKS[seat]
    fill, ink = (GREY, WHITE) if wreck else (INK, YELLOW) if symbol == "objective" else (look.fill, look.ink)
    stamp(sheet, look.shape, (at[0] + 2, at[1] + 3), size, INK + "70")
    stamp(sheet, look.shape, at, size, look.fill if symbol == "objective" else look.ink)
    stamp(sheet, look.shape, at, size - (8 if symbol == "objective" else 4), fill)
    if symbol:
        stamp(sheet, _GLYPHS[symbol], at, size * 64 // 100, ink)


def draw_badge(sheet: Sheet, at: tuple[int, int], size: int, marker: str, numbers: Mapping[str, str]) -> None:
    glyph, fill, ink = BADGES.get(marker, ("", WHITE, INK))
    stamp(sheet, "disc", at, size, ink)
    stamp(sheet, "disc", at, size - 4, fill)
    if glyph:
        stamp(sheet, glyph, at, size * 62 // 100, ink)
    else:
        sheet.text(numbers[marker], (at[0], at[1] + size * 0.28), Style(size * 5 // 6), "ms")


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
