"""Painting terrain. An area's edge is drawn where the rules measure it, and each painter draws all of its kind."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from bot.present.drawing.canvas import Canvas
from bot.present.drawing.shapes import Pixel, between, dashed
from bot.tabletop.present.picture.textures import TEXTURES, tile, tree

Outline = Sequence[Pixel]
AreaPainter = Callable[[Canvas, Sequence[Outline], float], None]
"""Draws all the terrain of one kind, given the pixels to a centimetre."""
Part = tuple[str, Sequence[float]]
"""A colour and a polygon, in hundredths along and across the terrain."""


Path = Sequence[Pixel]
LinePainter = Callable[[Canvas, Sequence[Path], float], None]
Place = Callable[[float, float], Pixel]
"""The point so many pixels along and across the line from a spot on it."""

SHADOW = "#4C5A38"
_CONTOURS = ("#B3B677", "#C4C286", "#D5CF98")


MIN_WIDTH = 9
"""Thinner terrain is drawn this wide, or a phone would not show what it is."""
_MAX_MARKS = 400


def _in_view(canvas: Canvas, outlines: Sequence[Outline], cm: float) -> Iterator[tuple[int, Outline]]:
    """Each with its place among them all. A tree's crown or a shadow reaches beyond its outline."""
    return ((index, each) for index, each in enumerate(outlines) if canvas.meets(each, 3 * cm))


def _textured(kind: str, canvas: Canvas, outlines: Sequence[Outline], cm: float) -> None:
    texture = TEXTURES[kind]
    for _index, outline in _in_view(canvas, outlines, cm):
        with canvas.clipped(outline) as inside:
            inside.cover(tile(texture, cm))
        canvas.outline(outline, texture.edge, 1.5)


def _minefields(canvas: Canvas, outlines: Sequence[Outline], cm: float) -> None:
    _textured("minefield", canvas, outlines, cm)
    for outline in outlines:
        canvas.outline(outline, "#F7F2E2", 4)
        for side in pairwise([*outline, outline[0]]):
            for dash in dashed(*side, 10):
                canvas.line(dash, TEXTURES["minefield"].edge, 4)


def _ruins(canvas: Canvas, outlines: Sequence[Outline], cm: float) -> None:
    """Rubble, and what is left of the walls at each corner."""
    _textured("ruins", canvas, outlines, cm)
    for outline in outlines:
        random = Random(len(outline))
        for index, corner in enumerate(outline):
            first, last = (
                between(corner, outline[(index + step) % len(outline)], random.uniform(0.15, 0.48)) for step in (-1, 1)
            )
            canvas.line([first, corner, last], "#3B3631", cm * 1.1)
            canvas.line([first, corner, last], "#E4DDCE", cm * 0.5)


