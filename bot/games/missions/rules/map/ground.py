"""A mission's layout on the shared map: to the table's scale, and turned as the players chose."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from bot.errors import Refusal
from bot.games.missions.rules.distance import CM_PER_INCH, Inches
from bot.games.missions.rules.layout import LENGTH, MID_X, MID_Y, WIDTH, Area, EntryEdge, Layout, Line, Point, Terrain
from bot.games.missions.rules.layout import Zone as DeploymentZone
from bot.games.missions.rules.procedure import OnMap, Side, Stage
from bot.games.missions.rules.table.state import Bearings, MissionTable
from bot.i18n import Domain
from bot.tabletop.rules.ground import shape_of
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import MAX_FEATURES, Feature, Tabletop, Zone

_ = Domain("map")

ENTRY_DEPTH = Inches(4)
"""Ours: reserves are put down this near their edge, and measure their move from the edge itself."""
FLIPS = ((False, False), (True, True), (True, False), (False, True))
"""The half turn comes before the mirror images, since it keeps each player's left and right."""

_STRIPS: dict[str, Callable[[Point, Point], Area]] = {
    "top": lambda start, end: Area(start[0], 0, end[0], ENTRY_DEPTH),
    "bottom": lambda start, end: Area(start[0], WIDTH - ENTRY_DEPTH, end[0], WIDTH),
    "left": lambda start, end: Area(0, start[1], ENTRY_DEPTH, end[1]),
    "right": lambda start, end: Area(LENGTH - ENTRY_DEPTH, start[1], LENGTH, end[1]),
}
_LINES = {"road": "road", "bridge": "road", "river": "river"}


def scale_of(tabletop: Tabletop) -> float:
    """Its units to an inch of the pack."""
    return 1 if tabletop.units == "in" else CM_PER_INCH


def fits(tabletop: Tabletop) -> bool:
    return (tabletop.width, tabletop.height) == (LENGTH * scale_of(tabletop), WIDTH * scale_of(tabletop))


@dataclass(frozen=True, slots=True)
class Ground:
    """Its areas are turned, and still in inches. `zone` brings them to the table's scale."""

    layout: Layout
    bearings: Bearings
    scale: float = 1
    picks_entry: tuple[Side, ...] = ()

    @classmethod
    def of(cls, table: MissionTable) -> "Ground":
        picking = tuple(side for step in table.script if step.on_map is OnMap.ENTRY for side in step.by.sides)
        return cls(table.rules.layout, table.bearings, scale_of(table.tabletop) if table.tabletop else 1, picking)

    def turned(self, area: Area, owners: Iterable[Side] = ()) -> Area:
        if self.bearings.attacker_turned and set(owners) == {Side.ATTACKER}:
            area = area.turned()
        if self.bearings.flip_across:
            area = replace(area, left=LENGTH - area.right, right=LENGTH - area.left)
        if self.bearings.flip_down:
            area = replace(area, top=WIDTH - area.bottom, bottom=WIDTH - area.top)
        return area

    def zone(
        self, area: Area, seat: int | None = None, purpose: Literal["deployment", "objective", "entry"] = "deployment"
    ) -> Zone:
        corners = (area.left, area.top), (area.right, area.top), (area.right, area.bottom), (area.left, area.bottom)
        return Zone(tuple(rounded((x * self.scale, y * self.scale)) for x, y in corners), seat, purpose)

    def own_zones(self, side: Side) -> list[DeploymentZone]:
        zones = (each for each in self.layout.all(DeploymentZone) if each.side is side)
        return [replace(each, area=self.turned(each.area, [side])) for each in zones]

    def deployment(self, side: Side) -> list[Area]:
        return [each.area for each in self.own_zones(side)]

    def strip(self, entry: EntryEdge) -> Area:
        return self.turned(_STRIPS[entry.edge](*entry.ends), [entry.side])

    def edges(self, side: Side) -> list[EntryEdge]:
        return [each for each in self.layout.all(EntryEdge) if each.side is side]

    def entries(self, side: Side, face: int | None = None) -> list[Area]:
        """Where reserves come on, for this die if they scatter. A side with no edge of its own may use any."""
        edges = self.edges(side) or [EntryEdge(side, edge) for edge in ("top", "bottom", "left", "right")]
        if side in self.picks_entry:
            edges = [each for each in edges if each.edge == self.bearings.entry] or edges
        return [self.strip(each) for each in [each for each in edges if face in each.faces] or edges]

    def quarters(self, face: int | None) -> list[Area]:
        """A die above the last quarter's number allows any."""
        quarters = [self.turned(each) for each in self.layout.quarters]
        return (quarters[face - 1 : face] if face else []) or quarters

    def patrol(self, side: Side) -> list[Area]:
        """From the patrol's line back to its own long edge."""
        lines = [each for each in self.layout.all(Line) if each.side is side and not each.barbed]
        spans = [(each.start[0], each.end[0], each.start[1]) for each in lines]
        return [self.turned(Area(a, 0, b, y) if y < MID_Y else Area(a, y, b, WIDTH)) for a, b, y in spans]

    def half(self, side: Side) -> Area:
        """The half of the table behind which this side deploys."""
        x, y = self.deployment(side)[0].centre
        if abs(x - MID_X) / LENGTH > abs(y - MID_Y) / WIDTH:
            return Area(left=MID_X) if x > MID_X else Area(right=MID_X)
        return Area(top=MID_Y) if y > MID_Y else Area(bottom=MID_Y)

    def bank(self, side: Side) -> Area:
        """This side's half, from the river on."""
        river = next(self.turned(each.area) for each in self.layout.all(Terrain) if each.ground == "river")
        return Area(left=river.right) if self.half(side).left else Area(right=river.left)

    def terrain(self) -> Iterator[Feature]:
        """Its river, road or shore, not yet numbered."""
        for each in self.layout.all(Terrain):
            (left, top), _corner, (right, bottom), _last = corners = self.zone(self.turned(each.area)).points
            x, y = (left + right) / 2, (top + bottom) / 2
            if each.ground not in _LINES:
                yield Feature(0, each.ground, corners)
            elif right - left > bottom - top:
                yield Feature(0, _LINES[each.ground], ((left, y), (right, y)), width=bottom - top)
            else:
                yield Feature(0, _LINES[each.ground], ((x, top), (x, bottom)), width=right - left)


