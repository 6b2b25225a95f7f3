"""Laying out a new map: in the channel's game if that can have one, and otherwise as a game of its own."""

from dataclasses import dataclass, replace
from functools import partial
from math import isclose
from typing import Any

from bot.play.actions import require_player
from bot.play.game import Game, Step
from bot.play.quotas import room_for_photo
from bot.present.drawing.output import painted
from bot.present.photo import MAX_BYTES, background
from bot.present.views import status
from bot.rules.dice.source import Dice
from bot.store.documents import DraftGroup
from bot.store.records import Photo
from bot.tabletop.play.edits import host_kind, lay_step, start_step
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.play.kind import MappedKind, table_of
from bot.tabletop.play.layouts import Terrain
from bot.tabletop.play.map_user import Changed
from bot.tabletop.present.cards import changed_card, replace_question, seat_of, stretched_notice
from bot.tabletop.rules.model import Tabletop, Units
from bot.tabletop.rules.reading import bare_table
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.internals import attachment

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
    if host and not draft and (old := table_of(game)) and (old.pieces or old.features or old.background):
        name = await _keep(ctx, wanted)
        await ctx.whisper(lambda: replace_question(name))
        return
    photo, stretched = await _photo(ctx, wanted, bare)
    if host:

        def lay(now: Game, dice: Dice) -> Step[Changed]:
            return lay_step(now, ctx.actor, wanted.dressed(bare, photo, dice, seat_of(now, [ctx.actor.user_id])), photo)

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
