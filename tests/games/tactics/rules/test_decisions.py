from dataclasses import replace

from bot.games.tactics.rules.decisions import Placement, Tie, Why, by_cost, choose, faces, falls_back, place_unit
from bot.rules.dice.source import ScriptedDice
from tests.games.tactics.rules.box import GUN, MEDIC, RIFLES, TANKETTE, TIGER

FREE = range(1, 11)


def test_the_wounded_fall_back_on_one_to_five():
    assert [falls_back(die) for die in range(1, 11)] == [True] * 5 + [False] * 5


def test_a_die_settles_equal_options_and_only_those():
    assert choose("abc", ScriptedDice([2])) == ("b", Tie(3, 2))
    assert choose("a", ScriptedDice([])) == ("a", None)


def test_the_dearest_unit_acts_first():
    assert by_cost([RIFLES, GUN, TIGER, TANKETTE], lambda card: card) == [TIGER, GUN, TANKETTE, RIFLES]


def test_facing_needs_the_same_type_and_enough_penetration():
    assert faces(TANKETTE, TANKETTE)
    assert not faces(TANKETTE, replace(TANKETTE, defence=4))
    assert not faces(TIGER, GUN)
    assert not faces(MEDIC, RIFLES)


def test_a_unit_faces_an_enemy_it_can_hurt_or_else_rolls():
    enemies = [(TIGER, 2), (TANKETTE, 3), (RIFLES, 4)]
    assert place_unit(TANKETTE, 4, FREE, [7], enemies, ScriptedDice([])) == Placement(3, Why.FACING)
    assert place_unit(TIGER, 4, FREE, [], enemies, ScriptedDice([1])) == Placement(2, Why.FACING, Tie(2, 1))
    assert place_unit(TANKETTE, 4, [1, 2], [], enemies, ScriptedDice([3, 1])) == Placement(1, Why.ROLLED, rolls=(3, 1))


def test_cover_comes_first_up_to_the_third_turn():
    assert place_unit(TANKETTE, 3, FREE, [7], [(TANKETTE, 3)], ScriptedDice([])) == Placement(7, Why.COVER)
