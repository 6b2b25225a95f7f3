"""ana organises the league and plays in it. `organiser` does not play."""

import re

import pytest


@pytest.fixture
async def field(talk, league):
    """ana's opponent in round 1, and the number and the players of the other table."""
    await league.begin("ana", "ben", "carl", "dora", options="rounds:3")
    await league.publish()
    tables = [table[:2] for table in await league.tables()]
    other = int("ana" in tables[0])
    await talk("as ana")
    return next(each for each in tables[1 - other] if each != "ana"), other + 1, *tables[other]


@pytest.mark.parametrize("second", ["{rival}", "organiser"])
async def test_her_penalty_counts_only_once_somebody_else_confirms_it(talk, league, field, second):
    rival, _table, outsider, _other = field
    assert {*(await talk(f"/league penalty player:{rival} points:2")).pings} == {rival, "organiser"}
    for user in ("ana", outsider):
        assert "or for another organiser" in (await talk(f"as {user}", "click Confirm")).text
    assert (await league.points())[rival] == 0 and "to be confirmed" in (await talk("/league standings")).text
    await talk("as " + second.format(rival=rival), "click Confirm")
    assert (await league.points())[rival] == -2


async def test_she_drops_an_absent_opponent_only_once_his_forfeit_stands(talk, league, field):
    rival, _table, other, _fourth = field
    await talk(f"/league forfeit player:{rival}")
    for player in (rival, other):
        assert "cannot drop" in (await talk(f"/league drop player:{player}")).text
    assert (await league.points())["ana"] == 0
    assert "has dropped" in (await talk("wait 8d", f"/league drop player:{rival}", "click Drop")).text
    assert (await league.points())["ana"] == 4


async def test_she_cannot_change_her_own_pairing(talk, league):
    await league.begin("ana", "ben", "carl", "dora", "eva")
    said = await talk("as ana", "/league round mission:4")
    draft = (await league.stored()).season.draft
    tables = re.findall(r"^\*\*\d+\*\* · (\w+) – (\w+)", said.text, re.M)
    (rival,) = {*next(table for table in tables if "ana" in table)} - {"ana"}
    other, bye = next(table for table in tables if "ana" not in table)[0], re.search(r"Bye: (\w+)", said.text)[1]
    for line in (
        *(f"swap player:ana with:{bye}", f"swap player:{rival} with:{other}"),
        *("join club:Reus", f"add player:{rival} club:Reus"),
    ):
        assert "your own pairing" in (await talk(f"/league {line}")).text, line
    assert "cannot drop" in (await talk(f"/league drop player:{rival}")).text
    assert (await league.stored()).season.draft == draft
    assert f"Bye: {other}" in (await talk(f"/league swap player:{other} with:{bye}")).text


async def test_she_rules_at_another_table_but_overturns_nothing_unasked(talk, league, field):
    _rival, table, first, second = field
    await talk(f"as {first}", "/league report points:5-2", f"as {second}", "click Confirm", "as ana")
    for line in (f"result table:{table} points:1-6", f"forfeit player:{first}"):
        assert "cannot change a result that stands" in (await talk(f"/league {line}")).text
    await talk(f"as {second}", "/league report points:3-4", f"as {first}", "click Dispute", "as ana", "click Confirm")
    assert (await league.points())[first] == 4


async def test_her_ruling_can_be_challenged_before_another_organiser(talk, league, field):
    _rival, table, first, second = field
    await talk(f"/league forfeit player:{first}", f"as {first}", "/league report points:5-2")
    assert "organiser" in (await talk(f"as {second}", "click Dispute")).pings
    for line in ("click Drop the claim", f"/league result table:{table} points:1-6"):
        assert "another must settle it" in (await talk("as ana", line)).text
    await talk("as organiser", "click Confirm")
    assert (await league.points())[first] == 5


async def test_she_cannot_forfeit_her_opponent_in_an_earlier_game(talk, league, field):
    await league.publish()
    (rival,) = {*next(table[:2] for table in await league.tables() if "ana" in table)} - {"ana"}
    assert "your opponent's" in (await talk("as ana", f"/league forfeit player:{rival} round:1")).text


async def test_she_cannot_set_or_end_the_league_in_her_favour(talk, league, field):
    rival, table, _first, _second = field
    await talk("/league report points:6-1", f"as {rival}", "click Confirm", "as ana")
    await talk(f"/league result table:{table} points:5-2")
    assert "could favour you" in (await talk("/league settings rounds:1")).text
    assert "Another organiser can end it now" in (await talk("/league end")).text
    assert "has changed" in (await talk("/league settings order:points name:Spring")).text
    assert "End the league" in (await talk("wait 7d", "/league end")).buttons


async def test_she_cannot_make_her_own_forfeit_win_worth_more(talk, league, field):
    await talk(f"as {field[0]}", f"/league forfeit player:{field[0]}", "as ana")
    assert "could favour you" in (await talk("/league settings bye-points:6")).text
    await talk("as organiser", "/league settings bye-points:6")
    assert (await league.points())["ana"] == 6


async def test_disputes_cannot_be_sent_to_someone_who_cannot_rule(talk, league, field):
    assert "could not rule" in (await talk("/league settings organiser:ben")).text
    assert "has changed" in (await talk("/league settings organiser:organiser")).text


async def test_erasure_does_not_let_a_reader_of_the_lists_enter(talk, league):
    await league.begin()
    await talk("as ben", "/league list text:Nine Shermans", "as ana", "/league players", "pick ben")
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    for line in ("join", "add player:ana", "list text:Tigers"):
        assert "Another organiser must enter you" in (await talk(f"/league {line}")).text
    assert "You are in" in (await talk("as carl", "/league join")).text


async def drawn(talk, league):
    await talk("as ana", "/league round mission:4")
    season = (await league.stored()).season
    return [[season.entrant(each).name for each in match.entrants] for match in season.draft.matches]


async def test_she_gets_no_other_draw_by_adding_players_or_by_leaving_and_joining(talk, league):
    await league.begin("ana", "ben", "carl", "dora", "eva", "fred")
    first = await drawn(talk, league)
    said = await talk("/league add player:gus")
    assert said.pings == ["gus"] and "Join" in said.buttons and await drawn(talk, league) == first
    await talk("/league leave", "click Leave", "/league round mission:4", "/league add player:gus")
    assert "your own pairing" in (await talk("/league join club:Reus")).text
    await talk("/league join")
    assert await drawn(talk, league) == first
    await talk("/league round mission:4 when:in 2 days", "click Publish", "click Cancel")
    await talk("/league add player:gus")
    assert await drawn(talk, league) == first
    await talk("as gus", "click Join", "as ana", "/league leave", "click Leave")
    await league.publish()
    assert {*await league.points()} == {"ben", "carl", "dora", "eva", "fred", "gus"}
