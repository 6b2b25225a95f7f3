import json
from dataclasses import replace
from itertools import count

import pytest

from bot.demo.transcript import MENU, controls
from bot.games.tactics.rules.names import card_name
from bot.games.tactics.rules.simulator.battle import Piles
from bot.games.tactics.rules.simulator.board import BoardSeat, BoardUnit, label
from bot.i18n import Domain, speaking
from bot.play.game import Actor, Step
from tests.games.tactics.rules.simulator.field import at

IDS = count(1)


async def state(talk):
    return (await talk.game()).state


async def stage(talk, hand=(), mine="", theirs="", deck=("rifles",) * 9, points=10, final_rules=False):
    """The player's first turn on an empty board, with these cards and units (`key:square ...`).

    Without `final_rules` it is laid out as release 1 stored it, with the HQs on E1 and F6.
    """
    await talk("/solo new mode:board side:allies")
    talk.rig(1, 10, 1)
    await talk("/solo bid amount:0")
    game = await talk.game()
    battle = game.state
    units = tuple(
        BoardUnit(seat, battle.card[each.split(":")[0]], at(each.split(":")[1]))
        for seat, listed in ((BoardSeat.PLAYER, mine), (BoardSeat.AI, theirs))
        for each in listed.split()
    )
    board = replace(battle.board, units=units, final_rules=final_rules).with_army(BoardSeat.PLAYER, points=points)
    staged = replace(battle, board=board, mine=Piles(tuple(deck), tuple(hand)))
    actor = Actor(battle.user, "ana", game.channel_id, game.guild_id, next(IDS), talk.now)
    step = Step("board.reshuffle", None, state=staged, undoable=False)
    await talk.club.bot.play.record(actor, lambda game, dice: step)


async def squares(talk):
    return {label(unit.square): unit.card.key for unit in (await state(talk)).board.units}


def menus(said):
    return {menu["placeholder"]: menu["options"] for menu in controls(said.last.source, MENU)}


def options(said, mark):
    return next(listed for placeholder, listed in menus(said).items() if mark in placeholder)


@pytest.mark.parametrize("language", ["en", "es", "ca"])
async def test_a_first_timer_finishes_a_battle_by_always_taking_the_first_choice(talk, language):
    def words(message, domain="board", **values):
        with speaking(language):
            return Domain(domain)(message, **values)

    await talk(f"/settings language language:{language}")
    said = await talk("/solo new mode:board difficulty:brutal", "/solo rules setting:hq_life value:4")
    said = await talk("click " + words("Bid {amount}", "solo", amount=1))
    assert words("The base rules and starter cards are our own stand-ins, not the publisher's.") in said.text
    while not (await state(talk)).winner:
        assert not said.last.private
        assert "board.png" in said.files
        said = await talk("click " + words("Take my turn"))
        sent = len(talk.everything())
        while not (await state(talk)).winner and (menus(said) or words("Play it") in said.buttons):
            first = next(iter(menus(said).values()), None)
            said = await talk(f"pick {first[0]['value']}" if first else "click " + words("Play it"))
        if not (await state(talk)).winner:
            assert len(talk.everything()) == sent
            said = await talk("click " + words("End turn"))
    assert words("Close the game") in said.buttons
    assert words("Ended the turn.") in (await talk("/game log")).text


async def test_the_hand_is_shown_only_to_its_player(talk):
    await stage(talk, ["contradictory-orders", "general"], deck=["c47"])
    said = await talk("/solo hand")
    assert said.private
    assert "Contradictory Orders" in said.text
    public = [await talk(line) for line in ("/solo end", "as ben", "/solo status", "click Board as text", "/game log")]
    logged = json.dumps([event.data for event in await talk.events()])
    for card in (await state(talk)).hand:
        assert card_name(card) not in "".join(said.text for said in public)
        assert card.key not in logged
    for line in ("/solo hand", "click Take my turn", "/solo end", "/solo correct action:ap amount:9"):
        said = await talk(line)
        assert said.private
        assert "Only" in said.text
    assert await talk.suggestions("/solo deploy", "card") == {}


