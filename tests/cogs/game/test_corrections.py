"""The two doors into a refereed game, on the toy duel, where only raising the total favours. Ana is an organiser."""

import pytest

from bot.cli import verify
from tests.duel import everything_stored, exported

pytestmark = pytest.mark.usefixtures("with_toys")

BEGIN = ("as ben", "/duel new against:carl refereed:true")


async def total(talk):
    return (await talk.game()).state.total


async def test_a_game_that_is_not_refereed_is_changed_freely(talk):
    said = await talk("as ben", "/duel new against:carl", "/duel add total:5")
    assert await total(talk) == 5 and "orrection" not in said.last.text


@pytest.mark.parametrize("quietly", [False, True])
async def test_a_harmless_correction_is_named_and_pings_the_opponent(talk, quietly):
    await talk(*BEGIN)
    said = await talk(f"/duel add total:-2 quietly:{quietly}")
    assert "This is a correction by @ben" in said.text and said.pings == ["carl"] and await total(talk) == -2
    assert "Correction: duel.add -2" in (await talk("/game log")).text


async def test_one_that_could_favour_waits_for_the_opponents_yes(talk, tmp_path):
    await talk(*BEGIN)
    said = await talk("/duel add total:5")
    assert "duel.add 5" in said.text and said.pings == ["carl"] and await total(talk) == 0
    yes = talk.button_id(said.last, "Allow it")
    assert "opponent must answer" in (await talk.click_id(yes)).text
    assert "Only @ben and @carl" in (await talk("as guest", "click Allow it")).text
    assert "duel.add 5" in (await talk("restart", "as carl", "/game status")).text
    said = await talk("click Allow it")
    assert "@carl allowed a correction by @ben" in said.text and said.pings == ["ben"] and await total(talk) == 5
    assert "out of date" in (await talk.click_id(yes)).text and await total(talk) == 5
    assert (await talk.events())[-1].user_name == "ben"
    assert "Allow undo" in (await talk("as ben", "/game undo")).buttons
    await talk("as ana", "/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED


async def test_it_lapses_when_the_game_changes_and_a_no_drops_it(talk):
    yes = talk.button_id((await talk(*BEGIN, "/duel add total:5")).last, "Allow it")
    talk.rig(3)
    await talk("/duel lunge", "as carl")
    assert "out of date" in (await talk.click_id(yes)).text
    await talk("/duel add total:9", "as ben", "click Refuse it")
    assert await total(talk) == 3 and (await talk.game()).request is None


async def test_dice_never_wait_for_a_yes(talk):
    await talk(*BEGIN)
    said = await talk("/duel add")
    assert said.private and "not a move" in said.text and await total(talk) == 0


async def test_an_organiser_corrects_alone_only_where_she_does_not_play(talk):
    await talk(*BEGIN, "as ana")
    assert sorted((await talk("/duel add total:5")).pings) == ["ben", "carl"] and await total(talk) == 5
    await talk("in table-2", "/duel new against:ben refereed:true", "/duel add total:5")
    assert await total(talk) == 0


@pytest.mark.parametrize("answer", ["", "click Allow it"])
async def test_erasure_takes_its_authors_words(talk, answer):
    await talk(*BEGIN, "/duel add total:5 note:Call-555", "as carl", answer, "as ben")
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    stored = await everything_stored(talk)
    assert "Call-555" not in stored and str(talk.actor.id) not in stored


async def test_a_move_against_the_rules_is_warned_of_and_can_be_made_once_in_public(talk):
    said = await talk(*BEGIN, "/duel trip")
    assert said.last.private and "Tripping is unsporting." in said.last.text and await total(talk) == 0
    anyway = talk.button_id(said.last, "Do it anyway")
    await talk("as carl")
    assert "someone else's" in (await talk.click_id(anyway)).text
    await talk("restart", "as ben")
    talk.rig(4)
    said = await talk.click_id(anyway)
    assert not said.private and said.pings == ["carl"] and await total(talk) == 4
    assert "@ben went ahead despite this warning:" in said.text and "Tripping is unsporting." in said.text
    assert "already answered" in (await talk.click_id(anyway)).text and await total(talk) == 4
    assert "Done despite a warning." in (await talk("/game log")).text
