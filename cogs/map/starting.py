"""Laying out a new map, in the channel's game or as a game of its own, and choosing or saving its layout."""

from dataclasses import dataclass, replace
from functools import partial
from math import isclose
from typing import Any

from bot.i18n import Domain
from bot.markup import plain
from bot.play.actions import require_player
from bot.play.game import Game, Step
from bot.play.quotas import room_for_photo
from bot.present.drawing.output import painted
from bot.present.photo import MAX_BYTES, background
from bot.present.views import status
from bot.rules.dice.source import Dice
from bot.store.documents import DraftGroup
from bot.store.records import Photo
from bot.tabletop.play import layouts
from bot.tabletop.play.edits import check_new_map, host_kind, lay_step, start_step
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.play.kind import MappedKind, table_of
from bot.tabletop.play.layouts import NameTaken, Terrain
from bot.tabletop.play.map_user import Changed
from bot.tabletop.present import panels as cards
from bot.tabletop.present.cards import changed_card, replace_question, stretched_notice
from bot.tabletop.rules.model import Tabletop, Units
from bot.tabletop.rules.reading import bare_table
from bot.ui.commands import Opt
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.internals import attachment

_ = Domain("map")

_UNNOTICED_STRETCH = 0.08


@dataclass(frozen=True, slots=True)
class NewMap:
    size: str
    units: Units | None
    terrain: Terrain | None = None
    upload: dict[str, Any] | None = None
    """The photo's attachment. While a question is open the file waits on Discord, for about a day."""

    def bare(self, kind: MappedKind[Any]) -> Tabletop:
        return bare_table(self.size, self.units, self.terrain.usual_table(kind) if self.terrain else kind.usual_table)

    def dressed(self, bare: Tabletop, photo: Photo | None, dice: Dice, author: int | None) -> Tabletop:
        features = self.terrain.features(bare, dice, author) if self.terrain else ()
        return replace(bare, features=features, background=photo.key if photo else "")


async def _keep(ctx: Context, wanted: NewMap) -> str:
    return await ctx.draft(wanted, DraftGroup.BRIEF if wanted.upload else DraftGroup.USUAL)


async def _photo(ctx: Context, wanted: NewMap, bare: Tabletop) -> tuple[Photo | None, bool]:
    """The photo, if there is one, and whether its shape is not the table's."""
    if wanted.upload is None:
        return None, False
    async with ctx.heavy():
        data, shape = await painted(partial(background, await ctx.read(attachment(ctx.bot, wanted.upload), MAX_BYTES)))
    return Photo.of(ctx.actor.user_id, data), not isclose(shape, bare.width / bare.height, rel_tol=_UNNOTICED_STRETCH)


async def lay_out(ctx: Context, wanted: NewMap, draft: str | None = None) -> None:
    """`draft` names the request once the player has agreed to replace what is here."""
    game = await ctx.game()
    host = host_kind(game)
    bare = wanted.bare(host or FREE_TABLE)
    if game.running:
        require_player(game, ctx.actor, organisers=True)
    terrain = wanted.terrain.key if wanted.terrain else layouts.NONE
    unrepeatable = bool(wanted.upload) or terrain == layouts.RANDOM
    check_new_map(game, ctx.actor, bare, terrain=terrain != layouts.NONE, by_chance_or_photo=unrepeatable)
    if host and not draft and (old := table_of(game)) and (old.pieces or old.features or old.background):
        name = await _keep(ctx, wanted)
        await ctx.whisper(lambda: replace_question(name))
        return
    photo, stretched = await _photo(ctx, wanted, bare)
    if host:

        def lay(now: Game, dice: Dice) -> Step[Changed]:
            return lay_step(now, ctx.actor, wanted.dressed(bare, photo, dice, now.seat_of(ctx.actor.user_id)), photo)

        async with room_for_photo(ctx.store, game, photo, new_game=False):
            done = await ctx.record(lay, draft and f"map:{draft}")
        await ctx.show(lambda: changed_card(done), retire=bool(draft))
    else:
        confirm = None if draft else ("map.over", (await _keep(ctx, wanted) if game.running else "",))
        async with room_for_photo(ctx.store, game, photo, new_game=True):
            done = await ctx.start(
                FREE_TABLE,
                lambda dice: start_step(ctx.actor, wanted.dressed(bare, photo, dice, 0), photo),
                confirm=confirm,
            )
        await ctx.show(lambda: status(done.game))
    if stretched:
        await ctx.whisper(lambda: stretched_notice(bare))


@action("map.over", bound_to="game")
async def replace_it(ctx: Context, draft: str) -> None:
    await lay_out(ctx, await ctx.recall(draft, NewMap), draft)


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
