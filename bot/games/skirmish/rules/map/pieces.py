"""Where the squads' units stand. The map stores a unit's spot and how far it has moved; its squad keeps the rest."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.rules.caching import cached_by_identity
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import CENTIMETRES, Feature, Piece, Point, Tabletop, Trail, Units
from bot.tabletop.rules.spots import Limits

Args = TypeVarTuple("Args")
R = TypeVar("R")

LEADER_CM = 20
_RADIUS_CM = {"model": 1.25, "team": 3, "light": 3.5, "heavy": 4.5, "motorcycle": 2}
"""The sheet gives the bases of a model and a team. The vehicles' are ours."""


def cached_for_positions(function: Callable[[Skirmish, *Args], R]) -> Callable[[Skirmish, *Args], R]:
    """For an immutable answer that depends on a skirmish's squads and table, and not on its turn."""
    return cached_by_identity(16, lambda skirmish, *others: (skirmish.squads, skirmish.tabletop, *others))(function)


def piece_id(unit: Unit) -> str:
    return f"u{unit.id}"


def unit_of(skirmish: Skirmish, piece: Piece) -> Unit | None:
    """None for a piece that the players named freely."""
    return next((unit for squad in skirmish.squads for unit in squad.units if piece_id(unit) == piece.id), None)


def radius_cm(unit: Unit) -> float:
    if unit.type == "team" and len(unit.standing) == 1:
        return _RADIUS_CM["model"]
    return _RADIUS_CM["motorcycle" if unit.drive == "two-wheel" else unit.type]


def stays_on_table(unit: Unit) -> bool:
    """A vehicle that has lost its crew stays as a wreck."""
    return not unit.fled if unit.vehicle else unit.active


def vehicle_terrain(vehicle: Unit) -> str:
    """Its row of the terrain table."""
    return "motorcycle" if vehicle.drive == "two-wheel" else "armoured-vehicle" if vehicle.armoured else "soft-vehicle"


def impassable(features: Sequence[Feature], unit: Unit) -> list[Feature]:
    return [each for each in features if each.kind in TERRAINS and TERRAINS[each.kind].move(unit.drive) is None]


def base_of(skirmish: Skirmish, unit: Unit) -> Piece | None:
    """The unit's base, or that of the vehicle which it rides in. None if it is not on a map."""
    body, table = (unit.aboard and skirmish.vehicle_of(unit)) or unit, skirmish.tabletop
    return _cached_base(body, stored, table.units) if table and (stored := table.piece(piece_id(body))) else None


def base_at(skirmish: Skirmish, unit: Unit, at: Point) -> Piece | None:
    """The base that it would have on foot at this point."""
    return _base(unit, Piece(piece_id(unit), "", skirmish.side_of(unit), at), table_of(skirmish).units)


def _base(unit: Unit, stored: Piece, units: Units) -> Piece | None:
    if not stays_on_table(unit):
        return None
    return replace(stored, name=unit.name, radius=round(radius_cm(unit) / CENTIMETRES[units], 3))


_cached_base = cached_by_identity(512)(_base)


@cached_for_positions
def bases(skirmish: Skirmish) -> tuple[tuple[Unit, Piece], ...]:
    """Each unit that has a base of its own on the table, wrecks included."""
    units = (unit for squad in skirmish.squads for unit in squad.units if skirmish.vehicle_of(unit) in (None, unit))
    return tuple((unit, base) for unit in units if (base := base_of(skirmish, unit)))


@cached_for_positions
def placed(skirmish: Skirmish, side: int) -> tuple[Unit, ...]:
    """A side's units in action that are on the map, passengers included."""
    return tuple(unit for unit in skirmish.squads[side].active if base_of(skirmish, unit))


def distance_cm(skirmish: Skirmish, unit: Unit, other: Unit) -> float | None:
    """From edge to edge. None unless both are on the map."""
    one, two = base_of(skirmish, unit), base_of(skirmish, other)
    return edge_to_edge_cm(table_of(skirmish), one, two) if one and two else None


def edge_to_edge_cm(table: Tabletop, one: Piece, other: Piece) -> float:
    """To one decimal, as it is shown."""
    return round(table.to_cm(gap(one, other)), 1)


def within_leaders_reach(skirmish: Skirmish, unit: Unit, leader: Unit) -> bool:
    distance = distance_cm(skirmish, unit, leader)
    return distance is not None and distance <= LEADER_CM


def moved_cm(skirmish: Skirmish, unit: Unit) -> float:
    """How far it, or the vehicle that it rides in, has moved since the turn was last passed."""
    table = skirmish.tabletop
    stored = table and table.piece(piece_id(skirmish.vehicle_of(unit) or unit))
    return round(table.to_cm(stored.moved), 1) if table and stored else 0


def with_moves_forgotten(skirmish: Skirmish) -> Skirmish:
    if not (table := skirmish.tabletop):
        return skirmish
    return replace(skirmish, tabletop=replace(table, pieces=tuple(replace(each, moved=0) for each in table.pieces)))


def standing_at(skirmish: Skirmish, unit: Unit, at: Point, moved: float = 0) -> Skirmish:
    """With the unit on foot at this point, having gone so much further."""
    table = table_of(skirmish)
    piece = table.piece(piece_id(unit)) or Piece(piece_id(unit), "", skirmish.side_of(unit), at)
    table = table.with_piece(replace(piece, at=at, moved=round(piece.moved + moved, 2)))
    return replace(skirmish, tabletop=table).with_unit(replace(unit, aboard=None) if unit.aboard else unit)


def set_down(skirmish: Skirmish, passenger: Unit) -> Skirmish:
    """With a passenger on foot beside its vehicle, if that is on the map."""
    if not (passenger.aboard and skirmish.tabletop and (vehicle := base_of(skirmish, passenger))):
        return skirmish
    table, free = skirmish.tabletop, Limits(clear_of=[(base.at, base.radius) for _unit, base in bases(skirmish)])
    at = free.nearest(table, vehicle.at, table.from_cm(radius_cm(passenger))) or vehicle.at
    trail = Trail(piece_id(passenger), vehicle.seat, (at,), "placed")
    return standing_at(replace(skirmish, tabletop=table.with_trails([trail])), passenger, at)


def table_of(skirmish: Skirmish) -> Tabletop:
    """The stored table of a skirmish that has one."""
    if skirmish.tabletop is None:
        raise ValueError("this skirmish has no map")
    return skirmish.tabletop
