"""A turn, one action at a time."""

import pytest

from bot.games.skirmish.play import turn_log
from bot.play.luck import shares_of
from bot.play.proof import follows_from_dice
from tests.cogs.skirmish.turn.playing import FIRST, SECOND, awaited, now
from tests.games.skirmish.squads import unit_of


async def begin(talk, line="/squad act unit:Roca action:run to:woods"):
    talk.rig(*FIRST)
    return await talk(line)


async def test_the_first_action_begins_the_turn_and_asks_the_opponent(talk, squads):
    said = await begin(talk)
    assert "**Puig** wins the initiative" in said.text and "**Roca** runs · 📍 woods" in said.text
    assert said.pings == ["ben"] and said.buttons[:2] == ["React", "Let it go"]
    assert await awaited(talk) == ["ben"]
    said = await talk("as ben", "click Let it go")
    assert "your action" in said.text and not said.pings
    assert "**Roca** · TV 3 ✔️" in (await talk("restart", "/game status")).text


async def test_an_action_is_not_taken_if_its_side_loses_the_initiative(talk, squads):
    talk.rig(*SECOND)
    said = await talk("/squad act unit:Roca action:run")
    assert said.pings == ["ben"] and not (await now(talk)).acted
    assert "waiting for @ben" in (await talk("/squad act unit:Roca action:run")).text
    assert (await talk("as ben", "click They do")).pings == ["ana"]


@pytest.mark.parametrize("user", ["ana", "organiser", "carl"])
@pytest.mark.parametrize("label", ["Let it go", "React"])
async def test_only_the_opponent_answers_an_action(talk, squads, user, label):
    await begin(talk)
    before = await talk.game()
    assert (await talk(f"as {user}", f"click {label}")).private and not (await talk.game()).seq > before.seq


async def test_a_second_press_changes_nothing(talk, squads):
    asked = await begin(talk)
    await talk("as ben")
    await talk.click(asked.last, "Let it go")
    seq = (await talk.game()).seq
    assert (await talk.click(asked.last, "Let it go")).private and (await talk.game()).seq == seq


async def test_a_reaction_with_priority_stops_the_action(talk, squads):
    await begin(talk, "/squad act unit:Roca enemy:Smith cover:0")
    await talk("as ben", "click React", "pick Jones", "pick shoot.2", 'fill weapon="#1 1d6" cover=1')
    # Priority 5 against 15. Then a cover die of 2 off 3 + 3 + 3, a weapon die of 2 and TV 3: 12 shakes.
    talk.rig(*SECOND, 2, 3, 3, 3, 2)
    said = await talk("click No more reactions")
    assert "**Jones** acts before **Roca**" in said.text and "**Jones** shakes **Roca** in light cover" in said.text
    assert "**Roca** is stopped by fire" in said.text
    assert (await unit_of(talk, "Roca")).shaken and (await now(talk)).acted == (2, 5)
    assert "already acted" in (await talk("/squad act unit:Jones action:run")).text
    assert "14 − 2 = **12**" in (await talk("click Details")).text


async def test_each_die_is_its_own_models_and_the_log_replays(talk, squads):
    await begin(talk, "/squad act unit:Roca enemy:Smith cover:0")
    talk.rig(1, 1, 2, 1, 1)
    await talk("as ben", "click Let it go")
    event = (await talk.events())[-1]
    assert {user for user, _sides, _face in shares_of(event, None).dice} == {talk.club.member("ana").id}
    assert turn_log.replays(event, None)
    event.data["beats"][-1]["roll"]["totals"] = [16]
    assert not follows_from_dice(event, None)


