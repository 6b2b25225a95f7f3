"""The subcommands of `/squad`."""

from typing import Any

import discord
from discord.app_commands import Range
from discord.ext import commands

from bot.errors import Refusal
from bot.games.skirmish.play import list_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import Setting, side_named
from bot.games.skirmish.present.squads.lists import squad_card, telling_of_a_wipe
from bot.games.skirmish.present.squads.unit import removed_card, squad_changed_card
from bot.games.skirmish.rules.request import MAX_ARMOUR, MAX_TV
from bot.games.skirmish.rules.squads.finding import find_unit
from bot.games.skirmish.rules.squads.lists import OFFERED, VEHICLE_DRIVES
from bot.games.skirmish.rules.squads.markers import MARKS
from bot.games.skirmish.rules.squads.state import MAX_BREAK_POINT, MAX_UNITS, Skirmish
from bot.games.skirmish.rules.squads.units import MAX_MEN, MAX_NAME, MAX_TRACKS, MAX_TYRES
from bot.i18n import Domain
from bot.markup import tidy
from bot.matching import Names
from bot.ui.commands import Opt, command, localised
from bot.ui.context import Context
from cogs.skirmish.squad import adding, files, markers, on_the_map, suggest
from cogs.skirmish.turn.commands import ActionCommands

_ = Domain("squads")

_SIDE = Opt(
    _.slash("side"),
    _.lazy("Yours unless you say. You may run the other side while nobody else does"),
    {"mine": _.lazy("Mine"), "other": _.lazy("Other side")},
)
_UNIT = Opt(_.slash("unit"), _.lazy("A model, team or vehicle"), suggest=suggest.suggest_listed)
_LIST = Opt(_.slash("list"), _.lazy("One of your saved lists"), suggest=suggest.suggest_saved)
_PROFILE = (
    Opt(_.slash("name"), _.lazy("The unit's name")),
    Opt(_.slash("tv"), _.lazy("Tactical Value")),
    Opt(_.slash("type"), _.lazy("A model unless you say"), OFFERED),
    Opt(_.slash("weapons"), _.lazy("With dice for each range, like: MG42 2d6/1d6 (devastating); Knife (sharp)")),
    Opt(_.slash("attributes"), _.lazy("With commas, like: veteran, medic"), suggest=suggest.suggest_attributes),
    Opt(_.slash("leader"), _.lazy("Whether it leads the squad")),
    Opt(_.slash("crew"), _.lazy("The men in a team, or a vehicle's crew")),
    Opt(_.slash("armour"), _.lazy("Armour value")),
    Opt(_.slash("drive"), _.lazy("How a vehicle moves"), VEHICLE_DRIVES),
)
_ON_FOOT = Names({"on foot": ("-", "none", "no", suggest.ON_FOOT)})


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


