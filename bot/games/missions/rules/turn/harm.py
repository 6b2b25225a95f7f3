"""What shooting, bombardment and assault do to the teams that they strike."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from bot.games.missions.rules.table.platoons import (
    Casualty,
    Location,
    Platoon,
    Team,
    TeamKind,
    destroy,
    with_parts,
)
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale
from bot.games.missions.rules.turn.beats import Beat, Changed, Named, Suffered, named_teams
from bot.games.missions.rules.turn.phases import Played
from bot.games.missions.rules.turn.sight import spot_of
from bot.rules.dice.source import Dice

Result = tuple[Team, Literal["none", "bailed-out", "destroyed"]]


def movable_casualties(platoon: Platoon) -> list[Casualty]:
    """Its casualties that nothing has changed since."""
    states = {(team.id, "destroyed") for team in platoon.teams if team.destroyed}
    states |= {(team.id, "bailed-out") for team in platoon.alive if "bailed-out" in team.markers}
    return list({each.team: each for each in platoon.casualties if (each.team, each.what) in states}.values())


def struck(
    table: MissionTable,
    seat: int,
    platoon: Platoon,
    destroyed: Sequence[Team],
    bailed: Sequence[Team],
    among: Mapping[int, tuple[int, ...]] | None = None,
) -> MissionTable:
    """With these teams destroyed and bailed out, as results that their owner may still move `among` some others."""
    among = among or {}
    new = [
        Casualty(team.id, "destroyed", spot_of(table, seat, team), team.markers, among.get(team.id, ()))
        for team in destroyed
    ]
    new += [Casualty(team.id, "bailed-out", among=among.get(team.id, ())) for team in bailed]
    platoon = destroy(platoon.with_teams(team.marked("bailed-out") for team in bailed), [team.id for team in destroyed])
    return table.with_platoons(seat, replace(platoon, casualties=(*movable_casualties(platoon), *new)))


def suffer(
    table: MissionTable,
    seat: int,
    platoon: Platoon,
    results: Sequence[Result],
    dice: Dice,
    exposed: Collection[int] = (),
) -> Played:
    """A team may have several results. Each bail-out after its first takes a motivation test, or destroys it.

    On a map, the owner may move the results only among the `exposed` teams.
    """
    platoon = table.platoon(seat, platoon.id)
    teams, beats = {team.id: team for team in platoon.alive}, list[Beat]()
    dead = {team.id for team, what in results if what == "destroyed"}
    out = {team.id for team in platoon.alive if "bailed-out" in team.markers}
    fresh = set[int]()
    for team in (teams[team.id] for team, what in results if what == "bailed-out" and team.id in teams):
        if team.id in dead:
            continue
        if team.id in out | fresh:
            beats.append(test := morale.motivation_test(table, seat, platoon, "second-bail-out", dice, [team]))
            dead |= set() if test.passed else {team.id}
        else:
            fresh.add(team.id)
    destroyed, bailed = ([team for team in platoon.alive if team.id in ids] for ids in (dead, fresh - dead))
    if not (destroyed or bailed):
        return table, beats
    limited = table.on_map(seat, platoon) and not teams.keys() <= {*exposed}
    among = dict.fromkeys(dead | fresh, tuple(sorted(exposed))) if limited else None
    table = struck(table, seat, replace(platoon, morale_due=table.battle is not None), destroyed, bailed, among)
    left = len(platoon.alive) - len(destroyed)
    return table, [*beats, Suffered(Named.of(seat, platoon), named_teams(destroyed), named_teams(bailed), left)]


def _parts(table: MissionTable, seat: int, platoon: Platoon) -> list[Platoon]:
    return [each for each in with_parts(table.forces[seat].roster, platoon) if each.post is Location.TABLE]


def count_hits(table: MissionTable, seat: int, platoon: Platoon, hits: int) -> MissionTable:
    """Toward pinning. The parts of a split platoon share them."""
    return table.with_platoons(seat, *(replace(each, hits=each.hits + hits) for each in _parts(table, seat, platoon)))


def pin(table: MissionTable, seat: int, platoon: Platoon) -> Played:
    """With its other parts. Tanks are never pinned down. There is no beat if nothing changes."""
    beats = list[Beat]()
    for part in _parts(table, seat, platoon):
        if teams := [team for team in part.alive if team.kind is not TeamKind.TANK and "pinned" not in team.markers]:
            table = table.with_platoons(seat, part.with_teams(team.marked("pinned") for team in teams))
            beats.append(Changed("pinned", Named.of(seat, part), len(teams)))
    return table, beats
