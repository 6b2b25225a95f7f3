"""What a mission makes of a piece that is placed, moved, marked or taken off the map."""

from dataclasses import replace
from math import dist
from typing import cast, get_args

from bot.games.missions.play.map.figures import team_of
from bot.games.missions.rules.map import deployment, objectives, timing
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.procedure import Instruction, Task
from bot.games.missions.rules.table import arrivals
from bot.games.missions.rules.table.platoons import Platoon, Post, TeamMarker, destroy
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.tabletop.play.kind import Illegal, PieceMove
from bot.tabletop.rules.model import Piece, Tabletop

_ = Domain("forces")


def _check_objective(table: MissionTable, shown: Tabletop, order: PieceMove, objective: objectives.Objective) -> None:
    piece, end = order.piece, order.path[-1]
    if table.placed(piece.id) and not timing.now(table, piece.author, objectives.places_objectives):
        name = objectives.objective_name(objective.number)
        raise Illegal(_.lazy("**{name}** stays where it is once its step is over.", name=name))
    limits, why = objectives.limits(table, shown, objective)
    if not limits.allow(shown, end, piece.radius):
        raise Illegal(why, limits.nearest(shown, end, piece.radius))


def _entry(table: MissionTable, shown: Tabletop, order: PieceMove, platoon: Platoon | None) -> int | None:
    """The die by which the team may stand there, if it needs one. Raises `Illegal` if none lets it."""
    piece, end, ground = order.piece, order.path[-1], Ground.of(table)
    faces = deployment.entry_dice(table, piece.seat or 0, platoon)
    berths = {face: deployment.berth(table, piece, platoon, face) for face in faces}
    for face, berth in berths.items():
        if berth is None or berth.allows(ground, shown, piece, end):
            return face
    if order.insisted:
        return faces[0]
    tried = [berth for berth in berths.values() if berth]
    spots = filter(None, (berth.nearest(ground, shown, piece, end) for berth in tried))
    raise Illegal(tried[0].why, min(spots, key=lambda spot: dist(spot, end), default=None))


def ruled(table: MissionTable, shown: Tabletop, order: PieceMove) -> MissionTable:
    """The table once this order is carried out. Raises `Illegal`."""
    piece = order.piece
    if (objective := objectives.objective_of(table, piece.id)) and not order.insisted:
        _check_objective(table, shown, order, objective)
    if (seat := piece.seat) is None:
        return table
    platoon, team = team_of(table, piece) or (None, None)
    if not order.placing and deployment.moves_freely(table, seat):
        if not (platoon and team and table.battle):
            return table
        moved = team.marked("dug-in", on=False).marked("gone-to-ground", on=False)
        return table.with_platoons(seat, platoon.with_teams([moved]))
    if not order.insisted and (objection := deployment.objection(table, piece, platoon)):
        raise Illegal(objection)
    face = _entry(table, shown, order, platoon)
    if platoon and (platoon.post is not Post.TABLE or face != platoon.entry):
        return arrivals.come_on(table, seat, platoon, face)
    return table


def marked(table: MissionTable, piece: Piece, marker: str, *, on: bool) -> MissionTable | None:
    if piece.seat is None or (found := team_of(table, piece)) is None:
        return None
    platoon, team = found
    if marker == "destroyed":
        return table.with_platoons(piece.seat, destroy(platoon, [team.id]))
    if marker not in get_args(TeamMarker):
        return None
    return table.with_platoons(piece.seat, platoon.with_teams([team.marked(cast(TeamMarker, marker), on=on)]))


def removed(table: MissionTable, piece: Piece) -> MissionTable:
    """A team is destroyed once the shooting can have started. Before that it is only lifted, to be placed again."""
    assert table.tabletop is not None
    table = replace(table, tabletop=table.tabletop.without_pieces([piece.id]))
    seat, removable = objectives.removable(table)
    if objective := next((each for each in removable if each.id == piece.id), None):
        return objectives.remove(table, seat, objective)[0]
    shooting = table.battle or timing.reached(table, None, lambda step: _opens_fire(table, step))
    return (shooting and marked(table, piece, "destroyed", on=True)) or table


def _opens_fire(table: MissionTable, step: Instruction) -> bool:
    return step.task is Task.BOMBARDMENT or (step.task is Task.PLACE_AMBUSH and bool(table.rules.layout.ambuscade))
