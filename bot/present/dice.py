"""A dice expression's roll, its odds and its line in the log."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from bot.i18n import Domain, number, percent
from bot.markup import clip, plain
from bot.play.loose import MAX_LISTED
from bot.present.card import Button, Card, Tone
from bot.rules.dice.chances import Chances
from bot.rules.dice.expression import Expression, Rolled, Staged, Thrown
from bot.rules.dice.notation import parse_logged
from bot.store.records import Event

_ = Domain("dice")

_BARS = 21
_BAR_WIDTH = 10
_LOOKS = {None: ("🎲", Tone.NEUTRAL), True: ("✅", Tone.GOOD), False: ("❌", Tone.BAD)}


def roll_text(rolled: Rolled) -> tuple[str, str]:
    """The verdict, and the dice behind it."""
    expression = rolled.expression
    if listed := len(rolled.faces) <= MAX_LISTED:
        text = f"`{expression.canonical}`\n{_working(rolled)}"
    else:
        text = "\n".join(map(_summary, rolled.throws))
        if len(rolled.throws) > 1 or expression.bonus:
            text += f"\n`{replace(expression, stages=())}` = **{rolled.hits}**"
    for staged in rolled.stages:
        text += "\n" + _stage(staged, listed=listed)
    if expression.goal:
        text += "\n" + _("Scored {total}, needed `{goal}`", total=rolled.total, goal=expression.goal)
    return _verdict(expression, rolled.total), text


def roll_card(rolled: Rolled, label: str, seq: int) -> Card:
    expression = rolled.expression
    verdict, text = roll_text(rolled)
    mark, tone = _LOOKS[rolled.passed]
    notes = [_("Roll {n}", n=seq)]
    if rolled.typed:
        notes.append(_("Dice typed in, not rolled by the bot"))
    return Card(
        f"{mark} {verdict}",
        "\n".join([*_unused(expression), text] if expression.doubtful else [text, *_unused(expression)]),
        tone,
        author=label,
        footer=" · ".join(notes),
        rows=[[Button(_("Roll again"), "dice.again", (seq,), emoji="🎲")]],
    )


def _unused(expression: Expression) -> list[str]:
    """A line that names, in full, the words that were not used. It is a warning if they look like dice."""
    if not expression.unused:
        return []
    note = _("“{comment}” was read as a comment and changes nothing", comment=plain(expression.unused))
    return [f"⚠️ {note}" if expression.doubtful else f"*{note}*"]


def _verdict(expression: Expression, total: int) -> str:
    score = _("Total {n}", n=total)
    if expression.stages:
        score = _.ngettext("{n} hit gets through", "{n} hits get through", total)
    elif expression.counts_hits and total >= 0:
        score = _.ngettext("{n} hit", "{n} hits", total)
    if expression.goal is None:
        return score
    return (_("Passed") if expression.goal(total) else _("Failed")) + " · " + score


def _working(rolled: Rolled) -> str:
    parts = []
    for throw in rolled.throws:
        factor = throw.pool.factor
        part = _faces(throw) if abs(factor) == 1 else f"({_faces(throw)}) × {abs(factor)}"
        parts.append(("− " if factor < 0 else "+ ") + part)
    if bonus := rolled.expression.bonus:
        parts.append(f"− {-bonus}" if bonus < 0 else f"+ {bonus}")
    return f"{' '.join(parts).removeprefix('+ ')} = **{rolled.hits}**"


def _stage(staged: Staged, *, listed: bool) -> str:
    stage, thrown = staged
    name = _("Saves on `{target}`", target=stage.test) if stage.saves else _("Then `{target}`", target=stage.test)
    if not thrown.faces:
        return _("{stage}: nothing to roll", stage=name)
    if stage.saves:
        outcome = _("saved: {saved}, not saved: **{left}**", saved=thrown.value, left=staged.left)
    else:
        outcome = f"**{staged.left}**"
    return f"{name}: {_faces(thrown)} → {outcome}" if listed else f"{name}: {outcome}\n{_summary(thrown)}"


def _faces(throw: Thrown) -> str:
    hits, shown = throw.pool.hits, []
    if not (hits or throw.dropped or throw.replaced):
        return f"[{'] ['.join(map(str, throw.faces))}]"
    for place, face in enumerate(throw.faces):
        text = f"~~{face}~~" if place in throw.dropped else f"**{face}**✓" if hits and hits(face) else str(face)
        shown.append(f"[~~{throw.replaced[place]}~~ → {text}]" if place in throw.replaced else f"[{text}]")
    return " ".join(shown)


def _summary(throw: Thrown) -> str:
    pool = throw.pool
    lines = [f"`{pool}` → **{throw.value * pool.factor}**"]
    if pool.sides <= 12:
        tally = sorted(Counter(throw.faces).items())
        lines.append(" · ".join(f"[{face}] ×{n}{'✓' if pool.hits and pool.hits(face) else ''}" for face, n in tally))
    else:
        mean = number(sum(throw.faces) / pool.count)
        lines.append(
            _("Lowest {low}, highest {high}, average {mean}", low=min(throw.faces), high=max(throw.faces), mean=mean)
        )
    if throw.replaced:
        lines.append(_.ngettext("{n} die was re-rolled.", "{n} dice were re-rolled.", len(throw.replaced)))
    return "\n".join(lines)


def describe(event: Event) -> str:
    data = event.data
    expression = parse_logged(data["expression"])
    line = f"🎲 `{expression}` → **{_verdict(expression, int(data['total']))}**"
    if 0 < len(faces := data.get("faces", ())) <= MAX_LISTED:
        line += f" [{' '.join(str(int(face)) for face in faces)}]"
    notes = [plain(data["label"]), _("Dice typed in, not rolled by the bot") if data["typed"] else ""]
    return " · ".join(filter(None, [line, *notes]))


def odds_card(expression: Expression, odds: Chances) -> Card:
    lines = _unused(expression)
    if expression.goal:
        passing = odds.of(filter(expression.goal, odds.ways))
        lines.append(_("**Passed {passed}** · Failed {failed}", passed=percent(passing), failed=percent(1 - passing)))
    lines.append(
        _(
            "Average {mean}, from {low} to {high}",
            mean=number(float(odds.mean), "#,##0.##"),
            low=min(odds.ways),
            high=max(odds.ways),
        )
    )
    bands = _bands(odds)
    tallest = max(ways for _name, ways in bands)
    table = [(_("Hits") if expression.counts_hits else _("Total"), "", _("Chance"), _("Or more"))]
    left = odds.out_of
    for name, ways in bands:
        bar = "█" * ((2 * _BAR_WIDTH * ways + tallest) // (2 * tallest)) or "▏"
        table.append((name, bar, percent(Fraction(ways, odds.out_of)), percent(Fraction(left, odds.out_of))))
        left -= ways
    first, _bar, third, fourth = (max(map(len, column)) for column in zip(*table, strict=True))
    rows = (f"{a:>{first}} {b:<{_BAR_WIDTH}} {c:>{third}} {d:>{fourth}}" for a, b, c, d in table)
    return Card(
        "📊 " + _("Odds of {roll}", roll=plain(clip(str(expression), 100))),
        "\n".join([*lines, "```", *rows, "```"]),
        Tone.INFO,
    )


def _bands(odds: Chances) -> list[tuple[str, int]]:
    """A row for each total or, with too many, for each run of totals. Each unlikely tail becomes one row."""
    totals = list(odds.ways)
    groups = [[total] for total in totals]
    if len(totals) > _BARS:
        start, end = _tail(odds, totals), len(totals) - _tail(odds, totals[::-1])
        middle = totals[start:end]
        size = max(1, -(-len(middle) // (_BARS - 2)))
        groups = [totals[:start], *(middle[at : at + size] for at in range(0, len(middle), size)), totals[end:]]
    return [
        (str(group[0]) if len(group) == 1 else f"{group[0]}…{group[-1]}", sum(odds.ways[total] for total in group))
        for group in groups
        if group
    ]


def _tail(odds: Chances, totals: list[int]) -> int:
    """How many of these totals, from the first, come to under half a percent."""
    left = odds.out_of // 200
    for count, total in enumerate(totals):
        if (left := left - odds.ways[total]) < 0:
            return count
    return 0
