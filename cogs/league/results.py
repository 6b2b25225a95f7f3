"""Reporting a result and answering a report, and an organiser's rulings, forfeits and penalties."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.play.leagues import League, require_organiser
from bot.league.play.tables import report_stands_at, require_possible
from bot.league.present import results as cards
from bot.league.present.tables import which_table_card
from bot.league.rules import verdicts
from bot.league.rules.season import MAX_PLAYERS, MAX_REASON, MAX_ROUNDS, MAX_SCORE, LeagueRound, Match, Score, Season
from bot.league.rules.verdicts import by_points, match_at, read_points
from bot.markup import clip, mention, tidy
from bot.ui.arguments import within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from bot.ui.requests import referees_for
from cogs.league.finding import (
    CORRECT_IT,
    RoundNumber,
    TableNumber,
    change,
    league_for_organiser,
    now,
    referees_at,
    running_league,
)

_ = Domain("league")

Table = tuple[LeagueRound, Match]

_ROUND = Opt(_.slash("round"), _.lazy("An earlier round's number"))
_REASON = Opt(_.slash("reason"), _.lazy("Everyone will see it"))
_ATTACKER = Opt(_.slash("attacker"), _.lazy("Who attacked, for the count of wins by mission"))
_OUTCOMES = {"won": _.lazy("I won"), "lost": _.lazy("I lost"), "nobody": _.lazy("Nobody wins")}
_HAS_A_RESULT = _.lazy("That game has a result already. `/league result` or `/league forfeit` corrects it.")


async def _settle(
    ctx: Context, league: League, table: Table, do: Callable[[Season, int, int], Season], *, retire: bool = False
) -> None:
    """Change a table, and show everyone how it then stands."""
    place = table[0].number, table[1].table
    league = await change(ctx, league, lambda season: do(season, *place))
    (round_, match), by = match_at(league.season, *place), ctx.actor.user_id
    if match.report is None:
        render = partial(cards.verdict_card, league, round_, match, by)
    elif match.disputed:
        render = partial(cards.referral_card, league, round_, match, await referees_at(ctx.bot, league, match), by)
    else:
        stands = await report_stands_at(ctx.store, league.season, match)
        render = partial(cards.report_card, league, round_, match, stands)
    await ctx.show(render, retire=retire)


def _seat_of(league: League, table: Table, player: discord.User | None) -> int | None:
    if player is None:
        return None
    if (seat := verdicts.seat_of(league.season, table[1], player.id)) is None:
        raise Refusal(_.lazy("{player} does not play at that table.", player=mention(player.id)))
    return seat


async def _report(
    ctx: Context, league: League, table: Table, own_first: Score, attacker: int | None, *, conceding: bool = False
) -> None:
    user_id, enter = ctx.actor.user_id, verdicts.concede if conceding else verdicts.report
    score = verdicts.seen_from(verdicts.require_seat(league.season, table[1], user_id), own_first)
    require_possible(league, score, ruling=False)
    await _settle(ctx, league, table, lambda season, n, at: enter(season, n, at, user_id, score, now(ctx), attacker))


def _ruling(
    ctx: Context, score: Score, reason: str, attacker: int | None = None
) -> Callable[[Season, int, int], Season]:
    said = clip(tidy(reason), MAX_REASON)
    return partial(verdicts.rule, user_id=ctx.actor.user_id, score=score, now=now(ctx), reason=said, attacker=attacker)


async def _rule(ctx: Context, league: League, table: Table, score: Score, reason: str, attacker: int | None) -> None:
    require_possible(league, score, ruling=ctx.actor.user_id not in league.season.users_at(table[1]))
    await _settle(ctx, league, table, _ruling(ctx, score, reason, attacker))


@dataclass(frozen=True, slots=True)
class Forfeit:
    score: Score
    reason: str = ""
    replaces: Score | None = None


async def _forfeit(ctx: Context, league: League, table: Table, asked: Forfeit) -> None:
    """It replaces no result but the one that its sender was shown."""

    def give_up(season: Season, number: int, at: int) -> Season:
        if match_at(season, number, at)[1].score != asked.replaces:
            raise Refusal(_HAS_A_RESULT)
        return _ruling(ctx, asked.score, asked.reason)(season, number, at)

    await _settle(ctx, league, table, give_up, retire=True)


def _answered_attacker(ctx: Context) -> int | None:
    return next((seat for seat in SEATS if str(seat) in ctx.answers.get("attacker", ())), None)


def _answered_score(ctx: Context) -> Score:
    return by_points(
        read_points(ctx.answers.get("points", "")), no_winner=cards.NOBODY in ctx.answers.get("winner", ())
    )


def _own_score(league: League, points: str, outcome: str | None) -> Score:
    """With the reporter's points first. An outcome alone takes the game's usual points."""
    won, drawn, lost = league.host.usual_points
    usual = {"won": (won, lost), "lost": (lost, won), "nobody": (drawn, drawn)}
    score = by_points(read_points(points) if points else usual[outcome or ""], no_winner=outcome == "nobody")
    if outcome in ("won", "lost"):
        winner = int(outcome == "lost")
        if score.winner == 1 - winner:
            raise Refusal(_.lazy("Those points contradict that outcome. Write your own points first."))
        return replace(score, winner=winner)
    return score


@action("league.report", bound_to="none")
async def ask_report(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber, typed: str = "") -> None:
    """`typed` names the answers of a refused form."""
    league = await running_league(ctx, league_id)
    round_, match = match_at(league.season, number, table)
    seat = verdicts.require_seat(league.season, match, ctx.actor.user_id)
    await ask_filled(ctx, lambda: cards.score_form(league, round_, match, seat, ruling=False), typed)


@action("league.reported", bound_to="none")
async def report_by_form(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber) -> None:
    league = await running_league(ctx, league_id)
    found = match_at(league.season, number, table)
    async with offering_retry(ctx, Retry(CORRECT_IT, "league.report", (league.id, number, table))):
        await _report(ctx, league, found, _answered_score(ctx), _answered_attacker(ctx))


@action("league.answer", bound_to="none")
async def answer(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber, serial: int, yes: bool) -> None:
    league, actor = await running_league(ctx, league_id), ctx.actor

    def reply(season: Season, *_place: int) -> Season:
        return verdicts.answer(season, number, table, serial, actor.user_id, organiser=actor.organiser, yes=yes)

    await _settle(ctx, league, match_at(league.season, number, table), reply, retire=True)


@action("league.retract", bound_to="none")
async def retract(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber, serial: int) -> None:
    league, by, organiser = await running_league(ctx, league_id), ctx.actor.user_id, ctx.actor.organiser
    league = await change(
        ctx, league, lambda season: verdicts.drop_report(season, number, table, serial, by, organiser=organiser)
    )
    await ctx.show(lambda: cards.retracted_card(league, *match_at(league.season, number, table), by), retire=True)


@action("league.rule", bound_to="none")
async def ask_ruling(
    ctx: Context, league_id: str, number: RoundNumber, table: int = 0, typed: str = "", *, picked: int = 0
) -> None:
    """The table is in a button's id, or picked in a menu."""
    league = await league_for_organiser(ctx, league_id)
    round_, match = match_at(league.season, number, table or picked)
    await ask_filled(ctx, lambda: cards.score_form(league, round_, match, 0, ruling=True), typed)


