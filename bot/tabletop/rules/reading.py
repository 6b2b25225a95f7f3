"""Reads points, moves and table sizes as players write them, in any of the three languages."""

import re
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from bot.errors import Correctable, Correction, Refusal
from bot.i18n import Domain, Text
from bot.markup import quote, tidy
from bot.tabletop.rules import grid
from bot.tabletop.rules.grid import read_direction
from bot.tabletop.rules.ground import middle, shortest_line
from bot.tabletop.rules.measures import length, rounded, toward
from bot.tabletop.rules.model import (
    CENTIMETRES,
    MAX_PATH,
    MAX_SQUARES,
    MIN_SQUARES,
    SQUARE,
    Feature,
    Piece,
    Point,
    Tabletop,
    Units,
)
from bot.tabletop.rules.naming import Finder, Group, label, landmarks
from bot.tabletop.rules.spots import spot_at, spot_in_square

_ = Domain("map")

POINT_ADVICE = _.lazy("Write a square (`H5`), a ninth of one (`H5.7`), an exact point (`30/18`) or a name.")
MOVE_ADVICE = _.lazy("Write a square (`H5`), a name, `12 NE`, `15 toward Hans` or a path (`H5 > H8`).")
TOWARD = _.lazy("toward")

_NUMBER = r"\d{1,4}(?:[.,]\d{1,4})?"
_INCHES = r"""(?:inch(?:es)?|in|pulgadas?|polzad(?:a|es))\b|["”″]|''"""
_FEET = r"(?:feet|foot|ft|pies?|peus?)\b|['’′]"
_UNIT = rf"(?:\s*(?:(cm\b)|({_INCHES})|({_FEET})))?"
_SQUARE = re.compile(r"([a-z])[ -]?(\d{1,2})(?:[.,](\d))?", re.I)
_EXACT = re.compile(rf"(-?{_NUMBER})\s*/\s*(-?{_NUMBER})")
_STRIDE = re.compile(rf"({_NUMBER}){_UNIT}\s*(.*)", re.I)
_SIZE = re.compile(rf"({_NUMBER}){_UNIT}(?:\s*(?:[x×*]|by|por|per)\s*({_NUMBER}){_UNIT})?", re.I)
_ARTICLE = r"(?:(?:the|el|la|los|las|els|les)\s+|l['’])"
_AWAY = re.compile(
    r"(?:away from|(?:lejos|alejándose|alejandose|lluny|allunyant-se) (?:del?|dels)\b|lluny d['’])\s*(.+)", re.I
)
_TOWARD = re.compile(r"(?:towards?|to|into|hacia|cap als?|cap a|vers|als?|a)\s+(.+)", re.I)
_WITH_ARTICLE = re.compile(rf"{_ARTICLE}(.+)", re.I)
_LEGS = re.compile(r"\s*(?:-?>|→)\s*")


class Patch(NamedTuple):
    """A square, a ninth of one, or an exact point, which has no extent."""

    low: Point
    high: Point

    @property
    def centre(self) -> Point:
        return rounded(((self.low[0] + self.high[0]) / 2, (self.low[1] + self.high[1]) / 2))


Place = Patch | Piece | Feature


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def is_coordinate(typed: str) -> bool:
    return bool(_SQUARE.fullmatch(typed.strip()) or _EXACT.fullmatch(typed.strip()))


def legs(typed: str) -> list[str]:
    return _LEGS.split(tidy(typed).strip(" >"))


def off_table(table: Tabletop, typed: str) -> Refusal:
    return Refusal(
        _.lazy(
            "“{typed}” is off the table, which runs from A1 to {last} (`0/0` to `{width:g}/{height:g}`).",
            typed=quote(typed),
            last=grid.square_name(table, (table.width, table.height)),
            width=table.width,
            height=table.height,
        )
    )


