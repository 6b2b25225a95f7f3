"""What a release stored must open whole and play on, for ever. `tools/release_fixture.py` shows what was played."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from bot.cli import main
from bot.play.kinds import KINDS
from bot.store.backup import restore
from bot.store.tables import GAMES as GAME_ROWS
from bot.store.tables import LEAGUE_LISTS, SECRETS
from tests.databases import TALK_ON, empty_database

FIXTURES = Path(__file__).parent / "fixtures"

FIRST_GAMES = {
    "free": ["/roll morale tv:4"],
    "skirmish": ["as ben", "/roll hit unit:Corporal enemy:Camàlic"],
    "solo": ["/solo turn situation:normal"],
    "board": ["/solo end"],
    "mission": ["as ben", "/mission seal text:3 Panzers"],
}
SECOND_GAMES = FIRST_GAMES | {
    "map": ["/map move piece:Puig to:10 S"],
    "orders": ["as ben", "/squad orders", "click The rest watch", "click Send"],
    "scenario": ["/solo end"],
    "battle": ["as ben", "/mission test kind:motivation needs:confident platoon:Rot"],
}
NEXT_MOVE = SECOND_GAMES | {
    "bot": ["/squad orders", "click Suggest", "click Send"],
    "steps": ["as ben", "/mission status", "click Start the turn"],
    "claim": ["/mission turn"],
}
GAMES = [
    (release, channel) for release, games in enumerate((FIRST_GAMES, SECOND_GAMES, NEXT_MOVE), 1) for channel in games
]

every_game = pytest.mark.parametrize(("release", "channel"), GAMES, indirect=["release"])
since_release_2 = pytest.mark.parametrize("release", [2, 3], indirect=True)
since_release_3 = pytest.mark.parametrize("release", [3], indirect=True)


@pytest.fixture(params=[1, 2, 3])
def release(request):
    return FIXTURES / f"release-{request.param}"


@pytest.fixture
async def database(tmp_path, release):
    async with empty_database(TALK_ON, tmp_path) as url:
        await restore(release / "sitrep.db", url)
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


@every_game
async def test_a_stored_game_opens_whole_plays_on_and_proves_its_dice(talk, release, channel, tmp_path):
    await talk(f"in {channel}")
    game = await talk.game()
    with closing(sqlite3.connect(shutil.copy(release / "sitrep.db", tmp_path / "then.db"))) as then:
        kind, state, entries = then.execute("SELECT kind, state, seq FROM game WHERE id = ?", [game.id]).fetchone()
    assert len(await talk.events()) == entries >= (3 if channel in FIRST_GAMES else 2)
    if channel != "free":
        assert holds(json.loads(KINDS[kind].encode(game.state)), json.loads(state))
    await play_on(talk, channel)

    if "End the game" in (await talk("as organiser", "/game end")).buttons:
        await talk("click End the game")
    (export,) = (data for name, data in (await talk("/game export")).files.items() if name.endswith(".json"))
    (tmp_path / "game.json").write_bytes(export)
    assert main(["verify", str(tmp_path / "game.json")]) == 0


@every_game
async def test_a_stored_game_and_its_import_have_the_same_battle_report(talk, release, channel):
    stored = await talk(f"in {channel}", "/game report")
    imported = await talk("in elsewhere", f"/game import file:{release / channel}.json", "/game report")
    assert [*stored.files] == [*imported.files] == ["battle-report.jpg"] * (channel != "free")
    assert set(stored.text.splitlines()) <= set(imported.text.splitlines())


@every_game
async def test_an_export_imports_and_plays_on(talk, release, channel):
    await talk("in elsewhere", f"/game import file:{release / channel}.json")
    await play_on(talk, channel)


def test_an_ended_games_export_still_verifies(release):
    assert main(["verify", str(release / "ended.json")]) == 0


@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_a_releases_undo_button_has_lapsed(talk, answer):
    await talk("in skirmish")
    before, asker = await talk.game(), talk.actor.id
    await talk("as ben")
    said = await talk.click_id(f"sr:game.undo.{answer}:{before.id}:{before.version}:{before.undo_seq}:{asker}")
    assert said.private and "has lapsed" in said.text and "Corporal" in said.text and await talk.game() == before


@since_release_2
@pytest.mark.parametrize(("button", "news"), [("Allow undo", "undid entry"), ("Let it stand", "stands")])
async def test_a_stored_request_is_answered_from_the_card_that_a_lapsed_button_shows(talk, button, news):
    """Release 1 stored no requests."""
    await talk("in skirmish")
    game, asker = await talk.game(), talk.actor.id
    asked = {"matter": "game.undo", "asker": asker, "at": game.updated_at.isoformat(), "key": "1f", "data": {}}
    stored = json.dumps({**asked, "entry": game.undo_seq})
    await talk.club.bot.store.database.write(GAME_ROWS.update().filter_by(id=game.id).values(request=stored))
    await talk("restart", "as ben")
    await talk.click_id(f"sr:game.undo.yes:{game.id}:{game.version}:{game.undo_seq}:{asker}")
    said, after = await talk(f"click {button}"), await talk.game()
    assert not said.private and news in said.text and after.request is None
    assert (after.undo_seq == game.undo_seq) == (button == "Let it stand")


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
    kept = SECRETS.select().where(SECRETS.c.game_id == (await talk.game()).id)
    (secret,) = await talk.club.bot.store.database.read(kept)
    assert "2 Shermans i un canó".encode() in secret["data"]


async def test_the_scheduled_post_and_the_reminders_go_out(talk):
    for channel in ("notices", *FIRST_GAMES):
        await talk(f"in {channel}")
    (post,) = await talk("wait 1d")
    assert post.channel == "notices" and "Jornada 1" in post.text
    assert {(seen.channel, *seen.pings) for seen in await talk("wait 2d")} == {("skirmish", "ben"), ("mission", "ben")}


async def test_a_stored_skirmish_can_add_a_map(talk):
    await talk("in skirmish", "as ben", "/map new", "/squad deploy at:north")
    assert "moves 10 cm" in (await talk("/map move piece:Corporal to:10 S")).text
    assert (await talk("/game status")).files


def is_red(said, at):
    """The fixture's photo is plain red."""
    (data,) = said.files.values()
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    red, green, _blue = picture.getpixel((round(picture.width * at), round(picture.height * at)))
    return red > 2 * green


