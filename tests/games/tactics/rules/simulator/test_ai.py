from dataclasses import replace

import pytest

from bot.games.tactics.rules.attitude import Ai, Attitude, Situation
from bot.games.tactics.rules.cards import Effect, Role
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.simulator.actions import Verb
from bot.games.tactics.rules.simulator.ai.assessment import situation
from bot.games.tactics.rules.simulator.ai.turn import acting_order, play_turn, read_attitude
from bot.games.tactics.rules.simulator.battle import Piles, ai_turn, new_battle, open_battle
from bot.games.tactics.rules.simulator.board import BoardSeat, Settings, label
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import SeededDice
from tests.games.tactics.rules.simulator import field as f
from tests.games.tactics.rules.simulator.field import RIFLES, TANK, TRUCK, Loaded, at, board, mine, support, theirs

TOTAL_DEFENCE, DEFENCE, REINFORCE, ADVANCE, TOTAL_ATTACK = Attitude
FIXED = replace(f.GUN, range=9)
"""It reaches nearly everything and never moves."""
FRAIL = replace(RIFLES, life=1)


def turn(attitude, *units, hand=(), dice=(), **changes):
    return play_turn(board(*units, active=BoardSeat.AI, **changes), attitude, hand, Loaded(*dice))


def done(reports, verb):
    return [(label(report.target), report.why) for report in reports if report.verb is verb]


def rows(after):
    return sorted(unit.square.row for unit in after.troops(BoardSeat.AI))


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ((), Situation.ATTACK),
        ((mine(RIFLES, "A6"),), Situation.ATTACK),
        ((mine(RIFLES, "A5"),), Situation.SUPERIORITY),
        ((mine(RIFLES, "A4"), mine(RIFLES, "A5")), Situation.NORMAL),
        ((mine(RIFLES, "A3"),), Situation.NORMAL),
        ((mine(RIFLES, "A2"),), Situation.YELLOW_ALERT),
        ((mine(RIFLES, "A1"), mine(RIFLES, "A6")), Situation.RED_ALERT),
        ((mine(f.MEDIC, "A1"),), Situation.YELLOW_ALERT),
        ((mine(TRUCK, "A1"), mine(f.RECON, "B1"), mine(RIFLES, "A5")), Situation.SUPERIORITY),
        ((mine(f.card("h", Role.ARMED_TRANSPORT), "A2"),), Situation.YELLOW_ALERT),
    ],
)
def test_the_situation_is_read_from_the_board(units, expected):
    assert situation(board(*units)) is expected


def test_its_own_broken_supply_line_takes_one_from_the_roll():
    assert read_attitude(board(theirs(RIFLES, "A2"), mine(RIFLES, "J4")), Ai.VARIABLE, Loaded(4)).total == 5
    assert read_attitude(board(theirs(RIFLES, "A3"), mine(RIFLES, "J4")), Ai.VARIABLE, Loaded(4)).total == 4


def test_defence_withdraws_to_the_first_two_rows():
    assert max(rows(turn(DEFENCE, theirs(TANK, "A4"), theirs(RIFLES, "B3"), theirs(RIFLES, "C1"))[0])) == 2


def test_total_defence_sends_what_can_hurt_the_threat_at_it_and_the_rest_home():
    after, reports = turn(TOTAL_DEFENCE, mine(TANK, "D2"), theirs(TANK, "H2"), theirs(RIFLES, "E4"))
    assert [why for _square, why in done(reports, Verb.MOVE)] == ["intercept", "regroup"]
    assert done(reports, Verb.FIRE) == [("D2", "threat")]
    assert after.at[at("E3")].card == RIFLES


@pytest.mark.parametrize(("attitude", "furthest"), [(REINFORCE, 3), (ADVANCE, 5)])
def test_reinforce_stops_at_the_middle_and_advance_at_three_quarters(attitude, furthest):
    chain = [theirs(f.GUN, f"A{row}") for row in range(2, 6)]
    assert done(turn(attitude, *chain, theirs(replace(TRUCK, move=9), "J1"))[1], Verb.MOVE)[0][0][1] == str(furthest)


@pytest.mark.parametrize("attitude", [REINFORCE, ADVANCE, TOTAL_ATTACK])
def test_a_lone_unit_does_not_outrun_its_supply_line(attitude):
    assert rows(turn(attitude, theirs(TANK, "A1"))[0]) == [2]


