"""All the missions, and finding one by its number or name. Each module of `pack` declares one as `MISSION`."""

import importlib
import pkgutil
import re
from collections.abc import Callable, Iterable, Sequence

from bot.errors import Refusal
from bot.games.missions.rules import pack
from bot.games.missions.rules.mission import TYPE_NAMES, Mission, MissionType
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.matching import Names, could_be, fold
from bot.rules.dice.source import Dice

_ = Domain("missions")


def index(missions: Iterable[Mission]) -> dict[str, Mission]:
    """Missions by key, in the order of their numbers."""
    ordered = sorted(missions, key=lambda mission: mission.number)
    if not len(ordered) == len({mission.key for mission in ordered}) == len({mission.number for mission in ordered}):
        raise ValueError("two missions share a key or a number")
    return {mission.key: mission for mission in ordered}


_LOADED = [importlib.import_module(each.name) for each in pkgutil.iter_modules(pack.__path__, f"{pack.__name__}.")]
MISSIONS = index(module.MISSION for module in _LOADED)
BUILDERS: dict[str, Callable[..., Mission]] = {
    each.MISSION.key: each.build for each in _LOADED if hasattr(each, "build")
}
"""For the missions whose distances a club can change: each takes them by name, with the pack's as its defaults."""


def of_type(kind: MissionType | None) -> list[Mission]:
    return [mission for mission in MISSIONS.values() if kind in (None, mission.kind)]


def draw_mission(kind: MissionType | None, dice: Dice) -> Mission:
    """One mission of a type, or of any type, each as likely."""
    return dice.pick(of_type(kind))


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
