"""Questions about a log whose cost does not grow with it."""

import json
from collections.abc import Iterable

from sqlalchemy import func, select, text

from bot.store.database import Database
from bot.store.records import to_json
from bot.store.tables import EVENTS


async def last_by(database: Database, game_id: str, user_id: int) -> int:
    """The number of a user's latest event, or 0."""
    query = select(func.max(EVENTS.c.seq).label("seq")).filter_by(user_id=user_id, game_id=game_id)
    return (await database.read(query))[0]["seq"] or 0


async def undone(database: Database, game_id: str, seqs: Iterable[int]) -> dict[int, int]:
    """Those of these events that were undone, each with the event that undid it."""
    query = select(EVENTS.c.seq, EVENTS.c.data).where(
        text("action = 'game.undo'"),  # A literal, or the partial index would not be used.
        EVENTS.c.game_id == game_id,
        EVENTS.c.data.in_([to_json({"seq": seq}) for seq in seqs]),
    )
    return {json.loads(row["data"])["seq"]: row["seq"] for row in await database.read(query)}
