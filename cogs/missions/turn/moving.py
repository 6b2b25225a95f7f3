"""The controls of the Movement step's panel. They change a private plan, until one plays it."""

from dataclasses import replace
from typing import Annotated, cast, get_args

from bot.errors import UnknownControl
from bot.games.missions.play.move_plans import PROPOSAL, MovePlan, checksum, force_move, read_orders, work_out
from bot.games.missions.present.turn.moving import orders_form, plan_panel
from bot.games.missions.rules.turn.move_orders import MoveOrder, Where
from bot.i18n import Domain, Text, speaking
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.rules.model import MAX_SQUARES, SQUARE
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from cogs.missions.turn.playing import own_battle, play_step, show_privately

_ = Domain("movement")


def _read_order(text: str) -> MoveOrder:
    """An option's value, as an order for no platoon yet."""
    where, number, *across_and_down = text.split()
    spot = [float(each) for each in across_and_down]
    if where not in get_args(Where) or not all(0 <= each <= MAX_SQUARES * SQUARE["cm"] for each in spot):
        raise ValueError(text)
    return MoveOrder(0, cast(Where, where), within(0, 10**9)(number), ((spot[0], spot[1]),) if spot else ())


def _read_heading(text: str) -> int:
    return within(0, 359)(text.partition(" ")[0])


PlatoonId = Annotated[int, within(0, 999)]


async def _plan(ctx: Context, draft: str) -> MovePlan:
    return PROPOSAL if draft == NO_PLAN else await ctx.recall(draft, MovePlan)


async def _own_plan(ctx: Context, draft: str) -> MovePlan:
    """A player's first order takes the place of the whole proposal, so that nothing moves unless they ask."""
    return MovePlan() if draft == NO_PLAN else await ctx.recall(draft, MovePlan)


async def _show(
    ctx: Context, plan: MovePlan, chosen: int, draft: str = "", *, turning: bool = False, notice: Text | str = ""
) -> None:
    table, seat = await own_battle(ctx)
    draft = draft or await ctx.draft(plan)
    await show_privately(ctx, lambda: plan_panel(table, seat, plan, draft, chosen, turning=turning, notice=notice))


async def _order_shown(ctx: Context, plan: MovePlan, chosen: int) -> MoveOrder:
    """The player's own for this platoon, or else the bot's."""
    if (order := plan.order_for(chosen)) or not plan.advised:
        return order or MoveOrder(chosen)
    planned = await ctx.compute(work_out, *await own_battle(ctx), plan)
    return next((each.order for each in planned if each.advised and each.order.platoon == chosen), MoveOrder(chosen))


@action("movement.show")
async def choose_platoon(ctx: Context, draft: str, chosen: PlatoonId) -> None:
    await _show(ctx, await _plan(ctx, draft), chosen, draft)


@action("movement.order")
async def give_order(ctx: Context, draft: str, chosen: PlatoonId, *, picked: Annotated[MoveOrder, _read_order]) -> None:
    plan = await _own_plan(ctx, draft)
    double = (earlier := plan.order_for(chosen)) is not None and earlier.double and picked.where != "stay"
    await _show(ctx, plan.with_orders([replace(picked, platoon=chosen, double=double)]), chosen)


@action("movement.double")
async def change_pace(ctx: Context, draft: str, chosen: PlatoonId) -> None:
    order = await _order_shown(ctx, plan := await _plan(ctx, draft), chosen)
    order = replace(order, double=not order.double)
    if (await own_battle(ctx))[0].tabletop is None and order.where != "somewhere":
        order = replace(order, where="somewhere", number=0)
    await _show(ctx, plan.with_orders([order]), chosen)


@action("movement.turn")
async def swap_menu(ctx: Context, draft: str, chosen: PlatoonId, turning: bool) -> None:
    await _show(ctx, await _plan(ctx, draft), chosen, draft, turning=turning)


@action("movement.face")
async def set_facing(ctx: Context, draft: str, chosen: PlatoonId, *, picked: Annotated[int, _read_heading]) -> None:
    order = await _order_shown(ctx, plan := await _plan(ctx, draft), chosen)
    where = "stay" if order.where == "dig-in" else order.where
    await _show(ctx, plan.with_orders([replace(order, where=where, facing=picked)]), chosen)


@action("movement.advise")
async def advise_or_clear(ctx: Context, draft: str, chosen: PlatoonId, advised: bool) -> None:
    await _show(ctx, replace(await _plan(ctx, draft), advised=True) if advised else MovePlan(), chosen)


@action("movement.form")
async def open_form(ctx: Context, draft: str, chosen: PlatoonId, typed: str = "") -> None:
    table, seat = await own_battle(ctx)
    await ask_filled(ctx, lambda: orders_form(table, seat, draft, chosen), typed)


@action("movement.lines")
async def take_lines(ctx: Context, draft: str, chosen: PlatoonId) -> None:
    (table, seat), plan = await own_battle(ctx), await _own_plan(ctx, draft)
    if not isinstance(text := ctx.answers.get("lines"), str):
        raise UnknownControl
    async with offering_retry(ctx, Retry(_.lazy("Edit my orders"), "movement.form", (draft, chosen))):
        with speaking(ctx.settings.language(private=True)):
            orders = await ctx.compute(read_orders, table, seat, text)
        await _show(ctx, plan.with_orders(orders), orders[-1].platoon)


@action("movement.go")
async def confirm(ctx: Context, draft: str, chosen: PlatoonId, seen: int) -> None:
    (table, seat), plan = await own_battle(ctx), await _plan(ctx, draft)
    move = force_move(await ctx.compute(work_out, table, seat, plan))
    if checksum(move) == seen:
        await play_step(ctx, move)
    else:
        notice = _.lazy("The table has changed, so nothing has moved. This is what your plan would do now:")
        await _show(ctx, plan, chosen, draft, notice=notice)
