"""Where a shaken man may go on a map."""

from math import dist

from bot.games.skirmish.rules.map.pieces import base_of, placed, table_of
from bot.games.skirmish.rules.map.sight import HUGGING_CM
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.games.skirmish.rules.turn import vehicles
from bot.games.skirmish.rules.turn.needs import edition_of, round_of
from bot.tabletop.rules.ground import crossings, shape_distance
from bot.tabletop.rules.measures import cut, length
from bot.tabletop.rules.model import Feature, Point, Tabletop

_AS_NEAR_CM = 5
"""Cover that is no more than this much further than the nearest counts as the nearest too."""
_TOUCH = 0.05


def _covers(table: Tabletop) -> list[Feature]:
    return [each for each in table.features if each.kind in TERRAINS and TERRAINS[each.kind].cover]


def cover_at(skirmish: Skirmish, at: Point, radius: float) -> bool:
    """Whether a base here is in cover or beside it."""
    table = table_of(skirmish)
    reach = radius + table.from_cm(HUGGING_CM)
    if any(shape_distance(table, each, at) <= reach for each in _covers(table)):
        return True
    return edition_of(skirmish) > 2 and vehicles.gives_cover(skirmish, at, reach)


def _from_the_enemy(skirmish: Skirmish, unit: Unit, at: Point) -> float:
    enemies = (base_of(skirmish, enemy) for enemy in placed(skirmish, 1 - skirmish.side_of(unit)))
    return min((dist(at, each.at) for each in enemies if each), default=0)


def as_far_as_cover(skirmish: Skirmish, unit: Unit, path: tuple[Point, ...]) -> tuple[Point, ...]:
    """A shaken man stops inside the first cover that he reaches, or on the safer side of an obstacle."""
    if not (unit.shaken and not unit.vehicle and edition_of(skirmish) > 2 and (base := base_of(skirmish, unit))):
        return path
    table = table_of(skirmish)
    for met in crossings(table, path):
        if not ((terrain := TERRAINS.get(met.feature.kind)) and terrain.cover):
            continue
        if terrain.linear and met.start > base.radius + table.from_cm(HUGGING_CM):
            sides = (cut(path, met.start - base.radius), cut(path, met.end + base.radius))
            return max(sides, key=lambda each: _from_the_enemy(skirmish, unit, each[-1]))
        if not terrain.linear and met.start > _TOUCH:
            stop = min(met.start + 2 * base.radius, met.end)
            return path if stop >= length(path) - _TOUCH else cut(path, stop)
    return path


def _retreats(skirmish: Skirmish, unit: Unit, path: tuple[Point, ...]) -> bool:
    """Toward its deployment zone, by half of what it walks. Inside that, or with none, no nearer to the enemy."""
    start, end = path[0], path[-1]
    if homes := round_of(skirmish).homes:
        (west, north), (east, south) = homes[skirmish.side_of(unit)]
        was, now = (dist((x, y), (min(max(x, west), east), min(max(y, north), south))) for x, y in (start, end))
        if was or now:
            return now <= max(was - length(path) / 2, 0)
    return _from_the_enemy(skirmish, unit, end) >= _from_the_enemy(skirmish, unit, start)


def falls_back(skirmish: Skirmish, unit: Unit, path: tuple[Point, ...]) -> bool:
    """Whether a move is a retreat, or else makes for the nearest cover.

    In the second edition, any cover that it ends in will do.
    """
    if not (path and (base := base_of(skirmish, unit))):
        return True
    start, end, table = path[0], path[-1], table_of(skirmish)
    if _retreats(skirmish, unit, path):
        return True
    if edition_of(skirmish) < 3:
        return cover_at(skirmish, end, base.radius)
    away = [(shape_distance(table, each, start), each) for each in _covers(table)]
    nearest, beside = min((far for far, _each in away), default=0), base.radius + table.from_cm(HUGGING_CM)
    goals = [(far, each) for far, each in away if nearest and far <= nearest + table.from_cm(_AS_NEAR_CM)]
    # It gains on the cover by at least half of what it walks, or ends at it.
    return any(shape_distance(table, each, end) <= max(far - length(path) / 2, min(far, beside)) for far, each in goals)
