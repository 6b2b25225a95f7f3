"""When each awaited player is due a reminder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bot.markup import STAND_INS
from bot.play.changes import MIN_REMINDER_DELAY, REMINDER, reminder_key
from bot.play.game import Actor, Game
from bot.store import Store, waiting
from bot.store.preferences import Values
from bot.store.records import Timer

MAX_REMINDERS = 3
"""Reminders for one wait. Each gap is twice the one before."""
MAX_AWAY_DAYS = 90
PARKED = datetime(9000, 1, 1, tzinfo=UTC)
"""The due time while reminders are off. The timer is kept, so that turning them on finds it."""

_AWAY = "away"


@dataclass(frozen=True, slots=True)
class Wait:
    """When a game last changed and who has been reminded since, as its timer stores it."""

    since: datetime
    reminded: Mapping[int, tuple[int, datetime]]
    """How often each player has been reminded, and when last."""

    @classmethod
    def of(cls, timer: Timer) -> "Wait":
        reminded = {
            each["user"]: (each["count"], datetime.fromisoformat(each["at"])) for each in timer.data.get("reminded", ())
        }
        return cls(datetime.fromisoformat(timer.data["since"]), reminded)

    def count(self, user_id: int) -> int:
        return self.reminded.get(user_id, (0, self.since))[0]

    def dues(self, away: Mapping[int, datetime | None], interval: timedelta) -> dict[int, datetime]:
        """The next reminder of each of these players who has any left, given when each is back."""
        dues = {}
        for user_id, back in away.items():
            count, last = self.reminded.get(user_id, (0, self.since))
            if count < MAX_REMINDERS:
                dues[user_id] = max(last + interval * 2**count, back or last)
        return dues

    def after(self, users: Iterable[int], now: datetime) -> "Wait":
        return replace(self, reminded={**self.reminded, **{user: (self.count(user) + 1, now) for user in users}})

    def stored_in(self, timer: Timer, due: datetime) -> Timer:
        reminded = [{"user": user, "count": count, "at": at.isoformat()} for user, (count, at) in self.reminded.items()]
        return replace(timer, due_at=due, data={**timer.data, "reminded": reminded})


def away_until(preferences: Values, now: datetime) -> datetime | None:
    until = datetime.fromisoformat(preferences[_AWAY]) if _AWAY in preferences else now
    return until if until > now else None


async def reminders_due(
    store: Store, wait: Wait, users: Iterable[int], hours: int, now: datetime
) -> tuple[list[int], Wait, datetime | None]:
    """Those of these users who are to be reminded now, the wait once they have been, and when the next is due."""
    away = {
        user: away_until((await store.preferences.of(("user", user)))[0], now)
        for user in users
        if user not in STAND_INS
    }
    interval = timedelta(hours=hours)
    due = [user for user, at in wait.dues(away, interval).items() if at <= now]
    wait = wait.after(due, now)
    return due, wait, min(wait.dues(away, interval).values(), default=None)


async def stop_reminding(store: Store, game: Game) -> None:
    """Have a game wait for nobody, until it next changes."""
    await store.timers.cancel(reminder_key(game.id))
    await waiting.stop_waiting(store, game.channel_id)


async def set_away(store: Store, actor: Actor, days: int) -> datetime | None:
    """Pause a user's reminders in every game, and return until when. 0 days resumes them."""
    until = actor.at + timedelta(days=days) if days else None
    await store.preferences.set(("user", actor.user_id), _AWAY, until and until.isoformat())
    if keys := [reminder_key(game["id"]) for game in await waiting.games_of(store, actor.user_id) if game["awaited"]]:
        await waiting.bring_forward_keys(store, until or actor.at + MIN_REMINDER_DELAY, keys)
    return until


async def retime(store: Store, actor: Actor) -> None:
    """After an interval has changed: have the server's waiting reminders work out their time again."""
    await waiting.bring_forward_in_server(store, actor.at, actor.guild_id, REMINDER)
