"""Autocomplete. Each label also works when it is typed."""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.matching import Names
from bot.tabletop.play.map_user import MapUser, shown_table
from bot.tabletop.rules.grid import COMPASS
from bot.tabletop.rules.model import Tabletop, marker_name
from bot.tabletop.rules.naming import Finder, Thing, label, landmarks, members, reference
from bot.tabletop.rules.reading import TOWARD, Reader, is_coordinate
from bot.ui.context import Context
from cogs.map.moving import map_user_of

Suggestions = list[tuple[str, str]]

_LAST_LEG = re.compile(r"(.*>\s*)?(?:(\d[\d.,]*)\s+(?!\s*/))?(.*)", re.S)


def _offered(table: Tabletop, things: Iterable[Thing]) -> Suggestions:
    return [(label(table, thing), reference(thing)) for thing in things]


async def _searched(ctx: Context, table: Tabletop, names: Finder, typed: str) -> Suggestions:
    return await ctx.work_out(lambda: _offered(table, names.search(typed)))


def _as_typed(typed: str) -> Suggestions:
    """First, so that Enter keeps a new name or a square instead of taking the first match."""
    return [(typed, typed)] if typed.strip() else []


async def pieces(ctx: Context, typed: str) -> Suggestions:
    map_user = await map_user_of(ctx)
    return _offered(map_user.table, map_user.finder(map_user.table.pieces).search(typed))


async def movable(ctx: Context, typed: str) -> Suggestions:
    map_user = await map_user_of(ctx)
    return _offered(map_user.table, map_user.finder([*map_user.table.pieces, *map_user.riding()]).search(typed))


async def to_place(ctx: Context, typed: str) -> Suggestions:
    map_user = await map_user_of(ctx, joining=True)
    due = map_user.to_place()
    later = [piece for piece in map_user.unplaced() if map_user.owns(piece) and piece not in due]
    placed = map_user.finder([piece for piece in map_user.table.pieces if map_user.owns(piece)])
    found = _offered(map_user.table, [thing for part in (due, later) for thing in map_user.finder(part).search(typed)])
    return [
        *(found or ([] if placed.exactly(typed) else _as_typed(typed))),
        *_offered(map_user.table, placed.search(typed)),
    ]


async def removable(ctx: Context, typed: str) -> Suggestions:
    map_user = await map_user_of(ctx)
    return await _searched(ctx, map_user.table, map_user.finder(map_user.table.pieces, map_user.table.features), typed)


async def places(ctx: Context, typed: str) -> Suggestions:
    table = shown_table(await ctx.game())[1]
    return [*(_as_typed(typed) if is_coordinate(typed) else []), *await _searched(ctx, table, landmarks(table), typed)]


async def destinations(ctx: Context, typed: str) -> Suggestions:
    """Finishes the last leg: a name, or after a distance a direction or what to go toward."""
    map_user = await map_user_of(ctx)
    return await ctx.work_out(lambda: _endings(ctx, map_user, typed))


def _endings(ctx: Context, map_user: MapUser, typed: str) -> Suggestions:
    table, found = map_user.table, _LAST_LEG.fullmatch(typed.strip() + " " * typed.strip().isdigit())
    assert found is not None
    before, far, rest = found[1] or "", found[2], found[3]
    if far:
        ways = Names({key: [key, each.name] for key, each in COMPASS.items()}).search(rest)
        first, _space, others = rest.partition(" ")
        things = landmarks(table).search(others if Names({0: [TOWARD]}).search(first) else rest)
        endings = [f"{far} {COMPASS[key].name}" for key in ways]
        endings += [f"{far} {TOWARD} {label(table, thing)}" for thing in things]
    else:
        endings = [label(table, thing) for thing in landmarks(table).search(rest)]
    whole = [typed] if _reads(ctx, map_user, typed) else []
    return [(text, text) for text in dict.fromkeys([*whole, *(before + ending for ending in endings)])]


def _reads(ctx: Context, map_user: MapUser, typed: str) -> bool:
    try:
        options = ctx.interaction.namespace
        piece = members(map_user.find(options.piece or options.unit or "", riding=True))[0]
        Reader.of(map_user.table).path(piece, typed)
    except Refusal:
        return is_coordinate(typed)
    return True


async def markers(ctx: Context, typed: str) -> Suggestions:
    known = (await map_user_of(ctx)).kind.markers
    names = Names({key: [name, key] for key, name in known.items()})
    return [*((str(known[key]), key) for key in names.search(typed)), *([] if names.find(typed) else _as_typed(typed))]


async def worn_markers(ctx: Context, typed: str) -> Suggestions:
    thing = (await map_user_of(ctx)).find(ctx.interaction.namespace.piece or "")
    worn = {marker: [marker_name(marker)] for piece in members(thing) for marker in piece.markers}
    return [(marker_name(marker), marker) for marker in Names(worn).search(typed)]