async def test_menus_offer_only_what_is_legal_with_each_shots_chance(talk):
    await stage(talk, ["rifles", "bomber", "mines"], "rifles:A3 truck:B5", "rifles:A2 medium-tank:B3", points=3)
    said = await talk("/solo hand")
    assert [each["value"] for each in options(said, "🃏")] == ["rifles"]
    (shot,) = options(said, "🎯")
    assert shot["label"] == "50.0% · A3 Rifle squad → A2 Rifle squad"
    talk.rig(6)
    said = await talk("pick A3 A2")
    assert "Hit, −1 life" in said.text
    assert [each["value"] for each in options(said, "👣")] == ["B5"]


async def test_deploy_load_equip_move_and_unload_by_menu(talk):
    await stage(talk, ["truck", "rifles"])
    await talk("/solo hand", "pick truck", "pick A6", "pick rifles", "pick A6")
    assert "Hit the dirt (1 AP) for Rifle squad A6" in (await talk("pick prone A6 rider")).text
    talk.rig(1)
    await talk("click End turn", "/solo correct action:ap side:ai amount:0", "click Take my turn")
    await talk("click All actions", "pick A6", "click Back", "pick A6", "pick B5", "pick B5")
    assert "Unloaded from Truck B5: Rifle squad → B4" in (await talk("pick B4")).text


async def test_every_command_with_names_or_squares(talk):
    await stage(talk, ["half-track", "assault", "barrage", "observer", "c47"], "sniper:J6 medium-tank:E5", "rifles:E2")
    await talk(
        "/solo deploy card:semioruga square:a6", '/solo deploy card:"assault squad" square:A6 equipment:grenades'
    )
    await talk('/solo move unit:"tanc mitja" to:"3 e"', '/solo play card:"Forward observer"')
    await talk("/solo play card:c47 unit:sniper target:J3", '/solo play card:barrage target:"rifle squad"')
    talk.rig(3)
    said = await talk("/solo fire unit:E3 target:HQ")
    assert said.private
    assert "🎲 3, needed 3" in said.text
    board = (await state(talk)).board
    assert (board.life(BoardSeat.AI), board.player.points, board.at[at("E2")].wounds) == (8, 0, 1)
    assert board.at[at("A6")].rider.gear[0].key == "grenades"
    assert await squares(talk) == {"A6": "half-track", "J3": "sniper", "E3": "medium-tank", "E2": "rifles"}


async def test_unloading_and_treating_by_command(talk):
    await stage(talk, [], "truck:A5 medic:C5")
    await talk("/solo correct action:place card:rifles square:A5", "/solo move unit:truck to:B5 unload:true")
    await talk("/solo correct action:wound square:B5")
    assert "+1 life" in (await talk("/solo fire unit:medic target:rifles")).text


async def test_a_command_with_something_left_out_opens_the_panel_there(talk):
    await stage(talk, ["rifles", "barrage"], "rifles:E3")
    for line, menu in (
        ("/solo deploy", "🃏"),
        ("/solo play", "🃏"),
        ("/solo deploy card:rifles", "Where?"),
        ("/solo play card:barrage", "Where?"),
        ("/solo move unit:E3", "Move to"),
        ("/solo fire", "🎯"),
    ):
        assert options(await talk(line), menu)


