"""A sheet of paper to draw a map on: smooth shapes, patterns and labels, in pixels."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from PIL import Image, ImageDraw

from bot.present import canvas

Pixel = tuple[float, float]
Box = tuple[float, float, float, float]
Pattern = Literal["stripes", "dots", "waves"]

_FINE = 2
"""Pillow does not smooth edges, so everything is drawn this much larger and then reduced."""
_BAND = 100
"""Rows drawn at a time: the whole enlarged sheet would take 20 MB."""
_PITCH = 24


@dataclass(frozen=True, slots=True)
class Style:
    size: int
    colour: str = canvas.INK
    fill: str | None = None
    bold: bool = True


class _Pen(ImageDraw.ImageDraw):
    def __init__(self, band: Image.Image) -> None:
        super().__init__(band, "RGBA")
        self.band = band

    def stamp(self, corner: list[int], ink: Image.Image | str, mask: Image.Image) -> None:
        self.band.paste(ink, (corner[0], corner[1]), mask)


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.labels: list[tuple[str, Box]] = []
        """All that has been written, and the room that it took."""
        self._strokes: list[tuple[Callable[..., None], tuple[int, ...], tuple[Any, ...]]] = []
        """Each is a function of a pen, its enlarged points, and the rest of its arguments."""

    def png(self) -> bytes:
        whole = Image.new("RGB", (self.width, self.height))
        for top in range(0, self.height, _BAND):
            pen = _Pen(Image.new("RGB", (self.width * _FINE, _BAND * _FINE), canvas.PAPER))
            for stroke, points, rest in self._strokes:
                stroke(pen, [value - index % 2 * top * _FINE for index, value in enumerate(points)], *rest)
            whole.paste(pen.band.reduce(_FINE), (0, top))
        return canvas.png(whole)

    def _add(self, stroke: Callable[..., None], points: tuple[int, ...], *rest: Any) -> None:
        self._strokes.append((stroke, points, rest))

    def box(
        self, box: Box, fill: str | None = None, outline: str | None = None, width: int = 3, radius: int = 0
    ) -> None:
        self._add(_Pen.rounded_rectangle, _fine(*box), radius * _FINE, fill, outline, width * _FINE)

    def line(self, start: Pixel, end: Pixel, colour: str, width: int) -> None:
        self._add(_Pen.line, _fine(*start, *end), colour, width * _FINE)

    def dashes(self, start: Pixel, end: Pixel, colour: str, width: int, dash: int = 18) -> None:
        count = max(round(math.dist(start, end) / dash / 1.6), 1)
        span = 1.6 * count - 0.6
        for index in range(count):
            begin = 1.6 * index
            self.line(between(start, end, begin / span), between(start, end, (begin + 1) / span), colour, width)

    def arrowhead(self, tip: Pixel, tail: Pixel, colour: str, size: float) -> None:
        """A triangle with its point at `tip`, heading away from `tail`."""
        x, y = between(tip, tail, size / math.dist(tip, tail))
        dx, dy = (x - tip[0]) * 0.6, (y - tip[1]) * 0.6
        self._add(_Pen.polygon, _fine(*tip, x - dy, y + dx, x + dy, y - dx), colour)

    def pattern(self, box: Box, pattern: Pattern, colour: str) -> None:
        left, top, right, bottom = _fine(*box)
        mask = Image.new("L", (right - left, bottom - top))
        pen, pitch = ImageDraw.Draw(mask), _PITCH * _FINE
        if pattern == "stripes":
            for x in range(-mask.height, mask.width, pitch):
                pen.line((x, mask.height + 4, x + mask.height + 8, -4), 255, 3 * _FINE)
        else:
            for row, y in enumerate(range(pitch // 2, mask.height + pitch, pitch)):
                for x in range(row % 2 * pitch // 2, mask.width + pitch, pitch):
                    if pattern == "dots":
                        pen.circle((x, y), 3.5 * _FINE, 255)
                    else:
                        pen.arc((x - pitch / 3, y - pitch / 4, x + pitch / 3, y + pitch / 4), 10, 170, 255, 2 * _FINE)
        self._add(_Pen.stamp, (left, top), colour, mask)

    def length(self, text: str, style: Style) -> float:
        return max(map(_font(style).getlength, text.split("\n"))) / _FINE

    def wrap(self, text: str, style: Style, room: float) -> str:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.length(f"{lines[-1]} {word}", style) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return "\n".join(lines)

    def write(self, text: str, at: Pixel, style: Style, *, align: float = 0.5, upright: bool = False) -> Box:
        """Write centred on a point, or with `align` 0 from it and 1 up to it. Upright text reads from the bottom."""
        lines, leading = text.split("\n"), style.size * 1.06
        padding = style.size * (0.5 if style.fill else 0.1)
        size = _fine(self.length(text, style) + padding, leading * len(lines) + style.size * 0.2)
        label = Image.new("RGBA", (size[0], size[1]), style.colour + "00")
        pen = ImageDraw.Draw(label)
        if style.fill:
            pen.rounded_rectangle((0, 0, label.width - 1, label.height - 1), 9 * _FINE, style.fill)
        for row, line in enumerate(lines):
            baseline = (leading * row + style.size * 0.95) * _FINE
            pen.text((label.width / 2, baseline), line, style.colour, _font(style), "ms")
        if upright:
            label = label.transpose(Image.Transpose.ROTATE_90)
        width, height = label.width / _FINE, label.height / _FINE
        left, top = at[0] - width * align, at[1] - height / 2
        self._add(_Pen.stamp, _fine(left, top), label, label)
        self.labels.append((text, (left, top, left + width, top + height)))
        return self.labels[-1][1]

    def token(self, letter: str, at: Pixel, radius: int, colour: str, *, square: bool) -> None:
        """A counter with a letter on it."""
        box = (at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius)
        self.box(box, colour, canvas.INK, radius=6 if square else radius)
        x, y = _fine(at[0], at[1] + radius * 0.46)
        self._add(_Pen.text, (x, y), letter, canvas.WHITE, _font(Style(radius * 7 // 5)), "ms")
        self.labels.append((letter, box))


def between(start: Pixel, end: Pixel, share: float = 0.5) -> Pixel:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _fine(*values: float) -> tuple[int, ...]:
    return tuple(round(value * _FINE) for value in values)


def _font(style: Style) -> canvas.Font:
    return canvas.font(style.size * _FINE, bold=style.bold)
