import pytest

from bot.games.missions.rules.table.prompt import Ask, prompt
from tests.cogs.missions.tables import ANA_LEAVES, answer, card, on_last_card, start, table, to_battle, until

SETUP = "/mission setup mission:4 opponent:ben"


async def test_the_first_card_pings_both_players(talk):
    said = await talk(SETUP)
    assert "Step 1 of 14 · Sealed lists" in said.text
    assert sorted(said.pings) == ["ana", "ben"]


async def test_one_players_answer_leaves_the_others_button_alive(talk):
    first = (await talk(SETUP)).last
    button = talk.button_id(first, "Go on without a list")
    said = await talk.click_id(button)
    assert "@ana plays without a sealed list" in said.text
    await talk("as ben")
    said = await talk.click_id(button)
    assert "Steps 2 and 3 of 14" in said.last.text
    said = await talk.click_id(button)
    assert said.private
    assert "out of date" in said.text


async def test_a_second_click_does_not_answer_for_the_opponent(talk):
    said = await talk(SETUP, "as ben", "click Go on without", "click Go on without")
    assert said.private
    assert "waiting for @ana" in said.text


async def test_a_double_click_takes_one_step(talk):
    seen = await start(talk, 4, lambda state: state.step > 4)
    button = talk.button_id(seen, "Done")
    await talk.click_id(button)
    before = await table(talk)
    assert "out of date" in (await talk.click_id(button)).text
    assert await table(talk) == before


async def test_company_types_choose_the_attacker_and_say_that_the_ranking_is_ours(talk):
    await start(talk, 4, Ask.COMPANY)
    said = await talk("as ana", "pick Infantry company", "as ben", "pick Mechanised company")
    assert "@ben attacks and @ana defends" in said.last.text
    assert "Our ruling: tanks attack first" in said.last.text
    assert said.pings == ["ana"]
    assert said.last.files


async def test_an_optional_right_is_asked_only_of_whoever_it_matters_to(talk):
    await start(talk, 4, Ask.COMPANY)
    said = await talk("as ben", "pick i3", "as ana", "pick t0")
    assert said.pings == ["ben"]
    said = await talk("as ben", "click Use the right")
    assert "@ben attacks" in said.last.text
    said = await talk("/game undo", "click Waive it")
    assert "@ana attacks" in said.last.text


async def test_two_fortified_companies_play_no_mans_land(talk):
    await start(talk, 9, Ask.COMPANY)
    said = await talk("as ana", "pick f0", "as ben", "pick f2")
    assert sorted(said.pings) == ["ana", "ben"]
    await talk("click Play No Man's Land")
    assert (await table(talk)).mission == "hasty-attack"
    talk.rig(3, 3, 2, 5)
    said = await talk("as ana", "click Play No Man's Land")
    assert "the mission is now 13 · No Man's Land" in said.last.text
    assert "@ana [3] · @ben [3]: a tie, rolled again\n@ana [2] · @ben [5]" in said.last.text
    assert "@ben attacks" in said.last.text
    await until(talk, lambda state: state.battle)
    assert "Night" in card(talk).text


async def test_giving_up_fortifications_keeps_the_mission_and_the_other_still_places_theirs(talk):
    await start(talk, 4, Ask.COMPANY)
    said = await talk("as ana", "pick f0", "as ben", "pick f0", "click Give up fortifications")
    assert "@ben attacks" in said.last.text
    assert "5 · Fortifications" in said.last.text
    assert (await table(talk)).mission == "no-retreat"


async def test_a_fair_fight_switches_too_and_a_lone_fortified_company_just_rolls(talk):
    await start(talk, 1, Ask.DIE)
    said = await talk("as ana", "click Fortified company", "as ben", "click Fortified company")
    assert "Play No Man's Land" in said.last.buttons
    talk.rig(1, 2)
    said = await talk("/game undo", "click Roll for attacker")
    assert "@ben attacks" in said.last.text


async def test_steps_that_do_not_apply_are_skipped(talk):
    await to_battle(talk, 9, ambush=0)
    shown = "\n".join(str(message.embeds) for message in talk.everything())
    assert "Combat attachments" in shown
    for absent in ("Fortifications", "goes on the table", "sealed lists open"):
        assert absent not in shown


@pytest.mark.parametrize(
    ("mission", "rule", "attackers"),
    [
        (17, "The Allies attack", {"I have the Allies": 1, "I have the Axis": 0}),
        (18, "The Allied airborne force attacks", {"My opponent has it": 0, "Both airborne": 1}),
    ],
)
async def test_missions_that_name_their_attacker(talk, mission, rule, attackers):
    assert rule in (await start(talk, mission, Ask.NAMED)).text
    for label, attacker in attackers.items():
        talk.rig(2, 4)
        await talk("as ben", f"click {label}")
        assert (await table(talk)).attacker == attacker
        await talk("/game undo")


