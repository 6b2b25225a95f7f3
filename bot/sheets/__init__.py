"""Spreadsheets in and out: CSV and xlsx, as people really save them."""

from bot.sheets.files import MAX_BYTES
from bot.sheets.reading import MissingColumns, Sheet, check_accents, quoted, read_list
from bot.sheets.rows import Column, Row, split_items
from bot.sheets.writing import write_csv, write_xlsx

__all__ = [
    "MAX_BYTES",
    "Column",
    "MissingColumns",
    "Row",
    "Sheet",
    "check_accents",
    "quoted",
    "read_list",
    "split_items",
    "write_csv",
    "write_xlsx",
]
