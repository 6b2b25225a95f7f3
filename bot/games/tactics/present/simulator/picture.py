"""Draws a scene of the board, apart from any game. Rows and columns count from 1, row 1 being the AI's.

A phone shows it at about a third of its size, so nothing is thin and no text is small.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase
from typing import TYPE_CHECKING, Literal

from bot.games.tactics.rules.setup import ROWS
from bot.present.drawing.shapes import Mask, Pixel, Stroke, symbol_mask, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import BLUE, GREY, INK, SKY, WHITE, YELLOW, Style
from bot.present.drawing.symbols import glyph, stamp

if TYPE_CHECKING:
    from PIL import Image

Spot = tuple[int, int]
"""Row and column."""

Look = Literal["wood", "building", "ruin", "hill", "hedge", "works", "wire", "barrier"]


@dataclass(frozen=True, slots=True)
class Ground:
    spot: Spot
    look: Look = "works"
    label: str = ""


@dataclass(frozen=True, slots=True)
class UnitCounter:
    spot: Spot
    ai: bool
    glyph: str
    life: int
    wounds: int = 0
    cargo: str | None = None
    """The glyph of what it carries or tows."""
    equipped: bool = False
    pinned: bool = False
    spent: bool = False
    """Has nothing left to do this turn."""
    vital: bool = False
    weapon: tuple[int, int] | None = None
    """The range and damage to show."""


@dataclass(frozen=True, slots=True)
class Arrow:
    kind: Literal["move", "hit", "miss", "kill", "arrive"]
    start: Spot | None
    """None for what comes from off the board."""
    end: Spot


@dataclass(frozen=True, slots=True)
class Headquarters:
    """One side's headquarters and its strip above or below the board."""

    name: str
    spot: Spot
    """In the row before the first or after the last, it is behind the line and two columns wide."""
    life: int
    full_life: int
    points: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    columns: int = 10
    rows: int = 6
    numbered: bool = False
    """Number the columns, as a die names them, in place of lettering them."""
    ground: Sequence[Ground] = ()
    objective: Sequence[Spot] = ()
    counters: Sequence[UnitCounter] = ()
    arrows: Sequence[Arrow] = ()
    ai: Headquarters | None = None
    player: Headquarters | None = None
    captions: tuple[str, str] = ("", "")
    """What the strips say where there are no headquarters."""
    selected: Spot | None = None
    offered: Sequence[tuple[Spot, str]] = ()
    """Squares that the player may choose, each with a short tag."""
    key: tuple[str, str] | None = None
    """The words for range and damage, for a line under the board that explains a counter's `weapon`."""


RED = "#B8440A"
"""The palette's vermilion, darkened so that white reads on it."""

_TREES = ((26, 30), (72, 26), (50, 52), (22, 72), (76, 70))
_GROUND: dict[Look, tuple[str, list[tuple[str, list[Stroke]]]]] = {
    "wood": ("#9DBB82", [
        ("#5B4630", [("line", (x, y, x, y + 21, 5)) for x, y in _TREES]),
        ("#35683F", [("poly", (x, y - 22, x + 16, y + 13, x - 16, y + 13)) for x, y in _TREES]),
    ]),
    "building": ("#CDBFA8", [
        ("#F5EEDF", [("box", (20, 44, 80, 84, 1))]),
        ("#7D4A38", [("poly", (50, 14, 90, 46, 10, 46)), ("box", (66, 18, 75, 40, 0)), ("box", (44, 60, 57, 84, 1))]),
        ("#55636B", [("box", (26, 54, 37, 66, 0)), ("box", (63, 54, 74, 66, 0))]),
    ]),
    "ruin": ("#C4BFB4", [
        ("#6B665E", [
            ("poly", (14, 84, 14, 22, 30, 16, 38, 36, 52, 32, 58, 56, 72, 50, 78, 34, 87, 42, 87, 84)),
            ("-box", (22, 42, 34, 58, 0)),
            ("-box", (44, 64, 58, 85, 0)),
        ]),
    ]),
    "hill": ("#D3C08D", [
        ("#B39A5E", [("oval", (6, 14, 94, 88))]),
        ("#967B43", [("oval", (22, 24, 82, 72))]),
        ("#765E2F", [("oval", (40, 34, 70, 56))]),
    ]),
    "hedge": ("#B9CB96", [
        ("#4B7A43", [("oval", (x, y, x + 26, y + 26)) for x in (4, 20, 37, 54, 70) for y in (14, 60)]),
    ]),
    "works": ("#CFC29B", [
        ("#86733F", [
            ("box", (x, y, x + 26, y + 16, 8))
            for y, starts in ((22, (23, 51)), (41, (9, 37, 65)), (60, (23, 51))) for x in starts
        ]),
    ]),
    "wire": ("#CFCFC2", [("#454A47", [("ring", (x, 32, x + 32, 68, 4)) for x in (4, 19, 34, 49, 64)])]),
    "barrier": ("#CFCFC2", [
        ("#454A47", [
            ("line", (x - 15, y + slope * 15, x + 15, y - slope * 15, 7))
            for x, y in ((26, 32), (74, 32), (50, 70)) for slope in (-1, 0, 1)
        ]),
    ]),
}  # fmt: skip


