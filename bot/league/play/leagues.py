"""A stored league: finding it, and changing it one step at a time."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.errors import Refusal, UnknownControl
from bot.i18n import Domain, Listed
from bot.league.play.agenda import Due, Job, jobs_for, timer_for
from bot.league.rules.season import Season
from bot.markup import STAND_INS
from bot.play.declarations import load_games
from bot.play.game import Actor
from bot.play.hosts import Host
from bot.store import Store
from bot.store.database import Conflict
from bot.store.leagues import LeagueChange
from bot.store.records import FORMAT, Row, Secret, Timer

_ = Domain("league")

MAX_OPEN = 10
"""Leagues in one server."""

_STATE = TypeAdapter(Season)
_LOCKS: WeakValueDictionary[str | int, asyncio.Lock] = WeakValueDictionary()
"""By a league's id, or by a server's while it founds one."""
_LATEST: LRUCache[str, tuple[str, Season]] = LRUCache(2**21, lambda kept: len(kept[0]))
"""By a league's id, a state as it is stored and as it reads. Opening a round loads it again for every table."""


def _keep(league_id: str, state: str, season: Season) -> Season:
    with suppress(ValueError):  # It is larger than the whole cache.
        _LATEST[league_id] = state, season
    return season


@dataclass(frozen=True, slots=True)
class League:
    id: str
    guild_id: int
    channel_id: int
    created_at: datetime
    seed: bytes = field(repr=False)
    season: Season
    version: int = 1

    @classmethod
    def from_row(cls, row: Row) -> "League":
        state, season = _LATEST.get(row["id"], ("", None))
        if season is None or state != row["state"]:
            season = _keep(row["id"], row["state"], _STATE.validate_json(row["state"]))
        return cls(**{name: row[name] for name in _COLUMNS}, season=season)

    def row(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in _COLUMNS},
            "open_in": None if self.season.ended_at else self.channel_id,
            "format": FORMAT,
            "state": _STATE.dump_json(self.season).decode(),
        }

    @property
    def host(self) -> Host:
        return load_games().hosts[self.season.game]

    @property
    def organisers(self) -> list[int]:
        """Its own, and whoever paired its latest round."""
        users = [self.season.organiser, *(round_.by for round_ in self.season.rounds[-1:])]
        return [user for user in dict.fromkeys(users) if user not in STAND_INS]

    def timer(self, job: Job, due: datetime, number: int = 0, table: int = 0) -> Timer:
        return timer_for(Due(job, due, number, table), self.id, self.guild_id, self.channel_id)


_COLUMNS = tuple(name for name in League.__slots__ if name != "season")


def require_organiser(actor: Actor) -> None:
    if not actor.organiser:
        raise Refusal(_.lazy("That is for organisers: it needs Manage Events or Manage Server."))


def require_running(season: Season) -> None:
    if season.ended_at:
        raise Refusal(_.lazy("This league has ended. `/league standings` and `/league export` still work."))


async def create(store: Store, actor: Actor, season: Season) -> League:
    assert actor.guild_id is not None
    league = League(secrets.token_hex(5), actor.guild_id, actor.channel_id, actor.at, secrets.token_bytes(32), season)
    async with _LOCKS.setdefault(actor.guild_id, asyncio.Lock()):
        taken = await store.leagues.open_channels(actor.guild_id)
        if actor.channel_id in taken:
            raise Refusal(_.lazy("This channel has a league. Use another channel, or finish it with `/league end`."))
        if len(taken) >= MAX_OPEN:
            raise Refusal(
                _.lazy("This server has {most} open leagues, the limit. Finish one with `/league end`.", most=MAX_OPEN)
            )
        timers = [league.timer(*each) for each in jobs_for(None, season, actor.at)]
        await store.leagues.commit(LeagueChange(league.row(), timers=timers))
    return league


async def load(store: Store, league_id: str) -> League | None:
    row = await store.leagues.by_id(league_id)
    return League.from_row(row) if row else None


async def find_by_id(store: Store, actor: Actor, league_id: str) -> League:
    """The league that a control names, which must be one of this server's."""
    league = await load(store, league_id) if league_id.isascii() and league_id.isalnum() else None
    if league is None or league.guild_id != actor.guild_id:
        raise UnknownControl
    return league


async def find_for_channel(store: Store, actor: Actor, parent_id: int | None) -> League:
    """The league of this channel, of this table's thread, or of the channel that this thread is in."""
    leagues = store.leagues
    row = await leagues.in_channel(actor.channel_id) or await leagues.of_thread(actor.channel_id)
    if row := row or (await leagues.in_channel(parent_id) if parent_id else None):
        return League.from_row(row)
    if elsewhere := await leagues.open_channels(actor.guild_id or 0):
        channels = Listed((f"<#{each}>" for each in elsewhere), "or")
        raise Refusal(_.lazy("This channel has no league. Use the command in {channels}.", channels=channels))
    raise Refusal(_.lazy("There is no league here. An organiser starts one in a server's channel with `/league new`."))


async def of_table(store: Store, channel_id: int) -> League | None:
    """The league that opened this thread."""
    row = await store.leagues.of_thread(channel_id)
    return League.from_row(row) if row else None


async def league_players(store: Store, channel_id: int) -> frozenset[int]:
    """Everyone in the league that opened this thread, at any table, drop-outs included. Empty for any other channel.

    None of them may learn another's list there, even as an organiser or a substitute.
    """
    league = await of_table(store, channel_id)
    return frozenset(each.user for each in league.season.entrants) if league else frozenset()


async def change(
    store: Store,
    league_id: str,
    now: datetime,
    do: Callable[[Season], Season],
    *,
    sealed: Secret | None = None,
    even_ended: bool = False,
) -> League:
    """Store what `do` makes of the latest state. It may refuse, and is called again if another process got in first."""
    async with _LOCKS.setdefault(league_id, asyncio.Lock()):
        try:
            return await _change(store, league_id, now, do, [sealed] if sealed else [], even_ended)
        except Conflict:
            return await _change(store, league_id, now, do, [sealed] if sealed else [], even_ended)


async def _change(
    store: Store,
    league_id: str,
    now: datetime,
    do: Callable[[Season], Season],
    lists: Sequence[Secret],
    even_ended: bool,
) -> League:
    if (before := await load(store, league_id)) is None:
        raise UnknownControl
    if not even_ended:
        require_running(before.season)
    if (season := do(before.season)) == before.season:
        return before
    after = replace(before, season=season, version=before.version + 1)
    threads = _threads(season) - _threads(before.season)
    dropped = _list_owners(before.season) - _list_owners(season)
    timers = [after.timer(*each) for each in jobs_for(before.season, season, now)]
    await store.leagues.commit(LeagueChange(row := after.row(), [*threads], lists, [*dropped], timers))
    _keep(league_id, row["state"], season)
    return after


def _threads(season: Season) -> set[int]:
    return {match.thread for _round, match in season.matches() if match.thread}


def _list_owners(season: Season) -> set[int]:
    return set() if season.ended_at else {each.user for each in season.entrants if each.seal}
