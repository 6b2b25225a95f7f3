"""Positions from which to assault. Seat 0 has the turn, and stands below seat 1 on the map."""

from dataclasses import replace
from itertools import count

from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.table.platoons import RADII, Platoon, Ratings, Team, piece_id
from bot.tabletop.rules.model import Piece, Tabletop

FRONT = 24
"""The edge of the defender's bases that faces the attacker, in inches from the top."""


def platoon(name, *profiles, skill="trained", markers=(), **more):
    """A confident platoon with a team of each of these generic profiles. `facing_off` gives the ids."""
    teams = tuple(Team(1, name, GENERIC[key].kind, markers=markers, profile=key) for key in profiles)
    copies = tuple(GENERIC[key].profile for key in dict.fromkeys(profiles))
    return Platoon(1, name, teams, ratings=Ratings(skill, "confident"), profiles=copies, **more).called(name)


def unprofiled(each):
    return replace(each, profiles=(), teams=tuple(replace(team, profile="") for team in each.teams))


def _numbered(platoons):
    ids = count(1)
    return tuple(
        replace(each, id=number, teams=tuple(replace(team, id=next(ids)) for team in each.teams))
        for number, each in enumerate(platoons, 1)
    )


def facing_off(table, own, enemies, gap=3, features=(), at=None, scale=1):
    """Each platoon in a line, 3″ between centres, and a side's later platoons 5″ further back each.

    With no `gap` there is no map. `at` puts teams elsewhere, by name.
    """
    rosters = _numbered(own), _numbered(enemies)
    table = table.with_force(0, roster=rosters[0]).with_force(1, roster=rosters[1])
    if gap is None:
        return replace(table, tabletop=None)
    pieces = []
    for seat, roster in enumerate(rosters):
        for line, each in enumerate(roster):
            for place, team in enumerate(each.teams):
                back = RADII[team.kind] + 5 * line
                x, y = (at or {}).get(team.name, (20 + 3 * place, FRONT - back if seat else FRONT + gap + back))
                pieces.append(Piece(piece_id(seat, team), "", seat, (x * scale, y * scale)))
    shown = Tabletop(72 * scale, 48 * scale, "in" if scale == 1 else "cm", tuple(features), tuple(pieces))
    return replace(table, tabletop=shown)
