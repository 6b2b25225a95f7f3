"""Two small squads for the tests of lists, rolls and turns."""

from bot.games.skirmish.rules.squads import roster
from bot.games.skirmish.rules.squads.lists import Typed, read_listed_unit
from bot.games.skirmish.rules.squads.state import Skirmish, Squad

GERMANS = """Nombre;Tipo;VT;VB;Tripulación;Líder;Atributos;Armas
Sgt. Puig;;4;;;sí;veterano y prismáticos;"MP40 +2/+1; Cuchillo (afilado)"
García;;3;;;;médico;Fusil +1
Núñez;;3;;;;;Panzerfaust +6
MG;equipo;3;;3;;;MG42 2d6
"""
AMERICANS = """name,type,tv,armour,crew,leader,attributes,weapons
Smith,,5,,,yes,,Thompson +2
Jones,,3,,,,,Garand +1
Sherman,tank,4,6,3,,,75mm 2d6 (long barrel)
Jeep,jeep,3,,1,,,
"""
MIXED = [
    {"name": "Leader", "leader": "yes", "weapons": "MP40 2d6/1d6", "attributes": "veteran"},
    {"name": "Medic", "attributes": "medic"},
    {"name": "Team", "type": "team", "crew": 3, "weapons": "MG42 2d6"},
    {"name": "Tank", "type": "tank", "armour": 3, "crew": 3, "weapons": "75mm 3d6"},
    {"name": "Jeep", "type": "jeep", "crew": 1},
    {"name": "Bazooka", "weapons": "Bazooka +6"},
]


def upload(tmp_path, text, name="list.csv"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return f'"{tmp_path / name}"'


async def muster(talk, tmp_path):
    """Ana with the first list and Ben with the second. Ana speaks next."""
    await talk(f"/squad import file:{upload(tmp_path, GERMANS)}", "as ben")
    await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}", "as ana")


async def unit_of(talk, name):
    return named((await talk.game()).state, name)


def named(skirmish, name):
    return next(unit for squad in skirmish.squads for unit in squad.units if unit.name == name)


def skirmish_of(first, second=()):
    """From two lists of cells. TV is 3 unless they say."""
    skirmish = Skirmish((Squad(1), Squad(2)))
    for side, rows in enumerate((first, second)):
        skirmish, _added = roster.add(skirmish, side, [read_listed_unit(Typed({"tv": 3, **row})) for row in rows])
    return skirmish
