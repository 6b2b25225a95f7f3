"""Adding and editing units, by options or by a form."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH, begin, join
from bot.games.skirmish.play.list_steps import Setting, require_owner, side_named
from bot.games.skirmish.present.squads.lists import added_card, with_opening
from bot.games.skirmish.present.squads.unit import FORMS, edit_fields, unit_form
from bot.games.skirmish.rules.squads.lists import ListedUnit, Typed, cells_of, read_entry
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.traits import TRAITS
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain
from bot.play.actions import Unfinished, require_player
from bot.play.game import Game, Step
from bot.play.kinds import KINDS
from bot.present.card import Args, Button, Card
from bot.present.views import closing_card
from bot.rules.dice.source import Dice
from bot.sheets import Sheet
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from cogs.skirmish.squad.markers import change, listed

_ = Domain("squads")

Cells = Mapping[str, object]


def seated(game: Game, ctx: Context) -> Skirmish:
    """The skirmish with this user in it: a new one, or one joined because its second side is untouched."""
    user_id = ctx.actor.user_id
    if game.kind != SKIRMISH.key:
        if game.running:
            raise Refusal(
                _.lazy(
                    "This channel is playing {game}. "
                    "For a skirmish, use another channel, or `/game new` to replace it.",
                    game=KINDS[game.kind].name,
                )
            )
        new: Skirmish = begin(user_id).state
        return new
    skirmish = game.state_of(SKIRMISH)
    if user_id not in skirmish.players and not skirmish.squads[1].user and not skirmish.squads[1].units:
        joined: Skirmish = join(skirmish, user_id).state
        return joined
    require_player(game, ctx.actor)
    return skirmish


async def enlist(
    ctx: Context,
    entries: Sequence[ListedUnit],
    *,
    other: bool,
    anew: bool = False,
    sheet: Sheet | None = None,
    name: str = "",
    break_point: int | None = None,
) -> None:
    """Add units to the user's squad, starting or joining the game if that is what it takes."""
    user_id, before = ctx.actor.user_id, await ctx.game()

    def step(game: Game, _dice: Dice) -> Step[list[Unit]]:
        skirmish = seated(game, ctx)
        side = side_named(skirmish, user_id, other=other)
        squad = skirmish.squads[side]
        if anew or not squad.units:
            squad = replace(squad, name=name or squad.name, agreed_break_point=break_point or squad.agreed_break_point)
        return list_steps.add(skirmish.with_squad(side, squad), user_id, side, entries, anew=anew)

    def in_this_game(game: Game, dice: Dice) -> Step[list[Unit]]:
        game.state_of(SKIRMISH)  # It may have been ended since it was read.
        return step(game, dice)

    seated(before, ctx)
    done = None
    if before.kind != SKIRMISH.key:
        with suppress(Unfinished):  # Someone else was a moment quicker, so join theirs.
            done = ctx.note(await ctx.play.start(ctx.actor, SKIRMISH, lambda dice: step(before, dice)))
    started = done is not None
    saved = done or await ctx.record(in_this_game)
    if closed := saved.closed:
        await ctx.show(lambda: closing_card(closed, saved.game))

    def render() -> Card:
        card = added_card(saved.game.state, user_id, saved.result, entries, sheet)
        return card if not started and user_id in before.players else with_opening(card, saved.game, started=started)

    await ctx.show(render)


async def add_or_ask(ctx: Context, cells: Cells, *, other: bool) -> None:
    if "name" in cells and "tv" in cells:
        await enlist(ctx, [read_entry(Typed(cells))], other=other)
    else:
        await open_form(ctx, str(cells.get("type", "model")), other, await ctx.draft(cells) if cells else "")


async def _drafted(ctx: Context, draft: str) -> Cells:
    cells = await ctx.recall(draft) if draft else {}
    if not isinstance(cells, dict):
        raise unknown_control()
    return cells


@action("squad.form", bound_to="none")
async def open_form(ctx: Context, kind: str, other: int, draft: str) -> None:
    if kind not in FORMS:
        raise unknown_control()
    skirmish = seated(await ctx.game(), ctx)
    require_owner(skirmish, side_named(skirmish, ctx.actor.user_id, other=bool(other)), ctx.actor.user_id)
    cells = {"type": kind, **await _drafted(ctx, draft)}
    title = {"model": _("Add a model"), "team": _("Add a team")}.get(kind) or _("Add a vehicle")
    await ctx.ask(lambda: unit_form(title, "squad.add", (kind, int(other), draft), FORMS[kind], cells))


def _answers(ctx: Context) -> Cells:
    return {key: value if isinstance(value, str) else ",".join(value or ()) for key, value in ctx.answers.items()}


@asynccontextmanager
async def _offering_a_retry(ctx: Context, cells: Cells, reopen: str, args: Args) -> AsyncIterator[None]:
    """A refused form can be opened again as it was filled in."""
    try:
        yield
    except Refusal as refusal:
        text, draft = refusal.text, await ctx.draft(cells)
        await ctx.whisper(
            lambda: Card(content=f"⚠️ {text}", rows=[[Button(_("Fix it"), reopen, (*args, draft), "primary")]])
        )


@action("squad.add", bound_to="none")
async def add_from_form(ctx: Context, kind: str, other: int, draft: str) -> None:
    cells = {"type": kind, **await _drafted(ctx, draft), **_answers(ctx)}
    async with _offering_a_retry(ctx, cells, "squad.form", (kind, other)):
        await enlist(ctx, [read_entry(Typed(cells))], other=bool(other))


@action("squad.edit", bound_to="game")
async def open_edit(ctx: Context, unit_id: int, draft: str) -> None:
    skirmish, unit = await listed(ctx, unit_id)
    require_owner(skirmish, skirmish.side_of(unit), ctx.actor.user_id)
    cells = cells_of(unit)
    if "leader" in unit.traits:  # The form has no field of its own for it.
        cells["attributes"] = f"{TRAITS['leader']}, {cells['attributes']}".removesuffix(", ")
    cells |= await _drafted(ctx, draft)
    await ctx.ask(lambda: unit_form(_("Edit a unit"), "squad.edited", (unit_id,), edit_fields(unit), cells))


@action("squad.edited", bound_to="game")
async def edit_from_form(ctx: Context, unit_id: int) -> None:
    cells = _answers(ctx)
    async with _offering_a_retry(ctx, cells, "squad.edit", (unit_id,)):
        await change(ctx, f"#{unit_id}", Setting({**cells, "leader": None}))
