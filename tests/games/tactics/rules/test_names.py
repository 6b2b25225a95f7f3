from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.tactics.rules.names import leave_out, named_hand
from bot.games.tactics.rules.starter import STARTER
from tests.games.tactics.rules.box import BOX, RIFLES, TIGER


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("Rifles, TIGER;gun\nmine", "rifles tiger gun mines"),
        ("2x truck, tiger x2,", "truck truck tiger tiger"),
        ("2 rifles, gun y tiger", "rifles rifles gun tiger"),
        ("gun and 2x mines", "gun mines mines"),
    ],
)
def test_cards_are_named_as_people_type(typed, keys):
    assert [card.key for card in named_hand(BOX, typed)] == keys.split()


def test_starter_cards_answer_in_any_language_and_names_may_hold_commas():
    assert [card.key for card in named_hand(STARTER, "camion, metge, Sniper")] == ["truck", "medic", "sniper"]
    odd = replace(TIGER, name="Tiger I, late")
    assert named_hand([odd, RIFLES], "Tiger I, late, rifles") == (odd, RIFLES)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("tigre", "Did you mean “Tiger”"),
        ("me", "could be Medic or Mechanic"),
        ("general", "never goes in the AI's deck"),
        ("wood", "Here I accept Rifles"),
        ("6x gun", "you named 6"),
        (",", "you named 0"),
        ("a" * 601, "over 600"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause(typed, problem):
    with pytest.raises(Refusal) as refusal:
        named_hand(BOX, typed)
    assert problem in str(refusal.value)


def test_types_roles_and_cards_can_be_left_out():
    gone = set(BOX) - set(leave_out(BOX, "aviones, Recon, tiger"))
    assert {card.key for card in gone} == {"fighter", "bomber", "scout", "tiger"}


@given(st.text(max_size=60) | st.text("2x gun,;@<>", max_size=30))
def test_any_text_is_a_hand_or_a_refusal(typed):
    with suppress(Refusal):
        assert set(named_hand(BOX, typed)) <= set(BOX)
    with suppress(Refusal):
        assert set(leave_out(BOX, typed)) <= set(BOX)
