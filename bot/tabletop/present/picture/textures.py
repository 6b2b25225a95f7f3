"""Tiles of ground, and trees. Each kind has its own marks, so none is known by its colour alone.

`cm` is the pixels to a centimetre. Marks are scattered from a fixed seed, so a table always looks the same.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from bot.present.drawing.canvas import Canvas
from bot.present.drawing.shapes import Pixel

GRASS = "#A3B873"

Mark = Callable[[Canvas, Pixel, float, Random], None]


def _tuft(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    (x, y), colour = at, random.choice(("#93AA65", "#98AE69", "#B0C381"))
    canvas.line([(x - cm * 0.35, y - cm * 0.45), at, (x + cm * 0.3, y - cm * 0.55)], colour, cm * 0.16)


def _ear(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    x, y = at
    canvas.line([(x - cm, y), (x + cm, y)], "#B6964A", cm * 0.36)
    x += random.uniform(-0.4, 0.4) * cm
    canvas.line([(x, y), (x + cm * 0.2, y - cm * 0.75)], "#F1E0A0", cm * 0.22)


def _reeds(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    (x, y), colour = at, random.choice(("#35602F", "#446F35"))
    for lean, height in ((-0.9, 0.7), (-0.4, 1.3), (0.3, 1.4), (0.9, 0.8)):
        canvas.line([(x, y + cm * 0.6), (x + lean * cm, y + (0.6 - height) * cm)], colour, cm * 0.24)


def _crater(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    (x, y), radius = at, cm * random.uniform(0.35, 1)
    canvas.disc(at, radius * 1.25, "#C8B48B")
    canvas.disc(at, radius, "#75603F")
    canvas.disc((x + radius * 0.2, y + radius * 0.25), radius * 0.68, "#9A835B")


def _stone(canvas: Canvas, at: Pixel, size: float, random: Random, colours: tuple[str, str]) -> None:
    start = random.uniform(0, math.tau)
    reaches = [(start + corner * math.tau / 5, size * random.uniform(0.65, 1.1)) for corner in range(5)]
    points = [(at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)) for angle, reach in reaches]
    canvas.polygon([(x + size * 0.25, y + size * 0.3) for x, y in points], colours[0])
    canvas.polygon(points, colours[1])


def _boulder(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    _stone(canvas, at, cm * random.uniform(0.7, 1.35), random, ("#55554F", random.choice(("#DDDBD2", "#C6C4BA"))))


def _rubble(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    _stone(canvas, at, cm * random.uniform(0.25, 0.5), random, ("#6E665C", random.choice(("#D5CDBF", "#A5654B"))))


def _mine(canvas: Canvas, at: Pixel, cm: float, _random: Random) -> None:
    x, y = at
    for lean in (-cm, cm):
        canvas.line([(x - lean * 0.7, y - cm * 0.7), (x + lean * 0.7, y + cm * 0.7)], "#33302B", cm * 0.22)
    canvas.disc(at, cm * 0.58, "#33302B")


def _wave(canvas: Canvas, at: Pixel, cm: float, _random: Random) -> None:
    x, y = at
    canvas.line([(x + (step - 2) * cm * 0.6, y + step % 2 * cm * 0.45) for step in range(5)], "#C9E3EA", cm * 0.2)


def _foam(canvas: Canvas, at: Pixel, cm: float, random: Random) -> None:
    (x, y), reach = at, cm * random.uniform(0.7, 1.2)
    canvas.line([(x - cm * 0.4, y - reach), at, (x - cm * 0.4, y + reach)], "#F4FAFA", cm * 0.35)


def _grain(canvas: Canvas, at: Pixel, cm: float, _random: Random) -> None:
    canvas.disc(at, cm * 0.16, "#BFAA75")


@dataclass(frozen=True, slots=True)
class Texture:
    colour: str
    edge: str
    mark: Mark
    pitch_cm: float
    scatter: float
    """How far a mark may stray from its place, as a share of the pitch."""
    across: int = 5


@lru_cache(maxsize=12)
def tile(texture: Texture, cm: float) -> Canvas:
    """Do not draw on it, nor on a `tree`: other pictures share them."""
    pitch, random = round(texture.pitch_cm * cm), Random(1)
    canvas = Canvas.blank(pitch * texture.across, pitch * texture.across, texture.colour)
    for row in range(texture.across):
        for column in range(texture.across):
            x, y = (pitch * (place + 0.5 + random.uniform(-1, 1) * texture.scatter) for place in (column, row))
            texture.mark(canvas, (x, y), cm, random)
    return canvas


TEXTURES = {
    "grass": Texture(GRASS, GRASS, _tuft, 2.4, 0.36, 9),
    "crops": Texture("#DCC474", "#8F7636", _ear, 1.5, 0),
    "vegetation": Texture("#86A659", "#4E7339", _reeds, 2.6, 0.16),
    "rough": Texture("#B09B70", "#7F6A45", _crater, 3.2, 0.2),
    "rocky": Texture("#9C9B8B", "#66665C", _boulder, 3.3, 0.14),
    "ruins": Texture("#A39A8B", "#6E665C", _rubble, 1.4, 0.25),
    "sea": Texture("#5C93B0", "#4A7C97", _wave, 4, 0.15),
    "surf": Texture("#93C2CE", "#7FB0BF", _foam, 3.6, 0.2),
    "beach": Texture("#E9DBAE", "#C9B681", _grain, 1.5, 0.35),
    "minefield": Texture("#C9BC8C", "#8E2F1C", _mine, 3, 0),
}


@lru_cache(maxsize=32)
def tree(radius: float, variety: int) -> Canvas:
    """A crown seen from above and lit from the top left, with its shadow."""
    random, middle = Random(variety), math.ceil(radius * 1.4)
    canvas = Canvas.blank(2 * middle, 2 * middle)
    dark, mid, light = (
        ("#2A4F2C", "#3C6B38", "#588748"),
        ("#2E552B", "#47763A", "#699650"),
        ("#264830", "#35623C", "#4E7F4D"),
    )[variety % 3]
    for colour, size, shift in (("#1B301B70", 1, 0.24), (dark, 1, 0), (mid, 0.8, -0.1), (light, 0.42, -0.28)):
        centre, start = middle + shift * radius, random.uniform(0, 1)
        canvas.disc((centre, centre), radius * size * 0.6, colour)
        for lobe in range(7):
            angle, reach = start + lobe * math.tau / 7, radius * size * random.uniform(0.55, 0.68)
            at = centre + reach * math.cos(angle), centre + reach * math.sin(angle)
            canvas.disc(at, radius * size * 0.38, colour)
    return canvas
