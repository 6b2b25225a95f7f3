import hashlib
import re
import zlib

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

from bot.games.missions.rules.table.prompt import Ask
from tests.cogs.missions.tables import ANA_LEAVES, card, start, table, until
from tests.duel import exported

SETUP = "/mission setup mission:4 opponent:ben"
ANAS, BENS = "Three Churchill Crocodiles", "Two Jagdpanthers"
MB = 2**20


async def seal_both(talk, mission=4):
    await talk(f"/mission setup mission:{mission} opponent:ben", f"/mission seal text:{ANAS}")
    await talk("as ben", "click Seal list", f"fill text={BENS}")


async def reveal(talk):
    await until(talk, Ask.REVEAL)
    return await talk("as ana", "click Ready to reveal", "as ben", "click Ready to reveal")


def checked_fingerprint(seen):
    """Follows the instructions on a revealed list."""
    salt, name = re.search(r"`\(printf (\w+); cat (\S+)\) \| sha256sum`", seen.text).groups()
    return hashlib.sha256(salt.encode() + seen.files[name]).hexdigest()


def revealed(said):
    return [seen for seen in said if "Order of battle ·" in seen.text]


async def test_a_list_is_revealed_at_step_12_and_matches_its_fingerprint(talk):
    await seal_both(talk)
    log = (await talk("/game log all:true")).text
    await until(talk, Ask.REVEAL)
    assert not revealed(await talk("as ana", "click Ready to reveal", "restart"))
    said = await talk("as ben", "click Ready to reveal")
    assert [seen.files["list.txt"].decode() for seen in revealed(said)] == [ANAS, BENS]
    for seen in revealed(said):
        assert not seen.private
        assert checked_fingerprint(seen) in log
        assert hashlib.sha256(seen.files["list.txt"]).hexdigest() not in log
    assert "Start the battle" in said.last.buttons
    again = await talk("as guest", "click Lists")
    assert again.private
    assert ANAS in again.text
    assert BENS in again.text
    assert "Allow undo" in (await talk("as ben", "/game undo")).buttons


async def test_a_list_leaks_through_no_status_log_export_or_error(talk, tmp_path, caplog):
    caplog.set_level("INFO")
    upload = tmp_path / "jagdpanthers.txt"
    upload.write_text(BENS)
    await talk(SETUP, f"/mission seal text:{ANAS}")
    receipt, announcement = await talk("as ben", f"/mission seal file:{upload}")
    assert receipt.private
    assert announcement.source.interaction_metadata is None, "a public reply would show the command's options"
    await until(talk, Ask.REVEAL)
    game, shown = await talk.game(), [announcement.text]
    for user in ("guest", "ana"):
        await talk(f"as {user}")
        for line in (
            "/mission status",
            "/game status",
            "/game log all:true",
            "/game export",
            "/game mine",
            "/mission reserves",
            "/mission turn",
            f"/mission seal text:{ANAS}",
            "/mission score",
            "wait 3d",
        ):
            said = await talk(line)
            shown += [said.text, *said.files, *map(repr, said.files.values())]
        shown.append((await talk.click_id(f"sr:mission.lists:{game.id}:0")).text)
    database = talk.club.bot.store.database
    for name, stored in SQLModel.metadata.tables.items():
        for row in await database.read(select(stored)) if name != "secret" else ():
            shown += [repr(dict(row)), repr(zlib.decompress(row["before"])) if row.get("before") else ""]
    everything = "\n".join([*shown, caplog.text]).lower()
    assert game.state.forces[1].seal in everything
    assert "churchill" not in everything
    assert "jagdpanther" not in everything


async def test_a_failure_while_sealing_shows_and_logs_nothing_of_the_list(talk, monkeypatch):
    await talk(SETUP)

    async def broken(change):
        raise RuntimeError("the disk is gone")

    monkeypatch.setattr(talk.club.bot.store.games, "commit", broken)
    talk.strict = False
    said = await talk(f"/mission seal text:{ANAS}")
    assert said.private
    assert "Something went wrong" in said.text
    assert "Churchill" not in said.text + "".join(talk.complaints)


async def test_two_lists_of_5_mb_go_out_in_a_message_each(talk, tmp_path):
    await talk(SETUP)
    for user in ("ana", "ben"):
        path = tmp_path / f"Llista d'{user} (final).PDF"
        path.write_bytes(user.encode().ljust(5 * MB, b"\xff"))
        await talk(f"as {user}", "click Seal list", f'fill file="{path}"')
    seals = [force.seal for force in (await table(talk)).forces]
    lists = revealed(await reveal(talk))
    assert [list(seen.files) for seen in lists] == [["llista-dana-final.pdf"], ["llista-dben-final.pdf"]]
    assert [checked_fingerprint(seen) for seen in lists] == seals


