import pytest

from bot.games.missions.rules.table.prompt import Ask
from tests.cogs.missions.tables import (
    ANA_LEAVES,
    answer,
    card,
    confirmed,
    dice_of_last,
    end_turn,
    skip_turns,
    start,
    table,
    to_battle,
    until,
)


async def test_reserves_are_rolled_as_the_turn_starts_and_stay_on_its_card(talk):
    said = await to_battle(talk, 4)
    assert "Prepared Positions" in said.last.text
    said = await end_turn(talk, 5)
    assert "Reserves · 1 platoon arrives**\n[**5**] needing 5+" in said.text
    assert "own short edge" in said.text
    assert "Prepared Positions" not in said.text
    assert "3 platoons are still waiting" in (await talk("restart", "/mission status")).text
    await end_turn(talk)
    assert "2 platoons arrive" in (await end_turn(talk, 6, 5)).text
    await end_turn(talk)
    said = await end_turn(talk, 1, 2, 4)
    assert "one platoon always arrives" in said.text
    assert "No reserves are left" in said.text


async def test_scattered_reserves_roll_where_they_come_on(talk):
    said = await to_battle(talk, 2, 6, 1)
    assert "not rolled for until turn 3" in said.last.text
    await skip_turns(talk, 3)
    said = await end_turn(talk, 5, 2)
    assert "Platoon 1 [2]: within 16″/40\xa0cm of your left corner" in said.text
    assert "Our ruling: 1–2 left corner" in said.text


async def test_interdiction_needs_a_6(talk):
    await to_battle(talk, 17)
    await skip_turns(talk, 4)
    said = await end_turn(talk, 5)
    assert "No platoon arrives**\n[5] needing 6, because of Interdiction" in said.text


async def test_landing_craft_are_rolled_for_in_the_attackers_turn(talk):
    said = await to_battle(talk, 17)
    assert "may not choose a Night Attack" in said.last.text
    assert "Sea current" in (await talk("/game log all:true", "click Later")).text + (await talk("click First")).text
    talk.rig(2, 6)
    said = await talk("as ana", "pick 2")
    assert "Landing craft drift** [2] [6]" in said.text
    assert "p. 22" in said.text
    game = await talk.game()
    talk.rig(3, 4, 6)
    said = await talk.click_id(f"sr:mission.step:{game.id}:{game.version}:roll:craft.3:-1")
    assert "back with the next wave: 2 of 3" in said.text
    assert not (await end_turn(talk)).last.menus


async def test_the_floating_reserve_is_tracked_between_none_and_the_whole_force(talk):
    said = await to_battle(talk, 17, platoons=2)
    assert "Afloat: 1" in said.last.text
    said = await talk("as ana", "click Embark a platoon")
    assert "Afloat" not in said.text
    assert "Embark a platoon" not in said.buttons
    said = await talk("click Return a lost platoon", "click Return a lost platoon")
    assert "Afloat: 2" in said.text
    assert "Return a lost platoon" not in said.buttons
    assert "waiting for @ana" in (await talk("as ben", "click Embark a platoon")).text
    assert "Embark a platoon" not in (await end_turn(talk)).buttons
    said = await confirmed(talk, "/mission score objectives:attackers")
    assert "The defender wins · 4–3" in said.text
    assert "Our ruling: The pack calls the 3–4 score an Allied victory" in said.text


async def test_an_end_condition_that_we_corrected_says_so_when_it_is_asked(talk):
    await to_battle(talk, 14)
    assert "misprints" not in (await skip_turns(talk, 9)).text
    assert "misprints “attacking”" in (await skip_turns(talk, 1)).text


async def test_a_landing_ends_in_turn_12_on_its_own_table(talk):
    await to_battle(talk, 16)
    said = await skip_turns(talk, 22)
    assert "Turn 12 · Attacker" in said.text
    assert "The battle ends now" in said.text
    assert "End turn" not in said.buttons
    assert "no turn to end" in (await talk("as ana", "/mission turn")).text
    said = await confirmed(talk, "pick Only the objective that the attacker placed")
    assert "The defender wins · 4–3" in said.last.text
    assert "uses Hit the Beach's" in said.last.text
    assert "The attacker wins · 5–2" in (await talk("as ben", "/mission score objectives:both")).text


