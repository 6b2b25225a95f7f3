"""Each mission's facts, copied from the pack one mission at a time."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.games.missions.present.briefs import brief_card
from bot.games.missions.rules import special
from bot.games.missions.rules.catalogue import MISSIONS, draw_mission, index, of_type
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import Area, EntryEdge, Layout, Line, Measure, Note, Objectives, Zone
from bot.games.missions.rules.mission import MissionType
from bot.games.missions.rules.procedure import FirstRoll, Roles, Side, Stage, Task
from bot.i18n import LANGUAGES, speaking
from bot.rules.dice.source import ScriptedDice

BY_NUMBER = {mission.number: mission for mission in MISSIONS.values()}
NUMBERS = range(1, 19)
each_mission = pytest.mark.parametrize("number", NUMBERS)

NAMES = {
    1: ("Free-for-All", "Batalla Campal", "fair-fight"),
    2: ("Encounter", "Topada", "fair-fight"),
    3: ("Dust Up", "Crida a la Batalla", "fair-fight"),
    4: ("No Retreat", "Sense Sortida", "defensive"),
    5: ("Hold the Line", "Mantenir la Línia", "defensive"),
    6: ("Pincer", "Pinça", "defensive"),
    7: ("Surrounded", "Copat", "defensive"),
    8: ("Fighting Withdrawal", "Retirada Ordenada", "defensive"),
    9: ("Hasty Attack", "Atac Precipitat", "mobile"),
    10: ("Cauldron", "Cul de Sac", "mobile"),
    11: ("Breakthrough", "Incursió", "mobile"),
    12: ("Counterattack", "Contraatac", "mobile"),
    13: ("No Man's Land", "Terra de Ningú", "trench"),
    14: ("Roadblock", "Bloqueig de Carretera", "mobile"),
    15: ("River Crossing", "Creuament del Riu", "defensive"),
    16: ("Island Landing", "Desembarcament", "defensive"),
    17: ("Hit the Beach", "Assalt a la Platja", "defensive"),
    18: ("Seize and Hold", "Ocupar i Mantenir", "defensive"),
}
LANDING = "amphibious-assault delayed-reserves interdiction overwhelming-force no-retreat-no-surrender"
RULES = {
    1: "meeting-engagement",
    2: "delayed-reserves meeting-engagement scattered-reserves",
    3: "delayed-reserves meeting-engagement",
    4: "ambush reserves prepared-positions",
    5: "ambush delayed-reserves prepared-positions",
    6: "ambush delayed-reserves prepared-positions",
    7: "immediate-ambush prepared-positions",
    8: "ambush prepared-positions strategic-withdrawal",
    9: "delayed-reserves immediate-ambush reserves scattered-reserves prepared-positions",
    10: "immediate-ambush prepared-positions reserves delayed-reserves random-deployment",
    11: "delayed-reserves mobile-reserves reserves prepared-positions",  # Reserves is only in its set-up.
    12: "ambush mobile-reserves prepared-positions reserves",
    13: "darkness delayed-reserves no-mans-land over-the-wire",
    14: "ambuscade racing-to-the-rescue reserves",
    15: "defensive-battle intense-battle night-attack preliminary-bombardment prepared-positions reserves "
    "river-assault",
    16: f"{LANDING} prepared-positions total-air-superiority",
    17: f"{LANDING} preliminary-bombardment prepared-positions total-air-superiority",
    18: "airborne-assault dawn night-training surprise reserves airborne-reserves unload-gliders "
    "airborne-scattered-reserves prepared-positions",
}
# A is the attacker and D the defender. An ending is: whose turn, who wins, from which turn; ! is the time limit.
ENDINGS = {
    **dict.fromkeys((1, 2, 3, 13), "AA1 DD1"),
    **dict.fromkeys((4, 5, 6, 7, 15), "AA1 DD6"),
    8: "AA1 DD8!",
    9: "AA1 DD1 DD6",
    **dict.fromkeys((10, 11, 12, 18), "AA6 DD6"),
    14: "DD6 AA6",
    **dict.fromkeys((16, 17), "AA1 A?12!"),
}
HALF = "AT_LEAST_HALF"
RESERVES = {
    2: f"A delayed {HALF} scattered, D delayed {HALF} scattered",
    3: f"A delayed {HALF}, D delayed {HALF}",
    4: f"D normal {HALF}",
    5: f"D delayed {HALF}",
    6: f"D delayed {HALF}",
    9: f"A normal {HALF}, D delayed {HALF} scattered",
    10: f"A normal {HALF}, D delayed {HALF}",
    11: "A delayed UP_TO_HALF, D normal MOBILE",
    12: "D normal MOBILE",
    13: "A delayed UNFORTIFIED, D delayed UNFORTIFIED",
    14: f"A rescue CONVOY, D normal {HALF}",
    15: f"D normal {HALF}",
    16: f"A floating {HALF}, D delayed {HALF}",
    17: f"A floating {HALF}, D delayed {HALF}",
    18: f"A normal {HALF} airborne, D normal {HALF} airborne",
}
AMBUSHES = {4: (0, 1), 5: (0, 2), 6: (0, 1), 7: (1, 1), 8: (0, 1), 9: (0, 1), 10: (0, 1), 12: (0, 1), 14: (1, 1)}
# Every distance of the set-up, its reserves and the end, in inches.
DISTANCES = {
    1: {8, 12, 16, 48},
    2: {8, 12, 16},
    3: {8, 16},
    4: {8, 16},
    5: {8, 16},
    6: {8, 16},
    7: {4, 8, 16, 24},
    8: {8, 16, 48},
    9: {8, 12, 16},
    10: {4, 8, 16, 20, 24},
    11: {8, 16, 24},
    12: {8, 16},
    13: {6, 8, 12},
    14: {4, 8, 16, 20, 28},
    15: {4, 8, 12, 24, 36},
    16: {8, 12, 20},
    17: {8, 12, 20},
    18: {16},
}
# Areas as left, top, right and bottom on a table of 72″ by 48″, worked out from the set-up text.
FACING = [("A", 0, 0, 72, 12), ("D", 0, 36, 72, 48)]
END_TO_END = [("A", 0, 0, 20, 48), ("D", 36, 0, 72, 48)]
BEACH = [("A", 0, 0, 4, 48), ("D", 16, 0, 72, 48)]
ZONES = {
    1: FACING,
    2: FACING,
    3: [("A", 0, 0, 28, 24), ("D", 44, 24, 72, 48)],
    4: END_TO_END,
    5: END_TO_END,
    6: END_TO_END,
    7: [("A", 0, 0, 8, 48), ("A", 64, 0, 72, 48), ("D", 24, 0, 48, 48)],
    8: [("A", 0, 0, 72, 8), ("D", 0, 24, 72, 48)],
    9: [("A", 0, 0, 72, 12), ("D", 0, 32, 72, 48)],
    10: [("D", 20, 24, 52, 48)],
    11: [("A", 0, 0, 28, 16), ("D", 0, 24, 36, 48), ("D", 36, 0, 72, 24)],
    12: [("A", 0, 0, 28, 16), ("D", 0, 24, 36, 48)],
    13: FACING,
    14: [("A", 0, 10, 72, 14), ("D", 0, 40, 72, 48)],  # On a road 4″ wide.
    15: [("A", 0, 0, 33, 48), ("D", 25, 0, 72, 48)],  # With a river 6″ wide.
    16: BEACH,
    17: BEACH,
    18: [("D", 0, 0, 72, 48)],
}
OBJECTIVES = {
    1: [("AA", 8, 40, 64, 48), ("DD", 8, 0, 64, 8)],
    2: [("AD", 8, 0, 64, 8), ("AD", 8, 40, 64, 48)],
    3: [("AD", 8, 8, 28, 24), ("AD", 44, 24, 64, 40)],
    4: [("AD", 44, 8, 64, 40)],
    5: [("AD", 44, 8, 64, 40)],
    6: [("AD", 44, 8, 72, 40)],
    7: [("AA", 28, 8, 44, 40)],
    8: [("AAD", 8, 32, 64, 40)],
    9: [("AAD", 8, 36, 64, 48), ("D", 8, 0, 64, 8)],
    10: [("AA", 24, 28, 48, 40)],
    11: [("AA", 44, 32, 64, 40)],
    12: [("A", 44, 32, 64, 40), ("D", 8, 32, 28, 40)],
    13: [("A", 8, 24, 28, 48), ("D", 44, 0, 64, 24)],
    14: [("D", 20, 10, 28, 14), ("D", 44, 10, 52, 14)],
    15: [("AAA", 51, 8, 64, 40)],
    16: [("AD", 28, 8, 52, 40)],
    17: [("AD", 28, 8, 52, 40)],
    18: [("AAD", 16, 16, 56, 32)],
}
ENTRIES = {
    3: "A right 0-16, A top 56-72, D bottom 0-16, D left 32-48",
    4: "D right 0-48",
    5: "D right 0-48",
    6: "D bottom 36-72, D top 36-72",
    10: "A left 0-48, A right 0-48, D top 0-72",
    11: "A bottom 48-72, D bottom 0-16, D top 56-72",
    12: "D right 0-16, D top 56-72",
    13: "A top 0-72, D bottom 0-72",
    14: "A left 0-24, A right 0-24, D bottom 0-72",
}


def initial(side):
    return side[0].upper() if side else "?"


def sides_of(area):
    return area.left, area.top, area.right, area.bottom


def test_the_pack_has_eighteen_missions_in_order():
    assert [mission.number for mission in MISSIONS.values()] == list(NUMBERS)


@each_mission
def test_names_type_and_special_rules(number):
    mission = BY_NUMBER[number]
    assert (mission.name.said_in("en"), mission.name.said_in("ca"), mission.kind) == NAMES[number]
    assert [rule.key for rule in mission.rules] == RULES[number].split()


@each_mission
def test_who_attacks_and_who_goes_first(number):
    steps = BY_NUMBER[number].procedure
    roles = {1: Roles.DIE, 2: Roles.DIE, 3: Roles.DIE, 13: Roles.DIE}
    roles |= {16: Roles.AGREED, 17: Roles.ALLIED, 18: Roles.AIRBORNE}
    first = {**dict.fromkeys((1, 2, 3), FirstRoll.FINISHED_FIRST), 10: Side.DEFENDER, 13: FirstRoll.DEFENDER}
    assert steps.roles is roles.get(number, Roles.COMPANIES)
    assert steps.first_turn is first.get(number, Side.ATTACKER)
    (words,) = [str(step.text) for step in steps.start if step.task is Task.FIRST_TURN]
    assert ("+1" if isinstance(steps.first_turn, FirstRoll) else f"The {steps.first_turn} goes first") in words


@each_mission
def test_who_leads_the_recce_moves_and_the_independent_teams(number):
    def leaders(stage):
        texts = [str(step.text) for step in BY_NUMBER[number].procedure.steps if step.stage is stage]
        return "".join(text[0] for text in texts if " first, " in text)

    assert leaders(Stage.MOVES) == ("D" if number <= 12 else "A" if number == 14 else "")
    assert leaders(Stage.INDEPENDENTS) == ("A" if number <= 3 else "D" if number <= 13 else "")


@each_mission
def test_how_it_ends(number):
    steps = BY_NUMBER[number].procedure
    found = [f"{initial(e.on)}{initial(e.winner)}{e.from_turn}{'!' * e.final}" for e in steps.endings]
    assert found == ENDINGS[number].split()
    assert initial(steps.otherwise) == ("?" if number in (1, 2, 3, 13, 16, 17) else "A" if number == 14 else "D")
    for ending in steps.endings:
        assert ending.from_turn == 1 or f"turn {ending.from_turn}" in str(ending.text)
    clearing = {4: "half", 5: "half", 6: "half", 9: "half", 15: "river"} | dict.fromkeys((7, 10, 11, 12, 14, 18), "16″")
    assert clearing.get(number, "") in str(steps.endings[-1].text)


@each_mission
def test_the_way_to_win_names_the_turn_that_it_depends_on(number):
    turn = {8: "8"} | dict.fromkeys((10, 11, 12, 14, 18), "6")
    for code in LANGUAGES:
        assert "".join(filter(str.isdigit, BY_NUMBER[number].winner.said_in(code))) == turn.get(number, "")


@each_mission
def test_reserves_and_ambushes(number):
    steps = BY_NUMBER[number].procedure
    found = sorted(
        f"{initial(held.side)} {held.arrival} {held.share.name} {held.scatter}".removesuffix(" none")
        for held in steps.reserves
    )
    assert ", ".join(found) == RESERVES.get(number, "")
    assert (steps.ambush and (steps.ambush.fewest, steps.ambush.most)) == AMBUSHES.get(number)
    assert steps.armour_limit == (number in (4, 9, 10, 11, 12, 15, 18))


@each_mission
def test_distances_in_every_language(number):
    steps = BY_NUMBER[number].procedure
    texts = [*(each.text for each in (*steps.steps, *steps.endings)), *(held.entry for held in steps.reserves)]
    for code in LANGUAGES:
        words = " ".join(text.said_in(code) for text in texts)
        found = {inches for inches in range(1, 73) if f" {inches}″/{inches * 5 // 2}\N{NO-BREAK SPACE}cm" in words}
        assert found == DISTANCES[number]


@each_mission
def test_the_map_follows_the_set_up(number):
    layout = BY_NUMBER[number].layout
    assert sorted((initial(zone.side), *sides_of(zone.area)) for zone in layout.all(Zone)) == ZONES[number]
    placed = [("".join(sorted(map(initial, each.placed_by))), *sides_of(each.area)) for each in layout.all(Objectives)]
    assert sorted(placed) == OBJECTIVES[number]
    assert {measure.length for measure in layout.all(Measure)} <= DISTANCES[number]


@each_mission
def test_the_map_shows_every_distance_of_the_steps(number):
    mission = BY_NUMBER[number]
    needed = re.findall(r"(\d+)″", " ".join(str(step.text) for step in mission.procedure.steps))
    written = [
        *(each.length for each in mission.layout.all(Measure)),
        *(each.text for each in mission.layout.all(Note)),
    ]
    assert set(needed) <= set(re.findall(r"(\d+)″", " ".join(map(str, written))))


@each_mission
def test_the_map_says_when_an_objective_is_removed(number):
    notes = " ".join(str(note.text) for note in BY_NUMBER[number].layout.all(Note))
    assert ("remove" in notes) == (number in (8, 9, 15, 18))


def test_obstacles_go_8_inches_into_the_enemys_half():
    wire = {(line.side, line.start[1]) for line in BY_NUMBER[13].layout.all(Line) if line.barbed}
    assert wire == {(Side.ATTACKER, 32), (Side.DEFENDER, 16)}


@pytest.mark.parametrize("number", [7, 10, 11, 12, 14, 18])
def test_both_objectives_must_be_cleared(number):
    clearing = BY_NUMBER[number].procedure.endings[-1].text
    for code, words in {"en": "of either objective", "es": "de ningún objetivo", "ca": "de cap objectiu"}.items():
        assert words in clearing.said_in(code)


@each_mission
def test_a_broken_company_loses_except_in_a_landing(number):
    mission = BY_NUMBER[number]
    assert mission.lost_by_breaking == (number not in (16, 17))
    assert "Any other end" not in str(mission.winner)
    for section in ("brief", "end"):
        said = " ".join(field.text for field in brief_card(mission, section).fields)
        assert ("A company that breaks loses" in said) == mission.lost_by_breaking


@pytest.mark.parametrize(
    ("number", "chosen", "used"), [(6, "picks the long edge", "that they picked"), (14, "picks now", "the chosen")]
)
def test_no_step_uses_an_edge_before_it_is_chosen(number, chosen, used):
    before, found, _after = brief_card(BY_NUMBER[number], "setup").text.partition(chosen)
    assert found and used not in before


def test_an_airborne_force_attaches_its_teams_before_deployment():
    words = brief_card(BY_NUMBER[18], "setup").text
    assert words.index("must attach the HQ's support weapons, every warrior") < words.index("deploy anywhere")


@pytest.mark.parametrize("number", ENTRIES)
def test_where_reserves_enter(number):
    found = []
    for entry in BY_NUMBER[number].layout.all(EntryEdge):
        start, end = (int(point[entry.edge in ("left", "right")]) for point in entry.ends)
        found.append(f"{initial(entry.side)} {entry.edge} {start}-{end}")
    assert ", ".join(sorted(found)) == ENTRIES[number]


def test_scattered_reserves_are_seen_from_their_owners_seat():
    lefts = {(e.side, e.start) for e in BY_NUMBER[2].layout.all(EntryEdge) if str(e.label).startswith("1–2: 16″")}
    assert lefts == {(Side.DEFENDER, 0), (Side.ATTACKER, 56)}


def test_pages_of_the_special_rules():
    pages = {
        "246": "night-attack",
        "255–256": "defensive-battle",
        "257": "always-attack always-defend",
        "261": "random-deployment",
        "264": "meeting-engagement prepared-positions",
        "266": "ambush",
        "267": "immediate-ambush",
        "268": "reserves",
        "269": "delayed-reserves scattered-reserves mobile-reserves",
        "270": "strategic-withdrawal",
        "271": "no-mans-land over-the-wire",
        "272": "night-fighting",
        "273": "darkness dawn",
        "275": "fair-fight victory-points",
        "57": "intense-battle",
        "57 26": "preliminary-bombardment",
        "20–25 16–20": "amphibious-assault",
        "27 21": "interdiction",
        "28 21": "overwhelming-force no-retreat-no-surrender total-air-superiority",
        "12–17": "airborne-assault pathfinders coup-de-main rommels-asparagus",
        "18": "night-training surprise airborne-reserves unload-gliders airborne-scattered-reserves",
        "": "ambuscade racing-to-the-rescue river-assault",
    }
    found = {key: " ".join(source.pages for source in rule.sources) for key, rule in special.RULES.items()}
    assert found == {key: page for page, keys in pages.items() for key in keys.split()}
    assert all(key in special.RULES for rule in special.RULES.values() for key in rule.related)


@pytest.mark.parametrize(("inches", "code", "said"), [(16, "en", "16″/40 cm"), (5, "ca", "5″/12,5 cm")])
def test_a_distance_reads_in_both_units(inches, code, said):
    with speaking(code):
        assert f"{Inches(inches)}" == said.replace(" ", "\N{NO-BREAK SPACE}")


def test_each_face_draws_another_mission_of_the_type():
    drawn = [draw_mission(MissionType.MOBILE, ScriptedDice([face])).number for face in range(1, 6)]
    assert drawn == [9, 10, 11, 12, 14]
    assert len(of_type(None)) == 18


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"key": "No Retreat"}, "its key"),
        ({"kind": MissionType.FAIR_FIGHT}, "a die picks the attacker"),
        ({"rules": (special.RESERVES,)}, "agree on ambush"),
        ({"rules": (special.AMBUSH, special.DELAYED_RESERVES)}, "agree on delayed-reserves"),
        ({"layout": BY_NUMBER[7].layout}, "has an entry"),
        ({"layout": Layout(BY_NUMBER[4].story, ())}, "shows the objectives"),
    ],
)
def test_a_mission_that_contradicts_itself_is_refused(change, fault):
    with pytest.raises(ValueError, match=fault):
        replace(BY_NUMBER[4], **change)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Area(right=73),
        lambda: Area(top=8, bottom=8),
        lambda: EntryEdge(Side.ATTACKER, "left", 50),
        lambda: Measure((0, 0), (8, 8)),
        lambda: index([BY_NUMBER[1], SimpleNamespace(key="new", number=1)]),
    ],
)
def test_impossible_data_is_refused(make):
    with pytest.raises(ValueError, match=r"table|empty|share"):
        make()
