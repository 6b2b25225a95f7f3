"""Which part of the table a picture shows, and where it falls in pixels."""

import math
from collections.abc import Iterable, Sequence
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
_FRAME_SQUARES = 6
"""The fewest along a side of a frame."""
_FRAME_ROOM = 0.5
"""In squares, around what is framed."""
_WORTH_FRAMING = 1.3
"""How much larger a frame must show things."""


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
        return cls._showing(table, columns, rows, close_up=around is not None)

    @classmethod
    def framing(cls, table: Tabletop, points: Sequence[Point]) -> "View":
        """The squares that hold these points with room around them, or the whole table if that is nearly as large."""
        whole = cls.of(table)
        if not points:
            return whole
        xs, ys = ([each / table.square for each in axis] for axis in zip(*points, strict=True))
        across, down = _holding(whole.columns, xs, _FRAME_SQUARES), _holding(whole.rows, ys, _FRAME_SQUARES)
        columns, rows = _holding(whole.columns, xs, len(down)), _holding(whole.rows, ys, len(across) * 3 // 4)
        view = cls._showing(table, max(across, columns, key=len), max(down, rows, key=len), close_up=True)
        return view if view.scale >= _WORTH_FRAMING * whole.scale else whole

    @classmethod
    def _showing(cls, table: Tabletop, columns: range, rows: range, *, close_up: bool) -> "View":
        square = table.square
        left, top = columns.start * square, rows.start * square
        right, bottom = min(columns.stop * square, table.width), min(rows.stop * square, table.height)
        scale = min((WIDTH - MARGIN - EDGE) / (right - left), _MAX_HEIGHT / (bottom - top))
        return cls(columns, rows, (left, top, right, bottom), scale, close_up)

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.pixel(self.window[2:])
        return round(width), round(height)

    @property
    def closest(self) -> bool:
        """Whether it is as close as a close-up that a player asks for. A frame is wider."""
        return self.close_up and len(self.columns) <= CLOSE_UP_SQUARES

    def pixel(self, point: Point) -> Pixel:
        return (point[0] - self.window[0]) * self.scale, (point[1] - self.window[1]) * self.scale

    def pixels(self, points: Iterable[Point]) -> list[Pixel]:
        return [*map(self.pixel, points)]

    def shows(self, point: Point) -> bool:
        left, top, right, bottom = self.window
        return left <= point[0] <= right and top <= point[1] <= bottom

    def meets(self, points: Sequence[Point]) -> bool:
        """Whether it shows any of the box around these points."""
        (left, top, right, bottom), (xs, ys) = self.window, zip(*points, strict=True)
        return bool(min(xs) <= right and max(xs) >= left and min(ys) <= bottom and max(ys) >= top)


def _near(squares: range, position: float) -> range:
    first = max(min(int(position) - CLOSE_UP_SQUARES // 2, len(squares) - CLOSE_UP_SQUARES), 0)
    return squares[first : first + CLOSE_UP_SQUARES]


def _holding(squares: range, positions: Sequence[float], fewest: int) -> range:
    low, high = min(positions) - _FRAME_ROOM, max(positions) + _FRAME_ROOM
    start, stop = max(math.floor(low), 0), min(math.ceil(high), len(squares))
    if stop - start < fewest:
        start = max(min(start, round((low + high - fewest) / 2), len(squares) - fewest), stop - fewest, 0)
        stop = start + fewest
    return squares[start:stop]
