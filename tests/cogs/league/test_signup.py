import pytest

from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.league.play import leagues
from bot.league.rules import entries


async def test_the_sign_up_post_enters_players_and_stays_current(talk, league):
    said = await talk("/league new name:Winter rounds:3 points:1500")
    assert {"Join", "Hand in list", "Pair round 1"} <= set(said.buttons)
    await talk("as ben", "click Join", "click Join", "click Name my club", "fill club=Reus")
    await talk("as carl", "click Hand in list", "fill text=Three Tigers")
    (post,) = league.posted("Winter")
    assert "**2 players**\nben, carl 🔒" in post.embeds[0]["description"]
    said = await talk("as ana", "/league players")
    assert "1 list is missing" in said.text and "❌ ben · Reus" in said.text


async def test_only_an_organiser_runs_a_league(talk, league):
    assert "That is for organisers" in (await talk("as ben", "/league new name:Mine")).text
    assert "There is no league here" in (await talk("/league join")).text
    await league.begin("ben", "carl")
    await league.publish()
    await talk("as ben")
    for line in (
        *("round mission:4", "add player:dora", "drop player:carl", "result table:1 points:6-1", "end"),
        *("forfeit player:carl", "penalty player:carl points:1", "settings rounds:9", "swap player:ben with:carl"),
    ):
        said = await talk(f"/league {line}")
        assert said.private and "That is for organisers" in said.text, line
    assert "Use the command in" in (await talk("in table-2", "/league standings")).text
    assert "needs a channel of a server" in (await talk("in dm", "/league new name:Mine")).text


async def test_a_list_reaches_its_table_sealed_and_fixed(talk, league):
    await league.begin()
    await talk("as ana", "/league list text:Three Tigers", "as ben", "/league list text:Nine Shermans")
    await league.publish()
    ((_first, _second, thread),) = await league.tables()
    await talk(f"in {thread}", "as ben")
    game = await talk.game()
    assert all(force.secret for force in game.state.forces)
    kept = [await talk.club.bot.store.games.secret(game.id, force.seal) for force in game.state.forces]
    assert {(each.user_id, each.data[32:]) for each in kept} == {
        (talk.club.member("ana").id, b"Three Tigers"),
        (talk.club.member("ben").id, b"Nine Shermans"),
    }
    assert "cannot be changed at the table" in (await talk("/mission seal text:Other")).text
    assert "Lists are closed" in (await talk("/league list text:Other")).text
    assert "Tigers" not in str(talk.everything())


async def test_an_organiser_either_plays_or_reads_the_lists(talk, league):
    await league.begin("ana")
    await talk("as ben", "/league list text:Nine Shermans")
    assert not (await talk("as ana", "/league players")).last.menus
    said = await talk("as organiser", "/league players", "pick ben")
    assert said.private and said.files == {"list.txt": b"Nine Shermans"}
    assert "cannot play in it" in (await talk("/league join")).text
    await talk("as ana", "/league leave", "click Leave", "/league players", "/league join")
    assert "You play in this league" in (await talk("pick ben")).text


async def test_an_organiser_who_plays_cannot_open_a_list_at_another_table(talk, league):
    await league.begin()
    for player in ("ana", "ben", "carl", "dora"):
        await talk(f"as {player}", f"/league list text:Tigers of {player}")
    await league.publish()
    first, second, thread = next(table for table in await league.tables() if "ana" not in table)
    await talk(f"in {thread}", f"as {first}", "pick t0", f"as {second}", "pick i0", "as ana")
    game = await talk.game()
    for seat in (0, 1):
        said = await talk.click_id(f"sr:mission.step:{game.id}:{game.version}:show-list::{seat}")
        assert "Only its own player" in said.text
    assert "You play in this league" in (await talk(f"/mission replace player:{first} substitute:ana")).text
    assert (await talk.game()).seats == game.seats and "Tigers" not in str(talk.everything())


async def test_where_the_attackers_list_is_larger_a_player_keeps_or_replaces_theirs(talk, league):
    await league.begin()
    await talk("as ben", "/league list text:One", "as carl", "/league list text:Two")
    await league.publish("mission:16")
    ((first, second, thread),) = await league.tables()
    await talk(f"in {thread}", f"as {first}", "click I attack")
    before = [force.seal for force in (await talk.game()).state.forces]
    await talk("/mission seal text:Larger", f"as {second}", "click Go on with the league's list")
    table = (await talk.game()).state
    assert [force.seal == old for force, old in zip(table.forces, before, strict=True)] == [False, True]
    assert prompt(table).ask is not Ask.LISTS


async def test_lists_close_at_their_deadline_except_for_a_late_entry(talk, league):
    await league.begin("ben", "carl", options="lists-by:in 6 days")
    await talk("as ben", "/league list text:One")
    assert (await talk("wait 97h")).pings == ["carl"]
    assert "Lists are closed" in (await talk("wait 2d", "as carl", "/league list text:Two")).text
    assert "is sealed" in (await talk("as dora", "/league join", "/league list text:Three")).text
    assert "Lists are closed" in (await talk("/league list text:Four")).text
    await talk("as organiser", "/league settings lists-by:in 2 days")
    assert "is sealed" in (await talk("as carl", "/league list text:Two")).text