@action("league.ruled", bound_to="none")
async def rule_by_form(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber) -> None:
    league = await league_for_organiser(ctx, league_id)
    found, reason = match_at(league.season, number, table), ctx.answers.get("reason", "")
    async with offering_retry(ctx, Retry(CORRECT_IT, "league.rule", (league.id, number, table))):
        await _rule(ctx, league, found, _answered_score(ctx), reason, _answered_attacker(ctx))


@action("league.withdraw", bound_to="none")
async def withdraw(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber, serial: int) -> None:
    by, league = ctx.actor.user_id, await league_for_organiser(ctx, league_id)
    league = await change(ctx, league, lambda season: verdicts.withdraw_ruling(season, number, table, serial, by))
    await ctx.show(lambda: cards.withdrawn_card(league, *match_at(league.season, number, table), by), retire=True)


@action("league.forfeits", bound_to="none")
async def ask_which_table(ctx: Context, league_id: str, number: RoundNumber, page: int) -> None:
    league = await league_for_organiser(ctx, league_id)
    round_ = verdicts.round_at(league.season, number)
    if not round_.unsettled:
        raise Refusal(_HAS_A_RESULT)
    if len(round_.unsettled) == 1:
        await ctx.whisper(lambda: cards.forfeit_question(league, round_, round_.unsettled[0]))
    else:
        await ctx.whisper(lambda: which_table_card(league, round_, page))


