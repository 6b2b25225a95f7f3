"""Who may record or change a result, and what is asked when it does not fit. Ana attacks, and is an organiser."""

import pytest

from bot.games.missions.rules.table.prompt import Ask
from tests.cogs.missions.tables import start, table, to_battle


async def points(talk):
    score = (await table(talk)).score
    return score and score.points


async def test_a_broken_company_loses_and_the_card_names_the_winner_and_the_position(talk):
    await to_battle(talk, 4)
    said = await talk("as ben", "click Score", "click The defending company broke")
    assert "The company of @ben breaks" in said.last.text and "Our ruling" in said.last.text
    text = (await talk("pick None lost")).last.text
    for part in ("The attacker wins · 6–1", "@ana wins.", "Final position", "Turn 1 · Attacker", "In reserve: 4"):
        assert part in text
    assert "@ben entered the result" in text


@pytest.mark.parametrize("change", ["winner:attacker lost:0", "lost:2", "winner:defender points:6-2"])
async def test_the_loser_cannot_change_the_score_alone(talk, change):
    await to_battle(talk, 4)
    await talk("as ben", "/mission score winner:defender lost:0")
    said = await talk("as ana", f"/mission score {change}")
    assert said.pings == ["ben"] and "Now: The defender wins · 6–1 (@ben)" in said.text
    assert "your opponent must answer" in (await talk("click Accept the result")).text
    assert "Only @ana and @ben" in (await talk("as guest", "click Accept the result")).text
    assert await points(talk) == (1, 6)
    said = await talk("restart", "as ben", "click Accept the result")
    assert "@ana changed the result" in said.last.text and "@ben agreed" in said.last.text
    assert await points(talk) != (1, 6)


async def test_a_rejected_result_cannot_be_accepted_later(talk):
    await to_battle(talk, 4)
    said = await talk("as ben", "/mission score winner:defender", "as ana", "/mission score winner:attacker")
    accept = talk.button_id(said.last, "Accept the result")
    assert (await talk("as ben", "click Reject it")).pings == ["ana"]
    assert (await talk.click_id(accept)).private
    assert (await table(talk)).verdict.winner == "defender"


async def test_giving_the_opponent_more_needs_no_yes_and_is_announced(talk):
    await to_battle(talk, 4)
    said = await talk("as ben", "/mission score winner:defender lost:2", "as ana", "/mission score lost:0")
    assert "@ana changed the result" in said.text and "ben" in said.pings
    assert await points(talk) == (1, 6)


async def test_a_result_is_recorded_during_the_set_up(talk):
    await start(talk, 4, Ask.COUNT)
    await talk("as ana", "/mission score winner:attacker lost:0")
    assert await points(talk) is None
    said = await talk("as ben", "click Accept the result")
    assert "@ana wins." in said.last.text and "Ended during the set-up" in said.last.text
    assert [seat.points for seat in (await talk.game()).result.seats] == [6, 1]


@pytest.mark.parametrize("language", ["en", "es", "ca"])
async def test_a_result_before_there_is_an_attacker_asks_who_that_is(talk, language):
    await talk(f"/settings language language:{language}", "/mission setup mission:4 opponent:ben")
    said = await talk("/mission score")
    assert said.private and "@ben" in said.text
    said = await talk.click(said.last, said.buttons[1])
    await talk.click(said.last, said.buttons[0])
    await talk("restart", "pick 0")
    assert [seat.points for seat in (await talk.game()).result.seats] == [1, 6]
    assert "cannot read" not in (await talk("/game log all:true")).text


async def test_a_typed_landing_result_is_not_overruled_by_the_turn_counter(talk):
    await to_battle(talk, 17)
    said = await talk("/mission score objectives:both")
    assert said.private and "this is turn 1" in said.text and await points(talk) is None
    await talk("click Both objectives · 5–2")
    assert await points(talk) == (5, 2)
    await talk("/game undo", "as ben", "click Allow undo", "as ana", "click Score", "pick both")
    assert await points(talk) == (5, 2)


CONTRADICTIONS = {
    (17, "winner:attacker objectives:nothing"): ("No objective and no troops inland", (1, 6)),
    (17, "objectives:inland points:6-1"): ("No objective, but troops inland", (2, 5)),
    (4, "winner:defender lost:2 points:6-1"): ("The defender wins · platoons lost: 2", (3, 4)),
    (4, "winner:defender lost:1 platoons:9"): ("Platoons: 8", (2, 5)),
    (4, "winner:defender lost:2 platoons:10"): ("Platoons: 10", (2, 5)),
    (4, "winner:attacker lost:1"): ("9 or more platoons", (6, 1)),
    (4, "winner:attacker lost:2"): ("Fewer than 9 platoons", (4, 3)),
}


@pytest.mark.parametrize(("mission", "typed"), CONTRADICTIONS)
async def test_a_result_that_can_be_read_two_ways_is_asked_about(talk, mission, typed):
    label, expected = CONTRADICTIONS[mission, typed]
    await to_battle(talk, mission)
    said = await talk(f"/mission score {typed}")
    assert said.private and (await talk.game()).running
    await talk(f"click {label}")
    assert await points(talk) == expected


async def test_the_calculator_names_what_it_assumes_and_refuses_a_contradiction(talk):
    assert "fewer than 9 platoons" in (await talk("/mission score lost:1")).text
    assert "fewer than 9" not in (await talk("/mission score lost:1 platoons:7")).text
    said = await talk("/mission score winner:attacker objectives:nothing")
    assert said.private and "does not fit" in said.text
