"""Reads a date and time as people type them, in any of the three languages."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from babel.dates import get_day_names, get_month_names

from bot.errors import Refusal
from bot.i18n import LANGUAGES, Domain
from bot.markup import quote
from bot.matching import fold

_ = Domain("messages")

MAX_AHEAD = timedelta(days=366)
END_OF_DAY = time(23, 59)

_FILLER = {
    word
    for words in ("at by of on the this until", "a al de del dia el este hasta la las", "aquest d fins les")
    for word in words.split()
}
_COMING = {"proximo", "proper", "vinent"}
"""With a weekday, these mean its next date after today. English "next Friday" is ambiguous, so it is refused."""
_MONTHS = {
    fold(name).split()[-1]: month
    for code in LANGUAGES
    for width in ("wide", "abbreviated")
    for month, name in get_month_names(width, "stand-alone", code).items()
} | {"sept": 9}
_WEEKDAYS = {
    fold(name): day
    for code in LANGUAGES
    for width in ("wide", "abbreviated")
    for day, name in get_day_names(width, "stand-alone", code).items()
}
_DAYS_AHEAD = {
    **dict.fromkeys(("today", "hoy", "avui"), 0),
    **dict.fromkeys(("tomorrow", "manana", "dema"), 1),
    **dict.fromkeys(("pasado manana", "dema passat"), 2),
}
_UNITS = {
    word: unit
    for unit, words in (
        (timedelta(minutes=1), "m min mins minute minutes minuto minutos minut minuts"),
        (timedelta(hours=1), "h hour hours hora horas hores"),
        (timedelta(days=1), "d day days dia dias dies"),
        (timedelta(weeks=1), "w week weeks semana semanas setmana setmanes"),
    )
    for word in words.split()
}

_STAMP = re.compile(r"<t:([0-9]{1,10})(?::[a-z])?>")
_DELAY = re.compile(r"(in|en|dentro de|d'?aqui a|d'?aqui|\+)? ?([0-9]{1,4}|an? |una? |one ) ?([a-z]+)")
_WITH_OFFSET = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[t ][0-9:]{5,8}(?:z|[-+][0-9]{2}:[0-9]{2})")
_DOTTED_DAY = re.compile(r"(?:(?:by|until|hasta|fins|el|al) )*([0-9]{1,2})\.(0[1-9]|1[0-2])")
_PART_OF_DAY = re.compile(
    r"(?<![0-9/.:-])(?P<clock>(?:1[01]|0?[1-9])(?:[:.][0-9]{2})?) ?h? "
    r"(?:(?P<morning>de la manana|del mati)|de la tard[ea]|del vespre)\b"
)
"""Twelve o'clock and the night are left out: they can mean either day."""
_CLOCKS = [
    re.compile(pattern)
    for pattern in (
        r"(?<![0-9/.:-])(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))? ?(?P<half>[ap])\.?m\b\.?",
        r"(?<![0-9/.:-])(?P<hour>[0-9]{1,2})[:h](?P<minute>[0-9]{2})(?::00)?(?: ?h)?\b",
        r"(?<![/-])\b(?P<hour>[0-9]{1,2})\.(?P<minute>[0-9]{2})(?: ?h)?$",
        r"(?<![0-9/.:-])(?P<hour>[0-9]{1,2}) ?h\b",
        r"\b(?:at|a las?|a les) (?P<hour>[0-9]{1,2})\b(?![/.:-])",
    )
]
_ISO_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")
_NUMERIC_DATE = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]{4}|[0-9]{2}))?")


def means_now(typed: str) -> bool:
    return fold(typed) in ("now", "ahora", "ya", "ara", "ja")


def read_time(typed: str, zone: tzinfo | None, now: datetime, *, usual: time | None = None) -> datetime:
    """The moment meant, in UTC and after `now`. `usual` is the time of day for a date that has none."""
    bare = unicodedata.normalize("NFKD", typed[:100].casefold().replace("’", "'"))
    text = " ".join("".join(c for c in bare if not unicodedata.combining(c)).replace(",", " ").split())
    try:
        meant = _without_zone(text, now) or _local(text, zone, now, usual)
    except (ValueError, OverflowError):
        raise Refusal(
            _.lazy(
                "I can't read “{typed}” as a time. Try `15/01 19:30` (day first), `2027-01-15 19:30`, "
                "`friday 7pm`, `tomorrow 9:00` or `in 2 hours`.",
                typed=quote(typed),
            )
        ) from None
    if meant <= now:
        raise TooEarly(_.lazy("“{typed}” has already passed. Give a later time.", typed=quote(typed)))
    if meant - now > MAX_AHEAD:
        raise Refusal(_.lazy("“{typed}” is more than a year away. Give an earlier time.", typed=quote(typed)))
    return meant


class TooEarly(Refusal):
    """The time typed is not after `now`."""


def _without_zone(text: str, now: datetime) -> datetime | None:
    if stamp := _STAMP.fullmatch(text):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    if _WITH_OFFSET.fullmatch(text):
        return datetime.fromisoformat(text.upper()).astimezone(UTC)
    # Alone, "19h" is a time of day.
    if (delay := _DELAY.fullmatch(text)) and delay[3] in _UNITS and (delay[1] or delay[3] != "h"):
        return now + (int(delay[2]) if delay[2].isdigit() else 1) * _UNITS[delay[3]]
    return None


