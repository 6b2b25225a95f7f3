"""A post that has gone out, and the tables opened from it. It is kept as a timer, which forgets it when due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.games.missions.play import library
from bot.games.missions.play.posts import Post
from bot.store import Store
from bot.store.records import Timer

TIMER_KIND = "mission-round"
KEPT = timedelta(days=400)
"""From when it went out or last got a table. A deadline is at most a year away."""


@dataclass(frozen=True, slots=True)
class Round:
    post_id: int
    post: Post
    organiser: int | None = None
    threads: Sequence[int] = ()


async def find_round(store: Store, guild_id: int | None, mission: str, post_id: int, channel_id: int) -> Round:
    """A post is kept under its message's id, or a forum's under its thread's. One that is not has only its mission."""
    for each in (post_id, channel_id):
        timer = await store.timers.get(f"{TIMER_KIND}-{each}")
        if timer and timer.data["post"]["mission"] == mission:
            return Round(each, Post(**timer.data["post"]), timer.user_id, timer.data["threads"])
    return Round(post_id, Post.of(await library.by_reference(store, guild_id, mission)))


async def keep_round(store: Store, round_: Round, guild_id: int, now: datetime) -> None:
    data = {"post": round_.post.stored(), "threads": list(round_.threads)}
    key = f"{TIMER_KIND}-{round_.post_id}"
    await store.timers.set(Timer(key, TIMER_KIND, now + KEPT, guild_id, None, round_.organiser, data))
