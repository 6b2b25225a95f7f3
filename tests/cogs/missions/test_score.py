"""Who may record or change a result, and what is asked when it does not fit. Ana attacks, and is an organiser."""

import pytest

from bot.games.missions.rules.steps import BROKEN_COMPANY_RULING
from bot.games.missions.rules.table.prompt import Ask
from tests.cogs.missions.tables import confirmed, start, table, to_battle
from tests.cogs.missions.test_map_missions import set_up

pytestmark = pytest.mark.usefixtures("undrawn")


async def points(talk):
    score = (await table(talk)).score
    return score and score.points


async def test_a_broken_company_loses_and_the_card_names_the_winner_and_the_position(talk):
    await to_battle(talk, 4)
    said = await talk("as ben", "click Score", "click The defending company broke")
    assert said.private and (await table(talk)).verdict is None
    text = (await talk("click None lost")).last.text
    assert "The company of @ben breaks" in text and str(BROKEN_COMPANY_RULING) in text
    for part in ("The attacker wins · 6–1", "@ana wins.", "Final position", "Turn 1 · Attacker", "In reserve: 4"):
        assert part in text
    assert "@ben entered the result" in text


@pytest.mark.parametrize("change", ["winner:attacker lost:0", "lost:2", "winner:defender points:6-2"])
async def test_the_loser_cannot_change_the_score_alone(talk, change):
    await to_battle(talk, 4)
    await talk("as ana", "/mission score winner:defender lost:0")
    said = await talk(f"/mission score {change}")
    assert said.pings == ["ben"] and "Now: The defender wins · 6–1 (@ben)" in said.text
    assert "your opponent must answer" in (await talk("click Confirm")).text
    assert "Only @ana and @ben" in (await talk("as guest", "click Confirm")).text
    assert await points(talk) == (1, 6)
    said = await talk("restart", "as ben", "click Confirm")
    assert "@ana changed the result" in said.last.text and "@ben agreed" in said.last.text
    assert await points(talk) != (1, 6)


async def test_giving_the_opponent_more_needs_no_yes_and_is_announced(talk):
    await to_battle(talk, 4)
    await talk("as ben", "/mission score winner:defender lost:2", "as ana", "click Confirm")
    said = await talk("/mission score lost:0")
    assert "@ana changed the result" in said.text and "ben" in said.pings
    assert await points(talk) == (1, 6)


@pytest.mark.parametrize(
    "lines",
    [
        ["/mission score winner:attacker points:9-0"],
        ["click The attacker wins", "click None lost"],
        ["click Score", "click The defending company broke", "click Three or more lost"],
        ["/mission score winner:defender lost:2"],
        ["/mission score winner:defender points:1-0"],
        ["/mission score winner:defender points:9-8"],
        ["/mission score points:3-3"],
    ],
    ids=str,
)
async def test_a_result_that_its_sender_could_gain_by_is_a_claim(talk, lines):
    await to_battle(talk, 4)
    before = await table(talk)
    said = await talk("as ana", *lines)
    assert said.pings == ["ben"] and {"Confirm", "Dispute"} <= set(said.buttons)
    assert await table(talk) == before and (await talk.game()).result is None
    await talk("restart", "as ben", "click Confirm")
    assert await points(talk) and (await talk.game()).claim is None


async def test_a_draw_asks_its_claimant_for_both_losses_and_waits_once(talk):
    await to_battle(talk, 2)
    said = await talk("as ben", "click Score", "click Nobody wins")
    assert said.private and "**Attacker**" in said.text
    assert "**Defender**" in (await talk("click Three or more lost")).text
    assert "Nobody wins · 2–3" in (await talk("click One lost")).last.text
    await talk("as ana", "click Confirm")
    assert await points(talk) == (2, 3)


async def named_battle(talk, mission=1):
    """Ana has the first turn, and each force is three platoons."""
    await to_battle(talk, mission, 6, 1)
    await talk("as ana", '/mission force text:"Able: 1; Baker: 1; Charlie: 1"')
    await talk("as ben", '/mission force text:"Rot: 1; Blau: 1; Gelb: 1"', "/mission status")


