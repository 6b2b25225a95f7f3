"""Starting a league and changing its settings, joining and leaving it, and handing in a list."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

import discord
from discord.app_commands import Range

from bot.errors import Refusal, UnknownControl
from bot.i18n import Domain
from bot.league.play import leagues
from bot.league.play.leagues import League, require_organiser
from bot.league.play.tables import deliver_list
from bot.league.present import signup as cards
from bot.league.present.words import RANKINGS, SYSTEMS
from bot.league.rules import entries, impartiality
from bot.league.rules.season import (
    MAX_ARMY_POINTS,
    MAX_CLUB,
    MAX_NAME,
    MAX_ROUNDS,
    MAX_SCORE,
    Entrant,
    Match,
    Ranking,
    Season,
    System,
)
from bot.league.rules.sides import read_sides, side_called, with_side
from bot.markup import clip, mention, tidy
from bot.matching import fold
from bot.play import quotas
from bot.play.declarations import load_games
from bot.play.user_export import file_of
from bot.present.card import Card
from bot.ui import rights
from bot.ui.arguments import within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from bot.ui.names import display_name
from bot.ui.places import Place, find_place
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.threads import find_thread
from bot.ui.timezones import chosen_times, suggest_zones
from cogs.league.finding import (
    CORRECT_IT,
    change,
    find_league,
    league_for_organiser,
    now,
    running_league,
    stored_league,
)

_ = Domain("league")

USUAL_GAME = "missions"

TIMEZONE = Opt(_.slash("timezone"), _.lazy("Such as Madrid. Default: the last that you used"), suggest=suggest_zones)
_NAME = Opt(_.slash("name"), _.lazy("The league's name"))
_ROUNDS = Opt(_.slash("rounds"), _.lazy("How many. Default: as many as the field needs"))
_POINTS = Opt(_.slash("points"), _.lazy("The size of each force"))
_LISTS_BY = Opt(_.slash("lists-by"), _.lazy("When lists close, such as 31/01 or in 2 weeks. Default: at round 1"))


async def require_usable_place(ctx: Context, channel_id: int) -> Place:
    """The league's channel, if this organiser and the bot may both post there."""
    user = ctx.interaction.user
    if not isinstance(user, discord.Member) or ctx.bot.get_guild(user.guild.id) is None:
        raise Refusal(_.lazy("A league needs a channel of a server that I have been added to."))
    leagues.require_organiser(ctx.actor)
    place = await find_place(ctx.bot, channel_id)
    await rights.require_organiser_may_post(user, place)
    rights.require_bot_may(place, post=True)
    return place


def _name(typed: str) -> str:
    if not (name := tidy(typed)):
        raise Refusal(_.lazy("Give the league a name that can be read."))
    return name


async def _lists_by(ctx: Context, typed: str, timezone: str) -> int | None:
    deadline = (await chosen_times(ctx, deadline=typed, timezone=timezone, deadline_option="lists-by")).deadline
    return int(deadline.timestamp()) if deadline else None


async def _require_can_rule(ctx: Context, league: League, user_id: int) -> None:
    place = await find_place(ctx.bot, league.channel_id)
    try:
        await rights.fetch_organiser(place, user_id)
    except Refusal:
        raise Refusal(
            _.lazy(
                "{user} could not rule on a dispute. Name someone with Manage Events or Manage Server.",
                user=mention(user_id),
            )
        ) from None


async def _end_leagues_without_a_channel(ctx: Context) -> None:
    """End the leagues whose channel has been deleted: no command can reach them, and they count towards the limit."""
    for channel_id in await ctx.store.leagues.open_channels(ctx.actor.guild_id or 0):
        try:
            await find_channel(ctx.bot, channel_id)
        except discord.Forbidden:
            continue
        except discord.NotFound:
            if row := await ctx.store.leagues.in_channel(channel_id):
                await leagues.change(
                    ctx.store, row["id"], ctx.actor.at, lambda season: replace(season, ended_at=now(ctx))
                )


