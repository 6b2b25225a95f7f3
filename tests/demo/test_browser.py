import asyncio
import socket
from datetime import timedelta
from types import SimpleNamespace

import aiohttp
import pytest

from bot.demo import browser
from bot.demo.chat import Chat
from bot.demo.club import open_club
from bot.errors import StartupError
from bot.store.records import Timer
from bot.ui import scheduler
from tests.clocks import in_the_end


async def test_the_demo_opens_the_browser_on_its_page(tmp_path, monkeypatch, capsys):
    loop, opened = asyncio.get_running_loop(), asyncio.Future()
    monkeypatch.setattr("webbrowser.open", lambda url: loop.call_soon_threadsafe(opened.set_result, url))
    demo = asyncio.create_task(browser.run_demo(str(tmp_path / "demo.db")))
    await asyncio.wait([demo, opened], return_when=asyncio.FIRST_COMPLETED)
    url = opened.result()
    assert url.startswith("http://127.0.0.1:") and url in capsys.readouterr().out
    async with aiohttp.ClientSession() as session, session.get(url) as page:
        assert "Viewing as" in await page.text()
    demo.cancel()
    with pytest.raises(asyncio.CancelledError):
        await demo
    assert not (tmp_path / "demo.db-wal").exists()


async def test_the_welcome_names_only_commands_that_exist(talk):
    commands = {f"/{command.qualified_name}" for command in talk.club.bot.tree.walk_commands()}
    named = set(browser.WELCOME.split("`")[1::2]) - {"/"}
    assert "/roll morale" in named and named <= commands


async def test_each_start_rolls_anew(tmp_path):
    for _start in range(2):
        async with open_club(str(tmp_path / "demo.db")) as club:
            await browser.prepare(club)
            await Chat(club).enter("/roll morale tv:4")
            game = await club.bot.play.channels.current(club.channel("table-1").id)
            events = await club.bot.store.games.events(game.id)
    assert len({event.interaction_id for event in events}) == 2


async def test_what_falls_due_appears_on_the_page(talk, monkeypatch):
    announced, due = asyncio.Event(), talk.now + timedelta(hours=1)

    async def announce(bot, timer):
        await bot.get_partial_messageable(timer.channel_id).send("Time is up")
        announced.set()

    monkeypatch.setitem(scheduler._HANDLERS, "announce", announce)
    monkeypatch.setattr(browser, "datetime", SimpleNamespace(now=lambda _zone: due + timedelta(seconds=1)))
    monkeypatch.setattr(browser, "asyncio", SimpleNamespace(sleep=lambda _seconds: in_the_end(announced.wait())))
    await talk.club.bot.store.timers.set(Timer("once", "announce", due, channel_id=talk.channel.id))
    async with browser.open_page(talk.club) as page:
        await browser.keep_time(talk.club, page)
        assert "Time is up" in str((await page.snapshot())["messages"])


async def test_a_taken_port_is_one_line(talk):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(StartupError, match="is taken"):
        async with browser.open_page(talk.club, port=taken.getsockname()[1]):
            pass


async def test_a_pasted_command_is_run_once_for_whoever_sent_it(talk):
    ben, done = talk.club.member("ben"), set()
    async with browser.open_page(talk.club) as page:
        for line in ("hello", "/roll morale tv:4", "/roll morale tv:four"):
            await ben.send(talk.channel, line)
            await browser.run_pasted(talk.club, page, done)
    assert [event.user_id for event in await talk.events()] == [ben.id]
    assert "tv takes a value of type integer" in talk.news()[-1].text


async def test_a_tables_thread_opens_from_the_page(talk):
    await talk("as organiser", "/mission post mission:1", "as dana", "click Start a table")
    async with browser.open_page(talk.club) as page, aiohttp.ClientSession() as session:
        assert [viewer.name for viewer in page.viewers] == ["ana", "ben", "carl", "dana", "organiser"]
        address, secret = page.url.split("#")

        async def listed(opening=""):
            async with session.get(f"{address}?channels={opening}", headers={"X-Simcord-Capability": secret}) as reply:
                return await reply.json()

        (thread,) = [each for each in await listed() if each["name"].endswith("dana")]
        async with session.get(f"{address}?channels={thread['id']}") as stranger:
            assert stranger.status == 401
        assert {**thread, "open": True} in await listed(thread["id"])
        assert (await page.snapshot())["channelId"] == thread["id"]
