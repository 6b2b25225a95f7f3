"""`/roll dice` and `/odds dice`: any dice, beside any game."""

from discord import app_commands
from discord.ext import commands

from bot.i18n import Domain
from bot.markup import tidy
from bot.play import loose
from bot.play.game import Game
from bot.play.loose import MAX_LABEL, label_of
from bot.present.dice import odds_card, roll_card
from bot.rules.dice.chances import chances
from bot.rules.dice.expression import Expression
from bot.rules.dice.notation import parse
from bot.store.records import Event
from bot.ui.commands import Command, Opt, command
from bot.ui.context import Context
from bot.ui.loose import roll_loose, rolls_again

_ = Domain("dice")

_NAME = _.slash("dice")
_EXPRESSION = Opt(_.slash("expression"), _.lazy("Such as 2d6+3, 6d6 4+, 4d6kh3, d66"))


async def _throw(ctx: Context, expression: Expression, label: str, typed: str = "", once: str | None = None) -> None:
    done = await roll_loose(ctx, lambda dice: loose.throw_dice(expression, label, typed, dice), once)
    await ctx.show(lambda: roll_card(done.result, label, done.event.seq))


async def _roll(
    ctx: Context, expression: str, dice: str = "", label: app_commands.Range[str, 1, MAX_LABEL] = ""
) -> None:
    parsed = parse(expression)
    await _throw(ctx, parsed, label_of(parsed, tidy(label)), dice.strip())


async def _odds(ctx: Context, expression: str) -> None:
    parsed = parse(expression)
    odds = await ctx.compute(chances, parsed)
    await ctx.whisper(lambda: odds_card(parsed, odds))


@rolls_again("dice.again", loose.FREE_DICE)
async def roll_again(ctx: Context, _game: Game, event: Event, once: str) -> None:
    await _throw(ctx, *loose.dice_asked_in(event), once=once)


def roll_command() -> Command:
    typed = Opt(_NAME, _.lazy("Faces you rolled yourself"))
    label = Opt(_.slash("label"), _.lazy("What it is for"))
    return command(_NAME, _.lazy("Roll any dice"), _EXPRESSION, typed, label, public=True)(_roll)


def odds_command() -> Command:
    return command(_NAME, _.lazy("Exact odds of any dice"), _EXPRESSION)(_odds)


async def setup(_client: commands.Bot) -> None:
    """Both commands are added with the groups that hold them, in `cogs.skirmish.roll`."""
