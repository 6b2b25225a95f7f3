"""The shooting step by taps, and `/mission shoot` with profiles. The dice are in the order hits, saves, firepower."""

from dataclasses import replace

import pytest

from bot.games.missions.play import fire, turn_log
from bot.games.missions.rules.table.platoons import Ratings
from tests.cogs.missions.tables import table
from tests.cogs.missions.turn.test_start import change
from tests.games.missions.firefights import area, firefight, row
from tests.games.missions.ready import start_ready

DUG_IN = ("dug-in", "gone-to-ground")
WOOD = area("wood", 20, 14, 38, 22)
OWN = [row("Able", "rifles-mg " * 3, 30), row("Paks", "at-gun at-gun", 30, x=44)]
ENEMY = [row("Rot", "rifles " * 4, 20, markers=DUG_IN), row("Panzers", "medium-tank " * 3, 20, x=44, facing=180)]


def bare(rows):
    """As a list with no profiles has them."""
    return [
        (replace(each, profiles=(), teams=tuple(replace(team, profile="") for team in each.teams)), spots)
        for each, spots in rows
    ]


async def battle(talk, own=OWN, enemy=ENEMY, *, mapped=True, edition=2):
    await start_ready(talk)
    await change(talk, lambda state: replace(firefight(own, enemy, WOOD, table=state, mapped=mapped), edition=edition))


async def panel(talk):
    game = await talk.game()
    return await talk.click_id(f"sr:phase.panel:{game.id}:{game.version}:shooting")


def public(said):
    return "\n".join(each.text for each in said if not each.private)


async def left(talk, platoon):
    return [team.name for team in (await table(talk)).platoon(1, platoon).alive]


async def test_one_tap_fires_the_proposed_plan_as_one_public_message(talk):
    await battle(talk)
    shown = await panel(talk)
    # Six shots at 1/6 × 1/3 × 1/6, and four at 2/9 + 1/6.
    assert shown.private and "**Able** → Rot: 5.4%" in shown.text and "6 shots on 6+" in shown.text
    assert "**Paks** → Panzers: 86.1%" in shown.text
    talk.rig(6, 5, 5, 5, 5, 5, 2, 6, 4, 3, 3, 3, 1, 3)
    said = await talk("click Fire all (2)")
    assert len([each for each in said if not each.private]) == 1
    assert "1 hit from 6 shots" in public(said) and "**Panzers**: 1 destroyed" in public(said)
    assert await left(talk, 1) == ["Rot 1", "Rot 2", "Rot 3"]
    assert (await table(talk)).battle.phase == "assault" and turn_log.replays((await talk.events())[-1])
    details = (await talk("click Details")).text
    assert "on 6+ (concealed in foxholes, gone to ground)" in details and "Armour 6 against Anti-tank 11" in details
    await talk("click End turn", "as ben", "click Move the losses", "pick Rot", 'fill destroyed="Rot 2"')
    assert await left(talk, 1) == ["Rot 1", "Rot 3", "Rot 4"]


async def test_one_menu_changes_several_targets(talk):
    await battle(talk)
    await panel(talk)
    shown = await talk("pick 2.1.v,1.0.h")
    assert "**Paks** → Rot" in shown.text and "Holding fire: Able" in shown.text
    talk.rig(1, 1, 1, 1)
    assert "0 hits from 4 shots" in public(await talk("restart", "click Fire all (1)"))


async def test_changed_numbers_and_conditions_are_public(talk):
    await battle(talk)
    await panel(talk)
    shown = await talk("pick Paks", "pick side")
    assert "Side armour 4 against Anti-tank 11" in shown.text
    assert "not a score" in (await talk("click Change numbers", "fill hit=9")).text
    await talk("click Change numbers", "fill hit=5 shots=2")
    talk.rig(4, 4)
    said = await talk("click Fire this now", "click Do it anyway")
    assert "Set by the player: Shots 2, To hit 5+, Side armour." in public(said)
    assert "Fire all (1)" in said.buttons


async def test_a_volley_against_the_rules_is_warned_of_and_can_be_fired_in_public(talk):
    await battle(talk, [row("Able", "rifles", 45), OWN[1]])
    await panel(talk)
    said = await talk("pick Able", "pick 1", "click Fire this now")
    assert said.private and "out of the range" in said.text
    talk.rig(1)
    assert "out of the range" in public(await talk("click Do it anyway"))


async def test_a_plan_is_fired_once(talk):
    await battle(talk)
    control = talk.button_id((await panel(talk)).last, "Fire all (2)")
    await talk.click_id(control)
    logged = len(await talk.events())
    await talk.click_id(control)
    assert len(await talk.events()) == logged


async def test_with_no_map_the_player_says_how_the_target_stands(talk):
    await battle(talk, mapped=False)
    assert "Finish shooting" in (await panel(talk)).buttons
    assert "with no map" in (await talk("pick 2.2.v")).text
    shown = await talk("pick long_range,concealed")
    assert "4 shots on 6+" in shown.text and "Armour 6 + 1" in shown.text
    talk.rig(5, 5, 5, 5)
    assert "0 hits from 4 shots" in public(await talk("click Fire this now"))


