"""Against the bot: its seat, its secrets, a stand-in, and suggested orders."""

import json
import threading

import pytest

from bot.bots import BOT_IDS
from bot.cli import verify
from bot.games.skirmish.ai import planner
from bot.games.skirmish.ai.planner import Plan
from bot.games.skirmish.ai.reasons import worded
from bot.games.skirmish.play import rolls
from bot.games.skirmish.play.bot_seat import bot_is_next, bot_opens, bot_side
from bot.games.skirmish.play.bot_turn import read_plan
from bot.games.skirmish.rules.turn.needs import need_of, ready
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.ui.heavy import QUEUE
from tests.cogs.game.test_transfer import exported
from tests.cogs.skirmish.turn.conftest import AMERICANS, GERMANS
from tests.cogs.skirmish.turn.playing import FIRST, SECOND, awaited, now, order
from tests.games.skirmish.squads import upload

pytestmark = pytest.mark.usefixtures("undrawn")

PATROL = "/game new ai:normal scenario:patrol"
QUICK_TURN = ("click Orders", "click Suggest", "click Send")


async def begin(talk, initiative=FIRST, line=PATROL):
    talk.rig(*initiative)
    return await talk(line)


async def state(talk):
    return (await talk.game()).state


async def watch_the_turn(talk):
    await talk("/squad orders", "click Type them")
    return await talk('fill lines="all: watch" then=send')


@pytest.fixture
def plans(monkeypatch):
    """Each call of the planner: its view, its plan, and whether it ran as a heavy job off the event loop."""
    calls, plan = [], planner.plan

    def spy(view, seat, level):
        apart = threading.current_thread() is not threading.main_thread() and len(QUEUE) > 0
        calls.append((view, plan(view, seat, level), apart))
        return calls[-1][1]

    monkeypatch.setattr(planner, "plan", spy)
    return calls


@pytest.mark.parametrize("initiative", [FIRST, SECOND])
async def test_three_taps_play_one_whole_turn_in_one_entry(talk, initiative, plans):
    said = await begin(talk, initiative)
    assert "Normal bot" in said.text and "ours" in said.text and not said.pings
    said = await talk(*QUICK_TURN)
    game = await talk.game()
    assert (game.seq, game.state.round.number, game.state.round.acted) == (2, 2, ())
    assert await awaited(talk) == ["ana"] and not said.pings and "Orders" in said.buttons
    assert [apart for _view, _plan, apart in plans] == [True, True]


@pytest.mark.parametrize("key", SCENARIOS)
async def test_it_plays_either_side_of_every_scenario(talk, key):
    await talk(f"/game new ai:easy scenario:{key}")
    assert (await talk.game()).seats == (talk.actor.id, BOT_IDS["easy"])
    await talk("click Change sides")
    assert (await talk.game()).seats == (BOT_IDS["easy"], talk.actor.id)
    await talk(*QUICK_TURN)
    assert (await now(talk)).number == 2 or (await state(talk)).finished


async def test_a_whole_game_verifies_is_marked_and_has_a_rematch(talk, tmp_path):
    await talk("/settings rerolls mode:ask", "/game new ai:easy")
    while (game := await talk.game()).running:
        choosing = need_of(game.state).what == "reroll"
        said = await (talk("click Let the bot choose") if choosing else talk(*QUICK_TURN))
        assert not bot_is_next(await state(talk)) or bot_opens(await state(talk))
    assert game.result.detail["bot"] == "opponent" and "counts in no league" in said.text and "Why?" in said.buttons
    assert "The AI" in (await talk("/game luck")).text
    await talk("click Rematch")
    assert (await talk.game()).seats == (BOT_IDS["easy"], talk.actor.id)
    assert verify.main([str(await exported(talk, tmp_path, "click Export"))]) == verify.VERIFIED


