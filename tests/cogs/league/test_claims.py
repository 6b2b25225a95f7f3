"""A league's result is a claim until it stands, whether it was reported or entered at the table."""

import json

import pytest
from sqlalchemy import update

from bot.store.tables import LEAGUES

WAITING = "is waiting for you"


@pytest.fixture
async def thread(talk, league):
    """ben against carl, with the conversation in their thread."""
    await league.begin("ben", "carl", options="rounds:2")
    await league.publish("mission:4")
    ((*_names, thread),) = await league.tables()
    await talk(f"in {thread}", "as ben")
    return thread


async def status(league):
    return (await league.results())[0][2]


async def test_an_unanswered_report_is_chased_and_then_stands(talk, league, thread):
    said = await talk("/league report points:5-2")
    assert {"Confirm", "Dispute", "Drop the claim"} <= {*said.buttons} and "With no answer it stands on" in said.text
    said = await talk("wait 49h")
    assert said.pings == ["carl"] and "Confirm" in said.buttons and WAITING not in said.text
    await talk("restart", "wait 118h")
    assert await league.points() == {"ben": 0, "carl": 0}
    said = await talk("wait 2h")
    assert "so it stands" in said.text and "Round 1 is complete" in said.text
    assert await league.points() == {"ben": 5, "carl": 2} and await status(league) == "unanswered"
    assert not await talk("wait 30d")


async def test_a_report_waits_for_an_opponent_who_is_away_and_an_organiser_hears_of_it(talk, league, thread):
    await talk("as carl", "/game away days:10", "as ben", "/league report points:5-2")
    assert not await talk("wait 6d")
    said = await talk("wait 25h")
    assert "has not answered" in said.text and "organiser" in said.pings
    await talk("wait 9d")
    assert await status(league) == "reported"
    await talk("wait 1d")
    assert await status(league) == "unanswered"


@pytest.mark.parametrize(
    "lines",
    [
        ["/league report points:5-2", "wait 1h", "as carl", "/roll dice expression:d6"],
        [
            "/league report points:6-1",
            "as carl",
            "click Dispute",
            "as ben",
            "click Drop the claim",
            "/league report points:5-2",
        ],
        ["/game concede", "click Concede", "/league report points:5-2"],
    ],
    ids=["played on", "disputed before", "against a result"],
)
async def test_silence_does_not_make_a_doubtful_report_stand(talk, league, thread, lines):
    said = await talk(*lines, "wait 8d")
    assert "has not answered" in said.text and "organiser" in said.pings
    await talk("wait 30d")
    assert (await league.points())["ben"] <= 1
    await talk("as organiser", "click Confirm")
    assert await league.points() == {"ben": 5, "carl": 2}


async def test_its_reporter_withdraws_a_report_and_the_table_waits_again(talk, league, thread):
    await talk("/league report points:5-2")
    confirm = talk.button_id((await talk("as carl", "/league tables")).last, "Confirm")
    for other in ("carl", "dora"):
        assert "Only its claimant" in (await talk(f"as {other}", "click Drop the claim")).text
    said = await talk("as ben", "click Drop the claim")
    assert "withdraws their claim" in said.text and said.pings == ["carl"] and await status(league) == "open"
    await talk("as carl")
    assert "answered or replaced" in (await talk.click_id(confirm)).text
    assert WAITING in (await talk("wait 8d")).text and await status(league) == "open"


async def test_a_second_report_keeps_a_dispute_and_the_others_claim(talk, league, thread):
    await talk("/league report points:5-2", "as carl", "/league report points:6-1", "/league report points:4-3")
    assert await status(league) == "disputed"
    await talk("click Drop the claim", "wait 30d")
    assert await status(league) == "disputed"
    await talk("/league report points:2-5")
    assert await league.points() == {"ben": 5, "carl": 2}


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["/game concede", "click Concede"], {"ben": 6, "carl": 1}),
        (["/league report outcome:lost"], {"ben": 5, "carl": 2}),
        (["as ben", "/league report outcome:lost"], {"ben": 1, "carl": 6}),
        (["as organiser", "/game result winner:carl points:4-3"], {"ben": 3, "carl": 4}),
    ],
)
async def test_a_result_that_stands_ends_a_dispute(talk, league, thread, lines, points):
    await talk("/league report points:5-2", "as carl", "click Dispute", *lines)
    assert await league.points() == points and "disputed" not in (await talk("/league tables")).text


