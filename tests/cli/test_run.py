"""The real `sitrep run`, in a process of its own, on the loopback gateway."""

import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from benchmarks import payloads
from benchmarks.gateway import TOKEN, Fault, open_gateway
from benchmarks.process import run_bot
from bot.errors import PERMANENT, TEMPORARY
from tests.clocks import UNHURRIED, in_the_end, until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
async def gateway():
    async with open_gateway() as opened:
        yield opened


async def ending(bot):
    return await in_the_end(bot.process.wait())


async def one_line(gateway, folder, **settings):
    async with run_bot(gateway, folder, UNHURRIED, shard=None, **settings) as bot:
        code = await ending(bot)
    (line,) = bot.output.splitlines()
    return code, line


@posix
async def test_it_starts_answers_stops_and_starts_again(gateway, tmp_path):
    (tmp_path / ".env.txt").write_text(f'DISCORD_TOKEN="{TOKEN}"\r\nLOG_LEVEL=debug\r\n', "utf-16", newline="")
    for stop in (signal.SIGTERM, signal.SIGINT):
        async with run_bot(gateway, tmp_path, UNHURRIED, DISCORD_TOKEN="", DATABASE_URL="") as bot:
            assert "Morale" in (await gateway.ask(payloads.slash("roll morale", 1, tv=4))).text
            bot.process.send_signal(stop)
            assert await ending(bot) == 0
        assert (
            f"client_id={payloads.APPLICATION}&scope=bot+applications.commands&permissions=309237763072" in bot.output
        )
        for unwanted in (TOKEN, "secret-token", "WARNING", "ERROR", "Traceback", "Unclosed"):
            assert unwanted not in bot.output
        assert not (tmp_path / "sitrep.db-wal").exists()
    assert [identity["intents"] for identity in gateway.identifies] == [1, 1]
    assert sum(request.startswith("PUT") for request in gateway.requests) == 1
    with closing(sqlite3.connect(tmp_path / "sitrep.db")) as database:
        assert database.execute("SELECT count(*) FROM event").fetchone() == (2,)


async def test_a_rejected_token_is_tried_once(gateway, tmp_path):
    code, line = await one_line(gateway, tmp_path, DISCORD_TOKEN="not.the.right.one")
    assert (code, gateway.requests) == (PERMANENT, ["GET /users/@me"])
    assert "rejected DISCORD_TOKEN" in line and "right.one" not in line


async def test_the_database_is_checked_before_logging_in(gateway, tmp_path):
    (tmp_path / "sitrep.db").write_bytes(b"not a database" * 100)
    code, line = await one_line(gateway, tmp_path)
    assert (code, gateway.requests) == (PERMANENT, [])
    assert "damaged" in line


async def test_an_unreachable_discord_is_worth_another_try(tmp_path):
    async with open_gateway() as gone:
        pass
    code, line = await one_line(gone, tmp_path)
    assert code == TEMPORARY
    assert line.startswith("Cannot reach Discord")


async def test_it_outlives_a_failed_sync_and_a_second_start_but_not_a_reset_token(gateway, tmp_path):
    gateway.faults.append(Fault("PUT .*commands", 403))
    async with run_bot(gateway, tmp_path, UNHURRIED) as bot:
        code, line = await one_line(gateway, tmp_path)
        assert code == TEMPORARY and "already running" in line
        assert "Morale" in (await gateway.ask(payloads.slash("roll morale", 1, tv=4))).text
        await gateway._shards[0].close(code=4004)
        assert await ending(bot) == PERMANENT
    assert "players have no commands" in bot.output and "Ready" not in bot.output
    assert "rejected DISCORD_TOKEN" in bot.output and "Traceback" not in bot.output
    assert len(gateway.identifies) == 1


@posix
async def test_it_waits_rather_than_use_up_the_days_logins(gateway, tmp_path, monkeypatch):
    usual = gateway._rest

    def nearly_spent(method, parts, body):
        response = usual(method, parts, body)
        spent = b'"remaining": 7, "reset_after": 7200000'
        response.body = response.body.replace(b'"remaining": 1000, "reset_after": 0', spent)
        return response

    monkeypatch.setattr(gateway, "_rest", nearly_spent)
    async with run_bot(gateway, tmp_path, UNHURRIED, shard=None) as bot:
        await until(lambda: "Only 7 logins are left today: waiting 120 minutes" in bot.output)
        bot.process.terminate()
        assert await ending(bot) == 0
    assert gateway.identifies == []
