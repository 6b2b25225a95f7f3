"""What takes the opponent's yes, who is awaited meanwhile, and the ways out. Ana is an organiser, and plays."""

import pytest

from tests.duel import everything_stored

BEGUN = ("/game new opponent:ben", "as ben", "/squad add name:Fritz tv:3", "as ana")
END = ("/game end", "click End the game")
ERASE = ("/privacy", "click Erase my data", "click Erase it for good")


async def is_open(talk):
    return (await talk.game()).kind != "free"


async def test_undoing_the_opponents_action_takes_their_yes(talk):
    said = await talk(*BEGUN, "/game undo")
    assert said.pings == ["ben"] and "Fritz" in said.text and (await talk.game()).state.squads[1].units
    assert "1 game is waiting" in (await talk("as ben", "/game mine")).text
    await talk("click Let it stand")
    assert "No game is waiting" in (await talk("/game mine")).text


async def test_ending_takes_a_yes_which_is_awaited_everywhere(talk):
    said = await talk(*BEGUN, *END)
    yes = talk.button_id(said.last, "Agree to end it")
    assert said.pings == ["ben"] and "End this game with no winner?" in said.text and await is_open(talk)
    assert "No game is waiting" in (await talk("/game mine")).text
    assert "waiting for an answer from @ben" in (await talk("restart", "/game status")).text
    reminder = await talk("wait 49h")
    assert reminder.pings == ["ben"] and "Agree to end it" in reminder.buttons
    assert "1 game is waiting" in (await talk("as ben", "/game mine")).text
    said = await talk("click Agree to end it")
    assert "@ana ended the game, and @ben agreed" in said.text and said.pings == ["ana"] and not await is_open(talk)
    assert "out of date" in (await talk.click_id(yes)).text


@pytest.mark.parametrize("since", [("click Play on",), ("as ben", "click Play on"), ("/squad add name:Puig tv:4",)])
async def test_a_request_that_was_withdrawn_refused_or_overtaken_cannot_be_granted(talk, since):
    yes = talk.button_id((await talk(*BEGUN, *END)).last, "Agree to end it")
    await talk(*since, "as ben")
    assert "out of date" in (await talk.click_id(yes)).text and await is_open(talk)
    assert "No game is waiting" in (await talk("/game mine")).text


@pytest.mark.parametrize("start", ["/game new", "/mission setup mission:1", "/solo new mode:table"])
async def test_replacing_takes_the_same_yes(talk, start):
    said = await talk(*BEGUN, start, "click End it and start anew")
    assert said.pings == ["ben"] and (await talk.game()).state.squads[1].units


async def test_no_yes_is_needed_if_nobody_else_has_acted_or_both_ask(talk):
    assert "Game closed" in (await talk("/game new opponent:ben", *END)).text
    assert "Game closed" in (await talk(*BEGUN, *END, "as ben", *END)).text


async def test_a_result_can_be_disputed_for_a_day(talk):
    await talk("as carl", "as ben", "/game new opponent:carl", "as carl", "/squad add name:Fritz tv:3")
    said = await talk("as ana", "/game result winner:ben", "as ben", "/game end")
    assert "Close this game for good?" in said.text and said.pings == ["carl"]
    assert "Close this game for good?" in (await talk("/game new")).text
    assert "Game closed" in (await talk("wait 25h", "/game end")).text


async def test_the_winner_closes_a_conceded_game_at_once(talk):
    assert "Game closed" in (await talk(*BEGUN, "as ben", "/game concede", "click Concede", "as ana", "/game end")).text


async def test_a_week_without_an_answer_lets_the_asker_end_it(talk):
    await talk(*BEGUN, *END, "wait 6d", *END)
    assert await is_open(talk)
    assert "Game closed" in (await talk("wait 25h", *END)).text


async def test_a_week_on_the_opponents_turn_does_too_but_not_a_week_on_ones_own(talk):
    await talk(*BEGUN, "/game pass", "wait 8d", "as ben", *END)
    assert await is_open(talk)
    assert "Game closed" in (await talk("click Play on", "as ana", *END)).text


async def test_an_absence_shows_and_stops_the_clock(talk):
    said = await talk(*BEGUN, "as ben", "/game away days:10", "as ana", "/game pass")
    assert "@ben is away until" in said.text and "@ben is away until" in (await talk("/game status")).text
    await talk("wait 16d", *END)
    assert await is_open(talk) and "is away" not in (await talk("/game status")).text
    assert "Game closed" in (await talk("wait 2d", *END)).text


async def test_an_erasure_drops_the_request(talk):
    await talk(*BEGUN, *END, *ERASE)
    assert str(talk.actor.id) not in await everything_stored(talk)


@pytest.mark.parametrize(
    "start",
    [
        (*BEGUN, "/game pass"),
        ("/mission setup mission:1 opponent:ben", "as ben", "/mission seal text:Tigers"),
        ("/map new", "/map place piece:Tiger at:B2", "as ben", "/map place piece:Stuart at:H5", "as ana", "/game pass"),
    ],
)
@pytest.mark.parametrize("taker", ["ana", "carl"])
async def test_an_erased_players_seat_can_be_taken(talk, start, taker):
    await talk(*start, "as ben", *ERASE, f"as {taker}")
    take = talk.button_id((await talk("/game status")).last, "Take the free seat")
    await talk.click_id(take)
    game = await talk.game()
    assert game.seats == (talk.club.member("ana").id, talk.actor.id) and set(game.awaited) <= set(game.seats)
    assert "out of date" in (await talk.click_id(take)).text


async def test_joining_takes_an_erased_players_seat_and_turn(talk):
    await talk(*BEGUN, "/game pass", "as ben", *ERASE, "as carl", "/game join")
    assert (await talk("/game pass")).pings == ["ana"]


async def test_an_onlookers_random_mission_is_not_what_undo_takes_back(talk):
    said = await talk(*BEGUN, "as carl", "/mission random", "as ana", "/game undo")
    assert "Undo entry 2?" in said.text


async def test_a_channels_language_can_be_made_only_ones_own(talk):
    await talk("/settings language language:es", "as ben", "/settings language language:ca")
    await talk("as carl", "click Només per a mi")
    assert "Aquí no hi ha" in (await talk("as ana", "/game status")).text
    await talk("as ben", "click Només per a mi")
    assert "Aquí no hay" in (await talk("/game status")).text
    assert "cap partida" in (await talk("/game mine")).text
