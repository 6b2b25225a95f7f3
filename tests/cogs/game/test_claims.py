"""A result is a claim until it stands. Ana is an organiser."""

import pytest

from bot.cli import verify
from tests.duel import exported

BEGIN = ("as ben", "/game new opponent:carl scenario:patrol", "as carl", "/roll morale tv:4", "wait 1m", "as ben")
CLAIM = "/game result winner:ben points:6-1"


async def results(talk):
    stored = await talk.club.bot.store.results.of_user(talk.club.member("ben").id)
    return [[(seat.outcome, seat.points) for seat in each.result.seats] for each in stored]


async def test_a_claim_counts_nowhere_is_chased_and_stands_after_a_week(talk, tmp_path):
    await talk(*BEGIN)
    said = await talk(CLAIM)
    assert said.pings == ["carl"] and {"Confirm", "Dispute"} <= set(said.buttons)
    reminder = await talk("wait 49h")
    assert reminder.pings == ["carl"] and "Confirm" in reminder.buttons
    await talk("restart", "wait 118h")
    assert await results(talk) == []
    said = await talk("wait 2h")
    assert "no answer in 7 days" in said.text and sorted(said.pings) == ["ben", "carl"]
    assert await results(talk) == [[("won", 6), ("lost", 1)]]
    assert "Agree to close it" in (await talk("/game end")).buttons
    await talk("wait 25h", "/game end")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED


async def test_the_week_counts_from_the_opponents_return_and_an_organiser_is_called_meanwhile(talk):
    await talk(*BEGIN, CLAIM, "as carl", "/game away days:10")
    assert "needs a ruling" in (await talk("wait 8d")).text
    await talk("wait 8d")
    assert await results(talk) == []
    await talk("wait 25h")
    assert await results(talk) == [[("won", 6), ("lost", 1)]]


async def test_it_never_stands_by_itself_against_an_opponent_who_plays_on(talk):
    await talk(*BEGIN, CLAIM, "wait 1h", "as carl", "/roll morale tv:4")
    assert "@carl has not answered" in (await talk("wait 8d")).text
    await talk("wait 30d")
    assert await results(talk) == [] and (await talk.game()).claim


async def test_nor_against_a_result_that_stands(talk):
    await talk(*BEGIN, "/game concede", "click Concede", CLAIM)
    assert "needs a ruling" in (await talk("wait 8d")).text
    assert await results(talk) == [[("lost", None), ("won", None)]]
    assert "Only @ben and @carl" in (await talk("as guest", "/game new")).text


async def test_a_dispute_calls_someone_who_can_rule_and_outlasts_a_second_claim(talk):
    await talk(*BEGIN, CLAIM)
    assert "Only the opponent" in (await talk("click Dispute")).text
    assert "You can dispute it" in (await talk("as carl", "click Drop the claim")).text
    said = await talk("click Dispute")
    assert "@carl disputes" in said.text and len(said.pings) == 2 and "ben" in said.pings
    assert "A disputed result" in (await talk("as ben", "/game result winner:ben points:5-2")).text
    await talk("wait 30d")
    assert await results(talk) == []
    assert "Agree to end it" in (await talk("as carl", "/game end", "click End the game")).buttons
    await talk("as ana", "/game status", "click Confirm")
    assert await results(talk) == [[("won", 5), ("lost", 2)]] and (await talk.game()).claim is None


async def test_a_claim_against_the_opponents_is_a_dispute(talk):
    said = await talk(*BEGIN, CLAIM, "as carl", "/game result winner:carl points:6-1")
    assert "needs a ruling" in said.last.text and (await talk.game()).claim.disputed


@pytest.mark.parametrize("who", ["ben", "ana"])
async def test_its_claimant_or_an_organiser_drops_it(talk, who):
    await talk(*BEGIN, CLAIM, f"as {who}", "click Drop the claim", "wait 8d")
    assert await results(talk) == [] and (await talk.game()).claim is None


async def test_the_opponents_play_leaves_it_and_its_claimants_ends_it(talk):
    await talk("as ben", "/game new opponent:carl", CLAIM, "as carl", "/squad add name:Hans tv:3", "/game end")
    assert (await talk.game()).claim
    await talk("as ben", "/squad add name:Cole tv:3")
    assert (await talk.game()).claim is None


async def test_a_loser_is_taken_at_their_word_but_not_for_the_points(talk):
    await talk(*BEGIN, "/game result winner:carl points:4-3")
    assert await results(talk) == []
    await talk("/game result winner:carl")
    assert await results(talk) == [[("lost", None), ("won", None)]] and (await talk.game()).claim is None


async def test_a_finished_game_stays_open_while_a_player_is_away(talk):
    await talk(*BEGIN, "as carl", "/game away days:5", "as ana", "/game result winner:ben", "wait 5d", "as guest")
    assert "Only @ben and @carl" in (await talk("/game new")).text
    assert "Game closed" in (await talk("wait 25h", "/game new")).text
