"""The pictures of a kept turn: the public ones of the fight, and a player's private ones of their own orders.

A public picture is made from the game alone, which holds no sealed order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.map.horizon import horizon
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.map.sight import in_sight
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import planned_path
from bot.games.skirmish.rules.turn.arms import blast_of, with_arm
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.state import Action
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain
from bot.play.game import Game
from bot.present.card import Button, Picture
from bot.tabletop.play.kind import table_of
from bot.tabletop.present.picture import action_view, table_picture
from bot.tabletop.present.picture.overlay import FieldOfView, Intent, Overlay
from bot.tabletop.rules.model import Piece, Tabletop, Trail

_ = Domain("map")


def _piece(skirmish: Skirmish, table: Tabletop, unit: Unit | None) -> Piece | None:
    """A passenger's is its vehicle's."""
    base = base_of(skirmish, unit) if unit else None
    return table.piece(base.id) if base else None


def _intents(skirmish: Skirmish, table: Tabletop, actions: Sequence[Action]) -> Iterator[Intent]:
    for action in actions:
        if not ((unit := skirmish.unit(action.unit)) and (piece := _piece(skirmish, table, unit))):
            continue
        piece = replace(piece, name=unit.name)
        if path := () if action.moved else planned_path(skirmish, unit, action):
            yield Intent(piece, "move", path)
        target = None if action.at else _piece(skirmish, table, skirmish.unit(action.enemy))
        if VERBS[action.verb].fires and (at := target.at if target else action.at):
            radius = table.from_cm(_blast_cm(skirmish, unit, action))
            yield Intent(piece, "blast" if radius else "shot", (path[-1] if path else piece.at, at), target, radius)


def _blast_cm(skirmish: Skirmish, unit: Unit, action: Action) -> int:
    try:
        blast = blast_of(skirmish, unit, with_arm(skirmish, unit, action))
    except Refusal:  # It has no weapon for that.
        return 0
    return blast.blast_cm if blast else 0


def _news(game: Game, table: Tabletop) -> tuple[Sequence[Trail], Overlay]:
    """What the awaited player has yet to see, and the actions that have been declared."""
    skirmish = game.state_of(SKIRMISH)
    declared = tuple(_intents(skirmish, table, round_of(skirmish).declared))
    return table.trails_for(game.seat_of(*game.awaited)), Overlay(declared)


def _public(game: Game, *, framed: bool) -> Picture | None:
    if (table := table_of(game)) is None:
        return None
    trails, overlay = _news(game, table)
    names = SKIRMISH.side_names(game.state_of(SKIRMISH))
    return table_picture(table, trails=trails, side_names=names, overlay=overlay, framed=framed)


def status_picture(game: Game) -> Picture | None:
    return _public(game, framed=False)


def digest_picture(game: Game) -> Picture | None:
    """A close-up, if all that has happened is close together."""
    return _public(game, framed=True)


def whole_table_buttons(game: Game) -> list[Button]:
    """None unless the digest's picture is a close-up."""
    framed = (table := table_of(game)) and action_view(table, *_news(game, table)).close_up
    return [Button(_("Whole table"), "map.whole", emoji="🗺️")] if framed else []


def _field_of_view(skirmish: Skirmish, table: Tabletop, unit: Unit, actions: Sequence[Action]) -> FieldOfView | None:
    """From the end of its move, if these actions give it one."""
    if not (piece := _piece(skirmish, table, unit)):
        return None
    at = None
    for action in actions:
        if action.unit == unit.id and (path := planned_path(skirmish, unit, action)):
            at, unit = path[-1], replace(unit, prone=unit.prone or action.prone)
    enemies = in_sight(skirmish, unit, skirmish.squads[1 - skirmish.side_of(unit)].active, at)
    seen = dict.fromkeys(filter(None, (_piece(skirmish, table, skirmish.unit(each)) for each in enemies)))
    outline = partial(horizon, table, at or piece.at, prone=unit.prone)
    return FieldOfView(replace(piece, name=unit.name), tuple(seen), outline, moved=at is not None)


def _private(game: Game, actions: Sequence[Action], seeing: Unit | None, *, after_moving: bool) -> Picture | None:
    if (table := table_of(game)) is None:
        return None
    skirmish = game.state_of(SKIRMISH)
    sight = _field_of_view(skirmish, table, seeing, actions if after_moving else ()) if seeing else None
    overlay = Overlay(tuple(_intents(skirmish, table, actions)), sight)
    return table_picture(table, side_names=SKIRMISH.side_names(skirmish), overlay=overlay)


def orders_picture(game: Game, actions: Sequence[Action], seeing: Unit | None = None) -> Picture | None:
    """Private. It shades what `seeing` would not see once it has made its move."""
    return _private(game, actions, seeing, after_moving=True)


def unit_picture(game: Game, unit: Unit, actions: Sequence[Action] = ()) -> Picture | None:
    """Private. It shades what the unit does not see from where it stands."""
    return _private(game, actions, unit, after_moving=False)
