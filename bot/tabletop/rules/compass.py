"""The eight directions. North is the top of the map."""

from dataclasses import dataclass
from functools import cache

from bot.i18n import Domain, Text
from bot.matching import Names, fold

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
