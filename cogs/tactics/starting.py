"""Starting a solo game with the advisor or the simulator."""

from pydantic import TypeAdapter

from bot.games.tactics.play.new_game import NewGame, setup_and_cards
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.tactics.advisor.opening import new_game
from cogs.tactics.simulator.flow import new_battle

_REQUEST = TypeAdapter(NewGame)


async def begin(ctx: Context, request: NewGame, *, confirmed: bool = False) -> None:
    async with ctx.heavy(brief=True):  # It reads and checks a whole card list.
        setup, cards = await setup_and_cards(ctx.store, ctx.actor.user_id, request)
    confirm = None
    if not confirmed:
        running = (await ctx.game()).running
        draft = await ctx.draft(_REQUEST.dump_python(request, mode="json")) if running else ""
        confirm = ("solo.over", (draft,))
    if request.on_board:
        await new_battle(ctx, setup, cards, confirm)
    else:
        await new_game(ctx, setup, cards, request.draw, confirm)


@action("solo.over", bound_to="game")
async def start_over(ctx: Context, draft: str) -> None:
    await begin(ctx, _REQUEST.validate_python(await ctx.recall(draft)), confirmed=True)
