"""The luck card: a verdict, and each player's figures in words."""

from bot.i18n import Domain, number, percent
from bot.markup import plain
from bot.play.luck import Faces, Luck, PlayerLuck, Results
from bot.present.card import Card, Field, Picture, Tone
from bot.present.record.luck_chart import draw, heading, owner_of
from bot.rules.luck import FEW, Verdict

_ = Domain("record")

_ALARMS = (Verdict.VERY_UNUSUAL, Verdict.UNUSUAL)
_VERDICTS = {
    Verdict.TOO_FEW: _.lazy("Too few to tell."),
    Verdict.ORDINARY: _.lazy("Nothing unusual."),
    Verdict.UNUSUAL: _.lazy("Unusual."),
    Verdict.VERY_UNUSUAL: _.lazy("Very unusual."),
}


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
        lines.append(f"**{heading(measure)}** · {mark}{_VERDICTS[verdict]}")
        lines.append(
            _figures(measure) if verdict is Verdict.TOO_FEW else f"{_figures(measure)} {_reason(measure, verdict)}"
        )
    return Field(plain(owner_of(player)), "\n".join(lines))


def _alt(luck: Luck) -> str:
    rows = [
        f"{owner_of(player)}, {heading(measure)}: "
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
        title, text, tone, fields, footer=" ".join(notes), picture=Picture("luck.png", _alt(luck), lambda: draw(luck))
    )
