"""Lists that are too long for one menu or card: a page at a time, or several menus at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.i18n import Domain
from bot.integers import whole_number
from bot.present.card import MENU_SIZE, Args, Menu, Option

_ = Domain("messages")

T = TypeVar("T")

MORE = "+"
"""Starts the value of a menu's last option, which turns the page."""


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
