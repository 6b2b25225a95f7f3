"""Tests of skill and motivation, and when a platoon or a company must take one to fight on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import dist

from bot.engine.rules import SEATS
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.map.ground import scale_of
from bot.games.missions.rules.table.platoons import (
    RADII,
    TO_PASS,
    Location,
    Motivation,
    Platoon,
    Role,
    Skill,
    Team,
    TeamKind,
    destroy,
    held,
    is_destroyed,
    piece_id,
    with_parts,
)
from bot.games.missions.rules.table.state import MissionTable, is_kept
from bot.games.missions.rules.turn.beats import Beat, Changed, Named, Suffered, Tested, Trial, named_teams
from bot.games.missions.rules.turn.phases import Played
from bot.rules.dice.source import Dice

JOINING = Inches(4)
"""Ours: on a map, the company commander has joined any platoon with a team this near."""


def skill_of(platoon: Platoon) -> Skill:
    """A reply that rests on the default says so."""
    return platoon.ratings.skill or "trained"


def motivation_of(platoon: Platoon) -> Motivation:
    """Likewise."""
    return platoon.ratings.motivation or "confident"


def _headquarters(roster: Sequence[Platoon]) -> Platoon | None:
    """The first warrior of a list. Its first team is the company commander."""
    return next((each for each in roster if each.role is Role.WARRIOR), None)


def has_commander(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """Whether the company commander is with it, to re-roll its failed motivation."""
    headquarters = _headquarters(table.forces[seat].roster)
    if (
        headquarters is None
        or not headquarters.in_action
        or (leader := headquarters.teams[0]) not in headquarters.manned
    ):
        return False
    if headquarters.id == platoon.id:
        return True
    if (shown := table.tabletop) is None or (post := shown.piece(piece_id(seat, leader))) is None:
        return False
    return any(
        dist(post.at, piece.at) / scale_of(shown) - RADII[leader.kind] - RADII[team.kind] <= JOINING
        for team in platoon.alive
        if (piece := shown.piece(piece_id(seat, team)))
    )


def motivation_test(
    table: MissionTable, seat: int, platoon: Platoon, trial: Trial, dice: Dice, teams: Sequence[Team] = ()
) -> Tested:
    """One die, or one for each of these teams."""
    needs, faces = TO_PASS[motivation_of(platoon)], tuple(dice.many(len(teams) or 1))
    helped = trial != "company-morale" and has_commander(table, seat, platoon)
    rerolls = tuple(dice.many(sum(face < needs for face in faces) * helped))
    unrated = platoon.ratings.motivation is None
    return Tested(trial, Named.of(seat, platoon), needs, faces, named_teams(teams), rerolls, unrated)


def skill_test(
    seat: int, platoon: Platoon, trial: Trial, dice: Dice, teams: Sequence[Team] = (), needs: int | None = None
) -> Tested:
    """One die, or one for each of these teams. `needs` is for a test that does not go by skill."""
    faces, unrated = tuple(dice.many(len(teams) or 1)), needs is None and platoon.ratings.skill is None
    needs = needs or TO_PASS[skill_of(platoon)]
    return Tested(trial, Named.of(seat, platoon), needs, faces, named_teams(teams), assumed=unrated)


def below_half(roster: Sequence[Platoon], platoon: Platoon) -> bool:
    """Whether its destroyed teams outnumber those still fighting. Transports count as neither."""
    teams = [team for part in with_parts(roster, platoon) for team in part.teams if team.kind is not TeamKind.TRANSPORT]
    fighting = sum(not team.destroyed and "bailed-out" not in team.markers for team in teams)
    return sum(team.destroyed and not team.lost_early for team in teams) > fighting


def wavering(table: MissionTable, seat: int) -> list[Platoon]:
    """The platoons whose morale is due, one for each whole platoon."""
    roster = table.forces[seat].roster
    shaken = {each.part_of or each.id for each in roster if each.morale_due and each.role is Role.PLATOON}
    standing = {each.part_of or each.id: each for each in reversed(roster) if each.in_action}
    return [each for whole, each in sorted(standing.items()) if whole in shaken and below_half(roster, each)]


def _held_up(table: MissionTable, seat: int, parts: Sequence[Platoon], who: Named) -> Played:
    """Tanks are never pinned down, so their crews bail out."""
    alive = [team for part in parts for team in part.alive]
    tanks = [team for team in alive if team.kind is TeamKind.TANK]
    marked = [team.marked("bailed-out" if team in tanks else "pinned") for team in alive]
    manned = [team for team in tanks if "bailed-out" not in team.markers]
    beats: list[Beat] = [Suffered(who, (), named_teams(manned), len(alive))] if manned else []
    beats += [Changed("pinned", who, len(alive) - len(tanks))] if len(alive) > len(tanks) else []
    return table.with_platoons(seat, *(part.with_teams(marked) for part in parts)), beats


def _failed(table: MissionTable, seat: int, platoon: Platoon) -> Played:
    parts = with_parts(table.forces[seat].roster, platoon)
    who, teams = Named.of(seat, platoon), sum(len(part.alive) for part in parts)
    if not table.house.failed_platoon_destroyed:
        return _held_up(table, seat, parts, who)
    gone = (replace(destroy(part, [team.id for team in part.teams]), casualties=()) for part in parts)
    return table.with_platoons(seat, *gone), [Changed("fled", who, teams)]


def after_step(table: MissionTable, dice: Dice) -> Played:
    """Platoon morale, for both sides. A step that is played in several moves still tests a platoon only once."""
    beats, step = list[Beat](), table.battle.played if table.battle else None
    for seat in SEATS:
        for platoon in (each for each in wavering(table, seat) if step is None or each.held_in != step):
            beats.append(test := motivation_test(table, seat, platoon, "platoon-morale", dice))
            if test.passed:
                parts = with_parts(table.forces[seat].roster, platoon)
                table = table.with_platoons(seat, *(replace(part, held_in=step) for part in parts))
            else:
                table, more = _failed(table, seat, platoon)
                beats += more
        settled = (replace(each, morale_due=False) for each in table.forces[seat].roster if each.morale_due)
        table = table.with_platoons(seat, *settled)
    return table, beats


def company_strength(table: MissionTable, seat: int) -> tuple[int, int]:
    """Its platoons destroyed in the battle, and those on the table. One in ambush is on it."""
    roster = table.forces[seat].roster
    present = [*held(roster, Location.TABLE), *held(roster, Location.AMBUSH)]
    gone = [each for each in present if is_destroyed(roster, each)]
    lost = sum(not all(team.lost_early for team in each.teams) for each in gone)
    return lost, len(present) - len(gone)


def company_wavers(table: MissionTable, seat: int) -> bool:
    """Whether it must test as its turn starts."""
    if not (table.rules.lost_by_breaking and is_kept(table, seat)):
        return False
    lost, standing = company_strength(table, seat)
    return lost > standing or (table.house.company_tests_at_half and 0 < lost == standing)


def company_test(table: MissionTable, seat: int, dice: Dice) -> Tested:
    """By the motivation of its headquarters, or else that of most of its platoons."""
    roster = table.forces[seat].roster
    usual = Counter(each.ratings.motivation for each in roster).most_common(1)[0][0]
    headquarters = _headquarters(roster)
    if headquarters is None or headquarters.ratings.motivation is None:
        headquarters = next(each for each in roster if each.ratings.motivation == usual)
    return motivation_test(table, seat, headquarters, "company-morale", dice)
