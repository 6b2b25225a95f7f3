"""A picture being drawn: smooth shapes, patterns and text, in pixels from its top left corner."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from bot.present.drawing import shapes
from bot.present.drawing.output import png
from bot.present.drawing.shapes import Box, Mask, Pattern, Pixel, Stroke, inset, shape_mask, towards
from bot.present.drawing.style import INK, PAPER, WHITE, Style, fitted_font, font, text_width

if TYPE_CHECKING:
    from PIL import Image

_ARROW_WIDTH, _ARROW_HEAD, _ARROW_DASH, _ARROW_EDGE = 9, 26, 17, 2.5


class Sheet:
    """Each call draws over what is already there."""

    def __init__(self, width: int, height: int, background: str = PAPER) -> None:
        from PIL import Image

        self.width, self.height = width, height
        self.image = Image.new("RGB", (width, height), background)
        self.labels: list[tuple[str, Box]] = []
        """The text and the box of each label and token, for checking that none hides another."""

    def png(self) -> bytes:
        return png(self.image)

    def paste(self, ink: str | Image.Image, corner: tuple[int, int], mask: Mask | None = None) -> None:
        """An image, or a colour through a mask, with its top left at `corner`."""
        if isinstance(ink, str) and mask is not None and (opacity := _opacity(ink)) < 255:
            mask = mask.point(_fading(opacity))
        self.image.paste(ink, corner, mask)

    def shape(self, strokes: Sequence[Stroke], colour: str) -> None:
        """Any shape, in one colour. Only the part of the sheet that it covers is enlarged to smooth it."""
        xs, ys = zip(*(point for stroke in strokes for point in shapes.points_of(stroke)), strict=True)
        margin = 1 + max(numbers[-1] / 2 if kind == "line" else 0 for kind, numbers in strokes)
        left, top = max(math.floor(min(xs) - margin), 0), max(math.floor(min(ys) - margin), 0)
        right, bottom = min(math.ceil(max(xs) + margin), self.width), min(math.ceil(max(ys) + margin), self.height)
        if left < right and top < bottom:
            self.paste(colour, (left, top), shape_mask(strokes, (right - left, bottom - top), (left, top)))

    def box(
        self, box: Box, fill: str | None = None, outline: str | None = None, width: int = 3, radius: int = 0
    ) -> None:
        """A rectangle, with its outline on the inside."""
        from PIL import ImageDraw

        if not radius:  # Nothing to smooth.
            blends = any(_opacity(colour) < 255 for colour in (fill, outline) if colour)  # Blending is slower.
            pen = ImageDraw.Draw(self.image, "RGBA" if blends else "RGB")
            pen.rectangle([round(edge) for edge in box], fill, outline, width)
            return
        whole: Stroke = ("box", (*box, radius))
        if fill:
            self.shape([whole], fill)
        if outline:
            self.shape([whole, ("-box", (*inset(box, width), max(radius - width, 0)))], outline)

    def pattern(self, box: Box, pattern: Pattern, colour: str) -> None:
        left, top, right, bottom = map(round, box)
        size = right - left, bottom - top
        self.paste(colour, (left, top), shape_mask(shapes.repeated(pattern, *size), size))

    def line(self, start: Pixel, end: Pixel, colour: str, width: int) -> None:
        self.shape([("line", (*start, *end, width))], colour)

    def dashes(self, start: Pixel, end: Pixel, colour: str, width: int, dash: int = 18) -> None:
        self.shape([("line", (*back, *front, width)) for back, front in shapes.dashed(start, end, dash)], colour)

    def arrowhead(self, tip: Pixel, tail: Pixel, colour: str, size: float) -> None:
        """A triangle with its point at `tip`, heading away from `tail`."""
        self.shape([shapes.arrowhead(tip, tail, size)], colour)

    def arrow(self, tail: Pixel, tip: Pixel, colour: str, edge: str, *, dashed: bool = False) -> None:
        """A bold arrow between two different points, edged so that it shows on any ground. A short one has no shaft."""
        self.route([tail, tip], colour, edge, dashed=dashed)

    def route(self, path: Sequence[Pixel], colour: str, edge: str, *, dashed: bool = False, weight: float = 1) -> None:
        """An arrow through points, each different from the one before. `weight` scales its width and its head."""
        *bends, tail, tip = path
        size, width = _ARROW_HEAD * weight, _ARROW_WIDTH * weight
        neck = [towards(tip, tail, size - 1)] if math.dist(tail, tip) > size else []
        shaft = list(pairwise([*bends, tail, *neck]))
        if dashed:
            shaft = [dash for leg in shaft for dash in shapes.dashed(*leg, _ARROW_DASH)]
        for ink, grown in ((edge, _ARROW_EDGE * weight), (colour, 0)):
            strokes: list[Stroke] = [
                ("line", (*towards(back, front, -grown), *towards(front, back, -grown), width + 2 * grown))
                for back, front in shaft
            ]
            strokes += [("oval", inset((*bend, *bend), -width / 2 - grown)) for bend in path[1:-1]]
            head = shapes.arrowhead(towards(tip, tail, -2 * grown), tail, size + 3 * grown)
            self.shape([*strokes, head], ink)

    def token(self, letter: str, at: Pixel, radius: int, colour: str, *, square: bool) -> None:
        """A counter with a letter on it."""
        box = inset((*at, *at), -radius)
        self.box(box, colour, INK, radius=6 if square else radius)
        self.text(letter, (at[0], at[1] + radius * 0.46), Style(radius * 7 // 5, WHITE), "ms")
        self.labels.append((letter, box))

    def length(self, text: str, style: Style) -> float:
        """The width of the longest line."""
        return max(text_width(line, style.size, style.bold) for line in text.split("\n"))

    def cut(self, text: str, style: Style, room: float) -> str:
        """The line, with an ellipsis in place of what does not fit."""
        while len(text) > 1 and self.length(text, style) > room:
            text = text[:-2].rstrip() + "…"
        return text

    def wrap(self, text: str, style: Style, room: float) -> str:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.length(f"{lines[-1]} {word}", style) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return "\n".join(lines)

    def text(
        self, text: str, at: Pixel, style: Style, anchor: str = "mm", *, room: float = math.inf, least: int = 0
    ) -> None:
        """One line. `anchor` is Pillow's: left, middle or right, then ascender, middle or baseline (`s`).

        Text wider than `room` shrinks as far as the size `least`, by default three quarters, and is then cut short.
        """
        face = fitted_font(text, style.size, room, least or style.size * 3 // 4, bold=style.bold)
        text = self.cut(text, replace(style, size=int(face.size)), room)
        mask, left, top = _lettering(text, int(face.size), style.bold, anchor)
        self.paste(style.colour, (round(at[0]) + left, round(at[1]) + top), mask)

    def write(self, text: str, at: Pixel, style: Style, *, align: float = 0.5, upright: bool = False) -> Box:
        """A label of one or more lines, on a plate if the style has a fill. Returns the box that it took.

        It is centred on `at`, or starts there with `align` 0 and ends there with 1. Upright, it reads from the bottom.
        """
        from PIL import Image, ImageDraw

        lines, leading = text.split("\n"), style.size * 1.06
        padding = style.size * (0.5 if style.fill else 0.1)
        mask = Image.new("L", (round(self.length(text, style) + padding), round(leading * len(lines) + style.size / 5)))
        pen, face = ImageDraw.Draw(mask), font(style.size, bold=style.bold)
        for row, line in enumerate(lines):
            pen.text((mask.width / 2, leading * row + style.size * 0.95), line, 255, face, "ms")
        if upright:
            mask = mask.transpose(Image.Transpose.ROTATE_90)
        left, top = round(at[0] - mask.width * align), round(at[1] - mask.height / 2)
        box = left, top, left + mask.width, top + mask.height
        self.box(box, style.fill, radius=9)
        self.paste(style.colour, (left, top), mask)
        self.labels.append((text, box))
        return box


def _opacity(colour: str) -> int:
    from PIL import ImageColor

    return (*ImageColor.getrgb(colour), 255)[3]


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, bold: bool, anchor: str) -> tuple[Mask, int, int]:
    """A line's mask, and where its corner lies from the anchor. A game's pictures repeat the same names."""
    from PIL import Image, ImageDraw

    face = font(size, bold=bold)
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor)
    return mask, left, top


@cache
def _fading(opacity: int) -> list[int]:
    return [level * opacity // 255 for level in range(256)]
