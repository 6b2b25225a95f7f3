"""The mission, special rule or language that a command's option or a control's argument names."""

from typing import Annotated

from bot.games.missions.play import library
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.catalogue import missions_like
from bot.games.missions.rules.club.design import is_reference
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.revisions import referenced
from bot.games.missions.rules.special import RULES, SpecialRule
from bot.i18n import LANGUAGE_NAMES, LANGUAGES, Domain, Language, speaking
from bot.markup import quote
from bot.matching import Names, could_be
from bot.ui.commands import Opt
from bot.ui.context import Context, Render

_ = Domain("missions")


_RULES = Names({key: [key, rule.name, *rule.aliases] for key, rule in RULES.items()})


def mission_of(key: str) -> Mission:
    return referenced(key)


MissionReference = Annotated[str, lambda text: text if is_reference(text) else mission_of(text).reference]
NamedRule = Annotated[SpecialRule, RULES.__getitem__]


async def typed_mission(ctx: Context, typed: str) -> Mission:
    return await library.find(ctx.store, ctx.actor.guild_id, typed)


async def named_mission(ctx: Context, reference: str) -> Mission:
    """The channel's table has its own copy of a club's mission, which outlasts the server's."""
    game = await ctx.game()
    if game.kind == MISSION.key and (played := game.state_of(MISSION).rules).reference == reference:
        return played
    return await library.by_reference(ctx.store, ctx.actor.guild_id, reference)


def find_rule(typed: str) -> SpecialRule:
    key = _RULES.read(
        typed[:200],
        lambda nearest: _.lazy(
            "I know no special rule called “{typed}”. Did you mean {nearest}? `/mission rule` alone lists them all.",
            typed=quote(typed),
            nearest=RULES[nearest].name,
        ),
        lambda fitting: could_be(typed, [RULES[each].name for each in fitting]),
    )
    return RULES[key]


async def suggest_missions(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return missions_like(typed, await library.missions_of(ctx.store, ctx.actor.guild_id))


async def suggest_rules(_ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(str(RULES[key].name), key) for key in _RULES.search(typed)]


MISSION_OPTION = Opt(_.slash("mission"), _.lazy("Its number, or its name in any language"), suggest=suggest_missions)
LANGUAGE_OPTION = Opt(_.slash("language"), _.lazy("Default: the channel's"), choices=LANGUAGE_NAMES)


def chosen_language(code: str | None) -> Language | None:
    return next((known for known in LANGUAGES if known == code), None)


def said_in(code: str | None, render: Render) -> Render:
    """A card in the language of this code, or in the reply's own if it names none."""
    chosen = chosen_language(code)
    return speaking(chosen)(render) if chosen else render