@action("league.forfeit-at", bound_to="none")
async def ask_who_forfeits(ctx: Context, league_id: str, number: RoundNumber, *, picked: TableNumber) -> None:
    league = await league_for_organiser(ctx, league_id)
    await ctx.whisper(lambda: cards.forfeit_question(league, *match_at(league.season, number, picked)))


@action("league.forfeit", bound_to="none")
async def forfeit(
    ctx: Context, league_id: str, number: RoundNumber, table: TableNumber, seat: Annotated[int, within(0, 2)]
) -> None:
    """Seat 2 is both. A player may give up their own game, or claim it for the opponent to confirm."""
    league, user_id = await running_league(ctx, league_id), ctx.actor.user_id
    found, score = match_at(league.season, number, table), Score.forfeited_by(*([seat] if seat in SEATS else SEATS))
    if user_id not in league.season.users_at(found[1]):
        require_organiser(ctx.actor)
    await _forfeit(ctx, league, found, Forfeit(score))


@action("league.forfeit-over", bound_to="none")
async def forfeit_over(ctx: Context, league_id: str, number: RoundNumber, table: TableNumber, draft: str) -> None:
    league = await running_league(ctx, league_id)
    found = match_at(league.season, number, table)
    if ctx.actor.user_id not in league.season.users_at(found[1]):
        require_organiser(ctx.actor)
    await _forfeit(ctx, league, found, await ctx.recall(draft, Forfeit))


@action("league.penalised", bound_to="none")
async def confirm_penalty(ctx: Context, league_id: str, serial: int) -> None:
    league, by, organiser = await running_league(ctx, league_id), ctx.actor.user_id, ctx.actor.organiser
    league = await change(ctx, league, lambda season: verdicts.confirm_penalty(season, serial, by, organiser=organiser))
    await ctx.show(lambda: cards.penalty_card(league, verdicts.penalty_numbered(league.season, serial)), retire=True)


@action("league.lift", bound_to="none")
async def lift(ctx: Context, league_id: str, serial: int) -> None:
    league, by = await league_for_organiser(ctx, league_id), ctx.actor.user_id
    penalty = verdicts.penalty_numbered(league.season, serial)
    await change(ctx, league, lambda season: verdicts.lift_penalty(season, serial, by))
    await ctx.show(lambda: cards.lifted_card(league.season, penalty, by), retire=True)


def _table_here(ctx: Context, league: League) -> Table | None:
    return next((each for each in league.season.matches() if each[1].thread == ctx.actor.channel_id), None)


def _table_of(ctx: Context, league: League, user_id: int, number: int | None) -> Table:
    """In the thread of one of their tables it is that one, unless a round is named."""
    here = _table_here(ctx, league)
    if here and number is None and user_id in league.season.users_at(here[1]):
        return here
    return verdicts.match_for(league.season, user_id, number)


