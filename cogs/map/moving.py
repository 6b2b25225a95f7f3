"""Moving and placing: at once, by taps, from a form, or as a private try that is then committed."""

import asyncio
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from bot.errors import UnknownControl
from bot.i18n import Domain, Text
from bot.play.changes import advance
from bot.play.game import Game, Step
from bot.present.card import Card
from bot.present.paging import turned
from bot.present.views import objection_lines
from bot.rules.dice.source import Dice
from bot.tabletop.play.kind import Illegal
from bot.tabletop.play.map_user import Changed, MapUser, NotYours, shown_table
from bot.tabletop.play.moves import (
    MoveRequest,
    PlanChanged,
    TypedMove,
    move_step,
    paths_of,
    read_lines,
    read_moves,
    tried_step,
)
from bot.tabletop.present import panels
from bot.tabletop.present.cards import NO_PLAN, changed_card
from bot.tabletop.rules.naming import groups, members, reference
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry

_ = Domain("map")

_QUICK_MOVES, _QUICK_PIECES = 5, 10
"""More lines than these, or lines that could move more pieces, are worked out off the event loop."""


def _stride(text: str) -> float:
    if not 0 < (value := float(text)) < 1000:
        raise ValueError(text)
    return value


Stride = Annotated[float, _stride]


@dataclass(frozen=True, slots=True)
class PendingMoves:
    request: MoveRequest
    trying: bool = False
    shown: list[Any] | None = None
    """The `paths_of` its moves when the player last saw them."""


async def _pending(ctx: Context, draft: str) -> PendingMoves:
    return PendingMoves(MoveRequest(), trying=True) if draft == NO_PLAN else await ctx.recall(draft, PendingMoves)


async def map_user_of(ctx: Context, *, joining: bool = False) -> MapUser:
    return MapUser.at(await ctx.game(), ctx.actor, joining=joining)


async def attempt(ctx: Context, pending: PendingMoves, draft: str | None = None) -> None:
    """Try or commit moves, or ask what stands in their way. `draft` is that of the button which sent them."""
    try:
        await (_try(ctx, pending.request) if pending.trying else _commit(ctx, pending, draft))
    except PlanChanged:
        notice = _.lazy(
            "The table has changed since you tried this, so nothing has moved. This is what it would do now:"
        )
        await _try(ctx, pending.request, notice=notice)
    except NotYours as refusal:
        name, asked = await ctx.draft(pending), refusal
        await ctx.whisper(lambda: panels.correction_question(asked, "map.retry", (name, "correct")))
    except Illegal as refusal:
        name, illegal, table = await ctx.draft(pending), refusal, shown_table(await ctx.game())[1]
        await ctx.whisper(lambda: panels.illegal_question(table, illegal, name))


async def _commit(ctx: Context, pending: PendingMoves, draft: str | None) -> None:
    def step(game: Game, dice: Dice) -> Step[Changed]:
        return move_step(game, ctx.actor, pending.request, dice, pending.shown)

    if pending.request.if_illegal == "insist":
        ctx.actor = replace(ctx.actor, insists=True)
    lines, table = len(pending.request.typed_moves), shown_table(await ctx.game())[1]
    many = lines > _QUICK_MOVES or any(lines * len(each.pieces) > _QUICK_PIECES for each in groups(table.pieces))
    done = await ctx.record(step, draft and f"map:{draft}", threaded=many)
    await ctx.show(lambda: changed_card(done), retire=bool(draft))


async def _try(ctx: Context, request: MoveRequest, page: int = 0, notice: Text | str = "") -> None:
    game = await ctx.game()
    map_user = MapUser.at(game, ctx.actor, joining=request.placing)
    if not request.typed_moves:
        await ctx.update(lambda: panels.plan_panel(map_user, NO_PLAN, page, None), private=True)
        return
    async with ctx.heavy():
        moves = await asyncio.to_thread(read_moves, map_user, request)
        step = await asyncio.to_thread(tried_step, game, map_user, request, moves)
    tried = advance(game, ctx.actor, step)
    draft = await ctx.draft(PendingMoves(request, True, paths_of(moves)))

    def panel() -> Card:
        return panels.plan_panel(map_user, draft, page, tried, f"{notice}\n{objection_lines(step.objections)}".strip())

    await ctx.update(panel, private=True)


