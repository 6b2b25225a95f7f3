"""The marks of a fight: fire, blasts, smoke, the goal, intents and a field of view. Each has a shape of its own.

Long strokes of one colour are drawn as one shape, since each shape costs as much as the box around it.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from statistics import fmean

from PIL import Image, ImageDraw

from bot.present.drawing import shapes
from bot.present.drawing.shapes import Box, Pixel, Stroke, inset, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import INK, WHITE
from bot.present.drawing.symbols import stamp
from bot.tabletop.present.picture.overlay import FieldOfView, Intent
from bot.tabletop.present.picture.tokens import LOOKS, Token, draw_route
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Cloud, Trail

Line = tuple[Pixel, Pixel]

MAX_SHOTS, MAX_BLASTS = 50, 12
"""Only the latest are drawn: more would hide the table."""

_HIT, _FLASH, _SMOKE, _GOLD, _SHADE = "#D7141A", "#FFF3B0", "#38140E", "#FFE600", "#101828"
_CLOUD, _CLOUD_EDGE = "#F4F4F4", "#4A5058"
_PUFFS = 4
"""Along a side of a cloud."""
_APART = 6
"""A line of fire runs this far to the right of the true one, so that two pieces' fire at each other shows as two."""
_BURST = 36
_SPIKES = 14
GHOST = 30


