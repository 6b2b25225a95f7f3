import io

import pytest
from PIL import Image

from tests.games.skirmish.squads import upload


def picture(size=(3000, 2000), form="JPEG"):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Some phone"
    Image.new("1" if form == "PNG" else "RGB", size).save(out := io.BytesIO(), form, exif=exif)
    return out.getvalue()


async def awaited(talk):
    names = {talk.club.member(name).id: name for name in ("ana", "ben")}
    return [names[user] for user in (await talk.game()).awaited]


@pytest.mark.parametrize(
    ("code", "join", "turn"),
    [("en", "Join", "it's your turn"), ("es", "Unirse", "te toca"), ("ca", "Uneix-t'hi", "et toca")],
)
async def test_new_join_and_pass(talk, code, join, turn):
    said = await talk(f"/settings language language:{code}", "/game new")
    assert (await talk.game()).fingerprint in said.hashes
    assert (await talk("/game pass")).private
    assert (await talk("restart", "as ben", f"click {join}")).pings == ["ana"]
    said = await talk("as ana", '/game pass note:"**Two** moves @everyone"')
    assert turn in said.text and r"\*\*Two\*\* moves" in said.text and said.pings == ["ben"]
    assert await awaited(talk) == ["ben"]
    assert (await talk("/game pass")).private
    assert "moves" in (await talk("as ben", "/game log")).text


async def test_a_named_opponent_has_the_seat_and_may_pass_first(talk):
    assert (await talk("/game new opponent:ben")).pings == ["ben"]
    for line in ("/game join", "/game pass", "/game new", "/squad add name:X tv:3"):
        assert (await talk("as eva", line)).private
    assert "already in" in (await talk("as ben", "/game join")).text
    assert (await talk("/game pass")).pings == ["ana"]
    assert len(await talk.events()) == 2


async def test_a_second_game_asks_first(talk):
    said = await talk("/game new", "/game new opponent:ben")
    assert said.private
    assert "Game closed" in (await talk("click End it and start anew")).text
    assert len((await talk.game()).players) == 2


async def test_one_person_runs_both_sides(talk):
    await talk("/game new opponent:ana", "/squad add name:A tv:3", "/squad add name:B tv:3 side:other")
    said = await talk("/game pass")
    assert "Side 2" in said.text and not said.pings
    assert (await talk("as ben", "/game join")).private


async def test_a_photo_is_posted_upright_and_without_its_metadata(talk, tmp_path):
    await talk("/game new opponent:ben", "click Pass the turn")
    said = await talk(f"fill note=Look photo={upload(tmp_path, picture(), 'table.jpg')}")
    posted = Image.open(io.BytesIO(said.files["table.jpg"]))
    assert posted.size == (1365, 2048) and not posted.getexif()
    assert "Look" in said.text and said.pings == ["ben"]


async def test_a_bad_photo_does_not_pass_the_turn(talk, tmp_path):
    await talk("/game new opponent:ben")
    for data, why in (
        (b"text", "can't open"),
        (picture((6000, 5000), "PNG"), "25 megapixels"),
        (bytes(21 * 2**20), "20 MB"),
    ):
        said = await talk(f"/game pass photo:{upload(tmp_path, data, 'table.png')}")
        assert said.private and why in said.text
    assert await awaited(talk) == ["ana"]
