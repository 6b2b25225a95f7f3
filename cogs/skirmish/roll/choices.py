"""Re-rolls that players choose, and the timer that chooses when they do not."""

import contextlib
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.games.skirmish.play import roll_steps
from bot.games.skirmish.play.rolls import PENDING, UNREADABLE, Rolled, replay, still_waiting
from bot.games.skirmish.present.results import roll_card
from bot.games.skirmish.rules.dice_tray import KEEP, LEAVE
from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.play.actions import require_player
from bot.play.channels import AlreadyDone, Stale
from bot.play.game import Actor, Done, Game, Stamp, Step
from bot.rules.dice.source import Dice
from bot.store import history
from bot.store.records import Timer
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from bot.ui.imports import on_import
from bot.ui.post import find_channel, post, prepare, settings_in
from bot.ui.scheduler import on_timer
from cogs.skirmish.roll.flow import CHOICE, announce, chances_of, choice_key, logged, replayed, take

if TYPE_CHECKING:
    from bot.client import Sitrep

_ = Domain("skirmish")

RESUMED_WITHIN, MAX_RESUMED = 200, 5
"""An import asks again for so many of the choices that wait among its last so many entries."""


def _require_chooser(rolled: Rolled, seat: int, game: Game, actor: Actor, answer: int) -> None:
    opponent = rolled.order.opponent
    # Nobody says whose the further models of a priority test are, so either player may speak for them.
    entitled = [rolled.chooser] if rolled.chooser else [rolled.roller, opponent] if opponent else []
    if entitled:
        if actor.user_id not in entitled:
            raise Refusal(_.lazy("That choice is for {player} to make.", player=Listed(map(mention, entitled), "or")))
    elif actor.user_id == rolled.roller:
        if seat == 1 and answer != LEAVE:
            raise Refusal(_.lazy("That choice is your opponent's. If nobody is there to make it, let the bot choose."))
    elif rolled.order.unit or rolled.order.enemy:
        require_player(game, actor)


@action("roll.choose", bound_to="game")
async def choose(ctx: Context, seq: int, answer: int) -> None:
    game_id, event = await logged(ctx, seq, PENDING)
    before, actor = replayed(event), ctx.actor
    if not (choice := before.result.waiting) or answer not in (KEEP, LEAVE, *choice.allowed):
        raise unknown_control()

    def do(game: Game, dice: Dice) -> Step[Rolled]:
        # The timer is set just after the event is stored, so a crash can lose it. Past its time, anyone stands in.
        if answer == LEAVE and actor.at >= event.at + roll_steps.PATIENCE:
            return roll_steps.resume(game, dice, event, None)
        _require_chooser(before, choice.seat, game, actor, answer)
        return roll_steps.resume(game, dice, event, answer)

    done = await take(ctx, do, choice_key(game_id, seq))
    render = await announce(ctx, done)
    if done.result.chooser == actor.user_id:
        await ctx.update(render, private=False)
    else:  # An edit tells nobody, and the next word is another player's.
        await ctx.show(render, retire=True)
    await ctx.store.timers.cancel(choice_key(game_id, seq))


@on_import
async def ask_again(ctx: Context, game: Game) -> None:
    """Post the choices that wait in a game just imported, and start their clocks. The old buttons name the old game."""
    events = await history.stretch(ctx.store.database, game.id, max(game.seq - RESUMED_WITHIN, 1), game.seq)
    for event in still_waiting(events)[-MAX_RESUMED:]:
        try:
            rolled = replay(event)
        except UNREADABLE:
            continue
        if rolled.result.waiting:
            await ctx.show(await announce(ctx, Done(game, event, rolled)))


@on_timer(CHOICE)
async def time_is_up(bot: "Sitrep", timer: Timer) -> None:
    game_id, channel_id = timer.data["game"], timer.channel_id or 0
    if (pending := await bot.store.games.event(game_id, timer.data["seq"])) is None:
        return
    actor = Actor(
        pending.user_id,
        pending.user_name,
        channel_id,
        timer.guild_id,
        pending.interaction_id,
        utcnow(),
        seen=Stamp(game_id),
    )
    try:
        event = (
            await bot.play.record(actor, lambda game, dice: roll_steps.resume(game, dice, pending, None), timer.key)
        ).event
    except Stale:
        return
    except AlreadyDone as repeated:
        event = repeated.event
        if event.interaction_id != pending.interaction_id:
            return  # A player chose. Otherwise an earlier try of this timer did, and may not have got to say so.
    rolled = replay(event)
    chances = await chances_of(rolled.order.request)
    # Where the bot cannot post, as when it is only a user's app, the log and the old buttons still show the result.
    with contextlib.suppress(discord.Forbidden, discord.NotFound):
        channel = await find_channel(bot, channel_id)
        language = (await settings_in(bot, channel, fallback=timer.data["language"])).language(private=False)
        game = await bot.play.find(channel_id, game_id)
        message = await prepare(
            lambda: replace(roll_card(rolled, chances, event.seq), ping=[rolled.roller]), language, game
        )
        await post(bot, channel, message, timer)
