"""Lists from outside the game: spreadsheets, pasted rows and saved lists, and the way back to each."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any

import discord

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import require_owner, side_named
from bot.games.skirmish.present.squads.lists import replace_card, sources_card
from bot.games.skirmish.rules.squads.finding import key_of
from bot.games.skirmish.rules.squads.lists import COLUMNS, WRITTEN, ListedUnit, Typed, cells_of, examples, read_entry
from bot.games.skirmish.rules.squads.state import MAX_UNITS, Squad
from bot.games.skirmish.rules.squads.units import MAX_NAME
from bot.i18n import Domain, speaking
from bot.markup import plain, quote, tidy
from bot.matching import Names
from bot.present.card import Card, File, Form, Input, Tone
from bot.present.spreadsheets import spreadsheets
from bot.sheets import MAX_BYTES, Sheet, read_sheet
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.skirmish.squad.adding import enlist, seated
from cogs.skirmish.squad.markers import picked, side_from
from cogs.skirmish.squad.suggest import SAVED

_ = Domain("squads")

MAX_SAVED = 25


def _read(data: bytes, tab: str | None) -> tuple[Sheet, list[ListedUnit]]:
    sheet = read_sheet(data, COLUMNS, MAX_UNITS, tab)
    return sheet, [read_entry(row) for row in sheet.rows]


def _stored(entries: Iterable[ListedUnit]) -> list[dict[str, object]]:
    with speaking("en"):
        return [{**cells_of(entry.unit), "count": entry.copies} for entry in entries]


def _entries(document: Mapping[str, Any]) -> list[ListedUnit]:
    return [read_entry(Typed(cells)) for cells in document["units"]]


async def _bring_in(
    ctx: Context, entries: list[ListedUnit], other: bool, sheet: Sheet | None = None, **squad: Any
) -> None:
    """Over a squad that has units, ask first whether to add or replace."""
    skirmish, user_id = seated(await ctx.game(), ctx), ctx.actor.user_id
    side = side_named(skirmish, user_id, other=other)
    require_owner(skirmish, side, user_id)
    if present := len(skirmish.squads[side].units):
        draft = await ctx.draft({"units": _stored(entries), "other": other, "squad": squad})
        await ctx.whisper(lambda: replace_card(present, draft, sheet))
    else:
        await enlist(ctx, entries, other=other, sheet=sheet, **squad)


@action("squad.settle")
async def settle(ctx: Context, draft: str, anew: int) -> None:
    document = await ctx.recall(draft)
    await enlist(ctx, _entries(document), other=document["other"], anew=bool(anew), **document["squad"])


async def import_bytes(ctx: Context, data: bytes, *, other: bool, tab: str | None = None) -> None:
    sheet, entries = await asyncio.to_thread(_read, data, tab)
    await _bring_in(ctx, entries, other, sheet)


async def import_file(ctx: Context, upload: discord.Attachment, *, other: bool, tab: str | None = None) -> None:
    seated(await ctx.game(), ctx)
    await import_bytes(ctx, await ctx.read(upload, MAX_BYTES), other=other, tab=tab)


async def _saved_name(ctx: Context, typed: str) -> str:
    names = await ctx.store.documents.names(ctx.actor.user_id, SAVED)
    if not names:
        raise Refusal(_.lazy("You have no saved lists. Save one with `/squad save`."))
    if found := next((name for name in names if key_of(name) == key_of(typed)), None):
        return found
    nearest = Names({name: [name] for name in names}).nearest(typed)
    raise Refusal(
        _.lazy("You have no list called “{typed}”. Did you mean {nearest}?", typed=quote(typed), nearest=plain(nearest))
    )


async def import_saved(ctx: Context, typed: str, *, other: bool) -> None:
    name = await _saved_name(ctx, typed)
    document = await ctx.store.documents.get(ctx.actor.user_id, SAVED, name)
    await _bring_in(ctx, _entries(document), other, name=name, break_point=document.get("break_point"))


async def save(ctx: Context, side: int, typed: str) -> None:
    user_id, squad = ctx.actor.user_id, await _squad(ctx, side)
    if not (name := tidy(typed)[:MAX_NAME] or squad.name):
        await ask_to_save(ctx, side)
        return
    names = await ctx.store.documents.names(user_id, SAVED)
    earlier = next((each for each in names if key_of(each) == key_of(name)), None)
    if not earlier and len(names) >= MAX_SAVED:
        raise Refusal(_.lazy("You already have {limit} saved lists. Delete one with `/squad remove`.", limit=MAX_SAVED))
    document = {"units": _stored(map(ListedUnit, squad.units)), "break_point": squad.agreed_break_point}
    await ctx.store.documents.put(user_id, SAVED, earlier or name, document, ctx.actor.at)
    lines = [_("Bring it into any game, unharmed, with `/squad import`.")]
    lines += [_("It replaces your earlier list of that name.")] if earlier else []
    await ctx.whisper(
        lambda: Card("💾 " + _("Saved as {name}", name=plain(earlier or name)), " ".join(lines), Tone.GOOD)
    )


async def forget(ctx: Context, typed: str) -> None:
    name = await _saved_name(ctx, typed)
    await ctx.store.documents.remove(ctx.actor.user_id, SAVED, name)
    await ctx.whisper(lambda: Card(text=_("Your saved list {name} is deleted.", name=plain(name))))


async def _squad(ctx: Context, side: int) -> Squad:
    squad = (await ctx.game()).state_of(SKIRMISH).squads[side_from(side)]
    if not squad.units:
        raise Refusal(_.lazy("That squad has no units yet. Add them with `/squad add` or `/squad import`."))
    return squad


async def _spreadsheets(rows: Iterable[Mapping[str, object]]) -> list[File]:
    return await asyncio.to_thread(spreadsheets, _.pgettext("file name", "squad"), WRITTEN, list(rows))


@action("squad.export", bound_to="game")
async def export(ctx: Context, side: int) -> None:
    files = await _spreadsheets(map(cells_of, (await _squad(ctx, side)).units))
    await ctx.whisper(
        lambda: Card(text=_("The list, without its damage. `/squad import` reads either file."), files=files)
    )


@action("squad.lists", bound_to="none")
async def offer_sources(ctx: Context, other: int) -> None:
    saved, template = await ctx.store.documents.names(ctx.actor.user_id, SAVED), await _spreadsheets(examples())
    await ctx.whisper(lambda: sources_card(saved[:MAX_SAVED], int(other), template))


@action("squad.load", bound_to="none")
async def load(ctx: Context, other: int) -> None:
    await import_saved(ctx, picked(ctx), other=bool(other))


@action("squad.upload", bound_to="none")
async def ask_for_a_list(ctx: Context, other: int) -> None:
    inputs = [
        Input("file", _("CSV or xlsx file"), "file", required=False),
        Input("rows", _("Or paste the rows, headers first"), "paragraph", required=False, max_length=4000),
    ]
    await ctx.ask(lambda: Form(_("Import a list"), "squad.uploaded", inputs, (other,)))


@action("squad.uploaded", bound_to="none")
async def take_a_list(ctx: Context, other: int) -> None:
    upload, rows = ctx.answers.get("file"), ctx.answers.get("rows", "")
    if bool(upload) == bool(rows.strip()):
        raise one_source()
    if upload:
        await import_file(ctx, upload, other=bool(other))
    else:
        await import_bytes(ctx, rows.encode(errors="replace"), other=bool(other))


def one_source() -> Refusal:
    return Refusal(_.lazy("Give me one list at a time: a file, pasted rows or a saved list."))


@action("squad.keep", bound_to="game")
async def ask_to_save(ctx: Context, side: int) -> None:
    name = Input("name", _("Name of the list"), value=(await _squad(ctx, side)).name, max_length=MAX_NAME)
    await ctx.ask(lambda: Form(_("Save for another game"), "squad.save", [name], (side,)))


@action("squad.save", bound_to="game")
async def save_from_form(ctx: Context, side: int) -> None:
    await save(ctx, side, tidy(ctx.answers.get("name", "")) or _("My squad"))
