"""`/play`: what it shows, and where its games begin."""

import pytest

from cogs.play import starting
from tests.cogs.play.places import deny, follow, lose_the_next_call, threads, user_id

STARTS = ["Skirmish against the bot", "Solo battle", "Try a mission"]
BUTTONS = [*STARTS, "Challenge someone", "Open games"]
SOLO = ("/play", "click Solo battle")


async def test_it_is_private_and_comes_first_in_the_help(talk):
    said = await talk("/play")
    assert said.private and said.buttons == BUTTONS and "Waiting for you" not in said.text
    said = await talk("/help")
    assert said.buttons[:5] == BUTTONS and said.text.index("`/") == said.text.index("`/play`")
    assert (await talk("in dm", "/play")).buttons == STARTS
    assert "Open games" not in (await talk("/help")).buttons


@pytest.mark.parametrize("label, kind", [*zip(STARTS, ("skirmish", "board", "mission"), strict=True)])
async def test_one_tap_starts_here_and_then_in_a_thread(talk, label, kind):
    said = await talk("/play", f"click {label}")
    first = await talk.game()
    assert not said.private and (first.kind, first.players) == (kind, (user_id(talk, "ana"),)) and not threads(talk)
    said = await talk("as ben", "/play", f"click {label}")
    assert await talk.game() == first and len(threads(talk)) == 1
    follow(talk, said[0])
    game = await talk.game()
    assert (game.kind, game.players) == (kind, (user_id(talk, "ben"),)) and said.last.buttons and said[0].private


async def test_a_second_tap_finds_the_first_game_and_another_is_asked_for(talk):
    card = (await talk("/play")).last
    await talk.click(card, "Solo battle")
    said = await talk.click(card, "Solo battle")
    assert said.private and said.buttons == ["Carry on here", "Start another"] and not threads(talk)
    assert "Bid 0" in (await talk("click Carry on here")).buttons
    another = talk.button_id(said.last, "Start another")
    await talk.click(said.last, "Start another")
    assert "still going" in (await talk.click_id(another)).text and len(threads(talk)) == 1


async def test_an_opening_that_was_cut_short_is_finished_by_the_next_tap(talk, monkeypatch):
    await talk("as ben", *SOLO, "as ana")
    lose_the_next_call(monkeypatch)
    talk.strict = False
    assert "did not take my request" in (await talk(*SOLO)).text
    said = await talk("restart", *SOLO)
    assert len(threads(talk)) == 1 and "Bid 0" in said.buttons
    follow(talk, said[0])
    assert len(await talk.events()) == 1


async def test_a_taken_thread_gets_a_sibling_in_its_own_language(talk):
    said = await talk(*SOLO, "as ben", *SOLO)
    follow(talk, said[0])
    said = await talk("/settings language language:ca", "as carl", "/play", "click Batalla en solitari")
    assert [each.name for each in threads(talk)] == ["Solo battle · ben", "Batalla en solitari · carl"]
    assert "Aposta 0" in said.buttons


async def test_only_ones_own_finished_game_is_replaced(talk):
    await talk(*SOLO, "/game concede", "click Concede")
    finished = await talk.game()
    await talk("as organiser", *SOLO)
    assert await talk.game() == finished and len(threads(talk)) == 1
    said = await talk("as ana", *SOLO)
    assert finished.seed.hex() in said.hashes and (await talk.game()).running and len(threads(talk)) == 1


@pytest.mark.parametrize("who", ["bot", "ben"])
async def test_without_the_right_to_open_a_thread_it_says_who_lacks_what(talk, who):
    await talk(*SOLO)
    game = await talk.game()
    await deny(talk, who, "table-1", "create_public_threads")
    said = await talk("as ben", *SOLO)
    assert said.private and "Create Public Threads" in said.text and "another channel" in said.text
    assert await talk.game() == game and not threads(talk)


async def test_an_organiser_is_never_offered_the_end_of_anothers_game(talk):
    await deny(talk, "bot", "table-1", "create_public_threads")
    said = await talk(*SOLO, "as organiser", *SOLO)
    assert "already has a game" in said.text and not said.buttons


@pytest.mark.parametrize("place", ["dm", "group-chat", "other-server"])
async def test_where_there_are_no_threads_it_asks_before_ending_ones_game(talk, place):
    said = await talk(f"in {place}", *SOLO, "/play", "click Skirmish against the bot")
    assert said.private and (await talk.game()).kind == "board"
    await talk("click End it and start anew")
    assert (await talk.game()).kind == "skirmish" and not threads(talk)


async def test_a_member_cannot_open_threads_without_end(talk, monkeypatch):
    monkeypatch.setattr(starting, "MAX_WAITING", 2)
    said = await talk(*SOLO, *SOLO, "click Start another", *SOLO, "click Start another")
    assert "2 games here are waiting" in said.text and len(threads(talk)) == 1


async def test_it_links_to_the_games_that_await_the_user_and_that_they_still_see(talk):
    await talk("as ben", "in secret", *SOLO, "in table-2", "/mission setup mission:1", "in table-1")
    said = await talk("/play")
    assert list(said.last.links) == ["1. secret", "2. table-2"]
    assert said.last.links["2. table-2"].endswith(f"/{talk.club.guild.id}/{talk.club.channel('table-2').id}")
    await deny(talk, "ben", "secret", "view_channel")
    for place in ("table-1", "dm"):
        said = await talk(f"in {place}", "/play")
        assert list(said.last.links) == ["1. table-2"] and "solo battle on" not in said.text
    assert (await talk("in table-2", "/play")).buttons[0] == "1. Carry on here"
    assert not (await talk("as ana", "/play")).last.links


async def test_a_game_that_waits_for_the_opponent_is_not_listed(talk):
    talk.rig(6, 5, 1, 2)
    await talk("/game new scenario:contact opponent:ben", "in table-2")
    assert [len((await talk(f"as {name}", "/play")).last.links) for name in ("ana", "ben")] == [1, 0]


async def test_more_games_than_a_row_holds_point_to_the_whole_list(talk):
    for number in range(6):
        await talk(f"in room-{number}", "/mission setup mission:1")
    said = await talk("in table-1", "/play")
    assert len(said.last.links) == 5 and "`/game mine`" in said.text


async def test_a_button_for_a_game_that_is_not_offered_does_nothing(talk):
    for custom_id in ("sr:play.start::0:chess", "sr:play.offer::0:chess:x", "sr:play.offer::0:skirmish:x"):
        assert (await talk.click_id(custom_id)).private
    assert await talk.game() is None and not threads(talk)