async def test_autocomplete_offers_legal_choices(talk):
    await stage(talk, ["rifles", "barrage", "c47", "mines"], "rifles:E3 heavy-gun:A6")
    assert list(await talk.suggestions("/solo deploy", "card")) == ["rifles"]
    assert list(await talk.suggestions("/solo play", "card", "barr")) == ["barrage"]
    assert set(await talk.suggestions("/solo deploy card:rifles", "square")) == {f"{c}6" for c in "BCDEGHIJ"}
    assert set(await talk.suggestions("/solo deploy card:rifles", "equipment")) == {
        "prone",
        "smoke-grenade",
        "grenades",
    }
    assert list(await talk.suggestions("/solo play card:c47", "unit")) == ["E3"]
    assert list(await talk.suggestions("/solo move", "unit")) == list(await talk.suggestions("/solo fire", "unit"))
    assert set(await talk.suggestions("/solo move unit:E3", "to")) == {"E2", "D3", "F3", "E4"}
    assert "50.0% to hit" in (await talk.suggestions("/solo fire unit:E3", "target"))["E1"]
    assert list(await talk.suggestions("/solo correct", "card", "bunk")) == ["bunker"]


async def test_refusals_name_the_cause_and_change_nothing(talk):
    hand = ["bomber", "rifles", "mines", "fighter"]
    await stage(talk, hand, "rifles:A3 rifles:J6", "medium-tank:A2 rifles:J1", points=2)
    before = await state(talk)
    for line, cause in (
        ("/solo move unit:B3 to:B2", "no unit at B3"),
        ("/solo move unit:A3 to:Z9", "from A1 to J6"),
        ("/solo move unit:A3 to:C3", "A4 or B3"),
        ("/solo move unit:rifles to:B3", "A3 or J6"),
        ("/solo move to:B3", "which of your units"),
        ("/solo move unit:A3 to:B3 unload:true", "no passenger"),
        ("/solo fire unit:A3 target:A2", "Penetration 1 cannot get through defence 4"),
        ("/solo fire unit:J6 target:J1", "5 squares away"),
        ("/solo play card:bomber target:HQ", "you have 2"),
        ("/solo play card:mines", "nothing to act on"),
        ("/solo play card:mines target:A2", "your half"),
        ("/solo play card:fighter target:A2", "Penetration 2 cannot get through defence 4"),
        ("/solo play card:barrage", "not in your hand"),
        ("/solo play card:bombr", "Did you mean Bomber?"),
        ("/solo deploy card:rifles square:A5", "A6, B6"),
        ("/solo deploy card:rifles square:A6 equipment:mg", "cannot take Mounted MG"),
        ("/solo deploy card:rifles equipment:prone", "square too"),
        ("/solo bid amount:1", "has been made"),
        ("/solo correct action:place card:rifles square:E1", "E1 is taken"),
        ("/solo correct action:heal square:A3", "no damage"),
        ("/solo correct action:move square:A3", "other square"),
        ("/solo rules setting:cover value:99", "from 0 to 5"),
        ("/solo rules setting:hand value:7", "before the bid"),
    ):
        said = await talk(line)
        assert said.private, line
        assert cause in said.text, line
    assert await state(talk) == before


async def test_commands_out_of_order_say_what_is_due(talk):
    assert "/solo new" in (await talk("/solo hand")).text
    assert "never diagonally" in (await talk("/solo rules")).text
    assert (
        "would be empty"
        in (
            await talk("/solo new mode:board artillery:0 tanks:0 transports:0 support:0 aircraft:0 without:infantry")
        ).text
    )
    await talk("/solo new mode:board")
    assert "starts with the bid" in (await talk("/solo end")).text
    for line in ("/solo hand", "/solo bid"):
        assert "Bid 5" in (await talk(line)).buttons


async def test_a_long_menu_turns_its_pages(talk):
    await stage(talk, ["c47"], "rifles:A6")
    pages = [options(await talk("/solo play card:c47", "pick A6"), "Where?")]
    pages.append(options(await talk("pick More…"), "Where?"))
    offered = [each["value"] for page in pages for each in page[:-1]]
    assert len(offered) == len(set(offered)) == 38
    assert "Leave it out" in (await talk("/solo play card:c47 unit:A6 target:A1")).text
    await talk("pick J6")
    assert await squares(talk) == {"J6": "rifles"}


