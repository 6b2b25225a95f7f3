"""Tests in the channel's log. The verdict is the stored one: what was said at the time."""

from contextlib import suppress

from bot.errors import UNREADABLE
from bot.games.skirmish.play.roll_steps import WITHDRAWN
from bot.games.skirmish.play.rolls import CALL, FINISHED, PENDING, AskedTest, replay, roller, said
from bot.games.skirmish.present.results import byline, first_by_name, heading, model_names, verdict, winning
from bot.games.skirmish.present.squads.applied import applied_lines
from bot.games.skirmish.present.squads.words import stored_name
from bot.games.skirmish.present.working import doubts, effect_lines, working
from bot.games.skirmish.rules.catalogue import TESTS
from bot.i18n import Domain
from bot.markup import mention, plain
from bot.present.wording import minus
from bot.store.records import Event

_ = Domain("skirmish")


def _titled(title: str, asked_test: AskedTest) -> str:
    return " · ".join(filter(None, (title, plain(byline(asked_test)))))


def _names(event: Event, asked_test: AskedTest) -> list[str]:
    """A test of a kept turn names all its models."""
    return [stored_name(model) for model in event.data.get("models", ())] or model_names(asked_test)


def _finished(event: Event) -> str:
    data, asked_test = event.data, AskedTest.from_json(event.data)
    repeats = asked_test.request.repeats
    title = verdict(asked_test.request, data["outcomes"][:repeats])[1]
    detail = [_("Totals: {totals}", totals=", ".join(minus(int(total)) for total in data["totals"][:repeats]))]
    with suppress(*UNREADABLE):
        rolled = replay(event)
        if repeats == 1 and said(rolled.result) == {key: data[key] for key in ("outcomes", "totals")}:
            (only,) = rolled.result.rolls
            detail = [
                *working(asked_test.request, only, rolled.players, names=_names(event, asked_test)),
                *effect_lines(only),
            ]
            if won := winning(rolled) or first_by_name(asked_test.request, only, _names(event, asked_test)):
                title, detail = won[0], [won[1], *detail]
    lines = [_titled(title, asked_test), *detail, *(doubts(asked_test.measured) if asked_test.measured else ())]
    if (owner := asked_test.owner or roller(event)) != event.user_id and not TESTS[asked_test.request.test].opposed:
        lines.append(_("{player}'s roll", player=mention(owner)))
    if asked_test.typed:
        lines.append("✍️ " + _("These dice were typed in, not rolled by the bot."))
    if data.get("timed_out"):
        lines.append("⏰ " + _("Nobody chose in time, so the bot spent the re-rolls."))
    if "applied" in data:
        lines.append(applied_lines(data["applied"]))
    return "\n".join(filter(None, lines))


def _pending(event: Event) -> str:
    rolled = replay(event)
    request, choice = rolled.asked_test.request, rolled.result.waiting
    title = _titled(f"⏳ {heading(request)} · " + _("Re-roll?"), rolled.asked_test)
    names = _names(event, rolled.asked_test)
    return "\n".join([title, *(working(request, choice.standing, rolled.players, names=names) if choice else ())])


def _call(event: Event) -> str:
    asked_test = AskedTest.from_json(event.data)
    return _titled(f"⚔️ {heading(asked_test.request)} · " + _("Waiting for the other side"), asked_test)


def withdrawal(event: Event) -> str:
    return "↩️ " + _("Withdrew the challenge of roll {n}.", n=int(event.data["seq"]))


LOG_LINES = {FINISHED: _finished, PENDING: _pending, CALL: _call, WITHDRAWN: withdrawal}
