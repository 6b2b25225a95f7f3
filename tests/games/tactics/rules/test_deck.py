from collections import Counter

import pytest

from bot.games.tactics.rules.cards import BANNED, Side, Type
from bot.games.tactics.rules.deck import Counts, build_deck, draw
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.tactics.rules.box import BOX, FIGHTER, GENERAL, RIFLES


def rolling(die):
    return ScriptedDice([die, *[1] * 200])


@pytest.mark.parametrize(
    ("die", "piles"),
    [
        (1, (5, 3, 4, 3, 14)),
        (2, (5, 3, 4, 3, 14)),
        (3, (6, 3, 4, 3, 14)),
        (4, (5, 4, 4, 3, 14)),
        (5, (5, 3, 5, 3, 14)),
        (6, (5, 3, 4, 4, 14)),
        (7, (5, 3, 4, 3, 15)),
        (8, (6, 3, 4, 4, 14)),
        (9, (6, 3, 4, 3, 15)),
        (10, (6, 3, 4, 3, 15)),
    ],
)
def test_the_sheets_example_with_each_roll_for_extra_cards(die, piles):
    muster = build_deck(BOX, Side.AXIS, Counts(5, 3, 4, 3, 1, 12), rolling(die))
    assert (muster.mirrored, muster.piles) == ((5, 3, 4, 3, 14), piles)


@pytest.mark.parametrize("side", Side)
def test_a_starter_deck_has_only_its_own_sides_allowed_copies(side):
    for seed in range(40):
        muster = build_deck(STARTER, side, Counts(), SeededDice(seed))
        assert not muster.short and not muster.empty
        for card, count in Counter(muster.cards).items():
            assert card.serves(side) and card.role not in BANNED and count <= card.copies
            assert card.type not in (Type.EQUIPMENT, Type.TERRAIN)


def test_short_and_empty_piles_are_reported_and_aircraft_are_support():
    muster = build_deck([RIFLES, GENERAL, FIGHTER], Side.AXIS, Counts(6, 1, 0, 0, 1, 0), rolling(1))
    assert Counter(muster.cards) == {RIFLES: 6, FIGHTER: 2}
    assert (muster.short, muster.empty) == ((Type.INFANTRY,), (Type.ARTILLERY,))


def test_the_dice_pick_each_card():
    drawn = draw("gfedcba", "", ScriptedDice([7, 1, 2, 4, 1]))
    assert (drawn.hand, drawn.deck, drawn.reshuffled) == (tuple("gacfb"), tuple("de"), False)


def test_the_last_cards_are_drawn_before_the_discards_come_back():
    drawn = draw("xy", "abcd", SeededDice(1))
    assert set(drawn.hand[:2]) == set("xy") and drawn.reshuffled
    assert sorted(drawn.hand + drawn.deck) == list("abcdxy") and not drawn.discard


def test_a_deck_of_under_five_gives_what_it_has():
    assert sorted(draw("a", "b", SeededDice(1)).hand) == ["a", "b"]
