"""Draws a scene. A phone shows it at about a third of its size, so nothing is thin and no text is small."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from PIL import Image, ImageDraw

from bot.games.tactics.present.simulator.scene import Arrow, Camp, Counter, Scene, Spot
from bot.games.tactics.present.simulator.sprites import RED, stamp, tile, token
from bot.present.canvas import BLUE, GREY, INK, PAPER, SKY, WHITE, YELLOW, fitted_font, font, png

_WIDE, _TALL = 96, 112
_EDGE, _STRIP = 40, 76
_TOKEN = 76
_FIELD = ("#E6E3C8", "#DEDBBD")
_AI_LINE = ("#F0D5BF", "#E9CBB2")
_PLAYER_LINE = ("#CCDFE6", "#C0D6DF")
_GRID = "#A9A78D"
_FADED = "#7F98A8"
_WOUND = "#D7191C"

Point = tuple[float, float]


def draw(scene: Scene) -> bytes:
    return png(_Painter(scene).paint())


def _centre(spot: Spot) -> tuple[int, int]:
    row, column = spot
    return _EDGE + (column - 1) * _WIDE + _WIDE // 2, _STRIP + _EDGE + (row - 1) * _TALL + _TALL // 2


def _box(spot: Spot, inset: int = 0) -> tuple[int, int, int, int]:
    x, y = _centre(spot)
    return x - _WIDE // 2 + inset, y - _TALL // 2 + inset, x + _WIDE // 2 - inset, y + _TALL // 2 - inset


class _Painter:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.width = scene.columns * _WIDE + 2 * _EDGE
        self.height = scene.rows * _TALL + 2 * (_EDGE + _STRIP)
        self.image = Image.new("RGB", (self.width, self.height), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def paint(self) -> Image.Image:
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
        for arrow in scene.arrows:
            self._impact(arrow)
        self._choices()
        return self.image

    def _text(self, at: Point, text: str, size: int, colour: str, anchor: str = "mm", room: float = 0) -> None:
        face = fitted_font(text, size, room, size * 3 // 4, bold=True) if room else font(size, bold=True)
        while room and len(text) > 1 and face.getlength(text) > room:
            text = text[:-2].rstrip() + "…"
        self.pen.text(at, text, colour, face, anchor)

    def _tag(self, at: Point, text: str, size: int, colour: str, paper: str) -> None:
        half = min(font(size, bold=True).getlength(text) / 2 + 6, _WIDE / 2 - 1)
        self.pen.rounded_rectangle((at[0] - half, at[1] - size * 0.55, at[0] + half, at[1] + size * 0.55), 7, paper)
        self._text((at[0], at[1] - 1), text, size, colour, room=_WIDE - 4)

    def _squares(self) -> None:
        scene = self.scene
        for row in range(1, scene.rows + 1):
            shades = _AI_LINE if row == 1 else _PLAYER_LINE if row == scene.rows else _FIELD
            for column in range(1, scene.columns + 1):
                self.pen.rectangle(_box((row, column)), shades[(row + column) % 2], _GRID)
            for x in (_EDGE // 2, self.width - _EDGE // 2):
                self._text((x, _centre((row, 1))[1]), str(row), 36, INK)
        for column in range(1, scene.columns + 1):
            name = str(column) if scene.numbered else ascii_uppercase[column - 1]
            for y in (_STRIP + _EDGE // 2, self.height - _STRIP - _EDGE // 2):
                self._text((_centre((1, column))[0], y), name, 36, INK)
        for ground in scene.ground:
            left, top, _right, bottom = _box(ground.spot, 1)
            self.image.paste(tile(ground.look, _WIDE - 1, _TALL - 1), (left, top))
            if ground.label:
                self._tag((_centre(ground.spot)[0], bottom - 17), ground.label, 28, WHITE, INK)
        self.pen.rectangle((*_box((1, 1), -2)[:2], *_box((scene.rows, scene.columns), -2)[2:]), outline=INK, width=3)

    def _strip(self, camp: Camp | None, caption: str, top: int, *, ai: bool) -> None:
        middle = top + _STRIP // 2
        self.pen.rectangle((0, top, self.width, top + _STRIP), RED if ai else BLUE)
        if camp is None:
            self._text((self.width / 2, middle), caption, 38, WHITE, room=self.width - 40)
            return
        bar, points = self.width * 27 // 100, self.width * 55 // 100
        self._text((18, middle), camp.name, 36, WHITE, "lm", bar - 62)
        stamp(self.image, "star", (bar - 20, middle - 1), 34, WHITE)
        end = points - 16
        self.pen.rounded_rectangle((bar, middle - 22, end, middle + 22), 8, "#C9C5B8")
        if camp.life:
            filled = bar + max(16, (end - bar) * camp.life // camp.full_life)
            self.pen.rounded_rectangle((bar, middle - 22, filled, middle + 22), 8, YELLOW)
        self.pen.rounded_rectangle((bar, middle - 22, end, middle + 22), 8, outline=INK, width=2)
        self._text(((bar + end) / 2, middle - 1), f"{camp.life} / {camp.full_life}", 36, INK)
        self._text((points + 6, middle), camp.points, 40, WHITE, "lm")
        room = self.width - points - 44 - font(40, bold=True).getlength(camp.points)
        self._text((self.width - 18, middle), camp.note, 32, WHITE, "rm", room)

    def _headquarters(self, camp: Camp, ai: bool) -> None:
        x, y = _centre(camp.spot)
        self.pen.rectangle(_box(camp.spot, 1), RED if ai else BLUE)
        token(self.image, "star" if camp.life else "cross", (x, y - 14), _TOKEN, ai=ai, colour=INK)
        self._text((x, y + 38), str(camp.life), 36, WHITE)

    def _counter(self, counter: Counter) -> None:
        x, y = _centre(counter.spot)
        token(self.image, counter.glyph, (x, y - 9), _TOKEN, ai=counter.ai, colour=_FADED if counter.spent else "")
        if counter.cargo:
            token(self.image, counter.cargo, (x + 27, y - 35), 42, ai=counter.ai, colour=INK)
        badges = [("plus", YELLOW, counter.equipped), ("pause", WHITE, counter.pinned)]
        for place, (name, colour) in enumerate((name, colour) for name, colour, shown in badges if shown):
            at = (x - 32, y - 39 + 27 * place)
            stamp(self.image, "disc", at, 30, INK)
            stamp(self.image, name, at, 21, colour)

    def _life(self, counter: Counter) -> None:
        """A white pip for each point of life left, and a red cross for each wound."""
        x, y = _centre(counter.spot)
        y += 41
        left = counter.life - counter.wounds
        if counter.life > 4:
            self._tag((x, y), f"{left}/{counter.life}", 24, WHITE, _WOUND if counter.wounds else INK)
            return
        start = x - 10 * (counter.life - 1)
        self.pen.rounded_rectangle((start - 12, y - 11, 2 * x - start + 12, y + 11), 10, INK)
        for point in range(counter.life):
            at = (start + 20 * point, y)
            stamp(self.image, "disc", at, 14 if point < left else 20, WHITE if point < left else _WOUND)
            if point >= left:
                stamp(self.image, "cross", at, 12, WHITE)

    def _arrow(self, arrow: Arrow) -> None:
        """A move is solid and dark. A shot is dashed: yellow if it hit, grey if it missed."""
        if arrow.start is None or arrow.start == arrow.end:
            return
        (x0, y0), (x1, y1) = _centre(arrow.start), _centre(arrow.end)
        length = math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        moving = arrow.kind == "move"
        first, tip = (0, length - 34) if moving else (28, length - 24)
        if dy < -0.85:
            tip = length - 62  # Short of the life pips, which would hide its head.
        neck = tip - 26
        corner = (min(x0, x1) - 24, min(y0, y1) - 33)
        size = (2 * (abs(x1 - x0) + 48), 2 * (abs(y1 - y0) + 48))

        def at(along: float, across: float) -> Point:
            return 2 * (x0 + dx * along - dy * across - corner[0]), 2 * (y0 - 9 + dy * along + dx * across - corner[1])

        dashes = [(first, neck)] if moving else [(d, min(d + 17, neck)) for d in range(first, int(neck), 27)]
        colours = (WHITE, INK) if moving else (WHITE, GREY) if arrow.kind == "miss" else (INK, YELLOW)
        for grown, colour in zip((2.5, 0), colours, strict=True):
            mask = Image.new("L", size)
            pen, half = ImageDraw.Draw(mask), 4.5 + grown
            for start, end in dashes:
                back, front = start - grown, end + grown + 1
                pen.polygon([at(back, -half), at(front, -half), at(front, half), at(back, half)], 255)
            wing = 15 + 1.8 * grown
            pen.polygon([at(neck - grown, -wing), at(tip + 2 * grown, 0), at(neck - grown, wing)], 255)
            self.image.paste(colour, corner, mask.reduce(2))

    def _impact(self, arrow: Arrow) -> None:
        x, y = _centre(arrow.end)
        if arrow.kind == "arrive":
            self.pen.polygon([(x - 20, y - 64), (x + 20, y - 64), (x, y - 38)], INK, WHITE, 3)
        elif arrow.kind == "kill":
            stamp(self.image, "burst", (x, y - 9), 78, INK)
            stamp(self.image, "burst", (x, y - 9), 66, YELLOW)
            stamp(self.image, "cross", (x, y - 9), 26, INK)
        elif arrow.kind == "hit" or (arrow.kind == "miss" and arrow.start is None):
            stamp(self.image, "burst", (x + 28, y + 12), 44, INK)
            stamp(self.image, "burst", (x + 28, y + 12), 34, YELLOW if arrow.kind == "hit" else WHITE)

    def _choices(self) -> None:
        taken = {counter.spot for counter in self.scene.counters}
        taken |= {camp.spot for camp in (self.scene.ai, self.scene.player) if camp}
        for spot, tag in self.scene.offered:
            x, y = _centre(spot)
            self.pen.rounded_rectangle(_box(spot, 3), 10, outline=INK if spot in taken else SKY, width=5)
            self._tag((x, y - 42 if spot in taken else y), tag, 30, WHITE, INK if spot in taken else BLUE)
        if self.scene.selected:
            self.pen.rounded_rectangle(_box(self.scene.selected, -3), 12, outline=INK, width=10)
            self.pen.rounded_rectangle(_box(self.scene.selected, -1), 10, outline=YELLOW, width=6)


def draw_legend(entries: Sequence[tuple[str, str]]) -> bytes:
    """Glyphs and their names, in two columns."""
    rows = (len(entries) + 1) // 2
    image = Image.new("RGB", (1040, 72 * rows + 24), PAPER)
    pen = ImageDraw.Draw(image)
    for place, (glyph, name) in enumerate(entries):
        x, y = 56 + 520 * (place // rows), 48 + 72 * (place % rows)
        token(image, glyph, (x, y), 66, ai=False)
        pen.text((x + 46, y), name, INK, font(36), "lm")
    return png(image)
