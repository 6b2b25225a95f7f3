"""Leagues, as the shared code sees them: no kind of game, but data that an export, erasure or purge must reach."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from datetime import datetime

from bot.league.play.leagues import League, change, load, of_table
from bot.league.play.tables import require_may_step_in, require_possible_at_table
from bot.league.rules.entries import without
from bot.league.rules.season import LeagueRound
from bot.play.declarations import Declaration, Keeper
from bot.play.game import Game
from bot.store import Store
from bot.store.records import Json, Secret


class LeagueKeeper(Keeper):
    async def records(self, store: Store, user_id: int) -> list[Json]:
        leagues = [await load(store, each) for each in await store.leagues.naming(user_id)]
        return [_record(league, user_id) for league in leagues if league]

    async def secrets(self, store: Store, user_id: int) -> AsyncIterator[Secret]:
        for league_id in await store.leagues.naming(user_id):
            if sealed := await store.leagues.list_of(league_id, user_id):
                yield sealed

    async def erase_user(self, store: Store, user_id: int, now: datetime) -> None:
        for league_id in await store.leagues.naming(user_id):
            await change(store, league_id, now, lambda season: without(season, user_id), even_ended=True)

    async def erase_server(self, store: Store, guild_id: int) -> None:
        await store.leagues.delete_in_server(guild_id)


def _record(league: League, user_id: int) -> Json:
    """Their entry, games and penalties, and what they did as an organiser. Other players are only numbers in it."""
    season = league.season
    entrant = season.entrant_of(user_id)
    theirs = entrant.id if entrant else 0
    rounds: list[LeagueRound] = [*season.rounds, *filter(None, [season.draft, season.scheduled])]
    return {
        "league": season.name,
        "guild_id": league.guild_id,
        "channel_id": league.channel_id,
        "organiser": season.organiser == user_id,
        "read_lists": user_id in season.readers,
        "entry": entrant and asdict(entrant),
        "byes": [round_.number for round_ in season.rounds if round_.bye == theirs],
        "games": [
            {"round": round_.number, **asdict(match)}
            for round_, match in season.matches()
            if theirs in match.entrants or (match.ruling and match.ruling.by == user_id)
        ],
        "penalties": [asdict(each) for each in season.penalties if each.entrant == theirs or each.by == user_id],
        "rounds_set": [{"round": round_.number, **asdict(round_.plan)} for round_ in rounds if round_.by == user_id],
    }


async def _organisers(store: Store, game: Game) -> list[int]:
    league = await of_table(store, game.channel_id)
    return league.organisers if league else []


DECLARATION = Declaration(
    kinds={},
    log_lines={},
    keepers={"leagues": LeagueKeeper()},
    organisers=[_organisers],
    vetoes=[require_may_step_in],
    result_checks=[require_possible_at_table],
)
