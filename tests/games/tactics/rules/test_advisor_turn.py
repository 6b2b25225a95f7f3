from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.errors import Refusal
from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.rules.advisor_state import (
    MAX_UNITS,
    AdvisedGame,
    AdvisedUnit,
    Draw,
    Duty,
    Mark,
    acting_order,
    correct,
    mark,
    movement,
    new_table,
    place_bid,
)
from bot.games.tactics.rules.advisor_turn import TableReport, play_turn, take_back
from bot.games.tactics.rules.attitude import Ai, Attitude, Goal, Situation
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.decisions import Tie
from bot.games.tactics.rules.setup import Bid, Difficulty, Setup, Square
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.tactics.rules.box import BOX, RIFLES

CARDS = {card.key: card for card in BOX}


def table(units="", ap=5, deck="", **more):
    """A unit with `*` is wounded."""
    placed = tuple(AdvisedUnit(n, key.strip("*"), wounded="*" in key) for n, key in enumerate(units.split(), 1))
    more = {"units": placed, "deployed": len(placed), "bid": Bid(1, 1), "turn": 3, **more}
    return AdvisedGame(1, Setup(), Side.ALLIES, BOX, tuple(deck.split()), ap, **more)


def naming(hand, situation="normal", die=6, **more):
    return TableReport(
        Situation(situation), draw=Draw.NAMED, named=tuple(CARDS[key] for key in hand.split()), die=die, **more
    )


def test_the_ai_pays_its_bid_and_bids_only_once():
    after, placed = place_bid(table(bid=None, turn=0), 1, ScriptedDice([8, 6, 7, 4]))
    assert (after.ap, after.terrain, placed[0].card.key) == (2, (("house", (3, 4)),), "house")
    with pytest.raises(Refusal, match="bid is over"):
        place_bid(after, 1, SeededDice(0))


def test_saved_income_and_reported_ap_add_up():
    after, turn = play_turn(table(ap=1), naming("tiger", extra_ap=3), SeededDice(0))
    assert (turn.saved, after.ap, [unit.card for unit in after.units]) == (1, 0, ["tiger"])


def test_units_move_dearest_first_and_the_wounded_and_their_menders_act_apart():
    moves = movement(
        table("medic rifles* mechanic tiger* siege* tankette truck"), Attitude.TOTAL_DEFENCE, ScriptedDice([6, 5])
    )
    assert [(move.unit.card, move.order, move.die, [unit.card for unit in move.toward]) for move in moves] == [
        ("tiger", Duty.HOLD, 6, []),
        ("siege", Duty.IMMOBILE, None, []),
        ("tankette", Goal.THREAT, None, []),
        ("medic", Duty.MEND, None, ["rifles", "siege"]),
        ("rifles", Duty.FALL_BACK, 5, ["medic"]),
        ("mechanic", Duty.MEND, None, ["tiger"]),
        ("truck", Goal.HQ, None, []),
    ]


def test_equipment_does_not_count_for_the_order_of_fire():
    units = (AdvisedUnit(1, "halftrack", ("mg", "mg")), AdvisedUnit(2, "truck"), AdvisedUnit(3, "gun"))
    _after, turn = play_turn(replace(table(), units=units, deployed=3), naming("tiger", "attack"), SeededDice(0))
    assert [unit.card for unit in turn.fire] == ["tiger", "gun", "halftrack"]


def test_dice_order_different_cards_of_equal_cost():
    start = table("sniper rifles command sniper flak tiger")
    order, ties = acting_order(start, ScriptedDice([3, 1]))
    assert ([unit.number for unit in order], ties) == ([6, 5, 1, 4, 3, 2], (Tie(3, 3), Tie(2, 1)))
    _after, turn = play_turn(start, TableReport(Situation.NORMAL, draw=Draw.ORDERS, die=6), ScriptedDice([2, 2]))
    assert [move.unit.number for move in turn.moves] == [unit.number for unit in turn.fire] == [6, 3, 5, 1, 4, 2]


@pytest.mark.parametrize(("ap", "equipment"), [(2, [(), ()]), (3, [("mg",), ()])])
def test_total_defence_arms_its_answer_to_the_threat_with_the_ap_left_over(ap, equipment):
    after, _turn = play_turn(table(ap=ap), naming("tankette rifles", "red-alert", die=1), SeededDice(0))
    assert ([unit.equipment for unit in after.units], after.ap) == (equipment, 0)


def test_equipment_bought_on_a_guess_can_be_taken_back():
    after, _turn = play_turn(table(ap=9), naming("tankette halftrack", "red-alert", die=1), SeededDice(0))
    assert ([unit.equipment for unit in after.units], after.ap) == ([("mg",), ()], 5)
    with pytest.raises(Refusal, match="no longer in play"):
        take_back(mark(after, 1, "tankette", Mark.DESTROYED), "mg", SeededDice(0))
    after, _plan, _played = take_back(after, "mg", SeededDice(0))
    assert ([unit.equipment for unit in after.units], after.ap) == ([(), ()], 6)


