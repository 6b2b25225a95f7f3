"""The settings of users, channels and servers."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from cachetools import Cache
from sqlalchemy import bindparam, delete, select

from bot.store.database import Batcher, Database
from bot.store.records import to_json
from bot.store.tables import PREFERENCES

Scope = Literal["user", "channel", "server"]
Owner = tuple[Scope, int]
Values = Mapping[str, Any]

_OF_OWNERS = select(PREFERENCES).where(PREFERENCES.c.owner_id.in_(bindparam("owners", expanding=True)))
_NOTHING: Values = {}


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A user may change a setting through another shard's process.
        self._cache: Cache[Owner, Values] = database.cache(6_000, life=30)
        self._lookups: Batcher[Sequence[Owner], list[Values]] = Batcher(self._load)
        self._changes = 0

    async def of(self, *owners: Owner) -> list[Values]:
        try:
            return [self._cache[owner] for owner in owners]
        except KeyError:
            return await self._lookups.ask(owners)

    def known(self, owner: Owner) -> Values:
        """What is in memory, for when the database cannot be asked."""
        return self._cache.get(owner, _NOTHING)

    async def _load(self, asked: list[Sequence[Owner]]) -> list[list[Values]]:
        changes, owners = self._changes, {owner for group in asked for owner in group}
        found: dict[Owner, dict[str, Any]] = {}
        for row in await self._database.read(_OF_OWNERS, {"owners": [owner_id for _scope, owner_id in owners]}):
            found.setdefault((row["scope"], row["owner_id"]), {})[row["key"]] = json.loads(row["value"])
        if changes == self._changes:  # Otherwise what was read may already be out of date.
            self._cache.update((owner, found.get(owner, _NOTHING)) for owner in owners)
        return [[found.get(owner, _NOTHING) for owner in group] for group in asked]

    async def set(self, owner: Owner, key: str, value: Any, guild_id: int | None = None) -> None:
        """Store a JSON value; None removes it. `guild_id` ties a channel's setting to its server's data."""
        row = {"scope": owner[0], "owner_id": owner[1], "key": key}
        if value is None:
            await self._database.write(delete(PREFERENCES).filter_by(**row))
        else:
            stored = {"value": to_json(value), "guild_id": None if owner[0] == "user" else guild_id}
            await self._database.write(self._database.upsert(PREFERENCES), {**row, **stored})
        self._changes += 1
        self._cache.pop(owner, None)

    def forget(self) -> None:
        """Drop what is cached, after rows were deleted directly."""
        self._changes += 1
        self._cache.clear()
