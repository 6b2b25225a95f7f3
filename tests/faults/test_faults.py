import sqlite3
from contextlib import closing

import discord
import pytest
from sqlalchemy import event

from benchmarks import payloads
from benchmarks.gateway import TOKEN, Fault
from benchmarks.payloads import USER, click, slash
from bot.ui.commands import leaves
from bot.ui.context import Context
from bot.ui.reply import PUBLIC
from bot.ui.router import Router
from tests.clocks import until

HERE = 600_000_000_000_000_001


def morale(channel=HERE, user=USER, **more):
    return slash("roll morale", channel, user, tv=4, **more)


def commits_asked(live, monkeypatch):
    """A list that grows as each action gets as far as asking to be stored."""
    asked, commit = [], live.bot.store.games.commit

    async def noted(change):
        asked.append(change)
        await commit(change)

    monkeypatch.setattr(live.bot.store.games, "commit", noted)
    return asked


async def all_at_once(live, interactions):
    exchanges = [await live.gateway.send(each) for each in interactions]
    for exchange in exchanges:
        await exchange.answer()
    return exchanges


@pytest.fixture(autouse=True)
async def no_secret_is_logged(live, caplog):
    yield
    logged = "\n".join(caplog.handler.format(record) for record in caplog.get_records("call"))
    game = await live.bot.play.channels.current(HERE)
    for secret in (TOKEN, "secret-token", *((game.seed.hex(), repr(game.seed)) if game else ())):
        assert secret not in logged


@pytest.mark.parametrize("one_user", [True, False])
async def test_twenty_clicks_on_roll_again_roll_once(live, one_user):
    message = await (await live.gateway.send(morale())).answer()
    clicks = await all_at_once(live, [click(message, "Roll again", USER + (0 if one_user else n)) for n in range(20)])
    assert sum(not each.private for each in clicks) == 1
    assert len(await live.events(HERE)) == 2


async def test_twenty_clicks_on_join_seat_one_player(live):
    message = await (await live.gateway.send(slash("game new", HERE))).answer()
    await all_at_once(live, [click(message, "Join", USER + n) for n in range(1, 21)])
    assert len(await live.events(HERE)) == len((await live.bot.play.channels.current(HERE)).players) == 2


async def test_an_interaction_delivered_twice_acts_once(live):
    twice = morale()
    first, _second = await all_at_once(live, [twice, twice])
    live.bot.router = Router()  # As after a restart.
    await live.gateway.send(twice)
    await live.gateway.ask(morale())
    assert len(await live.events(HERE)) == 2
    assert len(first.messages) == 1 and live.gateway.posts == []


async def test_a_locked_database_is_explained_and_the_game_goes_on(live, caplog):
    @event.listens_for(live.bot.store.database.writer, "begin")
    def wait_for_no_lock(connection):
        connection.connection.cursor().execute("PRAGMA busy_timeout = 0")

    await live.gateway.ask(morale())
    with closing(sqlite3.connect(live.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await live.gateway.ask(morale())
    assert refused.private and "was not saved" in refused.text and "database is locked" in caplog.text
    assert not (await live.gateway.ask(morale())).private
    assert [(each.seq, each.counter) for each in await live.events(HERE)] == [(1, 0), (2, 2)]


async def test_a_full_disk_is_explained_and_nothing_is_half_stored(live, caplog):
    pages = [1]

    @event.listens_for(live.bot.store.database.writer, "begin")
    def limit_size(connection):
        connection.connection.cursor().execute(f"PRAGMA max_page_count = {pages[0]}")

    exchanges = [await live.gateway.ask(morale(label="x" * 60)) for _roll in range(60)]
    rolled = sum(not each.private for each in exchanges)
    assert "was not saved" in exchanges[-1].text and "disk is full" in caplog.text
    pages[0] = 100_000
    assert not (await live.gateway.ask(morale())).private
    assert [each.seq for each in await live.events(HERE)] == list(range(1, rolled + 2))


@pytest.mark.parametrize("status", [429, 502])
async def test_a_passing_refusal_by_discord_is_retried_without_rolling_again(live, status):
    live.gateway.faults.append(Fault("/callback", status))
    assert "Morale" in (await live.gateway.ask(morale())).text
    assert len(await live.events(HERE)) == 1 and live.gateway.posts == []


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (401, 50027), (429, 0)])
async def test_a_roll_that_cannot_be_answered_is_posted_in_the_channel(live, caplog, status, code):
    live.gateway.faults.append(Fault("/callback", status, code, times=9))
    await live.gateway.send(morale())
    await until(lambda: live.gateway.posts)
    assert "Morale" in live.gateway.posts[0]["embeds"][0]["title"] and f"code {code}" in caplog.text
    assert len(await live.events(HERE)) == 1