async def test_what_cannot_be_sealed(talk, tmp_path):
    (tmp_path / "big").write_bytes(bytes(5 * MB + 1))
    (tmp_path / "empty").touch()
    await talk(SETUP)
    for options, cause in [
        (f"file:{tmp_path}/big", "over the limit of 5 MB"),
        (f"file:{tmp_path}/empty", "file is empty"),
        (f"text:x file:{tmp_path}/empty", "one of the two"),
        ("text:x force:b", "your own seat"),
    ]:
        said = await talk(f"/mission seal {options}")
        assert said.private
        assert cause in said.text
    assert "one of the two" in (await talk("/mission seal", "fill")).text
    assert "your own seat" in (await talk("as guest", "/mission seal text:x")).text
    assert (await talk.game()).seq == 1


async def test_a_list_can_change_only_until_a_company_is_declared(talk):
    await seal_both(talk)
    assert "in place of the earlier one" in (await talk("/mission seal text:A Tiger")).text
    said = await talk("as ana", "pick t0", "as ben", "/mission seal text:Anti-tank guns")
    assert "this table is past it" in said.text
    assert "A Tiger" in (await reveal(talk)).text


async def test_undo_brings_back_the_earlier_list(talk):
    await seal_both(talk)
    await talk("/mission seal text:A Tiger", "/game undo")
    text = (await reveal(talk)).text
    assert BENS in text
    assert "Tiger" not in text


async def test_sealing_has_a_limit(talk):
    await talk(SETUP, *["/mission seal text:x"] * 10)
    assert "which is the limit" in (await talk("/mission seal text:x")).text


async def test_a_list_stays_text(talk):
    await talk(SETUP, '/mission seal text:"@everyone **bold**\\n# big"', "as ben", "click Go on without")
    await until(talk, Ask.REVEAL)
    said = await talk("as ana", "click Ready to reveal")
    (seen,) = revealed(said)
    assert "@\u200beveryone \\*\\*bold\\*\\*\n\\# big" in seen.text
    assert seen.pings == []


async def test_an_owner_may_reveal_early_but_not_in_a_fair_fight(talk):
    await seal_both(talk)
    await until(talk, Ask.COUNT)
    asked = await talk("as ben", "click Reveal my list now")
    assert asked.private and BENS not in asked.text and (await table(talk)).forces[1].secret
    said = await talk("click Reveal it to everyone")
    assert BENS in said.text
    assert ANAS not in said.text
    await talk("in table-2", "as ana")
    await seal_both(talk, 2)
    await until(talk, Ask.REVEAL)
    assert "Reveal my list now" not in str([m.components for m in talk.everything() if m.channel_id == talk.channel.id])


async def test_one_person_seals_both_lists(talk):
    await talk("/mission setup mission:4 solo:true", f"/mission seal text:{ANAS}", f"/mission seal text:{BENS}")
    assert "name its force" in (await talk("/mission seal text:x")).text
    await talk("/mission seal text:A Tiger force:b")
    await until(talk, Ask.REVEAL)
    said = await talk("click Ready to reveal")
    assert [seen.files["list.txt"].decode() for seen in revealed(said)] == [ANAS, "A Tiger"]


@pytest.mark.parametrize("ready_before", [False, True])
async def test_after_an_import_a_player_seals_again_or_goes_without(talk, tmp_path, ready_before):
    await seal_both(talk)
    await until(talk, Ask.REVEAL)
    if ready_before:
        await talk("as ana", "click Ready to reveal")
    await talk("as ben")
    await talk("in table-2", f"/game import file:{await exported(talk, tmp_path)}")
    said = await talk("click Ready to reveal")
    assert said.private
    assert "I no longer hold that list" in said.text
    said = await talk("click Seal list", "fill text=A Tiger", "click Ready to reveal")
    assert not revealed(said)
    assert said.pings == ["ana"] * ready_before
    said = await talk("as ana", "click Ready to reveal", "click Go on without a list")
    assert [seen.files["list.txt"] for seen in revealed(said)] == [b"A Tiger"]
    assert "Start the battle" in card(talk).buttons


async def test_an_edited_export_cannot_open_the_opponents_list(talk, tmp_path):
    await seal_both(talk)
    path = await exported(talk, tmp_path)
    edited = re.sub(r'(revealed\\?": ?)false', r"\1true", path.read_text())
    assert edited != path.read_text()
    path.write_text(edited)
    await talk("in table-2", f"/game import file:{path}")
    said = await talk("click Lists")
    assert "I no longer hold the list of @ana" in said.text
    assert ANAS not in said.text


