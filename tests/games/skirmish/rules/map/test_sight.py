"""Sight, cover and range by the rulings, and against a twin that walks each line in small steps without shapely."""

import random
from dataclasses import replace
from itertools import compress, groupby
from math import dist

import pytest
from pydantic import TypeAdapter

from bot.games.skirmish.rules.map.pieces import base_of, bases, placed, standing_at
from bot.games.skirmish.rules.map.shots import shot, shots_of
from bot.games.skirmish.rules.map.sight import first_seen, in_sight, seeing_any, sight, sights
from bot.games.skirmish.rules.request import Request, Weapon
from bot.games.skirmish.rules.squads.known import Cast, fill
from bot.games.skirmish.rules.squads.markers import marked
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.terrain import cover_dice
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named


def duel(terrain=(), at=60, weapons="Rifle 2d6/1d6/1d6/+1", friends=()):
    first = [{"name": "A", "weapons": weapons, "at": (10, 50)}, *friends]
    skirmish = mapped(first, [{"name": "B", "at": (at, 50)}], terrain)
    return skirmish, named(skirmish, "A"), named(skirmish, "B")


def zone(kind, left, right):
    return kind, box(left, 40, right, 60)


def line(kind, x):
    return kind, ((x, 0), (x, 100))


@pytest.mark.parametrize(
    ("terrain", "clear", "cover"),
    [
        ([], True, None),
        ([zone("wood", 50, 70)], True, "wood"),
        ([zone("wood", 49.9, 70)], False, "wood"),
        ([zone("wood", 20, 28), zone("ruins", 30, 38)], True, None),
        ([zone("wood", 20, 28), zone("wood", 28, 36)], False, None),
        ([zone("rocky", 20, 70), zone("crops", 0, 70)], True, "rocky"),
        ([zone("building", 30, 32)], False, None),
        ([zone("building", 30, 32), line("wall", 55)], False, "wall"),
        ([zone("bunker", 55, 65), line("hedge", 40)], True, "bunker"),
        ([zone("building", 5, 15)], True, None),
        ([line("wall", 14.25)], True, None),
        ([line("wall", 14.35)], True, "wall"),
        ([line("wall", 62)], True, None),
    ],
)
def test_sight_and_cover(terrain, clear, cover):
    seen = sight(*duel(terrain))
    assert (seen.distance, seen.clear, seen.cover) == (47.5, clear, cover)


@pytest.mark.parametrize(
    ("weapons", "gap", "bonus", "reaches"),
    [
        ("Rifle 2d6/1d6/+2/+1", 20, Weapon(2), True),
        ("Rifle 2d6/1d6/+2/+1", 20.1, Weapon(1), True),
        ("Rifle 2d6/1d6/+2/+1", 60, Weapon(0, 2), True),
        ("Rifle 2d6/1d6/+2/+1", 160, Weapon(0, 1), True),
        ("Rifle 2d6/1d6/+2/+1", 161, Weapon(0, 1), False),
        ("Sten 2d6/0", 40, Weapon(), True),
        ("MP40 2d6/1d6", 41, Weapon(1), False),
        ("Pistol 1d6", 21, Weapon(1), False),
        ("Fusil +1", 100, Weapon(0, 1), True),
    ],
)
def test_range_bands(weapons, gap, bonus, reaches):
    fired = shot(*duel(at=12.5 + gap, weapons=weapons))
    assert (fired.request.weapon, fired.in_range) == (bonus, reaches)


def test_stated_values_win_and_only_a_move_over_25_cm_counts():
    skirmish, one, other = duel([zone("wood", 55, 70)])
    assert shot(standing_at(skirmish, one, (10, 50), 25), one, other).request.mods == set()
    stated = Request("hit", weapon=Weapon(3), cover=0)
    request = shot(standing_at(skirmish, one, (10, 50), 25.1), one, other, stated=stated).request
    assert request == replace(stated, tv=3, target="infantry", mods=frozenset({"moved-far"}))


def test_a_vehicle_between_is_cover_and_a_friend_in_the_line():
    skirmish, one, _other = duel(friends=[{"name": "T", "type": "tank", "at": (30, 53)}, {"name": "C", "at": (40, 52)}])
    ((_enemy, fired),) = shots_of(skirmish, one)
    assert cover_dice(fired.request.cover) == 3 and [each.name for each in fired.sight.friends] == ["T"]


def test_the_first_point_that_a_watcher_sees():
    skirmish, one, _other = duel([zone("building", 20, 30)])
    assert first_seen(skirmish, one, [(40, 50), (40, 70), (40, 90)]) == 2


@pytest.mark.parametrize(("x", "tv"), [(32.5, 5), (32.6, None)])
def test_a_leader_counts_within_20_cm(x, tv):
    skirmish, one, _other = duel(friends=[{"name": "L", "tv": 5, "leader": "yes", "at": (x, 50)}])
    assert fill(skirmish, Request("morale"), Cast(one)).leader_tv == tv


STEP = 0.02
COVER = {"wood": 2, "vegetation": 1, "rocky": 2, "crops": 1, "building": 2, "bunker": 3, "wall": 2}


