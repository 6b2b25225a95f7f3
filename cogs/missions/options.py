"""The mission, special rule or language that a command's option or a control's argument names."""

import re
from typing import Annotated

from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import TYPE_NAMES, Mission
from bot.games.missions.rules.revisions import referenced
from bot.games.missions.rules.special import RULES, SpecialRule
from bot.i18n import LANGUAGE_NAMES, LANGUAGES, Domain, Language, Text, speaking
from bot.markup import quote
from bot.matching import Names, could_be, fold
from bot.ui.commands import Opt
from bot.ui.context import Context, Render

_ = Domain("missions")


def _spellings(mission: Mission) -> list[str | Text]:
    """Its number, its names, and both together as the list and the suggestions show them."""
    numbered = [f"{mission.number} {name}" for name in mission.name.everywhere()]
    suggested = [f"{name} {kind}" for name, kind in zip(numbered, TYPE_NAMES[mission.kind].everywhere(), strict=True)]
    return [str(mission.number), mission.key, mission.name, *mission.aliases, *numbered, *suggested]


_MISSIONS = Names({key: _spellings(mission) for key, mission in MISSIONS.items()})
_RULES = Names({key: [key, rule.name, *rule.aliases] for key, rule in RULES.items()})
_NUMBERED = re.compile(r"(?:mission|mision|missio|no?)? ?0*([0-9]+)")


def find_mission(typed: str) -> Mission:
    numbered = _NUMBERED.fullmatch(fold(typed[:200]))
    if key := _MISSIONS.find(numbered[1] if numbered else typed[:200]):
        return MISSIONS[key]
    if numbered or not fold(typed[:200]):
        raise Refusal(
            _.lazy(
                "There is no mission “{typed}”. They run from 1 to {last}: `/mission list` shows them.",
                typed=quote(typed),
                last=max(mission.number for mission in MISSIONS.values()),
            )
        )
    key = _MISSIONS.read(
        typed[:200],
        lambda nearest: _.lazy(
            "I know no mission called “{typed}”. Did you mean {nearest}? `/mission list` shows them all.",
            typed=quote(typed),
            nearest=MISSIONS[nearest].name,
        ),
        lambda fitting: could_be(typed, [MISSIONS[each].name for each in fitting]),
    )
    return MISSIONS[key]


def mission_of(key: str) -> Mission:
    return referenced(key)


NamedMission = Annotated[Mission, mission_of]
NamedRule = Annotated[SpecialRule, RULES.__getitem__]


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


async def suggest_missions(_ctx: Context, typed: str) -> list[tuple[str, str]]:
    found = [MISSIONS[key] for key in _MISSIONS.search(typed)]
    return [(f"{mission.number} · {mission.name} ({TYPE_NAMES[mission.kind]})", mission.key) for mission in found]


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