async def test_it_answers_each_action_and_opens_the_next_turn_by_itself(talk, tmp_path):
    await talk("/game new ai:easy scenario:patrol", "/squad act unit:Cole action:wait")
    while (await now(talk)).number < 3 and (await talk.game()).running:
        skirmish, seq = await state(talk), (await talk.game()).seq
        assert need_of(skirmish).side == 0
        reacting = need_of(skirmish).what == "react"
        await talk("click Let it go" if reacting else f'/squad act unit:"{ready(skirmish, 0)[0].name}" action:wait')
        assert (await talk.game()).seq == seq + 1
    explained = [each["turn"] for event in await talk.events() for each in event.data.get("why", ())]
    assert explained in ([1], [1, 2]) and (len(explained) == 2 or (await state(talk)).finished)
    if "End the game" in (await talk("/game end")).buttons:
        await talk("click End the game")
    assert verify.main([str(await exported(talk, tmp_path, "click Export"))]) == verify.VERIFIED


async def test_an_action_by_hand_that_ends_a_turn_brings_its_opening_of_the_next(talk, monkeypatch):
    monkeypatch.setattr(
        planner, "plan", lambda view, _seat, _level: Plan(Orders(view.skirmish.round.number, asks=()), {})
    )
    await begin(talk)
    await talk("click I act first")
    talk.rig(*SECOND)
    said = await talk("click No more actions")
    turn = await now(talk)
    assert "Why?" in said.buttons and (turn.number, turn.initiative, turn.side, turn.planned.turn) == (2, 1, 0, 2)


async def test_holding_the_initiative_it_starts_on_a_tap(talk):
    said = await begin(talk, SECOND)
    assert "I act first" not in said.buttons
    await talk("click Action by action")
    assert (await now(talk)).acted and need_of(await state(talk)).side == 0


async def test_its_orders_are_the_same_whatever_the_player_sealed_and_the_dice(talk, plans):
    for place, lines in enumerate(("Cole: run objective", "Baker: run 20 E; Moss: watch", "Cole: wait")):
        await talk(f"in table-{place + 1}")
        await begin(talk)
        await order(talk, "ana", lines)
    (view, plan, _apart), *others = plans
    assert len(others) == 2 and plan.orders.actions and not view.orders
    assert all(other == (view, plan, True) for other in others)


async def test_its_plan_is_secret_until_the_turn_ends_and_survives_a_restart(talk, tmp_path, plans):
    await begin(talk)
    said = await talk("/squad act unit:Cole action:wait")
    ((_view, plan, _apart),) = plans
    assert "Why?" not in said.buttons
    assert b'"reasons"' not in (await exported(talk, tmp_path)).read_bytes()
    assert not any(b"reasons" in data for data in (await talk("/privacy", "click Export my data")).files.values())
    game = await talk.game()
    for control in ("bot.why:{}:2:0", "orders.suggest:{}:1:1", "orders.form:{}:1:1"):
        said = await talk.click_id("sr:" + control.format(f"{game.id}:{game.version}").removesuffix(":0"))
        assert said.private and "reasons" not in said.text and not talk.result.modal
    assert (await talk("/squad orders side:other")).private and len(plans) == 1
    await talk("restart")
    assert await read_plan(talk.club.bot.store, await talk.game()) == plan
    await watch_the_turn(talk)
    said = await talk("click Why?")
    assert said.private and "turn 1" in said.text and len(plans) == 1
    assert all(f"**{unit.name}**" in said.text for unit in game.state.squads[1].units)


async def test_one_undo_takes_back_the_turn_with_no_yes(talk):
    await begin(talk)
    before = await state(talk)
    await watch_the_turn(talk)
    await talk("/game undo")
    assert await state(talk) == before and "Undid entry 2" in (await talk("/game log all:true")).text
    await watch_the_turn(talk)
    assert (await now(talk)).number == 2


async def test_an_import_in_mid_turn_plays_on(talk, tmp_path):
    await begin(talk)
    await talk("/squad act unit:Cole action:wait")
    path = await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}")
    assert "counts in no league" in (await talk("/game status")).text
    await watch_the_turn(talk)
    assert (await now(talk)).number == 2


