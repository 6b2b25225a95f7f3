"""The AI's turn on a real table, and the player's reports of its units."""

import re
from dataclasses import replace

from bot.errors import Refusal
from bot.games.tactics.play import advisor
from bot.games.tactics.play.advisor import SOLO
from bot.games.tactics.present.advisor import log
from bot.games.tactics.present.advisor.cards import correction_form
from bot.games.tactics.present.advisor.situation import Answers, hand_form, turn_question
from bot.games.tactics.present.advisor.turn import taken_back_card, turn_card
from bot.games.tactics.rules.advisor.forces import Mark
from bot.games.tactics.rules.advisor.state import MAX_AP, MAX_EXTRA_AP, AdvisedGame, Draw, require_bid
from bot.games.tactics.rules.advisor.turn import TableReport, Turn
from bot.games.tactics.rules.attitude import Situation
from bot.games.tactics.rules.cards import BANNED
from bot.games.tactics.rules.lookup import find_cards, named_hand, names_of, playable
from bot.games.tactics.rules.terms import card_name
from bot.i18n import Domain
from bot.markup import plain, quote, tidy
from bot.play.channels import Stale
from bot.play.game import Step
from bot.present.views import status, with_notice
from bot.rules.dice.source import Dice
from bot.sheets import whole_number
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from cogs.tactics.rolls import close_question, member
from cogs.tactics.starting import own_table

_ = Domain("solo")

_MARK = re.compile(r"([a-z]+)\.([0-9]{1,7})\.(.+)")


async def command_turn(
    ctx: Context, situation: str | None, broken: bool, extra_ap: int | None, die: int, draw: str | None, cards: str
) -> None:
    table = await own_table(ctx)
    require_bid(table)
    if cards:
        if draw not in (None, Draw.NAMED):
            raise Refusal(_.lazy("You named its cards, so leave out the deck option."))
        named_hand(table.cards, cards)
    extra = table.extra_ap if extra_ap is None else extra_ap
    answers = Answers(table.turn + 1, int(broken), extra, Draw.NAMED if cards else draw or table.draw, die)
    if situation:
        await _play_or_ask(ctx, Situation(situation), answers, cards)
    else:
        asked = replace(answers, draft=await ctx.draft(cards) if cards else "")
        await ctx.whisper(lambda: turn_question(table, asked))


