"""Deploying on the map: the ground that players pick, where and when a team may go, and what must be placed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules import special
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import MID_X, MID_Y, Area
from bot.games.missions.rules.map import objectives
from bot.games.missions.rules.map.ground import ENTRY_DEPTH, FLIPS, Ground
from bot.games.missions.rules.procedure import Instruction, OnMap, Side, Stage, Task
from bot.games.missions.rules.table.forces import may_come_on
from bot.games.missions.rules.table.platoons import Location, Platoon, Role, held, piece_id
from bot.games.missions.rules.table.prompt import has_reached, laid_in_battle, on_card, prompt, seats_of
from bot.games.missions.rules.table.reports import Compass, GroundChosen
from bot.games.missions.rules.table.state import Bearings, MissionTable, Moved
from bot.i18n import Domain, Listed, Text
from bot.markup import plain
from bot.tabletop.rules.ground import sight_lines
from bot.tabletop.rules.measures import gap
from bot.tabletop.rules.model import Piece, Point, Tabletop
from bot.tabletop.rules.spots import Limits
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_BLOCKING = frozenset({"building", "bunker", "wood", "hill"})
"""Ours: these hide a team from an enemy when they lie between the two."""


@dataclass(frozen=True, slots=True)
class PlacementRule:
    """Where a team may stand. Distances are in inches."""

    why: Text
    areas: Sequence[Area] = ()
    """With none, anywhere."""
    from_enemies: int = 0
    from_sighted: int = 0
    """From enemies that can see it."""
    cover_hides: bool = False

    def _limits(self, ground: Ground, shown: Tabletop, piece: Piece, from_enemies: int) -> Limits:
        others = [each for each in shown.pieces if each.id != piece.id and each.seat is not None]
        apart = [(each.at, each.radius + (each.seat != piece.seat) * from_enemies * ground.scale) for each in others]
        return Limits([ground.zone(area) for area in self.areas], clear_of=apart)

    def exposes(self, ground: Ground, shown: Tabletop, piece: Piece, at: Point) -> bool:
        if not self.from_sighted:
            return False
        there, reach = replace(piece, at=at), self.from_sighted * ground.scale
        near = [each for each in shown.pieces if each.seat not in (None, piece.seat) and gap(there, each) < reach]
        return any(
            line is not None and not (self.cover_hides and any(TERRAIN_KINDS[each.feature.kind].cover for each in line))
            for line in sight_lines(shown, [(each.at, at) for each in near], _BLOCKING)
        )

    def allows(self, ground: Ground, shown: Tabletop, piece: Piece, at: Point) -> bool:
        inside = self._limits(ground, shown, piece, self.from_enemies).allow(shown, at, piece.radius)
        return inside and not self.exposes(ground, shown, piece, at)

    def nearest(self, ground: Ground, shown: Tabletop, piece: Piece, at: Point) -> Point | None:
        """If the nearest spot is in the enemy's sight, the nearest that is far enough whoever sees it."""
        for distance in dict.fromkeys((self.from_enemies, max(self.from_enemies, self.from_sighted))):
            limits = self._limits(ground, shown, piece, distance)
            bases = [(each.at, each.radius) for each in shown.pieces if each.seat == piece.seat and each.id != piece.id]
            spot = replace(limits, clear_of=[*limits.clear_of, *bases]).nearest(shown, at, piece.radius)
            if spot and not self.exposes(ground, shown, piece, spot):
                return spot
        return None


def deploys(step: Instruction) -> bool:
    return step.stage is Stage.PLATOONS and step.task in (Task.DO, Task.ALTERNATE, Task.RANDOM_DEPLOYMENT)


def adds_independents(step: Instruction) -> bool:
    return step.stage is Stage.INDEPENDENTS


def places_ambush(step: Instruction) -> bool:
    return step.task is Task.PLACE_AMBUSH


def places_patrol(step: Instruction) -> bool:
    return step.on_map is OnMap.PATROL


def moves_freely(table: MissionTable, seat: int) -> bool:
    """In the battle, and in the opening moves before it."""
    return bool(table.battle) or has_reached(
        table, seat, lambda step: step.stage is Stage.MOVES and not places_ambush(step)
    )


def is_deploying(table: MissionTable, seat: int, platoon: Platoon | None) -> bool:
    """Whether this card lets the platoon be put down, lifted and put down again."""
    late = platoon is None or platoon.came_from or not platoon.counts
    return any(
        on_card(table, seat, step) for step in ((deploys, adds_independents, places_ambush) if late else (deploys,))
    )


