"""A mission's map, drawn to scale for a card. The sides differ in pattern, shape and name as well as in colour."""

import math
import threading
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache, cached

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    WIDTH,
    Area,
    EntryEdge,
    Ground,
    Layout,
    Line,
    Measure,
    Note,
    Objectives,
    Point,
    Terrain,
    Zone,
)
from bot.games.missions.rules.mission import SIDE_NAMES, Mission
from bot.games.missions.rules.procedure import Side
from bot.i18n import Domain, Language, Text, language, speaking
from bot.present.card import OnPhoto, Picture
from bot.present.drawing.shapes import Box, Pattern, Pixel, between, towards
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import BLUE, INK, SKY, VERMILION, WHITE, Style
from bot.present.photo import background

_ = Domain("missions")

PIXELS = 1200
GRID = Inches(12)
_HEADER, _LEGEND = 84, 128
_BARE_MARGIN, _ENTRY_MARGIN = 22, 84
_ENTRY_GAP = 12
"""Keeps the label of an entry edge apart from the title and the legend."""
_TOKEN = 25
_FIELD, _GRID_LINE, _CARD, _HIGHLIGHT = "#E3E2CB", "#1F24211E", "#FFFFFFEB", "#FBF3A6D9"
_SMALL = Style(31)


@dataclass(frozen=True, slots=True)
class _Look:
    name: Text
    colour: str
    wash: str
    hatching: str
    pattern: Pattern


