"""The solo rolls that need no game: attitude, wounded units and equal options."""

from typing import Annotated

from bot.games.tactics.play import advisor, loose
from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.play.loose import read_options
from bot.games.tactics.present.advisor_cards import answered, attitude_question
from bot.games.tactics.present.orders import attitude_card, choice_card, column_card, wounded_card
from bot.games.tactics.present.working import rolled_again
from bot.games.tactics.rules.attitude import Ai, Situation
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.loose import roll_loose

TypedDie = Annotated[int, within(0, 10)]
"""A d10's face, or 0 for the bot to roll."""


async def close_question(ctx: Context, situation: Situation) -> None:
    if ctx.interaction.message:
        await ctx.update(lambda: answered(situation), private=True)


async def attitude(ctx: Context, situation: str | None, broken: bool, ai: str | None, die: int) -> None:
    kind = Ai(ai) if ai else loose.usual_ai(await ctx.game())
    if situation:
        await _roll_attitude(ctx, Situation(situation), broken, kind, die, None)
    else:
        await ctx.whisper(lambda: attitude_question(kind, int(broken), die, ctx.actor.interaction_id))


async def _roll_attitude(ctx: Context, situation: Situation, broken: bool, ai: Ai, die: int, once: str | None) -> None:
    done = await roll_loose(ctx, lambda dice: loose.attitude(situation, broken, ai, die, dice), once)
    await close_question(ctx, situation)
    await ctx.show(lambda: attitude_card(done.result, bool(die)))


@action("solo.attitude-ask", bound_to="none")
async def ask_attitude(ctx: Context, ai: Ai, broken: bool, die: TypedDie = 0) -> None:
    await ctx.update(lambda: attitude_question(ai, int(broken), die, ctx.actor.interaction_id), private=True)


@action("solo.attitude", bound_to="none")
async def tap_attitude(ctx: Context, situation: Situation, ai: Ai, broken: bool, die: TypedDie, asked: int) -> None:
    await _roll_attitude(ctx, situation, broken, ai, die, f"solo.attitude:{asked}")


async def wounded(ctx: Context, count: int | None, typed: list[int]) -> None:
    done = await roll_loose(ctx, lambda dice: loose.wounded(count, typed, dice))
    await ctx.show(lambda: wounded_card(done.result, bool(typed)))


async def choose(ctx: Context, typed: str) -> None:
    sides, options = read_options(typed)
    done = await roll_loose(ctx, lambda dice: loose.choose(sides, options, dice))
    await ctx.show(lambda: choice_card(done.result, sides, options))


@action("solo.column", bound_to="game")
async def another_column(ctx: Context) -> None:
    done = await ctx.act(ADVISOR, advisor.column)
    await ctx.show(lambda: column_card(rolled_again(done.result), done.result[-1]))