async def test_late_entries_and_drop_outs(talk, league):
    await league.begin("ben", "carl", options="rounds:3")
    await league.publish()
    assert (await talk("/league add player:dora")).pings == ["dora"]
    said = await talk("as carl", "/league leave", "click Leave")
    assert said.pings == ["ben"] and "still open" in said.text
    await talk("click Forfeit")
    await league.publish()
    assert {*(await league.tables())[0][:2]} == {"ben", "dora"}
    assert [(row["player"], row["wins"], row["points"]) for row in await league.sheet("standings")] == [
        ("ben", "1", "4"),
        ("carl", "0", "0"),
        ("dora", "0", "0"),
    ]


async def test_the_limits_are_refused_by_name(talk, league, monkeypatch):
    monkeypatch.setattr(entries, "MAX_PLAYERS", 2)
    monkeypatch.setattr(leagues, "MAX_OPEN", 2)
    await league.begin("ben", "carl")
    assert "it takes 2 players" in (await talk("/league add player:dora")).text
    assert "This channel has a league" in (await talk("/league new name:Again")).text
    await talk("in table-2", "/league new name:Second")
    assert "has 2 open leagues" in (await talk("in table-3", "/league new name:Third")).text
    talk.club.env.backend.delete_channel(talk.club.channel("table-2").id)
    await talk.club.env.settle()
    assert "Sign-up is open" in (await talk("/league new name:Third")).text


@pytest.mark.parametrize("both", [True, False])
async def test_a_skirmish_starts_with_both_squads_or_neither(talk, league, both):
    await league.begin("ben", "carl", options="game:skirmish")
    assert (await talk("as ben", "/league list text:ten good men")).text.startswith("⚠️")
    await talk('/league list text:"name,tv\\nHans,4"')
    if both:
        await talk("as carl", '/league list text:"name,tv\\nJoe,3"')
    assert "has no missions" in (await talk("as organiser", "/league round mission:4")).text
    assert {"ben", "carl"} <= set((await league.publish("terrain:village")).pings)
    await talk(f"in {(await league.tables())[0][2]}")
    skirmish = (await talk.game()).state
    names = {squad.user: [unit.name for unit in squad.units] for squad in skirmish.squads}
    assert names == {talk.club.member("ben").id: ["Hans"] * both, talk.club.member("carl").id: ["Joe"] * both}
    assert skirmish.tabletop.features
    await talk("as ben", "/game concede", "click Concede")
    assert [(row["player"], row["points"]) for row in await league.sheet("standings")] == [("carl", "3"), ("ben", "0")]


async def test_a_first_list_reaches_the_open_table_and_no_later_one_does(talk, league):
    await league.begin("ben", "carl", options="lists-by:in 6 days")
    await league.publish()
    ((first, second, thread),) = await league.tables()
    said = await talk(f"as {first}", "/league list text:Three Tigers")
    assert "at your open table too" in said.text and said.pings == [second]
    await talk(f"in {thread}", f"as {second}", "/mission seal text:Sealed here")
    seals = [force.seal for force in (await talk.game()).state.forces]
    assert (await talk.club.bot.store.games.secret((await talk.game()).id, seals[0])).data[32:] == b"Three Tigers"
    for player in (first, second):
        assert "has a list of yours" in (await talk(f"as {player}", "/league list text:Other")).text
    assert [force.seal for force in (await talk.game()).state.forces] == seals
    assert "Tigers" not in str(talk.everything())


async def test_a_late_list_stays_out_of_a_table_that_is_past_its_sealing(talk, league):
    await league.begin("ben", "carl")
    await league.publish()
    await talk(f"in {(await league.tables())[0][2]}", "as ben", "click Go on without a list")
    await talk("as carl", "click Go on without a list", "pick t0", "as ben")
    assert "cannot take one now" in (await talk("/league list text:Tank hunters")).text
    assert not any(force.seal for force in (await talk.game()).state.forces)


async def test_a_skirmishs_second_list_puts_both_squads_on_the_open_table(talk, league):
    await league.begin("ben", "carl", options="game:skirmish")
    await league.publish("")
    await talk(f"in {(await league.tables())[0][2]}", "as ben", '/league list text:"name,tv\\nHans,4"')
    assert not any(squad.units for squad in (await talk.game()).state.squads)
    await talk("as carl", '/league list text:"name,tv\\nJoe,3"')
    names = {squad.user: [unit.name for unit in squad.units] for squad in (await talk.game()).state.squads}
    assert names == {talk.club.member("ben").id: ["Hans"], talk.club.member("carl").id: ["Joe"]}


async def test_a_refused_list_is_kept_in_its_form(talk, league):
    await league.begin("ben", options="game:skirmish")
    said = await talk("as ben", "/league list", 'fill text="ten good men"')
    assert said.private and "ten good men" in (await talk("click Correct it")).text


async def test_a_squads_receipt_names_what_was_left_out(talk, league):
    await league.begin("ben", options="game:skirmish")
    said = await talk("as ben", '/league list text:"name,tv,helmet\\nHans,4,steel"')
    assert [seen.private for seen in said if "helmet" in seen.text] == [True] and "is sealed" in said.text
