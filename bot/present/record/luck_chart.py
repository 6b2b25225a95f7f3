"""The luck chart: bars for what came up, and a dashed line for what fair dice would give."""

from dataclasses import replace

from bot.i18n import Domain, number
from bot.play.dice_attribution import AI, UNNAMED
from bot.play.luck import Faces, Luck, PlayerLuck, Results
from bot.present.drawing.fonts import Style, fitted_font
from bot.present.drawing.palette import GREY, INK, ORANGE, SKY
from bot.present.drawing.sheet import Sheet
from bot.present.record.log import name_of

_ = Domain("record")

_WIDTH, _MARGIN, _GAP = 960, 32, 40
_PANEL_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_NAME, _PANEL, _BARS, _KEY = 64, 290, 150, 64
_SMALLEST = 14
_PLAIN = Style(32, bold=False)
_TALLEST = 1420
"""Discord shrinks a taller picture until a phone cannot read it."""


def owner_of(player: PlayerLuck) -> str:
    if player.user_id == AI:
        return _("The AI")
    return _("The other side") if player.user_id == UNNAMED else name_of(player.user_id, player.name)


def heading(measure: Faces | Results) -> str:
    n = measure.sample
    if isinstance(measure, Results):
        if measure.typed:
            return _.ngettext("{n} typed result", "{n} typed results", n)
        return _.ngettext("{n} result", "{n} results", n)
    if measure.typed:
        return _.ngettext("{n} typed d{sides}", "{n} typed d{sides}", n, sides=len(measure.counts))
    return f"{n} d{len(measure.counts)}"


def _dashes(sheet: Sheet, left: float, right: float, y: float) -> None:
    sheet.dashes((left, y), (right, y), INK, 4, 12)


def _bars(measure: Faces | Results) -> list[tuple[str, int, float]]:
    """Each bar's label, count and expected count."""
    if isinstance(measure, Faces):
        return [
            (str(face), count, measure.sample / len(measure.counts)) for face, count in enumerate(measure.counts, 1)
        ]
    return [
        (_("went well"), measure.won, measure.expected),
        (_("went badly"), measure.sample - measure.won, measure.sample - measure.expected),
    ]


def _panel(sheet: Sheet, measure: Faces | Results, left: int, top: int, width: int) -> None:
    sheet.text(heading(measure), (left, top), Style(34, bold=False), "la", room=width, least=_SMALLEST)
    bars = _bars(measure)
    floor, step = top + 85 + _BARS, width / len(bars)
    scale = _BARS / max(max(count, expected) for _label, count, expected in bars)
    colour = ORANGE if measure.typed else SKY
    longest = max((number(count) for _label, count, _expected in bars), key=len)
    figures = Style(int(fitted_font(longest, 30, step - 4, _SMALLEST, bold=True).size))
    for position, (label, count, expected) in enumerate(bars):
        x, middle = left + position * step, left + (position + 0.5) * step
        if count:
            sheet.box((x + step * 0.12, floor - count * scale, x + step * 0.88, floor), colour)
        if isinstance(measure, Results):
            _dashes(sheet, x + 6, x + step - 6, floor - expected * scale)
        sheet.text(number(count), (middle, floor - max(count, expected) * scale - 9), figures, "ms")
        sheet.text(label, (middle, floor + 34), _PLAIN, "ms", room=step - 2, least=_SMALLEST)
    if isinstance(measure, Faces):
        _dashes(sheet, left, left + width, floor - bars[0][2] * scale)
    sheet.line((left, floor), (left + width, floor), GREY, 2)


def _height(player: PlayerLuck) -> int:
    return _NAME + _PANEL * ((len(player.measures) + 1) // 2)


def _in_one_row(player: PlayerLuck) -> PlayerLuck:
    return replace(player, measures=sorted(player.measures, key=lambda measure: -measure.sample)[:2])


def draw(luck: Luck) -> bytes:
    players = luck.players
    if sum(map(_height, players)) > _TALLEST:
        players = [_in_one_row(player) for player in players]
    sheet, top = Sheet(_WIDTH, _MARGIN + sum(map(_height, players)) + _KEY), _MARGIN - 10
    for player in players:
        sheet.text(owner_of(player), (_MARGIN, top), Style(44), "la", room=_WIDTH - 2 * _MARGIN, least=_SMALLEST)
        width = _PANEL_WIDTH if len(player.measures) > 1 else _WIDTH - 2 * _MARGIN
        for position, measure in enumerate(player.measures):
            row, column = divmod(position, 2)
            _panel(sheet, measure, _MARGIN + column * (_PANEL_WIDTH + _GAP), top + _NAME + row * _PANEL, width)
        top += _height(player)
    _dashes(sheet, _MARGIN, _MARGIN + 72, top + 30)
    sheet.text(_("What fair dice give on average"), (_MARGIN + 88, top + 28), _PLAIN, "lm")
    return sheet.png()
