"""Small firefights on a map in inches. Seat 0 stands to the south, and it is its turn."""

from dataclasses import replace

from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.table.platoons import Platoon, Ratings, Team, piece_id
from bot.tabletop.rules.model import Feature, Piece, Tabletop
from tests.games.missions.ready import ready


def row(name, profiles, y, *, x=30, skill="veteran", markers=(), **team):
    """A platoon and its spots, 2″ apart. `profiles` has a generic key for each team."""
    keys = profiles.split()
    teams = tuple(Team(1, name, GENERIC[key].kind, markers=markers, profile=key, **team) for key in keys)
    copies = tuple(GENERIC[key].profile for key in dict.fromkeys(keys))
    platoon = Platoon(1, name, teams, ratings=Ratings(skill, "confident"), profiles=copies).called(name)
    return platoon, [(x + 2 * place, y) for place in range(len(keys))]


def area(kind, left, top, right, bottom):
    return Feature(0, kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


def across(kind, y):
    return Feature(0, kind, ((10, y), (60, y)))


def firefight(own, enemy, *features, table=None, mapped=True):
    """Each side is a list of `row`s. Platoons are numbered from 1."""
    table, pieces = table or ready(5, terrain="bare"), []
    for seat, rows in enumerate((own, enemy)):
        roster, count = [], 0
        for number, (platoon, spots) in enumerate(rows, 1):
            teams = tuple(replace(team, id=count + n) for n, team in enumerate(platoon.teams, 1))
            count += len(teams)
            roster.append(replace(platoon, id=number, teams=teams))
            pieces += [Piece(piece_id(seat, team), "", seat, at) for team, at in zip(teams, spots, strict=True)]
        table = table.with_force(seat, roster=tuple(roster), platoons=len(roster), reserves=0, ambush=0)
    terrain = tuple(replace(each, id=number) for number, each in enumerate(features, 1))
    shown = Tabletop(72, 48, "in", terrain, tuple(pieces)) if mapped else None
    return replace(table, tabletop=shown).with_battle(phase="shooting", played="moving")