@since_release_2
async def test_a_maps_photo_and_a_saved_layout_are_kept(talk, release):
    assert is_red(await talk("in map", "/map show"), 0.2)
    assert is_red(await talk("in elsewhere", f"/game import file:{release}/map.json", "/map show"), 0.2)
    assert "Wood" in (await talk("in table-2", "/map new terrain:Bosc", "/map show text:true")).text


@since_release_2
async def test_orders_are_kept_and_still_secret(talk):
    assert "C3" in (await talk("in orders", "/squad orders")).last.body
    for line in ("/squad orders", "/game status", "/game log all:true"):
        assert "C3" not in (await talk("as ben", line)).text


@since_release_2
async def test_a_platoons_numbers_and_a_passed_photo_are_kept(talk, release):
    assert is_red(await talk("in battle", "/game status", "click Latest photo"), 0.5)
    said = await talk("/mission shoot shooter:Charlie target:Rot odds:true")
    shots = 4 if release.name == "release-2" else 2  # Release 3 also stored that the two tanks had moved.
    assert f"Shots {shots} · To hit 5+" in said.text


@since_release_2
async def test_a_club_mission_is_kept_and_its_file_imports(talk, release):
    said = await talk("/mission brief mission:101")
    assert "Sense aviació" in said.text and is_red(said, 0.5)
    await talk("/mission delete mission:101", "click Delete", f"/mission create file:{release}/club.mission.json")
    said = await talk("/mission brief mission:Pont del Diable")
    assert "Sense aviació" in said.text and is_red(said, 0.5)


@since_release_2
async def test_a_solo_record_is_kept(talk):
    assert "won 1 of 1 battle" in (await talk("/solo record")).text


@since_release_2
async def test_a_league_keeps_its_results_and_lists_and_goes_on(talk, release):
    await talk("in league", "as carl", "as dora", "as organiser", "/league result table:2 points:4-3")
    files = (await talk("/league export")).files
    games, standings = (
        list(csv.DictReader(io.StringIO(files[f"{name}.csv"].decode("utf-8-sig")))) for name in ("games", "standings")
    )
    assert [(row["points_a"], row["points_b"]) for row in games] == [("5", "2"), ("4", "3")]
    assert sum(int(row["points"]) for row in standings) == 5 + 2 + 4 + 3 - 1  # Dora's penalty.
    if release.name == "release-2":
        assert [row["opponents_wins"] for row in standings] == ["0", "0", "1", "1"]  # Their sum, as it began.
    (sealed,) = await talk.club.bot.store.database.read(LEAGUE_LISTS.select())
    assert "2 Shermans i un canó".encode() in sealed["data"]
    said = await talk("/league round mission:4", "click Publish")
    assert {"ana", "ben", "carl", "dora"} <= set(said.pings)


@since_release_3
async def test_a_turn_by_steps_keeps_its_record_profiles_and_standing_orders(talk):
    assert "Able Rifles" in (await talk("in steps", "/game log all:true")).text
    state = (await talk.game()).state
    assert [each.name for each in state.forces[1].roster if each.stance == "break-off"] == ["Red Grenadiers"]
    assert all(each.profiles for force in state.forces for each in force.roster)


@since_release_3
async def test_a_saved_force_is_kept(talk):
    assert "Granaders" in (await talk("as ben", "in elsewhere", "/mission force")).text


@since_release_3
async def test_a_claim_can_still_be_confirmed(talk):
    await talk("in claim", "as ben", "/game status", "click Confirm")
    assert [seat.points for seat in (await talk.game()).result.seats] == [6, 1]


@since_release_2
async def test_a_stored_force_plays_a_turn_by_steps_with_the_numbers_that_it_has(talk):
    await talk("in battle", "as ben", "/game pass", "as ana", "/mission turn", "as ben")
    before = (await talk.game()).state
    assert "Movement" in (await talk("click Start the turn")).text
    assert "Shooting" in (await talk("click Shooting")).text
    await talk("click End turn")
    after = (await talk.game()).state
    assert after.battle.elapsed == before.battle.elapsed + 1
    assert [(each.ratings, each.weapons, each.profiles) for each in after.forces[0].roster] == [
        (each.ratings, each.weapons, ()) for each in before.forces[0].roster
    ]
