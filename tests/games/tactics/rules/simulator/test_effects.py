from dataclasses import replace
from fractions import Fraction

import pytest

from bot.games.tactics.rules.cards import Effect, GameCard, Role
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, ActionOutcome, Verb, aim, raid
from bot.games.tactics.rules.simulator.board import BoardSeat, Settings
from bot.games.tactics.rules.simulator.effects import begin_turn, perform
from bot.rules.dice.source import ScriptedDice
from tests.games.tactics.rules.simulator import field as f
from tests.games.tactics.rules.simulator.field import RIFLES, TANK, TRUCK, at, board, mine, support, targets, theirs


def do(before, verb, origin=None, target=None, card=None, dice=(), rider=False):
    action = Action(verb, origin and at(origin), target and at(target), card, rider)
    assert action in legal.actions(before, [card] if card and verb is not Verb.EQUIP else [])
    script = ScriptedDice(dice)
    result = perform(before, action, script)
    assert not script.left
    return result


def moves(now, square):
    return targets(legal.moves(now, now.at[at(square)]))


def next_turn(now):
    return begin_turn(begin_turn(now, BoardSeat.AI), BoardSeat.PLAYER)


def test_a_unit_moves_in_orthogonal_steps_through_friends_but_nothing_else():
    assert moves(board(mine(TANK, "A6")), "A6") == {"A5", "A4", "B5", "B6", "C6"}
    assert moves(board(mine(TANK, "A6"), mine(RIFLES, "A5"), theirs(RIFLES, "B6")), "A6") == {"A4", "B5"}
    assert moves(board(mine(TANK, "A6"), terrain=[(f.WIRE, "A5")]), "A6") == {"B6", "C6", "B5"}
    assert not {"F6", "G6"} & moves(board(mine(TANK, "E6")), "E6")


def test_a_unit_moves_once_fires_once_and_cannot_move_after_firing():
    start = board(mine(TANK, "A4"), theirs(TANK, "A2"))
    moved, _report = do(start, Verb.MOVE, "A4", "A3")
    assert {action.verb for action in legal.actions(moved, [])} == {Verb.FIRE}
    fired, _report = do(start, Verb.FIRE, "A4", "A2", dice=[1])
    assert legal.actions(fired, []) == []
    assert legal.actions(next_turn(fired), []) == legal.actions(start, [])


def test_a_shot_needs_range_and_penetration():
    now = board(mine(RIFLES, "C3"), theirs(RIFLES, "D2"), theirs(RIFLES, "E2"), theirs(TANK, "C2"))
    assert targets(legal.shots(now, now.units[0])) == {"D2"}


@pytest.mark.parametrize(
    ("cover", "die", "life"), [(0, 4, 3), (0, 5, 1), (0, 8, 1), (0, 9, 0), (1, 5, 3), (1, 6, 1), (1, 9, 1), (1, 10, 0)]
)
def test_the_d10_against_the_to_hit_and_kill_numbers(cover, die, life):
    start = board(mine(TANK, "A4"), theirs(TANK, "A2"), terrain=[(f.WOOD, "A2")] * cover)
    after, _report = do(start, Verb.FIRE, "A4", "A2", dice=[die])
    assert sum(unit.life for unit in after.troops(BoardSeat.AI)) == life


@pytest.mark.parametrize("wounds", [0, 1])
@pytest.mark.parametrize("flak", [(), (theirs(f.FLAK, "B1"),)])
def test_the_chances_shown_are_those_of_rolling_every_die(wounds, flak):
    start = board(mine(TANK, "A4"), theirs(TANK, "A2", wounds=wounds), *flak, terrain=[(f.WOOD, "A2")])
    for action, shot in (
        (Action(Verb.FIRE, at("A4"), at("A2")), aim(start, start.units[0], at("A2"))),
        (Action(Verb.PLAY, None, at("A2"), f.BOMBER), raid(start, BoardSeat.PLAYER, f.BOMBER, at("A2"))),
    ):
        rolls = [(a, b) for a in range(1, 11) for b in range(1, 11)]
        reports = [perform(start, action, ScriptedDice(roll))[1] for roll in rolls]
        assert shot.hit_chance == Fraction(sum(report.amount > 0 for report in reports), 100)
        assert shot.kill_chance == Fraction(sum(report.outcome is ActionOutcome.DESTROYED for report in reports), 100)
        assert shot.harm == sum(report.amount for report in reports)


def test_an_hq_is_never_killed_outright_and_its_loss_ends_the_battle():
    after, _report = do(board(mine(TANK, "E3")), Verb.FIRE, "E3", "E1", dice=[10])
    assert (after.life(BoardSeat.AI), after.winner) == (8, None)
    after, _report = do(board(mine(TANK, "E3"), rules=Settings(hq_life=2)), Verb.FIRE, "E3", "E1", dice=[5])
    assert after.winner is BoardSeat.PLAYER
    assert legal.actions(after, [RIFLES]) == []


