"""The button on a post, which gives a player a thread with the mission ready to set up."""

import asyncio
import contextlib
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.games.missions.present.briefs import brief_card
from bot.games.missions.rules.mission import Mission
from bot.i18n import Domain
from bot.markup import clip
from bot.present.card import Button, Card, Tone
from bot.ui import post as outbox
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from bot.ui.reply import SEND_ERRORS
from cogs.missions.options import mission_of
from cogs.missions.posts import delivery, rights
from cogs.missions.table.start import open_table

_ = Domain("missions")

_STARTING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@action("mission.new-table", bound_to="none")
async def new_table(ctx: Context, key: str, post_id: int = 0, besides: int = 0) -> None:
    """A player's last table is remembered, so a second click finds it. `besides` names that one to get another."""
    mission, player, clicked = mission_of(key), ctx.interaction.user, ctx.interaction.message
    if not isinstance(player, discord.Member) or clicked is None:
        raise unknown_control()
    await ctx.replier.defer(private=True)
    post_id, mine = post_id or clicked.id, (player.id, "mission", "table")
    async with _STARTING.setdefault(player.id, asyncio.Lock()):
        last, thread = await ctx.store.documents.get(*mine), None
        if last and last["post"] == post_id and last["thread"] != besides:
            thread = await _still_open(ctx, last["thread"])
        game = await ctx.play.channels.current(thread.id) if thread else None
        if thread and game and game.running:
            await _already_started(ctx, thread, (key, post_id, thread.id))
            return
        place = await delivery.find_place(ctx.bot, ctx.actor.channel_id)
        rights.require_player_may_play(player, rights.home_of(place))
        rights.require_bot_may(place, post=False)
        # A thread with no game in it is left from a start that failed half way.
        if thread is None or game is not None:
            thread = await _make_thread(ctx, place, mission, post_id)
            await ctx.store.documents.put(*mine, {"post": post_id, "thread": thread.id}, ctx.actor.at)
        await open_table(ctx, mission, thread)
    with contextlib.suppress(*SEND_ERRORS):
        await thread.add_user(player)
    ready = _.lazy("Go to {thread}, and have your opponent take the other seat there.", thread=thread.mention)
    await ctx.whisper(lambda: Card("✅ " + _("Your table is ready"), str(ready), Tone.GOOD))


async def _already_started(ctx: Context, thread: discord.Thread, again: tuple[str, int, int]) -> None:
    await ctx.whisper(
        lambda: Card(
            _("You already have a table for this post"),
            thread.mention,
            Tone.INFO,
            rows=[[Button(_("Start another"), "mission.new-table", again)]],
        )
    )


async def _still_open(ctx: Context, thread_id: int) -> discord.Thread | None:
    with contextlib.suppress(discord.NotFound, discord.Forbidden):
        thread: discord.Thread = await outbox.find_channel(ctx.bot, thread_id)
        return None if thread.locked else thread
    return None


async def _make_thread(ctx: Context, place: rights.Place, mission: Mission, post_id: int) -> discord.Thread:
    """A thread that opens with the brief. Threads do not nest, so a post in one gets a sibling."""
    home, code = rights.home_of(place), ctx.settings.language(private=False)
    name = clip(f"{mission.name.said_in(code)} · {ctx.actor.name}", 100)
    link = f"{place.jump_url}/{post_id}"
    brief = await outbox.prepare(lambda: replace(brief_card(mission), content=link), code)
    if isinstance(home, discord.ForumChannel):
        return await delivery.forum_post(ctx.bot, home, name, brief, _tags(home, place))
    kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
    thread = await home.create_thread(name=name, type=kind, auto_archive_duration=delivery.A_WEEK)
    with contextlib.suppress(*SEND_ERRORS):
        await outbox.post(ctx.bot, thread, brief)
    return thread


def _tags(forum: discord.ForumChannel, post: rights.Place) -> list[discord.ForumTag]:
    """The post's own tags that anyone may use. If there are none and the forum needs one, the first that will do."""
    own = post.applied_tags if isinstance(post, discord.Thread) else []
    free = [tag for tag in own if not tag.moderated]
    if free or not forum.flags.require_tag:
        return free
    return ([tag for tag in forum.available_tags if not tag.moderated] or own)[:1]
