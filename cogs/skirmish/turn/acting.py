"""Choosing a unit's action, by command, taps or form: to take now, or for the player's orders."""

from dataclasses import replace
from typing import Annotated, cast

from bot.errors import Correctable, Correction, UnknownControl
from bot.games.skirmish.play import turn_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import Setting, require_owner
from bot.games.skirmish.present.turn import panels
from bot.games.skirmish.present.turn.panels import When
from bot.games.skirmish.present.turn.pictures import unit_picture
from bot.games.skirmish.rules.referee import FireBack, require_playable
from bot.games.skirmish.rules.request import MAX_COVER
from bot.games.skirmish.rules.squads.finding import by_ref, find_unit, gone
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import reactors, require_ready, shooters
from bot.games.skirmish.rules.turn.needs import is_kept, need_of
from bot.games.skirmish.rules.turn.options import options_of
from bot.games.skirmish.rules.turn.orders import TRIGGERS, Orders, Watch
from bot.games.skirmish.rules.turn.reading import lacks_a_choice, read_action
from bot.games.skirmish.rules.turn.state import Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain, speaking
from bot.ui.arguments import integer, one_of, read_or_refuse, within
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.skirmish.squad.markers import Side, change
from cogs.skirmish.turn import playing
from cogs.skirmish.turn.playing import decide

_ = Domain("orders")

VerbKey = Annotated[Verb, one_of(VERBS)]


async def _own(ctx: Context, ref: str, when: When) -> tuple[Skirmish, Unit]:
    """A unit that this user may give an action."""
    skirmish = await ctx.own_state(SKIRMISH)
    if (unit := by_ref(skirmish, ref)) is None:
        raise gone()
    require_owner(skirmish, skirmish.side_of(unit), ctx.actor.user_id)
    require_playable(skirmish)
    require_ready(skirmish, unit)
    if when == "now":
        turn_steps.require_moment(skirmish, skirmish.side_of(unit))
    return skirmish, unit


async def _take(
    ctx: Context,
    when: When,
    ref: str,
    verb: Verb,
    to: str = "",
    enemy: str = "",
    weapon: str = "",
    cover: int | None = None,
) -> None:
    skirmish, unit = await _own(ctx, ref, when)
    table = SKIRMISH.table(skirmish)
    chosen = await ctx.compute(
        lambda: read_action(skirmish, table, unit, verb, to=to, enemy=enemy, weapon=weapon, cover=cover)
    )
    if when == "now":
        await decide(ctx, chosen)
    else:
        await playing.change(ctx, skirmish.side_of(unit), None, lambda draft: draft.orders.with_action(chosen))


async def open_unit(ctx: Context, ref: str, when: When) -> None:
    skirmish, unit = await _own(ctx, ref, when)
    table, game = SKIRMISH.table(skirmish), await ctx.game()
    with speaking(ctx.settings.language(private=True)):
        options, moves = await ctx.compute(
            lambda: (options_of(skirmish, unit), panels.move_menus(skirmish, table, unit, when))
        )
    orders = (await playing.draft_for(ctx, skirmish.side_of(unit), None)).orders if when == "order" else None
    planned = orders.actions if orders else ()
    await ctx.update(
        lambda: panels.unit_panel(skirmish, table, unit, options, moves, orders, unit_picture(game, unit, planned)),
        private=True,
    )


async def act(ctx: Context, unit: str, verb: Verb | None, to: str, enemy: str, weapon: str, cover: int | None) -> None:
    """`/squad act`. What is left out is asked for, or follows from the rest: a target alone is a shot."""
    skirmish = await ctx.own_state(SKIRMISH)
    if not unit:
        await offer_units(ctx)
        return
    ref = find_unit(skirmish, unit, turn_steps.side_to_play(skirmish, ctx.actor.user_id)).ref
    if verb is None and enemy:
        verb = "move-shoot" if to else "shoot"
    if verb is None and to:
        moves = [Correction(VERBS[each].name, each) for each in ("run", "move", "move-shoot")]
        raise Correctable(_.lazy("How does it move?"), moves, option="action", question=True)
    if verb is None or lacks_a_choice(skirmish, verb, to=to, enemy=enemy):
        await open_unit(ctx, ref, "now")
    else:
        await _take(ctx, "now", ref, verb, to, enemy, weapon, cover)


