"""Volleys and tests. The dice are in the order hits, saves, firepower."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from bot.games.missions.play import fire
from bot.games.missions.rules.table.platoons import Team
from bot.games.missions.rules.table.prompt import Ask
from bot.games.missions.rules.table.shooting import Volley, at_least, chance_of, expected_losses, roll_volley
from bot.play.luck import shares_of
from bot.play.proof import follows_from_dice
from bot.rules.dice.source import ScriptedDice
from tests.cogs.missions.mapped import pieces
from tests.cogs.missions.tables import end_turn, skip_turns, table, to_battle, until
from tests.cogs.missions.test_map_missions import set_up
from tests.cogs.missions.turn.test_start import change
from tests.duel import everything_stored


@pytest.fixture
async def battle(talk):
    """Ana's first turn, with no map."""
    await to_battle(talk, 1, 6, 1)
    await talk("as ben", '/mission force text:"Rot: 7, veteran; Paks: 3 guns; Tigers: 3 tanks, fearless"')
    await talk("as ana", '/mission force text:"Able: 7; Shermans: 4 tanks"')


async def platoon(talk, name):
    return next(each for force in (await table(talk)).forces for each in force.roster if each.name == name)


async def alive(talk, name):
    return [int(team.name.split()[-1]) for team in (await platoon(talk, name)).alive]


async def test_a_volley_needs_no_table_and_says_if_it_pins(talk):
    talk.rig(4, 4, 5, 6, 6, 3, 1, 2, 2, 3, 6, 5, 4, 6)
    said = await talk("/mission shoot shots:6 hit:4+ save:3 firepower:5+")
    assert "5 hits · 2 destroyed · pinned down" in said.text and "Our ruling" in said.text
    talk.rig(4, 1, 2)
    assert "1 hit · 1 destroyed\n" in (await talk("/mission shoot shots:2 hit:veteran save:3+")).text


@pytest.mark.parametrize(
    ("far", "save", "firepower", "result"),
    [
        (False, 5, (), "1 hit\n"),
        (False, 4, (3,), "1 hit · 1 bailed out"),
        (False, 4, (2,), "1 hit\n"),
        (False, 3, (3,), "1 hit · 1 destroyed"),
        (False, 3, (2,), "1 hit · 1 bailed out"),
        (True, 4, (), "1 hit\n"),
        (True, 3, (3,), "1 hit · 1 bailed out"),
    ],
)
async def test_an_armour_save_of_6_against_anti_tank_10(talk, far, save, firepower, result):
    talk.rig(6, save, *firepower)
    said = await talk(f"/mission shoot shots:1 hit:4 armour:6 anti_tank:10 firepower:3 long_range:{far}")
    assert result in said.text and len((await talk.events())[-1].dice) == 2 + len(firepower)


async def test_the_odds_are_private_and_roll_nothing(talk):
    said = await talk("/mission shoot shots:10 hit:4 save:3 firepower:5 odds:true")
    # A shot kills with 1/2 × 1/3 × 1/3, and 638 of 1,024 ways give five hits.
    assert said.private and "1 or more destroyed: **43.5%**" in said.text and "Pinned down: **62.3%**" in said.text
    assert not await talk.events()


@pytest.mark.parametrize(
    "volley",
    [Volley(1, 3, 5), Volley(1, 4, 3, firepower=6), Volley(1, 2, None, 6, 10, 3, True), Volley(1, 5, None, 1, 9, 4)],
)
def test_the_odds_agree_with_every_way_that_the_dice_can_fall(volley):
    every = [roll_volley(volley, ScriptedDice(faces)) for faces in product(range(1, 7), repeat=3)]
    for harm in ("destroyed", "bailed-out"):
        one = Fraction(sum(each.count(harm) for each in every), 216)
        assert chance_of(volley, harm) == one and at_least(1, 2, one) == 1 - (1 - one) ** 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("shots:2 hit:4 save:3 armour:2", "not both"),
        ("shots:2 hit:7 save:3", "`1+` to `6+`"),
        ("shots:2 hit:4 target:Able", "Rot, Paks or Tigers"),
        ("shots:2 hit:4 anti_tank:9 target:Rot", "no armour"),
    ],
)
async def test_bad_numbers_are_refused(talk, battle, options, words):
    said = await talk(f"/mission shoot {options}")
    assert said.private and words in said.text