_LOOKS = {
    Side.ATTACKER: _Look(SIDE_NAMES[Side.ATTACKER], "#B84A00", VERMILION + "30", "#D58A50", "stripes"),
    Side.DEFENDER: _Look(SIDE_NAMES[Side.DEFENDER], BLUE, SKY + "55", "#4A90BC", "dots"),
}
_GROUNDS: dict[Ground, tuple[str, str | None]] = {
    "road": ("#A39A88", None),
    "bridge": ("#8C7B62", None),
    "river": ("#3F8FC4", "#CFE8F7"),
    "sea": ("#3F8FC4", None),
    "surf": ("#A9DAF2", WHITE),
    "beach": ("#EFD9A0", None),
}
_OUTWARD = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Drawing:
    """A finished map, in the current language, on `sheet`."""

    def __init__(self, mission: Mission) -> None:
        layout = mission.layout
        edges = {entry.edge for entry in layout.all(EntryEdge)}
        margin = {edge: _ENTRY_MARGIN if edge in edges else _BARE_MARGIN for edge in _OUTWARD}
        self._scale = (PIXELS - margin["left"] - margin["right"]) / LENGTH
        self._origin = margin["left"], _HEADER + margin["top"] - _BARE_MARGIN + _ENTRY_GAP * ("top" in edges)
        foot = round(self._at((0, WIDTH))[1]) + margin["bottom"] + _ENTRY_GAP * ("bottom" in edges)
        self.sheet = Sheet(PIXELS, foot + _LEGEND)

        title = self.sheet.cut(f"{mission.number} · {mission.name}", Style(48), PIXELS - 2 * _BARE_MARGIN)
        self.sheet.write(title, (_BARE_MARGIN, _HEADER / 2), Style(48), align=0)
        self.sheet.box(self._box(Area()), _FIELD)
        deployed_on = [terrain for terrain in layout.all(Terrain) if terrain.ground in ("sea", "road")]
        for terrain in deployed_on:
            self._terrain(terrain)
        for zone in layout.all(Zone):
            self._shade(self._box(zone.area), zone.side)
        for terrain in layout.all(Terrain):
            if terrain not in deployed_on:
                self._terrain(terrain)
        self._grid()
        for objectives in layout.all(Objectives):
            self._objective_area(self._box(objectives.area))
        for line in layout.all(Line):
            self._line(line)
        self.sheet.box(self._box(Area()), outline=INK, width=4)
        for entry in layout.all(EntryEdge):
            self._entry(entry)
        for measure in layout.all(Measure):
            self._measure(measure)
        for zone in layout.all(Zone):
            look = _LOOKS[zone.side]
            at = self._at(zone.at or zone.area.centre)
            self.sheet.write(str(look.name), at, Style(38, WHITE, look.colour), upright=zone.upright)
        for objectives in layout.all(Objectives):
            self._objectives(objectives)
        for note in layout.all(Note):
            self._note(note)
        self._legend(foot, layout)

    def _at(self, point: Point) -> Pixel:
        return self._origin[0] + point[0] * self._scale, self._origin[1] + point[1] * self._scale

    def _box(self, area: Area) -> Box:
        return *self._at((area.left, area.top)), *self._at((area.right, area.bottom))

    def _grid(self) -> None:
        for x in range(GRID, LENGTH, GRID):
            self.sheet.line(self._at((x, 0)), self._at((x, WIDTH)), _GRID_LINE, 2)
        for y in range(GRID, WIDTH, GRID):
            self.sheet.line(self._at((0, y)), self._at((LENGTH, y)), _GRID_LINE, 2)

    def _line(self, line: Line) -> None:
        colour, width = (_LOOKS[line.side].colour, 8) if line.side else (INK, 3)
        start, end = self._at(line.start), self._at(line.end)
        if not line.barbed:
            self.sheet.dashes(start, end, colour, width, 26)
            return
        self.sheet.line(start, end, colour, 3)
        barbs = round(math.dist(line.start, line.end) / 3)
        for index in range(barbs):
            x, y = between(start, end, (index + 0.5) / barbs)
            for rise in (-8, 8):
                self.sheet.line((x - 8, y - rise), (x + 8, y + rise), colour, 3)

    def _terrain(self, terrain: Terrain) -> None:
        fill, waves = _GROUNDS[terrain.ground]
        box = self._box(terrain.area)
        built = terrain.ground in ("road", "bridge")
        self.sheet.box(box, fill, INK if built else None, 2)
        if waves:
            self.sheet.pattern(box, "waves", waves)
        if built:
            middle = (box[1] + box[3]) / 2
            self.sheet.dashes((box[0], middle), (box[2], middle), WHITE, 3)

    def _shade(self, box: Box, side: Side) -> None:
        look = _LOOKS[side]
        self.sheet.box(box, look.wash)
        self.sheet.pattern(box, look.pattern, look.hatching)
        self.sheet.box(box, outline=look.colour, width=4)

    def _objective_area(self, box: Box) -> None:
        left, top, right, bottom = box
        self.sheet.box(box, _HIGHLIGHT)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            self.sheet.dashes(start, end, INK, 4, 10)

    def _objectives(self, objectives: Objectives) -> None:
        """A counter for each objective, with a word beside or above them if there is room."""
        sheet, (left, top, right, bottom) = self.sheet, self._box(objectives.area)
        x, y = self._at(objectives.at or objectives.area.centre)
        count, pitch, style = len(objectives.placed_by), 2 * _TOKEN + 8, Style(34)
        word = _.ngettext("Objective", "Objectives", count)
        length = sheet.length(word, style)
        if bottom - top > 150 and length < right - left - 12:
            sheet.write(word, (x, y - 28), style)
            y += 24
        elif length + count * pitch + 30 < right - left:
            sheet.write(word, (x - count * pitch / 2 - 5, y), style)
            x += length / 2 + 5
        for index, side in enumerate(objectives.placed_by):
            self._token(side, (x + (index - (count - 1) / 2) * pitch, y))

    def _token(self, side: Side, at: Pixel) -> None:
        look = _LOOKS[side]
        self.sheet.token(str(look.name)[0], at, _TOKEN, look.colour, square=side is Side.DEFENDER)

    def _entry(self, entry: EntryEdge) -> None:
        """A bar along the edge, with arrows that point on to the table."""
        sheet, colour = self.sheet, _LOOKS[entry.side].colour
        (dx, dy), (start, end) = _OUTWARD[entry.edge], map(self._at, entry.ends)

        def outside(share: float, distance: float) -> Pixel:
            x, y = between(start, end, share)
            return x + dx * distance, y + dy * distance

        sheet.line(outside(0, 28), outside(1, 28), colour, 8)
        inches = math.dist(*entry.ends)
        arrows = max(round(inches / 4), 2)
        for index in range(arrows):
            share = (index + 0.5) / arrows
            sheet.arrowhead(outside(share, 3), outside(share, 28), colour, 24)
        for share in (0, 1):
            sheet.line(outside(share, 0), outside(share, 32), colour, 5)
        usual = _("Attacker's reserves") if entry.side is Side.ATTACKER else _("Defender's reserves")
        if label := usual if entry.label is None else str(entry.label):
            style, (x, y) = Style(33, colour), outside(0.5, 56)
            if not dx:
                half = sheet.length(label, style) / 2 + _BARE_MARGIN
                x = min(max(x, half), sheet.width - half)
            sheet.write(label, (x, y), style, upright=bool(dx))

    def _measure(self, measure: Measure) -> None:
        """A double arrow. Its length is written on it, or above it where that would hide the heads."""
        sheet, start, end = self.sheet, self._at(measure.start), self._at(measure.end)
        sheet.line(towards(start, end, 12), towards(end, start, 12), INK, 4)
        sheet.arrowhead(start, end, INK, 16)
        sheet.arrowhead(end, start, INK, 16)
        style, text, at = Style(_SMALL.size, fill=_CARD), str(measure.length), between(start, end)
        if measure.at:
            at = self._at(measure.at)
        elif start[1] == end[1] and math.dist(start, end) < sheet.length(text, style) + 60:
            sheet.write(measure.length.imperial, (at[0], at[1] - 28), style)
            text, at = measure.length.metric, (at[0], at[1] + 30)
        sheet.write(text, at, style)

    def _note(self, note: Note) -> None:
        colour = _LOOKS[note.side].colour if note.side else "#4A4F4B"
        text = str(note.text)
        style = Style(64 if text.isdigit() else 32, colour, "#F4F0E4E6")
        text = self.sheet.wrap(text, style, note.width * self._scale)
        self.sheet.write(text, self._at(note.at), style, upright=note.upright)

    def _legend(self, top: float, layout: Layout) -> None:
        """Lists only what this map shows."""
        sheet, plain = self.sheet, Style(_SMALL.size, bold=False)
        scale = _("6′×4′ table, {grid} squares", grid=GRID)
        sheet.write(scale, (PIXELS - _BARE_MARGIN, _HEADER / 2 + 4), Style(28, "#4A4F4B", bold=False), align=1)
        zones = {Side.ATTACKER: _("Attacker deploys here"), Side.DEFENDER: _("Defender deploys here")}
        for row, side in enumerate(sorted({zone.side for zone in layout.all(Zone)})):
            y = top + 26 + 60 * row
            swatch = (_BARE_MARGIN, y - 24, _BARE_MARGIN + 84, y + 24)
            sheet.box(swatch, _FIELD)
            self._shade(swatch, side)
            sheet.write(zones[side], (_BARE_MARGIN + 98, y), plain, align=0)
        tokens = {
            Side.ATTACKER: _("Objective placed by the attacker"),
            Side.DEFENDER: _("Objective placed by the defender"),
        }
        for row, side in enumerate(sorted({side for each in layout.all(Objectives) for side in each.placed_by})):
            y = top + 26 + 60 * row
            self._token(side, (PIXELS / 2, y))
            sheet.write(tokens[side], (PIXELS / 2 + _TOKEN + 14, y), plain, align=0)


CACHE_BYTES = 2_000_000


def map_picture(mission: Mission) -> Picture:
    """The map, fixed to the current language although it is drawn later."""
    alt, draw = str(mission.layout.description), partial(map_png, mission, language())
    if not (mission.club and (key := mission.club.design.picture)):
        return Picture(f"{mission.key}.png", alt, draw)
    return Picture(f"{mission.key}.jpg", alt, lambda: background(draw())[0], OnPhoto(key, bytes, mission.club.server))


@cached(
    LRUCache(CACHE_BYTES, getsizeof=len),
    key=lambda mission, code: (mission.reference, code),
    condition=threading.Condition(),
)
def map_png(mission: Mission, code: Language) -> bytes:
    with speaking(code):
        return Drawing(mission).sheet.png()