async def test_a_correction_needs_no_yes_and_the_bot_answers_it_within_one_undo(talk):
    await begin(talk)
    for name in ("Hans", "Karl", "Jens", "Rolf"):
        said = await talk(f"/squad set unit:{name} state:out")
    assert "correction" in said.text and not said.pings and (await talk.game()).request is None
    before = await state(talk)
    talk.rig(*[6] * 30)
    await talk("/squad set unit:Timo state:out")
    assert (await state(talk)).squads[1].tested_at == 5 and need_of(await state(talk)).side == 0
    assert "Correction" in (await talk("/game log all:true")).text
    await talk("/game undo")
    assert await state(talk) == before and (await talk("/game log")).text.count("undone by entry 8") == 2


async def test_nobody_is_reminded_and_nobody_else_takes_its_seat(talk):
    await begin(talk, SECOND)
    assert not await talk("wait 9d")
    before = await state(talk)
    for line in ("/game pass", "/squad act unit:Hans action:wait", "/squad add name:Spy tv:9 side:other"):
        assert (await talk(line)).private
    assert (await talk("/squad rules", "click Keep the turn by hand")).private
    assert (await talk("as ben", "/game join")).private and (await talk("click Change sides")).private
    assert await state(talk) == before


async def test_a_roll_by_hand_never_waits_for_it(talk):
    await talk("/settings rerolls mode:ask")
    await begin(talk)
    await talk('/roll melee unit:Cole enemy:"Uffz Weber"', '/roll morale unit:"Uffz Weber"')
    said = await talk("/roll initiative", "click Let the opponent state their side")
    assert "states no side" in said.text
    assert [event.action for event in (await talk.events())[1:]] == [rolls.FINISHED] * 2


async def test_conceding_gives_it_the_win(talk):
    await begin(talk)
    said = await talk("/game concede", "click Concede")
    assert "Winner: 🤖 Normal bot" in said.text and {"Rematch", "Another game"} <= {*said.buttons} and not said.pings


async def test_erasure_leaves_nothing_of_a_game_against_it(talk):
    await begin(talk)
    await watch_the_turn(talk)
    await talk("/privacy", "click Erase my data", "click Erase")
    assert await talk.game() is None


async def test_a_game_under_way_is_not_replaced_without_a_word(talk):
    await begin(talk)
    await watch_the_turn(talk)
    assert "unfinished game" in (await talk("click Change sides")).text
    await talk("click End it and start anew")
    assert bot_side(await state(talk)) == 0


async def test_a_person_and_the_bot_cannot_both_be_named(talk):
    said = await talk("/game new opponent:ben ai:hard")
    assert said.private and "not both" in said.text and await talk.game() is None


async def test_ones_own_squad_against_one_that_is_picked(talk, tmp_path):
    await talk("/game new ai:easy", "click Another game", "click Hard bot", "pick My own squad")
    await talk(f"/squad import file:{upload(tmp_path, GERMANS)}")
    assert "kept for the bot" in (await talk("as ben", "/game join")).text
    await talk("as ana", "/game status")
    game = await talk.game()
    await talk.click_id(f"sr:turn.go:{game.id}:{game.version}")
    assert bot_side(await state(talk)) is None
    await talk("/game status", "pick 1.patrol.0", "click Start")
    skirmish = await state(talk)
    assert skirmish.squads[1].user == BOT_IDS["hard"] and skirmish.squads[1].title == "British"
    assert len(skirmish.tabletop.pieces) == 12 and skirmish.tabletop.features and skirmish.round.number == 1
    talk.rig(*(1, 1, 2) * 100)  # Shots miss, or the game could end in its first turn.
    await talk(*QUICK_TURN)
    assert (await now(talk)).number == 2 and "Hard bot plays one side" in (await talk("/game log all:true")).text


@pytest.mark.parametrize("table", [["/map new size:90x60", "/squad deploy at:west", "/game status", "click Start"], []])
async def test_it_joins_a_game_that_the_player_has_set_up_with_or_without_a_map(talk, tmp_path, table):
    await talk(f"/squad import file:{upload(tmp_path, GERMANS)}", "/game new ai:normal")
    await talk(f"/squad import file:{upload(tmp_path, AMERICANS)} side:other", *table)
    await watch_the_turn(talk)
    skirmish = await state(talk)
    assert bot_side(skirmish) == 1 and (skirmish.round.number == 2 or skirmish.finished)
    assert (skirmish.tabletop.width if table else skirmish.tabletop) == (90 if table else None)


