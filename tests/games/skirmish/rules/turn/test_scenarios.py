from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from benchmarks.balance import CONTACT_TURN, beats, is_attack
from bot.games.skirmish.present.turn.scenario import goal_lines
from bot.games.skirmish.rules.map.pieces import bases, impassable
from bot.games.skirmish.rules.squads import roster
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.lists import ListedUnit
from bot.games.skirmish.rules.turn.allowed import hindrance
from bot.games.skirmish.rules.turn.needs import with_round
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, in_objective, objective_of, set_up, with_own_squad
from bot.games.skirmish.rules.turn.state import Action, Objective
from bot.tabletop.rules.ground import features_at
from tests.games.skirmish.squads import named

UNITS = [unit for each in SCENARIOS.values() for squad in set_up(each).squads for unit in squad.units]
PROFILES = [profile_of(arm) for unit in UNITS for arm in unit.weapons]


def assert_deployed(skirmish, scenario):
    """Every base is in its side's zone, clear of the others, and on ground that it may enter."""
    for unit, base in bases(skirmish):
        (west, north), (east, south) = scenario.squads[base.seat].zone
        assert west <= base.at[0] <= east and north <= base.at[1] <= south, unit.name
        assert not impassable(features_at(skirmish.tabletop, base.at), unit), unit.name
    assert len(bases(skirmish)) == sum(not unit.aboard for squad in skirmish.squads for unit in squad.units)
    for (_one, first), (_other, second) in combinations(bases(skirmish), 2):
        assert dist(first.at, second.at) >= first.radius + second.radius


def test_there_are_eight_and_the_first_is_short_with_only_rifles():
    first = set_up(next(iter(SCENARIOS.values())))
    units = [unit for squad in first.squads for unit in squad.units]
    assert len(SCENARIOS) == 8 and len(units) <= 8 and first.round.numbers.turns <= 4
    assert {profile_of(arm).kind for unit in units for arm in unit.weapons} == {"rifle"}


def test_between_them_they_field_the_whole_sheet_with_weapons_from_the_armoury():
    assert all(each.kind for each in PROFILES) and {"grenade", "mortar", "gun"} <= {each.kind for each in PROFILES}
    assert {"medic", "radio"} <= {trait for unit in UNITS for trait in unit.traits}
    assert {unit.type for unit in UNITS} == {"model", "team", "light", "heavy"}
    assert {unit.drive for unit in UNITS} == {"infantry", "two-wheel", "wheeled", "mixed", "tracked"}
    assert {unit.armoured for unit in UNITS if unit.type == "light"} == {True, False}
    assert all(any(getattr(unit, marker) for unit in UNITS) for marker in ("prone", "hidden", "aboard"))
    assert any(unit.armoured and not unit.weapons for unit in UNITS)  # It can only ram.


def test_the_mortar_on_the_ridge_needs_its_observer_to_shell_the_nest():
    skirmish = set_up(SCENARIOS["ridge"])
    mortar, observer, nest = (named(skirmish, name).id for name in ("Krause", "Funker Eck", "Kowalski"))
    shelling = Action(mortar, "shoot", enemy=nest)
    assert hindrance(skirmish, shelling) and not hindrance(skirmish, Action(observer, "comms", enemy=nest))
    assert not hindrance(with_round(skirmish, located=(nest,)), shelling)


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_it_is_set_up_as_its_goal_says(scenario):
    skirmish = set_up(scenario)
    assert_deployed(skirmish, scenario)
    assert scenario.objective.needed == (2 if scenario.objective.rule == "reach" else 1)
    assert not in_objective(skirmish, scenario.objective)[0]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_somebody_attacks_by_the_second_turn(scenario, seed):
    assert next(turn for turn, beat, _after in beats(scenario, seed) if is_attack(beat)) <= CONTACT_TURN == 2


@pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)
def test_a_squad_with_tanks_and_teams_can_take_either_side(scenario):
    own = [ListedUnit(unit) for unit in set_up(SCENARIOS["steel"]).squads[0].units]
    skirmish = set_up(scenario)
    for side in (0, 1):
        listed, _added = roster.add(roster.remove(skirmish, side, skirmish.squads[side].units), side, own)
        skirmish = with_own_squad(skirmish, listed, side)
    assert_deployed(skirmish, scenario)
    assert len(skirmish.tabletop.pieces) == 2 * len(own)


@pytest.mark.parametrize("stored", [True, False], ids=["with its objective", "of format 2"])
def test_a_game_under_way_is_unchanged_when_its_scenario_is(monkeypatch, stored):
    skirmish = with_round(set_up(SCENARIOS["farm"]), number=2, **({} if stored else {"objective": None, "edition": 2}))
    goal = goal_lines(skirmish)
    monkeypatch.setitem(SCENARIOS, "farm", replace(SCENARIOS["steel"], name=SCENARIOS["farm"].name))
    assert objective_of(skirmish) == Objective("seize", (60, 48), 14) and goal_lines(skirmish) == goal
    assert "hold out to the end of turn 6" in goal[0]