class FoundingCommands:
    @command(
        _.slash("new"),
        _.lazy("Start a league in this channel, and open its sign-up (organisers)"),
        _NAME,
        _ROUNDS,
        _POINTS,
        Opt(_.slash("game"), _.lazy("Default: missions"), {key: host.name for key, host in load_games().hosts.items()}),
        Opt(_.slash("system"), _.lazy("Default: Swiss"), {key.value: name for key, name in SYSTEMS.items()}),
        _LISTS_BY,
        TIMEZONE,
        Opt(_.slash("sides"), _.lazy("Two sides that play each other, such as Allies, Axis. Default: none")),
    )
    async def new(
        self,
        ctx: Context,
        name: Range[str, 1, MAX_NAME],
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
        points: Range[int, 1, MAX_ARMY_POINTS] | None = None,
        game: str = USUAL_GAME,
        system: str = System.SWISS.value,
        lists_by: str = "",
        timezone: str = "",
        sides: Range[str, 1, 100] = "",
    ) -> None:
        await ctx.replier.defer(private=True)
        await require_usable_place(ctx, ctx.actor.channel_id)
        season = Season(
            _name(name),
            game,
            ctx.actor.user_id,
            ctx.settings.language(private=False),
            System(system),
            rounds,
            points,
            bye_points=load_games().hosts[game].bye_points,
            averages_opponents=True,
            sides=read_sides(sides) if sides else (),
            lists_by=await _lists_by(ctx, lists_by, timezone),
        )
        await _end_leagues_without_a_channel(ctx)
        league = await leagues.create(ctx.store, ctx.actor, season)
        await ctx.whisper(lambda: cards.founded_card(league))

    @command(
        _.slash("settings"),
        _.lazy("Show the league's settings, or change them (organisers)"),
        _NAME,
        _ROUNDS,
        _POINTS,
        Opt(_.slash("order"), _.lazy("What ranks the players"), {key.value: name for key, name in RANKINGS.items()}),
        Opt(_.slash("bye-points"), _.lazy("The victory points for a bye, or for a win by forfeit")),
        Opt(_.slash("bye-wins"), _.lazy("Whether a bye counts as a win")),
        _LISTS_BY,
        TIMEZONE,
        Opt(_.slash("organiser"), _.lazy("Whom I ping about disputes, late tables and finished rounds")),
    )
    async def settings(
        self,
        ctx: Context,
        name: Range[str, 1, MAX_NAME] | None = None,
        rounds: Range[int, 1, MAX_ROUNDS] | None = None,
        points: Range[int, 1, MAX_ARMY_POINTS] | None = None,
        order: str | None = None,
        bye_points: Range[int, 0, MAX_SCORE] | None = None,
        bye_wins: bool | None = None,
        lists_by: str | None = None,
        timezone: str = "",
        organiser: discord.User | None = None,
    ) -> None:
        if all(each is None for each in (name, rounds, points, order, bye_points, bye_wins, lists_by, organiser)):
            shown = await find_league(ctx)
            await ctx.whisper(lambda: cards.settings_card(shown, None))
            return
        league, closing = await league_for_organiser(ctx), await _lists_by(ctx, lists_by or "", timezone)
        if organiser:
            await _require_can_rule(ctx, league, organiser.id)

        def settle(season: Season) -> Season:
            if rounds and rounds < len(season.rounds):
                raise Refusal(_.lazy("Round {n} is published, so the league cannot be shorter.", n=len(season.rounds)))
            settled = replace(
                season,
                name=_name(name or season.name),
                length=rounds or season.length,
                points=points or season.points,
                order=Ranking(order or season.order),
                bye_points=season.bye_points if bye_points is None else bye_points,
                bye_wins=season.bye_wins if bye_wins is None else bye_wins,
                lists_by=closing or season.lists_by,
                organiser=organiser.id if organiser else season.organiser,
            )
            impartiality.require_fair_settings(season, settled, ctx.actor.user_id)
            return settled

        league = await change(ctx, league, settle)
        await ctx.show(lambda: cards.settings_card(league, ctx.actor.user_id))


@action("league.suggestions", bound_to="none")
async def set_suggestions(ctx: Context, league_id: str, on: bool) -> None:
    league = await league_for_organiser(ctx, league_id)
    league = await change(ctx, league, lambda season: replace(season, suggestions=on))
    await ctx.show(lambda: cards.settings_card(league, ctx.actor.user_id))


MAX_LIST_BYTES = 2 * 2**20
"""Less than a table's own limit, since each of a player's tables keeps a copy."""

_CLUB = Opt(_.slash("club"), _.lazy("Club-mates do not meet in round 1."))


def _with_player(ctx: Context, season: Season, user_id: int, name: str, club: str | None) -> Season:
    entered = entries.enter(season, user_id, name, club and clip(tidy(club), MAX_CLUB), now(ctx))
    if ctx.actor.organiser:
        impartiality.require_same_clubs(season, entered, ctx.actor.user_id)
        if user_id == ctx.actor.user_id:
            entries.require_may_enter_alone(season, user_id)
    return entered


def _entered(ctx: Context, season: Season, club: str | None = None) -> Season:
    return _with_player(ctx, season, ctx.actor.user_id, ctx.actor.name, club)


async def _suggest_sides(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(name, name) for name in (await stored_league(ctx)).season.sides if fold(typed) in fold(name)]


