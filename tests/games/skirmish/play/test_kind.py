import json

import pytest
from pydantic import ValidationError

from bot.games.skirmish.play.kind import SKIRMISH, hand_over
from tests.games.skirmish.squads import skirmish_of

GAME = skirmish_of(
    [{"name": "Puig", "weapons": "Fusil +1", "attributes": "zurdo"}, {"name": "Opel", "type": "truck"}],
    [{"name": "Smith"}],
)


@pytest.mark.parametrize(
    "fault",
    [
        {"id": 3},
        {"id": 9},
        {"tv": 10},
        {"men": []},
        {"aboard": 3},
        {"drive": "tracked"},
        {"traits": ["x"]},
        {"name": "x" * 41},
    ],
)
def test_a_damaged_state_is_refused(fault):
    stored = json.loads(SKIRMISH.encode(GAME))
    stored["squads"][0]["units"][0].update(fault)
    with pytest.raises(ValidationError):
        SKIRMISH.decode(json.dumps(stored))


def test_erasure_takes_a_players_words_and_leaves_a_playable_game():
    passed = hand_over(GAME, 1, "my note").state
    erased = SKIRMISH.without(passed, 1, 9000)
    stored = SKIRMISH.encode(erased)
    assert not any(word in stored for word in ("Puig", "Fusil", "zurdo", "my note"))
    assert SKIRMISH.decode(stored).players == (9000, 2)
    assert erased.squads[1] == GAME.squads[1]
    assert SKIRMISH.without(passed, 2, 9000).note == "my note"
