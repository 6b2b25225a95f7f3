"""The controls that correct the board from the player's panel."""

from bot.games.tactics.play import simulator as steps
from bot.games.tactics.play.simulator import BOARD
from bot.games.tactics.present.simulator.fixing import fixing_card, fixing_form
from bot.games.tactics.present.simulator.panel import MORE
from bot.games.tactics.rules.simulator.corrections import Correction, Fix
from bot.games.tactics.rules.simulator.requests import read_square
from bot.games.tactics.rules.simulator.state import Seat
from bot.present.views import describe
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from cogs.tactics.simulator import flow
from cogs.tactics.simulator.panels import show_panel
from cogs.tactics.simulator.reading import read_placed


@action("board.piece")
async def pick_piece(ctx: Context) -> None:
    """The button that opens the corrections, and their menu of pieces."""
    battle = await flow.in_turn(ctx)
    value = ctx.value
    page = flow.whole_number(value.removeprefix(MORE)) if value.startswith(MORE) else 0
    square = read_square(battle.board, value) if value and not page else None
    await show_panel(ctx, lambda: fixing_card(battle, square, page))


@action("board.fix-form")
async def ask(ctx: Context, name: str, square: str = "") -> None:
    await flow.in_turn(ctx)
    if name not in (Fix.PLACE, Fix.MOVE, Fix.POINTS):
        raise unknown_control()
    await ctx.ask(lambda: fixing_form(Fix(name), square))


@action("board.fix")
async def fix(ctx: Context, name: str, square: str = "") -> None:
    """From a button, which names all of the change, or a form, which adds its answers."""
    battle, answers = await flow.in_turn(ctx), ctx.answers
    side = (answers.get("side") or [Seat.PLAYER])[0]
    if name not in tuple(Fix) or side not in tuple(Seat):
        raise unknown_control()
    board, seat = battle.board, Seat(side)
    to = read_square(board, answers["to"]) if "to" in answers else None
    asked = Correction(
        Fix(name),
        read_square(board, square) if square else to,
        to if square else None,
        read_placed(battle, answers["card"], seat) if "card" in answers else None,
        seat,
        flow.whole_number(answers["amount"]) if "amount" in answers else None,
    )
    done = await ctx.act(BOARD, lambda battle, dice: steps.fix(battle, asked))
    after = done.game.state
    await flow.carry_on(ctx, after, lambda: fixing_card(after, to or asked.square, news=describe(done.event)))