async def test_three_volleys_and_the_turns_own_button_make_one_hand_over(talk, battle):
    card = await talk("/mission status")
    talk.rig(4, 4, 4, 1, 3, 3)
    said = await talk("/mission shoot shooter:Able shots:3 target:Rot")
    assert "From the platoons: To hit 4+, Save 3+" in said.text and "3 of 5" in said.text and not said.pings
    talk.rig(4, 4, 1, 1, 3)
    said = await talk("/mission shoot shooter:Shermans shots:3 target:Rot")
    assert "pinned down" in said.text and await alive(talk, "Rot") == [1, 2, 3, 4, 5]
    talk.rig(6, 6, 1, 1, 3, 2)
    said = await talk("/mission shoot shooter:Shermans shots:2 hit:4 armour:8 anti_tank:10 firepower:3 target:Tigers")
    assert "Destroyed: Tigers 3" in said.text and "Bailed out: Tigers 2" in said.text
    said = await talk.click(card.last, "End turn")
    assert said.pings == ["ben"] and "Move the losses" in said.buttons and (await platoon(talk, "Rot")).hits == 0


async def test_only_the_owner_moves_the_losses_and_only_until_their_turn_ends(talk, battle):
    talk.rig(6, 6, 1, 1)
    said = await talk("/mission shoot shots:2 target:Rot")
    for user in ("ana", "organiser", "carl"):
        assert (await talk(f"as {user}", "click Move the losses")).private and not talk.result.modal
    await end_turn(talk)
    await talk("as ben", "click Move the losses")
    assert "as many teams" in (await talk('fill destroyed="Rot 2"')).text
    await talk("click Move the losses", 'fill destroyed="Rot 2,Rot 7"')
    assert await alive(talk, "Rot") == [1, 3, 4, 5, 6]
    await end_turn(talk)
    await talk("as ben")
    assert "only until" in (await talk.click(said.last, "Move the losses")).text


async def test_taps_open_a_form_with_what_the_platoons_remember(talk, battle):
    await talk(
        "/mission shoot shooter:Shermans shots:8 hit:5 armour:8 anti_tank:10 firepower:3 target:Tigers odds:true"
    )
    assert (await platoon(talk, "Tigers")).ratings.armour is None
    talk.rig(*[1] * 8)
    await talk("/mission shoot shooter:Shermans shots:8 hit:5 armour:8 anti_tank:10 firepower:3 target:Tigers")
    await talk("restart", "/mission status", "click Shoot", "pick Shermans", "pick Tigers")
    fields = {each["component"]["custom_id"]: each["component"]["value"] for each in talk.result.modal["components"]}
    assert fields == {"shots": "8", "hit": "5", "armour": "8", "anti_tank": "10", "firepower": "3"}
    await talk("fill shots=1 hit=5 armour=8 anti_tank=10 firepower=3")
    talk.rig(1)
    assert "0 hits" in (await talk("click Do it anyway")).text


async def test_an_outsider_rolls_but_touches_no_platoon(talk, battle):
    assert (await talk("as carl", "/mission shoot shots:2 hit:4 save:3 target:Rot")).private
    assert not (await talk("/mission shoot", "click At infantry or guns", "fill shots=2 hit=4 save=3")).private


async def test_the_saves_are_the_targets_dice_and_undo_needs_a_yes(talk, battle):
    talk.rig(6, 2)
    await talk("/mission shoot shots:1 target:Rot")
    event, (ana, ben) = (await talk.events())[-1], (await talk.game()).seats
    assert shares_of(event, None).dice == [(ana, 6, 6), (ben, 6, 2)] and fire.replays(event)
    event.data["destroyed"] = 0
    assert not follows_from_dice(event)
    await talk("/game undo", "as ben", "click Allow undo")
    assert len(await alive(talk, "Rot")) == 7


async def test_erasure_takes_the_targets_name_from_the_shooters_entries(talk, battle):
    talk.rig(6, 2)
    await talk("/mission shoot shots:1 hit:3 target:Paks", "as ben", "/privacy", "click Erase my data", "click Erase")
    assert "Paks" not in await everything_stored(talk)
    assert "1 destroyed" in (await talk("as ana", "/game log")).text


