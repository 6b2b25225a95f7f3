"""A photo as the ground of the map."""

import base64
import hashlib
import io
import json
import random

import discord
import pytest
from PIL import Image
from sqlalchemy import select

from bot.play import quotas
from bot.store.tables import PHOTOS
from tests.duel import exported


@pytest.fixture
def photo(tmp_path):
    def made(colour, size=(300, 300), **options):
        path = tmp_path / f"{colour}.jpg"
        Image.new("RGB", size, colour).save(path, **options)
        return path

    return made


def ground(said):
    """The strongest colour in square A1: green for grass."""
    (data,) = (data for name, data in said.files.items() if name.startswith(("map.", "replay.")))
    image = Image.open(io.BytesIO(data)).convert("RGB")
    pixel = image.getpixel((image.width * 7 // 100,) * 2)
    return ("red", "green", "blue")[pixel.index(max(pixel))]


async def stored(talk):
    return await talk.club.bot.store.database.read(select(PHOTOS))


async def test_it_survives_restart_undo_and_import_and_is_on_reminders_and_replays(talk, photo, tmp_path):
    assert ground(await talk(f"/map new picture:{photo('red')}")) == "red"
    await talk("/map place piece:Puig at:E5", f"/map new picture:{photo('blue')}", "restart")
    assert ground(await talk("click Replace the map")) == "blue"
    path = await exported(talk, tmp_path)
    assert ground(await talk("in table-2", f"/game import file:{path}")) == "blue"
    await talk("/game undo", "in table-1", "/game undo", "restart")
    assert ground(await talk("/map show around:A1")) == "red"
    await talk("as ben", "/map place piece:Hans at:E9", "click Pass the turn")
    assert ground(await talk("wait 49h")) == "red"
    assert ground(await talk("/map replay whole:true")) == "red"


async def test_the_final_position_of_an_ended_game_is_drawn_on_it(talk, photo):
    await talk(f"/map new picture:{photo('red')}", "/map place piece:Puig at:E5")
    assert ground(await talk("/game end", "click End the game")) == "red"


async def test_a_game_started_on_the_map_keeps_it_and_strangers_cannot_change_it(talk, photo):
    await talk(f"/map new size:6x4 ft picture:{photo('red', (300, 200))}", "/mission setup mission:1 opponent:ben")
    assert ground(await talk("/map show")) == "red"
    assert (await talk("as zoe", f"/map new picture:{photo('blue')}")).private
    assert len({row["key"] for row in await stored(talk)}) == 1


async def test_it_is_exported_without_its_metadata_and_erased_with_its_uploader(talk, photo, tmp_path):
    exif = Image.Exif()
    exif[315] = "Zoe at home"
    await talk("as zoe", f"/map new picture:{photo('red', exif=exif)}", "as ben", "/map place piece:Hans at:E9")
    await talk(f"/game import file:{await exported(talk, tmp_path)}", "click End it and import")
    assert list((await talk("/privacy", "click Export my data")).files) == ["sitrep-my-data.json"]
    files = (await talk("as zoe", "/privacy", "click Export my data")).files
    assert list(files) == ["sitrep-my-data.json", "map-photo-1.jpg"] and b"Zoe" not in files["map-photo-1.jpg"]
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    assert not await stored(talk)
    assert ground(await talk("as ben", "/map show")) == "green"
    path = await exported(talk, tmp_path)
    assert ground(await talk("in table-2", f"/game import file:{path}")) == "green"


async def test_it_is_purged_with_its_server(talk, photo):
    await talk(f"/map new picture:{photo('red')}")
    assert await stored(talk)
    talk.club.env.backend.emit("GUILD_DELETE", {"id": str(talk.club.guild.id)})
    await talk("", "wait 31d")
    assert not await stored(talk)


async def test_closed_games_free_their_quota_and_only_the_latest_keep_their_photos(talk, photo, monkeypatch):
    monkeypatch.setattr(quotas, "CLOSED_GAMES_KEPT", 1)
    usage, games = talk.club.bot.store.usage, []
    for colour in ("red", "green", "blue"):
        await talk("wait 1m", f"/map new picture:{photo(colour)}")
        games.append((await talk.game()).id)
        assert (await usage.of_user(talk.actor.id)).total() > 0
        await talk("/game end", "click End the game")
    assert (await usage.of_user(talk.actor.id)).total() == 0
    assert {row["game_id"] for row in await stored(talk)} == set(games[1:])


async def test_a_file_that_is_no_picture_is_refused_and_a_stretched_one_is_pointed_out(talk, photo, tmp_path):
    (text := tmp_path / "table.png").write_text("no picture")
    said = await talk(f"/map new picture:{text}")
    assert said.private and "can't open" in said.text and await talk.game() is None
    said = await talk(f"/map new picture:{photo('red', (400, 300))}")
    assert ground(said) == "red" and said.last.private and "stretched" in said.last.text


async def test_a_sixth_photo_is_refused_and_five_of_the_largest_can_be_imported(talk, tmp_path, monkeypatch):
    small = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(small, "JPEG")

    def largest(_data):
        return small.getvalue() + random.Random(len(made)).randbytes(quotas.MAX_PHOTO_BYTES - small.tell()), 1

    made = []
    monkeypatch.setattr("cogs.map.starting.background", largest)
    (path := tmp_path / "table.jpg").write_bytes(small.getvalue())
    for number in range(6):
        made.append(await talk(f"/map new picture:{path}", *["click Replace the map"] * bool(number)))
    assert "can have 5 photos" in made[-1].text
    file = await exported(talk, tmp_path)
    assert ground(await talk("in table-2", f"/game import file:{file}")) == "red"


async def test_an_edited_photo_in_a_games_file_is_refused(talk, photo, tmp_path):
    await talk(f"/map new picture:{photo('red')}")
    path = await exported(talk, tmp_path)
    game = json.loads(path.read_bytes())
    (good,) = game["photos"]

    def holding(data):
        return {**good, "key": hashlib.sha256(data).hexdigest(), "data": base64.b64encode(data).decode()}

    await talk("in table-2")
    for edited in (
        [{**good, "key": "0" * 64}],
        [{**good, "data": "é"}],
        [good, good],
        [holding(b"no picture")],
        [holding(photo("blue", (1601, 8)).read_bytes())],
        "none",
    ):
        path.write_text(json.dumps({**game, "photos": edited}))
        assert "(at photos" in (await talk(f"/game import file:{path}")).text
    assert await talk.game() is None


async def test_the_uploaded_original_is_behind_no_public_answer(talk, photo, monkeypatch):
    private, defer = [], discord.InteractionResponse.defer

    async def noted(response, *, ephemeral, thinking):
        private.append(ephemeral)
        await defer(response, ephemeral=ephemeral, thinking=thinking)

    monkeypatch.setattr(discord.InteractionResponse, "defer", noted)
    said = await talk(f"/map new picture:{photo('red')}")
    assert private == [True] and ground(said) == "red" and not said.last.private
