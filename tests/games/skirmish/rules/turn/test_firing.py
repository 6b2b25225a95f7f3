"""Weapons, ammunition, the choice of a target and the hit table's modifiers in a kept turn."""

import pytest

from bot.errors import Refusal
from bot.games.skirmish.play.turn_steps import renumber
from bot.games.skirmish.rules.referee import SkirmishRules
from bot.games.skirmish.rules.squads import roster
from bot.games.skirmish.rules.squads.units import Man
from bot.games.skirmish.rules.turn import beats
from bot.games.skirmish.rules.turn.state import Numbers
from tests.games.skirmish.fights import Fight, man
from tests.games.skirmish.on_map import box
from tests.games.skirmish.turns import SECOND_WINS

MISS, TRIPLE = (1, 1, 2), (1, 1, 1)
AL, UWE, VIK = man("Al", 20, weapons="Thing +0"), man("Uwe", 50), man("Vik", 20, 60)
TANK = man("Tank", 35, type="tank", armour=30, crew=2)


def request(fight):
    return next(each.test.request for each in fight.of(beats.Tested) if each.test.request.test == "hit")


@pytest.mark.parametrize(("x", "dice"), [(42.5, 2), (42.6, 1), (150, 1)])
def test_a_name_alone_gives_the_dice_of_the_range(x, dice):
    fight = Fight([man("Al", 20, weapons="Fusell")], [man("Uwe", x)]).order("Al", "shoot", "Uwe", (*MISS, *[1] * dice))
    assert fight.rolls == [("hit", 7 + dice, "miss")]


@pytest.mark.parametrize(("weapon", "shots"), [("MG34 +0", 2), ("MG34 5 shots +0", 5), ("MG34 cadencia 3 +0", 3)])
def test_the_list_gives_the_shots_or_else_the_games_own_numbers(weapon, shots):
    fight = Fight([man("Al", 20, weapons=weapon)], [UWE]).set(numbers=Numbers(reactions=0, belt_fed=2))
    assert len(fight.order("Al", "shoot", "Uwe", MISS * shots).rolls) == shots


def test_a_stored_game_keeps_its_weapons_and_never_runs_out():
    fight = Fight([man("Al", 20, weapons="MG34")], [UWE], edition=2).order("Al", "shoot", "Uwe", TRIPLE * 4)
    assert fight.rolls == [("hit", 6, "miss")] * 4 and not fight["Al"].empty


@pytest.mark.parametrize("on_map", [True, False])
def test_a_triple_empties_the_weapon_until_it_is_reloaded(on_map):
    fight = Fight([AL], [UWE], on_map=on_map)
    assert "reload" not in fight.offered("Al") and "nothing to reload" in fight.why_not("Al", "reload")
    assert fight.order("Al", "shoot", "Uwe", TRIPLE).changed == [("Al", "emptied")]
    assert "is empty" in fight.later().why_not("Al", "shoot", "Uwe")
    assert {"shoot", "reload"} & fight.offered("Al") == {"reload"}
    assert fight.order("Al", "reload").changed == [("Al", "reloaded")]
    assert not fight.later().why_not("Al", "shoot", "Uwe")


def test_the_weapons_own_dice_make_no_triple_and_another_weapon_still_fires():
    fight = Fight([man("Al", 20, weapons="Thing 2d6; Other +0")], [UWE]).order("Al", "shoot", "Uwe", (2, 1, 1, 1, 1))
    assert not fight["Al"].empty
    assert not fight.later().mark("Al", empty=(0,)).why_not("Al", "shoot", "Uwe", arm=1)


def test_editing_a_list_neither_reloads_nor_rearms():
    fight = Fight([man("Al", 20, weapons="Thing +0; Grenade")], [UWE]).mark("Al", empty=(0,), spent=(1,), prone=True)
    unit = roster.edit(fight.skirmish, fight["Al"], {"weapons": "Grenade; Grenade; Thing +1"}).unit(fight["Al"].id)
    assert (unit.empty, unit.spent, unit.prone) == ((2,), (0,), True)


@pytest.mark.parametrize(
    ("enemy", "named", "dice", "spent"), [("Tank", False, 7, (0,)), ("Uwe", False, 3, ()), ("Uwe", True, 7, (0,))]
)
def test_a_weapon_of_one_use_is_kept_for_armour_unless_it_is_named(enemy, named, dice, spent):
    fight = Fight([man("Al", 20, weapons="Panzerfaust; Thing +0")], [TANK, man("Uwe", 20, 35)])
    faces = (4, 4, 5, *[4] * (dice - 3))
    assert fight.order("Al", "shoot", enemy, faces, arm_named=named)["Al"].spent == spent


@pytest.mark.parametrize(
    ("faces", "high", "tests"),
    [((4, 4, *MISS), False, 2), ((4, 5), False, 1), ((4, 4, *MISS), True, 2), ((4, 3), True, 1)],
)
def test_passing_over_the_nearest_takes_the_strategy_roll(faces, high, tests):
    fight = Fight([AL], [UWE, VIK])
    fight.rules = SkirmishRules(strategy_high=high)
    assert [each[0] for each in fight.order("Al", "shoot", "Vik", faces).rolls] == ["strategy", "hit"][:tests]
    assert fight["Al"].id in fight.skirmish.round.acted


