"""All the missions. Every module of `pack` is imported, and declares one as `MISSION`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable

from bot.games.missions.rules import pack
from bot.games.missions.rules.mission import Mission, MissionType
from bot.rules.dice.source import Dice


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
