"""Lists as files that a spreadsheet opens rightly, that run no formula, and that `read_list` reads back the same."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from bot.i18n import language
from bot.markup import tidy
from bot.sheets.rows import Column

Cells = Mapping[str, object]
"""A row's values by column key: numbers, text or `Text`. A missing key or None is an empty cell."""

_FORMULA = re.compile(r"'*[=+\-@]")


def _table(columns: Sequence[Column], rows: Iterable[Cells]) -> list[list[str | int]]:
    lines: list[Sequence[object]] = [
        [column.title for column in columns],
        *([row.get(column.key) for column in columns] for row in rows),
    ]
    return [[_cell(value) for value in line] for line in lines]


def _cell(value: object) -> str | int:
    if isinstance(value, bool):
        return "x" if value else ""
    if isinstance(value, int):
        return value
    text = "" if value is None else tidy(str(value))
    return "'" + text if _FORMULA.match(text) else text


def write_csv(columns: Sequence[Column], rows: Iterable[Cells]) -> bytes:
    """With headers in the current language, and the delimiter that Excel expects in it."""
    out = io.StringIO(newline="")
    # Text is always quoted, so that it stays one cell under either delimiter.
    csv.writer(out, delimiter="," if language() == "en" else ";", quoting=csv.QUOTE_NONNUMERIC).writerows(
        _table(columns, rows)
    )
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(columns: Sequence[Column], rows: Iterable[Cells]) -> bytes:
    """With headers in the current language. Call it off the event loop."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    tab = book.worksheets[0]
    table = _table(columns, rows)
    for line in table:
        tab.append([None if value == "" else value for value in line])
    for place, values in enumerate(zip(*table, strict=True), 1):
        tab.cell(1, place).font = Font(bold=True)
        tab.column_dimensions[get_column_letter(place)].width = min(50, 3 + max(len(str(value)) for value in values))
    tab.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
