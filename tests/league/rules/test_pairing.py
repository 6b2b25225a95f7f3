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


def test_no_pairing_of_a_small_field_is_better_than_ours():
    for seed in range(250):
        field = random_field(Random(seed))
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