async def test_a_submachine_gun_fires_three_shots_until_the_players_agree_otherwise(talk, squads):
    assert "Shots of a submachine gun: **3**" in (await talk("/squad rules")).text
    assert "from 1 to" in (await talk("/squad rules number:submachine_gun value:0")).text
    assert (await talk("/squad rules number:submachine_gun value:2")).pings == ["ben"]
    assert "3 → **2**" in (await talk("as ben", "click Agree to change it", "as ana", "/game log all:true")).text
    await begin(talk, "/squad act unit:Vila enemy:Smith")
    talk.rig(*[1] * 10)
    said = await talk("as ben", "click Let it go")
    assert "**Vila** misses **Smith** in the open" in said.text
    details = (await talk("click Details")).text
    assert "Totals: 8, 8\n" in details and "has no cover" in details


async def test_the_turn_ends_when_both_sides_are_done_and_a_runner_stays_harder_to_hit(talk, squads):
    await begin(talk)
    await talk("as ben", "click Let it go", "click No more actions", "as ana")
    talk.rig(*SECOND)
    said = await talk("click No more actions")
    assert "Turn 2" in said.text and said.pings == ["ben"] and (await now(talk)).acted == ()
    await talk("as ben", "/squad act unit:Jones enemy:Roca cover:0", "as ana")
    talk.rig(6, 3, 3, 3, 2, 2)  # 9 + 4 + TV 3, less the runner's 6.
    assert "**Jones** misses **Roca**" in (await talk("click Let it go")).text
    assert "16 − 6 = **10**" in (await talk("click Details")).text


async def test_a_shaken_unit_may_only_rally_or_move(talk, squads):
    await talk("/squad set unit:Roca state:shaken")
    assert "is shaken" in (await talk("/squad act unit:Roca enemy:Smith")).text and not await now(talk)
    await begin(talk, "/squad act unit:Roca action:rally")
    await talk("as ben", "click Let it go")
    assert not (await unit_of(talk, "Roca")).shaken


async def test_a_channel_that_asks_stops_at_the_owners_reroll(talk, squads):
    await talk("/settings rerolls mode:ask", "/squad set unit:Roca attributes:marksman")
    await begin(talk, "/squad act unit:Roca enemy:Jones cover:0")
    talk.rig(1, 2, 2, 2, 2)
    said = await talk("as ben", "click Let it go")
    assert said.pings == ["ana"] and (await talk("click Re-roll the 1")).private
    talk.rig(4)
    assert "**Roca** wounds **Jones**" in (await talk("restart", "as ana", "click Re-roll the 1")).text
    assert "**15**" in (await talk("click Details")).text
    assert (await unit_of(talk, "Jones")).wounded
    paused, resumed = (await talk.events())[-2:]
    assert turn_log.replays(resumed, paused) and not follows_from_dice(resumed, None)


async def test_the_break_point_stops_the_turn_for_the_squads_morale(talk, squads):
    await talk("as ben", "/squad set unit:Brown state:out", "as ana")
    await begin(talk, "/squad act unit:Roca enemy:Jones cover:0")
    talk.rig(*[6] * 5)
    assert "test your morale" in (await talk("as ben", "click Let it go")).text
    talk.rig(1, 1)
    said = await talk("click Test the squad's morale")
    assert "Winner: @ana" in said.last.text and said.pings == ["ana"]


async def test_what_is_left_out_is_asked_for(talk, mapped):
    assert "Act with…" in (await talk("/squad act")).text
    assert "Shoot at…" in (await talk("/squad act unit:Roca action:run")).text
    assert (await talk("/squad act unit:Roca to:F5")).buttons == ["Run", "Move cautiously", "Move and shoot"]
    talk.rig(*FIRST)
    assert "**Roca** moves cautiously · 📍 F4" in (await talk("click Move cautiously")).text


async def test_on_a_map_an_action_is_two_taps_and_so_is_a_reaction(talk, mapped):
    talk.rig(*FIRST)
    await talk("/game status", "click Act", "pick Roca", "pick South")
    await talk("as ben", "/squad act unit:Smith action:wait")
    assert [each.unit for each in (await now(talk)).declared] == [2, 4]
    await talk("/game undo", "click React")
    talk.rig(6, 6, 1, 1, 2, 2, *[1] * 12)
    said = await talk("pick Jones,Brown")
    assert "**Roca** acts before **Brown** and **Jones**" in said.text and "**Roca** runs 20 cm to F5" in said.text
    assert said.text.count("misses **Roca** in the open") == 2 and said.last.files


