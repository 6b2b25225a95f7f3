"""What was never revealed stays its owner's, in every file and card. Ana is an organiser."""

import json
import zlib

import pytest

from bot.cli import verify
from bot.play import archive
from tests.duel import exported

NAMED = ("as ben", "/mission setup mission:1 opponent:carl", '/mission force text:"Tigresses: 3 tanks"')
SEALED = (*NAMED, "/mission seal text:Tigresses", "as carl", "/mission seal text:Rifles")
GIVEN_UP = ("as carl", "/game concede", "click Concede", "wait 25h")


async def all_shown_to(talk, name):
    """Every card and file that this user can ask for, with the undo snapshots unpacked."""
    found = []
    for lines in (["/game status"], ["/game log all:true"], ["/game export"], ["/privacy", "click Export my data"]):
        said = await talk(f"as {name}", *lines)
        found += [said.text, *(data.decode(errors="replace") for data in said.files.values())]
        for data in (data for file, data in said.files.items() if file.startswith("sitrep-mission") and "json" in file):
            found += [zlib.decompress(each.before).decode() for each in archive.read(data).events if each.before]
    return "\n".join(found)


@pytest.mark.parametrize("begun", [NAMED, SEALED], ids=["named", "sealed"])
async def test_giving_up_and_closing_reveals_no_platoon(talk, tmp_path, begun):
    await talk(*begun, *GIVEN_UP)
    assert "Tigresses" not in await all_shown_to(talk, "carl")
    said = await talk("/game end")
    assert "Game closed" in said.text and "Tigresses" not in said.text
    for name in ("ana", "carl"):
        assert "Tigresses" not in await all_shown_to(talk, name)
    path = await exported(talk, tmp_path)
    assert json.loads(path.read_text())["partial"] and verify.main([str(path)]) == verify.VERIFIED

    assert "Tigresses" in await all_shown_to(talk, "ben")
    closed = await talk.club.bot.play.find(talk.channel.id, archive.read(path.read_bytes()).own.game)
    await talk(f"/game import file:{await exported(talk, tmp_path)}")
    assert (await talk.game()).state == closed.state


@pytest.mark.parametrize("substitute", ["ana", "carl", "dan"])
async def test_an_organisers_substitute_gets_the_seat_without_its_secrets(talk, substitute):
    await talk(*SEALED, "as ana", f"/mission replace player:ben substitute:{substitute}")
    assert (await talk.game()).seats[0] == talk.club.member(substitute).id
    assert "Tigresses" not in await all_shown_to(talk, substitute)
