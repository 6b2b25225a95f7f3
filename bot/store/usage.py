"""How many bytes a user or a server stores. The figures are read from the rows, so a deletion makes room at once."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import ColumnElement, FromClause, func, select, true

from bot.store.database import Database
from bot.store.documents import DRAFT
from bot.store.tables import DOCUMENTS, GAMES, IMPORTED, LEAGUE_LISTS, LEAGUES, PHOTOS, SECRETS

MB = 2**20


@dataclass(frozen=True, slots=True)
class Quotas:
    """In bytes."""

    user: int = 100 * MB
    server: int = 1000 * MB


class Use(StrEnum):
    """What takes up room, by how that room is freed."""

    IMPORTS = "imports"
    IN_GAMES = "in-games"
    """What an open game holds beside its state, such as sealed lists. It goes when the game closes."""
    SAVED = "saved"
    """What a user or a server keeps between games."""


@dataclass(frozen=True, slots=True)
class Meter:
    """Counts one table's rows for the user and the server that they name."""

    use: Use
    rows: FromClause
    size: ColumnElement[Any]
    user: ColumnElement[Any] | None
    server: ColumnElement[Any] | None
    only: ColumnElement[bool] | None = None


METERS = (
    Meter(Use.IMPORTS, IMPORTED.join(GAMES), IMPORTED.c.size, IMPORTED.c.user_id, GAMES.c.guild_id),
    Meter(Use.IN_GAMES, SECRETS.join(GAMES), func.length(SECRETS.c.data), SECRETS.c.user_id, GAMES.c.guild_id),
    Meter(
        Use.IN_GAMES,
        PHOTOS.join(GAMES),
        func.length(PHOTOS.c.data),
        PHOTOS.c.user_id,
        GAMES.c.guild_id,
        only=GAMES.c.open_in.is_not(None) & ~PHOTOS.c.imported,
    ),
    Meter(
        Use.IN_GAMES,
        LEAGUE_LISTS.join(LEAGUES),
        func.length(LEAGUE_LISTS.c.data),
        LEAGUE_LISTS.c.user_id,
        LEAGUES.c.guild_id,
    ),
    # A server's own documents are kept under its id, which no user has.
    Meter(
        Use.SAVED,
        DOCUMENTS,
        func.length(DOCUMENTS.c.data),
        DOCUMENTS.c.user_id,
        DOCUMENTS.c.user_id,
        only=DOCUMENTS.c.kind != DRAFT,
    ),
)


class Usage:
    def __init__(self, database: Database, quotas: Quotas) -> None:
        self._database = database
        self.quotas = quotas
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._arriving: Counter[int | None] = Counter()

    async def of_user(self, user_id: int) -> Counter[Use]:
        return await self._sums(user_id, [(meter, meter.user) for meter in METERS])

    async def of_server(self, guild_id: int) -> Counter[Use]:
        return await self._sums(guild_id, [(meter, meter.server) for meter in METERS])

    async def _sums(self, owner: int, meters: list[tuple[Meter, ColumnElement[Any] | None]]) -> Counter[Use]:
        sums: Counter[Use] = Counter()
        for meter, column in meters:
            if column is not None:
                query = select(func.sum(meter.size).label("size")).select_from(meter.rows)
                (row,) = await self._database.read(
                    query.where(column == owner, true() if meter.only is None else meter.only)
                )
                sums[meter.use] += int(row["size"] or 0)
        return sums

    def lock(self, user_id: int) -> asyncio.Lock:
        """Held while a user's stored things are counted and changed. Take it before any channel's lock."""
        return self._locks.setdefault(user_id, asyncio.Lock())

    @asynccontextmanager
    async def arriving(self, guild_id: int | None, size: int) -> AsyncIterator[int]:
        """Announce bytes on their way to a server. Gives all that are on their way there, these included."""
        self._arriving[guild_id] += size
        try:
            yield self._arriving[guild_id]
        finally:
            self._arriving -= Counter({guild_id: size})

    async def channels_with_secrets(self, owner_id: int, *, server: bool = False) -> list[int]:
        """The channels that hold a user's or a server's secrets, the fullest first."""
        owner = GAMES.c.guild_id if server else SECRETS.c.user_id
        query = select(GAMES.c.channel_id).join_from(SECRETS, GAMES).where(owner == owner_id)
        query = query.group_by(GAMES.c.channel_id).order_by(func.sum(func.length(SECRETS.c.data)).desc())
        return [row["channel_id"] for row in await self._database.read(query)]
