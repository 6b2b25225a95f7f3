"""What is too long for one menu, field or card: packed into as many as it needs, or shown a page at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Generic, TypeVar

from bot.i18n import Domain
from bot.integers import whole_number
from bot.present.card import FIELD_SIZE, MENU_SIZE, Args, Button, Card, Field, Menu, Option, Row

_ = Domain("messages")
T = TypeVar("T")

MORE = "+"
"""Starts the value of a menu's last option, which turns the page."""


_ROWS = _IN_A_ROW = 5


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    """Counted from 0."""
    count: int

    @classmethod
    def among(cls, pages: Sequence[Sequence[T]], number: int) -> "Page[T]":
        """The first page follows the last, so an old control still works once its list has shrunk."""
        if not pages:
            return cls((), 0, 1)
        return cls(pages[number % len(pages)], number % len(pages), len(pages))

    @property
    def label(self) -> str:
        """Empty for the only page."""
        return _("Page {page} of {pages}", page=self.number + 1, pages=self.count) if self.count > 1 else ""


def _runs(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def page_of(items: Sequence[T], number: int, size: int) -> Page[T]:
    return Page.among(_runs(items, size), number)


def paged(options: Sequence[Option], page: int, *context: str) -> Sequence[Option]:
    """As many options as a menu holds. If there are more, the last one names the next page and the `context`."""
    if len(options) <= MENU_SIZE:
        return options
    shown = page_of(options, page, MENU_SIZE - 1)
    return [*shown.items, Option(_("More…"), " ".join([f"{MORE}{shown.number + 1}", *context]), shown.label)]


def turned(value: str) -> tuple[int, Sequence[str]] | None:
    """The page and the context in the value of a “More…” option. None for any other value."""
    first, *context = value.split(" ")
    number = whole_number(first) if first.startswith(MORE) else None
    return None if number is None else (number, context)


def menus_for(placeholder: str, action: str, options: Sequence[Option], args: Args = ()) -> list[Menu]:
    """As many menus as the options need. With no placeholder, each shows its first and last option.

    Each has its number as a last argument, because the ids in a message must differ.
    """
    return [
        Menu(placeholder or f"{run[0].label} … {run[-1].label}", action, run, (*args, number))
        for number, run in enumerate(_runs(options, MENU_SIZE))
    ]


def chunks(lines: Iterable[str], limit: int) -> list[list[str]]:
    """The lines in runs that each fit the limit once joined."""
    runs: list[list[str]] = []
    room = 0
    for line in lines:
        if not runs or len(line) > room:
            runs.append([])
            room = limit
        runs[-1].append(line)
        room -= len(line) + 1
    return runs


def fields(name: str, lines: Iterable[str], continued: str = "\N{ZERO WIDTH SPACE}") -> list[Field]:
    """As many fields as the lines need, and at least one. `continued` names those after the first."""
    first, *rest = ["\n".join(run) for run in chunks(lines, FIELD_SIZE)] or [""]
    return [Field(name, first), *(Field(continued, text) for text in rest)]


def fitting_rows(wanted: Iterable[Row]) -> list[Row]:
    """Without the last ones, if a message cannot hold them all."""
    rows = list(wanted)
    while sum(bool(row.options) if isinstance(row, Menu) else ceil(len(row) / _IN_A_ROW) for row in rows) > _ROWS:
        rows.pop()
    return rows


def with_row(card: Card, buttons: Sequence[Button]) -> Card:
    """The card with these buttons first. Its last rows make room if need be."""
    return replace(card, rows=fitting_rows([buttons, *card.rows]))


def with_button(card: Card, button: Button) -> Card | None:
    """The card with this button at the end of its last row that has room, or on a new one. None if it is full."""
    rows = list(card.rows)
    for index, row in reversed(list(enumerate(rows))):
        if not isinstance(row, Menu) and len(row) % _IN_A_ROW:
            rows[index] = [*row, button]
            return replace(card, rows=rows)
    rows.append([button])
    return replace(card, rows=rows) if fitting_rows(rows) == rows else None
