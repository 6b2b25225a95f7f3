import json

import pytest

from bot.play.erasure import erase_server
from bot.play.game import Actor
from bot.store.tables import LEAGUE_LISTS, LEAGUE_THREADS, LEAGUES
from tests.databases import every_row

OPEN, CLAIMED = [("", "", "open")], [("", "", "reported")]


@pytest.fixture
async def table(talk, league):
    """The two players of the only table, in their order, with the conversation in its thread."""
    await league.begin("ben", "carl", options="rounds:2")
    await league.publish("mission:4 deadline:in 7 days")
    ((first, second, thread),) = await league.tables()
    await talk(f"in {thread}")
    return first, second


async def test_a_tables_result_arrives_and_its_undo_withdraws_it(talk, league, table):
    first, second = table
    said = await talk(f"as {first}", "/game concede", "click Concede")
    assert f"The league counts {first} 1–6 **{second}**" in said.text and "organiser" in said.pings
    assert await league.results() == [("1", "6", "played")]
    assert f"**{second}** · 1 win · 6 VP" in league.posted("Standings")[0].embeds[0]["description"]
    said = await talk("/game undo", f"as {second}", "click Allow undo")
    assert "has no result now" in said.text and await league.results() == OPEN
    (standings,) = league.posted("Standings")
    assert "1 win" not in standings.embeds[0]["description"]


async def test_an_imported_copy_never_counts(talk, league, table, tmp_path):
    first, _second = table
    files = (await talk(f"as {first}", "/game export")).files
    (tmp_path / "game.json").write_bytes(next(data for name, data in files.items() if name.endswith(".json")))
    await talk("in table-2", f"/game import file:{tmp_path}/game.json", "/game concede", "click Concede")
    assert (await talk.game()).result and await league.results() == OPEN


async def test_a_game_that_someone_else_took_over_does_not_count(talk, league, table):
    first, second = table
    await talk("as organiser", f"/mission replace player:{first} substitute:dora", f"as {second}")
    said = await talk("/game concede", "click Concede")
    assert "does not count by itself" in said.text and "Report a result" in said.buttons
    assert await league.results() == OPEN and "no result that counts" in (await talk("/league tables")).text


async def test_a_recorded_result_arrives_once_the_opponent_accepts_it(talk, league, table):
    first, second = table
    await talk(f"as {first}", f"/game result winner:{first} points:5-2")
    assert await league.results() == CLAIMED
    await talk(f"as {second}", "click Confirm")
    assert await league.results() == [("5", "2", "played")]
    await talk("as organiser", f"/game result winner:{second} points:4-3")
    assert await league.results() == [("3", "4", "played")]
    await talk("/game end")
    assert await league.results() == [("3", "4", "played")]


async def test_an_organiser_who_plays_cannot_record_their_own_win_at_the_table(talk, league):
    await league.begin("ana", "ben")
    await league.publish()
    await talk(f"in {(await league.tables())[0][2]}", "as ana", "/game result winner:ana points:6-1")
    assert await league.results() == CLAIMED


@pytest.mark.parametrize(
    ("answer", "tally"),
    [
        ("click Confirm", "attacker 1, defender 0"),
        ("/league report points:2-5 attacker:{second}", "attacker 0, defender 0, side not recorded 1"),
        ("/game concede|click Concede", "attacker 0, defender 0, side not recorded 1"),
    ],
)
async def test_who_attacked_counts_only_when_both_agree_or_the_table_settled_it(talk, league, table, answer, tally):
    first, second = table
    said = await talk(f"as {first}", "click Report a result", "fill points=5-2 attacker=0")
    assert f"{first} attacked." in said.text
    await talk(f"as {second}", *answer.format(second=second).split("|"))
    said = await talk("as organiser", "/league end", "click End the league")
    assert f"**No Retreat**: {tally}" in said.text.splitlines()


async def test_only_the_opponent_confirms_a_report_and_only_once(talk, league, table):
    first, second = table
    said = await talk(f"as {second}", "/league report points:5-2")
    confirm = talk.button_id(said.last, "Confirm")
    assert said.pings == [first] and await league.results() == [("", "", "reported")]
    for other in (second, "dora"):
        assert "to answer" in (await talk(f"as {other}", "click Confirm")).text
    await talk(f"as {first}", "click Confirm")
    assert await league.results() == [("2", "5", "confirmed")]
    assert "answered or replaced" in (await talk.click_id(confirm)).text


async def test_two_reports_agree_or_dispute(talk, league, table):
    first, second = table
    await talk(f"as {first}", "click Report a result", "fill points=3-2 winner=nobody")
    said = await talk(f"as {second}", "/league report points:4-3")
    assert "Result disputed" in said.text and sorted(said.pings) == sorted([first, "organiser"])
    await talk(f"as {first}", "/league report points:3 a 4 outcome:lost")
    assert await league.results() == [("3", "4", "confirmed")]


@pytest.mark.parametrize(
    ("options", "said"),
    [("points:lots", "can't read"), ("points:2-5 outcome:won", "contradict"), ("round:2", "no round 2")],
)
async def test_a_bad_report_is_refused(talk, league, table, options, said):
    assert said in (await talk(f"as {table[0]}", f"/league report {options}")).text
    assert await league.results() == OPEN


