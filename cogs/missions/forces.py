"""Naming a force, splitting its platoons and recording their losses."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord.app_commands import Range

from bot.errors import Refusal
from bot.games.missions.play import forces
from bot.games.missions.play.kind import MISSION, Progress
from bot.games.missions.play.seating import own_seats
from bot.games.missions.present.table.cards import platoon_news_card
from bot.games.missions.present.table.forces import MAX_TYPED, force_form, forces_card
from bot.games.missions.present.table.proposal import Review, paste_card
from bot.games.missions.present.table.words import FORCES
from bot.games.missions.rules.forces.listed import force_notes
from bot.games.missions.rules.forces.proposal import Proposal
from bot.games.missions.rules.forces.reading import Reading, read_plain, read_text, read_upload
from bot.games.missions.rules.forces.splitting import RunTogether
from bot.games.missions.rules.table.platoons import MAX_PLATOON_TEAMS
from bot.games.missions.rules.table.state import MissionTable, is_hidden
from bot.i18n import Domain
from bot.play.game import Done
from bot.sheets import MAX_BYTES
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import ask_as_refused, offering_retry
from cogs.missions.lists import offer_review
from cogs.missions.moves import own_table, retry_of
from cogs.missions.saved_forces import saved_names, show_saved

_ = Domain("forces")


async def suggest_platoons(ctx: Context, typed: str) -> list[tuple[str, str]]:
    table = await own_table(ctx)
    return forces.suggest_platoons(table, forces.visible_platoons(table, ctx.actor), typed)


async def _suggest_own(ctx: Context, typed: str) -> list[tuple[str, str]]:
    table = await own_table(ctx)
    return forces.suggest_platoons(table, forces.visible_platoons(table, ctx.actor, own_seats(table, ctx.actor)), typed)


async def _show(
    ctx: Context, table: MissionTable, notes: Callable[[], Sequence[str]] = list, *, in_place: bool = False
) -> None:
    visible, own = forces.visible_platoons(table, ctx.actor), own_seats(table, ctx.actor)
    saved = await saved_names(ctx)
    send = partial(ctx.update, private=True) if in_place else ctx.whisper
    await send(lambda: forces_card(table, visible, own, notes(), saved))


async def _enlist(ctx: Context, named: int | None, text: str, file: discord.Attachment | None) -> None:
    seat = forces.naming_seat(await own_table(ctx), ctx.actor, named)
    if file:
        async with ctx.heavy():
            reading = await ctx.compute(read_upload, await ctx.read(file, MAX_BYTES))
    elif (listed := read_plain(text)) is not None:
        reading = Reading(listed)
    else:
        reading = await ctx.compute(read_text, text)
    await _take(ctx, seat, reading)


async def _take(ctx: Context, seat: int, reading: Reading) -> None:
    """A plain list is used at once, and any other is shown first."""
    if isinstance(listed := reading.force, Proposal):
        await offer_review(ctx, seat, listed, reading)
        return
    done = await ctx.act(MISSION, lambda table, _dice: forces.enlist_step(table, ctx.actor, seat, listed))
    await _show(ctx, done.game.state_of(MISSION), lambda: [*reading.notes(), *force_notes(listed)])


async def _hide_options(ctx: Context, table: MissionTable) -> bool:
    """Keep a command's options out of sight if the user's force is secret, and say whether it is."""
    if secret := any(is_hidden(table, seat) for seat in own_seats(table, ctx.actor)):
        await ctx.replier.defer(private=True)
    return secret


async def _tell(ctx: Context, done: Done[Progress]) -> None:
    others = [user for user in done.game.players if user != ctx.actor.user_id]
    await ctx.show(lambda: replace(platoon_news_card(done), ping=others))


@action("mission.forces", bound_to="game")
async def show_forces(ctx: Context) -> None:
    await _show(ctx, (await ctx.game()).state_of(MISSION))


@action("mission.enlist", bound_to="game")
async def ask_force(ctx: Context, seat: Literal[0, 1]) -> None:
    table = await own_table(ctx)
    form = partial(force_form, table, forces.naming_seat(table, ctx.actor, seat))
    await ask_as_refused(ctx, form, retry_of("mission.enlist", seat))


@action("mission.enlisted", bound_to="game")
async def take_force(ctx: Context, seat: Literal[0, 1]) -> None:
    async with offering_retry(ctx, retry_of("mission.enlist", seat)):
        await _enlist(ctx, seat, ctx.answers.get("text", ""), ctx.answers.get("file"))


@action("list.use", bound_to="game")
async def use_list(ctx: Context, draft: str) -> None:
    review = await ctx.recall(draft, Review)
    listed = review.proposal.listed()
    done = await ctx.act(MISSION, lambda table, _dice: forces.enlist_step(table, ctx.actor, review.seat, listed))
    await _show(ctx, done.game.state_of(MISSION), in_place=True)


@action("list.text", bound_to="game")
async def edit_list(ctx: Context, draft: str) -> None:
    table, review = await own_table(ctx), await ctx.recall(draft, Review)
    await ctx.ask(partial(force_form, table, forces.naming_seat(table, ctx.actor, review.seat), review.text))


@action("list.sealed", bound_to="game")
async def read_sealed(ctx: Context, seat: Literal[0, 1]) -> None:
    await ctx.replier.defer(private=True)
    forces.naming_seat(await own_table(ctx), ctx.actor, seat)
    async with ctx.heavy():
        sealed = await forces.own_sealed_list(ctx.store, await ctx.game(), ctx.actor, seat)
        reading = await (
            ctx.compute(read_upload, sealed.data) if sealed.name else ctx.compute(read_text, sealed.data.decode())
        )
    await _take(ctx, seat, reading)


class ForceCommands:
    """The commands for a mission's named platoons."""

    @command(
        _.slash("force"),
        _.lazy("Name your platoons and their teams, or see both forces"),
        Opt(_.slash("text"), _.lazy("Such as: Rifles: 7; Panzers: 4 tanks, veteran")),
        Opt(_.slash("file"), _.lazy("Your list as a text file, or a CSV or xlsx with the columns Platoon and Teams")),
        Opt(
            _.slash("force"), _.lazy("Whose it is, if you run both sides"), choices=dict(zip("ab", FORCES, strict=True))
        ),
    )
    async def name_force(
        self, ctx: Context, text: Range[str, 1, MAX_TYPED] = "", file: discord.Attachment | None = None, force: str = ""
    ) -> None:
        # Anyone can open the options behind a public reply, so every reply to this one is private.
        await ctx.replier.defer(private=True)
        if text and file:
            raise Refusal(_.lazy("Give your force as text or as a file, not both."))
        if text or file:
            named = "ab".index(force) if force else None
            try:
                await _enlist(ctx, named, text, file)
            except RunTogether as refusal:
                seat = forces.naming_seat(await own_table(ctx), ctx.actor, named)
                await ctx.whisper(partial(paste_card, refusal.text, seat))
        elif (await ctx.game()).kind != MISSION.key and await saved_names(ctx):
            await show_saved(ctx)
        else:
            await show_forces(ctx)

    @command(
        _.slash("split"),
        _.lazy("Split teams off a platoon, or attach them to another"),
        Opt(_.slash("platoon"), _.lazy("The platoon"), suggest=_suggest_own),
        Opt(_.slash("teams"), _.lazy("Their numbers, such as 5-7")),
        Opt(_.slash("name"), _.lazy("A new name for them, or the platoon that they join")),
    )
    async def split_platoon(self, ctx: Context, platoon: str, teams: str, name: str) -> None:
        secret = await _hide_options(ctx, await own_table(ctx))
        done = await ctx.act(MISSION, lambda table, _dice: forces.split_step(table, ctx.actor, platoon, teams, name))
        await (_show(ctx, done.game.state_of(MISSION)) if secret else ctx.show(lambda: platoon_news_card(done)))

    @command(
        _.slash("losses"),
        _.lazy("Record the teams that a platoon loses"),
        Opt(_.slash("platoon"), _.lazy("The platoon"), suggest=suggest_platoons),
        Opt(_.slash("teams"), _.lazy("How many: 1 if left out. A negative number brings teams back")),
    )
    async def record_losses(
        self, ctx: Context, platoon: str, teams: Range[int, -MAX_PLATOON_TEAMS, MAX_PLATOON_TEAMS] = 1
    ) -> None:
        await _hide_options(ctx, (await ctx.game()).state_of(MISSION))
        done = await ctx.act(
            MISSION, lambda table, _dice: forces.losses_step(table, ctx.actor, platoon, teams), organisers=True
        )
        await _tell(ctx, done)
