import random
from dataclasses import replace
from math import dist

import pytest

from bot.games.skirmish.rules.map.horizon import horizon
from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.map.sight import can_duck, first_seen
from bot.tabletop.rules.ground import middle, shape_distance
from bot.tabletop.rules.layouts import ready_layout
from bot.tabletop.rules.measures import toward
from bot.tabletop.rules.model import Tabletop
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named


def test_sight_ends_behind_a_house_ten_centimetres_into_a_wood_or_at_the_edge():
    terrain = [("building", box(70, 55, 76, 65)), ("wood", box(5, 40, 35, 80))]
    ends = horizon(mapped([], terrain=terrain).tabletop, (50, 60))
    east, south, west = ends[0], ends[len(ends) // 4], ends[len(ends) // 2]
    assert [east[0], south[1], west[0]] == pytest.approx([76, 120, 25], abs=0.01)


@pytest.mark.parametrize("prone", [False, True])
@pytest.mark.parametrize(
    ("layout", "size"), [("village", (120, 120)), ("bocage", (72, 48, "in")), ("farmland", (90, 90))]
)
def test_the_rules_see_all_that_is_short_of_the_horizon_and_nothing_beyond(layout, size, prone):
    rng, bare = random.Random(4), Tabletop(*size)
    table = replace(bare, features=ready_layout(layout, bare))
    skirmish = replace(mapped([{"name": "Puig", "tv": "3"}]), tabletop=table)
    unit = replace(named(skirmish, "Puig"), prone=prone)
    hearts = [
        (x + 0.37, y + 0.91) for x, y in (middle(table, each) for each in table.features) if table.holds((x + 1, y + 1))
    ]
    spots = [(0, 0), *rng.sample(hearts, 5), *[at for at in hearts if can_duck(table, at)][:4]]
    hidden = 0
    for at in spots:
        there = standing_at(skirmish.with_unit(unit), unit, at)
        walls = [
            each
            for each in table.features
            if prone and each.linear and table.to_cm(shape_distance(table, each, at)) < 4
        ]
        for end in horizon(table, at, prone=prone)[rng.randrange(29) :: 29]:
            if (reach := dist(at, end)) < 0.1:
                continue
            assert first_seen(there, unit, [toward(at, end, reach * rng.uniform(0.05, 0.97))]) == 0
            far = 1 + rng.uniform(0.3, 30) / reach
            beyond = at[0] + (end[0] - at[0]) * far, at[1] + (end[1] - at[1]) * far
            # One who stands at a prone viewer's own wall looks over it.
            if table.holds(beyond) and all(table.to_cm(shape_distance(table, each, beyond)) > 4 for each in walls):
                assert first_seen(there, unit, [beyond]) is None
                hidden += 1
    assert hidden > 20
