"""A skirmish on the shared map: its pieces, and what placing, moving or marking one does."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.skirmish.play.walks import walk_notes
from bot.games.skirmish.rules.map import movement
from bot.games.skirmish.rules.map.pieces import (
    base_of,
    bases,
    impassable,
    piece_id,
    radius_cm,
    standing_at,
    stays_on_table,
    unit_of,
)
from bot.games.skirmish.rules.squads import markers
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.games.skirmish.rules.turn.needs import is_kept, round_of
from bot.i18n import Domain
from bot.markup import plain, quote
from bot.matching import Names, UnknownName
from bot.rules.dice.source import Dice
from bot.tabletop.play.kind import (
    A_CORRECTION,
    A_MOVE,
    Figure,
    Illegal,
    Judgement,
    MappedKind,
    PieceMove,
    Ruling,
    marker_refused,
)
from bot.tabletop.rules.ground import features_at
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece, Point, Symbol, Tabletop, Zone, among
from bot.tabletop.rules.spots import Limits

_ = Domain("squads")

_TAKEN_OFF_BY = {"shaken": "rallied", "wounded": "healed", "hidden": "spotted", "immobilised": "repaired"}
"""The markers that the squad keeps, each with the mark that takes it off."""
_BODIES: dict[str, Symbol] = {"two-wheel": "motorcycle", "mixed": "halftrack", "tracked": "tank"}
_SYMBOLS: dict[Symbol, tuple[str, ...]] = {
    "gun": ("light_gun", "gun", "heavy_gun"),
    "mortar": ("mortar", "heavy_mortar"),
    "flame": ("flamethrower",),
    "machine-gun": ("machine_gun", "belt_fed", "tripod"),
    "launcher": ("launcher", "panzerfaust", "anti_tank_rifle"),
    "scoped-rifle": ("marksman",),
    "medic": ("medic",),
    "radio": ("radio",),
    "team": ("team",),
    "assault-rifle": ("assault_rifle",),
    "submachine-gun": ("submachine_gun", "sten"),
    "rifle": ("rifle", "semi_automatic", "sawn_off"),
    "pistol": ("pistol",),
    "grenade": ("grenade",),
}
"""Each with the rows of the armoury, the attributes or the type that it stands for. The first that fits is drawn."""


class SkirmishMap(MappedKind[Skirmish]):
    markers = among(*_TAKEN_OFF_BY, "prone", "empty", "acted")
    pass_action = "game.pass"
    deploy_action = "squad.deploy"

    def figures(self, state: Skirmish) -> Sequence[Figure]:
        units = [(side, unit) for side in SEATS for unit in state.squads[side].units if stays_on_table(unit)]
        return [_figure(state, side, unit) for side, unit in units]

    def casualties(self, state: Skirmish) -> Sequence[Figure]:
        """A passenger falls in its vehicle, and not where it got on."""
        units = [(side, unit) for side in SEATS for unit in state.squads[side].units]
        return [
            Figure(piece_id(unit), unit.name, side, radius_cm(unit))
            for side, unit in units
            if not (stays_on_table(unit) or unit.fled or unit.aboard)
        ]

    def zones(self, state: Skirmish, table: Tabletop) -> Sequence[Zone]:
        """A scenario's circle is the objective itself."""
        return [replace(zone, purpose="goal") if zone.purpose == "objective" else zone for zone in table.zones]

    def side_names(self, state: Skirmish) -> Sequence[str]:
        names = [squad.title for squad in state.squads]
        return names if all(names) else ()

    def laid(self, state: Skirmish, table: Tabletop) -> Skirmish:
        if round_of(state).scenario:
            raise Refusal(_.lazy("A scenario keeps its map. Add to it with `/map terrain`, or start a new game."))
        return super().laid(state, table)

    def check_name(self, state: Skirmish, name: str) -> None:
        """A slip in a unit's name must not become a new piece."""
        units = Names({unit: [unit.name] for squad in state.squads for unit in squad.units})
        if unit := units.find(name):
            markers.require_active(unit)
        if near := units.near(name):
            text = _.lazy(
                "“{typed}” is not on the list. Did you mean {nearest}?", typed=quote(name), nearest=plain(near[0].name)
            )
            raise UnknownName(text, name, near, corrections=units.offers(near))

    def is_marker(self, state: Skirmish, seat: int, symbol: Symbol | None) -> bool:
        return symbol is None and bool(state.squads[seat].units)

    def played_by_hand(self, state: Skirmish) -> bool:
        return not is_kept(state)

    def judge_move(self, state: Skirmish, table: Tabletop, order: PieceMove) -> Judgement:
        """In a kept turn, units move by their actions. Only deploying before the first of those is a move here."""
        now, unit, end = round_of(state), unit_of(state, order.piece), order.path[-1]
        opening = now.number <= 1 and not (now.acted or now.scenario)
        if not (opening and unit and order.placing) or order.insisted or base_of(state, unit):
            return A_CORRECTION
        there = replace(order.piece, at=end)
        gaps = (table.to_cm(gap(there, base)) for _enemy, base in bases(state) if base.seat != there.seat)
        by_an_edge = min(movement.from_edges_cm(table, end).values()) <= movement.EDGE_CM
        # On the enemy's edge it is `Illegal`, and the player is told why before anyone is asked.
        apart = movement.edge_taken(state, unit, end) or all(far > movement.EDGE_CM for far in gaps)
        return A_MOVE if by_an_edge and apart else A_CORRECTION

    def corrected(self, state: Skirmish, piece: Piece, at: Point) -> Skirmish:
        return standing_at(state, unit, at) if (unit := unit_of(state, piece)) else state

    def rule(self, state: Skirmish, table: Tabletop, order: PieceMove, dice: Dice | None) -> Ruling[Skirmish]:
        if (unit := unit_of(state, order.piece)) is None:
            return Ruling(state, order.path)
        if not order.insisted:
            _check(state, table, unit, order)
        if order.placing:
            return Ruling(standing_at(state, unit, order.path[0]), order.path)
        moved = movement.move(state, unit, order.path, dice, order.stated and table.to_cm(order.stated))
        return Ruling(moved.skirmish, moved.path, walk_notes(moved, tried=dice is None))

    def marked(self, state: Skirmish, piece: Piece, marker: str, *, on: bool) -> Skirmish | None:
        if (unit := unit_of(state, piece)) is None:
            return None
        match marker:
            case "prone" if not unit.vehicle:
                return state.with_unit(replace(unit, prone=on))
            case "empty" if unit.weapons:
                return state.with_unit(replace(unit, empty=(0,) if on else ()))
            case "prone" | "empty" if on:
                raise marker_refused(piece)
            case "carrying":
                raise marker_refused(piece)
        if marker not in _TAKEN_OFF_BY:
            return None
        return state.with_unit(markers.marked(unit, marker if on else _TAKEN_OFF_BY[marker]))


