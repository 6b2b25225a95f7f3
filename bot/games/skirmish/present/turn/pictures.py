"""The pictures of a kept turn: the public ones of the fight, and a player's private ones of their own orders."""

from collections.abc import Sequence

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.map.pieces import piece_id
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import planned_path
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.state import Action
from bot.play.game import Game
from bot.present.card import Button, Picture
from bot.tabletop.play.kind import table_of
from bot.tabletop.present.cards import seat_of
from bot.tabletop.present.picture import table_picture
from bot.tabletop.rules.model import Trail


def _picture(game: Game, seat: int | None, actions: Sequence[Action], *, news: bool) -> Picture | None:
    if (table := table_of(game)) is None:
        return None
    skirmish = game.state_of(SKIRMISH)
    trails = list(table.trails_for(seat)) if news else []
    for action in actions:
        if not action.moved and (unit := skirmish.unit(action.unit)) and (path := planned_path(skirmish, unit, action)):
            trails.append(Trail(piece_id(unit), skirmish.side_of(unit), path))
    return table_picture(table, trails=trails, side_names=SKIRMISH.side_names(skirmish))


def status_picture(game: Game) -> Picture | None:
    return _picture(game, seat_of(game, game.awaited), round_of(game.state_of(SKIRMISH)).declared, news=True)


def digest_picture(game: Game) -> Picture | None:
    return status_picture(game)


def whole_table_buttons(game: Game) -> list[Button]:
    return []


def orders_picture(game: Game, actions: Sequence[Action]) -> Picture | None:
    return _picture(game, None, actions, news=False)


def unit_picture(game: Game, unit: Unit, actions: Sequence[Action] = ()) -> Picture | None:
    return orders_picture(game, actions)
