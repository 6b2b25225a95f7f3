"""The advisor's controls: the start of a game on a real table, its bid, the AI's turns and the player's reports."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.errors import Refusal
from bot.games.tactics.play import advisor
from bot.games.tactics.play.advisor import ADVISOR, TurnAnswers, answered_turn, first_answers, require_current
from bot.games.tactics.present import advisor_log
from bot.games.tactics.present.advisor_cards import (
    bid_card,
    bid_question,
    correction_form,
    hand_form,
    new_card,
    result_question,
    turn_question,
)
from bot.games.tactics.present.advisor_turn import orders_card, taken_back_card, turn_card
from bot.games.tactics.rules.advisor_state import MAX_AP, MAX_EXTRA_AP, AdvisedGame, Draw, Mark, require_no_bid
from bot.games.tactics.rules.attitude import Situation
from bot.games.tactics.rules.cards import BANNED, GameCard
from bot.games.tactics.rules.names import card_name, names_of, playable
from bot.games.tactics.rules.setup import Setup
from bot.i18n import Domain
from bot.integers import number_between
from bot.markup import quote, tidy
from bot.present.card import Args
from bot.present.views import status, with_notice
from bot.ui.arguments import integer, within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_filled, offering_retry
from cogs.tactics.rolls import close_question

_ = Domain("solo")


async def own_game(ctx: Context) -> AdvisedGame:
    """The channel's advised game, if it is this user's."""
    return await ctx.own_state(ADVISOR)


async def new_game(
    ctx: Context, setup: Setup, cards: Sequence[GameCard], draw: Draw, confirm: tuple[str, Args] | None
) -> None:
    done = await ctx.start(
        ADVISOR, lambda dice: advisor.start(ctx.actor.user_id, setup, cards, draw, dice), confirm=confirm
    )
    await ctx.show(lambda: new_card(done.game, done.result))


async def ask_bid(ctx: Context) -> None:
    table = await own_game(ctx)
    require_no_bid(table)
    await ctx.show(lambda: bid_question(table))


@action("solo.bid")
async def place_bid(ctx: Context, amount: int) -> None:
    done = await ctx.act(ADVISOR, lambda table, dice: advisor.bid(table, amount, dice))
    await ctx.show(lambda: bid_card(done.game.state, done.result), retire=True)


def _read_mark(value: str) -> tuple[Mark, int, str]:
    """`wounded.3.rifles` is the change, the unit's number and its card's key."""
    change, number, key = value.split(".", 2)
    return Mark(change), integer(number), key


ExtraAp = Annotated[int, within(0, MAX_EXTRA_AP)]
TypedDie = Annotated[int, within(0, 10)]
UnitMark = Annotated[tuple[Mark, int, str], _read_mark]


async def command_turn(
    ctx: Context,
    situation: Situation | None,
    broken: bool,
    extra_ap: int | None,
    die: int,
    draw: Draw | None,
    cards: str,
) -> None:
    table = await own_game(ctx)
    answers = first_answers(table, broken, extra_ap, die, draw, cards)
    if situation:
        await _play_or_ask(ctx, situation, answers, cards)
    else:
        asked = replace(answers, draft=await ctx.draft(cards) if cards else "")
        await ctx.whisper(lambda: turn_question(table, asked))


async def suggest_cards(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Completes the last of the names typed."""
    table = (await ctx.game()).state_of(ADVISOR)
    done, comma, last = typed.rpartition(",")
    found = names_of(card for card in playable(table.cards) if card.role not in BANNED).search(last)
    lines = [tidy(f"{done}{comma} " + re.sub("[,;]", " ", card_name(card))) for card in found[:25]]
    return [(line, line) for line in lines]


async def _ask_again(ctx: Context, answers: TurnAnswers) -> None:
    table = await own_game(ctx)
    require_current(table, answers)
    await ctx.update(lambda: turn_question(table, answers), private=True)


async def _play_or_ask(ctx: Context, situation: Situation, answers: TurnAnswers, cards: str) -> None:
    if answers.draw is Draw.NAMED and not cards:
        require_current(await own_game(ctx), answers)
        await ctx.ask(lambda: hand_form(situation, answers))
    else:
        await _play(ctx, situation, answers, cards)


async def _play(ctx: Context, situation: Situation, answers: TurnAnswers, cards: str) -> None:
    done = await ctx.act(ADVISOR, lambda table, dice: answered_turn(table, situation, answers, cards, dice))
    await close_question(ctx, situation)
    await ctx.show(lambda: orders_card(done.game.state, done.result, done.event.seq))


