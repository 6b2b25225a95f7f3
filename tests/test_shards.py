"""Two processes of the real `sitrep run`, on one PostgreSQL database and the loopback gateway."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import timedelta

from benchmarks import payloads
from benchmarks.gateway import open_gateway
from benchmarks.process import run_bot
from bot.store.tables import TIMERS
from tests.clocks import UNHURRIED, until
from tests.databases import empty_database, open_store

GUILDS = [200_000_000_000 << 22, 200_000_000_001 << 22]
"""One on each shard."""
TABLES, NOTICES = (10, 11), (20, 21)
RIVAL = payloads.USER + 1


@asynccontextmanager
async def processes(gateway, folder, url, shards):
    """Started all at once. They must stop cleanly, having logged no trouble."""
    async with AsyncExitStack() as stack:
        bots, logins = [], len(gateway.identifies) + len(shards)
        for number, shard in enumerate(shards):
            (home := folder / str(number)).mkdir(exist_ok=True)
            settings = {"DATABASE_URL": url, "SHARD_COUNT": "2", "SHARD_IDS": str(shard)}
            bots.append(await stack.enter_async_context(run_bot(gateway, home, UNHURRIED, shard=None, **settings)))

        def ready():
            assert all(bot.process.returncode is None for bot in bots), [bot.output for bot in bots]
            return all("Ready as" in bot.output for bot in bots)

        await until(ready)
        yield
        for bot in bots:
            bot.process.terminate()
        for bot in bots:
            assert await bot.process.wait() == 0
            assert "WARNING" not in bot.output and "ERROR" not in bot.output, bot.output
        assert len(gateway.identifies) == logins


async def test_each_shard_serves_its_servers_and_what_is_due_goes_out_once(tmp_path):
    async with empty_database("postgresql", tmp_path) as url, open_gateway(GUILDS) as gateway:
        async with processes(gateway, tmp_path, url, [0, 1]):
            for guild, table, notices in zip(GUILDS, TABLES, NOTICES, strict=True):
                rolls = [payloads.slash("roll morale", table, guild_id=guild, tv=4) for _roll in range(10)]
                assert all("Morale" in each.text for each in await asyncio.gather(*map(gateway.ask, rolls)))
                setup = payloads.slash("mission setup", table, guild_id=guild, mission="1", opponent=(6, str(RIVAL)))
                rival = {"users": payloads.user(RIVAL), "members": payloads.member(RIVAL)}
                setup["data"]["resolved"] = {kind: {str(RIVAL): data} for kind, data in rival.items()}
                await gateway.ask(setup)
                post = {"mission": "1", "when": "in 1 day", "timezone": "UTC"}
                await gateway.ask(payloads.slash("mission post", notices, guild_id=guild, **post))
        assert sorted(identity["shard"] for identity in gateway.identifies) == [[0, 2], [1, 2]]
        assert sum(request.startswith("PUT") for request in gateway.requests) == 1
        assert gateway.posts == []

        async with open_store(url) as store:
            timers = await store.timers.where()
            now = await store.games.last_updated()  # By the processes' own clock.
            assert sorted(timer.channel_id for timer in timers) == [*TABLES, *NOTICES]
            for timer in timers:
                waited = {"since": (now - timedelta(days=3)).isoformat()} if "since" in timer.data else {}
                await store.timers.set(replace(timer, due_at=now, data={**timer.data, **waited}))

            async def finished(guilds):
                left = TIMERS.c.guild_id.in_(guilds), (TIMERS.c.due_at <= now) | (TIMERS.c.attempts > 0)

                async def none_left():
                    return not await store.timers.where(*left)

                await until(none_left)

            async with processes(gateway, tmp_path, url, [1]):
                await finished(GUILDS[1:])
            assert Counter(int(post["channel_id"]) for post in gateway.posts) == {TABLES[1]: 1, NOTICES[1]: 1}

            # Shard 0 twice, as when a new process starts before the old one has stopped.
            async with processes(gateway, tmp_path, url, [0, 0, 1]):
                await finished(GUILDS)
            assert Counter(int(post["channel_id"]) for post in gateway.posts) == dict.fromkeys(TABLES + NOTICES, 1)
