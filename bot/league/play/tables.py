"""The games at a league's tables: starting them, taking their results, and seeing how far they have got."""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.play.agenda import moment_of
from bot.league.play.leagues import League, change, of_table
from bot.league.rules import verdicts
from bot.league.rules.season import LeagueRound, Match, RoundPlan, Score, Season, TableClaim
from bot.markup import STAND_INS
from bot.play.actions import Play
from bot.play.channels import Stale
from bot.play.consent import PATIENCE, back_at
from bot.play.game import Actor, Done, Game, Stamp, Step
from bot.play.hosts import BY_HAND, WITH_THE_BOT, Fixture, Host, LeagueScenario
from bot.play.reminders import away_until, stop_reminding
from bot.present.claims import claimable
from bot.rules.dice.source import Dice, ScriptedDice
from bot.store import Store, history
from bot.store.records import Outcome, Result
from bot.tabletop.play.kind import MappedKind
from bot.tabletop.play.layouts import Terrain

_ = Domain("league")

MOST_POINTS = 9
"""For one side in one game, on the usual scale."""


async def start_game(
    play: Play, league: League, plan: RoundPlan, match: Match, scenario: LeagueScenario, title: str, opener: Actor
) -> Game:
    """The table's game in the thread that `opener` acts in, in place of any other."""
    players = league.season.users_at(match)
    first, second = await play.store.leagues.lists_of(league.id, players)
    opening = await asyncio.to_thread(scenario.opening, Fixture(title, plan.points, players, (first, second)))
    kind = league.host.kind

    def begin(dice: Dice) -> Step[Any]:
        step = opening(dice)
        if plan.terrain and isinstance(kind, MappedKind):
            return replace(step, state=Terrain.read(plan.terrain).laid_in(kind, step.state, dice))
        return step

    return (await play.start(opener, kind, begin, over=True)).game


async def deliver_list(play: Play, league: League, match: Match, actor: Actor) -> Done[Any] | None:
    """Bring a player's first list to their open table. None if that has one of theirs, or has gone too far."""
    players = league.season.users_at(match)
    first, second = await play.store.leagues.lists_of(league.id, players)

    def deliver(game: Game, _dice: Dice) -> Step[Any]:
        if not game.running or game.seats != players:
            raise Stale
        return replace(league.host.late_list(game, players.index(actor.user_id), (first, second)), move=True)

    with suppress(Stale, Refusal):
        there = replace(actor, channel_id=match.thread or 0, seen=Stamp(match.game))
        return await play.record(there, deliver, threaded=True)
    return None


async def take_results(store: Store, league: League, now: datetime) -> League:
    """The league once it holds its games' results and claims. A game that has been deleted keeps its last result."""
    games = {match.game for _round, match in league.season.matches() if match.game}
    if league.season.ended_at or not games:
        return league
    claimed = {row["id"]: Game.from_row(row) for row in await store.leagues.games_claimed(games)}
    results = {game: each.result for game, each in (await store.results.of_games(games)).items()}
    undone = await store.leagues.games_kept(games - results.keys())
    taken = partial(_with_results, host=league.host, results=results, undone=undone, claimed=claimed, now=now)
    return league if taken(league.season) == league.season else await change(store, league.id, now, taken)


def _with_results(
    season: Season,
    host: Host,
    results: Mapping[str, Result],
    undone: Collection[str],
    claimed: Mapping[str, Game],
    now: datetime,
) -> Season:
    users = {each.id: each.user for each in season.entrants}
    for round_, match in list(season.matches()):
        players, place = [users[each] for each in match.entrants], (round_.number, match.table)
        played, by_hand, result = match.played, match.by_hand, results.get(match.game)
        if result or match.game in undone:
            counted = result if result and _played_by(result, players) else None
            played, detail = (_score(host, counted), counted.detail) if counted else (None, {})
            played, by_hand = (None, played) if detail.get(BY_HAND) and played != match.played else (played, None)
            attacker, mission = detail.get("attacker"), detail.get("mission", "")
            if (attacker, mission) != (match.attacker, match.mission):
                season = season.with_match(*place, attacker=attacker, mission=mission)
        claim = _claim_in(host, claimed[match.game], players) if match.game in claimed else None
        if (played, claim) != (match.played, match.claim):
            season = verdicts.from_table(season, *place, played, claim)
        if by_hand != match.by_hand:
            season = verdicts.from_hand_kept_table(season, *place, by_hand, int(now.timestamp()))
    return season


