"""Playing a turn on: the buttons that make a decision, and writing and sending a player's private orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, cast

from bot.errors import UnknownControl
from bot.games.skirmish.ai.planner import Plan
from bot.games.skirmish.play import turn_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.secret_orders import OrdersDraft, open_draft, save_draft
from bot.games.skirmish.play.turn_log import PLAYED
from bot.games.skirmish.present.turn.digest import details_card, digest_card, sent_card
from bot.games.skirmish.present.turn.panels import (
    defaults_card,
    faults_card,
    orders_card,
    orders_form,
    receipt_card,
    rest_card,
    warned_of,
)
from bot.games.skirmish.rules.referee import Decision, RerollAnswer, require_turn
from bot.games.skirmish.rules.squads.finding import by_ref, gone
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.cautions import Caution, cautions
from bot.games.skirmish.rules.turn.defaults import HABITS, Habit
from bot.games.skirmish.rules.turn.needs import ready
from bot.games.skirmish.rules.turn.orders import ASKS, TRIGGERS, Ask, Orders, with_the_rest_watching
from bot.games.skirmish.rules.turn.reading import arranged, read_orders, repeated, with_the_rest, write_orders
from bot.games.skirmish.rules.turn.state import Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.games.skirmish.rules.turn.wording import Meaning
from bot.i18n import Domain
from bot.ui.arguments import integer, one_of, read_or_refuse
from bot.ui.context import Context
from bot.ui.controls import action, named_entry
from bot.ui.forms import Retry, ask_filled, offer_retry
from cogs.skirmish.squad.markers import Side
from cogs.skirmish.turn.posting import posted_for_sure, with_orders

_ = Domain("orders")


async def decide(ctx: Context, decision: Decision) -> None:
    async with posted_for_sure(ctx):
        done = await with_orders(ctx, lambda game, dice, visit: turn_steps.play(game, dice, visit, decision))
        await ctx.show(lambda: digest_card(done.game, done.event, ctx.actor.user_id), retire=_from_a_panel(ctx))


def _from_a_panel(ctx: Context) -> bool:
    """A public card keeps its buttons, for **Details** and **Orders**."""
    return bool((source := ctx.interaction.message) and source.flags.ephemeral)


@action("turn.first")
async def choose_first(ctx: Context, first: bool) -> None:
    await decide(ctx, "first" if first else "second")


@action("turn.pass")
async def pass_turn(ctx: Context) -> None:
    await decide(ctx, "pass")


@action("turn.let_go")
async def let_go(ctx: Context) -> None:
    await decide(ctx, "let-go")


@action("turn.reroll")
async def reroll(ctx: Context, answer: int) -> None:
    await decide(ctx, RerollAnswer(answer))


@action("turn.morale", bound_to="game")
async def test_morale(ctx: Context) -> None:
    """It outlasts saying who is near a leader."""
    await decide(ctx, "morale")


@action("turn.go")
async def carry_on(ctx: Context) -> None:
    await decide(ctx, "go")


@action("turn.details", bound_to="none")
async def show_details(ctx: Context, seq: int, page: int) -> None:
    ctx.shown, event = await named_entry(ctx, None, seq, PLAYED)
    await ctx.update(lambda: details_card(event, page), private=True)


async def draft_for(ctx: Context, side: int, turn: int | None) -> OrdersDraft:
    draft = await open_draft(ctx.store, await ctx.game(), ctx.actor, side)
    require_turn(draft.skirmish, turn or draft.orders.turn)
    return draft


async def _cautions(ctx: Context, draft: OrdersDraft) -> Mapping[int, Caution]:
    return await ctx.compute(cautions, draft.skirmish, draft.orders)


async def _draw(ctx: Context, draft: OrdersDraft, seeing: Unit | None = None) -> None:
    found = await _cautions(ctx, draft)
    await ctx.update(lambda: orders_card(draft, found, seeing=seeing), private=True)


async def show(ctx: Context, side: int) -> None:
    await _draw(ctx, await draft_for(ctx, side, None))


async def _edited(ctx: Context, side: int, turn: int | None, edit: Callable[[OrdersDraft], Orders]) -> OrdersDraft:
    draft = await draft_for(ctx, side, turn)
    orders = await ctx.compute(lambda: arranged(draft.skirmish, SKIRMISH.table(draft.skirmish), edit(draft)))
    return await save_draft(ctx.store, ctx.actor, draft, orders)


async def change(ctx: Context, side: int, turn: int | None, edit: Callable[[OrdersDraft], Orders]) -> None:
    await _draw(ctx, await _edited(ctx, side, turn, edit))


async def suggest(ctx: Context, draft: OrdersDraft, plan: Plan) -> None:
    """Fill the draft from a plan. The player's own defaults stay, and so do the cases in which they are asked."""
    orders = replace(draft.orders, actions=plan.orders.actions, watches=plan.orders.watches)
    await _draw(ctx, await save_draft(ctx.store, ctx.actor, draft, orders, plan.reasons))


