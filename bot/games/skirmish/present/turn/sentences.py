"""A sentence for each beat of a logged turn, and how much it matters to the story.

A sentence that several units can share has a plural. None has a full stop, since it may become a clause.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from bot.games.skirmish.play.rolls import AskedTest, replay
from bot.games.skirmish.play.turn_log import is_friendly_fire, parts
from bot.games.skirmish.present.results import heading, verdict
from bot.games.skirmish.present.squads.words import stored_title
from bot.games.skirmish.present.turn.casualties import by_unit, casualties, changes_of, fate, named
from bot.games.skirmish.rules.rolling import ranking
from bot.games.skirmish.rules.terrain import COVERS, TERRAINS, cover_dice
from bot.games.skirmish.rules.turn.beats import Loss, Marker, Override, Stop
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain, Listed, Text
from bot.markup import mention, plain
from bot.store.records import Event, Json
from bot.tabletop.present.words import distance

_ = Domain("digest")

COLOURS = ("🔵", "🟧")
"""The sides, as the map draws them."""

Weight = Literal["event", "shared", "plain", "aside", "last"]
"""In a long story an event has its own line, a shared one has a line with its like, the plain ones of a side have one
line between them, an aside is left out, and what the turn now waits on comes last."""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: Text | str
    """A `Text` still lacks the `{name}` of its subject."""
    weight: Weight = "event"
    subject: Json | None = None
    """The unit or the side that it is about."""
    brief: Text | None = None
    """What a long story says in its place."""
    mark: str = ""
    """Put before it."""

    def of(self, names: Sequence[str]) -> str:
        """Said of these units."""
        return self.text if isinstance(self.text, str) else str(self.text.format(name=Listed(names), n=len(names)))


_CHOICES = {
    "first": _.lazy("{squad}: takes the first action"),
    "second": _.lazy("{squad}: leaves the first action to the enemy"),
    "let-go": _.lazy("{squad}: no reaction"),
    "blind": _.lazy("{squad}: nobody who could react sees it"),
    "pass": _.lazy("{squad}: no more actions this turn"),
}
_STOPS: Mapping[Stop, Text] = {
    "impossible": _.lazy("An order cannot be carried out"),
    "unordered": _.lazy("Only units without orders are left"),
    "leader": _.lazy("The leader is under attack"),
    "attacked": _.lazy("A unit is under attack"),
    "always": _.lazy("There is a chance to react"),
    "rerolls": _.lazy("There is a re-roll to choose"),
    "initiative": _.lazy("The orders leave open who acts first"),
    "by-hand": _.lazy("The next order is rolled by hand"),
}
_MOVES = _.lazy_ngettext("{name} moves", "{name} move", 1)
_NO_TARGET = _.lazy_ngettext("{name} has no target", "{name} have no target", 1)
_NEW_TARGET = _.lazy_ngettext("{name} switches target", "{name} switch targets", 1)
_SPARES_A_FRIEND = _.lazy_ngettext("{name} will not fire past a friend", "{name} will not fire past a friend", 1)
_CANNOT = _.lazy_ngettext("{name} cannot carry out the order", "{name} cannot carry out their orders", 1)
_DEEDS = {
    "move": _MOVES,
    "move-shoot": _MOVES,
    "run": _.lazy_ngettext("{name} runs", "{name} run", 1),
    "rally": _.lazy_ngettext("{name} rallies", "{name} rally", 1),
    "hide": _.lazy_ngettext("{name} hides", "{name} hide", 1),
    "reload": _.lazy_ngettext("{name} reloads", "{name} reload", 1),
    "stand": _.lazy_ngettext("{name} stands up", "{name} stand up", 1),
    "prone": _.lazy_ngettext("{name} goes prone", "{name} go prone", 1),
    "wait": _.lazy_ngettext("{name} waits", "{name} wait", 1),
    "board": _.lazy_ngettext("{name} climbs aboard", "{name} climb aboard", 1),
    "dismount": _.lazy_ngettext("{name} dismounts", "{name} dismount", 1),
}
_MARKERS: Mapping[Marker, Text] = {
    "emptied": _.lazy_ngettext("{name} has an empty weapon", "{name} have empty weapons", 1),
    "spent": _.lazy_ngettext("{name} has used up that weapon", "{name} have used up those weapons", 1),
    "reloaded": _DEEDS["reload"],
    "prone": _DEEDS["prone"],
    "stood": _DEEDS["stand"],
    "boarded": _DEEDS["board"],
    "dismounted": _DEEDS["dismount"],
    "bailed": _.lazy_ngettext("{name} bails out", "{name} bail out", 1),
    "recovered": _.lazy_ngettext("{name} rallies its crew", "{name} rally their crews", 1),
}
_LOSSES: Mapping[Loss, Text] = {
    "unable": _.lazy_ngettext("{name} is stopped by fire", "{name} are stopped by fire", 1),
    "gone": _.lazy_ngettext("{name} has no target left", "{name} have no target left", 1),
    "unseen": _.lazy_ngettext("{name} loses sight of the target", "{name} lose sight of their targets", 1),
    "nobody": _NO_TARGET,
    "friend": _SPARES_A_FRIEND,
    "short": _.lazy_ngettext("{name} falls short", "{name} fall short", 1),
}
_OVERRIDES: Mapping[Override, Text] = {
    "shaken": _.lazy_ngettext("{name} has to rally", "{name} have to rally", 1),
    "empty": _.lazy_ngettext("{name} has to reload", "{name} have to reload", 1),
    "prone": _.lazy_ngettext("{name} has to stand up", "{name} have to stand up", 1),
    "target": _NEW_TARGET,
    "friend": _SPARES_A_FRIEND,
    "arrived": _.lazy_ngettext("{name} holds position", "{name} hold position", 1),
    "needless": _.lazy_ngettext("{name} skips a needless order", "{name} skip needless orders", 1),
    "stranded": _CANNOT,
    "impossible": _CANNOT,
    "reacted": _.lazy_ngettext("{name} spends the action on a reaction", "{name} spend their actions on reactions", 1),
    "fallen": _.lazy_ngettext("{name} falls before acting", "{name} fall before acting", 1),
    "late": _.lazy_ngettext("{name} gets no chance to act", "{name} get no chance to act", 1),
}
_SAID_BY_OVERRIDE = {"shaken": "rally", "empty": "reload", "prone": "stand"}
_IN_TERRAIN = {
    "barricade": _.lazy("behind a barricade"),
    "wood": _.lazy("in a wood"),
    "bunker": _.lazy("in a bunker"),
    "crops": _.lazy("in the crops"),
    "vegetation": _.lazy("in the scrub"),
    "building": _.lazy("in a building"),
    "wall": _.lazy("behind a wall"),
    "ruins": _.lazy("in the ruins"),
    "sandbags": _.lazy("behind sandbags"),
    "hedge": _.lazy("behind a hedge"),
    "rough": _.lazy("in rough ground"),
    "rocky": _.lazy("among rocks"),
    "motorcycle": _.lazy("behind a motorcycle"),
    "armoured-vehicle": _.lazy("behind armour"),
    "soft-vehicle": _.lazy("behind a vehicle"),
}
_IN_COVER = (_.lazy("in the open"), _.lazy("in light cover"), _.lazy("in medium cover"), _.lazy("in heavy cover"))
_MISSES = _.lazy_ngettext("{name} misses {enemy} {cover}", "{name} miss {enemy} {cover}", 1)
_HITS = {
    "out": _.lazy("{name} takes out {enemy} {cover}"),
    "wounded": _.lazy("{name} wounds {enemy} {cover}"),
    "shaken": _.lazy("{name} shakes {enemy} {cover}"),
}
_MARKS = {"out": "💀", "wounded": "🩸", "shaken": "😵"}
_CHECKS: Mapping[tuple[str, str], tuple[Text, Weight]] = {
    ("aim", "passed"): (_.lazy("{name} fires clear of {enemy}"), "aside"),
    ("aim", "failed"): (_.lazy("{name} has {enemy} in the line of fire"), "aside"),
    ("strategy", "passed"): (_.lazy("{name} picks out {enemy}"), "aside"),
    ("strategy", "failed"): (
        _.lazy_ngettext("{name} hesitates and does not fire", "{name} hesitate and do not fire", 1),
        "plain",
    ),
    ("spot", "passed"): (_.lazy("{name} spots {enemy}"), "event"),
    ("spot", "failed"): (_.lazy_ngettext("{name} fails to spot {enemy}", "{name} fail to spot {enemy}", 1), "shared"),
    ("comms", "passed"): (_.lazy("{name} locates {enemy} for indirect fire"), "event"),
    ("comms", "failed"): (_.lazy("{name} fails to call in {enemy}"), "event"),
    ("first-aid", "passed"): (_.lazy("{name} patches up {enemy}"), "event"),
    ("first-aid", "failed"): (_.lazy("{name} treats {enemy} in vain"), "event"),
    ("courage", "passed"): (_.lazy("{name} dares to close with {enemy}"), "aside"),
    ("courage", "failed"): (_.lazy("{name} does not dare to assault {enemy}"), "event"),
    ("ram", "passed"): (_.lazy("{name} charges at {enemy} to ram"), "event"),
    ("ram", "failed"): (_.lazy("{name} does not dare to ram {enemy}"), "event"),
    ("riding", "passed"): (_.lazy("{name} stays in the saddle"), "event"),
    ("riding", "failed"): (_.lazy("{name} crashes, and is out of action"), "event"),
    ("nerves", "passed"): (_.lazy("{name}: the crew keeps its nerve"), "event"),
    ("nerves", "failed"): (_.lazy("{name}: the crew loses its nerve, and is shaken"), "event"),
    ("morale", "passed"): (_.lazy_ngettext("{name} stands firm", "{name} stand firm", 1), "plain"),
    ("morale", "failed"): (_.lazy_ngettext("{name} flees", "{name} flee", 1), "shared"),
}
_OF_AN_ACTION = ("moved", "changed", "lost", "blasted", "test")
_NOT_ITS_ACTION = ("initiative", "priority", "morale", "nerves", "riding", "collision", "move")


def squad_named(entry: Json) -> str:
    return f"**{plain(title)}**" if (title := stored_title(entry)) else mention(int(entry["user"]))


def stated_words(cover: int | None, bonus: object) -> str:
    """What a shot with no map takes its player's word for."""
    return "".join(f" · {each}" for each in ("" if cover is None else COVERS[cover], plain(str(bonus or ""))) if each)


