"""A random layout. It is fair because each half of the table is the other turned round."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from bot.rules.dice.source import Dice
from bot.tabletop.rules.layouts.sketch import Shape, features_of, model, patch, through, turned
from bot.tabletop.rules.model import Feature, Point, Tabletop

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
