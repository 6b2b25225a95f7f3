"""How much terrain may be brought onto a table."""

from bot.errors import Refusal
from bot.i18n import Domain
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import MAX_CORNERS, MAX_LAPS, Tabletop

_ = Domain("map")


def laps(table: Tabletop) -> float:
    """How many times the outlines of its terrain would go round its edge."""
    outlines = (each.points if each.linear else (*each.points, each.points[0]) for each in table.features)
    return sum(map(length, outlines)) / (2 * (table.width + table.height))


def require_importable(table: Tabletop) -> None:
    if laps(table) > MAX_LAPS:
        raise Refusal(
            _.lazy(
                "That game's map has too much terrain to import: its outlines would go round the table more than "
                "{most} times. The game can go on in the channel that it came from.",
                most=MAX_LAPS,
            )
        )


def require_room_for_terrain(table: Tabletop) -> None:
    """Of a table with the new terrain on it."""
    if laps(table) > MAX_LAPS:
        raise Refusal(
            _.lazy(
                "That is too much terrain for one map: its outlines would go round the table more than {most} times. "
                "Take some off with `/map remove`.",
                most=MAX_LAPS,
            )
        )
    if sum(len(each.points) for each in table.features) > MAX_CORNERS:
        raise Refusal(
            _.lazy(
                "A map's terrain has at most {most} points in all. Give fewer, or take some off with `/map remove`.",
                most=MAX_CORNERS,
            )
        )
