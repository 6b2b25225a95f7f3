"""Remembers which of our rulings a channel's game has been given."""

from bot.play.game import Game
from bot.present.card import Card
from bot.present.rulings import rulings_on, without_rulings
from bot.store import Store
from bot.store.database import Unavailable

_GIVEN = "rulings"
_EVERYONE = "all"


def _audience(game: Game, reader: int | None) -> str | None:
    """A player goes by their place in the game, so that nothing personal is stored. None for an onlooker."""
    if reader is None:
        return _EVERYONE
    return str(game.players.index(reader)) if reader in game.players else None


async def _record(store: Store, game: Game) -> dict[str, list[str]]:
    (settings,) = await store.preferences.of(("channel", game.channel_id))
    return dict(settings.get(_GIVEN, {}).get(game.id, {}))


def _known(record: dict[str, list[str]], audience: str | None) -> list[str]:
    return list(dict.fromkeys([*record.get(_EVERYONE, ()), *record.get(audience or "", ())]))


async def rulings_given(store: Store, game: Game, reader: int) -> list[str]:
    """Not those of another's private replies, which could tell what they were planning."""
    return _known(await _record(store, game), _audience(game, reader))


async def with_rulings_once(store: Store, card: Card, game: Game, reader: int | None = None) -> Card:
    """Call it in the card's language. A private card names its `reader`, and gives its rulings only to them.

    If the database fails, the card keeps them all.
    """
    if not (keys := rulings_on(card)):
        return card
    audience = _audience(game, reader)
    try:
        record = await _record(store, game)
        given = _known(record, audience) if audience else []
        if audience and game.stored and not game.closed_at and (new := [key for key in keys if key not in given]):
            record[audience] = [*record.get(audience, ()), *new]
            await store.preferences.set(("channel", game.channel_id), _GIVEN, {game.id: record}, game.guild_id)
    except Unavailable:
        return card
    return without_rulings(card, keys, given)
