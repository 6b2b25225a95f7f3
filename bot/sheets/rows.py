"""A list's declared columns, and the values in one of its rows."""

import re
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.integers import number_between, out_of_range, whole_number
from bot.markup import quote, tidy
from bot.matching import Names, fold

_ = Domain("sheets")

K = TypeVar("K", bound=Hashable)
D = TypeVar("D")

_NOTHING = frozenset({"-", "–", "—", "n/a", "n/d"})
_YES = frozenset({"yes", "y", "si", "s", "x", "1", "true", "verdadero", "cierto", "cert", "vertader", "✓", "✔", "✅"})
_NO = frozenset({"no", "n", "0", "false", "falso", "fals"})


@dataclass(frozen=True, slots=True)
class Column:
    """A header is known by its key, its title in any language or an alias, whatever the case or accents."""

    key: str
    title: Text
    aliases: tuple[str, ...] = ()
    required: bool = False
    """The header must be there. Its cells may still be empty."""


def split_items(text: str) -> list[str]:
    """The parts of `a, b; c`."""
    return [item for part in re.split(r"[,;|\n]", text) if (item := tidy(part))]


@dataclass(frozen=True, slots=True)
class Row:
    """Its readers refuse a bad cell by row, header and value."""

    number: int
    """As the spreadsheet shows it."""
    cells: Mapping[str, str]
    headers: Mapping[str, str]
    """Each column's header as the file spells it."""

    def raw(self, key: str) -> str:
        """The cell, line breaks and all. Empty if it is missing or just a dash."""
        cell = self.cells.get(key, "")
        return "" if cell.lower() in _NOTHING else cell

    def text(self, key: str, longest: int, *, required: bool = False) -> str:
        text = tidy(self.raw(key))
        if required and not text:
            raise self.empty(key)
        if len(text) > longest:
            raise self.refusal(key, _.lazy("“{value}” is over {limit} characters.", value=quote(text), limit=longest))
        return text

    def integer(self, key: str, low: int, high: int, default: D) -> int | D:
        """`default` is for an empty cell."""
        if not (cell := self.raw(key)):
            return default
        if (value := number_between(cell, low, high)) is None:
            raise self.refusal(key, out_of_range(cell, low, high))
        return value

    def required_integer(self, key: str, low: int, high: int) -> int:
        if (value := self.integer(key, low, high, None)) is None:
            raise self.empty(key)
        return value

    def flag(self, key: str) -> bool:
        cell = self.raw(key)
        word = str(number) if (number := whole_number(cell)) is not None else fold(cell) or cell[:1]
        if word and word not in _YES | _NO:
            raise self.refusal(key, _.lazy("“{value}” is neither yes nor no.", value=quote(cell)))
        return word in _YES

    def choice(self, key: str, names: Names[K], titles: Mapping[K, Text], default: D) -> K | D:
        """One of `names`. An unknown one is refused with the nearest one's title."""
        if not (cell := self.raw(key)):
            return default

        def unknown(nearest: K) -> Text:
            return _.lazy(
                "I don't know “{value}”. Did you mean “{nearest}”?", value=quote(cell), nearest=titles[nearest]
            )

        with self.blamed(key):
            return names.read_exact(cell, unknown)

    def items(self, key: str) -> list[str]:
        return split_items(self.raw(key))

    def empty(self, key: str) -> Refusal:
        return self.refusal(key, _.lazy("This cell cannot be empty."))

    def refusal(self, key: str | None, problem: Text) -> Refusal:
        """`problem` is a whole sentence about one cell or, with no key, about the row."""
        if key is None:
            return Refusal(_.lazy("Row {row}: {problem}", row=self.number, problem=problem))
        column = quote(self.headers[key])
        return Refusal(
            _.lazy("Row {row}, column “{column}”: {problem}", row=self.number, column=column, problem=problem)
        )

    @contextmanager
    def blamed(self, key: str | None = None) -> Iterator[None]:
        """Put this row and column in front of any refusal raised in the block."""
        try:
            yield
        except Refusal as refusal:
            raise refusal.reworded(self.refusal(key, refusal.text).text) from None