class Squad(
    ActionCommands,
    commands.GroupCog,
    group_name=localised(_.slash("squad")),
    group_description=localised(_.lazy("Your models, teams and vehicles, which rolls read and update")),
):
    @command(
        _.slash("add"),
        _.lazy("Add a model, team or vehicle. Without a name and TV, it opens a form"),
        *_PROFILE,
        Opt(_.slash("count"), _.lazy("How many alike, each with a number")),
        _SIDE,
    )
    async def add(
        self,
        ctx: Context,
        name: Range[str, 1, MAX_NAME] | None = None,
        tv: Range[int, 0, MAX_TV] | None = None,
        type: str | None = None,
        weapons: str | None = None,
        attributes: str | None = None,
        leader: bool | None = None,
        crew: Range[int, 1, MAX_MEN] | None = None,
        armour: Range[int, 0, MAX_ARMOUR] | None = None,
        drive: str | None = None,
        count: Range[int, 1, MAX_UNITS] | None = None,
        side: str = "mine",
    ) -> None:
        cells = _given(name=name, tv=tv, type=type, weapons=weapons, attributes=attributes, leader=leader)
        await adding.add_or_ask(
            ctx, cells | _given(crew=crew, armour=armour, drive=drive, count=count), other=side == "other"
        )

    @command(
        _.slash("import"),
        _.lazy("Bring in a spreadsheet or a saved list. With neither, get a template"),
        Opt(_.slash("file"), _.lazy("CSV or xlsx, up to 1 MB")),
        _LIST,
        Opt(_.slash("tab"), _.lazy("The workbook's tab, if it has several lists")),
        _SIDE,
    )
    async def import_list(
        self, ctx: Context, file: discord.Attachment | None = None, list: str = "", tab: str = "", side: str = "mine"
    ) -> None:
        if file and list:
            raise files.one_source()
        if file:
            await files.import_file(ctx, file, other=side == "other", tab=tab)
        elif list:
            await files.import_saved(ctx, list, other=side == "other")
        else:
            await files.offer_sources(ctx, side == "other")

    @command(_.slash("show"), _.lazy("Show a squad in full, or one unit with its markers"), _UNIT, _SIDE)
    async def show(self, ctx: Context, unit: str = "", side: str = "mine") -> None:
        skirmish, chosen = await _side(ctx, side)
        if unit:
            found = find_unit(skirmish, unit, chosen)
            await ctx.whisper(await markers.card_of(ctx, skirmish, found, 0))
        else:
            await ctx.whisper(lambda: squad_card(skirmish, chosen, 0, ctx.actor.user_id))

    @command(
        _.slash("set"),
        _.lazy("Change a unit's markers or values, or the squad's name or break point"),
        _UNIT,
        Opt(_.slash("state"), _.lazy("A marker to put on or take off"), MARKS),
        Opt(_.slash("man"), _.lazy("Which man of a team or crew: all unless you say. The driver is 1")),
        *_PROFILE,
        Opt(_.slash("flat_tyres"), _.lazy("How many tyres are flat")),
        Opt(_.slash("broken_tracks"), _.lazy("How many tracks are broken")),
        Opt(_.slash("aboard"), _.lazy("The vehicle that it rides in"), suggest=suggest.suggest_vehicle),
        Opt(_.slash("near_leader"), _.lazy("Whether it is within 20 cm of a leader")),
        Opt(_.slash("break_point"), _.lazy("The losses at which the squad tests morale, or 0 for half its men")),
        Opt(_.slash("squad_name"), _.lazy("The squad's name")),
        _SIDE,
    )
    async def set_values(
        self,
        ctx: Context,
        unit: str = "",
        state: str | None = None,
        man: Range[int, 1, MAX_MEN] = 0,
        name: Range[str, 1, MAX_NAME] | None = None,
        tv: Range[int, 0, MAX_TV] | None = None,
        type: str | None = None,
        weapons: str | None = None,
        attributes: str | None = None,
        leader: bool | None = None,
        crew: Range[int, 1, MAX_MEN] | None = None,
        armour: Range[int, 0, MAX_ARMOUR] | None = None,
        drive: str | None = None,
        flat_tyres: Range[int, 0, MAX_TYRES] | None = None,
        broken_tracks: Range[int, 0, MAX_TRACKS] | None = None,
        aboard: str | None = None,
        near_leader: bool | None = None,
        break_point: Range[int, 0, MAX_BREAK_POINT] | None = None,
        squad_name: Range[str, 1, MAX_NAME] | None = None,
        side: str = "mine",
    ) -> None:
        cells = _given(name=name, tv=tv, type=type, weapons=weapons, attributes=attributes, leader=leader)
        cells |= _given(crew=crew, armour=armour, drive=drive)
        aboard = "" if aboard and _ON_FOOT.find(aboard) else aboard
        setting = Setting(cells, state, man if state else 0, flat_tyres, broken_tracks, aboard, near_leader)
        if break_point is not None or squad_name is not None:
            if unit or setting != Setting():
                raise Refusal(_.lazy("The squad's name and break point go in a command of their own, with no unit."))
            await _set_squad(ctx, side, squad_name and tidy(squad_name)[:MAX_NAME], break_point)
        elif not unit:
            raise Refusal(_.lazy("Say which unit to change, or give the squad's name or break point."))
        elif setting != Setting():
            await markers.change(ctx, unit, setting, other=side == "other")
        else:
            skirmish, chosen = await _side(ctx, side)
            await markers.show_unit(ctx, find_unit(skirmish, unit, chosen).id, man)

    @command(
        _.slash("remove"),
        _.lazy("Take a unit off the list, or delete a saved list. This is not for casualties"),
        _UNIT,
        Opt(_.slash("all"), _.lazy("Empty the whole squad")),
        _LIST,
        _SIDE,
    )
    async def remove(self, ctx: Context, unit: str = "", all: bool = False, list: str = "", side: str = "mine") -> None:
        if bool(unit) + all + bool(list) != 1:
            raise Refusal(_.lazy("Say just one thing to remove: a unit, the whole squad or a saved list."))
        if list:
            await files.forget(ctx, list)
            return
        user_id, other = ctx.actor.user_id, side == "other"
        done = await ctx.act(SKIRMISH, lambda state, _dice: list_steps.remove_named(state, user_id, unit, other=other))
        await ctx.show(lambda: telling_of_a_wipe(removed_card(done.event, ctx.actor.name), done.game, done.event))

    @command(
        _.slash("save"),
        _.lazy("Keep this list to use in another game"),
        Opt(_.slash("name"), _.lazy("Name of the list")),
        _SIDE,
    )
    async def save(self, ctx: Context, name: Range[str, 1, MAX_NAME] = "", side: str = "mine") -> None:
        await files.save(ctx, (await _side(ctx, side))[1], name)

    @command(
        _.slash("deploy"),
        _.lazy("Put all your remaining units on the map"),
        Opt(_.slash("at"), _.lazy("An edge, like north, or a point, like F2")),
        _SIDE,
    )
    async def deploy(self, ctx: Context, at: str = "", side: str = "mine") -> None:
        await on_the_map.deploy(ctx, (await _side(ctx, side))[1], at)

    @command(_.slash("export"), _.lazy("Download a squad's list as a spreadsheet"), _SIDE)
    async def export(self, ctx: Context, side: str = "mine") -> None:
        await files.export(ctx, (await _side(ctx, side))[1])


async def _side(ctx: Context, side: str) -> tuple[Skirmish, int]:
    skirmish = (await ctx.game()).state_of(SKIRMISH)
    return skirmish, side_named(skirmish, ctx.actor.user_id, other=side == "other")


async def _set_squad(ctx: Context, side: str, name: str | None, break_point: int | None) -> None:
    user_id, other = ctx.actor.user_id, side == "other"
    done = await ctx.act(
        SKIRMISH,
        lambda state, _dice: list_steps.set_squad(
            state, user_id, side_named(state, user_id, other=other), name, break_point
        ),
    )
    await ctx.show(lambda: squad_changed_card(done.event))
