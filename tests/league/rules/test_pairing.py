from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.league.rules.pairing import Contender, round_robin, swapped, swiss
from bot.league.rules.season import round_robin_rounds
from bot.rules.dice.source import VerifiableDice


def dice(number=0):
    return VerifiableDice(bytes(32), 0, number)


def every_pairing(ids):
    if len(ids) % 2:
        for resting in ids:
            yield from ([*rest, (resting, None)] for rest in every_pairing([each for each in ids if each != resting]))
    elif not ids:
        yield []
    else:
        for partner in ids[1:]:
            others = [each for each in ids[1:] if each != partner]
            yield from ([(ids[0], partner), *rest] for rest in every_pairing(others))


def faults(pairs, field):
    """The manual's order of priorities, counted with no code of the pairing's."""
    resting = [field[a] for a, b in pairs if b is None]
    tables = [(field[a], field[b]) for a, b in pairs if b is not None]
    return (
        sum(each.byes for each in resting),
        sum(a.met.count(b.id) for a, b in tables),
        sum(each.unplayed for each in resting),
        sum(a.side == b.side is not None for a, b in tables),
        -sum(each.rank for each in resting),
        sum((a.scores[0] - b.scores[0]) ** 2 for a, b in tables),
        sum((a.scores[1] - b.scores[1]) ** 2 for a, b in tables),
        sum(a.club == b.club != "" for a, b in tables),
    )


def random_field(random):
    size = random.randint(1, 9)
    scores = [(random.randint(0, 3), random.choice([0, 7, 2000])) for _each in range(size)]
    meetings = [pair for pair in combinations(range(size), 2) for _time in range(random.choice([0, 0, 0, 1, 1, 2]))]
    return [
        Contender(
            each,
            1 + sum(other > scores[each] for other in scores),
            scores[each],
            tuple(sum(pair) - each for pair in meetings if each in pair),
            random.choice([0, 0, 1]),
            random.choice(["", "north", "south"]),
            random.choice([0, 0, 1, 2]),
        )
        for each in range(size)
    ]


@pytest.mark.parametrize("sides", [[None], [0, 1], [0, 0, 1]])
def test_no_pairing_of_a_small_field_is_better_than_ours(sides):
    for seed in range(250):
        random = Random(seed)
        field = [replace(each, side=random.choice(sides)) for each in random_field(random)]
        pairs = swiss(field, dice(seed))
        assert sorted(each for pair in pairs for each in pair if each is not None) == list(range(len(field)))
        assert faults(pairs, field) == min(faults(each, field) for each in every_pairing(list(range(len(field))))), seed


def test_the_dice_settle_ties_evenly_and_the_same_dice_give_the_same_pairing():
    field = [Contender(each) for each in range(5)]
    byes = Counter(swiss(field, dice(number))[-1][0] for number in range(500))
    assert all(70 <= byes[each] <= 130 for each in range(5))  # 100 each, give or take 3.4 standard deviations.
    assert swiss(field, dice(7)) == swiss(field, dice(7))


def test_the_leaders_have_the_first_table_and_the_last_has_the_bye():
    field = [Contender(10 + place, 5 - place, (place, 0)) for place in range(5)]
    assert swiss(field, dice()) == [(14, 13), (12, 11), (10, None)]


def after(field, pairs):
    opponents = {one: other for a, b in pairs for one, other in ((a, b), (b, a))}
    return [
        replace(each, byes=each.byes + 1)
        if (other := opponents[each.id]) is None
        else replace(each, met=(*each.met, other))
        for each in field
    ]


@pytest.mark.parametrize("size", range(2, 22))
def test_in_a_round_robin_everyone_meets_everyone_once(size):
    field = [Contender(each) for each in range(size)]
    for number in range(round_robin_rounds(size)):
        field = after(field, round_robin(field, dice(number)))
    for each in field:
        assert sorted(each.met) == [other for other in range(size) if other != each.id]
        assert each.byes == size % 2


def test_a_round_robin_goes_on_without_rematches_after_a_drop_out_and_a_late_entry():
    field = [Contender(each) for each in range(8)]
    for change in (lambda f: f, lambda f: f, lambda f: f[1:], lambda f: [*f, Contender(8)], lambda f: f):
        field = change(field)
        field = after(field, round_robin(field, dice()))
    assert all(len(set(each.met)) == len(each.met) and each.byes <= 1 for each in field)


def test_a_swap_can_move_the_bye():
    assert swapped([(1, 2), (3, None)], 2, 3) == [(1, 3), (2, None)]


def two_sides(one, other):
    sides = [0] * one + [1] * other
    Random(one).shuffle(sides)
    return [Contender(each, side=side) for each, side in enumerate(sides)]


def within_sides(pairs, field):
    return sum(b is not None and field[a].side == field[b].side for a, b in pairs)


def played_out(field, rounds, pair=round_robin):
    """The field afterwards, and how many tables of each round were within a side."""
    within = []
    for number in range(1, rounds + 1):
        pairs = round_robin(field, dice(number), last=number == rounds) if pair is round_robin else pair(field, dice())
        within.append(within_sides(pairs, field))
        field = after(field, pairs)
    return field, within


def test_with_sides_a_round_robin_still_has_everyone_meet_everyone_once():
    for size in range(2, 18):
        for one in range(size + 1):
            field, _within = played_out(two_sides(one, size - one), round_robin_rounds(size))
            for each in field:
                assert sorted(each.met) == [other for other in range(size) if other != each.id], (size, one)
                assert each.byes == size % 2


def every_schedule(rounds):
    """Each way to split all the tables into rounds, given every possible round as a set of tables."""
    table = next(iter(rounds[0]))
    for first in (each for each in rounds if table in each):
        rest = [each for each in rounds if not each & first]
        yield from ([first, *later] for later in every_schedule(rest)) if rest else [[first]]


@pytest.mark.parametrize("size", range(2, 9))
def test_no_whole_round_robin_keeps_the_sides_opposed_for_longer(size):
    rounds = [frozenset(each) for each in every_pairing(list(range(size)))]
    schedules = [each for each in every_schedule(rounds) if len(each) == round_robin_rounds(size)]
    for one in range(size + 1):
        field = two_sides(one, size - one)
        within = {each: within_sides(each, field) for each in rounds}
        best = min(sorted(within[each] for each in schedule) for schedule in schedules)
        assert played_out(field, round_robin_rounds(size))[1] == best, one


@pytest.mark.parametrize("pair", [swiss, round_robin])
@pytest.mark.parametrize(("one", "other"), [(2, 2), (3, 3), (3, 2), (4, 4), (4, 5), (7, 7)])
def test_even_sides_are_opposed_until_each_has_met_the_whole_other_side(pair, one, other):
    field, within = played_out(two_sides(one, other), max(one, other), pair)
    assert not any(within)
    assert all(len(set(each.met)) == len(each.met) and each.byes <= 1 for each in field)