def _tracks(left: int, right: int, top: int, wheels: int) -> list[Stroke]:
    gap = (right - left - 34) / (wheels - 1)
    holes = (left + 11 + gap * wheel for wheel in range(wheels))
    return [("box", (left, top, right, top + 28, 14)), *(("-oval", (x, top + 8, x + 12, top + 20)) for x in holes)]


_MODELS: dict[str, list[Stroke]] = {
    "light-tank": [*_tracks(12, 84, 54, 2), ("box", (34, 26, 60, 50, 11)), ("box", (56, 34, 78, 42, 1))],
    "heavy-tank": [
        *_tracks(0, 98, 66, 4),
        ("box", (4, 46, 92, 62, 2)),
        ("box", (16, 12, 62, 42, 2)),
        ("box", (56, 21, 100, 33, 1)),
    ],
    "assault-gun": [*_tracks(0, 86, 60, 4), ("poly", (0, 56, 6, 32, 48, 32, 76, 56)), ("box", (50, 38, 100, 49, 1))],
    "tank-destroyer": [
        *_tracks(2, 88, 60, 4),
        ("poly", (8, 22, 52, 34, 60, 56, 14, 56)),
        ("line", (46, 42, 96, 14, 9)),
    ],
    "anti-tank-gun": [
        ("box", (26, 38, 100, 47, 1)),
        ("line", (38, 20, 52, 62, 11)),
        ("line", (40, 66, 3, 82, 9)),
        ("oval", (30, 52, 66, 88)),
        ("-oval", (42, 64, 54, 76)),
    ],
}  # fmt: skip
"""Symbols for units that share a role and would otherwise look alike."""


@cache
def _symbol(name: str, size: int) -> Mask:
    return symbol_mask(_MODELS[name], size, size) if name in _MODELS else glyph(name, size)


