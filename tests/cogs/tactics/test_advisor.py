from dataclasses import replace

import pytest

from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.play.card_lists import COLUMNS, as_rows
from bot.present.views import describe
from bot.sheets import write_csv
from tests.games.tactics.rules.box import BOX, TIGER


@pytest.fixture
async def playing(talk, tmp_path):
    """A game with fixed cards, in which the AI bid nothing and has 5 AP."""
    (path := tmp_path / "box.csv").write_bytes(write_csv(COLUMNS, as_rows(BOX)))
    await talk(f"/solo cards file:{path}", "/solo new side:allies")
    talk.rig(1)
    await talk("/solo bid amount:1")
    return talk


async def state(talk):
    return (await talk.game()).state


async def test_a_bare_game_from_the_deck_to_the_terrain(talk):
    talk.rig(2, 8)
    said = await talk("/solo new")
    assert "You: **Axis** · AI: **Allies** (drawn by lot)" in said.text
    assert "**5-3-4-3-14**" in said.text and "making **6-3-4-4-14**" in said.text
    assert "Our ruling" in said.text and (await talk.game()).fingerprint in said.hashes
    assert "bid comes first" in (await talk("/solo turn")).text
    assert "Bid 5" in (await talk("/solo bid")).buttons

    talk.rig(6, 1, 6, 9)
    said = await talk("click Bid 0")
    assert "The AI starts" in said.text and "**row 3, column 9**" in said.text
    assert said.files["board.png"].startswith(b"\x89PNG")
    assert (await state(talk)).ap == 4
    assert "bid is over" in (await talk("/solo bid")).text


async def test_the_options_shape_the_game(talk):
    talk.rig(1)
    said = await talk(
        "/solo new side:axis ai:defensive difficulty:hard infantry:2 artillery:0 tanks:1 transports:0 aircraft:3 "
        "support:1 columns:8 without:aircraft, mines"
    )
    assert "**2-0-1-0-7**" in said.text and "Defensive AI subtracts 2" in said.text
    table = await state(talk)
    assert table.setup.columns == 8 and table.ap > 5
    assert not {"fighter", "bomber", "mines"} & set(table.by_key())


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("infantry:0 artillery:0 tanks:0 transports:0", "at least one"),
        ("without:infantry, artillery, tanks, transports", "no units"),
        ("without:zeppelin", "Here I accept"),
        ("mode:board deck:named", "I draw the AI's cards myself"),
    ],
)
async def test_a_set_up_that_cannot_be_played_is_refused(talk, options, problem):
    said = await talk(f"/solo new {options}")
    assert said.private and problem in said.text and await talk.game() is None


async def test_one_tap_plays_the_nine_phases_and_a_second_plays_nothing(playing):
    talk = playing
    question = await talk("click AI's turn", "pick 3", "click Its supply line")
    assert question.private and "Its supply line: broken (−1)" in question.buttons
    tap = talk.button_id(question.last, "Yellow alert")
    talk.rig(9)
    said = await talk("click Yellow alert")
    assert not said.last.private and "AI turn 1 · Reinforce" in said.text
    said = await talk("click Reasons")
    assert said.private
    assert "🎲 9 −2 (Yellow alert) −1 (supply line broken) = **6**" in said.text
    assert "5 saved + 2 + 3 from the table = **10 AP**" in said.text
    phases = ["1 · Start", "2 · HQ", "3 · Cards", "4 · Movement", "5 · Deployment", "6 · Fire", "7 · Flip", "9 · End"]
    assert sorted(phases, key=said.text.index) == phases

    assert "out of date" in (await talk.click_id(tap)).text
    assert (await state(talk)).turn == 1
    assert "+ 3 from the table" in (await talk("/solo turn situation:attack", "click Reasons")).text


async def test_named_cards_get_concrete_orders(playing):
    talk = playing
    talk.rig(4, 9)
    said = await talk("/solo turn situation:attack dice:4 extra_ap:3 cards:tiger, command, mines, gun, spares")
    assert "**Tiger** + Mg: Opposite your tank of defence ≤5, else column **9**." in said.text and "⚠️" not in said.text
    said = await talk("click Reasons")
    assert "(die typed in)" in said.text and "Advance" in said.text
    assert "**#1** Command · 2 AP · Command Groups first" in said.text
    assert "**#2** Tiger + Mg · 7 AP · fast units first" in said.text
    assert "Opposite your tank of defence ≤5, else column **9**" in said.text
    assert "Too dear: Gun." in said.text and "No use now: Mines, Spares." in said.text
    assert "It saves **1 AP**" in said.text and "**#2** Tiger🆕 → **#1** Command🆕" in said.text
    assert "It has 1 Command Group in play" in (await talk("/solo turn")).text
    assert await talk.suggestions("/solo turn", "cards", "gun, tig") == {"gun, Tiger": "gun, Tiger"}


