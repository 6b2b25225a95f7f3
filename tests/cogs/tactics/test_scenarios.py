"""Scenarios, the short panel, rematches and the record, through the commands."""

from pathlib import Path

import pytest

from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.simulator.board import BoardSeat
from tests.cogs.tactics.test_simulator import squares, stage, state

LOPSIDED = """Name;Side;Role;Copies;Cost
Grenadier;Axis;Light infantry;4;1
Pak 40;Axis;Gun;2;3
Panzer IV;Axis;Tank;3;4
Blitz;Axis;Unarmed transport;2;1
GI;Allies;Light infantry;4;1
Sherman;Allies;Tank;3;4
"""


async def import_cards(talk, folder: Path, text):
    (path := folder / "cards.csv").write_text(text)
    await talk(f"/solo cards file:{path}")


async def win(talk, options="scenario:crossroads"):
    return await talk(f"/solo new mode:board {options}", "/solo correct action:wound square:HQ amount:10")


@pytest.mark.parametrize("key", SCENARIOS)
async def test_a_scenario_is_played_to_its_end_by_the_first_button_alone(talk, key):
    said = await talk(f"/solo new mode:board scenario:{key}")
    assert str(SCENARIOS[key].name) in said.text and "The scenario is our own" in said.text
    while not (await state(talk)).winner:
        said = await talk("click " + said.last.buttons[0])
    assert "Summary" in said.last.text and "Units lost" in said.last.text and "Rematch" in said.buttons
    assert not said.last.private
    assert ("Victory" if (await state(talk)).winner is BoardSeat.PLAYER else "Defeat") in (await talk("/game log")).text


async def test_one_tap_moves_and_fires_and_one_undo_takes_both_back(talk):
    await stage(talk, ["rifles"], "medium-tank:E5 sniper:A6", "rifles:E1", final_rules=True)
    said = await talk("/solo status", "click Take my turn")
    assert said.buttons[0] == "👣 E3 🎯 60% Rifle squad E1"
    talk.rig(5)
    said = await talk("click " + said.buttons[0])
    assert "Destroyed" in said.text and "**Sniper** at A6" in said.text
    said = await talk("click Skip")
    assert "Play a card" in said.text
    assert said.buttons[0] in ("🪖 Rifle squad (1) → E6", "🪖 Rifle squad (1) → F6")
    assert "**Medium tank** at E5" in (await talk("click Undo")).text
    assert await squares(talk) == {"E5": "medium-tank", "A6": "sniper", "E1": "rifles"}


async def test_the_short_panel_plays_cards_and_equips_from_one_menu(talk):
    await stage(talk, ["rifles", "barrage"], final_rules=True)
    await talk("/solo status", "click Take my turn", "pick deploy.rifles.E6", "pick equip.grenades.E6")
    assert "The AI's HQ" in (await talk("pick play.barrage.E0")).text
    board = (await state(talk)).board
    assert (board.life(BoardSeat.AI), board.player.points, board.units[0].gear[0].key) == (9, 5, "grenades")


async def test_the_hq_behind_the_line_is_named_and_corrected_by_name(talk):
    await stage(talk, mine="medium-tank:F2", final_rules=True)
    talk.rig(5)
    said = await talk("/solo fire unit:F2 target:HQ")
    assert "Hit, −2 life" in said.text and "E0" not in said.text.partition("▾")[0]
    await talk('/solo correct action:wound square:"My HQ" amount:3')
    assert "behind E6 and F6" in (await talk("click Board as text")).text
    assert [(await state(talk)).board.life(seat) for seat in BoardSeat] == [8, 7]


async def test_a_rematch_keeps_the_options_and_only_its_player_starts_it_once(talk):
    said = await win(talk, "scenario:crossroads difficulty:hard side:axis")
    again = talk.button_id(said.last, "Rematch")
    assert "Only" in (await talk("as ben", "click Rematch")).text
    await talk("as ana", "click Rematch")
    battle = await state(talk)
    assert (battle.scenario, battle.difficulty, battle.board.player.side) == ("crossroads", "hard", "axis")
    assert not (battle.winner or battle.helped)
    assert "out of date" in (await talk.click_id(again)).text
    await talk("/solo correct action:wound square:HQ amount:10", "click Next: The bridgehead")
    assert ((await state(talk)).scenario, (await state(talk)).ai) == ("bridge", "defensive")


