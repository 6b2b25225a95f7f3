"""Scenarios, as data: two ready squads, a map, an objective and a turn limit, and who has won when a turn ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import cos, dist, sin, tau

from bot.engine.rules import SEATS
from bot.games.skirmish.rules.map.pieces import base_of, standing_at, table_of
from bot.games.skirmish.rules.squads.state import NATIONS, Skirmish, Squad
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.squads.weapons import read_weapons
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.state import EDITION, Numbers, Objective, Round, ScenarioKey
from bot.i18n import Domain, Text
from bot.rules.ending import Ending
from bot.tabletop.rules.layouts import ready_layout
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Point, Tabletop, Zone

_ = Domain("scenarios")

_TABLE = Tabletop(120, 120)
_KAR, _ENFIELD, _MG42, _BREN, _BAR = (
    f"{name} 2d6/1d6/1d6/1d6" for name in ("Kar98k", "Lee-Enfield", "MG42", "Bren", "BAR")
)
_GARAND, _STG, _MP40, _STEN = "Garand 2d6/1d6/1d6/+0", "StG 44 2d6/1d6/1d6", "MP40 2d6/1d6", "Sten 2d6/+0"

Soldier = tuple[str, int, str, Point]
"""A name, a TV, a weapon as on a list, and where he starts. The first of a squad leads it, and is a veteran."""


@dataclass(frozen=True, slots=True)
class Scenario:
    name: Text
    goal: Text
    """Its `{first}` and `{second}` are the squads, and `{turns}` the last turn."""
    objective: Objective
    layout: str
    """The key of one of the map's ready layouts."""
    turns: int
    squads: tuple[tuple[Text, Sequence[Soldier]], tuple[Text, Sequence[Soldier]]]
    key: ScenarioKey | None = None
    """For one in `SCENARIOS`."""


_BRITISH, _GERMANS, _AMERICANS = NATIONS["british"], NATIONS["germans"], NATIONS["americans"]

SCENARIOS: dict[ScenarioKey, Scenario] = {
    "patrol": Scenario(
        _.lazy("Patrol"),
        _.lazy(
            "Two patrols meet in a village. Whoever has more units in the circle after turn {turns} wins. "
            "A tie goes to the side with more units left, and then to the one with the initiative."
        ),
        Objective("hold", (60, 60), 20),
        "village",
        8,
        (
            (_BRITISH, (
                ("Sgt Hale", 4, _STEN, (45, 8)), ("Cpl Price", 4, _STEN, (83, 5)), ("Baker", 3, _BREN, (76, 5)),
                ("Cole", 3, _ENFIELD, (17, 8)), ("Davies", 3, _ENFIELD, (25, 8)),
                ("Evans", 3, _ENFIELD, (38, 5)), ("Finch", 3, _ENFIELD, (49, 3)),
                ("Grant", 3, _ENFIELD, (90, 5)), ("Moss", 3, _ENFIELD, (97, 5)),
            )),
            (_GERMANS, (
                ("Uffz Weber", 4, _MP40, (75, 112)), ("Gefr Lang", 4, _MP40, (37, 115)),
                ("Otto", 3, _MG42, (44, 115)),
                ("Hans", 3, _KAR, (103, 112)), ("Karl", 3, _KAR, (95, 112)), ("Jens", 3, _KAR, (82, 115)),
                ("Rolf", 3, _KAR, (71, 117)), ("Timo", 3, _KAR, (30, 115)), ("Nils", 3, _KAR, (23, 115)),
            )),
        ),
        "patrol",
    ),
    "farm": Scenario(
        _.lazy("The farm"),
        _.lazy(
            "{first}: end any turn with a unit in the circle and no enemy in it. "
            "{second}: hold out to the end of turn {turns}."
        ),
        Objective("seize", (60, 48), 14),
        "farmland",
        6,
        (
            (_AMERICANS, (
                ("Sgt Miller", 4, _GARAND, (52, 107)), ("Cpl Ortiz", 4, _GARAND, (18, 104)),
                ("Novak", 3, _BAR, (60, 108)), ("Adams", 3, _GARAND, (44, 108)), ("Boyd", 3, _GARAND, (39, 106)),
                ("Clark", 3, _GARAND, (66, 108)), ("Dunn", 3, _GARAND, (12, 101)), ("Ellis", 3, _GARAND, (24, 103)),
            )),
            (_GERMANS, (
                ("Fw Brandt", 4, _MP40, (59, 47)), ("Otto", 3, _MG42, (79, 40)), ("Hans", 3, _KAR, (54, 50)),
                ("Karl", 3, _KAR, (64, 50)), ("Jens", 3, _KAR, (66, 72)), ("Rolf", 3, _STG, (62, 22)),
            )),
        ),
        "farm",
    ),
    "breakout": Scenario(
        _.lazy("Breakout"),
        _.lazy(
            "{first}: end any turn with two units in the circle. {second}: stop them until the end of turn {turns}."
        ),
        Objective("reach", (60, 100), 18, needed=2),
        "bocage",
        7,
        (
            (_GERMANS, (
                ("Lt Vogel", 5, _MP40, (36, 11)), ("Gefr Lang", 4, _STG, (90, 13)), ("Otto", 3, _MG42, (42, 11)),
                ("Hans", 3, _KAR, (30, 11)), ("Karl", 3, _KAR, (84, 13)), ("Jens", 3, _STG, (96, 13)),
                ("Rolf", 3, _KAR, (102, 13)), ("Timo", 3, _KAR, (50, 8)),
            )),
            (_BRITISH, (
                ("Sgt Hale", 4, _STEN, (77, 86)), ("Baker", 3, _BREN, (84, 108)),
                ("Cole", 3, _ENFIELD, (34, 97)),
                ("Davies", 3, _ENFIELD, (25, 97)), ("Evans", 3, _ENFIELD, (100, 88)),
                ("Finch", 3, _STEN, (47, 63)),
            )),
        ),
        "breakout",
    ),
}  # fmt: skip


