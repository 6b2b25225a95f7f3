from dataclasses import replace

import pytest

from benchmarks.selfplay import fight
from benchmarks.selfplay_players import objective_player
from bot.games.tactics.rules.attitude import Ai, Attitude
from bot.games.tactics.rules.scenarios import SCENARIOS, Aim, Objective
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.ai.turn import play_turn
from bot.games.tactics.rules.simulator.board import BoardSeat, Cause, cause, distance, label
from bot.games.tactics.rules.simulator.effects import begin_turn, perform
from tests.games.tactics.rules.simulator.field import GUN, RIFLES, TANK, TRUCK, Loaded, at, board, mine, theirs

CROSSROADS = (at("E4"), at("F4"))
HOLD, TAKE = Objective(Aim.SEIZE, True, 8, CROSSROADS), Objective(Aim.SEIZE, False, 8, CROSSROADS)
ESCAPE = Objective(Aim.BREAK_THROUGH, False, 8, (at("A1"), at("B1"), at("C1")), 2)
ESCORT, RAID = Objective(Aim.ESCORT, False, 8, (at("J6"),)), Objective(Aim.RAID, False, 8)


def staged(objective, *units, **changes):
    return board(*units, objective=objective, final_rules=True, **changes)


@pytest.mark.parametrize(("square", "steps"), [("E1", 1), ("F1", 1), ("D1", 2), ("G1", 2), ("F3", 3), ("J6", 10)])
def test_an_hq_is_one_square_from_both_middle_squares_of_its_line(square, steps):
    field = board(final_rules=True)
    assert distance(at(square), field.hq(BoardSeat.AI)) == distance(field.hq(BoardSeat.AI), at(square)) == steps
    assert field.free(at("E1")) and field.free(at("F6"))


@pytest.mark.parametrize(
    ("objective", "units", "seat", "winner"),
    [
        (HOLD, [theirs(RIFLES, "E4")], BoardSeat.AI, BoardSeat.AI),
        (HOLD, [theirs(RIFLES, "E4")], BoardSeat.PLAYER, None),
        (HOLD, [theirs(RIFLES, "E4"), mine(RIFLES, "F4")], BoardSeat.AI, None),
        (HOLD, [theirs(RIFLES, "E4"), mine(TRUCK, "F4")], BoardSeat.AI, BoardSeat.AI),
        (HOLD, [theirs(TRUCK, "E4")], BoardSeat.AI, None),
        (TAKE, [mine(RIFLES, "F4")], BoardSeat.PLAYER, BoardSeat.PLAYER),
        (ESCAPE, [mine(RIFLES, "A1")], BoardSeat.PLAYER, None),
        (ESCAPE, [mine(RIFLES, "A1"), mine(TANK, "B1"), theirs(TANK, "C1")], BoardSeat.PLAYER, BoardSeat.PLAYER),
    ],
)
def test_ground_is_won_at_the_start_of_the_attackers_turn(objective, units, seat, winner):
    assert begin_turn(staged(objective, *units, active=seat.other), seat).winner is winner


@pytest.mark.parametrize(("objective", "defender"), [(HOLD, BoardSeat.PLAYER), (TAKE, BoardSeat.AI)])
def test_the_defender_wins_once_both_sides_have_had_every_turn(objective, defender):
    assert begin_turn(staged(objective, turn=7, active=BoardSeat.AI), BoardSeat.PLAYER).winner is None
    over = begin_turn(staged(objective, turn=8, active=BoardSeat.AI), BoardSeat.PLAYER)
    assert (over.winner, cause(over)) == (defender, Cause.TIME)


def test_an_objective_taken_in_the_last_turn_counts():
    assert (
        begin_turn(staged(TAKE, mine(RIFLES, "E4"), turn=8, active=BoardSeat.AI), BoardSeat.PLAYER).winner
        is BoardSeat.PLAYER
    )


def test_a_convoy_wins_on_arrival_and_loses_with_its_vehicle():
    start = staged(ESCORT, mine(TRUCK, "H6", vital=True), mine(RIFLES, "J5"))
    assert perform(start, Action(Verb.MOVE, at("J5"), at("J6")), Loaded())[0].winner is None
    assert perform(start, Action(Verb.MOVE, at("H6"), at("J6")), Loaded())[0].winner is BoardSeat.PLAYER
    assert replace(start, units=start.units[1:]).winner is BoardSeat.AI


def test_a_raid_needs_every_marked_gun():
    assert staged(RAID, theirs(GUN, "A1", vital=True), theirs(GUN, "B1")).winner is None
    assert staged(RAID, theirs(GUN, "B1")).winner is BoardSeat.PLAYER


def played(objective, attitude, *units):
    return play_turn(staged(objective, *units, active=BoardSeat.AI), attitude, (), Loaded())[1]


@pytest.mark.parametrize("attitude", Attitude)
@pytest.mark.parametrize("objective", [HOLD, TAKE])
def test_in_any_attitude_even_a_wounded_unit_steps_on_to_the_objective_and_stays(attitude, objective):
    (report,) = played(objective, attitude, theirs(TANK, "E2", wounds=1))
    assert (label(report.target), report.why) == ("E4", "objective")
    assert played(objective, attitude, theirs(TANK, "E4")) == []


@pytest.mark.parametrize(
    ("objective", "decisive"), [(HOLD, mine(RIFLES, "E4")), (ESCORT, mine(TRUCK, "E4", vital=True))]
)
def test_it_fires_at_what_decides_the_scenario_before_a_likely_kill(objective, decisive):
    (report,) = played(
        objective, Attitude.TOTAL_ATTACK, theirs(GUN, "E1"), mine(replace(RIFLES, life=1), "D3"), decisive
    )
    assert (label(report.target), report.why) == ("E4", "contests")


def test_a_defender_closes_on_what_it_guards():
    (report,) = played(RAID, Attitude.REINFORCE, theirs(GUN, "J1", vital=True), theirs(TANK, "E2"))
    assert (distance(report.target, at("J1")), report.why) == (4, "guard")


def test_the_six_scenarios_use_both_of_the_sheets_ais():
    assert [each.objective.ai for each in SCENARIOS.values()].count(Ai.OFFENSIVE) == 3
    assert len(SCENARIOS) == 6 and next(iter(SCENARIOS)) == "crossroads"


@pytest.mark.parametrize("key", SCENARIOS)
def test_each_scenario_ends_within_its_limit_under_the_referee(key):
    for seed in range(3):
        result = fight(seed, objective_player, scenario=key)
        assert result.winner and result.turns <= SCENARIOS[key].objective.turns


def test_a_hardened_unit_takes_a_shots_damage_even_on_the_kill_number():
    shot = Action(Verb.FIRE, at("A4"), at("A6"))
    for hardened, left in ((0, []), (5, [3])):
        start = staged(
            ESCORT, theirs(TANK, "A4"), mine(TRUCK, "A6", vital=True, hardened=hardened), active=BoardSeat.AI
        )
        assert [unit.life for unit in perform(start, shot, Loaded(10))[0].vital] == left
