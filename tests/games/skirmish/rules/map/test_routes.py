"""A vehicle's route against a twin that tries every pair of the ground's corners."""

from itertools import combinations
from math import dist, inf
from random import Random

import pytest
import shapely

from bot.games.skirmish.rules.map.routes import _shortest
from bot.tabletop.rules.measures import length


def by_every_corner(ground, start, end):
    points, roomy = [start, end, *map(tuple, shapely.get_coordinates(ground))], ground.buffer(0.001)
    legs = [pair for pair in combinations(points, 2) if roomy.covers(shapely.LineString(pair))]
    best = {start: 0}
    for _round in points:
        for one, other in (*legs, *map(reversed, legs)):
            best[other] = min(best.get(other, inf), best.get(one, inf) + dist(one, other))
    return best[end]


@pytest.mark.parametrize("seed", range(8))
def test_no_way_round_the_buildings_is_shorter(seed):
    random = Random(seed)
    spots = [(random.uniform(20, 80), random.uniform(20, 80)) for _each in range(6)]
    houses = [shapely.Point(at).buffer(random.uniform(4, 10), quad_segs=random.choice((1, 2))) for at in spots]
    ground = shapely.box(0, 0, 100, 100) - shapely.union_all([*houses, shapely.box(45, 30, 55, 70)])
    ground = max(shapely.get_parts(ground), key=shapely.area)
    start, end = (5, random.randint(40, 60)), (95, random.randint(40, 60))
    way = _shortest(ground, start, end)
    assert len(way) > 1 and length((start, *way)) == pytest.approx(by_every_corner(ground, start, end), abs=0.02)