async def test_on_the_map_cover_and_range_are_known_and_a_team_comes_back_to_its_place(talk):
    await set_up(talk, 4)
    before = await pieces(talk)
    await talk("as ana", "/mission shoot shooter:Able shots:1 hit:4 target:Rot")
    assert "firepower" in str(talk.result.modal)
    talk.rig(6, 1, 6)
    said = await talk("fill shots=1 hit=4 save=3 firepower=6")
    assert "map.jpg" in said.files and "Rot 3" not in await pieces(talk)
    await talk("as ben", "click Move the losses", 'fill destroyed="Rot 1"')
    after = await pieces(talk)
    await end_turn(talk, *[1] * 30)
    await talk("as ben")
    assert after["Rot 3"] == before["Rot 3"] and "Rot 1" not in after
    talk.rig(6, 6)
    said = await talk("/mission shoot shooter:Rot shots:1 hit:4 armour:6 anti_tank:9 firepower:3 target:Charlie")
    assert "Armour 6 + 1 over 16″" in said.text


@pytest.mark.parametrize(
    ("options", "faces", "words"),
    [
        ("kind:motivation needs:confident", (4,), "Motivation test · Passed"),
        ("needs:reluctant", (4,), "Motivation test · Failed"),
        ("kind:skill needs:3+ count:3", (2, 3, 6), "Passed: 2 · Failed: 1"),
        ("kind:bogging count:3", (1, 2, 1), "2 bogged down"),
        ("kind:bogging needs:trained count:2", (3, 4), "1 bogged down"),
        ("kind:motivation needs:veteran", (), "not for that test"),
    ],
)
async def test_a_test_by_score_or_by_rating(talk, options, faces, words):
    talk.rig(*faces)
    assert words in (await talk(f"/mission test {options}")).text


async def test_what_a_test_lacks_is_asked_and_a_platoon_remembers_it(talk, battle):
    assert "Skill test" in (await talk("/mission test needs:4")).buttons
    talk.rig(3, 3)
    assert "Passed" in (await talk("/mission test platoon:Able", "click Fearless")).last.text
    assert "[**3**] needing 3+" in (await talk("/mission test kind:motivation platoon:Able")).text


async def test_a_passed_motivation_test_rallies_a_pinned_platoon_once(talk, battle):
    talk.rig(*[6] * 10)
    await talk("/mission shoot shots:5 target:Rot")
    await end_turn(talk)
    await talk("as ben")
    assert "Pinned down" in (await talk("/mission force")).text
    talk.rig(4)
    said = await talk("/mission test kind:motivation needs:4 platoon:Rot")
    rally = talk.button_id(said.last, "Rally: no longer pinned")
    assert (await talk("as ana", "click Rally")).private
    assert "no longer pinned" in (await talk("as ben", "click Rally")).last.text
    assert (await talk.click_id(rally)).private and "Pinned" not in (await talk("/mission force")).text


GUN = "/mission shoot shooter:Shermans target:Tigers shots:8 hit:4 armour:8 anti_tank:10 firepower:3"
MACHINE_GUNS = "/mission shoot shooter:Shermans target:Rot shots:16"
MISSES = [1] * 40


def form(talk):
    return {
        each["component"]["custom_id"]: each["component"].get("value") or "" for each in talk.result.modal["components"]
    }


async def last_volley(talk):
    return (await talk.events())[-1].data["volley"]


async def warning(talk, *lines):
    """What the last line is warned of. It must have changed nothing."""
    await talk(*lines[:-1], "/mission status")
    before = len(await talk.events())
    said = await talk(lines[-1])
    assert said.private and "Do it anyway" in said.buttons and len(await talk.events()) == before, said
    return said.text


async def missing(talk, *lines):
    """Each of these volleys is taken unwarned, and misses."""
    for line in lines:
        talk.rig(*MISSES)
        said = await talk(line)
        assert "0 hits" in said.text and not said.private, said
    return said


async def pin_rot(talk):
    """And hand ben the turn."""
    talk.rig(*[6] * 10)
    await talk("/mission shoot shooter:Able shots:5 target:Rot")
    await end_turn(talk)
    talk.user = "ben"


async def next_own_turn(talk):
    user = talk.user
    await skip_turns(talk, 2)
    talk.user = user


