"""What takes both players: the turn's numbers, going back to turns by hand, and a rematch."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from bot.games.skirmish.play import turn_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.turn_steps import BY_HAND, REMATCH, RENUMBERED
from bot.games.skirmish.present.turn.digest import digest_card
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.play.consent import require_consent
from bot.play.game import ConsentRequest, Game, Step
from bot.present.card import Args
from bot.present.views import describe, status
from bot.rules.dice.source import Dice
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.requests import on_yes


async def _announce(ctx: Context, step: Callable[[Game], Step[None]], *, retire: bool = False) -> None:
    done = await ctx.record(lambda game, _dice: step(game))
    others = [user for user in done.game.players if user != ctx.actor.user_id]
    await ctx.show(lambda: replace(status(done.game), content=describe(done.event), ping=others), retire=retire)


async def renumber(ctx: Context, key: str, value: int) -> None:
    def asked(game: Game) -> Step[None]:
        step = turn_steps.renumber(game.state_of(SKIRMISH), key, value)
        require_consent(game, ctx.actor, RENUMBERED, step.data)
        return step

    await _announce(ctx, asked)


@on_yes(RENUMBERED)
async def renumber_as_agreed(ctx: Context, request: ConsentRequest) -> None:
    key, value = request.data["key"], request.data["value"]
    await _announce(ctx, lambda game: turn_steps.renumber(game.state, key, value), retire=True)


@action("turn.by_hand", bound_to="game")
async def go_by_hand(ctx: Context) -> None:
    def asked(game: Game) -> Step[None]:
        step = turn_steps.by_hand(game.state_of(SKIRMISH))
        if turn_steps.is_bound(game.state, ctx.actor.user_id):
            require_consent(game, ctx.actor, BY_HAND)
        return step

    await ctx.own_state(SKIRMISH)
    await _announce(ctx, asked, retire=True)


@on_yes(BY_HAND)
async def go_by_hand_as_agreed(ctx: Context, _request: ConsentRequest) -> None:
    await _announce(ctx, lambda game: turn_steps.by_hand(game.state), retire=True)


async def _begin(ctx: Context, step: Callable[[Dice], Step[None]], confirm: tuple[str, Args] | None) -> None:
    done = await ctx.start(SKIRMISH, step, confirm=confirm)
    await ctx.show(lambda: digest_card(done.game, done.event, ctx.actor.user_id))


async def start_scenario(ctx: Context, key: ScenarioKey, opponent: int, *, confirmed: bool) -> None:
    """`opponent` is 0 if anyone may join."""
    users, confirm = (ctx.actor.user_id, opponent or None), ("turn.over", (key, opponent))
    await _begin(ctx, lambda dice: turn_steps.begin_scenario(key, users, dice), None if confirmed else confirm)


@action("turn.over")
async def start_over(ctx: Context, key: ScenarioKey, opponent: Annotated[int, within(0)]) -> None:
    await start_scenario(ctx, key, opponent, confirmed=True)


async def _play_again(ctx: Context) -> None:
    finished: Skirmish = (await ctx.game()).state_of(SKIRMISH)
    await _begin(ctx, lambda dice: turn_steps.rematch(finished, dice), None)


@on_yes(REMATCH)
async def play_again_as_agreed(ctx: Context, _request: ConsentRequest) -> None:
    await _play_again(ctx)


@action("turn.rematch")
async def ask_for_a_rematch(ctx: Context) -> None:
    """Pressing it after the opponent has is a yes."""
    await ctx.own_state(SKIRMISH)
    request = (game := await ctx.game()).request
    if not (request and request.matter == REMATCH and request.asker != ctx.actor.user_id):
        require_consent(game, ctx.actor, REMATCH)
    await _play_again(ctx)