async def suggest_cards(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Completes the last of the names typed."""
    table = (await ctx.game()).state_of(SOLO)
    done, comma, last = typed.rpartition(",")
    found = names_of(card for card in playable(table.cards) if card.role not in BANNED).search(last)
    lines = [tidy(f"{done}{comma} " + re.sub("[,;]", " ", card_name(card))) for card in found[:25]]
    return [(line, line) for line in lines]


def _answers(turn: int, broken: int, extra_ap: int, draw: str, die: int, draft: str) -> Answers:
    if broken not in (0, 1) or not 0 <= extra_ap <= MAX_EXTRA_AP or not 0 <= die <= 10:
        raise unknown_control()
    return Answers(turn, broken, extra_ap, member(Draw, draw), die, draft)


def _require_turn(table: AdvisedGame, answers: Answers) -> None:
    """These controls outlast a report of a unit, but not the turn that they were made for."""
    if answers.turn != table.turn + 1:
        raise Stale


async def _ask_again(ctx: Context, answers: Answers) -> None:
    table = await own_table(ctx)
    _require_turn(table, answers)
    await ctx.update(lambda: turn_question(table, answers), private=True)


async def _play_or_ask(ctx: Context, situation: Situation, answers: Answers, cards: str) -> None:
    if answers.draw == Draw.NAMED and not cards:
        _require_turn(await own_table(ctx), answers)
        await ctx.ask(lambda: hand_form(situation, answers))
    else:
        await _play(ctx, situation, answers, cards)


async def _play(ctx: Context, situation: Situation, answers: Answers, cards: str) -> None:
    def play(table: AdvisedGame, dice: Dice) -> Step[Turn]:
        _require_turn(table, answers)
        draw = Draw(answers.draw)
        named = named_hand(table.cards, cards) if draw is Draw.NAMED else ()
        report = TableReport(situation, bool(answers.broken), answers.extra_ap, draw, named, answers.die or None)
        return advisor.turn(table, report, dice)

    done = await ctx.act(SOLO, play)
    await close_question(ctx, situation)
    await ctx.show(lambda: turn_card(done.game.state, done.result))


@action("solo.next", bound_to="game")
async def next_turn(ctx: Context) -> None:
    await command_turn(ctx, None, False, None, 0, None, "")


@action("solo.ask", bound_to="game")
async def set_supply(ctx: Context, turn: int, broken: int, extra_ap: int, draw: str, die: int, draft: str) -> None:
    await _ask_again(ctx, _answers(turn, broken, extra_ap, draw, die, draft))


@action("solo.extra", bound_to="game")
async def set_extra(ctx: Context, turn: int, broken: int, _old: int, draw: str, die: int, draft: str) -> None:
    if (extra_ap := whole_number("".join(ctx.values))) is None:
        raise unknown_control()
    await _ask_again(ctx, _answers(turn, broken, extra_ap, draw, die, draft))


@action("solo.draw", bound_to="game")
async def set_draw(ctx: Context, turn: int, broken: int, extra_ap: int, _old: str, die: int, draft: str) -> None:
    await _ask_again(ctx, _answers(turn, broken, extra_ap, "".join(ctx.values), die, draft))


@action("solo.turn", bound_to="game")
async def tap_situation(
    ctx: Context, situation: str, turn: int, broken: int, extra_ap: int, draw: str, die: int, draft: str
) -> None:
    answers = _answers(turn, broken, extra_ap, draw, die, draft)
    await _play_or_ask(ctx, member(Situation, situation), answers, str(await ctx.recall(draft)) if draft else "")


@action("solo.named", bound_to="game")
async def name_hand(
    ctx: Context, situation: str, turn: int, broken: int, extra_ap: int, draw: str, die: int, draft: str
) -> None:
    answers, typed = _answers(turn, broken, extra_ap, draw, die, draft), ctx.answers.get("cards", "")
    try:
        await _play(ctx, member(Situation, situation), answers, typed)
    except Refusal as refusal:
        # A form cannot reopen with what was typed, so hand it back to be copied.
        lines = plain(", ".join(typed.splitlines()))
        raise Refusal(_.lazy("{problem}\nYou typed: {typed}", problem=refusal.text, typed=lines)) from None


@action("solo.take-back")
async def take_back(ctx: Context) -> None:
    key = "".join(ctx.values)
    done = await ctx.act(SOLO, lambda table, dice: advisor.take_back(table, key, dice))
    await ctx.show(lambda: taken_back_card(done.game.state, key, *done.result))


@action("solo.mark", bound_to="game")
async def mark_units(ctx: Context, in_place: int, _menu: str) -> None:
    found = [match for value in ctx.values if (match := _MARK.fullmatch(value))]
    if not found or len(found) < len(ctx.values):
        raise unknown_control()
    marks = [(member(Mark, match[1]), int(match[2]), match[3]) for match in found]
    done = await ctx.act(SOLO, lambda table, dice: advisor.mark(table, marks))
    if in_place:
        await ctx.update(lambda: with_notice(status(done.game), log.marks(done.event)), private=False)
    else:
        await ctx.show(lambda: with_notice(status(done.game), log.marks(done.event)))


@action("solo.status", bound_to="none")
async def show_status(ctx: Context) -> None:
    game = await ctx.game()
    game.state_of(SOLO)
    await ctx.show(lambda: status(game))


@action("solo.correct-ask", bound_to="game")
async def ask_correction(ctx: Context) -> None:
    table = await own_table(ctx)
    await ctx.ask(lambda: correction_form(table))


@action("solo.correct")
async def correct(ctx: Context) -> None:
    typed = ctx.answers.get("ap", "")
    if (ap := whole_number(typed)) is None or not 0 <= ap <= MAX_AP:
        raise Refusal(_.lazy("“{typed}” is not a number of AP from 0 to {most}.", typed=quote(typed), most=MAX_AP))

    def apply(table: AdvisedGame, dice: Dice) -> Step[None]:
        added = find_cards([card for card in table.cards if card.ground], ctx.answers.get("units", ""))
        return advisor.correct(table, ap, added)

    done = await ctx.act(SOLO, apply)
    await ctx.update(lambda: with_notice(status(done.game), log.corrected(done.event)), private=False)
