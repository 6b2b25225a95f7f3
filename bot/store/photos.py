"""The photos that games' maps are drawn on. They are stored with a game's step, and go with its row."""

import base64
from collections.abc import AsyncIterator

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.documents import Documents
from bot.store.records import Photo
from bot.store.tables import GAMES, PHOTOS

SERVER_PICTURE = "picture"
"""The kind of document in which a server keeps a picture of its own, in Base64 under its SHA-256."""

_PHOTOS = select(*(PHOTOS.c[name] for name in Photo.__slots__)).order_by(PHOTOS.c.key)


async def one(database: Database, game_id: str, key: str) -> Photo | None:
    """None if there is no key, or its uploader has been erased."""
    rows = await database.read(_PHOTOS.filter_by(game_id=game_id, key=key)) if key else ()
    return Photo(**rows[0]) if rows else None


async def in_channel(database: Database, channel_id: int, key: str) -> bytes | None:
    """From any of the channel's games, since a reply may show one that has just closed."""
    query = select(PHOTOS.c.data).join_from(PHOTOS, GAMES).where(GAMES.c.channel_id == channel_id, PHOTOS.c.key == key)
    return next((row["data"] for row in await database.read(query.limit(1))), None)


async def of_server(documents: Documents, guild_id: int, key: str) -> bytes | None:
    stored = await documents.get(guild_id, SERVER_PICTURE, key)
    return base64.b64decode(stored) if stored else None


async def keys(database: Database, game_id: str) -> set[str]:
    return {row["key"] for row in await database.read(select(PHOTOS.c.key).filter_by(game_id=game_id))}


async def of_game(database: Database, game_id: str) -> list[Photo]:
    return [Photo(**row) for row in await database.read(_PHOTOS.filter_by(game_id=game_id))]


async def each_of_user(database: Database, user_id: int) -> AsyncIterator[bytes]:
    """One at a time, and each once however many games hold it."""
    for row in await database.read(select(PHOTOS.c.key).filter_by(user_id=user_id).distinct().order_by(PHOTOS.c.key)):
        for found in await database.read(select(PHOTOS.c.data).filter_by(user_id=user_id, key=row["key"]).limit(1)):
            yield found["data"]


async def forget_older(database: Database, user_id: int, games_kept: int) -> None:
    """Delete what a user uploaded to closed games, except to the latest so many."""
    theirs = PHOTOS.c.user_id == user_id, ~PHOTOS.c.imported
    closed = select(GAMES.c.id).where(GAMES.c.closed_at.is_not(None))
    closed = closed.where(GAMES.c.id.in_(select(PHOTOS.c.game_id).where(*theirs).correlate(None)))
    older = closed.order_by(GAMES.c.closed_at.desc()).offset(games_kept)
    await database.write(delete(PHOTOS).where(*theirs, PHOTOS.c.game_id.in_(older)))
