"""A few games of the opponent's benchmark."""

from benchmarks.opponent import boards, largest, match
from bot.games.skirmish.rules.squads.state import MAX_UNITS
from bot.tabletop.rules.model import MAX_FEATURES


def test_hard_beats_random_orders_from_both_sides_of_a_scenario():
    won, played = match("hard", "random", {"contact": boards()["contact"]}, 2, 0)
    assert won == played == {"contact": 2}


def test_the_largest_game_is_at_the_limits():
    skirmish = largest()
    assert [len(squad.units) for squad in skirmish.squads] == [MAX_UNITS] * 2
    assert len(skirmish.tabletop.features) == MAX_FEATURES
