"""Named forces through their commands."""

from tests.cogs.missions.tables import table, to_battle
from tests.games.skirmish.squads import upload


async def teams(talk, seat):
    return {each.name: len(each.alive) for each in (await table(talk)).forces[seat].roster}


async def test_a_force_is_imported_in_private_and_stays_secret_while_its_list_is_sealed(talk, tmp_path):
    await talk("/mission setup mission:4 opponent:ben", "/mission seal text:List")
    sheet = upload(tmp_path, "Pelotón;Equipos;Tipo\nFusileros;7;infantería\nPanzers;4;carros\n")
    assert (await talk(f"/mission force file:{sheet}")).private
    assert await teams(talk, 0) == {"Fusileros": 7, "Panzers": 4}
    assert "Panzers" not in (await talk("as ben", "/mission force")).text + (await talk("/game log all:true")).text


async def test_a_split_platoon_counts_as_one_and_its_losses_can_be_mended(talk):
    await to_battle(talk, 1, 6, 1)
    await talk("as ana", '/mission force text:"Rifles: 7; Guns: 2 guns"')
    assert "1, 2, 3, 4, 5, 6, 7" in (await talk("/mission split platoon:Rifles teams:8 name:Scouts")).text
    await talk("/mission split platoon:Rifles teams:5-7 name:Scouts")
    assert (await talk("as ben", "/mission split platoon:Rifles teams:1 name:Mine")).private
    assert (await talk("/mission losses platoon:Rifles teams:4")).pings == ["ana"]
    assert "platoons: 2, lost: 0" in (await talk("/mission force")).text
    await talk("/mission losses platoon:Scouts teams:3")
    assert "platoons: 2, lost: 1" in (await talk("/mission force")).text
    await talk("/mission losses platoon:Scouts teams:-1")
    assert await teams(talk, 0) == {"Rifles": 0, "Guns": 2, "Scouts": 1}
