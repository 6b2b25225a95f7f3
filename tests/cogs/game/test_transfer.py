import base64
import gzip
import json
import zlib

import pytest

from bot.cli import verify
from bot.store.database import Unavailable
from tests.duel import everything_stored, exported

pytestmark = pytest.mark.usefixtures("with_toys")

NEW = "/duel new against:ben"


async def test_a_running_games_export_holds_no_seed_or_secret(talk):
    await talk(NEW, "/duel seal words:Tiger-ambush", "click Lunge", "/duel wait note:*Over* to you", "/game undo")
    said, game = await talk("/game export"), await talk.game()
    report, data = (file.decode("utf-8-sig") for file in said.files.values())
    for hidden in (game.seed.hex(), base64.b64encode(game.seed).decode(), "Tiger-ambush"):
        assert hidden not in report + data + said.text
    assert json.loads(data)["version"] == 1 and game.fingerprint in data
    assert "ana Tizona v " in report and "*Over* to you" in report and "undone by entry 5" in report


async def test_only_players_and_organisers_export_or_import(talk, tmp_path):
    assert "nothing to export" in (await talk("/game export")).text
    await talk("as carl", "as ben", "/duel new against:carl", "as ana")
    path = await exported(talk, tmp_path)
    assert "belongs to @ben and @carl" in (await talk("as dan", "/game export")).text
    assert "belongs to @ben and @carl" in (await talk("in table-2", f"/game import file:{path}")).text
    assert "Only @dan" in (await talk("/toy new", "as ben", f"/game import file:{path}")).text
    assert (await talk.game()).kind == "race"


async def test_an_import_restores_state_log_and_undo_under_a_new_seed(talk, tmp_path):
    await talk(NEW, "click Lunge", "/duel wait note:hi", "/duel wait", "/game undo")
    old, log, path = await talk.game(), await talk.events(), await exported(talk, tmp_path)
    said = await talk("in table-2", f"/game import file:{path}")
    new = await talk.game()
    assert new.fingerprint in said.hashes and "Lunge" in said.buttons and not said.pings
    assert new.state == old.state and new.seed != old.seed and new.id != old.id
    restored = (await talk.events())[:-1]
    assert [(e.seq, e.data, e.dice, e.at, e.user_name) for e in restored] == [
        (e.seq, e.data, e.dice, e.at, e.user_name) for e in log
    ]
    assert "undone by entry 5" in (await talk("restart", "/game log all:true")).text
    await talk("/game undo", "/game undo", "as ben", "click Allow undo")
    assert (await talk.game()).state.total == 0


async def test_a_game_ended_by_mistake_comes_back_and_still_verifies(talk, tmp_path):
    await talk(NEW, "/duel lunge count:5", "/duel wait", "/game end", "click End the game")
    await talk(f"/game import file:{await exported(talk, tmp_path, 'click Export')}", "/game undo")
    assert (await talk.game()).state.turn == 1
    await talk("/duel lunge count:5", "/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED


async def test_earlier_dice_verify_once_their_own_game_has_closed(talk, tmp_path, capsys):
    await talk(NEW, "/duel lunge count:3")
    first, path = await talk.game(), await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}", "/duel lunge count:4", "/game end", "click End the game")
    path = await exported(talk, tmp_path)
    assert first.seed.hex() not in path.read_text()
    assert verify.main([str(path)]) == verify.INCOMPLETE and "PARTLY" in capsys.readouterr().out
    assert verify.main([str(path), "--seed", first.seed.hex()]) == verify.VERIFIED
    await talk("in table-1", "/game end", "click End the game", "in table-2")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED
    assert "7 dice recomputed" in capsys.readouterr().out


async def test_replacing_a_running_game_asks_first_and_tells_its_players(talk, tmp_path):
    await talk(NEW)
    path = await exported(talk, tmp_path)
    await talk("click Lunge")
    running = await talk.game()
    assert (await talk(f"/game import file:{path}")).private
    await talk("click Keep playing")
    assert await talk.game() == running
    said = await talk(f"/game import file:{path}", "restart", "click End it and import")
    assert running.seed.hex() in said.hashes and said.pings == ["ben"] and (await talk.game()).state.total == 0


def edited(change):
    def edit(data):
        document = json.loads(data)
        change(document)
        return json.dumps(document).encode()

    return edit


def snapshot(data):
    return edited(lambda game: game["events"][1].update(before=base64.b64encode(zlib.compress(data)).decode()))


