import asyncio


async def test_a_stop_waits_for_listeners_and_starts_no_more(talk):
    bot, heard = talk.club.bot, []

    async def on_news(number):
        await asyncio.sleep(0.05)
        heard.append((number, await bot.store.games.where()))

    bot.add_listener(on_news)
    bot.dispatch("news", 1)
    await bot.wind_down()
    assert heard == [(1, [])]
    bot.dispatch("news", 2)
    await asyncio.sleep(0.1)
    assert len(heard) == 1
