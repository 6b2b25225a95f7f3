"""The battle report's picture, with type large enough for a phone, and a replay made of a game's own pictures."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

from bot.engine.rules import SEATS
from bot.i18n import Domain
from bot.markup import tidy
from bot.play.report import Report
from bot.present.card import Picture
from bot.present.drawing.output import Frame, gif, indexed, jpeg, palette_of
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import GREY, INK, PAPER, WHITE, YELLOW, Style, font
from bot.present.report import Highlight, Side, Summary

if TYPE_CHECKING:
    from PIL import Image

_ = Domain("report")

WIDTH, MAX_BYTES = 1080, 600_000
MAX_COLUMNS = 15
"""Of the chart. A longer game has several turns in each."""
_MARGIN, _GAP = 36, 24
_ROOM = WIDTH - 2 * _MARGIN
_HALF = (_ROOM - _GAP) // 2
_DARK, _GOLD, _RULE = "#3A3226", "#F2CE6B", "#CFC8B4"
_TALLEST_MAP, _BAR, _LEADING = 1300, 84, 46
_DETAIL = Style(38, bold=False)
_FILM_WIDTH, _FILM_BYTES, _STEP_MS, _END_MS = 720, 3 * 2**20, 1100, 3000


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    face = font(20)
    return character == " " or bytes(face.getmask(character)) != bytes(face.getmask("\uffff"))


def legible(text: str) -> str:
    """Without what the font would draw as a box, such as emoji."""
    return tidy("".join(filter(_has_glyph, tidy(text))))


def drawn(report: Report, said: Summary, position: bytes | None) -> bytes:
    colours = report.reporter.colours
    bands = [_head(said), _sides(said.sides, colours)]
    if position:
        bands.append(_position(position))
    if report.length > 1 and any(turn.losses for turn in report.turns if turn.number):
        bands.append(_chart(report, colours))
    bands += [_highlight(each) for each in said.highlights]
    page = Sheet(WIDTH, sum(band.height for band in bands) + 60)
    top = 0
    for band in bands:
        page.paste(band.image, (0, top))
        top += band.height
    page.text("Sitrep", (WIDTH - _MARGIN, page.height - 20), Style(30, GREY), "rs")
    return jpeg(page.image, MAX_BYTES)


def _head(said: Summary) -> Sheet:
    sheet = Sheet(WIDTH, 296 if said.how else 250, _DARK)
    sheet.text(said.kicker.upper(), (_MARGIN, 62), Style(34, _RULE), "ls", room=_ROOM)
    sheet.text(said.title, (_MARGIN, 140), Style(72, WHITE), "ls", room=_ROOM, least=48)
    sheet.text(said.verdict, (_MARGIN, 214), Style(56, _GOLD), "ls", room=_ROOM, least=34)
    sheet.text(said.how, (_MARGIN, 266), Style(38, PAPER, bold=False), "ls", room=_ROOM)
    return sheet


def _sides(sides: Sequence[Side], colours: Sequence[str]) -> Sheet:
    rows = any(side.player for side in sides) + any(side.toll for side in sides)
    sheet = Sheet(WIDTH, 2 * _GAP + 92 + 52 * rows)
    for seat, side in enumerate(sides):
        left = _MARGIN + seat * (_HALF + _GAP)
        box = left, _GAP, left + _HALF, sheet.height - _GAP
        sheet.box(box, WHITE, INK if side.won else _RULE, 5 if side.won else 2, 14)
        _token(sheet, seat, (left + 44, _GAP + 46), colours[seat])
        sheet.text(side.name, (left + 78, _GAP + 62), Style(48), "ls", room=_HALF - 96, least=34)
        sheet.text(side.player, (left + 24, _GAP + 114), _DETAIL, "ls", room=_HALF - 44, least=32)
        sheet.text(side.toll, (left + 24, _GAP + 62 + 52 * rows), Style(40), "ls", room=_HALF - 44)
    return sheet


def _token(sheet: Sheet, seat: int, at: tuple[float, float], colour: str) -> None:
    """A disc or a square, so that colour is not all that tells the sides apart."""
    x, y = at
    sheet.box((x - 20, y - 20, x + 20, y + 20), colour, INK, 3, 5 if seat else 20)


def _position(data: bytes) -> Sheet:
    from PIL import Image

    image = Image.open(io.BytesIO(data)).convert("RGB")
    scale = min(WIDTH / image.width, _TALLEST_MAP / image.height)
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    sheet = Sheet(WIDTH, image.height + _GAP)
    sheet.box((0, 0, WIDTH, image.height - 1), _DARK)
    sheet.paste(image, ((WIDTH - image.width) // 2, 0))
    return sheet


def _chart(report: Report, colours: Sequence[str]) -> Sheet:
    """The first side's losses rise from the row of turns, and the second's hang from it."""
    each = ceil(report.length / MAX_COLUMNS)
    harm = [[0, 0] for _column in range(ceil(report.length / each))]
    for turn in (turn for turn in report.turns if turn.number):
        for seat in SEATS:
            harm[(turn.number - 1) // each][seat] += turn.harm(seat)
    most, swing = max(map(max, harm)), report.swing
    above, below = (max(_BAR * max(column[seat] for column in harm) // most, 10) + 46 for seat in SEATS)
    axis = 56 + above + 24
    sheet = Sheet(WIDTH, axis + 24 + below + _GAP)
    sheet.text(_("Losses by turn").upper(), (_MARGIN, 36), Style(32, GREY), "ls")
    left = _MARGIN + 56
    step = (WIDTH - _MARGIN - left) / len(harm)
    if swing:
        start = left + step * ((swing.number - 1) // each)
        sheet.box((start + 2, 52, start + step - 2, sheet.height - _GAP), f"{YELLOW}80", INK, 2, 10)
    for seat, sign in enumerate((-1, 1)):
        base, half = axis + sign * 24, min(step * 0.34, 44)
        _token(sheet, seat, (_MARGIN + 20, base + sign * 26), colours[seat])
        sheet.line((left, base), (WIDTH - _MARGIN, base), GREY, 2)
        for column, counts in enumerate(harm):
            if count := counts[seat]:
                x, end = left + step * (column + 0.5), base + sign * max(_BAR * count // most, 6)
                sheet.box((x - half, min(base, end), x + half, max(base, end)), colours[seat], INK, 2)
                sheet.text(str(count), (x, end + sign * 22), Style(36), room=step - 4, least=22)
    for column in range(len(harm)):
        label = f"{column * each + 1}{'+' * (each > 1)}"
        sheet.text(label, (left + step * (column + 0.5), axis), Style(32, bold=False), room=step - 4, least=18)
    return sheet


def _highlight(fact: Highlight) -> Sheet:
    room = _ROOM - 56
    lines = Sheet(1, 1).wrap(fact.detail, _DETAIL, room).split("\n")
    lines = [*lines[:2], " ".join(lines[2:])] if len(lines) > 3 else lines
    sheet = Sheet(WIDTH, 144 + _LEADING * len(lines))
    sheet.box((_MARGIN, 0, WIDTH - _MARGIN, sheet.height - 16), WHITE, _RULE, 2, 14)
    sheet.text(fact.heading.upper(), (_MARGIN + 28, 48), Style(32, GREY), "ls", room=room)
    sheet.text(fact.headline, (_MARGIN + 28, 104), Style(52), "ls", room=room)
    for row, line in enumerate(lines, 1):
        sheet.text(line, (_MARGIN + 28, 106 + _LEADING * row), _DETAIL, "ls", room=room, least=_DETAIL.size)
    return sheet


def still(picture: Picture) -> Image.Image:
    from PIL import Image

    image = Image.open(io.BytesIO(picture.draw())).convert("RGB")
    return image.resize((_FILM_WIDTH, image.height * _FILM_WIDTH // image.width), Image.Resampling.HAMMING)


def film(stills: Sequence[Image.Image]) -> bytes:
    *earlier, last = sized = [each.resize(stills[-1].size) for each in stills]
    palette = palette_of(sized[0], last)
    frames: list[Frame] = [(indexed(each, palette), _STEP_MS) for each in earlier]
    return gif([*frames, (indexed(last, palette), _END_MS)], _FILM_BYTES)
