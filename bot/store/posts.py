"""Organisers' posts that have gone out, each kept until it expires. One timer deletes them all in turn."""

import json
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.records import FORMAT, Json, Timer, to_json
from bot.store.tables import POSTS, TIMERS
from bot.store.timers import Timers

SWEEP_POSTS = "sweep-posts"
"""The key and kind of the timer that runs while there is a post."""

_NEXT_EXPIRY = select(POSTS.c.expires_at).order_by(POSTS.c.expires_at).limit(1)


@dataclass(frozen=True, slots=True)
class StoredPost:
    id: int
    guild_id: int
    user_id: int | None
    data: Json
    expires_at: datetime


class Posts:
    def __init__(self, database: Database, timers: Timers) -> None:
        self._database = database
        self._timers = timers

    async def put(self, post: StoredPost) -> None:
        """Store a post, in place of any with the same id."""
        row = {**{name: getattr(post, name) for name in post.__slots__}, "format": FORMAT, "data": to_json(post.data)}
        async with self._database.transaction() as connection:
            await connection.execute(self._database.upsert(POSTS), row)
            due = (await connection.execute(_NEXT_EXPIRY)).scalar_one()
            await connection.execute(self._database.upsert(TIMERS), Timer(SWEEP_POSTS, SWEEP_POSTS, due).row())
        self._timers.on_set(due)

    async def get(self, post_id: int) -> StoredPost | None:
        for row in await self._database.read(select(POSTS).filter_by(id=post_id)):
            return StoredPost(row["id"], row["guild_id"], row["user_id"], json.loads(row["data"]), row["expires_at"])
        return None

    async def sweep(self, now: datetime) -> datetime | None:
        """Delete the posts that have expired. Returns when the next one will, if there is one."""
        await self._database.write(delete(POSTS).where(POSTS.c.expires_at <= now))
        return next((row["expires_at"] for row in await self._database.read(_NEXT_EXPIRY)), None)
