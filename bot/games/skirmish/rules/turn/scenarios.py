"""Scenarios, as data: two ready squads, a map, an objective and a turn limit, and who has won when a turn ends.

A game stores all that it is played by. After its first action it takes only its title from `SCENARIOS`, so the rest of
a row may change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import cos, dist, sin, tau

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of, piece_id, table_of
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.turn.forces import Force, in_its_place, leader, man, team, vehicle, with_force
from bot.games.skirmish.rules.turn.needs import round_of, with_round, with_sent
from bot.games.skirmish.rules.turn.state import EDITION, Numbers, Objective, Round, ScenarioKey, Sent
from bot.i18n import Domain, Text
from bot.rules.ending import Ending
from bot.tabletop.rules.layouts import LAYOUTS, Shape, features_of, model, patch, through, winding
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import Tabletop, Zone

_ = Domain("scenarios")


@dataclass(frozen=True, slots=True)
class Scenario:
    name: Text
    brief: Text
    objective: Objective
    layout: str | Sequence[Shape]
    """The key of one of the map's ready layouts, or terrain of its own."""
    turns: int
    squads: tuple[Force, Force]
    key: ScenarioKey | None = None
    """For one in `SCENARIOS`."""
    size_cm: int = 120
    """The side of its square table."""


GOALS: Mapping[str, Text] = {
    "hold": _.lazy(
        "Whoever has more units in the circle after turn {turns} wins. "
        "A tie goes to the side with more units left, and then to the one with the initiative."
    ),
    "seize": _.lazy(
        "{first}: end any turn with a unit in the circle and no enemy in it. "
        "{second}: hold out to the end of turn {turns}."
    ),
    "reach": _.lazy(
        "{first}: end any turn with two units in the circle. {second}: stop them until the end of turn {turns}."
    ),
}
"""By the objective's rule. `{first}` and `{second}` are the squads, and `{turns}` the last turn."""

_CHAPEL = (
    winding("road", 0, 70, 25, 68, 50, 50, 75, 32, 100, 30),
    model("ruins", 41, 42, 15, 12, -35), model("ruins", 59, 58, 15, 12, -35),
    through("wall", 20, 12, 20, 18, 78, 18), through("wall", 80, 88, 80, 82, 22, 82),
    through("hedge", 14, 34, 32, 28), through("hedge", 68, 72, 86, 66),
    patch("wood", 13, 48, 20, 22), patch("wood", 87, 52, 20, 22),
    through("crops", 81, 4, 97, 4, 97, 23, 81, 25), through("crops", 19, 96, 3, 96, 3, 77, 19, 75),
)  # fmt: skip
_STEPPE = (
    winding("road", 40, 0, 44, 25, 50, 50, 56, 75, 60, 100), winding("road", 0, 55, 25, 54, 75, 46, 100, 45),
    model("building", 38, 43, 12, 8, -8), model("building", 62, 57, 12, 8, -8),
    model("ruins", 59, 39, 9, 8, -8), model("ruins", 41, 61, 9, 8, -8),
    through("crops", 6, 8, 32, 8, 34, 30, 6, 32), through("crops", 94, 92, 68, 92, 66, 70, 94, 68),
    patch("wood", 66, 24, 20, 14), patch("wood", 34, 76, 20, 14),
    patch("vegetation", 86, 35, 16, 12), patch("vegetation", 14, 65, 16, 12),
    patch("rough", 20, 44, 13, 10), patch("rough", 80, 56, 13, 10),
)  # fmt: skip

_KAR, _ENFIELD, _STG, _STICK = "Kar98k", "Lee-Enfield", "StG 44", "Stielhandgranate"