BAD_FILES = [
    (lambda data: b"", "not an exported game"),
    (lambda data: b"[" * 100_000, "not an exported game"),
    (lambda data: data[: len(data) // 2], "damaged"),
    (lambda data: gzip.compress(data)[:-30], "damaged"),
    (lambda data: data + b" " * 10 * 2**20, "limit of 10 MB"),
    (lambda data: gzip.compress(b" " * 65 * 2**20, 1), "too large"),
    (lambda data: data.replace(b'"kind"', b'"kind": "free", "kind"'), "damaged"),
    (lambda data: data.replace(b'"total":', b'"x":NaN,"total":'), "damaged"),
    (lambda data: data.replace(b"Tizona", b"\\ud800"), "damaged"),
    (edited(lambda game: game.update(version=2)), "newer version"),
    (edited(lambda game: game.update(kind="naval")), "newer version"),
    (edited(lambda game: game.update(kind="free")), "before"),
    (edited(lambda game: game.update(undo_seq=9)), "damaged"),
    (edited(lambda game: game["state"].update(total="many")), "at state"),
    (edited(lambda game: game["state"].update(turn=7)), "at state"),
    (edited(lambda game: game["state"].update(players=[2**64, 1])), "at state"),
    (edited(lambda game: game["events"].pop()), "should have 3 entries"),
    (edited(lambda game: game["events"][1].update(undo_prev=2)), "damaged"),
    (edited(lambda game: game["events"][1].update(dice=[[0, 0]])), "dice"),
    (edited(lambda game: game["events"][1].update(at="0001-01-01T00:00:00+23:00")), "events.1.at"),
    (edited(lambda game: game["events"][1]["data"].update(total=99)), "digest"),
    (edited(lambda game: game["events"][2]["data"].update(note=[1])), "events.2.data"),
    (snapshot(b"{}"), "before"),
    (snapshot(b" " * 2**25), "before"),
]


async def test_a_bad_file_is_refused_with_nothing_changed(talk, tmp_path):
    await talk(NEW, "click Lunge", "/duel wait")
    path = await exported(talk, tmp_path)
    good = path.read_bytes()
    await talk("in table-2", "/duel loose")
    before = await talk.game()
    for spoil, reason in BAD_FILES:
        path.write_bytes(spoil(good))
        said = await talk(f"/game import file:{path}")
        assert said.private and reason in said.text
    assert await talk("restart") == [] and await talk.game() == before


async def test_imported_text_cannot_ping_or_format(talk, tmp_path):
    await talk(NEW, "/duel wait note:hi")
    path = await exported(talk, tmp_path)
    path.write_text(path.read_text().replace('"ana"', '"@everyone\\n# [a](b)"').replace('"hi"', '"<@&1> **x**"'))
    log = await talk("in table-2", f"/game import file:{path}", "/game log all:true")
    assert "everyone" in log.text and not any(bad in log.text for bad in ("@everyone", "[a](b)", "**x**", "\n#"))


async def test_a_large_export_is_compressed_and_sheds_only_old_undo_steps(talk, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.play.archive.MAX_BYTES", 2000)
    monkeypatch.setattr("bot.play.transfer.UNDO_ROOM", 250)
    await talk(NEW, *["/duel wait"] * 8)
    assert "oldest actions cannot be undone" in (await talk("/game export")).text
    path = await exported(talk, tmp_path)
    assert path.suffix == ".gz"
    await talk("in table-2", f"/game import file:{path}")
    assert len(await talk.events()) == 10
    answers = ["undid" in (await talk("/game undo")).text for _try in range(3)]
    assert answers == [True, True, False] and (await talk.game()).state.turn == 0


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("play.transfer.MAX_EVENTS", "too many"), ("present.export.MAX_BYTES", "does not fit")],
)
async def test_a_log_past_the_limits_is_refused_clearly(talk, monkeypatch, limit, reason):
    monkeypatch.setattr(f"bot.{limit}", 1)
    assert reason in (await talk(NEW, "/duel wait", "/game export")).text


async def test_an_import_that_rewinds_or_edits_a_game_says_so(talk, tmp_path):
    await talk(NEW, "click Lunge")
    early = await exported(talk, tmp_path)
    await talk("/duel wait", "/duel lunge")
    late = await exported(talk, tmp_path)
    said = await talk(f"/game import file:{early}", "click End it and import")
    assert "went on for 2 more entries" in said.last.text and not said.last.private
    assert "⚠️" not in (await talk("in table-2", f"/game import file:{late}")).text
    late.write_bytes(edited(lambda game: game["state"].update(total=99))(late.read_bytes()))
    assert "is not the original game's" in (await talk("in table-3", f"/game import file:{late}")).text


SQUADS = ("/game new opponent:ben", "/squad add name:Puig tv:4", "as ben", "/squad add name:Hans tv:3", "as ana")


def better_tv(state):
    state["squads"][0]["units"][0]["tv"] = 9


@pytest.mark.parametrize("since", ["/roll dice expression:d6", "/roll morale unit:Puig", "/squad add name:Roca tv:2"])
async def test_an_edited_position_is_named_even_if_the_original_went_on(talk, tmp_path, since):
    await talk(*SQUADS)
    path = await exported(talk, tmp_path)
    said = await talk(since, "in table-2", f"/game import file:{path}")
    assert "1 more entry" in said.text and "position" not in said.text and not said.pings
    path.write_bytes(edited(lambda game: better_tv(game["state"]))(path.read_bytes()))
    said = await talk("in table-3", f"/game import file:{path}")
    assert "1 more entry" in said.text and "is not the original game's" in said.text and said.pings == ["ben"]


async def test_an_edit_cannot_hide_in_the_undo_history_or_behind_another_id(talk, tmp_path):
    await talk(*SQUADS)
    path = await exported(talk, tmp_path)
    game = json.loads(path.read_text())
    earlier = json.loads(zlib.decompress(base64.b64decode(game["events"][-1]["before"])))
    better_tv(earlier)
    game["events"][-1]["before"] = base64.b64encode(zlib.compress(json.dumps(earlier).encode())).decode()
    path.write_text(json.dumps(game))
    assert "is not the original game's" in (await talk("in table-2", f"/game import file:{path}")).text
    game["stretches"][0]["game"] = "abc"
    path.write_text(json.dumps(game))
    assert "could not compare" in (await talk("in table-3", f"/game import file:{path}")).text


async def test_a_true_file_is_not_called_edited_after_an_undo(talk, tmp_path):
    await talk(*SQUADS)
    path = await exported(talk, tmp_path)
    said = await talk("as ben", "/game undo", "in table-2", f"/game import file:{path}")
    assert "could not compare" in said.text and "is not the original" not in said.text


async def record_of(talk, name):
    return await talk.club.bot.store.results.of_user(talk.club.member(name).id)


async def test_a_file_puts_nobody_in_a_result_until_they_play_in_it(talk, tmp_path):
    await talk("as carl", "/game new opponent:dan", "as dan", "/game concede", "click Concede")
    path = await exported(talk, tmp_path)
    ben, dan = (str(talk.club.member(name).id) for name in ("ben", "dan"))
    game = json.loads(path.read_text().replace(dan, ben))
    game["stretches"][0].update(game="abc", loose=True)
    path.write_text(json.dumps(game))
    said = await talk("as carl", "in table-2", f"/game import file:{path}")
    assert "counts only for whoever imports it" in said.text and not said.pings
    await talk("as ben", "/roll dice expression:d6")
    assert await record_of(talk, "ben") == []
    assert [each.imported for each in await record_of(talk, "carl")] == [False, True]
    await talk("as carl", "/game result winner:ben", "as ben", "click Confirm")
    assert [each.result.seats[1].outcome for each in await record_of(talk, "ben")] == ["won"]


async def test_an_organiser_cannot_import_a_defeat_into_a_solo_record(talk, tmp_path):
    await talk("as carl", "/solo new mode:table", "/game concede", "click Concede")
    path = await exported(talk, tmp_path)
    carl, ben = (str(talk.club.member(name).id) for name in ("carl", "ben"))
    path.write_text(path.read_text().replace(carl, ben))
    await talk("as ana", "in table-2", f"/game import file:{path}")
    assert (await talk.game()).result.seats[0].user_id == int(ben) and await record_of(talk, "ben") == []


async def test_a_loose_roll_does_not_hide_the_game_that_has_just_ended(talk):
    await talk("as ben", "/game new opponent:carl", "/roll morale tv:4", "/game end", "click End the game")
    await talk("as dan", "/roll dice expression:d6")
    assert "1 entry" in (said := await talk("/game export")).text and not said.buttons
    for reader in ("ana", "ben", "carl"):
        assert "3 entries" in (await talk(f"as {reader}", "/game export")).text
        assert "1 entry" in (await talk("click The rolls since then")).text
        assert "Log of the closed game" in (await talk("/game log all:true")).text
        assert "1–1 of 1" in (await talk("click The rolls since then")).text
        assert "ben" in (said := await talk("/game luck")).text and "dan" not in said.text
    assert "2 entries" in (await talk("/roll dice expression:d6", "/game export")).text
    assert "Morale" in (await talk("/game log", "click The last closed game")).text
    await talk("as dan", "/game end")
    assert "sitrep-skirmish" in str((await talk("as ben", "/game export")).files)


@pytest.mark.parametrize("then", ["import", "erase"])
async def test_a_log_is_stored_in_pieces_and_one_cut_short_changes_nothing(talk, tmp_path, monkeypatch, then):
    monkeypatch.setattr("bot.store.history.PIECE", 2)
    await talk(NEW, "/duel wait note:Halfway", *["/duel wait"] * 3)
    path, games = await exported(talk, tmp_path), talk.club.bot.store.games
    await talk("in table-2", "as carl", "/duel loose", "as ana")
    before, commit, sizes = await talk.game(), games.commit, []

    async def fail_at_the_end(change):
        if change.updated:
            raise Unavailable("disk full")
        sizes.append(len(change.events))
        await commit(change)

    talk.strict, games.commit = False, fail_at_the_end
    assert "not saved" in (await talk(f"/game import file:{path}")).text
    assert sizes == [0, 2, 2, 1]
    await talk("restart")
    assert await talk.game() == before
    if then == "import":
        await talk(f"/game import file:{path}")
        assert len(await talk.events()) == 6 and (await everything_stored(talk)).count("Halfway") == 2
    else:
        await talk("/privacy", "click Erase my data", "click Erase it for good")
        assert await talk.game() == before and "Halfway" not in await everything_stored(talk)
