"""A move's dice in the log: written as a note on the map's entry, and read back to be shown and verified."""

from pydantic import TypeAdapter

from bot.games.skirmish.rules.map.movement import Course, MoveMade, Walk, walk
from bot.rules.dice.source import ScriptedDice
from bot.store.records import Event, Json
from bot.tabletop.play.kind import Note
from bot.tabletop.rules.model import CENTIMETRES

WALK = "skirmish.walk"

_COURSE = TypeAdapter(Course)
_ROUNDING_CM = 0.1


def walk_notes(move: MoveMade, *, tried: bool = False) -> list[Note]:
    """Nothing for a move that met nothing."""
    course = move.walk.course
    if course == Course(course.allowance, course.way, course.drive, assumed=course.assumed):
        return []
    data = {"course": _COURSE.dump_python(course, mode="json", exclude_defaults=True)}
    if not tried:
        data["faces"] = [face for thrown in move.walk.thrown for (face,) in thrown.dice]
    if move.boarded:
        data["boarded"] = {"label": move.boarded.name}
    return [Note(WALK, data)]


def logged_walk(data: Json) -> Walk:
    """From a note's data. A private try has no faces. Raises one of `UNREADABLE`."""
    dice = ScriptedDice(data["faces"]) if "faces" in data else None
    walked = walk(_COURSE.validate_python(data["course"]), dice)
    if dice and dice.left:
        raise ValueError("the move has more dice than it called for")
    return walked


def replays(event: Event, _previous: Event | None = None) -> bool:
    """Whether the moves in an entry of the map used its dice, and went as far as those allow."""
    changes = event.data["changes"]
    noted = [(each, note["data"]) for each in changes for note in each.get("notes", ()) if note["action"] == WALK]
    scale = CENTIMETRES[event.data["units"]]
    return not noted or (
        [(6, face) for _change, data in noted for face in data["faces"]] == list(event.dice)
        and all(abs(logged_walk(data).covered - each["length"] * scale) <= _ROUNDING_CM for each, data in noted)
    )
