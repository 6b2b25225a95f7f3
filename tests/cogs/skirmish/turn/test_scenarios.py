import pytest

from bot.cli import verify
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from tests.cogs.skirmish.turn.playing import FIRST, SECOND, now, order
from tests.duel import exported


async def quiet_turn(talk, *users):
    for user in users:
        await talk(f"as {user}", "/squad orders", "click Defaults", "pick leader", "click Back to my orders")
        said = await talk("click Send")
    return said


@pytest.mark.parametrize("key", SCENARIOS)
async def test_one_command_gives_squads_a_map_and_an_objective(talk, key):
    said = await talk(f"/game new opponent:ben scenario:{key}")
    assert said.pings == ["ben"] and "map.jpg" in said.files and "Objective" in said.text and "Turn 1 of" in said.text
    assert str(SCENARIOS[key].brief) in said.text and "keeps its map" in (await talk("/map new")).text


async def test_the_turn_limit_names_a_winner_and_a_rematch_changes_sides(talk, tmp_path):
    await talk("/game new opponent:ben scenario:farm", "/squad rules number:turns value:2", "as ben")
    await talk("click Agree to change it")
    await quiet_turn(talk, "ana", "ben")
    said = await quiet_turn(talk, "ana", "ben")
    assert "Winner: @ben" in said.last.text and "turn limit" in said.last.text and "ana" in said.pings
    assert (await talk("as carl", "click Rematch")).private
    assert (await talk("as ben", "click Rematch")).pings == ["ana"]
    said = await talk("as ana", "click Play again")
    assert (await talk.game()).seats == (talk.club.member("ben").id, talk.club.member("ana").id)
    assert "Turn 1 of 2" in said.last.text and said.last.pings == ["ben"]
    assert verify.main([str(await exported(talk, tmp_path, "click Export"))]) == verify.VERIFIED


async def test_reaching_the_objective_wins_when_the_turn_ends(talk):
    await talk("/game new opponent:ben scenario:breakout")
    for line in ("/map place piece:Hans at:F10", "/map place piece:Karl at:G11"):
        await talk("as ana", line, "as ben", "click Allow it")
    assert "in the circle: 2" in (await talk("/game status")).text
    assert "Winner: @ana" in (await quiet_turn(talk, "ana", "ben")).last.text


async def test_one_person_plays_both_sides_and_needs_nobodys_yes(talk):
    talk.rig(*FIRST)
    await talk("/game new opponent:ana scenario:patrol", "/squad rules number:turns value:1")
    said = await order(talk, "ana", "Cole: run objective", asks="leader")
    assert not said.pings and "Germans" in (await talk("/squad orders")).text
    await talk("/map place piece:Hale at:F6")
    assert "Winner: British" in (await quiet_turn(talk, "ana")).last.text
    assert "Turn 1 of 1" in (await talk("click Rematch")).last.text


async def test_whoever_joins_does_not_inherit_orders_written_for_the_open_seat(talk):
    talk.rig(*FIRST)
    await talk("/game new", "/squad add name:Puig tv:4", "/squad add name:Smith tv:4 side:other")
    await talk("/squad orders side:other", "click The rest watch", "click Send")
    assert (await now(talk)).sent[1].entry
    await talk("as ben", "click Join")
    assert (await now(talk)).sent[1].entry == 0 and "None this turn" in (await talk("/squad orders")).text


async def test_a_scenarios_free_seat_is_nobodys_until_it_is_taken(talk):
    talk.rig(*SECOND)
    said = await talk("/game new scenario:patrol")
    assert "the seat is free" in said.text and "I act first" not in said.buttons
    panel = await talk("click Orders")
    assert "British" in panel.text and "Cole" in panel.text and "Weber" not in panel.text.split("🖼")[0]
    await order(talk, "ana", "Cole: run objective")
    before = await talk.game()
    for line in (
        "/squad orders side:other",
        "/squad act unit:Hans action:wait",
        "/squad act unit:Cole action:wait",
        "/squad set unit:Hans state:out",
        "/map place piece:Cole at:F6",
        "/game pass",
    ):
        said = await talk(line)
        assert said.private and "seat is still free" in said.text
    assert (await talk.game()).state == before.state
    assert "**Cole** runs" in (await talk("as ben", "click Join", "click They do")).text


async def test_its_starter_may_take_it_and_play_both_sides(talk):
    talk.rig(*SECOND)
    await talk("/game new scenario:patrol")
    assert (await talk("as ben", "click Play both sides")).private
    assert "I act first" in (await talk("as ana", "click Play both sides")).buttons
    assert "Germans" in (await talk("/squad orders")).text


async def test_whoever_joins_sees_the_numbers_that_were_changed(talk):
    await talk("/game new scenario:patrol", "/squad rules number:run value:90")
    assert "Run, in cm: **90**" in (await talk("as ben", "click Join")).text


async def test_our_squads_are_named_in_each_readers_language_and_a_players_own_name_is_kept(talk):
    talk.rig(*FIRST)
    await talk("/game new opponent:ben scenario:patrol", "click They do", "as ben", "/settings language language:ca")
    for line in ("/game log all:true", "/squad show side:other"):
        said = await talk(line)
        assert "Britànics" in said.text and "British" not in said.text
    await talk("as ana", "/squad set squad_name:Germans", "as ben")
    assert "Germans" in (await talk("/squad show side:other")).text


async def test_it_asks_before_replacing_a_game_and_names_the_squads_in_the_channels_language(talk):
    await talk("/settings language language:ca scope:channel", "/game new", "/game new scenario:patrol")
    assert "Britànics" in (await talk("click Acaba-la")).last.text
