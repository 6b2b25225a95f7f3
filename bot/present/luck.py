"""The luck card: a verdict, each player's figures, and a chart of what came up against what fair dice would give."""

from dataclasses import replace

from bot.i18n import Domain, number, percent
from bot.markup import plain
from bot.play.declarations import AI, UNNAMED
from bot.play.luck import Faces, Luck, PlayerLuck, Results
from bot.present.card import Card, Field, Picture, Tone
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import GREY, INK, ORANGE, SKY, Style, fitted_font
from bot.present.log import name_of
from bot.rules.luck import FEW, Verdict

_ = Domain("record")

_WIDTH, _MARGIN, _GAP = 960, 32, 40
_PANEL_WIDTH = (_WIDTH - 2 * _MARGIN - _GAP) // 2
_NAME, _PANEL, _BARS, _KEY = 64, 290, 143, 64
_CLEAR = 16
"""Between the tallest bar and the row of counts, which so keeps clear of the dashed line."""
_SMALLEST = 14
_PLAIN = Style(32, bold=False)
_TALLEST = 1420
"""Discord shrinks a taller picture until a phone cannot read it."""


_ALARMS = (Verdict.VERY_UNUSUAL, Verdict.UNUSUAL)
_VERDICTS = {
    Verdict.TOO_FEW: _.lazy("Too few to tell."),
    Verdict.ORDINARY: _.lazy("Nothing unusual."),
    Verdict.UNUSUAL: _.lazy("Unusual."),
    Verdict.VERY_UNUSUAL: _.lazy("Very unusual."),
}


def _owner_of(player: PlayerLuck) -> str:
    if player.user_id == AI:
        return _("The AI")
    return _("The other side") if player.user_id == UNNAMED else name_of(player.user_id, player.name)


def _heading(measure: Faces | Results) -> str:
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
    sheet.text(_heading(measure), (left, top), Style(34, bold=False), "la", room=width, least=_SMALLEST)
    bars = _bars(measure)
    floor, step = top + 92 + _BARS, width / len(bars)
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
        sheet.text(number(count), (middle, floor - _BARS - _CLEAR), figures, "ms")
        sheet.text(label, (middle, floor + 34), _PLAIN, "ms", room=step - 2, least=_SMALLEST)
    if isinstance(measure, Faces):
        _dashes(sheet, left, left + width, floor - bars[0][2] * scale)
    sheet.line((left, floor), (left + width, floor), GREY, 2)


def _height(player: PlayerLuck) -> int:
    return _NAME + _PANEL * ((len(player.measures) + 1) // 2)


def _in_one_row(player: PlayerLuck) -> PlayerLuck:
    return replace(player, measures=sorted(player.measures, key=lambda measure: -measure.sample)[:2])


def _chart(luck: Luck) -> bytes:
    players = luck.players
    if sum(map(_height, players)) > _TALLEST:
        players = [_in_one_row(player) for player in players]
    sheet, top = Sheet(_WIDTH, _MARGIN + sum(map(_height, players)) + _KEY), _MARGIN - 10
    for player in players:
        sheet.text(_owner_of(player), (_MARGIN, top), Style(44), "la", room=_WIDTH - 2 * _MARGIN, least=_SMALLEST)
        width = _PANEL_WIDTH if len(player.measures) > 1 else _WIDTH - 2 * _MARGIN
        for position, measure in enumerate(player.measures):
            row, column = divmod(position, 2)
            _panel(sheet, measure, _MARGIN + column * (_PANEL_WIDTH + _GAP), top + _NAME + row * _PANEL, width)
        top += _height(player)
    _dashes(sheet, _MARGIN, _MARGIN + 72, top + 30)
    sheet.text(_("What fair dice give on average"), (_MARGIN + 88, top + 28), _PLAIN, "lm")
    return sheet.png()


def _figures(measure: Faces | Results) -> str:
    if isinstance(measure, Results):
        return _("{won} went well, against {expected} expected.", won=measure.won, expected=number(measure.expected))
    return _(
        "Average {average}, against {fair}.", average=number(measure.average, "0.00"), fair=number(measure.fair_average)
    )


def _reason(measure: Faces | Results, verdict: Verdict) -> str:
    least = min(measure.chances)
    if verdict in _ALARMS and least < measure.chances[0]:
        return _("Fair dice spread this unevenly {chance} of the time.", chance=percent(max(least, 1e-9)))
    return _("Fair dice stray at least this far {chance} of the time.", chance=percent(max(measure.chances[0], 1e-9)))


def _field(player: PlayerLuck, luck: Luck) -> Field:
    lines = []
    for measure in player.measures:
        verdict = luck.verdict(measure)
        mark = "⚠️ " if verdict in _ALARMS else ""
        lines.append(f"**{_heading(measure)}** · {mark}{_VERDICTS[verdict]}")
        lines.append(
            _figures(measure) if verdict is Verdict.TOO_FEW else f"{_figures(measure)} {_reason(measure, verdict)}"
        )
    return Field(plain(_owner_of(player)), "\n".join(lines))


def _alt(luck: Luck) -> str:
    rows = [
        f"{_owner_of(player)}, {_heading(measure)}: "
        + (_figures(measure) if isinstance(measure, Results) else ", ".join(map(str, measure.counts)) + ".")
        for player in luck.players
        for measure in player.measures
    ]
    alt = _("Bar charts of how often each face came up, from 1 upwards, and of results against expectation.")
    for row in rows:
        if len(alt) + len(row) < 1000:
            alt += f" {row}"
    return alt


def luck_card(luck: Luck, latest: int | None) -> Card:
    """`latest` is how many entries were read, if not all."""
    if not luck.players:
        return Card("🎲 " + _("No dice to judge yet"), _("Roll some d6 or d10 here, then ask again."))
    verdicts = {luck.verdict(measure) for player in luck.players for measure in player.measures}
    if verdicts.intersection(_ALARMS):
        title, tone = "⚠️ " + _("Some of this luck is unusual"), Tone.WARNING
        text = _(
            "That proves nothing by itself: up to 1 game in 20 looks unusual with fair dice. "
            "`/game export` gives the proof."
        )
    elif Verdict.ORDINARY in verdicts:
        title, tone = "🎲 " + _("Nothing unusual in these dice"), Tone.GOOD
        text = _("Good and bad runs like these are what fair dice do.")
    else:
        title, tone = "🎲 " + _("Too few dice to tell"), Tone.INFO
        text = _("With fewer than {few} dice each, almost anything is normal.", few=FEW)
    notes = [_("Each die counts for the side that it was rolled for, re-rolled and undone ones too.")]
    if luck.left_out:
        notes.append(_.ngettext("{n} other player is not shown.", "{n} other players are not shown.", luck.left_out))
    if latest:
        notes.append(_("Only the last {entries} entries are counted.", entries=latest))
    fields = [_field(player, luck) for player in luck.players]
    return Card(
        title, text, tone, fields, footer=" ".join(notes), picture=Picture("luck.png", _alt(luck), lambda: _chart(luck))
    )