def _local(text: str, zone: tzinfo | None, now: datetime, usual: time | None) -> datetime:
    # As a deadline, "15.01" is a day and not a minute past three.
    if usual and (dotted := _DOTTED_DAY.fullmatch(text)):
        text = f"{dotted[1]}/{dotted[2]}"
    clock, rest = _split_clock(re.sub(r"(?<=[0-9])t(?=[0-9])", " ", text))
    if clock is None and not rest:
        raise ValueError
    here = now.astimezone(zone or UTC)
    day = _date(rest, here, usual if clock is None else clock, str(zone))
    if clock is None and (clock := usual) is None:
        raise Refusal(_.lazy("Add the time of day to that date, such as `19:30`."))
    if zone is None:
        raise Refusal(_.lazy("Whose clock is that? Add `timezone`, such as Madrid or London. I will remember it."))
    return _to_utc(datetime.combine(day, clock, zone))


def _split_clock(text: str) -> tuple[time | None, list[str]]:
    """The time of day, and the words that are left for the date."""
    clock, text = None, _PART_OF_DAY.sub(_as_half, re.sub(r"(?<=[0-9]) ?(?:horas|hores|hs)\b", "h", text))
    if found := next(filter(None, (pattern.search(text) for pattern in _CLOCKS)), None):
        parts = found.groupdict()
        hour = int(parts["hour"])
        if half := parts.get("half"):
            if not 1 <= hour <= 12:
                raise ValueError
            hour = hour % 12 + 12 * (half == "p")
        clock = time(hour, int(parts.get("minute") or 0))
        text = f"{text[: found.start()]} {text[found.end() :]}"
    words = [re.sub(r"(?<=[0-9])(st|nd|rd|th)$", "", word).rstrip(".") for word in text.replace("'", " ").split()]
    return clock, [word for word in words if word not in _FILLER]


def _as_half(found: re.Match[str]) -> str:
    return found["clock"] + ("am" if found["morning"] else "pm")


def _date(words: list[str], here: datetime, clock: time | None, zone: str) -> date:
    today, gone = here.date(), clock is not None and clock <= here.time()
    if not words:
        return today + timedelta(days=gone)
    if len(words) == 2 and _COMING.intersection(words):
        (weekday,) = [_WEEKDAYS[word] for word in words if word in _WEEKDAYS]
        return today + timedelta(days=(weekday - today.weekday()) % 7 or 7)
    if (phrase := " ".join(words)) in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[phrase])
    if phrase in _WEEKDAYS:
        return today + timedelta(days=(_WEEKDAYS[phrase] - today.weekday()) % 7 or 7 * gone)
    # "mar" is March as well as a Spanish Tuesday.
    if words[0] in _WEEKDAYS and not (words[0] in _MONTHS and words[1].isdigit() and words[-1] not in _MONTHS):
        day = _calendar_date(words[1:], today, zone)
        if day.weekday() != _WEEKDAYS[words[0]]:
            raise Refusal(_.lazy("{date} is not that day of the week. Check which you mean.", date=day.isoformat()))
        return day
    return _calendar_date(words, today, zone)


def _calendar_date(words: list[str], today: date, zone: str) -> date:
    phrase = " ".join(words)
    if iso := _ISO_DATE.fullmatch(phrase):
        return date(*map(int, iso.groups()))
    if numeric := _NUMERIC_DATE.fullmatch(phrase):
        day, month, year = int(numeric[1]), int(numeric[2]), numeric[3]
        if zone.startswith("America/") and day != month and max(day, month) <= 12:
            raise Refusal(
                _.lazy("{date} could be read day first or month first. Write the month as a word.", date=phrase)
            )
    else:
        (month,) = [_MONTHS[word] for word in words if word in _MONTHS]
        number, *years = [word for word in words if word not in _MONTHS]
        day, (year,) = int(number), years or [""]
    if year:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    # A day in the last few months is a slip, to be refused as past. One longer ago means next year's.
    return date(today.year + (today.month - month > 3) - (month - today.month > 8), month, day)


def _to_utc(local: datetime) -> datetime:
    """A local time in UTC. Refuses one that a change of the clocks skips or repeats."""
    before, after = (local.replace(fold=side).utcoffset() or timedelta() for side in (0, 1))
    shown = f"{local:%Y-%m-%d %H:%M}"
    if before < after:
        raise Refusal(
            _.lazy(
                "{time} does not exist in {zone}: the clocks go forward over it. Pick another time.",
                time=shown,
                zone=f"`{local.tzinfo}`",
            )
        )
    if before > after:
        raise Refusal(
            _.lazy(
                "{time} happens twice in {zone}, as the clocks go back. "
                "Set `timezone` to {first} for the first, or {second} for the second.",
                time=shown,
                zone=f"`{local.tzinfo}`",
                first=f"`{timezone(before)}`",
                second=f"`{timezone(after)}`",
            )
        )
    return local.astimezone(UTC)
