"""Orders are stored as secrets beside the game, so no state, undo snapshot or export ever holds them."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.state import Sent
from bot.play.game import Game
from bot.store import Store
from bot.store.records import Secret

ORDERS = TypeAdapter(Orders)


@dataclass(frozen=True, slots=True)
class Unsealed:
    """Each side's latest orders, of whichever turn."""

    by_side: Mapping[int, Orders]
    sent: tuple[Sent, Sent]
    """As the state had it when they were read."""


def _key(entry: int) -> str:
    return f"orders.{entry}"


def sealed(entry: int, user_id: int, orders: Orders) -> Secret:
    return Secret(_key(entry), user_id, "orders.json", ORDERS.dump_json(orders, exclude_defaults=True))


async def unsealed(store: Store, game: Game) -> Unsealed:
    sent, by_side = round_of(game.state_of(SKIRMISH)).sent, {}
    for side, each in enumerate(sent):
        if each.entry and (secret := await store.games.secret(game.id, _key(each.entry))):
            by_side[side] = ORDERS.validate_json(secret.data)
    return Unsealed(by_side, sent)


def sides_with_orders(game: Game) -> list[int]:
    """For this turn. Orders that were sent before an import stayed behind."""
    now = round_of(game.state_of(SKIRMISH))
    imported = int(game.earlier[-1]["last"]) if game.earlier else 0
    return [side for side, sent in enumerate(now.sent) if sent.entry > imported and sent.turn == now.number]
