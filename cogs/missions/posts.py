"""`/mission post` and `/mission scheduled`, and sending a post, at once or when its timer falls due, only once."""

import contextlib
import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.games.missions.play.posts import (
    MAX_WAITING,
    TIMER_KIND,
    MissionPost,
    SentPost,
    post_timer,
    require_within_limits,
    save_sent_post,
)
from bot.games.missions.present.posts import (
    failure_card,
    post_card,
    posted_card,
    preview_card,
    scheduled_card,
    waiting_card,
)
from bot.i18n import LANGUAGES, Domain, Language, speaking
from bot.markup import tidy
from bot.store.posts import SWEEP_POSTS
from bot.store.records import Timer
from bot.tabletop.play.layouts import choose_terrain
from bot.ui import rights
from bot.ui.base import BaseBot
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.places import Place, PlaceOption, find_place
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.scheduler import MAX_ATTEMPTS, on_timer
from bot.ui.threads import named_tags, publish, suggest_tags, usable_tags
from bot.ui.timezones import chosen_times, suggest_zones
from cogs.map.starting import TERRAIN_OPTION
from cogs.missions.options import LANGUAGE_OPTION, MISSION_OPTION, chosen_language, said_in, typed_mission

_ = Domain("missions")
log = logging.getLogger(__name__)

FAILURE_KEPT = timedelta(days=14)


async def require_postable(organiser: discord.Member, place: Place, post: MissionPost) -> list[discord.ForumTag]:
    """Refuse a post that may not go there, and return the tags that it will carry."""
    await rights.require_organiser_may_post(organiser, place)
    rights.require_bot_may(place, post=True)
    return usable_tags(organiser, place, post.tags)


async def language_for(bot: BaseBot, place: object, user_id: int | None, post: MissionPost) -> Language:
    return post.language or (await settings_in(bot, place, user_id, post.fallback)).language(private=False)


async def send_post(
    bot: BaseBot, organiser: discord.Member, place: Place, post: MissionPost, timer: Timer | None = None
) -> str:
    """Returns a link to the post."""
    tags = await require_postable(organiser, place, post)
    code = await language_for(bot, place, organiser.id, post)
    message = await prepare(lambda: post_card(post), code, store=bot.store)
    with speaking(code):
        name = post.name
    until = datetime.fromtimestamp(post.deadline, UTC) if post.deadline else None
    link = await publish(bot, place, name, message, tags, timer, until=until)
    # The link ends in the id of the message or, in a forum, of its thread.
    sent = SentPost(int(link.rpartition("/")[2]), replace(post, language=code), organiser.id)
    await save_sent_post(bot.store, sent, place.guild.id, discord.utils.utcnow())
    return link


@on_timer(SWEEP_POSTS)
async def sweep_posts(bot: BaseBot, timer: Timer) -> Timer | None:
    due = await bot.store.posts.sweep(discord.utils.utcnow())
    return replace(timer, due_at=due) if due else None


@on_timer(TIMER_KIND)
async def send_scheduled_post(bot: BaseBot, timer: Timer) -> Timer | None:
    """Send a scheduled post. One that cannot go stays listed for a while, with the reason."""
    post = MissionPost(**timer.data)
    if post.failure:
        return None
    await bot.wait_until_ready()  # Permissions are worked out from the servers' cached roles.
    try:
        await _send_as_its_organiser(bot, timer, post)
    except Refusal as refusal:
        reason = refusal.text
    except SEND_ERRORS as error:
        hopeless = isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
        if not hopeless and timer.attempts < MAX_ATTEMPTS:
            raise
        reason = _.lazy("Discord would not take the post. Check the channel and my permissions, and post it again.")
    else:
        return None
    log.info("Scheduled post %s did not go out", timer.key)
    await _tell_organiser(bot, timer, post)
    failed = replace(post, failure={code: reason.said_in(code) for code in LANGUAGES})
    return replace(timer, due_at=discord.utils.utcnow() + FAILURE_KEPT, data=failed.stored())


async def _send_as_its_organiser(bot: BaseBot, timer: Timer, post: MissionPost) -> None:
    guild = bot.get_guild(timer.guild_id or 0)
    if guild and guild.unavailable:
        raise ConnectionError("the server is unavailable")
    place = await find_place(bot, timer.channel_id or 0)
    if post.deadline and post.deadline <= discord.utils.utcnow().timestamp():
        raise Refusal(_.lazy("I was away until after its deadline had passed."))
    organiser = await rights.fetch_organiser(place, timer.user_id or 0)
    role = place.guild.get_role(post.role or 0)
    if role is None or rights.ping_refusal(organiser, place, role):
        post = replace(post, role=None)
    await send_post(bot, organiser, place, post, timer)


async def _tell_organiser(bot: BaseBot, timer: Timer, failed: MissionPost) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        origin = await find_channel(bot, failed.origin)
        code = await language_for(bot, origin, timer.user_id, replace(failed, language=None))
        await post(bot, origin, await prepare(lambda: failure_card(timer.user_id or 0), code), timer)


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
        await require_postable(organiser, place, post)
        if role and (refusal := rights.ping_refusal(organiser, place, role)):
            raise refusal
        if due is None:
            link = await send_post(ctx.bot, organiser, place, post)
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
    code = await language_for(ctx.bot, place, timer.user_id, post)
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
