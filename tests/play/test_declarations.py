import subprocess
import sys

import pytest

from bot.play.declarations import Declaration, combined, for_action, load_games
from tests.test_releases import FIXTURES

SCRIPT = """
import json, sys
from pathlib import Path
from bot.play import archive, proof
from bot.play.kinds import KINDS

print(*sorted(KINDS))
export = json.loads(Path(sys.argv[1]).read_bytes())
next(event for event in export["events"] if event["action"] == "roll.test")["data"]["totals"][0] += 1
print(*proof.check(archive.read(json.dumps(export).encode())).faults)
"""


def test_every_game_is_found():
    assert {kind.key for kind in load_games().kinds} == {"skirmish", "solo", "board", "mission", "map"}


def test_a_script_with_no_bot_sees_the_games():
    command = [sys.executable, "-c", SCRIPT, FIXTURES / "release-1" / "skirmish.json"]
    kinds, faults = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert kinds == "board map mission skirmish solo"
    assert "its outcome does not follow from its dice" in faults


def test_two_games_cannot_claim_one_action():
    with pytest.raises(ValueError, match="race"):
        combined([Declaration({}, {"race": str}), Declaration({}, {"race": repr})])


def test_an_action_wins_over_its_area():
    declared = {"race": "area", "race.run": "action"}
    assert [for_action(declared, each) for each in ("race.run", "race.jump", "duel.run")] == ["action", "area", None]
