"""Who is caught by a blast at a point of the map, and what shelters each of them."""

from dataclasses import dataclass, replace

from bot.games.skirmish.rules.catalogue import fire_of
from bot.games.skirmish.rules.map.pieces import base_of, bases, table_of
from bot.games.skirmish.rules.map.sight import SOLID
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.tabletop.rules.ground import crossings, features_at
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece, Point, Tabletop

MAX_RADIUS_CM = 50


@dataclass(frozen=True, slots=True)
class Caught:
    unit: Unit
    distance: float
    """In cm, from the point to the edge of its base."""
    request: Request
    """With a die for each of its men and passengers."""


def within(skirmish: Skirmish, at: Point, radius_cm: float) -> list[tuple[Unit, float]]:
    """The units of either side with any part of their base within the radius, and how far, the nearest first."""
    table = table_of(skirmish)
    apart = ((unit, round(table.to_cm(gap(at, base)), 1)) for unit, base in bases(skirmish))
    near = [(unit, far) for unit, far in apart if far <= radius_cm]
    manned = (each for each in near if each[0].active or skirmish.squad_of(each[0]).passengers(each[0]))
    return sorted(manned, key=lambda each: each[1])


def caught(skirmish: Skirmish, at: Point, radius_cm: float, stated: Request, firer: Unit | None = None) -> list[Caught]:
    """Those `within` it, each with its test."""
    arm, found = next(iter(firer.weapons), None) if firer else None, []
    for unit, distance in within(skirmish, at, radius_cm):
        request = known.fill(skirmish, stated, Cast(firer, unit, arm))
        if fire_of(request) == "indirect" and (base := base_of(skirmish, unit)):
            request = replace(request, mods=request.mods | _shelter(table_of(skirmish), at, unit, base))
        found.append(Caught(unit, distance, request))
    return found


def _shelter(table: Tabletop, at: Point, unit: Unit, base: Piece) -> set[str]:
    """The building that a model is in shelters it, and does not count again as one between."""
    around = features_at(table, base.at)
    between = [each.feature for each in crossings(table, (at, base.at)) if each.feature not in around]
    holds = {
        "wall": any(each.kind in (*SOLID, "wall") for each in between),
        "sheltered": any(each.kind in (*SOLID, "wood") for each in around),
        "team": unit.type == "team" and len(unit.standing) > 1 and gap(at, base) > 0,
    }
    return {key for key, applies in holds.items() if applies}
