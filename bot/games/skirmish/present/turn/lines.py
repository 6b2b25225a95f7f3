"""The story of a run of a turn, drawn from its entry alone. The digest, the log and the export share it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.engine.rules import SEATS
from bot.games.skirmish.play.rolls import replay
from bot.games.skirmish.play.turn_log import PLAYED
from bot.games.skirmish.play.turn_steps import BY_HAND, RENUMBERED
from bot.games.skirmish.present.squads.words import stored_squad
from bot.games.skirmish.present.turn.casualties import by_unit, changes_of, fate, men_lost, named
from bot.games.skirmish.present.turn.sentences import (
    COLOURS,
    Sentence,
    aims_a_blast,
    sentences,
    squad_named,
    tested_for,
)
from bot.games.skirmish.present.working import working
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.verbs import NUMBERS
from bot.i18n import Domain
from bot.present.views import describe
from bot.store.records import Event, Json
from bot.tabletop.present.words import distance

_ = Domain("digest")

_TOLD_IN_FULL = 7
"""A story of more sentences is folded."""
_NEAR_BREAKING = 2
"""Losses."""


def _changes(beats: Sequence[Json]) -> dict[int, list[Json]]:
    return by_unit(change for beat in beats for change in changes_of(beat))


def _is_lost(changes: Sequence[Json]) -> bool:
    return fate(changes) == "out" or any(each["what"] == "fled" for each in changes)


def _losses(beats: Sequence[Json]) -> Iterator[str]:
    lost: tuple[list[str], list[str]] = ([], [])
    sides = {change["unit"]: _side_hit(beat, change) for beat in beats for change in changes_of(beat)}
    for unit, own in _changes(beats).items():
        if _is_lost(own):
            lost[sides[unit]].append(named(own[0]))
        elif men := men_lost(own):
            lost[sides[unit]].append(_.ngettext("{name} ({n} man)", "{name} ({n} men)", men, name=named(own[0])))
    if any(lost):
        yield "💀 " + _(
            "Losses: {units}", units=" ".join(f"{COLOURS[at]} {', '.join(lost[at])}" for at in SEATS if lost[at])
        )


def _side_hit(beat: Json, change: Json) -> int:
    """A passenger is not among the test's models, and is on its vehicle's side."""
    models = beat["models"]
    return int(next((each for each in models if each["unit"] == change["unit"]), models[-1])["side"])


def _morale(data: Json) -> Iterator[str]:
    applied = [beat["roll"].get("applied", {}) for beat in data["beats"] if beat["beat"] == "test"]
    beaten = {each["side"]: each for story in applied for each in story.get("beaten", ())}
    squads = [*(each for story in applied for each in story.get("due", ())), *data.get("squads", ())]
    for side, squad in sorted(({each["side"]: each for each in squads} | beaten).items()):
        name = squad_named(squad)
        if side in beaten:
            yield "🏁 " + _("{squad}: no units left", squad=name)
        elif (left := int(squad["break_point"]) - int(squad["losses"])) <= 0:
            yield "🚨 " + _("{squad}: at the break point", squad=name)
        elif left <= _NEAR_BREAKING:
            yield "⚠️ " + _.ngettext(
                "{squad}: {n} loss from breaking", "{squad}: {n} losses from breaking", left, squad=name
            )


def headlines(event: Event) -> list[str]:
    """The losses, the objective, and who is close to breaking."""
    data = event.data
    lines = list(_losses(data["beats"]))
    if "held" in data:
        counts = " ".join(f"{COLOURS[side]} {int(data['held'][side])}" for side in SEATS)
        lines.append("🎯 " + _("In the circle: {counts}", counts=counts))
    return [*lines, *_morale(data)]


def _clause(alike: Sequence[Sentence]) -> str:
    """Sentences that differ only in their subjects, as one."""
    subjects = {each.subject["unit"]: each.subject for each in alike if each.subject and "unit" in each.subject}
    return alike[0].of([named(each) for each in subjects.values()])


def _line(alike: Sequence[Sentence], text: str = "") -> str:
    first = alike[0]
    colour = COLOURS[first.subject["side"]] if first.subject else ""
    text = text or _clause(alike)
    return " ".join(filter(None, (colour, first.mark, text))) + "." * (bool(first.subject) and " · " not in text)


def _likeness(sentence: Sentence) -> object:
    """Equal for sentences that can be said as one."""
    if sentence.weight in ("shared", "plain") and sentence.subject:
        return sentence.subject["side"], sentence.of([""])
    return id(sentence)


def _grouped(told: Iterable[Sentence]) -> list[list[Sentence]]:
    """Each where the first of its like stood."""
    groups: dict[object, list[Sentence]] = {}
    for each in told:
        groups.setdefault(_likeness(each), []).append(each)
    return list(groups.values())


def _folded(told: Sequence[Sentence], lost: Container[int]) -> list[str]:
    """One turn's exchanges in their order, then a line a side for the routine of those who are still there."""
    told = [replace(each, text=each.brief or each.text) for each in told]
    lines = [_line(alike) for alike in _grouped(each for each in told if each.weight in ("event", "shared"))]
    routine = [(each, each.subject) for each in told if each.weight == "plain" and each.subject]
    for side in SEATS:
        if groups := _grouped(each for each, unit in routine if unit["side"] == side and unit["unit"] not in lost):
            lines.append(f"{COLOURS[side]} {'; '.join(map(_clause, groups))}.")
    return [*lines, *(_line([each]) for each in told if each.weight == "last")]


