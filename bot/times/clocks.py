"""The time of day in a phrase: `19:30`, `7pm`, `a las ocho y media de la tarde`, `dos quarts de nou`, `midnight`."""

import re
from datetime import timedelta

from bot.number_words import NUMBER_WORD, NUMBER_WORDS

EARLIEST_LIKELY_HOUR = 9
"""Before it, even a timetable's `7:30` may be the evening, unless it has its zero."""

_HOUR, _HALF_DAY, _DAY = timedelta(hours=1), timedelta(hours=12), timedelta(days=1)
_PARTS = {
    "morning": r"(?:(?:in the|this) )?morning|(?:de la|por la|esta) manana|(?:del|al|pel|aquest) mati",
    "small hours": r"(?:de la|de|a la|esta|aquesta) (?:madrugada|matinada)",
    "afternoon": r"(?:(?:in the|this) )?(?:afternoon|evening)|(?:de la|por la|a la|esta|aquesta) tard[ea]"
    r"|(?:del|al|pel|aquest) vespre",
    "night": r"tonight|(?:at )?night|(?:de la|por la|a la|esta|aquesta) (?:noche|nit)",
    "noon": r"noon|midday|(?:del )?(?:mediodia|migdia)",
    "midnight": r"midnight|media ?noche|mitja ?nit",
}
_PART = "|".join(_PARTS.values())
_TODAY = re.compile(r"tonight|this|esta|aquest")

_ALONE = r"(?<![\w/.:-])"
_SAID = rf"(?:[0-9]{{1,2}}|{NUMBER_WORD})"
_AT = r"(?:at|a las?|a les|sobre las|cap a les)"
_FRACTIONS = {"half": 30, "media": 30, "mitja": 30, "quarter": 15, "cuarto": 15, "quart": 15}
_MINUTES = rf"(?:{'|'.join(_FRACTIONS)}|{_SAID})"
_AND_MINUTES = rf"(?: (?:y|i|(?P<less>menos|menys)) (?:un )?(?P<more>{_MINUTES})\b)"
_SHARP = r"(?: (?:o'?clock|en punto|en punt))"
_AM_PM = r"(?: ?(?P<half>[ap])\.?m\b\.?)"
_WRITTEN = r"(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?"
_SPOKEN = [
    rf"{_ALONE}(?:a )?(?P<more>{_MINUTES}) (?:past|(?P<less>to)) (?P<hour>{_SAID})\b{_AM_PM}?",
    rf"{_ALONE}(?P<quarters>un|dos|tres) quarts? d(?:e |')(?P<hour>{_SAID})\b",
    rf"{_ALONE}(?:{_AT} )?(?P<hour>{_SAID})(?:{_AND_MINUTES}|{_SHARP}){_AM_PM}?",
    rf"{_ALONE}{_WRITTEN}{_AM_PM}",
    rf"\b{_AT} (?P<hour>{_SAID})(?:[:.](?P<minute>[0-9]{{2}}))?\b(?![/.:-]| ?h\b){_AM_PM}?",
]
_TIMETABLE = [
    rf"{_ALONE}(?P<hour>[0-9]{{1,2}})(?::|(?=h))(?P<marked>h)?(?P<minute>[0-9]{{2}})(?::00)?(?P<unit> ?h)?\b",
    r"(?<![/-])\b(?P<hour>[0-9]{1,2})\.(?P<minute>[0-9]{2})(?P<unit> ?h)?$",
    rf"{_ALONE}(?P<hour>[0-9]{{1,2}})(?P<unit> ?h)\b",
]
_BEFORE_PART = (
    rf"{_ALONE}(?<!\bel )(?<!dia )(?P<hour>{_SAID})(?:\.(?P<minute>[0-9]{{2}}))?"
    rf"(?= (?=de|in the|at night|tonight|this|esta|aquest)(?:{_PART}))"
)


class NoHour(ValueError):
    """A part of the day was named, and no hour in it."""


def split_clock(text: str) -> tuple[list[timedelta], str]:
    """Each time that the text may mean, from the start of its day, and all the text that is left.

    Raises `ValueError` for a time that does not exist.
    """
    text = re.sub(r"(?<=[0-9]) ?(?:horas|hores|hs)\b", "h", text)
    pattern, found = next(
        ((each, at) for each in (*_SPOKEN, *_TIMETABLE, _BEFORE_PART) if (at := re.search(each, text))), (None, None)
    )
    part, text = _split_part(_without(found) if found else text)
    if found:
        return _readings(found.groupdict(), part, timetable=pattern in _TIMETABLE), text
    if part in ("noon", "midnight"):
        return [_HALF_DAY] if part == "noon" else [timedelta(), _DAY], text
    if part:
        raise NoHour
    return [], text


def _without(found: re.Match[str], instead: str = "") -> str:
    return " ".join(f"{found.string[: found.start()]} {instead} {found.string[found.end() :]}".split())


def _split_part(text: str) -> tuple[str, str]:
    """The part of the day. `tonight` and `esta tarde` leave `today` behind."""
    named = []
    for part, pattern in reversed(_PARTS.items()):
        if found := re.search(rf"\b(?:{pattern})\b", text):
            named.append(part)
            text = _without(found, "today" if _TODAY.match(found[0]) else "")
    if len(named) > 1 and named != ["midnight", "night"]:
        raise ValueError(text)
    return named[0] if named else "", text


def _number(said: str | None) -> int:
    return _FRACTIONS.get(said or "") or NUMBER_WORDS.get(said or "") or int(said or 0)


def _readings(found: dict[str, str | None], part: str, *, timetable: bool) -> list[timedelta]:
    hour = _number(found["hour"])
    minutes = _number(found.get("minute") or found.get("more"))
    if minutes > 59 or hour > 24 or (hour == 24 and minutes):
        raise ValueError(hour)
    if found.get("less"):
        minutes = -minutes
    elif quarters := found.get("quarters"):  # Catalan counts the quarters towards the next hour.
        minutes = 15 * _number(quarters) - 60
    if half := found.get("half"):
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hours = [hour % 12 + 12 * (half == "p")]
    elif not 1 <= hour <= 12:
        hours = [hour]
    elif part:
        hours = _in_part(hour, part) or [hour]
    elif str(found["hour"]).startswith("0") or found.get("unit") or found.get("marked"):
        hours = [hour]
    else:
        hours = [hour] if timetable and hour >= EARLIEST_LIKELY_HOUR else [hour, hour + 12]
    if part and hours[0] % 24 not in [each % 24 for each in _in_part(hours[0] % 12 or 12, part)]:
        raise ValueError(part)
    if part in ("night", "midnight") and hours[0] < 6:  # Friday night runs into Saturday.
        hours = [hours[0], hours[0] + 24]
    return [each * _HOUR + timedelta(minutes=minutes) for each in hours]


def _in_part(hour: int, part: str) -> list[int]:
    """An hour from 1 to 12, on the clock of 24. Empty if that part of the day has no such hour."""
    hours = {
        "morning": range(1, 13),
        "small hours": range(8),
        "noon": range(11, 17),
        "afternoon": range(12, 24),
        "night": (*range(1, 6), *range(18, 25)),
        "midnight": (24,),
    }[part]
    return [each for each in hours if each % 12 == hour % 12]
