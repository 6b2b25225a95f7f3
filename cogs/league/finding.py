"""The league that a command or control is about, and changing it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from bot.i18n import Domain
from bot.league.play import leagues
from bot.league.play.leagues import League, require_organiser, require_running
from bot.league.play.tables import take_results
from bot.league.rules.season import MAX_PLAYERS, MAX_ROUNDS, Match, Season
from bot.present.claims import Referees
from bot.store.records import Secret
from bot.ui.arguments import within
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.requests import referees_for

_ = Domain("league")

RoundNumber = Annotated[int, within(1, MAX_ROUNDS)]
TableNumber = Annotated[int, within(1, MAX_PLAYERS // 2)]

CORRECT_IT = _.lazy("Correct it")

_PINGS_A_MESSAGE = 60


async def stored_league(ctx: Context) -> League:
    return await leagues.find_for_channel(ctx.store, ctx.actor, getattr(ctx.interaction.channel, "parent_id", None))


async def find_league(ctx: Context, league_id: str | None = None) -> League:
    """The one that a control names, or else this channel's, with its tables' latest results."""
    league = (
        await stored_league(ctx) if league_id is None else await leagues.find_by_id(ctx.store, ctx.actor, league_id)
    )
    return await take_results(ctx.store, league, ctx.actor.at)


async def running_league(ctx: Context, league_id: str | None = None) -> League:
    league = await find_league(ctx, league_id)
    require_running(league.season)
    return league


async def league_for_organiser(ctx: Context, league_id: str | None = None) -> League:
    """A running league, for an organiser only."""
    league = await running_league(ctx, league_id)
    require_organiser(ctx.actor)
    return league


async def change(ctx: Context, league: League, do: Callable[[Season], Season], sealed: Secret | None = None) -> League:
    after = await leagues.change(ctx.store, league.id, ctx.actor.at, do, sealed=sealed)
    ctx.saved = True
    return after


async def referees_at(bot: BaseBot, league: League, match: Match) -> Referees:
    """Who can rule on this table: neither of its players, nor another player whose ruling is being challenged."""
    barred = [*league.season.users_at(match)]
    if match.ruling and league.season.entrant_of(match.ruling.by):
        barred.append(match.ruling.by)
    return await referees_for(bot, league.guild_id, barred, league.organisers)


def now(ctx: Context) -> int:
    return int(ctx.actor.at.timestamp())


def in_messages(users: Sequence[int]) -> Iterator[Sequence[int]]:
    """As many at a time as one message can ping."""
    return (users[start : start + _PINGS_A_MESSAGE] for start in range(0, len(users), _PINGS_A_MESSAGE))
