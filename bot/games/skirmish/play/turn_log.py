"""A run of a turn in the log: one entry that lists its beats.

A test's beat holds what the entry of a single roll would, so the same code words it, verifies it and counts its luck.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import cos, dist, sin, tau

from bot.games.skirmish.play import rolls
from bot.games.skirmish.play.dice_attribution import roll_shares
from bot.games.skirmish.play.list_steps import name_entry, squad_entry, story
from bot.games.skirmish.play.rolls import AskedTest, Named
from bot.games.skirmish.play.walks import WALK, logged_walk, walk_notes
from bot.games.skirmish.rules.map.pieces import table_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import planned_path
from bot.games.skirmish.rules.turn.beats import (
    Beat,
    Began,
    Blasted,
    Changed,
    Chose,
    Declared,
    Lost,
    Moved,
    Overridden,
    Skipped,
    Stopped,
    Swerved,
    Tested,
)
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import in_objective, objective_of
from bot.games.skirmish.rules.turn.shelling import DRIFT_SIDES, HOURS
from bot.games.skirmish.rules.turn.state import Action
from bot.play.declarations import UNNAMED, Shares, divided
from bot.store.records import Event, Json
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.measures import length, nearest_on_table
from bot.tabletop.rules.model import CENTIMETRES, Tabletop

PLAYED = "turn.played"

_ROUNDING_CM = 0.1


def _unit(skirmish: Skirmish, unit: Unit) -> Json:
    side = skirmish.side_of(unit)
    return {"unit": unit.id, "side": side, "user": skirmish.player(side), **name_entry(skirmish, unit)}


def side_entry(skirmish: Skirmish, side: int) -> Json:
    return {"side": side, "user": skirmish.player(side), **squad_entry(skirmish.squads[side])}


def entry_data(before: Skirmish, beats: Sequence[Beat]) -> Json:
    now, public = round_of(before), []
    skirmish, actions = before, {each.unit: each for each in now.declared}
    for beat in beats:
        if isinstance(beat, Declared):
            actions[beat.action.unit] = beat.action
        if not isinstance(beat, Skipped):
            public.append(_written(skirmish, beat, actions, now.paused_in))
        if isinstance(beat, Tested | Moved):
            skirmish = beat.after if isinstance(beat, Tested) else beat.move.skirmish
    data = {"turn": max(1, now.number), "beats": public, **({} if before.tabletop else {"no_map": True})}
    turn_ended = now.number and any(isinstance(beat, Began) for beat in beats)
    last_turn = public and 0 < now.numbers.turns <= now.number
    data |= _standing(before, skirmish, in_full=bool(turn_ended or last_turn))
    resumed = any(isinstance(beat, Tested) and beat.test.faces for beat in beats)
    return data | ({"follows": now.paused_in} if resumed else {})


def joined(first: Json, second: Json) -> Json:
    """The data of two runs, one after the other, as one entry's."""
    squads = {each["side"]: each for each in (*first.get("squads", ()), *second.get("squads", ()))}
    data = {**second, **first, "beats": [*first["beats"], *second["beats"]]}
    return (
        data
        | {key: second[key] for key in ("held",) if key in second}
        | ({"squads": [*squads.values()]} if squads else {})
    )


def _standing(before: Skirmish, after: Skirmish, *, in_full: bool) -> Json:
    """How the objective and the squads' morale stand: all of it, or only what has changed."""
    data: dict[str, object] = {}
    if objective := objective_of(after):
        held = in_objective(after, objective)
        if in_full or held != in_objective(before, objective):
            data["held"] = list(held)
    squads = [
        {**side_entry(after, side), "losses": squad.losses, "break_point": squad.break_point}
        for side, squad in enumerate(after.squads)
        if squad.losses and squad.active and (in_full or squad.losses > before.squads[side].losses)
    ]
    return data | ({"squads": squads} if squads else {})


def _written(skirmish: Skirmish, beat: Beat, actions: Mapping[int, Action], paused_in: int) -> Json:
    """`actions` has each unit's latest."""
    match beat:
        case Began(number):
            return {"beat": "began", "number": number}
        case Chose(side, what):
            return {"beat": "chose", "what": what, **side_entry(skirmish, side)}
        case Stopped(side, why):
            return {"beat": "stopped", "why": why, **side_entry(skirmish, side)}
        case Declared(action, reaction):
            return {"beat": "declared", "reaction": reaction, **_declared(skirmish, action)}
        case Overridden(ordered, done, why):
            return {"beat": "overridden", "why": why, "dropped": done is None, **_action(skirmish, ordered)}
        case Moved(unit):
            return {"beat": "moved", **_unit(skirmish, unit), **_move(skirmish, beat, actions.get(unit.id))}
        case Changed(unit, what):
            return {"beat": "changed", "what": what, **_unit(skirmish, unit)}
        case Blasted(unit):
            return {"beat": "blasted", **_unit(skirmish, unit), **_blast(skirmish, beat, actions.get(unit.id))}
        case Swerved(unit, cm, faces, into):
            data = {"beat": "swerved", **_unit(skirmish, unit), "cm": cm, "dice": len(faces)}
            data |= {"into": _unit(skirmish, into)} if isinstance(into, Unit) else {"terrain": into} if into else {}
            return data | ({} if skirmish.tabletop else {"by_hand": True})
        case Lost(unit, why):
            return {"beat": "lost", "why": why, **_unit(skirmish, unit)}
        case Tested():
            return _test(beat, paused_in)
        case Skipped():
            raise ValueError("a skipped order is secret")


