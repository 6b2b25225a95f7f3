"""From a file's bytes to grids of text. The content says what kind of file it is; its name does not."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from bot.encoding import Decoded, read_text
from bot.errors import Refusal
from bot.i18n import Domain, Text

_ = Domain("sheets")

MAX_BYTES = 2**20
MAX_UNPACKED = 4 * 2**20
MAX_COLUMNS = 100
MAX_LINES = 5000
"""Rows with anything in them, over all the tabs of a workbook."""
MAX_TABS = 20
SPARE_LINES = 300
"""Rows of titles and notes that a workbook's tab may have besides its entries."""
_MAX_TAGS = 150_000
_MAX_TEXT_ROWS = 100_000
"""Empty ones included."""
_LAST_EXCEL_ROW = 2**20
_MAX_CELL = 50_000
"""Characters, as in Google Sheets. Excel allows fewer."""

DELIMITERS = ";,\t|"
_SEP_LINE = re.compile(r'\A"?sep=([^\r\n])"?[;,\t ]*(?:\r\n|\r|\n)', re.I)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "xls",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
}
_OTHER_PACKAGES = {
    "content.xml": "ods",
    "word/document.xml": "docx",
    "xl/workbook.bin": "xlsb",
    "Index/Document.iwa": "Numbers",
}


@dataclass(slots=True)
class Grid:
    """One way to read a file: a workbook's tab, or text split at one delimiter."""

    lines: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each row that holds anything, with its number."""
    tab: str = ""
    delimiter: str = ""
    fault: Text | None = None
    """Why the rest could not be read. It matters only if this grid turns out to be the right one."""
    source: Decoded = field(default_factory=lambda: Decoded(""))
    """The text file that it is from."""


def grids(data: bytes, max_rows: int = MAX_LINES) -> list[Grid]:
    """A workbook is slow to read, so each tab is left off once it is clearly longer than a list of `max_rows`."""
    if len(data) > MAX_BYTES:
        raise Refusal(_.lazy("That file is over the limit of 1 MB. Send only the list, without pictures."))
    if data.startswith(b"PK\x03\x04"):
        return _tabs(data, max_rows)
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise _other_format(name)
    if (source := read_text(data)) is None:
        raise _damaged()
    if re.match(r"\s*<(\?xml|html|!doctype|table)", source.text, re.I):
        raise _other_format("HTML/XML")
    return [replace(grid, source=source) for grid in split(source.text)]


def split(text: str, tab: str = "") -> list[Grid]:
    if declared := _SEP_LINE.match(text):
        return [_delimited(text[declared.end() :], declared[1], tab)]
    return [_delimited(text, delimiter, tab) for delimiter in DELIMITERS if delimiter in text or delimiter == ";"]


def _delimited(text: str, delimiter: str, tab: str) -> Grid:
    grid = Grid(tab=tab, delimiter=delimiter)
    # An open quote swallows every later row, and this last one with them.
    end = "\x00"
    number, cells = 0, [end]
    try:
        reader = csv.reader(io.StringIO(f"{text}\n{end}", newline=""), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(reader, 1):
            if len(grid.lines) > MAX_LINES or number > _MAX_TEXT_ROWS:
                grid.fault = _too_long()
                return grid
            if "".join(cells).strip() and cells != [end]:
                grid.lines.append((number, [cell.strip() for cell in cells]))
    except (csv.Error, ValueError):
        number, cells = number + 1, []
    if cells != [end]:
        grid.fault = _.lazy(
            'Row {row} opens a quotation mark (") and never closes it. Close it or remove it.', row=number
        )
    return grid


def _tabs(data: bytes, max_rows: int) -> list[Grid]:
    """The visible tabs, the one that was open first."""
    import openpyxl  # A third of a second that most runs of the bot never need.

    try:
        _check_package(data)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            tabs: list[Any] = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
            found: list[Grid] = []
            for tab in sorted(tabs, key=lambda tab: tab is not book.active):
                tab.reset_dimensions()  # The size that a file declares is often wrong.
                room = MAX_LINES - sum(len(grid.lines) for grid in found)
                lines = _filled(tab.iter_rows(max_col=MAX_COLUMNS, values_only=True), room)
                found.append(_tab(tab.title, lines, max_rows, MAX_UNPACKED - sum(map(_characters, found))))
            return found
    except Refusal:
        raise
    except Exception:  # A broken workbook raises nearly anything, from zipfile, zlib, the XML parser or openpyxl.
        raise _damaged() from None


def _tab(title: str, lines: Iterable[tuple[int, list[str]]], max_rows: int, characters_left: int) -> Grid:
    grid = Grid(tab=title)
    for number, cells in lines:
        # Any number of cells can repeat one long text that the file holds once.
        if (characters_left := characters_left - sum(map(len, cells))) < 0:
            raise _too_big()
        if len(grid.lines) >= max_rows + SPARE_LINES:
            grid.fault = _.lazy(
                "That list has more than {rows} rows, and the limit is {limit}. Shorten it.",
                rows=len(grid.lines) - 1,
                limit=max_rows,
            )
            break
        grid.lines.append((number, cells))
    return grid


def _characters(grid: Grid) -> int:
    return sum(len(cell) for _number, cells in grid.lines for cell in cells)


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = {part.filename: part for part in package.infolist()}
        for telltale, name in _OTHER_PACKAGES.items():
            if telltale in parts:
                raise _other_format(name)
        if "xl/workbook.xml" not in parts:
            raise _other_format("zip")
        # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED or _crowded(package):
            raise _too_big()


def _crowded(package: zipfile.ZipFile) -> bool:
    """Whether it would be slow to parse, however little it holds."""
    tabs = len(re.findall(rb"<(?:\w+:)?sheet\s", package.read("xl/workbook.xml")))
    return tabs > MAX_TABS or sum(package.read(name).count(b"<") for name in set(package.namelist())) > _MAX_TAGS


def _filled(rows: Iterable[tuple[Any, ...]], room: int) -> Iterator[tuple[int, list[str]]]:
    blank = None
    for number, row in enumerate(rows, 1):
        if number > _LAST_EXCEL_ROW or room < 0:
            raise Refusal(_too_long())
        if row is blank:  # openpyxl fills a gap with one object, up to a million times.
            continue
        if row.count(None) < len(row) and any(cells := [_text(value) for value in row]):
            room -= 1
            yield number, cells
        else:
            blank = row


def _text(value: Any) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.12g}"
        case datetime():
            return value.date().isoformat()
    if len(text := str(value)) > _MAX_CELL:
        raise _too_big()
    return text.replace("_x000D_", "").strip()


def _too_big() -> Refusal:
    return Refusal(
        _.lazy(
            "That workbook is too big: the limits are 4 MB unpacked, about 30,000 cells and {tabs} tabs. "
            "Copy the list into a new one, or save it as CSV.",
            tabs=MAX_TABS,
        )
    )


def _too_long() -> Text:
    return _.lazy("That file has more than {limit} rows. Send only the list.", limit=MAX_LINES)


def _other_format(name: str) -> Refusal:
    if name == "xls":
        return Refusal(
            _.lazy("That is an old Excel file (xls), or one with a password. Save it as xlsx or CSV, with no password.")
        )
    return Refusal(_.lazy("I can't read {format} files. Save the list as xlsx or CSV and send that.", format=name))


def _damaged() -> Refusal:
    return Refusal(_.lazy("That file is damaged, or is not a spreadsheet. Save the list as xlsx or CSV and send that."))
