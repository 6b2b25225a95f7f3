"""What one unit sees of another. A line of sight runs between the centres of their bases. These rulings are ours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.games.skirmish.rules.map.pieces import (
    base_at,
    base_of,
    bases,
    cached_for_positions,
    edge_to_edge_cm,
    table_of,
    vehicle_terrain,
)
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import BUILDING, TERRAINS, cover_dice
from bot.tabletop.rules.ground import Crossing, Line, bases_crossed, features_at, shape_distance, sight_lines
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece, Point, Tabletop

DEPTH_CM = 10
"""More than this much of a cover zone blocks sight."""
HUGGING_CM = 2.5
"""An obstacle so near the shooter's base is the shooter's own, and gives the target nothing."""

SOLID = frozenset({BUILDING, "bunker"})
_PARKED = frozenset({"motorcycle", "armoured-vehicle", "soft-vehicle"})
ZONES = frozenset(key for key, terrain in TERRAINS.items() if terrain.cover and not terrain.linear)
_OBSTACLES = frozenset(key for key, terrain in TERRAINS.items() if terrain.linear) | _PARKED
"""The sheet gives a vehicle's cover to the models behind it."""
SCREENS = ZONES - {"rocky", "crops"}
LOW = frozenset(key for key, terrain in TERRAINS.items() if terrain.linear) | SOLID
"""What a prone model is out of sight behind. In a building, he is below its windows."""
BESIDE_CM = 1.25 + HUGGING_CM
"""From the centre of a model's base."""
_TOUCH = 0.01


@dataclass(frozen=True, slots=True)
class Sight:
    distance: float
    """In cm from edge to edge, to one decimal, as it is shown."""
    blocked_by: str = ""
    """The kind of terrain that hides the target. A bunker is reported as a building."""
    cover: str | None = None
    """The terrain that gives the target its best cover."""
    friends: tuple[Unit, ...] = ()
    """The viewer's friends in the line of fire, the nearest first."""

    @property
    def clear(self) -> bool:
        return not self.blocked_by


@cached_for_positions
def sight(skirmish: Skirmish, unit: Unit, enemy: Unit) -> Sight | None:
    """None unless both are on the map. A blocked line has its cover and friends too, for a player who overrules it."""
    if not ((one := base_of(skirmish, unit)) and (other := base_of(skirmish, enemy))):
        return None
    seen = sights(skirmish, [unit], [enemy], unblocked=True)[unit.id, enemy.id]
    (block,) = _blocks(table_of(skirmish), [(one.at, other.at)], [(unit.prone, enemy.prone)])
    return replace(seen, blocked_by=block) if block else seen


def sights(
    skirmish: Skirmish, units: Iterable[Unit], enemies: Iterable[Unit], *, unblocked: bool = False
) -> dict[tuple[int, int], Sight]:
    """By the ids of each unit and each enemy that are on the map. Many at once are much quicker than one by one.

    A line that is blocked is followed no further. With `unblocked`, none is.
    """
    viewers, targets = (
        [(unit, base) for unit in each if (base := base_of(skirmish, unit))] for each in (units, enemies)
    )
    if not (viewers and targets):
        return {}
    table, standing = table_of(skirmish), bases(skirmish)
    by_base = {base.id: unit for unit, base in standing}
    shelters = {enemy.id: _shelters(skirmish, enemy, base) for enemy, base in targets}
    pairs = [(viewer, target) for viewer in viewers for target in targets]
    lines = [(one.at, other.at) for (_unit, one), (_enemy, other) in pairs]
    prone = [(unit.prone, enemy.prone) for (unit, _one), (enemy, _other) in pairs]
    blocks = [""] * len(lines) if unblocked else _blocks(table, lines, prone)
    clear = [line for line, block in zip(lines, blocks, strict=True) if not block]
    grounds = (met or () for met in sight_lines(table, clear, kinds=_OBSTACLES))
    between = iter(bases_crossed([base for _unit, base in standing], clear))
    found = {}
    for ((unit, one), (enemy, other)), block in zip(pairs, blocks, strict=True):
        covers, friends = [*shelters[enemy.id]], []
        if not block:
            covers += _obstacles(table, one, next(grounds))
            crossed = sorted((gap(one, each), each.id) for each in next(between) if each.id not in (one.id, other.id))
            for apart, each in ((apart, by_base[key]) for apart, key in crossed):
                if each.vehicle and table.to_cm(apart) > HUGGING_CM:
                    covers.append(vehicle_terrain(each))
                if each.active and not each.prone and skirmish.side_of(each) == one.seat:
                    friends.append(each)
        cover = max(covers, key=lambda key: TERRAINS[key].cover, default=None)
        found[unit.id, enemy.id] = Sight(edge_to_edge_cm(table, one, other), block, cover, tuple(friends))
    return found


def in_sight(skirmish: Skirmish, unit: Unit, enemies: Iterable[Unit], at: Point | None = None) -> dict[int, float]:
    """By id, the distance in cm to each enemy that it sees, or would see on foot `at` a point.

    It is quicker than `sights`, as it works out no cover.
    """
    if not (base := base_at(skirmish, unit, at) if at else base_of(skirmish, unit)):
        return {}
    table, targets = table_of(skirmish), [(each, other) for each in enemies if (other := base_of(skirmish, each))]
    lines = [(base.at, other.at) for _enemy, other in targets]
    blocks = _blocks(table, lines, [(unit.prone, enemy.prone) for enemy, _other in targets])
    seen = (target for target, block in zip(targets, blocks, strict=True) if not block)
    return {enemy.id: edge_to_edge_cm(table, base, other) for enemy, other in seen}


