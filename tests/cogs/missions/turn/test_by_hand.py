"""What is entered by command counts as it does in the turn's own steps. See docs/mission-rulings.md."""

from dataclasses import replace

import pytest

from bot.games.missions.rules.map.teams import having_arrived
from bot.games.missions.rules.table.platoons import Location
from tests.cogs.missions.tables import answer, dice_of_last, on_last_card, start, table
from tests.cogs.missions.turn.test_shooting import ENEMY, OWN, bare, battle, left
from tests.cogs.missions.turn.test_start import change
from tests.games.missions.firefights import row

pytestmark = pytest.mark.usefixtures("undrawn")

DIG = "/mission test kind:skill platoon:Able"


async def teams(talk, platoon=1):
    return (await table(talk)).platoon(0, platoon).alive


async def lying_low(talk, platoon=1):
    return {"gone-to-ground" in team.markers for team in await teams(talk, platoon)}


@pytest.mark.parametrize(
    ("lines", "due"),
    [
        (["/mission losses platoon:Rot teams:3"], True),
        (["/mission losses platoon:Rot teams:2"], False),
        (["/mission losses platoon:Rot teams:3", "click Undo"], False),
        (["/mission losses platoon:Rot teams:2", '/map remove piece:"Rot 1"'], True),
        (["/mission losses platoon:Panzers", '/map mark piece:"Panzers 1" marker:bailed-out'], False),
        (["/mission losses platoon:Panzers", "/map mark piece:Panzers marker:bailed-out"], True),
    ],
)
async def test_losses_that_outnumber_those_still_fighting_call_for_morale(talk, lines, due):
    await battle(talk)
    said = await talk("as ben", *lines, "as ana", "/mission turn")
    assert ("Platoon morale" in said.text) == due


@pytest.mark.parametrize(("edition", "survivors"), [(2, []), (1, ["Rot 1"])])
async def test_the_reply_says_so_and_a_failure_destroys_the_platoon_but_not_at_an_older_table(talk, edition, survivors):
    await battle(talk, edition=edition)
    said = await talk("as ben", "/mission losses platoon:Rot teams:3")
    assert ("Platoon morale is due for **Rot**" in said.text) == (edition == 2)
    await talk("as ana", "/mission turn", "as ben")
    talk.rig(3)
    await talk("click Start the turn")
    assert await left(talk, 1) == survivors


@pytest.mark.parametrize(
    ("platoon", "lost", "marker", "told"),
    [("Rot", 3, "pinned", "pinned down"), ("Panzers", 2, "bailed-out", "1 bailed out")],
)
async def test_by_the_house_rule_a_platoon_that_fails_stays_but_is_stopped(talk, platoon, lost, marker, told):
    await battle(talk)
    await change(talk, lambda now: replace(now, house=replace(now.house, failed_platoon_destroyed=False)))
    await talk("as ben", f"/mission losses platoon:{platoon} teams:{lost}", "as ana", "/mission turn", "as ben")
    talk.rig(1, 1)
    assert told in (await talk("click Start the turn")).text
    (survivor,) = next(each for each in (await table(talk)).forces[1].roster if each.name == platoon).alive
    assert {*survivor.markers} & {"pinned", "bailed-out"} == {marker}


async def test_a_typed_volley_says_so_too(talk):
    await battle(talk, bare(OWN), bare([row("Rot", "rifles " * 3, 20, x=44)]))
    talk.rig(6, 6, 1, 1)
    said = await talk("/mission shoot shooter:Able target:Rot shots:2 hit:6 save:3")
    assert "Platoon morale is due for **Rot**" in said.text


@pytest.mark.parametrize("edition", [1, 2])
async def test_teams_with_no_profile_go_to_ground_unless_they_moved(talk, edition):
    await battle(talk, bare(OWN), bare(ENEMY), edition=edition)
    await talk('/map move piece:Able to:"2 S"', "/mission turn")
    assert (await lying_low(talk), await lying_low(talk, 2)) == ({False}, {edition == 2})


async def test_nor_if_they_have_just_come_on(talk):
    await battle(talk, bare(OWN), bare(ENEMY))
    await change(talk, lambda state: state.with_platoons(0, replace(state.platoon(0, 1), came_from=Location.RESERVE)))
    await change(talk, lambda state: having_arrived(state, 0, 1))
    await talk("/mission turn")
    assert await lying_low(talk) == {False}


async def test_they_begin_the_battle_so(talk):
    await start(talk, 1, on_last_card)
    await talk("as ana", '/mission force text:"Able: 3 infantry"')
    await answer(talk)
    assert (await table(talk)).battle and await lying_low(talk) == {True}


@pytest.mark.parametrize("mapped", [True, False])
async def test_a_failed_try_at_digging_in_counts_as_moving(talk, mapped):
    await battle(talk, [row("Able", "rifles-mg " * 3, 30, markers=("gone-to-ground",))], mapped=mapped)
    talk.rig(2)
    assert "counts as having moved" in (await talk(DIG)).text
    assert {team.pace for team in await teams(talk)} == {"moved"}
    await talk("/mission turn")
    assert await lying_low(talk) == {False}


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (lambda state: replace(state, edition=1), DIG),
        (lambda state: state.with_battle(played="shooting"), DIG),
        (lambda state: state.with_battle(elapsed=state.battle.elapsed + 1), DIG),
        (lambda state: state, f"{DIG} count:2"),
        (lambda state: state, "/mission test kind:motivation platoon:Able"),
    ],
)
async def test_no_other_failed_test_does(talk, edit, line):
    await battle(talk)
    await change(talk, edit)
    talk.rig(1, 1)
    said = await talk(line)
    assert "Failed" in said.text and {team.pace for team in await teams(talk)} == {"still"}


async def test_one_that_was_passed_is_not_rolled_again_by_the_movement_step(talk):
    await battle(talk, mapped=False)
    talk.rig(3, 1)
    await talk(DIG)
    game = await talk.game()
    await talk.click_id(f"sr:phase.panel:{game.id}:{game.version}:moving")
    await talk("click Type orders", 'fill lines="Able: dig in"', "click Make the moves")
    assert await dice_of_last(talk) == [] and all("dug-in" in team.markers for team in await teams(talk))


async def test_a_reply_with_a_map_names_its_sender_once(talk):
    await battle(talk)
    said = await talk("/mission losses platoon:Able")
    assert said.files and said.text.splitlines().count("ana") == 1
