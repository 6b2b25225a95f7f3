"""Signs, capitals, times and lists, written alike on every card."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby

_NAMES_A_LINE = 6
"""So that a folded line still fits a field."""


def minus(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def capital(text: object) -> str:
    said = str(text)
    return said[:1].upper() + said[1:]


def moment(at: datetime | int, style: str = "R") -> str:
    """A time, or seconds since 1970, that each reader's client shows in their own zone and language."""
    return f"<t:{at if isinstance(at, int) else int(at.timestamp())}:{style}>"


def folded(lines: Iterable[tuple[str, str, str]], least: int = 2) -> list[str]:
    """Lines given as a start, a name and an end. A run of `least` or more that differ only in name becomes one."""
    said = []
    for (start, end), run in groupby(lines, lambda line: (line[0], line[2])):
        names = [name for _start, name, _end in run]
        for first in range(0, len(names), _NAMES_A_LINE):
            some = names[first : first + _NAMES_A_LINE]
            said += [f"{start}{each}{end}" for each in ([", ".join(some)] if len(names) >= least else some)]
    return said
