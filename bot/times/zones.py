"""Time zones, by the names that people use for them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.errors import Correctable, Correction
from bot.i18n import LANGUAGES, Domain, Text, language
from bot.markup import quote
from bot.matching import Names, fold

_ = Domain("messages")

HOME_ZONES = ("Europe/Madrid", "Atlantic/Canary", "Europe/London")
"""Offered when nothing else is known."""
MAX_OFFERED = 8
MIN_LIKENESS = 0.82
"""Stricter than for other names: among so many cities, some city is a little like any word."""

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_ALIASES = {
    "Europe/Madrid": "CET, CEST, peninsular, península, española, espanyola, catalana, Spanish, "
    "Andalucía, Aragón, Asturias, Baleares, Balears, Cantabria, Castilla, Catalunya, Cataluña, Catalonia, Euskadi, "
    "Extremadura, Galicia, La Rioja, Navarra, País Vasco, Mallorca, Menorca, Ibiza, Eivissa, "
    "A Coruña, La Coruña, Albacete, Alicante, Alacant, Almería, Ávila, Badajoz, Barcelona, Bilbao, Burgos, Cáceres, "
    "Cádiz, Castellón, Castelló, Ciudad Real, Córdoba, Cuenca, Donostia, Gerona, Gijón, Girona, Granada, Guadalajara, "
    "Huelva, Huesca, Jaén, León, Lérida, Lleida, Logroño, Lugo, Málaga, Melilla, Mérida, Murcia, Ourense, Oviedo, "
    "Palencia, Palma, Pamplona, Pontevedra, Salamanca, San Sebastián, Santander, Santiago, Santiago de Compostela, "
    "Segovia, Sevilla, Seville, Soria, Tarragona, Teruel, Toledo, Valencia, Valladolid, Vigo, Vitoria, Zamora, "
    "Zaragoza",
    "Atlantic/Canary": "Canarias, Canàries, canaria, Tenerife, Las Palmas, Gran Canaria, Lanzarote, Fuerteventura",
    "Europe/Andorra": "Andorra la Vella",
    "Europe/London": "UK, BST, England, Inglaterra, Anglaterra, Scotland, Wales",
    "UTC": "GMT, Z",
    "America/New_York": "US/Eastern, ET, EST, EDT",
    "America/Chicago": "US/Central, CT, CST, CDT",
    "America/Denver": "US/Mountain, MT, MST, MDT",
    "America/Los_Angeles": "US/Pacific, PT, PST, PDT",
    "America/Mexico_City": "CDMX, CST, Guadalajara",
    "America/Argentina/Buenos_Aires": "ART",
}
"""Zones that players here are likely to mean, suggested first. A name that two zones have is asked about."""
_ABBREVIATIONS = {
    "WET WEST PT": "Europe/Lisbon",
    "EET EEST": "Europe/Athens",
    "IST": "Europe/Dublin Asia/Kolkata Asia/Jerusalem",
    "CST": "Asia/Shanghai America/Havana",
    "MST": "America/Phoenix",
    "AST": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "AEST AEDT": "Australia/Sydney Australia/Brisbane",
    "JST": "Asia/Tokyo",
}
_OFFSET = re.compile(r"(?:utc|gmt)?\s*([-+−])\s*([0-9]{1,2})(?::?([0-5][0-9]))?", re.IGNORECASE)


def _canonical(key: str) -> str:
    """The name under which Babel knows a zone that has several."""
    return str(get_global("zone_aliases").get(key, key))


def _country(key: str, code: str) -> str:
    return str(Locale.parse(code).territories.get(get_global("zone_territories").get(_canonical(key)), ""))


def _city(key: str, code: str) -> str:
    known = Locale.parse(code).time_zones.get(_canonical(key), {})
    return str(known.get("city") or key.rpartition("/")[2].replace("_", " "))


@cache
def _names() -> dict[str, list[str]]:
    """Each zone's names. Slow the first time, so call this module's functions off the event loop."""
    names = {key: [key, *aliases.split(", ")] for key, aliases in _ALIASES.items()}
    for key in sorted(available_timezones()):
        if key.partition("/")[0] in _REGIONS:
            places = [name(key, code) for name in (_city, _country) for code in LANGUAGES]
            names.setdefault(key, []).extend(filter(None, [key, key.rpartition("/")[2], *places]))
    for abbreviations, keys in _ABBREVIATIONS.items():
        for key in keys.split():
            names[key] += abbreviations.split()
    return names


@cache
def _zones() -> Names[str]:
    return Names(_names())


@cache
def _by_name() -> dict[str, list[str]]:
    """All the zones that each name fits, once each. Spain means its mainland."""
    found: dict[str, dict[str, str]] = {}
    for key, names in _names().items():
        for name in names:
            found.setdefault(fold(name), {}).setdefault(_canonical(key), key)
    spain = {fold(_country("Europe/Madrid", code)): ["Europe/Madrid"] for code in LANGUAGES}
    return {name: list(keys.values()) for name, keys in found.items()} | spain


def _fixed(typed: str) -> tzinfo | None:
    if (found := _OFFSET.fullmatch(typed.strip())) and int(found[2]) <= 14:
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    return None


def names_a_zone(typed: str) -> bool:
    """Whether words at the end of a time name its zone. A bare offset does not: `9:00 - 11:00` is no zone."""
    return typed[:1].isalpha() and bool(_fixed(typed) or fold(typed) in _by_name())


def zone_offers(keys: Iterable[str], now: datetime) -> list[Correction]:
    """A button for each zone, with its country and its time now."""
    return [Correction(_label(key, now), key) for key in list(dict.fromkeys(keys))[:MAX_OFFERED]]


def _label(key: str, now: datetime) -> Text:
    country, city = _country(key, language()), _city(key, language())
    place = f"{country} ({city})" if "/" in key and country and country != city else city
    return _.lazy("{place} · {time} now", place=place, time=f"{now.astimezone(ZoneInfo(key)):%H:%M}")


def find_zone(typed: str, now: datetime | None = None) -> tzinfo:
    """From `Europe/Madrid`, `Londres` or `UTC+2`. The zone's `str` finds it again.

    A place outside Europe and the likely zones may be the namesake of a player's town, so it is only offered, by a
    `Correctable`. So is a name that several zones share.
    """
    if fixed := _fixed(typed):
        return fixed
    keys = _by_name().get(name := fold(typed[:100]), [])
    if len(keys) == 1 and (keys[0] in _ALIASES or keys[0].startswith("Europe/") or fold(keys[0]) == name):
        return ZoneInfo(keys[0])
    if keys:
        text = _.lazy("Which time zone is “{typed}”? Tap yours, or name a big city near you.", typed=quote(typed))
    elif keys := _zones().near(typed, MIN_LIKENESS):
        text = _.lazy(
            "I know no time zone called “{typed}”. Did you mean {nearest}? A big city or an offset like UTC+1 will do.",
            typed=quote(typed),
            nearest=f"`{keys[0]}`",
        )
    else:
        text = _.lazy(
            "I know no time zone called “{typed}”. Tap yours, or give a country, a big city or an offset like UTC+1.",
            typed=quote(typed),
        )
    offers = zone_offers(
        keys if len(keys) > 1 and name in _by_name() else [*keys, *HOME_ZONES], now or datetime.now(UTC)
    )
    raise Correctable(text, offers, typed=typed, question=name in _by_name())


def search_zones(typed: str) -> list[str]:
    return [str(fixed)] if (fixed := _fixed(typed)) else _zones().search(typed)
