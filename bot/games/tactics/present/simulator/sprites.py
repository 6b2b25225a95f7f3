"""The board's tokens and squares of terrain."""

from functools import cache

from PIL import Image

from bot.games.tactics.present.simulator.scene import Look
from bot.present.drawing.shapes import Stroke, symbol_mask
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import BLUE, INK, WHITE
from bot.present.drawing.symbols import stamp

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


def token(image: Sheet, name: str, centre: tuple[int, int], size: int, *, ai: bool, colour: str = "") -> None:
    """A symbol on its side's shape: a hexagon for the AI, a rounded square for the player."""
    shape = "foe" if ai else "friend"
    stamp(image, shape, centre, size, WHITE if colour == INK else INK)
    stamp(image, shape, centre, size - 6, colour or (RED if ai else BLUE))
    stamp(image, name, centre, size * 62 // 100, WHITE)


@cache
def tile(look: Look, width: int, height: int) -> Image.Image:
    background, layers = _GROUND[look]
    sheet = Sheet(width, height, background)
    for colour, strokes in layers:
        sheet.paste(colour, (0, 0), symbol_mask(strokes, width, height))
    return sheet.image