def stop_reason(beat: Json) -> str:
    return f"{_STOPS[beat['why']]}."


def tested_for(beat: Json) -> str:
    """Empty for any other beat."""
    return str(beat["roll"]["request"]["test"]) if beat["beat"] == "test" else ""


def _subject(beat: Json) -> Json:
    return beat["models"][0] if beat["beat"] == "test" else beat


def aims_a_blast(beat: Json, later: Sequence[Json]) -> bool:
    """Whether it is a roll to hit that only says whether a blast is on target."""
    following = next((each for each in later if each["beat"] != "changed"), None)
    return tested_for(beat) == "hit" and bool(following and following["beat"] == "blasted")


def _warning() -> str:
    return "⚠️ **" + _("Friendly fire!") + "**"


def _declared(beat: Json, *, pending: bool) -> Sentence:
    """An action that the rest of the entry says nothing of."""
    enemy = named(beat["enemy"]) if "enemy" in beat else beat.get("at") or _("the nearest enemy")
    text = str(VERBS[beat["verb"]].told.format(name=named(beat), enemy=enemy))
    if place := beat.get("square") or plain(beat.get("note", "")):
        text += f" · 📍 {place}"
    if stated := beat.get("stated"):
        text += stated_words(stated["cover"], stated["bonus"])
    routine = beat["verb"] in _DEEDS and not pending
    brief = _DEEDS[beat["verb"]] if routine and not place else None
    return Sentence(text, "last" if pending else "plain" if routine else "event", beat, brief, "↳" * beat["reaction"])


