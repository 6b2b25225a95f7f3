"""Names on the table. No label covers a token or another label, and a line ties each to what it names.

A name that finds no room is left out and counted, never put where it could be taken for another's.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

import shapely

from bot.markup import clip
from bot.present.drawing.shapes import Box, Pixel, between, inset
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import INK, PAPER, Style
from bot.tabletop.present.picture.terrain import middle
from bot.tabletop.present.picture.tokens import FALLEN, LOOKS, Token, draw_badge, draw_number
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Feature

_CELL = 3


MAX_LABELS = 50
"""Of pieces and terrain together: more would hide the table."""
_TEXT, _HEIGHT, _PADDING = 26, 30, 7
_MAX_LETTERS = 18
_NAMED_SINGLY = 12
"""With more pieces than this in view, those of a group that stand together share a label."""
_TOGETHER = 3.2
"""In tokens' widths."""
_MAX_TRIED = 16
_GAPS = (7, 22), (40, 60), (85, 120)
"""From a token to its label, in the order of trying."""
_DOUBT = 6
"""A label that is within this of being as near to another token could be taken for that one's."""
_DIRECTIONS = (0, 1), (0, -1), (1, 0), (-1, 0), *product((0.8, -0.8), repeat=2), *product((0.4, -0.4), (1, -1))


class Space:
    """Each row of cells is an integer with a bit for each cell, so a test costs the same however much is taken."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._rows = [0] * (int(bounds[3]) // _CELL + 1)

    def take(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._rows[rows] = [row | bits for row in self._rows[rows]]

    def is_free(self, box: Box) -> bool:
        """Whether the box is within the bounds and touches nothing that was taken."""
        left, top, right, bottom = self._bounds
        if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom:
            return False
        rows, bits = self._cells(box)
        return not any(map(bits.__and__, self._rows[rows]))

    @staticmethod
    def _cells(box: Box) -> tuple[slice, int]:
        left, top, right, bottom = [int(edge) // _CELL if edge > 0 else 0 for edge in box]
        return slice(top, bottom + 1), (2 << right) - (1 << left)


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    box: Box
    token: Token | None = None
    """What it points at. The name of terrain lies on the terrain."""
    markers: Sequence[str] = ()
    """Those that all its pieces wear, shown once here instead of on each."""


@dataclass(frozen=True, slots=True)
class Labelling:
    labels: Sequence[Label]
    tokens: Sequence[Token]
    """Without the markers that their labels show."""
    links: Sequence[tuple[Token, Token]]
    """Join the pieces that share a label."""
    unnamed: int
    """How many pieces have no label."""


def arrange(
    sheet: Sheet,
    view: View,
    tokens: Sequence[Token],
    features: Sequence[Feature],
    changes: Iterable[Box] = (),
    marks: Iterable[Box] = (),
) -> Labelling:
    """A label covers the `changes` only if it has nowhere else to go, and the `marks` never."""
    space, plates, unchanged = (Space((0, 0, sheet.width, sheet.height)) for _each in range(3))
    for change in changes:
        unchanged.take(change)
    for mark in marks:
        space.take(mark)
    parties = sorted(_parties(tokens), key=lambda party: (*_rank(party[0]), -_neighbours(party[0][0], tokens)))
    for members, _joins in parties:
        shared = _shared_markers(members)
        for token in members:
            space.take(token.box)
            for _marker, at in token.without(shared).badges:
                space.take(inset((*at, *at), -token.badge_size / 2))
                plates.take(inset((*at, *at), -token.badge_size / 4))
    labels: list[Label] = []
    bared: dict[Token, Token] = {}

    def name(members: Sequence[Token], gaps: Sequence[int]) -> bool:
        piece, shared = members[0].piece, _shared_markers(members)
        text = f"{clip(piece.group, _MAX_LETTERS)} ×{len(members)}" if members[1:] else clip(piece.name, _MAX_LETTERS)
        if len(labels) >= MAX_LABELS:
            return False
        places = _beside(members, tokens, (space, plates), _width(sheet, text) + _HEIGHT * len(shared), gaps)
        if not (found := _best(places, unchanged, tokens)):
            return False
        box, token = found
        plates.take(box)
        for taken in (box, *_tie(token, box)):
            space.take(taken)
        labels.append(Label(text, box, token, shared))
        bared.update({each: each.without(shared) for each in members})
        return True

    named = [members for members, joins in parties if joins or members[0].piece.name]
    living = [members for members in named if not members[0].fallen]
    unnamed = 0
    for waiting in (living[:MAX_LABELS], living[MAX_LABELS:], named[len(living) :]):
        for gaps in _GAPS:  # Nobody's label goes far while another's could still be close.
            waiting = [members for members in waiting if not name(members, gaps)]
        unnamed += sum(len(members) for members in waiting if not members[0].fallen)
    links = [link for _members, joins in parties for link in joins]
    for feature in features:
        if feature.name and len(labels) < MAX_LABELS:
            text = clip(feature.name, _MAX_LETTERS + 6)
            if box := next(filter(space.is_free, _upon(feature, view, _width(sheet, text, bold=False))), None):
                space.take(box)
                labels.append(Label(text, box))
    return Labelling(labels, [bared.get(token, token) for token in tokens], links, unnamed)


def _best(places: Iterator[tuple[Box, Token]], unchanged: Space, tokens: Sequence[Token]) -> tuple[Box, Token] | None:
    """If it can, one that lies against no other party's token and over no change."""

    def faults(place: tuple[Box, Token]) -> tuple[bool, bool]:
        box, own = place
        group, reach = own.piece.group, _off(box, own) + _DOUBT
        others = (each for each in tokens if each is not own and not (group and each.piece.group == group))
        return any(
            each.piece.seat == own.piece.seat and _off(box, each) < reach for each in others
        ), not unchanged.is_free(box)

    found = []
    for place in islice(places, _MAX_TRIED):
        if not any(wrong := faults(place)):
            return place
        found.append((wrong, place))
    return min(found, key=lambda each: each[0])[1] if found else None