@pytest.mark.parametrize(
    ("lines", "state", "exported"),
    [
        (["/league report points:5-2"], "to be confirmed by carl", "reported"),
        (["/league report points:5-2", "as carl", "click Dispute"], "result disputed", "disputed"),
        (["/game result winner:ben points:5-2"], "to be confirmed by carl", "reported"),
        (["/game result winner:ben points:5-2", "as carl", "click Dispute"], "result disputed", "disputed"),
        (
            ["/game concede", "click Concede", "/league report points:5-2", "as carl", "click Dispute"],
            "result disputed. For now the league counts",
            "played (disputed)",
        ),
    ],
)
async def test_an_open_claim_is_named_wherever_it_matters(talk, league, thread, lines, state, exported):
    await talk(*lines)
    assert state in str(league.posted("Standings")[0].embeds)
    assert (await league.points())["ben"] <= 1 and await status(league) == exported
    assert [row["player"] for row in await league.sheet("rulings")] == ["ben"]
    await talk("in table-1", "as organiser")
    for line in ("/league standings", "/league export", "/league round mission:4", "click Publish", "/league end"):
        said = await talk(line)
        assert "Not settled yet\nRound 1 · Table 1" in said.text and state in said.text, line
    assert "Left unsettled\nRound 1 · Table 1" in (await talk("click End the league")).text


async def test_the_league_does_not_end_over_a_claim_that_its_question_did_not_name(talk, league, thread):
    await talk("as organiser", "/league end", "as ben", "/league report points:5-2", "as organiser")
    assert "Not settled yet" in (await talk("click End the league")).text
    assert not (await league.stored()).season.ended_at


CLAIM, AGREES, DIFFERS = "/game result winner:ben points:5-2", "/league report points:2-5", "/league report points:4-3"


@pytest.mark.parametrize("order", [1, -1], ids=["claim first", "report first"])
async def test_a_report_and_a_claim_at_the_table_that_agree_stand(talk, league, thread, order):
    for player, line in [("ben", CLAIM), ("carl", AGREES)][::order]:
        await talk(f"as {player}", line)
    assert await league.points() == {"ben": 5, "carl": 2} and (await talk.game()).claim is None


@pytest.mark.parametrize("order", [1, -1], ids=["claim first", "report first"])
async def test_a_report_and_a_claim_at_the_table_that_differ_are_a_dispute(talk, league, thread, order):
    for player, line in [("ben", CLAIM), ("carl", DIFFERS)][::order]:
        said = await talk(f"as {player}", line)
    assert said.pings.count("organiser") == 1
    await talk("wait 30d")
    assert await status(league) == "disputed" and not (await talk.game()).result
    await talk("as organiser", "/league result points:3-3")
    assert await status(league) == "ruled" and (await talk.game()).claim is None


@pytest.mark.parametrize("claim", [CLAIM, "/league report points:5-2"])
async def test_a_dispute_at_the_organisers_own_table_calls_someone_else(talk, league, claim):
    await talk("as ana", "/league new name:Winter", "/league join", "/league add player:ben")
    await talk("/league round mission:4", "click Publish")
    said = await talk(f"in {(await league.tables())[0][2]}", "as ben", claim, "as ana", "click Dispute")
    assert talk.club.bot.get_guild(talk.club.guild.id).owner_id in {
        each for seen in said for each in seen.source.mention_user_ids
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["/league report points:5-2", "as carl", "click Confirm"],
        ["as organiser", "/league forfeit player:ben"],
        [CLAIM, "as organiser", "/league result points:4-3"],
        ["as organiser", "/league end", "click End the league"],
    ],
)
async def test_a_settled_table_reminds_nobody(talk, league, thread, lines):
    await talk(*lines)
    assert not await talk("restart", "wait 30d")
    assert "No game is waiting" in (await talk("as carl", "/game mine")).text


async def test_a_table_reminds_again_once_its_ruling_is_withdrawn(talk, league, thread):
    await talk("as organiser", "/league forfeit player:ben", "wait 3d", "click Withdraw the ruling")
    assert sorted((await talk("wait 49h")).pings) == ["ben", "carl"]


async def test_a_forfeit_asks_before_it_replaces_a_result_and_replaces_no_other(talk, league, thread):
    await talk("/league report points:5-2", "as carl", "click Confirm", "as organiser")
    asked = await talk("/league forfeit player:ben reason:Late")
    assert asked.private and await league.points() == {"ben": 5, "carl": 2}
    await talk("/league result points:3-3")
    assert "has a result already" in (await talk.click(asked.last, "Replace it")).text
    assert "Late" in (await talk("/league forfeit player:ben reason:Late", "click Replace it")).text
    assert await league.points() == {"ben": 0, "carl": 4}


