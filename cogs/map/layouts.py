"""The `terrain` option, and saving, showing and deleting layouts."""

from bot.i18n import Domain
from bot.markup import plain
from bot.tabletop.play import layouts
from bot.tabletop.play.edits import host_kind
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.play.layouts import NameTaken, Terrain
from bot.tabletop.present import panels as cards
from bot.ui.commands import Opt
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.map.starting import NewMap, lay_out

_ = Domain("map")


async def suggest_terrain(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return await layouts.terrain_choices(ctx.store, ctx.actor.user_id, typed)


TERRAIN_OPTION = Opt(
    _.slash("terrain"), _.lazy("A ready layout, a random one, or one that you have saved"), suggest=suggest_terrain
)


async def _saved(ctx: Context) -> list[str]:
    return await layouts.saved_names(ctx.store, ctx.actor.user_id)


async def browse(ctx: Context) -> None:
    saved = await _saved(ctx)
    await ctx.whisper(lambda: cards.layouts_card(saved))


@action("map.layout", bound_to="none")
async def look_at(ctx: Context, *, picked: str) -> None:
    terrain = await layouts.terrain_called(ctx.store, ctx.actor.user_id, picked)
    bare = terrain.usual_table(host_kind(await ctx.game()) or FREE_TABLE)
    saved, draft = await _saved(ctx), await ctx.draft(picked)
    await ctx.update(lambda: cards.layout_card(terrain, bare, saved, draft), private=True)


@action("map.layout-use", bound_to="none")
async def use(ctx: Context, draft: str) -> None:
    terrain = await layouts.terrain_called(ctx.store, ctx.actor.user_id, await ctx.recall(draft, str))
    await lay_out(ctx, NewMap("", None, terrain))


@action("map.layout-delete", bound_to="none")
async def delete(ctx: Context, draft: str) -> None:
    name = await ctx.recall(draft, str)
    await layouts.delete_layout(ctx.store, ctx.actor.user_id, name)
    saved = await _saved(ctx)
    await ctx.update(lambda: cards.layouts_card(saved, _("Deleted: **{name}**.", name=plain(name))), private=True)


async def save(ctx: Context, name: str) -> None:
    layout = layouts.layout_of(await ctx.game(), ctx.actor.user_id, name)
    try:
        await layouts.save_layout(ctx.store, ctx.actor, layout, over=False)
    except NameTaken:
        draft = await ctx.draft(layout)
        await ctx.whisper(lambda: cards.overwrite_question(layout, draft))
    else:
        await ctx.whisper(lambda: cards.saved_card(layout))


@action("map.layout-save", bound_to="none")
async def save_over(ctx: Context, draft: str) -> None:
    layout = await ctx.recall(draft, Terrain)
    await layouts.save_layout(ctx.store, ctx.actor, layout, over=True)
    await ctx.update(lambda: cards.saved_card(layout), private=True)
