"""The cache that tells its arguments apart by identity."""

import weakref

from bot.rules.caching import cached_by_identity


class Thing:
    def __init__(self, value):
        self.value = value


def test_only_the_same_object_is_answered_from_memory():
    asked, one, equal = [], (*range(3),), (*range(3),)
    note = cached_by_identity(4)(asked.append)
    for each in (one, one, equal, one):
        note(each)
    assert len(asked) == 2


def test_only_the_named_parts_count():
    shared = Thing(0)
    first_owner = cached_by_identity(4, lambda owner: (owner.value,))(lambda owner: owner)
    one, same_part, other = Thing(shared), Thing(shared), Thing(Thing(0))
    assert [first_owner(each) for each in (one, same_part, other)] == [one, one, other]


def test_an_object_that_takes_a_dead_ones_place_gets_its_own_answer():
    value = cached_by_identity(4)(lambda thing: thing.value)
    assert [value(Thing(number)) for number in range(100)] == list(range(100))


def test_it_keeps_no_more_than_its_size_alive():
    value, alive = cached_by_identity(4)(lambda thing: thing.value), weakref.WeakSet()
    for number in range(100):
        alive.add(thing := Thing(number))
        value(thing)
        assert len(alive) <= 4
