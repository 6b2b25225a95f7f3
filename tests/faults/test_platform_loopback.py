"""Discord's own rules, as the loopback gateway keeps them."""

from benchmarks import payloads
from benchmarks.gateway import Fault
from benchmarks.payloads import GUILD, USER, as_users_app, click, slash
from bot.sync import sync_commands
from tests.clocks import until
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