@action("map.retry", bound_to="game")
async def retry(ctx: Context, draft: str, how: Literal["correct", "nearest", "insist"]) -> None:
    pending = await ctx.recall(draft, PendingMoves)
    request = (
        replace(pending.request, correcting=True) if how == "correct" else replace(pending.request, if_illegal=how)
    )
    await attempt(ctx, replace(pending, request=request), draft)


@action("map.commit", bound_to="game")
async def commit(ctx: Context, draft: str) -> None:
    await attempt(ctx, replace(await ctx.recall(draft, PendingMoves), trying=False), draft)


@action("map.panel", bound_to="game")
async def open_panel(ctx: Context, draft: str) -> None:
    await attempt(ctx, await _pending(ctx, draft))


async def ask_where(ctx: Context, draft: str, piece: str, stride: float | None = None) -> None:
    game = await ctx.game()
    map_user = MapUser.at(game, ctx.actor)
    thing = map_user.find(piece, riding=True)
    await ctx.update(lambda: panels.destination_panel(map_user, game, draft, thing, stride), private=True)


@action("map.piece", bound_to="game")
async def pick_piece(ctx: Context, draft: str, *, picked: str) -> None:
    if turn := turned(picked):
        await _try(ctx, (await _pending(ctx, draft)).request, turn[0])
    else:
        await ask_where(ctx, draft, picked)


@action("map.stride", bound_to="game")
async def pick_stride(ctx: Context, draft: str, piece: str, *, picked: Stride) -> None:
    await ask_where(ctx, draft, piece, picked)


@action("map.go", bound_to="game")
async def pick_destination(
    ctx: Context, draft: str, piece: str, stride: Stride, how: Literal["toward", "into", "way"], *, picked: str
) -> None:
    to = {"toward": f"{stride:g} toward {picked}", "into": picked, "way": f"{stride:g} {picked}"}[how]
    await _extend(ctx, await _pending(ctx, draft), (TypedMove(piece, to),))


async def _extend(ctx: Context, pending: PendingMoves, typed_moves: tuple[TypedMove, ...]) -> None:
    """A piece that is sent somewhere a second time goes there instead."""
    map_user = await map_user_of(ctx)
    again = {reference(map_user.find(line.piece, riding=True)) for line in typed_moves}
    earlier = [
        line for line in pending.request.typed_moves if reference(map_user.find(line.piece, riding=True)) not in again
    ]
    await attempt(ctx, PendingMoves(replace(pending.request, typed_moves=(*earlier, *typed_moves)), trying=True))


@action("map.form", bound_to="game")
async def open_form(ctx: Context, draft: str, placing: bool) -> None:
    map_user, pending = await map_user_of(ctx, joining=placing), await _pending(ctx, draft)
    planned = {
        piece.id for line in pending.request.typed_moves for piece in members(map_user.find(line.piece, riding=True))
    }
    text = panels.blank_lines(map_user, placing=placing, skipping=planned)
    await ctx.ask(lambda: panels.lines_form(draft, text, placing=placing))


async def ask_what_to_place(ctx: Context, request: MoveRequest, piece: str, at: str) -> None:
    """Open the form with what was typed so far. The request says what kind of pieces its new names are."""
    map_user = await map_user_of(ctx, joining=True)
    thing = map_user.finder(map_user.unplaced()).exactly(piece)
    text = f"{thing.name if thing else piece}: {at}" if piece or at else panels.blank_lines(map_user, placing=True)
    draft = NO_PLAN if request == MoveRequest(placing=True) else await ctx.draft(PendingMoves(request))
    await ctx.ask(lambda: panels.lines_form(draft, text, placing=True))


@action("map.lines", bound_to="game")
async def take_lines(ctx: Context, draft: str, placing: bool) -> None:
    map_user, pending = await map_user_of(ctx, joining=placing), await _pending(ctx, draft)
    if not isinstance(text := ctx.answers.get("lines"), str):
        raise UnknownControl
    again = Retry(_.lazy("Edit my lines"), "map.edit", (draft, int(placing)))
    async with offering_retry(ctx, again, _.lazy("Nothing has changed.")):
        typed_moves = read_lines(map_user, text)
        if pending.request.typed_moves and not placing:
            await _extend(ctx, pending, typed_moves)
        else:
            request = replace(pending.request, typed_moves=typed_moves, placing=placing)
            await attempt(ctx, PendingMoves(request, trying=ctx.answers.get("when") == ["try"]))


@action("map.edit", bound_to="game")
async def edit_lines(ctx: Context, draft: str, placing: bool, typed: str) -> None:
    await ask_filled(ctx, lambda: panels.lines_form(draft, "", placing=placing), typed)
