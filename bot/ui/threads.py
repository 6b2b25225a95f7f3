"""Threads and forum posts: making and finding them, their tags, and keeping them from being archived."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Final

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.i18n import Domain, Listed
from bot.markup import plain, quote
from bot.matching import fold
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.message import Message
from bot.ui.places import Home, Place
from bot.ui.post import CLOCK_SLACK, find_channel, post, readable_in
from bot.ui.rights import may_see, missing_permissions
from bot.ui.scheduler import on_timer

_ = Domain("messages")

A_WEEK: Final = 10080
"""In minutes: the longest that Discord lets a quiet thread stay open."""
THREE_DAYS: Final = 4320
RENEW_AFTER = timedelta(days=6)
MAX_IDLE = timedelta(days=30)
"""How long a game without a move, or a post without a deadline, keeps its thread open."""


MAX_TAGS = 5

_TIMER_KIND = "keep-thread-open"


async def publish(
    bot: BaseBot,
    place: Place,
    name: str,
    message: Message,
    tags: list[discord.ForumTag],
    timer: Timer | None = None,
    *,
    until: datetime | None = None,
) -> str:
    """Returns a link to the post. A timer's retry does not post twice.

    Only a forum uses `name` and `tags`, and `until`, up to which its post is kept open.
    """
    if not isinstance(place, discord.ForumChannel):
        return (await post(bot, place, message, timer)).jump_url
    earlier = await made_before(place, name, timer)
    thread = earlier[0] if earlier else await forum_post(bot, place, name, message, tags)
    await keep_open(bot, thread, until or discord.utils.utcnow() + MAX_IDLE)
    return thread.jump_url


async def find_thread(bot: BaseBot, thread_id: int) -> discord.Thread | None:
    """None if it is gone, locked or hidden from the bot."""
    with contextlib.suppress(discord.NotFound, discord.Forbidden):
        thread: discord.Thread = await find_channel(bot, thread_id)
        return None if thread.locked else thread
    return None


async def forum_post(
    bot: BaseBot, forum: discord.ForumChannel, name: str, message: Message, tags: list[discord.ForumTag]
) -> discord.Thread:
    arguments = (await readable_in(bot, forum, message)).to_send()
    made = await forum.create_thread(name=name, applied_tags=tags, auto_archive_duration=A_WEEK, **arguments)
    return made.thread


async def made_before(home: Home, name: str, timer: Timer | None) -> list[discord.Thread]:
    """The bot's threads or forum posts of this name since a retry's first try. A thread takes no nonce."""
    if timer is None or timer.first_tried_at is None or timer.attempts < 2:
        return []
    since = discord.utils.time_snowflake(timer.first_tried_at - CLOCK_SLACK)
    threads = await home.guild.active_threads()
    with contextlib.suppress(discord.Forbidden):
        threads += [thread async for thread in home.archived_threads(limit=100)]
    ours = (home.id, home.guild.me.id, name)
    return [each for each in threads if each.id > since and (each.parent_id, each.owner_id, each.name) == ours]


async def keep_open(bot: BaseBot, thread: discord.Thread, until: datetime | None = None) -> None:
    """Keep a thread that the bot made open until this time, and for as long as a game is being played in it."""
    now = utcnow()
    data = {"until": (until or now).isoformat()}
    key = f"{_TIMER_KIND}:{thread.id}"
    await bot.store.timers.set(Timer(key, _TIMER_KIND, now + RENEW_AFTER, thread.guild.id, thread.id, data=data))


@on_timer(_TIMER_KIND)
async def renew(bot: BaseBot, timer: Timer) -> Timer | None:
    now, thread_id = utcnow(), timer.channel_id or 0
    game = await bot.play.channels.current(thread_id)
    played = game and game.running and now - game.updated_at < MAX_IDLE
    if not played and now >= datetime.fromisoformat(timer.data["until"]):
        return None
    try:
        thread: discord.Thread = await find_channel(bot, thread_id)
        if thread.locked:
            return None
        # A change of duration restarts the count without a message, and a thread's creator needs no permission for it.
        await thread.edit(archived=False, auto_archive_duration=THREE_DAYS)
        await thread.edit(archived=False, auto_archive_duration=A_WEEK)
    except (discord.NotFound, discord.Forbidden):
        return None
    return replace(timer, due_at=now + RENEW_AFTER)


def named_tags(place: Place, typed: str) -> list[int]:
    """A forum's tags from their names, with commas between them."""
    if not typed.strip():
        return []
    if not (isinstance(place, discord.ForumChannel) and place.available_tags):
        raise Refusal(_.lazy("{channel} has no tags. Leave `tags` out.", channel=place.mention))
    known = {fold(tag.name) or tag.name: tag.id for tag in place.available_tags}
    known |= {tag.name: tag.id for tag in place.available_tags}
    names = [typed] if fold(typed) in known else [name.strip() for name in typed.split(",") if name.strip()]
    for name in names:
        if name not in known and fold(name) not in known:
            raise Refusal(
                _.lazy("That forum has no tag “{typed}”. It has {tags}.", typed=quote(name), tags=_tag_names(place))
            )
    chosen = list(dict.fromkeys(known.get(name) or known[fold(name)] for name in names))
    if len(chosen) > MAX_TAGS:
        raise Refusal(_.lazy("A forum post takes {most} tags at most.", most=MAX_TAGS))
    return chosen


def usable_tags(organiser: discord.Member, place: Place, chosen: Sequence[int]) -> list[discord.ForumTag]:
    """The chosen tags that still exist, if they are enough for the forum and the post may carry them."""
    if not isinstance(place, discord.ForumChannel):
        return []
    tags = [tag for tag in map(place.get_tag, chosen) if tag]
    if place.flags.require_tag and not tags:
        raise Refusal(
            _.lazy(
                "Posts in {channel} need a tag. Add `tags`: it has {tags}.",
                channel=place.mention,
                tags=_tag_names(place),
            )
        )
    for tag in tags:
        if tag.moderated and any(
            missing_permissions(each, place, ["manage_threads"]) for each in (organiser, place.guild.me)
        ):
            raise Refusal(
                _.lazy("The tag {tag} is for moderators: we both need Manage Threads to use it.", tag=plain(tag.name))
            )
    return tags


def _tag_names(forum: discord.ForumChannel) -> Listed:
    return Listed(plain(tag.name) for tag in forum.available_tags)


def inherited_tags(forum: discord.ForumChannel, post: Place) -> list[discord.ForumTag]:
    """The post's unmoderated tags or, if the forum requires one, its first usable tag."""
    own = post.applied_tags if isinstance(post, discord.Thread) else []
    free = [tag for tag in own if not tag.moderated]
    if free or not forum.flags.require_tag:
        return free
    return ([tag for tag in forum.available_tags if not tag.moderated] or own)[:1]


async def suggest_tags(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Completes the last tag typed, for the forum in the command's `channel` option."""
    chosen = getattr(ctx.interaction.namespace, "channel", None)
    forum, user = ctx.bot.get_channel(chosen.id if chosen else 0), ctx.interaction.user
    if not (isinstance(forum, discord.ForumChannel) and isinstance(user, discord.Member)):
        return []
    if forum.guild.id != ctx.actor.guild_id or not await may_see(user, forum):
        return []
    *earlier, last = [name.strip() for name in typed.split(",")]
    fitting = [tag.name for tag in forum.available_tags if fold(last) in fold(tag.name) and tag.name not in earlier]
    return [(", ".join([*earlier, name]),) * 2 for name in fitting]
