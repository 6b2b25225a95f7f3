import asyncio
import socket
from contextlib import asynccontextmanager
from datetime import timedelta
from types import SimpleNamespace

import aiohttp
import pytest

from bot.demo import browser, internals
from bot.demo.chat import Chat
from bot.demo.club import open_club
from bot.errors import StartupError
from bot.store.records import Timer
from bot.ui import scheduler
from tests.clocks import in_the_end, let_tasks_run


class Tab:
    """What a browser's tab sends to the page's server."""

    def __init__(self, page, session, context):
        self.page, self.session, self._sent = page, session, 0
        session.headers["X-Simcord-Context"] = context

    async def state(self):
        async with self.session.get("/api/state") as reply:
            return await reply.json()

    async def messages(self):
        state = await self.state()
        return [state["messages"][each] for each in state["timeline"]]

    async def until_it_shows(self, text):
        while text not in str(await self.messages()):
            await let_tasks_run()

    async def send(self, line, revision=None):
        state, self._sent = await self.state(), self._sent + 1
        action = {
            **{"protocol_version": 3, "sequence": self._sent, "request_id": str(self._sent)},
            **{"generation": state["context"]["generation"], "bot_generation": state["botGeneration"]},
            **{"published_revision": revision or state["publishedRevision"], "kind": "send_message", "content": line},
        }
        async with self.session.post("/api/action", json=action) as reply:
            return await reply.json()


@asynccontextmanager
async def open_tab(talk, viewer="ana"):
    async with browser.open_page(talk.club, viewer=viewer) as page:
        address, secret = page.url.split("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": secret}) as session:
            async with session.post("/api/pages", json={}) as reply:
                context = (await reply.json())["context"]["id"]
            yield Tab(page, session, context)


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
    assert "/play" in named and named <= commands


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
    await talk.club.bot.store.timers.set(Timer("once", "announce", due, channel_id=talk.channel.id))
    async with open_tab(talk) as tab:
        await browser.keep_time(talk.club)
        await in_the_end(announced.wait())
        await in_the_end(tab.until_it_shows("Time is up"))


async def test_a_taken_port_is_one_line(talk):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(StartupError, match="is taken"):
        async with browser.open_page(talk.club, port=taken.getsockname()[1]):
            pass


async def test_the_demo_opens_on_play_for_every_viewer(talk):
    await browser.welcome(talk.club)
    for viewer in ("ana", "organiser"):
        async with open_tab(talk, viewer) as tab:
            assert "Skirmish against the bot" in str((await tab.messages())[-1])


async def test_a_typed_line_is_run_for_whoever_sent_it_and_is_never_public_chat(talk):
    ben = talk.club.member("ben")
    await talk("/league new name:Winter")
    async with open_tab(talk, "ben") as tab:
        for line in ("hello", "/roll morale tv:4", "/league list text:HQ: 2 Tigers; First: 3 Panthers"):
            assert (await tab.send(line))["settlement"] == "settled"
        assert (await tab.send("/league list txt:Tigers"))["settlement"] == "failed"
        assert "The names are: text" in str((await tab.messages())[-1])
    assert [event.user_id for event in await talk.events()] == [ben.id]
    seen = talk.news()
    assert any("Your list is sealed" in each.text for each in seen) and seen[-1].private
    assert [each.text for each in seen if each.source.author_id == ben.id] == ["hello"]


async def test_a_typed_line_opens_its_form(talk):
    async with open_tab(talk) as tab:
        await tab.send("/mission create based_on:5")
        assert (await tab.state())["modal"]


async def test_a_command_that_meets_a_post_still_goes_through(talk, monkeypatch):
    async with open_tab(talk) as tab:
        redrawing, refresh = asyncio.Event(), tab.page.refresh

        async def slow_refresh():
            redrawing.set()
            for _time in range(20):
                await refresh()

        monkeypatch.setattr(tab.page, "refresh", slow_refresh)
        before = (await tab.state())["publishedRevision"]
        await talk.club.bot.get_partial_messageable(talk.channel.id).send("Time is up")
        await in_the_end(redrawing.wait())
        assert (await tab.send("/roll morale tv:4", revision=before))["settlement"] == "settled"
    assert len(await talk.events()) == 1


async def test_each_mend_finds_its_place_in_the_pages_scripts(talk):
    async with open_tab(talk) as tab:
        for path, mends in internals.SCRIPT_MENDS.items():
            async with tab.session.get(path) as reply:
                script = await reply.text()
            assert all(script.count(new) == 1 for _old, new in mends), path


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
