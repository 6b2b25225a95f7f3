"""`/roll` and `/odds`: one subcommand each for every test in `TESTS`."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any

from discord import app_commands

from bot.errors import Refusal
from bot.games.skirmish.play.orders import Order, read_order
from bot.games.skirmish.play.panel import Panel
from bot.games.skirmish.play.roll_steps import completed
from bot.games.skirmish.present.panel import odds_with_buttons
from bot.games.skirmish.rules.catalogue import TESTS, missing
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.declaration import Test
from bot.games.skirmish.rules.reading import option_name
from bot.games.skirmish.rules.typed import read_faces
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.ui.commands import Command, command, localised
from bot.ui.context import Context
from cogs.dice import odds_command, roll_command
from cogs.skirmish.roll import blasts, flow
from cogs.skirmish.roll.options import options_of
from cogs.skirmish.roll.panel import open_panel
from cogs.skirmish.roll.panel_state import keep

_ = Domain("skirmish")

Run = Callable[[Context, Test, dict[str, Any]], Awaitable[None]]


async def _read(ctx: Context, test: Test, values: dict[str, Any]) -> tuple[Order, Order | None]:
    """The order as typed, and as the squads complete it. The second is None if the panel is needed."""
    opponent = values.pop("opponent", None)
    if opponent and (opponent.bot or opponent.id == ctx.actor.user_id):
        raise Refusal(
            _.lazy(
                "{name} cannot be your opponent. Name another player, or leave `opponent` out.",
                name=quote(opponent.display_name),
            )
        )
    asked = read_order(test.key, values, opponent and opponent.id)
    bare = values.keys() <= {"label"}
    full = completed(await ctx.game(), ctx.actor.user_id, asked) if asked.unit or asked.enemy else asked
    check(full.request)
    return asked, None if bare or missing(full.request) else full


async def _roll(ctx: Context, test: Test, values: dict[str, Any]) -> None:
    if values.keys() & blasts.AREA_OPTIONS:
        await blasts.roll_blast(ctx, values)
        return
    faces = values.pop("dice", "").strip()
    asked, full = await _read(ctx, test, values)
    if faces:
        if full is None and (wanted := missing(asked.request)):
            raise Refusal(
                _.lazy(
                    "To read those dice I also need `{option}`. Run the command again with it.",
                    option=option_name(wanted[-1] if asked.unit else wanted[0]),
                )
            )
        await flow.perform(ctx, replace(asked, typed=read_faces((full or asked).request, faces)))
    elif (
        test.opposed
        and asked.opponent
        and asked.request.enemy_tv is None
        and (asked.unit or asked.request.tv is not None)
    ):
        await flow.challenge(ctx, asked)
    elif full is None:
        await open_panel(ctx, asked)
    else:
        await flow.perform(ctx, asked)


async def _odds(ctx: Context, test: Test, values: dict[str, Any]) -> None:
    if values.keys() & blasts.AREA_OPTIONS:
        await blasts.blast_odds(ctx, values)
        return
    asked, full = await _read(ctx, test, values)
    if full is None:
        await open_panel(ctx, asked)
        return
    order, state = flow.under_house_rules(ctx, full), await keep(ctx, Panel(full))
    chances = await flow.chances_of(order.request)
    await ctx.whisper(lambda: odds_with_buttons(order, state, chances))


def _subcommand(test: Test, run: Run) -> Command:
    async def handler(ctx: Context, **values: Any) -> None:
        await run(ctx, test, {option: value for option, value in values.items() if value is not None})

    declared = options_of(test, rolling=run is _roll)
    parameters = [
        Parameter(option.name.message, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for option, kind in declared
    ]
    # discord.py reads a command's options from its signature.
    vars(handler)["__signature__"] = Signature([Parameter("ctx", Parameter.POSITIONAL_OR_KEYWORD), *parameters])
    return command(test.command, test.description, *(option for option, _kind in declared))(handler)


def roll_group() -> app_commands.Group:
    return _group(_.slash("roll"), _.lazy("Roll an Operation Squad test, or any dice"), _roll, roll_command())


def odds_group() -> app_commands.Group:
    return _group(_.slash("odds"), _.lazy("The exact odds of a test, without rolling"), _odds, odds_command())


def _group(name: Text, description: Text, run: Run, free_dice: Command) -> app_commands.Group:
    group = app_commands.Group(name=localised(name), description=localised(description))
    for subcommand in (*(_subcommand(test, run) for test in TESTS.values()), free_dice):
        group.add_command(subcommand)
    return group
