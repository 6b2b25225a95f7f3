"""One member's heavy work beside other people's play, through the real client on loopback."""

import asyncio
import gc
import io
from contextlib import asynccontextmanager

from benchmarks import uploads
from benchmarks.payloads import USER, slash
from bot.ui.heavy import QUEUE
from tests.clocks import let_tasks_run, until
from tests.faults.test_faults import HERE, commits_asked, morale

RIVAL = USER + 1


@asynccontextmanager
async def jobs_of(user, how_many):
    """Have this many of a user's jobs in the queue."""
    over = asyncio.Event()

    async def job():
        async with QUEUE.turn(user):
            await over.wait()

    jobs = asyncio.gather(*(job() for _each in range(how_many)))
    await let_tasks_run()
    try:
        yield
    finally:
        over.set()
        await jobs


async def skirmish(live):
    await live.gateway.ask(slash("game new", HERE))
    await live.gateway.ask(slash("game join", HERE, RIVAL))


async def test_waiting_jobs_download_nothing_and_hold_up_no_roll(live):
    await skirmish(live)
    file = live.gateway.upload("squad.csv", uploads.SQUAD)
    async with jobs_of(USER, 1):
        imports = [await live.gateway.send(slash("squad import", HERE, file=file)) for _each in range(9)]
        await until(lambda: sum("still working" in each.text for each in imports) == 5)
        # Four jobs wait, which is every handler that the router runs for one user.
        assert "Morale" in (await live.gateway.ask(morale())).text
        await until(lambda: not live.bot.store.database.reader.pool.checkedout())
        assert live.gateway.downloads == 0
    for each in imports:
        await each.answer()
    assert live.gateway.downloads == 4


async def test_with_a_full_queue_a_card_comes_at_once_without_its_picture(live):
    async with jobs_of(USER, 5):
        said = await live.gateway.ask(slash("mission brief", HERE, mission="1"))
        other = await live.gateway.ask(slash("mission brief", HERE, RIVAL, mission="1"))
    assert "left the picture out" in said.text and said.messages[0]["embeds"] and not said.files
    assert other.files


async def test_a_hand_over_gets_its_picture_and_ping_though_the_queue_filled_meanwhile(live):
    await skirmish(live)
    photo = live.gateway.upload("table.jpg", uploads.picture("JPEG", (80, 60)))
    async with live.bot.store.database.transaction():
        passing = await live.gateway.send(slash("game pass", HERE, photo=photo))
        await until(lambda: live.gateway.downloads and not len(QUEUE))
        filled = jobs_of(USER, 5)
        await filled.__aenter__()
    try:
        await until(lambda: len(QUEUE) == 6)
    finally:
        await filled.__aexit__(None, None, None)
    await until(lambda: passing.pings)
    assert passing.pings == [RIVAL] and passing.files


async def test_a_users_share_covers_all_channels(live, monkeypatch):
    asked = commits_asked(live, monkeypatch)
    async with live.bot.store.database.transaction():
        flood = [await live.gateway.send(morale(HERE + n)) for n in range(130)]
        await until(lambda: sum("busy" in each.text for each in flood) == 30)
        other = await live.gateway.send(morale(HERE - 1, RIVAL))
        await until(lambda: live.bot.router.pending == 101 and len(asked) >= 5)  # The flood's four, and the rival's.
    for each in (*flood, other):
        await each.answer()
    assert "Morale" in other.text and other.answered_at < flood[20].answered_at


async def test_a_download_that_stalls_gives_up_its_turn(live, monkeypatch):
    await skirmish(live)
    monkeypatch.setattr("bot.ui.context.DOWNLOAD_SECONDS", 0)
    said = await live.gateway.ask(slash("squad import", HERE, file=live.gateway.upload("squad.csv", uploads.SQUAD)))
    assert said.private and "Attach it again" in said.text and not len(QUEUE)


async def test_a_picture_that_was_sent_is_freed_without_a_collection(live):
    gc.disable()
    try:
        exchange = await live.gateway.ask(slash("solo new", HERE, mode="board"))
        await until(lambda: not live.bot.router.pending)
        held = [each.getvalue() for each in gc.get_objects() if type(each) is io.BytesIO and not each.closed]
    finally:
        gc.enable()
    (picture,) = exchange.files.values()
    assert held.count(picture) == 0
