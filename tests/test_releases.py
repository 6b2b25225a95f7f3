"""What release 1 stored must open whole and play on, for ever. `tools/release_fixture.py` shows what was played."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.play.kinds import KINDS
from bot.store.backup import restore
from bot.store.tables import SECRETS
from tests.databases import TALK_ON, empty_database

RELEASE = Path(__file__).parent / "fixtures" / "release-1"

NEXT_MOVE = {
    "free": ["/roll morale tv:4"],
    "skirmish": ["as ben", "/roll hit unit:Corporal enemy:Camàlic"],
    "solo": ["/solo turn situation:normal"],
    "board": ["/solo end"],
    "mission": ["as ben", "/mission seal text:3 Panzers"],
}


@pytest.fixture
async def database(tmp_path):
    async with empty_database(TALK_ON, tmp_path) as url:
        await restore(RELEASE / "sitrep.db", url)
        yield url


@pytest.fixture
async def talk(talk):
    await talk("wait 1h")
    return talk


def holds(now, then):
    """Whether everything that was stored is still there. Fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def play_on(talk, channel):
    before = await talk.game()
    for line in ("/game status", "/game log", "/game luck", *NEXT_MOVE[channel]):
        assert not (await talk(line)).text.startswith("⚠️"), line
    after = await talk.game()
    assert after.id == before.id and after.seq > before.seq


@pytest.mark.parametrize("channel", NEXT_MOVE)
async def test_a_stored_game_opens_whole_plays_on_and_proves_its_dice(talk, channel, tmp_path):
    await talk(f"in {channel}")
    game = await talk.game()
    with closing(sqlite3.connect(shutil.copy(RELEASE / "sitrep.db", tmp_path / "then.db"))) as then:
        kind, state, entries = then.execute("SELECT kind, state, seq FROM game WHERE id = ?", [game.id]).fetchone()
    assert len(await talk.events()) == entries >= 3
    if channel != "free":
        assert holds(json.loads(KINDS[kind].encode(game.state)), json.loads(state))
    await play_on(talk, channel)

    if "End the game" in (await talk("as organiser", "/game end")).buttons:
        await talk("click End the game")
    (export,) = (data for name, data in (await talk("/game export")).files.items() if name.endswith(".json"))
    (tmp_path / "game.json").write_bytes(export)
    assert main(["verify", str(tmp_path / "game.json")]) == 0


@pytest.mark.parametrize("channel", NEXT_MOVE)
async def test_an_export_imports_and_plays_on(talk, channel):
    await talk("in elsewhere", f"/game import file:{RELEASE / channel}.json")
    await play_on(talk, channel)


def test_an_ended_games_export_still_verifies():
    assert main(["verify", str(RELEASE / "ended.json")]) == 0


async def test_a_stored_action_can_be_undone(talk):
    await talk("in solo")
    before = await talk.game()
    await talk("/game undo")
    assert (await talk.game()).state != before.state
    assert "AI turn 1" in (await talk("/solo turn situation:normal")).text


async def test_settings_and_saved_lists_are_kept(talk):
    assert "Configuració" in (await talk("in catalan", "/settings show")).text
    shown = (await talk("in elsewhere", "/settings show")).last.body
    assert "72 hours" in shown and "11 or more" in shown
    assert "Camàlic" in (await talk("/game new", "/squad import list:Patrulla")).text
    assert any(b"Semieruga" in data for data in (await talk("/solo cards")).files.values())


async def test_the_sealed_list_is_kept_and_still_hidden(talk):
    await talk("in mission")
    assert "Shermans" not in (await talk("/mission status")).text
    (secret,) = await talk.club.bot.store.database.read(SECRETS.select())
    assert "2 Shermans i un canó".encode() in secret["data"]


async def test_the_scheduled_post_and_the_reminders_go_out(talk):
    for channel in ("notices", *NEXT_MOVE):
        await talk(f"in {channel}")
    (post,) = await talk("wait 1d")
    assert post.channel == "notices" and "Jornada 1" in post.text
    assert {(seen.channel, *seen.pings) for seen in await talk("wait 2d")} == {("skirmish", "ben"), ("mission", "ben")}


async def test_a_stored_skirmish_can_add_a_map(talk):
    await talk("in skirmish", "as ben", "/map new", "/squad deploy at:north")
    assert "moves 10 cm" in (await talk("/map move piece:Corporal to:10 S")).text
    assert (await talk("/game status")).files
