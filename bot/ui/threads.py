"""Posts to a channel or forum, and opens a thread for a table."""

import contextlib
from datetime import datetime

import discord

from bot.store.records import Timer
from bot.ui.awake import A_WEEK as A_WEEK
from bot.ui.awake import MAX_IDLE, keep_open
from bot.ui.base import BaseBot
from bot.ui.forum_tags import inherited_tags
from bot.ui.message import Message
from bot.ui.places import Home, Place, home_of
from bot.ui.post import CLOCK_SLACK, find_channel, post, readable_in
from bot.ui.reply import SEND_ERRORS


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
    thread = await made_before(place, name, timer) or await forum_post(bot, place, name, message, tags)
    await keep_open(bot, thread, until or discord.utils.utcnow() + MAX_IDLE)
    return thread.jump_url


async def open_thread(
    bot: BaseBot, place: Place, name: str, first: Message, timer: Timer | None = None
) -> discord.Thread:
    """A public thread that begins with this message. Threads do not nest, so from inside one it makes a sibling.

    If the message fails, the thread goes without it, unless there is a timer to try again.
    """
    home = home_of(place)
    if isinstance(home, discord.ForumChannel):
        thread = await forum_post(bot, home, name, first, inherited_tags(home, place))
    else:
        kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
        thread = await home.create_thread(name=name, type=kind, auto_archive_duration=A_WEEK)
        with contextlib.suppress(*(() if timer else SEND_ERRORS)):
            await post(bot, thread, first, timer)
    await keep_open(bot, thread)
    return thread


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


async def made_before(home: Home, name: str, timer: Timer | None) -> discord.Thread | None:
    """The thread or forum post of an earlier try that was cut short. A thread takes no nonce, so look for it."""
    if timer is None or timer.first_tried_at is None or timer.attempts < 2:
        return None
    since = discord.utils.time_snowflake(timer.first_tried_at - CLOCK_SLACK)
    threads = await home.guild.active_threads()
    with contextlib.suppress(discord.Forbidden):
        threads += [thread async for thread in home.archived_threads(limit=100)]
    ours = (home.id, home.guild.me.id, name)
    return next(
        (each for each in threads if each.id > since and (each.parent_id, each.owner_id, each.name) == ours), None
    )
