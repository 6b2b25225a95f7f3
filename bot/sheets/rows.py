"""A list's declared columns, and the values in one of its rows."""

import re
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from typing import TypeVar

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.integers import number_between, out_of_range, whole_number
from bot.markup import clip, quote, tidy
from bot.matching import Names, fold

_ = Domain("sheets")

K = TypeVar("K", bound=Hashable)
D = TypeVar("D")

_NOTHING = frozenset({"-", "–", "—", "n/a", "n/d"})
_BLANK = _NOTHING | {"", "0"}
_YES = frozenset({"yes", "y", "si", "s", "x", "1", "true", "verdadero", "cierto", "cert", "vertader", "✓", "✔", "✅"})
_NO = frozenset({"no", "n", "0", "false", "falso", "fals"})
_TIMES = r"[x×*]"
_QUANTITY = re.compile(rf"(?:{_TIMES} ?)?([0-9]+)(?: ?{_TIMES})?", re.IGNORECASE)
# Neither `Truck 4x4` nor `6x6 truck` has a quantity.
_COUNTED_NAMES = (
    re.compile(rf"(?P<count>[0-9]{{1,3}})(?: ?{_TIMES} +| ?[×*]|x(?=[^\W\d]))(?P<name>(?![0-9]+\b ?$).+)", re.I),
    re.compile(rf"(?P<name>.+?)(?:(?<! [0-9]) +| *(?=×)){_TIMES} ?(?P<count>[0-9]{{1,3}})", re.I),
    re.compile(rf"(?P<name>.+?) *\({_TIMES} ?(?P<count>[0-9]{{1,3}})\)", re.I),
    re.compile(rf"(?P<name>.+?) +\(?(?P<count>[0-9]{{1,3}}){_TIMES}\)?", re.I),
)
_MAYBE_COUNTED = re.compile(r"([2-9]|1[0-9]) [^\W\d]+(?:s|men)\b.*|.+\(([2-9]|1[0-9])\)", re.IGNORECASE)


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
    """Its readers refuse a bad cell by row, header and value. It keeps track of the cells that nobody read."""

    number: int
    """As the spreadsheet shows it."""
    cells: Mapping[str, str]
    headers: Mapping[str, str]
    """Each column's header as the file spells it."""
    _used: set[str] = field(default_factory=set, compare=False, repr=False)
    _remarks: dict[str, Text] = field(default_factory=dict, compare=False, repr=False)

    def with_cells(self, **cells: str) -> "Row":
        """The same row with some cells rewritten. What is read from it counts as read from this one."""
        rewritten = copy(self)
        object.__setattr__(rewritten, "cells", {**self.cells, **cells})  # `replace` cannot make a subclass.
        return rewritten

    def remark(self, key: str, remark: Text) -> None:
        """Something to tell the player about a cell that was accepted."""
        self._remarks[key] = self.refusal(key, remark).text

    def leave_out(self, key: str) -> None:
        """Note that a cell was read, but changed nothing."""
        self._used.discard(key)

    def use_all(self) -> None:
        self._used.update(self.cells)

    def remarks(self) -> list[Text]:
        """Once the row is read: what was assumed, and every cell with a value that was not used."""
        unused = [key for key, cell in self.cells.items() if key not in self._used and cell.lower() not in _BLANK]
        if not unused:
            return list(self._remarks.values())
        cells = Listed(f"{quote(self.headers[key])} ({quote(clip(self.cells[key], 15))})" for key in unused)
        note = _.lazy("I did not use {cells}.", cells=cells)
        return [*self._remarks.values(), self.refusal(None, note).text]

    def raw(self, key: str) -> str:
        """The cell, line breaks and all. Empty if it is missing or just a dash."""
        self._used.add(key)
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
            if default and self.cells.get(key):
                self.remark(key, _.lazy("I took “{value}” as {number}.", value=quote(self.cells[key]), number=default))
            return default
        if (value := number_between(cell, low, high)) is None:
            raise self.refusal(key, out_of_range(cell, low, high))
        return value

    def counted(self, name_key: str, count_key: str) -> "Row":
        """The row with a quantity in its name (`Rifleman x4`, `3x Rifleman`) moved to the cell for quantities."""
        name, count = tidy(self.raw(name_key))[:200], self.raw(count_key)
        if said := _QUANTITY.fullmatch(count):
            count = said[1]
        if found := next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED_NAMES)), None):
            if count and whole_number(count) != int(found["count"]):
                problem = _.lazy("The name says {named}, and this cell {value}. Keep one of them.")
                raise self.refusal(count_key, problem.format(named=int(found["count"]), value=quote(count)))
            return self.with_cells(**{name_key: found["name"], count_key: found["count"]})
        if not count and (maybe := _MAYBE_COUNTED.fullmatch(name)):
            doubt = _.lazy("I took “{name}” as just one. For {count}, write `x{count}` after the name.")
            self.remark(name_key, doubt.format(name=quote(name), count=maybe[1] or maybe[2]))
        return self.with_cells(**{count_key: count}) if count else self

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
