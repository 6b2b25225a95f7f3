"""What keeps a solo game fair and readable: the hand, the panel's offers, the convoy and the orders on a table."""

import json
from dataclasses import replace

import pytest

from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.rules.simulator.battle import Piles, end_turn, player_turn
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.rules.dice.source import SeededDice
from tests.cogs.tactics.test_simulator import menus, options, stage, state

BOOSTS = ["Forward observer", "Forced march"]


def boosts(said):
    labels = [*said.buttons, *(option["label"] for listed in menus(said).values() for option in listed)]
    return [name for name in BOOSTS if any(name in label for label in labels)]


async def test_a_hand_with_no_fighting_unit_draws_one(talk):
    await stage(talk, ["truck", "command", "scout-car", "medic"], deck=["mines"] * 30 + ["sniper"])
    await talk("/solo end")
    assert "sniper" in (await state(talk)).mine.hand
    held = len((await state(talk)).hand)
    await talk("/solo end")
    assert len((await state(talk)).hand) == held + 1
    assert "If you then hold no fighting unit" in (await talk("/solo rules")).text


async def test_with_none_in_the_deck_a_lost_unit_returns_but_none_that_is_on_the_board(talk):
    await stage(talk, mine="rifles:A6")
    battle = replace(await state(talk), mine=Piles(("mines", "mines"), (), ("rifles", "sniper", "barrage")))
    after = player_turn(battle, SeededDice(0))
    assert after.mine == Piles(("mines",), ("mines", "sniper"), ("rifles", "barrage"))
    none_lost = replace(battle, mine=Piles(("mines",), (), ("rifles",)))
    assert player_turn(none_lost, SeededDice(0)).mine.hand == ("mines",)


async def test_a_battle_stored_without_the_reserve_goes_on_without_it(talk):
    await stage(talk, deck=["mines"] * 30 + ["sniper"])
    stored = json.loads(SIMULATOR.encode(await state(talk)))
    del stored["board"]["rules"]["reserve"]
    assert len(end_turn(SIMULATOR.decode(json.dumps(stored)), SeededDice(0)).hand) == 1


async def test_cards_that_help_units_are_offered_before_they_act_and_not_after(talk):
    await stage(talk, ["observer", "forced-march"], "medium-tank:E5", "assault-gun:E1", final_rules=True)
    said = await talk("/solo status", "click Take my turn")
    assert boosts(said) == BOOSTS and said.buttons[0].startswith("🃏")
    assert boosts(await talk("click Skip")) == []
    assert boosts(await talk("click All actions")) == BOOSTS
    assert boosts(await talk("/solo move unit:E5 to:E6")) == []  # It has yet to fire, but has no target.
    assert boosts(await talk("click Short panel")) == []


async def test_an_observer_is_still_offered_for_a_unit_that_has_yet_to_deploy(talk):
    await stage(talk, ["observer", "sniper"], "rifles:A6", "rifles:J4", final_rules=True)
    assert "observer" in [each["value"] for each in options(await talk("/solo hand"), "🃏")]
    await talk("/solo correct action:ap amount:2")
    assert [each["value"] for each in options(await talk("/solo hand"), "🃏")] == ["sniper"]


async def test_the_convoy_makes_for_the_exit_and_no_die_destroys_it_outright(talk):
    said = await talk("/solo new mode:board scenario:convoy")
    assert "It has 4 life, and no shot destroys it outright." in said.text
    said = await talk("/solo correct action:place card:rifles square:A4 side:ai", "/solo status", "click Take my turn")
    assert "👣 C6" in next(label for label in said.buttons if not label.startswith("🃏"))
    await talk("/solo correct action:wound square:A6 amount:3")
    assert "life 1 of 4" in (await talk("click Board as text")).text
    assert not (await state(talk)).winner
    await talk("/solo correct action:wound square:A6")
    assert (await state(talk)).winner is BoardSeat.AI


@pytest.mark.parametrize("deck", ['cards:"bomber, barrage, rifle"', "deck:orders"])
@pytest.mark.parametrize("die", [1, 4, 10])
async def test_on_a_table_the_convoys_orders_aim_at_the_marked_vehicle(talk, deck, die):
    await talk("/solo new scenario:convoy difficulty:brutal")
    talk.rig(die)
    for line in (f"/solo turn situation:normal {deck}", "click Reasons"):
        text = (await talk(line)).text
        assert "toward the marked vehicle" in text and "Target: the marked vehicle" in text
        assert "ttacks the marked vehicle" in text or "attack the marked vehicle" in text
        assert not any(words in text for words in ("toward your HQ", "Everything at your HQ", "Attacks your"))


@pytest.mark.parametrize(
    ("key", "move", "target"),
    [
        ("crossroads", "on to the objective, and no further", "your units on the objective"),
        ("bridge", "or within 2 squares of it", "your units on the objective"),
        ("breakthrough", "up to the middle", "your units on its line"),
        ("last-stand", "toward your HQ, until it is in range", "your HQ"),
        ("raid", ": within 2 squares of the marked guns", "your units that can hit the marked guns"),
    ],
)
async def test_every_scenarios_orders_follow_its_objective(talk, key, move, target):
    await talk(f"/solo new scenario:{key}")
    talk.rig(6)
    said = await talk("/solo turn situation:normal")
    assert move in said.text and f"Target: {target}" in said.text


async def test_copies_from_one_column_or_from_none_have_their_own_labels(talk):
    await talk("/solo new", "/solo bid amount:0", "/solo status", "click Correct", 'fill ap=9 units="2 sniper"')
    for _turn in range(3):
        await talk("/solo turn situation:normal deck:orders")
    for _turn in range(2):
        talk.rig(5, 2, 2, 2)
        said = await talk("/solo turn situation:normal cards:truck")
    labels = [option["label"] for option in options(said, "destroyed")]
    assert [label.removeprefix("💥 Destroyed: ") for label in labels] == [
        "#1 Sniper",
        "#2 Sniper",
        "#3 Truck (from column 2, turn 4)",
        "#4 Truck (from column 2, turn 5)",
    ]
    await talk("pick wounded.1.sniper")
    said = await talk("/solo turn situation:normal deck:orders")
    assert "**Sniper** #1" in said.text and "**Sniper** #2" in said.text
