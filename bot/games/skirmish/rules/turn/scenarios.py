"""Our own scenarios: two ready squads, a map, an objective and a turn limit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import cos, sin, tau
from typing import Literal

from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.squads.state import SIDES, Skirmish, Squad
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.squads.weapons import read_weapons
from bot.games.skirmish.rules.turn.state import Numbers, Round, ScenarioKey
from bot.i18n import Domain, Text
from bot.tabletop.rules.layouts import ready_layout
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Point, Tabletop, Zone

_ = Domain("turn")

_TABLE = Tabletop(120, 120)
_RIFLE = "2d6/1d6/1d6/1d6"
_DICE = {
    "Kar98k": _RIFLE,
    "Lee-Enfield": _RIFLE,
    "MG42": _RIFLE,
    "Bren": _RIFLE,
    "BAR": _RIFLE,
    "Garand": "2d6/1d6/1d6/+0",
    "StG 44": "2d6/1d6/1d6",
    "MP40": "2d6/1d6",
    "Sten": "2d6/+0",
}

Soldier = tuple[str, int, str, Point]
"""A name, a TV, a weapon and where he starts. The first of a squad leads it, and is a veteran."""


@dataclass(frozen=True, slots=True)
class Scenario:
    name: Text
    goal: Text
    """Its `{first}` and `{second}` are the squads, and `{turns}` the last turn."""
    rule: Literal["hold", "seize", "reach"]
    """`hold`: more units in the objective at the end. `seize`: the first side is alone in it when any turn ends.
    `reach`: the first side has `needed` units in it when any turn ends."""
    layout: str
    centre: Point
    radius_cm: float
    turns: int
    squads: tuple[tuple[Text, Sequence[Soldier]], tuple[Text, Sequence[Soldier]]]
    needed: int = 1


_BRITISH, _GERMANS, _AMERICANS = _.lazy("British"), _.lazy("Germans"), _.lazy("Americans")

SCENARIOS: dict[ScenarioKey, Scenario] = {
    "patrol": Scenario(
        _.lazy("Patrol"),
        _.lazy(
            "Two patrols meet in a village. Whoever has more units in the circle after turn {turns} wins. "
            "A tie goes to the side with more units left, and then to the one with the initiative."
        ),
        "hold",
        "village",
        (60, 60),
        20,
        8,
        (
            (_BRITISH, (
                ("Sgt Hale", 4, "Sten", (45, 8)), ("Cpl Price", 4, "Sten", (83, 5)), ("Baker", 3, "Bren", (76, 5)),
                ("Cole", 3, "Lee-Enfield", (17, 8)), ("Davies", 3, "Lee-Enfield", (25, 8)),
                ("Evans", 3, "Lee-Enfield", (38, 5)), ("Finch", 3, "Lee-Enfield", (49, 3)),
                ("Grant", 3, "Lee-Enfield", (90, 5)), ("Moss", 3, "Lee-Enfield", (97, 5)),
            )),
            (_GERMANS, (
                ("Uffz Weber", 4, "MP40", (75, 112)), ("Gefr Lang", 4, "MP40", (37, 115)),
                ("Otto", 3, "MG42", (44, 115)),
                ("Hans", 3, "Kar98k", (103, 112)), ("Karl", 3, "Kar98k", (95, 112)), ("Jens", 3, "Kar98k", (82, 115)),
                ("Rolf", 3, "Kar98k", (71, 117)), ("Timo", 3, "Kar98k", (30, 115)), ("Nils", 3, "Kar98k", (23, 115)),
            )),
        ),
    ),
    "farm": Scenario(
        _.lazy("The farm"),
        _.lazy(
            "{first}: end any turn with a unit in the circle and no enemy in it. "
            "{second}: hold out to the end of turn {turns}."
        ),
        "seize",
        "farmland",
        (60, 48),
        14,
        6,
        (
            (_AMERICANS, (
                ("Sgt Miller", 4, "Garand", (52, 107)), ("Cpl Ortiz", 4, "Garand", (18, 104)),
                ("Novak", 3, "BAR", (60, 108)), ("Adams", 3, "Garand", (44, 108)), ("Boyd", 3, "Garand", (39, 106)),
                ("Clark", 3, "Garand", (66, 108)), ("Dunn", 3, "Garand", (12, 101)), ("Ellis", 3, "Garand", (24, 103)),
            )),
            (_GERMANS, (
                ("Fw Brandt", 4, "MP40", (59, 47)), ("Otto", 3, "MG42", (79, 40)), ("Hans", 3, "Kar98k", (54, 50)),
                ("Karl", 3, "Kar98k", (64, 50)), ("Jens", 3, "Kar98k", (66, 72)), ("Rolf", 3, "StG 44", (62, 22)),
            )),
        ),
    ),
    "breakout": Scenario(
        _.lazy("Breakout"),
        _.lazy(
            "{first}: end any turn with two units in the circle. {second}: stop them until the end of turn {turns}."
        ),
        "reach",
        "bocage",
        (60, 100),
        18,
        7,
        (
            (_GERMANS, (
                ("Lt Vogel", 5, "MP40", (36, 11)), ("Gefr Lang", 4, "StG 44", (90, 13)), ("Otto", 3, "MG42", (42, 11)),
                ("Hans", 3, "Kar98k", (30, 11)), ("Karl", 3, "Kar98k", (84, 13)), ("Jens", 3, "StG 44", (96, 13)),
                ("Rolf", 3, "Kar98k", (102, 13)), ("Timo", 3, "Kar98k", (50, 8)),
            )),
            (_BRITISH, (
                ("Sgt Hale", 4, "Sten", (77, 86)), ("Baker", 3, "Bren", (84, 108)),
                ("Cole", 3, "Lee-Enfield", (34, 97)),
                ("Davies", 3, "Lee-Enfield", (25, 97)), ("Evans", 3, "Lee-Enfield", (100, 88)),
                ("Finch", 3, "Sten", (47, 63)),
            )),
        ),
        needed=2,
    ),
}  # fmt: skip


def set_up(key: ScenarioKey, users: tuple[int, int | None], numbers: Numbers | None = None) -> Skirmish:
    """Deployed, and before its first turn. The squads are named in the current language."""
    scenario, (x, y) = SCENARIOS[key], SCENARIOS[key].centre
    angles = (tau * corner / 36 for corner in range(36))
    circle = tuple(rounded((x + scenario.radius_cm * cos(each), y + scenario.radius_cm * sin(each))) for each in angles)
    table = replace(_TABLE, features=ready_layout(scenario.layout, _TABLE), zones=(Zone(circle, None, "objective"),))
    squads, spots = [], list[tuple[Unit, Point]]()
    for side in SIDES:
        name, soldiers = scenario.squads[side]
        for place, (called, tv, weapon, at) in enumerate(soldiers):
            arms, traits = read_weapons(f"{weapon} {_DICE[weapon]}"), () if place else ("leader", "veteran")
            spots.append((Unit(len(spots) + 1, called, tv, traits=traits, weapons=arms), at))
        squads.append(Squad(users[side], str(name), tuple(unit for unit, _at in spots[-len(soldiers) :])))
    now = Round(numbers=numbers or Numbers(turns=scenario.turns), scenario=key)
    skirmish = Skirmish((squads[0], squads[1]), next_id=len(spots) + 1, tabletop=table, round=now)
    for unit, at in spots:
        skirmish = standing_at(skirmish, unit, at)
    return skirmish
