"""Whole fights of vehicles on random legal actions, checked for what must never happen."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.map.pieces import bases, impassable
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.ground import shape_distance
from bot.tabletop.rules.model import Tabletop
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import skirmish_of

COLUMN = [
    {"name": "Tank", "type": "tank", "armour": 8, "crew": 4, "weapons": "37mm; MG34"},
    {"name": "Half", "type": "half-track", "armour": 4, "crew": 3, "weapons": "Bren"},
    {"name": "Truck", "type": "truck", "crew": 2},
    {"name": "Bike", "type": "motorcycle", "crew": 2},
    {"name": "Man", "weapons": "Pistol; Grenade"},
    {"name": "Team", "type": "team", "crew": 2, "weapons": "Rifle"},
]
VILLAGE = [
    ("building", box(20, 32, 35, 46)),
    ("building", box(43, 30, 55, 44)),
    ("wall", ((55, 40), (70, 40))),
    ("hedge", ((0, 40), (15, 40))),
]
CORNER_CM = 0.5
"""How much of a base may overhang a corner that it rounds."""


def check_bases(skirmish):
    for (_one, first), (_other, second) in combinations(bases(skirmish), 2):
        assert dist(first.at, second.at) > first.radius + second.radius - 0.1
    for unit, base in bases(skirmish):
        for feature in impassable(skirmish.tabletop.features, unit):
            assert shape_distance(skirmish.tabletop, feature, base.at) > base.radius - CORNER_CM


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("on_map", [True, False])
def test_no_base_ends_on_another_or_on_impassable_ground_and_every_state_is_stored(seed, on_map):
    random, dice, rules = Random(seed), SeededDice(seed), SkirmishRules(ask=bool(seed % 2))
    lines = [
        [{**row, "name": f"{row['name']} {y}", "at": (65 - 11 * x, y)} for x, row in enumerate(COLUMN)]
        for y in (15, 62)
    ]
    position = Position(mapped(*lines, VILLAGE, Tabletop(80, 80)) if on_map else skirmish_of(COLUMN, COLUMN))
    for _decision in range(25):
        if position.skirmish.finished:
            break
        side = rules.awaited(position)[0].seat
        offers = [each for each in rules.legal_moves(position, side) if each.what not in ("orders", "other")]
        rare = [each for each in offers if each.what in ("ram", "board", "dismount", "assault", "let-go")]
        move = random.choice(random.choice(rare if rare and random.random() < 0.6 else offers).moves)
        position, _beats = rules.apply(position, side, move, dice)
        assert SKIRMISH.decode(SKIRMISH.encode(position.skirmish)) == position.skirmish
        if on_map:
            check_bases(position.skirmish)
