"""Orders, while they are written and once sent. They are stored beside the game, so no state or export holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import require_owner
from bot.games.skirmish.rules.referee import require_playable, turn_to_order
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Id
from bot.games.skirmish.rules.turn.needs import ready, round_of
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.state import Sent
from bot.play.actions import require_player
from bot.play.game import Actor, Game
from bot.store import Store
from bot.store.documents import DRAFT
from bot.store.records import Secret

ORDERS = TypeAdapter(Orders)
_REASONS = TypeAdapter(dict[Id, Reason])


@dataclass(frozen=True, slots=True)
class SentOrders:
    """Each side's latest orders, of whichever turn."""

    by_side: Mapping[int, Orders]
    sent: tuple[Sent, Sent]
    """As the state had it when they were read."""


def _key(entry: int) -> str:
    return f"orders.{entry}"


def as_secret(entry: int, user_id: int, orders: Orders) -> Secret:
    return Secret(_key(entry), user_id, "orders.json", ORDERS.dump_json(orders, exclude_defaults=True))


async def read_sent_orders(store: Store, game: Game) -> SentOrders:
    sent, by_side = round_of(game.state_of(SKIRMISH)).sent, {}
    for side, each in enumerate(sent):
        if each.entry and (secret := await store.games.secret(game.id, _key(each.entry))):
            by_side[side] = ORDERS.validate_json(secret.data)
    return SentOrders(by_side, sent)


def sides_with_orders(game: Game) -> list[int]:
    """For this turn. Orders that were sent before an import stayed behind."""
    now = round_of(game.state_of(SKIRMISH))
    imported = int(game.earlier[-1]["last"]) if game.earlier else 0
    return [side for side, sent in enumerate(now.sent) if sent.entry > imported and sent.turn == now.number]


@dataclass(frozen=True, slots=True)
class OrdersDraft:
    game: Game
    side: int
    orders: Orders
    """For this turn, and only for units that can still act."""
    latest: Orders | None
    """The last that this side sent, in whichever turn."""
    reasons: Mapping[int, Reason] = field(default_factory=dict)
    """By unit, for an order that was suggested and has not been changed since."""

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


async def open_draft(store: Store, game: Game, actor: Actor, side: int) -> OrdersDraft:
    """Only for the side's player. A new turn's draft is blank, but keeps their defaults and when to stop."""
    skirmish = game.state_of(SKIRMISH)
    require_player(game, actor)
    require_owner(skirmish, side, actor.user_id)
    require_playable(skirmish)
    turn, latest = turn_to_order(skirmish), (await read_sent_orders(store, game)).by_side.get(side)
    stored = await store.documents.get(actor.user_id, DRAFT, _name(game, side))
    known = [each for each in (stored and ORDERS.validate_python(stored), latest) if each]
    blank = Orders(turn, asks=known[0].asks, habits=known[0].habits) if known else Orders(turn)
    orders = next((each for each in known if each.turn == turn), blank)
    reasons = _REASONS.validate_python(stored.get("reasons", {})) if stored and orders is known[0] else {}
    return OrdersDraft(game, side, orders.only_for(ready(skirmish, side)), latest, reasons)


async def save_draft(
    store: Store, actor: Actor, draft: OrdersDraft, orders: Orders, reasons: Mapping[int, Reason] | None = None
) -> OrdersDraft:
    """With no new `reasons`, it keeps those of the units whose orders are as they were."""
    if reasons is None:
        reasons = {unit: why for unit, why in draft.reasons.items() if orders.of(unit) == draft.orders.of(unit)}
    data = ORDERS.dump_python(orders, mode="json", exclude_defaults=True)
    data |= {"reasons": _REASONS.dump_python(dict(reasons), mode="json")} if reasons else {}
    await store.documents.put(actor.user_id, DRAFT, _name(draft.game, draft.side), data, actor.at)
    return replace(draft, orders=orders, reasons=reasons)
