"""Playing against the bot: starting a game, its answer to what is not a move, its reasons, and a stand-in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, cast

from bot.bots import Level
from bot.errors import UNREADABLE, UnknownControl
from bot.games.skirmish.play import bot_steps, turn_steps
from bot.games.skirmish.play.bot_seat import bot_side, level_at
from bot.games.skirmish.play.bot_steps import STAND_IN
from bot.games.skirmish.play.bot_turn import explained_in
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.turn_log import PLAYED
from bot.games.skirmish.present import seats
from bot.games.skirmish.present.seats import OWN_SQUADS
from bot.games.skirmish.present.turn.digest import digest_card
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.play.channels import Stale
from bot.play.consent import require_consent
from bot.play.game import ConsentRequest, Done, Step
from bot.present.card import Card
from bot.present.views import describe, status
from bot.rules.dice.source import Dice
from bot.ui.arguments import one_of, read_or_refuse, within
from bot.ui.context import FOLLOW_UPS, Context
from bot.ui.controls import action, named_entry
from bot.ui.requests import on_yes
from cogs.skirmish.squad.markers import Side
from cogs.skirmish.turn.posting import posted_for_sure, store_run

GameKey = Annotated[str, one_of([*SCENARIOS, OWN_SQUADS])]


async def _begin(ctx: Context, step: Callable[[Dice], Step[None]], again: tuple[str | int, ...] | None) -> Done[None]:
    """`again` has the arguments for the question of ending a running game. One just begun goes without a word."""
    game = await ctx.game()
    if game.kind == SKIRMISH.key and game.seq == 1 and bot_steps.is_untouched(game.state, ctx.actor.user_id):
        again = None
    return await ctx.start(SKIRMISH, step, confirm=("bot.over", again) if again else None)


async def start(ctx: Context, level: Level, key: str, side: int = 0, *, confirmed: bool = False) -> None:
    """`key` is a scenario's, or `OWN_SQUADS`."""
    user_id, again = ctx.actor.user_id, None if confirmed else (level, key, side)
    if key == OWN_SQUADS:
        done = await _begin(ctx, lambda _dice: bot_steps.begin_with_own_squads(user_id, level), again)
        await ctx.show(lambda: status(done.game))
        return
    scenario = cast(ScenarioKey, key)
    done = await _begin(ctx, lambda dice: bot_steps.begin_against(scenario, user_id, side, level, dice), again)
    await ctx.show(lambda: seats.with_introduction(digest_card(done.game, done.event, user_id), done.game.state, side))


async def start_any(ctx: Context, level: Level) -> None:
    """The bot joins a skirmish in which this user has a squad and no opponent. Otherwise it starts the first game."""
    game, user_id = await ctx.game(), ctx.actor.user_id
    if game.kind == SKIRMISH.key and bot_steps.may_invite(game.state, user_id) and game.state.squads[0].units:
        await invite(ctx, level)
    else:
        await start(ctx, level, bot_steps.FIRST_GAME)


@action("bot.invite", bound_to="game")
async def invite(ctx: Context, level: Level = bot_steps.USUAL_LEVEL) -> None:
    done = await ctx.act(SKIRMISH, lambda state, _dice: bot_steps.invite(state, ctx.actor.user_id, level))
    await ctx.show(lambda: _seated_card(done))


def _seated_card(done: Done[None]) -> Card:
    """It leaves the position to the digest, if the bot is about to play."""
    card = Card() if turn_steps.bot_owes_play(done.game) else status(done.game)
    return replace(card, content=describe(done.event))


@action("bot.over")
async def start_over(ctx: Context, level: Level, key: GameKey, side: Side) -> None:
    await start(ctx, level, key, side, confirmed=True)


async def _against_it(ctx: Context) -> tuple[Skirmish, int]:
    """The user's game against the bot, and the bot's side."""
    skirmish = await ctx.own_state(SKIRMISH)
    if (side := bot_side(skirmish)) is None:
        raise Stale
    return skirmish, side


@action("bot.swap", bound_to="game")
async def change_sides(ctx: Context) -> None:
    skirmish, side = await _against_it(ctx)
    if not (key := round_of(skirmish).scenario):
        raise Stale
    await start(ctx, level_at(skirmish, side), key, side)


@action("bot.games", bound_to="game")
async def offer_games(ctx: Context) -> None:
    await offer_at_level(ctx, level_at(*await _against_it(ctx)))


@action("bot.level", bound_to="none")
async def offer_at_level(ctx: Context, level: Level) -> None:
    await ctx.update(lambda: seats.games_card(level), private=True)


@action("bot.play", bound_to="none")
async def play_picked(ctx: Context, level: Level, *, picked: GameKey) -> None:
    await start(ctx, level, picked)


@action("bot.squad", bound_to="game")
async def pick_squad(ctx: Context, side: Side, *, picked: str) -> None:
    typed, _dot, place = picked.removeprefix(f"{side}.").partition(".")
    key, which = cast(ScenarioKey, read_or_refuse(one_of(SCENARIOS), typed)), read_or_refuse(within(0, 1), place)
    done = await ctx.act(
        SKIRMISH, lambda state, _dice: bot_steps.take_ready_squad(state, ctx.actor.user_id, side, key, which)
    )
    await ctx.update(lambda: status(done.game), private=False)


@action("bot.why", bound_to="none")
async def show_reasons(ctx: Context, seq: int) -> None:
    game, event = await named_entry(ctx, None, seq, PLAYED)
    turns = []
    with suppress(*UNREADABLE):
        turns = explained_in(event.data)
    if not turns:
        raise UnknownControl
    await ctx.whisper(lambda: seats.why_card(game.state_of(SKIRMISH), turns))


@action("bot.stand_in", bound_to="game")
async def ask_for_a_stand_in(ctx: Context) -> None:
    bot_steps.stand_in(await ctx.own_state(SKIRMISH), ctx.actor.user_id)
    require_consent(await ctx.game(), ctx.actor, STAND_IN)


@on_yes(STAND_IN)
async def stand_in_as_agreed(ctx: Context, request: ConsentRequest) -> None:
    user_id = ctx.actor.user_id
    done = await ctx.record(lambda game, _dice: bot_steps.stand_in(game.state, request.asker, user_id))
    called = [user for user in (request.asker, *done.game.players) if user != user_id]
    await ctx.show(lambda: replace(_seated_card(done), ping=called), retire=True)


async def play_on(ctx: Context) -> None:
    """After any change, the bot plays whatever that has left to it."""
    if not (ctx.shown and turn_steps.bot_owes_play(game := ctx.shown)):
        return
    cause = await ctx.store.games.event(game.id, game.seq) if game.undo_seq == game.seq else None
    once = f"{ctx.actor.interaction_id}:bot"
    with suppress(Stale):  # The player was quicker, and the bot has played in their step.
        async with posted_for_sure(ctx, once):
            done = await store_run(ctx, lambda now, dice, visit: turn_steps.bot_plays(now, dice, visit, cause), once)
            await ctx.show(lambda: digest_card(done.game, done.event, ctx.actor.user_id))


FOLLOW_UPS.append(play_on)