def _opening(data: Json) -> Iterator[str]:
    if scenario := data.get("scenario"):
        yield "⚔️ " + _("Scenario: {name}", name=SCENARIOS[scenario].name)
    if sent := data.get("sent"):
        yield "📜 " + _("Orders sent by {squad}.", squad=stored_squad(sent))


def first_roll_lines(event: Event) -> list[str]:
    """What a scenario's first entry tells besides its name and its turn."""
    return [_line([each]) for beat, _part, each in sentences(event) if each and beat["beat"] != "began"]


def story_lines(event: Event, *, stop: bool = True) -> list[str]:
    """Without `stop`, it does not say why a side's orders stopped."""
    told = [(beat, each) for beat, _part, each in sentences(event) if each and (stop or beat["beat"] != "stopped")]
    if sum(beat["beat"] != "stopped" for beat, _each in told) <= _TOLD_IN_FULL:
        runs = groupby((each for _beat, each in told), _likeness)
        return [*headlines(event), *_opening(event.data), *(_line(list(alike)) for _like, alike in runs)]
    lines, turn, begun = headlines(event), list[Sentence](), False
    lost = {unit for unit, own in _changes(event.data["beats"]).items() if _is_lost(own)}
    for beat, sentence in told:
        if beat["beat"] == "began":
            lines, turn, begun = [*lines, *_folded(turn, lost), _line([sentence])], [], True
        elif tested_for(beat) == "initiative" and sentence.weight == "aside" and sentence.subject and begun:
            lines[-1] += " · " + _("initiative: {side}", side=COLOURS[sentence.subject["side"]])
        else:
            turn.append(sentence)
    return [*lines, *_folded(turn, lost)]


def _dice(beat: Json, part: Event, later: Sequence[Json]) -> Iterator[str]:
    if "walk" in beat:
        yield describe(part)
    elif beat["beat"] == "swerved" and part.dice:
        yield "> 🎲 " + " ".join(f"[{face}]" for _sides, face in part.dice) + f" = {distance(int(beat['cm']), 'cm')}"
    elif "drift" in beat:
        cm, hour = map(int, beat["drift"])
        yield "> 🎲 " + _("Our ruling: it drifts [{cm}] cm, in direction [{hour}] of a clock face.", cm=cm, hour=hour)
    elif aims_a_blast(beat, later):
        result = replay(part).result
        yield from working(result.request, result.rolls[0])
    elif beat["beat"] == "test":
        yield describe(replace(part, user_id=int(part.data["user"]), data={**part.data, "models": beat["models"]}))
        result = replay(part).result
        for number, shot in enumerate(result.rolls if len(result.rolls) > 1 else (), 1):
            yield f"{number}. " + " · ".join(working(result.request, shot, brief=number > 1))


def workings(event: Event) -> list[str]:
    """Each beat in its order, with nothing folded and with its dice."""
    beats, found = event.data["beats"], []
    for place, (beat, part, sentence) in enumerate(sentences(event), 1):
        lines = [_line([sentence]) if sentence else "", *_dice(beat, part, beats[place:])]
        found.append("\n".join(filter(None, lines)))
    return [each for each in found if each]


def renumbering(data: Json) -> str:
    return f"{NUMBERS[data['key']][0]}: {int(data['old'])} → **{int(data['value'])}**"


LOG_LINES = {
    PLAYED: lambda event: "\n".join(story_lines(event)),
    RENUMBERED: lambda event: "✏️ " + renumbering(event.data),
    BY_HAND: lambda _event: "➡️ " + _("The players now keep the turn themselves."),
}
