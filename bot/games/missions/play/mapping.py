"""A mission on the shared map: its teams, objectives and zones, and what placing or marking a piece does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import dist
from typing import cast, get_args

from bot.engine.rules import SEATS
from bot.games.missions.play import map_moves
from bot.games.missions.rules.map import deployment, objectives, teams
from bot.games.missions.rules.map.ground import Ground, fits, lay, scale_of
from bot.games.missions.rules.map.template import half_side
from bot.games.missions.rules.mission import SIDE_NAMES
from bot.games.missions.rules.procedure import Instruction, OnMap, Side, Stage, Task
from bot.games.missions.rules.table import forces
from bot.games.missions.rules.table.forces import platoons_due
from bot.games.missions.rules.table.platoons import (
    RADII,
    Location,
    Platoon,
    Role,
    Team,
    TeamKind,
    TeamMarker,
    destroy,
    piece_id,
)
from bot.games.missions.rules.table.prompt import has_reached, laid_in_battle, on_card, prompt
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.state import MissionTable, harmed_by_hand, is_followed, is_hidden
from bot.games.missions.rules.turn.deploy import too_late
from bot.games.missions.rules.turn.pathing import STUCK
from bot.games.missions.rules.turn.walking import after_moving
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.play.kinds import AnyGame
from bot.rules.dice.source import Dice
from bot.tabletop.play.kind import (
    A_CORRECTION,
    A_MOVE,
    Figure,
    Illegal,
    Judgement,
    MappedKind,
    PieceMove,
    Ruling,
    freely_named,
    table_of,
)
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import Cloud, Piece, Symbol, Tabletop, Units, Zone, among

_ = Domain("map")

_SYMBOLS: dict[TeamKind, Symbol] = {
    TeamKind.INFANTRY: "infantry",
    TeamKind.GUN: "gun",
    TeamKind.TANK: "tank",
    TeamKind.TRANSPORT: "vehicle",
}
_SHELTERS = ("dug-in", "gone-to-ground")


def _symbol(platoon: Platoon, team: Team) -> Symbol:
    return "leader" if platoon.role is Role.WARRIOR and team.kind is TeamKind.INFANTRY else _SYMBOLS[team.kind]


def figures(table: MissionTable) -> Iterator[Figure]:
    if table.tabletop is None:
        return
    inch = table.tabletop.to_cm(scale_of(table.tabletop))
    for each in objectives.in_hand(table):
        name, author = objectives.objective_name(each.number), table.seat_of(each.placed_by)
        yield Figure(each.id, str(name), None, objectives.RADIUS * inch, "objective", author=author, aliases=(name,))
    for seat in SEATS:
        hidden = is_hidden(table, seat)
        for platoon in (each for each in table.forces[seat].roster if each.post is not Location.WITHDRAWN):
            group, private = platoon.name * (len(platoon.teams) > 1), hidden or platoon.post is not Location.TABLE
            for team in platoon.alive:
                radius, symbol = RADII[team.kind] * inch, _symbol(platoon, team)
                yield Figure(
                    piece_id(seat, team), team.name, seat, radius, symbol, team.markers, group, private=private
                )


def team_of(table: MissionTable, piece: Piece) -> tuple[Platoon, Team] | None:
    """None for an objective, or for a piece that the players named freely."""
    if (seat := piece.seat) is None:
        return None
    pairs = ((platoon, team) for platoon in table.forces[seat].roster for team in platoon.teams)
    return next((pair for pair in pairs if piece_id(seat, pair[1]) == piece.id), None)


def platoon_of(table: MissionTable, piece: Piece) -> Platoon | None:
    return found[0] if (found := team_of(table, piece)) else None


def counts(table: MissionTable, piece: Piece) -> bool:
    """Freely named pieces are teams only for a side that has named no platoons. A false objective could mislead."""
    if piece.symbol == "objective" or not freely_named(piece):
        return True
    return piece.seat is not None and not table.forces[piece.seat].roster


def _entries(table: MissionTable, ground: Ground, side: Side) -> Iterator[Zone]:
    seat = table.seat_of(side)
    for face in set(table.forces[seat].entries if table.battle else ()) or [None]:
        yield from (ground.zone(area, seat, "entry") for area in ground.entries(side, face))


def _in_set_up(table: MissionTable, ground: Ground, side: Side) -> Iterator[Zone]:
    seat = table.seat_of(side)
    areas = ground.deployment(side)
    if on_card(table, seat, deployment.places_patrol):
        areas = ground.patrol(side)
    elif not areas and on_card(table, seat, deployment.deploys):
        areas = [area for face in table.forces[seat].entries for area in ground.quarters(face)]
    elif ground.layout.ambuscade and on_card(table, seat, deployment.places_ambush):
        areas = [ground.turned(ground.layout.ambuscade)]
    yield from (ground.zone(area, seat) for area in areas)
    planning = on_card(table, None, lambda step: step.stage is Stage.RESERVES or step.on_map is OnMap.ENTRY)
    if planning and ground.edges(side):
        yield from _entries(table, ground, side)


def _arriving(table: MissionTable, seat: int) -> bool:
    if table.forces[seat].roster:
        return platoons_due(table, seat, Location.RESERVE) > 0
    return any(isinstance(each, Arrivals) and each.arrived for each in table.news)


def _in_battle(table: MissionTable, ground: Ground, side: Side) -> Iterator[Zone]:
    """Only where the side whose turn it is can put something down."""
    seat, afloat = table.seat_of(side), table.procedure.landing and side is Side.ATTACKER
    force, arriving = table.forces[seat], _arriving(table, seat)
    if force.ambush or (afloat and (force.reserves or arriving)):
        yield from (ground.zone(area, seat) for area in ground.deployment(side))
    if arriving and not afloat:
        yield from _entries(table, ground, side)


def zones(table: MissionTable) -> list[Zone]:
    ground, found = Ground.of(table), list[Zone]()
    if table.verdict:
        return found
    if table.attacker is None:
        found += [ground.zone(area) for side in Side for area in ground.deployment(side)]
    elif table.battle:
        found += _in_battle(table, ground, table.side_of(table.battle.active))
    else:
        found += [zone for side in Side for zone in _in_set_up(table, ground, side)]
    waiting = [each for each in objectives.objectives(table) if not table.placed(each.id)]
    return list(dict.fromkeys([*found, *(ground.zone(each.area, None, "objective") for each in waiting)]))


def _check_objective(table: MissionTable, shown: Tabletop, order: PieceMove, objective: objectives.Objective) -> None:
    piece, end = order.piece, order.path[-1]
    if table.placed(piece.id) and not on_card(table, piece.author, objectives.places_objectives):
        name = objectives.objective_name(objective.number)
        raise Illegal(_.lazy("**{name}** stays where it is once its step is over.", name=name))
    limits, why = objectives.limits(table, shown, objective)
    if not limits.allow(shown, end, piece.radius):
        raise Illegal(why, limits.nearest(shown, end, piece.radius))


def _entry(table: MissionTable, shown: Tabletop, order: PieceMove, platoon: Platoon | None) -> int | None:
    """The die by which the team may stand there, if it needs one. Raises `Illegal` if none lets it."""
    piece, end, ground = order.piece, order.path[-1], Ground.of(table)
    faces = deployment.entry_dice(table, piece.seat or 0, platoon)
    rules = {face: deployment.placement_rule(table, piece, platoon, face) for face in faces}
    for face, rule in rules.items():
        if rule is None or rule.allows(ground, shown, piece, end):
            return face
    if order.insisted:
        return faces[0]
    tried = [rule for rule in rules.values() if rule]
    spots = filter(None, (rule.nearest(ground, shown, piece, end) for rule in tried))
    raise Illegal(tried[0].why, min(spots, key=lambda spot: dist(spot, end), default=None))


def move_piece(table: MissionTable, shown: Tabletop, order: PieceMove) -> MissionTable:
    """The table once this order is carried out. Raises `Illegal`."""
    piece = order.piece
    if (objective := objectives.objective_of(table, piece.id)) and not order.insisted:
        _check_objective(table, shown, order, objective)
    if (seat := piece.seat) is None or not counts(table, piece):
        return table
    platoon, team = team_of(table, piece) or (None, None)
    if not order.placing and deployment.moves_freely(table, seat):
        table = teams.having_moved(table, {piece.id: length(order.path)})
        if not (platoon and team and table.battle):
            return table
        return table.with_platoons(seat, platoon.with_teams([after_moving(team, order.path)]))
    if not order.insisted and (objection := deployment.objection(table, piece, platoon)):
        raise Illegal(objection)
    face = _entry(table, shown, order, platoon)
    if platoon and (platoon.post is not Location.TABLE or face != platoon.entry):
        return forces.come_on(table, seat, platoon, face)
    return table


def _having_come_on(table: MissionTable, order: PieceMove) -> MissionTable:
    piece = order.piece
    if not (table.tabletop and table.battle and order.placing) or piece.seat is None or table.placed(piece.id):
        return table
    if (platoon := platoon_of(table, piece)) is None:
        return table
    shown = table.tabletop.with_piece(Piece(piece.id, "", piece.seat, order.path[-1]))
    return teams.having_arrived(replace(table, tabletop=shown), piece.seat, platoon.id)


def _walker(table: MissionTable, order: PieceMove) -> map_moves.Walker | None:
    """For a move that goes by the rules of the Movement step."""
    if order.placing or not table.battle or table.verdict or not (found := team_of(table, order.piece)):
        return None
    return (*found, order) if found[0].profile_of(found[1]) else None


def mark_piece(table: MissionTable, piece: Piece, marker: str, *, on: bool) -> MissionTable | None:
    if piece.seat is None or (found := team_of(table, piece)) is None:
        return None
    platoon, team = found
    if marker == "destroyed" or (marker == "bailed-out" and on and marker not in team.markers):
        platoon = harmed_by_hand(table, platoon)
    if marker == "destroyed":
        return table.with_platoons(piece.seat, destroy(platoon, [team.id]))
    if marker not in get_args(TeamMarker):
        return None
    in_turn = table.battle and table.battle.active == piece.seat
    if marker == "dug-in" and on and in_turn and platoon.may_dig and is_followed(table, platoon, team):
        team = after_moving(team)  # As in the Movement step, digging counts as moving.
    return table.with_platoons(piece.seat, platoon.with_teams([team.marked(cast(TeamMarker, marker), on=on)]))


def remove_piece(table: MissionTable, piece: Piece) -> MissionTable:
    """A team is destroyed once the shooting can have started. Before that it is only lifted, to be placed again."""
    assert table.tabletop is not None
    table = replace(table, tabletop=table.tabletop.without_pieces([piece.id]))
    seat, removable = objectives.removable(table)
    if objective := next((each for each in removable if each.id == piece.id), None):
        return objectives.remove(table, seat, objective)[0]
    return (_under_fire(table) and mark_piece(table, piece, "destroyed", on=True)) or table


def _under_fire(table: MissionTable) -> bool:
    return bool(table.battle) or has_reached(table, None, lambda step: _opens_fire(table, step))


def _opens_fire(table: MissionTable, step: Instruction) -> bool:
    return step.task is Task.BOMBARDMENT or (step.task is Task.PLACE_AMBUSH and bool(table.rules.layout.ambuscade))


def _objections_to_arrival(table: MissionTable, seat: int, platoon: Platoon | None) -> list[Text]:
    """Where and whether a named platoon may come on is for `move_piece`."""
    if not table.battle or (laid_in_battle(table) and (platoon is None or platoon.post is Location.TABLE)):
        return []
    lands = seat == table.attacker and (
        table.procedure.landing or (table.procedure.airborne and table.battle.turn == 1)
    )
    due = platoon or lands or table.forces[seat].ambush or _arriving(table, seat)
    late = list(too_late(table, platoon)) if platoon and platoon.post is not Location.TABLE else []
    return teams.out_of_turn(table, seat) or (late if due else [_.lazy("No platoon is due to come on.")])


def _fits(game: AnyGame) -> bool:
    return (table := table_of(game)) is not None and fits(table)


class MissionMap(MappedKind[MissionTable]):
    usual_table = Tabletop(72, 48, "in")
    fixed_size = True
    markers = among("pinned", "bailed-out", "bogged", "dug-in", "gone-to-ground", "destroyed")
    pass_action = "mission.pass"

    def figures(self, state: MissionTable) -> Sequence[Figure]:
        return list(figures(state))

    def zones(self, state: MissionTable, table: Tabletop) -> Sequence[Zone]:
        return zones(state)

    def smoke(self, state: MissionTable, table: Tabletop) -> Sequence[Cloud]:
        return [Cloud(each.at, half_side(table)) for each in state.battle.smoke] if state.battle else ()

    def side_names(self, state: MissionTable) -> Sequence[str]:
        return () if state.attacker is None else [str(SIDE_NAMES[state.side_of(seat)]) for seat in SEATS]

    def strides(self, state: MissionTable, piece: Piece, units: Units) -> Sequence[float]:
        """For a team with a profile: its allowances, half of its move, and the double."""
        found = team_of(state, piece)
        if not (found and state.tabletop and (profile := found[0].profile_of(found[1])) and profile.move):
            return super().strides(state, piece, units)
        inches = profile.move, profile.rough, profile.move / 2, 2, profile.move * state.house.double_move
        return [each * scale_of(state.tabletop) for each in dict.fromkeys(inches) if each]

    def laid(self, state: MissionTable, table: Tabletop) -> MissionTable:
        return lay(state, table)

    def carries_on(self, previous: AnyGame) -> bool:
        return super().carries_on(previous) and _fits(previous)

    def following(self, state: MissionTable, previous: AnyGame) -> MissionTable:
        return super().following(state, previous) if _fits(previous) else state

    def is_marker(self, state: MissionTable, seat: int, symbol: Symbol | None) -> bool:
        return bool(state.forces[seat].roster or (state.battle and symbol is None))

    def counts(self, state: MissionTable, piece: Piece) -> bool:
        return counts(state, piece)

    def is_due(self, state: MissionTable, piece: Piece) -> bool:
        if piece.seat is None:
            return True
        platoon = platoon_of(state, piece)
        return not (deployment.objection(state, piece, platoon) or _objections_to_arrival(state, piece.seat, platoon))

    def stays_behind(self, state: MissionTable, piece: Piece) -> bool:
        found = team_of(state, piece)
        return bool(found and found[0].profile_of(found[1]) and STUCK & {*piece.markers})

    def judge_move(self, state: MissionTable, table: Tabletop, order: PieceMove) -> Judgement:
        piece, platoon = order.piece, platoon_of(state, order.piece)
        if piece.seat is None or state.verdict:
            return A_CORRECTION
        if order.placing:
            return Judgement(True, _objections_to_arrival(state, piece.seat, platoon))
        if _walker(state, order) or not deployment.moves_freely(state, piece.seat):
            return A_MOVE  # It is judged with the others of its request, or else ruled as a deployment.
        return Judgement(True, [*teams.objections_to_move(state, piece, platoon, length(order.path))])

    def objections_to_moves(self, state: MissionTable, orders: Sequence[PieceMove]) -> Sequence[Text]:
        found = list[Text]()
        for seat in SEATS:
            if walkers := [each for order in orders if order.piece.seat == seat and (each := _walker(state, order))]:
                found += map_moves.objections(state, seat, walkers)
        return found

    def judge_marker(self, state: MissionTable, piece: Piece, marker: str, *, on: bool) -> Judgement:
        """A player may always make their own team's lot worse, and may take cover in their turn in place of moving."""
        if piece.seat is None or state.verdict or not (on or marker in _SHELTERS):
            return A_CORRECTION
        if not (on and marker in _SHELTERS):
            return A_MOVE
        if not state.battle:
            ambushes = state.rules.layout.ambuscade and piece.seat != state.attacker
            if marker != "dug-in" or ambushes or forces.is_prepared(state, piece.seat):
                return A_MOVE
            return Judgement(True, [_.lazy("This side does not start the mission dug in.")])
        return Judgement(True, [*teams.objections_to_shelter(state, piece, platoon_of(state, piece), marker)])

    def judge_removal(self, state: MissionTable, piece: Piece) -> Judgement:
        """Lifting a piece after its step would let its player put it down again, knowing more."""
        if state.verdict or (state.battle and piece.seat is None):
            return A_CORRECTION
        if piece.seat is None:
            in_time = on_card(state, piece.author, lambda step: step.stage is Stage.OBJECTIVES)
        else:
            platoon = platoon_of(state, piece)
            in_time = platoon is None or _under_fire(state) or deployment.is_deploying(state, piece.seat, platoon)
        late = _.lazy("**{name}** stays where it is once its step is over.", name=plain(piece.group or piece.name))
        return Judgement(True, [] if in_time else [late])

    def rule(self, state: MissionTable, table: Tabletop, order: PieceMove, dice: Dice | None) -> Ruling[MissionTable]:
        if (seat := order.piece.seat) is not None and (walker := _walker(state, order)):
            return map_moves.ruling(state, seat, walker, dice)
        return Ruling(_having_come_on(move_piece(state, table, order), order), order.path)

    def marked(self, state: MissionTable, piece: Piece, marker: str, *, on: bool) -> MissionTable | None:
        return mark_piece(state, piece, marker, on=on)

    def removed(self, state: MissionTable, piece: Piece) -> MissionTable:
        return remove_piece(state, piece)

    def aside(self, before: MissionTable, after: MissionTable) -> bool:
        """Each move checks for itself that it is still open, but a new map changes which steps share a card."""
        return prompt(before) == prompt(after)