async def test_a_double_click_plays_one_turn_and_a_restart_loses_nothing(talk):
    await stage(talk, ["rifles"])
    panel = await talk("/solo hand", "pick rifles", "restart", "pick A6")
    end = talk.button_id(panel.last, "End turn")
    said = await talk.click(panel.last, "End turn")
    assert "AI turn 1" in said.last.text
    assert "Deployed at A6" in said.last.text
    after = await state(talk)
    assert "out of date" in (await talk.click_id(end)).text
    await talk("restart")
    assert await state(talk) == after


async def test_undo_in_the_panel_and_of_a_whole_turn(talk):
    await stage(talk, ["rifles"])
    before = replace(await state(talk), helped=True)
    said = await talk("/solo deploy card:rifles square:A6", "click Undo")
    assert said.private
    assert "Undone" in said.text
    assert await state(talk) == before
    await talk("/solo turn", "/game undo")
    assert await state(talk) == before


async def test_odd_controls_are_refused(talk):
    await stage(talk, ["rifles"])
    game = await talk.game()
    for tail in (
        "do:{}:move",
        "do:{}:play:nothing",
        "bid:{}:9",
        "card:{}",
        "setting:{}",
        "concede:{}",
        "set:{}:x",
        "fix:{}:x",
        "fix:{}:place",
        "fix-form:{}:heal",
    ):
        said = await talk.click_id("sr:board." + tail.format(f"{game.id}:{game.version}"))
        assert said.private
        assert "⚠️" in said.text
    assert (await talk.game()).version == game.version


async def test_victory_is_public_and_ends_the_battle(talk):
    await stage(talk, ["barrage"])
    await talk("/solo correct action:wound square:E1 amount:9")
    said = await talk("/solo play card:barrage", "pick E1")
    assert not said.last.private
    assert "Victory" in said.last.text
    assert "is over" in (await talk("/solo end")).text
    assert "Victory" in (await talk("/game log")).text


@pytest.mark.parametrize(("choice", "winner"), [("Reshuffle and play on", None), ("Accept defeat", BoardSeat.AI)])
async def test_a_player_out_of_cards_chooses(talk, choice, winner):
    await stage(talk, ["supplies"], deck=[])
    assert "has run out" in (await talk("/solo hand", "pick supplies", "click Play it", "/solo end")).text
    assert "has run out" in (await talk("/solo end")).text
    await talk(f"click {choice}")
    battle = await state(talk)
    assert (battle.winner, battle.mine.hand) == (winner, () if winner else ("supplies",))
    assert "Ran out of cards" in (await talk("/game log")).text


async def test_corrections_are_public_and_logged(talk):
    await stage(talk)
    corrections = {
        'place card:"medium tank" square:C3 side:ai': "placed Medium tank (AI) at C3",
        "place card:mg square:C3": "placed Mounted MG (AI) at C3",
        "place card:wire square:A4": "placed Barbed wire at A4",
        "move square:C3 to:D4": "moved Medium tank (AI) from C3 to D4",
        "wound square:D4 amount:2": "−2 life for Medium tank (AI) at D4",
        "heal square:D4": "+1 life for Medium tank (AI) at D4",
        "remove square:A4": "removed Barbed wire from A4",
        "ap amount:3": "AP set to 3 (You)",
    }
    for line, told in corrections.items():
        said = await talk(f"/solo correct action:{line}")
        assert not said.private
        assert told in said.text
    log = (await talk("/game log")).text
    assert all(told in log for told in corrections.values())
    assert "`D4` AI: **Medium tank** · life 2 of 3 · with Mounted MG" in (await talk("click Board as text")).text
    assert "3 AP" in (await talk("click Back to my turn")).text


