"""Time zones, by the names that people use for them."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.i18n import LANGUAGES, Domain
from bot.markup import quote
from bot.matching import Names

_ = Domain("messages")

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_ALIASES = {
    "Europe/Madrid": "Barcelona, Catalunya, Cataluña, Catalonia, España, Espanya, Spain, Valencia, Girona, Lleida, "
    "Tarragona, Palma, Sevilla, Zaragoza, Bilbao, CET, CEST",
    "Atlantic/Canary": "Canarias, Canàries, Tenerife, Las Palmas",
    "Europe/Andorra": "Andorra la Vella",
    "Europe/London": "UK, United Kingdom, BST",
    "UTC": "GMT, Z",
    "America/New_York": "US/Eastern, ET, EST, EDT",
    "America/Los_Angeles": "US/Pacific, PT, PST, PDT",
    "America/Mexico_City": "CDMX",
    "America/Argentina/Buenos_Aires": "Argentina",
}
"""These are suggested first."""
_OFFSET = re.compile(r"(?:utc|gmt)?\s*([-+−])\s*([0-9]{1,2})(?::?([0-5][0-9]))?", re.IGNORECASE)


@cache
def _zones() -> Names[str]:
    """Slow the first time, so call this module's functions off the event loop."""
    names = {key: [key, *aliases.split(", ")] for key, aliases in _ALIASES.items()}
    cities = [Locale.parse(code).time_zones for code in LANGUAGES]
    for key in sorted(available_timezones()):
        if key.partition("/")[0] in _REGIONS:
            translated = [known[key]["city"] for known in cities if "city" in known.get(key, ())]
            names.setdefault(key, []).extend([key, key.rpartition("/")[2], *translated])
    return Names(names)


def _fixed(typed: str) -> tzinfo | None:
    if (found := _OFFSET.fullmatch(typed.strip())) and int(found[2]) <= 14:
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    return None


def find_zone(typed: str) -> tzinfo:
    """From `Europe/Madrid`, `Londres` or `UTC+2`. The zone's `str` finds it again."""
    if fixed := _fixed(typed):
        return fixed
    key = _zones().read_exact(
        typed[:100],
        lambda nearest: _.lazy(
            "I know no time zone called “{typed}”. Did you mean {nearest}? A big city or an offset like UTC+1 will do.",
            typed=quote(typed),
            nearest=f"`{nearest}`",
        ),
    )
    return ZoneInfo(key)


def search_zones(typed: str) -> list[str]:
    return [str(fixed)] if (fixed := _fixed(typed)) else _zones().search(typed)
