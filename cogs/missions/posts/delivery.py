"""Sends a post, at once or when its timer falls due, and only once."""

import contextlib
import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import discord

from bot.errors import Refusal
from bot.games.missions.play.posts import TIMER_KIND, MissionPost, SentPost, save_sent_post
from bot.games.missions.present.posts import failure_card, post_card
from bot.i18n import LANGUAGES, Domain, Language, speaking
from bot.store.posts import SWEEP_POSTS
from bot.store.records import Timer
from bot.ui import rights
from bot.ui.base import BaseBot
from bot.ui.places import Place, find_place
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.reply import SEND_ERRORS
from bot.ui.scheduler import MAX_ATTEMPTS, on_timer
from bot.ui.threads import publish, usable_tags

_ = Domain("missions")
log = logging.getLogger(__name__)

FAILURE_KEPT = timedelta(days=14)


async def check(organiser: discord.Member, place: Place, post: MissionPost) -> list[discord.ForumTag]:
    """Refuse a post that may not go there, and return the tags that it will carry."""
    await rights.require_organiser_may_post(organiser, place)
    rights.require_bot_may(place, post=True)
    return usable_tags(organiser, place, post.tags)


async def language_for(bot: BaseBot, place: object, user_id: int | None, post: MissionPost) -> Language:
    return post.language or (await settings_in(bot, place, user_id, post.fallback)).language(private=False)


async def send(
    bot: BaseBot, organiser: discord.Member, place: Place, post: MissionPost, timer: Timer | None = None
) -> str:
    """Returns a link to the post."""
    tags = await check(organiser, place, post)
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
async def go_out(bot: BaseBot, timer: Timer) -> Timer | None:
    """Send a scheduled post. One that cannot go stays listed for a while, with the reason."""
    post = MissionPost(**timer.data)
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


async def _send_scheduled(bot: BaseBot, timer: Timer, post: MissionPost) -> None:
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
    await send(bot, organiser, place, post, timer)


async def _tell_organiser(bot: BaseBot, timer: Timer, failed: MissionPost) -> None:
    with contextlib.suppress(*SEND_ERRORS):
        origin = await find_channel(bot, failed.origin)
        code = await language_for(bot, origin, timer.user_id, replace(failed, language=None))
        await post(bot, origin, await prepare(lambda: failure_card(timer.user_id or 0), code), timer)