@pytest.mark.parametrize(("lost", "expected"), [((), (6, 1)), (("Able",), (5, 2)), (("Able", "Baker"), (4, 3))])
async def test_losses_that_the_table_counted_are_not_asked(talk, lost, expected):
    await named_battle(talk)
    await talk("as ana", *(f"/mission losses platoon:{name}" for name in lost), "/mission turn")
    await talk("as ben", "click Score", "click The attacker wins")
    assert await points(talk) == expected


@pytest.mark.parametrize("who", ["ben", "ana"])
async def test_another_count_is_a_claim_that_shows_the_tables(talk, who):
    await named_battle(talk)
    said = await talk(f"as {who}", "/mission score winner:attacker lost:3")
    assert "The attacker wins · 4–3" in said.text and "My count: Attacker · platoons lost: 0" in said.text
    assert await points(talk) is None


async def test_losses_that_the_winner_has_yet_to_see_do_not_lower_their_score_unasked(talk):
    await named_battle(talk)
    await talk("as ana", "/mission turn", "as ben")
    talk.rig(6, 1)
    await talk("/mission shoot shots:1 hit:4 save:3 target:Able")
    said = await talk("/mission score winner:attacker")
    assert "The attacker wins · 5–2" in said.text and "Dispute" in said.buttons and await points(talk) is None


@pytest.mark.parametrize(("lost", "expected"), [(2, (4, 3)), (0, (6, 1))])
async def test_entering_what_the_opponent_claims_or_more_agrees_with_them(talk, lost, expected):
    await to_battle(talk, 4)
    await talk(
        "as ana",
        "/mission score winner:attacker lost:3",
        "as ben",
        f"/mission score winner:attacker lost:{lost} platoons:8",
    )
    assert await points(talk) == expected and (await talk.game()).claim is None


async def test_the_loser_cannot_answer_a_claim_with_a_smaller_loss_that_stands(talk):
    await named_battle(talk)
    await talk("as ana", "/mission losses platoon:Able", "/mission turn", "/mission score winner:attacker lost:0")
    await talk("as ben", "/mission score winner:attacker")
    assert await points(talk) is None and (await talk.game()).claim.disputed


async def test_a_landings_loser_takes_only_the_worst_row_on_their_own_word(talk):
    await to_battle(talk, 17)
    said = await talk("as ana", "/mission score objectives:attackers")
    assert "Dispute" in said.buttons and await points(talk) is None
    await talk("/mission score objectives:nothing")
    assert await points(talk) == (1, 6)


async def test_a_claim_shows_the_turn_and_the_objectives_on_the_map(talk):
    await set_up(talk, 17)
    text = (await talk("as ana", "click The attacker wins")).last.text
    assert "The attacker wins · 6–1" in text and "Turn 1 · Attacker" in text
    assert text.count("🚩") == 1 and "objectives 1 and 2" in text and "The attacker holds" not in text
    assert "The map did not show that win" in text
    assert await points(talk) is None


async def test_a_claim_says_when_no_end_condition_gives_it_and_stands_after_a_week(talk):
    await to_battle(talk, 4)
    said = await talk("as ben", "/mission score winner:defender lost:0")
    assert "None of the mission's end conditions" in said.text
    said = await talk("as ana", "/mission turn", "/game status")
    assert "Turn 1 · Defender" in said.text and "Dispute" in said.buttons
    await talk("as ben", "wait 1m", "click Drop the claim", "/mission score winner:defender lost:0", "wait 8d")
    assert await points(talk) == (1, 6)


async def test_a_claim_keeps_its_winner_when_the_attacker_is_found_afterwards(talk):
    await start(talk, 1, Ask.DIE)
    await talk("as ana", "/mission score winner:attacker lost:0", "click Force A attacks", "as ben", "/mission status")
    talk.rig(1, 6)
    await talk("click Roll for attacker", "/game status", "click Confirm")
    assert [seat.points for seat in (await talk.game()).result.seats] == [6, 1]


