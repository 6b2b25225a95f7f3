import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.demo import internals
from bot.demo.chat import BadLine, split_pairs
from bot.demo.console import run_console

ROOT = Path(__file__).parent.parent.parent


def console(folder, *lines):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "DATABASE_URL": "", "TMPDIR": str(folder)}
    command = [sys.executable, "-m", "bot", "console", "--json"]
    ran = subprocess.run(command, input="\r\n".join(lines).encode(), capture_output=True, cwd=folder, env=environment)
    assert (ran.returncode, ran.stderr) == (0, b"")
    entries = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [entry["input"] for entry in entries] == list(lines)
    return entries


def test_json_has_a_line_for_each_line_read_and_a_game_goes_on_after_a_restart(tmp_path):
    roll = '/roll morale tv:4 mods:"experienced, bad-reputation" dice:3 4'
    rolled, nobody, blank, bad, brief = console(
        tmp_path, roll, "as ben", "", "/roll morale tv:x", "/mission brief mission:1"
    )
    (message,) = rolled["messages"]
    assert "Passed" in message.pop("text") and message == {"private": False, "buttons": ["Roll again"], "files": []}
    assert nobody["messages"] == blank["messages"] == bad["messages"] == [] and "tv takes" in bad["error"]
    assert Path(brief["messages"][0]["files"][0]).read_bytes().startswith(b"\x89PNG")
    (again,) = console(tmp_path, roll)
    assert "roll 2" in again["messages"][0]["text"]


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("a:1 b:two words", {"a": "1", "b": "two words"}),
        ('a:"x, b:y" b: 18:30', {"a": "x, b:y", "b": "18:30"}),
        (r"a:C:\lists\a.csv b:see https://example.org", {"a": r"C:\lists\a.csv", "b": "see https://example.org"}),
        (
            "a:HQ: 2 tanks; First Platoon: 3; rest: watch b:1",
            {"a": "HQ: 2 tanks; First Platoon: 3; rest: watch", "b": "1"},
        ),
        (r'a:"say \"hi\"\nthen go"', {"a": 'say "hi"\nthen go'}),
    ],
)
def test_values_are_read_as_people_type_them(typed, values):
    assert split_pairs(typed, ":", "ab") == values


@pytest.mark.parametrize("typed", ["4", "c:1", "C: 1", "a:1 c:1"])
def test_a_value_without_a_known_name_is_refused(typed):
    with pytest.raises(BadLine, match="The names are: a, b"):
        split_pairs(typed, ":", "ab")


async def test_a_link_button_leads_to_its_thread(talk):
    await talk("/game new", "/play", "click Solo battle", "click Go to the game")
    assert internals.parent_of(talk.club.env, talk.channel.id) == talk.club.channel("table-1").id


async def test_in_a_terminal_it_opens_on_play(tmp_path, monkeypatch, capsys):
    async def typed():
        yield "click Skirmish"

    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("bot.demo.console._input_lines", typed)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    await run_console(str(tmp_path / "demo.db"), as_json=False)
    opening, answer = capsys.readouterr().out.split("Try: click Skirmish")
    assert "Skirmish against the bot]" in opening and "[Orders]" in answer
