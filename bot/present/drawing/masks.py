"""Turns strokes into masks with smooth edges. Pillow does not smooth, so each is drawn enlarged and then reduced."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.present.drawing.shapes import Pixel, Stroke, points_of

Mask = Image.Image
"""How much of each pixel a shape covers, from 0 to 255."""

_SHAPE_ZOOM = 2
_SYMBOL_ZOOM = 4
"""Symbols are small and their masks can be kept, so they can afford more."""


def shape_mask(strokes: Sequence[Stroke], size: tuple[int, int], corner: Pixel = (0, 0)) -> Mask:
    """Strokes given in pixels, as seen through a window of this size whose top left is at `corner`."""
    return _mask(strokes, size, corner, 1, _SHAPE_ZOOM)


def symbol_mask(strokes: Sequence[Stroke], width: int, height: int) -> Mask:
    """Strokes given on a 100×100 grid, scaled to the mask's width and centred in its height."""
    return _mask(strokes, (width, height), (0, (width - height) / 2), width / 100, _SYMBOL_ZOOM)


def _mask(strokes: Sequence[Stroke], size: tuple[int, int], corner: Pixel, scale: float, zoom: int) -> Mask:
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