@pytest.mark.parametrize(
    "fight",
    [
        lambda: Fight([AL], [man("Uwe", 55), VIK]),
        lambda: Fight([AL], [UWE, VIK]).mark("Uwe", hidden=True),
        lambda: Fight([AL], [UWE, VIK], [("building", box(30, 10, 40, 30))]),
        lambda: Fight([AL, man("Bo", 35)], [UWE, VIK]),
        lambda: Fight([AL], [TANK, VIK]),
        lambda: Fight([AL], [UWE, VIK], edition=2),
        lambda: Fight([AL], [UWE, VIK], on_map=False),
    ],
    ids=["as near", "hidden", "unseen", "behind a friend", "a vehicle", "a stored game", "no map"],
)
def test_no_strategy_roll_is_taken_without_a_priority_target(fight):
    assert fight().order("Al", "shoot", "Vik", MISS).rolls == [("hit", 7, "miss")]


def test_a_reaction_at_the_unit_that_acts_takes_no_strategy_roll():
    fight = Fight([AL], [UWE, VIK], reactions=1).set(side=1).act("Vik", "move", to=((20, 70),))
    assert [each[0] for each in fight.act("Al", "shoot", faces=(*SECOND_WINS, *MISS)).rolls] == ["priority", "hit"]


def test_a_shot_is_held_back_when_a_friend_has_since_come_between():
    fight = Fight([AL, man("Bo", 35, 28)], [UWE], reactions=2).set(side=1).act("Uwe", "move", to=((52, 20),))
    fight.act("Bo", "move", to=((35, 20),)).act("Al", "shoot", faces=(5, 5, 6, 6, 1, 1))
    assert fight.lost == [("Al", "friend")]


def test_with_no_target_named_it_takes_the_nearest_with_a_clear_line():
    fight = Fight([AL, man("Bo", 35)], [UWE, VIK]).act("Al", "shoot", faces=(4, 4, 5))
    assert (fight.harm("Uwe"), fight.harm("Vik")) == ("unhurt", "out")


def test_with_no_map_a_failed_aim_hits_the_friend_who_was_named():
    fight = Fight([AL, man("Bo", 35)], [UWE], on_map=False)
    assert "own squad" in fight.why_not("Al", "shoot", "Uwe", past=fight["Uwe"].id)
    assert fight.act("Al", "shoot", "Uwe", (4, 3, 4, 4), past=fight["Bo"].id).harm("Bo") == "wounded"


@pytest.mark.parametrize(("x", "mods"), [(45, {"move-and-fire"}), (46, {"move-and-fire", "moved-far"})])
def test_a_move_of_over_25_cm_costs_another_die(x, mods):
    fight = Fight([man("Car", 20, type="jeep", crew=2, weapons="Thing +0")], [man("Uwe", 90)])
    assert request(fight.order("Car", "move-shoot", "Uwe", (*[1] * len(mods), *MISS), to=((x, 20),))).mods == mods


GUN = man("Al", 20, 60, "Thing +0 (gun)")
HIGH = (4, 4, 5)
"""A miss at such armour, with no die that the bot would re-roll."""


@pytest.mark.parametrize(("weapon", "turns", "again"), [("(gun)", 1, True), ("(gun)", 2, False), ("", 1, False)])
@pytest.mark.parametrize("on_map", [True, False])
def test_a_gun_has_a_re_roll_in_its_second_turn_at_one_target(weapon, turns, again, on_map):
    fight = Fight([{**GUN, "weapons": f"Thing +0 {weapon}"}], [TANK], on_map=on_map).order("Al", "shoot", "Tank", HIGH)
    assert "same-target" not in request(fight).mods
    assert ("same-target" in request(fight.later(turns).order("Al", "shoot", "Tank", HIGH)).mods) == again


@pytest.mark.parametrize(("terrain", "again"), [([], True), ([("building", box(34, 30, 38, 33))], False)])
def test_a_target_that_passes_out_of_sight_loses_the_gun_its_re_roll(terrain, again):
    fight = Fight([GUN], [TANK], terrain).order("Al", "shoot", "Tank", HIGH).order("Tank", "move", to=((50, 20),))
    assert ("same-target" in request(fight.later().order("Al", "shoot", "Tank", HIGH)).mods) == again


def test_a_second_attacker_has_a_re_roll_and_a_hidden_one_comes_from_behind():
    fight = Fight([man("Al", 40), man("Bo", 50, 22.5)], [UWE]).mark("Al", hidden=True)
    (melee,) = fight.order("Al", "assault", "Uwe", (6, 6, 5, 1, 1, 1)).of(beats.Tested)
    assert melee.test.request.mods == {"charging", "enemy-engaged", "from-behind"}
    assert not melee.test.request.enemy_mods


@pytest.mark.parametrize(("hurt", "total"), [(0, 4 + 3), (1, 4)])
def test_a_vehicles_shot_loses_its_tv_only_if_the_gunner_is_wounded(hurt, total):
    fight = Fight([{**TANK, "weapons": "Thing +0"}], [UWE])
    fight.mark("Tank", men=tuple(Man(wounded=place == hurt) for place in range(2)))
    assert fight.order("Tank", "shoot", "Uwe", MISS).rolls == [("hit", total, "miss")]


def test_a_stored_game_refuses_a_number_that_it_does_not_play_by():
    assert renumber(Fight([AL], [UWE]).skirmish, "tracked", 24).state.round.numbers.tracked == 24
    with pytest.raises(Refusal):
        renumber(Fight([AL], [UWE], edition=2).skirmish, "tracked", 24)
