"""Reading the results of finished games. They are written with the games: see `Change`."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter, itemgetter

from sqlalchemy import ColumnElement, RowMapping, select

from bot.store.database import Database
from bot.store.records import Outcome, Result, SeatResult
from bot.store.tables import GAMES, RESULTS


@dataclass(frozen=True, slots=True)
class StoredResult:
    game_id: str
    kind: str
    guild_id: int | None
    channel_id: int
    finished_at: datetime
    """A corrected score leaves it as it is."""
    origin: str
    """The game that this one is an imported copy of, or its own id."""
    result: Result

    @property
    def imported(self) -> bool:
        """Then it is only as trustworthy as the file that it came from."""
        return self.origin != self.game_id


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_game(self, game_id: str) -> StoredResult | None:
        return (await self.of_games([game_id])).get(game_id)

    async def of_games(self, game_ids: Collection[str]) -> dict[str, StoredResult]:
        """By id, those that are finished. An imported copy has another id, so it never changes what this gives."""
        return {each.game_id: each for each in await self._where(RESULTS.c.game_id.in_(game_ids))}

    async def of_user(self, user_id: int, kind: str | None = None) -> list[StoredResult]:
        """The oldest first, and each game once: the original if it has a result, or else the first copy to get one."""
        counted: dict[str, StoredResult] = {}
        for each in sorted(await self.with_copies(user_id), key=attrgetter("imported")):
            if kind in (None, each.kind):
                counted.setdefault(each.origin, each)
        return sorted(counted.values(), key=attrgetter("finished_at"))

    async def with_copies(self, user_id: int) -> list[StoredResult]:
        """Every result that names a user, the oldest first. To count them, use `of_user`."""
        return await self._where(RESULTS.c.game_id.in_(select(RESULTS.c.game_id).filter_by(user_id=user_id)))

    async def _where(self, condition: ColumnElement[bool]) -> list[StoredResult]:
        query = select(RESULTS, GAMES.c.kind, GAMES.c.guild_id, GAMES.c.channel_id).join_from(RESULTS, GAMES)
        rows = await self._database.read(query.where(condition).order_by(RESULTS.c.game_id, RESULTS.c.seat))
        found = [_stored(list(seats)) for _game, seats in groupby(rows, itemgetter("game_id"))]
        return sorted(found, key=attrgetter("finished_at"))


def _stored(rows: Sequence[RowMapping]) -> StoredResult:
    seats = tuple(SeatResult(row["user_id"], Outcome(row["outcome"]), row["points"]) for row in rows)
    game = {name: rows[0][name] for name in StoredResult.__slots__ if name != "result"}
    return StoredResult(**game, result=Result(seats, json.loads(rows[0]["detail"])))
