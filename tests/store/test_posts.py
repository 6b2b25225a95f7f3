from dataclasses import replace
from datetime import timedelta

import pytest
from alembic import command

from bot.store import Store, erasure
from bot.store.migrate import alembic_config
from bot.store.posts import SWEEP_POSTS, StoredPost
from bot.store.records import Timer
from tests.databases import open_store
from tests.store.rows import BIG, NOW, ODD

DAY = timedelta(days=1)
EARLY = StoredPost(BIG, BIG - 1, BIG - 2, {"post": {"mission": "pincer", "notes": ODD}, "threads": [BIG - 3]}, NOW)
LATE = StoredPost(1456074443980800224, 7, None, {"post": {"mission": "dust-up"}, "threads": []}, NOW + DAY)
SCHEDULED = Timer("mission-post-5", "mission-post", NOW + 2 * DAY, 7, 8, 9, {"mission": "pincer"})


async def both(store):
    return [await store.posts.get(each.id) for each in (EARLY, LATE)]


@pytest.mark.parametrize("posts", [[EARLY, LATE], []])
async def test_the_posts_that_release_2_kept_as_timers_are_carried_over(url, posts):
    old = Store(url)
    try:
        async with old.database.engine.begin() as connection:
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "0006"))
        await old.timers.set(SCHEDULED)
        for each in reversed(posts):
            key = f"mission-round-{each.id}"
            await old.timers.set(
                Timer(key, "mission-round", each.expires_at, each.guild_id, None, each.user_id, each.data)
            )
    finally:
        await old.database.close()
    async with open_store(url) as store:
        assert await both(store) == (posts or [None, None])
        sweep = [Timer(SWEEP_POSTS, SWEEP_POSTS, NOW)] if posts else []
        assert await store.timers.where() == [*sweep, SCHEDULED]


async def test_posts_are_swept_as_each_expires(store):
    for each in (EARLY, LATE):
        await store.posts.put(each)
    assert (await store.timers.get(SWEEP_POSTS)).due_at == NOW
    assert await store.posts.sweep(NOW - timedelta(seconds=1)) == NOW and await both(store) == [EARLY, LATE]
    assert await store.posts.sweep(NOW) == NOW + DAY and await both(store) == [None, LATE]
    assert await store.posts.sweep(NOW + DAY) is None and await both(store) == [None, None]


async def test_a_post_stored_during_the_last_sweep_is_swept_later(store):
    await store.posts.put(EARLY)
    claimed = await store.timers.claim(await store.timers.get(SWEEP_POSTS), NOW)
    assert await store.posts.sweep(NOW) is None
    await store.posts.put(LATE)
    await store.timers.finish(claimed, None)
    assert (await store.timers.get(SWEEP_POSTS)).due_at == LATE.expires_at


async def test_a_purge_takes_only_its_servers_posts(store):
    for each in (EARLY, LATE):
        await store.posts.put(each)
    await erasure.delete_server_settings(store.database, EARLY.guild_id)
    assert await both(store) == [None, LATE]


async def test_an_erasure_takes_a_users_posts_and_those_that_mention_them(store):
    mention = replace(LATE, id=1, data={"post": {"notes": f"Ask <@{EARLY.user_id}>"}})
    for each in (EARLY, LATE, mention):
        await store.posts.put(each)
    await erasure.delete_user_data(store.database, EARLY.user_id, [])
    assert await both(store) == [None, LATE] and await store.posts.get(mention.id) is None
