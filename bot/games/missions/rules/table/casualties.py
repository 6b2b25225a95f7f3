"""The owner's right to move a platoon's losses to other teams of it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.rules.table.platoons import Casualty, Platoon, Team, TeamKind, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.harm import movable_casualties, struck
from bot.i18n import Domain
from bot.tabletop.rules.model import Piece

_ = Domain("fire")


def unharmed(platoon: Platoon) -> Platoon:
    """As it would be without its `movable` casualties."""
    teams = {team.id: team for team in platoon.teams}
    back = (
        replace(teams[each.team], destroyed=False, markers=each.markers)
        if each.what == "destroyed"
        else teams[each.team].marked("bailed-out", on=False)
        for each in movable_casualties(platoon)
    )
    return replace(platoon.with_teams(back), casualties=())


def _has_acted(team: Team) -> bool:
    return bool(team.fired) or team.pace != "still"


def may_take(table: MissionTable, seat: int, platoon: Platoon, casualty: Casualty) -> list[int]:
    """The teams that could have been hit. One that has since acted cannot give its place to a fresh one."""
    fresh = any(team.id == casualty.team and not _has_acted(team) for team in platoon.teams)
    since = fresh and table.edition > 1 and table.battle is not None and table.battle.active == seat
    able = (team for team in unharmed(platoon).alive if not (since and _has_acted(team)))
    return [team.id for team in able if team.id in casualty.among or not casualty.among]


def _paired(choices: Sequence[Collection[int]]) -> dict[int, int]:
    """For as many as can have one, a team of its own from each of these choices: the choice's place, by the team."""
    places = dict[int, int]()

    def claim(place: int, tried: set[int]) -> bool:
        for team in (each for each in choices[place] if each not in tried):
            tried.add(team)
            if team not in places or claim(places[team], tried):
                places[team] = place
                return True
        return False

    for place in range(len(choices)):
        claim(place, set())
    return places


def reassign_casualties(
    table: MissionTable, seat: int, platoon: Platoon, destroyed: Collection[int], bailed: Collection[int]
) -> MissionTable:
    """The same results, on these teams."""
    casualties, whole = movable_casualties(platoon), unharmed(platoon)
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
    picked = {"destroyed": {*destroyed}, "bailed-out": {*bailed}}
    places = _paired([picked[each.what].intersection(may_take(table, seat, platoon, each)) for each in casualties])
    if len(places) < len(casualties):
        raise Refusal(
            _.lazy(
                "A loss moves only to a team that could have been hit, and has not moved or fired since. "
                "Nothing has changed."
            )
        )
    for each in casualties:
        if each.at and table.tabletop:
            piece = Piece(piece_id(seat, teams[each.team]), "", seat, each.at)
            table = replace(table, tabletop=table.tabletop.with_piece(piece))
    among = {team: casualties[place].among for team, place in places.items()}
    return struck(table, seat, whole, [teams[team] for team in destroyed], [teams[team] for team in bailed], among)
