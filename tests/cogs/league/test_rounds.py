import hashlib
import hmac
import re
from datetime import timedelta

import pytest

from bot.cli import verify
from bot.league.play import leagues
from bot.store.database import Unavailable
from bot.ui import tables as opening
from cogs.league import jobs

FOUR = ("ben", "carl", "dora", "eva")


def pairs(said):
    return re.findall(r"^\*\*\d+\*\* · (\w+) – (\w+)", said.text, re.M)


async def test_the_preview_is_private_repeatable_and_takes_swaps(talk, league):
    await league.begin(*FOUR)
    said = await talk("/league round", "pick no-retreat")
    (a, b), (c, d) = first = pairs(said)
    assert said.private and not league.threads()
    assert pairs(await talk("/league round mission:5")) == first
    assert pairs(await talk(f"pick {b},{c}")) == [(a, c), (b, d)]
    assert pairs(await talk(f"/league swap player:{a} with:{d}")) == [(d, c), (b, a)]
    assert "published or replaced" in (await talk.click_id(talk.button_id(said.last, "Publish"))).text
    preview = await talk("click Round details", "fill deadline=in 5 days notes=No aircraft")
    publish = talk.button_id(preview.last, "Publish")
    said = await talk("click Publish")
    assert f"Swapped by the organiser: {b} and {c}" in said.text and "No aircraft" in said.text
    assert [table[:2] for table in await league.tables()] == [(d, c), (b, a)]
    assert "published or replaced" in (await talk.click_id(publish)).text
    assert len(league.threads()) == 2


async def test_club_mates_are_kept_apart_in_round_1(talk, league):
    await league.begin()
    for player, club in zip(FOUR, ("Reus", "reus", "Vic", "VIC"), strict=True):
        await talk(f"/league add player:{player} club:{club}")
    assert not {frozenset(pair) for pair in pairs(await talk("/league round mission:4"))} & {
        frozenset(FOUR[:2]),
        frozenset(FOUR[2:]),
    }


async def test_a_table_has_its_players_and_the_rounds_terms(talk, league):
    await league.begin("ben", "carl", "dora", options="points:1500")
    said = await league.publish("mission:4 deadline:in 7 days notes:No aircraft terrain:village language:ca")
    ((first, second, thread),) = await league.tables()
    assert sorted(said.pings) == ["ben", "carl", "dora"]
    inside = "\n".join(seen.text for seen in said if seen.source.channel_id == thread)
    assert all(part in inside for part in ("No aircraft", "Data límit", "1.500", "ja teniu la taula a punt"))
    said = await talk(f"in {thread}", f"as {first}", "/game status")
    game = await talk.game()
    assert game.seats == (talk.club.member(first).id, talk.club.member(second).id)
    assert game.state.mission == "no-retreat" and game.state.tabletop.features and "Pas 1" in said.text


async def test_a_changed_field_is_paired_again_before_publishing(talk, league):
    await league.begin(*FOUR)
    await talk("/league round mission:4", "as fran", "/league join", "as organiser")
    said = await talk("click Publish")
    assert "paired the round again" in said.text and "Bye:" in said.text and not league.threads()


async def test_a_scheduled_round_goes_out_once_with_the_players_of_the_day(talk, league):
    await league.begin("ben", "carl")
    assert "scheduled" in (await league.publish("mission:4 when:in 2 hours")).text
    await talk("/league add player:dora", "/league add player:eva", "restart", "wait 119m")
    assert not league.threads()
    assert sorted((await talk("wait 2m")).pings) == list(FOUR)
    await talk("restart", "wait 1h")
    assert len(league.threads()) == 2 and len(league.posted("Pairings")) == 1


async def test_a_scheduled_round_can_be_cancelled_and_says_if_it_fails(talk, league):
    await league.begin("ben", "carl")
    await league.publish("mission:4 when:in 2 hours")
    assert not await talk("/league tables", "click Cancel round 1", "wait 3h")
    await league.publish("mission:4 when:in 2 hours")
    said = await talk("/league drop player:carl", "click Drop", "wait 3h")
    assert said.pings == ["organiser"] and "needs two players" in said.text and not league.threads()


STEPS = {
    "after the brief": (jobs, "post", 1),
    "after the pairings": (jobs, "post", 2),
    "before a thread's first message": (opening, "post", 0),
    "after a thread": (opening, "keep_open", 2),
    "after a game": (jobs, "start_game", 2),
    "after a call": (opening, "post", 2),
    "after a table is recorded": (leagues, "change", 4),
}


@pytest.mark.parametrize("step", STEPS)
async def test_a_round_that_is_cut_short_is_finished_exactly_once(talk, league, monkeypatch, step):
    await league.begin(*FOUR)
    await talk("/league round mission:4")
    module, name, fatal = STEPS[step]
    real, calls = getattr(module, name), []

    async def dying(*args, **options):
        calls.append(await real(*args, **options) if fatal else None)
        if len(calls) >= fatal:
            raise Unavailable("killed")
        return calls[-1]

    talk.strict = False
    with monkeypatch.context() as broken:
        broken.setattr(module, name, dying)
        await talk("click Publish")
    assert talk.complaints
    talk.complaints.clear()
    talk.strict = True
    await talk("restart", "wait 10m")
    tables = await league.tables()
    assert sorted(each.id for each in league.threads()) == sorted(thread for *_names, thread in tables)
    assert len(league.posted("Pairings")) == 1 and len(league.posted("Round 1 of")) == 1 + len(tables)
    for *_names, thread in tables:
        assert len([each for each in talk.everything() if each.channel_id == thread]) == 2
        await talk(f"in {thread}")
        assert [event.action for event in await talk.events()] == ["mission.setup"]


