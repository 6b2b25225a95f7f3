"""Re-rolls that players choose, and opposed tests in which each states a side."""

from dataclasses import replace
from fractions import Fraction

import pytest

from bot.games.skirmish.play.rolls import fortunes, replay, replays, roller
from bot.play.proof import follows_from_dice
from bot.store.tables import TIMERS
from tests.duel import exported

ASK = "/settings rerolls mode:ask"


async def timers(talk):
    return await talk.club.bot.store.timers.where(TIMERS.c.kind == "reroll")


@pytest.mark.parametrize(
    ("code", "tap", "verdict"),
    [("en", "Re-roll the 5", "Passed"), ("es", "Repetir el 5", "Superado"), ("ca", "Repeteix un 5", "Superat")],
)
async def test_the_player_taps_a_die_even_after_a_restart(talk, code, tap, verdict):
    talk.rig(1, 5, 6)
    await talk(f"/settings language language:{code}", ASK, "/roll morale tv:4 mods:experienced", "restart")
    said = await talk(f"click {tap}")
    assert said.last.edited and verdict in said.text and "[1] [~~5~~ → 6]" in said.text
    assert not await timers(talk)


async def test_nobody_is_asked_when_a_reroll_could_change_nothing(talk):
    talk.rig(6, 6)
    assert (await talk(ASK, "/roll morale tv:4 mods:experienced")).buttons == ["Roll again"]


async def test_a_choice_is_its_players_and_is_made_once(talk):
    talk.rig(1, 5)
    keep = talk.button_id((await talk(ASK, "/roll morale tv:4 mods:experienced")).last, "Keep the roll")
    assert "is for @ana" in (await talk("as ben", "click Keep the roll")).text
    assert "Failed" in (await talk("as ana", "click Keep the roll")).text
    again = await talk.click_id(keep.removesuffix("-1") + "0")
    assert again.private and "Failed" in again.text and again.buttons == ["Roll again"]
    assert [event.action for event in await talk.events()] == ["roll.pending", "roll.test"]


async def test_the_opponent_is_called_to_force_only_the_highest_die(talk):
    talk.rig(2, 6, 4, 1)
    said = await talk(ASK, "/game new", "as ben", "/game join", "as ana", "/roll hit tv:4 mods:hidden")
    assert said.pings == ["ben"] and "As it stands: **Out of action**" in said.text
    assert "is for @ben" in (await talk("click Re-roll the 6")).text
    lowest = talk.button_id(said.last, "Re-roll the 6").removesuffix("1") + "0"
    await talk("as ben")
    said = await talk("click Re-roll the 6")
    assert "Shaken" in said.last.text and said.pings == ["ana"]
    assert "don't recognise" in (await talk.click_id(lowest)).text
    pending, final = (await talk.events())[-2:]
    assert roller(final) == pending.user_id != final.user_id and replays(pending) and replays(final, pending)


async def test_with_no_known_opponent_the_roller_can_only_leave_it_to_the_bot(talk):
    talk.rig(3, 6, 1)
    await talk(ASK, "/roll morale tv:4 mods:bad-reputation")
    assert "your opponent's" in (await talk("click Keep the roll")).text
    assert "[3] [~~6~~ → 1]" in (await talk("click Let the bot choose")).text


async def test_either_player_speaks_for_a_further_model(talk):
    talk.rig(6, 6, 3, 3, 1, 6, 6)
    await talk(ASK, '/roll priority tv:4 enemy_tv:4 more:"5 veteran" opponent:ben')
    assert "Model 3 first" in (await talk("as ben", "click Re-roll the 1")).last.text
    assert "Only @ana can roll that again" in (await talk("click Roll again")).text


async def test_a_squad_takes_the_result_only_once_the_choice_is_made(talk):
    await talk(ASK, "/game new", "/squad add", 'fill name=Puig tv=4 attributes=marksman weapons="Rifle +0"')
    await talk("as ben", "/game join", "/squad add", "fill name=Hans tv=3", "as ana")
    before = await talk.game()
    talk.rig(1, 3, 4, 3)
    await talk("/roll hit unit:Puig enemy:Hans")
    assert (await talk.game()).state.squads == before.state.squads
    assert "Puig → Hans" in (await talk("click Re-roll the 1")).text
    assert "0 TV (wounded)" in (await talk("as ben", "/odds morale unit:Hans")).text
    talk.rig(3, 3, 4)
    await talk("as ana", "click Roll again", "click Keep the roll")
    said = await talk("click Roll again")
    assert said.private and "Hans" in said.text


async def test_a_choice_left_for_a_day_is_made_by_the_bot_in_public(talk):
    talk.rig(1, 2, 3)
    await talk(ASK, "/roll morale tv:4 mods:experienced", "restart")
    assert not await talk("wait 23h")
    said = await talk("wait 2h")
    assert "Nobody chose in time" in said.text and "Failed" in said.text and said.pings == ["ana"]
    assert not await timers(talk) and not await talk("wait 2d")
    assert "Nobody chose in time" in (await talk("click Keep the roll")).text
    pending, final = await talk.events()
    assert replays(final, pending)


async def test_if_the_timer_is_lost_anyone_can_end_an_overdue_choice(talk):
    talk.rig(1, 2, 6)
    await talk(ASK, "/roll morale tv:4 mods:experienced")
    await talk.club.bot.store.timers.cancel((await timers(talk))[0].key)
    assert "Passed" in (await talk("wait 25h", "as ben", "click Let the bot choose")).last.text


