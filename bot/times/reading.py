"""Reads a date and time as people type them, in any of the three languages.

No word is ever left out: the clock takes its words, the day must account for all the rest, or the text is refused.
A text with more than one reading is never settled here. Each reading becomes a button.
"""

import re
import unicodedata
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo

from babel.dates import format_date

from bot.errors import Correctable, Correction, Refusal
from bot.i18n import Domain, language
from bot.markup import quote
from bot.matching import fold
from bot.times.clocks import NoHour, split_clock
from bot.times.days import after_delay, day_words, days_meant
from bot.times.zones import HOME_ZONES, find_zone, names_a_zone, zone_offers

_ = Domain("messages")

MAX_AHEAD = timedelta(days=366)
MAX_LENGTH = 100
MAX_ZONE_WORDS = 5
END_OF_DAY = time(23, 59)

_STAMP = re.compile(r"<t:([0-9]{1,10})(?::[a-z])?>")
_WITH_OFFSET = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[t ][0-9:]{5,8}(?:z|[-+][0-9]{2}:[0-9]{2})")
_DOTTED_DAY = re.compile(r"(?:(?:by|until|hasta|fins|el|al) )*([0-9]{1,2})\.(0[1-9]|1[0-2])")
_ZONE_PHRASE = re.compile(r"\(?(?:hora (?:de |d['’])?)?(.+?)(?: time)?\)?", re.IGNORECASE)


class TooEarly(Refusal):
    """The time typed is not after `now`."""


def means_now(typed: str) -> bool:
    return fold(typed) in ("now", "ahora", "ya", "ara", "ja")


def read_local_time(typed: str, zone: tzinfo | None, now: datetime, *, usual: time | None = None) -> datetime:
    """The moment meant, after `now`, in the zone that it was read in: one named in the text, or else `zone`.

    `usual` is the time of day for a date that has none. A `Correctable` offers each reading of a doubtful text.
    """
    try:
        meant = _readings(typed, zone, now, usual)
    except NoHour:
        raise Refusal(_.lazy("Add the time of day to that date, such as `19:30`.")) from None
    except (ValueError, OverflowError):
        raise Refusal(
            _.lazy(
                "I can't read “{typed}” as a time. Try `15/01 19:30` (day first), `2027-01-15 19:30`, "
                "`friday 7pm`, `tomorrow 9:00` or `in 2 hours`.",
                typed=quote(typed),
            )
        ) from None
    if not (later := [each for each in meant if each > now]):
        raise TooEarly(_.lazy("“{typed}” has already passed. Give a later time.", typed=quote(typed)))
    if not (possible := [each for each in later if each - now <= MAX_AHEAD]):
        raise Refusal(_.lazy("“{typed}” is more than a year away. Give an earlier time.", typed=quote(typed)))
    if len(meant) > 1:
        question = _.lazy("When is “{typed}”? Tap the time that you mean.", typed=quote(typed))
        raise Correctable(question, map(_offer, possible), typed=typed, question=True)
    return meant[0]


def _offer(local: datetime) -> Correction:
    label = f"{format_date(local.date(), 'EEE d MMM', locale=language())} · {local:%H:%M}"
    # An offset tells apart the two of an hour that is repeated.
    named = f" {local.tzinfo}" if isinstance(local.tzinfo, timezone) else ""
    return Correction(label + named, f"{local:%Y-%m-%d %H:%M} {local.tzinfo}")


def _readings(typed: str, zone: tzinfo | None, now: datetime, usual: time | None) -> list[datetime]:
    if len(typed) > MAX_LENGTH:
        raise ValueError(typed)
    try:
        return _in_zone(typed, zone, now, usual)
    except ValueError:
        words = typed.split()
        for cut in range(max(1, len(words) - MAX_ZONE_WORDS), len(words)):
            if (phrase := _ZONE_PHRASE.fullmatch(" ".join(words[cut:]))) and names_a_zone(phrase[1]):
                rest = " ".join(words[:cut])
                _in_zone(rest, UTC, now, usual)  # Ask about the zone only if the rest can be read.
                return _in_zone(rest, _zone_in(typed, rest, phrase[1], now), now, usual)
        raise


def _zone_in(typed: str, rest: str, name: str, now: datetime) -> tzinfo:
    try:
        return find_zone(name, now)
    except Correctable as doubt:
        offers = [Correction(label, f"{rest} {key}") for label, key in doubt.corrections]
        raise Correctable(doubt.text, offers, typed=typed, question=True) from None


def _in_zone(typed: str, zone: tzinfo | None, now: datetime, usual: time | None) -> list[datetime]:
    bare = unicodedata.normalize("NFKD", typed.casefold().replace("’", "'"))
    text = " ".join("".join(c for c in bare if not unicodedata.combining(c)).replace(",", " ").split())
    if stamp := _STAMP.fullmatch(text):
        return [datetime.fromtimestamp(int(stamp[1]), zone or UTC)]
    if _WITH_OFFSET.fullmatch(text):
        return [datetime.fromisoformat(text.upper())]
    if later := after_delay(text, now.astimezone(UTC)):
        return [later.astimezone(zone or UTC)]
    # As a deadline, "15.01" is a day and not a minute past three.
    if usual and (dotted := _DOTTED_DAY.fullmatch(text)):
        text = f"{dotted[1]}/{dotted[2]}"
    clocks, rest = split_clock(re.sub(r"(?<=[0-9])t(?=[0-9])", " ", text))
    if not (words := day_words(rest)) and not clocks:
        raise ValueError(typed)
    unsaid = usual or END_OF_DAY
    here, month_first = now.astimezone(zone or UTC), str(zone).startswith("America/")
    local = {
        datetime.combine(day, time()) + clock
        for clock in clocks or [timedelta(hours=unsaid.hour, minutes=unsaid.minute)]
        for day in days_meant(words, here, clock, month_first=month_first)
    }
    if not (clocks or usual):
        raise NoHour
    if zone is None:
        whose = _.lazy("Whose clock is that? Add `timezone`, such as Madrid or London. I will remember it.")
        raise Correctable(whose, zone_offers(HOME_ZONES, now), option="timezone", question=True)
    return [moment for each in sorted(local) for moment in _moments(each.replace(tzinfo=zone))]


def _moments(local: datetime) -> list[datetime]:
    """Two for a time that a change of the clocks repeats. Refuses one that it skips."""
    before, after = (local.replace(fold=side).utcoffset() or timedelta() for side in (0, 1))
    if before < after:
        raise Refusal(
            _.lazy(
                "{time} does not exist in {zone}: the clocks go forward over it. Pick another time.",
                time=f"{local:%Y-%m-%d %H:%M}",
                zone=f"`{local.tzinfo}`",
            )
        )
    return [local] if before == after else [local.replace(tzinfo=timezone(offset)) for offset in (before, after)]
