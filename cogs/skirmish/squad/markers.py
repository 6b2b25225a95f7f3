"""The controls that show squads and units, and move their markers."""

from collections.abc import Callable
from typing import Annotated, Literal

from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import Setting
from bot.games.skirmish.present.on_the_map import on_the_map, targets_of
from bot.games.skirmish.present.squads.lists import squad_card
from bot.games.skirmish.present.squads.unit import unit_card, unit_changed_card
from bot.games.skirmish.rules.squads.finding import by_ref, gone
from bot.games.skirmish.rules.squads.markers import KNOWN
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.present.card import Card
from bot.ui.arguments import one_of, within
from bot.ui.context import Context
from bot.ui.controls import action

Side = Annotated[int, within(0, 1)]


async def listed(ctx: Context, unit_id: int) -> tuple[Skirmish, Unit]:
    """The channel's skirmish and the unit that a control names."""
    skirmish = (await ctx.game()).state_of(SKIRMISH)
    if (unit := skirmish.unit(unit_id)) is None:
        raise gone()
    return skirmish, unit


async def card_of(ctx: Context, skirmish: Skirmish, unit: Unit, man: int) -> Callable[[], Card]:
    """What draws a unit's card for this user."""
    user_id = ctx.actor.user_id
    targets = await ctx.compute(targets_of, skirmish, unit) if skirmish.tabletop else []
    return lambda: on_the_map(unit_card(skirmish, unit, man, user_id), skirmish, unit, targets, user_id)


async def change(ctx: Context, typed: str, setting: Setting, *, other: bool = False) -> None:
    """Change a unit and tell the channel. From a private card, that card is redrawn too."""
    user_id = ctx.actor.user_id
    done = await ctx.act(
        SKIRMISH, lambda state, _dice: list_steps.set_unit(state, user_id, typed, setting, other=other)
    )
    skirmish: Skirmish = done.game.state
    unit = skirmish.unit(done.result)
    assert unit is not None
    if (source := ctx.interaction.message) and source.flags.ephemeral and source.embeds:
        await ctx.update(await card_of(ctx, skirmish, unit, setting.man), private=True)
    await ctx.show(lambda: unit_changed_card(done.event, unit, setting, ctx.actor.name))


@action("squad.show", bound_to="game")
async def show_squad(ctx: Context, side: Side, page: int) -> None:
    skirmish = (await ctx.game()).state_of(SKIRMISH)
    await ctx.update(lambda: squad_card(skirmish, side, page, ctx.actor.user_id), private=True)


@action("squad.unit", bound_to="game")
async def show_unit(ctx: Context, unit_id: int, man: int) -> None:
    skirmish, unit = await listed(ctx, unit_id)
    await ctx.whisper(await card_of(ctx, skirmish, unit, man))


@action("squad.pick", bound_to="game")
async def pick_unit(ctx: Context, side: Side, *, picked: str) -> None:
    unit = by_ref((await ctx.game()).state_of(SKIRMISH), picked)
    await show_unit(ctx, unit.id if unit else 0, 0)


@action("squad.man", bound_to="game")
async def pick_man(ctx: Context, unit_id: int, *, picked: int) -> None:
    skirmish, unit = await listed(ctx, unit_id)
    await ctx.update(await card_of(ctx, skirmish, unit, picked), private=True)


# These set a marker and never toggle one, so an old or second click cannot undo the first.
@action("squad.mark", bound_to="game")
async def mark(ctx: Context, unit_id: int, key: Annotated[str, one_of(KNOWN)], man: int) -> None:
    await change(ctx, f"#{unit_id}", Setting(mark=key, man=man))


@action("squad.gear", bound_to="game")
async def break_gear(ctx: Context, unit_id: int, part: Literal["tyres", "tracks"], count: int) -> None:
    await change(ctx, f"#{unit_id}", Setting(tyres=count) if part == "tyres" else Setting(tracks=count))


@action("squad.board", bound_to="game")
async def board(ctx: Context, unit_id: int, *, picked: str) -> None:
    await change(ctx, f"#{unit_id}", Setting(aboard=picked.strip("-")))


@action("squad.crew", bound_to="game")
async def set_crew(ctx: Context, unit_id: int, *, picked: str) -> None:
    await change(ctx, f"#{unit_id}", Setting({"crew": picked}))
