"""Importing, exporting and saving a squad's list: spreadsheets, pasted rows and saved lists."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import discord

from bot.errors import Refusal
from bot.games.skirmish.play import saved_lists
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import (
    Cells,
    Enlistment,
    bring_own_squad,
    outline,
    own_side,
    require_own_squad_in_time,
    require_units,
)
from bot.games.skirmish.present.squads import lists as cards
from bot.games.skirmish.present.squads.lists import replace_card, sources_card
from bot.games.skirmish.present.turn.scenario import own_squad_card, own_squad_form
from bot.games.skirmish.rules.squads.lists import WRITTEN, ListedUnit, cells_of, examples, read_squad
from bot.games.skirmish.rules.squads.state import Squad
from bot.games.skirmish.rules.squads.units import MAX_NAME
from bot.i18n import Domain
from bot.markup import tidy
from bot.present.card import Card, File
from bot.present.spreadsheets import spreadsheets
from bot.present.views import announcement, status
from bot.sheets import MAX_BYTES, Sheet
from bot.store.records import Json
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.skirmish.squad.adding import enlist, seated
from cogs.skirmish.squad.markers import Side

_ = Domain("lists")


@dataclass(frozen=True, slots=True)
class _WaitingList:
    """An `Enlistment` that waits for its player to say whether it replaces the squad."""

    rows: list[Cells]
    other: bool
    name: str
    break_point: int | None
    asked_about: Json


async def _bring_in(ctx: Context, new: Enlistment, sheet: Sheet | None = None) -> None:
    """Add a list to a squad. If the squad has units, ask first whether to add to them or replace them."""
    skirmish = seated(await ctx.game(), ctx)
    side = own_side(skirmish, ctx.actor.user_id, other=new.other)
    if (present := skirmish.squads[side]).units:
        rows = saved_lists.to_rows(new.entries)
        draft = await ctx.draft(_WaitingList(rows, new.other, new.name, new.break_point, outline(present)))
        await ctx.whisper(
            lambda: replace_card(
                len(present.units), draft, cards.list_notes(sheet, new.entries), len(present.harmed), present.losses
            )
        )
    else:
        await enlist(ctx, new.entries, other=new.other, sheet=sheet, name=new.name, break_point=new.break_point)


@action("squad.settle", bound_to="game")
async def settle(ctx: Context, draft: str, anew: bool) -> None:
    """The answer to whether a list adds to the squad or replaces it."""
    new = await ctx.recall(draft, _WaitingList)
    await enlist(
        ctx,
        saved_lists.from_rows(new.rows),
        other=new.other,
        anew=anew,
        name=new.name,
        break_point=new.break_point,
        asked_about=new.asked_about,
    )


async def _read_file(
    ctx: Context, upload: discord.Attachment, tab: str | None = None
) -> tuple[Sheet, list[ListedUnit]]:
    async with ctx.heavy():
        return await ctx.compute(read_squad, await ctx.read(upload, MAX_BYTES), tab)


async def import_file(ctx: Context, upload: discord.Attachment, *, other: bool, tab: str | None = None) -> None:
    seated(await ctx.game(), ctx)  # Refuses before the download.
    sheet, entries = await _read_file(ctx, upload, tab)
    await _bring_in(ctx, Enlistment(entries, other), sheet)


async def import_saved(ctx: Context, typed: str, *, other: bool) -> None:
    await _bring_in(ctx, await saved_lists.load(ctx.store, ctx.actor.user_id, typed, other=other))


async def save(ctx: Context, side: int, typed: str) -> None:
    squad = await _squad(ctx, side)
    if not (name := tidy(typed)[:MAX_NAME] or squad.title):
        await ask_to_save(ctx, side)
        return
    earlier = await saved_lists.save(ctx.store, ctx.actor, name, squad)
    await ctx.whisper(lambda: cards.saved_card(earlier or name, replaced=bool(earlier)))


async def forget(ctx: Context, typed: str) -> None:
    name = await saved_lists.delete(ctx.store, ctx.actor.user_id, typed)
    await ctx.whisper(lambda: cards.deleted_card(name))


async def _squad(ctx: Context, side: int) -> Squad:
    squad = (await ctx.game()).state_of(SKIRMISH).squads[side]
    require_units(squad.units)
    return squad


async def _spreadsheets(ctx: Context, rows: Iterable[Mapping[str, object]]) -> list[File]:
    return await ctx.compute(spreadsheets, _.pgettext("file name", "squad"), WRITTEN, list(rows))


@action("squad.export", bound_to="game")
async def export(ctx: Context, side: Side) -> None:
    files = await _spreadsheets(ctx, map(cells_of, (await _squad(ctx, side)).units))
    await ctx.whisper(lambda: cards.exported_card(files))


@action("squad.lists", bound_to="none")
async def offer_sources(ctx: Context, other: bool) -> None:
    saved, template = await saved_lists.names(ctx.store, ctx.actor.user_id), await _spreadsheets(ctx, examples())
    await ctx.whisper(lambda: sources_card(saved[: saved_lists.MAX_SAVED], int(other), template))


@action("squad.load", bound_to="none")
async def load(ctx: Context, other: bool, *, picked: str) -> None:
    await import_saved(ctx, picked, other=other)


@action("squad.upload", bound_to="none")
async def ask_for_a_list(ctx: Context, other: bool) -> None:
    await ctx.ask(lambda: cards.upload_form(other))


@action("squad.uploaded", bound_to="none")
async def take_a_list(ctx: Context, other: bool) -> None:
    seated(await ctx.game(), ctx)  # Refuses before the download.
    sheet, entries = await _answered(ctx)
    await _bring_in(ctx, Enlistment(entries, other), sheet)


async def _answered(ctx: Context) -> tuple[Sheet, list[ListedUnit]]:
    """The list that was uploaded or pasted in the form."""
    upload, rows = ctx.answers.get("file"), ctx.answers.get("rows", "")
    if bool(upload) == bool(rows.strip()):
        raise one_source()
    return (
        await _read_file(ctx, upload) if upload else await ctx.compute(read_squad, rows.encode("utf-8-sig", "replace"))
    )


@action("squad.own", bound_to="game")
async def offer_own_squad(ctx: Context, other: bool) -> None:
    skirmish = await ctx.own_state(SKIRMISH)
    side = require_own_squad_in_time(skirmish, ctx.actor.user_id, other=other)
    saved, template = await saved_lists.names(ctx.store, ctx.actor.user_id), await _spreadsheets(ctx, examples())
    await ctx.whisper(lambda: own_squad_card(skirmish, side, other, saved[: saved_lists.MAX_SAVED], template))


@action("squad.own_load", bound_to="game")
async def load_own_squad(ctx: Context, other: bool, *, picked: str) -> None:
    await _take_the_field(ctx, await saved_lists.load(ctx.store, ctx.actor.user_id, picked, other=other))


@action("squad.own_upload", bound_to="game")
async def ask_for_own_squad(ctx: Context, other: bool) -> None:
    require_own_squad_in_time(await ctx.own_state(SKIRMISH), ctx.actor.user_id, other=other)
    await ctx.ask(lambda: own_squad_form(other))


@action("squad.own_uploaded", bound_to="game")
async def take_own_squad(ctx: Context, other: bool) -> None:
    require_own_squad_in_time(await ctx.own_state(SKIRMISH), ctx.actor.user_id, other=other)
    sheet, entries = await _answered(ctx)
    if cards.list_notes(sheet, entries):
        await ctx.whisper(lambda: Card(text="\n".join(cards.list_notes(sheet, entries))))
    await _take_the_field(ctx, Enlistment(entries, other))


async def _take_the_field(ctx: Context, new: Enlistment) -> None:
    done = await ctx.record(lambda game, _dice: bring_own_squad(game, ctx.actor, new))
    await ctx.show(lambda: replace(status(done.game), content=announcement(done.event)))


def one_source() -> Refusal:
    return Refusal(_.lazy("Give me one list at a time: a file, pasted rows or a saved list."))


@action("squad.keep", bound_to="game")
async def ask_to_save(ctx: Context, side: Side) -> None:
    squad = await _squad(ctx, side)
    await ctx.ask(lambda: cards.save_form(side, squad.title))


@action("squad.save", bound_to="game")
async def save_from_form(ctx: Context, side: Side) -> None:
    await save(ctx, side, tidy(ctx.answers.get("name", "")) or _("My squad"))
