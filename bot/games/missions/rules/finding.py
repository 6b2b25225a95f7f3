"""The mission that someone has typed: by its number, or by its name in any language."""

import re

from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import TYPE_NAMES, Mission
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.matching import Names, could_be, fold

_ = Domain("missions")


def _spellings(mission: Mission) -> list[str | Text]:
    """Its number, its names, and both together as the list and the suggestions show them."""
    numbered = [f"{mission.number} {name}" for name in mission.name.everywhere()]
    suggested = [f"{name} {kind}" for name, kind in zip(numbered, TYPE_NAMES[mission.kind].everywhere(), strict=True)]
    return [str(mission.number), mission.key, mission.name, *mission.aliases, *numbered, *suggested]


_MISSIONS = Names({key: _spellings(mission) for key, mission in MISSIONS.items()})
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


def missions_like(typed: str) -> list[tuple[str, str]]:
    """The label and key of each that fits, to suggest."""
    found = [MISSIONS[key] for key in _MISSIONS.search(typed)]
    return [(f"{mission.number} · {mission.name} ({TYPE_NAMES[mission.kind]})", mission.key) for mission in found]
