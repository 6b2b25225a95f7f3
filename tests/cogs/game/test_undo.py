import pytest

pytestmark = pytest.mark.usefixtures("with_toys")


NEW = "/duel new against:ben"


async def total(talk):
    return (await talk.game()).state.total


async def test_a_lone_player_undoes_at_once_and_gets_fresh_buttons(talk):
    talk.rig(4, 5, 1)
    said = await talk("/toy new", "click Run", "click Run", "/game undo")
    assert not said.private and "@ana undid entry 3" in said.text and "Ran 5" in said.text and "Total 4" in said.text
    assert "Total 5" in (await talk.click(said.last, "Run")).text
    assert [event.counter for event in await talk.events() if event.dice] == [0, 1, 2]


async def test_undo_walks_back_and_stops_at_the_start(talk):
    await talk("/toy new", "click Run", "click Run", "/game undo", "restart", "/game undo")
    assert await total(talk) == 0
    assert "nothing to undo" in (await talk("/game undo")).text
    log = (await talk("/game log all:true")).text
    assert "undone by entry 5" in log and "undone by entry 4" in log and "Undid entry 2" in log


async def test_an_action_without_dice_needs_no_consent_but_tells_the_opponent(talk):
    said = await talk(NEW, "/duel wait", "click Undo")
    assert said.pings == ["ben"] and (await talk.game()).state.turn == 0


async def test_dice_need_the_opponents_yes_even_from_an_organiser_who_plays(talk):
    talk.rig(6)
    asked = await talk(NEW, "click Lunge", "/game undo")
    assert asked.pings == ["ben"] and await total(talk) == 6
    assert "your opponent must answer" in (await talk("click Allow undo")).text
    assert "Only @ana and @ben" in (await talk("as carl", "click Allow undo")).text
    assert "Only @ana and @ben" in (await talk("click Let it stand")).text
    said = await talk("restart", "as ben", "click Allow undo")
    assert "@ana undid entry 2, and @ben agreed" in said.text and said.pings == ["ana"]
    assert await total(talk) == 0


async def test_the_opponent_can_refuse_and_the_asker_withdraw(talk):
    talk.rig(6)
    said = await talk(NEW, "click Lunge", "/game undo", "as ben", "click Let it stand")
    assert "entry 2 stands" in said.text and said.pings == ["ana"] and not said.buttons
    assert "no longer asks" in (await talk("/game undo", "click Let it stand")).text
    assert await total(talk) == 6


async def test_a_late_or_second_yes_undoes_nothing_else(talk):
    talk.rig(1, 2, 4)
    asked = await talk(NEW, "click Lunge", "click Lunge", "/game undo")
    yes = talk.button_id(asked.last, "Allow undo")
    await talk("as ben", "/duel lunge")
    assert "out of date" in (await talk.click_id(yes)).text
    await talk("/game undo", "as ana", "click Allow undo")
    again = talk.button_id((await talk("/game undo")).last, "Allow undo")
    await talk("as ben")
    assert "out of date" in (await talk.click_id(yes)).text and await total(talk) == 3
    await talk.click_id(yes := again)
    assert "out of date" in (await talk.click_id(yes)).text
    assert await total(talk) == 1


async def test_an_organiser_who_does_not_play_can_unstick_a_game(talk):
    await talk("as carl", "as ben", "/duel new against:carl", "click Lunge", "click Lunge", "/game undo")
    await talk("as ana", "click Allow undo", "/game undo")
    assert await total(talk) == 0


async def test_an_outsider_can_undo_only_their_own_loose_roll(talk):
    await talk(NEW, "/duel wait", "as carl", "/duel loose")
    assert "undid entry 3" in (await talk("/game undo")).text
    assert "Only @ana and @ben" in (await talk("/game undo")).text


async def test_without_a_game_only_the_roller_undoes(talk):
    said = await talk("as ben", "/duel loose", "as ana", "/game undo")
    assert said.private and "only they can undo it" in said.text
    assert "@ben undid entry 1" in (await talk("as ben", "click Undo")).text


async def test_an_old_undo_button_asks_before_taking_a_different_roll(talk):
    await talk("/duel loose")
    second = (await talk("/duel loose")).last
    await talk.click(second, "Undo")
    said = await talk.click(second, "Undo")
    assert said.private and "Undo entry 1?" in said.text
    assert "undid entry 1" in (await talk("click Undo this roll")).text


async def test_ending_a_running_game_takes_a_second_tap(talk):
    await talk(NEW, "click Lunge")
    old = await talk.game()
    assert (await talk("/game end")).private
    await talk("click Keep playing")
    assert (await talk.game()).id == old.id
    said = await talk("click End", "click End the game")
    assert old.seed.hex() in said.hashes and said.pings == ["ben"] and (await talk.game()).kind == "free"


async def test_an_outsider_cannot_end_a_game(talk):
    confirm = talk.button_id((await talk(NEW, "/game end")).last, "End the game")
    assert "Only @ana and @ben" in (await talk("as carl", "/game end")).text
    assert "Only @ana and @ben" in (await talk.click_id(confirm)).text


@pytest.mark.parametrize("lines", [("/duel loose",), ("/toy new", "pick Far", "pick 50")])
async def test_loose_rolls_and_a_finished_game_end_at_once(talk, lines):
    assert "Game closed" in (await talk(*lines, "/game end")).text


async def test_status_pings_nobody(talk):
    said = await talk(NEW, "as carl", "/game status")
    assert "Total 0" in said.text and not said.private and not said.pings
    assert (await talk("click Status")).private


async def test_status_publishes_the_fingerprint_before_the_first_die(talk):
    said = await talk("/game status")
    await talk("restart", NEW, "click Lunge")
    assert (await talk.game()).fingerprint in said.hashes


async def test_dice_shown_since_an_action_need_consent_too(talk):
    said = await talk(NEW, "/duel wait", "/roll morale tv:4", "/game undo")
    assert "Undo entry 2?" in said.text and said.pings == ["ben"] and (await talk.game()).state.turn == 1


async def test_dice_that_were_undone_have_still_been_seen(talk):
    await talk(NEW, "/duel wait", "/duel lunge", "/game undo", "as ben", "click Allow undo", "as ana")
    assert "Undo entry 2?" in (await talk("/game undo")).text


async def test_an_onlookers_dice_need_no_consent(talk):
    said = await talk(NEW, "/duel wait", "as carl", "/roll morale tv:4", "as ana", "/game undo")
    assert "undid entry 2" in said.text