async def test_each_weapon_has_its_own_memory_and_its_shots_follow_the_losses(talk, battle):
    await missing(talk, GUN, MACHINE_GUNS)
    await next_own_turn(talk)
    await missing(talk, "/mission shoot shooter:Shermans target:Tigers hit:4 armour:8")
    assert (await last_volley(talk)).items() >= {"shots": 8, "anti_tank": 10, "firepower": 3}.items()
    await talk("/mission losses platoon:Shermans")
    await missing(talk, "/mission shoot shooter:Shermans target:Rot")
    assert (await last_volley(talk)).items() >= {"shots": 12, "anti_tank": None, "firepower": None}.items()
    await next_own_turn(talk)
    assert "3 teams that can fire, too few for 8 shots" in await warning(talk, GUN)


@pytest.mark.parametrize(
    ("options", "filled"),
    [
        ("target:Tigers hit:4 armour:8 anti_tank:2", {"shots": "", "firepower": ""}),
        ("target:Tigers hit:4 armour:8 shots:16", {"anti_tank": "10", "firepower": "3"}),
        ("target:Rot firepower:3", {"shots": ""}),
    ],
)
async def test_numbers_that_may_be_another_weapons_are_asked_for(talk, battle, options, filled):
    await missing(talk, GUN, MACHINE_GUNS)
    await next_own_turn(talk)
    await talk(f"/mission shoot shooter:Shermans {options}")
    assert form(talk).items() >= filled.items()


async def test_one_shooters_modifiers_are_not_the_next_ones_and_are_confirmed_in_a_later_turn(talk, battle):
    await missing(talk, "/mission shoot shooter:Able shots:14 hit:6 save:2 target:Rot", MACHINE_GUNS)
    assert (await last_volley(talk)).items() >= {"hit": 4, "save": 3}.items()
    await missing(talk, GUN.replace("hit:4", "hit:6"))
    await talk("/mission shoot shooter:Able shots:1 anti_tank:10 firepower:5 target:Tigers")
    assert form(talk).items() >= {"hit": "", "armour": "8"}.items()
    await next_own_turn(talk)
    await talk("/mission shoot shooter:Able target:Rot")
    assert form(talk).items() >= {"shots": "14", "hit": "6"}.items()


async def test_a_shot_at_side_armour_leaves_the_listed_armour_alone(talk):
    await to_battle(talk, 1, 6, 1)
    await talk("as ben", '/mission force text:"Tigers: 3 tanks, veteran, armour 9"')
    await talk("as ana", '/mission force text:"Shermans: 4 tanks; Stuarts: 4 tanks"')
    await missing(talk, GUN, "/mission shoot shooter:Stuarts target:Tigers shots:8 anti_tank:7 firepower:4")
    assert (await last_volley(talk))["armour"] == 9


async def test_a_pinned_platoon_has_one_shot_a_team_and_its_full_rate_again_once_it_rallies(talk, battle):
    volley = "/mission shoot shooter:Rot target:Able hit:3"
    await end_turn(talk)
    talk.user = "ben"
    await missing(talk, f"{volley} shots:14")
    await end_turn(talk)
    talk.user = "ana"
    await pin_rot(talk)
    assert "each team has one shot: 7 in all" in await warning(talk, f"{volley} shots:14")
    assert "Shots 7" in (await missing(talk, volley)).text
    await next_own_turn(talk)
    talk.rig(6)
    await talk("/mission test needs:confident platoon:Rot", "click Rally")
    assert "Shots 14" in (await missing(talk, volley)).text


