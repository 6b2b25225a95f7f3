"""Whose roll it is, which model a name or a tap finds, and changes to a list in mid game."""

import pytest

from tests.games.skirmish.squads import AMERICANS, GERMANS, muster, unit_of, upload

ASK = "/settings rerolls mode:ask"


@pytest.fixture
async def squads(talk, tmp_path):
    await muster(talk, tmp_path)


async def harmed(talk):
    return [[unit.name for unit in squad.harmed] for squad in (await talk.game()).state.squads]


async def test_a_melee_reroll_is_its_owners_whoever_rolled(talk, squads):
    talk.rig(1, 1, 1, 3, 3, 3)
    await talk(ASK, "as ben", '/squad set unit:Jones attributes:"melee expert"', "as ana")
    said = await talk("/roll melee unit:Jones enemy:García")
    assert "@ben may re-roll" in said.text and said.pings == ["ben"]
    assert "is for @ben" in (await talk("click Keep the roll")).text
    await talk("as ben", "click Keep the roll")
    assert await harmed(talk) == [[], ["Jones"]]


async def test_the_nerves_button_leaves_the_choice_to_the_crews_owner(talk, squads):
    await talk(ASK, "as ben", "/squad set unit:Sherman attributes:experienced", "as ana")
    await talk("/roll damage total:13 enemy:Sherman")
    talk.rig(1, 2)
    said = await talk("click Nerves test", "click Roll")
    assert "@ben may re-roll" in said.text and "is for @ben" in (await talk("click Keep the roll")).text


async def test_initiative_is_won_by_the_leaders_owner(talk, squads):
    assert "**@ben wins**" in (await talk('/roll initiative unit:Smith dice:"6 6 / 1 1"')).text


@pytest.mark.parametrize("values", ["unit:García", "unit:García enemy:Jones", "tv:4 enemy_tv:3", ""])
async def test_a_stranger_is_not_seated_as_the_opponent(talk, squads, values):
    said = await talk(f"/roll melee {values} opponent:carl")
    assert said.private and "@carl is not playing" in said.text and len(await talk.events()) == 2


async def test_nobody_states_the_side_of_the_others_model(talk, squads):
    assert "is for @ben to state" in (await talk("/roll melee unit:Jones opponent:ben")).text


async def test_a_part_of_an_enemys_name_beats_the_whole_of_ones_own(talk):
    await talk("/squad add name:Rifleman tv:3", "/squad add name:Puig tv:4")
    await talk("as ben", "/squad add name:US Rifleman tv:3", "as ana")
    await talk('/roll hit unit:Puig enemy:Rifleman dice:"3 3 3"')
    assert await harmed(talk) == [[], ["US Rifleman"]]


async def test_namesakes_on_both_sides_are_told_apart(talk):
    await talk("/squad add name:Medic tv:3", "as ben", "/squad add name:Medic tv:3", "as ana")
    await talk("/roll damage total:11 unit:Medic")
    assert await harmed(talk) == [["Medic"], []]
    await talk("/roll damage total:11 enemy:Medic")
    assert {"Rally Medic (Side 1)", "Rally Medic (Side 2)"} <= set((await talk("/game status")).buttons)
    await talk('/squad set unit:"Medic (Side 2)" state:rallied')
    assert await harmed(talk) == [["Medic"], []]


async def test_the_shot_button_names_its_target_by_a_tap(talk, squads):
    talk.rig(3, 3, 2)
    said = await talk("/squad show unit:Puig", "click Shot", "pick Jones", "click Roll")  # 8 + TV 4 + MP40 2
    assert "Sgt. Puig → Jones" in said.last.text and (await unit_of(talk, "Jones")).wounded


async def test_the_melee_button_names_its_enemy_by_a_tap(talk, squads):
    talk.rig(1, 1, 1, 3, 3, 3)
    await talk("/squad show unit:García", "click Melee", "pick Smith", "click Roll")  # 9 + TV 5 is a wound
    assert (await unit_of(talk, "García")).wounded


async def test_the_shot_after_aiming_names_its_target_by_a_tap(talk, squads):
    talk.rig(3, 3, 2)
    await talk("/roll aim unit:Puig dice:1", "click Next: Shot", "pick Jones", "click Roll")
    assert await harmed(talk) == [[], ["Jones"]]


async def test_a_shot_at_nobody_says_so_and_is_applied_once_by_a_tap(talk, squads):
    shot = await talk('/roll hit unit:Puig dice:"6 6 6"')
    assert "Nothing was applied" in shot.text and await harmed(talk) == [[], []]
    await talk("as carl")
    assert "Only @ana and @ben" in (await talk.click(shot.last, "Apply to a model")).text
    await talk("as ana")
    await talk.click(shot.last, "Apply to a model")
    await talk("pick Jones")
    assert not (await unit_of(talk, "Jones")).active
    assert "no longer the last action" in (await talk.click(shot.last, "Apply to a model")).text
    assert "Applied roll 3" in (await talk("/game log")).text


@pytest.mark.parametrize("change", ["/squad remove unit:Núñez", "/squad add name:Reserve x4 tv:3"])
async def test_changing_the_list_leaves_a_due_morale_test_due(talk, squads, change):
    for name in ("Núñez", "García", "Puig"):  # Three of six men.
        await talk(f"/squad set unit:{name} state:out")
    assert "Break point reached" in (await talk(change, "/game status")).text
    talk.rig(*[6] * 10)
    assert "Break point reached" not in (await talk("click Test the squad's morale", "/game status")).text


async def test_replacing_a_squad_announces_the_damage_that_it_wipes(talk, squads, tmp_path):
    await talk("/squad set unit:Núñez state:out", "/squad set unit:Puig state:wounded")
    asked = await talk(f"/squad import file:{upload(tmp_path, GERMANS)}")
    assert "wipes its damage** (units marked: 2; losses: 1)" in asked.text
    said = await talk("click Replace the squad")
    assert "Squad replaced: 4 units" in said.text and "damage was wiped" in said.text and said.pings == ["ben"]
    assert "added" not in said.text and "damage was wiped" in (await talk("/game log")).text
    await talk("as ben")
    assert (await talk.click(said.last, "Undo")).pings == ["ana"]
    await talk("as ana", "click Allow undo")
    assert await harmed(talk) == [["Sgt. Puig", "Núñez"], []]
    assert (await talk("as ana", "/squad remove all:True")).pings == ["ben"]


async def test_the_question_outlasts_the_opponents_changes_but_not_new_wounds(talk, squads, tmp_path):
    asked = await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}")
    await talk("as ben", "/squad add name:Late tv:3", "/squad set unit:Puig state:wounded", "as ana")
    assert (await talk.click(asked.last, "Replace the squad")).private and (await unit_of(talk, "Sgt. Puig")).wounded
    assert "4 units added" in (await talk.click(asked.last, "Add to the squad")).text


async def test_boarding_a_wreck_and_healing_an_enemy_are_refused(talk, squads):
    await talk("as ben", "/squad set unit:Jeep state:out", "/squad set unit:Jones state:wounded")
    assert "Jeep is out of action" in (await talk("/squad set unit:Jones aboard:Jeep")).text
    assert "Jones is an enemy of García" in (await talk("as ana", "/roll first-aid unit:García patient:Jones")).text
    jones = await unit_of(talk, "Jones")
    assert jones.wounded and jones.aboard is None
