"""What a host wrote against release 1 runs unchanged. `tests/toy.py` is such a game, and `tests/ui` plays it."""

import ast
import importlib
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.compat import MOVED, new_path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
RELEASED = [line.split() for line in (HERE / "release-1-names.txt").read_text().splitlines()]
"""Each module of release 1's `bot.rules`, and the public names that it defined."""


def test_every_public_name_of_the_released_rules_imports():
    missing = [
        f"{module}:{name}"
        for module, *names in RELEASED
        for old in [importlib.import_module(module)]
        for name in names
        if not hasattr(old, name)
    ]
    assert not missing


def test_every_entry_leads_to_the_very_thing_that_moved():
    for old, new in MOVED.items():
        then, now = pkgutil.resolve_name(old if ":" in old else f"{old}:"), pkgutil.resolve_name(new)
        if ":" in old:
            assert then is now, old
        else:
            kept = [name for name in vars(now) if not name.startswith("_") and f"{old}:{name}" not in MOVED]
            assert all(getattr(then, name) is vars(now)[name] for name in kept if not is_module(now, name)), old


def is_module(package, name):
    return f"{package.__name__}.{name}" in sys.modules


def test_each_way_of_importing_works():
    from bot.games.skirmish.rules.dice_tray import DiceTray

    for code in (
        "from bot.rules.skirmish.table import Table",
        "from bot.rules.skirmish.table import *",
        "from bot.rules.skirmish import table; Table = table.Table",
        "import bot.rules.skirmish.table; Table = bot.rules.skirmish.table.Table",
    ):
        exec(code, found := {})
        assert found["Table"] is DiceTray, code


@pytest.mark.parametrize("code", ["import bot.rules.skirmish.nothing", "from bot.rules.solo.table import Nothing"])
def test_what_never_existed_still_fails(code):
    with pytest.raises(ImportError):
        exec(code)


def test_our_own_code_uses_only_the_new_names():
    old_uses = []
    for folder in ("bot", "cogs", "tools", "benchmarks", "tests"):
        for path in (ROOT / folder).rglob("*.py"):
            if path.parent == HERE or path == ROOT / "tests" / "toy.py":
                continue
            for node in ast.walk(ast.parse(path.read_bytes())):
                for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                    whole = f"{node.module}.{alias.name}"
                    if new_path(whole) != whole or f"{node.module}:{alias.name}" in MOVED:
                        old_uses.append(f"{path.relative_to(ROOT)}: {whole}")
    assert not old_uses


@pytest.mark.parametrize("pack", ["bot/rules/missions/pack", "bot/games/missions/rules/pack"])
def test_a_hosts_mission_is_found_where_the_upgrade_left_it_or_in_the_new_folder(pack, tmp_path):
    for folder in ("bot", "cogs", "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / pack).mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "m40_last_ditch.py", tmp_path / pack)
    lines = "/mission brief mission:40\n/mission setup mission:last-ditch\n"
    ran = subprocess.run(
        [sys.executable, "-m", "bot", "console"], input=lines, cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    assert "40 · Last Ditch" in ran.stdout and "⚠️" not in ran.stdout