_ALL = (
    Scenario(
        _.lazy("First contact"),
        _.lazy("Dawn, a ruined chapel, and four men a side. A first game of ten minutes: get there, and stay there."),
        Objective("hold", (40, 40), 15),
        _CHAPEL,
        4,
        (
            Force("british", ((0, 60), (80, 80)), (
                leader("Sgt Reed", 4, _ENFIELD, (46, 68)), man("Archer", 3, _ENFIELD, (23, 68)),
                man("Bell", 3, _ENFIELD, (34, 68)), man("Cooper", 3, _ENFIELD, (58, 68)),
            )),
            Force("germans", ((0, 0), (80, 20)), (
                leader("Uffz Kern", 4, _KAR, (34, 12)), man("Max", 3, _KAR, (57, 12)),
                man("Paul", 3, _KAR, (46, 12)), man("Uwe", 3, _KAR, (22, 12)),
            )),
        ),
        "contact",
        80,
    ),
    Scenario(
        _.lazy("Patrol"),
        _.lazy("Two patrols have been told that the village is empty. Both mean to sleep at its crossroads."),
        Objective("hold", (60, 60), 20),
        "village",
        8,
        (
            Force("british", ((0, 0), (120, 20)), (
                leader("Sgt Hale", 4, "Thompson", (45, 8)), man("Cpl Price", 4, "Bren", (83, 5)),
                man("Baker", 4, "Bren", (76, 5)), man("Cole", 3, _ENFIELD, (17, 8)),
                man("Davies", 3, _ENFIELD, (25, 8)), man("Evans", 3, _ENFIELD, (38, 5)),
                man("Finch", 3, _ENFIELD, (49, 3)), man("Grant", 3, _ENFIELD, (90, 5)),
                man("Moss", 3, _ENFIELD, (97, 5)),
            )),
            Force("germans", ((0, 100), (120, 120)), (
                leader("Uffz Weber", 4, "MP40", (75, 112)), man("Gefr Lang", 4, "MP40", (37, 115)),
                man("Otto", 3, "MG42", (44, 115)), man("Hans", 3, _KAR, (103, 112)),
                man("Karl", 3, _KAR, (95, 112)), man("Jens", 3, _KAR, (82, 115)),
                man("Rolf", 3, _KAR, (71, 117)), man("Timo", 3, _KAR, (30, 115)),
                man("Nils", 3, _KAR, (23, 115)),
            )),
        ),
        "patrol",
    ),
    Scenario(
        _.lazy("The farm"),
        _.lazy("A machine gun covers the farmyard, and the company cannot move until somebody has cleared the house."),
        Objective("seize", (60, 48), 14),
        "farmland",
        6,
        (
            Force("americans", ((0, 98), (120, 120)), (
                leader("Sgt Miller", 4, "Garand", (52, 107)), man("Cpl Ortiz", 4, "Garand", (18, 104)),
                man("Novak", 3, "BAR", (60, 108)), man("Adams", 3, "Garand", (44, 108)),
                man("Boyd", 3, "Garand", (39, 106)), man("Clark", 3, "Garand", (66, 108)),
                man("Dunn", 3, "Garand", (12, 101)), man("Ellis", 3, "Garand", (24, 103)),
            )),
            Force("germans", ((30, 10), (100, 78)), (
                leader("Fw Brandt", 4, "MP40", (59, 47)), man("Otto", 3, "MG42", (79, 40)),
                man("Hans", 4, _STG, (54, 50)), man("Karl", 3, _KAR, (64, 50)),
                man("Jens", 3, _KAR, (66, 72)), man("Rolf", 3, _STG, (62, 22)),
            )),
        ),
        "farm",
    ),
    Scenario(
        _.lazy("Breakout"),
        _.lazy("The pocket is closing. One lane still leads south through the hedgerows, and a picket is watching it."),
        Objective("reach", (60, 100), 18, needed=2),
        "bocage",
        7,
        (
            Force("germans", ((0, 0), (120, 20)), (
                leader("Lt Vogel", 5, "MP40", (36, 11)), man("Gefr Lang", 4, _STG, (90, 13)),
                man("Otto", 3, "MG42", (42, 11)), man("Hans", 3, _KAR, (30, 11)),
                man("Karl", 3, _KAR, (84, 13)), man("Jens", 3, _STG, (96, 13)),
                man("Rolf", 3, _KAR, (102, 13)), man("Timo", 3, _KAR, (50, 8)),
            )),
            Force("british", ((0, 58), (120, 120)), (
                leader("Sgt Hale", 4, "Sten", (77, 86)), man("Baker", 4, "Bren", (84, 108)),
                man("Cole", 3, _ENFIELD, (34, 97)), man("Davies", 3, _ENFIELD, (25, 97)),
                man("Evans", 4, "Bren", (100, 88)), man("Finch", 4, "Thompson", (47, 63)),
            )),
        ),
        "breakout",
    ),
    Scenario(
        _.lazy("House to house"),
        _.lazy("The town is won a room at a time. Lead with a grenade, and keep the medic close."),
        Objective("hold", (60, 60), 20),
        "town",
        6,
        (
            Force("canadians", ((0, 88), (120, 120)), (
                leader("Sgt Roy", 4, "Thompson, Mills", (56, 97)), man("Cpl Tremblay", 4, "Thompson, Mills", (79, 97)),
                man("Fraser", 4, "Bren", (42, 100)), man("Gagnon", 4, f"{_ENFIELD}, Mills", (49, 96)),
                man("Lowe", 3, f"{_ENFIELD}, Mills", (64, 97)), man("McKay", 3, f"{_ENFIELD}, Mills", (92, 95)),
                man("Doc Shaw", 4, "Webley", (58, 105), "medic"),
            )),
            Force("germans", ((0, 0), (120, 32)), (
                leader("Fw Adler", 4, f"MP40, {_STICK}", (64, 23)), man("Gefr Roth", 4, f"MP40, {_STICK}", (41, 23)),
                man("Emil", 3, "MG15", (78, 20)), man("Fritz", 3, f"{_KAR}, {_STICK}", (71, 24)),
                man("Kurt", 3, f"{_KAR}, {_STICK}", (56, 23)), man("Willi", 3, f"{_KAR}, {_STICK}", (28, 25)),
                man("Sani Beck", 4, "Luger", (62, 15), "medic"),
            )),
        ),
        "street",
    ),
    Scenario(
        _.lazy("The ridge"),
        _.lazy("A machine-gun nest closes the pass. The mortar can reach it, if the radio operator can see it."),
        Objective("seize", (84, 80), 15),
        "hills",
        7,
        (
            Force("germans", ((0, 0), (70, 46)), (
                leader("Lt Falk", 4, f"MP40, {_STICK}", (52, 36)),
                team("Krause", 4, "Granatwerfer 36", (36, 24)),
                man("Funker Eck", 4, _KAR, (36, 39), "radio", "binoculars"),
                team("Brenner", 3, "MG34", (22, 42)),
                man("Anton", 3, f"{_KAR}, {_STICK}", (46, 30)), man("Bruno", 3, f"{_KAR}, {_STICK}", (60, 32)),
                man("Erich", 3, f"{_KAR}, {_STICK}", (66, 28)), man("Georg", 3, _KAR, (55, 26)),
            )),
            Force("americans", ((62, 52), (120, 120)), (
                leader("Sgt Walker", 4, "Thompson", (95, 80)), team("Kowalski", 3, "M1919", (83, 83)),
                man("Diaz", 3, "Garand", (72, 64)), man("Foster", 3, "Garand", (104, 56)),
                man("Hayes", 3, "Garand", (72, 104)), man("Doc Levin", 4, "Colt", (94, 95), "medic"),
            )),
        ),
        "ridge",
    ),
    Scenario(
        _.lazy("Ambush"),
        _.lazy("The truck has to get through the forest. There is a barricade on the road, and nobody in sight."),
        Objective("reach", (108, 83), 11, needed=2),
        "forest",
        7,
        (
            Force("germans", ((0, 20), (28, 54)), (
                vehicle("Zündapp", 4, "MG34", (20, 41), ("light", "two-wheel"), 2),
                vehicle("Opel Blitz", 3, "", (7, 37), ("light", "wheeled"), 1),
                leader("Fw Lutz", 4, "MP40", "Opel Blitz", "eagle-eye"), man("Dieter", 3, "MP40", "Opel Blitz"),
                man("Horst", 3, _KAR, "Opel Blitz"), man("Jakob", 3, _KAR, "Opel Blitz"),
                man("Lothar", 3, _KAR, "Opel Blitz"),
            )),
            Force("maquis", ((48, 20), (120, 110)), (
                leader("Marcel", 4, "Sten, Mills", (66, 83), hidden=True),
                man("Odette", 4, "Bren", (94, 58), hidden=True),
                man("Quico", 4, _ENFIELD, (73, 36), "marksman", hidden=True),
                man("Luc", 4, _ENFIELD, (79, 81), hidden=True), man("Yves", 3, _ENFIELD, (63, 60), prone=True),
                man("Remei", 4, _ENFIELD, (100, 63), hidden=True),
            )),
        ),
        "ambush",
    ),
    Scenario(
        _.lazy("Steel on steel"),
        _.lazy("Armour races for a collective farm. One T-34 has no shells left, but it still weighs thirty tonnes."),
        Objective("hold", (60, 60), 22),
        _STEPPE,
        5,
        (
            Force("soviets", ((0, 92), (120, 120)), (
                vehicle("T-34 Rodina", 4, "76 mm", (88, 104), ("heavy", "tracked"), 4, 16),
                vehicle("T-34 Grom", 4, "", (68, 104), ("heavy", "tracked"), 3, 16),
                leader("Lt Orlov", 4, "PPSh", (52, 96)), man("Ivan", 3, "PPSh", (46, 94)),
                man("Misha", 3, "PPSh", (58, 99)), man("Pavel", 3, "DP-28", (40, 95)),
                team("Sokolov", 3, "PTRD", (32, 94)), man("Yuri", 3, "PPSh", (78, 96)),
            )),
            Force("germans", ((0, 0), (120, 28)), (
                vehicle("Panzer IV", 4, "75 mm", (32, 16), ("heavy", "tracked"), 5, 15),
                vehicle("Hanomag", 3, "MG34", (51, 14), ("light", "mixed"), 2, 7),
                leader("Uffz Stein", 4, "MP40", "Hanomag"), man("Albert", 3, f"{_KAR}, Panzerfaust", "Hanomag"),
                man("Franz", 3, f"{_KAR}, Panzerfaust", "Hanomag"), man("Heinz", 3, _KAR, "Hanomag"),
            )),
        ),
        "steel",
    ),
)  # fmt: skip