async def test_a_count_is_checked_against_the_mission(talk):
    await start(talk, 4, Ask.COUNT)
    for typed, cause in [
        ("platoons=7 reserves=3", "from 4 to 7 platoons in reserve, not 3"),
        ("platoons=7 reserves=4 ambush=2", "from 0 to 1 platoons in ambush"),
        ("platoons=7 reserves=7 ambush=1", "too few are left"),
        ("platoons=26", "from 1 to 25"),
        ("platoons=six", "“six” is not a whole number"),
        ("platoons=3 armoured=4", "more platoons of one kind"),
    ]:
        said = await talk("as ben", "click Count platoons", f"fill {typed}")
        assert said.private
        assert cause in said.text
    said = await talk("click Count platoons", "fill platoons=7 reserves=4 ambush=1 armoured=2")
    assert "Platoons: 7 · In reserve: 4 · In ambush: 1 · To deploy: 2" in said.last.text
    assert "Too many armoured platoons on the table: the limit is 1" in said.last.text
    assert "Our ruling: the armoured limit" in said.last.text
    said = await talk("as guest", "/mission reserves")
    assert not said.private
    assert "In reserve: 4" in said.text
    assert "Next roll: 1 die in turn 1" in said.text


async def test_both_players_can_have_their_form_open_at_once(talk):
    await start(talk, 13, Ask.COUNT)
    await talk("as ana", "click Count", "as ben", "click Count", "fill platoons=9 reserves=5")
    await talk("as ana", "fill platoons=5 reserves=3")
    assert [force.reserves for force in (await table(talk)).forces] == [3, 5]


async def test_random_deployment_rolls_for_each_platoon_on_the_table(talk):
    await start(talk, 10, lambda state: state.forces[1].platoons)
    talk.rig(2, 5, 2)
    said = await answer(talk, platoons=7)
    assert "Platoons 1 [2] and 3 [2]: quarter 2\n• Platoon 2 [5]: any quarter you choose" in said.last.text
    assert "Our ruling: The pack's text does not number the quarters" in (await talk("click Details")).text
    said = await talk("click Random Deployment")
    assert said.private
    assert "from enemies who can see it" in said.text


async def test_the_bombardment_hits_on_4(talk):
    await start(talk, 15, Ask.TEAMS)
    said = await talk("as ana", "click Roll the bombardment", "fill teams=201")
    assert "from 0 to 200" in said.text
    talk.rig(3, 4, 6, 1)
    said = await answer(talk, teams=4)
    assert "teams hit: 2 of 4**\n[3] [**4**] [**6**] [1] needing 4+" in said.last.text


async def test_finishing_first_adds_1_to_the_first_turn_roll(talk):
    await start(talk, 1, Ask.FINISHED_FIRST)
    await talk("click Defender finished first")
    await until(talk, on_last_card)
    talk.rig(4, 3, 3, 3)
    said = await talk("click Start the battle")
    assert "@ana [4] · @ben [3] + 1 = 4: a tie, rolled again\n@ana [3] · @ben [3] + 1 = 4" in said.last.text
    assert "@ben has the first turn" in said.last.text
    assert "Meeting Engagement" in said.last.text
    assert "Meeting Engagement" not in (await talk("as ben", "click End turn")).last.text


async def test_the_defender_adds_1_in_no_mans_land(talk):
    said = await to_battle(talk, 13, 3, 3)
    assert "@ben adds 1 as the defender" in said.last.text
    assert said.pings == ["ben"]


@pytest.mark.parametrize("mission", [2, 14, 18])
async def test_one_person_runs_both_sides_and_is_never_pinged(talk, mission):
    await talk(f"/mission setup mission:{mission} solo:true")
    await until(talk, lambda state: state.battle)
    said = await talk("/mission turn", "/mission turn", "/mission score winner:attacker lost:0")
    assert "The attacker wins · 6–1" in said.text
    assert not any(message.ping_user_ids for message in talk.everything())


async def test_a_direct_message_is_for_one_person(talk):
    assert "Nobody else can see this chat" in (await talk("in dm", SETUP)).text
    await talk("/mission setup mission:4")
    assert (await table(talk)).solo


async def test_the_open_seat(talk):
    said = await talk("as ben", "/mission setup mission:4", "click Go on without", "click Join")
    assert "You already have a seat" in said.text
    assert "take the open seat" in (await talk("click Go on without")).text
    assert "Only the seated player" in (await talk("as guest", "click Run both sides")).text
    join = talk.button_id(card(talk), "Join")
    assert (await talk("click Join")).pings == ["guest"]
    await talk("as ana")
    assert "Both seats are taken" in (await talk.click_id(join)).text
    await talk("in table-2", "/mission setup mission:4", "click Run both sides")
    assert (await table(talk)).solo


async def test_only_players_advance_a_table(talk):
    await to_battle(talk, 4)
    before = await table(talk)
    await talk("as guest")
    for line in ("click End turn", "/mission turn", "click Score", "/mission score points:6-1", "click attacker wins"):
        said = await talk(line)
        assert said.private
        assert "Only @ana and @ben" in said.text
    assert "waiting for @ana" in (await talk("as ben", "/mission turn")).text
    assert "Turn 1 · Attacker" in (await talk("as guest", "/mission status")).text
    assert await table(talk) == before