async def test_gliders_and_the_first_wave_come_in_turn_1(talk):
    reserves, lost, found, first_wave = [6, 1], [1], [2, 1, 4], [3, 6, 5]
    said = await to_battle(talk, 18, *reserves, *lost, *found, *first_wave, platoons=9, gliders="3 2")
    text = said.last.text.replace("\xa0", " ")
    assert "Platoon 1 [1]: look the die up in Airborne Assaults (PDF), p. 18" in text
    assert "Glider platoon 1 misses the landing zone and joins the reserves" in text
    assert "[1] crashes after 2″/5 cm · [4] 8″/20 cm" in text
    assert "Platoons 1 [3] and 3 [5]: at the Pathfinder marker" in text
    assert "Surprise" in text
    assert "only after every parachute platoon" in text
    assert "move and assault, but not shoot" in text
    assert (await table(talk)).forces[0].reserves == 4
    talk.rig(5, 4, 6)
    assert "survive the crash: 2 of 3" in (await talk("as ana", "pick 3")).text
    said = await end_turn(talk, 5, 3)
    assert "Platoon 1 [3]: look the die up" in said.text


async def test_the_largest_airborne_turn_fits_one_card(talk):
    await talk("/settings language language:es")
    await to_battle(talk, 18, 6, 6, *[2, 1, 1, 1, 1, 1, 1, 1, 1] * 8, platoons=25, gliders="8 " * 8)
    for _roll in range(9):
        said = await talk("as ana", "pick 25")
    assert list(said.files) == []


async def test_dawn_is_rolled_from_the_defenders_third_turn_with_one_more_die_each_player_turn(talk):
    await start(talk, 15, Ask.NIGHT, platoons=2)
    assert "Spearhead" in (await talk("as ana", "click Attack by night")).last.text
    await until(talk, lambda state: state.battle)
    talk.rig(3)
    said = await talk("as ben", "click Roll visibility")
    assert "Night visibility: [3] **12″/30\xa0cm**" in said.text
    await end_turn(talk, 6)
    assert "Dawn" not in (await skip_turns(talk, 3)).text
    assert "It is still night**\n[4] needing 5+" in (await end_turn(talk, 4)).text
    said = await end_turn(talk, 1, 5)
    assert "Day breaks**\n[1] [**5**]" in said.text
    assert "Roll visibility" not in said.buttons
    await end_turn(talk)
    assert await dice_of_last(talk) == []


async def test_darkness_never_lifts(talk):
    await to_battle(talk, 13, reserves=0)
    said = await skip_turns(talk, 8)
    assert "Roll visibility" in said.buttons
    assert await dice_of_last(talk) == []


async def test_strategic_withdrawal(talk):
    await to_battle(talk, 8)
    assert not (await skip_turns(talk, 3)).last.menus
    for turn, platoons, leaves, counter in [
        (3, 5, True, 0),
        (4, 4, False, 1),
        (5, 4, True, 0),
        (6, 3, False, 1),
        (7, 3, False, 2),
    ]:
        said = await skip_turns(talk, 2)
        assert f"Turn {turn} · Defender" in said.text
        assert ("removes one of the objectives" in said.text) == (turn >= 6)
        assert "no turn to end" in (await talk("as ben", "/mission turn")).text
        said = await talk(f"pick {platoons}")
        assert ("Withdraw one platoon" in said.text) == leaves
        assert f"Delay counter: {counter}" in said.text
    assert "Withdrawn: 2" in said.text
    said = await skip_turns(talk, 2)
    assert "company morale" in said.text
    assert "End turn" not in said.buttons
    assert "The defender wins · 6–1" in (await confirmed(talk, "click The defender wins", "click None lost")).last.text


async def test_racing_to_the_rescue_needs_no_dice(talk):
    said = await to_battle(talk, 14, platoons=6)
    assert "Racing to the Rescue · 2 platoons arrive" in said.last.text
    assert "Racing to the Rescue · 1 platoon arrives" in (await skip_turns(talk, 2)).text


async def test_an_ambush_is_recalled_until_it_is_sprung(talk):
    await to_battle(talk, 5)
    assert "You may reveal an ambush" in (await end_turn(talk)).text
    said = await talk("as ben", "click Spring an ambush")
    assert "In ambush: 1" in said.text
    assert "Spring an ambush" not in (await talk("click Spring an ambush")).buttons


