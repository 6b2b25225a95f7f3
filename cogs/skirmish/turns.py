"""The commands that start a skirmish and pass its turns."""

from functools import partial

import discord
from discord.app_commands import Range

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH, begin, check_pass, hand_over, join
from bot.games.skirmish.present.squads.status import passed_card, started_card
from bot.games.skirmish.rules.squads.state import MAX_NOTE
from bot.i18n import Domain
from bot.markup import tidy
from bot.present import photo as photos
from bot.present.card import Form, Input
from bot.present.drawing.output import painted
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control

_ = Domain("squads")

_NOTE = _.lazy("What you did, or what your opponent should know")
_PHOTO = _.lazy("A photo of the table, up to 20 MB")
_NOTE_LINES = 20


async def _start(ctx: Context, opponent: int, *, asked: bool) -> None:
    confirm = None if asked else ("skirmish.over", (opponent,))
    done = await ctx.start(SKIRMISH, lambda _dice: begin(ctx.actor.user_id, opponent or None), confirm=confirm)
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


@action("skirmish.over")
async def start_over(ctx: Context, opponent: int) -> None:
    if opponent < 0:
        raise unknown_control()
    await _start(ctx, opponent, asked=True)


@action("skirmish.join", bound_to="game")
async def take_the_seat(ctx: Context) -> None:
    done = await ctx.record(lambda game, _dice: join(game.state_of(SKIRMISH), ctx.actor.user_id))
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


async def _may_pass(ctx: Context) -> None:
    check_pass(await ctx.own_state(SKIRMISH), ctx.actor.user_id)


async def _pass(ctx: Context, typed: str, upload: discord.Attachment | None) -> None:
    lines = [line for line in map(tidy, typed[:MAX_NOTE].splitlines()) if line]
    note = "\n".join([*lines[:_NOTE_LINES], " ".join(lines[_NOTE_LINES:])]).strip()
    photo = None
    if upload:
        await _may_pass(ctx)
        # Discord's link to an option's upload expires, so the bot posts its own copy.
        photo = await painted(partial(photos.prepared, await ctx.read(upload, photos.MAX_BYTES)))
    done = await ctx.act(SKIRMISH, lambda state, _dice: hand_over(state, ctx.actor.user_id, note, photo=bool(photo)))
    await ctx.show(lambda: passed_card(done.game, ctx.actor.user_id, photo))


@action("skirmish.pass", bound_to="game")
async def ask_for_a_note(ctx: Context) -> None:
    await _may_pass(ctx)
    inputs = [
        Input("note", _("Note"), "paragraph", required=False, description=str(_NOTE), max_length=MAX_NOTE),
        Input("photo", _("Photo"), "file", required=False, description=str(_PHOTO)),
    ]
    await ctx.ask(lambda: Form(_("Pass the turn"), "skirmish.passed", inputs))


@action("skirmish.passed", bound_to="game")
async def pass_from_form(ctx: Context) -> None:
    await _pass(ctx, ctx.answers.get("note", ""), ctx.answers.get("photo"))


class TurnCommands:
    """The commands that start a skirmish and pass its turns."""

    @command(
        _.slash("new"),
        _.lazy("Start an Operation Squad skirmish in this channel"),
        Opt(_.slash("opponent"), _.lazy("Leave it out to let anyone join, or name yourself to play both sides")),
    )
    async def new_skirmish(self, ctx: Context, opponent: discord.User | None = None) -> None:
        if opponent and opponent.bot:
            raise Refusal(
                _.lazy("A bot can't play a skirmish. Name a person, or try `/solo new` to play against the AI.")
            )
        await _start(ctx, opponent.id if opponent else 0, asked=False)

    @command(_.slash("join"), _.lazy("Take the free side of this channel's skirmish"))
    async def join_skirmish(self, ctx: Context) -> None:
        await take_the_seat(ctx)

    @command(
        _.slash("pass"),
        _.lazy("Hand the turn to your opponent"),
        Opt(_.slash("note"), _NOTE),
        Opt(_.slash("photo"), _PHOTO),
    )
    async def pass_turn(
        self, ctx: Context, note: Range[str, 1, MAX_NOTE] = "", photo: discord.Attachment | None = None
    ) -> None:
        await _pass(ctx, note, photo)
