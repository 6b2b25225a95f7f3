"""The way in for every interaction, and the one error path."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

import discord
from cachetools import FIFOCache

from bot.engine.rules import MoveNotOpen
from bot.errors import AgainstTheRules, Correctable, Refusal, UnknownControl
from bot.i18n import Domain, Text, speaking
from bot.play.channels import AlreadyDone, Stale
from bot.play.consent import NeedsConsent
from bot.play.quotas import Full
from bot.present.card import Card
from bot.present.privacy import full_card
from bot.present.views import describe, lapsed_card, status, with_notice
from bot.store.database import Unavailable, Unstorable
from bot.ui import ids
from bot.ui.context import Answered, Context
from bot.ui.controls import run_control
from bot.ui.corrections import offer_corrections, offer_to_insist
from bot.ui.heavy import BUSY
from bot.ui.reply import SEND_ERRORS, explain
from bot.ui.requests import ask

_ = Domain("messages")
log = logging.getLogger(__name__)

MAX_PENDING = 2500
"""Interactions accepted and not yet finished. Past it the bot says that it is busy, which is quicker than serving."""
MAX_RUNNING = 250
"""Handlers that run at once while the rest wait. It bounds memory, and gets a burst's first answers out early."""
MAX_PENDING_PER_USER = 50
"""Pending interactions of one user in one channel."""
MAX_PENDING_PER_USER_IN_ALL = 100
"""Pending interactions of one user over all channels."""
MAX_RUNNING_PER_USER = 4
"""One user's handlers that run at once, so that another user's roll waits behind only these."""

_NOT_SAVED = _.lazy(
    "I can't use my database right now, so that was not saved. Your game is safe. "
    "Try again shortly, and tell whoever hosts the bot if it goes on."
)
_SAVED_BUT_FAILED = _.lazy(
    "That was saved, but my database failed before I could answer. Don't repeat it: `/game log` shows it."
)