async def _send(ctx: Context, draft: OrdersDraft, loose: Sequence[tuple[str, Verb]] = ()) -> None:
    async with posted_for_sure(ctx):
        done = await with_orders(
            ctx, lambda game, dice, visit: turn_steps.send(game, dice, visit, draft.side, draft.orders)
        )
        game, event, user_id = done.game, done.event, ctx.actor.user_id
        await ctx.update(lambda: receipt_card(game.state_of(SKIRMISH), draft, done.result, loose), private=True)
        await ctx.show(lambda: digest_card(game, event, user_id) if event.data["beats"] else sent_card(game, event))


@action("turn.orders", bound_to="game")
async def open_own(ctx: Context) -> None:
    await show(ctx, turn_steps.side_to_play(await ctx.own_state(SKIRMISH), ctx.actor.user_id))


@action("orders.send", bound_to="game")
async def send(ctx: Context, side: Side, turn: int) -> None:
    await send_as_warned(ctx, side, turn, 0)


@action("orders.send_warned", bound_to="game")
async def send_as_warned(ctx: Context, side: Side, turn: int, seen: int) -> None:
    """A warning that the panel did not show, as the game has moved on since, holds the orders for another tap."""
    draft = await draft_for(ctx, side, turn)
    found = await _cautions(ctx, draft)
    if warned_of(draft, found) & ~seen:
        await ctx.update(lambda: orders_card(draft, found, held=True), private=True)
    else:
        await _send(ctx, draft)


@action("orders.first", bound_to="game")
async def put_first(ctx: Context, side: Side, turn: int, *, picked: str) -> None:
    if (unit := by_ref(await ctx.own_state(SKIRMISH), picked)) is None:
        raise gone()
    await change(ctx, side, turn, lambda draft: draft.orders.with_first(unit.id))


@action("orders.back", bound_to="game")
async def back_to_orders(ctx: Context, side: Side, _turn: int) -> None:
    await show(ctx, side)


@action("orders.sight", bound_to="game")
async def shade_sight(ctx: Context, side: Side, turn: int, *, picked: list[str]) -> None:
    draft = await draft_for(ctx, side, turn)
    await _draw(
        ctx, draft, draft.skirmish.unit(read_or_refuse(integer, picked[0].partition(".")[2])) if picked else None
    )


@action("orders.defaults", bound_to="game")
async def open_defaults(ctx: Context, side: Side, turn: int) -> None:
    draft = await draft_for(ctx, side, turn)
    await ctx.update(lambda: defaults_card(draft), private=True)


@action("orders.asks", bound_to="game")
async def set_asks(ctx: Context, side: Side, turn: int, *, picked: list[Annotated[Ask, one_of(ASKS)]]) -> None:
    chosen = tuple(key for key in ASKS if key in picked)
    draft = await _edited(ctx, side, turn, lambda draft: replace(draft.orders, asks=chosen))
    await ctx.update(lambda: defaults_card(draft), private=True)


@action("orders.habits", bound_to="game")
async def set_habits(ctx: Context, side: Side, turn: int, *, picked: list[Annotated[Habit, one_of(HABITS)]]) -> None:
    chosen = tuple(key for key in HABITS if key in picked)
    draft = await _edited(ctx, side, turn, lambda draft: replace(draft.orders, habits=chosen))
    await ctx.update(lambda: defaults_card(draft), private=True)


