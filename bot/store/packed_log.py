"""A long log in little memory. As objects, its events would take ten to fifty times the room of their JSON."""

import pickle
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import overload

from cachetools import LRUCache

from bot.store.records import Event

_BLOCK_BYTES = 2**16


class EventView(Sequence[Event]):
    """Events that are made one at a time, as they are asked for."""

    def __init__(self, make: Callable[[int], Event], positions: range) -> None:
        self._make = make
        self._positions = positions

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Event]:
        return map(self._make, self._positions)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> "EventView": ...
    def __getitem__(self, index: int | slice) -> "Event | EventView":
        if isinstance(index, slice):
            return EventView(self._make, self._positions[index])
        return self._make(self._positions[index])


class PackedLog:
    """Events in compressed blocks. The pickles are only ever its own, and never leave memory."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []
        self._starts = [0]
        """The position of each block's first event, and last of the first that is still loose."""
        self._loose: list[bytes] = []
        self._loose_bytes = 0
        self._unpacked: LRUCache[int, list[bytes]] = LRUCache(2)

    def __len__(self) -> int:
        return self._starts[-1] + len(self._loose)

    def append(self, event: Event) -> None:
        self._loose.append(pickle.dumps([getattr(event, name) for name in Event.__slots__]))
        self._loose_bytes += len(self._loose[-1])
        if self._loose_bytes >= _BLOCK_BYTES:
            self._blocks.append(zlib.compress(pickle.dumps(self._loose), 1))
            self._starts.append(len(self))
            self._loose, self._loose_bytes = [], 0

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            self.append(event)

    @property
    def events(self) -> EventView:
        return EventView(self._event, range(len(self)))

    def _event(self, position: int) -> Event:
        number = bisect_right(self._starts, position) - 1
        if number == len(self._blocks):
            block = self._loose
        elif number in self._unpacked:
            block = self._unpacked[number]
        else:
            block = self._unpacked[number] = pickle.loads(zlib.decompress(self._blocks[number]))
        return Event(*pickle.loads(block[position - self._starts[number]]))


def with_previous(events: Sequence[Event]) -> Iterator[tuple[Event, Event | None]]:
    """Each event with the earlier one that it `follows`, if that is among them."""
    positions: dict[int, int] = {}
    for position, event in enumerate(events):
        follows = event.data.get("follows")
        found = positions.get(follows) if isinstance(follows, int) else None
        yield event, None if found is None else events[found]
        positions[event.seq] = position
