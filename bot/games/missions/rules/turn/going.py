"""The going along a path, and how far it lets a team move. Distances are in inches, and paths in the map's units."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.platoons import VEHICLES, Platoon, Team, TeamKind
from bot.games.missions.rules.table.state import MissionTable
from bot.tabletop.rules.ground import Crossing, crossings
from bot.tabletop.rules.model import Point, Tabletop


class Going(IntEnum):
    OPEN = 0
    DIFFICULT = 1
    VERY_DIFFICULT = 2


GOING = {
    **dict.fromkeys(("wood", "crops", "vegetation", "rough", "hedge", "sandbags", "surf"), Going.DIFFICULT),
    **dict.fromkeys(
        ("building", "ruins", "bunker", "rocky", "wall", "barricade", "wire", "river"), Going.VERY_DIFFICULT
    ),
}
"""Ours. Any other terrain is open, and so is a road through these."""

AT_NIGHT = Inches(8)
AFLOAT = Inches(16)
"""Ours: for a team that starts at sea, its craft's run and its own move together."""
USUAL_MOVES = {TeamKind.INFANTRY: (6, 6), TeamKind.GUN: (4, 4), TeamKind.TANK: (12, 8), TeamKind.TRANSPORT: (12, 4)}
"""In the open and in rough going: what is proposed for a team with no profile. A reply that rests on it says so."""
_BUILT = frozenset({"building", "ruins", "bunker"})
_GRAZE = 0.05
_RAMP = 0.1


@dataclass(frozen=True, slots=True)
class Way:
    """What a path meets. Its distances are in inches from the path's start."""

    going: Going = Going.OPEN
    """The hardest."""
    rough_from: float = 0
    hardest_from: float = 0
    afloat: bool = False
    """It starts at sea."""
    to_sea: float | None = None
    """Where it leaves the land for the sea."""
    mined: bool = False
    built_from: float | None = None
    """Where it first enters a building that it did not start in."""


def _off_road(stretch: Crossing, roads: Sequence[Crossing]) -> float | None:
    """Where this stretch is first not on a road."""
    start = stretch.start
    for road in roads:
        if road.start <= start + _GRAZE:
            start = max(start, road.end)
    return start if start == stretch.start or stretch.end - start > _GRAZE else None


def way_along(tabletop: Tabletop, path: Sequence[Point]) -> Way:
    met, scale = crossings(tabletop, path) if tabletop.features else [], scale_of(tabletop)
    roads = [each for each in met if each.feature.kind == "road"]
    rough = [
        (GOING[each.feature.kind], start / scale)
        for each in met
        if each.feature.kind in GOING and (start := _off_road(each, roads)) is not None
    ]
    hardest = max((going for going, _start in rough), default=Going.OPEN)
    seas = [each.start / scale for each in met if each.feature.kind == "sea"]
    afloat = bool(seas) and seas[0] < _GRAZE
    if afloat and (surf := [each.end / scale for each in met if each.feature.kind == "surf"]):
        return Way(Going.VERY_DIFFICULT, surf[0] - _RAMP, surf[0] - _RAMP, afloat=True)  # As the pack has the ramp.
    walls = (_off_road(each, roads) for each in met if each.feature.kind in _BUILT)
    return Way(
        hardest,
        min((start for _going, start in rough), default=0),
        min((start for going, start in rough if going is hardest), default=0),
        afloat=afloat,
        to_sea=seas[0] if seas and seas[0] >= _GRAZE else None,
        mined=any(each.feature.kind == "minefield" for each in met),
        built_from=min((start / scale for start in walls if start and start > _GRAZE), default=None),
    )


def moves_of(platoon: Platoon, team: Team) -> tuple[int, int]:
    """In the open, and in rough going."""
    profile = platoon.profile_of(team)
    return (profile.move, min(profile.rough, profile.move)) if profile else USUAL_MOVES[team.kind]


def slowed_by_night(table: MissionTable, seat: int) -> bool:
    return table.light is not Light.DAY and not (table.procedure.airborne and seat == table.attacker)


def is_slowed(team: Team, way: Way) -> bool:
    """By rough going, on this move or on an earlier one of the turn."""
    return team.rough or way.going is not Going.OPEN


def allowance(table: MissionTable, seat: int, platoon: Platoon, team: Team, way: Way, *, double: bool = False) -> int:
    """For a whole turn. A move that touches rough going has the rough allowance for all its length."""
    if way.afloat:
        return AFLOAT
    most = moves_of(platoon, team)[is_slowed(team, way)]
    if double:
        return most * table.house.double_move
    return min(most, AT_NIGHT) if slowed_by_night(table, seat) else most


def may_bog(team: Team, way: Way) -> bool:
    return team.kind in VEHICLES and way.going is not Going.OPEN