def objective_of(skirmish: Skirmish) -> Objective | None:
    """None without a scenario. A game of format 2 stored only its scenario's key."""
    now = round_of(skirmish)
    return now.objective or (SCENARIOS[now.scenario].objective if now.scenario else None)


def set_up(
    scenario: Scenario, users: tuple[int | None, int | None] = (None, None), numbers: Numbers | None = None
) -> Skirmish:
    """Deployed, and before its first turn."""
    (x, y), radius = scenario.objective.centre, scenario.objective.radius_cm
    angles = (tau * corner / 36 for corner in range(36))
    circle = tuple(rounded((x + radius * cos(each), y + radius * sin(each))) for each in angles)
    table = replace(_TABLE, features=ready_layout(scenario.layout, _TABLE), zones=(Zone(circle, None, "objective"),))
    squads, spots = [], list[tuple[Unit, Point]]()
    for side in SEATS:
        name, soldiers = scenario.squads[side]
        for place, (called, tv, weapon, at) in enumerate(soldiers):
            traits = () if place else ("leader", "veteran")
            spots.append((Unit(len(spots) + 1, called, tv, traits=traits, weapons=read_weapons(weapon)), at))
        nation = next((key for key, title in NATIONS.items() if title == name), None)
        units = tuple(unit for unit, _at in spots[-len(soldiers) :])
        squads.append(Squad(users[side], "" if nation else str(name), units, nation=nation))
    now = Round(
        edition=EDITION,
        numbers=numbers or Numbers(turns=scenario.turns),
        scenario=scenario.key,
        objective=scenario.objective,
    )
    skirmish = Skirmish((squads[0], squads[1]), next_id=len(spots) + 1, tabletop=table, round=now)
    for unit, at in spots:
        skirmish = standing_at(skirmish, unit, at)
    return skirmish


def in_objective(skirmish: Skirmish, objective: Objective) -> tuple[int, int]:
    """How many units each side has with the centre of their base in the circle."""

    def count(side: int) -> int:
        spots = [base.at for unit in skirmish.squads[side].active if (base := base_of(skirmish, unit))]
        return sum(table_of(skirmish).to_cm(dist(at, objective.centre)) <= objective.radius_cm for at in spots)

    return count(0), count(1)


def judged(skirmish: Skirmish) -> Ending | None:
    """None if the game goes on."""
    now = round_of(skirmish)
    if not (objective := objective_of(skirmish)):
        return None
    first, second = held = in_objective(skirmish, objective)
    if first >= objective.needed and (objective.rule == "reach" or (objective.rule == "seize" and not second)):
        return Ending(0, "objective")
    if not 0 < now.numbers.turns <= now.number:
        return None
    if objective.rule != "hold":
        return Ending(1, "turn-limit")
    winner = max(SEATS, key=lambda side: (held[side], len(skirmish.squads[side].active), side == now.initiative))
    return Ending(winner, "turn-limit" if first == second else "objective", None if first == second else held)