def _action(skirmish: Skirmish, action: Action) -> Json:
    """Who does what to whom. Its route is left out."""
    unit, enemy = skirmish.unit(action.unit), skirmish.unit(action.enemy)
    assert unit
    return {"verb": action.verb, **_unit(skirmish, unit), **({"enemy": _unit(skirmish, enemy)} if enemy else {})}


def _declared(skirmish: Skirmish, action: Action) -> Json:
    data, unit = dict(_action(skirmish, action)), skirmish.unit(action.unit)
    if unit and (path := planned_path(skirmish, unit, action)):
        data["square"] = square_name(table_of(skirmish), path[-1])
    if action.at and skirmish.tabletop:
        data["at"] = square_name(table_of(skirmish), action.at)
    if action.bonus or action.cover is not None:
        stated = {"bonus": str(action.bonus or ""), "cover": action.cover}
        data |= {"measured": True} if skirmish.tabletop else {"stated": stated}
    return data | ({"note": action.place} if action.place else {})


def _move(skirmish: Skirmish, beat: Moved, action: Action | None) -> Json:
    table, path = table_of(skirmish), beat.move.path
    data: dict[str, object] = {"square": square_name(table, path[-1]), "length": length(path), "units": table.units}
    data |= {"forced": True} if beat.forced else {"verb": action.verb} if action else {}
    for note in walk_notes(beat.move):
        data |= {"walk": note.data, "dice": len(note.data["faces"])}
    return data


def _blast(skirmish: Skirmish, beat: Blasted, action: Action | None) -> Json:
    data: dict[str, object] = {"radius": beat.radius_cm, "dice": beat.dice}
    data["caught"] = [_unit(skirmish, unit) for unit in beat.caught]
    if action:
        data |= _action(skirmish, action)
    if beat.drift:
        data["drift"] = list(beat.drift)
    if beat.aimed and beat.landed:
        table = table_of(skirmish)
        data |= {
            "aimed": list(beat.aimed),
            "landed": list(beat.landed),
            "table": [table.width, table.height, table.units],
        }
        data |= {"at": square_name(table, beat.aimed), "square": square_name(table, beat.landed)}
    return data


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
    written = {"beat": "test", "dice": beat.dice, "waiting": bool(beat.result.waiting), "roll": data}
    if test.request.test == "aim" and test.then and (meant := skirmish.unit(test.then.enemy)):
        written["enemy"] = _unit(skirmish, meant)
    return written | {"models": [_unit(skirmish, unit) for unit in units]}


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
    return [each for beat, each in parts(previous) if beat["beat"] == "test"][-1]


def replays(event: Event, previous: Event | None) -> bool:
    """Whether each beat follows from its dice, and every die belongs to one."""
    found = list(parts(event))
    return sum(int(beat.get("dice", 0)) for beat, _part in found) == len(event.dice) and all(
        _follows(beat, part, previous) for beat, part in found
    )


def _follows(beat: Json, part: Event, previous: Event | None) -> bool:
    match beat["beat"]:
        case "test":
            # With `applied`, dice may be left over. That is so only if some picked who was hit.
            lots = "lots" in part.data.get("applied", {}).get("notes", ())
            data = {key: value for key, value in part.data.items() if lots or key != "applied"}
            return rolls.replays(replace(part, data=data), _paused(previous, part))
        case "blasted":
            return _drifts(beat, part)
        case "swerved" if part.dice:
            return [sides for sides, _face in part.dice] == [6, 6] and beat["cm"] == sum(face for _, face in part.dice)
    return _walks(beat, part)


def _drifts(beat: Json, part: Event) -> bool:
    """Whether it lands where its dice say, or as near there as the table allows."""
    cm, hour = drift = beat.get("drift", (0, 0))
    if list(part.dice) != (list(zip((DRIFT_SIDES, HOURS), drift, strict=True)) if "drift" in beat else []):
        return False
    if "landed" not in beat:
        return True
    table, (x, y), angle = Tabletop(*beat["table"]), beat["aimed"], tau * hour / HOURS
    far = table.from_cm(cm)
    return dist(beat["landed"], nearest_on_table(table, (x + far * sin(angle), y - far * cos(angle)))) <= _ROUNDING_CM


def _walks(beat: Json, part: Event) -> bool:
    if not part.data:
        return not part.dice
    gone = beat["length"] * CENTIMETRES[beat["units"]]
    used = [(6, face) for face in part.data["faces"]] == list(part.dice)
    return used and bool(gone <= logged_walk(part.data).covered + _ROUNDING_CM)


def is_friendly_fire(beat: Json) -> bool:
    """Of a test's beat."""
    sides = [model["side"] for model in beat["models"]]
    return beat["roll"]["request"]["test"] in ("hit", "blast") and sides[1:] == sides[:1]


def shares(event: Event, previous: Event | None) -> Shares:
    """Each die is its model's player's, whoever set the turn going."""
    found = Shares()
    for beat, part in parts(event):
        if beat["beat"] != "test":
            found.dice.extend(divided(part, int(beat.get("user", event.user_id))))
            continue
        own, reacting = roll_shares(part, _paused(previous, part)), int(part.data["opponent_user"])
        found.dice.extend((reacting if owner == UNNAMED else owner, sides, face) for owner, sides, face in own.dice)
        if not is_friendly_fire(beat):  # Its harm is no luck for the roller.
            found.results.extend(own.results)
    return found
