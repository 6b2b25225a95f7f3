"""Exporting and importing a game."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play import archive, transfer
from bot.play.actions import Unfinished
from bot.play.game import Actor, Game
from bot.play.kinds import FREE
from bot.present import export as cards
from bot.present.photo import check_background
from bot.present.undo import ended_card
from bot.present.views import describe_or_raise, status
from bot.store.documents import DraftGroup
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.imports import resume
from bot.ui.internals import attachment
from cogs.game.log import games_to_read, with_other
from cogs.game.report import report_of

_ = Domain("record")


@action("game.export", bound_to="none")
async def export(ctx: Context, game_id: str = "") -> None:
    """The reply is always private, since a player's own export holds their hand."""
    game, other = await games_to_read(ctx, game_id)
    if not game.seq:
        raise Refusal(_.lazy("Nothing has happened here yet, so there is nothing to export."))
    transfer.require_reader(game, ctx.actor)
    await ctx.replier.defer(private=True)
    async with ctx.heavy():
        collected, whole_undo = await transfer.collect(ctx.store, game, ctx.actor.user_id)
        battle = None if game.kind == FREE else await report_of(ctx, game, collected.events)
        made = await asyncio.to_thread(cards.export_cards, game, collected, battle, whole_undo=whole_undo)
    for card in (with_other(made[0], other, "game.export"), *made[1:]):  # Two at most, since there are two files.
        await ctx.whisper(partial(replace, card))


def _restore(data: bytes, actor: Actor) -> transfer.Restored:
    restored = transfer.restore(archive.read(data), actor, status, describe_or_raise)
    _try_picture(restored.game)
    for position, photo in enumerate(restored.photos):
        try:
            check_background(photo.data)
        except Exception as error:  # Pillow's decoders raise many kinds of error for a damaged file.
            raise archive.damaged(f"photos.{position}.data") from error
    return restored


def _try_picture(game: Game) -> None:
    try:
        if picture := status(game).picture:
            picture.draw()
    except Exception as error:
        raise archive.damaged("state") from error


async def import_file(ctx: Context, upload: discord.Attachment, *, over: bool) -> None:
    # The file may hold its owner's hand or platoons, and anyone can open the options behind a public first answer.
    await ctx.replier.defer(private=True)
    await transfer.require_no_league(ctx.store, ctx.actor.channel_id)
    try:
        async with ctx.heavy():
            restored = await asyncio.to_thread(_restore, await ctx.read(upload, archive.MAX_BYTES), ctx.actor)
            done = ctx.note(await transfer.install(ctx.play, ctx.actor, restored, over=over))
    except Unfinished:
        # The file waits on Discord, which keeps an upload's link alive for about a day.
        running, draft = await ctx.game(), await ctx.draft(upload.to_dict(), DraftGroup.BRIEF)
        await ctx.whisper(lambda: cards.replace_question(running, draft))
        return
    if closed := done.closed:
        await ctx.show(lambda: ended_card(closed, done.game, ctx.actor.user_id), retire=over)
    await ctx.show(lambda: cards.imported_card(done.game, ctx.actor.user_id, done.result))
    await resume(ctx, done.game)


@action("game.import", bound_to="game")
async def import_confirmed(ctx: Context, draft: str) -> None:
    await import_file(ctx, attachment(ctx.bot, await ctx.recall(draft, dict[str, Any])), over=True)