def _woods(canvas: Canvas, outlines: Sequence[Outline], cm: float) -> None:
    """Trees stand on one lattice for the whole table, so woods that overlap cost no more than one."""
    pitch, spots = cm * 3.3, set()
    for _index, outline in _in_view(canvas, outlines, cm):
        canvas.polygon(outline, "#66864A")
        canvas.outline(outline, "#3D5A31", 2)
        inner = _shape(outline).buffer(-cm * 0.9, quad_segs=2)
        found = []
        if not inner.is_empty:
            left, top, right, bottom = (int(edge // pitch) for edge in inner.bounds)
            lattice = [_tree_spot(*cell, pitch) for cell in product(range(left - 1, right + 1), range(top, bottom + 2))]
            found = [spot for spot, inside in zip(lattice, shapely.contains_xy(inner, lattice), strict=True) if inside]
        spots.update(found or [middle(outline)])
    trees = [tree(cm * radius, variety) for variety, radius in enumerate((2.1, 1.7, 1.9, 1.5, 2))]
    for spot in sorted(spots):
        canvas.sprite(trees[hash(spot) % len(trees)], spot)


def _tree_spot(column: int, row: int, pitch: float) -> Pixel:
    stray = hash((column, row))
    return (column + row % 2 / 2 + (stray % 11 - 5) / 24) * pitch, (row + (stray % 13 - 6) / 28) * pitch


def _hills(canvas: Canvas, outlines: Sequence[Outline], cm: float) -> None:
    """Contours, each lighter than the one below it."""
    for _index, outline in _in_view(canvas, outlines, cm):
        shape = _shape(outline)
        step = shape.area / max(shape.length, 1) * 0.55
        for level, colour in enumerate(_CONTOURS):
            for part in shapely.get_parts(shape.buffer(-step * level, quad_segs=3)):
                if ring := [(x, y) for x, y in part.exterior.coords]:
                    canvas.polygon([(x + cm * 0.35, y + cm * 0.5) for x, y in ring], "#858550")
                    canvas.polygon(ring, colour)
                    canvas.line(ring, "#7A6A3A", 1.5)


def _rectangle(left: float, top: float, right: float, bottom: float) -> Sequence[float]:
    return left, top, right, top, right, bottom, left, bottom


def _roof(lit: str, end: str, shaded: str, seam: str) -> Sequence[Part]:
    return (
        (lit, _rectangle(0, 0, 100, 50)),
        (shaded, _rectangle(0, 50, 100, 100)),
        *((seam, _rectangle(0, y, 100, y + 0.6)) for y in (12, 25, 37, 62, 75, 87)),
        (end, (0, 0, 22, 50, 0, 100)),
        (seam, (100, 0, 78, 50, 100, 100)),
        ("#3F2E28", _rectangle(22, 49, 78, 51)),
        ("#3F2E28", _rectangle(61, 22, 71, 38)),
        ("#DDD5C5", _rectangle(60, 20, 68, 34)),
    )


_ROOFS = (_roof("#C27E5E", "#D39573", "#9A5940", "#824A36"), _roof("#8D9499", "#A6ACB0", "#666D74", "#555B62"))
_BUNKER: Sequence[Part] = (
    ("#7E807A", _rectangle(0, 0, 100, 100)),
    ("#CFD0C8", (0, 0, 100, 0, 50, 50, 0, 100)),
    ("#AEB0A8", (28, 16, 72, 16, 84, 28, 84, 72, 72, 84, 28, 84, 16, 72, 16, 28)),
    *(("#22241F", _rectangle(32, y, 68, y + 7)) for y in (4, 89)),
    *(("#22241F", _rectangle(x, 32, x + 7, 68)) for x in (4, 89)),
    ("#5F615B", _rectangle(42, 42, 58, 58)),
)
_DIRT: Part = ("#B7A77F", _rectangle(0, 0, 100, 100))
_TANK: Sequence[Part] = (
    _DIRT,
    ("#2C2C28", _rectangle(4, 8, 84, 92)),
    ("#6B6E5A", _rectangle(7, 25, 81, 75)),
    ("#93967E", (24, 36, 34, 28, 54, 32, 60, 50, 54, 68, 34, 72, 24, 64)),
    ("#1E1E1B", _rectangle(56, 45, 99, 55)),
)
_LORRY: Sequence[Part] = (
    _DIRT,
    *(("#22221F", _rectangle(x, 6, x + 15, 94)) for x in (14, 72)),
    ("#DDD3AE", _rectangle(4, 16, 62, 84)),
    *(("#8D8462", _rectangle(x, 16, x + 2, 84)) for x in (17, 32, 47)),
    ("#565B48", (65, 20, 82, 20, 97, 32, 97, 68, 82, 80, 65, 80)),
)
_MOTORCYCLES: Sequence[Part] = (
    _DIRT,
    *(
        part
        for y in (28, 72)
        for part in (
            ("#22221F", _rectangle(8, y - 4, 92, y + 4)),
            ("#565B48", _rectangle(30, y - 10, 62, y + 10)),
            ("#22221F", _rectangle(66, y - 18, 71, y + 18)),
        )
    ),
)


def _models(designs: Sequence[Sequence[Part]], canvas: Canvas, outlines: Sequence[Outline], cm: float) -> None:
    """A design stretched over each outline, along its longer side."""
    for index, outline in _in_view(canvas, outlines, cm):
        canvas.polygon([(x + cm * 0.55, y + cm * 0.7) for x, y in outline], SHADOW)
        (x, y), along, across = _frame(outline)
        with canvas.clipped(outline) as inside:
            for colour, numbers in designs[index % 3 % len(designs)]:
                shares = zip(numbers[::2], numbers[1::2], strict=True)
                points = [(x + along[0] * u + across[0] * v, y + along[1] * u + across[1] * v) for u, v in shares]
                inside.polygon(points, colour)
        canvas.outline(outline, "#38302A", 1.5)


def _frame(outline: Outline) -> tuple[Pixel, Pixel, Pixel]:
    """The top left corner of the rectangle around an outline, and a hundredth of its longer and its shorter side."""
    envelope = shapely.oriented_envelope(shapely.MultiPoint(outline).buffer(0.5, cap_style="square"))
    corners = [(x, y) for x, y in shapely.get_coordinates(envelope)[:4].tolist()]
    first = min(range(4), key=lambda index: sum(corners[index]))
    x, y = corners[first]
    sides = [((corners[index][0] - x) / 100, (corners[index][1] - y) / 100) for index in (first - 1, (first + 1) % 4)]
    across, along = sorted(sides, key=lambda side: math.hypot(*side))
    return (x, y), along, across


def _shape(outline: Outline) -> BaseGeometry:
    return shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)


def middle(outline: Outline) -> Pixel:
    """A point well inside an area."""
    inside = shapely.point_on_surface(shapely.Polygon(outline))
    return inside.x, inside.y


FLAT: dict[str, AreaPainter] = {
    "hill": _hills,
    **{kind: partial(_textured, kind) for kind in ("beach", "surf", "sea", "crops", "rough", "rocky", "vegetation")},
    "minefield": _minefields,
    "wood": _woods,
}
"""What a road or a river is drawn over."""
BUILT: dict[str, AreaPainter] = {
    "ruins": _ruins,
    "building": partial(_models, _ROOFS),
    "bunker": partial(_models, [_BUNKER]),
    "armoured-vehicle": partial(_models, [_TANK]),
    "soft-vehicle": partial(_models, [_LORRY]),
    "motorcycle": partial(_models, [_MOTORCYCLES]),
}


def spots(path: Path, pitch: float) -> Iterator[Place]:
    """Evenly spaced along each leg. A very long path gets them further apart."""
    pitch = max(pitch, sum(math.dist(*leg) for leg in pairwise(path)) / _MAX_MARKS)
    for start, end in pairwise(path):
        if length := math.dist(start, end):
            heading = (end[0] - start[0]) / length, (end[1] - start[1]) / length
            count = max(round(length / pitch), 1)
            for index in range(count):
                yield _place(between(start, end, (index + 0.5) / count), heading)


def _place(at: Pixel, heading: Pixel) -> Place:
    (x, y), (dx, dy) = at, heading
    return lambda along, across: (x + dx * along - dy * across, y + dy * along + dx * across)


def _bands(canvas: Canvas, paths: Sequence[Path], *bands: tuple[str, float]) -> None:
    """Each band on all the paths before the next, so that junctions merge."""
    for colour, width in bands:
        for path in paths:
            canvas.line(path, colour, width)


def _shadows(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    _bands(canvas, [[(x + width * 0.25, y + width * 0.35) for x, y in path] for path in paths], (SHADOW, width))


def _rivers(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    _bands(canvas, paths, ("#6C7550", width), ("#8DB9C6", width * 0.88), ("#74A7BD", width * 0.58))
    ripple = width / 11
    for path in paths:
        for index, place in enumerate(spots(path, width * 0.42)):
            across = (index % 3 - 1) * width * 0.22
            wave = [place((step - 2) * ripple, across + step % 2 * ripple * 0.7) for step in range(5)]
            canvas.line(wave, "#E0F0F2", 1.5)


def _roads(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    _bands(canvas, paths, ("#94855C", width), ("#DACBA2", width - 4), ("#C5B388", width * 0.5))
    _bands(canvas, paths, ("#DACBA2", width * 0.32))


def bridges(canvas: Canvas, roads: Sequence[Path], rivers: Sequence[Path], road: float, river: float) -> None:
    """Parapets, to draw the roads over, wherever one crosses a river."""
    water = shapely.MultiLineString(rivers).buffer(river * 0.62, quad_segs=2)
    crossings = shapely.get_parts(shapely.intersection([*map(shapely.LineString, roads)], water))
    spans = [[(x, y) for x, y in crossing.coords] for crossing in crossings if crossing.length]
    _bands(canvas, spans, ("#3B3934", road + 16), ("#C9C6BC", road + 11), ("#3B3934", road + 2))


def _walls(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    _shadows(canvas, paths, width)
    _bands(canvas, paths, ("#45433E", width), ("#D8D5CB", width - 3))
    for path in paths:
        for place in spots(path, width * 1.4):
            canvas.line([place(0, -width / 2), place(0, width / 2)], "#45433E", 1.5)


def _hedges(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    _shadows(canvas, paths, width * 0.9)
    for path in paths:
        bushes = [place(0, (index * 7 % 5 - 2) * width / 22) for index, place in enumerate(spots(path, width * 0.75))]
        for colour, radius, shift in (("#27482A", 0.62, 0), ("#4C7E3E", 0.36, width * 0.14)):
            for x, y in bushes:
                canvas.disc((x - shift, y - shift), width * radius, colour)


def _trenches(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    """A ditch between two rows of sandbags."""
    _bands(canvas, paths, ("#4A3A26", width * 1.45))
    for path in paths:
        for place in spots(path, width * 0.95):
            for side in (-0.44 * width, 0.44 * width):
                canvas.line([place(-width * 0.38, side), place(width * 0.38, side)], "#E2CF9C", width * 0.36)


def _barricades(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    """Barrels, and crossed beams between them."""
    _bands(canvas, paths, ("#4A3423", width * 0.3))
    reach = width * 0.6
    for path in paths:
        for index, place in enumerate(spots(path, width * 1.25)):
            if index % 2:
                canvas.disc(place(0, 0), reach, "#33302B")
                canvas.disc(place(0, 0), reach * 0.65, "#B9875A")
            else:
                for lean in (-reach, reach):
                    canvas.line([place(-reach, lean), place(reach, -lean)], "#4A3423", width * 0.28)


def _wire(canvas: Canvas, paths: Sequence[Path], width: float) -> None:
    for path in paths:
        for place in spots(path, width * 0.62):
            canvas.ring(place(0, 0), width / 2, "#2E3131", 1.5)


WAYS: dict[str, LinePainter] = {"river": _rivers, "road": _roads}
OBSTACLES: dict[str, LinePainter] = {
    "sandbags": _trenches,
    "wall": _walls,
    "hedge": _hedges,
    "barricade": _barricades,
    "wire": _wire,
}
