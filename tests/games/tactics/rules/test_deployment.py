from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.tactics.rules.attitude import Attitude
from bot.games.tactics.rules.cards import Role
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.deployment import Judge, Reason, choose_plays
from bot.games.tactics.rules.names import playable
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.tactics.rules.box import BOX, MG, PRONE, SMOKE, SNIPER

CARDS = {card.key: card for card in BOX}
TOTAL_DEFENCE, DEFENCE, REINFORCE, ADVANCE, TOTAL_ATTACK = Attitude


def plan(hand, ap, attitude, turn=4, shop=(), faces=(), judge=None):
    return choose_plays([CARDS[key] for key in hand.split()], ap, attitude, turn, shop, ScriptedDice(faces), judge)


def spelled(planned):
    """`truck/gun` is a gun with its truck, `tiger+mg` has equipment, and `!mines` is played before movement."""
    return " ".join(
        "!" * play.early
        + (f"{planned.plays[play.aboard].card.key}/" if play.aboard is not None else "")
        + "+".join(card.key for card in (play.card, *play.equipment))
        for play in planned.plays
    )


@pytest.mark.parametrize(
    ("attitude", "hand", "ap", "expected"),
    [
        (TOTAL_DEFENCE, "rifles tiger mines barrage observer", 30, "!barrage !mines tiger rifles observer"),
        (TOTAL_DEFENCE, "gun siege rifles medic tiger", 6, "tiger"),
        (DEFENCE, "tiger fighter mines gun rifles", 30, "rifles gun mines fighter tiger"),
        (DEFENCE, "sniper bomber command rifles", 3, "command rifles"),
        (REINFORCE, "bomber gun rifles truck tiger", 30, "tiger truck truck/gun bomber rifles"),
        (REINFORCE, "tiger tankette tankette", 6, "tankette tankette"),
        (REINFORCE, "tiger tankette", 6, "tiger"),
        (REINFORCE, "truck rifles gun", 3, "truck truck/rifles"),
        (ADVANCE, "bomber tiger scout truck rifles", 30, "scout truck truck/rifles tiger bomber"),
        (ADVANCE, "gun fighter", 3, "fighter"),
        (TOTAL_ATTACK, "tankette barrage mines gun halftrack", 30, "barrage tankette halftrack halftrack/gun mines"),
    ],
)
def test_each_attitude_has_its_own_order(attitude, hand, ap, expected):
    assert spelled(plan(hand, ap, attitude)) == expected


def test_total_defence_fields_as_many_units_as_it_can():
    class NoAnswer(Judge):
        def counters(self, card):
            return False

    assert spelled(plan("siege flak rifles rifles", 4, TOTAL_DEFENCE, judge=NoAnswer())) == "flak rifles rifles"


@pytest.mark.parametrize(
    ("attitude", "hand", "ap", "expected"),
    [
        (ADVANCE, "gun siege flak sniper", 4, "siege"),
        (ADVANCE, "flak rifles sniper observer", 4, "sniper rifles observer"),
        (ADVANCE, "flak observer", 2, "observer"),
        (DEFENCE, "halftrack sniper tankette", 4, "sniper halftrack"),
        (DEFENCE, "halftrack sniper tankette", 5, "tankette halftrack"),
        (DEFENCE, "observer bomber sniper truck tiger", 30, "tiger truck truck/sniper bomber observer"),
        (ADVANCE, "observer rifles sniper gun siege", 30, "siege gun sniper rifles observer"),
        (DEFENCE, "truck tankette bomber", 4, "bomber"),
    ],
)
def test_the_default_orders_change_at_five_ap(attitude, hand, ap, expected):
    assert spelled(plan(hand, ap, attitude)) == expected


def test_the_default_order_is_judged_when_deployment_begins():
    assert plan("rifles sniper", 5, DEFENCE, faces=[]).plays[-1].reason is Reason.DEFAULT_RICH
    assert plan("mines observer", 5, TOTAL_DEFENCE).plays[-1].reason is Reason.DEFAULT_POOR


@pytest.mark.parametrize(("turn", "expected"), [(1, "command"), (3, "command"), (4, "tankette")])
def test_command_groups_come_first_in_three_turns(turn, expected):
    assert spelled(plan("tankette command", 3, TOTAL_ATTACK, turn)) == expected


@pytest.mark.parametrize(
    ("attitude", "expected"),
    [
        (TOTAL_DEFENCE, "tiger rifles"),
        (DEFENCE, "rifles+prone tiger+smoke"),
        (REINFORCE, "tiger+mg+smoke rifles+prone"),
        (ADVANCE, "tiger+mg rifles"),
        (TOTAL_ATTACK, "tiger+mg rifles"),
    ],
)
def test_equipment_follows_the_attitude(attitude, expected):
    assert spelled(plan("tiger rifles", 30, attitude, shop=[MG, PRONE, SMOKE])) == expected


def test_reinforce_buys_units_before_equipment():
    assert spelled(plan("tankette rifles", 4, REINFORCE, shop=[MG])) == "tankette rifles"
    assert spelled(plan("tankette rifles", 4, ADVANCE, shop=[MG])) == "tankette+mg"


def test_total_defence_buys_only_equipment_that_finishes_the_enemy():
    class Finishing(Judge):
        def finishes(self, card, equipment):
            return True

    assert spelled(plan("tiger", 9, TOTAL_DEFENCE, shop=[MG], judge=Finishing())) == "tiger+mg"


def test_a_die_decides_between_equal_cards_and_is_kept():
    hand = [SNIPER, replace(SNIPER, key="flame", role=Role.FLAMETHROWER)]
    (play,) = choose_plays(hand, 2, ADVANCE, 4, (), ScriptedDice([2])).plays
    assert (play.card.key, play.ties) == ("flame", (Tie(2, 2),))


def test_supplies_and_speed_are_played_in_time_to_matter():
    planned = plan("march tiger supplies", 5, ADVANCE)
    assert (spelled(planned), planned.ap) == ("!supplies tiger !march", 0)


def test_the_ap_of_a_useless_card_are_saved_and_a_winning_card_goes_first():
    class Seeing(Judge):
        def useful(self, card, chosen):
            return card.key != "mines"

        def wins(self, card):
            return card.key == "barrage"

    planned = plan("mines command barrage tiger", 7, DEFENCE, turn=1, judge=Seeing())
    assert (spelled(planned), planned.ap) == ("barrage command", 2)
    assert ([card.key for card in planned.useless], [card.key for card in planned.too_dear]) == (["mines"], ["tiger"])


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(playable(BOX)), max_size=5),
    st.integers(0, 16),
    st.sampled_from(Attitude),
    st.integers(1, 5),
)
def test_any_hand_is_accounted_for_and_nothing_affordable_is_left(hand, ap, attitude, turn):
    planned = choose_plays(hand, ap, attitude, turn, [MG, PRONE, SMOKE], SeededDice(ap))
    assert Counter([*(play.card for play in planned.plays), *planned.too_dear, *planned.useless]) == Counter(hand)
    assert 0 <= planned.ap == ap + sum(play.gain - play.cost for play in planned.plays)
    assert all(card.cost > planned.ap for card in planned.too_dear)
    assert all(card.role is Role.GENERAL for card in planned.useless)
    seats = [play.aboard for play in planned.plays if play.aboard is not None]
    assert len(seats) == len(set(seats))
