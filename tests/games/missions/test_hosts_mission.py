import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_a_hosts_mission_is_found_by_being_in_the_pack(tmp_path):
    for folder in ("bot", "cogs", "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "tests/fixtures/m40_last_ditch.py", tmp_path / "bot/games/missions/rules/pack")
    lines = "/mission brief mission:40\n/mission setup mission:last-ditch\n"
    ran = subprocess.run(
        [sys.executable, "-m", "bot", "console"], input=lines, cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    assert "40 · Last Ditch" in ran.stdout and "⚠️" not in ran.stdout
