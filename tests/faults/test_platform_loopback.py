"""Discord's own rules, as the loopback gateway keeps them."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

import discord

from benchmarks import payloads
from benchmarks.gateway import Fault
from benchmarks.payloads import GUILD, USER, as_users_app, click, slash
from bot.play.user_export import UserExport
from bot.present.card import Card, Picture
from bot.store.records import Timer
from bot.sync import sync_commands
from bot.ui import ids, scheduler
from bot.ui.controls import ACTIONS, action
from bot.ui.threads import bare_thread, renew
from tests.clocks import in_the_end, until
from tests.faults.test_faults import HERE, morale

RIVAL = USER + 1


def claims(gateway):
    return {(tuple(each["integration_types"]), tuple(each["contexts"])) for each in gateway.commands}


async def test_commands_claim_only_the_installation_types_that_the_application_has(live):
    assert claims(live.gateway) == {((0,), (0, 1))} and not live.bot.sync_failure
    live.gateway.application = payloads.application(user_install=True)
    live.bot._application = await live.bot.application_info()
    assert await sync_commands(live.bot)
    assert claims(live.gateway) == {((0, 1), (0, 1, 2))}
    live.gateway.application, live.gateway.commands = payloads.application(), []
    await sync_commands(live.bot)
    assert "integration_types" in live.bot.sync_failure


async def test_a_slow_hand_over_pings(live, monkeypatch):
    started = await (await live.gateway.send(slash("game new", HERE))).answer()
    assert (await live.gateway.ask(click(started, "Join", RIVAL))).pings == [USER]
    await until(lambda: not live.bot.router.pending)
    monkeypatch.setattr("bot.ui.reply.DEFER_AFTER", 0.01)
    async with live.bot.store.database.transaction():
        exchange = await live.gateway.send(slash("game pass", HERE))
        await until(lambda: exchange.acknowledged_at)
    await until(lambda: not live.bot.router.pending)
    assert exchange.pings == [RIVAL]


async def test_a_users_app_answers_and_never_tries_to_post(live, caplog):
    assert "Morale" in (await live.gateway.ask(as_users_app(morale(), group_chat=True))).text
    live.gateway.faults.append(Fault("/callback", 404, 10062))
    await live.gateway.send(as_users_app(morale(HERE + 1)))
    await until(lambda: "code 10062" in caplog.text and not live.bot.router.pending)
    assert not [request for request in live.gateway.requests if "/channels/" in request]


async def test_a_click_in_an_archived_thread_gets_a_new_message(live, caplog):
    page = await (await live.gateway.send(slash("help", HERE))).answer()
    thread = live.gateway.threads[str(HERE)] = payloads.thread(HERE, HERE + 1, GUILD)
    thread["thread_metadata"]["archived"] = True
    assert "Em sé les regles" in (await live.gateway.ask(click(page, "Català"))).text
    assert "code 50083" in caplog.text


async def test_an_entry_point_command_survives_the_sync(live):
    launch = {"id": "5", "name": "play", "type": 4, "handler": 2, "integration_types": [0], "contexts": [0]}
    live.gateway.commands = [launch]
    assert await sync_commands(live.bot) and not live.bot.sync_failure
    assert [each["handler"] for each in live.gateway.commands if each["type"] == 4] == [2]
    slash_ids = {int(each["id"]) for each in live.gateway.commands if each["type"] == 1}
    assert set(live.bot.command_ids.values()) == slash_ids


async def test_on_a_slow_line_a_picture_arrives_as_a_reply_and_as_an_edit(live, monkeypatch, caplog):
    async def large(_draw):
        return bytes(3 * live.gateway.uplink + 1)

    monkeypatch.setattr("bot.ui.message.painted", large)
    shown = await live.gateway.ask(slash("map new", HERE))
    await live.gateway.ask(slash("map place", HERE, piece="Hans", at="C3"))
    panel = await live.gateway.ask(click((await live.gateway.ask(slash("map show", HERE))).messages[0], "Move"))
    assert shown.files and shown.messages[0]["embeds"][0]["image"]["description"]
    assert panel.private and "Could not" not in caplog.text

    @action("test.redraw", bound_to="none")
    async def redraw(ctx):
        await ctx.update(lambda: Card(picture=Picture("map.png", "A map", bytes)), private=False)

    button = {"label": "Redraw", "type": 2, "style": 2, "custom_id": ids.encode("test.redraw", (), None)}
    try:
        message = payloads.message(HERE, {"components": [{"type": 1, "components": [button]}]})
        assert list((await live.gateway.ask(click(message, "Redraw"))).files) == ["map.png"]
    finally:
        del ACTIONS["test.redraw"]
    assert "Could not" not in caplog.text


async def text_channel(live, channel_id):
    await live.gateway.dispatch("CHANNEL_CREATE", payloads.channel(channel_id, GUILD))
    await until(lambda: live.bot.get_channel(channel_id))
    return live.bot.get_channel(channel_id)


async def test_a_thread_made_behind_a_502_gets_no_twin(live, monkeypatch):
    async def never(seconds):
        if seconds:
            await asyncio.Future()

    # The library's pause before it tries again outlasts any load on this machine.
    monkeypatch.setattr(discord.http, "asyncio", SimpleNamespace(**{**vars(asyncio), "sleep": never}))
    home = await text_channel(live, HERE)
    earlier = await bare_thread(home, "Table 1")
    live.gateway.faults.append(Fault("POST .*/threads", 502, after_working=True))
    thread = await in_the_end(bare_thread(home, "Table 1"))
    assert list(live.gateway.threads) == [str(earlier.id), str(thread.id)]


async def test_a_long_wait_for_a_thread_holds_up_only_its_own_channels_timers(live, monkeypatch):
    home, done = await text_channel(live, HERE), []

    async def work(_bot, timer):
        if timer.key == "round":
            await bare_thread(home, "Table 1")
        done.append(timer.key)

    monkeypatch.setitem(scheduler._HANDLERS, "work", work)
    monkeypatch.setattr(scheduler, "HEAD_START_SECONDS", 0.01)
    live.gateway.may_make_threads.clear()
    due = {
        "round": (GUILD, HERE),
        "standings": (GUILD, HERE),
        "reminder": (GUILD, HERE + 1),
        "elsewhere": (GUILD + 1, 7),
    }
    for second, (key, where) in enumerate(due.items()):
        await live.bot.store.timers.set(Timer(key, "work", datetime(2020, 1, 1, 0, 0, second, tzinfo=UTC), *where))
    await until(lambda: len(done) == 2)
    live.gateway.may_make_threads.set()
    await until(lambda: len(done) == 4)
    assert (set(done[:2]), done[2:]) == ({"reminder", "elsewhere"}, ["round", "standings"])


async def test_a_members_thread_is_reopened_without_changing_it(live):
    thread = live.gateway.threads[str(HERE)] = {**payloads.thread(HERE, HERE + 1, GUILD), "owner_id": str(USER)}
    thread["thread_metadata"]["archived"] = True
    await text_channel(live, HERE + 1)
    timer = Timer(
        "open",
        "keep-thread-open",
        datetime(2020, 1, 1, tzinfo=UTC),
        GUILD,
        HERE,
        data={"until": "9999-01-01T00:00+00:00"},
    )
    assert await renew(live.bot, timer)
    assert (thread["thread_metadata"]["archived"], thread["thread_metadata"]["auto_archive_duration"]) == (False, 10080)


async def test_as_a_users_app_a_long_export_comes_whole_a_few_messages_at_a_time(live, monkeypatch, caplog):
    async def twelve(_play, _actor):
        for number in range(1, 13):
            yield UserExport([b"{}"], [], number)

    monkeypatch.setattr("cogs.privacy.instalments", twelve)
    last, files = (await live.gateway.ask(as_users_app(slash("privacy", HERE)))).messages[-1], []
    while last["components"]:
        exchange = await live.gateway.ask(as_users_app(click(last, last["components"][0]["components"][0]["label"])))
        await until(lambda: not live.bot.router.pending)
        last, files = exchange.messages[-1], [*files, *exchange.files]
    assert files == ["sitrep-my-data.json", *(f"sitrep-my-data-{n}.json" for n in range(2, 13))]
    assert "40094" not in caplog.text