def _moved(beat: Json, later: Sequence[Json]) -> Sentence:
    verb = beat.get("verb", "move")
    if not round(beat["length"], 1):
        return Sentence(_.lazy_ngettext("{name} makes no headway", "{name} make no headway", 1), "plain", beat)
    if beat.get("forced"):
        return Sentence(_.lazy("{name} ends up in {square}", square=beat["square"]), "aside", beat)
    text = _.lazy("{name} runs {far} to {square}") if verb == "run" else _.lazy("{name} moves {far} to {square}")
    text = text.format(far=distance(beat["length"], beat["units"]), square=beat["square"])
    if verb not in ("move", "run") and any(each.get("why") != "nobody" for each in _sequel(beat, later)):
        return Sentence(text, "aside", beat)  # What it moved for follows.
    return Sentence(text, "plain", beat, _DEEDS["run" if verb == "run" else "move"])


def _swerved(beat: Json) -> Sentence:
    far = distance(int(beat["cm"]), "cm")
    if "into" in beat:
        text = _.lazy("{name} runs out of control and crashes into {other}", other=named(beat["into"]))
    elif "terrain" in beat:
        text = _.lazy("{name} runs out of control and crashes ({terrain})", terrain=TERRAINS[beat["terrain"]].name)
    elif beat.get("by_hand"):
        text = _.lazy(
            "{name} runs out of control: move it {far} straight on, and `/roll collision` if it hits anything", far=far
        )
    else:
        text = _.lazy("{name} runs out of control for {far}", far=far)
    return Sentence(text, "event", beat)


