"""The mission that someone has typed: by its number, or by its name in any language."""

import re
from collections.abc import Sequence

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
    return [str(mission.number), mission.reference, mission.name, *mission.aliases, *numbered, *suggested]


_SPELLINGS = {key: _spellings(mission) for key, mission in MISSIONS.items()}
_PACK = Names(_SPELLINGS)
_NUMBERED = re.compile(r"(?:mission|mision|missio|no?)? ?0*([0-9]+)")


def _among(own: Sequence[Mission]) -> tuple[dict[str, Mission], Names[str]]:
    """The pack's missions and a club's `own`, by reference."""
    more = {mission.reference: mission for mission in own}
    return MISSIONS | more, Names(_SPELLINGS | {key: _spellings(each) for key, each in more.items()}) if own else _PACK


def is_taken(name: str, own: Sequence[Mission]) -> bool:
    return bool(_NUMBERED.fullmatch(fold(name)) or not fold(name) or _among(own)[1].find(name))


def find_mission(typed: str, own: Sequence[Mission] = ()) -> Mission:
    missions, names = _among(own)
    numbered = _NUMBERED.fullmatch(fold(typed[:200]))
    if key := names.find(numbered[1] if numbered else typed[:200]):
        return missions[key]
    if numbered or not fold(typed[:200]):
        raise Refusal(
            _.lazy(
                "There is no mission “{typed}”. They run from 1 to {last}: `/mission list` shows them.",
                typed=quote(typed),
                last=max(mission.number for mission in MISSIONS.values()),
            )
        )
    key = names.read(
        typed[:200],
        lambda nearest: _.lazy(
            "I know no mission called “{typed}”. Did you mean {nearest}? `/mission list` shows them all.",
            typed=quote(typed),
            nearest=missions[nearest].name,
        ),
        lambda fitting: could_be(typed, [missions[each].name for each in fitting]),
    )
    return missions[key]


def missions_like(typed: str, own: Sequence[Mission] = ()) -> list[tuple[str, str]]:
    """The label and reference of each that fits, to suggest."""
    missions, names = _among(own)
    found = [missions[key] for key in names.search(typed)]
    return [(f"{mission.number} · {mission.name} ({TYPE_NAMES[mission.kind]})", mission.reference) for mission in found]
