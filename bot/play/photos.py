"""The limits on the photos that a game keeps."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play import quotas
from bot.play.game import Game
from bot.store import Store, photos
from bot.store.records import Photo

_ = Domain("map")

MAX_PHOTOS = 5
"""In one game. Those that were replaced stay, for undo."""
MAX_PHOTO_BYTES = 300_000
"""All of a game's photos, in Base64, must fit in one value of its file: see `json_stream.MAX_VALUE`."""
MAX_PHOTO_SIDE = 1600
CLOSED_GAMES_KEPT = 20
"""Of one uploader. Closed games count for no quota, so the photos of older ones go."""


@asynccontextmanager
async def room_for(store: Store, game: Game, photo: Photo | None, *, new_game: bool) -> AsyncIterator[None]:
    """Store the photo inside it, in this game or in a new one of its channel. Raises `Refusal` if there is no room."""
    if photo is None:
        yield
        return
    async with quotas.room(store, photo.user_id, game.guild_id, len(photo.data)):
        if not new_game and len(await photos.keys(store.database, game.id) - {photo.key}) >= MAX_PHOTOS:
            raise Refusal(
                _.lazy(
                    "A game can have {most} photos, and this one has had them all. "
                    "Leave out `picture`, or use `/game end` and start anew.",
                    most=MAX_PHOTOS,
                )
            )
        await photos.forget_older(store.database, photo.user_id, CLOSED_GAMES_KEPT)
        yield
