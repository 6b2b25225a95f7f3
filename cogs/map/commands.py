"""The subcommands of `/map`."""

from typing import cast

import discord
from discord.app_commands import Range
from discord.ext import commands

from bot.i18n import Domain
from bot.tabletop.play.layouts import choose_terrain
from bot.tabletop.play.moves import MoveRequest, TypedMove
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.present.panels import lines_form
from bot.tabletop.present.words import SYMBOLS
from bot.tabletop.rules.model import Symbol, Units
from bot.tabletop.rules.terrain import TERRAIN_KINDS
from bot.ui.commands import Opt, command, localised
from bot.ui.context import Context
from cogs.map import editing, looking, moving, starting, suggest

_ = Domain("map")

Typed = Range[str, 1, 400]

_PIECE = Opt(_.slash("piece"), _.lazy("Which piece"), suggest=suggest.pieces)
_TRY = Opt(_.slash("try"), _.lazy("See it in private first"))


class MapCommands(
    commands.GroupCog,
    group_name=localised(_.slash("map")),
    group_description=localised(_.lazy("A shared table in this channel: terrain, pieces and measuring")),
):
    @command(
        _.slash("new"),
        _.lazy("Lay out a table for this channel's game, or with no game"),
        Opt(_.slash("size"), _.lazy("Width and depth, such as 120x120 or 6x4 ft")),
        Opt(_.slash("units"), _.lazy("What to measure in"), {"cm": _.lazy("Centimetres"), "in": _.lazy("Inches")}),
        starting.TERRAIN_OPTION,
        Opt(_.slash("picture"), _.lazy("A photo of the table from straight above, cropped to its edges")),
    )
    async def new(
        self,
        ctx: Context,
        size: Typed = "",
        units: str | None = None,
        terrain: Typed = "",
        picture: discord.Attachment | None = None,
    ) -> None:
        if picture:  # Anyone can open the options behind a public first answer, and the original may say where it is.
            await ctx.replier.defer(private=True)
        chosen = await choose_terrain(ctx.store, ctx.actor.user_id, terrain)
        await starting.lay_out(
            ctx, starting.NewMap(size, cast(Units | None, units), chosen, dict(picture.to_dict()) if picture else None)
        )

    @command(_.slash("layouts"), _.lazy("Look through the ready layouts and your own, and lay one out"))
    async def list_layouts(self, ctx: Context) -> None:
        await starting.browse(ctx)

    @command(
        _.slash("save"),
        _.lazy("Keep this map's terrain as a layout of your own"),
        Opt(_.slash("name"), _.lazy("What to call it")),
    )
    async def save(self, ctx: Context, name: Typed) -> None:
        await starting.save(ctx, name)

    @command(
        _.slash("terrain"),
        _.lazy("Add terrain: an area fills the rectangle, and a wall, hedge, road or river runs along the line"),
        Opt(_.slash("kind"), _.lazy("What it is"), {key: kind.name for key, kind in TERRAIN_KINDS.items()}),
        Opt(_.slash("from"), _.lazy("A corner, or where it starts: C3, C3.7 or 30/18")),
        Opt(_.slash("to"), _.lazy("The opposite corner, where it ends, or a path: E5 > E9")),
        Opt(_.slash("name"), _.lazy("What to call it")),
    )
    async def terrain(self, ctx: Context, kind: str = "", from_: Typed = "", to: Typed = "", name: Typed = "") -> None:
        await editing.add_terrain(ctx, kind, from_, to, name)

    @command(
        _.slash("place"),
        _.lazy("Put a piece on the table, or leave the options out to place many"),
        Opt(_.slash("piece"), _.lazy("One of your units, or a new name"), suggest=suggest.to_place),
        Opt(_.slash("at"), _.lazy("H5, H5.7, 30/18 or a name"), suggest=suggest.places),
        Opt(_.slash("symbol"), _.lazy("What a new piece is"), SYMBOLS),
        Opt(_.slash("enemy"), _.lazy("The new piece is for the other side")),
        _TRY,
    )
    async def place(
        self,
        ctx: Context,
        piece: Typed = "",
        at: Typed = "",
        symbol: str | None = None,
        enemy: bool = False,
        try_: bool = False,
    ) -> None:
        if piece and at:
            request = MoveRequest(
                (TypedMove(piece, at),), placing=True, symbol=cast(Symbol | None, symbol), other_side=enemy
            )
            await moving.attempt(ctx, moving.PendingMoves(request, try_))
        else:
            await moving.ask_what_to_place(
                ctx, MoveRequest(placing=True, symbol=cast(Symbol | None, symbol), other_side=enemy), piece, at
            )

    @command(
        _.slash("move"),
        _.lazy("Move a piece, or leave the options out to move by taps or move many"),
        Opt(_.slash("piece"), _.lazy("Which piece"), suggest=suggest.movable),
        Opt(_.slash("to"), _.lazy("H5, a name, 12 NE, 15 toward Hans or H5 > H8"), suggest=suggest.destinations),
        _TRY,
    )
    async def move(self, ctx: Context, piece: Typed = "", to: Typed = "", try_: bool = False) -> None:
        if piece and to:
            await moving.attempt(ctx, moving.PendingMoves(MoveRequest((TypedMove(piece, to),)), try_))
        elif piece:
            await moving.ask_where(ctx, NO_PLAN, piece)
        elif to:
            await moving.map_user_of(ctx)
            await ctx.ask(lambda: lines_form(NO_PLAN, f": {to}", placing=False))
        else:
            await moving.open_panel(ctx, NO_PLAN)

    @command(
        _.slash("mark"),
        _.lazy("Put a marker on a piece"),
        _PIECE,
        Opt(_.slash("marker"), _.lazy("One from the list, or your own words"), suggest=suggest.markers),
    )
    async def mark(self, ctx: Context, piece: Typed = "", marker: Typed = "") -> None:
        if piece and marker:
            await editing.apply(ctx, editing.Edit(piece, marker, on=True))
        elif piece:
            await editing.ask_which_marker(ctx, piece)
        else:
            await editing.ask_which(ctx, "mark")

    @command(
        _.slash("remove"),
        _.lazy("Take a piece or terrain off the table, or a marker off a piece"),
        Opt(_.slash("piece"), _.lazy("A piece, or terrain"), suggest=suggest.removable),
        Opt(_.slash("marker"), _.lazy("Take off only this marker"), suggest=suggest.worn_markers),
    )
    async def remove(self, ctx: Context, piece: Typed = "", marker: Typed = "") -> None:
        if piece:
            await editing.apply(ctx, editing.Edit(piece, marker, on=False))
        else:
            await editing.ask_which(ctx, "mark" if marker else "remove")

    @command(
        _.slash("measure"),
        _.lazy("Measure in private"),
        Opt(_.slash("from"), _.lazy("H5, H5.7, 30/18 or a name"), suggest=suggest.places),
        Opt(_.slash("to"), _.lazy("Leave it out to list the nearest pieces"), suggest=suggest.places),
    )
    async def measure(self, ctx: Context, from_: Typed = "", to: Typed = "") -> None:
        if from_ or to:
            await looking.measure(ctx, from_ or to, to if from_ else "")
        else:
            await editing.ask_which(ctx, "measure")

    @command(
        _.slash("show"),
        _.lazy("Show the table, with what has changed since you last acted"),
        Opt(_.slash("around"), _.lazy("A close-up of a square, a piece or terrain"), suggest=suggest.places),
        Opt(_.slash("text"), _.lazy("In words instead of a picture, in private")),
    )
    async def show(self, ctx: Context, around: Typed = "", text: bool = False) -> None:
        await (looking.show_text(ctx) if text else looking.show(ctx, around))

    @command(
        _.slash("replay"),
        _.lazy("Animate the moves since you last acted, in private"),
        Opt(_.slash("whole"), _.lazy("The whole game instead, for the channel")),
    )
    async def replay_moves(self, ctx: Context, whole: bool = False) -> None:
        await looking.replay(ctx, whole)
