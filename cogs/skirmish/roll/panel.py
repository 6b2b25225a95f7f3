"""The private panel's controls, and the answer to an opposed test."""

from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.games.skirmish.play import roll_steps
from bot.games.skirmish.play.orders import Named, Order
from bot.games.skirmish.play.rolls import CALL, UNREADABLE, Rolled
from bot.games.skirmish.present.panel import (
    MENUS_A_PAGE,
    NAMES,
    NONE,
    THEIR_SIDE,
    TYPED,
    menus_of,
    panel_card,
    panel_form,
    wanted,
)
from bot.games.skirmish.rules.catalogue import TESTS, missing
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.odds import Odds
from bot.games.skirmish.rules.reading import read_option
from bot.games.skirmish.rules.request import MAX_ARMOUR, MAX_DISTANCE, MAX_TOTAL, Request
from bot.games.skirmish.rules.typed import read_faces
from bot.i18n import Domain, Text
from bot.markup import mention, quote, tidy
from bot.play.actions import require_player
from bot.play.game import Game, Stamp, Step
from bot.present.card import Card
from bot.rules.dice.source import Dice
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from cogs.skirmish.roll import flow
from cogs.skirmish.roll.panel_state import Panel, bounded, keep, recall, value_of

_ = Domain("skirmish")

_OPENING: dict[str, Any] = {"tv": 4, "enemy_tv": 4, "target": "infantry"}
_MAXIMUM = {"armour": MAX_ARMOUR, "total": MAX_TOTAL, "distance": MAX_DISTANCE}


def _with(order: Order, **values: Any) -> Order:
    return replace(order, request=replace(order.request, **values))


async def open_panel(ctx: Context, order: Order, call: tuple[str, int] | None = None) -> None:
    """Whisper a new panel, filled in with the order and whatever the squads know."""
    if call is None and (order.unit or order.enemy):
        order = roll_steps.completed(await ctx.game(), ctx.actor.user_id, order)
    unstated = [option for option in TESTS[order.request.test].options if getattr(order.request, option) is None]
    order = _with(order, **{option: _OPENING[option] for option in unstated if option in _OPENING})
    await _draw(ctx, Panel(order, call), 0, anew=True)


async def _draw(ctx: Context, panel: Panel, page: int, *, anew: bool = False) -> None:
    order, state = flow.under_house_rules(ctx, panel.order), await keep(ctx, panel)
    chances: Odds | Text
    try:
        chances = await flow.chances_of(_ready(order).request)
    except Refusal as problem:
        chances = problem.text

    def render() -> Card:
        return panel_card(order, state, page, chances, answering=bool(panel.call))

    await (ctx.whisper(render) if anew else ctx.update(render, private=True))


def _ready(order: Order) -> Order:
    check(order.request)
    if missing(order.request):
        raise Refusal(wanted(order.request))
    return order


def _once(ctx: Context) -> str | None:
    """A panel rolls once, however often its button is tapped."""
    return f"panel:{ctx.interaction.message.id}" if ctx.interaction.message else None


@action("roll.open", bound_to="none")
async def open_from_button(ctx: Context, test: str, unit: str, enemy: str, tv: str = "", mods: str = "") -> None:
    try:
        stated = {option: value_of(test, option, text) for option, text in (("tv", tv), ("mods", mods)) if text}
        request = bounded(Request(test, **stated))
    except UNREADABLE:
        raise unknown_control() from None
    if (unit or enemy) and not (await ctx.game()).matches(Stamp(ctx.made_for.game_id if ctx.made_for else "")):
        raise Refusal(_.lazy("The game that those models were in is over. Run the command again."))
    await open_panel(ctx, Order(request, unit=Named(unit) if unit else None, enemy=Named(enemy) if enemy else None))


@action("panel.open", bound_to="none")
async def adjust(ctx: Context, state: str) -> None:
    await _draw(ctx, await recall(ctx, state), 0)


@action("panel.page", bound_to="none")
async def turn_page(ctx: Context, state: str, page: int) -> None:
    await _draw(ctx, await recall(ctx, state), page)