async def test_the_record_counts_by_scenario_and_difficulty_and_marks_help(talk):
    assert "not finished a battle" in (await talk("/solo record")).text
    await win(talk)
    await talk("/solo new mode:board scenario:crossroads", "/game concede", "click Concede")
    await talk("/solo new scenario:raid difficulty:easy", "click Status", "click End game", "click I won")
    said = await talk("/solo record")
    assert said.private and "You have won 2 of 3 battles." in said.text
    assert "The crossroads\nNormal: 1 win (1 ↩️), 1 loss\nThe battery\nEasy: 1 win, 0 losses" in said.text
    await talk("/game undo")
    assert "You have won 1 of 2 battles." in (await talk("/solo record")).text
    assert "not finished a battle" in (await talk("as ben", "in table-2", "/solo record")).text
    assert "The convoy" in (await talk("pick convoy")).text


async def test_a_win_that_the_board_did_not_give_is_marked(talk):
    await talk("/solo new mode:board", "/game result", "click I won")
    assert "Normal: 1 win (1 ↩️), 0 losses" in (await talk("/solo record")).text


async def test_on_a_table_a_scenario_has_a_picture_orders_and_a_last_turn(talk):
    said = await talk("/solo new scenario:raid")
    assert "Heavy gun (row 1, column 8) ⚑" in said.text and said.files["board.png"].startswith(b"\x89PNG")
    assert "no bid" in (await talk("/solo bid amount:1")).text
    for turn in range(1, 7):
        said = await talk("/solo turn situation:normal")
        assert f"AI turn {turn}/6" in said.text and "keeps within 2 squares of the marked guns" in said.text
    assert "last turn has been played" in (await talk("/solo turn situation:normal")).text
    await talk("click The AI won", "restart", "click Rematch")
    assert ((await state(talk)).setup.scenario, (await state(talk)).turn) == ("raid", 0)


@pytest.mark.parametrize("option", ["ai:variable", "columns:8"])
async def test_options_that_a_scenario_sets_itself_are_refused(talk, option):
    assert "Leave those options out" in (await talk(f"/solo new scenario:crossroads {option}")).text
    assert await talk.game() is None


async def test_a_scenario_takes_a_players_nearest_cards_and_names_those_that_it_lends(talk, tmp_path):
    await import_cards(talk, tmp_path, LOPSIDED)
    said = await talk("/solo new mode:board scenario:crossroads side:allies")
    assert "they are our cards: Farmhouse" in said.text
    await talk("/solo correct action:wound square:HQ amount:10")
    battle = await state(talk)
    assert [unit.card.name for unit in battle.board.units[:2]] == ["GI", "GI"]
    await talk("click Rematch")
    assert {(await state(talk)).card[key].name for key in (await state(talk)).mine.deck} == {"GI", "Sherman"}


async def test_a_list_with_no_terrain_and_few_types_is_warned_of_and_mirrored_as_it_is(talk, tmp_path):
    await import_cards(talk, tmp_path, LOPSIDED)
    said = await talk("/solo new mode:board side:allies")
    assert "Your deck has 9 cards" in said.text and "**5-0-4-0-0** mirrors yours" in said.text
    assert "The list has no terrain (Allies and Axis)" in said.text and "neither deck has any" in said.text
    assert "The list has no terrain (Axis)" in (await talk("in table-2", "/solo new side:allies")).text


@pytest.mark.parametrize("side", ["", "side:axis", "side:allies"])
async def test_a_one_sided_list_gets_advice_that_works_on_a_board(talk, tmp_path, side):
    await import_cards(talk, tmp_path, "Name;Side;Role;Cost\nPanzer IV;Axis;Tank;4\n")
    assert "none for Allies" in (await talk(f"/solo new mode:board {side}")).text
    assert "make your bid" in (await talk(f"/solo new mode:board {side} starter:true")).text


async def test_no_route_lets_a_bid_exceed_the_players_ap(talk):
    await talk("/solo new mode:board")
    assert "from 5 to 30" in (await talk("/solo rules setting:points value:2")).text
    assert "Before the bid" in (await talk("/solo correct action:ap amount:2")).text
    game = await talk.game()
    assert "don't recognise" in (await talk.click_id(f"sr:board.bid:{game.id}:{game.version}:6")).text
    assert (await state(talk)).board.player.points == 5
