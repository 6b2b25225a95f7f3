"""Moving and shooting from a unit's card."""

from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.orders import Named, Order
from bot.games.skirmish.rules.map.pieces import piece_id
from bot.games.skirmish.rules.map.shots import shot
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.finding import by_ref, gone
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.rules.naming import REFERENCE
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.map.moving import ask_where
from cogs.skirmish.roll.flow import perform
from cogs.skirmish.squad.markers import listed


@action("squad.move", bound_to="game")
async def move_unit(ctx: Context, unit_id: int) -> None:
    _skirmish, unit = await listed(ctx, unit_id)
    await ask_where(ctx, NO_PLAN, REFERENCE + piece_id(unit))


@action("squad.shoot", bound_to="game")
async def shoot(ctx: Context, unit_id: int, *, picked: str) -> None:
    """With a friend in the line of fire it rolls the aim test, whose card leads on to the shot."""
    skirmish, unit = await listed(ctx, unit_id)
    list_steps.require_owner(skirmish, skirmish.side_of(unit), ctx.actor.user_id)
    if (enemy := by_ref(skirmish, picked)) is None:
        raise gone()
    fired = shot(skirmish, unit, enemy)
    test = "aim" if fired and fired.possible and fired.sight.friends else "hit"
    await perform(ctx, Order(Request(test), unit=Named(unit.ref), enemy=Named(enemy.ref)))
