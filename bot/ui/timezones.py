"""A command's `when`, `deadline` and `timezone` options."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, time, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.errors import Correctable, Refusal
from bot.i18n import Domain
from bot.times.reading import END_OF_DAY, TooEarly, means_now, read_local_time
from bot.times.zones import find_zone, search_zones
from bot.ui.context import Context

_ = Domain("messages")

_DOCUMENT = ("mission", "timezone")
"""Where a user's zone is stored. It serves every game, under the name that existing databases have."""


class Times(NamedTuple):
    when: datetime | None
    """In UTC. None for now."""
    deadline: datetime | None
    read_in: str
    """The zones that they were read in, to name in the reply. Empty if there was none."""


async def suggest_zones(_ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(name.replace("_", " "), name) for name in await asyncio.to_thread(search_zones, typed)]


async def chosen_zone(ctx: Context, typed: str) -> tzinfo | None:
    """The zone typed, or else the user's last. A named zone is remembered; a bare offset such as UTC+2 is not."""
    documents, mine = ctx.store.documents, (ctx.actor.user_id, *_DOCUMENT)
    if not (name := typed or await documents.get(*mine)):
        return None
    with _correcting("timezone"):
        zone = await asyncio.to_thread(find_zone, name, ctx.actor.at)
    if typed and isinstance(zone, ZoneInfo):
        await documents.put(*mine, zone.key, ctx.actor.at)
    return zone


async def chosen_times(
    ctx: Context, *, when: str = "", deadline: str = "", timezone: str = "", deadline_option: str = "deadline"
) -> Times:
    """Reads the options of these names. Call it before changing anything: a guess stops the command with a question.

    A deadline counts from `when`, and a date with no time means the end of that day.
    """
    zone = await chosen_zone(ctx, timezone)

    async def read(option: str, typed: str, after: datetime, usual: time | None = None) -> datetime:
        with _correcting(option):
            return await asyncio.to_thread(read_local_time, typed, zone, after, usual=usual)

    start = await read("when", when, ctx.actor.at) if when and not means_now(when) else None
    try:
        end = await read(deadline_option, deadline, start or ctx.actor.at, END_OF_DAY) if deadline else None
    except TooEarly:
        raise Refusal(_.lazy("The deadline must come after the start. Give a later one.")) from None
    zones = dict.fromkeys(str(each.tzinfo) for each in (start, end) if each and (zone or each.tzinfo is not UTC))
    return Times(start and start.astimezone(UTC), end and end.astimezone(UTC), " / ".join(zones))


@contextmanager
def _correcting(option: str) -> Iterator[None]:
    """Point a question at this option, since two options may hold the same words."""
    try:
        yield
    except Correctable as question:
        question.option = question.option or option
        raise
