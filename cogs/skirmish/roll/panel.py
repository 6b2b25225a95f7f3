"""The private panel's controls, how it is kept between clicks, and the answer to an opposed test."""

from dataclasses import replace
from typing import Annotated

from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play import follow_ups, naming, roll_steps
from bot.games.skirmish.play.follow_ups import refusing_unreadable
from bot.games.skirmish.play.panel import Panel, order_from_button, pack, unpack, with_defaults
from bot.games.skirmish.play.rolls import CALL, AskedTest
from bot.games.skirmish.present.panel import (
    MENUS_A_PAGE,
    layout,
    menus_of,
    panel_card,
    panel_form,
    ready_to_roll,
    with_answers,
    with_pick,
)
from bot.games.skirmish.present.squads.status import options_from_both_sides, withdrawn_card
from bot.games.skirmish.rules.odds import Odds
from bot.games.skirmish.rules.result import Who
from bot.i18n import Text
from bot.play.game import Stamp
from bot.present.card import Card, Option
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.skirmish.roll import flow

_MAX_PACKED = 50
_DRAFT_PREFIX = "~"


async def keep(ctx: Context, panel: Panel) -> str:
    """The text that stands for a panel in its controls' ids."""
    request = panel.asked_test.request
    if panel == Panel(AskedTest(request)) and len(packed := pack(request)) <= _MAX_PACKED:
        return packed
    return _DRAFT_PREFIX + await ctx.draft(panel)


async def recall(ctx: Context, state: str) -> Panel:
    """The panel that `keep` returned this text for."""
    if state.startswith(_DRAFT_PREFIX):
        return await ctx.recall(state.removeprefix(_DRAFT_PREFIX), Panel)
    with refusing_unreadable():
        return Panel(AskedTest(unpack(state)))


async def open_panel(ctx: Context, asked_test: AskedTest, call: tuple[str, int] | None = None) -> None:
    """Whisper a new panel, filled in with the asked test and whatever the squads know."""
    game, user_id = await ctx.game(), ctx.actor.user_id
    if call is None and (asked_test.unit or asked_test.enemy or asked_test.opponent):
        asked_test = roll_steps.completed(game, user_id, asked_test)
    await _draw(ctx, naming.with_model_menus(game, user_id, Panel(with_defaults(asked_test), call)), 0, anew=True)


async def _draw(ctx: Context, panel: Panel, page: int, *, anew: bool = False) -> None:
    asked_test, state = flow.under_house_rules(ctx, panel.asked_test), await keep(ctx, panel)
    chances: Odds | Text
    try:
        chances = await flow.chances_of(ready_to_roll(asked_test).request)
    except Refusal as problem:
        chances = problem.text

    game = await ctx.game()

    def offered(who: Who) -> list[Option]:
        named, units = getattr(asked_test, who), naming.candidates(game, ctx.actor.user_id, panel, who)
        return options_from_both_sides(game.state, units, named.ref if named else "")

    def render() -> Card:
        models = {who: offered(who) for who in panel.picks}
        return panel_card(asked_test, state, page, chances, answering=bool(panel.call), models=models)

    await (ctx.whisper(render) if anew else ctx.update(render, private=True))


def _once(ctx: Context) -> str | None:
    """The single-use key of the panel that was clicked, so that a second tap does not roll again."""
    return f"panel:{ctx.interaction.message.id}" if ctx.interaction.message else None


@action("roll.open", bound_to="none")
async def open_from_button(ctx: Context, test: str, unit: str, enemy: str, tv: str = "", mods: str = "") -> None:
    asked_test = order_from_button(test, unit, enemy, tv, mods)
    if unit or enemy:
        follow_ups.require_same_game(await ctx.game(), ctx.made_for.game_id if ctx.made_for else "")
    await open_panel(ctx, asked_test)


@action("panel.open", bound_to="none")
async def adjust(ctx: Context, state: str) -> None:
    await _draw(ctx, await recall(ctx, state), 0)


@action("panel.page", bound_to="none")
async def turn_page(ctx: Context, state: str, page: int) -> None:
    await _draw(ctx, await recall(ctx, state), page)


@action("panel.set", bound_to="none")
async def set_option(ctx: Context, state: str, menu: Annotated[int, within(0)], *, picked: list[str]) -> None:
    panel = with_pick(await recall(ctx, state), menu, ",".join(picked))
    test = panel.asked_test.request.test
    place = layout(test, panel.picks, answering=bool(panel.call)).index(menus_of(test)[menu])
    await _draw(ctx, panel, place // MENUS_A_PAGE)


@action("panel.model", bound_to="game")
async def set_model(ctx: Context, state: str, who: Who, *, picked: list[str]) -> None:
    panel = await recall(ctx, state)
    if who not in panel.picks:
        raise UnknownControl
    await _draw(ctx, naming.with_model(await ctx.game(), ctx.actor.user_id, panel, who, "".join(picked)), 0)


@action("panel.form", bound_to="none")
async def open_form(ctx: Context, state: str) -> None:
    panel = await recall(ctx, state)
    await ctx.ask(lambda: panel_form(panel.asked_test, state))


@action("panel.typed", bound_to="none")
async def take_form(ctx: Context, state: str) -> None:
    panel = await recall(ctx, state)
    asked_test = with_answers(panel.asked_test, ctx.answers)
    if asked_test.typed:
        await flow.perform(ctx, asked_test, once=_once(ctx), from_panel=True)
    else:
        await _draw(ctx, replace(panel, asked_test=asked_test), 0)


@action("panel.roll", bound_to="none")
async def roll_panel(ctx: Context, state: str) -> None:
    panel = await recall(ctx, state)
    if panel.call:
        await _answer(ctx, ready_to_roll(panel.asked_test), *panel.call)
    else:
        await flow.perform(ctx, ready_to_roll(panel.asked_test), once=_once(ctx), from_panel=True)


@action("panel.call", bound_to="none")
async def call_opponent(ctx: Context, state: str) -> None:
    asked_test = ready_to_roll((await recall(ctx, state)).asked_test)
    await flow.challenge(ctx, asked_test, once=_once(ctx), from_panel=True)


def _call_key(game_id: str, seq: int) -> str:
    return f"roll.answer:{game_id}:{seq}"


@action("roll.answer", bound_to="game")
async def state_my_side(ctx: Context, seq: int) -> None:
    game_id, event = await flow.unanswered(ctx, seq, CALL)
    if answered := await ctx.store.games.applied(_call_key(game_id, seq)):
        await flow.show_again(ctx, *answered)
    await open_panel(ctx, follow_ups.order_to_answer(event, await ctx.game(), ctx.actor), (game_id, seq))


@action("roll.withdraw", bound_to="game")
async def withdraw_my_side(ctx: Context, seq: int) -> None:
    _game_id, call = await flow.logged(ctx, seq, CALL)
    done = await ctx.record(lambda game, _dice: roll_steps.withdraw(game, ctx.actor.user_id, call))
    await ctx.show(lambda: withdrawn_card(done.event, ctx.actor.name))


async def _answer(ctx: Context, asked_test: AskedTest, game_id: str, seq: int) -> None:
    ctx.actor, ctx.made_for = replace(ctx.actor, seen=Stamp(game_id)), Stamp(game_id)
    _game_id, call = await flow.unanswered(ctx, seq, CALL)
    done = await flow.take(ctx, follow_ups.answering(call, asked_test, ask=flow.asks(ctx)), _call_key(game_id, seq))
    await flow.publish(ctx, await flow.announce(ctx, done), from_panel=True)
