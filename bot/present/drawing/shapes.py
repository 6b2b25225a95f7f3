"""Shapes as lists of strokes, and their masks. Pillow does not smooth edges, so each is drawn enlarged and reduced."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from PIL import Image

Pixel = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Pattern = Literal["stripes", "dots", "waves"]

Stroke = tuple[str, Sequence[float]]
"""A kind of stroke and its numbers. A `-` before the kind erases from the strokes that came before.

`poly`: points. `line`: points, then width. `box`: a box, then the corners' radius. `oval`: a box.
`ring`: a box, then width. `wave`: the lower arc of that ring.
"""


Mask: TypeAlias = "Image.Image"
"""How much of each pixel a shape covers, from 0 to 255."""

_GAP = 0.6
"""Between dashes, as a share of a dash."""
_WING = 0.6
"""Half an arrowhead's width, as a share of its length."""
_PITCH = 24
"""The pixels after which a pattern repeats."""


_SHAPE_ZOOM = 2
_SYMBOL_ZOOM = 4
"""Symbols are small and their masks can be kept, so they can afford more."""


def points_of(stroke: Stroke) -> list[Pixel]:
    _kind, numbers = stroke
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def between(start: Pixel, end: Pixel, share: float = 0.5) -> Pixel:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def towards(start: Pixel, end: Pixel, distance: float) -> Pixel:
    """The point at this distance from `start` on the way to `end`, which must be another point."""
    return between(start, end, distance / math.dist(start, end))


def inset(box: Box, margin: float) -> Box:
    return box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin


def dashed(start: Pixel, end: Pixel, dash: float) -> list[tuple[Pixel, Pixel]]:
    """The ends of each dash. They are stretched a little so that the line starts and ends with a whole one."""
    step = 1 + _GAP
    count = max(round(math.dist(start, end) / dash / step), 1)
    span = step * count - _GAP
    return [(between(start, end, step * n / span), between(start, end, (step * n + 1) / span)) for n in range(count)]


def arrowhead(tip: Pixel, tail: Pixel, size: float) -> Stroke:
    """A triangle with its point at `tip`, heading away from `tail`."""
    x, y = towards(tip, tail, size)
    dx, dy = (x - tip[0]) * _WING, (y - tip[1]) * _WING
    return "poly", (*tip, x - dy, y + dx, x + dy, y - dx)


def repeated(pattern: Pattern, width: int, height: int) -> list[Stroke]:
    """Enough of a pattern to cover an area of this size."""
    if pattern == "stripes":
        return [("line", (x, height + 2, x + height + 4, -2, 3)) for x in range(-height, width, _PITCH)]
    centres = [
        (x, y)
        for row, y in enumerate(range(_PITCH // 2, height + _PITCH, _PITCH))
        for x in range(row % 2 * _PITCH // 2, width + _PITCH, _PITCH)
    ]
    if pattern == "dots":
        return [("oval", (x - 3.5, y - 3.5, x + 3.5, y + 3.5)) for x, y in centres]
    return [("wave", (x - 8, y - 6, x + 8, y + 6, 2)) for x, y in centres]


def shape_mask(strokes: Sequence[Stroke], size: tuple[int, int], corner: Pixel = (0, 0)) -> Mask:
    """Strokes given in pixels, as seen through a window of this size whose top left is at `corner`."""
    return _mask(strokes, size, corner, 1, _SHAPE_ZOOM)


def symbol_mask(strokes: Sequence[Stroke], width: int, height: int) -> Mask:
    """Strokes given on a 100×100 grid, scaled to the mask's width and centred in its height."""
    return _mask(strokes, (width, height), (0, (width - height) / 2), width / 100, _SYMBOL_ZOOM)


def _mask(strokes: Sequence[Stroke], size: tuple[int, int], corner: Pixel, scale: float, zoom: int) -> Mask:
    from PIL import Image, ImageDraw

    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    pen = ImageDraw.Draw(mask)
    for kind, numbers in strokes:
        ink = 0 if kind.startswith("-") else 255
        points = [
            ((x * scale - corner[0]) * zoom, (y * scale - corner[1]) * zoom) for x, y in points_of((kind, numbers))
        ]
        last = round(numbers[-1] * scale * zoom)
        match kind.lstrip("-"):
            case "poly":
                pen.polygon(points, ink)
            case "line":
                pen.line(points, ink, last, "curve")
            case "box":
                pen.rounded_rectangle(points, last, ink)
            case "oval":
                pen.ellipse(points, ink)
            case "ring":
                pen.ellipse(points, outline=ink, width=last)
            case "wave":
                pen.arc(points, 10, 170, ink, last)
            case _:
                raise ValueError(f"Unknown kind of stroke: {kind}")
    return mask.reduce(zoom)
