"""What a test did to men and vehicles, in words, from the changes that its beat stores.

A unit's name may be of either gender, so no adjective agrees with one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.games.skirmish.present.squads.words import stored_name
from bot.i18n import Domain, Listed, Text
from bot.store.records import Json

_ = Domain("digest")

_BLOWS = ("shaken", "wounded", "out")
_OF_UNITS = {
    "out": _.lazy_ngettext("{name} is out of action", "{name} are out of action", 1),
    "wounded": _.lazy_ngettext("{name} is wounded", "{name} are wounded", 1),
    "shaken": _.lazy_ngettext("{name} is shaken", "{name} are shaken", 1),
}
_OF_MEN: dict[tuple[str, str], Text] = {
    ("driver", "out"): _.lazy("driver out of action"),
    ("driver", "wounded"): _.lazy("driver wounded"),
    ("driver", "shaken"): _.lazy("driver shaken"),
    ("gunner", "out"): _.lazy_ngettext("{n} gunner out of action", "{n} gunners out of action", 1),
    ("gunner", "wounded"): _.lazy_ngettext("{n} gunner wounded", "{n} gunners wounded", 1),
    ("gunner", "shaken"): _.lazy_ngettext("{n} gunner shaken", "{n} gunners shaken", 1),
    ("man", "out"): _.lazy_ngettext("{n} man out of action", "{n} men out of action", 1),
    ("man", "wounded"): _.lazy_ngettext("{n} man wounded", "{n} men wounded", 1),
    ("man", "shaken"): _.lazy_ngettext("{n} man shaken", "{n} men shaken", 1),
}
_OF_VEHICLES = {
    "immobilised": _.lazy("vehicle immobilised"),
    "tracks": _.lazy_ngettext("{n} broken track", "{n} broken tracks", 1),
    "tyres": _.lazy_ngettext("{n} flat tyre", "{n} flat tyres", 1),
}


def named(model: Json) -> str:
    return f"**{stored_name(model)}**"


def changes_of(beat: Json) -> Sequence[Json]:
    return tuple(beat.get("roll", {}).get("applied", {}).get("changes", ()))


def by_unit(changes: Iterable[Json]) -> dict[int, list[Json]]:
    found: dict[int, list[Json]] = {}
    for change in changes:
        found.setdefault(change["unit"], []).append(change)
    return found


def _worst(changes: Iterable[Json]) -> str:
    blows = {"out" if each["what"] == "second-wound" else each["what"] for each in changes}
    return next((blow for blow in reversed(_BLOWS) if blow in blows), "")


def fate(changes: Sequence[Json]) -> str:
    """The worst blow to a whole unit, of one unit's changes. Empty if it needs telling man by man."""
    whole = _worst(each for each in changes if "role" not in each)
    return whole if whole == "out" or not damage(changes) else ""


def _men(changes: Sequence[Json]) -> Counter[tuple[str, str]]:
    """By role and blow. A man who is hit twice counts once."""
    roles = {each["man"]: each["role"].replace("crewman", "man") for each in changes if "role" in each}
    return Counter((role, _worst(each for each in changes if each.get("man") == man)) for man, role in roles.items())


def men_lost(changes: Sequence[Json]) -> int:
    """Of a team or a crew."""
    return sum(count for (_role, blow), count in _men(changes).items() if blow == "out")


def damage(changes: Sequence[Json]) -> list[str]:
    """To one team or vehicle, without its name."""
    men, gear = _men(changes), {each["what"]: int(each.get("count", 0)) for each in changes}
    return [
        *(str(text.format(n=gear[key])) for key, text in _OF_VEHICLES.items() if key in gear),
        *(str(text.format(n=men[key])) for key, text in _OF_MEN.items() if men[key]),
    ]


def casualties(changes: Iterable[Json], subject: int | None = None) -> str:
    """As clauses, the worst first. The damage to `subject` needs no name. Empty if nobody is hurt."""
    units, clauses = by_unit(changes), []
    for unit, own in units.items():
        if not fate(own) and (harm := ", ".join(damage(own))):
            clauses.append(harm if unit == subject else _("{name} is hit ({harm})", name=named(own[0]), harm=harm))
    for blow, text in _OF_UNITS.items():
        if names := [named(own[0]) for own in units.values() if fate(own) == blow]:
            clauses.append(str(text.format(name=Listed(names), n=len(names))))
    return "; ".join(clauses)