async def test_a_waiting_roll_is_in_the_log_and_ends_with_its_game(talk):
    talk.rig(1, 2)
    await talk(ASK, "/roll morale tv:4 mods:experienced")
    assert "[1] [2]" in (await talk("/game log")).text
    await talk("/game end")
    assert not await talk("wait 2d") and not await timers(talk)


async def test_with_no_game_undo_takes_back_the_waiting_roll_and_not_the_one_before(talk):
    talk.rig(6, 6, 1, 2)
    waiting = await talk(ASK, "/roll nerves tv:4", "/roll morale tv:4 mods:experienced")
    assert "undid entry 2" in (await talk("/game undo")).text
    assert "no longer waiting" in (await talk.click(waiting.last, "Keep the roll")).text
    assert not await talk("wait 2d")


async def test_an_imported_game_asks_again_for_the_choices_that_were_waiting(talk, tmp_path):
    talk.rig(1, 2, 1, 5, 1, 1, 3)
    await talk(ASK, "/roll morale tv:4 mods:experienced", "click Keep the roll")
    await talk("/roll morale tv:4 mods:political-officer", "click Re-roll the 1", "/roll nerves tv:4 mods:experienced")
    path = await exported(talk, tmp_path)
    said = await talk("/game end", "in table-2", f"/game import file:{path}")
    _imported, morale, _nerves = said
    assert "[~~1~~ → 1] [5]" in morale.text
    talk.rig(2, 6)
    assert "[~~1~~ → ~~1~~ → 2] [5] + 4 TV = **11**" in (await talk.click(morale, "Re-roll the 1")).text
    said = await talk("wait 25h")
    assert "Nobody chose in time" in said.text and "[~~1~~ → 6] [3]" in said.text
    log = {event.seq: event for event in await talk.events()}
    assert all(replays(event, log.get(event.data.get("follows"))) for event in log.values())


async def test_each_player_states_their_own_side(talk):
    call = await talk("/roll melee tv:4 mods:charging opponent:ben")
    assert call.pings == ["ben"] and "charging" in call.text
    assert "is for @ben" in (await talk("click State my side")).text
    talk.rig(1, 2, 3, 4, 4, 4)
    said = await talk("restart", "as ben", "click State my side", "pick TV 5", "pick strong", "click Roll")
    assert "Attacker: Out of action" in said.last.text and "No effect: charging" in said.last.text
    assert said.pings == ["ana"] and "Defender (@ben): [4] [4] [4] + 5 TV" in said.last.text
    again = await talk.click(call.last, "State my side")
    assert again.private and "Attacker: Out of action" in again.text
    stated, rolled = await talk.events()
    assert roller(rolled) == stated.user_id
    assert "Waiting for the other side" in (await talk("/game log")).text + (await talk("as ana", "/game log")).text


async def test_whoever_answers_sees_their_own_odds_and_the_result_names_the_winner(talk):
    panel = await talk("/roll initiative tv:3 opponent:ben", "as ben", "click State my side", "pick TV 4")
    # A lead of 1 on 2d6 against 2d6 wins 721 throws and loses 435; the other 140 are rolled again.
    assert "Won **62.4%**" in panel.text and "Own side: 2d6 + 4 TV" in panel.text
    talk.rig(3, 3, 3, 3)
    for said in (await talk("click Roll"), await talk("/game log all:true")):
        assert "**@ben wins**" in said.text and "@ana: [3] [3] + 3 TV" in said.text and "Lost" not in said.text


async def test_a_priority_test_between_two_players_names_who_is_first(talk):
    talk.rig(1, 2, 3, 3, 6)
    said = await talk(ASK, "/roll priority tv:4 enemy_tv:4 mods:veteran opponent:ben")
    assert "As it stands, **@ben** acts first" in said.text
    assert "**@ana acts first.**" in (await talk("click Re-roll the 1")).text


async def test_the_panel_can_leave_the_other_side_to_anyone_else(talk):
    await talk("/roll spot tv:5", "click Let the opponent state their side")
    assert "your opponent's" in (await talk("click State my side")).text
    assert "Your side: **Target**" in (await talk("as ben", "click State my side", "pick camouflage")).text
    said = await talk("click Roll")
    assert "Spotter" in said.last.text and "5 TV" in said.last.text


async def test_a_logged_roll_gives_its_luck_and_catches_a_changed_outcome(talk):
    talk.rig(2, 3)
    await talk("/roll morale tv:4", "/roll hit tv:4 shots:2 dice:6,6,6,1,1,1", "/roll move distance:9 terrain:wood")
    morale, shots, move = await talk.events()
    assert [(one.favourable, one.chance) for one in fortunes(morale)] == [(False, Fraction(7, 12))]
    assert [(one.favourable, one.chance) for one in fortunes(shots)] == [
        (True, Fraction(196, 216)),
        (False, Fraction(196, 216)),
    ]
    assert not fortunes(move) and not replay(morale).asked_test.typed
    assert [face for group in replay(shots).asked_test.typed for face in group] == [6, 6, 6, 1, 1, 1]
    assert all(map(replays, (morale, shots, move)))
    for change in (
        {"outcomes": ["passed"]},
        {"request": {"test": "morale", "tv": 6}},
        {"request": {"test": "morale", "tv": 4, "shots": 9}},
        {"earlier": [2, 3]},
        {"typed": [[2, 3]]},
        {"request": None},
    ):
        assert not follows_from_dice(replace(morale, data={**morale.data, **change})), change