@action("solo.reasons", bound_to="game")
async def show_reasons(ctx: Context, entry: Annotated[int, within(1, 2**31 - 1)]) -> None:
    game = await ctx.game()
    game.state_of(ADVISOR)
    table, turn = advisor.replayed_turn(await ctx.store.games.event(game.id, entry))
    await ctx.whisper(lambda: turn_card(table, turn))


@action("solo.result", bound_to="game")
async def ask_result(ctx: Context) -> None:
    await own_game(ctx)
    await ctx.whisper(result_question)


@action("solo.next", bound_to="game")
async def next_turn(ctx: Context) -> None:
    await command_turn(ctx, None, False, None, 0, None, "")


@action("solo.ask", bound_to="game")
async def set_supply(
    ctx: Context, turn: int, broken: bool, extra_ap: ExtraAp, draw: Draw, die: TypedDie, draft: str
) -> None:
    await _ask_again(ctx, TurnAnswers(turn, broken, extra_ap, draw, die, draft))


@action("solo.extra", bound_to="game")
async def set_extra(
    ctx: Context, turn: int, broken: bool, _old: int, draw: Draw, die: TypedDie, draft: str, *, picked: ExtraAp
) -> None:
    await _ask_again(ctx, TurnAnswers(turn, broken, picked, draw, die, draft))


@action("solo.draw", bound_to="game")
async def set_draw(
    ctx: Context, turn: int, broken: bool, extra_ap: ExtraAp, _old: str, die: TypedDie, draft: str, *, picked: Draw
) -> None:
    await _ask_again(ctx, TurnAnswers(turn, broken, extra_ap, picked, die, draft))


@action("solo.turn", bound_to="game")
async def tap_situation(
    ctx: Context,
    situation: Situation,
    turn: int,
    broken: bool,
    extra_ap: ExtraAp,
    draw: Draw,
    die: TypedDie,
    draft: str,
) -> None:
    answers = TurnAnswers(turn, broken, extra_ap, draw, die, draft)
    await _play_or_ask(ctx, situation, answers, await ctx.recall(draft, str) if draft else "")


@action("solo.named", bound_to="game")
async def name_hand(
    ctx: Context,
    situation: Situation,
    turn: int,
    broken: bool,
    extra_ap: ExtraAp,
    draw: Draw,
    die: TypedDie,
    draft: str,
) -> None:
    retry = Retry(_.lazy("Correct it"), "solo.hand", (situation, turn, int(broken), extra_ap, draw, die))
    async with offering_retry(ctx, retry):
        await _play(ctx, situation, TurnAnswers(turn, broken, extra_ap, draw, die, draft), ctx.answers.get("cards", ""))


@action("solo.hand", bound_to="game")
async def correct_hand(
    ctx: Context,
    situation: Situation,
    turn: int,
    broken: bool,
    extra_ap: ExtraAp,
    draw: Draw,
    die: TypedDie,
    typed: str,
) -> None:
    answers = TurnAnswers(turn, broken, extra_ap, draw, die, "")
    require_current(await own_game(ctx), answers)
    await ask_filled(ctx, lambda: hand_form(situation, answers), typed)


@action("solo.take-back")
async def take_back(ctx: Context, *, picked: str) -> None:
    done = await ctx.act(ADVISOR, lambda table, dice: advisor.take_back(table, picked, dice))
    await ctx.show(lambda: taken_back_card(done.game.state, picked, *done.result))


@action("solo.mark", bound_to="game")
async def mark_units(ctx: Context, in_place: bool, _menu: Mark, *, picked: list[UnitMark]) -> None:
    done = await ctx.act(ADVISOR, lambda table, dice: advisor.mark(table, picked))
    if in_place:
        await ctx.update(lambda: with_notice(status(done.game), advisor_log.marks(done.event)), private=False)
    else:
        await ctx.show(lambda: with_notice(status(done.game), advisor_log.marks(done.event)))


@action("solo.status", bound_to="none")
async def show_status(ctx: Context) -> None:
    game = await ctx.game()
    game.state_of(ADVISOR)
    await ctx.show(lambda: status(game))


@action("solo.correct-ask", bound_to="game")
async def ask_correction(ctx: Context) -> None:
    table = await own_game(ctx)
    await ctx.ask(lambda: correction_form(table))


@action("solo.correct")
async def correct(ctx: Context) -> None:
    typed = ctx.answers.get("ap", "")
    if (ap := number_between(typed, 0, MAX_AP)) is None:
        raise Refusal(_.lazy("“{typed}” is not a number of AP from 0 to {most}.", typed=quote(typed), most=MAX_AP))
    units = ctx.answers.get("units", "")
    done = await ctx.act(ADVISOR, lambda table, dice: advisor.correct(table, ap, advisor.named_units(table, units)))
    await ctx.update(lambda: with_notice(status(done.game), advisor_log.corrected(done.event)), private=False)