def objection(table: MissionTable, piece: Piece, platoon: Platoon | None) -> Text | None:
    """Why this is not the time to put it down. A piece that the players named freely has no platoon."""
    seat, name = piece.seat or 0, plain(platoon.name if platoon else piece.name)
    if table.attacker is None:
        return _.lazy("It is not yet time to deploy **{name}**.", name=name) if platoon else None
    if platoon and platoon.post is not Location.TABLE:
        springing = platoon.post is Location.AMBUSH and on_card(table, seat, places_ambush)
        if springing or may_come_on(table, seat, platoon.post):
            return None
        if platoon.post is Location.AMBUSH:
            return _.lazy("**{name}** is in ambush, and this is not the time to spring it.", name=name)
        return _.lazy("**{name}** is held off the table, and no more platoons are due yet.", name=name)
    if (platoon is None or laid_in_battle(table)) and not (table.battle and table.placed(piece.id)):
        return None
    if table.placed(piece.id):
        if not is_deploying(table, seat, platoon):
            return _.lazy("**{name}** has already deployed. In the battle, use `/map move`.", name=name)
    elif not (table.battle or has_reached(table, seat, deploys)):
        return _.lazy("It is not yet time to deploy **{name}**.", name=name)
    return None


def _ambush(ground: Ground, side: Side, name: str) -> PlacementRule:
    if area := ground.layout.ambuscade:
        why = _.lazy(
            "**{name}** goes on your side of the road, more than {gap} from every enemy.",
            name=name,
            gap=special.AMBUSCADE_GAP,
        )
        return PlacementRule(why, [ground.turned(area)], special.AMBUSCADE_GAP)
    why = _.lazy(
        "**{name}** ambushes from your deployment zone, more than {gap} from every enemy, and {sighted} from those "
        "that see it in the open.",
        name=name,
        gap=special.AMBUSH_GAP,
        sighted=special.AMBUSH_SIGHTED,
    )
    return PlacementRule(why, ground.deployment(side), special.AMBUSH_GAP, special.AMBUSH_SIGHTED, cover_hides=True)


def _in_zone(ground: Ground, side: Side, name: str, face: int | None) -> PlacementRule:
    zones = ground.own_zones(side)
    if not zones and ground.layout.quarters:
        why = _.lazy(
            "**{name}** deploys in a quarter that the dice gave you, more than {sighted} from enemies that see it and "
            "{unseen} from the rest.",
            name=name,
            sighted=special.FROM_SIGHTED,
            unseen=special.FROM_UNSEEN,
        )
        return PlacementRule(why, ground.quarters(face), special.FROM_UNSEEN, special.FROM_SIGHTED)
    why = _.lazy("**{name}** deploys wholly inside your zone, on no other team.", name=name)
    if stand_off := max((zone.stand_off for zone in zones), default=0):
        why = _.lazy(
            "**{name}** deploys wholly inside your zone, {gap} or more from every enemy.",
            name=name,
            gap=Inches(stand_off),
        )
    return PlacementRule(why, ground.deployment(side), stand_off)


def placement_rule(
    table: MissionTable, piece: Piece, platoon: Platoon | None, face: int | None
) -> PlacementRule | None:
    """Where it may go, with this die for its entry. None if that is for the players to say."""
    if table.attacker is None or piece.seat is None or (table.battle and platoon is None):
        return None
    ground, side, name = Ground.of(table), table.side_of(piece.seat), plain(platoon.name if platoon else piece.name)
    origin = platoon and (platoon.came_from or platoon.post)
    if origin is Location.AMBUSH:
        return _ambush(ground, side, name)
    if origin in (Location.GLIDERS, Location.WITHDRAWN) or (laid_in_battle(table) and origin is Location.TABLE):
        return None
    if on_card(table, piece.seat, places_patrol):
        why = _.lazy("The patrol goes on the flank of your objective, inside the marked area.")
        return PlacementRule(why, ground.patrol(side))
    afloat = table.procedure.landing and side is Side.ATTACKER
    follows = platoon and platoon.role is not Role.PLATOON and ground.edges(side)
    drops = not (ground.deployment(side) or ground.layout.quarters)
    if not afloat and (origin is Location.RESERVE or (table.battle and (follows or drops))):
        why = _.lazy(
            "**{name}** comes on by the marked edge: put it within {depth} of it (our ruling), then move it.",
            name=name,
            depth=ENTRY_DEPTH,
        )
        return PlacementRule(why, ground.entries(side, face))
    return _in_zone(ground, side, name, face)