async def test_on_the_map_firing_ends_gone_to_ground_and_a_move_puts_the_shots_in_doubt(talk):
    await set_up(talk, 4)
    volley = "/mission shoot shooter:Able target:Rot hit:4 firepower:6"
    talk.user = "ana"
    assert "gone-to-ground" in (await pieces(talk))["Able 1"].markers
    await missing(talk, f"{volley} shots:6")
    assert (await pieces(talk))["Able 1"].markers == ("dug-in",)
    await next_own_turn(talk)
    await talk('/map move piece:Able to:"2 E"', volley)
    assert form(talk)["shots"] == "3"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ((GUN, GUN), "**Shermans** has already fired"),
        ((MACHINE_GUNS, GUN, MACHINE_GUNS), "**Shermans** has already fired"),
        (("/mission shoot shots:2 target:Rot",) * 2, "already fired 1 volley with no named"),
        (("as ben", "/mission shoot shooter:Rot shots:7 hit:3 target:Able"), "other side's turn"),
        (("as ben", "/mission shoot shots:7 hit:3 target:Able"), "other side's turn"),
        (("/mission shoot shooter:Able shots:43 target:Rot",), "7 teams that can fire, too few for 43"),
        (("/mission shoot shots:100 target:Rot",), "too few teams for 100"),
        (("/mission shoot shooter:Able shots:7 hit:3 target:Rot",), "at least 4+"),
        (("/mission shoot shooter:Able shots:7 save:6 target:Rot",), "saves on 3+"),
        (("/mission shoot shooter:Able shots:7 hit:4 save:5 target:Tigers",), "saves with its"),
        ((GUN.replace("Tigers", "Rot"),), "has no armour"),
        (("/mission test kind:bogging platoon:Shermans",) * 2, "already failed"),
        (("/mission test needs:trained platoon:Able",) * 2, "already failed"),
        (("/mission test needs:confident platoon:Able",) * 2, "already failed"),
        (("/mission test kind:motivation needs:1 platoon:Able",), "1+ is easier"),
        (("as ben", "/mission test needs:conscript platoon:Rot", "/mission test needs:veteran platoon:Rot"), "easier"),
    ],
)
async def test_what_breaks_a_rule_is_warned_of_and_then_done_in_public(talk, battle, lines, words):
    talk.rig(*MISSES * 3)
    assert words in await warning(talk, *lines)
    said = await talk("click Do it anyway")
    assert words in said.last.text and not said.last.private and said.pings == ["ben" if talk.user == "ana" else "ana"]


async def test_a_split_platoon_has_still_fired(talk, battle):
    await missing(talk, GUN)
    await talk("/mission split platoon:Shermans teams:3-4 name:Section", "as ben", "click Allow", "as ana")
    assert "already fired" in await warning(talk, GUN.replace("Shermans", "Section").replace("shots:8", "shots:4"))


async def test_bailed_out_tanks_do_not_fire_and_each_crew_gets_one_die(talk, battle):
    await change(talk, lambda state: replace(state, edition=1))  # It leaves second bail-outs to the players.
    talk.rig(*[6] * 8, *[1] * 16)
    said = await talk(GUN)
    assert "8 hits · 3 bailed out" in said.text and "to settle: 3" in said.text
    await end_turn(talk)
    volley = "/mission shoot shooter:Tigers target:Shermans shots:2 hit:3 armour:6 anti_tank:13 firepower:3"
    assert "crews have bailed out" in await warning(talk, "as ben", volley)
    test = "/mission test kind:motivation platoon:Tigers"
    assert "3 in all" in await warning(talk, f"{test} count:4")
    talk.rig(1, 6, 1)
    await talk(test, f"{test} count:2", "click Remount")
    assert "already failed" in await warning(talk, test)
    await missing(talk, volley)


async def test_defensive_fire_is_lawful_once_the_enemy_hands_over(talk, battle):
    await talk("/game pass", "as ben")
    said = await missing(talk, volley := "/mission shoot shooter:Paks shots:6 hit:3 target:Able")
    assert "Defensive fire" in said.text and said.pings == ["ana"]
    assert "already fired" in await warning(talk, volley.replace("target", "firepower:3 target"))
    await end_turn(talk)
    talk.user = "ben"
    assert "Defensive" not in (await missing(talk, volley)).text


async def test_on_the_map_defensive_fire_answers_a_charge_within_its_reach(talk):
    await set_up(talk, 4)
    volley = "/mission shoot shooter:Rot shots:6 hit:3 firepower:6 target:Able"
    assert "other side's turn" in await warning(talk, "as ana", "/game pass", "as ben", volley)
    x, y = (await pieces(talk))["Rot 1"].at
    await talk(
        "/game pass", "as ana", f'/map move piece:"Able 1" to:{x - 2.5:.1f}/{y:.1f}', "click Do it anyway", "as ben"
    )
    assert "Defensive fire" in (await missing(talk, volley)).text


async def named_set_up(talk, mission):
    await talk("as ana", f"/mission setup mission:{mission} opponent:ben", '/mission force text:"Able: 7; Baker: 7"')
    await talk("as ben", '/mission force text:"Rot: 7; Paks: 3 guns; Late: 2; Later: 2"', "/mission status")


