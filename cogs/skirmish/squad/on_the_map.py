"""Putting a whole squad on the map, and moving and shooting from a unit's card."""

from typing import Annotated

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.rolls import AskedTest, Named
from bot.games.skirmish.present.on_the_map import edge_question
from bot.games.skirmish.rules.map.movement import deployment, edge_held, undeployed
from bot.games.skirmish.rules.map.pieces import piece_id
from bot.games.skirmish.rules.map.shots import shot
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.finding import by_ref, gone
from bot.i18n import Domain
from bot.tabletop.play.map_user import shown_table
from bot.tabletop.play.moves import MoveRequest, TypedMove
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.rules.grid import COMPASS, read_direction
from bot.tabletop.rules.naming import REFERENCE
from bot.tabletop.rules.reading import Reader
from bot.ui.arguments import one_of
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.map.moving import PendingMoves, ask_where, attempt
from cogs.skirmish.roll.flow import perform
from cogs.skirmish.squad.markers import Side, listed

_ = Domain("map")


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
    await perform(ctx, AskedTest(Request(test), unit=Named(unit.ref), enemy=Named(enemy.ref)))


async def deploy(ctx: Context, side: int, at: str) -> None:
    game = await ctx.game()
    skirmish, table = game.state_of(SKIRMISH), shown_table(game)[1]
    list_steps.require_owner(skirmish, side, ctx.actor.user_id)
    list_steps.require_units(skirmish.squads[side].units)
    if not undeployed(skirmish, side):
        raise Refusal(_.lazy("That squad is already on the map. `/map move` moves a unit."))
    if not at.strip():
        await ctx.whisper(lambda: edge_question(side, edge_held(skirmish, 1 - side)))
        return
    spots = await ctx.compute(deployment, skirmish, side, read_direction(at) or Reader.of(table).point(at))
    typed_moves = tuple(TypedMove(REFERENCE + piece_id(unit), f"{x:.3f}/{y:.3f}") for unit, (x, y) in spots)
    await attempt(ctx, PendingMoves(MoveRequest(typed_moves, placing=True)))


@action("squad.deploy", bound_to="game")
async def ask_where_to_deploy(ctx: Context) -> None:
    skirmish, user_id = (await ctx.game()).state_of(SKIRMISH), ctx.actor.user_id
    waiting = (side for side in SEATS if skirmish.player(side) == user_id and undeployed(skirmish, side))
    await deploy(ctx, next(waiting, skirmish.side_for(user_id)), "")


@action("squad.deploy_at", bound_to="game")
async def deploy_along(ctx: Context, side: Side, edge: Annotated[str, one_of(COMPASS)]) -> None:
    await deploy(ctx, side, edge)