def _whole(point: Pixel) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _near(sheet: Sheet, line: Line) -> Line | None:
    """The part of a line that is on the sheet or just outside it."""
    (x, y), (end_x, end_y) = line
    first, last = 0.0, 1.0
    for start, step, size in ((x, end_x - x, sheet.width), (y, end_y - y, sheet.height)):
        if step:
            enters, leaves = sorted(((-20 - start) / step, (size + 20 - start) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not -20 <= start <= size + 20:
            return None
    return (shapes.between(*line, first), shapes.between(*line, last)) if first < last else None


def _rule(sheet: Sheet, lines: Sequence[Line], colour: str, edge: str, width: int, dash: int = 0) -> None:
    """Edged, so that they show on any ground."""
    parts = [part for line in lines if (part := _near(sheet, line))]
    if dash:
        parts = [each for part in parts for each in shapes.dashed(*part, dash)]
    for ink, grown in ((edge, 4), (colour, 0)) if parts else ():
        sheet.shape([("line", (*start, *end, width + grown)) for start, end in parts], ink)


def _circle(at: Pixel, radius: float) -> Box:
    return inset((*at, *at), -radius)


def _line_of(view: View, trail: Trail, tokens: Sequence[Token]) -> Line:
    """It ends at the rim of its target, if that still stands there."""
    start, end = view.pixel(trail.path[0]), view.pixel(trail.path[-1])
    rim = 0.0
    for token in tokens:
        if token.piece.id == trail.piece and token.piece.at == trail.path[0]:
            start = token.at
        elif token.piece.id == trail.target and token.piece.at == trail.path[-1]:
            end, rim = token.at, token.size / 2 + 7
    if (length := math.dist(start, end)) < 1:
        return start, (end[0] + 1, end[1])
    dx, dy = (start[1] - end[1]) * _APART / length, (end[0] - start[0]) * _APART / length
    end = towards(end, start, min(rim, length / 2))
    return (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy)


def lines_of_fire(view: View, trails: Sequence[Trail], tokens: Sequence[Token]) -> tuple[list[Line], list[Line]]:
    """The hits, and the misses."""
    shots = [trail for trail in trails if trail.what in ("hit", "missed")][-MAX_SHOTS:]
    hits = [_line_of(view, each, tokens) for each in shots if each.what == "hit"]
    return hits, [_line_of(view, each, tokens) for each in shots if each.what == "missed"]


def draw_fire(sheet: Sheet, hits: Sequence[Line], misses: Sequence[Line]) -> None:
    """A hit is solid, and a miss is thin and broken. They go under the tokens."""
    _rule(sheet, misses, INK, WHITE + "C0", 4, dash=13)
    _rule(sheet, hits, _HIT, WHITE, 7)


def draw_impacts(sheet: Sheet, hits: Sequence[Line], misses: Sequence[Line]) -> None:
    """A hit ends in a burst, and a miss in a small ring. They go over the tokens."""
    for _start, end in misses:
        stamp(sheet, "disc", _whole(end), 18, INK)
        stamp(sheet, "disc", _whole(end), 10, WHITE)
    for _start, end in hits:
        for size, colour in ((_BURST + 8, WHITE), (_BURST, _HIT), (_BURST // 2 - 2, _FLASH)):
            stamp(sheet, "burst", _whole(end), size, colour)


def impact_boxes(hits: Sequence[Line], misses: Sequence[Line]) -> list[Box]:
    return [_circle(end, radius) for lines, radius in ((hits, _BURST / 2 - 2), (misses, 7)) for _start, end in lines]


def blasts_in(view: View, trails: Sequence[Trail], what: str = "blast") -> list[tuple[Line, float]]:
    """The flight and the radius of each, in pixels."""
    blasts = [trail for trail in trails if trail.what == what][-MAX_BLASTS:]
    return [((view.pixel(each.path[0]), view.pixel(each.path[-1])), each.radius * view.scale) for each in blasts]


def draw_blast(sheet: Sheet, at: Pixel, radius: float) -> None:
    """Its spikes reach as far as it does."""
    radius, pen = max(radius, 14), ImageDraw.Draw(sheet.image, "RGBA")

    def star(share: float, notch: float) -> list[Pixel]:
        reaches = [radius * share * (notch if corner % 2 else 1) for corner in range(2 * _SPIKES)]
        turns = (math.pi * corner / _SPIKES for corner in range(2 * _SPIKES))
        return [
            (at[0] + far * math.cos(turn), at[1] + far * math.sin(turn))
            for far, turn in zip(reaches, turns, strict=True)
        ]

    pen.polygon(outer := star(1, 0.82), _SMOKE + "98")
    pen.polygon(star(0.66, 0.62), _HIT + "D0")
    pen.polygon(star(0.36, 0.6), _FLASH)
    pen.line([*outer, *outer[:2]], _FLASH, 3, "curve")


def draw_blasts(sheet: Sheet, blasts: Sequence[tuple[Line, float]]) -> None:
    for (_start, at), radius in blasts:
        draw_blast(sheet, at, radius)
    flights = [flight for flight, _radius in blasts if math.dist(*flight) > 1]
    _dots(sheet, flights, _SMOKE, _FLASH)


def draw_template(sheet: Sheet, at: Pixel, half: float, *, planned: bool = False) -> None:
    """A scorched square with a burst in each corner, where tokens seldom hide it. One that is planned is only ruled."""
    left, top, right, bottom = box = _circle(at, half)
    ImageDraw.Draw(sheet.image, "RGBA").rectangle(box, _SMOKE + ("40" if planned else "88"))
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    sides = list(pairwise([*corners, corners[0]]))
    width = min(round(half / 4), 8)
    _rule(sheet, sides, _FLASH if planned else _HIT, INK if planned else _FLASH, width, dash=18 * planned)
    size = round(min(half * 0.7, _BURST))
    for corner in () if planned else corners:
        for grown, colour in ((6, _FLASH), (0, _HIT)):
            stamp(sheet, "burst", _whole(corner), size + grown, colour)


def square_boxes(view: View, trails: Sequence[Trail], smoke: Sequence[Cloud]) -> list[Box]:
    """Around the templates and the smoke, for labels to keep off."""
    squares = [(at, half) for (_start, at), half in blasts_in(view, trails, "template")]
    squares += [(view.pixel(each.at), each.radius * view.scale) for each in smoke]
    return [_circle(at, half + _BURST / 4) for at, half in squares]


def draw_templates(sheet: Sheet, templates: Sequence[tuple[Line, float]]) -> None:
    _dots(sheet, [(start, at) for (start, at), half in templates if math.dist(start, at) > half], _SMOKE, _FLASH)
    for (_start, at), half in templates:
        draw_template(sheet, at, half)


def draw_smoke(sheet: Sheet, at: Pixel, half: float) -> None:
    """Puffs that fill its square. The ground shows through."""
    puff, reach = half / _PUFFS * 1.25, math.ceil(half) + 4
    offsets = [(half - puff) * (2 * place / (_PUFFS - 1) - 1) for place in range(_PUFFS)]
    cloud = Image.new("RGBA", (2 * reach, 2 * reach))
    pen = ImageDraw.Draw(cloud)
    for grown, colour in ((3, _CLOUD_EDGE), (0, _CLOUD + "D0")):
        for x, y in product(offsets, repeat=2):
            pen.circle((reach + x, reach + y), puff + grown, colour)
    sheet.image.paste(cloud, _whole((at[0] - reach, at[1] - reach)), cloud)


def _dots(sheet: Sheet, lines: Sequence[Line], colour: str, edge: str) -> None:
    for part in filter(None, (_near(sheet, line) for line in lines)):
        for at, _end in shapes.dashed(*part, 10):
            stamp(sheet, "disc", _whole(at), 11, edge)
            stamp(sheet, "disc", _whole(at), 7, colour)


def draw_goal(sheet: Sheet, ring: Sequence[Pixel], weight: float = 1) -> None:
    """A gold rim, and a star at its heart."""
    ImageDraw.Draw(sheet.image, "RGBA").polygon(ring, _GOLD + "2C")
    sides = [part for side in pairwise([*ring, ring[0]]) if (part := _near(sheet, side))]
    for colour, width in ((INK, 15 * weight), (_GOLD, 9 * weight)) if sides else ():
        joints: list[Stroke] = [("oval", _circle(start, width / 2 - 0.5)) for start, _end in sides]
        sheet.shape([*(("line", (*start, *end, width)) for start, end in sides), *joints], colour)
    heart = _whole((fmean(x for x, _y in ring), fmean(y for _x, y in ring)))
    stamp(sheet, "star", (heart[0], heart[1] - 1), round(60 * weight), INK)
    stamp(sheet, "star", heart, round(42 * weight), _GOLD)


def draw_shade(sheet: Sheet, seen: Sequence[Pixel]) -> None:
    """Darken all but this ground."""
    mask = Image.new("L", sheet.image.size, 150)
    if len(seen) > 2:
        ImageDraw.Draw(mask).polygon(seen, 0)
    sheet.image.paste(_SHADE, mask=mask)


def draw_reticle(sheet: Sheet, at: Pixel, radius: float, colour: str = _HIT, edge: str = WHITE) -> None:
    x, y = at
    for ink, grown in ((edge, 2), (colour, 0)):
        near, far = radius - 7 - grown, radius + 7 + grown
        ways = ((0, 1), (0, -1), (1, 0), (-1, 0))
        ticks = [("line", (x + dx * near, y + dy * near, x + dx * far, y + dy * far, 4 + 2 * grown)) for dx, dy in ways]
        sheet.shape([("ring", (*_circle(at, radius + grown), 4 + 2 * grown)), *ticks], ink)


def draw_halo(sheet: Sheet, at: tuple[int, int], size: int, seat: int | None) -> None:
    stamp(sheet, LOOKS[seat].shape, at, size + 24, INK)
    stamp(sheet, LOOKS[seat].shape, at, size + 20, WHITE)


def draw_ghost(sheet: Sheet, at: Pixel, size: int, seat: int | None) -> None:
    """The outline of a token, where it means to be."""
    look = LOOKS[seat]
    for less, colour in ((0, look.ink), (4, look.fill), (12, WHITE + "E0")):
        stamp(sheet, look.shape, _whole(at), size - less, colour)


def intent_boxes(view: View, intents: Sequence[Intent]) -> Iterator[Box]:
    """Around the outlines and the reticles that are on bare ground."""
    return (_circle(view.pixel(each.path[-1]), GHOST / 2) for each in intents if not each.target)


def draw_halos(sheet: Sheet, sight: FieldOfView, tokens: Sequence[Token]) -> None:
    """Behind the viewer and the enemies that it sees."""
    lit = {piece.id for piece in (sight.viewer, *sight.seen)}
    for token in tokens:
        if token.piece.id in lit:
            draw_halo(sheet, token.at, token.size, token.piece.seat)


def draw_intents(sheet: Sheet, view: View, intents: Sequence[Intent], tokens: Sequence[Token]) -> None:
    """A broken arrow to an outline for a move. Dots to a reticle for a shot, and to its outline for a blast."""
    standing = {token.piece.id: token for token in tokens}
    for intent in intents:
        look, path = LOOKS[intent.piece.seat], [point for point, _same in groupby(view.pixels(intent.path))]
        if intent.what == "move":
            draw_ghost(sheet, path[-1], GHOST, intent.piece.seat)
            draw_route(sheet, path, intent.piece.seat, GHOST * 0.6, dashed=True, weight=0.8)
            continue
        target = standing.get(intent.target.id) if intent.target else None
        end, radius = (target.at, target.size / 2 + 10) if target else (path[-1], 16)
        if intent.what == "blast":
            pen = ImageDraw.Draw(sheet.image, "RGBA")
            pen.circle(end, intent.radius * view.scale, _SMOKE + "60", _FLASH, 4)
        elif intent.what == "template":
            draw_template(sheet, path[-1], intent.radius * view.scale, planned=True)
        if math.dist(path[0], end) > radius:
            _dots(sheet, [(path[0], towards(end, path[0], radius))], look.fill, look.ink)
        draw_reticle(sheet, end, radius)
