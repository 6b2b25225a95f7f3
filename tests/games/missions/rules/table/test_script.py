"""A stored table names its step by position, so these sequences are a storage format.

A change here moves every game in set-up to the wrong step, and makes stored battles of that mission unreadable.
It needs a new revision in `revisions`. A new mission only adds a line.
"""

import pytest

from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.procedure import Task
from bot.games.missions.rules.table.script import script

MARKS = {
    Task.ASIDE: "~",
    Task.FORTIFY: "f",
    Task.RESERVES: "r",
    Task.AMBUSH: "a",
    Task.PLACE_AMBUSH: "p",
    Task.ALTERNATE: "t",
    Task.RANDOM_DEPLOYMENT: "q",
    Task.ROLL_OFF: "o",
    Task.NIGHT_ATTACK: "n",
    Task.BOMBARDMENT: "b",
    Task.CURRENT: "c",
    Task.WIND: "w",
    Task.REVEAL: "v",
}
# Each step is its number in the protocol, who acts (Attacker, Defender, Both, Winner, Loser) and its task's mark.
RELEASED = {
    "free-for-all": "1B 2B~ 3B 4A 5Bf 6B 7B~ 9Bt 9B~ 10B 11B 12Bv 12B",
    "encounter": "1B 2B~ 3B 4A 5Bf 6B 7B~ 8Br 9Bt 9B~ 10B 11B 12Bv 12B",
    "dust-up": "1B 2B~ 3B 4A 5Bf 6B 7B~ 8Br 9Bt 9B~ 10B 11B 12Bv 12B",
    "no-retreat": "1B 2B~ 3B 4D 5Bf 6B 7B~ 8Dr 8Da 9D 9A 10B 11B 12Bv 12B",
    "hold-the-line": "1B 2B~ 3B 4D 5Bf 6B 7B~ 8Dr 8Da 9D 9A 10B 11B 12Bv 12B",
    "pincer": "1B 2B~ 3B 4D 5Bf 6B 7B~ 8Dr 8Da 9D 9A 10B 8D 11B 12Bv 12B",
    "surrounded": "1B 2B~ 3B 4D 5Bf 6A 7B~ 8Da 9D 9A 10B 11Dp 11B 12Bv 12B",
    "fighting-withdrawal": "1B 2B~ 3B 4D 5Bf 6D 6A 7B~ 8Da 9D 9A 10B 11B 12Bv 12B",
    "hasty-attack": "1B 2B~ 3B 4D 5Bf 6D 6A 7B~ 8Ar 8Dr 8Da 9D 6A 9A 10B 11Dp 11B 12Bv 12B",
    "cauldron": "1B 2B~ 3B 4D 5Bf 6A 7B~ 8Dr 8Da 9D 8Ar 9Aq 10B 11Dp 11B 12Bv 12B",
    "breakthrough": "1B 2B~ 3B 4D 4A 5Bf 6A 7B~ 8Dr 9D 8Ar 9A 10B 11B 12Bv 12B",
    "counterattack": "1B 2B~ 3B 4D 4A 5Bf 6D 6A 7B~ 8Dr 8Da 9D 9A 10B 11B 12Bv 12B",
    "no-mans-land": "1B 2B~ 3B 4A 5B 5B 7B~ 8Br 9B 9B 6Bo 6W 6L 9W 9L 10B 12Bv 12B",
    "roadblock": "1B 2B~ 3B 4A 5Bf 6D 7B~ 8D 8Ar 9A 8Dr 8Da 9D 10D 11Dp 11B 12Bv 12B",
    "river-crossing": "1B 2B~ 2B~ 3B 4D 5Bf 6A 7B~ 8Dr 9D 6A 9A 9An 11Ab 11A 12Bv 12B",
    "island-landing": "1B 2B~ 3B 6B 5D 7B~ 8Dr 9D 8Ar 9A 9A 9Ac 11A 12Bv 12B",
    "hit-the-beach": "1B 2B~ 3B 6B 5D 7B~ 8Dr 9D 8Ar 9A 9A 9Ac 11Ab 11A 12Bv 12B",
    "seize-and-hold": "1B 2B~ 3B 5Bf 6D 6A 7B~ 8Dr 9D 8Ar 6A 5D 4A 4Aw 4A 12Bv 12B",
}


REVISIONS = {1: RELEASED, 2: RELEASED | {"island-landing": "3B 1B 2B~ 6B 5D 7B~ 8Dr 9D 8Ar 9A 9A 9Ac 11A 12Bv 12B"}}


@pytest.mark.parametrize("revision", REVISIONS)
def test_released_missions_keep_their_steps_in_place(revision):
    scripts = {
        key: " ".join(f"{int(step.stage)}{step.by.name[0]}{MARKS.get(step.task, '')}" for step in script(key, revision))
        for key in MISSIONS
    }
    assert scripts == REVISIONS[revision]
