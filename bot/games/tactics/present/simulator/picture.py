"""Draws a scene. A phone shows it at about a third of its size, so nothing is thin and no text is small."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from bot.games.tactics.present.simulator.scene import Arrow, Camp, Counter, Scene, Spot
from bot.games.tactics.present.simulator.sprites import RED, tile, token
from bot.games.tactics.rules.setup import ROWS
from bot.present.drawing.shapes import Pixel, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import BLUE, GREY, INK, SKY, WHITE, YELLOW, Style
from bot.present.drawing.symbols import stamp

_WIDE, _TALL = 96, 112
_EDGE, _STRIP = 40, 76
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
        self.sheet = Sheet(self.width, self.height)

    def paint(self) -> Sheet:
        scene = self.scene
        self._squares()
        self._strip(scene.ai, scene.captions[0], 0, ai=True)
        self._strip(scene.player, scene.captions[1], self.height - _STRIP, ai=False)
        for camp, ai in ((scene.ai, True), (scene.player, False)):
            if camp:
                self._headquarters(camp, ai)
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
        return self.sheet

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

    def _strip(self, camp: Camp | None, caption: str, top: int, *, ai: bool) -> None:
        middle = top + _STRIP // 2
        self.sheet.box((0, top, self.width, top + _STRIP), RED if ai else BLUE)
        if camp is None:
            self.sheet.text(caption, (self.width / 2, middle), Style(38, WHITE), room=self.width - 40)
            return
        bar, end = self.width // 2 - _WIDE, self.width // 2 + _WIDE
        points = end + 16
        self.sheet.text(camp.name, (18, middle), Style(36, WHITE), "lm", room=bar - 70)
        stamp(self.sheet, "star", (bar - 24, middle - 1), 34, WHITE)
        self.sheet.box((bar, middle - 22, end, middle + 22), "#C9C5B8", radius=8)
        if camp.life:
            filled = bar + max(16, (end - bar) * camp.life // camp.full_life)
            self.sheet.box((bar, middle - 22, filled, middle + 22), YELLOW, radius=8)
        self.sheet.box((bar, middle - 22, end, middle + 22), outline=INK, width=2, radius=8)
        self.sheet.text(f"{camp.life} / {camp.full_life}", ((bar + end) / 2, middle - 1), Style(36))
        self.sheet.text(camp.points, (points + 6, middle), Style(40, WHITE), "lm")
        room = self.width - points - 44 - self.sheet.length(camp.points, Style(40))
        self.sheet.text(camp.note, (self.width - 18, middle), Style(32, WHITE), "rm", room=room)

    def _headquarters(self, camp: Camp, ai: bool) -> None:
        x, y = _centre(camp.spot)
        self.sheet.box(_box(camp.spot, 1), RED if ai else BLUE)
        if _behind(camp.spot):
            stamp(self.sheet, "star" if camp.life else "cross", (x, y), 38, YELLOW)
            for side, letter in zip((-1, 1), ascii_uppercase[camp.spot[1] - 1 :], strict=False):
                self.sheet.text(letter, (x + side * _WIDE // 2, y), Style(36, WHITE))
            return
        token(self.sheet, "star" if camp.life else "cross", (x, y - 14), _TOKEN, ai=ai, colour=INK)
        self.sheet.text(str(camp.life), (x, y + 38), Style(36, WHITE))

    def _flag(self, spot: Spot) -> None:
        x, y = _centre(spot)
        stamp(self.sheet, "disc", (x + 30, y - 38), 40, INK)
        stamp(self.sheet, "command", (x + 31, y - 38), 26, YELLOW)

    def _counter(self, counter: Counter) -> None:
        x, y = _centre(counter.spot)
        token(self.sheet, counter.glyph, (x, y - 9), _TOKEN, ai=counter.ai, colour=_FADED if counter.spent else "")
        if counter.cargo:
            token(self.sheet, counter.cargo, (x + 27, y - 35), 42, ai=counter.ai, colour=INK)
        badges = [("plus", YELLOW, counter.equipped), ("pause", WHITE, counter.pinned)]
        for place, (name, colour) in enumerate((name, colour) for name, colour, shown in badges if shown):
            at = (x - 32, y - 39 + 27 * place)
            stamp(self.sheet, "disc", at, 30, INK)
            stamp(self.sheet, name, at, 21, colour)

    def _life(self, counter: Counter) -> None:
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
            stamp(self.sheet, "burst", (x + 28, y + 12), 44, INK)
            stamp(self.sheet, "burst", (x + 28, y + 12), 34, YELLOW if arrow.kind == "hit" else WHITE)

    def _choices(self) -> None:
        taken = {counter.spot for counter in self.scene.counters}
        taken |= {camp.spot for camp in (self.scene.ai, self.scene.player) if camp}
        for spot, tag in self.scene.offered:
            x, y = _centre(spot)
            self.sheet.box(_box(spot, 3), outline=INK if spot in taken else SKY, width=5, radius=10)
            self._tag(
                (x, y - 42 if spot in taken and not _behind(spot) else y),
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
    for place, (glyph, name) in enumerate(entries):
        x, y = 56 + 520 * (place // rows), 48 + 72 * (place % rows)
        token(sheet, glyph, (x, y), 66, ai=False)
        sheet.text(name, (x + 46, y), Style(36, bold=False), "lm")
    return sheet.png()
