"""A hand on the board is its player's alone, in every export."""

import json
import zlib

import discord

from bot.cli.verify import FAILED, INCOMPLETE, VERIFIED, main
from bot.play import archive
from tests.cogs.tactics.test_simulator import stage, state
from tests.duel import exported


def piles_in(path):
    """The player's piles in the file's state, and then in each undo snapshot."""
    game = archive.read(path.read_bytes())
    states = [game.state, *(json.loads(zlib.decompress(event.before)) for event in game.events if event.before)]
    return [each["mine"] for each in states]


async def battle_of_ben(talk):
    """Ana is the organiser. Ben has played one of his two cards."""
    await talk("as ben")
    await stage(talk, ["supplies", "rifles"], deck=["barrage", "rifles"])
    await talk("/solo deploy card:rifles square:A6")


async def test_an_organisers_export_has_no_hand_in_its_state_or_its_undo_history(talk, tmp_path):
    await battle_of_ben(talk)
    assert "cannot be imported" in (await talk("as ana", "/game export")).text
    path = await exported(talk, tmp_path)
    assert piles_in(path) == [{"deck": ["barrage", "rifles", "supplies"], "hand": [], "discard": ["rifles"]}]
    assert main([str(path)]) == INCOMPLETE
    before = await talk.game()
    said = await talk(f"/game import file:{path}")
    assert said.private and "player's own" in said.text
    assert await talk.game() == before


async def test_a_hand_that_is_only_in_the_undo_history_is_left_out_too(talk, tmp_path):
    await talk("as ben")
    await stage(talk, ["rifles"])
    await talk("/solo deploy card:rifles square:A6", "as ana")
    path = await exported(talk, tmp_path)
    assert [piles["hand"] for piles in piles_in(path)] == [[]]
    assert archive.read(path.read_bytes()).head.undo_seq == 0


async def test_the_players_own_exports_keep_the_hand(talk, tmp_path):
    await battle_of_ben(talk)
    before, path = await state(talk), await exported(talk, tmp_path)
    assert [piles["hand"] for piles in piles_in(path)] == [["supplies"], ["supplies", "rifles"]]
    mine = json.loads((await talk("/privacy", "click Export my data")).files["sitrep-my-data.json"])
    assert mine["games"][0]["state"]["mine"]["hand"] == ["supplies"]
    await talk("as ana", "in table-2", f"/game import file:{path}")
    assert await state(talk) == before


async def test_a_closed_battle_hides_nothing(talk, tmp_path):
    await battle_of_ben(talk)
    await talk("/game end", "click End the game", "as ana")
    assert piles_in(await exported(talk, tmp_path))[0]["hand"] == ["supplies"]


async def test_an_open_battles_dice_are_for_its_player_alone(talk, tmp_path, capsys):
    await talk("as ben", "/solo new mode:board", "/solo bid amount:1", "/solo end")
    own, digest = await exported(talk, tmp_path), (await talk.game()).digest
    assert any(event.dice for event in archive.read(own.read_bytes()).events) and digest in own.read_text()
    said = await talk("as ana", "/game export")
    assert not any(digest.encode() in file for file in said.files.values())
    path = await exported(talk, tmp_path)
    game = json.loads(path.read_text())
    assert [event["dice"] for event in game["events"]] == [[], [], []]
    assert main([str(path)]) == INCOMPLETE and "would give away a hand" in capsys.readouterr().out
    path.write_text(json.dumps({**game, "partial": False}))
    assert "damaged" in (await talk("in table-2", f"/game import file:{path}")).text

    await talk("in table-1", "/game end", "click End the game")
    path = await exported(talk, tmp_path)
    assert main([str(path)]) == VERIFIED
    path.write_text(json.dumps({**json.loads(path.read_text()), "partial": True, "dice_withheld": True}))
    assert main([str(path)]) == FAILED


async def test_an_import_does_not_say_whether_a_guessed_hand_is_right(talk, tmp_path):
    await battle_of_ben(talk)
    right = await exported(talk, tmp_path)
    game = json.loads(right.read_text())
    game["state"]["mine"].update(hand=["barrage"], deck=["rifles", "supplies"])
    (wrong := tmp_path / "wrong.json").write_text(json.dumps(game))
    for channel, path in (("table-2", right), ("table-3", wrong)):
        said = await talk("as ana", f"in {channel}", f"/game import file:{path}")
        assert "could not compare" in said.text and "is not the original" not in said.text


async def test_the_channel_cannot_open_the_file_behind_an_import(talk, tmp_path, monkeypatch):
    await battle_of_ben(talk)
    path, first_answers, defer = await exported(talk, tmp_path), [], discord.InteractionResponse.defer

    async def noted(response, *, ephemeral, thinking):
        first_answers.append(ephemeral)
        await defer(response, ephemeral=ephemeral, thinking=thinking)

    monkeypatch.setattr(discord.InteractionResponse, "defer", noted)
    said = await talk("in table-2", f"/game import file:{path}")
    assert first_answers == [True] and "imported a game" in said.last.text and not said.last.private