def _with_terrain(tabletop: Tabletop, old: Iterable[Feature], new: Iterable[Feature]) -> Tabletop:
    gone = set(old)
    kept = [each for each in tabletop.features if replace(each, id=0) not in gone]
    first = max((each.id for each in tabletop.features), default=0) + 1
    added = [replace(each, id=number) for number, each in enumerate(new, first)]
    return replace(tabletop, features=(*added, *kept)[:MAX_FEATURES])


def lay(table: MissionTable, tabletop: Tabletop) -> MissionTable:
    """With a new map. Terrain makes way for the mission's own, wherever the players may yet turn that."""
    if not fits(tabletop):
        raise Refusal(_.lazy("Missions are measured for a table of 72×48″ or 180×120 cm. Leave `size` out."))
    table = replace(table, tabletop=tabletop, bearings=replace(table.bearings, laid_at=table.step))
    ground = Ground.of(table)
    own = list(ground.terrain())
    turns = FLIPS if any(step.stage is Stage.ZONES for step in table.script) else FLIPS[:1]
    possible = [each for flips in turns for each in replace(ground, bearings=Bearings(*flips)).terrain()]
    in_the_way = {
        feature
        for feature, each in product(tabletop.features, possible)
        if not (feature.kind == "road" == each.kind)
        and shape_of(tabletop, feature).intersects(shape_of(tabletop, each))
    }
    cleared = replace(tabletop, features=tuple(each for each in tabletop.features if each not in in_the_way))
    return replace(table, tabletop=_with_terrain(cleared, own, own))


def relaid(before: MissionTable, after: MissionTable) -> MissionTable:
    """With the mission's own terrain where it now belongs, if the map was turned or the mission changed."""
    if not after.tabletop or (before.mission, before.bearings) == (after.mission, after.bearings):
        return after
    old, new = (list(Ground.of(each).terrain()) for each in (before, after))
    return after if set(old) == set(new) else replace(after, tabletop=_with_terrain(after.tabletop, old, new))