async def test_a_private_reply_never_falls_back_to_the_channel(live, caplog):
    live.gateway.faults.append(Fault("/callback", 404, 10062))
    await live.gateway.send(slash("help", HERE))
    await until(lambda: "code 10062" in caplog.text)
    await live.gateway.ask(morale())
    assert live.gateway.posts == []


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003)], ids=["no permission", "deleted channel"])
async def test_a_roll_whose_reply_was_lost_is_in_the_log_and_is_not_rolled_again(live, caplog, status, code):
    live.gateway.faults += [Fault("/callback", 404, 10062), Fault("POST /channels", status, code)]
    await live.gateway.send(morale(label="Sgt Puig"))
    await until(lambda: f"code {code}" in caplog.text)
    assert "Sgt Puig" in (await live.gateway.ask(slash("game log", HERE))).text
    assert len(await live.events(HERE)) == 1


async def test_a_reply_is_sent_anew_when_its_message_was_deleted(live, caplog):
    page = await (await live.gateway.send(slash("help", HERE))).answer()
    live.gateway.faults.append(Fault("/callback", 404, 10008))
    assert "Em sé les regles" in (await live.gateway.ask(click(page, "Català"))).text
    assert "code 10008" in caplog.text


async def test_a_dropped_gateway_is_resumed(live):
    await live.gateway.ask(morale())
    await live.gateway.drop()
    await live.gateway.connected()
    await live.gateway.ask(morale())
    assert (live.gateway.resumes, len(live.gateway.identifies), len(await live.events(HERE))) == (1, 1, 2)


async def test_slow_work_is_acknowledged_first_and_answered_later(live, monkeypatch):
    monkeypatch.setattr("bot.ui.reply.DEFER_AFTER", 0.01)
    async with live.bot.store.database.transaction():
        exchange = await live.gateway.send(morale())
        await until(lambda: exchange.acknowledged_at)
        assert exchange.messages == []
    assert "Morale" in (await exchange.answer())["embeds"][0]["title"]


@pytest.fixture
def deferrals(monkeypatch):
    """Whether each deferral was private. Every handler is slow."""
    made, defer = [], discord.InteractionResponse.defer

    async def noted(response, *, ephemeral, thinking):
        await defer(response, ephemeral=ephemeral, thinking=thinking)
        made.append(ephemeral)

    async def slowly(ctx, load=Context.load_settings):
        before = len(made)
        await until(lambda: len(made) > before)
        await load(ctx)

    monkeypatch.setattr("bot.ui.reply.DEFER_AFTER", 0.01)
    monkeypatch.setattr(discord.InteractionResponse, "defer", noted)
    monkeypatch.setattr(Context, "load_settings", slowly)
    return made


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("map move", {"piece": "Hans", "to": "H5", "try": True}),
        ("mission seal", {"text": "Tigers: 3 tanks"}),
        ("league list", {"text": "Tigers: 3 tanks"}),
        ("solo deploy", {"card": "Sniper"}),
        ("odds morale", {"tv": 4}),
    ],
)
async def test_a_slow_command_waits_in_private(live, deferrals, name, options):
    await (await live.gateway.send(slash(name, HERE, **options))).answer()
    assert deferrals == [True]


