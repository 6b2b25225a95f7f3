"""Starting a league, and changing its settings."""

from dataclasses import replace

import discord
from discord.app_commands import Range

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.play import leagues
from bot.league.present import signup as cards
from bot.league.present.words import ORDERS, SYSTEMS
from bot.league.rules.season import MAX_ARMY_POINTS, MAX_NAME, MAX_ROUNDS, MAX_SCORE, Order, Season, System
from bot.markup import tidy
from bot.play.declarations import load_games
from bot.ui import rights
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.places import Place, find_place
from bot.ui.post import find_channel
from bot.ui.timezones import chosen_times, suggest_zones
from cogs.league.finding import change, league_for, now, organised

_ = Domain("league")

USUAL_GAME = "missions"

TIMEZONE = Opt(_.slash("timezone"), _.lazy("Such as Madrid. Default: the last that you used"), suggest=suggest_zones)
_NAME = Opt(_.slash("name"), _.lazy("The league's name"))
_ROUNDS = Opt(_.slash("rounds"), _.lazy("How many. Default: as many as the field needs"))
_POINTS = Opt(_.slash("points"), _.lazy("The size of each force"))
_LISTS_BY = Opt(_.slash("lists-by"), _.lazy("When lists close, such as 31/01 or in 2 weeks. Default: at round 1"))


async def usable_place(ctx: Context, channel_id: int) -> Place:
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


async def _end_homeless(ctx: Context) -> None:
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
    ) -> None:
        await ctx.replier.defer(private=True)
        await usable_place(ctx, ctx.actor.channel_id)
        season = Season(
            _name(name),
            game,
            ctx.actor.user_id,
            ctx.settings.language(private=False),
            System(system),
            rounds,
            points,
            bye_points=load_games().hosts[game].bye_points,
            lists_by=await _lists_by(ctx, lists_by, timezone),
        )
        await _end_homeless(ctx)
        league = await leagues.found(ctx.store, ctx.actor, season)
        await ctx.whisper(lambda: cards.founded_card(league))

    @command(
        _.slash("settings"),
        _.lazy("Show the league's settings, or change them (organisers)"),
        _NAME,
        _ROUNDS,
        _POINTS,
        Opt(_.slash("order"), _.lazy("What ranks the players"), {key.value: name for key, name in ORDERS.items()}),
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
            shown = await league_for(ctx)
            await ctx.whisper(lambda: cards.settings_card(shown, None))
            return
        league, closing = await organised(ctx), await _lists_by(ctx, lists_by or "", timezone)

        def settle(season: Season) -> Season:
            if rounds and rounds < len(season.rounds):
                raise Refusal(_.lazy("Round {n} is published, so the league cannot be shorter.", n=len(season.rounds)))
            return replace(
                season,
                name=_name(name or season.name),
                length=rounds or season.length,
                points=points or season.points,
                order=Order(order or season.order),
                bye_points=season.bye_points if bye_points is None else bye_points,
                bye_wins=season.bye_wins if bye_wins is None else bye_wins,
                lists_by=closing or season.lists_by,
                organiser=organiser.id if organiser else season.organiser,
            )

        league = await change(ctx, league, settle)
        await ctx.show(lambda: cards.settings_card(league, ctx.actor.user_id))
