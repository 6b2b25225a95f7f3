"""Terrain that runs along a line. Each painter draws all the lines of its kind, given their width in pixels."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import shapely

from bot.present.drawing.canvas import Canvas
from bot.present.drawing.shapes import Pixel, between
from bot.tabletop.present.picture.areas import SHADOW

Path = Sequence[Pixel]
Painter = Callable[[Canvas, Sequence[Path], float], None]
Place = Callable[[float, float], Pixel]
"""The point so many pixels along and across the line from a spot on it."""

MIN_WIDTH = 9
"""Thinner terrain is drawn this wide, or a phone would not show what it is."""
_MAX_MARKS = 400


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


WAYS: dict[str, Painter] = {"river": _rivers, "road": _roads}
OBSTACLES: dict[str, Painter] = {
    "sandbags": _trenches,
    "wall": _walls,
    "hedge": _hedges,
    "barricade": _barricades,
    "wire": _wire,
}