async def test_corrections_by_menu_stay_in_the_panel_and_are_logged(talk):
    await stage(talk)
    await talk("/solo hand", "click Correct")
    told = {
        ("click Place a piece…", 'fill card="tanque medio" to=c3 side=ai'): "placed Medium tank (AI) at C3",
        ("click Wound",): "−1 life for Medium tank (AI) at C3",
        ("click Move…", "fill to=D4"): "moved Medium tank (AI) from C3 to D4",
        ("click Heal",): "+1 life for Medium tank (AI) at D4",
        ("click Set AP…", "fill side=ai amount=7"): "AP set to 7 (AI)",
        ("pick D4", "click Remove"): "removed Medium tank (AI) from D4",
    }
    sent = len(talk.everything())
    for lines, news in told.items():
        said = await talk(*lines)
        assert said.private
        assert news in said.text
    assert len(talk.everything()) == sent
    await talk("click Undo")
    assert await squares(talk) == {"D4": "medium-tank"}
    log = (await talk("/game log")).text
    assert all(news in log for news in told.values())
    assert "not a square" in (await talk("click Correct", "click Place a piece…", "fill card=wood to=Z9")).text


async def test_a_correction_by_menu_turns_pages_and_can_end_the_battle(talk):
    await stage(talk, mine=" ".join(f"rifles:{column}{row}" for column in "ABCDEFGHIJ" for row in "345"))
    await talk("/solo correct action:wound square:E1 amount:9", "/solo hand", "click Correct", "pick More…")
    assert {"Heal", "Remove"} & set((await talk("pick E1")).buttons) == {"Heal"}
    said = await talk("click Wound")
    assert not said.last.private
    assert "Victory" in said.last.text


async def test_commands_leave_one_panel_and_none_after_the_turn(talk):
    def private():
        return sum(message.is_ephemeral for message in talk.everything())

    await stage(talk, ["rifles", "truck"])
    await talk("/solo status")
    public = len(talk.everything())
    for line in ("click Take my turn", "/solo deploy card:rifles square:A6", "pick truck", "/solo hand"):
        await talk(line)
        assert private() == 1
    await talk("/solo end")
    assert (private(), len(talk.everything())) == (0, public + 1)


async def test_the_dice_for_units_of_equal_cost_are_in_the_log_alone(talk):
    await stage(talk, theirs="sniper:A1 mortar:B1")
    assert "Order at equal cost" not in (said := await talk("/solo end")).text and "tie, d" not in said.text
    assert "Order at equal cost: d2" in (await talk("/game log")).text


async def test_settings_change_by_form_or_command(talk):
    await talk("/solo new mode:board columns:8", "click How to play", "pick hq_life")
    assert "whole number" in (await talk("fill value=abc")).text
    assert "An HQ has 15 life" in (await talk("/solo rules setting:hq_life", "fill value=15")).text
    await talk("/solo rules setting:hand value:7", "/solo rules setting:points value:9", "/solo bid amount:0")
    battle = await state(talk)
    assert (len(battle.hand), battle.board.player.points, battle.board.columns) == (7, 10, 8)
    assert "HQ life: 15" in (await talk("/game log")).text


async def test_an_imported_list_plays_and_survives_export_and_import(talk, tmp_path):
    listed = tmp_path / "cards.csv"
    listed.write_text("name;role;cost\n@everyone *Guard*;light infantry;1\nT-34;tank;2\nRuse;support;0\n")
    await talk(f"/solo cards file:{listed}", "/solo new mode:board infantry:9 tanks:0 support:0", "/solo bid amount:0")
    await talk('/solo deploy card:"@everyone *Guard*" square:A6')
    said = await talk("/solo end")
    assert "\\*Guard\\*" in said.text
    assert not said.pings
    before = await state(talk)
    name, data = next(each for each in (await talk("/game export")).files.items() if ".json" in each[0])
    (tmp_path / name).write_bytes(data)
    await talk("in table-2", f"/game import file:{tmp_path / name}")
    assert await state(talk) == before
