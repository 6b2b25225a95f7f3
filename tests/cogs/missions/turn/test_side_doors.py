"""What a sharp player would try in a turn that is played by steps. The numbers are those of docs/mission-rulings.md."""

from dataclasses import replace

import pytest

from bot.games.missions.play import turn_log
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.platoons import Location
from tests.cogs.missions.tables import dice_of_last, table, to_battle
from tests.cogs.missions.turn import test_assault as assaults
from tests.cogs.missions.turn.test_shooting import ENEMY, battle, left, panel, public
from tests.cogs.missions.turn.test_start import change
from tests.games.missions.assaults import platoon
from tests.games.missions.firefights import row

pytestmark = pytest.mark.usefixtures("undrawn")

AT_ROT = "/mission shoot shooter:Able target:Rot"
AT_PANZERS = "/mission shoot shooter:Paks target:Panzers"
IN_FULL = f"{AT_PANZERS} shots:4 hit:4 armour:6 anti_tank:11 firepower:3"
"""Two guns with a rate of 2, at veterans in the open and within 16″."""


async def check_warned(talk, words, *lines):
    """Nothing happens until its sender insists, which tells the channel and calls the opponent."""
    logged, said = len(await talk.events()), await talk(*lines)
    assert said.private and words in said.text and len(await talk.events()) == logged
    said = await talk("click Do it anyway")
    assert words in public(said) and "ben" in said.pings


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{AT_ROT} hit:4", "To hit: given as 4+, where I make it 6+"),
        (f"{AT_ROT} shots:7", "Shots: given as 7, where I make it 6"),
        (f"{AT_ROT} save:4", "Save: given as 4+, where I make it 3+"),
        (f"{AT_ROT} firepower:3", "Firepower: given as 3+, where I make it 6+"),
        (f"{AT_PANZERS} armour:4", "Armour: given as 4, where I make it 6"),
        (f"{AT_PANZERS} anti_tank:12", "Anti-tank: given as 12, where I make it 11"),
        (f"{AT_ROT} shots:6 hit:4 save:3 firepower:6", "To hit: given as 4+, where I make it 6+"),
        (IN_FULL.replace("shots:4", "shots:6"), "Shots: given as 6, where I make it 4"),
        ("/mission shoot target:Panzers shots:9 hit:4 armour:1 anti_tank:20 firepower:2", "name the `shooter`"),
    ],
)
async def test_a_number_better_than_the_bots_is_warned_of(talk, line, words):
    await battle(talk)
    await check_warned(talk, words, line)


async def test_so_is_a_target_that_stands_otherwise_than_the_map_shows(talk):
    await battle(talk)
    await panel(talk)
    await check_warned(talk, "side armour", "pick Paks", "pick side", "click Fire this now")
    await check_warned(
        talk, "protects **Rot**: Gone to ground", "pick Able", "pick concealed,bulletproof", "click Fire this now"
    )


async def test_a_score_of_six_does_not_quietly_stand_for_seven(talk):
    await battle(talk, [row("Able", "hmg", 40)])
    await check_warned(talk, "over 6", f"{AT_ROT} hit:6")


@pytest.mark.parametrize("line", [IN_FULL, f"{AT_PANZERS} shots:2 hit:5", f"{AT_PANZERS} armour:7"])
async def test_the_bots_own_numbers_and_worse_ones_are_not(talk, line):
    await battle(talk)
    talk.rig(1, 1, 1, 1)
    said = await talk(line)
    assert public(said) and not said.pings


@pytest.mark.parametrize(
    ("guns", "words"),
    [
        (row("Paks", "at-gun at-gun", 30, x=44, pace="double"), "at the double"),
        (row("Paks", "at-gun at-gun", 46, x=4), "out of the range"),
        (row("Paks", "at-gun at-gun", 30, x=44, pace="moved"), "Shots: given as 4, where I make it 2"),
    ],
)
async def test_a_volley_typed_in_full_is_held_to_the_map(talk, guns, words):
    await battle(talk, [guns], ENEMY[1:])
    await check_warned(talk, words, IN_FULL)


