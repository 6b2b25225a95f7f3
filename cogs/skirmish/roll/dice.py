"""`/roll dice` and `/odds dice`: any dice, outside the sheet's tests."""

import asyncio

from discord import app_commands

from bot.games.skirmish.play.kind import SKIRMISH
from bot.i18n import Domain
from bot.markup import tidy
from bot.play.game import Game, Step
from bot.play.kinds import FREE
from bot.present.dice import ACTION, MAX_LABEL, label_of, logged, odds_card, roll_card
from bot.rules.dice.chances import chances
from bot.rules.dice.expression import Expression, Rolled, enter, roll
from bot.rules.dice.notation import parse
from bot.rules.dice.source import Dice
from bot.ui.commands import Command, Opt, command
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control

_ = Domain("dice")

_NAME = _.slash("dice")
_EXPRESSION = Opt(_.slash("expression"), _.lazy("Such as 2d6+3, 6d6 4+, 4d6kh3, d66"))


async def _throw(ctx: Context, expression: Expression, label: str, typed: str = "", once: str | None = None) -> None:
    def do(game: Game, dice: Dice) -> Step[Rolled]:
        rolled = enter(expression, typed) if typed else roll(expression, dice)
        # An onlooker's dice, or any beside another kind of game, must not come between the players and their undo.
        playing = game.kind in (FREE, SKIRMISH.key) and game.open_to(ctx.actor.user_id)
        return Step(ACTION, rolled, logged(rolled, label), undoable=playing, revealing=True)

    done = await ctx.record(do, once)
    await ctx.show(lambda: roll_card(done.result, label, done.event.seq))


async def _roll(
    ctx: Context, expression: str, dice: str = "", label: app_commands.Range[str, 1, MAX_LABEL] = ""
) -> None:
    parsed = parse(expression)
    await _throw(ctx, parsed, label_of(parsed, tidy(label)), dice.strip())


async def _odds(ctx: Context, expression: str) -> None:
    parsed = parse(expression)
    odds = await asyncio.to_thread(chances, parsed)
    await ctx.whisper(lambda: odds_card(parsed, odds))


@action("dice.again", bound_to="none")
async def roll_again(ctx: Context, seq: int) -> None:
    game = ctx.made_for and await ctx.play.find(ctx.actor.channel_id, ctx.made_for.game_id)
    event = await ctx.store.games.event(game.id, seq) if game and 0 < seq <= game.seq else None
    if not game or not event or event.action != ACTION:
        raise unknown_control()
    label = tidy(str(event.data.get("label", "")))[:MAX_LABEL]
    await _throw(ctx, parse(str(event.data.get("expression"))), label, once=f"dice.again:{game.id}:{seq}")


def roll_command() -> Command:
    typed = Opt(_NAME, _.lazy("Faces you rolled yourself"))
    label = Opt(_.slash("label"), _.lazy("What it is for"))
    return command(_NAME, _.lazy("Roll any dice"), _EXPRESSION, typed, label)(_roll)


def odds_command() -> Command:
    return command(_NAME, _.lazy("Exact odds of any dice"), _EXPRESSION)(_odds)
