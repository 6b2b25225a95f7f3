"""The record of who imported which game."""

from collections.abc import Sequence

from sqlalchemy import RowMapping, delete, select, update

from bot.store.database import Database
from bot.store.tables import EVENTS, GAMES, IMPORTED, PHOTOS, SECRETS

_IMPORTS = (
    select(IMPORTED, GAMES.c.channel_id, GAMES.c.guild_id, GAMES.c.open_in)
    .join_from(IMPORTED, GAMES)
    .order_by(IMPORTED.c.size.desc())
)


async def by_user(database: Database, user_id: int) -> Sequence[RowMapping]:
    """The largest first."""
    return await database.read(_IMPORTS.where(IMPORTED.c.user_id == user_id))


async def in_server(database: Database, guild_id: int) -> Sequence[RowMapping]:
    """The largest first."""
    return await database.read(_IMPORTS.where(GAMES.c.guild_id == guild_id))


async def authors_since(database: Database, game_id: str, entries: int) -> set[int]:
    """Who has done more in an imported game than import it and close it."""
    query = select(EVENTS.c.user_id).where(EVENTS.c.game_id == game_id, EVENTS.c.seq > entries + 1)
    query = query.where(EVENTS.c.action.not_in(("game.end", "game.erase")))
    return {row["user_id"] for row in await database.read(query.distinct())}


async def leave_to_server(database: Database, game_id: str) -> None:
    """Stop counting an import for the user who made it."""
    await database.write(update(IMPORTED).filter_by(game_id=game_id).values(user_id=None))


async def release_channel(database: Database, channel_id: int) -> None:
    """Free the room that a deleted channel's games take up, since nobody can close them any more."""
    games = select(GAMES.c.id).filter_by(channel_id=channel_id)
    async with database.transaction() as connection:
        await connection.execute(delete(SECRETS).where(SECRETS.c.game_id.in_(games)))
        await connection.execute(delete(PHOTOS).where(PHOTOS.c.game_id.in_(games)))
        await connection.execute(delete(IMPORTED).where(IMPORTED.c.game_id.in_(games)))
