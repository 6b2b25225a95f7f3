"""Putting objectives and whole platoons on the map as one move: in the set-up, from reserve or from ambush."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.engine.rules import SEATS, MoveNotOpen, Seat, WrongSeat
from bot.errors import Refusal
from bot.games.missions.rules.map import deployment, objectives, siting, stations
from bot.games.missions.rules.map.deployment import PlacementRule
from bot.games.missions.rules.map.ground import Ground, scale_of
from bot.games.missions.rules.map.teams import having_arrived
from bot.games.missions.rules.procedure import Share, Task
from bot.games.missions.rules.table import forces
from bot.games.missions.rules.table.bounds import ObjectiveNumber
from bot.games.missions.rules.table.platoons import (
    RADII,
    VEHICLES,
    Location,
    Phase,
    Platoon,
    Role,
    Team,
    TeamKind,
    piece_id,
)
from bot.games.missions.rules.table.prompt import FIGHTING, Ask, laid_in_battle, on_card, prompt
from bot.games.missions.rules.table.state import MissionTable, is_kept
from bot.games.missions.rules.turn.beats import Beat, Named
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.rules.dice.source import Dice
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import MAX_PIECES, Piece, Point, Tabletop, Trail

_ = Domain("battle")

_OBJECTIVES_APART = 16
Square = Annotated[str, Field(pattern=r"^[A-Z][0-9]{1,2}$")]


@dataclass(frozen=True, slots=True)
class Placed(Beat):
    who: Named
    square: Square
    came_from: Location = Location.TABLE
    kind: Literal["placed"] = "placed"


@dataclass(frozen=True, slots=True)
class ObjectivePlaced(Beat):
    seat: Seat
    number: ObjectiveNumber
    square: Square
    kind: Literal["objective-placed"] = "objective-placed"


@dataclass(frozen=True, slots=True)
class Placing:
    platoon: int
    spots: Sequence[Point]
    """One for each of its teams that is not on the map, in their order."""
    entry: int | None = None
    """The die by which it comes on."""


def _sized(table: MissionTable) -> Tabletop:
    """The map's teams and objectives, with the sizes of their bases."""
    assert table.tabletop is not None
    radii = {each.id: float(objectives.RADIUS) for each in objectives.objectives(table)}
    for seat in SEATS:
        radii |= {piece_id(seat, team): RADII[team.kind] for each in table.forces[seat].roster for team in each.teams}
    scale = scale_of(table.tabletop)
    pieces = (
        replace(each, radius=radii[each.id] * scale, symbol="objective" if each.seat is None else each.symbol)
        if each.id in radii
        else each
        for each in table.tabletop.pieces
    )
    return replace(table.tabletop, pieces=tuple(pieces), trails=())


def _base(table: MissionTable, seat: int, team: Team, at: Point = (0, 0)) -> Piece:
    assert table.tabletop is not None
    drives = team.kind in VEHICLES
    radius = RADII[team.kind] * scale_of(table.tabletop)
    return Piece(piece_id(seat, team), team.name, seat, at, radius, "vehicle" if drives else "infantry")


def _put(table: MissionTable, pieces: Sequence[Piece]) -> MissionTable:
    assert table.tabletop is not None
    if len(table.tabletop.pieces) + len(pieces) > MAX_PIECES:
        raise Refusal(_.lazy("The map is full. Take some markers off with `/map remove`."))
    stored = (Piece(each.id, "", each.seat, each.at, author=each.author) for each in pieces)
    tabletop = replace(table.tabletop, pieces=(*table.tabletop.pieces, *stored))
    return replace(
        table, tabletop=tabletop.with_trails(Trail(each.id, each.seat, (each.at,), "placed") for each in pieces)
    )


def _off_the_map(table: MissionTable, seat: int, platoon: Platoon) -> list[Team]:
    return [team for team in platoon.alive if not table.placed(piece_id(seat, team))]


def objectives_due(table: MissionTable, seat: int) -> list[objectives.Objective]:
    if table.tabletop is None or table.battle or table.verdict:
        return []
    return [each for each in deployment.objectives_owed(table) if table.seat_of(each.placed_by) == seat]


def _due_in_set_up(table: MissionTable, seat: int) -> list[Platoon]:
    """Warriors and independent teams may go down with the platoons, unless they follow a convoy."""
    if prompt(table).ask is Ask.COUNT:
        return []
    owed, reserves = deployment.platoons_owed(table, seat), table.procedure.reserves_of(table.side_of(seat))
    early = on_card(table, seat, lambda step: deployment.deploys(step) and not deployment.places_patrol(step))
    if early and not (reserves and reserves.share is Share.CONVOY):
        roster = table.forces[seat].roster
        owed += [each for each in roster if each.role is not Role.PLATOON and each.post is Location.TABLE]
    return owed


