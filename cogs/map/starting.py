"""Laying out a new map: in the channel's game if that can have one, and otherwise as a game of its own."""

from dataclasses import dataclass, replace
from typing import Any

from bot.play.actions import require_player
from bot.present.views import status
from bot.rules.dice.source import Dice
from bot.tabletop.play.edits import host_kind, lay_step, start_step
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.play.kind import MappedKind, table_of
from bot.tabletop.play.layouts import Terrain
from bot.tabletop.present.cards import changed_card, replace_question, seat_of
from bot.tabletop.rules.model import Tabletop, Units
from bot.tabletop.rules.reading import bare_table
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.map.drafts import keep, kept, once


@dataclass(frozen=True, slots=True)
class NewMap:
    size: str
    units: Units | None
    terrain: Terrain | None = None


def _dressed(bare: Tabletop, wanted: NewMap, dice: Dice, author: int | None) -> Tabletop:
    return replace(bare, features=wanted.terrain.features(bare, dice, author)) if wanted.terrain else bare


async def lay_out(ctx: Context, wanted: NewMap, draft: str | None = None) -> None:
    """`draft` names the request once the player has agreed to replace what is here."""
    game = await ctx.game()
    host = host_kind(game)
    kind: MappedKind[Any] = host or FREE_TABLE
    bare = bare_table(
        wanted.size, wanted.units, wanted.terrain.usual_table(kind) if wanted.terrain else kind.usual_table
    )
    if host is None:
        confirm = None if draft else ("map.over", (await keep(ctx, wanted) if game.running else "",))
        done = await ctx.start(
            FREE_TABLE, lambda dice: start_step(ctx.actor, _dressed(bare, wanted, dice, 0)), confirm=confirm
        )
        await ctx.show(lambda: status(done.game))
        return
    require_player(game, ctx.actor, organisers=True)
    if not draft and (old := table_of(game)) and (old.pieces or old.features):
        name = await keep(ctx, wanted)
        await ctx.whisper(lambda: replace_question(name))
        return
    done = await ctx.record(
        lambda now, dice: lay_step(now, ctx.actor, _dressed(bare, wanted, dice, seat_of(now, [ctx.actor.user_id]))),
        draft and once(draft),
    )
    await ctx.show(lambda: changed_card(done), retire=bool(draft))


@action("map.over", bound_to="game")
async def replace_it(ctx: Context, draft: str) -> None:
    await lay_out(ctx, await kept(ctx, draft, NewMap), draft)
