"""All that lies under the pieces: grass or a photo, terrain, the grid and the zones."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.present.drawing.canvas import ZOOM, Canvas
from bot.present.drawing.shapes import Pixel
from bot.present.drawing.style import INK, WHITE
from bot.tabletop.present.picture import terrain
from bot.tabletop.present.picture.terrain import spots
from bot.tabletop.present.picture.textures import GRASS, TEXTURES, tile
from bot.tabletop.present.picture.tokens import LOOKS
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Tabletop
from bot.tabletop.rules.terrain import TERRAIN_KINDS

SWATCH = 52, 34
_MARK_SCALES = 5, 14
"""The fewest and the most pixels to a centimetre at which trees, stones and furrows are drawn."""
_OVER_PHOTO = 0.6
"""How solid terrain is when a photo lies under it."""

_TINTS = {"deployment": 44, "objective": 0, "entry": 30}
_HATCHES = {"objective": (1, 2), "entry": (-1, 7)}
"""The lean and the width of the stripes."""
_HATCH_PITCH = 26


@cached(LRUCache(3), lambda table, view, photo: (table.features, table.zones, table.units, view, hash(photo)), Lock())
def ground(table: Tabletop, view: View, photo: bytes | None) -> Image.Image:
    """Do not draw on it: the next panels of a turn are given the same image."""
    cm = view.scale * table.from_cm(1)
    shapes: dict[str, dict[float, list[Sequence[Pixel]]]] = defaultdict(lambda: defaultdict(list))
    for feature in table.features:
        shapes[feature.kind][table.to_cm(feature.width_in(table.units))].append(view.pixels(feature.points))
    if photo:
        under = _part_of(photo, table, view)
        canvas = Canvas(under.resize((under.width * ZOOM, under.height * ZOOM), Image.Resampling.NEAREST))
        _terrain(canvas, shapes, cm)
        image = Image.blend(under, canvas.finished(), _OVER_PHOTO)
    else:
        canvas = Canvas.blank(*view.size, GRASS)
        canvas.cover(tile(TEXTURES["grass"], _mark_scale(cm)))
        _terrain(canvas, shapes, cm)
        image = canvas.finished()
    _grid(
        image,
        view.scale * table.square,
        ninths=view.closest,
        on_photo=bool(photo),
    )
    for zone in table.zones:
        if zone.purpose != "goal":  # That is drawn over any shade.
            draw_zone(image, [view.pixels(ring) for ring in (zone.points, *zone.holes)], zone.seat, zone.purpose)
    return image


@cache
def swatch(kind: str) -> Image.Image:
    """A sample of a kind of terrain, for the key."""
    width, height = SWATCH
    canvas = Canvas.blank(width, height, GRASS)
    if TERRAIN_KINDS[kind].linear:
        _terrain(
            canvas,
            {kind: {TERRAIN_KINDS[kind].width_cm: [[(0, height / 2), (width, height / 2)]]}},
            3.2 if kind in terrain.WAYS else 8,
        )
    else:
        _terrain(canvas, {kind: {0: [[(3, 3), (width - 4, 3), (width - 4, height - 4), (3, height - 4)]]}}, 5)
    return canvas.finished()


def _mark_scale(cm: float) -> float:
    return min(max(cm, _MARK_SCALES[0]), _MARK_SCALES[1])


def _terrain(canvas: Canvas, shapes: Mapping[str, Mapping[float, Sequence[Sequence[Pixel]]]], cm: float) -> None:
    """`shapes` are by kind, and then by a line's width in centimetres."""

    def pixels(width: float) -> float:
        return max(width * cm, terrain.MIN_WIDTH)

    for kind, paint in (terrain.FLAT | terrain.WAYS | terrain.BUILT | terrain.OBSTACLES).items():
        for width, paths in shapes.get(kind, {}).items():
            for river, rivers in shapes.get("river", {}).items() if kind == "road" else ():
                terrain.bridges(canvas, paths, rivers, pixels(width), pixels(river))
            paint(canvas, paths, pixels(width) if width else _mark_scale(cm))


def _part_of(photo: bytes, table: Tabletop, view: View) -> Image.Image:
    """The photo's edges are the table's."""
    with Image.open(io.BytesIO(photo), formats=["JPEG"]) as image:
        across, down = image.width / table.width, image.height / table.height
        left, top, right, bottom = view.window
        box = left * across, top * down, min(right * across, image.width), min(bottom * down, image.height)
        return image.convert("RGB").resize(view.size, Image.Resampling.BILINEAR, box)


def _grid(image: Image.Image, square: float, *, ninths: bool, on_photo: bool) -> None:
    """A close-up also shows the ninths of each square. A photo may be dark, so there each line has a light side."""
    pen = ImageDraw.Draw(image, "RGBA")
    rulings = [(square, INK + "48", 0, 2)]
    rulings += [(square / 3, INK + "24", 0, 1)] * ninths + [(square, WHITE + "70", 2, 1)] * on_photo
    for pitch, colour, shift, width in rulings:
        for index in range(1, int(max(image.size) / pitch) + 1):
            at = round(index * pitch) + shift - 1
            pen.rectangle((at, 0, at + width - 1, image.height), colour)
            pen.rectangle((0, at, image.width, at + width - 1), colour)


def draw_zone(image: Image.Image, rings: Sequence[Sequence[Pixel]], seat: int | None, purpose: str) -> None:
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
