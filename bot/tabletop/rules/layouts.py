"""Whole tables of terrain: ready ones, a random one, and any table's fitted to another size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from math import cos, radians, sin, tau

from bot.i18n import Domain, Text
from bot.rules.dice.source import Dice
from bot.tabletop.rules.ground import is_simple_area
from bot.tabletop.rules.measures import nearest_on_table, rounded
from bot.tabletop.rules.model import Feature, Point, Tabletop
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_USUAL_DEPTH_CM = 120
_MAX_GROWTH = 1.25
_PATCH_CORNERS = 12


@dataclass(frozen=True, slots=True)
class Shape:
    kind: str
    points: tuple[Point, ...]
    anchor: Point | None = None
    """Where a model stands. Its `points` are then centimetres from there, so that a wide table does not stretch it."""


def turned(points: Iterable[Point], degrees: float) -> tuple[Point, ...]:
    """Clockwise about the origin."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return tuple((x * c - y * s, x * s + y * c) for x, y in points)


def model(kind: str, x: float, y: float, wide_cm: float, deep_cm: float, degrees: float = 0) -> Shape:
    """A building or a wreck."""
    corners = [(across * wide_cm / 2, down * deep_cm / 2) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return Shape(kind, turned(corners, degrees), (x, y))


def patch(kind: str, x: float, y: float, wide: float, deep: float, degrees: float = 0) -> Shape:
    """An uneven oval, such as a wood."""
    angles = [tau * corner / _PATCH_CORNERS for corner in range(_PATCH_CORNERS)]
    reaches = [0.46 + 0.04 * sin(3 * angle + x) + 0.02 * sin(5 * angle + y) for angle in angles]
    oval = [(wide * far * cos(angle), deep * far * sin(angle)) for angle, far in zip(angles, reaches, strict=True)]
    return Shape(kind, tuple((x + across, y + down) for across, down in turned(oval, degrees)))


def through(kind: str, *numbers: float) -> Shape:
    """A line's path or an area's corners, as x, y, x, y…"""
    return Shape(kind, tuple(zip(numbers[::2], numbers[1::2], strict=True)))


def winding(kind: str, *numbers: float) -> Shape:
    """A line with its bends rounded."""
    points = through(kind, *numbers).points
    for _pass in range(2):
        legs = pairwise(points)
        cut = [(x + (x2 - x) * share, y + (y2 - y) * share) for (x, y), (x2, y2) in legs for share in (0.25, 0.75)]
        points = (points[0], *cut[1:-1], points[-1])
    return Shape(kind, points)


def features_of(shapes: Iterable[Shape], table: Tabletop) -> tuple[Feature, ...]:
    """Models shrink with a table that is smaller than usual, and grow a little with a larger one."""
    across, down = table.width / 100, table.height / 100
    cm = table.from_cm(min(table.to_cm(min(table.width, table.height)) / _USUAL_DEPTH_CM, _MAX_GROWTH))
    features = []
    for number, shape in enumerate(shapes, 1):
        if anchor := shape.anchor:
            points = [(anchor[0] * across + x * cm, anchor[1] * down + y * cm) for x, y in shape.points]
        else:
            points = [(x * across, y * down) for x, y in shape.points]
        features.append(Feature(number, shape.kind, _on(table, points)))
    return tuple(features)


def fitted(source: Tabletop, table: Tabletop) -> tuple[Feature, ...]:
    """One table's terrain, stretched to fill another. What shrinks to nothing is left out."""
    across, down = table.width / source.width, table.height / source.height
    moved = [(each, _on(table, [(x * across, y * down) for x, y in each.points])) for each in source.features]
    return tuple(
        replace(feature, points=points)
        for feature, points in moved
        if (len(set(points)) > 1 if TERRAIN_KINDS[feature.kind].linear else is_simple_area(points))
    )


def _on(table: Tabletop, points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple(nearest_on_table(table, rounded(point)) for point in points)


@dataclass(frozen=True, slots=True)
class Layout:
    name: Text
    shapes: tuple[Shape, ...]


_VILLAGE = (
    winding("road", 0, 54, 25, 53, 50, 50, 75, 47, 100, 48),
    winding("road", 46, 0, 47, 25, 50, 50, 54, 75, 53, 100),
    model("building", 39, 41, 14, 10, -6), model("building", 58, 38, 10, 15, -6),
    model("building", 62, 58, 15, 10, -6), model("building", 42, 62, 10, 14, -8),
    model("ruins", 25, 44, 12, 9, -3), model("building", 73, 39, 11, 9, -5),
    model("ruins", 77, 56, 11, 9), model("building", 27, 62, 11, 9, -4),
    model("building", 38, 21, 9, 11), model("building", 63, 80, 9, 11),
    through("wall", 20, 37, 20, 32, 42, 30), through("wall", 59, 69, 81, 67, 81, 62),
    through("wall", 54, 27, 66, 26), through("wall", 34, 73, 47, 72),
    patch("wood", 14, 17, 21, 20), patch("wood", 87, 83, 20, 21),
    patch("wood", 90, 34, 13, 14), patch("wood", 10, 68, 14, 14),
    through("crops", 60, 7, 83, 6, 84, 20, 61, 21), through("hedge", 70, 24, 86, 23, 86, 10),
    through("crops", 17, 81, 40, 79, 41, 93, 18, 94), through("hedge", 14, 91, 14, 79, 29, 77),
    through("hedge", 3, 48, 16, 48), through("hedge", 86, 53, 97, 54),
)  # fmt: skip
_FARMLAND = (
    winding("road", 0, 62, 22, 60, 42, 50, 62, 50, 80, 40, 100, 38),
    model("building", 49, 40, 15, 10), model("building", 55, 60, 13, 9), model("building", 66, 60, 8, 11, -15),
    through("wall", 39, 43, 39, 32, 55, 32), through("wall", 48, 68, 72, 68),
    through("crops", 6, 27, 31, 25, 32, 44, 7, 50), through("hedge", 5, 53, 21, 51, 33, 47),
    through("crops", 76, 52, 95, 47, 95, 72, 77, 73), through("hedge", 74, 49, 84, 45, 96, 44),
    through("crops", 42, 8, 68, 7, 68, 21, 42, 23), through("hedge", 39, 9, 39, 25, 58, 25),
    through("crops", 30, 79, 57, 78, 57, 93, 31, 93), through("hedge", 41, 76, 60, 75, 60, 91),
    patch("wood", 85, 18, 20, 22), patch("wood", 14, 81, 20, 21), patch("wood", 66, 34, 13, 13),
    patch("wood", 36, 66, 13, 12), patch("hill", 19, 12, 27, 17), patch("hill", 81, 87, 27, 17),
    model("soft-vehicle", 58, 44, 7, 3.5, 20),
)  # fmt: skip
_BOCAGE = (
    winding("road", 58, 0, 57, 22, 50, 42, 50, 58, 42, 78, 42, 100),
    through("hedge", 53, 6, 52, 22, 47, 37), through("hedge", 62, 12, 61, 23, 56, 38),
    through("hedge", 53, 63, 47, 79, 47, 94), through("hedge", 44, 62, 38, 77, 38, 88),
    through("hedge", 4, 20, 24, 18, 45, 20), through("hedge", 24, 18, 25, 36), through("hedge", 3, 44, 33, 42),
    through("hedge", 68, 27, 96, 29), through("hedge", 80, 28, 79, 48), through("hedge", 68, 57, 97, 55),
    through("hedge", 55, 81, 76, 82, 96, 79), through("hedge", 75, 64, 76, 82), through("hedge", 4, 72, 32, 73),
    through("hedge", 20, 52, 21, 72),
    through("crops", 5, 24, 21, 22, 22, 39, 5, 41), through("crops", 79, 60, 95, 59, 95, 76, 79, 78),
    through("crops", 67, 8, 93, 9, 93, 25, 67, 23), through("crops", 7, 76, 33, 77, 33, 92, 7, 92),
    patch("wood", 36, 30, 15, 15), patch("wood", 64, 70, 15, 15), patch("wood", 90, 42, 14, 17),
    patch("wood", 10, 58, 14, 17), patch("vegetation", 30, 9, 20, 11), patch("vegetation", 70, 91, 20, 11),
    model("building", 61, 47, 10, 13, 5), model("ruins", 39, 52, 10, 13, 5),
    patch("rough", 71, 38, 11, 11), patch("rough", 29, 63, 11, 11),
)  # fmt: skip
_FOREST = (
    winding("road", 0, 30, 20, 34, 40, 50, 60, 50, 80, 67, 100, 70),
    patch("wood", 17, 14, 29, 23), patch("wood", 53, 27, 27, 25, 20), patch("wood", 86, 42, 23, 29),
    patch("wood", 84, 87, 28, 21), patch("wood", 47, 73, 28, 25, 10), patch("wood", 14, 57, 23, 28),
    patch("wood", 79, 11, 17, 14), patch("wood", 21, 89, 17, 14),
    patch("vegetation", 35, 31, 11, 13), patch("vegetation", 66, 70, 10, 13),
    patch("vegetation", 50, 6, 17, 9), patch("vegetation", 52, 94, 17, 9),
    patch("rocky", 93, 21, 10, 10), patch("rocky", 7, 79, 10, 10), patch("rough", 32, 58, 10, 9),
    model("building", 68, 45, 11, 8, 25), through("barricade", 50, 45, 50, 55),
)  # fmt: skip
_TOWN = (
    through("road", 0, 50, 100, 50), through("road", 33, 0, 33, 100), through("road", 67, 0, 67, 100),
    model("ruins", 21, 39, 15, 13), model("building", 7, 40, 11, 11), model("building", 22, 21, 12, 15),
    model("ruins", 44, 38, 12, 15), model("building", 57, 40, 11, 11), model("ruins", 54, 18, 18, 12),
    model("building", 78, 39, 13, 13), model("ruins", 92, 38, 11, 15), model("ruins", 79, 19, 14, 12),
    model("ruins", 79, 62, 15, 14), model("building", 93, 60, 11, 11), model("building", 78, 80, 12, 14),
    model("ruins", 56, 62, 12, 15), model("building", 43, 60, 11, 11), model("ruins", 46, 82, 18, 12),
    model("building", 22, 61, 13, 13), model("ruins", 8, 62, 11, 15), model("ruins", 21, 81, 14, 12),
    through("wall", 39, 12, 39, 27, 50, 27), through("wall", 50, 73, 61, 73, 61, 88),
    through("wall", 75, 28, 95, 28), through("wall", 5, 72, 25, 72),
    through("barricade", 29, 30, 37, 31), through("barricade", 63, 69, 71, 70),
    patch("wood", 8, 17, 12, 20), patch("wood", 92, 83, 12, 20),
    patch("rough", 92, 11, 12, 13), patch("rough", 8, 89, 12, 13),
    model("armoured-vehicle", 50, 50, 8, 4.5, 25), model("soft-vehicle", 67, 27, 7, 3.5, 70),
    model("soft-vehicle", 33, 74, 7, 3.5, 105),
)  # fmt: skip
_HILLS = (
    patch("hill", 24, 33, 38, 26, -20), patch("hill", 76, 67, 38, 26, -20),
    patch("hill", 77, 20, 29, 20, 15), patch("hill", 22, 80, 29, 20, 15),
    winding("road", 52, 0, 49, 20, 55, 40, 45, 60, 51, 80, 48, 100),
    patch("rocky", 17, 35, 12, 10), patch("rocky", 83, 65, 12, 10), patch("rocky", 68, 39, 13, 11),
    patch("rocky", 32, 61, 13, 11), patch("wood", 11, 11, 17, 15), patch("wood", 89, 89, 17, 15),
    patch("wood", 89, 42, 16, 16), patch("wood", 11, 58, 16, 16),
    patch("vegetation", 35, 11, 15, 11), patch("vegetation", 65, 89, 15, 11),
    model("ruins", 40, 48, 10, 9, 20), model("building", 60, 53, 10, 9, 20),
    through("wall", 70, 23, 84, 26), through("wall", 16, 74, 30, 77),
    through("sandbags", 26, 37, 32, 35, 36, 29), through("sandbags", 64, 71, 68, 65, 74, 63),
)  # fmt: skip
_BRIDGES = (
    winding("river", 0, 44, 18, 42, 38, 53, 62, 47, 82, 58, 100, 56),
    winding("road", 24, 0, 29, 25, 26, 55, 32, 80, 30, 100), winding("road", 70, 0, 68, 20, 74, 45, 71, 75, 76, 100),
    model("building", 38, 36, 12, 10, 5), model("ruins", 61, 34, 11, 10, -10), model("building", 80, 27, 10, 12, -10),
    model("building", 62, 64, 12, 10, 5), model("ruins", 38, 66, 11, 10, -10), model("building", 20, 73, 10, 12, -10),
    patch("wood", 12, 25, 18, 20), patch("wood", 88, 75, 18, 20),
    patch("wood", 88, 9, 17, 13), patch("wood", 12, 91, 17, 13),
    patch("vegetation", 89, 45, 17, 11), patch("vegetation", 11, 55, 17, 11),
    through("crops", 37, 7, 61, 7, 60, 21, 38, 22), through("hedge", 36, 25, 60, 24),
    through("crops", 40, 79, 63, 78, 64, 93, 39, 93), through("hedge", 40, 76, 64, 75),
    through("wall", 45, 42, 55, 41), through("wall", 45, 59, 55, 58),
)  # fmt: skip
_FRONT = (
    winding("road", 0, 78, 30, 66, 50, 50, 70, 34, 100, 22),
    patch("hill", 24, 27, 36, 18, -15), patch("hill", 76, 73, 36, 18, -15),
    patch("rough", 55, 17, 20, 14), patch("rough", 45, 83, 20, 14), patch("rough", 89, 48, 16, 17),
    patch("rough", 11, 52, 16, 17), patch("rocky", 83, 11, 16, 12), patch("rocky", 17, 89, 16, 12),
    patch("rocky", 31, 48, 12, 11), patch("rocky", 69, 52, 12, 11),
    patch("vegetation", 11, 10, 13, 10), patch("vegetation", 89, 90, 13, 10),
    model("bunker", 24, 27, 7, 7, -15), model("bunker", 76, 73, 7, 7, -15),
    model("ruins", 47, 39, 11, 9, -38), model("ruins", 53, 61, 11, 9, -38),
    through("sandbags", 30, 30, 37, 26), through("sandbags", 63, 74, 70, 70),
    through("wire", 10, 40, 23, 39, 38, 35), through("wire", 62, 65, 77, 61, 90, 60),
    model("armoured-vehicle", 66, 27, 8, 4.5, 140), model("armoured-vehicle", 34, 73, 8, 4.5, -30),
)  # fmt: skip

LAYOUTS: dict[str, Layout] = {
    "village": Layout(_.lazy("Crossroads village"), _VILLAGE),
    "farmland": Layout(_.lazy("Farmland"), _FARMLAND),
    "bocage": Layout(_.lazy("Bocage"), _BOCAGE),
    "forest": Layout(_.lazy("Forest track"), _FOREST),
    "town": Layout(_.lazy("Ruined town"), _TOWN),
    "hills": Layout(_.lazy("Hill pass"), _HILLS),
    "bridges": Layout(_.lazy("Two bridges"), _BRIDGES),
    "front": Layout(_.lazy("No man's land"), _FRONT),
}


def ready_layout(key: str, table: Tabletop) -> tuple[Feature, ...]:
    """A key of `LAYOUTS`, fitted to this table. The features are numbered from 1."""
    return features_of(LAYOUTS[key].shapes, table)


_PLOT_CM = 30
_MOST_PLOTS = 3
"""Along either side of a quarter of the table."""
_SCENES = (
    (patch("wood", 0, 0, 76, 62),),
    (patch("wood", -12, -8, 50, 50), patch("vegetation", 20, 17, 30, 28)),
    (patch("wood", 0, -8, 66, 46), through("hedge", -26, 26, 26, 26)),
    (model("building", 0, -6, 13, 9), through("wall", -30, 4, -26, 25, 24, 25)),
    (model("building", -20, -2, 8, 10), model("building", 14, 4, 7, 9)),
    (model("ruins", -8, -6, 12, 10), through("wall", 26, -24, 26, 24, 2, 28)),
    (through("crops", -28, -26, 28, -26, 28, 18, -28, 18), through("hedge", -28, 26, 28, 26)),
    (patch("hill", 0, 0, 78, 64), patch("rocky", 4, 2, 30, 26)),
    (patch("rough", -4, -8, 58, 44), through("sandbags", -22, 24, 4, 28, 26, 18)),
)
"""What fills a plot, in hundredths of it from its centre. All stay within 40, which leaves room for the roads."""
_SCREENS = patch("wood", 0, 0, 42, 36), patch("rocky", 0, 0, 40, 32), patch("vegetation", 0, 0, 42, 34)
"""What stands where four plots meet, to break the open lanes between them."""
_STRAY = 4
_HEADINGS = 24


def random_layout(table: Tabletop, dice: Dice) -> tuple[Feature, ...]:
    """The top half is cut into plots. Each draws a scene, and no scene comes again until all have been drawn."""
    sides = map(table.to_cm, (table.width, table.height))
    columns, rows = (min(max(round(side / 2 / _PLOT_CM), 1), _MOST_PLOTS) for side in sides)
    wide, deep = 50 / columns, 50 / rows
    across, down = dice.pick([*product((True, False), repeat=2)])
    shapes = [through("road", 0, 50, 100, 50)] * across + [through("road", 50, 0, 50, 100)] * down

    def add(scene: Sequence[Shape], column: float, row: float) -> None:
        degrees = dice.roll(_HEADINGS) * 360 / _HEADINGS
        for shape in scene:
            placed = _in_plot(shape, (column * wide, row * deep), (wide, deep), degrees)
            shapes.extend([placed, _opposite(placed)])

    left = list(_SCENES)
    for column, row in product(range(2 * columns), range(rows)):
        left = left or list(_SCENES)
        left.remove(scene := dice.pick(left))
        add(scene, column + 0.5, row + 0.5)
    for column, row in product(range(1, 2 * columns), range(1, rows + 1)):
        on_road = (down and column == columns) or (across and row == rows)
        if not on_road and (row < rows or column < columns):
            add([dice.pick(_SCREENS)], column, row)
    if not across and not down:
        shapes.append(model("building", 50, 50, 11, 8))
    return features_of(shapes, table)


def _in_plot(shape: Shape, centre: Point, size: Point, degrees: float) -> Shape:
    def placed(*points: Point) -> tuple[Point, ...]:
        strayed = turned([(x + _STRAY, y) for x, y in points], degrees)
        return tuple((centre[0] + x * size[0] / 100, centre[1] + y * size[1] / 100) for x, y in strayed)

    if shape.anchor:
        return Shape(shape.kind, turned(shape.points, degrees), *placed(shape.anchor))
    return replace(shape, points=placed(*shape.points))


def _opposite(shape: Shape) -> Shape:
    if shape.anchor:
        return Shape(shape.kind, turned(shape.points, 180), (100 - shape.anchor[0], 100 - shape.anchor[1]))
    return replace(shape, points=tuple((100 - x, 100 - y) for x, y in shape.points))
