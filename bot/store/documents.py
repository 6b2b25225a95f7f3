"""What a user or a server keeps outside any one game."""

import hashlib
import json
import secrets
from datetime import datetime, timedelta
from enum import Enum
from typing import Any

from sqlalchemy import ColumnElement, delete, func, or_, select, text

from bot.store.database import Database
from bot.store.records import FORMAT, Timer, to_json
from bot.store.tables import DOCUMENTS
from bot.store.timers import Timers

DRAFT = "draft"
DRAFT_LIFE = timedelta(days=60)
BRIEF_LIFE = timedelta(days=1)
MAX_DRAFT_BYTES = 2 * 2**20
"""Of one user's drafts in one group. The newest is kept whatever its size."""
SWEEP = "sweep-drafts"
"""The key and kind of the timer that runs while there is a brief draft."""

_DRAFTS = text("kind = 'draft'")  # A literal, or the partial index would not be used.


class DraftGroup(Enum):
    """Where a draft waits. Each group holds so many of a user's drafts, and a new one pushes out its oldest."""

    USUAL = "d", 100
    BRIEF = "t", 20
    """For what Discord sent, kept as it came: it goes after `BRIEF_LIFE`."""
    ASKED = "w", 50
    """For what waits for another player's answer, which its author's later drafts must not push out."""

    def __init__(self, prefix: str, most: int) -> None:
        self.prefix = prefix
        self.most = most

    def name_for(self, key: str) -> str:
        """The name of a draft that is found by what it is about."""
        return self.prefix + hashlib.sha256(key.encode()).hexdigest()[:16]

    @property
    def holds(self) -> ColumnElement[bool]:
        return DOCUMENTS.c.name.startswith(self.prefix)


class Documents:
    def __init__(self, database: Database, timers: Timers | None = None) -> None:
        self._database = database
        self._timers = timers or Timers(database)

    async def put(self, user_id: int, kind: str, name: str, data: Any, now: datetime) -> None:
        row = {"user_id": user_id, "kind": kind, "name": name, "format": FORMAT, "data": to_json(data), "saved_at": now}
        await self._database.write(self._database.upsert(DOCUMENTS), row)

    async def get(self, user_id: int, kind: str, name: str) -> Any:
        """The stored JSON value, or None."""
        rows = await self._database.read(select(DOCUMENTS.c.data).filter_by(user_id=user_id, kind=kind, name=name))
        return json.loads(rows[0]["data"]) if rows else None

    async def size(self, user_id: int, kind: str, name: str) -> int:
        """The length of the stored JSON, or 0."""
        query = select(func.length(DOCUMENTS.c.data).label("size")).filter_by(user_id=user_id, kind=kind, name=name)
        return next((int(row["size"]) for row in await self._database.read(query)), 0)

    async def names(self, user_id: int, kind: str) -> list[str]:
        """The latest saved first."""
        query = select(DOCUMENTS.c.name).filter_by(user_id=user_id, kind=kind).order_by(DOCUMENTS.c.saved_at.desc())
        return [row["name"] for row in await self._database.read(query)]

    async def every(self, user_id: int, kind: str) -> dict[str, Any]:
        """By name."""
        query = select(DOCUMENTS.c.name, DOCUMENTS.c.data).filter_by(user_id=user_id, kind=kind)
        return {row["name"]: json.loads(row["data"]) for row in await self._database.read(query)}

    async def remove(self, user_id: int, kind: str, name: str) -> bool:
        return bool(await self._database.write(delete(DOCUMENTS).filter_by(user_id=user_id, kind=kind, name=name)))

    async def draft(
        self, user_id: int, data: Any, now: datetime, group: DraftGroup = DraftGroup.USUAL, name: str = ""
    ) -> str:
        """Keep what is too long for a button's id, and return a short name for `get(user_id, "draft", name)`.

        It is never refused, since a roll may need one. Given a `name` in the group, it replaces that draft.
        """
        name, encoded = name or group.prefix + secrets.token_hex(5)[1:], to_json(data)
        row = {"user_id": user_id, "kind": DRAFT, "name": name, "format": FORMAT, "data": encoded, "saved_at": now}
        theirs = DOCUMENTS.c.user_id == user_id, DOCUMENTS.c.kind == DRAFT
        newest = DOCUMENTS.c.saved_at.desc(), DOCUMENTS.c.name
        ranked = (
            select(
                DOCUMENTS.c.name,
                func.row_number().over(order_by=newest).label("place"),
                func.sum(func.length(DOCUMENTS.c.data)).over(order_by=newest).label("filled"),
            )
            .where(*theirs, group.holds)
            .subquery()
        )
        too_many = or_(ranked.c.place >= group.most, ranked.c.filled > MAX_DRAFT_BYTES - len(encoded))
        pushed_out = DOCUMENTS.c.name.in_(select(ranked.c.name).where(too_many))
        async with self._database.transaction() as connection:
            await connection.execute(delete(DOCUMENTS).where(_DRAFTS, DOCUMENTS.c.saved_at < now - DRAFT_LIFE))
            await connection.execute(delete(DOCUMENTS).where(*theirs, pushed_out))
            await connection.execute(self._database.upsert(DOCUMENTS), row)
        if group is DraftGroup.BRIEF and not await self._timers.get(SWEEP):
            await self._timers.set(Timer(SWEEP, SWEEP, now + BRIEF_LIFE))
        return name

    async def sweep(self, now: datetime) -> datetime | None:
        """Delete the drafts whose time is up. Returns when the next brief one's will be, if there is one."""
        age = DOCUMENTS.c.saved_at
        expired = or_(age < now - DRAFT_LIFE, DraftGroup.BRIEF.holds & (age <= now - BRIEF_LIFE))
        await self._database.write(delete(DOCUMENTS).where(_DRAFTS, expired))
        oldest = await self._database.read(select(age).where(_DRAFTS, DraftGroup.BRIEF.holds).order_by(age).limit(1))
        return oldest[0]["saved_at"] + BRIEF_LIFE if oldest else None
