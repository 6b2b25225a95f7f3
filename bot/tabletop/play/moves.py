"""Carrying out moves and placings, for real or as a private try."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.play.game import Actor, Game, Step
from bot.rules.dice.source import Dice
from bot.store.records import Json
from bot.tabletop.play.kind import Illegal, Order, Ruling, freely_named
from bot.tabletop.play.requests import Request, orders_for
from bot.tabletop.play.sitting import Changed, Sitting
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import Piece, Point, Tabletop, Trail

MOVE, PLACE = "map.move", "map.place"


class PlanChanged(Exception):
    """The table has changed since the player tried these moves, and they would now go elsewhere."""


@dataclass(frozen=True, slots=True)
class Outcome:
    sitting: Sitting
    """After the orders."""
    changes: list[Json] = field(default_factory=list)
    """For the log."""
    trails: list[Trail] = field(default_factory=list)
    corrected: list[Piece] = field(default_factory=list)

    @property
    def data(self) -> Json:
        return {"units": self.sitting.table.units, "changes": self.changes}


def change_data(table: Tabletop, piece: Piece, trail: Trail) -> Json:
    """What the log and a replay need to know of a change to a piece."""
    return {
        "piece": piece.id,
        "label": piece.name,
        "seat": piece.seat,
        "symbol": piece.symbol,
        "radius": piece.radius,
        "what": trail.what,
        "path": [list(point) for point in trail.path],
        "squares": [square_name(table, point) for point in trail.path],
        **({"corrected": True} if trail.corrected else {}),
    }


def carry_out(sitting: Sitting, request: Request, orders: Sequence[Order], dice: Dice | None) -> Outcome:
    """Apply each order as the game rules it. With no dice it is a try, whose state is only to be looked at."""
    outcome = Outcome(sitting)
    corrections = [sitting.corrects(order.piece, agreed=request.correcting) for order in orders]
    for order, correction in zip(orders, corrections, strict=True):
        extra: dict[str, Any] = {}
        if correction:
            ruling = Ruling(sitting.state, order.path)
            outcome.corrected.append(order.piece)
        else:
            ruling, extra = _ruled(sitting, request, order, dice)
        piece = order.piece
        trail = Trail(piece.id, piece.seat, ruling.path, "placed" if order.placing else "moved", correction)
        if not order.placing:
            extra["length"] = length(ruling.path)
        if ruling.notes:
            extra["notes"] = [{"action": note.action, "data": note.data} for note in ruling.notes]
        outcome.changes.append({**change_data(sitting.table, piece, trail), **extra})
        outcome.trails.append(trail)
        sitting = sitting.after(ruling.state, _standing(sitting, ruling.state, piece, ruling.path[-1]))
    return replace(outcome, sitting=sitting)


def _ruled(sitting: Sitting, request: Request, order: Order, dice: Dice | None) -> tuple[Ruling[Any], dict[str, Any]]:
    try:
        return sitting.kind.rule(sitting.state, sitting.table, order, dice), {}
    except Illegal as illegal:
        if request.if_illegal == "insist":
            order, how = replace(order, insisted=True), "insisted"
        elif request.if_illegal == "nearest" and illegal.nearest:
            order, how = replace(order, path=(*order.path[:-1], illegal.nearest)), "adjusted"
        else:
            raise
    return sitting.kind.rule(sitting.state, sitting.table, order, dice), {how: True}


def _standing(sitting: Sitting, state: Any, piece: Piece, at: Point) -> Tabletop:
    """The stored table with the piece there, and without the figures that the game no longer has."""
    stored = sitting.kind.stored_table(state)
    assert stored is not None
    shown = {each.id for each in (*sitting.table.pieces, piece)}
    if gone := {each.id for each in stored.pieces} - shown:
        stored = stored.without_pieces(gone)
    if kept := stored.piece(piece.id):
        return stored.with_piece(replace(kept, at=at))
    if freely_named(piece):
        return replace(stored.with_piece(replace(piece, at=at)), last_id=stored.last_id + 1)
    return stored.with_piece(Piece(piece.id, "", piece.seat, at, author=piece.author))


def plan_of(orders: Sequence[Order]) -> list[Any]:
    """Where each piece is meant to go, as JSON."""
    return [[order.piece.id, [list(point) for point in order.path]] for order in orders]


def move_step(game: Game, actor: Actor, request: Request, dice: Dice, tried: list[Any] | None = None) -> Step[Changed]:
    """`tried` is the `plan_of` the orders that the player saw in private, which must be the ones carried out."""
    sitting = Sitting.at(game, actor, joining=request.placing)
    orders = orders_for(sitting, request)
    if tried is not None and tried != plan_of(orders):
        raise PlanChanged
    return _step(game, sitting, request, carry_out(sitting, request, orders, dice))


def tried_step(game: Game, sitting: Sitting, request: Request, orders: Sequence[Order]) -> Step[Changed]:
    """What the orders would do with no dice rolled. It is to be shown in private, and never stored."""
    ready = sitting.after(sitting.kind.acting(sitting.state, sitting.user_id))
    return _step(game, ready, request, carry_out(ready, request, orders, None))


def _step(game: Game, sitting: Sitting, request: Request, outcome: Outcome) -> Step[Changed]:
    insisted = any("insisted" in change for change in outcome.changes)
    told = sitting.kind.players(sitting.state) if insisted else sitting.owners(outcome.corrected)
    return outcome.sitting.step(game, PLACE if request.placing else MOVE, outcome.data, outcome.trails, told)