def _blasted(beat: Json, later: Sequence[Json]) -> Sentence:
    """With what the blast table then did."""
    tests = [each for each in takewhile(lambda each: tested_for(each) == "blast", later) if not each["waiting"]]
    target = named(beat["enemy"]) if "enemy" in beat else beat.get("at", "")
    text = (
        _.lazy("{name} throws a grenade at {target}")
        if beat.get("verb") == "grenade"
        else _.lazy("{name} fires on {target}")
    )
    said = str(text.format(name=named(beat), target=target))
    if "drift" in beat and beat.get("square") != beat.get("at"):
        said = _("{shot}, and it lands in {square}", shot=said, square=beat["square"])
    harm = casualties(change for each in tests for change in changes_of(each))
    own = any(is_friendly_fire(each) and changes_of(each) for each in tests)
    return Sentence(f"{said}: {harm or _('nobody is hurt')}", "event", beat, mark=_warning() if own else "💥")


def _shot(beat: Json, earlier: Sequence[Json]) -> Sentence:
    (model, enemy), data, changes = beat["models"], beat["roll"], changes_of(beat)
    cover = data["request"].get("cover")
    where = _IN_TERRAIN.get(cover) or _IN_COVER[cover_dice(cover)]
    if friendly := is_friendly_fire(beat):
        meant = next((each.get("enemy") for each in reversed(earlier) if tested_for(each) == "aim"), None)
        where = _.lazy("while firing at {enemy}", enemy=named(meant)) if meant else _.lazy("by mistake")
    units = by_unit(changes)
    blow = fate(units[enemy["unit"]]) if list(units) == [enemy["unit"]] else ""
    weight: Weight = "event"
    on_foot = data["request"].get("target", "infantry") == "infantry"
    if blow:
        text = _HITS[blow] if on_foot or blow != "out" else _.lazy("{name} knocks out {enemy} {cover}")
    elif harm := casualties(changes, enemy["unit"]):
        text = _.lazy("{name} hits {enemy} {cover}: {harm}", harm=harm)
    elif friendly:
        text = _.lazy("{name} narrowly misses {enemy} {cover}")
    elif on_foot:
        text, weight = _MISSES, "shared"
    else:
        text = _.lazy_ngettext("{name} does no damage to {enemy} {cover}", "{name} do no damage to {enemy} {cover}", 1)
        weight = "shared"
    mark = _warning() if friendly else _MARKS.get(blow, "💥" if weight == "event" else "")
    return Sentence(text.format(enemy=named(enemy), cover=str(where)), weight, model, mark=mark)


