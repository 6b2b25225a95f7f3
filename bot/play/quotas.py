"""Keeps what users upload and save within its limits and the host's quotas. Rolls and moves never come through here."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.game import Game
from bot.store import Store, photos
from bot.store.records import Photo, to_json
from bot.store.usage import MB

_ = Domain("record")


MAX_PHOTOS = 5
"""In one game. Those that were replaced stay, for undo."""
MAX_PHOTO_BYTES = 300_000
"""All of a game's photos, in Base64, must fit in one value of its file: see `json_stream.MAX_VALUE`."""
MAX_PHOTO_SIDE = 1600
CLOSED_GAMES_KEPT = 20
"""Of one uploader. Closed games count for no quota, so the photos of older ones go."""


class Full(Refusal):
    """A quota would be passed. The reply has a button that leads to making room."""


async def _require_user_room(store: Store, user_id: int, size: int) -> None:
    most = store.usage.quotas.user
    if size > 0 and (await store.usage.of_user(user_id)).total() + size > most:
        raise Full(
            _.lazy(
                "That does not fit in the {size} MB that you may store, so nothing was saved. To make room, delete "
                "old imports or saved lists, or end games with sealed lists. Your games play on as usual.",
                size=most // MB,
            )
        )


async def _require_server_room(store: Store, guild_id: int, size: int) -> None:
    most = store.usage.quotas.server
    if size > 0 and (await store.usage.of_server(guild_id)).total() + size > most:
        raise Full(
            _.lazy(
                "That does not fit in the {size} MB that this server may store, so nothing was saved. To make room, "
                "an organiser can delete old imports or end games with sealed lists. Your games play on as usual.",
                size=most // MB,
            )
        )


@asynccontextmanager
async def room(store: Store, user_id: int, guild_id: int | None, size: int) -> AsyncIterator[None]:
    """Store `size` more bytes inside it, or it raises `Full`. A `Meter` must count them afterwards.

    A user is in one at a time, so a limit of their own that is checked inside it holds too. It does not nest, and
    must not be entered under a channel's lock.
    """
    async with store.usage.lock(user_id):
        await _require_user_room(store, user_id, size)
        async with store.usage.arriving(guild_id, size) as arriving:
            if guild_id:
                await _require_server_room(store, guild_id, arriving)
            yield


async def growth(store: Store, owner_id: int, kind: str, name: str, data: Any) -> int:
    """How much more room a document takes than the one that it would replace."""
    return max(len(to_json(data)) - await store.documents.size(owner_id, kind, name), 0)


async def keep(store: Store, user_id: int, kind: str, name: str, data: Any, now: datetime) -> None:
    """Save a user's document, or raise `Full`."""
    async with room(store, user_id, None, await growth(store, user_id, kind, name, data)):
        await store.documents.put(user_id, kind, name, data, now)


async def keep_for_server(store: Store, guild_id: int, kind: str, name: str, data: Any, now: datetime) -> None:
    """Save a document under a server's id, or raise `Full`."""
    async with store.usage.lock(guild_id):
        await _require_server_room(store, guild_id, await growth(store, guild_id, kind, name, data))
        await store.documents.put(guild_id, kind, name, data, now)


@asynccontextmanager
async def room_for_photo(store: Store, game: Game, photo: Photo | None, *, new_game: bool) -> AsyncIterator[None]:
    """Store the photo inside it, in this game or in a new one of its channel. Raises `Refusal` if there is no room."""
    if photo is None:
        yield
        return
    async with room(store, photo.user_id, game.guild_id, len(photo.data)):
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
