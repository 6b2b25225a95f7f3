"""The controls that show squads and units, and move their markers."""

from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import Setting
from bot.games.skirmish.present.squads.applied import next_buttons, story_text
from bot.games.skirmish.present.squads.lists import squad_card, unused_attributes
from bot.games.skirmish.present.squads.log import edits
from bot.games.skirmish.present.squads.unit import unit_card
from bot.games.skirmish.present.squads.words import footnotes
from bot.games.skirmish.rules.squads.finding import by_ref, gone
from bot.games.skirmish.rules.squads.markers import KNOWN
from bot.games.skirmish.rules.squads.state import SIDES, Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.present.card import Card
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control


def side_from(side: int) -> int:
    if side not in SIDES:
        raise unknown_control()
    return side


def picked(ctx: Context) -> str:
    if len(ctx.values) != 1:
        raise unknown_control()
    return ctx.values[0]


async def listed(ctx: Context, unit_id: int) -> tuple[Skirmish, Unit]:
    skirmish = (await ctx.game()).state_of(SKIRMISH)
    if (unit := skirmish.unit(unit_id)) is None:
        raise gone()
    return skirmish, unit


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
        await ctx.update(lambda: unit_card(skirmish, unit, setting.man, user_id), private=True)

    def render() -> Card:
        notes = footnotes(unused_attributes([unit]) if "attributes" in setting.cells else [])
        lines = [*edits(done.event), story_text(done.event.data, 2000), *notes]
        return Card(text="\n".join(filter(None, lines)), author=ctx.actor.name, rows=[next_buttons(done.event.data)])

    await ctx.show(render)


@action("squad.show", bound_to="game")
async def show_squad(ctx: Context, side: int, page: int) -> None:
    skirmish = (await ctx.game()).state_of(SKIRMISH)
    await ctx.update(lambda: squad_card(skirmish, side_from(side), page, ctx.actor.user_id), private=True)


@action("squad.unit", bound_to="game")
async def show_unit(ctx: Context, unit_id: int, man: int) -> None:
    skirmish, unit = await listed(ctx, unit_id)
    await ctx.whisper(lambda: unit_card(skirmish, unit, man, ctx.actor.user_id))


@action("squad.pick", bound_to="game")
async def pick_unit(ctx: Context, side: int) -> None:
    unit = by_ref((await ctx.game()).state_of(SKIRMISH), picked(ctx))
    await show_unit(ctx, unit.id if unit else 0, 0)


@action("squad.man", bound_to="game")
async def pick_man(ctx: Context, unit_id: int) -> None:
    skirmish, unit = await listed(ctx, unit_id)
    man = next((n for n in range(1, len(unit.men) + 1) if str(n) == picked(ctx)), 0)
    await ctx.update(lambda: unit_card(skirmish, unit, man, ctx.actor.user_id), private=True)


# These set a marker and never toggle one, so an old or second click cannot undo the first.
@action("squad.mark", bound_to="game")
async def mark(ctx: Context, unit_id: int, key: str, man: int) -> None:
    if key not in KNOWN:
        raise unknown_control()
    await change(ctx, f"#{unit_id}", Setting(mark=key, man=man))


@action("squad.gear", bound_to="game")
async def break_gear(ctx: Context, unit_id: int, part: str, count: int) -> None:
    if part not in ("tyres", "tracks"):
        raise unknown_control()
    await change(ctx, f"#{unit_id}", Setting(tyres=count) if part == "tyres" else Setting(tracks=count))


@action("squad.board", bound_to="game")
async def board(ctx: Context, unit_id: int) -> None:
    await change(ctx, f"#{unit_id}", Setting(aboard=picked(ctx).strip("-")))


@action("squad.crew", bound_to="game")
async def set_crew(ctx: Context, unit_id: int) -> None:
    await change(ctx, f"#{unit_id}", Setting({"crew": picked(ctx)}))