def token(image: Sheet, name: str, centre: tuple[int, int], size: int, *, ai: bool, colour: str = "") -> None:
    """A symbol on its side's shape: a hexagon for the AI, a rounded square for the player."""
    shape = "foe" if ai else "friend"
    stamp(image, shape, centre, size, WHITE if colour == INK else INK)
    stamp(image, shape, centre, size - 6, colour or (RED if ai else BLUE))
    inner = size * 62 // 100
    image.paste(WHITE, (centre[0] - inner // 2, centre[1] - inner // 2), _symbol(name, inner))


@cache
def tile(look: Look, width: int, height: int) -> Image.Image:
    background, layers = _GROUND[look]
    sheet = Sheet(width, height, background)
    for colour, strokes in layers:
        sheet.paste(colour, (0, 0), symbol_mask(strokes, width, height))
    return sheet.image


_WIDE, _TALL = 96, 112
_EDGE, _STRIP, _KEY = 40, 76, 56
_TOKEN = 76
_FIELD = ("#E6E3C8", "#DEDBBD")
_AI_LINE = ("#F0D5BF", "#E9CBB2")
_PLAYER_LINE = ("#CCDFE6", "#C0D6DF")
_GRID = "#A9A78D"
_FADED = "#7F98A8"
_WOUND = "#D7191C"


def draw(scene: Scene) -> bytes:
    return _Painter(scene).paint().png()


def _behind(spot: Spot) -> bool:
    return not 1 <= spot[0] <= ROWS


def _centre(spot: Spot) -> tuple[int, int]:
    row, column = spot
    if _behind(spot):
        return _EDGE + column * _WIDE, _STRIP + _EDGE // 2 + (_EDGE + ROWS * _TALL if row else 0)
    return _EDGE + (column - 1) * _WIDE + _WIDE // 2, _STRIP + _EDGE + (row - 1) * _TALL + _TALL // 2


def _box(spot: Spot, inset: int = 0) -> tuple[int, int, int, int]:
    (x, y), (across, down) = _centre(spot), (_WIDE, _EDGE // 2 + 2) if _behind(spot) else (_WIDE // 2, _TALL // 2)
    return x - across + inset, y - down + inset, x + across - inset, y + down - inset


class _Painter:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.width = scene.columns * _WIDE + 2 * _EDGE
        self.height = scene.rows * _TALL + 2 * (_EDGE + _STRIP)
        self.sheet = Sheet(self.width, self.height + _KEY * bool(scene.key))

    def paint(self) -> Sheet:
        scene = self.scene
        self._squares()
        self._strip(scene.ai, scene.captions[0], 0, ai=True)
        self._strip(scene.player, scene.captions[1], self.height - _STRIP, ai=False)
        for hq, ai in ((scene.ai, True), (scene.player, False)):
            if hq:
                self._headquarters(hq, ai)
        for counter in scene.counters:
            self._counter(counter)
        for arrow in sorted(scene.arrows, key=lambda arrow: arrow.kind != "move"):
            self._arrow(arrow)
        for counter in scene.counters:
            self._life(counter)
        for spot in (*scene.objective, *(counter.spot for counter in scene.counters if counter.vital)):
            self._flag(spot)
        for arrow in scene.arrows:
            self._impact(arrow)
        self._choices()
        for counter in scene.counters:
            self._weapon(counter)
        if scene.key:
            self._key(*scene.key)
        return self.sheet

    def _figure(self, at: tuple[int, int], text: str, *, damage: bool) -> None:
        """A range is on a white disc, and a damage on a yellow square."""
        shape = "friend" if damage else "disc"
        stamp(self.sheet, shape, at, 38, INK)
        stamp(self.sheet, shape, at, 34, YELLOW if damage else WHITE)
        self.sheet.text(text, (at[0], at[1] - 1), Style(32 if len(text) < 2 else 24))

    def _weapon(self, counter: UnitCounter) -> None:
        x, y = _centre(counter.spot)
        for side, number in zip((-1, 1), counter.weapon or (), strict=False):
            self._figure((x + 29 * side, y + 16), str(number), damage=side > 0)

    def _key(self, reach: str, damage: str) -> None:
        y = self.height + _KEY // 2
        for x, text, second in ((_EDGE + 20, reach, False), (self.width // 2 + 20, damage, True)):
            self._figure((x, y), "", damage=second)
            self.sheet.text(text, (x + 30, y), Style(34), "lm", room=self.width // 2 - 100)

    def _tag(self, at: Pixel, text: str, size: int, colour: str, paper: str) -> None:
        half = min(self.sheet.length(text, Style(size)) / 2 + 6, _WIDE / 2 - 1)
        self.sheet.box((at[0] - half, at[1] - size * 0.55, at[0] + half, at[1] + size * 0.55), paper, radius=7)
        self.sheet.text(text, (at[0], at[1] - 1), Style(size, colour), room=_WIDE - 4)

    def _squares(self) -> None:
        scene = self.scene
        for row in range(1, scene.rows + 1):
            shades = _AI_LINE if row == 1 else _PLAYER_LINE if row == scene.rows else _FIELD
            for column in range(1, scene.columns + 1):
                self.sheet.box(_box((row, column)), shades[(row + column) % 2], _GRID, 1)
            for x in (_EDGE // 2, self.width - _EDGE // 2):
                self.sheet.text(str(row), (x, _centre((row, 1))[1]), Style(36))
        for column in range(1, scene.columns + 1):
            name = str(column) if scene.numbered else ascii_uppercase[column - 1]
            for y in (_STRIP + _EDGE // 2, self.height - _STRIP - _EDGE // 2):
                self.sheet.text(name, (_centre((1, column))[0], y), Style(36))
        for ground in scene.ground:
            left, top, _right, bottom = _box(ground.spot, 1)
            self.sheet.paste(tile(ground.look, _WIDE - 1, _TALL - 1), (left, top))
            if ground.label:
                self._tag((_centre(ground.spot)[0], bottom - 17), ground.label, 28, WHITE, INK)
        for spot in scene.objective:
            self.sheet.box(_box(spot, 2), outline=INK, width=8)
            self.sheet.box(_box(spot, 3), outline=YELLOW, width=6)
        self.sheet.box((*_box((1, 1), -2)[:2], *_box((scene.rows, scene.columns), -2)[2:]), outline=INK, width=3)

    def _strip(self, hq: Headquarters | None, caption: str, top: int, *, ai: bool) -> None:
        middle = top + _STRIP // 2
        self.sheet.box((0, top, self.width, top + _STRIP), RED if ai else BLUE)
        if hq is None:
            self.sheet.text(caption, (self.width / 2, middle), Style(38, WHITE), room=self.width - 40)
            return
        bar, end = self.width // 2 - _WIDE, self.width // 2 + _WIDE
        points = end + 16
        self.sheet.text(hq.name, (18, middle), Style(36, WHITE), "lm", room=bar - 70)
        stamp(self.sheet, "star", (bar - 24, middle - 1), 34, WHITE)
        self.sheet.box((bar, middle - 22, end, middle + 22), "#C9C5B8", radius=8)
        if hq.life:
            filled = bar + max(16, (end - bar) * hq.life // hq.full_life)
            self.sheet.box((bar, middle - 22, filled, middle + 22), YELLOW, radius=8)
        self.sheet.box((bar, middle - 22, end, middle + 22), outline=INK, width=2, radius=8)
        self.sheet.text(f"{hq.life} / {hq.full_life}", ((bar + end) / 2, middle - 1), Style(36))
        self.sheet.text(hq.points, (points + 6, middle), Style(40, WHITE), "lm")
        room = self.width - points - 44 - self.sheet.length(hq.points, Style(40))
        self.sheet.text(hq.note, (self.width - 18, middle), Style(32, WHITE), "rm", room=room)

    def _headquarters(self, hq: Headquarters, ai: bool) -> None:
        x, y = _centre(hq.spot)
        self.sheet.box(_box(hq.spot, 1), RED if ai else BLUE)
        if _behind(hq.spot):
            stamp(self.sheet, "star" if hq.life else "cross", (x, y), 38, YELLOW)
            for side, letter in zip((-1, 1), ascii_uppercase[hq.spot[1] - 1 :], strict=False):
                self.sheet.text(letter, (x + side * _WIDE // 2, y), Style(36, WHITE))
            return
        token(self.sheet, "star" if hq.life else "cross", (x, y - 14), _TOKEN, ai=ai, colour=INK)
        self.sheet.text(str(hq.life), (x, y + 38), Style(36, WHITE))

    def _flag(self, spot: Spot) -> None:
        x, y = _centre(spot)
        stamp(self.sheet, "disc", (x + 30, y - 38), 40, INK)
        stamp(self.sheet, "command", (x + 31, y - 38), 26, YELLOW)

    def _counter(self, counter: UnitCounter) -> None:
        x, y = _centre(counter.spot)
        centre = x, y - (13 if counter.weapon else 9)
        token(self.sheet, counter.glyph, centre, _TOKEN, ai=counter.ai, colour=_FADED if counter.spent else "")
        if counter.cargo:
            token(self.sheet, counter.cargo, (x + 27, y - 35), 42, ai=counter.ai, colour=INK)
        badges = [("plus", YELLOW, counter.equipped), ("pause", WHITE, counter.pinned)]
        for place, (name, colour) in enumerate((name, colour) for name, colour, shown in badges if shown):
            at = (x - 32, y - 39 + 27 * place)
            stamp(self.sheet, "disc", at, 30, INK)
            stamp(self.sheet, name, at, 21, colour)

    def _life(self, counter: UnitCounter) -> None:
        """A white pip for each point of life left, and a red cross for each wound."""
        x, y = _centre(counter.spot)
        y += 41
        left = counter.life - counter.wounds
        if counter.life > 4:
            self._tag((x, y), f"{left}/{counter.life}", 24, WHITE, _WOUND if counter.wounds else INK)
            return
        start = x - 10 * (counter.life - 1)
        self.sheet.box((start - 12, y - 11, 2 * x - start + 12, y + 11), INK, radius=10)
        for point in range(counter.life):
            at = (start + 20 * point, y)
            stamp(self.sheet, "disc", at, 14 if point < left else 20, WHITE if point < left else _WOUND)
            if point >= left:
                stamp(self.sheet, "cross", at, 12, WHITE)

    def _arrow(self, arrow: Arrow) -> None:
        """A move is solid and dark. A shot is dashed: yellow if it hit, grey if it missed."""
        if arrow.start is None or arrow.start == arrow.end:
            return
        (x0, y0), (x1, y1) = _centre(arrow.start), _centre(arrow.end)
        start, end, length = (x0, y0 - 9), (x1, y1 - 9), math.hypot(x1 - x0, y1 - y0)
        short_by = 34 if arrow.kind == "move" else 24
        if (y1 - y0) / length < -0.85:
            short_by = 62  # Pointing up, its head would be hidden by the target's life pips.
        tip = towards(end, start, short_by)
        if arrow.kind == "move":
            self.sheet.arrow(start, tip, INK, WHITE)
        else:
            colour, edge = (GREY, WHITE) if arrow.kind == "miss" else (YELLOW, INK)
            self.sheet.arrow(towards(start, end, 28), tip, colour, edge, dashed=True)

    def _impact(self, arrow: Arrow) -> None:
        x, y = _centre(arrow.end)
        if arrow.kind == "arrive":
            self.sheet.shape([("poly", (x - 20, y - 64, x + 20, y - 64, x, y - 38))], WHITE)
            self.sheet.shape([("poly", (x - 14, y - 61, x + 14, y - 61, x, y - 43))], INK)
        elif arrow.kind == "kill":
            stamp(self.sheet, "burst", (x, y - 9), 78, INK)
            stamp(self.sheet, "burst", (x, y - 9), 66, YELLOW)
            stamp(self.sheet, "cross", (x, y - 9), 26, INK)
        elif arrow.kind == "hit" or (arrow.kind == "miss" and arrow.start is None):
            stamp(self.sheet, "burst", (x + 30, y - 16), 44, INK)
            stamp(self.sheet, "burst", (x + 30, y - 16), 34, YELLOW if arrow.kind == "hit" else WHITE)

    def _choices(self) -> None:
        taken = {counter.spot for counter in self.scene.counters}
        taken |= {hq.spot for hq in (self.scene.ai, self.scene.player) if hq}
        for spot, tag in self.scene.offered:
            x, y = _centre(spot)
            self.sheet.box(_box(spot, 3), outline=INK if spot in taken else SKY, width=5, radius=10)
            self._tag(
                (x, y - 47 if spot in taken and not _behind(spot) else y),
                tag,
                30,
                WHITE,
                INK if spot in taken else BLUE,
            )
        if self.scene.selected:
            self.sheet.box(_box(self.scene.selected, -3), outline=INK, width=10, radius=12)
            self.sheet.box(_box(self.scene.selected, -1), outline=YELLOW, width=6, radius=10)


def draw_legend(entries: Sequence[tuple[str, str]]) -> bytes:
    """Glyphs and their names, in two columns."""
    rows = (len(entries) + 1) // 2
    sheet = Sheet(1040, 72 * rows + 24)
    for place, (symbol, name) in enumerate(entries):
        x, y = 56 + 520 * (place // rows), 48 + 72 * (place % rows)
        token(sheet, symbol, (x, y), 66, ai=False)
        sheet.text(name, (x + 46, y), Style(36, bold=False), "lm")
    return sheet.png()
