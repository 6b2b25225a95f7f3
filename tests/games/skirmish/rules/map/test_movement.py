"""Moves against the sheet's terrain table. Every unit starts at 10/50 and heads east."""

from dataclasses import replace
from math import dist

import pytest

from bot.games.skirmish.rules.map.movement import move, walk
from bot.games.skirmish.rules.map.pieces import base_of, moved_cm
from bot.games.skirmish.rules.squads.markers import marked
from bot.rules.dice.source import ScriptedDice
from bot.tabletop.rules.model import Tabletop
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named

WOOD, FAR_WOOD = ("wood", box(15, 40, 60, 60)), ("wood", box(28, 40, 60, 60))
WALL, ROAD = ("wall", ((20, 0), (20, 100))), ("road", ((0, 50), (200, 50)))


def go(skirmish, to, faces, allowance=None, name="A"):
    unit, dice = named(skirmish, name), ScriptedDice(faces)
    moved = move(skirmish, unit, (base_of(skirmish, unit).at, (to, 50)), dice, allowance)
    assert not dice.left
    return moved


@pytest.mark.parametrize(
    ("kind", "terrain", "faces", "end"),
    [
        ("model", [], [], 30),
        ("model", [WOOD], [4], 26),
        ("model", [WOOD, WALL], [4, 3], 23),
        ("model", [WOOD, ("wall", ((29, 0), (29, 100)))], [4], 26),
        ("model", [FAR_WOOD], [6], 28),
        ("model", [("hill", box(15, 40, 60, 60))], [], 30),
        ("truck", [WOOD], [1, 2, 3], 24),
        ("half-track", [WOOD], [1, 2], 27),
        ("motorcycle", [WOOD], [5], 25),
        ("truck", [WALL], [], 19.5 - 3.5),
        ("tank", [WALL], [2, 2], 26),
        ("model", [ROAD], [3], 33),
        ("truck", [ROAD, WOOD], [3, 6], 39),
        ("model", [ROAD, WALL], [3], 27),
        ("model", [("road", ((0, 50), (25, 50)))], [], 30),
        ("model", [("road", ((0, 50), (32, 50)))], [6], 32),
    ],
)
def test_twenty_centimetres_through(kind, terrain, faces, end):
    moved = go(mapped([{"name": "A", "type": kind, "at": (10, 50)}], terrain=terrain), 30, faces, 20)
    assert moved.path[-1] == (pytest.approx(end, abs=0.06), 50)
    assert moved_cm(moved.skirmish, named(moved.skirmish, "A")) == pytest.approx(end - 10, abs=0.11)


def test_a_move_to_a_near_place_has_a_run_to_spend():
    assert go(mapped([{"name": "A", "at": (10, 50)}], terrain=[WOOD]), 17, [6]).path[-1] == (17, 50)


def test_wounds_and_flat_tyres_each_take_a_die_and_a_move_is_never_below_nothing():
    skirmish = mapped([{"name": "A", "at": (10, 50)}, {"name": "B", "type": "truck", "at": (50, 50)}])
    skirmish = skirmish.with_unit(marked(named(skirmish, "A"), "wounded"))
    skirmish = skirmish.with_unit(replace(named(skirmish, "B"), tyres=2))
    assert go(skirmish, 14, [6], 4).path[-1] == (10, 50)
    assert go(skirmish, 80, [1, 2], name="B").path[-1] == (77, 50)


def test_a_vehicle_is_terrain_to_others():
    tank = [{"name": "T", "type": "tank", "at": (25, 50)}]
    assert go(mapped([{"name": "A", "at": (10, 50)}], tank), 40, [2]).path[-1] == (38, 50)
    assert go(mapped([{"name": "A", "type": "tank", "at": (10, 50)}], tank), 40, []).path[-1] == (16, 50)


