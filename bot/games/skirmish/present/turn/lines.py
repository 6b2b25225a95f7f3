"""A run of a turn in a line or two an action, drawn from its entry alone. The digest and the log share it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.games.skirmish.play.rolls import AskedTest, replay
from bot.games.skirmish.play.turn_log import PLAYED, parts
from bot.games.skirmish.play.turn_steps import BY_HAND, RENUMBERED
from bot.games.skirmish.present.results import heading, verdict
from bot.games.skirmish.present.squads.applied import applied_lines
from bot.games.skirmish.present.squads.words import stored_name, stored_squad
from bot.games.skirmish.present.working import working
from bot.games.skirmish.rules.rolling import ranking
from bot.games.skirmish.rules.terrain import COVERS
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.verbs import NUMBERS, VERBS
from bot.i18n import Domain
from bot.markup import plain
from bot.present.views import describe
from bot.present.wording import minus
from bot.store.records import Event, Json
from bot.tabletop.present.words import distance

_ = Domain("digest")

COLOURS = ("🔵", "🟧")
"""The sides, as the map draws them."""

_CHOICES = {
    "first": _.lazy("The first action goes to {squad}."),
    "second": _.lazy("{squad}: leaves the first action to the enemy."),
    "let-go": _.lazy("{squad}: no reaction."),
    "blind": _.lazy("{squad}: nobody who could react sees it."),
    "pass": _.lazy("{squad}: no more actions this turn."),
}
_LOSSES = {
    "unable": _.lazy("can no longer do it"),
    "gone": _.lazy("the target is gone"),
    "unseen": _.lazy("the target is out of sight or range"),
    "nobody": _.lazy("nobody to fire at"),
    "short": _.lazy("falls short"),
}


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    model: Json | None = None
    """Whose doing it is. It then joins the line before, if that is the same unit's."""
    lead: str = ""
    """How it begins as a line of its own."""


def _named(model: Json) -> str:
    return f"**{stored_name(model)}**"


def _squad(entry: Json) -> str:
    return f"{COLOURS[entry['side']]} " + stored_squad(entry)


def stated_words(cover: int | None, bonus: object) -> str:
    """What a shot with no map takes its player's word for."""
    return "".join(f" · {each}" for each in ("" if cover is None else COVERS[cover], plain(str(bonus or ""))) if each)


def _declared(beat: Json, *, moves_later: bool) -> _Line:
    enemy = _named(beat["enemy"]) if "enemy" in beat else _("the nearest enemy")
    text = str(VERBS[beat["verb"]].told.format(name=_named(beat), enemy=enemy))
    if (place := beat.get("square") or plain(beat.get("note", ""))) and not moves_later:
        text += f" · 📍 {place}"
    if stated := beat.get("stated"):
        text += stated_words(stated["cover"], stated["bonus"])
    return _Line(f"{'↳ ' * beat['reaction']}{COLOURS[beat['side']]} {text}", beat)


def _tested(beat: Json, part: Event) -> Iterator[_Line]:
    data, (model, *others) = part.data, beat["models"]
    request = AskedTest.from_json(data).request
    lead = " → ".join(map(_named, (model, *others)))
    if beat["waiting"]:
        yield _Line(f"⏳ {heading(request)}", model, lead)
        return
    if request.test in ("initiative", "priority"):
        scores = replay(part).result.rolls[0].scores
        places = (f"{stored_name(beat['models'][seat])} {minus(scores[seat].total)}" for seat in ranking(scores))
        yield _Line(f"⏱️ {heading(request)}: {', '.join(places)}")
        return
    outcomes, harm = data["outcomes"][: request.repeats], applied_lines(data["applied"])
    totals = ", ".join(minus(int(total)) for total in data["totals"][: request.repeats])
    said = verdict(request, outcomes)[1]
    if request.test == "hit":
        said = "" if harm else str(verdict(request, outcomes)[0].name)
    yield _Line(" · ".join(filter(None, (f"🎲 {totals}", said))), model, lead)
    yield from (_Line(f"↳ {line}") for line in harm.splitlines())


def _lines(beat: Json, part: Event, later: Sequence[Json]) -> Iterator[_Line]:
    match beat["beat"]:
        case "began":
            yield _Line("🔔 **" + _("Turn {n}", n=int(beat["number"])) + "**")
        case "chose":
            yield _Line(str(_CHOICES[beat["what"]].format(squad=_squad(beat))))
        case "declared":
            moves = any(each["beat"] == "moved" and each["unit"] == beat["unit"] for each in later)
            yield _declared(beat, moves_later=moves)
        case "moved":
            yield _Line(f"{distance(beat['length'], beat['units'])} → {beat['square']}", beat, _named(beat))
        case "lost":
            yield _Line(f"✖️ {_LOSSES[beat['why']]}", beat, _named(beat))
        case "test":
            yield from _tested(beat, part)


def story_lines(event: Event) -> list[str]:
    found, told, last = list(parts(event)), list[str](), None
    if scenario := event.data.get("scenario"):
        told.append("⚔️ " + _("Scenario: {name}", name=SCENARIOS[scenario].name))
    if sent := event.data.get("sent"):
        told.append("📜 " + _("Orders sent by {squad}.", squad=_squad(sent)))
    for place, (beat, part) in enumerate(found):
        for line in _lines(beat, part, event.data["beats"][place:]):
            if line.model and line.lead and line.model["unit"] == last:
                told[-1] += f" · {line.text}"
            elif line.model and line.lead:
                told.append(f"{COLOURS[line.model['side']]} {line.lead} · {line.text}")
            else:
                told.append(line.text)
            last = line.model and line.model["unit"]
    return told


def _working(beat: Json, part: Event) -> str:
    if beat["beat"] == "moved":
        return f"👣 {_named(beat)}\n{describe(part)}"
    named = replace(part, user_id=int(part.data["user"]), data={**part.data, "models": beat["models"]})
    lines, result = [describe(named)], replay(part).result
    for number, shot in enumerate(result.rolls if len(result.rolls) > 1 else (), 1):
        lines.append(f"{number}. " + " · ".join(working(result.request, shot, brief=number > 1)))
    return "\n".join(lines)


def workings(event: Event) -> list[str]:
    """Each test and each move's dice in full."""
    return [_working(beat, part) for beat, part in parts(event) if "walk" in beat or beat["beat"] == "test"]


def renumbering(data: Json) -> str:
    return f"{NUMBERS[data['key']][0]}: {int(data['old'])} → **{int(data['value'])}**"


LOG_LINES = {
    PLAYED: lambda event: "\n".join(story_lines(event)),
    RENUMBERED: lambda event: "✏️ " + renumbering(event.data),
    BY_HAND: lambda _event: "➡️ " + _("The players now keep the turn themselves."),
}
