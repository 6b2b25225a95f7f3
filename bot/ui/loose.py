"""Making a loose roll from a command or a button, and the Roll again button."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.play.game import Done, Game
from bot.play.loose import LooseRoll
from bot.rules.dice.source import Dice
from bot.store.records import Event
from bot.ui.context import Context
from bot.ui.controls import action, named_entry

R = TypeVar("R")

Repeat = Callable[[Context, Game, Event, str], Awaitable[None]]


async def roll_loose(ctx: Context, roll: Callable[[Dice], LooseRoll[R]], once: str | None = None) -> Done[R]:
    """Roll with the channel's dice, and log it. `once` names a single-use button, as in `Play.record`."""
    ctx.signed = True
    return await ctx.record(lambda game, dice: roll(dice).step(game, ctx.actor.user_id), once)


def once_per_message(ctx: Context, name: str) -> str | None:
    """The `once` by which the buttons of the clicked message work once between them. None for a command."""
    message = ctx.interaction.message
    return f"{name}:{message.id}" if message else None


def rolls_again(name: str, logged_as: str) -> Callable[[Repeat], Repeat]:
    """Register `async def repeat(ctx, game, event, once)` for a Roll again button, whose argument is the event's `seq`.

    The event's action is `logged_as`, and its game is this channel's, open or closed. The new roll must use `once`.
    """

    def register(repeat: Repeat) -> Repeat:
        @action(name, bound_to="none")
        async def clicked(ctx: Context, seq: int) -> None:
            game, event = await named_entry(ctx, None, seq, logged_as)
            await repeat(ctx, game, event, f"{name}:{game.id}:{seq}")

        return repeat

    return register