async def _join(ctx: Context, league: League, club: str | None, side: int | None = None) -> None:
    """With no `side`, one who is in already keeps theirs."""

    def joined(season: Season) -> Season:
        entered = _entered(ctx, season, club)
        if side is not None:
            entrant = entries.require_entrant(entered, ctx.actor.user_id)
            entered = with_side(entered, entrant.id, None if side == cards.EITHER_SIDE else side)
            if ctx.actor.organiser:
                impartiality.require_same_side(season, entered, ctx.actor.user_id)
        return entered

    league = await change(ctx, league, joined)
    await ctx.whisper(lambda: cards.joined_card(league, entries.require_entrant(league.season, ctx.actor.user_id)))


@action("league.join", bound_to="none")
async def join(ctx: Context, league_id: str) -> None:
    await _join(ctx, await running_league(ctx, league_id), None)


@action("league.side", bound_to="none")
async def join_side(ctx: Context, league_id: str, side: Annotated[int, within(0, cards.EITHER_SIDE)]) -> None:
    league = await running_league(ctx, league_id)
    if not league.season.sides:
        raise UnknownControl
    await _join(ctx, league, None, side)


@action("league.club", bound_to="none")
async def ask_club(ctx: Context, league_id: str) -> None:
    league = await running_league(ctx, league_id)
    await ctx.ask(lambda: cards.club_form(league))


@action("league.clubbed", bound_to="none")
async def name_club(ctx: Context, league_id: str) -> None:
    await _join(ctx, await running_league(ctx, league_id), ctx.answers.get("club", ""))


@action("league.list", bound_to="none")
async def ask_list(ctx: Context, league_id: str, typed: str = "") -> None:
    """`typed` names the answers of a refused form."""
    league = await running_league(ctx, league_id)
    entries.require_may_hand_in(league.season, ctx.actor.user_id, now(ctx))
    await ask_filled(ctx, lambda: cards.list_form(league), typed)


@action("league.listed", bound_to="none")
async def take_list(ctx: Context, league_id: str) -> None:
    league = await running_league(ctx, league_id)
    async with offering_retry(ctx, Retry(CORRECT_IT, "league.list", (league.id,))):
        await _hand_in(ctx, league, ctx.answers.get("text", ""), ctx.answers.get("file"))


async def _bring_to_table(ctx: Context, league: League, match: Match) -> bool:
    """Whether the table took the user's list. If so, its thread is told."""
    async with ctx.heavy(brief=True):
        done = await deliver_list(ctx.play, league, match, ctx.actor)
    if done and (thread := await find_thread(ctx.bot, done.game.channel_id)):
        language = (await settings_in(ctx.bot, thread, None, league.season.language)).language(private=False)
        render = partial(cards.late_list_card, done.game, ctx.actor.user_id)
        with suppress(*SEND_ERRORS):
            await post(ctx.bot, thread, await prepare(render, language, done.game, ctx.store))
    return done is not None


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

    known = league.season.entrant_of(user_id)
    async with ctx.heavy():
        if not (data := await ctx.read(file, MAX_LIST_BYTES) if file else text.encode(errors="replace")):
            raise Refusal(_.lazy("That file is empty. Attach your list again."))
        sealed = await asyncio.to_thread(league.host.seal, user_id, data, file.filename if file else None)
        notes = await asyncio.to_thread(league.host.list_notes, data)
        async with quotas.room(ctx.store, user_id, league.guild_id, len(sealed.data)):
            league = await change(ctx, league, handed_in, sealed)
    table = entries.open_match(league.season, known.id) if known else None
    thread, reached = table[1].thread if table else None, False
    if table and thread and known and not known.seal:  # Only a first list, so that none in play is ever swapped.
        reached = await _bring_to_table(ctx, league, table[1])
    entrant = entries.require_entrant(league.season, user_id)
    await ctx.whisper(lambda: cards.receipt_card(league, entrant, notes(), thread, reached=reached))


def _players(ctx: Context, league: League, page: int) -> Card:
    season, organiser = league.season, ctx.actor.organiser
    may_read = organiser and not season.entrant_of(ctx.actor.user_id) and not season.ended_at
    return cards.players_card(league, page, organiser=organiser, may_read=may_read)


@action("league.players", bound_to="none")
async def show_players(ctx: Context, league_id: str, page: int) -> None:
    league = await find_league(ctx, league_id)
    await ctx.update(lambda: _players(ctx, league, page), private=True)


def _require_active(league: League, entrant_id: int) -> Entrant:
    if (found := next((each for each in league.season.active if each.id == entrant_id), None)) is None:
        raise Refusal(_.lazy("That player is no longer in the league."))
    return found


