"""Joining and leaving a league, and handing in a list."""

import asyncio

import discord
from discord.app_commands import Range

from bot.errors import Refusal, UnknownControl
from bot.i18n import Domain
from bot.league.play.leagues import League, require_organiser
from bot.league.present import signup as cards
from bot.league.rules import entries
from bot.league.rules.season import MAX_CLUB, Entrant, Season
from bot.markup import clip, mention, tidy
from bot.play import quotas
from bot.play.user_export import file_of
from bot.present.card import Card
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.names import display_name
from cogs.league.finding import change, league_for, now, organised, running

_ = Domain("league")

MAX_LIST_BYTES = 2 * 2**20
"""Less than a table's own limit, since each of a player's tables keeps a copy."""

_CLUB = Opt(_.slash("club"), _.lazy("Club-mates do not meet in round 1."))


def _entered(ctx: Context, season: Season, club: str | None = None) -> Season:
    return entries.enter(season, ctx.actor.user_id, ctx.actor.name, club and clip(tidy(club), MAX_CLUB), now(ctx))


async def _join(ctx: Context, league: League, club: str | None) -> None:
    league = await change(ctx, league, lambda season: _entered(ctx, season, club))
    await ctx.whisper(lambda: cards.joined_card(league, entries.require_entrant(league.season, ctx.actor.user_id)))


@action("league.join", bound_to="none")
async def join(ctx: Context, league_id: str) -> None:
    await _join(ctx, await running(ctx, league_id), None)


@action("league.club", bound_to="none")
async def ask_club(ctx: Context, league_id: str) -> None:
    league = await running(ctx, league_id)
    await ctx.ask(lambda: cards.club_form(league))


@action("league.clubbed", bound_to="none")
async def name_club(ctx: Context, league_id: str) -> None:
    await _join(ctx, await running(ctx, league_id), ctx.answers.get("club", ""))


@action("league.list", bound_to="none")
async def ask_list(ctx: Context, league_id: str) -> None:
    league = await running(ctx, league_id)
    entries.require_may_hand_in(league.season, ctx.actor.user_id, now(ctx))
    await ctx.ask(lambda: cards.list_form(league))


@action("league.listed", bound_to="none")
async def take_list(ctx: Context, league_id: str) -> None:
    await _hand_in(ctx, await running(ctx, league_id), ctx.answers.get("text", ""), ctx.answers.get("file"))


async def _hand_in(ctx: Context, league: League, text: str, file: discord.Attachment | None) -> None:
    """It enters someone who has not joined. No reply is public, since anyone can open a public reply's options."""
    user_id = ctx.actor.user_id
    await ctx.replier.defer(private=True)
    entries.require_may_hand_in(league.season, user_id, now(ctx))
    if bool(text.strip()) == bool(file):
        raise Refusal(_.lazy("Give your list either as text or as a file: one of the two."))

    def handed_in(season: Season) -> Season:
        entries.require_may_hand_in(season, user_id, now(ctx))
        season = season if season.entrant_of(user_id) else _entered(ctx, season)
        return season.with_entrant(entries.require_entrant(season, user_id).id, seal=sealed.key)

    async with ctx.heavy():
        if not (data := await ctx.read(file, MAX_LIST_BYTES) if file else text.encode(errors="replace")):
            raise Refusal(_.lazy("That file is empty. Attach your list again."))
        sealed = await asyncio.to_thread(league.host.seal, user_id, data, file.filename if file else None)
        async with quotas.room(ctx.store, user_id, league.guild_id, len(sealed.data)):
            league = await change(ctx, league, handed_in, sealed)
    await ctx.whisper(lambda: cards.receipt_card(league))


def _players(ctx: Context, league: League, page: int) -> Card:
    season, organiser = league.season, ctx.actor.organiser
    may_read = organiser and not season.entrant_of(ctx.actor.user_id) and not season.ended_at
    return cards.players_card(league, page, organiser=organiser, may_read=may_read)


@action("league.players", bound_to="none")
async def show_players(ctx: Context, league_id: str, page: int) -> None:
    league = await league_for(ctx, league_id)
    await ctx.update(lambda: _players(ctx, league, page), private=True)