async def test_tanks_that_fired_by_the_panel_have_no_typed_volley_left(talk):
    await battle(talk, [row("Able", "medium-tank " * 2, 30, x=44)], [row("Rot", "rifles", 20, x=50), ENEMY[1]])
    talk.rig(1, 1, 1, 1)
    await talk("/mission shoot shooter:Able target:Panzers")
    await check_warned(talk, "already fired", f"{AT_ROT} shots:6 hit:4 save:3")


async def test_a_typed_volley_keeps_the_order_of_the_turn(talk):
    await battle(talk)
    talk.rig(1, 1, 1, 1)
    await talk(IN_FULL)
    await check_warned(talk, "That step of the turn is over", '/map move piece:"Able 1" to:"2 S"')
    await change(talk, lambda state: state.with_battle(played="assault"))
    await check_warned(talk, "That step of the turn is over", f"{AT_ROT} shots:1 hit:6 save:3 firepower:6")


async def test_nobody_rallies_in_the_middle_of_their_turn(talk):
    await battle(talk, [row("Able", "rifles", 30, markers=("pinned",))])
    talk.rig(6)
    rally = (await talk("/mission test kind:motivation platoon:Able")).buttons[0]
    await check_warned(talk, "only at the start", f"click {rally}")


async def test_a_tank_that_bogs_down_before_the_turn_is_started_is_not_freed_by_starting_it(talk):
    await battle(talk, [row("Able", "medium-tank", 24, x=22)])
    await change(talk, lambda state: state.with_battle(phase="start", played=None))
    talk.rig(1, 6)
    await talk('/map move piece:Able to:"4 N"', "/mission status", "click Start the turn")
    assert (await table(talk)).platoon(0, 1).teams[0].markers == ("bogged",)


async def test_a_platoon_rolls_its_visibility_once_a_turn(talk):
    await battle(talk)
    await change(talk, lambda state: replace(state, light=Light.DAWN))
    talk.rig(1)
    assert "no fire" in public(await talk(AT_PANZERS))
    talk.rig(6, 6, 6, 6, 6)
    said = await talk(AT_PANZERS)
    assert said.private and "out of the range" in said.text


async def test_its_other_teams_then_fire_by_the_same_die(talk):
    await battle(talk)
    await change(talk, lambda state: replace(state, light=Light.DAWN))
    talk.rig(3, 1, 1)
    await talk("/mission shoot", "pick Paks", 'pick "Paks 1"', "click Fire this now")
    talk.rig(2, 2)
    await talk(AT_PANZERS)
    assert await dice_of_last(talk) == [2, 2] and all(map(turn_log.replays, (await talk.events())[-2:]))


async def test_firing_one_platoon_keeps_the_rest_of_the_plan(talk):
    await battle(talk)
    await panel(talk)
    talk.rig(*[1] * 6)
    said = await talk("pick 2.1.v", "pick Able", "click Fire this now")
    assert "**Paks** → Rot" in said.text and "Fire all (1)" in said.buttons


async def test_a_battery_whose_target_is_gone_does_not_stop_the_plan(talk):
    mortars = [row(name, "mortar " * 3, 44, x=x) for name, x in (("Able", 44), ("Baker", 54))]
    rot, _spots = row("Rot", "rifles rifles", 20)
    await battle(talk, mortars, [(rot, [(50, 20), (64, 20)])])
    await panel(talk)
    talk.rig(6, 6, 1, 6, 6)
    assert "1 destroyed" in public(await talk("click Fire all (2)"))


async def test_losses_move_only_to_teams_that_could_have_been_hit(talk):
    rot, spots = row("Rot", "rifles " * 3, 20, x=44)
    await battle(talk, [row("Able", "rifles", 30, x=44)], [(rot, [(4, 4), *spots[1:]])])
    talk.rig(6, 1)
    await talk(AT_ROT, "/mission turn", "as ben", "click Move the losses")
    options = talk.result.modal["components"][0]["component"]["options"]
    assert [each["label"] for each in options] == ["Rot 2", "Rot 3"]
    await talk('fill destroyed="Rot 2"')
    assert await left(talk, 1) == ["Rot 1", "Rot 3"]


