"""Takes one user out of a shared game's state and log, a piece at a time."""

import asyncio
import json
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from bot.play.game import Game
from bot.play.kinds import FREE, KINDS
from bot.play.personal import scrubbed, strings_in
from bot.store import erasure
from bot.store.database import Database
from bot.store.records import Row, to_json


class _Scrubber:
    def __init__(self, game: Game, user_id: int, stand_in: int) -> None:
        self._game, self._user_id, self._stand_in = game, user_id, stand_in
        self._words: set[str] = set()
        """What was theirs in the states seen so far, such as the names of their models."""

    def _cleaned(self, encoded: str) -> str:
        kind = KINDS[self._game.kind]
        clean = kind.encode(kind.without(kind.decode(encoded), self._user_id, self._stand_in))
        if clean != encoded:
            self._words.update(strings_in(json.loads(encoded)) - strings_in(json.loads(clean)))
        return clean

    def state(self) -> Any:
        encoded = self._game.encoded_state()
        return KINDS[self._game.kind].decode(self._cleaned(encoded)) if encoded else None

    def snapshot(self, row: Row) -> dict[str, Any]:
        return {"before": zlib.compress(self._cleaned(zlib.decompress(row["before"]).decode()).encode(), 1)}

    def entry(self, row: Row) -> dict[str, Any]:
        user_id, stand_in = self._user_id, self._stand_in
        theirs = row["user_id"] == user_id
        return {
            "user_id": stand_in if theirs else row["user_id"],
            "user_name": "" if theirs else row["user_name"],
            "once": None if str(user_id) in (row["once"] or "") else row["once"],
            "data": to_json(scrubbed(json.loads(row["data"]), user_id, stand_in, self._words, theirs=theirs)),
        }


def _changes(rows: Sequence[Row], clean: Callable[[Row], dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {"number": row["seq"], **columns}
        for row, columns in zip(rows, map(clean, rows), strict=True)
        if any(row[name] != value for name, value in columns.items())
    ]


async def scrub_log(database: Database, game: Game, user_id: int, stand_in: int) -> Any:
    """Rewrite the log without the user, and return the state without them, for the caller to store.

    Only the snapshots and the state tell which words were theirs. So those are read first and changed last, and a run
    that was cut short can be repeated.
    """
    scrubber = _Scrubber(game, user_id, stand_in)
    state = await asyncio.to_thread(scrubber.state)
    async for rows in erasure.snapshot_pieces(database, game.id):
        await asyncio.to_thread(_changes, rows, scrubber.snapshot)
    async for rows in erasure.entry_pieces(database, game.id, user_id if game.kind == FREE else None):
        await erasure.rewrite_events(database, game.id, await asyncio.to_thread(_changes, rows, scrubber.entry))
    async for rows in erasure.snapshot_pieces(database, game.id):
        await erasure.rewrite_events(database, game.id, await asyncio.to_thread(_changes, rows, scrubber.snapshot))
    return state