async def test_undoing_a_turns_dice_needs_the_opponents_yes(talk):
    await to_battle(talk, 4)
    await end_turn(talk, 6)
    assert (await talk("click Undo")).pings == ["ben"]
    said = await talk("as ben", "click Allow undo")
    assert "Turn 1 · Attacker" in said.text
    assert (await table(talk)).forces[1].reserves == 4


async def test_a_force_of_nine_ignores_its_first_loss(talk):
    await to_battle(talk, 4, platoons=9)
    said = await talk("/mission score")
    assert said.private
    assert said.buttons == [
        "The attacker wins",
        "The defender wins",
        "The attacking company broke",
        "The defending company broke",
    ]
    said = await confirmed(talk, "click The defender wins", "click Two lost")
    assert "The defender wins · 5–2" in said.last.text
    assert "the first does not count" in said.last.text
    assert "Our ruling: the pack lacks the victory point table" in said.last.text
    assert "5–2" in (await talk("/mission score")).text
    assert "6–1" in (await talk("as ana", "/mission score lost:1")).text
    assert "Game closed" in (await talk("click Close the game", "as ben", "click Agree to close it")).text


async def test_an_uncounted_force_is_asked_for_its_size_with_its_losses(talk):
    await to_battle(talk, 4)
    said = await confirmed(talk, "/mission score winner:attacker", "click One lost", "click 9 or more platoons")
    assert "The attacker wins · 6–1" in said.last.text


async def test_one_who_runs_both_sides_ends_a_fair_fight_without_a_winner(talk):
    await talk("/mission setup mission:2 solo:true")
    await until(talk, lambda state: state.battle)
    said = await talk("click Score", "click Nobody wins")
    assert len(said.last.menus) == 2
    said = await talk("as ana", "pick Three or more lost", "pick One lost")
    assert "Nobody wins · 2–3" in said.last.text


UNFITTING = {
    4: {
        "lost:1": "Name the winner",
        "winner:nobody lost:1 enemy_lost:1": "always has a winner",
        "objectives:both": "scored by losses",
        "winner:defender lost:9": "A force of 8 cannot lose 9",
    },
    17: {"winner:attacker lost:0": "Losses do not count"},
}


@pytest.mark.parametrize("mission", UNFITTING)
async def test_a_score_that_does_not_fit_the_mission_is_refused(talk, mission):
    await to_battle(talk, mission)
    for options, cause in UNFITTING[mission].items():
        said = await talk(f"/mission score {options}")
        assert said.private
        assert cause in said.text
        assert (await talk.game()).running


async def test_a_score_can_be_entered_outright_and_undone(talk):
    await to_battle(talk, 4)
    said = await confirmed(talk, "/mission score points:2-5")
    assert "The defender wins · 5–2" in said.text
    assert "entered this score themselves" in said.text
    await talk("click Undo", "as ben", "click Allow undo")
    assert "End turn" in card(talk).buttons


async def test_a_bare_score_does_not_turn_a_defenders_win_round(talk):
    await to_battle(talk, 4)
    await confirmed(talk, "/mission score winner:defender lost:1")
    said = await talk("/mission score points:6-1")
    assert said.private
    assert "Name the winner" in said.text
    assert said.buttons == ["The defender wins · 6–1", "The attacker wins · 6–1"]
    assert "The defender wins · 6–1" in (await talk("as ana", "/mission score winner:defender points:6-1")).text
    assert "The attacker wins · 6–1" in (await talk("as ben", "/mission score winner:attacker points:6-1")).text
    said = await talk("as guest", "/mission score lost:2")
    assert "The winner scores 4–3" in said.text
    assert (await table(talk)).score.points == (6, 1)


async def test_an_organiser_types_the_score_of_a_table_that_is_not_theirs(talk):
    await to_battle(talk, 4)
    await talk(*ANA_LEAVES)
    said = await talk("/mission score winner:defender lost:1")
    assert said.private
    assert (await table(talk)).score is None
    said = await talk("restart", "click Act for: Defender")
    assert "The defender wins · 5–2" in said.last.text
    assert "An organiser acts for @ben" in said.last.text


@pytest.mark.parametrize(("language", "words"), [("es", "Llega 1 pelotón"), ("ca", "Arriba 1 escamot")])
async def test_a_turn_in_the_channels_language(talk, language, words):
    await talk(f"/settings language language:{language}")
    await start(talk, 4, Ask.COUNT)
    await answer(talk)
    await until(talk, lambda state: state.battle)
    assert words in (await end_turn(talk, 6)).text