def test_only_total_attack_breaks_the_last_link_and_only_to_reach_the_hq():
    units = theirs(f.GUN, "A2"), theirs(TANK, "F2")
    after, reports = turn(TOTAL_ATTACK, *units)
    assert rows(after) == [2, 4]
    assert done(reports, Verb.FIRE) == [("F6", "hq")]
    assert rows(turn(ADVANCE, *units)[0]) == [2, 3]
    assert rows(turn(TOTAL_ATTACK, units[1])[0]) == [2]


def test_units_move_and_fire_dearest_first_whatever_their_equipment():
    laden = theirs(RIFLES, "A1", gear=(replace(f.gear(Effect.COVER), cost=9),))
    sturdy = mine(replace(RIFLES, life=30, move=0), "B3")
    _after, reports = turn(
        ADVANCE, laden, theirs(replace(TANK, kill=0), "B1"), theirs(f.card("c", Role.HEAVY, 2), "C1"), sturdy
    )
    for verb in (Verb.MOVE, Verb.FIRE):
        assert [report.card for report in reports if report.verb is verb] == ["t", "c", "r"]


def test_the_priorities_in_order():
    link = theirs(replace(TRUCK, move=0), "J2"), theirs(replace(TRUCK, move=0, defence=9), "A3")
    threat, breaker = mine(replace(TANK, move=1), "E4"), mine(replace(RIFLES, life=9), "J4")
    likely, other = mine(FRAIL, "A6"), mine(replace(RIFLES, life=9), "B6")
    foes, shooter = [threat, breaker, likely, other], theirs(replace(FIXED, range=12, defence=9), "D1")
    for expected in (("E4", "threat"), ("J4", "guard-supply"), ("A6", "likely-kill"), ("F6", "obvious")):
        assert done(turn(REINFORCE, shooter, *link, *foes)[1], Verb.FIRE) == [expected]
        foes.pop(0)


@pytest.mark.parametrize(("terrain", "expected"), [((), "A6"), ([(f.WOOD, "A6")], "F6")])
def test_the_fifty_per_cent_rule_at_its_boundary(terrain, expected):
    assert (
        done(turn(REINFORCE, theirs(FIXED, "D1"), mine(FRAIL, "A6"), terrain=terrain)[1], Verb.FIRE)[0][0] == expected
    )


@pytest.mark.parametrize(
    ("attitude", "expected"),
    [
        (TOTAL_DEFENCE, ("A6", "dangerous")),
        (DEFENCE, ("E5", "nearest")),
        (REINFORCE, ("I4", "centre")),
        (ADVANCE, ("E5", "supply-line")),
        (TOTAL_ATTACK, ("F6", "hq")),
    ],
)
def test_each_attitudes_fire(attitude, expected):
    foes = (
        mine(replace(RIFLES, life=9, damage=5), "A6"),
        mine(replace(RIFLES, life=9), "E5"),
        mine(replace(RIFLES, life=9), "I4"),
    )
    assert done(turn(attitude, theirs(FIXED, "D1"), *foes)[1], Verb.FIRE) == [expected]


def test_advance_hunts_command_groups_before_the_hq():
    _after, reports = turn(ADVANCE, theirs(FIXED, "D1"), mine(replace(f.COMMAND, life=9), "A6"))
    assert done(reports, Verb.FIRE) == [("A6", "command")]


def test_a_die_settles_equal_targets_and_is_reported():
    for face, square in ((1, "C3"), (2, "G3")):
        units = theirs(replace(f.GUN, range=3), "E2"), mine(RIFLES, "C3"), mine(RIFLES, "G3")
        (report,) = turn(REINFORCE, *units, dice=[face])[1]
        assert (label(report.target), report.ties[0].face) == (square, face)


@pytest.mark.parametrize("attitude", Attitude)
@pytest.mark.parametrize(
    ("units", "hand"),
    [
        ([theirs(TANK, "F4")], []),
        ([theirs(TANK, "F2", wounds=1)], []),
        ([theirs(TRUCK, "F1", rider=theirs(replace(RIFLES, damage=2), "F1"))], []),
        ([theirs(TANK, "F1")], [support(Effect.SPEED), TANK]),
        ([], [f.COMMAND, TANK, support(Effect.STRIKE, 2, cost=4)]),
        ([], [TANK, f.BOMBER]),
        ([], [TANK, replace(f.GUN, range=5)]),
        ([theirs(RIFLES, "F4"), theirs(RIFLES, "G4")], []),
        ([theirs(RIFLES, "F1", wounds=1)], [TANK, replace(f.GUN, range=5)]),
        ([theirs(TRUCK, "G1")], [TANK, replace(f.GUN, range=5)]),
        ([theirs(TANK, "F1")], [support(Effect.SPEED, cost=5), support(Effect.SUPPLY, cost=0)]),
        ([theirs(TANK, "G1")], [support(Effect.SPEED), support(Effect.SPEED), TANK]),
        ([], [support(Effect.SUPPLY, cost=0), support(Effect.MINES), replace(f.BOMBER, cost=5)]),
    ],
)
def test_it_always_takes_a_winning_shot(attitude, units, hand):
    class Lucky(SeededDice):
        def roll(self, sides):
            return sides

    tempting = mine(FRAIL, "E2"), mine(FRAIL, "E4")
    start = board(*units, *tempting, active=BoardSeat.AI, points=4, turn=1, rules=Settings(hq_life=2))
    after, reports = play_turn(start, attitude, hand, Lucky(0))
    assert after.winner is BoardSeat.AI
    assert reports[-1].why == "victory"


