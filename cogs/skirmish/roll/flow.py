"""From an asked test to a posted roll, and the buttons on it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.games.skirmish.play import naming, roll_steps
from bot.games.skirmish.play.blasts import BLAST
from bot.games.skirmish.play.follow_ups import RollAction, order_to_repeat, replayed
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.rolls import FINISHED, PENDING, AskedTest, DraftedOrder, Rolled
from bot.games.skirmish.present.panel import posted_card
from bot.games.skirmish.present.results import call_card, roll_card
from bot.games.skirmish.present.squads.unit import applied_card, victims_card
from bot.games.skirmish.present.working import doubt_question
from bot.games.skirmish.rules.odds import Odds, is_quick, odds
from bot.games.skirmish.rules.request import Request
from bot.i18n import Domain
from bot.play.actions import require_player
from bot.play.channels import AlreadyDone
from bot.play.game import Done, Game, Step
from bot.present.card import Card
from bot.present.views import with_notice
from bot.rules.dice.source import Dice
from bot.store import history
from bot.store.records import Event, Timer
from bot.ui.context import Answered, Context
from bot.ui.controls import action, named_entry
from bot.ui.loose import rolls_again

_ = Domain("skirmish")

CHOICE = "reroll"
"""The kind of timer that ends a choice which nobody makes."""


@dataclass(frozen=True, slots=True)
class _Doubted:
    """A roll that waits for its player to overrule the map."""

    asked_test: DraftedOrder
    once: str | None


def choice_key(game_id: str, seq: int) -> str:
    """The key of a waiting choice's timer, which is also the key that lets the choice be made only once."""
    return f"{CHOICE}:{game_id}:{seq}"


async def chances_of(request: Request) -> Odds:
    return odds(request) if is_quick(request) else await asyncio.to_thread(odds, request)


def under_house_rules(ctx: Context, asked_test: AskedTest) -> AskedTest:
    return roll_steps.with_house_rules(asked_test, ctx.settings)


def asks(ctx: Context) -> bool:
    """Whether players here choose their own re-rolls."""
    return bool(ctx.settings.here("rerolls") == "ask")


async def perform(
    ctx: Context, asked_test: AskedTest, *, once: str | None = None, from_panel: bool = False, overruled: bool = False
) -> None:
    """Roll a test as this user's, and post it. One that the map doubts is queried first, unless `overruled`."""
    asked_test, user_id, ask = under_house_rules(ctx, asked_test), ctx.actor.user_id, asks(ctx)

    def do(game: Game, dice: Dice) -> Step[Rolled]:
        return roll_steps.begin(game, dice, user_id, asked_test, ask=ask, settled=from_panel, overruled=overruled)

    try:
        done = await take(ctx, do, once)
    except roll_steps.Doubted as doubt:
        draft, measured = await ctx.draft(_Doubted(asked_test, once)), doubt.measured
        await ctx.whisper(lambda: doubt_question(measured, (draft, int(from_panel))))
        return
    await publish(ctx, await announce(ctx, done), from_panel=from_panel or overruled)


@action("roll.anyway", bound_to="game")
async def roll_anyway(ctx: Context, draft: str, from_panel: bool) -> None:
    doubted = await ctx.recall(draft, _Doubted)
    once = doubted.once or f"roll.anyway:{draft}"
    await perform(ctx, doubted.asked_test, once=once, from_panel=from_panel, overruled=True)


async def publish(ctx: Context, render: Callable[[], Card], *, from_panel: bool) -> None:
    """Post a card, and replace the private panel that it came from, if any, with one line."""
    if from_panel:
        await ctx.update(posted_card, private=True)
    await ctx.show(render)


async def challenge(ctx: Context, asked_test: AskedTest, *, once: str | None = None, from_panel: bool = False) -> None:
    """Post this user's side of an opposed test, for the other player to answer."""
    user_id = ctx.actor.user_id
    done = await ctx.record(lambda game, _dice: roll_steps.call(game, user_id, asked_test, settled=from_panel), once)
    await publish(ctx, lambda: call_card(done.result, user_id, done.event.seq), from_panel=from_panel)


async def take(ctx: Context, do: RollAction, once: str | None) -> Done[Rolled]:
    """Record a step. A second use of its button shows, privately, the roll that the first one made."""
    try:
        return await ctx.record(do, once)
    except AlreadyDone as repeated:
        await show_again(ctx, repeated.game_id, repeated.event)
        raise


