"""Work that goes in several transactions is cut short at each of them, and the bot is started again."""

import itertools
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from benchmarks.gateway import open_gateway
from benchmarks.process import ROOT, run_bot
from bot.play.recovery import recover
from bot.store.database import Unavailable, database_url
from bot.store.files import clear_leftovers
from bot.store.games import Change
from tests.clocks import UNHURRIED
from tests.databases import open_store
from tests.duel import everything_stored, exported
from tests.store.rows import NOW, fill, game

pytestmark = pytest.mark.usefixtures("with_toys")


def die_after(talk, transactions):
    """Nothing is written after so many transactions, as if the process had been killed there."""
    database, count = talk.club.bot.store.database, itertools.count()
    transaction, transact = database.transaction, database.transact

    def live_on():
        if next(count) >= transactions:
            raise Unavailable("killed")

    @asynccontextmanager
    async def dying():
        live_on()
        async with transaction() as connection:
            yield connection

    async def dying_write(work):
        if database.writer:  # Otherwise it opens a `transaction`.
            live_on()
        return await transact(work)

    talk.strict, database.transaction, database.transact = False, dying, dying_write


async def test_an_import_that_was_cut_short_leaves_no_row(talk, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.history.PIECE", 2)
    await talk("/duel new against:ben", *["/duel wait note:Halfway"] * 3)
    line, before = f"/game import file:{await exported(talk, tmp_path)}", await everything_stored(talk)
    for transactions in (1, 2, 3):
        die_after(talk, transactions)
        assert "not saved" in (await talk("in table-2", line)).text and await everything_stored(talk) != before
        await talk("restart")
        assert rows_of_games(await everything_stored(talk)) == rows_of_games(before)


def rows_of_games(stored):
    return [row for row in stored.splitlines() if "'game_id'" in row or "'open_in'" in row]


async def test_an_erasure_cut_short_anywhere_ends_at_the_next_start_with_one_stand_in(talk, monkeypatch):
    monkeypatch.setattr("bot.store.history.PIECE", 3)
    zoe = talk.club.member("zoe").id
    for transactions in itertools.count(1):
        await talk(f"in table-{transactions}", "as ben", "/duel new against:zoe", "click Lunge", "as zoe")
        await talk("/duel wait note:Call-me", "/duel lunge", "in dm", "/toy new", "/privacy", "click Erase my data")
        die_after(talk, transactions)
        finished = "is erased" in (await talk("click Erase it for good")).text
        await talk("restart", "wait 1s", "as ben", f"in table-{transactions}")
        stored, events = await everything_stored(talk), await talk.events()
        assert not [trace for trace in (str(zoe), "zoe", "Colada", "Call-me", "race") if trace in stored], transactions
        ben = talk.club.member("ben").id
        assert {event.user_id for event in events} == set((await talk.game()).players) == {ben, 9000}
        assert [event.action for event in events].count("game.erase") == 1
        if finished:
            break
    assert transactions > 8


async def test_an_erasure_that_the_database_failed_is_tried_again_without_a_restart(talk):
    await talk("as zoe", "/toy new", "/privacy", "click Erase my data")
    die_after(talk, 1)
    await talk("click Erase it for good")
    database = talk.club.bot.store.database
    del database.transaction, database.transact
    await talk("wait 11m")
    assert "zoe" not in await everything_stored(talk)


async def test_a_start_leaves_another_shards_import_alone(tmp_path):
    async with open_store(str(tmp_path / "sitrep.db")) as store:
        halves = [{**game(f"on-{shard}", shard), "open_in": None, "guild_id": shard << 22} for shard in (0, 1)]
        await store.games.commit(Change(created=halves))
        await recover(store, 2, [1], NOW)
        assert [row["id"] for row in await store.games.where()] == ["on-0"]


STUCK_BACKUP = """
import asyncio, os, sys
from pathlib import Path
from bot.store.backup import back_up
os.fsync = lambda _file: (print("written", flush=True), sys.stdin.read())
asyncio.run(back_up(sys.argv[1], Path(sys.argv[2])))
"""


async def test_a_killed_backups_file_goes_at_the_next_start_and_a_running_ones_stays(tmp_path):
    home, elsewhere = tmp_path / "home", tmp_path / "else[where]"
    home.mkdir(), elsewhere.mkdir()
    live, download = home / "sitrep.db", elsewhere / "film.abcdefgh.part"
    async with open_store(str(live)) as store:
        await fill(store)
    for name in (download, home / "sitrep.db.abcdefgh.part", home / "sitrep.db.0001.20270101.bak.abcdefgh.part"):
        name.touch()
    command = [sys.executable, "-c", STUCK_BACKUP, live, elsewhere / "copy.db"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as backup:
        try:
            assert backup.stdout.readline().strip() == b"written"
            clear_leftovers(database_url(str(live)))
            assert len(list(elsewhere.glob("copy.db.*.part"))) == 1
        finally:
            backup.kill()
    async with open_gateway() as gateway, run_bot(gateway, home, UNHURRIED, DATABASE_URL=str(live)):
        assert list(elsewhere.iterdir()) == [download]
        assert not [*home.glob("*.part"), *home.glob("*.note")]
