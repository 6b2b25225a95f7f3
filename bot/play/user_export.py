"""Everything stored about one user, for them to take away. It never holds a seed or another's secret."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from bot.play.actions import Play
from bot.play.archive import MAX_BYTES
from bot.play.declarations import SecretFile, load_games
from bot.play.game import Actor
from bot.store import erasure
from bot.store.records import Row, Secret

MARK = "sitrep-user"
VERSION = 1

_Item = tuple[str, dict[str, Any] | Row]
_HOLD_JSON = ("data", "dice", "state")


@dataclass(frozen=True, slots=True)
class UserExport:
    parts: Sequence[bytes]
    """JSON documents: one, unless that would be too large for Discord."""
    secrets: Sequence[SecretFile]


async def gather(play: Play, actor: Actor) -> UserExport:
    database, user_id = play.store.database, actor.user_id
    (settings,) = await play.store.preferences.of(("user", user_id))
    items: list[_Item] = [("settings", {"key": key, "value": value}) for key, value in settings.items()]
    documents = await erasure.documents_of(database, user_id)
    timers = await erasure.timers_of(database, user_id)
    items += [*(("documents", row) for row in documents), *(("timers", row) for row in timers)]
    for row in await erasure.games_naming(database, user_id):
        game = await play.find(row["channel_id"], row["id"])
        state = game.seen_by(user_id).encoded_state() if game and user_id in game.players else None
        items.append(("games", {**row, "state": state}))
        for event in await erasure.events_by(database, row["id"], user_id):
            items.append(("events", {"game": row["id"], **event}))
    items += [("results", asdict(each)) for each in await play.store.results.with_copies(user_id)]
    sealed = await erasure.secrets_of(database, user_id)
    parts = await asyncio.to_thread(lambda: list(_parts(user_id, items)))
    return UserExport(parts, await asyncio.to_thread(lambda: [*map(_file, sealed)]))


def _file(secret: Secret) -> SecretFile:
    """As the game that made it declares, or else as it is stored."""
    return next((file for read in load_games().secret_files if (file := read(secret))), secret)


def _line(item: dict[str, Any] | Row) -> bytes:
    values = {key: json.loads(value) if key in _HOLD_JSON and value else value for key, value in item.items()}
    return json.dumps(values, ensure_ascii=False, default=datetime.isoformat).encode()


def _parts(user_id: int, items: Sequence[_Item]) -> Iterator[bytes]:
    sections: dict[str, list[bytes]] = {}
    size = 0
    for section, item in items:
        line = _line(item)
        if size + len(line) > MAX_BYTES - 1000:
            yield _document(user_id, sections)
            sections, size = {}, 0
        sections.setdefault(section, []).append(line)
        size += len(line) + 2
    yield _document(user_id, sections)


def _document(user_id: int, sections: dict[str, list[bytes]]) -> bytes:
    head = b'{"format": "%s", "version": %d, "user_id": %d' % (MARK.encode(), VERSION, user_id)
    lists = (
        b'"%s": [\n%s\n]' % (name.encode(), b",\n".join(sections.get(name, ())))
        for name in ("settings", "documents", "timers", "games", "events", "results")
    )
    return b",\n".join([head, *lists]) + b"}\n"