@dataclass(frozen=True, slots=True)
class Reader:
    """Reads places on one table. `names` may date from before some of its pieces moved."""

    table: Tabletop
    names: Finder

    @classmethod
    def of(cls, table: Tabletop) -> "Reader":
        return cls(table, landmarks(table))

    def place(self, typed: str, advice: Text = POINT_ADVICE) -> Place:
        typed = tidy(typed)
        if exact := _EXACT.fullmatch(typed):
            point = rounded((_number(exact[1]), _number(exact[2])))
            if not self.table.holds(point):
                raise off_table(self.table, typed)
            return Patch(point, point)
        if square := _SQUARE.fullmatch(typed):
            return self._square(square)
        if not self.names.exactly(typed):
            if re.fullmatch(_NUMBER, typed):
                raise Refusal(_.lazy("“{typed}” is not a place. {advice}", typed=quote(typed), advice=advice))
            if (bare := _WITH_ARTICLE.fullmatch(typed)) and not self.names.with_part(typed):
                return self.place(bare[1], advice)
        thing = self.names.read(typed, advice)
        thing = thing.pieces[0] if isinstance(thing, Group) else thing
        return (self.table.piece(thing.id) or thing) if isinstance(thing, Piece) else thing

    def _square(self, found: re.Match[str]) -> Place:
        table, typed = self.table, found[0]
        column, row, ninth = ord(found[1].upper()) - ord("A"), int(found[2]) - 1, int(found[3] or 5)
        things: list[Piece | Feature] = [*table.pieces, *table.features]
        namesake = next((each for each in things if each.name.casefold() == typed.casefold()), None)
        if not (column < grid.columns(table) and 0 <= row < grid.rows(table)):
            if namesake:
                return namesake
            raise off_table(table, typed)
        if namesake and not found[3]:
            named, square = label(table, namesake), f"{grid.LETTERS[column]}{row + 1}.5"
            raise Correctable(
                _.lazy("“{typed}” is both a square and a name on this map. Say which.", typed=quote(typed)),
                [Correction(square, square), Correction(named, named)],
                typed=typed,
                question=True,
            )
        if not ninth:
            raise Refusal(_.lazy("A square's ninths go from 1, top left, to 9, bottom right, as on a phone."))
        return Patch(*grid.corners(table, column, row, ninth if found[3] else None))

    def point(self, typed: str) -> Point:
        return self.centre(self.place(typed))

    def centre(self, place: Place) -> Point:
        if isinstance(place, Feature):
            return middle(self.table, place)
        return place.at if isinstance(place, Piece) else place.centre

    def path(self, piece: Piece, typed: str) -> tuple[Point, ...]:
        """From where the piece stands. A path may begin by naming that spot."""
        steps = [typed] if ">" in typed and self.names.exactly(typed) else legs(typed)
        if len(steps) > MAX_PATH:
            raise Refusal(_.lazy("A path has at most {most} legs. Make it two moves.", most=MAX_PATH))
        if len(steps) > 1 and steps[0].upper() == grid.square_name(self.table, piece.at):
            steps = steps[1:]
        path = [piece.at]
        for step in steps:
            end = self._leg(Piece(piece.id, piece.name, piece.seat, path[-1], piece.radius), step)
            if not self.table.holds(end):
                raise off_table(self.table, step)
            if length((path[-1], end)):
                path.append(end)
        return tuple(path)

    def stated_length(self, typed: str) -> float | None:
        """The distances in a move, added up, if every leg has one."""
        total = 0.0
        for leg in legs(typed):
            if not (stride := _STRIDE.fullmatch(leg)) or _EXACT.fullmatch(leg) or self.names.with_part(leg):
                return None
            total += _length(stride[1], stride.groups()[1:4], self.table.units)
        return total

    def destination(self, typed: str) -> Place:
        """A place, with or without a word for "toward"."""
        if (led := _TOWARD.fullmatch(typed)) and not self.names.with_part(typed):
            typed = led[1]
        return self.place(typed, MOVE_ADVICE)

    def _leg(self, piece: Piece, typed: str) -> Point:
        stride = _STRIDE.fullmatch(typed)
        if stride and not _EXACT.fullmatch(typed) and (end := self._stride(piece, stride)):
            return end
        place = self.destination(typed)
        if isinstance(place, Feature):
            return spot_at(self.table, piece, place) or middle(self.table, place)
        if isinstance(place, Patch) and (spot := spot_in_square(self.table, piece.radius, *place)):
            return spot
        return toward(piece.at, self.centre(place), self._reach(piece, place))

    def _stride(self, piece: Piece, found: re.Match[str]) -> Point | None:
        """None if it is only a name that starts with a number."""
        distance, rest = _length(found[1], found.groups()[1:4], self.table.units), found[5]
        away, led = _AWAY.fullmatch(rest), _TOWARD.fullmatch(rest)
        heading = led[1] if led else rest
        bare = _WITH_ARTICLE.fullmatch(heading)
        if direction := read_direction(bare[1] if bare else heading):
            return toward(piece.at, (piece.at[0] + direction.across, piece.at[1] + direction.down), distance)
        if away:
            return toward(piece.at, self._aim(piece, self.place(away[1])), -distance)
        if led:
            place = self.place(led[1])
            return toward(piece.at, self._aim(piece, place), min(distance, self._reach(piece, place)))
        if self.names.exactly(found[0]) or (rest and self.names.with_part(found[0])):
            return None
        raise Refusal(_.lazy("I can't read “{typed}” as a move. {advice}", typed=quote(found[0]), advice=MOVE_ADVICE))

    def _aim(self, piece: Piece, place: Place) -> Point:
        if isinstance(place, Feature) and place.linear:
            return shortest_line(self.table, piece.at, place)[1]
        return self.centre(place)

    def _reach(self, piece: Piece, place: Place) -> float:
        """How far the piece can go toward a place: it stops when its base touches another."""
        bases = piece.radius + place.radius if isinstance(place, Piece) else 0
        return max(0.0, dist(piece.at, self._aim(piece, place)) - bases)


