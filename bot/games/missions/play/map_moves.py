"""`/map move` of teams with profiles in a running battle, by the rules of the Movement step."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.games.missions.rules.table.bounds import Face, Faces
from bot.games.missions.rules.table.game import objections_to
from bot.games.missions.rules.table.platoons import Platoon, Team
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import pathing, walking
from bot.games.missions.rules.turn.going import Going, may_bog, way_along
from bot.games.missions.rules.turn.moving import MoveForce, PlatoonMove, takes_the_double, too_far
from bot.games.missions.rules.turn.pathing import TeamMove
from bot.i18n import Text
from bot.rules.dice.source import Dice
from bot.store.records import Event, Json
from bot.tabletop.play.kind import Note, PieceMove, Ruling
from bot.tabletop.rules.measures import length

TEAM_MOVED = "movement.team"

Walker = tuple[Platoon, Team, PieceMove]


@dataclass(frozen=True, slots=True)
class TeamNote:
    """What a team's move met, under its line in the map's entry. A private try has no faces."""

    double: bool = False
    going: Going = Going.OPEN
    needs: Face | None = None
    faces: Faces = ()
    bogged: bool = False
    mined: bool = False

    @classmethod
    def read(cls, data: Json) -> "TeamNote":
        return _NOTE.validate_python(data)


_NOTE = TypeAdapter(TeamNote)


def objections(table: MissionTable, seat: int, walkers: Sequence[Walker]) -> list[Text]:
    """To these moves as they were asked for, taken together."""
    paths = dict[tuple[int, bool], list[TeamMove]]()
    for platoon, team, order in walkers:
        double = takes_the_double(table, seat, platoon, team, order.path)
        paths.setdefault((platoon.id, double), []).append(TeamMove(team.id, order.path))
    moves = [PlatoonMove(platoon, "double" if double else "move", each) for (platoon, double), each in paths.items()]
    return objections_to(table, seat, MoveForce(moves))


def _path(table: MissionTable, seat: int, walker: Walker) -> TeamMove:
    """A step aside from another base may cost it nothing more: no distance that it lacks, and no harder going."""
    (platoon, team, order), shown = walker, pathing.map_of(table)
    if order.asked is None:
        return TeamMove(team.id, order.path)
    asked = (*order.path[:-1], order.asked)
    double = takes_the_double(table, seat, platoon, team, asked)
    harder = may_bog(team, way := way_along(shown, order.path)) and way.going > way_along(shown, asked).going
    further = length(order.path) > length(asked) and any(too_far(table, seat, platoon, team, order.path, double=double))
    if harder or further:
        return pathing.short_of_bases(table, seat, TeamMove(team.id, asked))
    return TeamMove(team.id, order.path)


def ruling(table: MissionTable, seat: int, walker: Walker, dice: Dice | None) -> Ruling[MissionTable]:
    (platoon, team, _order), move = walker, _path(table, seat, walker)
    way = way_along(pathing.map_of(table), move.path)
    double = takes_the_double(table, seat, platoon, team, move.path)
    walked = walking.walk(table, seat, [move], dice, [team.id] * double)
    note = TeamNote(double, mined=way.mined)
    if may_bog(team, way):
        faces = tuple(face for test in walked.tests for face in test.faces)
        needs, bogged = walking.bogging_score(platoon, way.going), not all(test.passed for test in walked.tests)
        note = TeamNote(double, way.going, needs, faces, bogged, way.mined)
    data = _NOTE.dump_python(note, mode="json", exclude_defaults=True)
    return Ruling(walked.table, walked.paths[team.id], [Note(TEAM_MOVED, data)] if data else [])


def replays(event: Event, _previous: Event | None = None) -> bool:
    """Whether the bogging checks in an entry of the map hold exactly its dice, and say what those give."""
    noted = (note for each in event.data["changes"] for note in each.get("notes", ()))
    notes = [TeamNote.read(each["data"]) for each in noted if each["action"] == TEAM_MOVED]
    told = tuple((6, face) for each in notes for face in each.faces)
    return told == event.dice and all(each.bogged == any(n < (each.needs or 1) for n in each.faces) for each in notes)
