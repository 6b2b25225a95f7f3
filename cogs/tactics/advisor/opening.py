"""The start of an advised game, and its bid."""

from collections.abc import Sequence

from bot.games.tactics.play import advisor
from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.present.advisor.cards import bid_card, bid_question, new_card
from bot.games.tactics.rules.advisor.state import AdvisedGame, Draw, require_no_bid
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.setup import Setup
from bot.present.card import Args
from bot.ui.context import Context
from bot.ui.controls import action


async def own_game(ctx: Context) -> AdvisedGame:
    """The channel's advised game, if it is this user's."""
    return await ctx.own_state(ADVISOR)


async def new_game(
    ctx: Context, setup: Setup, cards: Sequence[GameCard], draw: Draw, confirm: tuple[str, Args] | None
) -> None:
    done = await ctx.start(
        ADVISOR, lambda dice: advisor.start(ctx.actor.user_id, setup, cards, draw, dice), confirm=confirm
    )
    await ctx.show(lambda: new_card(done.game, done.result))


async def ask_bid(ctx: Context) -> None:
    table = await own_game(ctx)
    require_no_bid(table)
    await ctx.show(lambda: bid_question(table))


@action("solo.bid")
async def place_bid(ctx: Context, amount: int) -> None:
    done = await ctx.act(ADVISOR, lambda table, dice: advisor.bid(table, amount, dice))
    await ctx.show(lambda: bid_card(done.game.state, done.result), retire=True)