def _off(box: Box, token: Token) -> float:
    """From the label's edge to the token's."""
    x, y = token.at
    return math.hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3])) - token.size / 2


def _tie(token: Token, box: Box) -> list[Box]:
    """Small squares along the line from a token's rim to its label."""
    length = math.dist(token.at, end := _nearest(box, token.at))
    steps = (between(token.at, end, step / length) for step in range(token.size // 2, int(length), 8))
    return [inset((*step, *step), -1) for step in steps]


def _shared_markers(members: Sequence[Token]) -> list[str]:
    first, *others = (token.piece.markers for token in members)
    return [marker for marker in first if others and all(marker in worn for worn in others)]


def _width(sheet: Sheet, text: str, *, bold: bool = True) -> float:
    return sheet.length(text, Style(_TEXT, bold=bold)) + 2 * _PADDING


def _neighbours(token: Token, tokens: Sequence[Token]) -> int:
    """One that is hemmed in has few places for its label, so it chooses before its equals."""
    return sum(math.dist(token.at, other.at) < 2.2 * token.size for other in tokens)


def _rank(members: Sequence[Token]) -> tuple[bool, bool, int, bool]:
    """Who gets the room first: objectives, then the largest parties, then leaders. The fallen come last."""
    symbol = members[0].piece.symbol
    return members[0].fallen, symbol != "objective", -len(members), symbol != "leader"


def _parties(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], list[tuple[Token, Token]]]]:
    """The tokens that share each label, and the shortest links that join them."""
    groups = defaultdict(list)
    for token in tokens:
        if token.piece.group and not token.fallen and len(tokens) > _NAMED_SINGLY:
            groups[token.piece.seat, token.piece.group].append(token)
        else:
            yield [token], []
    for group in groups.values():
        while group:
            members, links = [group.pop()], []
            nearest = dict.fromkeys(group, members[0])
            while nearest:
                token, member = min(nearest.items(), key=lambda pair: _apart(*pair))
                if _apart(token, member) > _TOGETHER * token.size:
                    break
                members.append(token)
                links.append((member, token))
                del nearest[token]
                nearest.update(
                    {other: token for other, old in nearest.items() if _apart(other, token) < _apart(other, old)}
                )
            group[:] = nearest
            yield members, links


def _apart(first: Token, second: Token) -> float:
    return math.dist(first.at, second.at)