def test_getting_on_and_off_each_take_a_die():
    skirmish = mapped([{"name": "A", "at": (10, 50)}, {"name": "B", "type": "truck", "at": (30, 50)}])
    assert not named(go(skirmish, 25.25, [5]).skirmish, "A").aboard
    skirmish = go(go(skirmish, 25.25, [4]).skirmish, 70, [], name="B").skirmish
    assert base_of(skirmish, named(skirmish, "A")).at == (70, 50)
    off = go(skirmish, 85, [3], 15)
    assert off.path[-1] == (82, 50) and not named(off.skirmish, "A").aboard


def test_the_dice_are_centimetres_on_a_table_in_inches():
    skirmish = mapped([{"name": "A", "at": (10, 50)}], terrain=[WOOD], table=Tabletop(72, 72, "in"))
    assert go(skirmish, 30, [5]).path[-1][0] == pytest.approx(30 - 5 / 2.54, abs=0.01)


UPPER, LOWER = ((20, 0), (20, 50)), ((20, 50), (20, 100))


@pytest.mark.parametrize(
    ("kind", "terrain", "faces", "end"),
    [
        ("model", [("wall", UPPER), ("wall", LOWER)], [4], 26),
        ("model", [("wall", ((15, 40), (20, 50.5))), ("wall", ((20, 50.5), (25, 40)))], [4], 26),
        ("tank", [("hedge", UPPER), ("wall", LOWER)], [1, 2], 27),
        ("truck", [("hedge", UPPER), ("wall", LOWER)], [], 19.25 - 3.5),
        ("model", [("wood", box(15, 40, 20, 60)), ("wood", box(20, 40, 60, 60))], [4], 26),
        ("model", [WALL, ("wall", ((22, 0), (22, 100)))], [4, 3], 23),
        ("model", [("wood", box(15, 40, 20, 60)), ("rough", box(20, 40, 60, 60))], [4, 3], 23),
    ],
)
def test_terrain_is_paid_for_once_where_two_pieces_of_it_meet(kind, terrain, faces, end):
    moved = go(mapped([{"name": "A", "type": kind, "at": (10, 50)}], terrain=terrain), 30, faces, 20)
    assert moved.path[-1] == (pytest.approx(end, abs=0.06), 50)


@pytest.mark.parametrize("way", [[(60, 60)], [(50, 50), (60, 60)], [(60.002, 60)]])
def test_nothing_slips_between_buildings_that_touch_at_a_corner(way):
    def met(kind, *boxes):
        skirmish = mapped([{"name": "A", "type": kind, "at": (40, 40)}], terrain=[("building", each) for each in boxes])
        return move(skirmish, named(skirmish, "A"), ((40, 40), *way), ScriptedDice([3]), 30).walk

    one, other = box(50, 40, 60, 50), box(40, 50, 50, 60)
    assert met("motorcycle", one, other).halted_by == "building" and met("model", one, other).left == 27
    assert met("model", one).left == 30


@pytest.mark.parametrize(("faces", "terrain", "to"), [([], [], 25), ([5], [WOOD], 30)])
def test_a_move_ends_against_a_base_and_never_on_it(faces, terrain, to):
    skirmish = mapped([{"name": "A", "at": (10, 50)}], [{"name": "B", "at": (25, 50)}], terrain=terrain)
    moved = go(skirmish, to, faces, 20)
    assert moved.path[-1] == (pytest.approx(22.5, abs=0.01), 50)
    assert walk(moved.walk.course, ScriptedDice(faces)).covered == pytest.approx(12.5, abs=0.01)


def test_a_second_attacker_finds_room_against_the_same_enemy():
    friends = [{"name": "A", "at": (10, 50)}, {"name": "B", "at": (22.5, 50)}]
    end = go(mapped(friends, [{"name": "C", "at": (25, 50)}]), 22.5, [], 15).path[-1]
    assert dist(end, (25, 50)) == pytest.approx(2.5, abs=0.01) and dist(end, (22.5, 50)) > 2.49
