"""A command's `timezone` option."""

import asyncio
from datetime import tzinfo
from zoneinfo import ZoneInfo

from bot.times.zones import find_zone, search_zones
from bot.ui.context import Context

_DOCUMENT = ("mission", "timezone")
"""Where a user's zone is stored. It serves every game, under the name that existing databases have."""


async def suggest_zones(_ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(name.replace("_", " "), name) for name in await asyncio.to_thread(search_zones, typed)]


async def chosen_zone(ctx: Context, typed: str) -> tzinfo | None:
    """The zone typed, or else the user's last. A named zone is remembered; a bare offset such as UTC+2 is not."""
    documents, mine = ctx.store.documents, (ctx.actor.user_id, *_DOCUMENT)
    if not (name := typed or await documents.get(*mine)):
        return None
    zone = await asyncio.to_thread(find_zone, name)
    if typed and isinstance(zone, ZoneInfo):
        await documents.put(*mine, zone.key, ctx.actor.at)
    return zone
