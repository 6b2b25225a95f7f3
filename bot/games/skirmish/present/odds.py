"""Exact odds, with a bar for each outcome."""

from collections import Counter
from fractions import Fraction

from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.present.map.measured import measured_lines
from bot.games.skirmish.present.results import byline, heading, outcome_of
from bot.games.skirmish.present.working import hand_line, notes, side_name
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import passing, plan_of
from bot.games.skirmish.rules.modifiers import Modifier
from bot.games.skirmish.rules.odds import Odds, worst_of
from bot.games.skirmish.rules.request import Request
from bot.i18n import Domain, Listed, number, percent
from bot.present.card import Card, Field, Tone
from bot.present.wording import minus

_ = Domain("skirmish")

WIDTH = 10
MAX_ROWS = 16


def bar(chance: Fraction) -> str:
    """A bar of `WIDTH` cells. Rounding never makes it look empty or full unless the chance is 0 or 1."""
    filled = "█" * min(round(chance * WIDTH), WIDTH - (chance < 1)) or "▏" * (chance > 0)
    return f"`{filled.ljust(WIDTH, '░')}`"


def _bars(request: Request, chances: Odds) -> list[str]:
    return [f"{bar(chance)} {outcome_of(request, key).name} **{percent(chance)}**" for key, chance in chances.items()]


def _distances(chances: Odds) -> list[str]:
    """Each distance or, when they are many, each run of distances; and the chance of getting at least that far."""
    spread = [(int(key), chance) for key, chance in chances.items()]
    step = -(-len(spread) // MAX_ROWS)
    runs = [spread[start : start + step] for start in range(0, len(spread), step)]
    sums = [sum((chance for _distance, chance in run), Fraction(0)) for run in runs]
    lines, reach = [], Fraction(1)
    for run, chance in zip(runs, sums, strict=True):
        span = "–".join(map(str, dict.fromkeys((run[0][0], run[-1][0]))))
        lines.append(f"{bar(chance / max(sums))} {span} cm **{percent(chance)}** · ≥ {percent(reach)}")
        reach -= chance
    mean = number(float(sum(distance * chance for distance, chance in spread)))
    return [*lines, _("On average {mean} cm. ≥ is the chance of getting at least that far.", mean=mean)]


def _grants(modifiers: tuple[Modifier, ...]) -> Listed:
    counts = Counter(str(modifier.name) for modifier in modifiers)
    return Listed(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def setup_lines(request: Request) -> list[str]:
    """What will be rolled."""
    test, hands, lines = TESTS[request.test], plan_of(request).hands, []
    if test.reads_total:
        return [_("Total: **{total}**", total=minus(request.total or 0))]
    for seat, hand in enumerate(hands):
        if not (line := hand_line(hand, terms_first=test.gives_distance)):
            continue
        if test.family == "check":
            needed, high = passing(request)
            line += f" {'≥' if high else '≤'} {needed}"
        lines.append(f"{side_name(request, seat)}: {line}" if len(hands) > 1 else line)
        if hand.rerolls:
            lines.append(_("Re-rolls: {reasons}", reasons=_grants(hand.rerolls)))
        if hand.forced:
            lines.append(_("Forced re-rolls: {reasons}", reasons=_grants(hand.forced)))
    return lines


def odds_card(order: Order, chances: Odds) -> Card:
    request, fields = order.request, []
    moving = TESTS[request.test].gives_distance and not plan_of(request).barred
    lines = _distances(chances) if moving else _bars(request, chances)
    if request.repeats > 1:
        lines.insert(0, _("For each shot:") if request.shots else _("For each model:"))
        name = _("Heaviest result of the {count} rolls", count=request.repeats)
        fields.append(Field(name, "\n".join(_bars(request, worst_of(chances, request.repeats)))))
    text = "\n".join([*lines, "", *setup_lines(request), *notes(request), *measured_lines(order)]).strip()
    return Card(f"📊 {heading(request)} · " + _("Odds"), text, Tone.INFO, fields, byline(order))
