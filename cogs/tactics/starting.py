"""Starting a solo game with the advisor or the simulator."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.games.tactics.play.new_game import NewGame, again, for_scenario, setup_and_cards
from bot.games.tactics.play.record import record_of
from bot.games.tactics.present.record import record_card
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Setup
from bot.play.actions import require_player
from bot.play.channels import Stale
from bot.present.card import Args
from bot.ui.arguments import one_of
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.tactics.advisor import new_game
from cogs.tactics.simulator import new_battle

ScenarioKey = Annotated[str, one_of(SCENARIOS)]


async def begin(ctx: Context, request: NewGame, *, confirmed: bool = False) -> None:
    async with ctx.heavy(brief=True):  # It reads and checks a whole card list.
        setup, cards = await setup_and_cards(ctx.store, ctx.actor.user_id, request)
    confirm = None
    if not confirmed:
        running = (await ctx.game()).running
        draft = await ctx.draft(request) if running else ""
        confirm = ("solo.over", (draft,))
    await _start(ctx, replace(request, setup=setup), cards, confirm)


async def _start(ctx: Context, request: NewGame, cards: Sequence[GameCard], confirm: tuple[str, Args] | None) -> None:
    if request.on_board:
        await new_battle(ctx, request.setup, cards, confirm)
    else:
        await new_game(ctx, request.setup, cards, request.draw, confirm)


@action("solo.over", bound_to="game")
async def start_over(ctx: Context, draft: str) -> None:
    await begin(ctx, await ctx.recall(draft, NewGame), confirmed=True)


@action("solo.again", bound_to="game")
async def play_again(ctx: Context, scenario: ScenarioKey = "") -> None:
    game = await ctx.game()
    require_player(game, ctx.actor)
    if game.running:  # Its result has been undone.
        raise Stale
    await _start(ctx, *again(game, scenario), None)


@action("solo.scenario", bound_to="none")
async def pick_scenario(ctx: Context, *, picked: ScenarioKey) -> None:
    await begin(ctx, NewGame(for_scenario(Setup(), picked), on_board=True))


@action("solo.record", bound_to="none")
async def show_record(ctx: Context) -> None:
    record = await record_of(ctx.store, ctx.actor.user_id)
    await ctx.whisper(lambda: record_card(record))