async def test_cards_can_be_named_in_a_form_or_before_the_tap(playing):
    talk = playing
    await talk("/solo turn", "pick named", "click Normal")
    said = await talk("fill cards=rifles, tigre")
    assert said.private and "Did you mean “Tiger”" in said.text
    assert "rifles, tigre" in (await talk("click Correct it")).text
    assert "Rifles (1), Tiger (6)" in (await talk("fill cards=rifles, tiger", "click Reasons")).text
    assert "2× Truck (1)" in (await talk("/solo turn cards:2x truck", "click Superiority", "click Reasons")).text
    assert "leave out the deck" in (await talk("/solo turn cards:gun deck:bot")).text


async def test_orders_alone(playing):
    said = await playing("/solo turn situation:red-alert dice:5 deck:orders")
    assert "Total Defence" in said.text and "before anything moves" in said.text and "Add **2 AP**" in said.text
    assert "+ 0" not in said.text
    assert "under 5 AP" in said.text and "With 5 AP or more" in said.text and "turns 1–3" in said.text
    assert "You keep its AP" in (await playing("click Status")).text


async def test_units_are_marked_from_menus_and_act_on_it(playing):
    talk = playing
    await talk("/solo status", "click Correct")
    assert "not a number of AP" in (await talk("fill ap=lots")).text
    await talk("click Correct")
    assert "added Rifles, Medic and Tiger" in (await talk("fill ap=0 units=rifles, medic, tiger")).text
    said = await talk("pick Wounded: #1 Rifles,Wounded: #3 Tiger")
    assert "**#1** Rifles · 🩸 wounded" in said.text

    talk.rig(6, 5)
    said = await talk("/solo turn situation:normal dice:6 cards:truck, rifles")
    assert "You named 2 of the 5 cards" in said.text and "🩸 **Tiger**: holds its position." in said.text
    said = await talk("click Reasons")
    assert "🩸 **#3** Tiger (🎲 6): holds its position." in said.text
    assert "🩸 **#1** Rifles (🎲 5): falls back toward #2, or its HQ." in said.text
    assert "**#2** Medic: to the nearest wounded, #1." in said.text and "Aboard #4." in said.text

    passenger = f"#5 Rifles (from column {(await state(talk)).units[3].column})"
    await talk("pick Healed: #1 Rifles", f"pick Dismounted: {passenger}", "pick Destroyed: #3 Tiger")
    units = (await state(talk)).units
    assert [(unit.number, unit.wounded, unit.aboard) for unit in units] == [(n, False, None) for n in (1, 2, 4, 5)]
    assert "no longer in play" in (await talk("pick Destroyed: #3 Tiger")).text


async def test_a_card_with_no_target_is_taken_back_and_a_column_rolled_again(playing):
    talk = playing
    await talk("/solo turn situation:attack dice:0 cards:bomber, tiger")
    said = await talk("pick No use here: Bomber")
    assert "Bomber is taken back" in said.text and "**#1** Tiger + Mg · 7 AP" in said.text
    assert "Fire\n**#1** Tiger🆕" in said.text
    talk.rig(8)
    assert "Column 8" in (await talk("click Roll a column")).text
    log = [describe(event) for event in await talk.events()]
    assert log[-2:] == ["Took back Bomber as having no use.\nIt played Tiger and saved 0 AP.", "Rolled column 8."]


async def test_total_defence_meets_the_threat_with_equipment_that_can_be_taken_back(playing):
    said = await playing("/solo turn situation:red-alert dice:1 cards:tiger", "click Reasons")
    assert "**#1** Tiger + Mg · 7 AP · to stop the threat" in said.text and "Take the equipment back" in said.text
    assert "It saves **1 AP**" in (await playing("pick No use here: Mg")).text


async def test_undo_restart_and_end(playing):
    talk = playing
    before = await state(talk)
    await talk("/solo turn situation:normal", "/game undo")
    if (await state(talk)).turn:
        await talk("click Undo")
    assert await state(talk) == replace(before, helped=True)
    await talk("/solo turn", "restart", "click Attack")
    played = await state(talk)
    said = await talk("restart", "/solo status")
    assert await state(talk) == played and "after the AI's turn 1" in said.text
    assert f"AP saved: **{played.ap}**" in said.text and f"Deck: **{len(before.deck) - 5}**" in said.text
    await talk("/game end", "click End")
    assert "no solo game" in (await talk("/solo status")).text


