import csv
import io
import json
from datetime import timedelta

import pytest
from simcord.backend import serializers

from bot.cli import verify
from bot.play import servers
from bot.store.records import Timer
from bot.store.waiting import PURGE
from tests.duel import everything_stored, exported

pytestmark = pytest.mark.usefixtures("with_toys")

ERASE = ("/privacy", "click Erase my data", "click Erase it for good")


async def busy_club(talk):
    """Zoe has a closed duel, a running one, a race, loose rolls, a secret, a list, a timer and settings."""
    zoe, store = talk.club.member("zoe").id, talk.club.bot.store
    await talk("in table-2", "/duel new against:zoe", "click Lunge", "/game end", "click End the game", "/duel loose")
    await talk("as zoe", "/duel loose", "/game away", "in dm", "/settings language language:en", "/toy new")
    await talk("in table-1", "as ben", "/duel new against:zoe", "/duel seal words:Panther", "click Lunge")
    await talk("as zoe", "/duel seal words:Sherman", "/duel wait note:Call-me-on-555", "click Lunge")
    await store.documents.put(zoe, "squad", "Paras", {"models": []}, talk.now)
    await store.timers.set(Timer("post:1", "other", talk.now + timedelta(days=9), user_id=zoe))
    return zoe


async def test_the_notice_is_private_and_erasing_needs_a_confirmation(talk):
    said = await talk("/toy new", "/privacy")
    assert said.private and "30 days" in said.text
    confirm = talk.button_id((await talk("click Erase my data")).last, "Erase it for good")
    await talk("click Keep my data", "as ben")
    assert "don't recognise" in (await talk.click_id(confirm)).text
    assert (await talk.game()).kind == "race"


async def test_my_export_holds_my_data_and_no_seed_or_other_secret(talk):
    await busy_club(talk)
    said = await talk("/privacy", "click Export my data")
    mine = json.loads(said.files["sitrep-my-data.json"])
    assert said.private and said.files["sealed-1.txt"] == b"Sherman" and len(said.files) == 2
    assert len(mine["settings"]) == 2  # Her absence, and the language of her client for her reminders.
    assert [len(mine[part]) for part in ("documents", "timers", "games", "events")] == [1, 1, 4, 5]
    text = json.dumps(mine)
    assert "Call-me-on-555" in text and "Panther" not in text and "seed" not in text


async def test_a_large_export_comes_in_valid_parts(talk, monkeypatch):
    monkeypatch.setattr("bot.play.user_export.MAX_BYTES", 1500)
    said = await talk(*["/duel loose"] * 5, "/privacy", "click Export my data")
    assert len(said.files) > 1 and sum(len(json.loads(part)["events"]) for part in said.files.values()) == 5


async def test_erasure_leaves_no_trace_and_the_opponent_plays_on(talk, tmp_path):
    zoe = await busy_club(talk)
    traces = (str(zoe), "zoe", "Colada", "Call-me", "Sherman", "Paras", str(talk.club.member("zoe").user.dm_channel.id))
    stored = await everything_stored(talk)
    assert all(trace in stored for trace in traces)
    assert "is erased" in (await talk(*ERASE)).text
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("sitrep.db*"))
    assert not [trace for trace in traces if trace.encode() in on_disk]
    assert "Former player" in (await talk("as ben", "/game log all:true")).text
    await talk("/game undo", "/game undo", "/duel lunge", "wait 2d")
    stored = await everything_stored(talk)
    assert not [trace for trace in traces if trace in stored] and "Tizona" in stored and "Panther" in stored
    await talk("/game end", "click End the game")
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED
    assert "away" not in (await talk("as zoe", "/game mine")).text


async def test_a_game_that_nobody_is_left_to_play_frees_its_channel(talk):
    await talk("as ben", "/toy new", "as carl", "/duel loose", "as ben", *ERASE)
    assert "Total 0" in (await talk("as carl", "/toy new")).text


async def test_both_players_can_be_erased(talk):
    await talk("/duel new against:ben", "click Lunge", *ERASE, "as ben", *ERASE)
    assert await talk.game() is None


async def test_a_servers_data_goes_30_days_after_removal(talk):
    await talk(
        "/settings language language:en", "/duel new against:ben", "/duel seal words:Panther", "in dm", "/toy new"
    )
    channel, guild = talk.club.channel("table-1").id, talk.club.guild.id
    talk.club.env.backend.remove_guild(guild)
    await talk("wait 29d", "restart", "wait 23h")
    assert "Panther" in await everything_stored(talk) and "a duel" not in (await talk("/game mine")).text
    await talk("wait 1h")
    stored = await everything_stored(talk)
    assert str(guild) not in stored and "Panther" not in stored and "duel" not in stored and "race" in stored
    assert await talk.club.bot.play.channels.current(channel) is None


async def purges(talk):
    return [timer.guild_id for timer in await talk.club.bot.store.timers.where() if timer.kind == PURGE]


async def test_rejoining_cancels_the_purge(talk):
    env = talk.club.env
    other = env.create_guild("Other club").id
    await env.settle()
    env.backend.emit("GUILD_DELETE", {"id": str(other)})
    await env.settle()
    assert await purges(talk) == [other]
    env.backend.emit("GUILD_CREATE", serializers.guild_create_payload(env.backend, env.backend.guilds[other]))
    await env.settle()
    assert await purges(talk) == []


async def test_what_changed_while_offline_is_caught_at_the_next_start(talk):
    store, gone = talk.club.bot.store, 5 << 22
    await servers.joined(store, [gone])
    await servers.left(store, talk.club.guild.id, talk.now)
    await store.preferences.set(("server", 6 << 22), "language", "ca", 6 << 22)  # Only a user-installed app there.
    await talk("restart")
    assert await purges(talk) == [gone]


async def test_an_unavailable_server_or_another_shards_is_not_purged(talk):
    bot = talk.club.bot
    talk.club.env.backend.emit("GUILD_DELETE", {"id": str(talk.club.guild.id), "unavailable": True})
    await talk("")
    await bot.get_cog("Privacy").on_shard_ready(0)
    await servers.reconcile(bot.store, set, lambda guild_id: False, talk.now)
    assert await purges(talk) == []


@pytest.mark.parametrize("mode", ["table", "board"])
async def test_the_names_of_my_own_cards_are_erased_from_a_game_that_stays(talk, tmp_path, mode):
    (sheet,) = (data for name, data in (await talk("/solo cards")).files.items() if name.endswith(".csv"))
    head, *rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    for n, row in enumerate(rows):
        row[head.index("Name")] = f"Mimosa {n}"
    with (tmp_path / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([head, *rows])
    turn = "/solo end" if mode == "board" else "/solo turn situation:normal"
    await talk(f"/solo cards file:{tmp_path / 'cards.csv'}", f"/solo new mode:{mode}", "/solo bid amount:1", turn, turn)
    await talk("as carl", "/roll morale tv:4", "as ana")
    assert "Mimosa" in str([event.data for event in await talk.events()])
    await talk(*ERASE, "as carl")
    assert "mimosa" not in (await everything_stored(talk)).lower()
    assert "Former player" in (await talk("/game log all:true")).text
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED


async def test_a_long_log_is_deleted_whole_a_piece_at_a_time(talk, monkeypatch):
    monkeypatch.setattr("bot.store.history.PIECE", 2)
    await talk("/toy new", *["/duel loose"] * 4, *ERASE)
    assert await talk.game() is None and "duel.loose" not in await everything_stored(talk)
