"""Finds the list in a file: the right tab or delimiter, the header row, the rows under it, and all their faults."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from bot.encoding import Decoded
from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import clip, quote
from bot.matching import Names, fold
from bot.sheets.files import MAX_COLUMNS, Grid, grids, split
from bot.sheets.rows import Column, Row

_ = Domain("sheets")
T = TypeVar("T")

MAX_NAMED = 8
MAX_PROBLEMS_SIZE = 1100
MAX_REMARKS_SIZE = 500
"""Characters spent on whole sentences. The rows that do not fit are named by number."""


def quoted(names: Sequence[str]) -> Listed:
    more = ["…"] * (len(names) > MAX_NAMED)
    return Listed([*map(quote, names[:MAX_NAMED]), *more])


def row_numbers(numbers: Iterable[int]) -> str:
    """`2, 5–9`."""
    runs = ([n for _at, n in run] for _gap, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]))
    return clip(", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs), 500)


def _fitted(by_row: Iterable[tuple[int, Text]], size: int) -> tuple[list[Text], set[int]]:
    """The first sentences that fit in any language, and the rows of the others."""
    shown: list[Text] = []
    rest: set[int] = set()
    for row, text in by_row:
        if rest or ((size := size - max(map(len, text.everywhere()))) < 0 and shown):
            rest.add(row)
        else:
            shown.append(text)
    return shown, rest


class _Bullets:
    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts = texts

    def __str__(self) -> str:
        return "\n".join(f"- {text}" for text in self.texts)


def bad_rows(problems: Mapping[int, Text]) -> Refusal:
    """One refusal for them all. Each problem already names its row."""
    shown, rest = _fitted(sorted(problems.items()), MAX_PROBLEMS_SIZE)
    if len(problems) == 1:
        return Refusal(shown[0])
    if rest:
        shown.append(_.lazy("Check these rows too: {rows}.", rows=row_numbers(rest)))
    return Refusal(
        _.lazy(
            "Nothing was imported: {count} rows need fixing.\n{problems}", count=len(problems), problems=_Bullets(shown)
        )
    )


def remark_lines(remarks: Iterable[tuple[int, Text]]) -> list[str]:
    shown, rest = _fitted(remarks, MAX_REMARKS_SIZE)
    more = [_("Something was also left out or assumed in these rows: {rows}.", rows=row_numbers(rest))] if rest else []
    return [*map(str, shown), *more]


_HEADER_WITHIN = 30
_MAX_ACCENTED_SIZE = 350
_RESAVE = _.lazy("Save it as “CSV UTF-8” or xlsx, and send it again.")
_ASIDE = re.compile(r"[(\[].*")
_TOTALS = ("total", "totals", "totales", "suma", "sum")
_GUARD = re.compile(r"^'(?='*[=+\-@])")


def check_accents(names: Sequence[str]) -> Text:
    return _.lazy(
        "That file is not Unicode, so check its accents: {names}. "
        "If any is wrong, save it as “CSV UTF-8” or xlsx and send it again.",
        names=clip(", ".join(map(quote, names[:100])), _MAX_ACCENTED_SIZE),
    )


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]
    ignored: tuple[str, ...] = ()
    """Headers that match no column."""
    tab: str = ""
    other_tabs: tuple[str, ...] = ()
    """Tabs that also hold such a list."""
    total_row: int = 0
    """The number of a last row that only adds up the others."""
    passed_over: tuple[int, ...] = ()
    """Rows with text but no entry: titles, comments, and those with nothing under a known header."""
    unheaded: tuple[int, ...] = ()
    """Columns, counted from 1, that have values and no header."""
    remarks: tuple[tuple[int, Text], ...] = ()
    """About cells that were not used or were assumed, each with its row."""
    accented: tuple[str, ...] = ()
    """Of a file that is not Unicode, the cells with accents as they were read, the names first."""

    def notes(self) -> list[str]:
        """What was left out, as Markdown in the current language. Show it with the result."""
        notes = []
        if self.accented:
            notes.append(str(check_accents(self.accented)))
        if self.ignored:
            notes.append(_("Columns that I don't use: {columns}.", columns=quoted(self.ignored)))
        if self.other_tabs:
            others = quoted(self.other_tabs)
            notes.append(_("I read the tab “{tab}” and left out {others}.", tab=quote(self.tab), others=others))
        if self.total_row:
            notes.append(_("I left out row {row}, which is a total.", row=self.total_row))
        if self.unheaded:
            notes.append(_("Columns left out for having no header: {columns}.", columns=row_numbers(self.unheaded)))
        if self.passed_over:
            notes.append(_("Rows left out for holding no entry: {rows}.", rows=row_numbers(self.passed_over)))
        return notes + remark_lines(self.remarks)


@dataclass(frozen=True, slots=True)
class _Header:
    grid: Grid
    line: int
    keys: list[str | None]
    missing: list[Column]

    @property
    def fit(self) -> tuple[bool, int]:
        return not self.missing, len(set(self.keys) - {None})

    @property
    def titles(self) -> list[str]:
        return self.grid.lines[self.line][1]

    @property
    def below(self) -> list[tuple[int, list[str]]]:
        return self.grid.lines[self.line + 1 :]

    @property
    def heads_a_tabs_list(self) -> bool:
        return bool(self.grid.tab and not self.missing and self.below)

    def ignored(self) -> tuple[str, ...]:
        return tuple(title for title, key in zip(self.titles, self.keys, strict=False) if title and not key)

    def unheaded(self) -> tuple[int, ...]:
        blank, below = (at for at, title in enumerate(self.titles) if not title), self.below
        return tuple(at + 1 for at in blank if any(any(cells[at : at + 1]) for _number, cells in below))

    def passed_over(self, taken: Collection[int]) -> tuple[int, ...]:
        return tuple(number for number, cells in self.grid.lines if number not in taken and cells != self.titles)


class MissingColumns(Refusal):
    """A file lacks a header that it needs, so it may hold its list in another layout."""

    def __init__(self, text: Text, header: _Header) -> None:
        super().__init__(text)
        self._header = header

    @property
    def found(self) -> bool:
        """Whether it has a row of headers all the same."""
        return self._header.fit[1] > 1

    @property
    def source(self) -> Decoded:
        """All its text. A workbook has tabs between its cells."""
        grid = self._header.grid
        return Decoded("\n".join("\t".join(cells) for _number, cells in grid.lines)) if grid.tab else grid.source


def read_list(
    data: bytes,
    columns: Sequence[Column],
    max_rows: int,
    read: Callable[[Row], T],
    tab: str | None = None,
    *,
    accepted: bool = False,
) -> tuple[Sheet, list[T]]:
    """What `read` makes of each row of a CSV or xlsx file. It can take a second: call it off the event loop.

    One `Refusal` names all the bad rows. Otherwise the sheet's notes name whatever `read` did not use.
    Of several tabs with such a list it reads the one named, or else the one that was open when the file was saved.
    A file that was `accepted` earlier is not refused for its accents.
    """
    sheet, problems = _find_list(data, columns, max_rows, tab, accepted=accepted)
    entries = []
    for row in sheet.rows:
        try:
            entries.append(read(row))
        except Refusal as refusal:
            problems[row.number] = refusal.text
    if problems:
        raise bad_rows(problems)
    return replace(sheet, remarks=tuple((row.number, each) for row in sheet.rows for each in row.remarks())), entries


def _find_list(
    data: bytes, columns: Sequence[Column], max_rows: int, tab: str | None, *, accepted: bool
) -> tuple[Sheet, dict[int, Text]]:
    """The sheet, and the problem of each row that could not be split into its cells."""
    headers = _headers(_named(grids(data, max_rows), tab), columns)
    header = _best(headers)
    if not accepted:
        _require_legible(header.grid, header.ignored())
    _require_usable(header)
    problems: dict[int, Text] = {}
    rows, total_row = _without_total(header.grid, tuple(_rows(header, columns, problems)))
    _require_length(rows, problems, max_rows)
    cells = (row.cells.get(column.key, "") for column in columns for row in rows)
    accented = tuple(dict.fromkeys(cell for cell in (*cells, *header.ignored()) if not cell.isascii()))
    if not accepted:
        _require_legible(header.grid, accented)
    tabs = dict.fromkeys(each.grid.tab for each in headers if each.heads_a_tabs_list)
    sheet = Sheet(
        rows,
        ignored=header.ignored(),
        tab=header.grid.tab,
        other_tabs=tuple(other for other in tabs if other != header.grid.tab),
        total_row=total_row,
        passed_over=header.passed_over({total_row, *(row.number for row in rows)}),
        unheaded=header.unheaded(),
        accented=() if header.grid.source.unicode else accented,
    )
    return sheet, problems


def _headers(readings: list[Grid], columns: Sequence[Column]) -> list[_Header]:
    """The likeliest header row of each way to read the file."""
    if not any(grid.lines for grid in readings):
        empty = _.lazy("That file is empty. It needs a row of headers and then a row for each entry.")
        raise Refusal(next((grid.fault for grid in readings if grid.fault), empty))
    names = Names({column.key: (column.key, column.title, *column.aliases) for column in columns})
    headers = [_header(grid, names, columns) for grid in readings if grid.lines]
    if all(header.missing for header in headers):
        headers += [_header(inner, names, columns) for grid in readings for inner in _unpacked(grid) if inner.lines]
    return headers


def _best(headers: list[_Header]) -> _Header:
    """Of delimiters, the one that finds the most columns. Of tabs, the first with a whole list."""
    best = max(headers, key=lambda header: header.fit)
    return best if best.grid.delimiter else next((each for each in headers if each.heads_a_tabs_list), best)


def _require_legible(grid: Grid, names: Iterable[str]) -> None:
    for name in names:
        grid.source.require_legible(name[:1000], _RESAVE)


def _require_usable(header: _Header) -> None:
    if header.grid.fault:
        raise MissingColumns(header.grid.fault, header) if header.missing else Refusal(header.grid.fault)
    if header.missing:
        problem = _.lazy_ngettext(
            "I can't find the column {columns}. Put that header in the row above the list.",
            "I can't find the columns {columns}. Put those headers in the row above the list.",
            len(header.missing),
            columns=Listed(column.title for column in header.missing),
        )
        accented = [title for title in header.ignored() if not title.isascii()]
        if accented and not header.grid.source.unicode:
            problem = _.lazy("{problem}\n{note}", problem=problem, note=check_accents(accented))
        raise MissingColumns(problem, header)


def _without_total(grid: Grid, rows: tuple[Row, ...]) -> tuple[tuple[Row, ...], int]:
    """The rows but for a last one that only adds up the others, and its number or 0."""
    number, cells = grid.lines[-1]
    if rows and rows[-1].number == number and fold(next(filter(None, cells))) in _TOTALS:
        return rows[:-1], number
    return rows, 0


def _require_length(rows: Sequence[Row], problems: Mapping[int, Text], max_rows: int) -> None:
    if not (rows or problems):
        raise Refusal(_.lazy("That file has headers but nothing under them. Add a row for each entry."))
    if len(rows) > max_rows:
        raise Refusal(
            _.lazy("That list has {rows} rows, and the limit is {limit}. Shorten it.", rows=len(rows), limit=max_rows)
        )


def _named(readings: list[Grid], tab: str | None) -> list[Grid]:
    tabs = [grid.tab for grid in readings if grid.tab]
    if not tab or not tabs:
        return readings
    if chosen := [grid for grid in readings if fold(grid.tab) == fold(tab)]:
        return chosen
    raise Refusal(_.lazy("That file has no tab “{tab}”. It has {tabs}.", tab=quote(tab), tabs=Listed(map(quote, tabs))))


def _unpacked(grid: Grid) -> list[Grid]:
    """A CSV that was opened with the wrong delimiter and saved again has each whole row in its first cell."""
    if (
        grid.fault
        or not grid.lines
        or grid.lines[-1][0] > 10_000
        or any(any(cells[1:]) for _number, cells in grid.lines)
    ):
        return []
    first = {number: cells[0] for number, cells in grid.lines}
    text = "\n".join(first.get(number, "") for number in range(1, max(first) + 1))
    return [replace(inner, source=grid.source) for inner in split(text, grid.tab)]


def _header(grid: Grid, names: Names[str], columns: Sequence[Column]) -> _Header:
    def read(line: int) -> _Header:
        cells = [cell[:80] for cell in grid.lines[line][1][:MAX_COLUMNS]]
        keys = [(names.find(cell) or names.find(_ASIDE.sub("", cell))) if cell else None for cell in cells]
        return _Header(grid, line, keys, [column for column in columns if column.required and column.key not in keys])

    return max(map(read, range(min(len(grid.lines), _HEADER_WITHIN))), key=lambda header: header.fit)


def _rows(header: _Header, columns: Sequence[Column], problems: dict[int, Text]) -> Iterator[Row]:
    """Those with too many cells go in `problems` instead."""
    grid, titles = header.grid, header.titles
    places: dict[str, int] = {}
    for place, key in enumerate(header.keys):
        if key and places.setdefault(key, place) != place:
            first, second = quote(titles[places[key]]), quote(titles[place])
            raise Refusal(
                _.lazy(
                    "The columns “{first}” and “{second}” mean the same. Remove or rename one.",
                    first=first,
                    second=second,
                )
            )
    spelled = {column.key: str(column.title) for column in columns} | {key: titles[at] for key, at in places.items()}
    for number, cells in header.below:
        if cells == titles or (cells[0].startswith(("# ", "```")) and not any(cells[1:])):
            continue
        if any(cells[len(titles) :]):
            problems[number] = _.lazy(
                "Row {row} has more cells than there are headers. "
                "Put any text that holds a “{delimiter}” in quotation marks.",
                row=number,
                delimiter=grid.delimiter.replace("\t", "⇥"),
            )
            continue
        values = {
            key: _GUARD.sub("", unicodedata.normalize("NFC", cells[at]))
            for key, at in places.items()
            if at < len(cells)
        }
        if any(values.values()):
            yield Row(number, values, spelled)
