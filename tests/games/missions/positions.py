"""Small positions on a map, for tests of movement. Seat 0 has the turn, by day."""

from dataclasses import replace

from bot.games.missions.rules.forces.ready import ready_roster
from bot.games.missions.rules.table.platoons import Location, piece_id
from bot.tabletop.rules.model import Feature, Piece, Tabletop
from tests.games.missions.ready import named, ready

FRONT = {
    "Rifle_HQ": (22, 24),
    "Able_Rifles": (32, 28),
    "Baker_Rifles": (27, 3),
    "Machine_Guns": (26, 32),
    "Anti-tank_Guns": (18, 10),
    "Field_Battery": (4, 20),
    "Medium_Tanks": (14, 34),
    "Tank_Destroyers": (12, 4),
    "Red_Grenadiers": (42, 30),
    "Blue_Grenadiers": (44, 2),
    "Panzers": (40, 18),
    "Howitzers": (60, 20),
}


def area(kind, left, top, right, bottom, id=1):
    return Feature(id, kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


def position(*features, mission=5, scale=1, table=None, **platoons):
    """Each named platoon stands in the open, in a column 2.5″ apart from this point down. The rest are off the map."""
    table = table or ready(mission, terrain="bare")
    pieces = [
        replace(each, at=(each.at[0] * scale, each.at[1] * scale))
        for each in table.tabletop.pieces
        if each.seat is None
    ]
    for name, (x, y) in platoons.items():
        seat, platoon = named(table, name.replace("_", " "))
        bare = platoon.with_teams(replace(team, markers=()) for team in platoon.teams)
        table = table.with_platoons(seat, replace(bare, post=Location.TABLE))
        pieces += [
            Piece(piece_id(seat, team), "", seat, (x * scale, (y + 2.5 * n) * scale))
            for n, team in enumerate(bare.teams)
        ]
    shown = Tabletop(72 * scale, 48 * scale, "in" if scale == 1 else "cm", features, tuple(pieces))
    table = replace(table, tabletop=shown).with_battle(first=0, elapsed=0)
    absent = (replace(each, post=Location.WITHDRAWN) for each in table.forces[0].roster if not table.on_map(0, each))
    return table.with_platoons(0, *absent)


def spots(table, name):
    seat, platoon = named(table, name)
    return [table.tabletop.piece(piece_id(seat, team)).at for team in platoon.alive]


def marked(table, name, marker, teams=99):
    seat, platoon = named(table, name)
    return table.with_platoons(seat, platoon.with_teams(team.marked(marker) for team in platoon.teams[:teams]))


def teams_of(table, name):
    return named(table, name)[1].alive


def in_contact(table):
    """The ready forces, each with something to shoot at, bombard and assault."""
    for seat in (0, 1):  # The table may have been opened in another language.
        pairs = zip(table.forces[seat].roster, ready_roster(seat), strict=True)
        table = table.with_platoons(seat, *(each.called(english.name) for each, english in pairs))
    return position(table=table, **FRONT | {"Able_Rifles": (38, 28)})


def gains(before, after, victim):
    """What the other side has won at this seat's cost."""
    places, later = (
        {each.id: each.at for each in one.tabletop.pieces} if one.tabletop else {} for one in (before, after)
    )
    found = [f"{piece} moved" for piece, at in later.items() if places.get(piece, at) != at]
    for then, now in zip(before.forces[victim].roster, after.forces[victim].roster, strict=True):
        harm = [sum(len({*team.markers} & {"pinned", "bailed-out"}) for team in each.alive) for each in (then, now)]
        found += [f"{now.name} suffered"] * (len(now.alive) < len(then.alive) or harm[1] > harm[0])
    return found
