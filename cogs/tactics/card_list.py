"""Exporting and importing a player's card list."""

import asyncio
from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.games.tactics.play.card_lists import COLUMNS, as_rows, drop_cards, keep_cards, own_cards, read_cards
from bot.games.tactics.present.card_list import dropped_card, imported_card, list_card, upload_form
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import Domain
from bot.present.card import File
from bot.present.spreadsheets import spreadsheets
from bot.sheets import MAX_BYTES
from bot.ui.context import Context
from bot.ui.controls import action

_ = Domain("solo")


def _files(cards: Sequence[GameCard]) -> list[File]:
    return spreadsheets("solo-cards", COLUMNS, as_rows(cards))


async def export(ctx: Context) -> None:
    own = await own_cards(ctx.store, ctx.actor.user_id)
    files = await ctx.compute(_files, own or STARTER)
    await ctx.whisper(lambda: list_card(own or STARTER, own is not None, files))


async def upload(ctx: Context, file: discord.Attachment, tab: str | None = None) -> None:
    async with ctx.heavy():
        imported = await asyncio.to_thread(read_cards, await ctx.read(file, MAX_BYTES), tab)
    await keep_cards(ctx.store, ctx.actor.user_id, imported.cards, ctx.actor.at)
    await ctx.whisper(lambda: imported_card(imported))


@action("solo.cards-ask", bound_to="none")
async def ask_for_file(ctx: Context) -> None:
    await ctx.ask(upload_form)


@action("solo.cards-import", bound_to="none")
async def take_file(ctx: Context) -> None:
    file = ctx.answers.get("file")
    await (upload(ctx, file) if file else export(ctx))


@action("solo.cards-drop", bound_to="none")
async def back_to_starter(ctx: Context) -> None:
    if (own := await own_cards(ctx.store, ctx.actor.user_id)) is None:
        raise Refusal(_.lazy("You are already using the starter set."))
    files = await ctx.compute(_files, own)
    # The copy goes out first: if Discord does not take it, the list stays.
    await ctx.update(lambda: dropped_card(files), private=True)
    await drop_cards(ctx.store, ctx.actor.user_id)