def _claim_in(host: Host, game: Game, players: list[int]) -> TableClaim | None:
    """None unless the paired players have their seats."""
    if (claim := game.claim) is None or list(game.seats) != players or claim.asker not in players:
        return None
    try:
        result = host.kind.result(claimable(claim).step(game, claim, ScriptedDice(())).state)
    except Refusal:
        result = None
    score = _score(host, result) if result else None
    return TableClaim(players.index(claim.asker), score, claim.disputed, int(claim.at.timestamp()))


async def tell_table(play: Play, league: League, match: Match, now: datetime) -> None:
    """Have a table's game follow the league.

    Its claim goes once the league has another result, and is disputed with a report. While it has a report or such a
    result, or once the league has ended, it reminds nobody unless its players play on.
    """
    if (game := await play.channels.current(match.thread or 0)) is None:
        return
    claim = game.claim
    if claim and game.id == match.game:
        claim = None if match.overrides_table else replace(claim, disputed=claim.disputed or match.disputed)
    quiet = match.overrides_table or match.report or league.season.ended_at
    if claim != game.claim or not quiet:
        seen = Stamp(game.id, request=game.claim.key if game.claim else "")
        with suppress(Stale):
            game = await play.change_claim(Actor(0, "", game.channel_id, game.guild_id, 0, now, seen=seen), claim)
    if quiet and game.running:
        await stop_reminding(play.store, game)


async def report_stands_at(store: Store, season: Season, match: Match) -> datetime | None:
    """When a table's report stands with no answer, as a claim does. None if it takes a ruling, or either played on."""
    if (report := match.report) is None or not verdicts.may_stand_unanswered(match):
        return None
    since, players = moment_of(report.at), season.users_at(match)
    for user in players:
        seq = await history.last_by(store.database, match.game, user)
        if seq and (last := await store.games.event(match.game, seq)) and int(last.at.timestamp()) > report.at:
            return None
    return await back_at(store, players[1 - report.seat], since) + PATIENCE


async def require_may_step_in(store: Store, game: Game, actor: Actor) -> None:
    """An organiser who plays in a league changes another of its tables only when a player there has asked for it."""
    if actor.user_id in game.players or game.claim or game.request:
        return
    league = await of_table(store, game.channel_id)
    if league and not league.season.ended_at and league.season.entrant_of(actor.user_id):
        raise Refusal(
            _.lazy(
                "You play in this league, so here you only rule on what a player claims or asks for. "
                "An organiser who does not play can do more."
            )
        )


async def allows_suggestions(store: Store, game: Game) -> bool | None:
    """None for a game that no running league counts, whose players decide."""
    league = await of_table(store, game.channel_id)
    return league.season.suggestions if league and not league.season.ended_at else None


def require_possible(league: League, score: Score, *, ruling: bool) -> None:
    """A ruling may give what the game's scoring does not. A bye worth more than a win means the club's own scale."""
    host, bye = league.host, league.season.bye_points
    own_scale = bye > host.usual_points[0]
    most = 2 * bye if own_scale else MOST_POINTS
    if max(score.points) > most:
        raise Refusal(_.lazy("A game in this league gives each side from 0 to {most} points.", most=most))
    if not (ruling or own_scale):
        host.check_score(score.points, score.winner)


async def require_possible_at_table(store: Store, game: Game, actor: Actor) -> None:
    """A table that counts by itself takes only the points that a report or a ruling could give."""
    league = await of_table(store, game.channel_id)
    if league is None or league.season.ended_at:
        return
    if (match := next((each for _round, each in league.season.matches() if each.game == game.id), None)) is None:
        return
    players = list(league.season.users_at(match))
    if claim := _claim_in(league.host, game, players):
        score = claim.score
    else:
        score = _score(league.host, game.result) if game.result and _played_by(game.result, players) else None
    if score and score not in (match.played, match.claim and match.claim.score):
        require_possible(league, score, ruling=actor.user_id not in players)


def _played_by(result: Result, users: list[int]) -> bool:
    """Whether the paired players still had their seats. An erased player's may show either id."""
    if WITH_THE_BOT in result.detail:
        return False
    return len(result.seats) == len(users) and all(
        seat.user_id == user or seat.user_id in STAND_INS or user in STAND_INS
        for seat, user in zip(result.seats, users, strict=True)
    )


def _score(host: Host, result: Result) -> Score:
    usual = dict(zip((Outcome.WON, Outcome.DRAWN, Outcome.LOST), host.usual_points, strict=True))
    first, second = (usual[seat.outcome] if seat.points is None else seat.points for seat in result.seats)
    return Score((first, second), result.winner)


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