def entrant_numbered(league: League, entrant_id: int) -> Entrant:
    if (found := next((each for each in league.season.active if each.id == entrant_id), None)) is None:
        raise Refusal(_.lazy("That player is no longer in the league."))
    return found


@action("league.read", bound_to="none")
async def read_list(ctx: Context, league_id: str, *, picked: int) -> None:
    league = await organised(ctx, league_id)
    entrant = entrant_numbered(league, picked)
    await change(ctx, league, lambda season: entries.with_reader(season, ctx.actor.user_id))
    async with ctx.heavy():
        if (sealed := await ctx.store.leagues.list_of(league.id, entrant.user)) is None:
            raise UnknownControl
        file = await asyncio.to_thread(file_of, sealed)
    await ctx.whisper(lambda: cards.list_card(entrant, file))


async def _ask_to_drop(ctx: Context, league: League, user_id: int) -> None:
    entrant = entries.require_entrant(league.season, user_id, active=True)
    await ctx.whisper(lambda: cards.drop_question(league, entrant, own=user_id == ctx.actor.user_id))


@action("league.leave", bound_to="none")
async def ask_to_leave(ctx: Context, league_id: str) -> None:
    await _ask_to_drop(ctx, await running(ctx, league_id), ctx.actor.user_id)


@action("league.drop", bound_to="none")
async def drop(ctx: Context, league_id: str, entrant_id: int) -> None:
    league = await running(ctx, league_id)
    entrant = entrant_numbered(league, entrant_id)
    if entrant.user != ctx.actor.user_id:
        require_organiser(ctx.actor)
    league = await change(ctx, league, lambda season: entries.drop(season, entrant_id))
    await ctx.show(lambda: cards.dropped_card(league, entrant, ctx.actor.user_id), retire=True)


class EntryCommands:
    @command(_.slash("join"), _.lazy("Enter this channel's league, even after it has started"), _CLUB)
    async def join_league(self, ctx: Context, club: Range[str, 1, MAX_CLUB] | None = None) -> None:
        await _join(ctx, await running(ctx), club)

    @command(_.slash("leave"), _.lazy("Drop out of the league. Your results stand"))
    async def leave(self, ctx: Context) -> None:
        await _ask_to_drop(ctx, await running(ctx), ctx.actor.user_id)

    @command(
        _.slash("list"),
        _.lazy("Hand in your list, sealed"),
        Opt(_.slash("text"), _.lazy("Type or paste it")),
        Opt(_.slash("file"), _.lazy("Or attach it")),
    )
    async def hand_in(self, ctx: Context, text: str = "", file: discord.Attachment | None = None) -> None:
        if text or file:
            await ctx.replier.defer(private=True)
            await _hand_in(ctx, await running(ctx), text, file)
        else:
            await ask_list(ctx, (await running(ctx)).id)

    @command(_.slash("players"), _.lazy("Who is in, and whose list is missing"))
    async def players(self, ctx: Context) -> None:
        league = await league_for(ctx)
        await ctx.whisper(lambda: _players(ctx, league, 0))

    @command(_.slash("add"), _.lazy("Enter a player (organisers)"), Opt(_.slash("player"), _.lazy("Who")), _CLUB)
    async def add(self, ctx: Context, player: discord.User, club: Range[str, 1, MAX_CLUB] | None = None) -> None:
        league = await organised(ctx)
        if player.bot:
            raise Refusal(_.lazy("A bot cannot play in a league. Name a person."))
        known = league.season.entrant_of(player.id)
        if known and not known.dropped and club is None:
            raise Refusal(_.lazy("{player} is in the league already.", player=mention(player.id)))
        name, club = display_name(player), club and tidy(club)
        league = await change(ctx, league, lambda season: entries.enter(season, player.id, name, club, now(ctx)))
        await ctx.show(lambda: cards.added_card(league, player.id))

    @command(_.slash("drop"), _.lazy("Take a player out (organisers)"), Opt(_.slash("player"), _.lazy("Who")))
    async def drop_player(self, ctx: Context, player: discord.User) -> None:
        await _ask_to_drop(ctx, await organised(ctx), player.id)