async def test_a_public_answer_after_a_private_wait_says_whose_it_is(live, deferrals):
    exchange = await live.gateway.send(slash("game new", HERE))
    await until(lambda: len(exchange.messages) == 2)
    card, name = exchange.messages[1], exchange.payload["member"]["user"]["username"]
    assert deferrals == [True] and not card["flags"] & 64 and card["embeds"][0]["footer"]["text"].endswith(name)


async def test_only_rolls_wait_in_public(live, deferrals):
    await live.gateway.ask(slash("roll dice", HERE, expression="2d6"))
    assert deferrals == [False]
    assert {each.qualified_name.split()[0] for each in leaves(live.bot.tree) if each.extras[PUBLIC]} == {"roll"}


async def test_past_capacity_it_says_that_it_is_busy_and_loses_nothing(live, monkeypatch):
    monkeypatch.setattr("bot.ui.router.MAX_PENDING", 5)
    async with live.bot.store.database.transaction():
        exchanges = [await live.gateway.send(morale(HERE + n)) for n in range(12)]
        await until(lambda: sum(bool(each.messages) for each in exchanges) == 7)
    for n, exchange in enumerate(exchanges):
        await exchange.answer()
        assert ("busy" in exchange.text, len(await live.events(HERE + n))) == ((False, 1) if n < 5 else (True, 0))


async def test_a_flood_waits_in_its_own_channel(live, monkeypatch):
    asked = commits_asked(live, monkeypatch)
    async with live.bot.store.database.transaction():
        flood = [await live.gateway.send(morale()) for _command in range(200)]
        other = await live.gateway.send(morale(HERE + 1, USER + 1))
        await until(lambda: len(asked) >= 2)  # One for each channel.
    for exchange in (*flood, other):
        await exchange.answer()
    rolled = [each for each in flood if not each.private]
    assert not other.private and other.answered_at < max(each.answered_at for each in rolled)
    assert len(await live.events(HERE)) == len(rolled) < 200


async def test_a_command_that_this_version_lacks_is_explained(live):
    said = await live.gateway.ask(payloads.slash("roll nothing", HERE))
    assert said.private and "Restart Discord" in said.text


async def test_each_answer_of_a_burst_is_delivered_once(live):
    for _round in range(3):
        exchanges = await all_at_once(live, [morale(HERE + n, label="Núñez") for n in range(5)])
        assert all(len(each.messages) == 1 and "Núñez" in each.text for each in exchanges)
        await until(lambda: not live.bot.router.pending)


async def test_a_deferral_that_only_seemed_to_fail_still_gets_its_answer(live, monkeypatch, caplog):
    monkeypatch.setattr("bot.ui.reply.DEFER_AFTER", 0.01)
    live.gateway.faults.append(Fault("/callback", 400))
    async with live.bot.store.database.transaction():
        exchange = await live.gateway.send(morale())
        await until(lambda: "Could not acknowledge" in caplog.text)
        exchange.acknowledged_at = exchange.sent_at
    assert "Morale" in (await exchange.answer())["embeds"][0]["title"]


async def test_a_burst_past_capacity_is_refused_in_the_users_language(live, monkeypatch):
    await live.gateway.ask(slash("settings language", HERE, language="ca", scope="me"))
    await until(lambda: not live.bot.router.pending)
    monkeypatch.setattr("bot.ui.router.MAX_PENDING", 5)
    async with live.bot.store.database.transaction():
        exchanges = [await live.gateway.send(morale(HERE + n)) for n in range(30)]
        await live.gateway.send(exchanges[0].payload)
        await until(lambda: sum(bool(each.messages) for each in exchanges) == 25)
    for n, exchange in enumerate(exchanges):
        await exchange.answer()
        assert ("saturat" in exchange.text, len(await live.events(HERE + n))) == ((False, 1) if n < 5 else (True, 0))
