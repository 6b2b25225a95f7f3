"""What a user keeps outside any one game."""

import json
import secrets
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.records import FORMAT, to_json
from bot.store.tables import DOCUMENTS

DRAFT_LIFE = timedelta(days=60)


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, user_id: int, kind: str, name: str, data: Any, now: datetime) -> None:
        row = {"user_id": user_id, "kind": kind, "name": name, "format": FORMAT, "data": to_json(data), "saved_at": now}
        await self._database.write(self._database.upsert(DOCUMENTS), row)

    async def get(self, user_id: int, kind: str, name: str) -> Any:
        """The stored JSON value, or None."""
        rows = await self._database.read(select(DOCUMENTS.c.data).filter_by(user_id=user_id, kind=kind, name=name))
        return json.loads(rows[0]["data"]) if rows else None

    async def names(self, user_id: int, kind: str) -> list[str]:
        """The latest saved first."""
        query = select(DOCUMENTS.c.name).filter_by(user_id=user_id, kind=kind).order_by(DOCUMENTS.c.saved_at.desc())
        return [row["name"] for row in await self._database.read(query)]

    async def remove(self, user_id: int, kind: str, name: str) -> bool:
        return bool(await self._database.write(delete(DOCUMENTS).filter_by(user_id=user_id, kind=kind, name=name)))

    async def draft(self, user_id: int, data: Any, now: datetime) -> str:
        """Keep what is too long for a button's id, and return a short name for `get(user_id, "draft", name)`."""
        name = secrets.token_hex(5)
        await self._database.write(
            delete(DOCUMENTS).filter_by(kind="draft").where(DOCUMENTS.c.saved_at < now - DRAFT_LIFE)
        )
        await self.put(user_id, "draft", name, data, now)
        return name