async def test_a_team_that_has_fired_does_not_give_its_place_to_a_fresh_one(talk):
    await battle(talk, [row("Able", "rifles", 30, x=44)], [row("Rot", "rifles " * 3, 20, x=44)])
    talk.rig(6, 1)
    await talk(AT_ROT, "/mission turn", "as ben", "click Move the losses")
    form = talk.result
    talk.rig(1, 1)
    await talk("/mission shoot shooter:Rot target:Able")
    talk.result = form
    assert "has not moved or fired since" in (await talk('fill destroyed="Rot 1"')).text
    assert await left(talk, 1) == ["Rot 1", "Rot 2"]


async def test_a_split_platoon_is_pinned_and_rallies_as_one(talk):
    part, spots = row("Scouts", "rifles " * 3, 20, x=52)
    guns = [row(name, "hmg", 30, x=x) for name, x in (("Able", 44), ("Baker", 52))]
    await battle(talk, guns, [row("Rot", "rifles " * 3, 20, x=44), (replace(part, part_of=1), spots)])
    for shooter, target, hits in (("Able", "Rot", 3), ("Baker", "Scouts", 2)):
        talk.rig(*[6] * hits, *[1] * (5 - hits), *[6] * hits)
        await talk(f"/mission shoot shooter:{shooter} target:{target}")

    async def pinned():
        return sum("pinned" in team.markers for each in (await table(talk)).forces[1].roster for team in each.teams)

    assert await pinned() == 6
    await talk("/mission turn", "as ben")
    talk.rig(4, 1)
    await talk("click Start the turn")
    assert (await dice_of_last(talk), await pinned()) == ([4], 0)


@pytest.mark.parametrize(
    ("gap", "edit", "words"),
    [
        (3, ("click Numbers", "fill shots=0"), "Shots: given as 0, where I make it 3"),
        (None, ("click Numbers", "fill shots=0"), "Shots: given as 0, where I make it 3"),
        (3, ("click Positions", "fill concealed=yes"), "not concealed"),
        (3, ("click Positions", "fill defenders=1"), "4 against 3"),
    ],
)
async def test_an_attacker_does_not_quietly_weaken_the_defence(talk, gap, edit, words):
    await assaults.battle(talk, gap=gap)
    await check_warned(talk, words, f"{assaults.TYPED} odds:true", *edit, "click Charge")


async def test_nor_leave_out_a_platoon_that_the_map_has_in_support(talk):
    await assaults.battle(talk, enemies=(assaults.RED, platoon("Near", "hmg"), platoon("Far", "rifles")))
    await talk(f"{assaults.TYPED} odds:true", "click Positions")
    await check_warned(talk, "**Near** is near enough", "fill supporting=3", "click Charge")


async def test_a_bogged_battery_no_more_bombards_than_it_shoots(talk):
    await battle(talk, [row("Able", "sp-artillery", 30, x=44, markers=("bogged",))])
    await check_warned(talk, "bogged down", "/mission bombard shooter:Able at:Panzers")


async def test_a_charge_at_night_rolls_its_passed_bogging_check_again_with_no_map_too(talk):
    await assaults.battle(talk, (platoon("Able", "medium-tank"),), gap=None)
    await change(talk, lambda state: replace(state, light=Light.DAWN))
    talk.rig(2, 1)
    said = await talk(assaults.TYPED, "click Positions", "fill going=1", "click Charge")
    assert "bogged down short of the enemy" in public(said) and await dice_of_last(talk) == [2, 1]


async def test_an_ambush_that_is_placed_by_hand_after_the_moves_is_late(talk):
    await battle(talk)
    await talk("/mission turn", "as ben", "click Start the turn")
    await change(talk, lambda state: state.with_platoons(1, replace(state.platoon(1, 2), post=Location.AMBUSH)))
    await change(talk, lambda state: state.with_force(1, ambush=1).with_battle(played="moving"))
    said = await talk("/map place piece:Panzers at:K2")
    said = await talk(f"click {said.buttons[0]}") if "is late" not in said.text else said
    assert said.private and "is late" in said.text


async def test_the_first_force_of_a_battle_takes_a_yes_if_it_is_more_than_was_there(talk):
    await to_battle(talk, 1, 6, 1)
    nine = "; ".join(f"{name}: 3 tanks" for name in "ABCDEFGHI")
    said = await talk("as ana", f'/mission force text:"{nine}"')
    assert "Allow it" in said.buttons and not (await table(talk)).forces[0].roster
    await talk("as ben", "click Allow it")
    assert len((await table(talk)).forces[0].roster) == 9
