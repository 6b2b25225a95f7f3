import asyncio
import contextlib
import json
import os
import signal
import sqlite3
import sys
from asyncio.subprocess import PIPE
from random import Random

import pytest

from benchmarks.gateway import TOKEN, open_gateway
from benchmarks.payloads import USER, slash
from benchmarks.process import ROOT
from tests.clocks import until

KILLS, CHANNELS = 50, 12
FIRST = 600_000_000_000_000_000


def any_command(random):
    """Commands that write one row, several tables, or two games at once."""
    channel = FIRST + random.randrange(CHANNELS)
    name, options = random.choices(
        [("roll morale", {"tv": 4}), ("game new", {}), ("game join", {}), ("game pass", {}), ("game undo", {})],
        [10, 1, 1, 3, 1],
    )[0]
    return slash(name, channel, USER + (1 if name == "game join" else random.randrange(2)), **options)


async def keep_busy(gateway, random):
    with contextlib.suppress(ConnectionError, KeyError):
        while True:
            await (await gateway.send(any_command(random))).answer()


async def more_answers(gateway, how_many):
    """It looks now and then, so the bot may be anywhere in its work when this returns."""

    def answers():
        return sum(bool(each.messages) for each in gateway.exchanges.values())

    enough = answers() + how_many
    await until(lambda: answers() >= enough)


def check(path, exchanges):
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = {row[0] for row in database.execute("SELECT interaction_id FROM event")}
        rolls = [each for each in exchanges if each.messages and each.payload["data"]["name"] == "roll"]
        passes = [
            each for each in exchanges if each.messages and not each.private and "pass" in str(each.payload["data"])
        ]
        assert {int(each.payload["id"]) for each in rolls + passes} <= stored
        for game, seq, counter, state in database.execute(
            "SELECT id, seq, counter, state FROM game WHERE closed_at IS NULL"
        ):
            log = database.execute("SELECT seq, dice FROM event WHERE game_id = ? ORDER BY seq", (game,)).fetchall()
            assert [number for number, _dice in log] == list(range(1, seq + 1))
            assert sum(len(json.loads(dice)) for _number, dice in log) == counter
            seated = {row[0] for row in database.execute("SELECT user_id FROM player WHERE game_id = ?", (game,))}
            assert seated == {user for user in (USER, USER + 1) if str(user) in (state or "")}
    return len(rolls)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
async def test_killed_fifty_times_under_load_it_loses_no_answered_action(tmp_path):
    random, path, answered, cut_short = Random(1944), tmp_path / "sitrep.db", 0, 0
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN, "DATABASE_URL": str(path)}
    async with open_gateway() as gateway:
        command = (sys.executable, "-m", "tests.faults.forker", str(gateway.port))
        forker = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, cwd=tmp_path, env=environment)
        try:
            for _kill in range(KILLS):
                forker.stdin.write(b"\n")
                pid, players = int(await forker.stdout.readline()), []
                try:
                    await gateway.connected()
                    await gateway.ask(slash("roll morale", FIRST, tv=4))
                    players = [asyncio.create_task(keep_busy(gateway, random)) for _player in range(24)]
                    await more_answers(gateway, random.randint(1, 20))
                finally:
                    os.kill(pid, signal.SIGKILL)
                    await forker.stdout.readline()
                    for player in players:
                        player.cancel()
                gateway.forget(0)
                exchanges = list(gateway.exchanges.values())
                answered = check(path, exchanges)
                cut_short = sum(not each.messages for each in exchanges)
        finally:
            forker.stdin.close()
            await forker.wait()
    assert answered > KILLS and cut_short > KILLS, "the kills did not come under load"
