"""The standings as a picture, at twice the width of a phone's screen."""

from collections.abc import Sequence

from bot.league.present import words
from bot.league.rules.season import Season
from bot.league.rules.standings import MEASURES, Line
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import GREY, INK, PAPER, WHITE, Style
from bot.present.wording import minus

_WIDTH, _MARGIN = 780, 24
_BANNER, _HEADINGS, _ROW = 128, 56, 58
_NAME_LEFT, _COLUMN = 96, 104
_OLIVE = "#46522F"
_MEDALS = {1: "#E8C14A", 2: "#C9CDD1", 3: "#D9A577"}


def standings_png(season: Season, lines: Sequence[Line], stage: str) -> bytes:
    measures, top = words.shown_measures(season), _BANNER + _HEADINGS
    sheet = Sheet(_WIDTH, top + _ROW * len(lines) + _MARGIN // 2)
    sheet.box((0, 0, _WIDTH, _BANNER), _OLIVE)
    sheet.text(season.name, (_MARGIN, 60), Style(46, WHITE), "ls", room=_WIDTH - 2 * _MARGIN)
    sheet.text(stage, (_MARGIN, 104), Style(30, PAPER, bold=False), "ls", room=_WIDTH - 2 * _MARGIN)
    rights = [_WIDTH - _MARGIN - _COLUMN * place for place in reversed(range(len(measures)))]
    for measure, right in zip(measures, rights, strict=True):
        sheet.text(str(words.HEADINGS[measure]), (right, top - 16), Style(28, GREY), "rs", room=_COLUMN - 8)
    for place, line in enumerate(lines):
        upper = top + _ROW * place
        middle, base, ink = upper + _ROW // 2, upper + 41, GREY if line.entrant.dropped else INK
        if place % 2 == 0:
            sheet.box((0, upper, _WIDTH, upper + _ROW - 1), WHITE)
        if line.wins and line.rank in _MEDALS:
            sheet.box((_MARGIN, middle - 24, _MARGIN + 48, middle + 24), _MEDALS[line.rank], radius=24)
        sheet.text(str(line.rank), (_MARGIN + 24, base - 1), Style(32, INK), "ms", room=60)
        name, room = Style(36, ink, bold=not line.entrant.dropped), rights[0] - _NAME_LEFT - 60
        sheet.text(words.bare_name(line.entrant), (_NAME_LEFT, base), name, "ls", room=room)
        for measure, right in zip(measures, rights, strict=True):
            style = Style(36, ink, bold=measure == MEASURES[season.order][0])
            sheet.text(minus(getattr(line, measure)), (right, base), style, "rs", room=_COLUMN - 8)
    return sheet.png()
