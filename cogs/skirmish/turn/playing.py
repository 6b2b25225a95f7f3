"""Playing a turn on from a decision, and the buttons that make one."""

from collections.abc import Callable

from bot.games.skirmish.play import turn_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.secret_orders import read_sent_orders
from bot.games.skirmish.play.turn_log import PLAYED
from bot.games.skirmish.present.turn.digest import details_card, digest_card
from bot.games.skirmish.rules.referee import Decision, RerollAnswer
from bot.play.game import Done, Game, Step
from bot.rules.dice.source import Dice
from bot.ui.context import Context
from bot.ui.controls import action, named_entry
from cogs.skirmish.roll.flow import asks


async def with_orders(ctx: Context, step: Callable[[Game, Dice, turn_steps.Visit], Step[None]]) -> Done[None]:
    """Apply a step that reads both sides' orders."""
    await ctx.own_state(SKIRMISH)
    visit = turn_steps.Visit(ctx.actor.user_id, await read_sent_orders(ctx.store, await ctx.game()), asks(ctx))
    try:
        return await ctx.record(lambda game, dice: step(game, dice, visit), threaded=True)
    except turn_steps.Overtaken:
        return await with_orders(ctx, step)


async def decide(ctx: Context, decision: Decision) -> None:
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