def _around(x: float, y: float, width: float) -> Box:
    return x - width / 2, y - _HEIGHT / 2, x + width / 2, y + _HEIGHT / 2


def _beside(
    members: Sequence[Token], tokens: Sequence[Token], spaces: tuple[Space, Space], width: float, gaps: Sequence[int]
) -> Iterator[tuple[Box, Token]]:
    """Free places for a label, the nearest first, from which a line reaches a member without crossing anything.

    Of the `spaces`, the first has all that is taken and the second only the labels and badges.
    """
    space, plates = spaces
    for gap in gaps:
        for dx, dy in _DIRECTIONS:
            token = max(members, key=lambda member: member.at[0] * dx + member.at[1] * dy)
            (x, y), reach = token.at, token.size / 2 + gap
            box = _around(x + dx * (reach + width / 2), y + dy * (reach + _HEIGHT / 2), width)
            if (
                space.is_free(box)
                and all(map(plates.is_free, _tie(token, box)))
                and _clear(token, _nearest(box, token.at), tokens)
            ):
                yield box, token


def _nearest(box: Box, to: Pixel) -> Pixel:
    return min(max(to[0], box[0] + _PADDING), box[2] - _PADDING), min(max(to[1], box[1] + 2), box[3] - 2)


def _clear(token: Token, end: Pixel, tokens: Sequence[Token]) -> bool:
    """Whether the line from a token to its label keeps off the other tokens."""
    length = math.dist(token.at, end)
    near = [other for other in tokens if other is not token and _apart(other, token) < length + other.size]
    steps = [between(token.at, end, step / length) for step in range(token.size // 2, int(length), 8)]
    return not any(math.dist(step, other.at) < other.size / 2 for step in steps for other in near)


def _upon(feature: Feature, view: View, width: float) -> Iterator[Box]:
    """Places on the terrain. A small area has its name just outside it, so as to be seen."""
    points = view.pixels(feature.points)
    if feature.linear:
        for spot in shapely.line_interpolate_point(
            shapely.LineString(points), (0.3, 0.7, 0.15, 0.85, 0.5), normalized=True
        ):
            yield _around(spot.x, spot.y, width)
        return
    (x, y), ys = middle(points), [point[1] for point in points]
    inside, outside = [y, y + _HEIGHT, y - _HEIGHT], [max(ys) + _HEIGHT * 0.4, min(ys) - _HEIGHT * 0.4]
    x = min(max(x, width / 2), view.size[0] - width / 2) if 0 <= x <= view.size[0] else x
    for row in inside + outside if max(ys) - min(ys) > 3.5 * _HEIGHT else [*outside, y]:
        yield _around(x, row, width)


def draw_ties(sheet: Sheet, labelling: Labelling) -> None:
    """The lines, which go under the tokens."""
    ties: list[tuple[Token, Pixel]] = [(first, second.at) for first, second in labelling.links]
    ties += [(label.token, _nearest(label.box, label.token.at)) for label in labelling.labels if label.token]
    for token, end in ties:
        sheet.line(token.at, end, LOOKS[token.piece.seat].fill if token.piece.seat == 0 else INK, 4)


def draw_labels(sheet: Sheet, labelling: Labelling, numbers: Mapping[str, str]) -> None:
    for token in dict.fromkeys(token for link in labelling.links for token in link):
        draw_number(sheet, token)
    for label in labelling.labels:
        left, _top, right, bottom = label.box
        if label.token and label.token.fallen:
            sheet.box(label.box, FALLEN, INK, 1, LOOKS[label.token.piece.seat].rounding)
            style = Style(_TEXT, bold=False)
        elif label.token:
            look = LOOKS[label.token.piece.seat]
            sheet.box(label.box, look.fill, None if look.rounding else look.ink, 1, look.rounding)
            style = Style(_TEXT, look.ink)
        else:
            sheet.box(label.box, PAPER + "C8")
            style = Style(_TEXT, bold=False)
        sheet.text(label.text, (round(left + _PADDING), round(bottom - 7)), style, "ls")
        for place, marker in enumerate(reversed(label.markers)):
            at = round(right - _HEIGHT * (place + 0.5)), round(bottom - _HEIGHT / 2)
            draw_badge(sheet, at, _HEIGHT, marker, numbers)