def first_seen(skirmish: Skirmish, watcher: Unit, points: Sequence[Point], *, prone: bool = False) -> int | None:
    """The index of the first of these points that the watcher sees, such as those along an enemy's move."""
    if not (base := base_of(skirmish, watcher)):
        return None
    lines = [(base.at, point) for point in points]
    blocks = _blocks(table_of(skirmish), lines, [(watcher.prone, prone)] * len(lines))
    return None if all(blocks) else blocks.index("")


def seeing_any(
    skirmish: Skirmish, watchers: Iterable[Unit], points: Sequence[Point], *, prone: bool = False
) -> list[Unit]:
    """Those of the watchers that are on the map and see one of these points, or a model `prone` at one."""
    placed, count = [(unit, base.at) for unit in watchers if (base := base_of(skirmish, unit))], len(points)
    lines = [(at, point) for _unit, at in placed for point in points]
    blocks = _blocks(table_of(skirmish), lines, [(unit.prone, prone) for unit, _at in placed for _point in points])
    return [unit for place, (unit, _at) in enumerate(placed) if not all(blocks[place * count : (place + 1) * count])]


def covers_along(table: Tabletop, lines: Sequence[Line], radius: float) -> list[int | None]:
    """The dice of cover that terrain gives a man at each line's end, from a base at its start. None if blocked."""
    clear = [line for line, block in zip(lines, _blocks(table, lines), strict=True) if not block]
    zones, found = {end: cover_dice(zone_cover(table, end)) for end in {end for _start, end in clear}}, {}
    for (start, end), met in zip(clear, sight_lines(table, clear, kinds=_OBSTACLES), strict=True):
        crossed = _obstacles(table, Piece("", "", None, start, radius), met) if met else []
        found[start, end] = max([zones[end], *map(cover_dice, crossed)])
    return [found.get(line) for line in lines]


def can_duck(table: Tabletop, at: Point) -> bool:
    """Whether a model that lay prone here would be out of sight from some side."""
    reach = table.from_cm(BESIDE_CM) + _TOUCH
    low = (each for each in table.features if each.kind in LOW)
    return any(shape_distance(table, each, at) <= (0 if each.kind in SOLID else reach) for each in low)


def _blocks(table: Tabletop, lines: Sequence[Line], prone: Sequence[tuple[bool, bool]] = ()) -> list[str]:
    """What blocks each line, or nothing. Both kinds of solid terrain are screens too, for a line that ends in one.

    `prone` says, for each line, at which of its ends a model lies prone.
    """
    blocks = [_block(table, met) for met in sight_lines(table, lines, SOLID, SCREENS)]
    for place, ends in enumerate(prone):
        if (ends[0] or ends[1]) and not blocks[place]:
            blocks[place] = _ducked_behind(table, lines[place], ends)
    return blocks


def _ducked_behind(table: Tabletop, line: Line, prone: tuple[bool, bool]) -> str:
    """What a prone model at either end lies behind. One who stands at the same obstacle looks over it."""
    (met,) = sight_lines(table, [line], kinds=LOW)
    for feature in (each.feature for each in met or ()):
        reach = 0 if feature.kind in SOLID else table.from_cm(BESIDE_CM) + _TOUCH
        beside = [low for at, low in zip(line, prone, strict=True) if shape_distance(table, feature, at) <= reach]
        if beside and all(beside) and not (feature.kind in SOLID and len(beside) > 1):
            return feature.kind
    return ""


def zone_cover(table: Tabletop, at: Point) -> str | None:
    """The best of the cover zones at a point."""
    zones = (each.kind for each in features_at(table, at) if each.kind in ZONES)
    return max(zones, key=lambda key: TERRAINS[key].cover, default=None)


def _shelters(skirmish: Skirmish, unit: Unit, base: Piece) -> list[str]:
    """The zones that it is in. A passenger is in its vehicle too."""
    vehicle = skirmish.vehicle_of(unit)
    zones = [each.kind for each in features_at(table_of(skirmish), base.at) if each.kind in ZONES]
    return [*zones, vehicle_terrain(vehicle)] if vehicle and not unit.vehicle else zones


def _obstacles(table: Tabletop, shooter: Piece, met: Iterable[Crossing]) -> list[str]:
    """Those of the obstacles crossed that are not the shooter's own."""
    reach = shooter.radius + table.from_cm(HUGGING_CM) + _TOUCH
    return [each.feature.kind for each in met if shape_distance(table, each.feature, shooter.at) > reach]


def _block(table: Tabletop, met: Iterable[Crossing] | None) -> str:
    """A building, the zone in which the line runs too deep, or nothing. Zones that touch or overlap count as one."""
    if met is None:
        return BUILDING
    start = end = -1.0
    for each in met:
        if each.start > end + _TOUCH:
            start = each.start
        end = max(end, each.end)
        if table.to_cm(end - start) > DEPTH_CM + _TOUCH:
            return each.feature.kind
    return ""
