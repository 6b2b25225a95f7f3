"""A run of a turn in the log: one entry that lists its beats.

A test's beat holds what the entry of a single roll would, so the same code words it, verifies it and counts its luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import UNREADABLE
from bot.games.skirmish.play import rolls
from bot.games.skirmish.play.dice_attribution import roll_shares
from bot.games.skirmish.play.list_steps import name_entry, squad_entry, story
from bot.games.skirmish.play.rolls import AskedTest, Named
from bot.games.skirmish.play.walks import WALK, logged_walk, walk_notes
from bot.games.skirmish.rules.map.pieces import table_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import planned_path
from bot.games.skirmish.rules.turn.beats import Beat, Began, Chose, Declared, Lost, Moved, Tested
from bot.games.skirmish.rules.turn.needs import round_of
from bot.play.declarations import UNNAMED, Shares, divided
from bot.store.records import Event, Json
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import CENTIMETRES

PLAYED = "turn.played"

_ROUNDING_CM = 0.1


def _unit(skirmish: Skirmish, unit: Unit) -> Json:
    side = skirmish.side_of(unit)
    return {"unit": unit.id, "side": side, "user": skirmish.player(side), **name_entry(skirmish, unit)}


def side_entry(skirmish: Skirmish, side: int) -> Json:
    return {"side": side, "user": skirmish.player(side), **squad_entry(skirmish.squads[side])}


def entry_data(before: Skirmish, beats: Sequence[Beat]) -> Json:
    now = round_of(before)
    public = [
        _written(before, beat) for beat in beats if isinstance(beat, Began | Chose | Declared | Moved | Lost | Tested)
    ]
    data = {"turn": max(1, now.number), "beats": public}
    resumed = any(isinstance(beat, Tested) and beat.test.faces for beat in beats)
    return data | ({"follows": now.paused_in} if resumed else {})


def _written(skirmish: Skirmish, beat: Began | Chose | Declared | Moved | Lost | Tested) -> Json:
    match beat:
        case Began(number):
            return {"beat": "began", "number": number}
        case Chose(side, what):
            return {"beat": "chose", "what": what, **side_entry(skirmish, side)}
        case Declared(action, reaction):
            unit, enemy = skirmish.unit(action.unit), skirmish.unit(action.enemy)
            assert unit
            data: dict[str, object] = {
                "beat": "declared",
                "verb": action.verb,
                "reaction": reaction,
                **_unit(skirmish, unit),
            }
            if path := planned_path(skirmish, unit, action):
                data["square"] = square_name(table_of(skirmish), path[-1])
            if enemy:
                data["enemy"] = _unit(skirmish, enemy)
            if action.bonus or action.cover is not None:
                stated = {"bonus": str(action.bonus or ""), "cover": action.cover}
                data |= {"measured": True} if skirmish.tabletop else {"stated": stated}
            return data | ({"note": action.place} if action.place else {})
        case Moved(unit, move):
            table = table_of(skirmish)
            data = {"beat": "moved", **_unit(skirmish, unit), "square": square_name(table, move.path[-1])}
            data |= {"length": length(move.path), "units": table.units}
            for note in walk_notes(move):
                data |= {"walk": note.data, "dice": len(note.data["faces"])}
            return data
        case Lost(unit, why):
            return {"beat": "lost", "why": why, **_unit(skirmish, unit)}
        case Tested():
            return _test(beat, round_of(skirmish).paused_in)


def _test(beat: Tested, paused_in: int) -> Json:
    skirmish, test = beat.before, beat.test
    units = [unit for each in test.units if (unit := skirmish.unit(each))]
    own, other = [*(Named(unit.ref, unit.name) for unit in units), None][:2]
    side = skirmish.side_of(units[0])
    asked_test = AskedTest(
        test.request, unit=own, enemy=other, opponent=skirmish.player(1 - side), owner=skirmish.player(side)
    )
    data = {**asked_test.to_json(), **rolls.said(beat.result), "answers": list(test.answers), "user": asked_test.owner}
    if test.faces:
        data |= {"follows": paused_in, "earlier": list(test.faces)}
    if not beat.result.waiting:
        data["applied"] = story(skirmish, beat.after, beat.changes) | ({"notes": beat.notes} if beat.notes else {})
    models = [_unit(skirmish, unit) for unit in units]
    return {"beat": "test", "dice": beat.dice, "waiting": bool(beat.result.waiting), "models": models, "roll": data}


def parts(event: Event) -> Iterator[tuple[Json, Event]]:
    """Each beat, with an event that has only its dice and, for a test or a move's dice, its action and data."""
    start = 0
    for beat in event.data["beats"]:
        end = start + int(beat.get("dice", 0))
        action, data = WALK, beat.get("walk", {})
        if beat["beat"] == "test":
            action, data = rolls.PENDING if beat["waiting"] else rolls.FINISHED, beat["roll"]
        yield beat, replace(event, action=action, data=data, dice=event.dice[start:end])
        start = end


def _paused(previous: Event | None, part: Event) -> Event | None:
    """The test that this one goes on from."""
    if previous is None or previous.action != PLAYED or "follows" not in part.data:
        return None
    return [each for _beat, each in parts(previous)][-1]


def replays(event: Event, previous: Event | None) -> bool:
    """Whether each beat follows from its dice, and every die belongs to one."""
    try:
        found = list(parts(event))
        return sum(len(part.dice) for _beat, part in found) == len(event.dice) and all(
            rolls.replays(part, _paused(previous, part)) if beat["beat"] == "test" else _walks(beat, part)
            for beat, part in found
        )
    except UNREADABLE:
        return False


def _walks(beat: Json, part: Event) -> bool:
    if not part.data:
        return not part.dice
    gone = beat["length"] * CENTIMETRES[beat["units"]]
    used = [(6, face) for face in part.data["faces"]] == list(part.dice)
    return used and bool(gone <= logged_walk(part.data).covered + _ROUNDING_CM)


def shares(event: Event, previous: Event | None) -> Shares:
    """Each die is its model's player's, whoever set the turn going."""
    found = Shares()
    for beat, part in parts(event):
        if beat["beat"] != "test":
            found.dice.extend(divided(part, int(beat.get("user", event.user_id))))
            continue
        own, reacting = roll_shares(part, _paused(previous, part)), int(part.data["opponent_user"])
        found.dice.extend((reacting if owner == UNNAMED else owner, sides, face) for owner, sides, face in own.dice)
        found.results.extend(own.results)
    return found
