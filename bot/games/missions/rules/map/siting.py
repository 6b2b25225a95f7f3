"""Finding ground for a platoon or an objective: the best legal spots on a lattice of whole inches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.games.missions.rules.layout import LENGTH, WIDTH
from bot.games.missions.rules.map.deployment import PlacementRule
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.map.objectives import RADIUS
from bot.rules.caching import cached_by_identity
from bot.tabletop.rules.ground import shape_of
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Feature, Piece, Point, Tabletop, Units
from bot.tabletop.rules.terrain import TERRAIN_KINDS

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Grid = NDArray[Any]
    """A value for each spot of the lattice."""

TOGETHER = 4
"""Each team is put within so many inches of another of its platoon, from centre to centre."""
_ELBOW_ROOM, _BETWEEN_PLATOONS = 0.2, 2
_NOBODY_STANDS_IN = frozenset({"river", "minefield", "wire"})
_NO_VEHICLE_STANDS_IN = frozenset({"building", "bunker", "ruins", "wood", "wall", "hedge", "rocky"})
_MOST_STARTS = 12
_MOST_LOOKS = 150
"""How many spots may turn out to be in the enemy's sight before the search gives up."""

# What a spot is worth, in inches nearer to the aim.
_COVER, _CROWDED, _BAD_GROUND, _MAY_BE_SEEN = 4, 8, 25, 50


@dataclass(frozen=True, slots=True)
class _Lattice:
    spots: "Grid"
    """In inches, as complex numbers."""
    cover: "Grid"
    barred: "Grid"
    barred_to_vehicles: "Grid"


@cached_by_identity(16)
def _lattice(features: tuple[Feature, ...], units: Units, scale: float) -> _Lattice:
    import numpy
    import shapely

    spots = (numpy.arange(1, LENGTH)[:, None] + 1j * numpy.arange(1, WIDTH)).ravel()
    bare, x, y = Tabletop(LENGTH * scale, WIDTH * scale, units), spots.real * scale, spots.imag * scale

    def under(test: Callable[[str], bool], margin: float) -> "Grid":
        found = numpy.zeros(len(spots), bool)
        for shape in (shape_of(bare, each).buffer(margin * scale) for each in features if test(each.kind)):
            left, top, right, bottom = shape.bounds
            near = (x > left) & (x < right) & (y > top) & (y < bottom)
            found[near] |= shapely.contains_xy(shape, x[near], y[near])
        return found

    cover = under(lambda kind: TERRAIN_KINDS[kind].cover and not TERRAIN_KINDS[kind].linear, 0)
    return _Lattice(
        spots, cover, under(_NOBODY_STANDS_IN.__contains__, 1), under(_NO_VEHICLE_STANDS_IN.__contains__, 0.5)
    )


def _gaps(spots: "Grid", pieces: Sequence[Piece], scale: float) -> "Grid":
    """From each spot to the edge of the nearest of these bases."""
    import numpy

    centres = numpy.array([complex(*each.at) for each in pieces], complex) / scale
    radii = numpy.array([each.radius for each in pieces]) / scale
    return numpy.asarray((abs(spots[:, None] - centres) - radii).min(axis=1, initial=LENGTH + WIDTH))


def _point(spot: complex, scale: float) -> Point:
    return rounded((float(spot.real) * scale, float(spot.imag) * scale))


def for_objective(
    shown: Tabletop, scale: float, aim: Point, apart: int, legal: Callable[[Point], bool]
) -> Point | None:
    """On open ground near `aim`, and if it can be `apart` inches from the others."""
    lattice = _lattice(shown.features, shown.units, scale)
    others = _gaps(lattice.spots, [each for each in shown.pieces if each.symbol == "objective"], scale)
    cost = abs(lattice.spots - complex(*aim) / scale) + 2 * (apart - others).clip(0)
    cost += _BAD_GROUND * (lattice.barred | lattice.barred_to_vehicles)
    cost += _BAD_GROUND * (_gaps(lattice.spots, shown.pieces, scale) < RADIUS)
    return next(filter(legal, (_point(each, scale) for each in lattice.spots[cost.argsort(kind="stable")])), None)


class Site:
    """The ground on which a rule lets one platoon stand. `team` is its largest, and `shown` has every base's size."""

    def __init__(self, ground: Ground, shown: Tabletop, rule: PlacementRule, team: Piece) -> None:
        import numpy

        self._ground, self._shown, self._rule, self._team = ground, shown, rule, team
        scale, lattice = ground.scale, _lattice(shown.features, shown.units, ground.scale)
        self._radius = radius = team.radius / scale
        x, y = lattice.spots.real, lattice.spots.imag
        inside = numpy.full(len(x), not rule.areas)
        for area in rule.areas:
            across = (x >= area.left + radius) & (x <= area.right - radius)
            inside |= across & (y >= area.top + radius) & (y <= area.bottom - radius)
        self._spots, cover = lattice.spots[inside], lattice.cover[inside]
        friends, enemies, markers = (
            _gaps(self._spots, [each for each in shown.pieces if each.seat == seat], scale) - radius
            for seat in (team.seat, 1 - (team.seat or 0), None)
        )
        self._free = (friends >= _ELBOW_ROOM) & (enemies >= rule.from_enemies + _ELBOW_ROOM) & (markers >= 0)
        self._in_reach = enemies < rule.from_sighted + _ELBOW_ROOM
        barred = lattice.barred | (lattice.barred_to_vehicles & (team.symbol in ("tank", "vehicle")))
        self._cost = _BAD_GROUND * barred[inside] - _COVER * cover + _CROWDED * (friends < _BETWEEN_PLATOONS)
        self._cost += _MAY_BE_SEEN * (self._in_reach & ~(cover & rule.cover_hides))
        self._looks = 0

    def _best(self, cost: "Grid", among: "Grid") -> complex | None:
        while self._looks < _MOST_LOOKS and (places := (among & self._free).nonzero()[0]).size:
            place = places[cost[places].argmin()]
            at = _point(self._spots[place], self._ground.scale)
            if not (self._in_reach[place] and self._rule.exposes(self._ground, self._shown, self._team, at)):
                return complex(self._spots[place])
            self._free[place], self._looks = False, self._looks + 1
        return None

    def _around(self, first: complex, teams: int) -> list[complex] | None:
        chosen, nearest = [first], abs(self._spots - first)
        cost = self._cost + nearest
        while len(chosen) < teams:
            spot = self._best(cost, (nearest >= 2 * self._radius + _ELBOW_ROOM) & (nearest <= TOGETHER))
            if spot is None:
                return None
            chosen.append(spot)
            nearest = nearest.clip(None, abs(self._spots - spot))
        return chosen

    def for_teams(self, teams: int, aim: Point) -> tuple[Point, ...] | None:
        """Spots for so many teams, together and near `aim`. None if there is no room."""
        cost, untried = self._cost + abs(self._spots - complex(*aim) / self._ground.scale), self._free.copy()
        for _start in range(_MOST_STARTS):
            if (first := self._best(cost, untried)) is None:
                break
            if chosen := self._around(first, teams):
                return tuple(_point(each, self._ground.scale) for each in chosen)
            untried &= abs(self._spots - first) > TOGETHER
        return None
