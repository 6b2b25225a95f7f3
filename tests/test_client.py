import asyncio

from tests.clocks import let_tasks_run, until


async def test_a_stop_waits_for_listeners_and_starts_no_more(talk, monkeypatch):
    bot, started, heard, go_on = talk.club.bot, [], [], asyncio.Event()
    close, heard_at_closing = bot.store.database.close, []

    async def on_news(number):
        started.append(number)
        await go_on.wait()
        heard.append((number, await bot.store.games.where()))

    async def closing():
        heard_at_closing.extend(heard)
        await close()

    monkeypatch.setattr(bot.store.database, "close", closing)
    bot.add_listener(on_news)
    bot.dispatch("news", 1)
    stopping = asyncio.create_task(bot.wind_down())
    await until(lambda: not bot.router.accepting)
    go_on.set()
    await stopping
    assert heard == heard_at_closing == [(1, [])]
    bot.dispatch("news", 2)
    await let_tasks_run()
    assert started == [1] and len(heard) == 1