async def show_again(ctx: Context, game_id: str, event: Event) -> None:
    """Whisper where a logged roll has got to, with its own buttons, and stop. Other events are left alone."""
    game = await ctx.play.find(ctx.actor.channel_id, game_id)
    if game is None or event.action not in (FINISHED, PENDING):
        return
    while event.action == PENDING and (later := await ctx.store.games.applied(choice_key(game_id, event.seq))):
        event = later[1]
    if await history.undone(ctx.store.database, game_id, [event.seq]):
        raise roll_steps.no_longer_waiting(event.seq)
    rolled = replayed(event)
    chances, ctx.shown = await chances_of(rolled.asked_test.request), game
    notice = _.lazy("That button has been used, so nothing new was rolled. This is the roll that it made:")
    await ctx.whisper(lambda: with_notice(roll_card(rolled, chances, event.seq), str(notice)))
    raise Answered


async def announce(ctx: Context, done: Done[Rolled]) -> Callable[[], Card]:
    """Set the timer of any choice that a step left open, and make the roll's card, which pings whoever must choose."""
    rolled, actor, seq = done.result, ctx.actor, done.event.seq
    chances: Odds = {}
    if rolled.result.waiting:
        data = {"game": done.game.id, "seq": seq, "language": ctx.settings.language(private=False)}
        due = actor.at + roll_steps.PATIENCE
        await ctx.store.timers.set(
            Timer(choice_key(done.game.id, seq), CHOICE, due, actor.guild_id, actor.channel_id, data=data)
        )
    else:
        chances = await chances_of(rolled.asked_test.request)
    by = actor.name if ctx.interaction.message and rolled.roller == actor.user_id else ""
    if (awaited := rolled.chooser) in (None, actor.user_id):
        return lambda: roll_card(rolled, chances, seq, by=by)
    return lambda: _pinging(roll_card(rolled, chances, seq, by=by), awaited or 0)


def _pinging(card: Card, user_id: int) -> Card:
    return replace(card, ping=[*card.ping, user_id])


async def logged(ctx: Context, seq: int, *actions: str) -> tuple[str, Event]:
    """The game's id and the entry of its log that a roll's control names."""
    game, event = await named_entry(ctx, None, seq, *actions)
    return game.id, event


async def unanswered(ctx: Context, seq: int, action: str) -> tuple[str, Event]:
    """As `logged`, for a call or a choice, which must not have been undone."""
    game_id, event = await logged(ctx, seq, action)
    if await history.undone(ctx.store.database, game_id, [seq]):
        raise roll_steps.no_longer_waiting(seq)
    return game_id, event


@rolls_again("roll.again", FINISHED)
async def roll_again(ctx: Context, game: Game, event: Event, once: str) -> None:
    await perform(ctx, order_to_repeat(event, game.id, await ctx.game(), ctx.actor.user_id), once=once)


@action("roll.apply", bound_to="game")
async def ask_which_model(ctx: Context, seq: int) -> None:
    skirmish = await ctx.own_state(SKIRMISH)
    game, event = await named_entry(ctx, None, seq, FINISHED)
    units = naming.victims(game, event)
    await ctx.whisper(lambda: victims_card(skirmish, units, seq))


@action("roll.victim", bound_to="game")
async def apply_to_model(ctx: Context, seq: int, *, picked: str) -> None:
    _game, event = await named_entry(ctx, None, seq, FINISHED)

    def do(game: Game, dice: Dice) -> Step[None]:
        require_player(game, ctx.actor)
        return naming.apply_to(game, dice, ctx.actor.user_id, event, picked)

    done = await ctx.record(do)
    await ctx.update(posted_card, private=True)
    await ctx.show(lambda: applied_card(done.event, ctx.actor.name))


@action("roll.correct", bound_to="game")
async def apply_as_correction(ctx: Context, seq: int) -> None:
    _game, event = await named_entry(ctx, None, seq, FINISHED, BLAST)

    def do(game: Game, _dice: Dice) -> Step[None]:
        require_player(game, ctx.actor)
        return naming.apply_as_correction(game, ctx.actor.user_id, event)

    done = await ctx.record(do)
    await ctx.show(lambda: applied_card(done.event, ctx.actor.name))
