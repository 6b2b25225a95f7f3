"""A skirmish on the map, through its commands."""

import pytest

from bot.tabletop.play.kind import table_of
from tests.games.skirmish.squads import unit_of, upload

GERMANS = """name,type,tv,crew,leader,weapons
Puig,,5,,yes,MP40 2d6/1d6
Roca,,3,,,Rifle 2d6/1d6/1d6/1d6
MG,team,3,2,,MG42 2d6/1d6/1d6/1d6
Opel,truck,3,1,,
"""
AMERICANS = """name,type,tv,leader,weapons
Smith,,4,yes,Thompson 2d6/1d6
Jones,,3,,Garand 2d6/1d6/1d6/0
"""
SPOTS = {"Puig": "E3", "Roca": "G3", "MG": "K1", "Opel": "A3", "Smith": "E9", "Jones": "G6"}


@pytest.fixture
async def mustered(talk, tmp_path):
    """Zoe's Germans and Ben's Americans, a wood from G6 to H7 and a building at E6. Returns where each unit is."""
    await talk("as zoe", "/game new opponent:ben", f"/squad import file:{upload(tmp_path, GERMANS)}", "as ben")
    await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}", "as zoe", "/map new")
    await talk("/map terrain kind:wood from:G6 to:H7", "/map terrain kind:building from:E6")

    async def read():
        return {piece.name: piece.at for piece in table_of(await talk.game()).pieces}

    return read


@pytest.fixture
async def where(talk, mustered):
    for name, square in SPOTS.items():
        await talk("as ben" if name in ("Smith", "Jones") else "as zoe", f"/map place piece:{name} at:{square}")
    await talk("as zoe")
    return mustered


async def test_a_squad_deploys_with_two_taps_or_one_command(talk, mustered):
    said = await talk("/game status", "click Deploy", "click North")
    assert said.files and await mustered() == {"Puig": (60, 5), "Roca": (51, 5), "MG": (69, 5), "Opel": (42, 5)}
    assert "already on the map" in (await talk("/squad deploy at:south")).text
    assert "only they" in (await talk("/squad deploy at:south side:other")).text
    assert "Did you mean Smith" in (await talk("as ben", "/map place piece:Smiht at:A1")).text
    await talk("/squad deploy at:F11")
    assert (await mustered())["Smith"] == (55, 105) and len(await mustered()) == 6


async def test_a_move_rolls_when_committed_and_undo_takes_it_back(talk, where):
    talk.rig(4)
    assert "Wood −1d6" in (await talk("/map move piece:Roca to:40 S try:true")).text
    said = await talk("click Commit")
    assert "moves 36 cm" in said.text and "40 cm − [4] Wood = **36 cm**" in said.text
    assert (await where())["Roca"] == (65, 61)
    assert "impassable" in (await talk("/map move piece:Opel to:A6 > F6")).text
    assert (await where())["Opel"] == (36.5, 55)
    await talk("restart", "/game undo")
    assert (await where())["Opel"] == (5, 25)


async def test_markers_are_the_squads_and_casualties_leave_the_map(talk, where):
    await talk("/map mark piece:Roca marker:wounded", "/squad set unit:MG state:hidden")
    assert (await unit_of(talk, "Roca")).wounded
    worn = {piece.name: piece.markers for piece in table_of(await talk.game()).pieces}
    assert worn["Roca"] == ("shaken", "wounded") and worn["MG"] == ("hidden",)
    await talk("/map remove piece:MG marker:hidden", "/squad set unit:Roca state:out")
    assert not (await unit_of(talk, "MG")).hidden and "Roca" not in await where()
    await talk("/squad set unit:Opel state:immobilised")
    assert "cannot move" in (await talk("/map move piece:Opel to:5 S")).text


async def test_passengers_ride_and_get_off_where_the_vehicle_is(talk, where):
    talk.rig(1, 2)
    assert "gets into **Opel**" in (await talk("/map place piece:Puig at:B3", "/map move piece:Puig to:Opel")).text
    await talk("/squad set unit:Roca aboard:Opel", "/map move piece:Opel to:A9")
    assert {"Puig", "Roca"}.isdisjoint(await where())
    await talk("/map move piece:Puig to:15 E", "/squad set unit:Roca aboard:none")
    spots = await where()
    assert spots["Puig"] == (18, 85) and spots["Roca"] == pytest.approx((5, 85), abs=5)