async def test_an_erased_players_table_can_go_on(talk):
    await start(talk, 4, Ask.COUNT)
    await talk("as ben")
    await talk.click_id(f"sr:privacy.erase.yes::0:{talk.actor.id}")
    assert talk.actor.id not in (await talk.game()).players
    await talk("as ana", "/mission replace substitute:guest", "as guest", "click Count platoons", "fill platoons=4")
    assert (await table(talk)).forces[1].reserves == 2


async def test_an_organiser_who_plays_cannot_open_the_opponents_list(talk):
    await seal_both(talk, 5)
    await until(talk, Ask.COUNT)
    said = [await talk("as ana", "click Reveal my list now")]
    game = await talk.game()
    said.append(await talk.click_id(f"sr:mission.step:{game.id}:{game.version}:show-list::1"))
    await talk("/mission status")
    await until(talk, Ask.REVEAL)
    said.append(await talk("as ana", "click Ready to reveal", "click Ready to reveal"))
    said.append(await talk.click_id(f"sr:mission.answer:{game.id}:0:reveal::1"))
    assert all("waiting for @ben" in each.text and not each.buttons for each in said)
    assert "Only an organiser" in (await talk("/mission replace player:ben substitute:ana")).text
    assert (await table(talk)).forces[1].secret


async def test_a_referee_reveals_a_list_only_at_its_step_and_by_a_button_that_says_so(talk):
    await seal_both(talk)
    await until(talk, Ask.COUNT)
    assert "Only its own player" in (await talk(*ANA_LEAVES, "click Reveal my list now")).text
    await talk("as guest", "/mission replace player:guest substitute:ana")
    await until(talk, Ask.REVEAL)
    said = await talk(*ANA_LEAVES, "as guest", "click Ready to reveal", "as ana", "click Ready to reveal")
    assert said.buttons == ["Act for: Defender · Reveal the sealed list", "Leave it"]
    said = await talk("click Act for: Defender")
    assert BENS in said.text and "An organiser acts for @ben" in said.text


@pytest.mark.parametrize("taking", [("as ana", "click Run both sides"), ("as guest", "click Join")])
async def test_whoever_takes_an_open_seat_cannot_reveal_its_list(talk, taking):
    await seal_both(talk)
    await until(talk, Ask.REVEAL)
    assert "will not be revealed" in (await talk("as ben", "/mission replace player:ben", *taking)).text
    said = await talk("as ana", "click Ready to reveal")
    assert ANAS in said.text and BENS not in said.text


async def undo(talk):
    said = await talk("as ana", "/game undo")
    return await talk("as ben", "click Allow undo") if "Allow undo" in said.buttons else said


async def test_undo_does_not_unlock_the_seals(talk):
    await seal_both(talk)
    seals = [force.seal for force in (await table(talk)).forces]
    await talk("as ben", "pick i0")
    await undo(talk)
    assert (await table(talk)).companies == (None, None)
    assert "start anew" in (await talk("restart", "as ana", "/mission seal text:Flamethrowers")).text
    assert "start anew" in (await undo(talk)).text
    assert [force.seal for force in (await table(talk)).forces] == seals
    assert ANAS in (await reveal(talk)).text


async def test_an_island_landing_names_its_attacker_before_the_lists(talk):
    await talk("/mission setup mission:16 opponent:ben")
    assert "Name the attacker first" in (await talk(f"/mission seal text:{ANAS}")).text
    said = await talk("click I defend")
    assert "@ben attacks" in said.last.text and "25% larger" in said.last.text and "Seal list" in said.last.buttons
    await talk(f"/mission seal text:{ANAS}", "as ben", f"/mission seal text:{BENS}", "as ana", "click Done")
    assert "past it" in (await talk("as ben", "/mission seal text:A Tiger")).text
    assert len(revealed(await reveal(talk))) == 2
    assert "The players name the attacker" in (await talk("/mission attacker mission:16")).text


async def test_an_objective_on_the_map_fixes_the_lists_before_its_player_is_done(talk):
    await talk("/mission setup mission:16 opponent:ben", "click I defend", "/map new", f"/mission seal text:{ANAS}")
    await talk("as ben", f"/mission seal text:{ANAS}")
    assert "Your list is sealed" in (await talk(f"/mission seal text:{BENS}")).text
    assert not (await talk("as ana", "/map place piece:Objective 1 at:40/24")).private
    assert "past it" in (await talk("as ben", "/mission seal text:A Tiger")).text
    await talk("as ana", "/game undo")
    assert not (await table(talk)).tabletop.pieces
    assert "past it" in (await talk("as ben", "/mission seal text:A Tiger")).text