@pytest.mark.parametrize(
    ("rows", "earned", "broken"),
    [("", 0, False), ("6", 0, False), ("5", 1, False), ("54", 2, False), ("4", 0, True), ("532", 1, True)],
)
def test_rows_held_and_the_supply_line(rows, earned, broken):
    now = board(*(mine(RIFLES, f"A{row}") for row in rows), *(theirs(RIFLES, f"J{7 - int(row)}") for row in rows))
    assert (now.income(BoardSeat.PLAYER), now.income(BoardSeat.AI)) == ((1, 0, earned), (2, 0, earned))
    assert now.supply_broken(BoardSeat.PLAYER) == now.supply_broken(BoardSeat.AI) == broken


def test_command_groups_and_the_settings_make_the_income():
    units = mine(f.COMMAND, "A5"), mine(TRUCK, "B6", rider=mine(f.COMMAND, "B6"))
    assert next_turn(board(*units, points=0)).player.points == 1 + 2 + 1
    rules = Settings(income=2, command_income=3, row_income=5)
    assert next_turn(board(*units, points=0, rules=rules)).player.points == 2 + 6 + 5


def test_a_new_unit_is_paid_for_and_may_fire_but_not_move():
    start = board(theirs(RIFLES, "A4"), mine(RIFLES, "B6", fired=True), points=4)
    assert targets(legal.plays(start, TANK)) == {f"{column}6" for column in "ACDEGHIJ"}
    after, _report = do(start, Verb.DEPLOY, None, "A6", TANK)
    assert after.player.points == 0
    assert legal.actions(after, [RIFLES]) == [Action(Verb.FIRE, at("A6"), at("A4"))]


def test_a_gun_that_cannot_move_is_towed_unloaded_and_fires():
    now = board(mine(f.GUN, "E6"), mine(TRUCK, "D6"))
    assert legal.moves(now, now.units[0]) == [Action(Verb.LOAD, at("E6"), at("D6"))]
    now, _report = do(now, Verb.LOAD, "E6", "D6")
    now, _report = do(now, Verb.MOVE, "D6", "D4")
    assert legal.actions(now, []) == []
    now, _report = do(next_turn(now), Verb.UNLOAD, "D4", "E4")
    now, _report = do(now, Verb.FIRE, "E4", "E1", dice=[6])
    assert now.life(BoardSeat.AI) == 8
    assert now.at[at("D4")].rider is None


def test_only_infantry_and_guns_deploy_into_an_empty_transport():
    now = board(mine(TRUCK, "A6"))
    assert "A6" not in targets(legal.plays(now, TANK))
    now, _report = do(now, Verb.DEPLOY, None, "A6", RIFLES)
    assert now.units[0].rider.card == RIFLES
    assert "A6" not in targets(legal.plays(now, RIFLES))


@pytest.mark.parametrize(("wounds", "left"), [(0, [(RIFLES, 1)]), (1, [])])
def test_the_passenger_of_a_destroyed_transport_takes_a_wound(wounds, left):
    start = board(mine(TANK, "A4"), theirs(TRUCK, "A2", rider=theirs(RIFLES, "A2", wounds=wounds)))
    after, report = do(start, Verb.FIRE, "A4", "A2", dice=[5])
    assert [(unit.card, unit.wounds) for unit in after.troops(BoardSeat.AI)] == left
    assert report.rider_lost == (not left)


def test_medics_and_mechanics_treat_their_own_kind_of_neighbour():
    hurt = mine(RIFLES, "A5", wounds=1), mine(TANK, "C5", wounds=2), mine(RIFLES, "D5", wounds=1)
    for helper, patient, wounds in ((f.MEDIC, "A5", 0), (f.MECHANIC, "C5", 1)):
        now = board(mine(helper, "B5"), *hurt)
        assert targets(legal.mends(now, now.units[0])) == {patient}
        after, _report = do(now, Verb.MEND, "B5", patient)
        assert after.at[at(patient)].wounds == wounds
        assert legal.mends(after, after.units[0]) == []


def test_an_aa_gun_in_range_fires_before_the_aircraft():
    now = board(theirs(f.FLAK, "D2"), theirs(TANK, "J3"))
    after, report = do(now, Verb.PLAY, None, "E1", f.BOMBER, dice=[7])
    assert (report.outcome, after.life(BoardSeat.AI), after.player.points) == (ActionOutcome.SHOT_DOWN, 10, 7)
    assert do(now, Verb.PLAY, None, "E1", f.BOMBER, dice=[6, 5])[0].life(BoardSeat.AI) == 8
    assert do(now, Verb.PLAY, None, "J3", f.BOMBER, dice=[5])[0].at[at("J3")].wounds == 2


