"""Looking at a league's tables and standings, extending a round, exporting, and ending it."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.app_commands import Range

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.play.leagues import League
from bot.league.play.tables import snapshots_of
from bot.league.present import standings, tables
from bot.league.present.export import export_card
from bot.league.present.rounds import scheduled_card
from bot.league.rules.impartiality import may_end_from
from bot.league.rules.season import MAX_ROUNDS, Season
from bot.league.rules.verdicts import round_at
from bot.play.consent import PATIENCE
from bot.present.wording import moment
from bot.ui.arguments import within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.league.finding import RoundNumber, change, find_league, in_messages, league_for_organiser, now, stored_league

_ = Domain("league")

_A_DAY = 86_400


async def _show_tables(ctx: Context, league: League, number: int | None, page: int) -> None:
    if league.season.scheduled and not league.season.rounds and ctx.actor.organiser:
        await ctx.whisper(lambda: scheduled_card(league))
        return
    round_ = round_at(league.season, number)
    snapshots = await snapshots_of(ctx.play, league.season, round_, ctx.actor.at)
    render = partial(
        tables.tables_card, league, round_, snapshots, page, ctx.actor.user_id, organiser=ctx.actor.organiser
    )
    await (ctx.update(render, private=True) if page else ctx.whisper(render))


@action("league.tables", bound_to="none")
async def show_tables(ctx: Context, league_id: str, number: int, page: int) -> None:
    await _show_tables(ctx, await find_league(ctx, league_id), number or None, page)


@action("league.standings", bound_to="none")
async def show_standings(ctx: Context, league_id: str, page: int) -> None:
    league = await find_league(ctx, league_id)
    await ctx.update(lambda: standings.standings_card(league, page), private=True)


@action("league.extend", bound_to="none")
async def ask_how_long(ctx: Context, league_id: str, number: RoundNumber) -> None:
    league = await league_for_organiser(ctx, league_id)
    await ctx.whisper(lambda: tables.extend_question(league, round_at(league.season, number)))


@action("league.extended", bound_to="none")
async def extend(
    ctx: Context, league_id: str, number: RoundNumber, was: int, days: Annotated[int, within(1, 90)]
) -> None:
    """`was` is the deadline that the button was made for, so that a second click adds nothing."""

    def later(season: Season) -> Season:
        plan = round_at(season, number).plan
        if (plan.deadline or 0) != was:
            raise Refusal(_.lazy("That deadline has been moved already. `/league tables` shows it."))
        return season.with_round(number, plan=replace(plan, deadline=max(was, now(ctx)) + days * _A_DAY))

    league = await change(ctx, await league_for_organiser(ctx, league_id), later)
    round_ = round_at(league.season, number)
    players = [user for match in round_.unsettled for user in league.season.users_at(match)]
    for some in [*in_messages(players)] or [[]]:
        await ctx.show(partial(tables.extended_card, league, round_, ctx.actor.user_id, some), retire=True)


@action("league.export", bound_to="none")
async def export(ctx: Context, league_id: str) -> None:
    await _export(ctx, await find_league(ctx, league_id))


async def _export(ctx: Context, league: League) -> None:
    card = await ctx.compute(export_card, league.season)
    await ctx.whisper(lambda: card)


def _require_may_end(ctx: Context, season: Season) -> None:
    if (allowed := may_end_from(season, ctx.actor.user_id, int(PATIENCE.total_seconds()))) > now(ctx):
        raise Refusal(
            _.lazy(
                "You play in this league, and what is still unplayed or unsettled could cost you places. "
                "Another organiser can end it now, and you can from {time}.",
                time=moment(allowed, "f"),
            )
        )


@action("league.end", bound_to="none")
async def ask_to_end(ctx: Context, league_id: str) -> None:
    league = await league_for_organiser(ctx, league_id)
    _require_may_end(ctx, league.season)
    await ctx.whisper(lambda: standings.end_question(league))


@action("league.ended", bound_to="none")
async def end(ctx: Context, league_id: str, claimed: int = 0) -> None:
    """`claimed` is how many tables the question named as claimed. With more by now, it is asked again."""
    league = await league_for_organiser(ctx, league_id)
    if len(league.season.claimed()) > claimed:
        await ask_to_end(ctx, league_id)
        return

    def ended(season: Season) -> Season:
        _require_may_end(ctx, season)
        return replace(season, ended_at=now(ctx), draft=None, scheduled=None)

    league = await change(ctx, league, ended)
    await ctx.update(lambda: standings.ended_card(league), private=True)


class OverviewCommands:
    @command(
        _.slash("tables"),
        _.lazy("Each table's result, or its turn and whom it waits for"),
        Opt(_.slash("round"), _.lazy("An earlier round's number")),
    )
    async def list_tables(self, ctx: Context, round: Range[int, 1, MAX_ROUNDS] | None = None) -> None:
        await ctx.replier.defer(private=True)
        await _show_tables(ctx, await find_league(ctx), round, 0)

    @command(_.slash("standings"), _.lazy("Show the standings"))
    async def list_standings(self, ctx: Context) -> None:
        await ctx.replier.defer(private=True)
        league = await find_league(ctx)
        await ctx.whisper(lambda: standings.standings_card(league))

    @command(_.slash("export"), _.lazy("Download the games and the standings as spreadsheets"))
    async def export_league(self, ctx: Context) -> None:
        await ctx.replier.defer(private=True)
        await _export(ctx, await find_league(ctx))

    @command(_.slash("end"), _.lazy("End the league, and post its podium (organisers)"))
    async def end_league(self, ctx: Context) -> None:
        await ask_to_end(ctx, (await stored_league(ctx)).id)
