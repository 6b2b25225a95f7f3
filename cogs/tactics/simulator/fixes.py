"""The controls that correct the board from the player's panel."""

from typing import Literal

from bot.games.tactics.play import simulator
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.simulator.fixing import fixing_card, fixing_form
from bot.games.tactics.rules.simulator.corrections import Correction, Fix
from bot.games.tactics.rules.simulator.reading import read_placed
from bot.games.tactics.rules.simulator.requests import read_place, read_square
from bot.games.tactics.rules.simulator.state import BoardSeat
from bot.integers import read_count
from bot.present.paging import turned
from bot.present.views import describe
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.tactics.simulator import flow
from cogs.tactics.simulator.panels import show_panel


@action("board.piece")
async def pick_piece(ctx: Context, *, picked: str = "") -> None:
    """The button that opens the corrections, and their menu of pieces."""
    battle = await flow.in_turn(ctx)
    page, _context = turned(picked) or (0, ())
    square = read_place(battle.board, picked) if picked and not page else None
    await show_panel(ctx, lambda: fixing_card(battle, square, page))


@action("board.fix-form")
async def ask(ctx: Context, name: Literal[Fix.PLACE, Fix.MOVE, Fix.POINTS], square: str = "") -> None:
    await flow.in_turn(ctx)
    await ctx.ask(lambda: fixing_form(name, square))


@action("board.fix")
async def fix(ctx: Context, name: Fix, square: str = "") -> None:
    """A button's id holds the whole correction. A form's answers complete it."""
    battle, answers = await flow.in_turn(ctx), ctx.answers
    board, seat = battle.board, BoardSeat.AI if BoardSeat.AI in answers.get("side", ()) else BoardSeat.PLAYER
    to = read_square(board, answers["to"]) if "to" in answers else None
    asked = Correction(
        name,
        read_place(board, square) if square else to,
        to if square else None,
        read_placed(battle, answers["card"], seat) if "card" in answers else None,
        seat,
        read_count(answers["amount"]) if "amount" in answers else None,
    )
    done = await ctx.act(SIMULATOR, lambda battle, dice: simulator.fix(battle, asked))
    after = done.game.state
    await flow.carry_on(ctx, after, lambda: fixing_card(after, to or asked.square, news=describe(done.event)))
