"""`sitrep doctor` on the loopback gateway."""

import shutil
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from benchmarks import payloads
from benchmarks.gateway import TOKEN, Fault, open_gateway
from benchmarks.process import run_bot
from bot.cli import build_parser
from bot.cli import doctor as job
from bot.cli.doctor.report import Report
from bot.cli.doctor.samples import emoji_in_use, samples
from bot.config import Config
from bot.ui.message import build_message
from tests.clocks import PATIENCE, UNHURRIED, in_the_end

CHANNEL = 600_000_000_000_000_001
RELEASE_1 = next((Path(__file__).parents[1] / "fixtures" / "release-1").glob("*.db"), None)


@pytest.fixture
async def gateway():
    async with open_gateway() as opened:
        yield opened


@pytest.fixture
def doctor(gateway, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{gateway.port}/api/v10")
    for name in ("DISCORD_TOKEN", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)

    async def examine(channel=None, token=TOKEN):
        report, config = Report([token]), Config(discord_token=token, database_url=str(tmp_path / "sitrep.db"))
        await job._examine_in_time(config, channel, report)
        text = capsys.readouterr().out
        failures = [line for line in text.splitlines() if line.startswith("FAIL")]
        assert len(failures) == report.problems and gateway.identifies == []
        return SimpleNamespace(text=text, failures=failures)

    return examine


def writes(gateway):
    return sum(request.startswith("PUT /applications") for request in gateway.requests)


async def test_beside_a_running_bot_it_leaves_nothing_behind(gateway, tmp_path):
    gateway.permissions |= discord.Permissions(manage_threads=True).value
    program = ("tests.clocks", "doctor", "--channel", f"https://discord.com/channels/{payloads.GUILD}/{CHANNEL}")
    async with run_bot(gateway, tmp_path, UNHURRIED):
        async with run_bot(gateway, tmp_path, program, shard=None) as checked:
            assert await in_the_end(checked.process.wait()) == 0, checked.output
        assert "Morale" in (await gateway.ask(payloads.slash("roll morale", 1, tv=4))).text
    for kind in (
        "an embed",
        "a picture",
        "a file",
        "buttons",
        "menus with",
        "a thread",
        "a new member",
        "an edit",
        "the first card",
        "a battle report",
    ):
        assert f"Discord took {kind}" in checked.output
    assert "is up to date" in checked.output and "Nothing to fix" in checked.output
    assert not any(unwanted in checked.output for unwanted in (TOKEN, "Traceback", "Unclosed"))
    assert (len(gateway.identifies), writes(gateway), gateway.posts, gateway.threads) == (1, 1, [], {})


async def test_a_first_day_sends_the_commands_once_and_creates_no_database(doctor, gateway, tmp_path):
    for _run in range(2):
        found = await doctor()
        assert not found.failures and "accepts and holds" in found.text
    assert writes(gateway) == 1 and list(tmp_path.iterdir()) == []
    assert all(words in found.text for words in ("tick User Install", "Public Bot", "Privacy Policy URL"))
    gateway.commands[0]["description"] = "Of another version"
    assert f"/{gateway.commands[0]['name']}" in (await doctor()).failures[0] and writes(gateway) == 1


async def test_it_names_everything_that_discord_refuses_with_its_fix(doctor, gateway):
    gateway.permissions &= ~discord.Permissions(attach_files=True).value
    gateway.invalid_emoji = {"🎲", "🏁"}
    gateway.application["interactions_endpoint_url"] = "https://example.org"
    gateway.faults.append(Fault("PUT .*commands", 400, 50035))
    found = await doctor(CHANNEL)
    expected = ("web address", "refused ours", "lacks Attach Files", "a picture", "a file")
    expected += ("the emoji 🎲 🏁 (",)
    assert "13 more samples were not tried" in found.text and "took a claimed result" in found.text
    assert all(words in line for words, line in zip(expected, found.failures, strict=True))
    lines = found.text.splitlines()
    assert all(lines[lines.index(line) + 1].strip().startswith("Fix: ") for line in found.failures)
    (thread,) = gateway.threads.values()
    assert gateway.posts == [] and thread["thread_metadata"]["archived"] and thread["id"] in found.text


async def test_each_new_card_is_tried_in_few_posts_and_bytes():
    """Discord has been seen to take five posts in five seconds, and a slow uplink sends 62 KB in one."""
    built = {each.name: await build_message(each.card, each.game) for each in samples()}
    pictured = {name: message.files[0].name for name, message in built.items() if message.files}
    for panel in ("movement panel", "plan of fire", "volley panel", "bombardment panel", "assault panel"):
        assert pictured[f"a mission's {panel}"] == "map.jpg" and built[f"a mission's {panel}"].view
    assert {"battle-report.jpg", "replay.gif", "standings.png", "board.png"} <= set(pictured.values())
    assert {"a skirmish's orders panel", "the digest of a turn against the bot"} <= set(pictured)
    assert built["a mission's assault panel"].contains("Chance to win") and built["a battle report"].contains("Turn 2")
    assert not any(message.users or message.roles for message in built.values())
    assert len(built) <= 25 and sum(len(file.data) for each in built.values() for file in each.files) < 600_000


async def test_the_channel_holds_two_samples_at_most_and_a_failed_deletion_is_tried_again(doctor, gateway):
    assert not (await doctor(CHANNEL)).failures
    sent = (each.split()[0] for each in gateway.requests if f"/{CHANNEL}/messages" in each)
    assert max(accumulate({"POST": 1, "DELETE": -1}.get(method, 0) for method in sent)) == 2
    gateway.faults.append(Fault(f"DELETE /channels/{CHANNEL}/messages", 400))
    assert not (await doctor(CHANNEL)).failures and gateway.posts == []


async def test_a_bad_token_and_a_damaged_database_are_both_named(doctor, tmp_path):
    (tmp_path / "sitrep.db").write_bytes(b"not a database" * 100)
    found = await doctor(token="not.the.right.one")
    assert "sitrep restore" in found.failures[0] and "Reset Token" in found.failures[1]
    assert "right.one" not in found.text


async def test_an_old_database_is_not_upgraded(doctor, tmp_path):
    shutil.copy(RELEASE_1, tmp_path / "sitrep.db")
    assert "earlier version" in (await doctor(token="not.the.right.one")).text
    assert (tmp_path / "sitrep.db").read_bytes() == RELEASE_1.read_bytes()


async def test_a_silent_discord_ends_it_in_time(doctor, gateway, monkeypatch):
    monkeypatch.setattr(job, "MAX_SECONDS", 0.2)
    gateway.latency = PATIENCE
    assert "did not end" in (await doctor()).failures[0]


async def test_an_unseen_channel_says_what_to_allow(doctor, gateway):
    gateway.faults.append(Fault("GET /channels", 403, 50001))
    assert "View Channel" in (await doctor(CHANNEL)).text


def test_a_channel_is_an_id_or_a_link():
    for typed in ("12", "<#12>", "https://discord.com/channels/5/12", "https://discord.com/channels/5/12/99"):
        assert build_parser().parse_args(["doctor", "--channel", typed]).channel == 12
    with pytest.raises(SystemExit):
        build_parser().parse_args(["doctor", "--channel", "general"])


def test_the_emoji_are_whole_and_include_no_plain_symbol():
    assert {"🎲", "⚔️", "⏰"} <= set(emoji_in_use())
    assert not {"⚔", "✓", "▾", "…"} & set(emoji_in_use())


async def test_in_a_forum_the_samples_go_in_a_post(talk, capsys):
    report = Report([])
    await job.channel.check_channel(talk.club.bot, talk.club.channel("missions").id, report)
    printed = capsys.readouterr().out
    assert "took a forum post" in printed and "took a picture" in printed
    assert (report.problems, talk.everything()) == (0, [])


async def test_a_samples_controls_start_and_change_nothing_in_a_running_game(talk):
    await talk("/map new")
    before = await talk.game()
    made_up = (each for each in samples() if each.name != "the greeting")  # Its buttons are the real ones.
    built = [await build_message(replace(each.card, picture=None), each.game) for each in made_up]
    buttons = (
        item for each in built if each.view for item in each.view.children if isinstance(item, discord.ui.Button)
    )
    for custom_id in {item.custom_id.split(":")[1]: item.custom_id for item in buttons if item.custom_id}.values():
        await talk.click_id(custom_id)
        assert await talk.game() == before, custom_id
