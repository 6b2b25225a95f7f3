"""The positions that a map has been through, read from the undo snapshots."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.play.game import Game
from bot.store import Store, history
from bot.tabletop.play.kind import MappedKind
from bot.tabletop.rules.model import Tabletop, Trail

T = TypeVar("T")

MAX_SNAPSHOTS = 120
"""Read for one replay. A longer game is sampled evenly."""
_SNAPSHOT_ROOM = 8 * 2**20


@dataclass(frozen=True, slots=True)
class Scene:
    table: Tabletop
    trails: Sequence[Trail] = ()
    """What has changed since the scene before."""


def thinned(items: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly spread, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(index * (len(items) - 1) / (most - 1))] for index in range(most)]


async def snapshots_since(store: Store, game: Game, user_id: int | None) -> list[bytes]:
    """The states since this user last changed the game, or since its start, without those that were undone."""
    changes = await history.standing_changes(store.database, game.id, game.seq)
    last = max((seq for seq, author in changes if author == user_id), default=0)
    seqs = thinned([seq for seq, _author in changes if seq > last], MAX_SNAPSHOTS)
    found, _all = await history.snapshots(store.database, game.id, seqs[::-1], _SNAPSHOT_ROOM)
    return [found[seq] for seq in sorted(found)]


def scenes(kind: MappedKind[Any], snapshots: Sequence[bytes], now: Tabletop, most: int) -> list[Scene]:
    """At most so many, up to the table as it is. They go back no further than its size and its photo. Slow."""
    tables = [now]
    for packed in reversed(snapshots):
        table = kind.table(kind.decode(zlib.decompress(packed)))
        if table is None or _ground(table) != _ground(now):
            break
        if _position(table) != _position(tables[-1]) or _new_fire(table, tables[-1]):
            tables.append(table)
    first, *later = shown = thinned(tables[::-1], most)
    return [Scene(first), *(Scene(after, changes(before, after)) for before, after in zip(shown, later, strict=False))]


def _ground(table: Tabletop) -> object:
    return table.width, table.height, table.units, table.background


def _position(table: Tabletop) -> object:
    return table.features, table.zones, table.smoke, {piece.id: (piece.at, piece.markers) for piece in table.pieces}


def _new_fire(before: Tabletop, after: Tabletop) -> list[Trail]:
    return list((Counter(each for each in after.trails if each.fired) - Counter(before.trails)).elements())


def changes(before: Tabletop, after: Tabletop) -> list[Trail]:
    """A piece that made one move has that move's own path, and one that made several a straight line."""
    gone = {piece.id: piece for piece in before.pieces}
    moves = {(each.piece, each.path[0], each.path[-1]): each for each in after.trails if each.what == "moved"}
    trails = []
    for piece in after.pieces:
        if (was := gone.pop(piece.id, None)) is None:
            trails.append(Trail(piece.id, piece.seat, (piece.at,), "placed"))
        elif was.at != piece.at:
            trails.append(moves.get((piece.id, was.at, piece.at)) or Trail(piece.id, piece.seat, (was.at, piece.at)))
    for piece in after.fallen:  # It has a mark of its own.
        if (was := gone.pop(piece.id, None)) and (move := moves.get((piece.id, was.at, piece.at))):
            trails.append(move)
    trails += [Trail(piece.id, piece.seat, (piece.at,), "removed") for piece in gone.values()]
    return [*trails, *_new_fire(before, after)]
