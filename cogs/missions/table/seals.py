"""Sealing a list, and reading it again once it is revealed."""

import asyncio
from functools import partial

import discord

from bot.errors import Refusal
from bot.games.missions.play import seals
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.present.table.forms import seal_form
from bot.games.missions.present.table.lists import list_card, receipt
from bot.games.missions.rules.table.bounds import SEATS
from bot.games.missions.rules.table.opening import seal
from bot.i18n import Domain
from bot.play.game import Done, Game, Step
from bot.rules.dice.source import Dice
from bot.store.records import Secret
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.table.moves import announce, named
from cogs.missions.table.start import post_table

_ = Domain("battle")


async def _checked(ctx: Context, seat: int) -> tuple[int, set[str]]:
    """The seat that this user may seal for, and the table's lost lists."""
    game = await ctx.game()
    lost = await seals.lost_lists(ctx.store, game)
    own = seals.sealing_seat(game.state_of(MISSION), ctx.actor, named(seat), lost)
    await seals.check_room(ctx.store, game, ctx.actor.user_id)
    return own, lost


async def _seal(ctx: Context, seat: int, text: str, file: discord.Attachment | None) -> tuple[Done[Progress], Secret]:
    own, lost = await _checked(ctx, seat)
    if bool(text.strip()) == bool(file):
        raise Refusal(_.lazy("Give your list either as text or as a file: one of the two."))
    data = await ctx.read(file, seals.MAX_BYTES) if file else text.encode(errors="replace")
    if not data:
        raise Refusal(_.lazy("That file is empty. Attach your list again."))
    secret = await asyncio.to_thread(seals.make_secret, ctx.actor.user_id, data, file.filename if file else None)

    def do(game: Game, _dice: Dice) -> Step[Progress]:
        table = game.state_of(MISSION)
        seals.sealing_seat(table, ctx.actor, own, lost)
        return to_step("seal", table, seal(table, own, secret.key, lost=table.forces[own].seal in lost), [secret])

    return await ctx.record(do), secret


async def seal_by_command(ctx: Context, seat: int, text: str, file: discord.Attachment | None) -> None:
    if not text and not file:
        await ask_list(ctx, seat)
        return
    # Discord lets anyone open the options of the command behind a public reply, so no reply to this one is public.
    await ctx.replier.defer(private=True)
    done, secret = await _seal(ctx, seat, text, file)
    await ctx.whisper(lambda: receipt(seals.SealedList.read(secret)))
    await post_table(ctx, ctx.interaction.channel, done.game)


@action("mission.seal", bound_to="game")
async def ask_list(ctx: Context, seat: int) -> None:
    own, _lost = await _checked(ctx, seat)
    await ctx.ask(lambda: seal_form(own))


@action("mission.sealed", bound_to="game")
async def seal_by_form(ctx: Context, seat: int) -> None:
    done, _secret = await _seal(ctx, seat, ctx.answers.get("text", ""), ctx.answers.get("file"))
    await announce(ctx, done)


@action("mission.lists", bound_to="game")
async def show_lists(ctx: Context) -> None:
    game = await ctx.game()
    table = game.state_of(MISSION)
    if not (revealed := [seat for seat in SEATS if table.forces[seat].revealed]):
        raise Refusal(_.lazy("No list has been revealed at this table."))
    await ctx.replier.defer(private=True)
    for seat in revealed:
        await ctx.whisper(partial(list_card, table, seat, await seals.revealed_list(ctx.store, game, seat)))
