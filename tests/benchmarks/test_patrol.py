"""One game of each script of the patrol benchmark."""

import pytest

from benchmarks.patrol import by_actions, by_orders, play


@pytest.mark.parametrize("script", [by_orders, by_actions])
def test_a_script_fights_a_patrol_to_its_end_and_does_the_same_again(script):
    skirmish = play(script, 1).skirmish
    assert skirmish.finished and all(squad.losses for squad in skirmish.squads)
    assert play(script, 1).skirmish == skirmish
