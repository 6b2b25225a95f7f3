"""Volleys and tests. The dice are in the order hits, saves, firepower."""

from fractions import Fraction
from itertools import product

import pytest

from bot.games.missions.play import fire
from bot.games.missions.rules.table.shooting import Volley, at_least, chance_of, roll_volley
from bot.play.luck import shares_of
from bot.rules.dice.source import ScriptedDice
from tests.cogs.missions.mapped import pieces
from tests.cogs.missions.tables import end_turn, table, to_battle
from tests.cogs.missions.test_map_missions import set_up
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
    said = await talk("/mission shoot shooter:Able target:Rot")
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
    talk.rig(1)
    assert "0 hits" in (await talk("fill shots=1 hit=5 armour=8 anti_tank=10 firepower=3")).text


async def test_an_outsider_rolls_but_touches_no_platoon(talk, battle):
    assert (await talk("as carl", "/mission shoot shots:2 hit:4 save:3 target:Rot")).private
    assert not (await talk("/mission shoot", "click At infantry or guns", "fill shots=2 hit=4 save=3")).private


async def test_the_saves_are_the_targets_dice_and_undo_needs_a_yes(talk, battle):
    talk.rig(6, 2)
    await talk("/mission shoot shots:1 target:Rot")
    event, (ana, ben) = (await talk.events())[-1], (await talk.game()).seats
    assert shares_of(event, None).dice == [(ana, 6, 6), (ben, 6, 2)] and fire.replays(event)
    event.data["destroyed"] = 0
    assert not fire.replays(event)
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
    await talk("/mission shoot shots:5 target:Rot", "as ben")
    assert "Pinned down" in (await talk("/mission force")).text
    talk.rig(4)
    said = await talk("/mission test kind:motivation needs:4 platoon:Rot")
    rally = talk.button_id(said.last, "Rally: no longer pinned")
    assert (await talk("as ana", "click Rally")).private
    assert "no longer pinned" in (await talk("as ben", "click Rally")).last.text
    assert (await talk.click_id(rally)).private and "Pinned" not in (await talk("/mission force")).text
