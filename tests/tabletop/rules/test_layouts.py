from dataclasses import replace
from itertools import combinations
from math import dist

import pytest
import shapely

from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.layouts import LAYOUTS, fitted, random_layout, ready_layout
from bot.tabletop.rules.model import Feature, Tabletop
from bot.tabletop.rules.terrain import TERRAIN_KINDS

USUAL = [Tabletop(120, 120), Tabletop(72, 48, "in")]
EXTREME = [Tabletop(20, 20), Tabletop(260, 260), Tabletop(8, 104, "in"), Tabletop(260, 20)]


def shape(table, feature):
    if feature.linear:
        return shapely.LineString(feature.points).buffer(feature.width_in(table.units) / 2, cap_style="flat")
    return shapely.Polygon(feature.points)


def every_layout(table):
    return [
        *(ready_layout(key, table) for key in LAYOUTS),
        *(random_layout(table, SeededDice(seed)) for seed in range(8)),
    ]


@pytest.mark.parametrize("table", USUAL + EXTREME)
def test_every_layout_is_valid_on_any_table_and_leaves_room_for_more(table):
    for features in every_layout(table):
        assert len(replace(table, features=features).features) <= 110
        assert all(shape(table, feature).is_valid for feature in features)


@pytest.mark.parametrize("table", USUAL)
def test_no_building_stands_on_a_road_a_river_or_another(table):
    for features in every_layout(table):
        solid = [each for each in features if each.kind in ("building", "ruins", "bunker", "road", "river")]
        for one, other in combinations(solid, 2):
            assert (one.linear and other.linear) or not shape(table, one).intersects(shape(table, other))


@pytest.mark.parametrize("key", LAYOUTS)
@pytest.mark.parametrize("table", USUAL)
def test_opposite_halves_of_a_ready_layout_have_much_the_same_cover(key, table):
    cover = shapely.union_all([shape(table, f) for f in ready_layout(key, table) if TERRAIN_KINDS[f.kind].cover])
    for half in ((table.width / 2, table.height), (table.width, table.height / 2)):
        assert 0.44 < cover.intersection(shapely.box(0, 0, *half)).area / cover.area < 0.56


@pytest.mark.parametrize("table", USUAL)
def test_a_random_layout_is_the_same_from_the_opposite_edge_and_follows_its_dice(table):
    features = random_layout(table, SeededDice(3))
    for feature in features:
        turned = [(table.width - x, table.height - y) for x, y in feature.points]
        assert any(
            other.kind == feature.kind and all(min(dist(p, q) for q in other.points) < 0.01 for p in turned)
            for other in features
        )
    assert features == random_layout(table, SeededDice(3)) != random_layout(table, SeededDice(4))


def test_terrain_is_stretched_to_another_table_and_what_vanishes_is_left_out():
    wood = Feature(1, "wood", ((0, 0), (60, 0), (60, 30)), "Copse")
    speck = Feature(2, "wall", ((0, 0), (0.001, 0)))
    assert fitted(Tabletop(240, 120, features=(wood, speck)), Tabletop(72, 48, "in")) == (
        Feature(1, "wood", ((0, 0), (18, 0), (18, 12)), "Copse"),
    )