async def test_a_ruling_outranks_the_players_until_it_is_withdrawn(talk, league, table):
    first, _second = table
    await talk(f"as {first}", "/game concede", "click Concede")
    said = await talk("as organiser", "/league result points:4-3 reason:Illegal list")
    assert "Illegal list" in said.text and not said.private and {*table} <= {*said.pings}
    assert "has ruled on this game" in (await talk(f"as {first}", "/league report points:6-1")).text
    assert await league.results() == [("4", "3", "ruled")]
    await talk("as organiser", "click Withdraw the ruling")
    assert await league.results() == [("1", "6", "played")]


@pytest.mark.parametrize("claim", ["result table:1 points:6-1", "forfeit player:ben"])
@pytest.mark.parametrize("judge", ["ben", "organiser"])
async def test_an_organiser_is_only_a_player_at_their_own_table(talk, league, claim, judge):
    await league.begin("ana", "ben")
    await league.publish()
    assert (await talk("as ana", f"/league {claim}")).pings == ["ben"]
    assert "to answer" in (await talk("click Confirm")).text
    assert await league.results() == [("", "", "reported")]
    await talk(f"as {judge}", "click Confirm")
    assert (await league.results())[0][0]


async def test_a_penalty_shows_and_its_target_cannot_lift_it(talk, league):
    await league.begin("ana", "ben")
    await league.publish()
    assert (await talk("/league penalty player:ana points:2 reason:Late list")).pings == ["ana"]
    said = await talk("/league standings")
    assert "**ana** · 0 wins · −2 VP" in said.text and "ana loses 2 VP" in said.text
    assert "another organiser" in (await talk("as ana", "click Lift the penalty")).text
    await talk("as organiser", "click Lift the penalty")
    assert {row["points"] for row in await league.sheet("standings")} == {"0"}


async def test_a_deadline_warns_and_then_offers_extend_and_forfeit(talk, league, table):
    first, second = table
    await talk("/settings reminders hours:0", f"as {first}", "/game away days:30", "in table-1", "as organiser")
    said = await talk("/league tables")
    assert f"setting up · waiting for {first} and {second}" in said.text and f"{first} is away until" in said.text
    said = await talk("wait 121h")
    assert "deadline is near" in said.text and {*said.pings} == {*table}
    said = await talk("restart", "wait 2d")
    assert "1 table is late" in said.text and said.pings == ["organiser"]
    again = talk.button_id((await talk("click Extend")).last, "3 days")
    assert {*(await talk("click 3 days")).pings} == {*table}
    assert "moved already" in (await talk.click_id(again)).text
    assert "is late" not in (await talk("wait 71h")).text
    assert "1 table is late" in (await talk("wait 2h")).text
    await talk("click Forfeit", f"click {first}")
    assert await league.results() == [("0", "4", "forfeit")]


async def test_a_deleted_standings_message_is_posted_again(talk, league, table):
    (old,) = league.posted("Standings")
    talk.club.env.backend.delete_message(old.channel_id, old.id)
    await talk("as organiser", "/league result points:5-2")
    (new,) = league.posted("Standings")
    assert "1 win · 5 VP" in new.embeds[0]["description"]


async def test_the_settings_reorder_the_standings(talk, league):
    await league.begin("ben", "carl", "dora")
    await league.publish()
    ((winner, loser, _thread),) = await league.tables()
    (bye,) = {"ben", "carl", "dora"} - {winner, loser}
    await talk("/league result table:1 points:4-3", "/league settings order:points bye-points:5 bye-wins:false")
    rows = [(row["player"], row["wins"], row["points"]) for row in await league.sheet("standings")]
    assert rows == [(bye, "0", "5"), (winner, "1", "4"), (loser, "0", "3")]
    assert "5 VP and no win" in (await talk("/league settings")).text


async def test_names_stay_text_in_cards_and_exports(talk, league):
    await league.begin("=cmd()", "**b**")
    await league.publish()
    assert r"\*\*b\*\*" in (await talk("/league standings")).text
    assert {row["player"] for row in await league.sheet("standings")} == {"'=cmd()", "**b**"}


async def test_erasure_leaves_the_standings_right_and_no_trace(talk, league, database):
    await league.begin("ben", "zelda")
    await talk("as zelda", "/league join club:Hyrule", "/league list text:Nine Shermans")
    await league.publish()
    await talk("/league penalty player:zelda points:1 reason:Zelda was late")
    await talk(f"in {(await league.tables())[0][2]}", "as ben", "/game concede", "click Concede")
    before = await league.sheet("standings")
    files = (await talk("as zelda", "/privacy", "click Export my data")).files
    (record,) = json.loads(files["sitrep-my-data.json"])["leagues"]
    assert record["entry"]["club"] == "Hyrule" and len(record["games"]) == len(record["penalties"]) == 1
    assert list(files.values()).count(b"Nine Shermans") == 2
    await talk("click Erase my data", "click Erase it for good", "as ben")
    assert await league.sheet("standings") == [before[0] | {"player": "Former player 2"}, before[1]]
    assert "zelda" not in str(league.posted("Standings")[0].embeds)
    stored = str(await every_row(database)).lower()
    assert not [each for each in ("zelda", "hyrule", "shermans", str(talk.club.member("zelda").id)) if each in stored]


async def test_a_servers_purge_takes_its_leagues(talk, league, table, database):
    await talk("as ben", "/league list text:Nine Shermans")
    names = [each.name for each in (LEAGUES, LEAGUE_THREADS, LEAGUE_LISTS)]
    before = await every_row(database)
    await erase_server(talk.club.bot.play, Actor(0, "", 0, talk.club.guild.id, 0, (await league.stored()).created_at))
    after = await every_row(database)
    assert all(before[name] and not after[name] for name in names)