async def test_in_the_set_up_only_the_preliminary_bombardment_falls_and_only_once(talk):
    await named_set_up(talk, 17)
    volley = "/mission shoot shots:7 hit:4 target:Rot"
    await until(talk, lambda state: state.step > 2)
    assert "has not begun" in await warning(talk, "as ana", volley)
    assert "their own losses" in (await talk("/mission losses platoon:Rot teams:7")).text
    await talk("/mission status")
    await until(talk, lambda state: state.forces[1].platoons, in_reserve="Late,Later", in_ambush="Paks")
    await until(talk, Ask.TEAMS, in_reserve="Baker")
    talk.user = "ana"
    await missing(talk, volley)
    assert "already fallen" in await warning(talk, volley)
    assert "has not begun" in await warning(talk, volley.replace("shots", "shooter:Able shots"))
    assert "do not come back" in await warning(
        talk, "as ben", "/mission losses platoon:Rot", "/mission losses platoon:Rot teams:-1"
    )


async def test_the_ambuscade_fires_before_the_battle_and_again_in_the_first_turn(talk):
    await named_set_up(talk, 14)
    await until(talk, lambda state: state.forces[0].platoons)
    await until(talk, lambda state: state.forces[1].platoons, in_reserve="Late,Later", in_ambush="Paks")
    await talk("as ben", "/mission force", "pick Paks comes on")
    volley = "/mission shoot shooter:Paks shots:6 hit:3 target:Able"
    await missing(talk, volley)
    assert "Only the Ambuscade" in await warning(talk, volley.replace("Paks", "Rot"))
    await talk("/mission status")
    await until(talk, Ask.TURN)
    await talk("as ana", "/game pass", "as ben")
    await missing(talk, volley)


async def test_a_rally_is_one_die_in_ones_own_turn(talk, battle):
    test = "/mission test needs:confident platoon:Rot"
    talk.rig(*[6] * 11)
    await talk("/mission shoot shots:5 target:Rot", "as ben")
    early = await talk(test)
    assert "start of its own turn" in (await talk("click Rally")).text
    await end_turn(talk)
    talk.user = "ben"
    assert "no longer counts" in (await talk.click(early.last, "Rally: no longer pinned")).text
    assert "1 in all" in await warning(talk, f"{test} count:5")
    talk.rig(3)
    assert "already failed" in await warning(talk, test, test)


async def test_a_test_that_was_undone_rallies_nobody(talk, battle):
    await pin_rot(talk)
    talk.rig(6)
    said = await talk("/mission test needs:confident platoon:Rot")
    await talk("/game undo", "as ana", "click Allow undo", "as ben")
    assert (await talk.click(said.last, "Rally: no longer pinned")).private
    assert "pinned" in (await platoon(talk, "Rot")).alive[0].markers


async def test_results_stop_at_the_teams_that_there_are(talk, battle):
    volley = "/mission shoot shooter:Shermans target:Tigers shots:16 hit:2 armour:0 anti_tank:10 firepower:1"
    odds = (await talk(f"{volley} odds:true")).text
    assert "destroyed 3." in odds and "3 or more" in odds and "4 or more" not in odds
    talk.rig(*[6] * 11, *[1] * 5, *[6] * 22)
    assert "11 hits · 3 destroyed" in (await talk(volley)).text
    assert "11 hits · 3 destroyed" in (await talk("/game log")).text
    talk.rig(*[6] * 30)
    said = await talk("/mission shoot shooter:Able shots:15 target:Rot")
    assert "15 hits · pinned down" in said.text and "of 5" not in said.text


def test_the_average_losses_agree_with_every_fall_of_three_shots():
    volley, teams = Volley(3, 3, None, 6, 10, 3), [Team(1, "-"), Team(2, "-")]
    one = [roll_volley(Volley(1, 3, None, 6, 10, 3), ScriptedDice(faces)) for faces in product(range(1, 7), repeat=3)]
    results = Counter((each.count("destroyed"), each.count("bailed-out")) for each in one)
    destroyed = bailed = Fraction(0)
    for shots in product(results, repeat=3):
        chance, dead = Fraction(prod(map(results.get, shots)), 216**3), min(sum(each[0] for each in shots), 2)
        destroyed += chance * dead
        bailed += chance * min(sum(each[1] for each in shots), 2 - dead)
    assert expected_losses(volley, teams) == pytest.approx((destroyed, bailed))