@action("turn.act", bound_to="game")
@action("turn.react", bound_to="game")
async def offer_units(ctx: Context) -> None:
    skirmish = await ctx.own_state(SKIRMISH)
    require_playable(skirmish)
    turn_steps.require_moment(skirmish, side := turn_steps.side_to_play(skirmish, ctx.actor.user_id))
    if need_of(skirmish).what == "react":
        units, firing = await ctx.compute(lambda: (reactors(skirmish), shooters(skirmish)))
        await ctx.whisper(lambda: panels.reactions_card(skirmish, units, firing))
    else:
        await ctx.whisper(lambda: panels.units_card(skirmish, side))


@action("turn.unit", bound_to="game")
async def pick_unit(ctx: Context, *, picked: str) -> None:
    await open_unit(ctx, picked, "now")


@action("turn.open", bound_to="game")
async def open_from_its_card(ctx: Context, when: When, unit_id: int) -> None:
    await open_unit(ctx, f"#{unit_id}", when)


@action("orders.unit", bound_to="game")
async def pick_unit_to_order(ctx: Context, side: Side, turn: int, *, picked: str) -> None:
    await (playing.open_the_rest(ctx, side, turn) if picked == panels.REST else open_unit(ctx, picked, "order"))


@action("squad.rally", bound_to="game")
async def rally(ctx: Context, unit_id: int, man: int) -> None:
    """In a kept turn it is the unit's action. Otherwise it only takes the marker off."""
    if is_kept(await ctx.own_state(SKIRMISH)):
        await _take(ctx, "now", f"#{unit_id}", "rally")
    else:
        await change(ctx, f"#{unit_id}", Setting(mark="rallied", man=man))


@action("turn.fire")
async def open_fire(ctx: Context, *, picked: list[str]) -> None:
    await decide(ctx, FireBack(tuple([(await _own(ctx, ref, "now"))[1].id for ref in picked])))


def _as_shown(ctx: Context, when: When) -> None:
    """An action for now is stale once the game has moved on. An order is not."""
    if when == "now":
        ctx.actor = replace(ctx.actor, seen=ctx.made_for)


@action("turn.go_to", bound_to="game")
async def pick_place(ctx: Context, when: When, unit_id: int, verb: VerbKey, *, picked: str) -> None:
    _as_shown(ctx, when)
    await _take(ctx, when, f"#{unit_id}", verb, picked)


def _amended(orders: Orders, unit: Unit, how: str) -> Orders:
    action, _watch = orders.of(unit.id)
    if how == panels.THEN_PRONE:
        return orders.with_action(replace(action, prone=True)) if action and action.verb in ("move", "run") else orders
    return orders.through_friends([unit.id]) if how == panels.THROUGH else orders.without(unit.id)


@action("turn.do", bound_to="game")
async def pick_action(ctx: Context, when: When, unit_id: int, _menu: int, *, picked: str) -> None:
    _as_shown(ctx, when)
    skirmish, unit = await _own(ctx, f"#{unit_id}", when)
    side, (key, _dot, second) = skirmish.side_of(unit), picked.partition(".")
    if key == panels.TYPED:
        await ctx.ask(lambda: panels.action_form(skirmish, unit, when))
    elif key == panels.BACK:
        await playing.show(ctx, side)
    elif key in (panels.THEN_PRONE, panels.THROUGH, panels.REMOVE):
        await playing.change(ctx, side, None, lambda draft: _amended(draft.orders, unit, key))
    elif key in TRIGGERS:
        watch = Watch(unit.id, key)
        await playing.change(ctx, side, None, lambda draft: draft.orders.with_watch(watch))
    else:
        verb, enemy_id = cast(Verb, read_or_refuse(one_of(VERBS), key)), read_or_refuse(integer, second)
        if VERBS[verb].fires and not skirmish.tabletop and (enemy := skirmish.unit(enemy_id)):
            await ctx.ask(lambda: panels.action_form(skirmish, unit, when, verb, enemy))
        else:
            await _take(ctx, when, unit.ref, verb, enemy=f"#{enemy_id}" if enemy_id else "")


@action("turn.typed", bound_to="game")
async def take_form(ctx: Context, when: When, unit_id: int, verb: VerbKey, enemy_id: int) -> None:
    _as_shown(ctx, when)
    chosen, weapon, cover, clause = (ctx.picked_in(key) for key in ("action", "weapon", "cover", "clause"))
    to, enemy = ctx.answers.get("to", ""), f"#{enemy_id}" if enemy_id else ctx.answers.get("enemy", "")
    if not (isinstance(to, str) and isinstance(enemy, str)):
        raise UnknownControl
    verb = cast(Verb, read_or_refuse(one_of(VERBS), chosen or verb))
    dice = read_or_refuse(within(0, MAX_COVER), cover) if cover else None
    await _take(ctx, when, f"#{unit_id}", verb, to, f"{enemy}, {clause}" if clause else enemy, weapon, dice)
