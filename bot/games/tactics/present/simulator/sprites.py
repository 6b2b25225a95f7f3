"""The board's symbols. Each is a list of strokes on a 100×100 grid, drawn once for each size and kept."""

from functools import cache

from PIL import Image

from bot.games.tactics.present.simulator.scene import Look
from bot.present.drawing.masks import Mask, symbol_mask
from bot.present.drawing.palette import BLUE, INK, WHITE
from bot.present.drawing.shapes import Stroke
from bot.present.drawing.sheet import Sheet

RED = "#B8440A"
"""The palette's vermilion, darkened so that white reads on it."""

_HELMET: list[Stroke] = [("oval", (19, 22, 81, 92)), ("-box", (0, 62, 100, 100, 0)), ("box", (6, 59, 94, 72, 6))]
_WHEELS: list[Stroke] = [
    ("-oval", (10, 58, 42, 90)),
    ("-oval", (60, 58, 92, 90)),
    ("oval", (14, 62, 38, 86)),
    ("oval", (64, 62, 88, 86)),
]
GLYPHS: dict[str, list[Stroke]] = {
    "infantry": _HELMET,
    "heavy": [
        ("oval", (22, 6, 78, 70)),
        ("-box", (0, 42, 100, 100, 0)),
        ("box", (10, 40, 90, 52, 6)),
        ("line", (20, 66, 50, 84, 80, 66, 13)),
    ],
    "special": [("poly", (58, 2, 18, 56, 44, 56, 36, 98, 84, 38, 56, 38, 70, 2))],
    "command": [("line", (22, 8, 22, 92, 10)), ("poly", (22, 10, 92, 10, 74, 34, 92, 58, 22, 58))],
    "medic": [("box", (36, 10, 64, 90, 3)), ("box", (10, 36, 90, 64, 3))],
    "mechanic": [("line", (18, 82, 62, 38, 20)), ("oval", (42, 6, 94, 58)), ("-line", (68, 32, 94, 6, 20))],
    "mortar": [("line", (26, 78, 68, 14, 19)), ("line", (56, 40, 82, 84, 8)), ("box", (6, 80, 94, 91, 3))],
    "sniper": [
        ("ring", (14, 14, 86, 86, 10)),
        ("line", (50, 4, 50, 96, 8)),
        ("line", (4, 50, 96, 50, 8)),
        ("-oval", (37, 37, 63, 63)),
    ],
    "flame": [
        ("oval", (20, 38, 80, 96)),
        ("poly", (21, 62, 28, 28, 40, 42, 54, 2, 72, 34, 79, 60)),
        ("-oval", (39, 66, 61, 90)),
        ("-poly", (40, 75, 51, 54, 60, 75)),
    ],
    "machine-gun": [
        ("box", (8, 28, 58, 50, 4)),
        ("box", (52, 34, 98, 44, 1)),
        ("line", (16, 86, 42, 48, 68, 86, 10)),
    ],
    "grenade": [("oval", (22, 32, 72, 96)), ("box", (36, 10, 58, 28, 2)), ("line", (56, 14, 76, 24, 88, 58, 8))],
    "rocket": [
        ("line", (18, 82, 60, 40, 14)),
        ("poly", (44, 34, 66, 12, 96, 4, 88, 34, 66, 56)),
        ("poly", (2, 74, 30, 60, 40, 70, 26, 98)),
    ],
    "parachute": [
        ("oval", (6, 6, 94, 86)),
        ("-box", (0, 46, 100, 100, 0)),
        ("line", (12, 44, 50, 88, 88, 44, 7)),
        ("line", (50, 44, 50, 94, 7)),
    ],
    "artillery": [
        ("line", (34, 50, 94, 20, 14)),
        ("line", (42, 62, 4, 86, 9)),
        ("oval", (26, 44, 72, 90)),
        ("-oval", (41, 59, 57, 75)),
    ],
    "flak": [
        ("line", (34, 64, 58, 8, 10)),
        ("line", (54, 68, 78, 14, 10)),
        ("poly", (28, 58, 68, 58, 74, 80, 22, 80)),
        ("box", (6, 80, 94, 91, 3)),
    ],
    "tank": [
        ("box", (2, 52, 92, 84, 16)),
        ("box", (22, 22, 62, 48, 9)),
        ("box", (56, 29, 100, 39, 1)),
        *(("-oval", (x, 61, x + 14, 75)) for x in (13, 31, 49, 67)),
    ],
    "truck": [
        ("box", (2, 20, 60, 72, 5)),
        ("poly", (64, 32, 84, 32, 98, 52, 98, 72, 64, 72)),
        *_WHEELS,
    ],
    "halftrack": [
        ("poly", (2, 38, 68, 38, 78, 48, 98, 52, 98, 70, 2, 70)),
        ("line", (40, 38, 40, 20, 10)),
        ("line", (30, 20, 76, 16, 9)),
        ("-box", (0, 60, 60, 90, 14)),
        ("box", (4, 64, 56, 86, 11)),
        *_WHEELS[1::2],
    ],
    "recon": [
        ("poly", (22, 18, 42, 18, 46, 64, 4, 64)),
        ("poly", (58, 18, 78, 18, 96, 64, 54, 64)),
        ("box", (40, 34, 60, 52, 0)),
        ("oval", (3, 44, 47, 88)),
        ("oval", (53, 44, 97, 88)),
        ("-oval", (14, 55, 36, 77)),
        ("-oval", (64, 55, 86, 77)),
    ],
    "star": [("poly", (50, 2, 62, 36, 98, 37, 69, 58, 80, 94, 50, 72, 20, 94, 31, 58, 2, 37, 38, 36))],
    "plus": [("box", (40, 12, 60, 88, 2)), ("box", (12, 40, 88, 60, 2))],
    "pause": [("box", (22, 14, 43, 86, 2)), ("box", (57, 14, 78, 86, 2))],
    "cross": [("line", (14, 14, 86, 86, 20)), ("line", (14, 86, 86, 14, 20))],
    "burst": [
        ("poly", (50, 0, 60, 28, 86, 12, 74, 40, 100, 50, 74, 60, 86, 88,
                  60, 73, 50, 100, 40, 73, 14, 88, 26, 60, 0, 50, 26, 40, 14, 12, 40, 28)),
    ],
    "friend": [("box", (2, 6, 98, 94, 13))],
    "foe": [("poly", (50, 0, 98, 24, 98, 76, 50, 100, 2, 76, 2, 24))],
    "disc": [("oval", (0, 0, 100, 100))],
}  # fmt: skip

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


@cache
def glyph(name: str, size: int) -> Mask:
    return symbol_mask(GLYPHS[name], size, size)


def stamp(image: Sheet, name: str, centre: tuple[int, int], size: int, colour: str) -> None:
    image.paste(colour, (centre[0] - size // 2, centre[1] - size // 2), glyph(name, size))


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