class ResultCommands:
    @command(
        _.slash("report"),
        _.lazy("Report your result, for your opponent to confirm"),
        Opt(_.slash("points"), _.lazy("Yours first, such as 5-2")),
        Opt(_.slash("outcome"), _.lazy("Default: the higher score wins"), _OUTCOMES),
        _ATTACKER,
        _ROUND,
    )
    async def report(
        self,
        ctx: Context,
        points: str = "",
        outcome: str | None = None,
        attacker: discord.User | None = None,
        round: Range[int, 1, MAX_ROUNDS] | None = None,
    ) -> None:
        league = await running_league(ctx)
        table = _table_of(ctx, league, ctx.actor.user_id, round)
        if points or outcome:
            score, attacked = _own_score(league, points, outcome), _seat_of(league, table, attacker)
            await _report(ctx, league, table, score, attacked, conceding=outcome == "lost" and not points)
        else:
            await ask_report(ctx, league.id, table[0].number, table[1].table)

    @command(
        _.slash("result"),
        _.lazy("Rule on a game, or correct its result (organisers)"),
        Opt(_.slash("table"), _.lazy("Its number in the pairings. Default: this thread's")),
        Opt(_.slash("points"), _.lazy("The first-named player's first, such as 5-2")),
        _ROUND,
        Opt(_.slash("no-winner"), _.lazy("Nobody wins, whatever the points")),
        _ATTACKER,
        _REASON,
    )
    async def result(
        self,
        ctx: Context,
        table: Range[int, 1, MAX_PLAYERS // 2] | None = None,
        points: str = "",
        round: Range[int, 1, MAX_ROUNDS] | None = None,
        no_winner: bool = False,
        attacker: discord.User | None = None,
        reason: Range[str, 1, MAX_REASON] = "",
    ) -> None:
        league = await league_for_organiser(ctx)
        found = match_at(league.season, round, table) if table else None if round else _table_here(ctx, league)
        if found is None:
            raise Refusal(_.lazy("Say which with `table`. `/league tables` shows their numbers."))
        if points:
            score = by_points(read_points(points), no_winner=no_winner)
            await _rule(ctx, league, found, score, reason, _seat_of(league, found, attacker))
        else:
            await ask_ruling(ctx, league.id, found[0].number, found[1].table)

    @command(
        _.slash("forfeit"),
        _.lazy("Give a player's game to their opponent (organisers)"),
        Opt(_.slash("player"), _.lazy("Who forfeits?")),
        _ROUND,
        _REASON,
    )
    async def forfeit_player(
        self,
        ctx: Context,
        player: discord.User,
        round: Range[int, 1, MAX_ROUNDS] | None = None,
        reason: Range[str, 1, MAX_REASON] = "",
    ) -> None:
        league = await (running_league if player.id == ctx.actor.user_id else league_for_organiser)(ctx)
        table = _table_of(ctx, league, player.id, round)
        round_, match = table
        asked = Forfeit(Score.forfeited_by(league.season.users_at(match).index(player.id)), reason, match.score)
        if match.score is None:
            await _forfeit(ctx, league, table, asked)
            return
        if match.score == asked.score:
            raise Refusal(_.lazy("That result already counts."))
        _ruling(ctx, asked.score, reason)(league.season, round_.number, match.table)  # Refuses now what a yes would be.
        draft = await ctx.draft(asked)
        await ctx.whisper(lambda: cards.replace_question(league, round_, match, asked.score, draft))

    @command(
        _.slash("penalty"),
        _.lazy("Take victory points from a player (organisers)"),
        Opt(_.slash("player"), _.lazy("Who")),
        Opt(_.slash("points"), _.lazy("How many they lose")),
        _REASON,
    )
    async def penalty(
        self,
        ctx: Context,
        player: discord.User,
        points: Range[int, 1, MAX_SCORE],
        reason: Range[str, 1, MAX_REASON] = "",
    ) -> None:
        league, by = await league_for_organiser(ctx), ctx.actor.user_id
        league = await change(
            ctx, league, lambda season: verdicts.penalise(season, by, player.id, points, tidy(reason))
        )
        if (given := league.season.penalties[-1]).waiting:
            referees = await referees_for(ctx.bot, league.guild_id, (by, player.id), league.organisers)
            await ctx.show(lambda: cards.waiting_penalty_card(league, given, referees))
        else:
            await ctx.show(lambda: cards.penalty_card(league, given))
