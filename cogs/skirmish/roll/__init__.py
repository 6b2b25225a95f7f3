"""`/roll` and `/odds`: one subcommand each for every test in the table."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.games.skirmish.play.orders import Named, Order
from bot.games.skirmish.play.roll_steps import completed
from bot.games.skirmish.present.odds import odds_card
from bot.games.skirmish.rules.catalogue import TESTS, missing
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.declaration import Test
from bot.games.skirmish.rules.reading import looks_like_bonus, option_name, read_request
from bot.games.skirmish.rules.typed import read_faces
from bot.i18n import Domain
from bot.markup import quote, tidy
from bot.present.card import Button
from bot.ui.commands import Command, command, localised
from bot.ui.context import Context
from cogs.skirmish.roll import flow
from cogs.skirmish.roll.dice import odds_command, roll_command
from cogs.skirmish.roll.options import options_of
from cogs.skirmish.roll.panel import open_panel
from cogs.skirmish.roll.panel_state import Panel, keep

_ = Domain("skirmish")

Run = Callable[[Context, Test, dict[str, Any]], Awaitable[None]]


async def _read(ctx: Context, test: Test, values: dict[str, Any]) -> tuple[Order, Order | None]:
    """The order as typed, and as the squads complete it. The second is None if the panel is needed."""
    label, opponent = tidy(values.pop("label", "")), values.pop("opponent", None)
    unit, enemy = values.pop("unit", ""), values.pop("enemy", "") or values.pop("patient", "")
    if opponent and (opponent.bot or opponent.id == ctx.actor.user_id):
        raise Refusal(
            _.lazy(
                "{name} cannot be your opponent. Name another player, or leave `opponent` out.",
                name=quote(opponent.display_name),
            )
        )
    by_name = unit and not looks_like_bonus(values.get("weapon", ""))
    weapon_name = tidy(values.pop("weapon"))[:100] if by_name else ""
    bare = not (values or unit or enemy)
    models = (Named(tidy(name)) if name else None for name in (unit, enemy))
    asked = Order(
        read_request(test.key, values), label, next(models), next(models), opponent and opponent.id, weapon_name
    )
    full = completed(await ctx.game(), ctx.actor.user_id, asked) if unit or enemy else asked
    check(full.request)
    return asked, None if bare or missing(full.request) else full


async def _roll(ctx: Context, test: Test, values: dict[str, Any]) -> None:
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
    asked, full = await _read(ctx, test, values)
    if full is None:
        await open_panel(ctx, asked)
        return
    order, state = flow.under_house_rules(ctx, full), await keep(ctx, Panel(full))
    chances = await flow.chances_of(order.request)

    def buttons() -> list[Button]:
        return [Button(_("Roll"), "panel.roll", (state,), "success", "🎲"), Button(_("Adjust"), "panel.open", (state,))]

    await ctx.whisper(lambda: replace(odds_card(order, chances), rows=[buttons()]))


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


async def setup(client: commands.Bot) -> None:
    for name, description, run, free_dice in (
        (_.slash("roll"), _.lazy("Roll an Operation Squad test, or any dice"), _roll, roll_command),
        (_.slash("odds"), _.lazy("The exact odds of a test, without rolling"), _odds, odds_command),
    ):
        group = app_commands.Group(name=localised(name), description=localised(description))
        for subcommand in (*(_subcommand(test, run) for test in TESTS.values()), free_dice()):
            group.add_command(subcommand)
        client.tree.add_command(group)
