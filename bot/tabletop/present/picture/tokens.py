"""Pieces as tokens with their markers, and what has changed. The sides differ in shape and lightness as well as hue."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations, groupby
from statistics import median

import shapely

from bot.present.drawing.shapes import Box, Pixel, inset, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import GREY, INK, WHITE, YELLOW, Style
from bot.present.drawing.symbols import stamp
from bot.tabletop.present.picture.terrain import spots
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Piece, Symbol, Trail, Zone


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


FALLEN = "#DCDAD2"

OTHER = "*"
"""On the badge of every marker in players' own words after the first `MAX_NUMBERED`."""
MAX_NUMBERED = 6

_SIZES = 30, 44
"""Of a token whose base is too small to see: in a crowd, and with room around it."""
_SQUAD_SIZES = 40, 54
"""The same, with no more than `_SQUADS` pieces in view: large enough for a phone to show each one's symbol."""
_SQUADS = 30
_FALLEN_SIZE = 36
_MAX_SIZE = 96
_NUDGE = 0.35
"""How far from its base, in its own widths, a token that is drawn too large may go to clear another."""
_NUMBER = re.compile(r"\d{1,2}$")
_GLYPHS: dict[Symbol, str] = {
    "leader": "chevrons",
    "gun": "artillery",
    "vehicle": "truck",
    "objective": "star",
    "marker": "command",
    "scoped-rifle": "sniper",
    "launcher": "rocket",
}
"""Any other symbol has the glyph of its own name."""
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
    "prone": ("lying", WHITE, INK),
    "empty": ("nought", WHITE, _RED),
    "carrying": ("team", WHITE, INK),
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
    fallen: bool = False
    angles: Sequence[float] = _BADGE_ANGLES
    """Where its badges go, in turn."""

    def without(self, markers: Sequence[str]) -> "Token":
        kept = tuple(marker for marker in self.piece.markers if marker not in markers)
        return replace(self, piece=replace(self.piece, markers=kept))

    @property
    def box(self) -> Box:
        return inset((*self.at, *self.at), -self.size / 2)

    @property
    def badge_size(self) -> int:
        return min(max(self.size * 3 // 5, 22), 32)

    @property
    def badges(self) -> list[tuple[str, tuple[int, int]]]:
        return list(zip(self.piece.markers, map(self.on_rim, self.angles), strict=False))

    def on_rim(self, angle: float) -> tuple[int, int]:
        (x, y), reach = self.at, self.size * 0.66
        return round(x + reach * math.cos(angle)), round(y + reach * math.sin(angle))


def least_size(pieces: Sequence[Piece], view: View) -> int:
    """The size for small pieces that keeps most of them clear of their neighbours."""
    spots = [piece.at for piece in pieces]
    gaps = [min((math.dist(spot, other) for other in spots if other != spot), default=math.inf) for spot in spots]
    few = sum(map(view.shows, spots)) <= _SQUADS
    (small, large), gap = _SQUAD_SIZES if few else _SIZES, median(gaps or [math.inf]) * view.scale
    return round(min(max(gap * (0.8 if few else 1), small), large))


def tokens_of(
    pieces: Iterable[Piece], view: View, least: int, fallen: Sequence[Token] = (), zones: Sequence[Zone] = ()
) -> list[Token]:
    """Those in view, the largest first so that none hides a smaller one."""
    tokens = []
    for piece in pieces:
        if view.shows(piece.at):
            (x, y), base = view.pixel(piece.at), piece.radius * view.scale
            size = max(_SIZES[1], least) if piece.symbol == "objective" else least
            tokens.append(Token(piece, (round(x), round(y)), min(max(2 * round(base), size), _MAX_SIZE), base))
    tokens += fallen
    if len(tokens) <= 2 * _SQUADS:
        goals = [shapely.Polygon(view.pixels(zone.points)) for zone in zones if zone.purpose == "goal"]
        tokens = [  # Who is in a goal decides the game, so none is eased across its rim.
            now
            if all(shapely.contains_xy(goal, *now.at) == shapely.contains_xy(goal, *was.at) for goal in goals)
            else was
            for was, now in zip(tokens, _nudged(tokens, view), strict=True)
        ]
    return sorted(tokens, key=lambda token: -token.size)


def _nudged(tokens: Sequence[Token], view: View) -> list[Token]:
    """Tokens that overlap only because they are enlarged, eased apart and away from the picture's edge."""
    spots = [complex(*token.at) for token in tokens]
    slack = [min(max(token.size / 2 - token.base, 0) * 2, token.size * _NUDGE * (1 + token.fallen)) for token in tokens]
    width, height = view.size
    for _pass in range(6):
        for one, other in combinations(range(len(tokens)), 2):
            between = spots[other] - spots[one] or 1
            if (overlap := (tokens[one].size + tokens[other].size) * 0.53 - abs(between)) > 0:
                push = between / abs(between) * overlap / 2
                spots[one], spots[other] = spots[one] - push, spots[other] + push
        for index, (token, spot) in enumerate(zip(tokens, spots, strict=True)):
            half, home = token.size / 2, complex(*token.at)
            shift = complex(min(max(spot.real, half), width - half), min(max(spot.imag, half), height - half)) - home
            cut = view.close_up and not (half <= home.real <= width - half and half <= home.imag <= height - half)
            spots[index] = home + shift * (1 if cut else min(1, slack[index] / (abs(shift) or 1)))
    return [replace(token, at=(round(spot.real), round(spot.imag))) for token, spot in zip(tokens, spots, strict=True)]


def with_badges_clear(tokens: Sequence[Token], view: View, marks: Sequence[Pixel]) -> list[Token]:
    """With each one's badges turned away from the picture's edge, from other tokens and from these marks."""
    width, height = view.size

    def turned(token: Token) -> Token:
        others = [(each.at, each.size / 2) for each in tokens if each is not token] + [(at, 16.0) for at in marks]
        near = [(at, radius) for at, radius in others if math.dist(at, token.at) < radius + 1.2 * token.size]

        def crowding(angle: float) -> tuple[bool, float]:
            (x, y), reach = token.on_rim(angle), token.badge_size * 0.6
            cut = min(x, y, width - x, height - y) < token.badge_size / 2
            return cut, sum(max(radius + reach - math.dist(at, (x, y)), 0) for at, radius in near)

        corners, sides = _BADGE_ANGLES[:4], _BADGE_ANGLES[4:]
        return replace(token, angles=(*sorted(corners, key=crowding), *sides))

    return [turned(token) if token.piece.markers else token for token in tokens]


def fallen_tokens(fallen: Iterable[Piece], view: View, trails: Sequence[Trail]) -> list[Token]:
    """Only those that the trails tell of keep their names."""
    recent = {each for trail in trails for each in (trail.piece, trail.target)}
    blasts = [trail for trail in trails if trail.what == "blast"]
    tokens = []
    for piece in fallen:
        if view.shows(piece.at):
            caught = any(math.dist(piece.at, each.path[-1]) <= each.radius + piece.radius for each in blasts)
            shown, (x, y) = piece if caught or piece.id in recent else replace(piece, name=""), view.pixel(piece.at)
            tokens.append(Token(shown, (round(x), round(y)), _FALLEN_SIZE + 6 * bool(shown.name), 0, fallen=True))
    return tokens


def draw_fallen(sheet: Sheet, at: tuple[int, int], size: int, seat: int | None) -> None:
    """A cross, on the outline of its side's shape."""
    look = LOOKS[seat]
    stamp(sheet, look.shape, at, size, look.fill)
    stamp(sheet, look.shape, at, size - 8, FALLEN)
    stamp(sheet, "cross", at, size * 56 // 100, INK)


def numbered(pieces: Iterable[Piece]) -> dict[str, str]:
    """What the badge says, for each marker in players' own words."""
    own = dict.fromkeys(marker for piece in pieces for marker in piece.markers if marker not in BADGES)
    return {marker: str(number) if number <= MAX_NUMBERED else OTHER for number, marker in enumerate(own, 1)}


def draw_tokens(sheet: Sheet, tokens: Sequence[Token]) -> None:
    for token in sorted(tokens, key=lambda token: not token.fallen):
        piece = token.piece
        if token.fallen:
            draw_fallen(sheet, token.at, token.size, piece.seat)
            continue
        if 2 * token.base > token.size + 4:
            sheet.shape([("ring", (*inset((*token.at, *token.at), -token.base), 3))], LOOKS[piece.seat].fill)
        draw_token(sheet, token.at, token.size, piece.seat, piece.symbol, wreck="destroyed" in piece.markers)


def draw_badges(sheet: Sheet, tokens: Sequence[Token], numbers: Mapping[str, str]) -> None:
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
        draw_glyph(sheet, at, size * 68 // 100, symbol, ink)


def draw_glyph(sheet: Sheet, at: tuple[int, int], size: int, symbol: Symbol, ink: str) -> None:
    stamp(sheet, _GLYPHS.get(symbol, symbol), at, size, ink)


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
_MAX_SPAN = 4
"""And only while the boxes round them add up to so many whole tables, since an arrow costs what its box does."""
_FEW = 10
_COVER = 16


def draw_trails(sheet: Sheet, view: View, trails: Sequence[Trail], tokens: Sequence[Token]) -> None:
    """All but fire. Where there is any, the arrows are thin, so that it stands out."""
    by_id = {token.piece.id: token for token in tokens}
    weight = 0.9 if len(trails) <= _FEW and not any(trail.fired for trail in trails) else 0.6
    for trail in _latest(view, trails):
        points, size = view.pixels(trail.path), 0
        if (token := by_id.get(trail.piece)) and token.piece.at == trail.path[-1]:
            points[-1], size = token.at if len(set(points)) > 1 else points[-1], token.size
        look, path = LOOKS[trail.seat], [point for point, _same in groupby(points)]
        end = round(path[-1][0]), round(path[-1][1])
        if trail.what == "removed":
            draw_removed(sheet, end, trail.seat)
        elif trail.what == "placed" or len(path) == 1:
            draw_placed(sheet, token.at if token and size else end, size)
        else:
            start = round(path[0][0]), round(path[0][1])
            stamp(sheet, look.shape, start, 20, look.ink)
            stamp(sheet, look.shape, start, 16, look.fill)
            draw_route(sheet, path, trail.seat, size * 0.6, dashed=trail.corrected, weight=weight)


def _latest(view: View, trails: Sequence[Trail]) -> list[Trail]:
    latest = [trail for trail in trails if not trail.fired][-MAX_TRAILS:]
    room = math.inf if view.close_up else _MAX_SPAN * math.prod(view.size)
    spans = (math.prod(max(axis) - min(axis) for axis in zip(*view.pixels(each.path), strict=True)) for each in latest)
    fitting = sum(total <= room for total in accumulate(reversed([*spans])))
    return latest[-fitting:]


def draw_route(
    sheet: Sheet, path: Sequence[Pixel], seat: int | None, short: float, *, dashed: bool, weight: float
) -> None:
    """An arrow that stops so far `short` of its last point, if its last leg is long enough."""
    if len(path) < 2:
        return
    if math.dist(*path[-2:]) > short:
        path = [*path[:-1], towards(path[-1], path[-2], short)]
    for stretch in _in_view(path, sheet):
        sheet.route(stretch, LOOKS[seat].fill, LOOKS[seat].ink, dashed=dashed, weight=weight)


def covered(view: View, trails: Sequence[Trail]) -> Iterator[Box]:
    """Squares that together cover the changes in view, for labels to keep off."""
    width, height = view.size
    for trail in (*_latest(view, trails), *[trail for trail in trails if trail.what == "hit"][-MAX_TRAILS:]):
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