def holds(edges, point):
    return edges[0] <= point[0] <= edges[2] and edges[1] <= point[1] <= edges[3]


def twin(things, friends, one, other, grown):
    """With everything larger by `grown`. A case that this changes is too near to call."""
    things = [(kind, (a - grown, b - grown, c + grown, d + grown)) for kind, (a, b, c, d) in things]
    count = int(dist(one, other) / STEP)
    points = [tuple(a + (b - a) * n / count for a, b in zip(one, other, strict=True)) for n in range(count + 1)]
    crossed = [(kind, edges) for kind, edges in things if any(holds(edges, point) for point in points)]
    if any(kind in ("building", "bunker") and not (holds(e, one) or holds(e, other)) for kind, e in crossed):
        return None
    screens = [edges for kind, edges in crossed if kind not in ("rocky", "crops", "wall")]
    runs = groupby(points, lambda point: any(holds(edges, point) for edges in screens))
    if any(inside and len(list(run)) * STEP > 10 for inside, run in runs):
        return None
    covers = [COVER[kind] for kind, edges in crossed if kind != "wall" and holds(edges, other)]
    for kind, (a, b, c, d) in crossed:
        if kind == "wall" and dist(one, (min(max(one[0], a), c), min(max(one[1], b), d))) > 1.25 + 2.5:
            covers.append(2)
    in_line = {name for name, at in friends if any(dist(at, point) < 1.25 + grown for point in points[::3])}
    return max(covers, default=0), in_line


@pytest.mark.parametrize("seed", range(4))
def test_against_the_twin(seed):
    rng, things, terrain = random.Random(seed), [], []
    for kind in [*COVER, "wood", "wall"]:
        x, y, wide, deep = rng.uniform(1, 40), rng.uniform(1, 40), rng.uniform(4, 16), rng.uniform(4, 16)
        things.append((kind, (x, y - 0.5, x + wide, y + 0.5) if kind == "wall" else (x, y, x + wide, y + deep)))
        terrain.append((kind, ((x, y), (x + wide, y)) if kind == "wall" else box(*things[-1][1])))
    sides = [[{"name": f"{s}{n}", "at": (rng.uniform(0, 55), rng.uniform(0, 55))} for n in range(5)] for s in "AB"]
    skirmish, compared = mapped(*sides, terrain), 0
    found = sights(skirmish, *(squad.units for squad in skirmish.squads))
    for one in sides[0]:
        friends = [(each["name"], each["at"]) for each in sides[0] if each is not one]
        for other in sides[1]:
            small, large = (twin(things, friends, one["at"], other["at"], grown) for grown in (-0.05, 0.05))
            seen = found[named(skirmish, one["name"]).id, named(skirmish, other["name"]).id]
            assert seen.distance == pytest.approx(max(0, dist(one["at"], other["at"]) - 2.5), abs=0.06)
            if small == large:
                compared += 1
                assert small == ((cover_dice(seen.cover), {each.name for each in seen.friends}) if seen.clear else None)
                unit, enemy = named(skirmish, one["name"]), named(skirmish, other["name"])
                elsewhere = standing_at(skirmish, unit, (99, 99))
                assert in_sight(skirmish, unit, [enemy]) == ({enemy.id: seen.distance} if small else {})
                assert in_sight(elsewhere, unit, [enemy], one["at"]) == ({enemy.id: seen.distance} if small else {})
                assert sight(skirmish, unit, enemy).clear == bool(small)
    assert compared >= 20
    watchers, points = skirmish.squads[0].units, [each["at"] for each in sides[1][:2]]
    sees = [any(found[unit.id, enemy.id].clear for enemy in skirmish.squads[1].units[:2]) for unit in watchers]
    assert seeing_any(skirmish, watchers, points) == list(compress(watchers, sees))


def test_what_is_kept_of_one_position_is_not_taken_for_the_next():
    skirmish = mapped([{"name": "A", "at": (10, 50)}, {"name": "F", "at": (30, 50)}], [{"name": "B", "at": (50, 50)}])
    one, friend, other = (named(skirmish, name) for name in "AFB")
    aside, fallen = standing_at(skirmish, friend, (30, 90)), skirmish.with_unit(marked(friend, "out"))
    states = skirmish, aside, fallen, skirmish
    assert [sight(each, one, other).friends for each in states] == [(friend,), (), (), (friend,)]
    assert [len(bases(each)) for each in states] == [3, 3, 2, 3]
    assert [placed(each, 0) for each in states] == [(one, friend), (one, friend), (one,), (one, friend)]
    assert [base_of(each, friend).at for each in states[:2]] == [(30, 50), (30, 90)]


def test_what_is_kept_is_no_part_of_the_state():
    skirmish, adapter = mapped([{"name": "A", "at": (10, 50)}], [{"name": "B", "at": (50, 50)}]), TypeAdapter(Skirmish)
    stored = adapter.dump_json(skirmish)
    assert shots_of(skirmish, named(skirmish, "A")) and not (skirmish.finished or skirmish.squads[0].morale_due)
    unused = adapter.validate_json(stored)
    assert adapter.dump_json(skirmish) == stored and unused == skirmish and hash(unused) == hash(skirmish)
    assert b"by_id" not in stored and b"active" not in stored
