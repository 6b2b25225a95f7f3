"""The geometry against a twin that walks every line in small steps and tries every spot of a fine grid."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise, product
from math import cos, dist, sin, tau

import pytest
import shapely

from bot.tabletop.rules.ground import crossings, features_at, length_inside, pieces_in_line, shape_of, sight_lines
from bot.tabletop.rules.measures import cut, gap, length, points_along
from bot.tabletop.rules.model import Feature, Piece, Tabletop, Trail, Zone
from bot.tabletop.rules.spots import Limits

STEP = 0.1
SOLID = frozenset({"building"})
seeds = pytest.mark.parametrize("seed", range(8))


def spot(rng):
    return rng.uniform(0, 60), rng.uniform(0, 60)


def star(rng, size):
    x, y = rng.uniform(size, 60 - size), rng.uniform(size, 60 - size)
    reaches = [rng.uniform(size / 3, size) for _corner in range(7)]
    return tuple((x + far * cos(tau * n / 7), y + far * sin(tau * n / 7)) for n, far in enumerate(reaches))


def scattered(rng):
    features = [Feature(n, ("wood", "building")[n % 2], star(rng, 12)) for n in range(5)]
    features += [Feature(5, "road", (spot(rng), spot(rng))), Feature(6, "wall", (spot(rng), spot(rng)))]
    pieces = [Piece(f"p{n}", str(n), n % 2, spot(rng), rng.uniform(1, 4)) for n in range(15)]
    return Tabletop(60, 60, "cm", tuple(features), tuple(pieces))


def walk(path):
    for (x0, y0), (x1, y1) in pairwise(path):
        count = int(dist((x0, y0), (x1, y1)) / STEP) + 1
        for n in range(count):
            share = (n + 0.5) / count
            yield (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share), dist((x0, y0), (x1, y1)) / count


def in_polygon(corners, point):
    x, y = point
    sides = pairwise((*corners, corners[0]))
    return sum((y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in sides) % 2


def covers(feature, point):
    if not feature.linear:
        return in_polygon(feature.points, point)
    (x0, y0), (x1, y1) = feature.points
    long, (x, y) = dist(*feature.points), (point[0] - x0, point[1] - y0)
    along, off = (x * (x1 - x0) + y * (y1 - y0)) / long, (x * (y1 - y0) - y * (x1 - x0)) / long
    return 0 <= along <= long and abs(off) <= {"road": 7, "wall": 1}[feature.kind] / 2


def rim(at, radius):
    return [(at[0] + radius * cos(tau * n / 60), at[1] + radius * sin(tau * n / 60)) for n in range(60)]


@seeds
def test_what_a_path_crosses_and_where(seed):
    rng = random.Random(seed)
    table, path = scattered(rng), [spot(rng) for _point in range(4)]
    found, walked, covered = crossings(table, path), 0, 0
    for point, step in walk(path):
        here, under = walked + step / 2, {each.id for each in table.features if covers(each, point)}
        if all(abs(here - end) > 0.01 for each in found for end in (each.start, each.end)):
            assert {each.feature.id for each in found if each.start < here < each.end} == under
        walked, covered = walked + step, covered + step * bool(under)
    assert found and length_inside(found) == pytest.approx(covered, abs=0.4)
    assert length(path) == pytest.approx(walked, abs=0.01)
    assert length(cut(path, walked / 3)) == pytest.approx(walked / 3, abs=0.02)
    assert features_at(table, path[0]) == [each for each in table.features if covers(each, path[0])]


@seeds
def test_sight_is_blocked_only_by_solid_terrain_that_holds_neither_end(seed):
    table = scattered(random.Random(seed))
    lines = [(one.at, other.at) for one, other in pairwise(table.pieces[:8])]
    for line, seen in zip(lines, sight_lines(table, lines, SOLID), strict=True):
        solid = [
            each for each in table.features if each.kind == "building" and not any(covers(each, end) for end in line)
        ]
        assert (seen is None) == any(covers(each, point) for point, _step in walk(line) for each in solid)
        assert seen in (None, crossings(table, line))


def squared(rng):
    """Boxes and line ends on a coarse grid, so that many lines graze a corner, follow a side or end on one."""
    features = []
    for number in range(12):
        x, y = rng.randrange(0, 45, 5), rng.randrange(0, 45, 5)
        right, bottom = x + rng.choice((5, 15)), y + rng.choice((5, 15))
        corners = (x, y), (right, y), (right, bottom), (x, bottom)
        features.append(Feature(number, ("wood", "building", "crops")[number % 3], corners))
    points = [(rng.randrange(0, 61, 5), rng.randrange(0, 61, 5)) for _point in range(12)]
    return Tabletop(60, 60, "cm", tuple(features)), list(product(points, repeat=2))


def one_by_one(table, line, kinds):
    """The length of the line in each feature of these kinds, with no index, prepared shape or memory."""
    drawn, inside = shapely.LineString(line), {}
    for feature in (each for each in table.features if each.kind in kinds):
        shape = shape_of(table, feature)
        if feature.kind in SOLID and shape.intersects(drawn) and not shape.intersects(shapely.MultiPoint(line)):
            return None
        inside[feature.id] = round(shape.intersection(drawn).length, 6)
    return {key: depth for key, depth in inside.items() if depth}


def depths(found):
    return [None if met is None else {each.feature.id: round(each.length, 6) for each in met} for met in found]


@seeds
@pytest.mark.parametrize("kinds", [frozenset({"wood"}), frozenset({"wood", "crops"})], ids=["wood", "both"])
def test_lines_followed_together_or_again_are_as_those_followed_alone(seed, kinds):
    table, lines = squared(random.Random(seed))
    expected = [one_by_one(table, line, kinds | SOLID) for line in lines]
    for met in sight_lines(table, lines[::3], SOLID, kinds):
        if met:
            met.clear()
    assert depths(sight_lines(table, lines, SOLID, kinds)) == expected
    assert None in expected and any(expected)


def test_threads_share_a_table_while_its_memory_of_lines_overflows(monkeypatch):
    monkeypatch.setattr("bot.tabletop.rules.ground._MAX_LINES", 20)
    table, lines = squared(random.Random(0))
    batches = [lines[start::16] for start in range(16)] * 3
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda batch: depths(sight_lines(table, batch, SOLID)), batches))
    assert found == [[one_by_one(table, line, {"wood", "crops", *SOLID}) for line in batch] for batch in batches]


def test_a_changed_table_is_measured_afresh():
    table, line = Tabletop(60, 60, "cm", (Feature(0, "road", ((30, 0), (30, 60))),)), ((0, 9), (60, 9))
    tables = table, replace(table, units="in"), replace(table, features=()), table
    assert [length_inside(crossings(each, line)) for each in tables] == [7, round(7 / 2.54, 2), 0, 7]


@pytest.mark.parametrize(
    "things",
    [
        {"features": (Feature(0, "road", ((0, 0), (0, 50))),)},
        {"zones": (Zone(((0, 0), (9, 0), (0, 50))),)},
        {"zones": (Zone(((0, 0), (9, 0), (0, 9)), holes=(((0, 0), (9, 0), (0, 50)),)),)},
        {"trails": (Trail("p1", 0, ((0, 0), (0, 50))),)},
        {"pieces": (Piece("p1", "", 0, (0, 50)),)},
    ],
)
def test_a_copy_of_a_table_is_checked_like_the_original(things):
    with pytest.raises(ValueError, match="off the table"):
        replace(Tabletop(60, 60, **things), height=40)
    with pytest.raises(ValueError, match="off the table"):
        replace(Tabletop(60, 40), **things)


@pytest.mark.parametrize("field", ["features", "pieces"])
def test_no_two_things_share_an_id(field):
    table = scattered(random.Random(0))
    with pytest.raises(ValueError, match="share an id"):
        replace(table, **{field: getattr(table, field)[:1] * 2})


def test_points_along_a_path_turn_its_corners_and_reach_its_end():
    assert points_along(((0, 0), (3, 0), (3, 4)), 2) == ((0, 0), (2, 0), (3, 1), (3, 3), (3, 4))


@seeds
def test_distances_and_pieces_in_a_line_or_a_radius(seed):
    table = scattered(random.Random(seed))
    one, other, *rest = table.pieces
    steps = [point for point, _step in walk([one.at, other.at])]
    crossed = {each for each in rest if any(dist(point, each.at) < each.radius for point in steps)}
    assert set(pieces_in_line(table, one, other)) == crossed
    if dist(one.at, other.at) > one.radius + other.radius:
        nearest = min(dist(*pair) for pair in product(rim(one.at, one.radius), rim(other.at, other.radius)))
        assert gap(one, other) == pytest.approx(nearest, abs=0.05)


@seeds
def test_no_legal_spot_is_nearer_than_the_one_offered(seed):
    rng = random.Random(seed)
    table, corners, wanted = Tabletop(60, 60), star(rng, 28), spot(rng)
    shunned, leash = (spot(rng), 12), ((30, 30), 15)
    limits = Limits([Zone(corners)], clear_of=[shunned], close_to=[leash])

    def legal(at):
        apart = dist(at, shunned[0]) - 2 >= 12 and dist(at, leash[0]) - 2 <= 15
        return apart and all(in_polygon(corners, point) for point in rim(at, 2))

    offered = limits.nearest(table, wanted, 2)
    assert legal(offered) and limits.allow(table, offered, 2) and limits.allow(table, wanted, 2) == legal(wanted)
    assert not [
        at for at in product(range(60), repeat=2) if dist(at, wanted) < dist(offered, wanted) - 0.1 and legal(at)
    ]


def test_with_no_room_there_is_no_spot():
    table, limits = Tabletop(60, 60), Limits([Zone(((0, 0), (3, 0), (3, 3), (0, 3)))])
    assert limits.nearest(table, (30, 30), 2) is None and crossings(table, [(0, 0), (9, 9)]) == []


def test_the_commands_load_without_shapely():
    code = "import sys, cogs.map; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