def _length(digits: str, unit: tuple[str | None, ...], units: Units) -> float:
    """In the table's units. `unit` is the groups of `_UNIT`."""
    cm, inches, feet = unit
    scale = 1 if cm else CENTIMETRES["in"] if inches else 12 * CENTIMETRES["in"] if feet else CENTIMETRES[units]
    return round(_number(digits) * scale / CENTIMETRES[units], 3)


def bare_table(size: str, units: Units | None, usual: Tabletop) -> Tabletop:
    """An empty table of a size such as `120x90`, `72x48 in` or `6x4 ft`. What is not said is as on the usual one."""
    if not (size := tidy(size)):
        units = units or usual.units
        return Tabletop(usual.width / usual.square * SQUARE[units], usual.height / usual.square * SQUARE[units], units)
    if found := _SIZE.fullmatch(size):
        first, second = found.groups()[1:4], found.groups()[5:8]
        first, second = first if any(first) else second, second if any(second) else first
        units = units or ("cm" if first[0] else "in" if any(first) else usual.units)
        sides = _length(found[1], first, units), _length(found[5] or found[1], second, units)
        if all(MIN_SQUARES <= side / SQUARE[units] <= MAX_SQUARES for side in sides):
            return Tabletop(*sides, units)
    raise Refusal(
        _.lazy(
            "“{typed}” is not a size that I can use. Write width and depth, such as `120x90`, `72x48 in` or `6x4 ft`. "
            "Each is from {low} to {high} cm, or from {low_in} to {high_in}″.",
            typed=quote(size),
            low=MIN_SQUARES * SQUARE["cm"],
            high=MAX_SQUARES * SQUARE["cm"],
            low_in=MIN_SQUARES * SQUARE["in"],
            high_in=MAX_SQUARES * SQUARE["in"],
        )
    )
