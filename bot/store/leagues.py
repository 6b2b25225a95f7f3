"""Leagues: finding them, and storing a new state together with the timers that it calls for."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, bindparam, delete, insert, select, update

from bot.store.database import Conflict, Database
from bot.store.records import Secret, Timer
from bot.store.tables import GAMES, LEAGUE_LISTS, LEAGUE_THREADS, LEAGUES, TIMERS
from bot.store.timers import Timers

_BY_ID = select(LEAGUES).filter_by(id=bindparam("league"))
_LISTS = select(*(LEAGUE_LISTS.c[name] for name in Secret.__slots__)).where(
    LEAGUE_LISTS.c.league_id == bindparam("league"), LEAGUE_LISTS.c.user_id.in_(bindparam("users", expanding=True))
)
_FOLLOW = update(LEAGUES).filter_by(id=bindparam("league"), version=bindparam("after"))


@dataclass(frozen=True, slots=True)
class LeagueChange:
    """Rows that are stored together or not at all."""

    row: dict[str, Any]
    """Version 1 creates the league. Any other must follow the stored one."""
    threads: Sequence[int] = ()
    lists: Sequence[Secret] = ()
    dropped_lists: Sequence[int] = ()
    """By user."""
    timers: Sequence[Timer] = ()


class Leagues:
    def __init__(self, database: Database, timers: Timers) -> None:
        self._database = database
        self._timers = timers

    async def commit(self, change: LeagueChange) -> None:
        """Raises `Conflict` if the league has changed or gone, or if its channel has another."""
        row, of_league = change.row, {"league_id": change.row["id"]}

        def write(connection: Connection) -> None:
            if row["version"] == 1:
                connection.execute(insert(LEAGUES), row)
            elif not connection.execute(_FOLLOW, {**row, "league": row["id"], "after": row["version"] - 1}).rowcount:
                raise Conflict(f"league {row['id']} has moved on")
            if change.dropped_lists:
                theirs = LEAGUE_LISTS.c.user_id.in_(change.dropped_lists)
                connection.execute(delete(LEAGUE_LISTS).filter_by(**of_league).where(theirs))
            for table, rows in (
                (LEAGUE_THREADS, [{**of_league, "thread_id": each} for each in change.threads]),
                (LEAGUE_LISTS, [{**of_league, **asdict(each)} for each in change.lists]),
                (TIMERS, [each.row() for each in change.timers]),
            ):
                if rows:
                    connection.execute(self._database.upsert(table), rows)

        await self._database.transact(write)
        for timer in change.timers:
            self._timers.on_set(timer.due_at)

    async def by_id(self, league_id: str) -> RowMapping | None:
        return next(iter(await self._database.read(_BY_ID, {"league": league_id})), None)

    async def in_channel(self, channel_id: int) -> RowMapping | None:
        """The channel's open league, or else the last that it had."""
        return await self._newest(LEAGUES.c.channel_id == channel_id)

    async def of_thread(self, thread_id: int) -> RowMapping | None:
        return await self._newest(LEAGUES.c.id.in_(select(LEAGUE_THREADS.c.league_id).filter_by(thread_id=thread_id)))

    async def _newest(self, condition: ColumnElement[bool]) -> RowMapping | None:
        query = select(LEAGUES).where(condition).order_by(LEAGUES.c.open_in.is_(None), LEAGUES.c.created_at.desc())
        return next(iter(await self._database.read(query.limit(1))), None)

    async def open_channels(self, guild_id: int) -> list[int]:
        query = select(LEAGUES.c.open_in).filter_by(guild_id=guild_id).where(LEAGUES.c.open_in.is_not(None))
        return [row["open_in"] for row in await self._database.read(query.order_by(LEAGUES.c.created_at))]

    async def naming(self, user_id: int) -> list[str]:
        """The ids of the leagues whose state holds this user's id, as a player or as an organiser."""
        query = select(LEAGUES.c.id).where(LEAGUES.c.state.contains(str(user_id))).order_by(LEAGUES.c.created_at)
        return [row["id"] for row in await self._database.read(query)]

    async def list_of(self, league_id: str, user_id: int) -> Secret | None:
        return (await self.lists_of(league_id, [user_id]))[0]

    async def lists_of(self, league_id: str, user_ids: Sequence[int]) -> list[Secret | None]:
        """Each user's, or None."""
        rows = await self._database.read(_LISTS, {"league": league_id, "users": user_ids})
        found = {row["user_id"]: Secret(**row) for row in rows}
        return [found.get(each) for each in user_ids]

    async def games_kept(self, game_ids: Collection[str]) -> set[str]:
        """Those of these games that are open or closed: not deleted, nor being deleted."""
        kept = GAMES.c.open_in.is_not(None) | GAMES.c.closed_at.is_not(None)
        return {
            row["id"] for row in await self._database.read(select(GAMES.c.id).where(GAMES.c.id.in_(game_ids), kept))
        }

    async def games_claimed(self, game_ids: Collection[str]) -> Sequence[RowMapping]:
        """The rows of those of these games that are open and hold a claim."""
        claimed = GAMES.c.open_in.is_not(None), GAMES.c.claim.is_not(None)
        return await self._database.read(select(GAMES).where(GAMES.c.id.in_(game_ids), *claimed))

    async def delete_in_server(self, guild_id: int) -> None:
        """With their threads' rows and their lists."""
        await self._database.write(delete(LEAGUES).filter_by(guild_id=guild_id))
