"""A club's season: two sides, and standings that stay in sight."""

import pytest

from bot.demo import internals

SIDES = "sides:Allies, Axis"


async def sides(league):
    season = (await league.stored()).season
    return {each.name: None if each.side is None else season.sides[each.side] for each in season.entrants}


async def enter(talk, **players):
    for player, side in players.items():
        await talk(f"as {player}", f"/league join side:{side}")


async def win(talk, league, *winners):
    """The organiser rules 6-1 for each of these, in the latest round."""
    for table, (first, second, _thread) in enumerate(await league.tables(), 1):
        if first in winners or second in winners:
            await talk("as organiser", f"/league result table:{table} points:{'6-1' if first in winners else '1-6'}")


async def test_a_side_is_chosen_by_option_or_tap_and_the_rest_even_the_numbers(talk, league):
    await league.begin(options=SIDES)
    assert await talk.suggestions("/league join", "side", "ax") == {"Axis": "Axis"}
    await talk("as carl", "click Join either side", "as ben", "/league join side:allies", "as dana")
    said = await talk("click Join Allies")
    assert "You play for **🔵 Allies**" in said.text
    assert "**🔵 Allies** (2) ben, dana\n**🔶 Axis** (0)\n**Either side** (1) carl" in said.text
    added = await talk("as organiser", "/league add player:eva")
    assert added.pings == ["eva"] and {"Join Allies", "Join Axis"} <= {*added.buttons}
    await league.publish()
    assert await sides(league) == {"carl": "Axis", "ben": "Allies", "dana": "Allies", "eva": "Axis"}
    assert all(len({a, b} & {"ben", "dana"}) == 1 for a, b, _thread in await league.tables())


async def test_a_side_is_the_players_own_choice_until_their_first_round(talk, league):
    await league.begin(options=SIDES)
    await enter(talk, ben="Allies", carl="Allies")
    added = (await talk("as organiser", "/league add player:dana"))[0]
    await talk("as carl")
    await talk.click(added, "Join Axis")
    assert await sides(league) == {"ben": "Allies", "carl": "Axis", "dana": None}
    await talk("as organiser", "/league round mission:4", "as dana", "/league join side:Axis")
    assert "paired the round again" in (await talk("as organiser", "click Publish")).text
    await talk("click Publish", "as carl", "/league leave", "click Leave")
    refused = await talk("/league join side:Allies")
    assert refused.private and "you stay on that side" in refused.text
    await talk("click Join either side")
    await enter(talk, eva="Axis")
    await enter(talk, eva="Allies")
    assert await sides(league) == {"ben": "Allies", "carl": "Axis", "dana": "Axis", "eva": "Allies"}


async def test_an_organiser_who_plays_gets_no_other_draw_by_changing_sides(talk, league):
    await league.begin(options=SIDES)
    await enter(talk, ana="Allies", ben="Allies", carl="Axis", dana="Axis")
    await talk("as ana", "/league round mission:4")
    assert "cannot change sides now" in (await talk("/league join side:Axis")).text
    await talk("/league leave", "click Leave")
    assert "cannot change sides now" in (await talk("/league join side:Axis")).text
    assert "You play for" in (await talk("/league join side:Allies")).text


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
async def test_the_standings_and_the_podium_total_the_games_between_the_sides(talk, league, system):
    await league.begin(options=f"system:{system} {SIDES}")
    await enter(talk, ben="Allies", carl="Allies", dana="Allies", eva="Axis", finn="Axis")
    await league.publish()
    await win(talk, league, "eva", "finn")
    await talk("/league penalty player:eva points:3 reason:Late")
    totals = "**🔶 Axis** · 2 wins · 9 VP\n**🔵 Allies** · 0 wins · 2 VP"
    shown = (await talk("/league standings")).text
    assert totals in shown and "🔵 1 win · 6 VP" in shown
    assert {row["player"]: row["side"] for row in await league.sheet("standings")} == await sides(league)
    ended = await talk("/league end", "click End the league")
    assert f"Victory for **Axis**!\n{totals}" in ended.text


async def test_the_preview_warns_of_a_table_within_a_side(talk, league):
    await league.begin(options=SIDES)
    await enter(talk, ben="Allies", carl="Allies", dana="Allies", eva="Axis")
    assert "1 table has two players of one side" in (await talk("as organiser", "/league round mission:4")).text


async def test_bad_sides_are_refused_with_the_fix(talk, league):
    for typed in ("Allies", "Allies, allies", "a, b, c", ","):
        assert "two different sides" in (await talk(f"/league new name:W sides:{typed}")).text
    assert "24 characters" in (await talk(f"/league new name:W sides:a, {'b' * 25}")).text
    await talk("/league new name:W sides:**Red** vs Blue")
    assert r"Choose \*\*Red\*\* or Blue" in (await talk("/league join side:Green")).text
    assert await sides(league) == {}
    await talk("in table-2", "/league new name:X")
    assert "has no sides" in (await talk("/league join side:Red")).text


async def test_the_standings_are_posted_afresh_below_each_round_and_edited_in_between(talk, league, monkeypatch):
    monkeypatch.setattr("cogs.league.jobs.TABLES_AT_ONCE", 1)
    await league.begin("ben", "carl", "dana", "eva")
    for _round in range(2):
        await league.publish()
        await talk("wait 1m")
        (posted,) = league.posted("Standings")
        assert posted.id > max(thread for *_players, thread in await league.tables())
        await win(talk, league, "ben", "carl", "dana", "eva")
        (edited,) = league.posted("Standings")
        assert edited.id == posted.id and "Results: 2 of 2" in edited.embeds[0]["description"]


@pytest.mark.parametrize(
    ("lines", "days"),
    [
        ([], 30),
        (["/league settings lists-by:in 15 days"], 45),
        (["/league round mission:4 deadline:in 15 days", "click Publish", "/league result table:1 points:6-1"], 45),
    ],
)
async def test_a_league_in_a_members_forum_post_is_kept_open_past_its_deadlines(talk, monkeypatch, lines, days):
    env, fetch = talk.club.env, talk.club.bot.fetch_channel
    forum, ben = talk.club.channel("missions"), talk.club.member("ben")
    post = env.backend.create_thread(forum.id, "Winter", ben.id, auto_archive_duration=10080)

    async def fetch_as_discord_has_it(channel_id):
        if channel_id == post.id:
            post.thread_metadata.archived = internals.is_archived(env, post.id)
        return await fetch(channel_id)

    monkeypatch.setattr(talk.club.bot, "fetch_channel", fetch_as_discord_has_it)
    await talk("as organiser", f"in {post.id}", "/league new name:Winter")
    await talk("/league add player:ben", "/league add player:carl", *lines)
    for _day in range(days // 5):
        await talk("wait 5d")
        assert not internals.is_archived(env, post.id)
    await talk("wait 16d")
    assert internals.is_archived(env, post.id)