async def test_a_large_round_opens_in_batches(talk, league, monkeypatch):
    monkeypatch.setattr(jobs, "TABLES_AT_ONCE", 1)
    monkeypatch.setattr(jobs, "PAUSE", timedelta(minutes=5))  # simcord runs through a shorter one by itself.
    await league.begin(*FOUR)
    await league.publish()
    assert len(league.threads()) == 1
    await talk("wait 5m")
    assert len(league.threads()) == 2


async def test_tables_that_discord_refuses_are_opened_on_request(talk, league):
    await league.begin(*FOUR)
    talk.club.env.inject_error("POST", "/channels/*/threads", status=403, times=2)
    for said in (await league.publish(), await talk("wait 5m", "click Open the remaining tables")):
        assert said.pings == ["organiser"] and "could not open" in said.text
    assert sorted((await talk("click Open the remaining tables")).pings) == list(FOUR)
    assert len(league.threads()) == 2 and len(league.posted("Pairings")) == 1


async def test_a_tables_brief_that_discord_fails_to_take_is_sent_again(talk, league, monkeypatch):
    async def failing(*_args):
        raise ConnectionError

    await league.begin("ben", "carl")
    talk.strict = False
    with monkeypatch.context() as broken:
        broken.setattr(opening, "post", failing)
        await league.publish()
    await talk("wait 5m")
    (thread,) = league.threads()
    assert [each.channel_id for each in league.posted("Round 1 of")][1:] == [thread.id]


async def test_a_round_by_taps_takes_terrain_and_points_and_the_next_keeps_the_terrain(talk, league, tmp_path):
    await league.begin("ben", "carl", options="rounds:2")
    await talk("click Pair round 1", "pick no-retreat", "click Round details")
    assert "not a whole number" in (await talk("fill points=lots terrain=random notes=Bring smoke")).text
    assert "Bring smoke" in (await talk("click Correct it", "fill points=900", "click Publish")).text
    await talk("/league result table:1 points:5-2", "click Pair round 2", "pick pincer", "click Publish")
    for number, points in ((1, 900), (2, None)):
        await talk(f"in {(await league.tables(number))[0][2]}", "as ben")
        table = (await talk.game()).state
        assert table.terms.points == points and table.tabletop.features
    await talk("/game concede", "click Concede", "/game end")
    files = (await talk("/game export")).files
    (tmp_path / "game.json").write_bytes(next(data for name, data in files.items() if name.endswith(".json")))
    assert verify.main([str(tmp_path / "game.json")]) == verify.VERIFIED


async def test_a_swiss_league_with_no_set_length_may_go_on_and_a_short_round_robin_warns(talk, league):
    await league.begin("ben", "carl")
    await league.publish()
    assert "End the league" in (await talk("/league result table:1 points:5-2")).buttons
    assert "rematch" in (await talk("/league round mission:4")).text
    await talk("in table-2", "/league new name:Short system:round-robin rounds:2")
    said = await talk(*(f"/league add player:{each}" for each in FOUR), "/league round mission:4")
    assert "takes 3 rounds, and this league has 2" in said.text


async def test_a_league_in_a_forum_post_opens_sibling_posts(talk, league):
    await talk("as organiser", "/mission post mission:4 channel:missions title:Home")
    await talk(f"in {league.threads('missions')[0].id}", "/league new name:Winter")
    await talk("/league add player:ben", "/league add player:carl", "/league round mission:4", "click Publish")
    _home, table = league.threads("missions")
    assert "Result to confirm" in (await talk(f"in {table.id}", "as ben", "/league report points:5-2")).text


async def test_round_robin_has_everyone_meet_once(talk, league):
    await league.begin("ben", "carl", "dora", options="system:round-robin")
    met = set()
    for _round in range(3):
        await league.publish()
        met.add(frozenset((await league.tables())[0][:2]))
        await talk("/league result table:1 points:5-2")
    assert len(met) == 3
    assert "Round 3 was the last" in (await talk("/league round mission:4")).text


async def test_the_end_reveals_the_seed_from_which_anyone_can_redo_round_1(talk, league):
    await league.begin(*FOUR)
    promised = league.posted("Winter")[0].embeds[0]["url"].partition("#fingerprint=")[2]
    await league.publish()
    said = await talk("/league end", "click End the league")
    seed = bytes.fromhex(said.hashes[-1])
    assert hashlib.sha256(seed).hexdigest() == promised
    faces = [
        int.from_bytes(hmac.digest(seed, b"%d:1:0" % die, "sha256")[:8]) % sides + 1
        for die, sides in enumerate((4, 3, 2))
    ]
    assert [int(row["face"]) for row in await league.sheet("dice")] == faces


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
async def test_a_late_entrant_does_not_take_the_bye(talk, league, system):
    await league.begin(*FOUR, options=f"system:{system}")
    await league.publish()
    await talk("/league result table:1 points:6-1", "/league result table:2 points:4-3", "/league add player:fran")
    (bye,) = re.findall(r"Bye: (\w+)", (await talk("/league round mission:4")).text)
    assert bye == (await league.tables())[0][1] if system == "swiss" else bye in FOUR


async def test_a_forfeiter_does_not_take_the_bye(talk, league):
    await league.begin(*FOUR, "fran")
    await league.publish()
    (_winner, absent, _thread), (_other, loser, _thread) = await league.tables()
    await talk(f"/league forfeit player:{absent}", "/league result table:2 points:4-3")
    assert f"Bye: {loser}" in (await talk("/league round mission:4")).text
