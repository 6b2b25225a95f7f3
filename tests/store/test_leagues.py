import pytest

from bot.store.database import Conflict
from bot.store.leagues import LeagueChange
from bot.store.records import Secret, Timer
from tests.store.rows import BIG, NOW, league

SEALED = Secret("key", 7, "list.txt", b"\0\xff")


async def test_a_change_from_an_old_version_stores_nothing(store):
    await store.leagues.commit(LeagueChange(league("a", 1)))
    await store.leagues.commit(LeagueChange(league("a", 1, 2)))
    with pytest.raises(Conflict):
        await store.leagues.commit(LeagueChange(league("a", 1, 2), [5], [SEALED], timers=[Timer("t", "test", NOW)]))
    assert not await store.leagues.of_thread(5)
    assert not await store.leagues.list_of("a", 7)
    assert not await store.timers.get("t")


async def test_a_channel_has_one_open_league(store):
    await store.leagues.commit(LeagueChange(league("a", 1)))
    with pytest.raises(Conflict):
        await store.leagues.commit(LeagueChange(league("b", 1)))
    await store.leagues.commit(LeagueChange(league("a", 1, 2) | {"open_in": None}))
    assert (await store.leagues.in_channel(1))["id"] == "a"
    await store.leagues.commit(LeagueChange(league("b", 1)))
    assert (await store.leagues.in_channel(1))["id"] == "b"
    assert await store.leagues.open_channels(BIG) == [1]


async def test_a_servers_leagues_go_with_their_threads_and_lists(store):
    await store.leagues.commit(LeagueChange(league("a", 1), [BIG], [SEALED]))
    assert (await store.leagues.of_thread(BIG))["id"] == "a"
    assert await store.leagues.list_of("a", 7) == SEALED
    await store.leagues.delete_in_server(BIG)
    assert not await store.leagues.of_thread(BIG)
    assert not await store.leagues.list_of("a", 7)


async def test_lists_come_in_the_order_asked_and_from_one_league(store):
    theirs = Secret("other", 8, "list.txt", b"8")
    await store.leagues.commit(LeagueChange(league("a", 1), lists=[SEALED, theirs]))
    await store.leagues.commit(LeagueChange(league("b", 2), lists=[Secret("far", 9, "list.txt", b"9")]))
    assert await store.leagues.lists_of("a", (8, 9, 7)) == [theirs, None, SEALED]
