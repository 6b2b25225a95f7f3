"""The controls that test a squad's morale, and say who is near a leader."""

from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.follow_ups import waiting_morale_test
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.rolls import AskedTest, Named
from bot.games.skirmish.play.squad_rolls import has_rerolls, squad_morale, to_test
from bot.games.skirmish.present.squads.status import leaders_card, morale_card
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.store import history
from bot.ui.context import Answered, Context
from bot.ui.controls import action
from cogs.skirmish.roll.flow import asks, perform, show_again
from cogs.skirmish.squad.markers import Side
from cogs.skirmish.turn.playing import decide

_CHOICE_WITHIN = 100
"""How many of the log's last entries are searched for a test that waits for a re-roll."""


async def _untested(ctx: Context, side: int) -> list[Unit]:
    """The units still to test. A re-roll that waits, or a kept turn's own test, answers instead."""
    game = await ctx.game()
    units = to_test(game.state_of(SKIRMISH), ctx.actor.user_id, side)
    if is_kept(game.state):
        await decide(ctx, "morale")
        await ctx.show_what_is_owed()
        raise Answered
    recent = await history.recent(ctx.store.database, game.id, game.seq, _CHOICE_WITHIN)
    if waiting := waiting_morale_test(recent, units):
        await show_again(ctx, game.id, waiting)
    return units


async def _test_together(ctx: Context, side: int, *, ask: bool) -> None:
    done = await ctx.act(SKIRMISH, lambda state, dice: squad_morale(state, ctx.actor.user_id, side, dice, ask=ask))
    await ctx.show(lambda: morale_card(done.game.state, done.result, done.event))


@action("squad.morale", bound_to="game")
async def test_morale(ctx: Context, side: Side) -> None:
    units, skirmish = await _untested(ctx, side), (await ctx.game()).state_of(SKIRMISH)
    if asks(ctx) and all(has_rerolls(skirmish, unit) for unit in units):
        await test_one(ctx, side)
    else:
        await _test_together(ctx, side, ask=asks(ctx))


@action("squad.morale_one", bound_to="game")
async def test_one(ctx: Context, side: Side) -> None:
    game = await ctx.game()
    unit = (await _untested(ctx, side))[0]
    await perform(ctx, AskedTest(Request("morale"), unit=Named(unit.ref)), once=f"squad.morale:{game.id}:{game.seq}")


@action("squad.morale_rest", bound_to="game")
async def test_the_rest(ctx: Context, side: Side) -> None:
    await _untested(ctx, side)
    await _test_together(ctx, side, ask=False)


@action("squad.leaders", bound_to="game")
async def ask_who_is_near(ctx: Context, side: Side) -> None:
    skirmish = (await ctx.game()).state_of(SKIRMISH)
    list_steps.require_owner(skirmish, side, ctx.actor.user_id)
    await ctx.whisper(lambda: leaders_card(skirmish, side))


@action("squad.near", bound_to="game")
async def set_near(ctx: Context, side: Side, *, picked: list[str]) -> None:
    done = await ctx.act(SKIRMISH, lambda state, _dice: list_steps.set_near(state, ctx.actor.user_id, side, picked))
    await ctx.update(lambda: leaders_card(done.game.state, side), private=True)