@pytest.mark.parametrize(
    ("card", "units", "situation", "played"),
    [
        ("mines", "", "normal", True),
        ("mines", "", "superiority", False),
        ("jamming", "", "superiority", True),
        ("jamming", "", "attack", False),
        ("spares", "rifles*", "normal", True),
        ("spares", "rifles", "normal", False),
        ("observer", "rifles", "attack", True),
        ("observer", "truck", "normal", False),
        ("march", "truck", "normal", True),
        ("march", "siege", "normal", False),
        ("ruse", "", "attack", True),
        ("rifles", "rifles " * MAX_UNITS, "normal", False),
    ],
)
def test_a_card_is_played_only_if_it_can_do_something(card, units, situation, played):
    _after, turn = play_turn(table(units), naming(card, situation), SeededDice(0))
    assert (len(turn.played), len(turn.plan.useless)) == (played, not played)


def test_early_units_deploy_before_terrain_and_never_share_a_column():
    start = table(ap=9, turn=2, terrain=(("wood", Square(2, 7)),))
    _after, turn = play_turn(start, naming("tankette tankette"), ScriptedDice([7, 2]))
    assert [each.placement.column for each in turn.played] == [7, 2]


def test_a_passenger_travels_with_its_transport_until_that_is_lost():
    after, turn = play_turn(table(), naming("truck gun"), SeededDice(0))
    assert turn.fire == ()
    assert [move.unit.card for move in movement(after, Attitude.ADVANCE, SeededDice(0))] == ["truck"]
    left = AdvisedUnit(2, "gun", dealt=False, column=after.units[0].column, turn=after.turn)
    assert mark(after, 1, "truck", Mark.DESTROYED).units == (left,)
    assert mark(after, 2, "gun", Mark.DISMOUNTED).units[1].aboard is None


def test_a_card_taken_back_pays_for_another():
    after, turn = play_turn(table(ap=1), naming("barrage tankette", die=10), SeededDice(0))
    assert [each.play.card.key for each in turn.played] == ["barrage"]
    after, _plan, _played = take_back(after, "barrage", SeededDice(0))
    assert ([unit.card for unit in after.units], after.ap) == (["tankette"], 0)
    with pytest.raises(Refusal):
        take_back(after, "barrage", SeededDice(0))


def test_a_spent_deck_is_reshuffled_when_the_hand_is_discarded():
    start = table(ap=0, deck="tiger " * 5, discard=("gun",))
    after, turn = play_turn(start, TableReport(Situation.NORMAL), SeededDice(0))
    assert turn.reshuffled and (len(after.deck), after.discard, after.ap) == (6, (), 2)


def test_orders_alone_leave_the_cards_and_ap_to_the_player():
    after, turn = play_turn(table(deck="tiger"), TableReport(Situation.NORMAL, draw=Draw.ORDERS), ScriptedDice([4]))
    assert (turn.roll.attitude, turn.plan, after.ap, after.deck) == (Attitude.REINFORCE, None, 5, ("tiger",))


def test_a_mark_names_the_unit_and_its_card():
    for number, key, change in [(2, "rifles", Mark.WOUNDED), (1, "tiger", Mark.WOUNDED), (1, "rifles", Mark.HEALED)]:
        with pytest.raises(Refusal):
            mark(table("rifles"), number, key, change)
    with pytest.raises(Refusal, match="at most 25"):
        correct(table("rifles"), 0, [RIFLES] * MAX_UNITS)


@pytest.mark.parametrize(
    "wrong",
    [
        {"deck": ("nothing",)},
        {"cards": BOX + BOX[:1]},
        {"units": (AdvisedUnit(1, "mines"),)},
        {"units": (AdvisedUnit(1, "rifles", aboard=1),)},
        {"units": (AdvisedUnit(2, "rifles"),)},
        {"terrain": (("wood", Square(9, 1)),)},
        {"bid": None},
        {"deck": ("gun",) * 250, "discard": ("gun",) * 250},
        {"deployed": 10**6 + 1},
    ],
)
def test_an_impossible_game_is_rejected(wrong):
    with pytest.raises(ValueError):
        replace(table("rifles"), **wrong)


def held(game):
    return Counter([*game.deck, *game.discard, *(unit.card for unit in game.units if unit.dealt)])


@pytest.mark.parametrize("seed", range(12))
def test_long_games_keep_every_card_and_spend_all_they_can(seed):
    chance, dice = Random(seed), SeededDice(seed)
    setup = Setup(None, chance.choice(list(Ai)), chance.choice(list(Difficulty)), columns=chance.choice([8, 10]))
    game, muster = new_table(1, setup, (STARTER, BOX)[seed % 2], Draw.BOT, dice)
    game, _placed = place_bid(game, seed % 6, dice)
    for _turn in range(100):
        before, extra = game.ap, chance.randrange(4)
        game, turn = play_turn(game, TableReport(chance.choice(list(Situation)), chance.random() < 0.2, extra), dice)
        assert 0 <= game.ap == before + setup.purse.income + extra + sum(p.gain - p.cost for p in turn.plan.plays)
        assert len(turn.hand) == 5 and all(card.cost > game.ap for card in turn.plan.too_dear)
        assert all(each.placement.column <= setup.columns for each in turn.played if each.placement)
        if game.last.played and chance.random() < 0.3:
            game, plan, _played = take_back(game, game.last.played[0], dice)
            assert all(card.cost > game.ap for card in plan.too_dear)
        for unit in game.units:
            if chance.random() < 0.3:
                change = chance.choice([Mark.DESTROYED, Mark.HEALED if unit.wounded else Mark.WOUNDED])
                game = mark(game, unit.number, unit.card, change)
        assert held(game) == Counter(card.key for card in muster.cards)
        assert list(game.deck) == sorted(game.deck), "a stored deck must have no order"
    assert ADVISOR.decode(ADVISOR.encode(game)) == game
