"""The commands that show missions and their special rules."""

from typing import Annotated

from bot.games.missions.play import library
from bot.games.missions.play.loose import random_mission
from bot.games.missions.present.briefs import (
    SECTIONS,
    brief_card,
    drawn_card,
    index_card,
    list_card,
    playable_card,
    rule_card,
)
from bot.games.missions.rules.mission import TYPE_NAMES, MissionType
from bot.i18n import Domain
from bot.ui.arguments import one_of
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.loose import roll_loose
from cogs.missions.opening import start
from cogs.missions.options import (
    LANGUAGE_OPTION,
    MISSION_OPTION,
    MissionReference,
    NamedRule,
    find_rule,
    named_mission,
    said_in,
    suggest_rules,
    typed_mission,
)
from cogs.missions.posts import PostCommands

_ = Domain("missions")

_TYPE = Opt(
    _.slash("type"),
    _.lazy("Only missions of this type"),
    choices={kind.value: name for kind, name in TYPE_NAMES.items()},
)


def _type_of(key: str) -> MissionType | None:
    return MissionType(key) if key else None


class BriefCommands(PostCommands):
    @command(_.slash("list"), _.lazy("List the missions"), _TYPE)
    async def list_missions(self, ctx: Context, type: str = "") -> None:
        kind, own = _type_of(type), await library.missions_of(ctx.store, ctx.actor.guild_id)
        await ctx.show(lambda: list_card(kind, own))

    @command(_.slash("brief"), _.lazy("Show a mission with its map"), MISSION_OPTION, LANGUAGE_OPTION)
    async def brief(self, ctx: Context, mission: str, language: str | None = None) -> None:
        found = await typed_mission(ctx, mission)
        await ctx.show(said_in(language, lambda: playable_card(found, fixed=bool(language))))

    @command(
        _.slash("rule"),
        _.lazy("Explain a special rule"),
        Opt(_.slash("rule"), _.lazy("Its name in any language. Leave it out to list them"), suggest=suggest_rules),
    )
    async def rule(self, ctx: Context, rule: str = "") -> None:
        if rule:
            found = find_rule(rule)
            await ctx.show(lambda: rule_card(found))
        else:
            await ctx.whisper(index_card)

    @command(_.slash("random"), _.lazy("Draw a mission at random"), _TYPE)
    async def random(self, ctx: Context, type: str = "") -> None:
        await draw(ctx, _type_of(type))


@action("mission.random", bound_to="none")
async def draw(ctx: Context, kind: Annotated[MissionType | None, _type_of]) -> None:
    done = await roll_loose(ctx, lambda dice: random_mission(kind, dice))
    await ctx.show(lambda: drawn_card(done.result, kind, done.event.seq))


@action("mission.play", bound_to="none")
async def play_here(ctx: Context, mission: MissionReference) -> None:
    await start(ctx, await named_mission(ctx, mission), None)


@action("mission.brief", bound_to="none")
async def open_brief(ctx: Context, mission: MissionReference) -> None:
    found = await named_mission(ctx, mission)
    await ctx.whisper(lambda: brief_card(found))


@action("mission.pick-brief", bound_to="none")
async def pick_brief(ctx: Context, _menu: int, *, picked: MissionReference) -> None:
    await open_brief(ctx, picked)


@action("mission.section", bound_to="none")
async def open_section(
    ctx: Context, mission: MissionReference, section: Annotated[str, one_of(SECTIONS)], code: str
) -> None:
    """On a public brief it opens a private copy. On that copy it changes the section in place."""
    found = await named_mission(ctx, mission)
    await ctx.update(said_in(code, lambda: brief_card(found, section, fixed=bool(code))), private=True)


@action("mission.rule", bound_to="none")
async def open_rule(ctx: Context, rule: NamedRule, code: str = "") -> None:
    await ctx.whisper(said_in(code, lambda: rule_card(rule, code)))


@action("mission.pick-rule", bound_to="none")
async def pick_rule(ctx: Context, code: str, _menu: int, *, picked: NamedRule) -> None:
    await open_rule(ctx, picked, code)
