import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.config import Config
from bot.errors import PERMANENT

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in list(os.environ):
        if name.lower() in Config.model_fields:
            monkeypatch.delenv(name)


def console(lines, *options, **settings):
    command = [sys.executable, "-m", "bot", "console", *options]
    done = subprocess.run(command, input=lines.encode(), capture_output=True, env={**os.environ, **settings})
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode("utf-8")


def test_the_example_settings_lack_only_the_token(tmp_path, capsys):
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert main(["run"]) == PERMANENT
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("DISCORD_TOKEN is not set")
    assert os.listdir(tmp_path) == [".env"]  # noqa: PTH208


def test_the_console_keeps_off_the_real_database_and_writes_utf8_on_any_code_page(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL=real.db")
    assert "⚙️" in console("/settings show", PYTHONIOENCODING="cp1252")
    assert [file.name for file in tmp_path.glob("*.db")] == ["sitrep-demo.db"]


def test_a_backup_brings_back_a_lost_database(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///club.db")
    console("/settings language language:ca")
    assert main(["backup", "copy.db"]) == 0
    (tmp_path / "club.db").write_text("lost" * 100)
    assert main(["console"]) == PERMANENT
    assert "sitrep restore FILE" in capsys.readouterr().err
    assert main(["restore", "copy.db"]) == 0
    assert "Configuració" in json.loads(console("/settings show", "--json"))["messages"][0]["text"]


@pytest.mark.parametrize("job", ["demo", "console"])
def test_a_missing_extra_is_named(job, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    for name in [name for name in sys.modules if name.startswith("bot.demo.")]:
        monkeypatch.delitem(sys.modules, name)
    assert main([job]) == PERMANENT
    assert 'pip install ".[demo]"' in capsys.readouterr().err


def test_postgresql_without_its_extra_is_named(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1/unused")
    assert main(["backup", "copy.db"]) == PERMANENT
    assert 'pip install ".[postgres]"' in capsys.readouterr().err


@pytest.mark.parametrize(("target", "cause"), [("other.db", "postgresql://"), ("mysql://a:hunter2@b/c", "must be")])
def test_a_move_goes_only_to_postgresql(target, cause, capsys):
    assert main(["move", target]) == PERMANENT
    said = capsys.readouterr().err
    assert cause in said and "hunter2" not in said


def test_without_a_command_it_lists_them(capsys):
    assert main([]) == 2
    assert {"run", "demo", "console", "verify", "backup", "restore", "move"} <= set(capsys.readouterr().out.split())