@action("panel.set", bound_to="none")
async def set_option(ctx: Context, state: str, menu: int) -> None:
    panel = await recall(ctx, state)
    request, picked = panel.order.request, ",".join(ctx.values)
    try:
        option = menus_of(request.test)[menu]
        value = None if (option, picked) == ("leader_tv", NONE) else value_of(request.test, option, picked)
        order = _with(panel.order, **{option: value})
        bounded(order.request)
    except UNREADABLE:
        raise unknown_control() from None
    if panel.call and option not in THEIR_SIDE:
        raise unknown_control()
    await _draw(ctx, replace(panel, order=order), menu // MENUS_A_PAGE)


@action("panel.form", bound_to="none")
async def open_form(ctx: Context, state: str) -> None:
    panel = await recall(ctx, state)
    await ctx.ask(lambda: panel_form(panel.order, state))


@action("panel.typed", bound_to="none")
async def take_form(ctx: Context, state: str) -> None:
    order = replace((await recall(ctx, state)).order, label=tidy(ctx.answers.get("label", "")))
    test = TESTS[order.request.test]
    for option in (option for option in TYPED if option in test.options):
        order = _with(order, **{option: _typed(test.key, option, ctx.answers.get(option, "").strip())})
    if faces := ctx.answers.get("dice", "").strip():
        order = replace(_ready(order), typed=read_faces(order.request, faces))
        await flow.perform(ctx, order, once=_once(ctx), from_panel=True)
    else:
        await _draw(ctx, Panel(order), 0)


def _typed(test: str, option: str, text: str) -> Any:
    if option not in _MAXIMUM:
        return read_option(test, option, text) if text or option == "more" else None
    digits = text.lower().removesuffix("cm").strip()
    if text and not (digits.isdecimal() and len(digits) < 5 and int(digits) <= _MAXIMUM[option]):
        raise Refusal(
            _.lazy(
                "{option}: type a whole number from 0 to {most}, not “{typed}”.",
                option=NAMES[option],
                most=_MAXIMUM[option],
                typed=quote(text),
            )
        )
    return int(digits) if text else None


@action("panel.roll", bound_to="none")
async def roll_panel(ctx: Context, state: str) -> None:
    panel = await recall(ctx, state)
    if panel.call:
        await _answer(ctx, _ready(panel.order), *panel.call)
    else:
        await flow.perform(ctx, _ready(panel.order), once=_once(ctx), from_panel=True)


@action("panel.call", bound_to="none")
async def call_opponent(ctx: Context, state: str) -> None:
    order = _ready((await recall(ctx, state)).order)
    if not TESTS[order.request.test].opposed:
        raise unknown_control()
    await flow.challenge(ctx, order, once=_once(ctx), from_panel=True)


def _call_key(game_id: str, seq: int) -> str:
    return f"roll.answer:{game_id}:{seq}"


@action("roll.answer", bound_to="game")
async def state_my_side(ctx: Context, seq: int) -> None:
    game_id, event = await flow.logged(ctx, seq, CALL)
    if answered := await ctx.store.games.applied(_call_key(game_id, seq)):
        await flow.show_again(ctx, *answered)
    try:
        order = Order.from_json(event.data)
    except UNREADABLE:
        raise unknown_control() from None
    if order.opponent not in (None, ctx.actor.user_id):
        raise Refusal(_.lazy("That side is for {player} to state.", player=mention(order.opponent or 0)))
    if ctx.actor.user_id == event.user_id:
        raise Refusal(_.lazy("That side is your opponent's. To state both yourself, run the command with `enemy_tv`."))
    if order.unit or order.enemy:
        require_player(await ctx.game(), ctx.actor)
    await open_panel(ctx, replace(order, opponent=ctx.actor.user_id), (game_id, seq))


async def _answer(ctx: Context, order: Order, game_id: str, seq: int) -> None:
    ctx.actor, ctx.made_for = replace(ctx.actor, seen=Stamp(game_id)), Stamp(game_id)
    caller, ask = (await flow.logged(ctx, seq, CALL))[1].user_id, flow.asks(ctx)

    def do(game: Game, dice: Dice) -> Step[Rolled]:
        step = roll_steps.begin(game, dice, caller, order, ask=ask, settled=True)
        return replace(step, data={**step.data, "user": caller})

    done = await flow.take(ctx, do, _call_key(game_id, seq))
    await flow.publish(ctx, await flow.announce(ctx, done), from_panel=True)
