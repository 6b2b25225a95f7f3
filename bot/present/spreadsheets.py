"""A list as files to download."""

from collections.abc import Iterable, Sequence

from bot.present.card import File
from bot.sheets import Column, write_csv, write_xlsx
from bot.sheets.writing import Cells


def spreadsheets(stem: str, columns: Sequence[Column], rows: Iterable[Cells]) -> list[File]:
    """The same rows as xlsx and as CSV. Slow: call it off the event loop."""
    listed = list(rows)
    return [File(f"{stem}.xlsx", write_xlsx(columns, listed)), File(f"{stem}.csv", write_csv(columns, listed))]