async def test_impossible_points_are_refused(talk, league, thread):
    for options in ("52-2", "7-0", "6-2", "4-4", "3-3 outcome:won", "5-2 outcome:nobody"):
        said = await talk(f"/league report points:{options}")
        assert said.private and ("No mission ends so" in said.text or "from 0 to 9" in said.text), options
    assert "from 0 to 9" in (await talk("as organiser", "/league result points:52-2")).text
    assert await status(league) == "open"
    await talk("/league result points:7-0", "click Withdraw the ruling", "/league settings bye-points:10")
    assert "Result to confirm" in (await talk("as ben", "/league report points:15-5")).text


async def test_a_refused_ruling_keeps_its_reason(talk, league, thread):
    await talk("as organiser", "/league result", 'fill points=52-2 reason="Illegal list"', "click Correct it")
    assert "Illegal list" in (await talk("fill points=5-2")).text


async def test_a_missions_score_from_its_winner_counts_only_once_confirmed(talk, league, thread):
    await talk("click Go on without a list", "as carl", "click Go on without a list", "pick i0", "as ben", "pick t0")
    await talk("/mission score winner:attacker points:6-1")
    assert await league.points() == {"ben": 0, "carl": 0} and await status(league) == "reported"
    await talk("as carl", "/league report points:1-6")
    assert await league.points() == {"ben": 6, "carl": 1}


@pytest.mark.parametrize(
    ("answer", "points"),
    [(["as carl", "click Confirm"], 3), (["wait 8d"], 3), (["as carl", "click Dispute", "wait 8d"], 0)],
)
async def test_a_rout_marked_by_hand_is_only_its_winners_report(talk, league, answer, points):
    await league.begin(options="game:skirmish")
    await talk("as ben", '/league list text:"name,tv\\nHans,4"', "as carl", '/league list text:"name,tv\\nJoe,3"')
    await league.publish("")
    await talk(f"in {(await league.tables())[0][2]}", "as ben", "/squad set unit:Joe state:out")
    await talk("/game undo", "as carl", "click Allow undo")
    assert await status(league) == "open"
    said = await talk("as ben", "/squad set unit:Joe state:out")
    assert "Result to confirm" in said.text and await league.points() == {"ben": 0, "carl": 0}
    await talk(*answer)
    assert await league.points() == {"ben": points, "carl": 0}


@pytest.mark.parametrize("disputed", [False, True])
async def test_a_report_from_before_an_upgrade_is_chased_and_stands_unless_disputed(
    talk, league, thread, monkeypatch, disputed
):
    await talk("/league report points:5-2", *["as carl", "click Dispute"] * disputed)
    row = (await league.stored()).row()
    season = json.loads(row["state"])
    match = season["rounds"][0]["matches"][0]
    del match["report"]["at"], match["contested"]
    async with talk.club.bot.store.database.engine.begin() as connection:
        await connection.execute(update(LEAGUES).values(state=json.dumps(season)))
        for statement in (
            "ALTER TABLE game DROP COLUMN claim",
            "DELETE FROM timer WHERE kind LIKE 'league-%'",
            "UPDATE alembic_version SET version_num = '0007'",
        ):
            await connection.exec_driver_sql(statement)
    await talk("wait 30d")
    with monkeypatch.context() as patch:
        patch.setattr("time.time", talk.now.timestamp)
        await talk("restart")
    said = await talk("wait 49h")
    assert ("Confirm" in said.buttons and said.pings == ["carl"]) != disputed
    await talk("wait 118h")
    assert await status(league) == ("disputed" if disputed else "reported")
    await talk("wait 2h")
    assert await status(league) == ("disputed" if disputed else "unanswered")


async def test_a_table_takes_only_the_points_that_a_report_or_a_ruling_could_give(talk, league, thread):
    for winner in ("ben", "carl"):
        said = await talk(f"/game result winner:{winner} points:9-0")
        assert said.private and "No mission ends so" in said.text and not (await talk.game()).claim
    await talk("/game result winner:ben points:5-2", "as carl", "click Confirm")
    assert await league.points() == {"ben": 5, "carl": 2}
    await talk("as organiser", "/game result winner:ben points:7-0")
    assert await league.points() == {"ben": 7, "carl": 0}


async def test_a_skirmish_at_a_leagues_table_gives_nobody_fifty_points(talk, league):
    await league.begin("ben", "carl", options="game:skirmish")
    await league.publish("")
    ((*_names, thread),) = await league.tables()
    for user in ("ben", "organiser"):
        said = await talk(f"in {thread}", f"as {user}", "/game result winner:ben points:52-2")
        assert said.private and "from 0 to 9" in said.text
    assert await status(league) == "open"