async def test_an_organiser_acts_for_a_player_after_saying_so(talk):
    await start(talk, 4, Ask.COUNT)
    assert "waiting for @ben" in (await talk("as ana", "click Count platoons")).text
    said = await talk(*ANA_LEAVES, "click Count platoons")
    assert said.private
    assert "This step is not yours" in said.text
    said = await talk("click Act for: Defender · Count platoons", "fill platoons=6")
    assert "An organiser acts for @ben" in said.last.text
    assert (await table(talk)).forces[1].reserves == 3


async def test_an_organiser_answers_a_menu_for_a_player(talk):
    await talk("as ben", "/mission setup mission:4 opponent:guest", "click Go on without")
    await talk("as ana", "click Go on without", "click Act for: Force B", "pick t1")
    await talk("click Act for: Force B · Tank company · Always Attack")
    assert (await table(talk)).companies[1].stance == "always-attack"


async def test_replacing_a_player(talk):
    await to_battle(talk, 4)
    assert "Only an organiser" in (await talk("as ben", "/mission replace player:ana substitute:guest")).text
    assert "one of the two" in (await talk("as ana", "/mission replace player:guest")).text
    said = await talk("/mission turn", "as ben", "/mission replace player:ben substitute:guest")
    assert said.pings == ["guest"]
    assert "needing 5+" in said.text
    assert "Only @ana and @guest" in (await talk("as ben", "/mission turn")).text
    assert "Join" in (await talk("as guest", "/mission replace player:guest")).buttons
    assert "Name somebody else" in (await talk("as ana", "/mission replace player:ana")).text
    assert "Turn 2 · Attacker" in (await talk("as ben", "click Join", "/mission turn")).text


async def test_starting_over_asks_first(talk):
    said = await talk(SETUP, "/mission setup mission:Pinça opponent:ben")
    assert said.private
    await talk("click End it and start anew")
    assert (await table(talk)).mission == "pincer"


async def test_a_table_outlives_a_restart_and_undo_goes_back_a_card(talk):
    await start(talk, 4, Ask.COUNT)
    before = await table(talk)
    await talk("as ben", "click Count platoons", "restart", "fill platoons=6", "restart", "click Undo")
    assert await table(talk) == before
    assert prompt(before).ask is Ask.COUNT
    assert "Count platoons" in card(talk).buttons


async def test_the_awaited_player_is_reminded(talk):
    await start(talk, 4, Ask.COUNT)
    assert (await talk("wait 49h")).pings == ["ben"]


async def test_commands_that_need_a_table_say_how_to_start_one(talk):
    for line in ("/mission status", "/mission turn", "/mission seal text:x", "/mission replace player:ben"):
        said = await talk(line)
        assert said.private
        assert "No mission is being played here" in said.text
    assert "not both" in (await talk(SETUP + " solo:true")).text
    assert "no turn to end" in (await talk(SETUP, "/mission turn")).text


async def test_a_control_with_odd_arguments_changes_nothing(talk):
    await to_battle(talk, 4)
    game = await talk.game()
    for name, args in [
        ("step", "dance::-1"),
        ("step", "roll:drift.3:-1"),
        ("step", "ending:defender:-1"),
        ("step", "winner:nobody:-1"),
        ("step", "foothold:both:-1"),
        ("step", "turn::7"),
        ("answer", "turn::-1"),
        ("counted", "9"),
        ("sealed", "9"),
        ("attacker", ":x:y:give0"),
        ("reserves", "0:0:normal:none:0:500:0"),
    ]:
        assert (await talk.click_id(f"sr:mission.{name}:{game.id}:{game.version}:{args}")).private, args
    assert (await talk.game()).seq == game.seq


async def test_a_replacement_does_not_rewrite_who_joined(talk):
    await talk("/mission setup mission:4", "as ben", "click Join", "click Go on without")
    said = await talk("/mission replace player:ben substitute:guest")
    for line in ("@ben takes a seat", "@ben plays without a sealed list", "@guest takes over a seat"):
        assert line in said.text
    await talk.click_id(f"sr:privacy.erase.yes::0:{talk.actor.id}")
    assert str(talk.actor.id) not in (await talk.game()).encoded_state()


def form_values(talk):
    return {each["component"]["custom_id"]: each["component"].get("value") for each in talk.result.modal["components"]}


@pytest.mark.parametrize("platoons", [1, 3])
async def test_the_ambush_field_starts_at_what_any_force_can_have(talk, platoons):
    await start(talk, 5, Ask.COUNT)
    await talk("as ben", "click Count platoons", f"fill platoons={platoons}")
    assert (await table(talk)).forces[1].platoons == platoons


@pytest.mark.parametrize("button", ["Correct it", "Count platoons"])
async def test_a_refused_form_reopens_filled_in(talk, button):
    await start(talk, 5, Ask.COUNT)
    said = await talk("as ben", "click Count platoons", "fill platoons=3 reserves=2 ambush=2")
    assert said.private and "too few are left" in said.text
    await talk("restart", f"click {button}")
    assert form_values(talk) == {"platoons": "3", "reserves": "2", "ambush": "2"}
    assert "In ambush: 1" in (await talk("fill ambush=1")).text
