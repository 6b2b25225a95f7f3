"""The battle report in words: what its picture says, and its account turn by turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.bots import BOT_LEVELS, BOT_NAMES
from bot.engine.rules import SEATS
from bot.i18n import Domain, Listed, percent
from bot.markup import clip, is_person, tidy
from bot.play.report import Report, Turn
from bot.play.reporter import Loss
from bot.present.log import name_of
from bot.present.wording import capital

_ = Domain("report")

MOST_TOLD = 8
"""Turns with a line of their own. The others are summed up between them."""
_NAME, _LOSS, _SWING = 28, 64, 130


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    player: str
    """Empty if the side goes by its player's name, or has none."""
    toll: str
    won: bool


@dataclass(frozen=True, slots=True)
class Highlight:
    heading: str
    headline: str
    detail: str


@dataclass(frozen=True, slots=True)
class Summary:
    """All the words of the picture. None is Markdown."""

    kicker: str
    title: str
    verdict: str
    how: str
    sides: Sequence[Side]
    highlights: Sequence[Highlight]

    def side_lines(self) -> Iterator[str]:
        for side in self.sides:
            who = f"{side.name} ({side.player})" if side.player else side.name
            yield f"{who} · {side.toll}" if side.toll else who

    def lines(self) -> Iterator[str]:
        yield f"{self.verdict}. {self.how}".strip()
        yield from self.side_lines()
        yield from (f"{each.heading}: {each.headline}. {each.detail}" for each in self.highlights)


Cleaner = Callable[[str], str]


def _player(report: Report, seat: int) -> str:
    user = (*report.game.seats, None, None)[seat]
    if level := BOT_LEVELS.get(user):
        return str(BOT_NAMES[level])
    if user is None:
        return _("The AI") if seat and report.reporter.against_ai else ""
    return report.names.get(user, "") if is_person(user) else name_of(user, "")


def _named_sides(report: Report, clean: Cleaner) -> list[tuple[str, str]]:
    """Each side's name, and its player's. The two sides never have one name."""
    players = [clean(_player(report, seat)) for seat in SEATS]
    own = [clean(str(each)) for each in report.reporter.sides(report.game.state)]
    numbered = [_("Side {n}", n=seat + 1) for seat in SEATS]
    choices = ([own[seat] or players[seat] or numbered[seat] for seat in SEATS], players, numbered)
    names = next(each for each in choices if all(each) and clip(each[0], _NAME) != clip(each[1], _NAME))
    return [(clip(name, _NAME), player * (player != name)) for name, player in zip(names, players, strict=True)]


def _verdict(report: Report, names: Sequence[str]) -> tuple[str, str]:
    game, winner = report.game, report.winner
    if (result := game.result) is None:
        return (_("It ended with no winner") if game.closed_at else _("Still being played")), ""
    said = _("Draw") if winner is None else _("Winner: {side}", side=names[winner])
    points = [each.points for each in result.seats]
    if None not in points:
        said += " · {}–{}".format(*(points[::-1] if winner else points))
    why = "conceded" if report.conceded else game.ending.why if game.ending else None
    if why is None:
        return said, str(report.reporter.how_it_ended(game.state))
    return said, {
        "conceded": _("The other side conceded."),
        "recorded": _("Recorded by the players."),
        "objective": _("Decided by the objective."),
        "turn-limit": _("Decided at the turn limit."),
    }[why]