def entry_dice(table: MissionTable, seat: int, platoon: Platoon | None) -> Sequence[int | None]:
    """The dice that this platoon may come on by: its own, or else any that is left."""
    if platoon is None or platoon.entry:
        return [platoon.entry if platoon else None]
    takes_one = platoon.post is Location.RESERVE or (
        platoon.role is Role.PLATOON and platoon.post is Location.TABLE and not (table.battle or platoon.came_from)
    )
    left = sorted(set(table.forces[seat].entries))
    return left if takes_one and left else [None]


@dataclass(frozen=True, slots=True)
class GroundChoice:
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
            own = [
                each.area for each in objectives.objectives(replace(table, bearings=bearings)) if each.placed_by is side
            ]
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


def ground_choices(table: MissionTable) -> list[GroundChoice]:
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
                found.append(GroundChoice(place, report, table.bearings if current else ways[0], current))
    return found


def choose_ground(table: MissionTable, choice: GroundChoice) -> Moved:
    """Objectives whose area has moved come off, to be placed again."""
    after = replace(table, bearings=choice.bearings)
    moved = [
        old.id
        for old, new in zip(objectives.objectives(table), objectives.objectives(after), strict=True)
        if old.area != new.area
    ]
    return after.without_pieces(moved), [choice.report]


def objectives_owed(table: MissionTable) -> list[objectives.Objective]:
    if not on_card(table, None, objectives.places_objectives):
        return []
    return [each for each in objectives.in_hand(table) if not table.placed(each.id)]


def _deploying(table: MissionTable, seat: int) -> bool:
    return on_card(table, seat, lambda step: deploys(step) and step.on_map is not OnMap.LIFT_PATROL)


def platoons_owed(table: MissionTable, seat: int) -> list[Platoon]:
    """Those that this card puts on the table, and that still have a team off it."""
    force, owed = table.forces[seat], list[Platoon]()
    on_table = [each for each in force.roster if each.post is Location.TABLE]
    # A force that was counted before it was named has yet to say which platoons those numbers are.
    unnamed = force.reserves + force.ambush > len(
        held(force.roster, Location.RESERVE) + held(force.roster, Location.AMBUSH)
    )
    if _deploying(table, seat) and not unnamed:
        owed += [each for each in on_table if each.role is Role.PLATOON]
    if on_card(table, seat, adds_independents):
        owed += [each for each in on_table if each.role is not Role.PLATOON]
    if on_card(table, seat, places_ambush):
        owed += [each for each in force.roster if Location.AMBUSH in (each.post, each.came_from)]
    return [each for each in owed if not all(table.placed(piece_id(seat, team)) for team in each.alive)]


def empty_zones(table: MissionTable, seat: int) -> list[Area]:
    """Those in which this card has yet to put the platoon that each needs."""
    assert table.tabletop is not None
    ground, shown = Ground.of(table), table.tabletop
    areas = [each.area for each in ground.own_zones(table.side_of(seat)) if each.manned]
    if not (areas and _deploying(table, seat)) or len(held(table.forces[seat].roster, Location.TABLE)) < len(areas):
        return []
    own = [each.at for each in shown.pieces if each.seat == seat]
    return [area for area in areas if not any(Limits([ground.zone(area)]).allow(shown, at) for at in own)]


def check_placed(table: MissionTable) -> None:
    """Refuse to leave this card with its pieces off the map. It names no platoon, since a force may be secret."""
    if table.tabletop is None or table.attacker is None:
        return
    if owed := objectives_owed(table):
        names = Listed(objectives.objective_name(each.number) for each in owed)
        raise Refusal(_.lazy("Still to go on the map: {names}. Press **Place**, or use `/map place`.", names=names))
    if objectives.removable(table)[1] and on_card(table, None, objectives.removes_objective):
        raise Refusal(_.lazy("First pick the objective to take away, with its button."))
    if (
        any(each.report.what == "entry" and each.step >= table.step for each in ground_choices(table))
        and not table.bearings.entry
    ):
        raise Refusal(_.lazy("First pick the edge for the reserves, with its button."))
    for seat in SEATS:
        if platoons_owed(table, seat):
            raise Refusal(
                _.lazy("The attacker still has teams to deploy. **Place** lists them for their player.")
                if table.side_of(seat) is Side.ATTACKER
                else _.lazy("The defender still has teams to deploy. **Place** lists them for their player.")
            )
        if empty_zones(table, seat):
            raise Refusal(_.lazy("Each of your deployment zones needs at least one platoon."))
