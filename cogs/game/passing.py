"""`/game pass`, in every game for two."""

from contextlib import nullcontext
from functools import partial

import discord
from discord.app_commands import Range

from bot.i18n import Domain
from bot.play import quotas
from bot.play.passing import latest_photo, pass_step
from bot.present.card import Card
from bot.present.drawing.output import painted
from bot.present.photo import MAX_BYTES, passed_photo
from bot.present.views import status
from bot.present.waiting import NOTE_HINT, PHOTO_HINT, pass_form, passed_card, tidy_note, with_photo
from bot.rules.notes import MAX_NOTE
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action

_ = Domain("record")


async def _require_turn(ctx: Context) -> None:
    pass_step(await ctx.game(), ctx.actor)


async def hand_over(ctx: Context, typed: str = "", upload: discord.Attachment | None = None) -> None:
    note, photo = tidy_note(typed), None
    if upload:
        await ctx.replier.defer(private=True)  # Or anyone could open the command, and the original with its location.
        await _require_turn(ctx)
        # Discord's link to an option's upload expires, so the bot posts its own copy.
        async with ctx.heavy():
            photo = await painted(partial(passed_photo, await ctx.read(upload, MAX_BYTES)))
    async with quotas.room(ctx.store, ctx.actor.user_id, ctx.actor.guild_id, len(photo)) if photo else nullcontext():
        done = await ctx.record(lambda game, _dice: pass_step(game, ctx.actor, note, photo))
    await ctx.show(lambda: passed_card(status(done.game), done.event, photo))


@action("game.pass", bound_to="game")
async def ask_for_a_note(ctx: Context) -> None:
    await _require_turn(ctx)
    await ctx.ask(pass_form)


@action("game.passed", bound_to="game")
async def pass_from_form(ctx: Context) -> None:
    await hand_over(ctx, ctx.answers.get("note", ""), ctx.answers.get("photo"))


@action("map.pass", bound_to="game")
async def pass_at_once(ctx: Context) -> None:
    await hand_over(ctx)


@action("game.photo", bound_to="game")
async def show_photo(ctx: Context) -> None:
    photo = await latest_photo(ctx.store, await ctx.game())
    await ctx.whisper(lambda: with_photo(Card("📷 " + _("Latest photo")), photo))


class PassCommand:
    @command(
        _.slash("pass"),
        _.lazy("Hand the turn to your opponent"),
        Opt(_.slash("note"), NOTE_HINT),
        Opt(_.slash("photo"), PHOTO_HINT),
    )
    async def pass_turn(
        self, ctx: Context, note: Range[str, 1, MAX_NOTE] = "", photo: discord.Attachment | None = None
    ) -> None:
        await hand_over(ctx, note, photo)
