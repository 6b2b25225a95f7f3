"""Terrain, markers, taking things off, and the menus that stand in for options left out."""

from dataclasses import dataclass
from typing import Literal

from bot.errors import UnknownControl
from bot.play.game import Game, Step
from bot.present.paging import turned
from bot.tabletop.play.edits import mark_step, remove_step, terrain_step
from bot.tabletop.play.map_user import Changed, NotYours, shown_table
from bot.tabletop.present import panels
from bot.tabletop.present.cards import changed_card
from bot.tabletop.rules.naming import Thing
from bot.tabletop.rules.terrain import TERRAIN_KINDS
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.map.looking import measure
from cogs.map.moving import map_user_of

Purpose = Literal["mark", "remove", "measure"]


@dataclass(frozen=True, slots=True)
class Edit:
    piece: str
    marker: str
    """With none, the piece itself is taken off."""
    on: bool


async def apply(ctx: Context, edit: Edit, draft: str | None = None) -> None:
    """`draft` names the edit once the user has agreed that it is a correction."""

    def step(game: Game) -> Step[Changed]:
        if edit.marker:
            return mark_step(game, ctx.actor, edit.piece, edit.marker, on=edit.on, correcting=bool(draft))
        return remove_step(game, ctx.actor, edit.piece, correcting=bool(draft))

    try:
        done = await ctx.record(lambda game, _dice: step(game), draft and f"map:{draft}")
    except NotYours as refusal:
        name, asked = await ctx.draft(edit), refusal
        await ctx.whisper(lambda: panels.correction_question(asked, "map.correct", (name,)))
    else:
        await ctx.show(lambda: changed_card(done), retire=bool(draft))


@action("map.correct", bound_to="game")
async def correct(ctx: Context, draft: str) -> None:
    await apply(ctx, await ctx.recall(draft, Edit), draft)


async def ask_which(ctx: Context, purpose: Purpose, page: int = 0) -> None:
    table = shown_table(await ctx.game())[1]
    things: list[Thing] = [*table.pieces]
    if purpose != "measure":
        map_user = await map_user_of(ctx)
        things = [*panels.own_things(map_user), *(piece for piece in table.pieces if not map_user.owns(piece))]
    if purpose == "remove":
        things += table.features
    await ctx.update(lambda: panels.picker(table, things, purpose, page), private=True)


async def ask_which_marker(ctx: Context, piece: str) -> None:
    map_user = await map_user_of(ctx)
    thing = map_user.find(piece)
    await ctx.update(lambda: panels.marker_panel(map_user, thing), private=True)


@action("map.pick", bound_to="game")
async def pick(ctx: Context, purpose: Purpose, *, picked: str) -> None:
    if turn := turned(picked):
        await ask_which(ctx, purpose, turn[0])
    elif purpose == "mark":
        await ask_which_marker(ctx, picked)
    elif purpose == "remove":
        await apply(ctx, Edit(picked, "", on=False))
    else:
        await measure(ctx, picked, "")


@action("map.marker", bound_to="game")
async def pick_marker(ctx: Context, piece: str, on: bool, *, picked: str) -> None:
    if not picked:
        raise UnknownControl
    await apply(ctx, Edit(piece, picked, on))


async def add_terrain(ctx: Context, kind: str, start: str, end: str, name: str) -> None:
    if not (kind and start):
        await map_user_of(ctx, joining=True)
        await ctx.ask(lambda: panels.terrain_form(kind, start, end, name))
        return
    done = await ctx.record(lambda game, _dice: terrain_step(game, ctx.actor, kind, start, end, name))
    await ctx.show(lambda: changed_card(done))


@action("map.terrain", bound_to="game")
async def terrain_from_form(ctx: Context) -> None:
    kind = ctx.picked_in("kind")
    if kind not in TERRAIN_KINDS or not ctx.answers.get("from"):
        raise UnknownControl
    await add_terrain(ctx, kind, ctx.answers["from"], ctx.answers.get("to", ""), ctx.answers.get("name", ""))
