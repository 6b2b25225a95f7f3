"""Thousands of small shapes at once. They are drawn enlarged, and the whole is reduced once to smooth them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image, ImageDraw

from bot.present.drawing.shapes import Pixel

ZOOM = 2


class Canvas:
    """Points and lengths are in pixels of the finished picture. `image` is `ZOOM` times that, from `corner`."""

    def __init__(self, image: Image.Image, corner: tuple[int, int] = (0, 0)) -> None:
        self.image, self._corner = image, corner
        self._pen = ImageDraw.Draw(image)

    @classmethod
    def blank(cls, width: int, height: int, colour: str | None = None) -> "Canvas":
        """Without a colour it is transparent, for use as a sprite or a tile."""
        return cls(Image.new("RGB" if colour else "RGBA", (width * ZOOM, height * ZOOM), colour or 0))

    def finished(self) -> Image.Image:
        return self.image.reduce(ZOOM)

    def meets(self, points: Sequence[Pixel], margin: float) -> bool:
        """Whether any of the box around these points is on it, or within the margin of it."""
        (xs, ys), reach = zip(*self._enlarged(points), strict=True), margin * ZOOM
        return bool(max(-max(xs), -max(ys), min(xs) - self.image.width, min(ys) - self.image.height) < reach)

    def polygon(self, points: Sequence[Pixel], colour: str) -> None:
        self._pen.polygon(self._enlarged(points), colour)

    def line(self, points: Sequence[Pixel], colour: str, width: float) -> None:
        self._pen.line(self._enlarged(points), colour, max(round(width * ZOOM), 1))
        if width > 3:
            for joint in points[1:-1]:
                self.disc(joint, width / 2 - 0.5, colour)

    def outline(self, points: Sequence[Pixel], colour: str, width: float) -> None:
        self.line([*points, *points[:2]], colour, width)

    def disc(self, at: Pixel, radius: float, colour: str) -> None:
        self._pen.circle(self._enlarged([at])[0], radius * ZOOM, colour)

    def ring(self, at: Pixel, radius: float, colour: str, width: float) -> None:
        self._pen.circle(self._enlarged([at])[0], radius * ZOOM, None, colour, max(round(width * ZOOM), 1))

    def sprite(self, sprite: "Canvas", at: Pixel) -> None:
        """A transparent canvas, centred on the point."""
        ((x, y),), image = self._enlarged([at]), sprite.image
        self.image.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)

    def cover(self, tile: "Canvas") -> None:
        """Repeat an opaque canvas all over this one."""
        width, height = tile.image.size
        for y in range(-(self._corner[1] % height), self.image.height, height):
            for x in range(-(self._corner[0] % width), self.image.width, width):
                self.image.paste(tile.image, (x, y))

    @contextmanager
    def clipped(self, points: Sequence[Pixel]) -> Iterator["Canvas"]:
        """A canvas with the same coordinates, of which only the inside of this polygon is kept."""
        xs, ys = zip(*self._enlarged(points), strict=True)
        left, top = max(math.floor(min(xs)), 0), max(math.floor(min(ys)), 0)
        right, bottom = min(math.ceil(max(xs)), self.image.width), min(math.ceil(max(ys)), self.image.height)
        corner = self._corner[0] + left, self._corner[1] + top
        part = Canvas(self.image.crop((left, top, max(right, left + 1), max(bottom, top + 1))), corner)
        yield part
        mask = Canvas(Image.new("1", part.image.size), corner)
        mask.polygon(points, "white")
        self.image.paste(part.image, (left, top), mask.image)

    def _enlarged(self, points: Sequence[Pixel]) -> list[Pixel]:
        left, top = self._corner
        return [(x * ZOOM - left, y * ZOOM - top) for x, y in points]
