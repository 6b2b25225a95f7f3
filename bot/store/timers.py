"""Work that is due at a time. A process claims a timer before it acts, so that only one does."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Table, bindparam, delete, func, select, true, update

from bot.store.database import Database
from bot.store.records import Timer
from bot.store.tables import TIMERS

LEASE = timedelta(minutes=2)
MAX_LEASE = timedelta(hours=1)

_NAMED = TIMERS.c.key == bindparam("timer")
_UNCHANGED = _NAMED, TIMERS.c.due_at == bindparam("was_due"), TIMERS.c.attempts == bindparam("had_attempts")
_GET, _CANCEL = select(TIMERS).where(_NAMED), delete(TIMERS).where(_NAMED)
_SWAP, _FINISH = update(TIMERS).where(*_UNCHANGED), delete(TIMERS).where(*_UNCHANGED)


def of_shards(count: int | None, ids: Sequence[int] | None, table: Table = TIMERS) -> ColumnElement[bool]:
    """The rows of the servers on these shards. As on Discord, direct messages belong to shard 0."""
    if count is None or ids is None:
        return true()
    return (func.coalesce(table.c.guild_id, 0) // (1 << 22) % count).in_(ids)


class Timers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.on_set: Callable[[datetime], None] = lambda _due: None
        """Called with each new due time, so that the scheduler never polls."""

    async def set(self, timer: Timer) -> None:
        """Store a timer, in place of any with the same key."""
        await self._database.write(self._database.upsert(TIMERS), timer.row())
        self.on_set(timer.due_at)

    async def cancel(self, key: str) -> bool:
        return bool(await self._database.write(_CANCEL, {"timer": key}))

    async def get(self, key: str) -> Timer | None:
        return next(map(Timer.from_row, await self._database.read(_GET, {"timer": key})), None)

    async def in_server(self, guild_id: int | None, kind: str) -> list[Timer]:
        """The soonest first."""
        return await self.where(TIMERS.c.kind == kind, TIMERS.c.guild_id == guild_id)

    async def soonest(
        self, kinds: Collection[str], shard_count: int | None, shard_ids: Sequence[int] | None, busy: Sequence[int] = ()
    ) -> Timer | None:
        """The next timer of these kinds on these shards, whether or not it is due, that is in no `busy` lane."""
        free = func.coalesce(TIMERS.c.channel_id, TIMERS.c.guild_id, 0).not_in(busy) if busy else true()
        ours = of_shards(shard_count, shard_ids)
        return next(iter(await self.where(ours, TIMERS.c.kind.in_(kinds), free, limit=1)), None)

    async def any_due(self, now: datetime) -> bool:
        return bool(await self.where(TIMERS.c.due_at <= now, limit=1))

    async def where(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Timer]:
        """Timers, the soonest first. Code outside the store uses the named queries."""
        query = select(TIMERS).where(*conditions).order_by(TIMERS.c.due_at).limit(limit)
        return [Timer.from_row(row) for row in await self._database.read(query)]

    async def claim(self, timer: Timer, now: datetime) -> Timer | None:
        """Take a due timer, unless it has changed. If it is never finished, it falls due again, later each time."""
        lease = min(LEASE * 2 ** min(timer.attempts, 8), MAX_LEASE)
        mine = replace(
            timer, due_at=now + lease, attempts=timer.attempts + 1, first_tried_at=timer.first_tried_at or now
        )
        return mine if await self._swap(timer, mine) else None

    async def finish(self, claimed: Timer, then: Timer | None) -> None:
        """Remove a claimed timer or replace it with its next occurrence, unless it was set anew meanwhile."""
        if then is None:
            await self._database.write(_FINISH, _as_read(claimed))
        else:
            await self._swap(claimed, replace(then, attempts=0, first_tried_at=None))

    async def _swap(self, old: Timer, new: Timer) -> bool:
        return bool(await self._database.write(_SWAP, {**new.row(), **_as_read(old)}))


def _as_read(timer: Timer) -> dict[str, object]:
    return {"timer": timer.key, "was_due": timer.due_at, "had_attempts": timer.attempts}
