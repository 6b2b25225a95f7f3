"""The day in a phrase, or a delay from now. Every word must have its place, or the reader raises `ValueError`."""

import calendar
import re
from datetime import date, datetime, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names

from bot.errors import Refusal
from bot.i18n import LANGUAGES, Domain
from bot.matching import fold
from bot.number_words import NUMBER_WORD, NUMBER_WORDS

_ = Domain("messages")

_FILLER = {
    word
    for words in ("at by of on the this until", "a al de del dia el este hasta la las para", "aquest d fins l les")
    for word in words.split()
}
_COMING = {"proximo", "proper", "vinent", "coming"}
"""With a weekday, these mean its next date after today. English "next Friday" may also be the one after."""
_DAYS_AHEAD = {
    **dict.fromkeys(("today", "hoy", "avui"), 0),
    **dict.fromkeys(("tomorrow", "manana", "dema"), 1),
    **dict.fromkeys(("day after tomorrow", "pasado manana", "dema passat", "passat dema"), 2),
}
_DAY = timedelta(days=1)
_UNITS = {
    word: unit
    for unit, words in (
        (timedelta(minutes=1), "m min mins minute minutes minuto minutos minut minuts"),
        (timedelta(hours=1), "h hr hrs hour hours hora horas hores"),
        (_DAY, "d day days dia dias dies"),
        (timedelta(weeks=1), "w week weeks semana semanas setmana setmanes"),
        (timedelta(weeks=2), "fortnight"),
    )
    for word in words.split()
}
_MONTH_UNITS = ("month", "months", "mes", "meses", "mesos")

_IN = re.compile(r"(?:in|en|dentro de|d'?aqui a|d'?aqui)\b ?|\+ ?")
_AMOUNT = re.compile(
    rf"(?: (?:and |y |i )?)?(?:(?P<half>half an?|media|mitja) |(?P<count>[0-9]{{1,4}}|an? |{NUMBER_WORD} ) ?)"
    r"(?P<unit>[a-z]+)(?P<and_half> (?:and a half|y medi[oa]|i mig|i mitja))?"
)
_ISO_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")
_NUMERIC_DATE = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]{4}|[0-9]{2}))?")


@cache
def _months() -> dict[str, int]:
    return {
        fold(name).split()[-1]: month
        for code in LANGUAGES
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, "stand-alone", code).items()
    } | {"sept": 9}


@cache
def _weekdays() -> dict[str, int]:
    return {
        fold(name): day
        for code in LANGUAGES
        for width in ("wide", "abbreviated")
        for day, name in get_day_names(width, "stand-alone", code).items()
    }


def after_delay(text: str, start: datetime) -> datetime | None:
    """For `in 2 hours 30 min` or `dentro de un mes`. None if the text is anything else."""
    lead = _IN.match(text)
    text = re.sub(r"(?<=[0-9]h)([0-9]{2})$", r" \1m", text[lead.end() :]) if lead else text
    at = 0
    while (amount := _AMOUNT.match(text, at)) and (lead or amount["unit"] != "h"):  # Alone, "19h" is a time of day.
        said = (amount["count"] or "").strip()
        count = int(said) if said.isdigit() else NUMBER_WORDS.get(said, 1) if said else 0
        half = bool(amount["half"] or amount["and_half"])
        if amount["unit"] in _UNITS:
            start += (count + half / 2) * _UNITS[amount["unit"]]
        elif amount["unit"] in _MONTH_UNITS:
            start = _months_later(start, count) + 15 * _DAY * half
        else:
            return None
        if (at := amount.end()) == len(text):
            return start
    return None


def _months_later(start: datetime, count: int) -> datetime:
    year, month = divmod(12 * start.year + start.month - 1 + count, 12)
    return start.replace(year=year, month=month + 1, day=min(start.day, calendar.monthrange(year, month + 1)[1]))


def day_words(text: str) -> list[str]:
    """The words that say which day, without those that only join them."""
    if delay := re.fullmatch(rf"((?:{_IN.pattern}).*?)(?: (?:at|a|al|las?|les))*", text):
        return [delay[1]]
    text = re.sub(r"\bque v(?:ien)?e\b", "proximo", text).replace("'", " ")
    words = [re.sub(r"(?<=[0-9])(st|nd|rd|th)$", "", word).rstrip(".") for word in text.split()]
    return [word for word in words if word not in _FILLER]


def days_meant(words: list[str], here: datetime, clock: timedelta, *, month_first: bool) -> list[date]:
    """Each day that the words may mean, for that time of day. `month_first` is whether the player may write so."""
    today = here.date()
    midnight = datetime.combine(today, datetime.min.time(), here.tzinfo)
    gone, phrase = midnight + clock <= here, " ".join(words)
    if not words:
        return [today + gone * _DAY]
    if (later := after_delay(phrase, midnight)) and later.time() == midnight.time():
        return [later.date()]
    if len(words) == 2 and (_COMING | {"next"}).intersection(words):
        (weekday,) = [_weekdays()[word] for word in words if word in _weekdays()]
        coming = today + ((weekday - today.weekday()) % 7 or 7) * _DAY
        return [coming, coming + 7 * _DAY] if "next" in words and weekday != today.weekday() else [coming]
    if phrase in _DAYS_AHEAD:
        return [today + _DAYS_AHEAD[phrase] * _DAY]
    if phrase in _weekdays():
        return [today + ((_weekdays()[phrase] - today.weekday()) % 7 or 7 * gone) * _DAY]
    # "mar" is March as well as a Spanish Tuesday.
    if words[0] in _weekdays() and not (words[0] in _months() and words[1].isdigit() and words[-1] not in _months()):
        days = _calendar_dates(words[1:], today, month_first)
        if not (fitting := [day for day in days if day.weekday() == _weekdays()[words[0]]]):
            raise Refusal(_.lazy("{date} is not that day of the week. Check which you mean.", date=days[0].isoformat()))
        return fitting
    return _calendar_dates(words, today, month_first)


def _calendar_dates(words: list[str], today: date, month_first: bool) -> list[date]:
    phrase = " ".join(words)
    if iso := _ISO_DATE.fullmatch(phrase):
        return [date(*map(int, iso.groups()))]
    if numeric := _NUMERIC_DATE.fullmatch(phrase):
        day, month, year = int(numeric[1]), int(numeric[2]), numeric[3]
        if month_first and day != month and max(day, month) <= 12:
            return [_date(day, month, year, today), _date(month, day, year, today)]
    else:
        (month,) = [_months()[word] for word in words if word in _months()]
        number, *years = [word for word in words if word not in _months()]
        day, (year,) = NUMBER_WORDS.get(number) or int(number), years or [""]
    return [_date(day, month, year, today)]


def _date(day: int, month: int, year: str | None, today: date) -> date:
    if year:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    # A day in the last few months is a slip, to be refused as past. One longer ago means next year's.
    return date(today.year + (today.month - month > 3) - (month - today.month > 8), month, day)
