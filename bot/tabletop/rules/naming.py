"""What pieces and terrain are called, and which one a player means."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.markup import plain, quote
from bot.matching import Names, could_be, fold
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.measures import cut, length
from bot.tabletop.rules.model import Feature, Piece, Tabletop
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

REFERENCE = "#"
"""Starts the value of a menu's option or of a suggestion, which names one thing exactly."""


@dataclass(frozen=True, slots=True)
class Group:
    """The pieces of one side that share a `group`."""

    name: str
    pieces: tuple[Piece, ...]


Thing = Piece | Group | Feature


def reference(thing: Thing) -> str:
    if isinstance(thing, Group):
        return f"{REFERENCE}*{thing.pieces[0].id}"
    return f"{REFERENCE}_{thing.id}" if isinstance(thing, Feature) else f"{REFERENCE}{thing.id}"


def members(thing: Piece | Group) -> tuple[Piece, ...]:
    return thing.pieces if isinstance(thing, Group) else (thing,)


def groups(pieces: Iterable[Piece]) -> list[Group]:
    found: dict[tuple[int | None, str], list[Piece]] = {}
    for piece in pieces:
        if piece.group:
            found.setdefault((piece.seat, piece.group), []).append(piece)
    return [Group(name, tuple(each)) for (_seat, name), each in found.items()]


def square_of(table: Tabletop, thing: Thing) -> str:
    if not isinstance(thing, Feature):
        return square_name(table, members(thing)[0].at)
    if thing.linear:
        return square_name(table, cut(thing.points, length(thing.points) / 2)[-1])
    across, down = zip(*thing.points, strict=True)
    return square_name(table, (fmean(across), fmean(down)))


def label(table: Tabletop, thing: Thing) -> str:
    """Its name and its square, in the current language and not as Markdown. Typed back, it finds the thing."""
    name = thing.name or (TERRAIN_KINDS[thing.kind].name if isinstance(thing, Feature) else "")
    return f"{name} · {square_of(table, thing)}" if on_table(table, thing) else str(name)


def on_table(table: Tabletop, thing: Thing) -> bool:
    return isinstance(thing, Feature) or table.piece(members(thing)[0].id) is not None


@cache
def _words_for(kind: str) -> tuple[str, ...]:
    """In every language."""
    terrain = TERRAIN_KINDS[kind]
    return tuple(word for name in (terrain.name, *terrain.aliases) for word in name.everywhere())


class Finder:
    """Looks among some of a table's things. A name that several share goes to the only `preferred` one, if any."""

    def __init__(
        self,
        table: Tabletop,
        things: Sequence[Thing],
        preferred: Collection[Thing] = (),
        aliases: Mapping[str, Sequence[Text]] | None = None,
    ) -> None:
        self._aliases = aliases or {}
        self._table = table
        self._things = {reference(thing): thing for thing in things}
        self._preferred = {reference(thing) for thing in preferred}

    @cached_property
    def _names(self) -> Names[str]:
        own = Counter(fold(self._things[key].name) for key in self._preferred)
        every = Counter(fold(thing.name) for thing in self._things.values())
        names: dict[str, list[str]] = {}
        for key, thing in self._things.items():
            names[key] = [label(self._table, thing)] if thing.name else []
            if isinstance(thing, Feature):
                square = square_of(self._table, thing)
                words = dict.fromkeys((str(TERRAIN_KINDS[thing.kind].name), *_words_for(thing.kind)))
                names[key] += [f"{word} {square}" for word in words]
            elif isinstance(thing, Piece):
                names[key] += [word for name in self._aliases.get(thing.id, ()) for word in name.everywhere()]
            if thing.name and (own if key in self._preferred else every)[fold(thing.name)] == 1:
                names[key].append(thing.name)
        return Names(dict(sorted(names.items(), key=lambda item: item[0] not in self._preferred)))

    def exactly(self, typed: str) -> Thing | None:
        """By its reference, its label or its whole name."""
        return self._things.get(typed.strip()) or self._things.get(self._names.find(typed) or "")

    def search(self, typed: str) -> list[Thing]:
        return [self._things[key] for key in self._names.search(typed)]

    def with_part(self, typed: str) -> list[Thing]:
        return [self._things[key] for key in self._names.with_part(typed)]

    def read(self, typed: str, advice: Text) -> Thing:
        """Also by some words of its name. The `advice` follows the refusal of a name that is like none."""
        if thing := self.exactly(typed):
            return thing
        if typed.startswith(REFERENCE) and not self._names.with_part(typed):
            raise Refusal(_.lazy("That is no longer on the table. `/map show` shows how things stand."))
        if not (self._names.with_part(typed) or self._names.near(typed)):
            raise Refusal(_.lazy("I can't find “{typed}” on the map. {advice}", typed=quote(typed), advice=advice))
        key = self._names.read(
            typed,
            lambda nearest: _.lazy(
                "I can't find “{typed}” on the map. Did you mean {name}?", typed=quote(typed), name=self._title(nearest)
            ),
            lambda fitting: could_be(typed, [self._title(each) for each in fitting]),
            first_among=[self._preferred],
        )
        return self._things[key]

    def _title(self, key: str) -> str | Text:
        thing = self._things[key]
        if isinstance(thing, Feature) and not thing.name:
            return _.lazy(
                "{name} · {square}", name=TERRAIN_KINDS[thing.kind].name, square=square_of(self._table, thing)
            )
        return plain(label(self._table, thing))


def landmarks(table: Tabletop) -> Finder:
    """All that can be named as a place."""
    return Finder(table, [*table.pieces, *groups(table.pieces), *table.features])


def extent_of(table: Tabletop, feature: Feature) -> str:
    """The squares that a line runs through, or an area's opposite corners."""
    if feature.linear:
        return " → ".join(dict.fromkeys(square_name(table, point) for point in feature.points))
    across, down = zip(*feature.points, strict=True)
    # A hair inside, so that an area which fills its squares is not said to reach the next ones.
    corners = (min(across), min(down)), (max(0, max(across) - 0.01), max(0, max(down) - 0.01))
    return "–".join(dict.fromkeys(square_name(table, corner) for corner in corners))
