"""Lengths, sizes and names, written alike wherever the map speaks."""

from bot.i18n import Domain, Text, number
from bot.markup import plain
from bot.tabletop.rules.model import Symbol

_ = Domain("map")

SYMBOLS: dict[Symbol, Text] = {
    "infantry": _.lazy("Soldier"),
    "leader": _.lazy("Leader"),
    "team": _.lazy("Team"),
    "gun": _.lazy("Gun"),
    "vehicle": _.lazy("Vehicle"),
    "tank": _.lazy("Tank"),
    "objective": _.lazy("Objective"),
    "marker": _.lazy("Marker"),
}


def distance(length: float, units: str) -> str:
    return f"{number(length)}″" if units == "in" else f"{number(length)} cm"


def size(width: float, height: float, units: str) -> str:
    return f"{number(width)} × {distance(height, units)}"


def bold_name(name: str) -> str:
    """An erased player's pieces have no names in the log."""
    return f"**{plain(name)}**" if name else _("A piece")
