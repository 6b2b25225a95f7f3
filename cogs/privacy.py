"""`/privacy`, and the purge of a server that has removed the bot."""

from contextlib import aclosing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Annotated

import discord
from discord.ext import commands

from bot.i18n import Domain
from bot.play import servers
from bot.play.erasure import ERASURE, erase_server, erase_user, resume_erasure
from bot.play.game import Actor
from bot.play.user_export import instalments
from bot.present import privacy as cards
from bot.store import imports, waiting
from bot.store.records import Timer
from bot.ui.arguments import within
from bot.ui.base import BaseBot
from bot.ui.commands import command
from bot.ui.context import Context
from bot.ui.controls import action, require_made_for
from bot.ui.scheduler import on_timer

_ = Domain("record")

_UNTIL_CONNECTED = timedelta(minutes=5)


@action("privacy.export", bound_to="none")
async def export_mine(ctx: Context, sent: Annotated[int, within(0)] = 0) -> None:
    """Where Discord rations the follow-ups, the last one is a button that goes on after the messages `sent`."""
    number = 0
    async with ctx.heavy(), aclosing(instalments(ctx.play, ctx.actor)) as export:
        async for instalment in export:
            for card in cards.user_export_cards(instalment):
                if ctx.replier.follow_ups_left == 1:
                    await ctx.whisper(partial(cards.rest_of_export_card, number))
                    return
                if (number := number + 1) > sent:
                    await ctx.whisper(partial(replace, card))
    if number <= sent:
        await ctx.whisper(cards.nothing_left_card)


@action("privacy.erase", bound_to="none")
async def ask_to_erase(ctx: Context) -> None:
    await ctx.update(lambda: cards.erase_question(ctx.actor.user_id), private=True)


@action("privacy.erase.yes", bound_to="none")
async def erase(ctx: Context, user_id: int) -> None:
    require_made_for(ctx, user_id)
    async with ctx.heavy():
        await erase_user(ctx.play, ctx.actor)
    await ctx.update(cards.erased_card, private=True)


@on_timer(ERASURE)
async def finish_erasure(bot: BaseBot, timer: Timer) -> None:
    await resume_erasure(bot.play, timer, discord.utils.utcnow())


@on_timer(waiting.PURGE)
async def purge(bot: BaseBot, timer: Timer) -> Timer | None:
    now = discord.utils.utcnow()
    if not bot.is_ready():  # It may have been invited back while it was offline.
        return replace(timer, due_at=now + _UNTIL_CONNECTED)
    if timer.guild_id and bot.get_guild(timer.guild_id) is None:
        await erase_server(bot.play, Actor(0, "", 0, timer.guild_id, 0, now))
    return None


class Privacy(commands.Cog):
    def __init__(self, bot: BaseBot) -> None:
        self._bot = bot
        self._recorded: set[int] = set()
        """Servers known to be on record, so that one which comes back from an outage costs no write."""

    @command(_.slash("privacy"), _.lazy("See what is stored about you, and export or erase it"))
    async def privacy(self, ctx: Context) -> None:
        await ctx.whisper(cards.notice_card)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        bot, shards = self._bot, self._bot.shard_count or 1
        new = await servers.reconcile(
            bot.store,
            lambda: {guild.id for guild in bot.guilds},
            lambda guild_id: (guild_id >> 22) % shards == shard_id,
            discord.utils.utcnow(),
        )
        self._recorded.update(guild.id for guild in bot.guilds if guild.shard_id == shard_id)
        if new:
            bot.dispatch("guilds_found", list(filter(None, map(bot.get_guild, new))))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.joined(self._bot.store, [guild.id])
        self._recorded.add(guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._bot.is_ready() and guild.id not in self._recorded:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._recorded.discard(guild.id)
        await servers.left(self._bot.store, guild.id, discord.utils.utcnow())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await waiting.stop_waiting(self._bot.store, channel.id)
        await imports.release_channel(self._bot.store.database, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await waiting.stop_waiting(self._bot.store, thread.thread_id)
        await imports.release_channel(self._bot.store.database, thread.thread_id)


async def setup(bot: BaseBot) -> None:
    await bot.add_cog(Privacy(bot))
