"""`/game record`: what counts, and who may see it."""

from cogs.game import player_record
from tests.cogs.play.places import deny
from tests.duel import exported


async def beat(talk, winner, loser, where):
    await talk(f"as {winner}", f"in {where}", f"/game new opponent:{loser}", f"as {loser}", "/game concede")
    await talk("click Concede")


async def record(talk, reader, options=""):
    said = await talk(f"as {reader}", f"/game record {options}")
    assert said.private and not said.pings
    return said.text


async def test_every_kind_counts_with_the_bot_apart_and_a_game_against_oneself_left_out(talk):
    assert "No finished games yet" in await record(talk, "ana")
    await beat(talk, "ana", "ben", "a")
    await beat(talk, "carl", "ana", "b")
    await talk("in c", "/mission setup mission:1 opponent:ben", "as ben", "/game concede", "click Concede", "as ana")
    await talk("in d", "/game new ai:easy", "/game concede", "click Concede")
    await talk("in e", "/solo new mode:table", "/game result", "click I won")
    await talk("in f", "/game new opponent:ana", "/game concede", "click Concede: Side 1")
    text = await record(talk, "ana")
    assert "Against people: **2 wins, 1 loss**" in text and "Against the bot: **1 win, 1 loss**" in text
    assert (
        "Skirmish: 1 win, 2 losses" in text and "@ben: 2 wins, 0 losses" in text and "**Win 6–1** against @ben" in text
    )
    text = await record(talk, "ben", "opponent:ana")
    assert "**0 wins, 2 losses**" in text and "**Loss 1–6**" in text and "carl" not in text
    assert "Contra personas" in (await talk("as ana", "/settings language language:es", "/game record")).text


async def test_the_bot_is_an_opponent_and_has_no_record(talk, monkeypatch):
    await beat(talk, "ana", "ben", "a")
    await talk("as ana", "in d", "/game new ai:easy", "/game concede", "click Concede")
    monkeypatch.setattr(talk.club.bot.user, "id", talk.club.member("sitrep").id)
    text = await record(talk, "ana", "opponent:sitrep")
    assert "**0 wins, 1 loss**" in text and "Easy bot" in text and "ben" not in text
    assert "no record of my own" in await record(talk, "ana", "player:sitrep")
    assert "takes two players" in await record(talk, "ana", "opponent:ana")


async def test_another_players_games_show_only_where_the_reader_can_see_or_played(talk):
    await beat(talk, "ben", "carl", "open")
    await beat(talk, "ben", "dora", "hidden")
    await beat(talk, "ben", "emma", "group-chat")
    await deny(talk, "carl", "hidden", "view_channel")
    await talk("in table-1")
    assert "**3 wins" in await record(talk, "ben")
    text = await record(talk, "carl", "player:ben")
    assert "**1 win," in text and "dora" not in text and "emma" not in text
    assert "No finished games" in await record(talk, "carl", "player:ben opponent:dora")
    assert "**2 wins" in await record(talk, "dora", "player:ben")
    assert "**3 wins" in await record(talk, "emma", "player:ben")
    await talk("in dm")
    text = await record(talk, "dora", "player:ben")
    assert "**1 win," in text and "carl" not in text and "Only games against you." in text


async def test_threads_are_looked_up_within_a_limit_and_the_card_says_so(talk, monkeypatch):
    await beat(talk, "ben", "carl", "a")
    await talk("in table-1")
    monkeypatch.setattr(player_record, "MAX_LOOKUPS", 0)
    monkeypatch.setattr("discord.Guild.get_channel_or_thread", lambda *_args: None)
    text = await record(talk, "dora", "player:ben")
    assert "No finished games" in text and "oldest threads are left out" in text


async def test_a_claim_and_an_undone_result_do_not_count(talk):
    await talk("/game new opponent:ben", "/game result", "click I won")
    assert "No finished games" in await record(talk, "ana")
    await talk("as ben", "click Confirm")
    assert "**1 win," in await record(talk, "ana")
    await talk("as ben", "/game undo", "as ana", "click Allow undo")
    assert "No finished games" in await record(talk, "ana")


async def test_a_copy_counts_once_and_not_against_somebody_whom_it_only_names(talk, tmp_path):
    await talk("/game new opponent:ben")
    file = await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{file}", "/game concede", "click Concede")
    text = await record(talk, "ana")
    assert "an unconfirmed opponent" in text and "imported" in text and "ben" not in text
    assert "No finished games" in await record(talk, "ana", "opponent:ben")
    assert "No finished games" in await record(talk, "ben")
    await talk("in table-1", "/game concede", "click Concede")
    text = await record(talk, "ana")
    assert "**1 win, 0 losses**" in text and "imported" not in text


async def test_an_erased_player_has_no_record_and_their_opponent_keeps_the_result(talk):
    await beat(talk, "ana", "ben", "a")
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    assert "No finished games" in await record(talk, "ana", "player:ben")
    assert "No finished games" in await record(talk, "ana", "opponent:ben")
    text = await record(talk, "ana")
    assert "**Win** against a former player" in text and "ben" not in text
