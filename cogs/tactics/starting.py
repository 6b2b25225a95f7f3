"""Starting a solo game, in either mode, and the bid."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.tactics.play import advisor
from bot.games.tactics.play.advisor import SOLO
from bot.games.tactics.play.card_lists import own_cards
from bot.games.tactics.present.advisor.cards import bid_card, bid_question, new_card
from bot.games.tactics.rules.advisor.state import AdvisedGame, Draw, require_no_bid
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.lookup import leave_out, sides_with_units
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.starter import STARTER
from bot.games.tactics.rules.terms import SIDES
from bot.i18n import Domain
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.tactics.simulator import commands as board

_ = Domain("solo")


@dataclass(frozen=True, slots=True)
class Request:
    """What `/solo new` was asked for. It waits in a draft while the player confirms."""

    setup: Setup
    on_board: bool = False
    draw: Draw = Draw.BOT
    starter: bool = False
    without: str = ""


_REQUEST = TypeAdapter(Request)


async def begin(ctx: Context, request: Request, *, confirmed: bool = False) -> None:
    if request.on_board and request.draw is not Draw.BOT:
        raise Refusal(_.lazy("On a board in chat I draw the AI's cards myself. Leave out the deck option."))
    if not any(request.setup.counts.mirrored[:4]):
        raise Refusal(_.lazy("A deck needs at least one infantry, artillery, tank or transport card."))
    listed = None if request.starter else await own_cards(ctx.store, ctx.actor.user_id)
    cards = leave_out(listed or STARTER, request.without)
    setup = _with_side(request.setup, sides_with_units(cards))
    confirm = None
    if not confirmed:
        running = (await ctx.game()).running
        draft = await ctx.draft(_REQUEST.dump_python(request, mode="json")) if running else ""
        confirm = ("solo.over", (draft,))
    if request.on_board:
        await board.new_battle(ctx, setup, cards, confirm)
        return
    done = await ctx.start(
        SOLO, lambda dice: advisor.start(ctx.actor.user_id, setup, cards, request.draw, dice), confirm=confirm
    )
    await ctx.show(lambda: new_card(done.game, done.result))


def _with_side(setup: Setup, playable: list[Side]) -> Setup:
    """A list that has only one side's units settles who plays what."""
    if not playable:
        raise Refusal(_.lazy("That leaves the AI no units. Leave out fewer cards, or add some with `/solo cards`."))
    if setup.side and setup.side.other not in playable:
        raise Refusal(
            _.lazy(
                "The list has no units for the AI's side ({side}). Swap sides, or add some with `/solo cards`.",
                side=SIDES[setup.side.other],
            )
        )
    return replace(setup, side=playable[0].other) if len(playable) == 1 else setup


@action("solo.over", bound_to="game")
async def start_over(ctx: Context, draft: str) -> None:
    await begin(ctx, _REQUEST.validate_python(await ctx.recall(draft)), confirmed=True)


async def own_table(ctx: Context) -> AdvisedGame:
    """The channel's table game, if it is this user's."""
    return await ctx.own_state(SOLO)


async def ask_bid(ctx: Context) -> None:
    table = await own_table(ctx)
    require_no_bid(table)
    await ctx.show(lambda: bid_question(table))


@action("solo.bid")
async def place_bid(ctx: Context, amount: int) -> None:
    done = await ctx.act(SOLO, lambda table, dice: advisor.bid(table, amount, dice))
    await ctx.show(lambda: bid_card(done.game.state, done.result), retire=True)
