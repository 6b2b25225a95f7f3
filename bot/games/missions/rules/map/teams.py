"""Teams that are on the map: how far they have moved, what speaks against a move, and putting lost ones back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.procedure import Instruction, Stage, Task
from bot.games.missions.rules.table.platoons import RADII, Location, Platoon, Team, TeamKind, piece_id
from bot.games.missions.rules.table.prompt import on_card
from bot.games.missions.rules.table.state import MissionTable, is_followed
from bot.games.missions.rules.turn.going import AT_NIGHT, slowed_by_night
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.tabletop.rules.ground import features_at
from bot.tabletop.rules.model import MAX_PIECES, Piece, Trail
from bot.tabletop.rules.spots import Limits

_ = Domain("map")

ON_FOOT, MOUNTED = Inches(16), Inches(32)
"""Ours: more than a turn's move at the double, or its move and its assault."""
ROUNDING = 0.05
STOPPED = {
    "bailed-out": _.lazy("**{team}** is bailed out, and cannot move until it remounts."),
    "bogged": _.lazy("**{team}** is bogged down, and cannot move until it is freed."),
    "destroyed": _.lazy("**{team}** is destroyed."),
}


def _turn(table: MissionTable) -> int:
    return table.battle.elapsed + 1 if table.battle else 0


def moved(table: MissionTable, piece: str) -> float:
    """In inches, in this player turn."""
    if table.tabletop and (stored := table.tabletop.piece(piece)) and stored.moved_in == _turn(table):
        return stored.moved / scale_of(table.tabletop)
    return 0


def having_moved(table: MissionTable, distances: Mapping[str, float]) -> MissionTable:
    """By the ids of pieces, in the map's units."""
    if (shown := table.tabletop) is None:
        return table
    totals = {key: round(moved(table, key) * scale_of(shown) + far, 2) for key, far in distances.items()}
    pieces = (
        replace(each, moved=totals[each.id], moved_in=_turn(table)) if each.id in totals else each
        for each in shown.pieces
    )
    return replace(table, tabletop=replace(shown, pieces=tuple(pieces)))


def _opening_moves(step: Instruction) -> bool:
    return step.stage is Stage.MOVES and step.task is Task.DO


def out_of_turn(table: MissionTable, seat: int) -> list[Text]:
    if table.battle:
        return [] if table.battle.active == seat else [_.lazy("It is the other player's turn.")]
    if on_card(table, seat, _opening_moves):
        return []
    return [_.lazy("The battle has not begun, and this is not the step for this side's opening moves.")]


def objections_to_move(table: MissionTable, piece: Piece, platoon: Platoon | None, far: float) -> Iterator[Text]:
    """`far` is in the map's units. A piece that the players named freely has no platoon."""
    assert table.tabletop is not None
    name = plain(platoon.name if platoon else piece.name)
    yield from out_of_turn(table, piece.seat or 0)
    yield from (text.format(team=plain(piece.name)) for marker, text in STOPPED.items() if marker in piece.markers)
    if "pinned" in piece.markers and piece.symbol != "tank":
        yield _.lazy("**{name}** is pinned down, and must rally before it advances.", name=name)
    afloat = any(each.kind in ("sea", "surf") for each in features_at(table.tabletop, piece.at))
    mounted = piece.symbol in ("tank", "vehicle") or bool(platoon and platoon.has(TeamKind.TRANSPORT))
    total = moved(table, piece.id) + far / scale_of(table.tabletop)
    yield from too_far_for_any(table, piece.seat or 0, name, total, mounted=mounted, afloat=afloat)