def _order_of(beat: Json, part: Event) -> list[Json]:
    return [beat["models"][seat] for seat in ranking(replay(part).result.rolls[0].scores)]


def _tested(beat: Json, part: Event, earlier: Sequence[Json], later: Sequence[Json]) -> Sentence:
    test, data, (model, *others) = tested_for(beat), beat["roll"], beat["models"]
    enemy = named(others[0]) if others else _("the target")
    if beat["waiting"]:
        title = heading(AskedTest.from_json(data).request)
        return Sentence(_.lazy("{name}: a re-roll is awaited ({test})", test=title), "last", model, mark="⏳")
    outcome = data["outcomes"][0]
    match test:
        case "initiative":
            winner = model if outcome == "won" else others[0]
            return Sentence(_.lazy("{name} wins the initiative"), "aside", winner)
        case "priority":
            first, *rest = _order_of(beat, part)
            return Sentence(_.lazy("{name} acts before {others}", others=str(Listed(map(named, rest)))), "aside", first)
        case "hit" if aims_a_blast(beat, later):
            text = _.lazy("{name} is off target") if outcome == "miss" else _.lazy("{name} is on target")
            return Sentence(text, "aside", model)
        case "hit":
            return _shot(beat, earlier)
        case "melee" | "tank-assault":
            harm = casualties(changes_of(beat)) or _("nobody is hurt")
            return Sentence(_.lazy("{name} assaults {enemy}: {harm}", enemy=enemy, harm=harm), "event", model, mark="⚔️")
        case "collision":
            harm = casualties(changes_of(beat), model["unit"]) or _("no damage")
            return Sentence(_.lazy("{name} comes out of the crash: {harm}", harm=harm), "event", model)
        case "move" if outcome.isdigit():
            return Sentence(_.lazy("{name} can move {far}", far=distance(int(outcome), "cm")), "event", model)
    if known := _CHECKS.get((test, outcome)):
        return Sentence(
            known[0].format(enemy=enemy), known[1], model, mark="🏳️" * ((test, outcome) == ("morale", "failed"))
        )
    return Sentence(f"{named(model)}: {verdict(AskedTest.from_json(data).request, [outcome])[1]}", "event", model)


def _lost(beat: Json, earlier: Sequence[Json]) -> Sentence:
    """A long story leaves out the fallen, and a shot at nobody in particular that ended a move."""
    own = [each for each in earlier if each.get("unit") == beat["unit"]]
    hits = [change for each in earlier for change in changes_of(each) if change["unit"] == beat["unit"]]
    if fate(hits) == "out":
        return Sentence(_OVERRIDES["fallen"], "aside", beat)
    moved = beat["why"] == "nobody" and bool(own) and own[-1]["beat"] == "moved"
    return Sentence(_LOSSES[beat["why"]], "aside" if moved else "plain", beat)


def _overridden(beat: Json, later: Sequence[Json]) -> Sentence:
    """A long story leaves it out if the action that took its place came to nothing, and says that."""
    why = beat["why"]
    text = _NO_TARGET if why == "target" and beat["dropped"] else _OVERRIDES[why]
    in_vain = any(each["beat"] == "lost" for each in _sequel(beat, later))
    return Sentence(text, "aside" if why == "fallen" or in_vain else "plain", beat)


