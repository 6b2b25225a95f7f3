"""A challenge that waits for its answer. It is stored as the timer that makes it lapse."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.game import Actor
from bot.store import Store
from bot.store.records import Timer

_ = Domain("lobby")

CHALLENGE = "challenge"
LIFE = timedelta(days=7)
MAX_PENDING = 10
"""One member's challenges in one server."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """The tap that set out to open a table, by which a later one finds what it left."""

    click: int
    at: datetime
    channel_id: int


@dataclass(frozen=True, slots=True)
class Challenge:
    """A member has one at most to each rival in each channel."""

    challenger: int
    rival: int
    contest: str
    scenario: str
    guild_id: int | None
    channel_id: int
    at: datetime
    stamp: str
    """Tells its buttons from those of a challenge that it has replaced."""
    message_id: int = 0
    accepted: Attempt | None = None

    @classmethod
    def by(cls, actor: Actor, rival: int, contest: str, scenario: str) -> "Challenge":
        stamp = f"{actor.interaction_id:x}"[-10:]
        return cls(actor.user_id, rival, contest, scenario, actor.guild_id, actor.channel_id, actor.at, stamp)

    @property
    def lapses(self) -> datetime:
        return self.at + LIFE

    @property
    def key(self) -> str:
        return _key(self.channel_id, self.challenger, self.rival)


_STORED = TypeAdapter(Challenge)


def _key(channel_id: int, challenger: int, rival: int) -> str:
    return f"{CHALLENGE}:{channel_id}:{challenger}:{rival}"


async def save(store: Store, challenge: Challenge) -> None:
    place, data = (challenge.guild_id, challenge.channel_id), _STORED.dump_python(challenge, mode="json")
    await store.timers.set(Timer(challenge.key, CHALLENGE, challenge.lapses, *place, challenge.challenger, data))


async def remove(store: Store, challenge: Challenge) -> None:
    await store.timers.cancel(challenge.key)


async def find(store: Store, channel_id: int, challenger: int, rival: int, stamp: str) -> Challenge:
    timer = await store.timers.get(_key(channel_id, challenger, rival))
    if timer is None or (challenge := _STORED.validate_python(timer.data)).stamp != stamp:
        raise Refusal(
            _.lazy("That challenge has been answered or replaced, or has lapsed. `/play` shows what awaits you.")
        )
    return challenge


async def pending(store: Store, actor: Actor) -> list[Challenge]:
    """Those of the actor's server or group chat, the oldest first."""
    timers = await store.timers.in_server(actor.guild_id, CHALLENGE)
    return [
        _STORED.validate_python(each.data) for each in timers if actor.guild_id or each.channel_id == actor.channel_id
    ]


async def require_room(store: Store, actor: Actor, challenge: Challenge) -> None:
    own = [each for each in await pending(store, actor) if each.challenger == actor.user_id]
    if sum(each.key != challenge.key for each in own) >= MAX_PENDING:
        raise Refusal(
            _.lazy("You have {most} challenges waiting here. Withdraw one, or wait for an answer.", most=MAX_PENDING)
        )
