"""Lengths, sizes and names, written alike wherever the map speaks."""

from bot.i18n import Domain, Text, number
from bot.markup import plain
from bot.tabletop.present.shelling import template_words
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import Symbol, Tabletop, Trail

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
"""Those that players choose from."""
WEAPONS_AND_JOBS: dict[Symbol, Text] = {
    "rifle": _.lazy("Rifle"),
    "scoped-rifle": _.lazy("Marksman"),
    "pistol": _.lazy("Pistol"),
    "submachine-gun": _.lazy("Submachine gun"),
    "assault-rifle": _.lazy("Assault rifle"),
    "machine-gun": _.lazy("Machine gun"),
    "mortar": _.lazy("Mortar"),
    "launcher": _.lazy("Anti-tank"),
    "flame": _.lazy("Flamethrower"),
    "grenade": _.lazy("Grenades"),
    "medic": _.lazy("Medic"),
    "radio": _.lazy("Radio"),
}
"""Those of a game's own symbols that need a name."""


def distance(length: float, units: str) -> str:
    return f"{number(length)}″" if units == "in" else f"{number(length)} cm"


def size(width: float, height: float, units: str) -> str:
    return f"{number(width)} × {distance(height, units)}"


def bold_name(name: str) -> str:
    """An erased player's pieces have no names in the log."""
    return f"**{plain(name)}**" if name else _("A piece")


def name_of(table: Tabletop, piece_id: str | None) -> str:
    """Of a piece that is on the table or has fallen there. Plain text."""
    return next((each.name for each in (*table.pieces, *table.fallen) if each.id == piece_id), "")


def fire_words(table: Tabletop, trail: Trail) -> str:
    """A hit, a miss or a blast, as plain text."""
    square = square_name(table, trail.path[-1])
    if trail.what == "template":
        return template_words(square)
    if trail.what == "blast":
        return _("a blast at {square}", square=square)
    name, target = name_of(table, trail.piece) or square_name(table, trail.path[0]), name_of(table, trail.target)
    if trail.what == "hit":
        return _("{name} hits {target}", name=name, target=target or square)
    return _("{name} misses {target}", name=name, target=target or square)