def _figure(skirmish: Skirmish, side: int, unit: Unit) -> Figure:
    worn = {
        "destroyed": not unit.active,
        "shaken": unit.shaken,
        "wounded": unit.wounded,
        "hidden": unit.hidden,
        "immobilised": unit.active and not unit.can_move,
        "prone": unit.active and unit.prone,
        "empty": unit.active and bool(unit.empty),
        "carrying": unit.vehicle and bool(skirmish.squads[side].passengers(unit)),
        "acted": unit.active and unit.id in round_of(skirmish).acted,
    }
    vehicle = None if unit.vehicle else skirmish.vehicle_of(unit)
    return Figure(
        piece_id(unit),
        unit.name,
        side,
        radius_cm(unit),
        _symbol(unit),
        tuple(marker for marker, on in worn.items() if on),
        carrier=piece_id(vehicle) if vehicle else "",
    )


def _symbol(unit: Unit) -> Symbol:
    """What an opponent most needs to know: its body if it is a vehicle, then its rank, its weapon and its job."""
    if unit.vehicle:
        wheeled: Symbol = "armoured-car" if unit.armoured else "vehicle"
        return _BODIES.get(unit.drive, wheeled)
    if "leader" in unit.traits:
        return "leader"
    kinds = {profile_of(arm).kind for place, arm in enumerate(unit.weapons) if place not in unit.spent}
    carried = {*kinds, *unit.traits, unit.type}
    return next((symbol for symbol, signs in _SYMBOLS.items() if not carried.isdisjoint(signs)), "infantry")


def _check(skirmish: Skirmish, table: Tabletop, unit: Unit, order: PieceMove) -> None:
    if order.placing and not base_of(skirmish, unit) and (why := movement.edge_taken(skirmish, unit, order.path[0])):
        raise Illegal(why)
    if order.placing and (barred := impassable(features_at(table, order.path[0]), unit)):
        raise Illegal(
            _.lazy(
                "**{name}** cannot enter that terrain: {terrain}.",
                name=plain(unit.name),
                terrain=TERRAINS[barred[0].kind].name,
            ),
            Limits(outside=impassable(table.features, unit)).nearest(table, order.path[0], order.piece.radius),
        )
    if not (order.placing or unit.can_move):
        raise Illegal(
            _.lazy(
                "**{name}** cannot move: it is immobilised, or has a broken track or no driver.", name=plain(unit.name)
            )
        )