SCENARIOS: dict[ScenarioKey, Scenario] = {each.key: each for each in _ALL if each.key}
"""In the order in which they are offered. The first is for a first game."""

_OF_FORMAT_2: Mapping[ScenarioKey | None, Objective] = {
    "patrol": Objective("hold", (60, 60), 20),
    "farm": Objective("seize", (60, 48), 14),
    "breakout": Objective("reach", (60, 100), 18, needed=2),
}
"""A game of format 2 stored only its scenario's key, which stood for these."""


def objective_of(skirmish: Skirmish) -> Objective | None:
    """None without a scenario."""
    now = round_of(skirmish)
    return now.objective or _OF_FORMAT_2.get(now.scenario)


def set_up(
    scenario: Scenario, users: tuple[int | None, int | None] = (None, None), numbers: Numbers | None = None
) -> Skirmish:
    """Deployed, and before its first turn."""
    (x, y), radius = scenario.objective.centre, scenario.objective.radius_cm
    angles = (tau * corner / 36 for corner in range(36))
    circle = tuple(rounded((x + radius * cos(each), y + radius * sin(each))) for each in angles)
    shapes = LAYOUTS[scenario.layout].shapes if isinstance(scenario.layout, str) else scenario.layout
    table = Tabletop(scenario.size_cm, scenario.size_cm, zones=(Zone(circle, None, "objective"),))
    now = Round(
        edition=EDITION,
        numbers=numbers or Numbers(turns=scenario.turns),
        scenario=scenario.key,
        objective=scenario.objective,
        homes=(scenario.squads[0].zone, scenario.squads[1].zone),
    )
    table = replace(table, features=features_of(shapes, table))
    skirmish = Skirmish((Squad(users[0]), Squad(users[1])), tabletop=table, round=now)
    for side, force in enumerate(scenario.squads):
        skirmish = with_force(skirmish, side, force)
    return skirmish


TOO_LATE = _.lazy("You can bring your own squad only before a scenario's first action. `/game new` starts another.")


def takes_own_squads(skirmish: Skirmish) -> bool:
    """Whether it is a scenario, begun under today's rules, in which nothing has been declared."""
    now = round_of(skirmish)
    begun = now.number > 1 or now.acted or now.declared or now.tests or skirmish.finished
    return bool(now.scenario) and now.edition == EDITION and not begun


def with_own_squad(before: Skirmish, after: Skirmish, side: int) -> Skirmish:
    """`after` has a new list for this side. If it is still time, that is deployed, and orders for the old one lapse."""
    now = round_of(before)
    if not (now.scenario and now.objective and takes_own_squads(before)):
        return after
    if side == 0 and len(after.squads[side].units) < now.objective.needed:
        raise Refusal(_.lazy("This side wins by getting two units to the objective, so bring at least two."))
    table = table_of(after).without_pieces([piece_id(unit) for unit in before.squads[side].units])
    after = replace(after, tabletop=table).with_squad(side, replace(after.squads[side], nation=None))
    after = with_round(with_sent(after, side, Sent()), planned=Sent())
    return in_its_place(after, side, SCENARIOS[now.scenario].squads[side])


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
