"""The games at a league's tables: starting them, taking their results, and seeing how far they have got."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.engine.rules import SEATS
from bot.league.play.leagues import League, change
from bot.league.rules.season import LeagueRound, Match, RoundPlan, Score, Season
from bot.markup import STAND_INS
from bot.play.actions import Play
from bot.play.game import Actor, Game, Step
from bot.play.hosts import Fixture, Host, LeagueScenario
from bot.play.reminders import away_until
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Outcome, Result
from bot.tabletop.play.kind import MappedKind
from bot.tabletop.play.layouts import Terrain


async def start_game(
    play: Play, league: League, plan: RoundPlan, match: Match, scenario: LeagueScenario, title: str, opener: Actor
) -> Game:
    """The table's game in the thread that `opener` acts in, in place of any other."""
    players = league.season.users_at(match)
    first, second = [await play.store.leagues.list_of(league.id, user) for user in players]
    step = await asyncio.to_thread(scenario.opening, Fixture(title, plan.points, players, (first, second)))
    kind = league.host.kind

    def begin(dice: Dice) -> Step[Any]:
        if plan.terrain and isinstance(kind, MappedKind):
            return replace(step, state=Terrain.read(plan.terrain).laid_in(kind, step.state, dice))
        return step

    return (await play.start(opener, kind, begin, over=True)).game


async def take_results(store: Store, league: League, now: datetime) -> League:
    """The league once it holds what its tables' games say now. A game that has been deleted keeps its last result."""
    games = {match.game for _round, match in league.season.matches() if match.game}
    if league.season.ended_at or not games:
        return league
    results = {game: each.result for game, each in (await store.results.of_games(games)).items()}
    undone = await store.leagues.games_kept(games - results.keys())
    if _with_results(league.season, league.host, results, undone) == league.season:
        return league
    return await change(store, league.id, now, lambda season: _with_results(season, league.host, results, undone))


def _with_results(season: Season, host: Host, results: Mapping[str, Result], undone: Collection[str]) -> Season:
    users = {each.id: each.user for each in season.entrants}
    for round_, match in list(season.matches()):
        result = results.get(match.game)
        if result is None and match.game not in undone:
            continue
        counted = result if result and _played_by(result, [users[each] for each in match.entrants]) else None
        played, detail = (_score(host, counted), counted.detail) if counted else (None, {})
        attacker, mission = detail.get("attacker"), detail.get("mission", "")
        if (played, attacker, mission) != (match.played, match.attacker, match.mission):
            season = season.with_match(round_.number, match.table, played=played, attacker=attacker, mission=mission)
    return season


def _played_by(result: Result, users: list[int]) -> bool:
    """Whether the paired players still had their seats. An erased player's may show either id."""
    return len(result.seats) == len(users) and all(
        seat.user_id == user or seat.user_id in STAND_INS or user in STAND_INS
        for seat, user in zip(result.seats, users, strict=True)
    )


def _score(host: Host, result: Result) -> Score:
    usual = dict(zip((Outcome.WON, Outcome.DRAWN, Outcome.LOST), host.usual_points, strict=True))
    first, second = (usual[seat.outcome] if seat.points is None else seat.points for seat in result.seats)
    return Score((first, second), next((seat for seat in SEATS if result.seats[seat].outcome is Outcome.WON), None))


@dataclass(frozen=True, slots=True)
class TableSnapshot:
    """A table at one moment."""

    match: Match
    game: Game | None
    """Its own game, while that is running and the table has no result."""
    away: Mapping[int, datetime]
    """Its players who are away, and until when."""


async def snapshots_of(play: Play, season: Season, round_: LeagueRound, now: datetime) -> list[TableSnapshot]:
    return [await _snapshot(play, season, match, now) for match in round_.matches]


async def _snapshot(play: Play, season: Season, match: Match, now: datetime) -> TableSnapshot:
    if match.score:
        return TableSnapshot(match, None, {})
    game, users = await play.channels.current(match.thread) if match.thread else None, season.users_at(match)
    stored = await play.store.preferences.of(*(("user", user) for user in users))
    away = {user: until for user, values in zip(users, stored, strict=True) if (until := away_until(values, now))}
    return TableSnapshot(match, game if game and game.id == match.game and game.running else None, away)