async def test_a_result_gives_away_nothing_of_a_secret_force(talk):
    await talk(
        "/mission setup mission:4 opponent:ben", "as ben", '/mission force text:"Tigers: 1 tank; Panthers: 1 tank"'
    )
    said = await talk("as ana", "/mission score winner:defender lost:1 platoons:5", "click Force A attacks")
    assert "Dispute" in said.buttons and "counted" not in said.text and "My count" not in said.text
    await talk("/game concede", "click Concede")
    assert "Tigers" not in (await talk("/mission force")).text


async def test_a_result_is_recorded_during_the_set_up(talk):
    await start(talk, 4, Ask.COUNT)
    await talk("as ana", "/mission score winner:attacker lost:0")
    assert await points(talk) is None
    said = await talk("as ben", "click Confirm")
    assert "@ana wins." in said.last.text and "Ended during the set-up" in said.last.text
    assert [seat.points for seat in (await talk.game()).result.seats] == [6, 1]


@pytest.mark.parametrize("language", ["en", "es", "ca"])
async def test_a_result_before_there_is_an_attacker_asks_who_that_is(talk, language):
    await talk(f"/settings language language:{language}", "/mission setup mission:4 opponent:ben")
    said = await talk("/mission score")
    assert said.private and "@ben" in said.text
    said = await talk.click(said.last, said.buttons[1])
    said = await talk.click(said.last, said.buttons[0])
    await talk("restart", f"click {said.buttons[0]}")
    assert [seat.points for seat in (await talk.game()).result.seats] == [1, 6]
    assert "cannot read" not in (await talk("/game log all:true")).text


async def test_a_typed_landing_result_is_not_overruled_by_the_turn_counter(talk):
    await to_battle(talk, 17)
    said = await talk("as ana", "/mission score objectives:both")
    assert said.private and "this is turn 1" in said.text and await points(talk) is None
    await talk("click Both objectives · 5–2", "as ben", "click Confirm", "as ana")
    assert await points(talk) == (5, 2)
    await talk(
        "/game undo", "as ben", "click Allow undo", "as ana", "click Score", "pick both", "as ben", "click Confirm"
    )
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
    await confirmed(talk, f"click {label}")
    assert await points(talk) == expected


async def test_the_calculator_names_what_it_assumes_and_refuses_a_contradiction(talk):
    assert "fewer than 9 platoons" in (await talk("/mission score lost:1")).text
    assert "fewer than 9" not in (await talk("/mission score lost:1 platoons:7")).text
    said = await talk("/mission score winner:attacker objectives:nothing")
    assert said.private and "does not fit" in said.text


@pytest.mark.parametrize("claim", ["/mission score winner:attacker lost:0", "/game result winner:ana points:6-1"])
@pytest.mark.parametrize("decided", [False, True])
async def test_a_result_that_waited_for_a_yes_before_an_upgrade_stands_or_goes_to_an_organiser(talk, claim, decided):
    await to_battle(talk, 4)
    await talk("wait 1m", "as ana", *["/mission score winner:defender lost:0"] * decided, claim)
    async with talk.club.bot.store.database.engine.begin() as connection:
        for statement in (
            "UPDATE game SET request = claim",
            "ALTER TABLE game DROP COLUMN claim",
            "DELETE FROM timer WHERE kind = 'claim-due'",
            "UPDATE alembic_version SET version_num = '0007'",
        ):
            await connection.exec_driver_sql(statement)
    await talk("restart", "wait 167h")
    assert (await talk.game()).claim and await points(talk) == ((1, 6) if decided else None)
    said = await talk("wait 2h")
    assert ("needs a ruling" in said.text, await points(talk)) == (decided, (1, 6) if decided else (6, 1))


async def test_nobody_closes_a_table_on_a_claim_whose_loser_is_away(talk):
    await to_battle(talk, 4)
    await talk("as ben", "/game away days:10", "as ana", "/mission score points:6-1", "wait 25h")
    assert "Only @ana and @ben" in (await talk("as guest", "/game new")).text
    await talk("wait 8d")
    assert (await talk.game()).running and await points(talk) is None
