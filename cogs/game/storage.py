"""Upkeep of what is stored: seeing and making room, and the timers that clear drafts and fill in results."""

from dataclasses import replace
from typing import Annotated

from discord.utils import utcnow

from bot.play import storage
from bot.play.recovery import BACKFILL_RESULT, backfill_result
from bot.present import privacy as cards
from bot.present.views import with_notice
from bot.store.documents import SWEEP
from bot.store.records import Timer
from bot.ui.arguments import one_of
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.scheduler import on_timer

Whose = Annotated[str, one_of(("mine", "server"))]


@action("storage", bound_to="none")
async def show_storage(ctx: Context) -> None:
    found = await storage.survey(ctx.store, ctx.actor)
    await ctx.update(lambda: cards.storage_card(found), private=True)


@action("storage.clear", bound_to="none")
async def ask_to_clear(ctx: Context, whose: Whose) -> None:
    await ctx.update(lambda: cards.clear_question(whose), private=True)


@action("storage.clear.yes", bound_to="none")
async def clear(ctx: Context, whose: Whose) -> None:
    async with ctx.heavy():
        cleared = await storage.delete_imports(ctx.play, ctx.actor, server=whose == "server")
    found = await storage.survey(ctx.store, ctx.actor)
    await ctx.update(lambda: with_notice(cards.storage_card(found), cards.cleared_notice(cleared)), private=True)


@on_timer(SWEEP)
async def sweep_drafts(bot: BaseBot, timer: Timer) -> Timer | None:
    due = await bot.store.documents.sweep(utcnow())
    return replace(timer, due_at=due) if due else None


@on_timer(BACKFILL_RESULT)
async def backfill(bot: BaseBot, timer: Timer) -> None:
    await backfill_result(bot.play, timer)
