"""The commands that start a skirmish and pass its turns."""

from functools import partial
from typing import Annotated, cast

import discord
from discord.app_commands import Group, Range

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH, begin, check_pass, hand_over, join
from bot.games.skirmish.present.squads.passing import NOTE_HINT, PHOTO_HINT, pass_form, tidy_note
from bot.games.skirmish.present.squads.status import passed_card, started_card
from bot.games.skirmish.rules.squads.state import MAX_NOTE
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.i18n import Domain
from bot.present import photo as photos
from bot.present.drawing.output import painted
from bot.ui.arguments import within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.skirmish.turn.agreeing import start_scenario

_ = Domain("squads")


async def _start(ctx: Context, opponent: int, *, confirmed: bool) -> None:
    confirm = None if confirmed else ("skirmish.over", (opponent,))
    done = await ctx.start(SKIRMISH, lambda _dice: begin(ctx.actor.user_id, opponent or None), confirm=confirm)
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


@action("skirmish.over")
async def start_over(ctx: Context, opponent: Annotated[int, within(0)]) -> None:
    """`opponent` is 0 if anyone may join."""
    await _start(ctx, opponent, confirmed=True)


@action("skirmish.join", bound_to="game")
async def take_the_seat(ctx: Context) -> None:
    done = await ctx.record(lambda game, _dice: join(game.state_of(SKIRMISH), ctx.actor.user_id))
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


async def _require_turn(ctx: Context) -> None:
    check_pass(await ctx.own_state(SKIRMISH), ctx.actor.user_id)


async def _pass(ctx: Context, typed: str, upload: discord.Attachment | None) -> None:
    note = tidy_note(typed)
    photo = None
    if upload:
        await _require_turn(ctx)
        # Discord's link to an option's upload expires, so the bot posts its own copy.
        async with ctx.heavy():
            photo = await painted(partial(photos.prepared, await ctx.read(upload, photos.MAX_BYTES)))
    done = await ctx.act(SKIRMISH, lambda state, _dice: hand_over(state, ctx.actor.user_id, note, photo=bool(photo)))
    await ctx.show(lambda: passed_card(done.game, ctx.actor.user_id, photo))


@action("skirmish.pass", bound_to="game")
async def ask_for_a_note(ctx: Context) -> None:
    await _require_turn(ctx)
    await ctx.ask(pass_form)


@action("skirmish.passed", bound_to="game")
async def pass_from_form(ctx: Context) -> None:
    await _pass(ctx, ctx.answers.get("note", ""), ctx.answers.get("photo"))


class TurnCommands(Group):
    """The skirmish's subcommands of `/game`. The group only holds them, and is not itself registered."""

    @command(
        _.slash("new"),
        _.lazy("Start an Operation Squad skirmish in this channel"),
        Opt(_.slash("opponent"), _.lazy("Leave it out to let anyone join, or name yourself to play both sides")),
        Opt(
            _.slash("scenario"),
            _.lazy("Ready squads, a map and an objective"),
            {key: each.name for key, each in SCENARIOS.items()},
        ),
    )
    async def new_skirmish(
        self, ctx: Context, opponent: discord.User | None = None, scenario: str | None = None
    ) -> None:
        if opponent and opponent.bot:
            raise Refusal(
                _.lazy("A bot can't play a skirmish. Name a person, or try `/solo new` to play against the AI.")
            )
        if scenario:
            await start_scenario(ctx, cast(ScenarioKey, scenario), opponent.id if opponent else 0, confirmed=False)
        else:
            await _start(ctx, opponent.id if opponent else 0, confirmed=False)

    @command(_.slash("join"), _.lazy("Take the free side of this channel's skirmish"))
    async def join_skirmish(self, ctx: Context) -> None:
        await take_the_seat(ctx)

    @command(
        _.slash("pass"),
        _.lazy("Hand the turn to your opponent"),
        Opt(_.slash("note"), NOTE_HINT),
        Opt(_.slash("photo"), PHOTO_HINT),
    )
    async def pass_turn(
        self, ctx: Context, note: Range[str, 1, MAX_NOTE] = "", photo: discord.Attachment | None = None
    ) -> None:
        await _pass(ctx, note, photo)
