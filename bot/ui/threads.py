"""Threads and forum posts: making and finding them, their tags, and keeping them from being archived."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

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
LOOK_AGAIN = timedelta(minutes=15)
"""At a member's thread that Discord is late in archiving."""
MAX_IDLE = timedelta(days=30)
"""How long a game without a move, or a post without a deadline, keeps its thread open."""


MAX_TAGS = 5

_TIMER_KIND = "keep-thread-open"
_LOOK_EVERY_SECONDS = 0.3
_MAKING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
_MADE: deque[int] = deque(maxlen=100)
"""The newest threads that were made, of which the gateway may have yet to tell."""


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

    async def request() -> discord.Thread:
        return (
            await forum.create_thread(name=name, applied_tags=tags, auto_archive_duration=A_WEEK, **arguments)
        ).thread

    return await _made_once(forum, name, request)


async def bare_thread(home: discord.TextChannel, name: str) -> discord.Thread:
    """A public thread that hangs from no message."""
    kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
    return await _made_once(home, name, partial(home.create_thread, name=name, type=kind, auto_archive_duration=A_WEEK))


async def _made_once(home: Home, name: str, request: Callable[[], Awaitable[discord.Thread]]) -> discord.Thread:
    """After a 502 the library sends its request again a second later, though Discord may have made the thread.

    The gateway tells of that thread sooner, so the request is given up as soon as the thread is seen.
    """
    async with _MAKING.setdefault(home.id, asyncio.Lock()):
        known, ours = {*_MADE, *(each.id for each in home.threads)}, (home.guild.me.id, name)
        asking, made = asyncio.ensure_future(request()), None
        try:
            while made is None:
                await asyncio.wait([asking], timeout=_LOOK_EVERY_SECONDS)
                seen = (each for each in home.threads if each.id not in known and (each.owner_id, each.name) == ours)
                made = asking.result() if asking.done() else next(seen, None)
        finally:
            asking.cancel()
        _MADE.append(made.id)
        return made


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
    """Keep a thread open until this time at least, and for as long as a game is being played in it."""
    now, key = utcnow(), f"{_TIMER_KIND}:{thread.id}"
    until, due = until or now, _next_look(thread, now)
    if earlier := await bot.store.timers.get(key):
        until, due = max(until, datetime.fromisoformat(earlier.data["until"])), min(due, earlier.due_at)
    await bot.store.timers.set(
        Timer(key, _TIMER_KIND, due, thread.guild.id, thread.id, data={"until": until.isoformat()})
    )


def _is_ours(thread: discord.Thread) -> bool:
    return thread.owner_id == thread.guild.me.id


def _next_look(thread: discord.Thread, now: datetime) -> datetime:
    """Only its creator can put off a thread's archiving in silence, so a member's is reopened just after it."""
    if _is_ours(thread):
        return now + RENEW_AFTER
    active = max(thread.archive_timestamp, discord.utils.snowflake_time(thread.last_message_id or thread.id))
    quiet = timedelta(minutes=thread.auto_archive_duration)
    return min(max(active + quiet + CLOCK_SLACK, now + LOOK_AGAIN), now + quiet + CLOCK_SLACK)


@on_timer(_TIMER_KIND)
async def renew(bot: BaseBot, timer: Timer) -> Timer | None:
    now, thread_id = utcnow(), timer.channel_id or 0
    game = await bot.play.channels.current(thread_id)
    played = game and game.running and now - game.updated_at < MAX_IDLE
    if not played and now >= datetime.fromisoformat(timer.data["until"]):
        return None
    try:
        thread = await bot.fetch_channel(thread_id)  # The cached one does not know of its last message.
        if not isinstance(thread, discord.Thread) or thread.locked:
            return None
        if _is_ours(thread):  # A change of duration restarts the count without a message.
            await thread.edit(archived=False, auto_archive_duration=THREE_DAYS)
            await thread.edit(archived=False, auto_archive_duration=A_WEEK)
        elif thread.archived:
            thread = await thread.edit(archived=False)
    except (discord.NotFound, discord.Forbidden):
        return None
    return replace(timer, due_at=_next_look(thread, now))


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