def test_a_march_to_a_winning_shot_is_played_though_a_longer_shot_exists():
    units = theirs(TANK, "F1"), theirs(RIFLES, "G5"), theirs(RIFLES, "E5")
    _after, reports = turn(DEFENCE, *units, hand=[support(Effect.SPEED)], rules=Settings(hq_life=2))
    assert [(report.card, report.verb) for report in reports[:3]] == [
        ("speed", Verb.PLAY),
        ("t", Verb.MOVE),
        ("t", Verb.FIRE),
    ]


def test_better_aim_for_a_winning_shot_is_paid_for_before_any_unit():
    hand = [TANK, support(Effect.ACCURACY, 2)]
    _after, reports = turn(REINFORCE, theirs(TANK, "F4"), hand=hand, points=4, rules=Settings(hq_life=2))
    assert [(report.card, report.need) for report in reports] == [("accuracy", 0), ("t", 3)]


@pytest.mark.parametrize(("face", "expected"), [(1, ["t", "r", "r", "x"]), (2, ["t", "x", "r", "r"])])
def test_a_die_orders_different_units_of_equal_cost(face, expected):
    units = theirs(RIFLES, "A1"), theirs(f.card("x", Role.HEAVY), "C1"), theirs(RIFLES, "B1"), theirs(TANK, "D1")
    start = board(*units, active=BoardSeat.AI)
    order, ties = acting_order(start, Loaded(face))
    assert [(tie.sides, tie.face) for tie in ties] == [(2, face)]
    assert [report.card for report in play_turn(start, ADVANCE, (), Loaded(), order)[1]] == expected


def test_facing_units_needs_the_same_type_and_enough_penetration():
    foes = mine(TANK, "C6"), mine(RIFLES, "H6")
    assert done(turn(REINFORCE, *foes, hand=[TANK])[1], Verb.DEPLOY) == [("C1", "facing")]
    weak = replace(TANK, penetration=3)
    assert done(turn(REINFORCE, *foes, hand=[weak], dice=[5, 9])[1], Verb.DEPLOY) == [("I1", "rolled")]


def test_in_three_turns_it_deploys_command_groups_first_and_seeks_cover():
    wood = [(f.WOOD, "H2")]
    (report,) = turn(TOTAL_ATTACK, hand=[TANK, f.COMMAND], points=4, turn=3, terrain=wood)[1]
    assert (report.card, label(report.target), report.why) == ("c", "H1", "cover")
    (report,) = turn(TOTAL_ATTACK, hand=[TANK, f.COMMAND], points=4, turn=4, terrain=wood)[1]
    assert (report.card, report.why) == ("t", "rolled")
    assert done(turn(ADVANCE, theirs(TANK, "G1"), turn=3, terrain=wood)[1], Verb.MOVE)[0][0] == "H2"
    assert done(turn(ADVANCE, theirs(TANK, "G1"), turn=4, terrain=wood)[1], Verb.MOVE)[0][0] != "H2"


def test_in_total_defence_mines_go_before_anything_moves():
    _after, reports = turn(TOTAL_DEFENCE, mine(TANK, "E2"), theirs(RIFLES, "A3"), hand=[RIFLES, support(Effect.MINES)])
    assert [report.verb for report in reports[:3]] == [Verb.PLAY, Verb.MOVE, Verb.DEPLOY]


def test_cards_with_no_use_are_not_paid_for():
    useless = [support(effect) for effect in (Effect.MINES, Effect.REPAIR, Effect.HINDER, Effect.ACCURACY)]
    after, reports = turn(DEFENCE, mine(RIFLES, "A6"), hand=useless)
    assert (reports, after.ai.points) == ([], 10)


