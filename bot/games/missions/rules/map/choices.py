"""The edges, quarters and flanks that players pick, which turn the layout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, cast

from bot.games.missions.rules.layout import MID_X, MID_Y, Area
from bot.games.missions.rules.map.ground import FLIPS, Ground
from bot.games.missions.rules.map.objectives import objectives
from bot.games.missions.rules.procedure import Instruction, OnMap, Side, Stage
from bot.games.missions.rules.table.prompt import prompt, seats_of
from bot.games.missions.rules.table.reports import Compass, GroundChosen
from bot.games.missions.rules.table.state import Bearings, MissionTable, Moved


@dataclass(frozen=True, slots=True)
class Choice:
    step: int
    report: GroundChosen
    bearings: Bearings
    current: bool

    @property
    def key(self) -> str:
        """Its name in a control."""
        return f"{self.step}.{self.report.where[0]}"


def _compass(area: Area, axes: Literal["both", "across", "down"] = "both") -> Compass | None:
    x, y = area.centre
    down = "" if y == MID_Y or axes == "across" else "top" if y < MID_Y else "bottom"
    across = "" if x == MID_X or axes == "down" else "left" if x < MID_X else "right"
    return cast(Compass | None, "-".join(filter(None, (down, across))) or None)


def _where(places: Iterable[Compass | None]) -> tuple[Compass, ...]:
    return tuple(sorted({place for place in places if place}, reverse=True))


def _options(table: MissionTable, step: Instruction, seat: int) -> Iterator[tuple[GroundChosen, Bearings]]:
    side, now, ground = table.side_of(seat), table.bearings, Ground.of(table)
    if step.on_map is OnMap.ENTRY:
        for edge in ground.edges(side):
            place = _compass(ground.strip(edge), "down" if edge.edge in ("top", "bottom") else "across")
            yield GroundChosen("entry", seat, _where([place])), replace(now, entry=edge.edge)
    elif step.on_map is OnMap.FLANK:
        for bearings in (replace(now, flip_across=flip) for flip in (False, True)):
            own = [each.area for each in objectives(replace(table, bearings=bearings)) if each.placed_by is side]
            yield GroundChosen("flank", seat, _where(_compass(area, "across") for area in own)), bearings
    elif step.stage is Stage.ZONES:
        turns = [replace(now, flip_across=across, flip_down=down) for across, down in FLIPS]
        if step.on_map is OnMap.QUARTER:
            turns = [replace(now, attacker_turned=turned) for turned in (False, True)]
        for bearings in turns:
            yield GroundChosen("zone", seat, _zones(replace(ground, bearings=bearings), side)), bearings


def _zones(ground: Ground, side: Side) -> tuple[Compass, ...]:
    return _where(map(_compass, ground.deployment(side)))


def _is_open(table: MissionTable, place: int) -> bool:
    """On its card; and on a map that was added later, until anything is placed or an edge for reserves is picked."""
    assert table.tabletop is not None
    if place >= table.step:
        return place < prompt(table).until
    if table.script[place].on_map is OnMap.ENTRY:
        return table.bearings.entry is None
    return place < table.bearings.laid_at and not table.tabletop.pieces


def choices(table: MissionTable) -> list[Choice]:
    """Those that can be made now."""
    if table.tabletop is None or table.attacker is None or table.verdict:
        return []
    found = []
    for place, step in enumerate(table.script):
        if (step.on_map or step.stage is Stage.ZONES) and _is_open(table, place):
            options: dict[GroundChosen, list[Bearings]] = {}
            for report, bearings in _options(table, step, seats_of(table, step.by)[0]):
                options.setdefault(report, []).append(bearings)
            for report, ways in options.items() if len(options) > 1 else ():
                current = table.bearings in ways
                found.append(Choice(place, report, table.bearings if current else ways[0], current))
    return found


def choose(table: MissionTable, choice: Choice) -> Moved:
    """Objectives whose area has moved come off, to be placed again."""
    after = replace(table, bearings=choice.bearings)
    moved = [old.id for old, new in zip(objectives(table), objectives(after), strict=True) if old.area != new.area]
    return after.without_pieces(moved), [choice.report]
