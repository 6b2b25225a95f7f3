"""The controls of the shooting step's panels."""

from dataclasses import dataclass, replace
from typing import Annotated

from bot.games.missions.present.turn import shooting
from bot.games.missions.rules.table.shooting import read_numbers
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import fire_plan
from bot.games.missions.rules.turn.fire_plan import Fire, FireOrder, insisting
from bot.games.missions.rules.turn.overruling import NAMES
from bot.games.missions.rules.turn.volleys import Condition
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.ui.arguments import integer
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from cogs.missions.turn.playing import own_battle, play_step, show_privately

_ = Domain("fire")


def _read_choice(value: str) -> tuple[int, int, str]:
    shooter, target, how = value.split(".")
    return integer(shooter), integer(target), how


Choice = Annotated[tuple[int, int, str], _read_choice]
"""A shooter, a target, and `v` for a volley, `b` for a bombardment or `h` to hold fire."""


@dataclass(frozen=True, slots=True)
class _Planning:
    table: MissionTable
    seat: int
    plan: Fire

    def order(self, shooter: int) -> FireOrder:
        if not isinstance(order := self.plan.order_of(shooter), FireOrder):
            raise Stale
        return order

    def with_volley(self, order: FireOrder) -> "_Planning":
        return replace(self, plan=self.plan.with_order(order.shooter, insisting(self.table, self.seat, order)))


async def _planning(ctx: Context, draft: str) -> _Planning:
    table, seat = await own_battle(ctx)
    if not draft.startswith("="):
        return _Planning(table, seat, await ctx.recall(draft, Fire))
    plan = await ctx.compute(fire_plan.proposed, table, seat)
    if shooting.mark_of(plan) != draft:  # A team has been moved on the map since.
        raise Stale
    return _Planning(table, seat, plan)


async def _show(ctx: Context, now: _Planning, shooter: int | None = None, draft: str = "") -> None:
    """The plan, or one platoon's part in it. With no `draft`, it has changed."""
    draft = draft or await ctx.draft(now.plan)
    if shooter is None:
        await show_privately(ctx, lambda: shooting.plan_card(now.table, now.seat, now.plan, draft))
    else:
        await show_privately(ctx, lambda: shooting.platoon_card(now.table, now.seat, now.plan, draft, shooter))


async def _change(ctx: Context, now: _Planning, order: FireOrder) -> None:
    await _show(ctx, await ctx.compute(now.with_volley, order), order.shooter)


async def shoot_by_profiles(ctx: Context, order: FireOrder, *, odds: bool, asking_first: bool) -> None:
    """For `/mission shoot`. What neither a map nor the player has said is asked for in the platoon's panel."""
    table, seat = await own_battle(ctx)
    order = await ctx.compute(insisting, table, seat, order)
    volley = await ctx.compute(fire_plan.worked_out, table, seat, order)
    if odds and volley.ready:
        await show_privately(ctx, lambda: shooting.odds_card(table, seat, order))
    elif asking_first or not volley.ready or ("no-map" in volley.assumed and order.overruled.hit is None):
        await _show(ctx, _Planning(table, seat, Fire((order,), more=True)), order.shooter)
    else:
        await play_step(ctx, Fire((order,), more=True))


@action("volley.plan")
async def show_plan(ctx: Context, draft: str) -> None:
    await _show(ctx, await _planning(ctx, draft), draft=draft)


@action("volley.choose")
async def choose(ctx: Context, draft: str, *, picked: list[Choice]) -> None:
    """With no map, a single volley goes on to its platoon's panel, which asks how the target stands."""
    now = await _planning(ctx, draft)
    plan, on_offer = now.plan, await ctx.compute(fire_plan.proposals, now.table, now.seat)
    for shooter, target, how in picked:
        orders = (each.order for each in on_offer.get(shooter, ()) if each.order.target == target)
        plan = plan.with_order(
            shooter, next((each for each in orders if isinstance(each, FireOrder) == (how == "v")), None)
        )
    asking = now.table.tabletop is None and len(picked) == 1 and picked[0][2] == "v"
    await _show(ctx, replace(now, plan=plan), picked[0][0] if asking else None)


@action("volley.platoon")
async def pick_platoon(ctx: Context, draft: str, *, picked: int) -> None:
    await _show(ctx, await _planning(ctx, draft), picked, draft)


@action("volley.target")
async def pick_target(ctx: Context, draft: str, shooter: int, *, picked: int) -> None:
    now = await _planning(ctx, draft)
    before = now.plan.order_of(shooter)
    await _change(ctx, now, FireOrder(shooter, picked, teams=before.teams if isinstance(before, FireOrder) else ()))


@action("volley.conditions")
async def pick_conditions(ctx: Context, draft: str, shooter: int, *, picked: list[Condition]) -> None:
    now = await _planning(ctx, draft)
    order = now.order(shooter)
    own = (await ctx.compute(fire_plan.cases_of, now.table, now.seat, order))[-1].conditions
    await _change(ctx, now, replace(order, overruled=order.overruled.with_conditions(picked, own)))


@action("volley.teams")
async def pick_teams(ctx: Context, draft: str, shooter: int, *, picked: list[int]) -> None:
    now = await _planning(ctx, draft)
    teams = tuple(each.id for each in now.table.platoon(now.seat, shooter).alive if each.id in picked)
    await _change(ctx, now, replace(now.order(shooter), teams=teams))


@action("volley.hold")
async def hold_fire(ctx: Context, draft: str, shooter: int) -> None:
    now = await _planning(ctx, draft)
    await _show(ctx, replace(now, plan=now.plan.with_order(shooter, None)))


@action("volley.numbers")
async def ask_numbers(ctx: Context, draft: str, shooter: int, typed: str = "") -> None:
    now = await _planning(ctx, draft)
    await ask_filled(
        ctx, lambda: shooting.numbers_form(now.table, now.seat, now.order(shooter), (draft, shooter)), typed
    )


@action("volley.numbered")
async def take_numbers(ctx: Context, draft: str, shooter: int) -> None:
    now = await _planning(ctx, draft)
    order = now.order(shooter)
    async with offering_retry(ctx, Retry(_.lazy("Change numbers"), "volley.numbers", (draft, shooter))):
        numbers = read_numbers({key: str(ctx.answers.get(key, "")) for key in NAMES})
        await _change(ctx, now, replace(order, overruled=order.overruled.with_numbers(numbers)))


@action("volley.now")
async def fire_one(ctx: Context, draft: str, shooter: int) -> None:
    """The rest of a plan stays as its player left it. One that the command began holds only this volley."""
    now = await _planning(ctx, draft)
    edited = not draft.startswith("=") and bool(now.plan.orders[1:] or not now.plan.more)
    await play_step(ctx, Fire((now.order(shooter),), more=True), panel=not edited)
    if edited:
        table, seat = await own_battle(ctx)
        await _show(ctx, _Planning(table, seat, await ctx.compute(now.plan.left_after, table, seat, shooter)))


@action("volley.fire")
async def fire_all(ctx: Context, draft: str) -> None:
    await play_step(ctx, (await _planning(ctx, draft)).plan)
