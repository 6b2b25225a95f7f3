"""Putting a volley's results on a platoon's teams, and letting its owner move them to others."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import Literal, get_args

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.fire.volley import PINNING_HITS, Fired
from bot.games.missions.rules.table.platoons import Casualty, Platoon, Team, TeamKind, destroy, in_line, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.tabletop.rules.model import Piece

_ = Domain("fire")

Recovery = Literal["pinned", "bailed-out"]


def pins(fired: Fired, earlier_hits: int = 0) -> bool:
    return not fired.volley.armoured and fired.hits > 0 and earlier_hits + fired.hits >= PINNING_HITS


def _exposed(platoon: Platoon, *, armoured: bool) -> list[Team]:
    """In the order in which they are lost. A list need not say which teams are tanks."""
    teams = in_line(platoon)
    kinds = (TeamKind.TANK, TeamKind.TRANSPORT) if armoured else (TeamKind.INFANTRY, TeamKind.GUN, TeamKind.TRANSPORT)
    return [team for team in teams if team.kind in kinds] or teams


def _struck(
    table: MissionTable, seat: int, platoon: Platoon, destroyed: Collection[Team], bailed: Collection[Team]
) -> MissionTable:
    def spot(team: Team) -> tuple[float, float] | None:
        piece = table.tabletop and table.tabletop.piece(piece_id(seat, team))
        return piece.at if piece else None

    new = [Casualty(team.id, "destroyed", spot(team), team.markers) for team in destroyed]
    new += [Casualty(team.id, "bailed-out") for team in bailed]
    platoon = destroy(platoon.with_teams(team.marked("bailed-out") for team in bailed), [team.id for team in destroyed])
    return table.with_platoons(seat, replace(platoon, casualties=(*movable(platoon), *new)))


def suffer(table: MissionTable, seat: int, platoon: Platoon, fired: Fired) -> MissionTable:
    """Each result takes another team, as far as there are any."""
    if pins(fired, platoon.hits):
        platoon = platoon.with_teams(team.marked("pinned") for team in _exposed(platoon, armoured=False))
    if not fired.volley.armoured:
        platoon = replace(platoon, hits=platoon.hits + fired.hits)
    teams, lost = _exposed(platoon, armoured=fired.volley.armoured), fired.count("destroyed")
    manned = [team for team in teams[lost:] if "bailed-out" not in team.markers]
    return _struck(table, seat, platoon, teams[:lost], manned[: fired.count("bailed-out")])


def movable(platoon: Platoon) -> list[Casualty]:
    """Its casualties that nothing has changed since."""
    states = {(team.id, "destroyed") for team in platoon.teams if team.destroyed}
    states |= {(team.id, "bailed-out") for team in platoon.alive if "bailed-out" in team.markers}
    return list({each.team: each for each in platoon.casualties if (each.team, each.what) in states}.values())


def unharmed(platoon: Platoon) -> Platoon:
    """As it would be without its `movable` casualties."""
    teams = {team.id: team for team in platoon.teams}
    back = (
        replace(teams[each.team], destroyed=False, markers=each.markers)
        if each.what == "destroyed"
        else teams[each.team].marked("bailed-out", on=False)
        for each in movable(platoon)
    )
    return replace(platoon.with_teams(back), casualties=())


def reassign(
    table: MissionTable, seat: int, platoon: Platoon, destroyed: Collection[int], bailed: Collection[int]
) -> MissionTable:
    """The same results, on these teams."""
    casualties, whole = movable(platoon), unharmed(platoon)
    teams = {team.id: team for team in whole.alive}

    def tally(results: Collection[tuple[int, str]]) -> Counter[tuple[bool, str]]:
        return Counter((teams[team].kind is TeamKind.TANK, what) for team, what in results if team in teams)

    chosen = [*((team, "destroyed") for team in destroyed), *((team, "bailed-out") for team in bailed)]
    twice = len({*destroyed, *bailed}) < len(chosen) or not teams.keys() >= {*destroyed, *bailed}
    if (
        twice
        or tally(chosen) != tally([(each.team, each.what) for each in casualties])
        or any("bailed-out" in teams[team].markers for team in bailed)
    ):
        raise Refusal(
            _.lazy(
                "Pick as many teams as were hit, each once: tanks for tanks, and none that had already bailed out. "
                "Nothing has changed."
            )
        )
    for each in casualties:
        if each.at and table.tabletop:
            piece = Piece(piece_id(seat, teams[each.team]), "", seat, each.at)
            table = replace(table, tabletop=table.tabletop.with_piece(piece))
    return _struck(table, seat, whole, [teams[team] for team in destroyed], [teams[team] for team in bailed])


def suffering(platoon: Platoon) -> list[Recovery]:
    """What a motivation test could bring it back from."""
    return [each for each in get_args(Recovery) if any(each in team.markers for team in platoon.alive)]


def recovering(platoon: Platoon, what: Recovery, passes: int) -> list[Team]:
    """After a motivation test: the whole platoon rallies, or a crew remounts for each pass."""
    teams = [team for team in platoon.alive if what in team.markers]
    return teams if what == "pinned" and passes > 0 else teams[: max(passes, 0)]


def after_a_turn(table: MissionTable, active: int) -> MissionTable:
    """Hits no longer add up, and the casualties of the side that has played stay where they are."""
    for seat in SEATS:
        roster = table.forces[seat].roster
        rested = (replace(each, hits=0, casualties=() if seat == active else each.casualties) for each in roster)
        table = table.with_force(seat, roster=tuple(rested))
    return table