@action("league.read", bound_to="none")
async def read_list(ctx: Context, league_id: str, *, picked: int) -> None:
    league = await league_for_organiser(ctx, league_id)
    entrant = _require_active(league, picked)
    await change(ctx, league, lambda season: entries.with_reader(season, ctx.actor.user_id))
    async with ctx.heavy():
        if (sealed := await ctx.store.leagues.list_of(league.id, entrant.user)) is None:
            raise UnknownControl
        file = await asyncio.to_thread(file_of, sealed)
    await ctx.whisper(lambda: cards.list_card(entrant, file))


async def _ask_to_drop(ctx: Context, league: League, user_id: int) -> None:
    entrant = entries.require_entrant(league.season, user_id, active=True)
    impartiality.require_may_drop(league.season, ctx.actor.user_id, entrant.id)
    await ctx.whisper(lambda: cards.drop_question(league, entrant, own=user_id == ctx.actor.user_id))


@action("league.leave", bound_to="none")
async def ask_to_leave(ctx: Context, league_id: str) -> None:
    await _ask_to_drop(ctx, await running_league(ctx, league_id), ctx.actor.user_id)


@action("league.drop", bound_to="none")
async def drop(ctx: Context, league_id: str, entrant_id: int) -> None:
    league = await running_league(ctx, league_id)
    entrant = _require_active(league, entrant_id)
    if entrant.user != ctx.actor.user_id:
        require_organiser(ctx.actor)
    saw_draw = ctx.actor.organiser and entrant.user == ctx.actor.user_id
    impartiality.require_may_drop(league.season, ctx.actor.user_id, entrant_id)
    league = await change(
        ctx, league, lambda season: entries.drop(season, entrant_id, keep_place=saw_draw and season.drawn)
    )
    await ctx.show(lambda: cards.dropped_card(league, entrant, ctx.actor.user_id), retire=True)


class EntryCommands:
    @command(
        _.slash("join"),
        _.lazy("Enter this channel's league, even after it has started"),
        _CLUB,
        Opt(
            _.slash("side"),
            _.lazy("In a league with sides. Default: the one that is short of players"),
            suggest=_suggest_sides,
        ),
    )
    async def join_league(self, ctx: Context, club: Range[str, 1, MAX_CLUB] | None = None, side: str = "") -> None:
        league = await running_league(ctx)
        await _join(ctx, league, club, side_called(league.season, side) if side else None)

    @command(_.slash("leave"), _.lazy("Drop out of the league. Your results stand"))
    async def leave(self, ctx: Context) -> None:
        await _ask_to_drop(ctx, await running_league(ctx), ctx.actor.user_id)

    @command(
        _.slash("list"),
        _.lazy("Hand in your list, sealed"),
        Opt(_.slash("text"), _.lazy("Type or paste it")),
        Opt(_.slash("file"), _.lazy("Or attach it")),
    )
    async def hand_in(self, ctx: Context, text: str = "", file: discord.Attachment | None = None) -> None:
        if text or file:
            await ctx.replier.defer(private=True)
            await _hand_in(ctx, await running_league(ctx), text, file)
        else:
            await ask_list(ctx, (await running_league(ctx)).id)

    @command(_.slash("players"), _.lazy("Who is in, and whose list is missing"))
    async def players(self, ctx: Context) -> None:
        league = await find_league(ctx)
        await ctx.whisper(lambda: _players(ctx, league, 0))

    @command(_.slash("add"), _.lazy("Enter a player (organisers)"), Opt(_.slash("player"), _.lazy("Who")), _CLUB)
    async def add(self, ctx: Context, player: discord.User, club: Range[str, 1, MAX_CLUB] | None = None) -> None:
        league = await league_for_organiser(ctx)
        if player.bot:
            raise Refusal(_.lazy("A bot cannot play in a league. Name a person."))
        known = league.season.entrant_of(player.id)
        if known and not known.dropped and club is None:
            raise Refusal(_.lazy("{player} is in the league already.", player=mention(player.id)))
        entering = player.id != ctx.actor.user_id and (known is None or known.dropped)
        if entering and impartiality.could_redraw(league.season, ctx.actor.user_id):
            await ctx.show(lambda: cards.invitation_card(league, player.id, ctx.actor.user_id))
            return
        league = await change(
            ctx, league, lambda season: _with_player(ctx, season, player.id, display_name(player), club)
        )
        await ctx.show(lambda: cards.added_card(league, player.id))

    @command(_.slash("drop"), _.lazy("Take a player out (organisers)"), Opt(_.slash("player"), _.lazy("Who")))
    async def drop_player(self, ctx: Context, player: discord.User) -> None:
        await _ask_to_drop(ctx, await league_for_organiser(ctx), player.id)
