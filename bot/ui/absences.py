"""Tells a player that the opponent whom they wait for is away."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from bot.play.reminders import away_until
from bot.present.card import Card
from bot.present.record.waiting import absence_line
from bot.store import Store
from bot.store.database import Unavailable


async def absences(store: Store, users: Iterable[int], now: datetime) -> dict[int, datetime]:
    """Those of these users who are away, and until when. A failing database costs the reply only this notice."""
    try:
        return {
            user: until for user in users if (until := away_until((await store.preferences.of(("user", user)))[0], now))
        }
    except Unavailable:
        return {}


def with_absences(card: Card, away: dict[int, datetime]) -> Card:
    lines = [absence_line(user, until) for user, until in away.items()]
    return replace(card, content="\n".join([card.content, *lines]).strip()) if lines else card
