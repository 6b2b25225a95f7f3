"""Named forces through their commands."""

import pytest

from bot.games.missions.rules.table.battle import forgiven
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
    await talk("/mission split platoon:Rifles teams:5-7 name:Scouts", "as ben", "click Allow")
    assert (await talk("as ben", "/mission split platoon:Rifles teams:1 name:Mine")).private
    assert (await talk("as ana", "/mission losses platoon:Rifles teams:4")).pings == ["ben"]
    assert "platoons: 2, lost: 0" in (await talk("/mission force")).text
    await talk("/mission losses platoon:Scouts teams:3")
    assert "platoons: 2, lost: 1" in (await talk("/mission force")).text
    await talk("/mission losses platoon:Scouts teams:-1", "as ben", "click Allow")
    assert await teams(talk, 0) == {"Rifles": 0, "Guns": 2, "Scouts": 1}


@pytest.mark.parametrize(
    ("user", "line", "left"),
    [
        ("ben", "/mission losses platoon:Rifles teams:6", {"Rifles": 0}),
        ("ana", "/mission losses platoon:Rifles teams:-1", {"Rifles": 7}),
        ("ana", '/mission force text:"Tigers: 3 tanks"', {"Rifles": 6, "Tigers": 3}),
    ],
)
async def test_in_the_battle_only_ones_own_losses_need_no_yes(talk, user, line, left):
    await to_battle(talk, 1, 6, 1)
    await talk("as ana", '/mission force text:"Rifles: 7"')
    assert "orrection" not in (await talk("/mission losses platoon:Rifles")).text
    asked = await talk(f"as {user}", line)
    assert await teams(talk, 0) == {"Rifles": 6} and list(left)[-1] in asked.text
    await talk(f"as {asked.pings[0]}", "click Allow")
    assert await teams(talk, 0) == left


async def test_platoons_added_after_a_loss_do_not_make_it_free(talk):
    await to_battle(talk, 1, 6, 1)
    await talk("as ana", '/mission force text:"Able: 2; Baker: 2"', "/mission losses platoon:Able teams:2")
    await talk(f'/mission force text:"{"; ".join(f"{letter}: 1" for letter in "CDEFGHI")}"', "as ben", "click Allow")
    state = await table(talk)
    assert len(state.forces[0].roster) == 9 and forgiven(state, 0) is False


async def test_no_command_names_a_secret_platoon_in_public(talk):
    await talk("/mission setup mission:4 opponent:ben", "/mission seal text:List", '/mission force text:"Ghosts: 7"')
    talk.rig(1, 1, 1)
    await talk("/mission test needs:confident platoon:Ghosts")
    assert "🔒" in (await talk("/mission test needs:confident platoon:Ghosts", "click Do it anyway")).last.text
    await talk("/mission test platoon:Ghosts", "click Veteran")
    assert "still secret" in (await talk("/mission shoot shooter:Ghosts shots:7 hit:4 save:3")).text
    assert "still secret" in (await talk("/mission losses platoon:Ghosts")).text
    await talk("/mission split platoon:Ghosts teams:7 name:Ghostlets", "as ben")
    seen = [str((each.content, each.embeds, each.components)) for each in talk.everything() if not each.is_ephemeral]
    seen += [str(event.data) for event in await talk.events()]
    seen += [(await talk(line)).text for line in ("/mission force", "/mission shoot", "/mission losses platoon:G")]
    seen += [
        str(await talk.suggestions(f"/mission {name}", key))
        for name, key in (("shoot", "target"), ("losses", "platoon"))
    ]
    assert [event.action for event in await talk.events()].count("fire.test") == 3 and "Ghost" not in "".join(seen)


async def test_the_form_gives_back_a_force_with_its_split_parts(talk):
    await talk("/mission setup mission:4 opponent:ben", '/mission force text:"Rifles: 7; Guns: 2 guns"')
    await talk("/mission split platoon:Rifles teams:5-7 name:Scouts", "/mission force", "click Name platoons")
    typed = talk.result.modal["components"][0]["component"]["value"].replace("\n", "; ")
    assert "platoons: 2" in (await talk(f'fill text="{typed}"')).text
    assert await teams(talk, 0) == {"Rifles": 4, "Scouts": 3, "Guns": 2}
