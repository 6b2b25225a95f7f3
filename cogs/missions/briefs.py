"""The commands that show missions and their special rules."""

from bot.games.missions.present.briefs import OVERVIEW, SECTIONS, brief_card, playable_card
from bot.games.missions.present.listing import drawn_card, list_card
from bot.games.missions.present.rules import index_card, rule_card
from bot.games.missions.rules.catalogue import draw_mission
from bot.games.missions.rules.mission import TYPE_NAMES, Mission, MissionType
from bot.games.missions.rules.special import RULES
from bot.i18n import Domain
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action, unknown_control
from cogs.missions.options import LANGUAGE, MISSION, find_mission, find_rule, mission_of, said_in, suggest_rules
from cogs.missions.posts.commands import PostCommands
from cogs.missions.table.start import start

_ = Domain("missions")

_TYPE = Opt(
    _.slash("type"),
    _.lazy("Only missions of this type"),
    choices={kind.value: name for kind, name in TYPE_NAMES.items()},
)


class BriefCommands(PostCommands):
    @command(_.slash("list"), _.lazy("List the missions"), _TYPE)
    async def list_missions(self, ctx: Context, type: str = "") -> None:
        kind = _type_of(type)
        await ctx.show(lambda: list_card(kind))

    @command(_.slash("brief"), _.lazy("Show a mission with its map"), MISSION, LANGUAGE)
    async def brief(self, ctx: Context, mission: str, language: str | None = None) -> None:
        found = find_mission(mission)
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
        await draw(ctx, type)


def _type_of(key: str) -> MissionType | None:
    if key and key not in TYPE_NAMES:
        raise unknown_control()
    return MissionType(key) if key else None


@action("mission.random", bound_to="none")
async def draw(ctx: Context, type_key: str = "") -> None:
    """With the channel's own dice, so the draw is logged and can be verified."""
    kind = _type_of(type_key)

    def by_lot(_game: Game, dice: Dice) -> Step[Mission]:
        mission = draw_mission(kind, dice)
        return Step("mission.random", mission, {"mission": mission.key, "type": kind})

    done = await ctx.record(by_lot)
    await ctx.show(lambda: drawn_card(done.result, kind, done.event.seq))


@action("mission.play", bound_to="none")
async def play_here(ctx: Context, key: str) -> None:
    await start(ctx, mission_of(key), None)


@action("mission.brief", bound_to="none")
async def open_brief(ctx: Context, key: str) -> None:
    mission = mission_of(key)
    await ctx.whisper(lambda: brief_card(mission))


@action("mission.pick-brief", bound_to="none")
async def pick_brief(ctx: Context, _menu: int) -> None:
    await open_brief(ctx, "".join(ctx.values))


@action("mission.section", bound_to="none")
async def open_section(ctx: Context, key: str, section: str = OVERVIEW, code: str = "") -> None:
    """From a public brief it opens a private one, which then turns its own pages."""
    mission = mission_of(key)
    if section not in SECTIONS:
        raise unknown_control()
    await ctx.update(said_in(code, lambda: brief_card(mission, section, fixed=bool(code))), private=True)


@action("mission.rule", bound_to="none")
async def open_rule(ctx: Context, key: str, code: str = "") -> None:
    if key not in RULES:
        raise unknown_control()
    await ctx.whisper(said_in(code, lambda: rule_card(RULES[key], code)))


@action("mission.pick-rule", bound_to="none")
async def pick_rule(ctx: Context, code: str, _menu: int = 0) -> None:
    await open_rule(ctx, "".join(ctx.values), code)
