"""Playing a turn on: the buttons that make a decision, and writing and sending a player's private orders."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from bot.errors import UnknownControl
from bot.games.skirmish.play import turn_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.secret_orders import OrdersDraft, open_draft, save_draft
from bot.games.skirmish.play.turn_log import PLAYED
from bot.games.skirmish.present.turn.digest import details_card, digest_card, sent_card
from bot.games.skirmish.present.turn.panels import faults_card, orders_card, orders_form, receipt_card
from bot.games.skirmish.rules.referee import Decision, RerollAnswer, require_turn
from bot.games.skirmish.rules.squads.finding import by_ref, gone
from bot.games.skirmish.rules.turn.needs import ready
from bot.games.skirmish.rules.turn.orders import ASKS, Ask, Orders, hindrances, with_the_rest_watching
from bot.games.skirmish.rules.turn.reading import read_orders, repeated, write_orders
from bot.i18n import Domain
from bot.ui.arguments import one_of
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


async def _draft(ctx: Context, side: int, turn: int | None) -> OrdersDraft:
    draft = await open_draft(ctx.store, await ctx.game(), ctx.actor, side)
    require_turn(draft.skirmish, turn or draft.orders.turn)
    return draft


async def _draw(ctx: Context, draft: OrdersDraft) -> None:
    found = await ctx.compute(hindrances, draft.skirmish, draft.orders)
    await ctx.update(lambda: orders_card(draft, found), private=True)


async def show(ctx: Context, side: int) -> None:
    await _draw(ctx, await _draft(ctx, side, None))


async def change(ctx: Context, side: int, turn: int | None, edit: Callable[[OrdersDraft], Orders]) -> None:
    draft = await _draft(ctx, side, turn)
    await _draw(ctx, await save_draft(ctx.store, ctx.actor, draft, edit(draft)))


async def _send(ctx: Context, draft: OrdersDraft) -> None:
    async with posted_for_sure(ctx):
        done = await with_orders(
            ctx, lambda game, dice, visit: turn_steps.send(game, dice, visit, draft.side, draft.orders)
        )
        game, event, user_id = done.game, done.event, ctx.actor.user_id
        await ctx.update(lambda: receipt_card(done.result.values()), private=True)
        await ctx.show(lambda: digest_card(game, event, user_id) if event.data["beats"] else sent_card(game, event))


@action("turn.orders", bound_to="game")
async def open_own(ctx: Context) -> None:
    await show(ctx, turn_steps.side_to_play(await ctx.own_state(SKIRMISH), ctx.actor.user_id))


@action("orders.send", bound_to="game")
async def send(ctx: Context, side: Side, turn: int) -> None:
    await _send(ctx, await _draft(ctx, side, turn))


@action("orders.first", bound_to="game")
async def put_first(ctx: Context, side: Side, turn: int, *, picked: str) -> None:
    if (unit := by_ref(await ctx.own_state(SKIRMISH), picked)) is None:
        raise gone()
    await change(ctx, side, turn, lambda draft: draft.orders.with_first(unit.id))


@action("orders.asks", bound_to="game")
async def set_asks(ctx: Context, side: Side, turn: int, *, picked: list[Annotated[Ask, one_of(ASKS)]]) -> None:
    await change(ctx, side, turn, lambda draft: replace(draft.orders, asks=tuple(key for key in ASKS if key in picked)))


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
    draft = await _draft(ctx, side, turn)
    await ctx.ask(lambda: orders_form(draft, "\n".join(write_orders(draft.skirmish, side, draft.orders))))


@action("orders.edit", bound_to="game")
async def edit_lines(ctx: Context, side: Side, turn: int, typed: str) -> None:
    draft = await _draft(ctx, side, turn)
    await ask_filled(ctx, lambda: orders_form(draft, ""), typed)


@action("orders.typed", bound_to="game")
async def take_lines(ctx: Context, side: Side, turn: int) -> None:
    """All the lines or none. Refused ones are kept for the player to edit."""
    draft = await _draft(ctx, side, turn)
    if not isinstance(text := ctx.answers.get("lines"), str):
        raise UnknownControl
    skirmish = draft.skirmish
    orders, faults = await ctx.compute(read_orders, skirmish, SKIRMISH.table(skirmish), side, text, draft.orders)
    if faults:
        retry = Retry(_.lazy("Edit my lines"), "orders.edit", (side, draft.orders.turn))
        await offer_retry(ctx, retry, lambda: faults_card(faults))
        return
    draft = await save_draft(ctx.store, ctx.actor, draft, orders)
    await (_send if ctx.picked_in("then") == "send" else _draw)(ctx, draft)
