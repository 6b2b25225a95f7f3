"""A file's result must be its log's, however the game reached it. Ana is an organiser."""

import json

import pytest

from bot.cli.verify import FAILED, INCOMPLETE, VERIFIED
from tests.cli.test_verify import check, cover_tracks
from tests.duel import exported

SKIRMISH = ("as ben", "/game new opponent:carl scenario:farm")
MISSION = ("as ben", "/mission setup mission:1 opponent:carl")
CONCEDE = ("/game concede", "click Concede")
CLAIM = "/game result winner:ben points:5-2"
QUIET_TURN = (
    "as ben",
    "/squad orders",
    "click Defaults",
    "pick leader",
    "click Back to my orders",
    "click Send",
    "as carl",
    "/squad orders",
    "click Defaults",
    "pick leader",
    "click Back to my orders",
    "click Send",
)
ONE_TURN = ("/squad rules number:turns value:1", "as carl", "click Agree to change it")

WAYS = {
    "skirmish by moves": (*SKIRMISH, *ONE_TURN, *QUIET_TURN),
    "skirmish conceded": (*SKIRMISH, *CONCEDE),
    "skirmish confirmed": (*SKIRMISH, CLAIM, "as carl", "click Confirm"),
    "skirmish unanswered": (*SKIRMISH, CLAIM, "wait 8d"),
    "skirmish overruled": (*SKIRMISH, *CONCEDE, "as ana", CLAIM),
    "skirmish ruling undone": (*SKIRMISH, *CONCEDE, "as ana", CLAIM, "/game undo"),
    "mission conceded": (*MISSION, *CONCEDE),
    "mission ruled": (*MISSION, "as ana", CLAIM),
    "table conceded": ("as ben", "/solo new mode:table", *CONCEDE),
    "board conceded": ("as ben", "/solo new mode:board", *CONCEDE),
}


async def closed_file(talk, folder):
    said = await talk("as ana", "/game end")
    if "End the game" in said.buttons:
        await talk("click End the game")
    path = await exported(talk, folder)
    return path, json.loads(path.read_text())


def flip(state):
    if score := state.get("score"):
        score["winner"] = state["verdict"]["winner"] = {"attacker": "defender", "defender": "attacker"}[score["winner"]]
    else:
        state["ending"]["winner"] = 1 - state["ending"]["winner"]


def unpin(game):
    """Make it a file of the release whose logs pinned no result."""
    for event in game["events"]:
        event["data"].pop("game_result", None)
    cover_tracks(game)


@pytest.mark.parametrize("way", WAYS)
async def test_a_flipped_winner_fails(talk, tmp_path, capsys, way):
    await talk(*WAYS[way])
    assert (await talk.game()).result
    early = await exported(talk, tmp_path)
    path, game = await closed_file(talk, tmp_path)
    assert check(path, game) == VERIFIED
    flip(game["state"])
    assert check(path, game) == FAILED and "result is not the one that its log gives" in capsys.readouterr().out

    unpin(game)
    assert check(path, game) == (INCOMPLETE if "by moves" in way else FAILED)
    flip(game["state"])
    assert check(path, game) == (INCOMPLETE if "by moves" in way else VERIFIED)

    running = json.loads(early.read_text())
    assert check(early, running) == INCOMPLETE
    flip(running["state"])
    assert check(early, running) == FAILED
    said = await talk("in table-2", f"/game import file:{early}")
    assert said.private and "result is not the one" in said.text and await talk.game() is None


async def test_a_battle_that_the_board_decided_keeps_its_result(talk, tmp_path, capsys):
    await talk("/solo new mode:board", "/solo bid amount:1", "/solo correct action:wound square:HQ amount:99")
    path, game = await closed_file(talk, tmp_path)
    for _pinned in (True, False):
        assert check(path, game) == VERIFIED
        assert check(path, {**game, "state": {**game["state"], "phase": "conceded"}}) == FAILED
        assert "result is not the one" in capsys.readouterr().out
        unpin(game)


def swap_players(game):
    first, second = game["state"]["squads"]
    first["user"], second["user"] = second["user"], first["user"]


@pytest.mark.parametrize(
    "forge",
    [
        swap_players,
        lambda game: game["state"]["ending"].update(points=[6, 1]),
        lambda game: game["state"]["ending"].update(winner=None),
        lambda game: game["state"].update(ending=None),
        lambda game: game.update(kind="free", state=None),
        lambda game: game.update(state={}),
    ],
)
async def test_nothing_else_of_a_result_can_be_changed(talk, tmp_path, forge):
    await talk(*SKIRMISH, "as ana", CLAIM)
    path, game = await closed_file(talk, tmp_path)
    forge(game)
    assert check(path, game) == FAILED


async def test_a_game_that_is_not_installed_is_not_called_verified(talk, tmp_path, capsys):
    await talk(*SKIRMISH, *CONCEDE)
    path, game = await closed_file(talk, tmp_path)
    assert check(path, {**game, "kind": "naval"}) == INCOMPLETE and "cannot be checked" in capsys.readouterr().out


@pytest.mark.parametrize("why", ["conceded", "objective"])
async def test_a_result_that_was_undone_cannot_be_put_back(talk, tmp_path, capsys, why):
    await talk(*SKIRMISH, *CONCEDE, "as ana", "/game undo")
    path, game = await closed_file(talk, tmp_path)
    assert check(path, game) == VERIFIED
    game["state"]["ending"] = {"winner": 1, "why": why, "points": None}
    assert check(path, game) == FAILED and "its log has none" in capsys.readouterr().out
    unpin(game)
    assert check(path, game) == (FAILED if why == "conceded" else INCOMPLETE)


async def test_a_result_still_verifies_once_its_loser_is_erased(talk, tmp_path):
    await talk(*SKIRMISH, *CONCEDE, "/privacy", "click Erase my data", "click Erase it for good")
    path, game = await closed_file(talk, tmp_path)
    assert check(path, game) == VERIFIED
    await talk("as carl", "/privacy", "click Erase my data", "click Erase it for good", "as ana")
    assert check(path, json.loads((await exported(talk, tmp_path)).read_text())) == VERIFIED


async def test_a_missions_own_score_is_its_logs(talk, tmp_path, capsys):
    await talk(*MISSION, "as ana", "/mission score winner:defender points:5-2")
    await talk("click Act for: Force B · The defender wins · 5–2", "click Force A attacks")
    path, game = await closed_file(talk, tmp_path)
    assert game["events"][-2]["action"].startswith("mission.")
    for _pinned in (True, False):
        assert check(path, game) == VERIFIED
        flip(game["state"])
        assert check(path, game) == FAILED and "result is not the one" in capsys.readouterr().out
        flip(game["state"])
        unpin(game)