def _sentence(beat: Json, part: Event, earlier: Sequence[Json], later: Sequence[Json]) -> Sentence | None:
    """None for a beat that another's sentence tells."""
    match beat["beat"]:
        case "began":
            return Sentence(f"**{_('Turn {n}', n=int(beat['number']))}**", mark="🔔")
        case "chose":
            return Sentence(str(_CHOICES[beat["what"]].format(squad=squad_named(beat))), "aside", beat)
        case "stopped":
            said = _("{squad}: the orders stop here", squad=squad_named(beat))
            return Sentence(f"{said}. {_STOPS[beat['why']]}", "last", beat, mark="⏸️")
        case "declared":
            pending = all(each["beat"] in ("declared", "overridden", "stopped") for each in later)
            return None if _is_told(beat, earlier, later) else _declared(beat, pending=pending)
        case "overridden":
            return _overridden(beat, later)
        case "moved":
            return _moved(beat, later)
        case "changed":
            return Sentence(_MARKERS[beat["what"]], "aside" if beat["what"] == "spent" else "plain", beat)
        case "lost":
            return _lost(beat, earlier)
        case "swerved":
            return _swerved(beat)
        case "blasted":
            return _blasted(beat, later)
        case "test" if tested_for(beat) == "blast" and not beat["waiting"] and _after_its_blast(earlier):
            return None
        case "test" if tested_for(beat) == "blast" and not beat["waiting"]:
            harm = casualties(changes_of(beat)) or _("nobody is hurt")
            return Sentence(_("The blast: {harm}", harm=harm), mark=_warning() if is_friendly_fire(beat) else "💥")
    return _tested(beat, part, earlier, later)


def _after_its_blast(earlier: Sequence[Json]) -> bool:
    return next((each["beat"] for each in reversed(earlier) if tested_for(each) != "blast"), "") == "blasted"


def _sequel(beat: Json, later: Sequence[Json]) -> Iterator[Json]:
    """The later beats of this unit's action."""
    for each in takewhile(lambda each: each["beat"] != "began", later):
        own = each["beat"] in _OF_AN_ACTION and _subject(each)["unit"] == beat["unit"]
        if own and tested_for(each) not in _NOT_ITS_ACTION and not each.get("forced"):
            yield each


def _is_told(declared: Json, earlier: Sequence[Json], later: Sequence[Json]) -> bool:
    """Whether other beats say what became of it."""
    last = earlier[-1] if earlier else {"beat": ""}
    if last["beat"] == "overridden" and _SAID_BY_OVERRIDE.get(last["why"]) == declared["verb"] and not last["dropped"]:
        return True
    return "note" not in declared and any(_sequel(declared, later))


def _ends_in_a_swerve(beat: Json, later: Sequence[Json]) -> bool:
    """Whether it is the move of a vehicle that loses control later in the turn, and so must keep its place."""
    moves = beat["beat"] in ("moved", "declared") and VERBS[beat.get("verb", "move")].stride and not beat.get("forced")
    this_turn = takewhile(lambda each: each["beat"] != "began", later if moves else ())
    return any(each["beat"] == "swerved" and each["unit"] == beat["unit"] for each in this_turn)


def sentences(event: Event) -> Iterator[tuple[Json, Event, Sentence | None]]:
    """Each beat, its own dice as `parts` gives them, and its sentence."""
    beats = event.data["beats"]
    for place, (beat, part) in enumerate(parts(event)):
        later = beats[place + 1 :]
        sentence = _sentence(beat, part, beats[:place], later)
        if sentence and sentence.weight == "plain" and _ends_in_a_swerve(beat, later):
            sentence = replace(sentence, weight="event")
        yield beat, part, sentence