def too_far_for_any(
    table: MissionTable, seat: int, name: str, total: float, *, mounted: bool, afloat: bool
) -> Iterator[Text]:
    """For a team with no profile, whose own allowance the bot does not know."""
    if total - ROUNDING > (most := MOUNTED if mounted or afloat else ON_FOOT):
        yield _.lazy(
            "**{name}** would move over {most} in one turn, too far for such teams (our ruling).", name=name, most=most
        )
    elif total - ROUNDING > AT_NIGHT and slowed_by_night(table, seat) and not afloat:
        yield _.lazy("**{name}** would move over {most} in one turn, the most at night.", name=name, most=AT_NIGHT)


def having_arrived(table: MissionTable, seat: int, platoon_id: int) -> MissionTable:
    """Reserves that have just been put down have moved, by as much as they stand from the edge."""
    platoon, shown = table.platoon(seat, platoon_id), table.tabletop
    by_road = not (seat == table.attacker and (table.procedure.landing or table.procedure.airborne))
    if not (shown and table.battle and platoon.came_from is Location.RESERVE and by_road):
        return table
    fresh = (team for team in platoon.alive if is_followed(table, platoon, team) and team.pace == "still")
    walked, teams = dict[str, float](), list[Team]()
    for team, piece in ((team, piece) for team in fresh if (piece := shown.piece(piece_id(seat, team)))):
        x, y = piece.at
        walked[piece.id] = max(min(x, y, shown.width - x, shown.height - y), ROUNDING)
        teams.append(replace(team, pace="moved"))
    return having_moved(table.with_platoons(seat, platoon.with_teams(teams)), walked)


def objections_to_shelter(table: MissionTable, piece: Piece, platoon: Platoon | None, marker: str) -> Iterator[Text]:
    """To digging in or going to ground."""
    seat, name = piece.seat or 0, plain(platoon.name if platoon else piece.name)
    yield from out_of_turn(table, seat)
    own = [each for each in platoon.alive if piece_id(seat, each) == piece.id] if platoon else []
    if moved(table, piece.id) or any(each.pace != "still" and marker not in each.markers for each in own):
        yield _.lazy("**{name}** has moved in this turn, so it cannot dig in or go to ground.", name=name)
    if platoon and marker == "dug-in" and "skill" in platoon.failed:
        yield _.lazy("**{name}** has failed a skill test in this turn.", name=name)
    elif platoon and marker == "dug-in" and not platoon.may_dig:
        yield _.lazy(
            "**{name}** must pass a skill test to dig in (our ruling). Roll it with `/mission test`.", name=name
        )
    if marker != "dug-in" and any(each.fired for each in own):
        yield _.lazy("**{name}** has fired in this turn, so it cannot go to ground.", name=name)


def back_on_the_map(table: MissionTable, seat: int, before: Platoon) -> MissionTable:
    """With the teams that this platoon has got back where they fell or, if that is forgotten, beside the others."""
    platoon = next(each for each in table.forces[seat].roster if each.id == before.id)
    if (shown := table.tabletop) is None or platoon.post is not Location.TABLE:
        return table
    fell = {each.piece: each.path[-1] for each in shown.trails if each.what == "removed"}
    lost, scale = {team.id for team in before.teams if team.destroyed}, scale_of(shown)
    radii = {
        piece_id(owner, team): RADII[team.kind] * scale
        for owner, force in enumerate(table.forces)
        for each in force.roster
        for team in each.teams
    }
    for team in (each for each in platoon.alive if each.id in lost):
        key = piece_id(seat, team)
        spots = [each.at for each in before.casualties if each.team == team.id]
        spots += [fell.get(key), *(mate.at for each in platoon.alive if (mate := shown.piece(piece_id(seat, each))))]
        if len(shown.pieces) < MAX_PIECES and (wanted := next(filter(None, spots), None)):
            taken = [(each.at, radii.get(each.id, each.radius)) for each in shown.pieces if each.seat is not None]
            at = Limits(clear_of=taken).nearest(shown, wanted, radii[key]) or wanted
            shown = shown.with_piece(Piece(key, "", seat, at)).with_trails([Trail(key, seat, (at,), "placed")])
    return replace(table, tabletop=shown)
