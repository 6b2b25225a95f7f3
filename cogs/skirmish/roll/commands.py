"""`/roll` and `/odds`: one subcommand each for every test in `TESTS`, and their options.

Descriptions are short, because a whole group has only 8,000 characters.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.errors import Refusal
from bot.games.skirmish.play.blasts import Blast, blast_step, survey
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.panel import Panel
from bot.games.skirmish.play.roll_steps import completed
from bot.games.skirmish.play.rolls import AskedTest, read_asked_test
from bot.games.skirmish.present.blasts import blast_card, blast_odds_card
from bot.games.skirmish.present.panel import NAMES, cover_label, odds_with_buttons
from bot.games.skirmish.present.results import MAX_LABEL
from bot.games.skirmish.rules import request as limits
from bot.games.skirmish.rules.catalogue import FIRES, TARGETS, TESTS, missing
from bot.games.skirmish.rules.declaration import Test
from bot.games.skirmish.rules.hands import check
from bot.games.skirmish.rules.map.blasts import MAX_RADIUS_CM
from bot.games.skirmish.rules.reading import (
    LONGEST,
    cover_names,
    modifier_names,
    option_name,
    read_faces,
    split_list,
    terrain_names,
)
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.matching import Names
from bot.present.wording import capital
from bot.ui.commands import Command, Opt, Suggester, command, localised
from bot.ui.context import Context
from cogs.dice import odds_command, roll_command
from cogs.map.suggest import places
from cogs.skirmish.roll import flow
from cogs.skirmish.roll.panel import keep, open_panel
from cogs.skirmish.squad.suggest import suggest_enemy, suggest_unit, suggest_weapon

_ = Domain("skirmish")

Declared = tuple[Opt, Any]
"""An option and its type."""


def _list_of(names: Callable[[], Names[str]], label: Callable[[str], object], *, repeats: bool = False) -> Suggester:
    """Completes the last item of a list, and keeps those before it."""

    async def suggest(ctx: Context, typed: str) -> list[tuple[str, str]]:
        head, _comma, tail = typed[:LONGEST].rpartition(",")
        chosen, unknown = split_list(head, names())
        if unknown is not None:
            return []
        whole, rest = split_list(tail, names())
        lists = []
        if whole and rest is None:
            # The last item is complete: offer the list as it is, and then with one more.
            lists, chosen, tail = [chosen + whole], chosen + whole, ""
        found = names().search(tail) or [names().nearest(tail)]
        lists += [[*chosen, key] for key in found if repeats or key not in chosen]
        return [(_shown(keys, label), ", ".join(keys)) for keys in lists]

    return suggest


def _shown(keys: list[str], label: Callable[[str], object]) -> str:
    """A client may send the label in place of the value, so it too must read back as the list."""
    names = capital(", ".join(str(label(key)) for key in keys))
    return names if len(names) <= 100 else ", ".join(keys)


def _mods(test: Test, *, enemy: bool) -> Suggester:
    known = {modifier.key: modifier.name for modifier in (test.enemy_mods if enemy else test.mods)}
    return _list_of(lambda: modifier_names(test.key, enemy), known.__getitem__)


async def _suggest_cover(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(cover_label(cover), str(cover)) for cover in cover_names().search(typed)]


_TV = Range[int, 0, limits.MAX_TV]
_OWN: dict[str, Declared] = {
    option.name.message: (option, kind)
    for option, kind in (
        (Opt(_.slash("tv"), NAMES["tv"]), _TV),
        (Opt(_.slash("enemy_tv"), NAMES["enemy_tv"]), _TV),
        (Opt(_.slash("more"), _.lazy("Further models, like: 4 veteran, 3")), str),
        (Opt(_.slash("leader_tv"), NAMES["leader_tv"]), _TV),
        (Opt(_.slash("weapon"), _.lazy("Its dice at this range, like 2d6. +2 is flat"), suggest=suggest_weapon), str),
        (Opt(_.slash("cover"), _.lazy("0 to 3 dice, or a terrain"), suggest=_suggest_cover), str),
        (Opt(_.slash("armour"), NAMES["armour"]), Range[int, 0, limits.MAX_ARMOUR]),
        (Opt(_.slash("target"), NAMES["target"], TARGETS), str),
        (Opt(_.slash("shots"), NAMES["shots"]), Range[int, 1, limits.MAX_SHOTS]),
        (Opt(_.slash("total"), NAMES["total"]), Range[int, -limits.MAX_TOTAL, limits.MAX_TOTAL]),
        (Opt(_.slash("models"), NAMES["models"]), Range[int, 1, limits.MAX_MODELS]),
        (Opt(_.slash("fire"), NAMES["fire"], FIRES), str),
        (Opt(_.slash("distance"), NAMES["distance"]), Range[int, 0, limits.MAX_DISTANCE]),
        (
            Opt(
                _.slash("terrain"),
                _.lazy("Terrain crossed, with commas"),
                suggest=_list_of(terrain_names, lambda key: TERRAINS[key].name, repeats=True),
            ),
            str,
        ),
        (Opt(_.slash("flat_tyres"), NAMES["flat_tyres"]), Range[int, 0, limits.MAX_FLAT_TYRES]),
    )
}
_UNIT = Opt(_.slash("unit"), _.lazy("From your squad"), suggest=suggest_unit)
_ENEMY = Opt(_.slash("enemy"), _.lazy("From the enemy squad"), suggest=suggest_enemy)
_PATIENT = Opt(_.slash("patient"), _.lazy("The wounded model"), suggest=suggest_unit)
_AREA: list[Declared] = [
    (Opt(_.slash("at"), _.lazy("Where on the map"), suggest=places), str),
    (Opt(_.slash("radius"), _.lazy("Radius in cm")), Range[int, 0, MAX_RADIUS_CM]),
]
_OPPONENT = Opt(_.slash("opponent"), _.lazy("Who plays the other side"))
_DICE = Opt(_.slash("dice"), _.lazy("Faces rolled by hand"))
_LABEL = Opt(_.slash("label"), _.lazy("What it is for"))


def options_of(test: Test, *, rolling: bool) -> list[Declared]:
    own = {**_OWN, "drive": (Opt(_.slash("drive"), NAMES["drive"], test.drives), str)}
    declared = [own[option] for option in test.options]
    if test.mods:
        mods = Opt(_.slash("mods"), _.lazy("Modifiers, with commas"), suggest=_mods(test, enemy=False))
        declared.insert(1 if test.opposed else len(declared), (mods, str))
    if test.opposed:
        declared.insert(3, (Opt(_.slash("enemy_mods"), NAMES["enemy_mods"], suggest=_mods(test, enemy=True)), str))
    declared.append((_UNIT, str))
    if test.opposed or test.roles.second == "enemy":
        declared.append((_ENEMY, str))
    elif test.roles.second == "patient":
        declared.append((_PATIENT, str))
    if rolling:
        declared += [(_OPPONENT, discord.User)] * test.involves_opponent
        declared += [(_DICE, str)] * (not test.reads_total)
        declared.append((_LABEL, Range[str, 1, MAX_LABEL]))
    return declared + _AREA * (test.key == "blast")


AREA_OPTIONS = frozenset({"at", "radius"})


def _read_blast(values: dict[str, Any]) -> Blast:
    at, radius, by_hand = values.pop("at", ""), values.pop("radius", None), bool(values.pop("dice", ""))
    values.pop("opponent", None)
    return Blast(read_asked_test("blast", values, None), at, radius, by_hand)


async def roll_blast(ctx: Context, values: dict[str, Any]) -> None:
    blast = _read_blast(values)
    done = await ctx.act(SKIRMISH, lambda state, dice: blast_step(state, ctx.actor.user_id, blast, dice))
    await ctx.show(lambda: blast_card(done))


async def blast_odds(ctx: Context, values: dict[str, Any]) -> None:
    found = survey((await ctx.game()).state_of(SKIRMISH), ctx.actor.user_id, _read_blast(values))
    await ctx.whisper(lambda: blast_odds_card(*found))


Run = Callable[[Context, Test, dict[str, Any]], Awaitable[None]]


async def _read(ctx: Context, test: Test, values: dict[str, Any]) -> tuple[AskedTest, AskedTest | None]:
    """The asked test as typed, and as the squads complete it. The second is None if the panel is needed."""
    opponent = values.pop("opponent", None)
    if opponent and (opponent.bot or opponent.id == ctx.actor.user_id):
        raise Refusal(
            _.lazy(
                "{name} cannot be your opponent. Name another player, or leave `opponent` out.",
                name=quote(opponent.display_name),
            )
        )
    asked = read_asked_test(test.key, values, opponent and opponent.id)
    bare = values.keys() <= {"label"}
    full = completed(await ctx.game(), ctx.actor.user_id, asked) if asked.unit or asked.enemy else asked
    check(full.request)
    return asked, None if bare or missing(full.request) else full


async def _roll(ctx: Context, test: Test, values: dict[str, Any]) -> None:
    if values.keys() & AREA_OPTIONS:
        await roll_blast(ctx, values)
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
    if values.keys() & AREA_OPTIONS:
        await blast_odds(ctx, values)
        return
    asked, full = await _read(ctx, test, values)
    if full is None:
        await open_panel(ctx, asked)
        return
    asked_test, state = flow.under_house_rules(ctx, full), await keep(ctx, Panel(full))
    chances = await flow.chances_of(asked_test.request)
    await ctx.whisper(lambda: odds_with_buttons(asked_test, state, chances))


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
    options = (option for option, _kind in declared)
    return command(test.command, test.description, *options, public=run is _roll)(handler)


def roll_group() -> app_commands.Group:
    return _group(_.slash("roll"), _.lazy("Roll an Operation Squad test, or any dice"), _roll, roll_command())


def odds_group() -> app_commands.Group:
    return _group(_.slash("odds"), _.lazy("The exact odds of a test, without rolling"), _odds, odds_command())


def _group(name: Text, description: Text, run: Run, free_dice: Command) -> app_commands.Group:
    group = app_commands.Group(name=localised(name), description=localised(description))
    for subcommand in (*(_subcommand(test, run) for test in TESTS.values()), free_dice):
        group.add_command(subcommand)
    return group
