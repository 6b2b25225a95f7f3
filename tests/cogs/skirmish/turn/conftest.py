import pytest

from tests.games.skirmish.squads import upload

GERMANS = """name,tv,leader,attributes,weapons
Puig,5,yes,,Kar98k 2d6/1d6/1d6/1d6
Roca,3,,,Kar98k 2d6/1d6/1d6/1d6
Vila,3,,medic,MP40 2d6/1d6
"""
AMERICANS = """name,tv,leader,attributes,weapons
Smith,4,yes,,Springfield 2d6/1d6/1d6/1d6
Jones,3,,,Springfield 2d6/1d6/1d6/1d6
Brown,3,,,Springfield 2d6/1d6/1d6/1d6
"""
SPOTS = {"Puig": "B3", "Roca": "F3", "Vila": "K1", "Smith": "B9", "Jones": "F9", "Brown": "K9"}


@pytest.fixture
async def squads(talk, tmp_path):
    """Ana's Germans and Ben's Americans, with no map."""
    await talk("/game new opponent:ben", f"/squad import file:{upload(tmp_path, GERMANS)}", "as ben")
    await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}", "as ana")


@pytest.fixture
async def mapped(talk, squads):
    """The same, 60 cm apart on open ground. Vila is out of sight, behind a building from I2 to L2."""
    await talk("/map new", "/map terrain kind:building from:I2 to:L2")
    for user, names in (("ben", list(SPOTS)[3:]), ("ana", list(SPOTS)[:3])):
        lines = "\n".join(f"{name}: {SPOTS[name]}" for name in names)
        await talk(f"as {user}", "/map place", f'fill lines="{lines}"')
