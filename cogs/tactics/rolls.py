"""The solo rolls that need no game: attitude, wounded units and equal options."""

import re
from enum import StrEnum
from typing import TypeVar

from bot.errors import Refusal
from bot.games.tactics.play.advisor import SOLO, logged_roll
from bot.games.tactics.present.advisor.situation import answered, attitude_question
from bot.games.tactics.present.orders import attitude_card, choice_card, column_card, wounded_card
from bot.games.tactics.present.working import rolled_again
from bot.games.tactics.rules.advisor.state import AdvisedGame
from bot.games.tactics.rules.attitude import Ai, AttitudeRoll, Situation
from bot.games.tactics.rules.decisions import roll_column
from bot.games.tactics.rules.lookup import parts
from bot.i18n import Domain
from bot.markup import clip, quote, tidy
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice
from bot.sheets import whole_number
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control

_ = Domain("solo")

E = TypeVar("E", bound=StrEnum)

MAX_WOUNDED = 10
MAX_OPTIONS = 20
_FACES = re.compile(r"(?:10|[0-9])(?:[ ,;]+(?:10|[0-9]))*")


def member(kind: type[E], value: str) -> E:
    """A control's argument as one of an enum's values."""
    try:
        return kind(value)
    except ValueError:
        raise unknown_control() from None


def typed_d10s(typed: str, most: int) -> list[int]:
    """Faces rolled on a real table, where a d10 shows 0 for 10."""
    if not (typed := typed.strip()):
        return []
    if len(typed) > 100 or not _FACES.fullmatch(typed):
        raise Refusal(
            _.lazy("“{typed}” is not a d10 roll. Type a number from 1 to 10, or 0 for 10.", typed=quote(typed))
        )
    faces = [int(face) or 10 for face in re.findall("[0-9]+", typed)]
    if len(faces) > most:
        raise Refusal(_.lazy_ngettext("Type just {n} die here.", "Type at most {n} dice here.", most))
    return faces


async def close_question(ctx: Context, situation: Situation) -> None:
    if ctx.interaction.message:
        await ctx.update(lambda: answered(situation), private=True)


async def attitude(ctx: Context, situation: str | None, broken: bool, ai: str | None, die: int) -> None:
    game = await ctx.game()
    kind = Ai(ai) if ai else game.state.setup.ai if game.kind == SOLO.key else Ai.VARIABLE
    if situation:
        await _roll_attitude(ctx, Situation(situation), broken, kind, die, None)
    else:
        await ctx.whisper(lambda: attitude_question(kind, int(broken), die, ctx.actor.interaction_id))


async def _roll_attitude(ctx: Context, situation: Situation, broken: bool, ai: Ai, die: int, once: str | None) -> None:
    def roll(game: Game, dice: Dice) -> Step[AttitudeRoll]:
        rolled = AttitudeRoll(die or dice.roll(10), situation, broken, ai)
        return Step(
            "solo.attitude",
            rolled,
            logged_roll(rolled, bool(die)),
            undoable=game.open_to(ctx.actor.user_id),
            revealing=True,
        )

    done = await ctx.record(roll, once)
    await close_question(ctx, situation)
    await ctx.show(lambda: attitude_card(done.result, bool(die)))


@action("solo.attitude-ask", bound_to="none")
async def ask_attitude(ctx: Context, ai: str, broken: int, die: int = 0) -> None:
    await ctx.update(
        lambda: attitude_question(member(Ai, ai), int(bool(broken)), die, ctx.actor.interaction_id), private=True
    )


@action("solo.attitude", bound_to="none")
async def tap_attitude(ctx: Context, situation: str, ai: str, broken: int, die: int, asked: int) -> None:
    if not 0 <= die <= 10:
        raise unknown_control()
    once = f"solo.attitude:{asked}"
    await _roll_attitude(ctx, member(Situation, situation), bool(broken), member(Ai, ai), die, once)


async def wounded(ctx: Context, count: int | None, typed: list[int]) -> None:
    if typed and count not in (None, len(typed)):
        raise Refusal(_.lazy("Type one die for each wounded unit, or leave out how many there are."))

    def roll(game: Game, dice: Dice) -> Step[list[int]]:
        faces = typed or dice.many(count or 1, 10)
        return Step(
            "solo.wounded",
            faces,
            {"faces": faces, "typed": bool(typed)},
            undoable=game.open_to(ctx.actor.user_id),
            revealing=True,
        )

    done = await ctx.record(roll)
    await ctx.show(lambda: wounded_card(done.result, bool(typed)))


async def choose(ctx: Context, typed: str) -> None:
    options = [clip(option, 80) for part in parts(typed) if (option := tidy(part))]
    sides = len(options)
    if sides == 1 and (number := whole_number(options[0])) is not None:
        options, sides = [], number
    if not 2 <= sides <= MAX_OPTIONS:
        raise Refusal(
            _.lazy("Give 2 to {most} options separated by commas, or just how many there are.", most=MAX_OPTIONS)
        )

    def roll(game: Game, dice: Dice) -> Step[int]:
        face = dice.roll(sides)
        data = {"face": face, "sides": sides, "text": options[face - 1] if options else ""}
        return Step("solo.choose", face, data, undoable=game.open_to(ctx.actor.user_id))

    done = await ctx.record(roll)
    await ctx.show(lambda: choice_card(done.result, sides, options))


@action("solo.column", bound_to="game")
async def another_column(ctx: Context) -> None:
    def roll(table: AdvisedGame, dice: Dice) -> Step[tuple[int, ...]]:
        faces = roll_column(range(1, table.setup.columns + 1), dice)
        return Step("solo.column", faces, {"column": faces[-1]})

    done = await ctx.act(SOLO, roll)
    await ctx.show(lambda: column_card(rolled_again(done.result), done.result[-1]))
