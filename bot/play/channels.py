"""Each channel's open game: kept in memory, held by one action at a time, and replaced only once it is stored."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import Cache

from bot.play.game import Actor, Game
from bot.store import Store
from bot.store.database import Conflict
from bot.store.games import Change
from bot.store.records import Event

T = TypeVar("T")

_CACHE_BYTES = 4_000_000


class Stale(Exception):
    """The button was made for another game, or for a state that has since changed."""


class AlreadyDone(Exception):
    """This interaction, or this single-use button, has been applied before."""

    def __init__(self, game_id: str, event: Event) -> None:
        super().__init__(f"applied as event {event.seq} of game {game_id}")
        self.game_id = game_id
        self.event = event


def _weight(game: Game) -> int:
    return min(2_000 + 10 * game.size, _CACHE_BYTES)  # Python objects take about ten times their JSON.


class Channels:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A channel belongs to one shard, but an erasure may come through another shard's process.
        self._games: Cache[int, Game] = store.database.cache(_CACHE_BYTES, life=60, weigh=_weight)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, channel_id: int) -> asyncio.Lock:
        if (lock := self._locks.get(channel_id)) is None:
            lock = self._locks[channel_id] = asyncio.Lock()
        return lock

    async def _load(self, channel_id: int) -> Game | None:
        if (game := self._games.get(channel_id)) is None and (row := await self._store.games.open_in(channel_id)):
            game = self._games[channel_id] = Game.from_row(row)
        return game

    async def current(self, channel_id: int) -> Game | None:
        """The open game, if anything was ever stored for this channel."""
        async with self._lock(channel_id):
            return await self._load(channel_id)

    async def hold(self, actor: Actor, work: Callable[[Game], Awaitable[T]], once: str | None = None) -> T:
        """Run `work`, which ends by calling `save`, under the channel's lock. A conflict runs it once more."""
        async with self._lock(actor.channel_id):
            try:
                return await work(await self._checked(actor))
            except Conflict:
                if applied := await self._store.games.applied(once or str(actor.interaction_id)):
                    raise AlreadyDone(*applied) from None
            # Another process moved the game on, and `save` has dropped our copy.
            return await work(await self._checked(actor))

    async def _checked(self, actor: Actor) -> Game:
        game = await self._load(actor.channel_id) or Game.fresh(actor)
        if not game.matches(actor.seen):
            raise Stale
        return game

    async def save(self, change: Change, game: Game) -> None:
        """Commit a change that leaves `game` open in its channel."""
        # Dropped first, so that after any failure the game is read again from the database.
        self._games.pop(game.channel_id, None)
        await self._store.games.commit(change)
        self._games[game.channel_id] = game
        for timer in change.timers:
            self._store.timers.on_set(timer["due_at"])

    def forget(self, channel_id: int) -> None:
        """Drop our copy of a channel's game, after its rows were changed directly."""
        self._games.pop(channel_id, None)
