"""A bombardment's odds against two twins: one that follows the rulings afresh, and the bot's own dice."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from bot.games.missions.rules.turn.salvo import (
    Bombarded,
    Caught,
    Salvo,
    average_harm,
    chance_of_hits,
    chance_of_ranging_in,
    chances_of_harm,
    roll_salvo,
)
from bot.games.missions.rules.turn.saves import Defence
from bot.rules.dice.source import ScriptedDice, SeededDice

D6 = range(1, 7)
RIFLES, DUG_IN, TRUCK = Defence(3), Defence(3, firepower=4), Defence(5)
TANK, THICK = Defence(None, 1, 4, 3), Defence(None, 2, 3, 4)


def fate(guns, needs, defence, first, again, save, firepower):
    """Of one team, with all four of its dice on the table."""
    hit = first >= needs
    if (hit and guns <= 2) or (not hit and guns >= 6):
        hit = again >= needs
    if not hit:
        return "missed"
    passes = defence.firepower is None or firepower >= defence.firepower
    if defence.save:
        return "destroyed" if save < defence.save and passes else "none"
    if save + defence.armour > defence.anti_tank:
        return "none"
    if save + defence.armour == defence.anti_tank:
        return "bailed-out" if passes else "none"
    return "destroyed" if passes else "bailed-out"


def every_way(salvo, defences):
    """The chance of each list of fates. None is a failure to range in."""
    tries = Counter(
        next((n for n, face in enumerate(dice) if face >= salvo.ranging), None) for dice in product(D6, repeat=3)
    )
    ways = Counter({None: Fraction(tries.pop(None, 0), 216)})
    for failures, count in tries.items():
        needs = salvo.hit + failures * salvo.later_try
        needs = needs if salvo.over_six_misses else min(needs, 6)
        teams = [Counter(fate(salvo.guns, needs, each, *dice) for dice in product(D6, repeat=4)) for each in defences]
        for fates in product(*teams):
            chance = Fraction(count, 216)
            for team, each in zip(teams, fates, strict=True):
                chance *= Fraction(team[each], 6**4)
            ways[fates] += chance
    return ways


def at_least(ways, count, *fates):
    return sum(chance for way, chance in ways.items() if way and sum(each in fates for each in way) >= count)


@pytest.mark.parametrize("guns", [1, 2, 3, 5, 6])
@pytest.mark.parametrize(
    ("numbers", "defences"),
    [
        ((4, 4), [RIFLES] * 3),
        ((6, 3), [DUG_IN, DUG_IN, TRUCK, TANK]),
        ((2, 5), [TANK, THICK]),
        ((5, 5, 2, False), [TRUCK, TANK]),
        ((1, 6, 0), [DUG_IN]),
    ],
)
def test_the_odds_are_those_of_every_roll(guns, numbers, defences):
    salvo = Salvo(guns, *numbers)
    ways, caught = every_way(salvo, defences), [Caught(each, n) for each, n in Counter(defences).items()]
    counts = range(1, len(defences) + 1)
    assert chance_of_ranging_in(salvo) == 1 - ways[None]
    for harms in (["destroyed"], ["destroyed", "bailed-out"]):
        assert chances_of_harm(salvo, caught, *harms) == [at_least(ways, n, *harms) for n in counts]
        assert average_harm(salvo, caught, *harms) == sum(at_least(ways, n, *harms) for n in counts)
    for hits in range(1, 6):
        assert chance_of_hits(salvo, len(defences), hits) == at_least(ways, hits, "none", "bailed-out", "destroyed")


class OutOfDice(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self.faces = list(faces)

    def many(self, count):
        if count > len(self.faces):
            raise OutOfDice
        return [self.faces.pop(0) for _die in range(count)]


@pytest.mark.parametrize(("guns", "defence"), [(2, TANK), (4, DUG_IN), (6, RIFLES)])
def test_the_dice_that_the_bot_rolls_give_those_odds(guns, defence):
    salvo, caught = Salvo(guns, 3, 5), (Caught(defence, 1),)
    chances, open_rolls = Counter(), [()]
    while open_rolls:
        faces = open_rolls.pop()
        try:
            fired = Bombarded(salvo, roll_salvo(salvo, caught, Prefix(faces)), caught)
        except OutOfDice:
            open_rolls += [(*faces, face) for face in D6]
        else:
            chances.update({each.harm: Fraction(1, 6 ** len(faces)) for each in fired.by_team})
    for harm in ("destroyed", "bailed-out"):
        assert [chances[harm]] == chances_of_harm(salvo, caught, harm)


def test_a_logged_bombardment_holds_its_dice_in_order_and_no_others():
    caught = (Caught(DUG_IN, 3), Caught(TANK, 2))
    for seed, guns in product(range(20), (1, 4, 6)):
        faces, salvo = SeededDice(seed).many(30), Salvo(guns, 4, 3)
        fired = Bombarded(salvo, roll_salvo(salvo, caught, dice := ScriptedDice(faces)), caught)
        assert [face for _seat, face in fired.rolled()] == faces[: 30 - len(dice.left)]
        assert fired.is_consistent()
        assert not replace(fired, fall=replace(fired.fall, saves=(*fired.fall.saves, 6))).is_consistent()
