"""Sends a post, at once or when its timer falls due, and only once."""

import contextlib
import logging
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING, Final

import discord

from bot.errors import Refusal
from bot.games.missions.present.posts import Post, failure_card, post_card
from bot.i18n import LANGUAGES, Domain, Language, speaking
from bot.store.records import Timer
from bot.ui import post as outbox
from bot.ui.links import with_links
from bot.ui.message import Message
from bot.ui.reply import SEND_ERRORS
from bot.ui.scheduler import MAX_ATTEMPTS, on_timer
from cogs.missions.posts import rights
from cogs.missions.posts.rights import Place

if TYPE_CHECKING:
    from bot.client import Sitrep

_ = Domain("missions")
log = logging.getLogger(__name__)

KIND = "mission-post"
FAILURE_KEPT = timedelta(days=14)
A_WEEK: Final = 10080
"""In minutes: the longest that Discord lets a quiet thread stay open."""


async def find_place(bot: "Sitrep", channel_id: int) -> Place:
    try:
        place: Place = await outbox.find_channel(bot, channel_id)
    except (discord.NotFound, discord.Forbidden):
        raise Refusal(
            _.lazy("I can't see {channel}: it is gone, or I need View Channel there.", channel=f"<#{channel_id}>")
        ) from None
    rights.home_of(place)
    return place


async def check(organiser: discord.Member, place: Place, post: Post) -> list[discord.ForumTag]:
    """Refuse a post that may not go there, and return the tags that it will carry."""
    await rights.require_organiser_may_post(organiser, place)
    rights.require_bot_may(place, post=True)
    return rights.usable_tags(organiser, place, post.tags)


async def language_for(bot: "Sitrep", place: object, user_id: int | None, post: Post) -> Language:
    return post.language or (await outbox.settings_in(bot, place, user_id, post.fallback)).language(private=False)


async def send(bot: "Sitrep", organiser: discord.Member, place: Place, post: Post, timer: Timer | None = None) -> str:
    """Returns a link to the post."""
    tags = await check(organiser, place, post)
    code = await language_for(bot, place, organiser.id, post)
    message = await outbox.prepare(lambda: post_card(post), code)
    if not isinstance(place, discord.ForumChannel):
        return (await outbox.post(bot, place, message, timer)).jump_url
    with speaking(code):
        name = post.name
    thread = await _made_before(place, name, timer) or await forum_post(bot, place, name, message, tags)
    return thread.jump_url


async def forum_post(
    bot: "Sitrep", forum: discord.ForumChannel, name: str, message: Message, tags: list[discord.ForumTag]
) -> discord.Thread:
    arguments = with_links(bot, message).to_send()
    made = await forum.create_thread(name=name, applied_tags=tags, auto_archive_duration=A_WEEK, **arguments)
    return made.thread


async def _made_before(forum: discord.ForumChannel, name: str, timer: Timer | None) -> discord.Thread | None:
    """The post of an earlier try that was cut short. A forum takes no nonce, so look for it."""
    if timer is None or timer.first_tried_at is None or timer.attempts < 2:
        return None
    since = discord.utils.time_snowflake(timer.first_tried_at - outbox.CLOCK_SLACK)
    threads = await forum.guild.active_threads()
    with contextlib.suppress(discord.Forbidden):
        threads += [thread async for thread in forum.archived_threads(limit=100)]
    ours = (forum.id, forum.guild.me.id, name)
    return next(
        (each for each in threads if each.id > since and (each.parent_id, each.owner_id, each.name) == ours), None
    )


@on_timer(KIND)
async def go_out(bot: "Sitrep", timer: Timer) -> Timer | None:
    """Send a scheduled post. One that cannot go stays listed for a while, with the reason."""
    post = Post(**timer.data)
    if post.failure:
        return None
    await bot.wait_until_ready()  # Permissions are worked out from the servers' cached roles.
    try:
        await _send_scheduled(bot, timer, post)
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


async def _send_scheduled(bot: "Sitrep", timer: Timer, post: Post) -> None:
    guild = bot.get_guild(timer.guild_id or 0)
    if guild and guild.unavailable:
        raise ConnectionError("the server is unavailable")
    place = await find_place(bot, timer.channel_id or 0)
    if post.deadline and post.deadline <= discord.utils.utcnow().timestamp():
        raise Refusal(_.lazy("I was away until after its deadline had passed."))
    try:
        organiser = await place.guild.fetch_member(timer.user_id or 0)
    except discord.NotFound:
        raise Refusal(_.lazy("Its organiser has left the server.")) from None
    held = organiser.guild_permissions | place.permissions_for(organiser)
    if not (held.manage_guild or held.manage_events):
        raise Refusal(_.lazy("Its organiser no longer has Manage Events or Manage Server."))
    role = place.guild.get_role(post.role or 0)
    if role is None or rights.ping_refusal(organiser, place, role):
        post = replace(post, role=None)
    await send(bot, organiser, place, post, timer)


async def _tell_organiser(bot: "Sitrep", timer: Timer, post: Post) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        origin = await outbox.find_channel(bot, post.origin)
        code = await language_for(bot, origin, timer.user_id, replace(post, language=None))
        await outbox.post(bot, origin, await outbox.prepare(lambda: failure_card(timer.user_id or 0), code), timer)
