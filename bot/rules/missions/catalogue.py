"""All the missions. Each module of `pack` declares one as `MISSION`, and is found by being there."""

import importlib
import pkgutil
from collections.abc import Iterable

from bot.rules.dice.source import Dice
from bot.rules.missions import pack
from bot.rules.missions.mission import Mission, MissionType


def index(missions: Iterable[Mission]) -> dict[str, Mission]:
    """Missions by key, in the order of their numbers."""
    ordered = sorted(missions, key=lambda mission: mission.number)
    if not len(ordered) == len({mission.key for mission in ordered}) == len({mission.number for mission in ordered}):
        raise ValueError("two missions share a key or a number")
    return {mission.key: mission for mission in ordered}


MISSIONS = index(
    importlib.import_module(module.name).MISSION for module in pkgutil.iter_modules(pack.__path__, pack.__name__ + ".")
)


def of_type(kind: MissionType | None) -> list[Mission]:
    return [mission for mission in MISSIONS.values() if kind in (None, mission.kind)]


def draw_mission(kind: MissionType | None, dice: Dice) -> Mission:
    """One mission of a type, or of any type, each as likely."""
    return dice.pick(of_type(kind))
