"""What shooting, bombardment and assault do to the teams that they strike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.games.missions.rules.table.platoons import Casualty, Platoon, Team, TeamKind, destroy, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import morale
from bot.games.missions.rules.turn.beats import Beat, Changed, Named, Suffered, named_teams
from bot.games.missions.rules.turn.phases import Played
from bot.rules.dice.source import Dice

Result = tuple[Team, Literal["none", "bailed-out", "destroyed"]]


def movable_casualties(platoon: Platoon) -> list[Casualty]:
    """Its casualties that nothing has changed since."""
    states = {(team.id, "destroyed") for team in platoon.teams if team.destroyed}
    states |= {(team.id, "bailed-out") for team in platoon.alive if "bailed-out" in team.markers}
    return list({each.team: each for each in platoon.casualties if (each.team, each.what) in states}.values())


def struck(
    table: MissionTable, seat: int, platoon: Platoon, destroyed: Sequence[Team], bailed: Sequence[Team]
) -> MissionTable:
    """With these teams destroyed and bailed out, as results that their owner may still move."""

    def spot(team: Team) -> tuple[float, float] | None:
        piece = table.tabletop and table.tabletop.piece(piece_id(seat, team))
        return piece.at if piece else None

    new = [Casualty(team.id, "destroyed", spot(team), team.markers) for team in destroyed]
    new += [Casualty(team.id, "bailed-out") for team in bailed]
    platoon = destroy(platoon.with_teams(team.marked("bailed-out") for team in bailed), [team.id for team in destroyed])
    return table.with_platoons(seat, replace(platoon, casualties=(*movable_casualties(platoon), *new)))


def suffer(table: MissionTable, seat: int, platoon: Platoon, results: Sequence[Result], dice: Dice) -> Played:
    """A team may have several results. Each bail-out after its first takes a motivation test, or destroys it."""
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
    table = struck(table, seat, replace(platoon, morale_due=table.battle is not None), destroyed, bailed)
    left = len(platoon.alive) - len(destroyed)
    return table, [*beats, Suffered(Named.of(seat, platoon), named_teams(destroyed), named_teams(bailed), left)]


def pin(table: MissionTable, seat: int, platoon: Platoon) -> Played:
    """Tanks are never pinned down. There is no beat if nothing changes."""
    platoon = table.platoon(seat, platoon.id)
    teams = [team for team in platoon.alive if team.kind is not TeamKind.TANK and "pinned" not in team.markers]
    if not teams:
        return table, []
    pinned = platoon.with_teams(team.marked("pinned") for team in teams)
    return table.with_platoons(seat, pinned), [Changed("pinned", Named.of(seat, platoon), len(teams))]
