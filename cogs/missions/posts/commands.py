"""`/mission post` and `/mission scheduled`."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.games.missions.play.posts import MAX_WAITING, TIMER_KIND, MissionPost, post_timer, require_within_limits
from bot.games.missions.present.posts import posted_card, preview_card, scheduled_card, waiting_card
from bot.i18n import Domain
from bot.markup import tidy
from bot.store.records import Timer
from bot.tabletop.play.layouts import choose_terrain
from bot.ui import rights
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.places import PlaceOption, find_place
from bot.ui.threads import named_tags, suggest_tags
from bot.ui.timezones import chosen_times, suggest_zones
from cogs.map.layouts import TERRAIN_OPTION
from cogs.missions.options import LANGUAGE_OPTION, MISSION_OPTION, chosen_language, said_in, typed_mission
from cogs.missions.posts import delivery

_ = Domain("missions")


class PostCommands:
    @command(
        _.slash("post"),
        _.lazy("Post a round's mission, now or later (organisers)"),
        MISSION_OPTION,
        Opt(_.slash("channel"), _.lazy("A channel, thread or forum. Default: here")),
        Opt(_.slash("when"), _.lazy("Such as 15/01 19:30, friday 7pm or in 2 hours. Default: now")),
        Opt(_.slash("timezone"), _.lazy("Such as Madrid. Default: the last that you used"), suggest=suggest_zones),
        Opt(_.slash("title"), _.lazy("Such as Round 3")),
        Opt(_.slash("notes"), _.lazy("Anything else that the players should know")),
        Opt(_.slash("points"), _.lazy("The size of each force")),
        Opt(_.slash("deadline"), _.lazy("When games must be played by, such as 31/01 or in 2 weeks")),
        Opt(_.slash("role"), _.lazy("A role to ping")),
        Opt(_.slash("tags"), _.lazy("A forum's tags, with commas between them"), suggest=suggest_tags),
        LANGUAGE_OPTION,
        TERRAIN_OPTION,
    )
    async def post(
        self,
        ctx: Context,
        mission: str,
        channel: app_commands.Transform[int, PlaceOption] | None = None,
        when: str = "",
        timezone: str = "",
        title: str = "",
        notes: str = "",
        points: int | None = None,
        deadline: str = "",
        role: discord.Role | None = None,
        tags: str = "",
        language: str | None = None,
        terrain: str = "",
    ) -> None:
        organiser = _organiser(ctx)
        await ctx.replier.defer(private=True)
        require_within_limits(title, notes, points)
        chosen = MissionPost.of(await typed_mission(ctx, mission))
        layout = await choose_terrain(ctx.store, organiser.id, terrain)
        due, ends, read_in = await chosen_times(ctx, when=when, deadline=deadline, timezone=timezone)
        place = await find_place(ctx.bot, channel or ctx.actor.channel_id)
        await rights.require_organiser_may_post(organiser, place)
        post = MissionPost(
            chosen.mission,
            tidy(title),
            "\n".join(map(tidy, notes.splitlines())),
            points,
            int(ends.timestamp()) if ends else None,
            role.id if role else None,
            named_tags(place, tags),
            chosen_language(language),
            ctx.settings.language(private=True),
            ctx.actor.channel_id,
            terrain=layout.stored() if layout else None,
            club=chosen.club,
        )
        await delivery.check(organiser, place, post)
        if role and (refusal := rights.ping_refusal(organiser, place, role)):
            raise refusal
        if due is None:
            link = await delivery.send(ctx.bot, organiser, place, post)
            await ctx.whisper(lambda: posted_card(post, link, read_in))
        else:
            timer = post_timer(ctx.actor, place.id, post, due, len(await _of_server(ctx)))
            await ctx.store.timers.set(timer)
            await ctx.whisper(lambda: scheduled_card(timer, read_in))

    @command(_.slash("scheduled"), _.lazy("List or cancel the posts that are waiting (organisers)"))
    async def scheduled(self, ctx: Context) -> None:
        timers = await _waiting(ctx)
        await ctx.whisper(lambda: waiting_card(timers))


def _organiser(ctx: Context) -> discord.Member:
    user = ctx.interaction.user
    if not isinstance(user, discord.Member) or ctx.bot.get_guild(user.guild.id) is None:
        raise Refusal(_.lazy("Posts need a server that I have been added to. Here, use `/mission brief`."))
    if not ctx.actor.organiser:
        raise Refusal(
            _.lazy("That needs Manage Events or Manage Server. Anyone can show a brief with `/mission brief`.")
        )
    return user


async def _of_server(ctx: Context) -> list[Timer]:
    return await ctx.store.timers.in_server(ctx.actor.guild_id, TIMER_KIND)


async def _waiting(ctx: Context) -> list[Timer]:
    """The server's scheduled posts, except other people's in channels that this organiser cannot see."""
    organiser, found = _organiser(ctx), []
    await ctx.replier.defer(private=True)
    for timer in await _of_server(ctx):
        try:
            seen = timer.user_id == organiser.id or await rights.may_see(
                organiser, await find_place(ctx.bot, timer.channel_id or 0)
            )
        except Refusal:
            seen = True  # It can never go out, so anyone may clear it away.
        if seen:
            found.append(timer)
    return found[:MAX_WAITING]


_GONE = _.lazy("That post has already gone out, or was cancelled.")


@action("mission.preview-post", bound_to="none")
async def preview(ctx: Context, key: str) -> None:
    timer = next((timer for timer in await _waiting(ctx) if timer.key == key), None)
    if timer is None:
        raise Refusal(_GONE)
    post = MissionPost(**timer.data)
    place = await find_place(ctx.bot, timer.channel_id or 0)
    code = await delivery.language_for(ctx.bot, place, timer.user_id, post)
    await ctx.whisper(said_in(code, lambda: preview_card(post)))


@action("mission.cancel-post", bound_to="none")
async def cancel(ctx: Context, key: str = "", *, picked: str = "") -> None:
    """The timer's key is in a button's id, or picked in the list's menu."""
    key, timers = key or picked, await _waiting(ctx)
    timer = next((timer for timer in timers if timer.key == key), None)
    if timer is None or not await ctx.store.timers.cancel(key):
        notice = _GONE
    elif timer.attempts:
        notice = _.lazy("Cancelled, but it was already on its way. Check the channel.")
    else:
        notice = _.lazy("Cancelled. It will not go out.")
    await ctx.update(lambda: waiting_card([each for each in timers if each is not timer], str(notice)), private=True)