async def test_a_force_with_no_profiles_is_asked_once(talk):
    await battle(talk, bare(OWN), bare(ENEMY))
    assert "With no profiles" in (await panel(talk)).text
    shown = await talk("pick Paks", "pick 2")
    assert "Still to be given: Anti-tank, Armour, Firepower" in shown.text
    await talk("click Change numbers", "fill shots=4 armour=5 anti_tank=9 firepower=3")
    talk.rig(1, 1, 1, 1)
    await talk("click Fire this now", "/mission turn", "as ben", "/mission turn", "as ana")
    assert "**Paks** → Panzers" in (await panel(talk)).text
    assert "Armour 5 against Anti-tank 9" in (await talk("pick Paks")).text


async def test_the_command_fills_in_everything_from_profiles_and_the_map(talk):
    await battle(talk)
    odds = await talk("/mission shoot shooter:Able target:Rot odds:true")
    assert odds.private and "6 shots on 6+" in odds.text and "1 or more destroyed: **5.4%**" in odds.text
    talk.rig(6, 5, 5, 5, 5, 5, 2, 5)
    assert "1 hit from 6 shots, no loss" in public(await talk("/mission shoot shooter:Able target:Rot"))
    assert "already fired" in (await talk("/mission shoot shooter:Able target:Rot")).text


@pytest.mark.parametrize(("edition", "hit"), [(2, 6), (1, 4)])
@pytest.mark.parametrize("shooter", ["", "shooter:Able"])
async def test_dug_in_veterans_in_a_wood_with_no_profiles(talk, edition, hit, shooter):
    await battle(talk, bare(OWN), bare(ENEMY), edition=edition)
    said = await talk(f"/mission shoot {shooter} target:Rot shots:6 firepower:6 odds:true")
    assert f"To hit {hit}+" in said.text


@pytest.mark.parametrize(("face", "alive"), [(4, ["Panzers"]), (3, [])])
async def test_a_typed_volley_rolls_its_second_bail_outs(talk, face, alive):
    tank, spots = bare([row("Panzers", "medium-tank", 20)])[0]
    await battle(talk, bare(OWN), [(replace(tank, ratings=Ratings("veteran", "confident", 6)), spots), ENEMY[0]])
    talk.rig(5, 5, 1, 1, 2, 2, face)
    said = await talk("/mission shoot shooter:Paks target:Panzers shots:2 anti_tank:11 firepower:3")
    assert "2 hits" in said.text and "settle" not in said.text and await left(talk, 1) == alive
    assert fire.replays((await talk.events())[-1])


@pytest.mark.parametrize(("language", "fire_all"), [("es", "Disparar todo (2)"), ("ca", "Dispara-ho tot (2)")])
async def test_the_panel_in_other_languages(talk, language, fire_all):
    await battle(talk)
    await talk(f"/settings language language:{language} scope:me")
    assert fire_all in (await panel(talk)).buttons


async def test_a_bombardment_is_planned_and_fired_with_the_volleys(talk):
    await battle(talk, [*OWN, row("Battery", "mortar " * 3, 44)])
    shown = await panel(talk)
    assert "**Battery** → " in shown.text and "Bombard" in shown.buttons
    said = await talk("click Fire all (3)")
    event = (await talk.events())[-1]
    assert "**Battery**" in public(said) and turn_log.replays(event)
    assert [each["kind"] for each in event.data["beats"] if each["kind"] in ("shot", "bombarded")][1:] == ["shot"] * 2


@pytest.mark.parametrize(("platoons", "teams"), [(25, 3), (2, 40)])
async def test_the_largest_forces_fit_the_panels_and_the_record(talk, platoons, teams):
    def force(letter, y, profile):
        rows = [row(f"{letter}{n:02}_" + "W_" * 13, f"{profile} " * teams, y) for n in range(platoons)]
        return [(each, [(8 + 2 * n + k % 5, y + k // 5 / 2) for k in range(teams)]) for n, (each, _) in enumerate(rows)]

    await battle(talk, force("A", 28, "medium-tank"), force("B", 18, "light-tank"))
    assert f"Fire all ({platoons})" in (await panel(talk)).buttons
    assert "Fire this now" in (await talk("pick 1")).buttons
    await talk("click Back to the plan", f"click Fire all ({platoons})", "click Details")
    assert turn_log.replays((await talk.events())[-1])


async def test_the_bare_command_opens_the_plan_only_for_the_player_whose_turn_it_is(talk):
    await battle(talk)
    assert "Fire all (2)" in (await talk("/mission shoot")).buttons
    for user in ("ben", "zoe"):
        assert "At armour" in (await talk(f"as {user}", "/mission shoot")).buttons
