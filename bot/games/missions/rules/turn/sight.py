"""What one team sees of another on the map: the range, what conceals or shelters it, and which armour it shows.

All of it is our ruling but the night, which is the pack's. Lines run between the centres of bases.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import cos, dist, inf, radians, sin
from typing import Literal, NamedTuple

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import MID_X, MID_Y
from bot.games.missions.rules.map.ground import Ground, scale_of
from bot.games.missions.rules.map.template import TEMPLATE
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.platoons import RADII, Team, TeamKind, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.rules.caching import cached_by_identity
from bot.tabletop.rules.ground import Crossing, features_at, length_inside, sight_lines
from bot.tabletop.rules.model import Point

Concealment = Literal["terrain", "dug-in", "smoke", "night"]

THROUGH_WOODS = Inches(6)
"""More than this of the woods that the two teams stand in hides them from each other."""
AT_AN_OBSTACLE = Inches(1)
"""A team this near to terrain fires over it freely."""
NIGHT_SIGHT = Inches(4)
"""For each pip of the visibility die."""

BLOCKING = frozenset({"building", "bunker", "wood", "hill"})
"""These hide a team when they lie between the two, and hold neither."""
_TALL = frozenset(
    {"wood", "building", "bunker", "ruins", "vegetation", "wall", "hedge", "armoured-vehicle", "soft-vehicle"}
)
_LOW = frozenset({"crops", "rocky", "sandbags", "barricade"})
"""These conceal only infantry and guns."""
_CONCEALING = _TALL | _LOW
_STONE = frozenset({"building", "bunker", "ruins", "rocky", "sandbags"})
_BREASTWORKS = frozenset({"wall", "sandbags", "barricade"})
_CENTRAL = Inches(6)


@dataclass(frozen=True, slots=True)
class Sight:
    range: float
    """In inches, between the bases."""
    seen: bool = True
    concealed: Concealment | None = None
    bulletproof: bool = False
    side: bool = False
    """The viewer is behind the line across the target's front."""


def on_foot(team: Team) -> bool:
    return team.kind in (TeamKind.INFANTRY, TeamKind.GUN)


def is_dug_in(team: Team) -> bool:
    return on_foot(team) and "dug-in" in team.markers


def spot_of(table: MissionTable, seat: int, team: Team) -> Point | None:
    piece = table.tabletop and table.tabletop.piece(piece_id(seat, team))
    return piece.at if piece else None


@cached_by_identity(8)
def home_facing(table: MissionTable, seat: int) -> int | None:
    """Away from a side's own end of the table. None for one that holds the middle, or comes from several sides."""
    ground, side = Ground.of(table), table.side_of(seat)
    zones = ground.deployment(side)
    if len(zones) != 1 or dist(zones[0].centre, (MID_X, MID_Y)) < _CENTRAL:
        return None
    half = ground.half(side)
    x, y = half.centre
    return (270 if x > MID_X else 90) if abs(x - MID_X) > abs(y - MID_Y) else 0 if y > MID_Y else 180


def concealment_anywhere(table: MissionTable, team: Team) -> Concealment | None:
    """What conceals it from every side, which takes no map."""
    return "dug-in" if is_dug_in(team) else None if table.light is Light.DAY else "night"


def in_bulletproof_cover(table: MissionTable, seat: int, team: Team) -> bool:
    """From every side, and so from a bombardment too."""
    if is_dug_in(team):
        return True
    if table.tabletop is None or not on_foot(team) or (at := spot_of(table, seat, team)) is None:
        return False
    return any(each.kind in _STONE for each in features_at(table.tabletop, at))


def from_anywhere(table: MissionTable, seat: int, team: Team) -> Sight:
    """How this seat's team looks when there is no line to follow to it."""
    at = spot_of(table, seat, team)
    around = {each.kind for each in features_at(table.tabletop, at)} if table.tabletop and at else set()
    hidden = around & (_CONCEALING if on_foot(team) else _TALL)
    concealed = "terrain" if hidden else concealment_anywhere(table, team)
    return Sight(0, True, concealed, in_bulletproof_cover(table, seat, team))


def _through_square(start: Point, end: Point, centre: Point, half: float) -> bool:
    enters, leaves = 0.0, 1.0
    for begin, finish, middle in zip(start, end, centre, strict=True):
        if begin != finish:
            near, far = sorted((middle + edge - begin) / (finish - begin) for edge in (-half, half))
            enters, leaves = max(enters, near), min(leaves, far)
        elif abs(begin - middle) > half:
            return False
    return enters <= leaves


