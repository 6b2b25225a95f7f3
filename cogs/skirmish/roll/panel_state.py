"""Keeps a panel between clicks: in its controls' ids or, when it is too long for them, in a draft."""

from bot.games.skirmish.play.follow_ups import refusing_unreadable
from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.play.panel import Panel, pack, unpack
from bot.ui.context import Context

_MAX_PACKED = 50
_DRAFT_PREFIX = "~"


async def keep(ctx: Context, panel: Panel) -> str:
    """The text that stands for a panel in its controls' ids."""
    request = panel.order.request
    if panel == Panel(Order(request)) and len(packed := pack(request)) <= _MAX_PACKED:
        return packed
    return _DRAFT_PREFIX + await ctx.draft(panel)


async def recall(ctx: Context, state: str) -> Panel:
    """The panel that `keep` returned this text for."""
    if state.startswith(_DRAFT_PREFIX):
        return await ctx.recall(state.removeprefix(_DRAFT_PREFIX), Panel)
    with refusing_unreadable():
        return Panel(Order(unpack(state)))
