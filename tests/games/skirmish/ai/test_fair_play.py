"""The computer opponent's orders depend on its seat's view, and on nothing else."""

import random
from copy import deepcopy
from functools import partial
from itertools import islice

import pytest

from benchmarks.opponent import RULES, random_orders
from bot.engine.headless import play_out
from bot.games.skirmish.ai import fire, ground
from bot.games.skirmish.ai.planner import decide, plan
from bot.games.skirmish.rules.referee import Position, turn_to_order
from bot.games.skirmish.rules.turn.needs import with_round
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.rules.dice.source import SeededDice

LEVELS = ("easy", "normal", "hard")


def positions(key, seed):
    """The start of a game, and where it stands after its first few decisions."""
    start = Position(set_up(SCENARIOS[key]))
    played = play_out(RULES, start, (partial(decide, level="cover"), random_orders(seed)), SeededDice(seed))
    return [start, *(each.state for each in islice(played, 4, 5) if not RULES.result(each.state))]


def sealed(position, seat, seed):
    """Some orders that this seat might have sent."""
    view = Position(with_round(position.skirmish, initiative=seat, side=None, tests=(), resolving=False, declared=()))
    orders = random_orders(seed)(view, seat)
    assert isinstance(orders, Orders) and orders.turn == turn_to_order(position.skirmish)
    return orders


@pytest.mark.parametrize(("seed", "key"), list(enumerate(SCENARIOS)))
def test_its_orders_do_not_change_with_the_opponents_sealed_orders(seed, key):
    """Not even when it is handed them, in place of its view."""
    seat, level = seed % 2, LEVELS[seed % 3]
    for position in positions(key, seed):
        blind = plan(Position(position.skirmish), seat, level)
        secrets = {sealed(position, 1 - seat, other) for other in range(2)}
        assert len(secrets) == 2
        for orders in secrets:
            whole = Position(position.skirmish, {1 - seat: orders})
            assert 1 - seat not in RULES.view(whole, [seat]).orders
            assert plan(RULES.view(whole, [seat]), seat, level) == plan(whole, seat, level) == blind


@pytest.mark.parametrize("level", LEVELS)
def test_games_with_different_seeds_that_look_alike_get_the_same_orders(level):
    start, plans = Position(set_up(SCENARIOS["farm"])), {}
    for seed in range(6):
        rolled, _beats = RULES.apply(start, 0, "go", SeededDice(seed))
        plans.setdefault(rolled.skirmish.round.initiative, []).append(plan(RULES.view(rolled, [1]), 1, level))
    assert max(map(len, plans.values())) > 2
    assert all(each == alike[0] for alike in plans.values() for each in alike)


@pytest.mark.parametrize("level", LEVELS)
def test_a_restart_changes_no_order_and_no_outside_die_is_rolled(level):
    position, before = positions("patrol", 1)[-1], random.getstate()
    made = plan(position, 0, level)
    for cache in (ground._ground, fire._burst, fire.on_table):
        cache.cache_clear()
    assert plan(deepcopy(position), 0, level) == made
    assert random.getstate() == before