Work = Callable[[Context], Awaitable[None]]


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=ids.PATTERN):
    """Every button and menu. All that it needs is in its id, so it outlives restarts."""

    @classmethod
    async def from_custom_id(cls, _interaction: Any, item: discord.ui.Item[Any], _match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await interaction.client.router.use_control(interaction)


class _Share:
    """What one user has pending."""

    def __init__(self) -> None:
        self.by_channel: dict[int, int] = {}
        self.working = asyncio.Semaphore(MAX_RUNNING_PER_USER)

    def has_room(self, channel_id: int) -> bool:
        in_all = sum(self.by_channel.values())
        return self.by_channel.get(channel_id, 0) < MAX_PENDING_PER_USER and in_all < MAX_PENDING_PER_USER_IN_ALL


class Router:
    def __init__(self) -> None:
        self.accepting = True
        self._seen: FIFOCache[int, None] = FIFOCache(2 * MAX_PENDING)
        self._shares: dict[int, _Share] = {}
        self.pending = 0
        self._working = asyncio.Semaphore(MAX_RUNNING)
        self._idle = asyncio.Event()
        self._idle.set()

    def _is_new(self, interaction_id: int) -> bool:
        """False for an interaction delivered twice. After a restart, the log's unique ids catch the repeat."""
        if interaction_id in self._seen:
            return False
        self._seen[interaction_id] = None
        return True

    async def use_control(self, interaction: discord.Interaction[Any]) -> None:
        await self.handle(interaction, run_control)

    async def handle(self, interaction: discord.Interaction[Any], work: Work) -> None:
        if not self._is_new(interaction.id):
            return
        ctx = Context(interaction)
        replier, user_id, channel_id = ctx.replier, ctx.actor.user_id, ctx.actor.channel_id
        share = self._shares.get(user_id) or _Share()
        if not self.accepting or self.pending >= MAX_PENDING or not share.has_room(channel_id):
            ctx.guess_settings()
            await _refuse(ctx, BUSY)
            return
        self.pending += 1
        self._shares[user_id] = share
        share.by_channel[channel_id] = share.by_channel.get(channel_id, 0) + 1
        self._idle.clear()
        try:
            async with ctx.slots:
                await ctx.slots.enter_async_context(share.working)
                await ctx.slots.enter_async_context(self._working)
                await _guarded(ctx, work)
            await replier.finish()
        finally:
            self.pending -= 1
            share.by_channel[channel_id] -= 1
            if not share.by_channel[channel_id]:
                del share.by_channel[channel_id]
            if not share.by_channel:
                del self._shares[user_id]
            if not self.pending:
                self._idle.set()

    async def drain(self) -> None:
        """Take no more work, and wait for the pending interactions."""
        self.accepting = False
        await self._idle.wait()


async def _guarded(ctx: Context, work: Work) -> None:
    try:
        await ctx.load_settings()
        with speaking(ctx.settings.language(private=True)):
            await _or_current_state(ctx, work)
    except Answered:
        pass
    except Refusal as refusal:
        await _refuse(ctx, refusal.text)
    except Unavailable as error:
        log.error("The database failed in %s: %s", _where(ctx), error)
        await _refuse(ctx, _SAVED_BUT_FAILED if ctx.saved else _NOT_SAVED)
    except Unstorable as error:
        log.warning("The database cannot hold a value in %s: %s", _where(ctx), error)
        await _refuse(
            ctx, _.lazy("That has a character or number that I can't store. Take out anything unusual and try again.")
        )
    except discord.Forbidden as error:
        log.warning("Missing a permission in %s: %s", _where(ctx), explain(error))
        await _refuse(
            ctx,
            _.lazy(
                "I lack a permission for that. Ask an admin to let me view the channel, send messages, "
                "embed links, attach files and create threads."
            ),
        )
    except SEND_ERRORS as error:
        log.warning("A request to Discord failed in %s: %s", _where(ctx), explain(error))
        await _refuse(ctx, _.lazy("Discord did not take my request. `/game status` shows how things stand."))
    except Exception:
        log.exception("Unexpected error in %s", _where(ctx))
        await _refuse(
            ctx,
            _.lazy(
                "Something went wrong on my side. `/game log` shows what was saved. "
                "If it happens again, give whoever hosts the bot this number: {id}.",
                id=ctx.actor.interaction_id,
            ),
        )


async def _or_current_state(ctx: Context, work: Work) -> None:
    try:
        try:
            await work(ctx)
        except NeedsConsent as needed:
            await ask(ctx, needed)
        await ctx.show_what_is_owed()
        await ctx.remember_language()
    except Correctable as refusal:
        await offer_corrections(ctx, refusal)
    except AgainstTheRules as refusal:
        await offer_to_insist(ctx, refusal)
    except Full as full:
        await ctx.whisper(partial(full_card, full))
    except (Stale, MoveNotOpen):
        game = await ctx.game()
        notice = _("That button is out of date, so nothing has changed. This is how things stand:")
        await ctx.whisper(lambda: with_notice(status(game), notice))
    except UnknownControl as lapsed:
        await ctx.whisper(partial(lapsed_card, await ctx.game(), lapsed.text))
    except AlreadyDone as repeated:
        earlier = repeated.event
        await ctx.whisper(lambda: Card(_("Already done, as entry {n} of the log", n=earlier.seq), describe(earlier)))


async def _refuse(ctx: Context, text: Text) -> None:
    await ctx.whisper(lambda: Card(content=f"⚠️ {text}"))


def _where(ctx: Context) -> str:
    """For the log: which command or control, but nothing that the user typed."""
    data: Any = ctx.interaction.data or {}
    command = ctx.interaction.command
    what = f"/{command.qualified_name}" if command else repr(data.get("custom_id", "").split(":")[1:2])
    return f"{what} (interaction {ctx.actor.interaction_id}, channel {ctx.actor.channel_id})"