def test_a_transport_is_deployed_loaded_and_later_unloads_to_fire():
    after, _reports = turn(ADVANCE, hand=[TRUCK, f.GUN])
    assert [(unit.card, unit.rider.card) for unit in after.units] == [(TRUCK, f.GUN)]
    _after, reports = turn(ADVANCE, theirs(TRUCK, "F1", rider=theirs(f.GUN, "F1")))
    assert [report.verb for report in reports] == [Verb.MOVE, Verb.UNLOAD, Verb.FIRE]


@pytest.mark.parametrize(
    ("die", "others", "terrain", "expected"),
    [
        (5, [], [], (Verb.MOVE, "E2", "fall-back")),
        (6, [], [], (Verb.HOLD, "E3", "stands")),
        (1, [theirs(replace(f.MEDIC, move=0), "G3"), theirs(f.GUN, "E2")], [], (Verb.MOVE, "F3", "to-help")),
        (1, [], [(f.WOOD, "E3")], (Verb.HOLD, "E3", "worse-off")),
        (1, [mine(replace(f.GUN, range=3), "B2")], [], (Verb.HOLD, "E3", "worse-off")),
        (1, [mine(RIFLES, "D2")], [], (Verb.HOLD, "E3", "key-position")),
    ],
)
def test_a_wounded_unit(die, others, terrain, expected):
    wounded = theirs(replace(RIFLES, cost=9), "E3", wounds=1)
    report = turn(TOTAL_ATTACK, wounded, *others, dice=[die], terrain=terrain)[1][0]
    assert (report.verb, label(report.target), report.why, report.die) == (*expected, die)


def test_a_medic_goes_to_the_nearest_wounded_and_heals_it():
    hurt = theirs(f.GUN, "A1", wounds=1), theirs(f.GUN, "J1", wounds=1)
    after, reports = turn(TOTAL_ATTACK, theirs(f.MEDIC, "D1"), *hurt)
    assert done(reports, Verb.MOVE) == [("B1", "to-wounded")]
    assert [unit.wounds for unit in after.units[1:]] == [0, 1]


@pytest.mark.parametrize("seed", range(5))
def test_the_players_cards_make_no_difference_to_the_ai(seed):
    dice = SeededDice(seed)
    battle, _opening = open_battle(new_battle(Setup(), STARTER, dice)[0], 0, dice)
    other = replace(battle, mine=Piles(hand=("bomber",) * 5))
    assert ai_turn(battle, SeededDice(seed)).last == ai_turn(other, SeededDice(seed)).last


@pytest.mark.parametrize("attitude", Attitude)
def test_every_unit_that_can_answers_a_tank_at_its_hq(attitude):
    gun = replace(f.GUN, move=1, range=3, to_hit=10)
    units = mine(replace(TANK, life=9), "E2"), theirs(gun, "J3"), theirs(gun, "A2"), theirs(RIFLES, "H1")
    _after, reports = turn(attitude, *units, hand=[gun], final_rules=True)
    moves = {label(report.origin): label(report.target) for report in reports if report.verb is Verb.MOVE}
    assert moves["A2"] == "B2" and moves["J3"] in ("I3", "J2")
    assert done(reports, Verb.DEPLOY)[0][1] == "intercept"
    assert [square for square, _why in done(reports, Verb.FIRE)] == ["E2", "E2"]


def test_total_attack_fires_at_a_unit_that_is_hitting_its_hq_before_the_players_hq():
    assert done(turn(TOTAL_ATTACK, theirs(FIXED, "D1"), mine(RIFLES, "E2"))[1], Verb.FIRE) == [("E2", "threat")]


@pytest.mark.parametrize("attitude", Attitude)
def test_a_unit_never_steps_back_along_its_row_to_where_it_came_from(attitude):
    unit = theirs(f.COMMAND, "C2", came_from=at("D2"))
    assert "D2" not in dict(done(turn(attitude, unit, terrain=[(f.WOOD, "D2")])[1], Verb.MOVE))


@pytest.mark.parametrize(("final_rules", "first"), [(False, "dear"), (True, "hard")])
def test_the_hardest_hitter_faces_a_unit_first(final_rules, first):
    hand = [f.card("dear", Role.LIGHT, 3), f.card("hard", Role.LIGHT, 2, damage=2)]
    (report,) = turn(DEFENCE, mine(RIFLES, "H6"), hand=hand, points=3, final_rules=final_rules)[1]
    assert (report.card, label(report.target), report.why) == (first, "H1", "facing")


def test_a_medic_gets_off_its_transport_towards_the_wounded():
    truck = theirs(replace(TRUCK, move=0), "C1", rider=theirs(f.MEDIC, "C1"))
    assert done(turn(ADVANCE, truck, theirs(f.GUN, "A1", wounds=1))[1], Verb.UNLOAD) == [("B1", "to-wounded")]