@action("orders.through", bound_to="game")
async def fire_anyway(ctx: Context, side: Side, turn: int) -> None:
    def edit(draft: OrdersDraft) -> Orders:
        found = cautions(draft.skirmish, draft.orders)
        return draft.orders.through_friends({unit for unit, each in found.items() if each.friend and each.grave})

    await change(ctx, side, turn, edit)


async def open_the_rest(ctx: Context, side: int, turn: int) -> None:
    draft = await draft_for(ctx, side, turn)
    await ctx.update(lambda: rest_card(draft), private=True)


async def _order_the_rest(ctx: Context, side: int, turn: int, meaning: Meaning) -> None:
    def edit(draft: OrdersDraft) -> Orders:
        return with_the_rest(draft.skirmish, SKIRMISH.table(draft.skirmish), side, draft.orders, meaning)

    await change(ctx, side, turn, edit)


@action("orders.rest_to", bound_to="game")
async def move_the_rest(
    ctx: Context, side: Side, turn: int, verb: Annotated[Verb, one_of(VERBS)], *, picked: str
) -> None:
    await _order_the_rest(ctx, side, turn, Meaning(verb, place=picked))


@action("orders.rest", bound_to="game")
async def order_the_rest(ctx: Context, side: Side, turn: int, *, picked: str) -> None:
    if picked in TRIGGERS:
        await _order_the_rest(ctx, side, turn, Meaning(trigger=picked))
    else:
        await _order_the_rest(ctx, side, turn, Meaning(cast(Verb, read_or_refuse(one_of(VERBS), picked))))


@action("orders.watch", bound_to="game")
async def watch_with_the_rest(ctx: Context, side: Side, turn: int) -> None:
    await change(ctx, side, turn, lambda draft: with_the_rest_watching(draft.skirmish, side, draft.orders))


@action("orders.clear", bound_to="game")
async def clear(ctx: Context, side: Side, turn: int) -> None:
    await change(ctx, side, turn, lambda draft: replace(draft.orders, actions=(), watches=()))


@action("orders.again", bound_to="game")
async def as_last_turn(ctx: Context, side: Side, turn: int) -> None:
    def edit(draft: OrdersDraft) -> Orders:
        last = (draft.latest or draft.orders).only_for(ready(draft.skirmish, side))
        return repeated(draft.skirmish, SKIRMISH.table(draft.skirmish), last, turn)

    await change(ctx, side, turn, edit)


@action("orders.form", bound_to="game")
async def open_form(ctx: Context, side: Side, turn: int) -> None:
    draft = await draft_for(ctx, side, turn)
    await ctx.ask(lambda: orders_form(draft, "\n".join(write_orders(draft.skirmish, side, draft.orders))))


@action("orders.edit", bound_to="game")
async def edit_lines(ctx: Context, side: Side, turn: int, typed: str) -> None:
    draft = await draft_for(ctx, side, turn)
    await ask_filled(ctx, lambda: orders_form(draft, ""), typed)


@action("orders.typed", bound_to="game")
async def take_lines(ctx: Context, side: Side, turn: int) -> None:
    """All the lines or none. Refused ones are kept for the player to edit, and a warning holds them for a tap."""
    draft = await draft_for(ctx, side, turn)
    if not isinstance(text := ctx.answers.get("lines"), str):
        raise UnknownControl
    skirmish = draft.skirmish
    read = await ctx.compute(read_orders, skirmish, SKIRMISH.table(skirmish), side, text, draft.orders)
    if read.faults:
        retry = Retry(_.lazy("Edit my lines"), "orders.edit", (side, draft.orders.turn))
        await offer_retry(ctx, retry, lambda: faults_card(read.faults))
        return
    draft = await save_draft(ctx.store, ctx.actor, draft, read.orders)
    found, sending = await _cautions(ctx, draft), ctx.picked_in("then") == "send"
    if sending and not any(each.grave and not (each.routine and unit in read.together) for unit, each in found.items()):
        await _send(ctx, draft, read.loose)
    else:
        await ctx.update(lambda: orders_card(draft, found, held=sending, loose=read.loose), private=True)
