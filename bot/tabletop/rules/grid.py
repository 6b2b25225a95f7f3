"""The eight directions, and the lettered grid: columns from the left, rows from the top, ninths as on a phone."""

from dataclasses import dataclass
from functools import cache
from math import ceil
from string import ascii_uppercase

from bot.i18n import Domain, Text
from bot.matching import Names, fold
from bot.tabletop.rules.measures import nearest_on_table
from bot.tabletop.rules.model import Point, Tabletop

_ = Domain("map")


@dataclass(frozen=True, slots=True)
class Direction:
    across: int
    down: int
    arrow: str
    name: Text
    aliases: tuple[str, ...] = ()


COMPASS = {
    "N": Direction(0, -1, "⬆️", _.lazy("North"), ("up", "arriba", "amunt")),
    "NE": Direction(1, -1, "↗️", _.lazy("North-east"), ("nordeste",)),
    "E": Direction(1, 0, "➡️", _.lazy("East"), ("right", "derecha", "dreta")),
    "SE": Direction(1, 1, "↘️", _.lazy("South-east"), ("sudeste",)),
    "S": Direction(0, 1, "⬇️", _.lazy("South"), ("down", "abajo", "avall")),
    "SW": Direction(-1, 1, "↙️", _.lazy("South-west"), ("SO", "sudoeste")),
    "W": Direction(-1, 0, "⬅️", _.lazy("West"), ("O", "left", "izquierda", "esquerra")),
    "NW": Direction(-1, -1, "↖️", _.lazy("North-west"), ("NO",)),
}


@cache
def _names() -> Names[str]:
    names: dict[str, list[str | Text]] = {key: [key, each.name, *each.aliases] for key, each in COMPASS.items()}
    return Names(names, lambda name: fold(name).replace(" ", ""))


def read_direction(typed: str) -> Direction | None:
    return COMPASS.get(_names().find(typed) or "")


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
