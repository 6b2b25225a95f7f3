from dataclasses import replace

import pytest

from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.setup import Setup, draw_terrain, place_terrain, roll_bid
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.tactics.rules.box import BOX, HOUSE, WIRE, WOOD


def test_normal_difficulty_and_the_draw_for_sides():
    assert Setup().purse == (5, 2)
    assert [Setup().player_side(ScriptedDice([face])) for face in (1, 2)] == [Side.ALLIES, Side.AXIS]
    assert Setup(Side.AXIS).player_side(ScriptedDice([])) is Side.AXIS


def test_the_ai_bids_a_d10_less_five_and_never_below_zero():
    assert [roll_bid(2, ScriptedDice([die, 2, 1])).ai for die in range(1, 11)] == [0, 0, 0, 0, 0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("faces", "ai_starts"), [([6], False), ([8], True), ([7, 4, 4, 3, 9], True), ([7, 9, 3], False)]
)
def test_the_higher_bid_starts_and_a_tie_is_rolled_off(faces, ai_starts):
    dice = ScriptedDice(faces)
    assert roll_bid(2, dice).ai_starts is ai_starts
    assert not dice.left


@pytest.mark.parametrize("points", range(6))
def test_terrain_is_drawn_up_to_the_bid_without_wire(points):
    for seed in range(20):
        drawn = draw_terrain(BOX, Side.AXIS, points, SeededDice(seed))
        assert sum(card.cost for card in drawn) == points and WIRE not in drawn


def test_terrain_that_would_go_over_the_bid_is_passed_by():
    assert draw_terrain([HOUSE, replace(WOOD, copies=1)], Side.AXIS, 2, SeededDice(0)) == [replace(WOOD, copies=1)]


@pytest.mark.parametrize("die", range(1, 11))
def test_one_d10_gives_the_row_and_another_the_column(die):
    (placed,) = place_terrain([WOOD], 10, ScriptedDice([die, die]))
    assert placed.square == ([2, 2, 2, 2, 2, 3, 3, 3, 3, 3][die - 1], die)


def test_a_column_that_is_taken_or_off_the_board_is_rolled_again():
    first, second = place_terrain([WOOD, WOOD], 8, ScriptedDice([1, 9, 4, 5, 4, 10, 8]))
    assert (first.square, second.square, second.column_dice) == ((2, 4), (2, 8), (4, 10, 8))


def test_free_terrain_stops_when_both_rows_are_full():
    assert len(draw_terrain([replace(WOOD, cost=0, copies=20)] * 3, Side.AXIS, 1, SeededDice(3))) == 20
    assert len({piece.square for piece in place_terrain([WOOD] * 40, 8, SeededDice(3))}) == 16