async def test_only_the_player_drives_the_game(playing):
    talk = playing
    await talk("/solo turn situation:normal dice:6 cards:barrage, tankette", "/solo status")
    before = await state(talk)
    for line in (
        *("/solo turn", "/solo turn situation:normal", "/solo bid amount:1", "/solo new"),
        *(
            "click AI's turn",
            "click Correct",
            "click Roll a column",
            "pick Destroyed: #1 Tankette",
            "pick No use here: Barrage",
        ),
    ):
        said = await talk("as ben", line)
        assert said.private and "Only" in said.text, line
    assert "Tankette" in (await talk("/solo status")).text and await state(talk) == before


async def test_starting_over_asks_first_and_keeps_the_options(playing):
    talk = playing
    first = (await talk.game()).id
    said = await talk("/solo new ai:offensive starter:true")
    assert said.private and "unfinished game" in said.text and (await talk.game()).id == first
    said = await talk("restart", "click End it and start anew")
    assert "Game closed" in said.text and "Offensive AI" in said.text and "starter set" in said.text


async def test_controls_with_odd_arguments_change_nothing(playing):
    game = await playing.game()
    for name, args in [
        ("turn", "nowhere:1:0:0:bot:0:"),
        ("turn", "normal:1:0:99:bot:0:"),
        ("mark", "0:x"),
        ("extra", "1:0:0:bot:0:"),
    ]:
        said = await playing.click_id(f"sr:solo.{name}:{game.id}:{game.version}:{args}")
        assert "don't recognise" in said.text
    assert (await playing.game()).version == game.version


async def test_names_stay_text_and_erasure_leaves_the_game_playable(talk, tmp_path):
    (path := tmp_path / "x.csv").write_bytes(write_csv(COLUMNS, as_rows([replace(TIGER, name="**@everyone** <@1>")])))
    await talk(f"/solo cards file:{path}", "/solo new", "click Bid 0")
    said = await talk("/solo turn situation:normal extra_ap:9")
    assert "\\*\\*@\u200beveryone" in said.text and not said.pings
    table = await state(talk)
    erased = ADVISOR.decode(ADVISOR.encode(ADVISOR.without(table, table.player, 9000)))
    assert erased.player == 9000 and "everyone" not in ADVISOR.encode(erased) and erased.units == table.units


@pytest.mark.parametrize(
    ("language", "bid", "turn", "tap", "title", "wound"),
    [
        ("en", "Bid 1", "AI's turn", "Red alert", "AI turn 1 · Total Defence", "Wounded: #1"),
        ("es", "Pujar 1", "Turno de la IA", "Alerta roja", "Turno 1 de la IA · Defensa Total", "Herida: #1"),
        ("ca", "Aposta 1", "Torn de la IA", "Alerta vermella", "Torn 1 de la IA · Defensa Total", "Ferida: #1"),
    ],
)
async def test_a_game_in_each_language(talk, language, bid, turn, tap, title, wound):
    await talk(f"/settings language language:{language}", "/solo new aircraft:0 support:0 difficulty:brutal")
    await talk(f"click {bid}", f"click {turn}")
    talk.rig(1)
    assert title in (await talk(f"click {tap}")).text
    assert wound in (await talk(f"pick wounded.1.{(await state(talk)).units[0].card}")).text
    assert "🩸" in (await talk("/solo turn situation:normal", "/solo status")).text
    assert wound in (await talk("/game log")).text


async def test_the_shared_commands_hand_a_board_over(playing):
    talk = playing
    await talk("/solo new mode:board starter:true", "click End it and start anew", "/solo bid amount:5")
    before = await talk.game()
    assert before.kind == "board"
    assert "sees all that for itself" in (await talk("/solo turn situation:normal")).text
    assert (await talk("/solo status")).files
    await talk("/solo turn")
    assert (await talk.game()).version > before.version


async def test_an_exported_game_plays_on_in_another_channel(playing, tmp_path):
    talk = playing
    said = await talk("/solo turn situation:normal extra_ap:5", "/game export")
    before = await state(talk)
    name = next(name for name in said.files if name.endswith(".json"))
    (path := tmp_path / name).write_bytes(said.files[name])
    await talk("in table-2", f"/game import file:{path}")
    assert await state(talk) == before
    assert "AI turn 2" in (await talk("/solo turn situation:normal")).text
