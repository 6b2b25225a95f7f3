"""Reading a whole number that someone typed, or that a spreadsheet saved."""

import re
import unicodedata

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.matching import hyphenated

_ = Domain("messages")

# Three zeros after the mark could be thousands, so they are not read as decimals.
_WHOLE = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?(?:[eE]\+00)?")


def whole_number(text: str) -> int | None:
    """`3`, `+3`, `3.0` or `3,0`. None for anything else."""
    found = _WHOLE.fullmatch(hyphenated(unicodedata.normalize("NFKC", text).strip()))
    return int(found[1] + found[2]) if found else None


def number_between(text: str, low: int, high: int) -> int | None:
    """None unless it is a whole number between these, both included."""
    value = whole_number(text)
    return value if value is not None and low <= value <= high else None


def out_of_range(typed: str, low: int, high: int) -> Text:
    return _.lazy("“{value}” is not a whole number from {low} to {high}.", value=quote(typed), low=low, high=high)


def read_between(typed: str, low: int, high: int) -> int:
    if (value := number_between(typed, low, high)) is None:
        raise Refusal(out_of_range(typed, low, high))
    return value


def read_count(typed: str, most: int = 999) -> int:
    """A number from 0 to `most`, or a refusal."""
    if (value := whole_number(typed)) is None:
        raise Refusal(_.lazy("“{typed}” is not a whole number. Write it in digits, such as 7.", typed=quote(typed)))
    if not 0 <= value <= most:
        raise Refusal(out_of_range(typed, 0, most))
    return value
