"""The luck chart: bars for what came up, and a dashed line for what fair dice would give."""

from dataclasses import replace

from PIL import Image, ImageDraw

from bot.i18n import Domain, number
from bot.play.dice_attribution import AI, UNNAMED
from bot.play.luck import Faces, Luck, PlayerLuck, Results
from bot.present import canvas
from bot.present.canvas import fitted_font, font
from bot.present.record.log import name_of

_ = Domain("record")

_WIDTH, _MARGIN, _GAP = 960, 32, 40
_PANEL_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_NAME, _PANEL, _BARS, _KEY = 64, 290, 150, 64
_SMALLEST = 14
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


def _dashes(pen: ImageDraw.ImageDraw, left: float, right: float, y: float) -> None:
    for x in range(int(left), int(right), 20):
        pen.line((x, y, min(x + 12, right), y), canvas.INK, 4)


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


def _panel(pen: ImageDraw.ImageDraw, measure: Faces | Results, left: int, top: int, width: int) -> None:
    pen.text((left, top), heading(measure), canvas.INK, fitted_font(heading(measure), 34, width, _SMALLEST))
    bars = _bars(measure)
    floor, step = top + 85 + _BARS, width / len(bars)
    scale = _BARS / max(max(count, expected) for _label, count, expected in bars)
    colour = canvas.ORANGE if measure.typed else canvas.SKY
    longest = max((number(count) for _label, count, _expected in bars), key=len)
    figures = fitted_font(longest, 30, step - 4, _SMALLEST, bold=True)
    for position, (label, count, expected) in enumerate(bars):
        x, middle = left + position * step, left + (position + 0.5) * step
        if count:
            pen.rectangle((x + step * 0.12, floor - count * scale, x + step * 0.88, floor), colour)
        if isinstance(measure, Results):
            _dashes(pen, x + 6, x + step - 6, floor - expected * scale)
        pen.text((middle, floor - max(count, expected) * scale - 9), number(count), canvas.INK, figures, "ms")
        pen.text((middle, floor + 34), label, canvas.INK, fitted_font(label, 32, step - 2, _SMALLEST), "ms")
    if isinstance(measure, Faces):
        _dashes(pen, left, left + width, floor - bars[0][2] * scale)
    pen.line((left, floor, left + width, floor), canvas.GREY, 2)


def _height(player: PlayerLuck) -> int:
    return _NAME + _PANEL * ((len(player.measures) + 1) // 2)


def _in_one_row(player: PlayerLuck) -> PlayerLuck:
    return replace(player, measures=sorted(player.measures, key=lambda measure: -measure.sample)[:2])


def draw(luck: Luck) -> bytes:
    players = luck.players
    if sum(map(_height, players)) > _TALLEST:
        players = [_in_one_row(player) for player in players]
    image = Image.new("RGB", (_WIDTH, _MARGIN + sum(map(_height, players)) + _KEY), canvas.PAPER)
    pen, top = ImageDraw.Draw(image), _MARGIN - 10
    for player in players:
        name = owner_of(player)
        pen.text((_MARGIN, top), name, canvas.INK, fitted_font(name, 44, _WIDTH - 2 * _MARGIN, _SMALLEST, bold=True))
        width = _PANEL_WIDTH if len(player.measures) > 1 else _WIDTH - 2 * _MARGIN
        for position, measure in enumerate(player.measures):
            row, column = divmod(position, 2)
            _panel(pen, measure, _MARGIN + column * (_PANEL_WIDTH + _GAP), top + _NAME + row * _PANEL, width)
        top += _height(player)
    _dashes(pen, _MARGIN, _MARGIN + 72, top + 30)
    pen.text((_MARGIN + 88, top + 28), _("What fair dice give on average"), canvas.INK, font(32), "lm")
    return canvas.png(image)
