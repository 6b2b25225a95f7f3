"""The lettered grid: columns from the left, rows from the top, and each square in ninths numbered as on a phone."""

from math import ceil
from string import ascii_uppercase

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


def centre(table: Tabletop, column: int, row: int, ninth: int = 5) -> Point:
    """Of a square, counted from 0, or of a ninth of it. Of a square that the edge cuts, the part on the table."""
    down, across = divmod(ninth - 1, 3)
    left, top = column * table.square, row * table.square
    wide, high = min(table.square, table.width - left), min(table.square, table.height - top)
    return left + wide * (2 * across + 1) / 6, top + high * (2 * down + 1) / 6
