"""The lettered grid: columns from the left, rows from the top, and each square in ninths numbered as on a phone."""

from math import ceil
from string import ascii_uppercase

from bot.tabletop.rules.measures import nearest_on_table
from bot.tabletop.rules.model import Point, Tabletop

LETTERS = ascii_uppercase


def columns(table: Tabletop) -> int:
    return ceil(table.width / table.square)


def rows(table: Tabletop) -> int:
    return ceil(table.height / table.square)


def square_name(table: Tabletop, point: Point) -> str:
    """Such as `H5`."""
    column = min(int(point[0] // table.square), columns(table) - 1)
    row = min(int(point[1] // table.square), rows(table) - 1)
    return f"{LETTERS[column]}{row + 1}"


def corners(table: Tabletop, column: int, row: int, ninth: int | None = None) -> tuple[Point, Point]:
    """Top left and bottom right of a square, counted from 0, or of a ninth. The table's edge may cut a square short."""
    left, top = float(column * table.square), float(row * table.square)
    wide, high = min(table.square, table.width - left), min(table.square, table.height - top)
    if ninth:
        down, across = divmod(ninth - 1, 3)
        wide, high = wide / 3, high / 3
        left, top = left + across * wide, top + down * high
    return nearest_on_table(table, (left, top)), nearest_on_table(table, (left + wide, top + high))


def centre(table: Tabletop, column: int, row: int, ninth: int | None = None) -> Point:
    (left, top), (right, bottom) = corners(table, column, row, ninth)
    return (left + right) / 2, (top + bottom) / 2
