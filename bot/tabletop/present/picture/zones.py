"""Zones. The border tells the side: round dots for the round pieces, and dashes for the square ones."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.present.drawing.shapes import Pixel
from bot.tabletop.present.picture.lines import spots
from bot.tabletop.present.picture.sides import LOOKS

_TINTS = {"deployment": 44, "objective": 0, "entry": 30}
_HATCHES = {"objective": (1, 2), "entry": (-1, 7)}
"""The lean and the width of the stripes."""
_HATCH_PITCH = 26


def draw(image: Image.Image, rings: Sequence[Sequence[Pixel]], seat: int | None, purpose: str) -> None:
    """`rings` are the zone's outline and then its holes."""
    look, inside = LOOKS[seat], Image.new("1", image.size)
    for index, ring in enumerate(rings):
        ImageDraw.Draw(inside).polygon(ring, not index)
    if not (box := inside.getbbox()):
        return
    part = image.crop(box)
    wash = Image.new("L", part.size, _TINTS[purpose])
    if purpose in _HATCHES:
        (lean, width), height = _HATCHES[purpose], part.height
        for x in range(-height, part.width + height, _HATCH_PITCH):
            ImageDraw.Draw(wash).line((x, 0, x + lean * height, height), 130, width)
    part.paste(look.fill, mask=wash)
    image.paste(part, box, inside.crop(box))
    pen = ImageDraw.Draw(image)
    for ring in rings:
        for place in spots([*ring, ring[0]], 13 if seat == 0 else 22):
            if seat == 0:
                pen.circle(place(0, 0), 4.5, look.fill, look.ink)
            else:
                pen.polygon([place(-7, -3), place(7, -3), place(7, 3), place(-7, 3)], look.fill, look.ink)