def test_mines_reach_only_ones_own_half_and_a_strike_anything():
    now = board(theirs(TANK, "A4"), theirs(TANK, "A3"))
    assert targets(legal.plays(now, support(Effect.MINES))) == {"A4"}
    assert targets(legal.plays(now, support(Effect.STRIKE))) == {"A4", "A3", "E1"}
    assert do(now, Verb.PLAY, None, "A4", support(Effect.MINES, 2))[0].at[at("A4")].wounds == 2
    assert do(now, Verb.PLAY, None, "E1", support(Effect.STRIKE, 3))[0].life(BoardSeat.AI) == 7


def test_accuracy_and_speed_last_for_the_turn():
    now = board(mine(RIFLES, "E3"))
    now, _report = do(now, Verb.PLAY, card=support(Effect.ACCURACY, 2))
    now, _report = do(now, Verb.PLAY, card=support(Effect.SPEED))
    assert aim(now, now.units[0], at("E1")).need == 4
    assert "E5" in moves(now, "E3")
    now = next_turn(now)
    assert aim(now, now.units[0], at("E1")).need == 6
    assert "E5" not in moves(now, "E3")


def test_a_pinned_unit_sits_out_that_many_of_its_turns():
    now, _report = do(board(theirs(TANK, "F4")), Verb.PLAY, None, "F4", support(Effect.HINDER, 2))
    able = []
    for _turn in range(3):
        now = begin_turn(now, BoardSeat.AI)
        able.append(bool(legal.actions(now, [])))
        now = begin_turn(now, BoardSeat.PLAYER)
    assert able == [False, False, True]


def test_repair_supply_and_a_card_with_no_known_effect():
    now = board(mine(TANK, "A6", wounds=1), mine(TANK, "B6"))
    assert targets(legal.plays(now, support(Effect.REPAIR))) == {"A6"}
    assert do(now, Verb.PLAY, None, "A6", support(Effect.REPAIR, 2))[0].units[0].wounds == 0
    assert do(now, Verb.PLAY, card=support(Effect.SUPPLY, 3))[0].player.points == 12
    assert do(now, Verb.PLAY, card=GameCard("x", Role.SUPPORT, 2))[0] == now.paid(BoardSeat.PLAYER, -2)


def test_paratroopers_and_airlifts_land_in_the_first_four_rows():
    now, c47 = board(mine(RIFLES, "A6"), mine(TANK, "B6")), GameCard("c47", Role.C47, 1)
    for card in (f.card("p", Role.PARATROOPER), c47):
        assert {square[1] for square in targets(legal.plays(now, card))} == set("6543")
    assert {action.origin for action in legal.plays(now, c47)} == {at("A6")}
    assert do(now, Verb.PLAY, "A6", "J3", c47)[0].at[at("J3")].card == RIFLES


def test_each_kind_of_equipment():
    def equipped(effect, strength=1):
        piece = f.gear(effect, strength)
        now = board(theirs(RIFLES, "A4"), theirs(RIFLES, "A3"), theirs(TANK, "B5"), shop=(piece,))
        now, _report = do(now, Verb.DEPLOY, None, "A6", RIFLES)
        now, _report = do(now, Verb.EQUIP, None, "A6", piece)
        assert now.player.points == 8
        return now, now.at[at("A6")]

    assert aim(*equipped(Effect.ACCURACY), at("A4")).need == 5
    assert aim(*equipped(Effect.FIREPOWER), at("A4")).damage == 2
    assert targets(legal.shots(*equipped(Effect.PENETRATION, 3))) == {"A4", "B5"}
    assert targets(legal.shots(*equipped(Effect.RANGE))) == {"A4", "A3"}
    assert "C6" in moves(next_turn(equipped(Effect.SPEED)[0]), "A6")
    now, _unit = equipped(Effect.COVER)
    assert aim(now, now.at[at("A4")], at("A6")).need == 7


def test_equipment_is_for_new_units_that_it_fits_two_pieces_at_most():
    shop = tuple(map(f.gear, (Effect.COVER, Effect.RANGE, Effect.SPEED)))
    new = mine(RIFLES, "A6", fresh=True)
    for unit, offered in ((new, 3), (replace(new, gear=shop[:1]), 2), (replace(new, gear=shop[:2]), 0)):
        assert len(legal.purchases(board(unit, shop=shop), unit)) == offered
    for unit in (mine(RIFLES, "A6"), mine(TANK, "A6", fresh=True)):
        assert legal.purchases(board(unit, shop=shop), unit) == []