async def test_nobody_is_asked_about_an_action_that_they_do_not_see(talk, mapped):
    said = await begin(talk, "/squad act unit:Vila action:move to:L1")
    assert "nobody who could react sees it" in said.text and "your action" in said.text
    assert "out of the sight" in (await talk("as ben", "/squad act unit:Jones enemy:Vila")).text


async def test_a_unit_that_moves_and_shoots_takes_whoever_comes_into_sight(talk, mapped):
    await talk("as ben", "/map place piece:Brown at:K5", "as ana")
    await begin(talk, '/squad act unit:Vila action:move-shoot to:"15 S"')
    talk.rig(1, *[1] * 30)
    said = await talk("as ben", "click Let it go")
    assert "**Vila** moves 14 cm to K2" in said.text
    details = (await talk("click Details")).text
    assert (
        "Vila → Brown" in details and "Totals: 5, 5, 5" in details
    )  # Less a die for moving, and one for the surprise.
    assert "Shooter: [1] [1] [1] + [1] weapon + 3 TV = **7**" in details


async def test_an_assault_closes_and_fights(talk, mapped):
    assert "out of the reach" in (await talk("/squad act unit:Roca action:assault enemy:Jones")).text
    await talk("as ben", "/map place piece:Jones at:F4", "as ana")
    await begin(talk, "/squad act unit:Roca action:assault enemy:Jones")
    talk.rig(6, 6, 6, 1, 1, 1)
    await talk("as ben", "click Let it go")
    assert not (await unit_of(talk, "Jones")).active


async def test_a_units_card_offers_its_action(talk, squads):
    await begin(talk)
    await talk("as ben", "click Let it go")
    assert {"Act", "Give an order"} <= set((await talk("/squad show unit:Jones")).buttons)
    assert "**Jones** hides" in (await talk("click Act", "pick typed", "fill action=hide")).text


async def test_going_back_to_turns_by_hand_needs_a_yes_from_one_who_has_taken_part(talk, squads):
    await begin(talk)
    await talk("as ben", "click Let it go", "/squad rules", "click Keep the turn by hand")
    assert (await now(talk)).number == 1
    await talk("as ana", "click Agree to change it")
    assert (await now(talk)).number == 0 and (await talk("as ben", "/game pass")).pings == ["ana"]


async def test_the_details_of_a_priority_test_name_its_models(talk, mapped):
    await begin(talk, "/squad act unit:Roca action:run to:F5")
    await talk("as ben", "click React")
    talk.rig(1, 1, 2, 2, 6, 6, *[1] * 12)
    await talk("pick Jones,Brown")
    details = (await talk("click Details")).text
    assert "**Brown** acts first." in details and "Brown: [6] [6]" in details and "Model " not in details


async def test_the_end_card_offers_no_rally(talk, squads):
    await talk(
        "/squad set unit:Roca state:shaken", "/squad set unit:Smith state:out", "/squad set unit:Jones state:out"
    )
    said = await talk("/squad set unit:Brown state:out")
    assert "Winner: @ana" in said.last.text and "The other side has no units left in action." in said.last.text
    assert not [label for label in said.buttons if "Rally" in label]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/roll hit unit:Rocca enemy:Smith", "Roca → Smith"),
        ("/odds hit unit:Rocca enemy:Smith", "Roca → Smith"),
        ("/roll melee unit:Rocca enemy:Smith", "Roca → Smith"),
        ("/squad act unit:Rocca enemy:Smith", "**Roca** fires at **Smith**"),
        ("/squad set unit:Rocca state:hidden side:other", "Hidden"),
    ],
)
async def test_a_corrected_name_runs_the_command(talk, squads, line, told):
    await talk(line)
    talk.rig(*FIRST, *[1] * 8)
    assert told in (await talk("click Roca")).text
