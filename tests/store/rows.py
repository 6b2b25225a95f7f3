"""Rows for the store's tests, with ids as large as Discord's and text as odd as players'."""

from datetime import UTC, datetime

from bot.store.games import Change
from bot.store.leagues import LeagueChange
from bot.store.posts import StoredPost
from bot.store.records import Event, Outcome, Result, SeatResult, Secret, Timer

NOW = datetime(2027, 3, 28, 1, 30, 15, 123456, tzinfo=UTC)
BIG = 2**63 - 1
ODD = "Sgt. O'Ç·l; -- %s :x \\ 🎲"


def game(name, channel):
    return {
        **{"id": name, "channel_id": channel, "open_in": channel, "guild_id": BIG, "format": 1, "kind": "free"},
        **{"state": None, "seed": bytes(range(32)), "counter": 0, "digest": "", "earlier": "[]"},
        **{"seq": 0, "version": 0, "undo_seq": 0, "created_at": NOW, "updated_at": NOW, "closed_at": None},
    }


def league(name, channel, version=1):
    return {
        **{"id": name, "guild_id": BIG, "channel_id": channel, "open_in": channel, "version": version, "format": 1},
        **{"state": ODD, "seed": bytes(range(32)), "created_at": NOW},
    }


def event(seq, **data):
    return Event(seq, "test.roll", data, BIG, ODD, BIG - seq, NOW, seq, ((6, 3),), True, 0, b"\0\xff")


def step(name, seq, once=None, **data):
    return Change(advanced=[{"game": name, "seq": seq}], events=[event(seq, **data).row(name, once)])


async def fill(store):
    """Something in every table."""
    await store.games.commit(
        Change(
            created=[game("a", 1)],
            imported=[{"game_id": "a", "user_id": BIG, "entries": 2101, "size": 2**26}],
            events=[event(seq, label=ODD).row("a", str(seq)) for seq in range(1, 2102)],
            players=[{"game_id": "a", "user_id": BIG, "awaited": True}],
            secrets=[{"game_id": "a", "key": "list", "user_id": BIG, "name": ODD, "data": bytes(range(256))}],
            photos=[{"game_id": "a", "key": "map", "user_id": BIG, "data": bytes(range(100)), "imported": False}],
            results=Result((SeatResult(BIG, Outcome.WON, 6),), {"text": ODD}).rows("a", "a", NOW),
        )
    )
    await store.preferences.set(("server", BIG), "language", "ca", BIG)
    await store.documents.put(BIG, "squad", ODD, {"models": [ODD]}, NOW)
    await store.timers.set(Timer("post", "test", NOW, BIG, data={"text": ODD}))
    await store.posts.put(StoredPost(BIG, BIG, BIG, {"text": ODD}, NOW))
    sealed = Secret("list", BIG, ODD, bytes(range(256)))
    await store.leagues.commit(LeagueChange(league("l", 1), threads=[BIG], lists=[sealed]))