async def stand_in(talk, leaver, other):
    said = await talk(f"as {leaver}", "/game status", "click Let the bot play for me")
    assert said.pings == [other] and bot_side(await state(talk)) is None
    assert (await talk("click Play the bot")).private
    return await talk(f"as {other}", "click Play the bot")


async def test_a_stand_in_takes_a_yes_drops_the_leavers_orders_and_marks_the_game_for_good(talk, squads, tmp_path):
    await order(talk, "ana", "Roca: run Hideout; Puig: wait; Vila: wait", *SECOND)
    await stand_in(talk, "ana", "ben")
    assert "nothing to undo" in (await talk("/game undo")).text
    assert (await talk("as ana", "/squad orders")).private and (await talk("/game undo")).private
    await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait")
    await talk("/game undo")
    path = await exported(talk, tmp_path)
    assert b"Hideout" not in path.read_bytes()
    assert "Hideout" not in str([each.embeds for each in talk.everything() if not each.is_ephemeral])
    await talk("in table-2", f"/game import file:{path}")
    said = await talk("/game concede", "click Concede")
    assert "took over from" in said.text and (await talk.game()).result.detail["bot"] == "stand-in"
    assert "plays on for" in (await talk("/game log all:true")).text


async def test_a_stand_in_plays_at_once_against_orders_that_wait(talk):
    await begin(talk, SECOND, "/game new opponent:ben scenario:patrol")
    await watch_the_turn(talk)
    said = await stand_in(talk, "ben", "ana")
    assert (await now(talk)).number == 2 and "Why?" in said.buttons
    assert "nothing to undo" in (await talk("/game undo")).text


async def test_a_leavers_erasure_reaches_the_squad_that_the_bot_plays(talk, squads):
    await order(talk, "ana", "Puig: wait", *SECOND)
    await stand_in(talk, "ana", "ben")
    await talk("as ana", "/privacy", "click Erase my data", "click Erase")
    game = await talk.game()
    stored = game.encoded_state() + json.dumps([event.data for event in await talk.events()])
    assert "Roca" not in stored and str(talk.actor.id) not in stored and "Smith" in stored
    assert game.seats[0] == BOT_IDS["normal"] and "took over" in (await talk("as ben", "/game status")).text


async def test_between_people_suggest_takes_one_yes_and_either_turns_it_off(talk, plans):
    await begin(talk, FIRST, "/game new opponent:ben scenario:patrol")
    said = await talk("/squad orders", "click Suggest")
    assert said.pings == ["ben"] and (await talk("click Allow them")).private and not plans
    await talk("as ben", "click Allow them")
    assert (await talk.game()).request is None
    await talk("/squad orders", "click Suggest", "click Send", "as ana")
    said = await talk("/squad orders", "click Suggest")
    assert said.private and len(plans) == 2 and not plans[1][0].orders
    assert all(str(worded(plans[1][0].skirmish, reason)) in said.text for reason in plans[1][1].reasons.values())
    assert (await talk("as ben", "/squad orders", "click Turn Suggest off")).pings == ["ana"]
    assert (await talk("as ana", "click Suggest")).pings == ["ben"] and len(plans) == 2


async def test_suggest_waits_for_an_opponent_who_has_yet_to_join(talk, plans):
    said = await talk("/game new scenario:patrol", "/squad orders", "click Suggest")
    assert "nobody has joined" in said.text and not plans


async def test_it_takes_a_scenarios_seat_that_nobody_has_joined(talk):
    await begin(talk, SECOND, "/game new scenario:patrol")
    await watch_the_turn(talk)
    assert (await talk("as ben", "click Play the bot")).private
    await talk("as ana", "/game status", "click Play the bot")
    assert bot_side(await state(talk)) == 1 and (await now(talk)).number == 2
