"""What a panel holds, kept in its controls' ids or, when too long for them, in a draft.

The short form is the test's key, its options in their declared order, and each side's modifiers as a bit mask in
theirs. Old messages keep it, so options and modifiers are only ever added at the end of a test's lists.
"""

from dataclasses import dataclass
from typing import Any

from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.play.rolls import UNREADABLE
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.checks import check_stored
from bot.games.skirmish.rules.reading import read_option, write_more
from bot.games.skirmish.rules.request import Request
from bot.ui.context import Context
from bot.ui.controls import unknown_control

_LONGEST = 50
_DRAFT = "~"
_WORDS = ("mods", "enemy_mods", "weapon", "cover", "terrain", "more", "target", "fire", "drive")


@dataclass(frozen=True, slots=True)
class Panel:
    order: Order
    call: tuple[str, int] | None = None
    """The game and event whose other side is being stated."""


def value_of(test: str, option: str, text: str) -> Any:
    """An option from a menu or an id. Raises one of `UNREADABLE`."""
    return read_option(test, option, text if option in _WORDS else int(text))


def bounded(request: Request) -> Request:
    """Raises one of `UNREADABLE` for a value that no menu offers."""
    check_stored(request := Request.from_json(request.to_json()))
    return request


def pack(request: Request) -> str:
    test, parts = TESTS[request.test], [request.test]
    for known, keys in ((test.mods, request.mods), (test.enemy_mods, request.enemy_mods)):
        parts.append(f"{sum(1 << bit for bit, modifier in enumerate(known) if modifier.key in keys):x}")
    for option in test.options:
        value = getattr(request, option)
        parts.append(
            write_more(value)
            if option == "more"
            else ",".join(value)
            if option == "terrain"
            else ""
            if value is None
            else str(value)
        )
    return "/".join(parts)


def unpack(packed: str) -> Request:
    key, own, theirs, *parts = packed.split("/")
    test = TESTS[key]
    values = {option: value_of(key, option, part) for option, part in zip(test.options, parts, strict=False) if part}
    for option, known, mask in (("mods", test.mods, own), ("enemy_mods", test.enemy_mods, theirs)):
        values[option] = frozenset(modifier.key for bit, modifier in enumerate(known) if int(mask, 16) >> bit & 1)
    return bounded(Request(key, **values))


async def keep(ctx: Context, panel: Panel) -> str:
    request = panel.order.request
    if panel == Panel(Order(request)) and len(packed := pack(request)) <= _LONGEST:
        return packed
    return _DRAFT + await ctx.draft({"order": panel.order.to_json(), "call": panel.call})


async def recall(ctx: Context, state: str) -> Panel:
    draft = await ctx.recall(state[1:]) if state.startswith(_DRAFT) else None
    try:
        if draft is None:
            return Panel(Order(unpack(state)))
        return Panel(Order.from_json(draft["order"]), draft["call"] and tuple(draft["call"]))
    except UNREADABLE:
        raise unknown_control() from None
