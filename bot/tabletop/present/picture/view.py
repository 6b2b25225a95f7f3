"""Which part of the table a picture shows, and where it falls in pixels."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.present.drawing.shapes import Box, Pixel
from bot.tabletop.rules import grid
from bot.tabletop.rules.model import Point, Tabletop

WIDTH = 1080
"""Of every picture. A phone shows it at about a third of that, so no text is smaller than 26 pixels."""
MARGIN = 44
"""Above and left of the table, for the grid's letters and numbers."""
EDGE = 12
CLOSE_UP_SQUARES = 5
_MAX_HEIGHT = 1200


@dataclass(frozen=True, slots=True)
class View:
    """Pixels are counted from the top left corner of the part shown."""

    columns: range
    rows: range
    window: Box
    """In the table's units."""
    scale: float
    """Pixels to one of those units."""
    close_up: bool

    @classmethod
    def of(cls, table: Tabletop, around: Point | None = None) -> "View":
        """The whole table, or the squares around a point."""
        columns, rows, square = range(grid.columns(table)), range(grid.rows(table)), table.square
        if around:
            columns, rows = _near(columns, around[0] / square), _near(rows, around[1] / square)
        left, top = columns.start * square, rows.start * square
        right, bottom = min(columns.stop * square, table.width), min(rows.stop * square, table.height)
        scale = min((WIDTH - MARGIN - EDGE) / (right - left), _MAX_HEIGHT / (bottom - top))
        return cls(columns, rows, (left, top, right, bottom), scale, around is not None)

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.pixel(self.window[2:])
        return round(width), round(height)

    def pixel(self, point: Point) -> Pixel:
        return (point[0] - self.window[0]) * self.scale, (point[1] - self.window[1]) * self.scale

    def pixels(self, points: Iterable[Point]) -> list[Pixel]:
        return [*map(self.pixel, points)]

    def shows(self, point: Point) -> bool:
        left, top, right, bottom = self.window
        return left <= point[0] <= right and top <= point[1] <= bottom


def _near(squares: range, position: float) -> range:
    first = max(min(int(position) - CLOSE_UP_SQUARES // 2, len(squares) - CLOSE_UP_SQUARES), 0)
    return squares[first : first + CLOSE_UP_SQUARES]
