from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from benchmarks.solo_turn import phone_lines
from bot.games.tactics.present.advisor_cards import status_card
from bot.games.tactics.present.advisor_turn import orders_card, turn_card
from bot.games.tactics.rules.advisor_state import AdvisedGame, AdvisedUnit, Draw, Mark, mark, new_table, place_bid
from bot.games.tactics.rules.advisor_turn import TableReport, play_turn
from bot.games.tactics.rules.attitude import Situation
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.setup import Bid, Setup
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import LANGUAGES, speaking
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.tactics.rules.box import BOX


def length(card):
    return len(card.title + card.text + card.footer) + sum(len(field.name + field.text) for field in card.fields)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_turn_with_up_to_eight_units_fits_two_phone_screens(language):
    for seed in range(8):
        chance, dice = Random(seed), SeededDice(seed)
        game, _placed = place_bid(new_table(1, Setup(), STARTER, Draw.BOT, dice)[0], 2, dice)
        for number in range(15):
            draw = Draw.ORDERS if number == 2 else Draw.BOT
            game, turn = play_turn(game, TableReport(chance.choice(list(Situation)), False, 2, draw), dice)
            with speaking(language):
                assert phone_lines(orders_card(game, turn, 1)) <= 70
            for unit in game.units[:-6]:
                game = mark(game, unit.number, unit.card, Mark.DESTROYED)
            if game.units and not (first := game.units[0]).wounded:
                game = mark(game, first.number, first.card, Mark.WOUNDED)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [20, 25])
@pytest.mark.parametrize("draw", [Draw.NAMED, Draw.ORDERS])
def test_the_largest_force_with_the_worst_names_fits_discord(language, count, draw):
    cards = {card.key: replace(card, name=f"{n:*<40}") for n, card in enumerate(BOX)}
    kinds = ["medic", "rifles", "mechanic", "rifles", "truck", "tiger"]
    units = tuple(AdvisedUnit(900 + n, kinds[n % 6], ("mg", "smoke"), wounded=n % 2 == 1) for n in range(count))
    start = AdvisedGame(
        1, Setup(), Side.AXIS, tuple(cards.values()), (), 99, units=units, deployed=999, bid=Bid(0, 9), turn=5
    )
    hand = tuple(cards[key] for key in ("tiger", "tankette", "halftrack", "scout", "gun"))
    for die in range(1, 11, 2):
        game, turn = play_turn(start, TableReport(Situation.NORMAL, True, 0, draw, hand, die), SeededDice(die))
        with speaking(language):
            status = status_card(SimpleNamespace(state_of=lambda kind, game=game: game))
            for card in (turn_card(game, turn), orders_card(game, turn, 1), status):
                assert length(card) <= 6000 and len(card.fields) <= 25
                assert max(len(field.text) for field in card.fields) <= 1024
                assert all(len(option.label) <= 100 for menu in card.rows[1:] for option in menu.options)


def written(units, hand, faces):
    start = AdvisedGame(1, Setup(), Side.AXIS, BOX, (), 9, units=units, deployed=len(units), bid=Bid(0, 1), turn=5)
    named = tuple(card for card in BOX if card.key in hand)
    card = turn_card(
        *play_turn(start, TableReport(Situation.NORMAL, False, 0, Draw.NAMED, named, 5), ScriptedDice(faces))
    )
    return card, "\n".join(field.text for field in card.fields)


def test_a_larger_force_fires_by_name():
    kinds = ["rifles", "tankette", "rifles", "halftrack"]
    units = (*(AdvisedUnit(number, key) for number, key in enumerate(kinds, 1)), AdvisedUnit(5, "gun", aboard=4))
    card, text = written(units, ["ruse"], [2])
    assert "**#2** Tankette → **#4** Halftrack (with #5) → **#1 #3** Rifles: up to the middle" in text
    assert "**#5** Gun🚚 → **#2** Tankette → **#4** Halftrack → **#1 #3** Rifles" in text
    assert "effects end" in card.text and "d2: 2" in card.footer and "⚖️ Our ruling: it gets off" in card.footer


def test_a_unit_kept_out_by_the_limit_says_so():
    _card, text = written(tuple(AdvisedUnit(number, "rifles") for number in range(1, 26)), ["tiger"], [])
    assert "I keep at most 25 units" in text


def ordered(cards, units, hand, die):
    start = AdvisedGame(1, Setup(), Side.AXIS, cards, (), 9, units=units, deployed=len(units), bid=Bid(0, 1), turn=5)
    named = tuple(card for card in cards if card.key in hand)
    card = orders_card(
        *play_turn(start, TableReport(Situation.NORMAL, False, 0, Draw.NAMED, named, die), SeededDice(0)), 1
    )
    return card, "\n".join(field.text for field in card.fields)


def test_copies_are_told_apart_by_where_they_deployed():
    units = AdvisedUnit(1, "rifles", column=3), AdvisedUnit(2, "rifles", wounded=True, column=8)
    card, text = ordered(BOX, units, [], 5)
    assert "**Rifles** (from column 3): up to the middle" in text and "🩸 **Rifles** (from column 8)" in text
    assert "#" not in text
    assert [option.label for option in card.rows[2].options] == [
        "💥 Destroyed: #1 Rifles (from column 3)",
        "💥 Destroyed: #2 Rifles (from column 8)",
    ]


def test_a_medic_in_a_transport_gets_off_for_the_wounded():
    units = AdvisedUnit(1, "truck"), AdvisedUnit(2, "medic", aboard=1), AdvisedUnit(3, "rifles", wounded=True)
    assert "**Medic**: gets off its transport, toward the nearest wounded, Rifles." in ordered(BOX, units, [], 5)[1]


def test_our_own_aircraft_and_equipment_show_their_numbers_and_units_count_their_equipment():
    card, text = ordered(STARTER, (AdvisedUnit(1, "rifles", ("grenades",)),), ["bomber", "light-tank"], 7)
    assert "hits 5+ · kills 9+ · damage 2 · pen. 5" in text
    assert "Mounted HMG: +1 damage" in text or "Howitzer: +1 range" in text
    assert any("pen 3" in option.description for option in card.rows[2].options if "Rifle" in option.label)