def _highlights(report: Report, names: Sequence[str], clean: Cleaner) -> Iterator[Highlight]:
    if swing := report.swing:
        detail = " ".join(_loss_sentences(swing.losses, names, 3, clean))
        detail = detail if len(detail) <= _SWING else _in_sum([swing], names)
        heading = _("The swing") if report.winner is not None else _("The biggest swing")
        yield Highlight(heading, _("Turn {n}", n=swing.number), detail)
    if report.unlikeliest:
        turn, roll = report.unlikeliest
        chance = percent(roll.chance)
        headline = {
            "success": _("{chance} chance of success", chance=chance),
            "failure": _("{chance} chance of failure", chance=chance),
            "or-more": _("{chance} chance of this or more", chance=chance),
            "or-fewer": _("{chance} chance of this or less", chance=chance),
        }[roll.reading]
        whose = [] if roll.seat is None else [names[roll.seat]]
        detail = " · ".join([_("Turn {n}", n=turn), *whose, clip(clean(str(roll.what)), 160)])
        yield Highlight(_("The unlikeliest roll"), headline, detail)


def summary(report: Report, clean: Cleaner = tidy) -> Summary:
    """`clean` is given whatever may hold a player's text."""
    reporter, state = report.reporter, report.game.state
    named = _named_sides(report, clean)
    names = [name for name, _player in named]
    tolls = [reporter.toll(state, seat, report.lost(seat)) for seat in SEATS]
    sides = [
        Side(name, player, _("Lost {toll}", toll=toll) if toll else "", seat == report.winner)
        for seat, ((name, player), toll) in enumerate(zip(named, tolls, strict=True))
    ]
    length = [_.ngettext("{n} turn", "{n} turns", report.length)] if report.length else []
    return Summary(
        " · ".join([_("Battle report"), *length]),
        capital(clip(clean(str(reporter.title(state))), 80)),
        *_verdict(report, names),
        sides,
        [*_highlights(report, names, clean)],
    )


def _loss_sentences(losses: Sequence[Loss], names: Sequence[str], most: int, clean: Cleaner = tidy) -> Iterator[str]:
    for seat in SEATS:
        own = sorted((each for each in losses if each.seat == seat), key=lambda each: -each.count)
        shown = own if len(own) <= most + 1 else own[:most]
        units = [clip(clean(str(each)), _LOSS) or "?" for each in shown]
        if more := sum(each.count for each in own[len(shown) :]):
            units.append(_("{n} more", n=more))
        if units:
            yield _("{side} lost {units}.", side=names[seat], units=Listed(units))


def _span(first: int, last: int) -> str:
    if not last:
        return _("Before the first turn")
    return _("Turn {n}", n=first) if first == last else _("Turns {first}–{last}", first=first, last=last)


def _in_sum(turns: Sequence[Turn], names: Sequence[str]) -> str:
    harm = [sum(turn.harm(seat) for turn in turns) for seat in SEATS]
    if not any(harm):
        return _("No losses.")
    return _("Losses: {sides}.", sides=", ".join(f"{names[seat]} {harm[seat]}" for seat in SEATS))


def account(report: Report, most: int = 4) -> list[tuple[str, str]]:
    """A heading and a line for each of the heaviest turns, and for each run between them. `most` is units named."""
    names, swing = [name for name, _player in _named_sides(report, tidy)], report.swing
    eventful = [turn for turn in report.turns if turn.losses or turn.remarks]
    heaviest = sorted(eventful, key=lambda turn: (turn is not swing, -turn.harm(0) - turn.harm(1)))[:MOST_TOLD]
    told, lines, untold = {turn.number for turn in heaviest}, [], 1
    between: list[Turn] = []
    for is_told, run in groupby(eventful, lambda turn: turn.number in told):
        if not is_told:
            between = [*run]
            continue
        for turn in run:
            if untold < turn.number:
                lines.append((_span(untold, turn.number - 1), _in_sum(between, names)))
            said = [*_loss_sentences(turn.losses, names, most), *(tidy(str(each)) for each in turn.remarks[:most])]
            lines.append((_span(turn.number, turn.number), " ".join(said)))
            untold, between = turn.number + 1, []
    if untold <= report.length and (lines or not report.undated):
        lines.append((_span(untold, report.length), _in_sum(between, names)))
    if report.undated:
        lines.append((_("Turn not known"), " ".join(_loss_sentences(report.undated, names, most))))
    return lines
