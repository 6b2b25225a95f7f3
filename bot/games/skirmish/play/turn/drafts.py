"""The orders that a player is still writing. They change nothing until they are sent."""

from dataclasses import dataclass, replace

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import require_owner
from bot.games.skirmish.play.turn.sealed import ORDERS, unsealed
from bot.games.skirmish.rules.referee import require_playable, turn_to_order
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import ready
from bot.games.skirmish.rules.turn.orders import Orders
from bot.play.actions import require_player
from bot.play.game import Actor, Game
from bot.store import Store
from bot.store.documents import DRAFT


@dataclass(frozen=True, slots=True)
class Draft:
    game: Game
    side: int
    orders: Orders
    """For this turn, and only for units that can still act."""
    latest: Orders | None
    """The last that this side sent, in whichever turn."""

    @property
    def skirmish(self) -> Skirmish:
        return self.game.state_of(SKIRMISH)

    @property
    def standing(self) -> Orders | None:
        """What is left of the orders sent this turn."""
        current = self.latest and self.latest.turn == self.orders.turn
        return self.latest.only_for(ready(self.skirmish, self.side)) if self.latest and current else None


def _name(game: Game, side: int) -> str:
    return f"orders.{game.id}.{side}"


async def open_draft(store: Store, game: Game, actor: Actor, side: int) -> Draft:
    """Only for the side's player. A new turn's draft is blank, but keeps when they asked the turn to stop."""
    skirmish = game.state_of(SKIRMISH)
    require_player(game, actor)
    require_owner(skirmish, side, actor.user_id)
    require_playable(skirmish)
    turn, latest = turn_to_order(skirmish), (await unsealed(store, game)).by_side.get(side)
    stored = await store.documents.get(actor.user_id, DRAFT, _name(game, side))
    known = [each for each in (stored and ORDERS.validate_python(stored), latest) if each]
    blank = Orders(turn, asks=latest.asks) if latest else Orders(turn)
    orders = next((each for each in known if each.turn == turn), blank)
    return Draft(game, side, orders.only_for(ready(skirmish, side)), latest)


async def rewritten(store: Store, actor: Actor, draft: Draft, orders: Orders) -> Draft:
    data = ORDERS.dump_python(orders, mode="json", exclude_defaults=True)
    await store.documents.put(actor.user_id, DRAFT, _name(draft.game, draft.side), data, actor.at)
    return replace(draft, orders=orders)
