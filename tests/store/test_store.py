"""SQLite and PostgreSQL must behave alike."""

import asyncio
from dataclasses import replace
from datetime import timedelta, timezone

import pytest
from sqlalchemy import delete

from bot.store.database import Conflict
from bot.store.games import Change
from bot.store.records import Timer
from bot.store.tables import EVENTS, GAMES
from bot.store.timers import of_shards
from tests.databases import open_store
from tests.store.rows import BIG, NOW, ODD, event, fill, game, step


async def test_a_commit_comes_back_as_it_went_in(store):
    await store.games.commit(Change(created=[game("a", BIG)]))
    await store.games.commit(step("a", 1, "click", label=f"{ODD}\0"))
    assert dict(await store.games.open_in(BIG)) == {**game("a", BIG), "seq": 1, "request": None, "claim": None}
    assert await store.games.applied("click") == ("a", event(1, label=f"{ODD}\0"))
    assert await store.games.open_in(5) is None


async def test_a_conflict_spoils_only_its_own_change(store):
    await store.games.commit(Change(created=[game(name, channel) for channel, name in enumerate("abc")]))
    changes = [step("a", 1, "same"), step("b", 1, "same"), step("c", 1, "other"), Change(created=[game("d", 0)])]
    outcomes = await asyncio.gather(*map(store.games.commit, changes), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None), Conflict]
    assert {row["id"]: row["seq"] for row in await store.games.where()} == {"a": 1, "b": 0, "c": 1}


async def test_of_two_processes_that_write_the_same_entry_one_wins(store, url):
    await store.games.commit(Change(created=[game("a", 1)]))
    async with open_store(url) as other:
        commits = [each.games.commit(step("a", 1, once)) for each, once in ((store, "x"), (other, "y"))]
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {type(None), Conflict}
    assert len(await store.games.events("a")) == 1


async def test_deleting_a_game_deletes_its_log_and_secrets(store):
    await fill(store)
    assert (await store.games.secret("a", "list")).data == bytes(range(256))
    await store.database.write(delete(GAMES))
    assert await store.games.secret("a", "list") is None
    assert not await store.database.read(EVENTS.select())


async def test_a_timer_is_claimed_by_one_process(store, url):
    timer = Timer("post", "test", NOW, BIG, data={"n": 1})
    await store.timers.set(timer)
    async with open_store(url) as other:
        claims = await asyncio.gather(*(each.timers.claim(timer, NOW) for each in (store, other) * 3))
    (claimed,) = filter(None, claims)
    following = replace(timer, due_at=NOW + timedelta(days=7))
    await store.timers.finish(claimed, following)
    assert await store.timers.where() == [following]


async def test_timers_are_ordered_by_the_instant_whatever_their_zone(store):
    await store.timers.set(Timer("second", "test", NOW + timedelta(minutes=1)))
    await store.timers.set(Timer("first", "test", NOW.astimezone(timezone(timedelta(hours=2)))))
    first, second = await store.timers.where()
    assert (first.key, first.due_at, second.key) == ("first", NOW, "second")


async def test_each_timer_belongs_to_the_shard_of_its_server(store):
    guilds = [None, BIG, *(((300_000_000_000 + n) << 22) + low for n in range(3) for low in (0, 2**22 - 1))]
    for guild in guilds:
        await store.timers.set(Timer(str(guild), "test", NOW, guild))
    for shard in range(3):
        found = {timer.guild_id for timer in await store.timers.where(of_shards(3, [shard]))}
        assert found == {guild for guild in guilds if ((guild or 0) >> 22) % 3 == shard}


async def test_preferences_are_replaced_and_removed(store):
    user, server = ("user", BIG), ("server", BIG)
    for owner, value in ((user, "es"), (user, "ca"), (server, "en")):
        await store.preferences.set(owner, "language", value)
    assert await store.preferences.of(user, server) == [{"language": "ca"}, {"language": "en"}]
    await store.preferences.set(user, "language", None)
    assert await store.preferences.of(user, server) == [{}, {"language": "en"}]


async def test_documents_are_listed_replaced_and_removed(store):
    for minutes, (name, data) in enumerate([(ODD, 1), ("b", 2), (ODD, ["\0"])]):
        await store.documents.put(BIG, "squad", name, data, NOW + timedelta(minutes=minutes))
    assert await store.documents.names(BIG, "squad") == [ODD, "b"]
    assert await store.documents.get(BIG, "squad", ODD) == ["\0"]
    assert [await store.documents.remove(BIG, "squad", "b") for _again in range(2)] == [True, False]


async def test_old_drafts_are_dropped(store):
    old = await store.documents.draft(BIG, "old", NOW)
    new = await store.documents.draft(BIG, "new", NOW + timedelta(days=61))
    assert [await store.documents.get(BIG, "draft", name) for name in (old, new)] == [None, "new"]


@pytest.mark.parametrize("name", ["a\0b", "a\ud800b"], ids=["nul", "surrogate"])
async def test_text_that_a_database_cannot_hold_does_not_fail_other_channels(store, name):
    await store.games.commit(Change(created=[game("a", 1), game("b", 2)]))
    odd = Change(events=[replace(event(1), user_name=name).row("a", None)])
    outcomes = await asyncio.gather(store.games.commit(odd), store.games.commit(step("b", 1)), return_exceptions=True)
    assert outcomes[1] is None
    assert len(await store.games.events("b")) == 1


async def test_work_that_raises_leaves_nothing_written(store):
    await fill(store)

    def delete_and_clash(connection):
        assert connection.execute(delete(GAMES)).rowcount
        raise Conflict

    with pytest.raises(Conflict):
        await store.database.transact(delete_and_clash)
    assert await store.games.by_id("a")
