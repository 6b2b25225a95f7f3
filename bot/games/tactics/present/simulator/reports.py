"""What happened, a line for each action."""

from collections.abc import Iterable, Mapping, Sequence

from bot.games.tactics.present.simulator.words import CARD_REASONS, HEADQUARTERS, MOTIVES, where
from bot.games.tactics.present.working import tie_text
from bot.games.tactics.rules.cards import Effect, GameCard
from bot.games.tactics.rules.simulator.actions import Outcome, Report, Verb
from bot.games.tactics.rules.simulator.ai.reading import Motive
from bot.games.tactics.rules.simulator.requests import named
from bot.games.tactics.rules.simulator.state import label
from bot.i18n import Domain

_ = Domain("board")

Cards = Mapping[str, GameCard]

_MARKS = {Outcome.MISS: "💨", Outcome.HIT: "💥", Outcome.DESTROYED: "☠️", Outcome.SHOT_DOWN: "🔥"}


def report_line(report: Report, cards: Cards, *, ties: bool = False) -> str:
    """`ties` adds the dice that settled equal options, which only the log shows."""
    what = _attack(report, cards) if report.outcome in _MARKS else _deed(report, cards)
    says_it_all = report.why in (Motive.VICTORY, Motive.INTERCEPT)
    reasons = [None if says_it_all else CARD_REASONS.get(report.why_card), MOTIVES.get(report.why)]
    notes = [*(str(reason) for reason in reasons if reason), *map(tie_text, report.ties if ties else ())]
    if report.die and not report.need:
        what += f" 🎲 {report.die}"
    return f"{what} · *{'; '.join(notes)}*" if notes else what


def _values(report: Report, cards: Cards) -> dict[str, object]:
    return {
        "card": named(cards[report.card]),
        "other": named(cards[report.other]) if report.other else HEADQUARTERS[report.seat.other],
        "origin": label(report.origin) if report.origin else "",
        "target": where(report.target) if report.target else "",
        "cost": report.cost,
        "amount": report.amount,
    }


def _attack(report: Report, cards: Cards) -> str:
    verdict = {
        Outcome.MISS: _("Miss"),
        Outcome.HIT: _("Hit, −{n} life", n=report.amount),
        Outcome.DESTROYED: _("Destroyed"),
        Outcome.SHOT_DOWN: _("Shot down"),
    }[report.outcome]
    values = _values(report, cards)
    shooter = "{card} {origin}".format_map(values) if report.origin else _("{card} ({cost} AP)", **values)
    parts = [f"{_MARKS[report.outcome]} **{verdict}**", f"{shooter} → {values['other']} {values['target']}".strip()]
    if report.flak:
        parts.append(_("AA 🎲 {die}", die=report.flak))
    if report.need:
        parts.append(_("🎲 {die}, needed {need}", die=report.die, need=report.need))
    if report.rider:
        rider = named(cards[report.rider])
        lost, hurt = _("lost aboard: {card}", card=rider), _("bailed out with a wound: {card}", card=rider)
        parts.append(lost if report.rider_lost else hurt)
    return " · ".join(parts)


def _deed(report: Report, cards: Cards) -> str:
    values = _values(report, cards)
    match report.verb:
        case Verb.DEPLOY if report.other:
            return "🪖 " + _("Deployed aboard {other} at {target}: **{card}** ({cost} AP)", **values)
        case Verb.DEPLOY:
            return "🪖 " + _("Deployed at {target}: **{card}** ({cost} AP)", **values)
        case Verb.EQUIP:
            return "🧰 " + _("{card} ({cost} AP) for {other} {target}", **values)
        case Verb.MOVE:
            return "👣 {card} {origin} → {target}".format_map(values)
        case Verb.LOAD:
            return "🚚 " + _("{card} {origin} → aboard {other} {target}", **values)
        case Verb.UNLOAD:
            return "🚚 " + _("Unloaded from {other} {origin}: {card} → {target}", **values)
        case Verb.HOLD:
            return "🩸 " + _("Holding at {target}: {card}", **values)
        case Verb.MEND:
            return "🩹 " + _("{card} {origin} → {other} {target}: +{amount} life", **values)
    if report.origin:
        return "🪂 " + _("**{card}** ({cost} AP): {other} {origin} → {target}", **values)
    match cards[report.card].effect:
        case Effect.HINDER:
            return "🃏 " + _("**{card}** ({cost} AP): unit pinned, {other} {target}", **values)
        case Effect.REPAIR:
            return "🩹 " + _("**{card}** ({cost} AP): +{amount} life for {other} {target}", **values)
        case Effect.SUPPLY:
            return "🃏 " + _("**{card}** ({cost} AP): +{amount} AP", **values)
        case Effect.ACCURACY:
            return "🃏 " + _("**{card}** ({cost} AP): {amount} less to hit this turn", **values)
        case Effect.SPEED:
            return "🃏 " + _("**{card}** ({cost} AP): +{amount} move this turn", **values)
    return "🃏 " + _("Played **{card}** ({cost} AP)", **values)


def report_lines(reports: Iterable[Report], cards: Cards, *, ties: bool = False) -> list[str]:
    return [report_line(report, cards, ties=ties) for report in reports]


def fitted(lines: Sequence[str], room: int) -> list[str]:
    """As many of the lines as fit in so many characters, then a count of the rest."""
    if sum(len(line) + 1 for line in lines) <= room:
        return list(lines)
    kept, room = [], room - 40
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            break
        kept.append(line)
    return [*kept, _("…and {n} more", n=len(lines) - len(kept))]