def _due_in_battle(table: MissionTable, seat: int) -> Iterator[Platoon]:
    """Where gliders land, and where troops stand on a map that was added late, is for the players to say."""
    for platoon in table.forces[seat].roster:
        if platoon.post is Location.TABLE:
            if platoon.came_from in (Location.RESERVE, Location.AMBUSH) or not laid_in_battle(table):
                yield from [platoon] * (platoon.came_from is not Location.GLIDERS)
        elif platoon.post is not Location.GLIDERS and platoon.counts and forces.may_come_on(table, seat, platoon.post):
            yield platoon


def placeable(table: MissionTable, seat: int) -> list[Platoon]:
    """The platoons of which this seat may now put down one or more."""
    if table.tabletop is None or table.attacker is None or table.verdict:
        return []
    if table.battle is None:
        found = _due_in_set_up(table, seat)
    else:
        in_turn = table.battle.active == seat and prompt(table).ask in FIGHTING[:2]
        found = list(_due_in_battle(table, seat)) if in_turn else []
    return [each for each in {each.id: each for each in found}.values() if _off_the_map(table, seat, each)]


def is_optional(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """An ambush or a floating reserve comes on in the turn that its player chooses."""
    return (
        bool(table.battle)
        and platoon.post is not Location.TABLE
        and forces.platoons_due(table, seat, platoon.post) <= 0
    )


def _place_objective(table: MissionTable, seat: int, number: int, at: Point) -> tuple[MissionTable, Beat]:
    if (objective := next((each for each in objectives_due(table, seat) if each.number == number), None)) is None:
        raise MoveNotOpen
    shown = _sized(table)
    limits, why = objectives.limits(table, shown, objective)
    if not limits.allow(shown, at, objectives.RADIUS * scale_of(shown)):
        raise Refusal(why)
    placed = _put(table, [Piece(objective.id, "", None, at, author=seat)])
    return placed, ObjectivePlaced(seat, number, square_name(shown, at))


def _rule(table: MissionTable, seat: int, platoon: Platoon, entry: int | None) -> PlacementRule:
    rule = deployment.placement_rule(table, _base(table, seat, platoon.alive[0]), platoon, entry)
    assert rule is not None
    return rule


def _with_platoon(table: MissionTable, seat: int, platoon: Platoon, placing: Placing) -> MissionTable:
    teams = _off_the_map(table, seat, platoon)
    if platoon.post is Location.AMBUSH and table.rules.layout.ambuscade:
        on_foot = (each for each in teams if each.kind in (TeamKind.INFANTRY, TeamKind.GUN))
        table = table.with_platoons(seat, platoon := platoon.with_teams(each.marked("dug-in") for each in on_foot))
    if platoon.post is not Location.TABLE or placing.entry != platoon.entry:
        table = forces.come_on(table, seat, platoon, placing.entry)
    table = _put(table, [_base(table, seat, team, at) for team, at in zip(teams, placing.spots, strict=True)])
    return having_arrived(table, seat, platoon.id)


def _place_platoon(table: MissionTable, seat: int, placing: Placing) -> tuple[MissionTable, Beat]:
    platoon = next((each for each in placeable(table, seat) if each.id == placing.platoon), None)
    if platoon is None or placing.entry not in deployment.entry_dice(table, seat, platoon):
        raise MoveNotOpen
    if len(teams := _off_the_map(table, seat, platoon)) != len(placing.spots):
        raise MoveNotOpen
    ground, shown, rule = Ground.of(table), _sized(table), _rule(table, seat, platoon, placing.entry)
    for team, at in zip(teams, placing.spots, strict=True):
        if not rule.allows(ground, shown, base := _base(table, seat, team, at), at):
            raise Refusal(rule.why)
        shown = shown.with_piece(base)
    beat = Placed(Named.of(seat, platoon), square_name(shown, placing.spots[0]), platoon.post)
    return _with_platoon(table, seat, platoon, placing), beat


def _in_turn(table: MissionTable, seat: int) -> bool:
    """Whether the players are deploying a platoon each."""
    return not (table.battle or table.solo) and on_card(table, seat, lambda step: step.task is Task.ALTERNATE)


def _handed_over(table: MissionTable, seat: int) -> MissionTable:
    if not _in_turn(table, seat):
        return table
    waits = not table.forces[1 - seat].roster or deployment.platoons_owed(table, 1 - seat)
    return replace(table, passed_to=1 - seat if waits else seat, note="")


@dataclass(frozen=True, slots=True)
class Deploy(TurnMove):
    """It leaves the table on its card, so that its player can still shift a team or undo it."""

    name: ClassVar[str] = "deploy"
    phase: ClassVar[Phase | None] = None
    platoons: Sequence[Placing] = ()
    objectives: Sequence[tuple[int, Point]] = ()
    """Each one's number and spot."""

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        if not (self.platoons or self.objectives) or not has_any_due(table, seat):
            raise WrongSeat([1 - seat]) if has_any_due(table, 1 - seat) else MoveNotOpen
        assert table.tabletop is not None
        beats = []
        for number, at in self.objectives:
            table, beat = _place_objective(table, seat, number, at)
            beats.append(beat)
        for placing in self.platoons:
            table, beat = _place_platoon(table, seat, placing)
            beats.append(beat)
        return _handed_over(table, seat), beats

    def objections(self, table: MissionTable, seat: int) -> Sequence[Text]:
        return [text for each in self.platoons for text in too_late(table, table.platoon(seat, each.platoon))]


def too_late(table: MissionTable, platoon: Platoon) -> Iterator[Text]:
    """For one that is to come on."""
    played = table.battle.played if table.battle else None
    if played not in (None, "start") and (platoon.post is Location.AMBUSH or played != "moving"):
        yield _.lazy(
            "**{name}** is late: ambushes are sprung before anyone moves, and reserves come on before the shooting.",
            name=plain(platoon.name),
        )


def has_any_due(table: MissionTable, seat: int) -> bool:
    return bool(objectives_due(table, seat) or placeable(table, seat))


def is_owed(table: MissionTable, seat: int) -> bool:
    """Whether anything is to be placed that its player may not keep back."""
    return bool(objectives_due(table, seat)) or not all(
        is_optional(table, seat, each) for each in placeable(table, seat)
    )


def _objective_spot(table: MissionTable, objective: objectives.Objective) -> Point | None:
    shown, area = _sized(table), objective.area
    limits, scale = objectives.limits(table, shown, objective)[0], scale_of(shown)

    def legal(at: Point) -> bool:
        roughly = area.left < at[0] / scale < area.right and area.top < at[1] / scale < area.bottom
        return roughly and limits.allow(shown, at, objectives.RADIUS * scale)

    return siting.for_objective(shown, scale, stations.for_objective(table, objective), _OBJECTIVES_APART, legal)


def _placing(table: MissionTable, seat: int, platoon: Platoon, aim: Point | None) -> Placing | None:
    assert table.tabletop is not None
    ground, shown, teams = Ground.of(table), _sized(table), _off_the_map(table, seat, platoon)
    largest = _base(table, seat, max(teams, key=lambda team: RADII[team.kind]))
    mates = (shown.piece(piece_id(seat, team)) for team in platoon.alive)
    aim = next((each.at for each in mates if each), aim) or stations.for_platoon(table, seat, platoon)
    for entry in deployment.entry_dice(table, seat, platoon):
        rule = _rule(table, seat, platoon, entry)
        if platoon.counts and (empty := deployment.empty_zones(table, seat)):
            rule = replace(rule, areas=empty)
        if spots := siting.Site(ground, shown, rule, largest).for_teams(len(teams), aim):
            return Placing(platoon.id, spots, entry)
    return None


def _urgency(table: MissionTable, platoon: Platoon) -> tuple[bool, bool]:
    """Infantry have first pick of the ground in the set-up, tanks come on first, and warriors follow."""
    return platoon.role is not Role.PLATOON, not platoon.has(TeamKind.TANK if table.battle else TeamKind.INFANTRY)


def propose(table: MissionTable, seat: int, picked: Sequence[int] | None = None, aim: Point | None = None) -> Deploy:
    """The objectives that are due, and the `picked` platoons or else all that are due, less any that find no room."""
    spots, placings, tried = list[tuple[int, Point]](), list[Placing](), set[int]()
    for objective in objectives_due(table, seat):
        if at := _objective_spot(table, objective):
            spots.append((objective.number, at))
            table = _put(table, [Piece(objective.id, "", None, at, author=seat)])

    one_each = _in_turn(table, seat) and not (is_kept(table, 1 - seat) and not placeable(table, 1 - seat))

    def wanted(platoon: Platoon) -> bool:
        if picked is None:
            return not (is_optional(table, seat, platoon) or (placings and platoon.counts and one_each))
        return platoon.id in picked or platoon.part_of in picked

    while waiting := [each for each in placeable(table, seat) if each.id not in tried and wanted(each)]:
        platoon = min(waiting, key=lambda each: _urgency(table, each))
        tried.add(platoon.id)
        follows = picked is None and platoon.role is not Role.PLATOON and one_each
        if follows and deployment.platoons_owed(table, seat):
            continue
        if placing := _placing(table, seat, platoon, aim):
            placings.append(placing)
            table = _with_platoon(table, seat, platoon, placing)
    return Deploy(tuple(placings), tuple(spots))


def suggestions(table: MissionTable, seat: int) -> Sequence[Deploy]:
    """All that is due, and then each platoon that may come on or wait."""
    if not has_any_due(table, seat):
        return []
    optional = [each for each in placeable(table, seat) if is_optional(table, seat, each)]
    moves = [propose(table, seat), *(propose(table, seat, [each.id]) for each in optional)]
    return [each for each in moves if (each.platoons or each.objectives) and not each.objections(table, seat)]
