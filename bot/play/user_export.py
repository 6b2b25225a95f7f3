"""Everything stored about one user, for them to take away. It never holds a seed or another's secret."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from bot.play.actions import Play
from bot.play.archive import MAX_BYTES
from bot.play.declarations import SecretFile, load_games
from bot.play.game import Actor
from bot.store import erasure, photos
from bot.store.records import Row, Secret

MARK = "sitrep-user"
VERSION = 1

_Item = dict[str, Any] | Row
_PHOTOS_A_MESSAGE = 10
_HOLD_JSON = ("data", "dice", "state")


@dataclass(frozen=True, slots=True)
class UserExport:
    parts: Sequence[bytes]
    """JSON documents: one, unless that would be too large for Discord."""
    secrets: Sequence[SecretFile]
    first_part: int = 1
    first_secret: int = 1
    """An export that comes in instalments numbers its files throughout."""
    photos: Sequence[bytes] = ()
    first_photo: int = 1


async def _items(play: Play, user_id: int) -> AsyncIterator[tuple[str, Sequence[_Item]]]:
    """A section's name with some of its items, a few at a time."""
    database = play.store.database
    (settings,) = await play.store.preferences.of(("user", user_id))
    yield "settings", [{"key": key, "value": value} for key, value in settings.items()]
    async for document in erasure.each_document(database, user_id):
        yield "documents", [document]
    yield "timers", await erasure.timers_of(database, user_id)
    yield "posts", await erasure.posts_of(database, user_id)
    for row in await erasure.games_naming(database, user_id):
        game = await play.find(row["channel_id"], row["id"])
        state = game.seen_by(user_id).encoded_state() if game and user_id in game.players else None
        yield "games", [{**row, "state": state}]
        async for events in erasure.event_pieces_by(database, row["id"], user_id):
            yield "events", [{"game": row["id"], **event} for event in events]
    yield "results", [asdict(each) for each in await play.store.results.with_copies(user_id)]
    for section, keeper in load_games().keepers.items():
        yield section, [dict(record) for record in await keeper.records(play.store, user_id)]


async def _secrets(play: Play, user_id: int) -> AsyncIterator[Secret]:
    async for secret in erasure.each_secret(play.store.database, user_id):
        yield secret
    for keeper in load_games().keepers.values():
        async for secret in keeper.secrets(play.store, user_id):
            yield secret


async def _parts(play: Play, user_id: int) -> AsyncIterator[bytes]:
    sections: dict[str, list[bytes]] = {}
    size = 0
    async for section, items in _items(play, user_id):
        for line in await asyncio.to_thread(list, map(_line, items)):
            if size + len(line) > MAX_BYTES - 1000:
                yield _document(user_id, sections)
                sections, size = {}, 0
            sections.setdefault(section, []).append(line)
            size += len(line) + 2
    yield _document(user_id, sections)


async def instalments(play: Play, actor: Actor) -> AsyncGenerator[UserExport, None]:
    """The export, about a message's worth at a time. Send each before asking for the next."""
    number, part = 0, b""
    async for following in _parts(play, actor.user_id):
        if number:
            yield UserExport([part], [], number)
        number, part = number + 1, following
    parts, size, first = [part], len(part), 1
    files: list[SecretFile] = []
    async for secret in _secrets(play, actor.user_id):
        if size + len(secret.data) > MAX_BYTES:
            yield UserExport(parts, files, number, first)
            parts, files, size, first = [], [], 0, first + len(files)
        files.append(await asyncio.to_thread(file_of, secret))
        size += len(secret.data)
    yield UserExport(parts, files, number, first)
    async for instalment in _photo_instalments(play, actor.user_id):
        yield instalment


async def _photo_instalments(play: Play, user_id: int) -> AsyncIterator[UserExport]:
    first, batch = 1, []
    async for photo in photos.each_of_user(play.store.database, user_id):
        batch.append(photo)
        if len(batch) == _PHOTOS_A_MESSAGE:
            yield UserExport([], [], photos=batch, first_photo=first)
            first, batch = first + len(batch), []
    if batch:
        yield UserExport([], [], photos=batch, first_photo=first)


async def gather(play: Play, actor: Actor) -> UserExport:
    """All the instalments in memory at once."""
    every = [each async for each in instalments(play, actor)]
    return UserExport(
        [part for each in every for part in each.parts],
        [file for each in every for file in each.secrets],
        photos=[photo for each in every for photo in each.photos],
    )


def file_of(secret: Secret) -> SecretFile:
    """As the game that made it declares, or else as it is stored."""
    return next((file for read in load_games().secret_files if (file := read(secret))), secret)


def _line(item: _Item) -> bytes:
    values = {key: json.loads(value) if key in _HOLD_JSON and value else value for key, value in item.items()}
    return json.dumps(values, ensure_ascii=False, default=datetime.isoformat).encode()


def _document(user_id: int, sections: dict[str, list[bytes]]) -> bytes:
    head = b'{"format": "%s", "version": %d, "user_id": %d' % (MARK.encode(), VERSION, user_id)
    lists = (
        b'"%s": [\n%s\n]' % (name.encode(), b",\n".join(sections.get(name, ())))
        for name in ("settings", "documents", "timers", "posts", "games", "events", "results", *load_games().keepers)
    )
    return b",\n".join([head, *lists]) + b"}\n"