class _Line(NamedTuple):
    viewer: Team
    start: Point
    end: Point
    range: float
    target: Team | None = None
    facing: int | None = None


def _shows_its_side(line: _Line, inch: float) -> bool:
    if line.target is None or line.facing is None:
        return False
    across, down = line.start[0] - line.end[0], line.start[1] - line.end[1]
    ahead = across * sin(radians(line.facing)) - down * cos(radians(line.facing))
    return ahead < RADII[line.target.kind] * inch


def _cover(line: _Line, met: Sequence[Crossing], inch: float, *, low: bool) -> tuple[bool, bool]:
    """Whether this terrain conceals what is at the line's end, and whether it would stop bullets there."""
    length, own = dist(line.start, line.end), (RADII[line.viewer.kind] + AT_AN_OBSTACLE) * inch
    theirs = (RADII[line.target.kind] + AT_AN_OBSTACLE) * inch if line.target else 0
    around = {each.feature.kind for each in met if each.end >= length - 0.01}
    beside = {each.feature.kind for each in met if each.feature.linear and each.end >= length - theirs}
    between = {each.feature.kind for each in met if each.start > own}
    concealing = (around | beside | between) & (_CONCEALING if low else _TALL)
    return bool(concealing), bool(around & _STONE or beside & _BREASTWORKS)


def _sight_along(table: MissionTable, line: _Line, met: Sequence[Crossing] | None, inch: float) -> Sight:
    woods = [each for each in met or () if each.feature.kind == "wood"]
    if met is None or (woods and length_inside(woods) > THROUGH_WOODS * inch):
        return Sight(line.range, seen=False)
    target, smoke = line.target, table.battle.smoke if table.battle else ()
    low = target is not None and on_foot(target)
    screened, sheltered = _cover(line, met, inch, low=low) if met else (False, False)
    concealed: Concealment | None = None
    if screened:
        concealed = "terrain"
    elif smoke and any(_through_square(line.start, line.end, each.at, TEMPLATE * inch / 2) for each in smoke):
        concealed = "smoke"
    elif target:
        concealed = concealment_anywhere(table, target)
    elif table.light is not Light.DAY:
        concealed = "night"
    bulletproof = low and target is not None and (sheltered or is_dug_in(target))
    return Sight(line.range, True, concealed, bulletproof, _shows_its_side(line, inch))


def _sights_along(table: MissionTable, lines: Sequence[_Line]) -> list[Sight]:
    if table.tabletop is None or not lines:
        return []
    met = sight_lines(table.tabletop, [(each.start, each.end) for each in lines], BLOCKING, _CONCEALING)
    inch = scale_of(table.tabletop)
    return [_sight_along(table, line, each, inch) for line, each in zip(lines, met, strict=True)]


def _placed(table: MissionTable, seat: int, teams: Iterable[Team]) -> list[tuple[Team, Point]]:
    return [(team, at) for team in teams if (at := spot_of(table, seat, team))]


def sights(
    table: MissionTable, seat: int, viewers: Iterable[Team], targets: Iterable[Team], within: float = inf
) -> dict[tuple[int, int], Sight]:
    """By the ids of one of this seat's teams and one of the enemy's, if both are on the map and `within` inches."""
    if table.tabletop is None:
        return {}
    inch, enemies, home = scale_of(table.tabletop), _placed(table, 1 - seat, targets), home_facing(table, 1 - seat)
    lines = {
        (viewer.id, target.id): _Line(viewer, start, end, gap, target, home if target.facing is None else target.facing)
        for viewer, start in _placed(table, seat, viewers)
        for target, end in enemies
        if (gap := round(max(dist(start, end) / inch - RADII[viewer.kind] - RADII[target.kind], 0), 2)) <= within
    }
    return dict(zip(lines, _sights_along(table, list(lines.values())), strict=True))


def sight(table: MissionTable, seat: int, viewer: Team, target: Team | Point) -> Sight | None:
    """Of an enemy team or a point of the map. None unless both are on the map."""
    if isinstance(target, Team):
        return sights(table, seat, [viewer], [target]).get((viewer.id, target.id))
    if table.tabletop is None or (start := spot_of(table, seat, viewer)) is None:
        return None
    gap = round(max(dist(start, target) / scale_of(table.tabletop) - RADII[viewer.kind], 0), 2)
    return _sights_along(table, [_Line(viewer, start, target, gap)])[0]
