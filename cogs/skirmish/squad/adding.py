"""Adding and editing units, by options or by a form."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import Cells, Setting, own_side, require_owner
from bot.games.skirmish.present.squads.lists import added_card, as_replacement, with_opening
from bot.games.skirmish.present.squads.unit import FORMS, add_form, edit_form
from bot.games.skirmish.rules.squads.lists import ListedUnit, Typed, read_new_units
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.typed_weapons import counted
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.squads.weapons import write_weapons
from bot.i18n import Domain
from bot.play.actions import Unfinished
from bot.play.game import Game, Step
from bot.present.card import Card
from bot.present.views import closing_card
from bot.rules.dice.source import Dice
from bot.sheets import Sheet
from bot.store.records import Json
from bot.ui.arguments import one_of
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from cogs.skirmish.squad.markers import change, listed

_ = Domain("lists")

UnitTypeKey = Annotated[str, one_of(FORMS)]


def seated(game: Game, ctx: Context) -> Skirmish:
    return list_steps.seated(game, ctx.actor)


async def enlist(
    ctx: Context,
    entries: Sequence[ListedUnit],
    *,
    other: bool,
    anew: bool = False,
    sheet: Sheet | None = None,
    name: str = "",
    break_point: int | None = None,
    asked_about: Json | None = None,
) -> None:
    """Add units to the user's squad, starting or joining the game if that is what it takes."""
    user_id, before = ctx.actor.user_id, await ctx.game()
    new = list_steps.Enlistment(entries, other, anew, name, break_point, asked_about)

    def in_a_new_game(_dice: Dice) -> Step[list[Unit]]:
        return list_steps.enlist(before, ctx.actor, new)

    def in_this_game(game: Game, _dice: Dice) -> Step[list[Unit]]:
        game.state_of(SKIRMISH)  # It may have been ended since it was read.
        return list_steps.enlist(game, ctx.actor, new)

    seated(before, ctx)  # Refuses before anything is started.
    done = None
    if before.kind != SKIRMISH.key:
        with suppress(Unfinished):  # Someone else was a moment quicker, so join theirs.
            done = ctx.note(await ctx.play.start(ctx.actor, SKIRMISH, in_a_new_game))
    started = done is not None
    saved = done or await ctx.record(in_this_game)
    if closed := saved.closed:
        await ctx.show(lambda: closing_card(closed, saved.game))

    def render() -> Card:
        card = added_card(saved.game.state, user_id, saved.result, entries, sheet)
        card = as_replacement(card, saved.game, saved.event) if anew else card
        return card if not started and user_id in before.players else with_opening(card, saved.game, started=started)

    await ctx.show(render)


async def add_or_ask(ctx: Context, cells: Cells, *, other: bool) -> None:
    if "name" in cells and "tv" in cells:
        await enlist(ctx, [read_new_units(Typed(cells))], other=other)
    else:
        await open_form(ctx, str(cells.get("type", "model")), other, await ctx.draft(cells) if cells else "")


async def _drafted(ctx: Context, draft: str) -> Cells:
    return await ctx.recall(draft, dict[str, object]) if draft else {}


@action("squad.form", bound_to="none")
async def open_form(ctx: Context, kind: UnitTypeKey, other: bool, draft: str, typed: str = "") -> None:
    """`draft` names the options of the command, and `typed` the answers of a refused form."""
    own_side(seated(await ctx.game(), ctx), ctx.actor.user_id, other=other)
    cells = {"type": kind, **await _drafted(ctx, draft)}
    await ask_filled(ctx, lambda: add_form(kind, other, draft, cells), typed)


def _answers(ctx: Context) -> Cells:
    return {key: value if isinstance(value, str) else ",".join(value or ()) for key, value in ctx.answers.items()}


@action("squad.add", bound_to="none")
async def add_from_form(ctx: Context, kind: UnitTypeKey, other: bool, draft: str) -> None:
    cells = {"type": kind, **await _drafted(ctx, draft), **_answers(ctx)}
    async with offering_retry(ctx, Retry(_.lazy("Fix it"), "squad.form", (kind, int(other), draft))):
        await enlist(ctx, [read_new_units(Typed(cells))], other=other)


@action("squad.edit", bound_to="game")
async def open_edit(ctx: Context, unit_id: int, typed: str) -> None:
    skirmish, unit = await listed(ctx, unit_id)
    require_owner(skirmish, skirmish.side_of(unit), ctx.actor.user_id)
    await ask_filled(ctx, lambda: edit_form(unit), typed)


@action("squad.edited", bound_to="game")
async def edit_from_form(ctx: Context, unit_id: int) -> None:
    async with offering_retry(ctx, Retry(_.lazy("Fix it"), "squad.edit", (unit_id,))):
        cells, (_skirmish, unit) = {**_answers(ctx), "leader": None}, await listed(ctx, unit_id)
        if cells.get("weapons") == write_weapons(counted(unit.weapons)):  # As shown, so they are not read anew.
            del cells["weapons"]
        await change(ctx, f"#{unit_id}", Setting(cells))
