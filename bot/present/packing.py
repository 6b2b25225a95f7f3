"""Lines packed into as many pages or fields as they need, and controls into a message's rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from bot.present.card import FIELD_SIZE, Button, Card, Field, Menu, Row

_ROWS = _IN_A_ROW = 5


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
