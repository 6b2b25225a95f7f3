"""Reactions to a man who lies down, boards or dismounts, reactions with a blast, and those left when the game ends."""

import pytest

from bot.games.skirmish.rules.turn import beats
from tests.games.skirmish.fights import Fight, man
from tests.games.skirmish.on_map import box
from tests.games.skirmish.turns import FIRST_WINS, SECOND_WINS

MISS = (1, 1, 2)
UWE = man("Uwe", 60, weapons="Thing +0")
TRUCK = man("Truck", 20, type="truck", crew=1)


def shots(fight):
    """At whom, and through what cover."""
    hits = (each for each in fight.of(beats.Tested) if each.test.request.test == "hit")
    return [(fight.skirmish.unit(each.test.units[1]).name, each.cover) for each in hits]


def riding(on_map=True):
    fight = Fight([TRUCK, man("Al", 20, 40, "Thing +0")], [UWE], on_map=on_map, reactions=3).mark("Al", aboard=1)
    return fight.send(1, watches=[("Uwe", "acts")], asks=())


def test_a_runner_is_on_his_feet_until_he_lies_down():
    ground = [("wall", ((23, 0), (23, 60))), ("building", box(30, 22, 50, 60))]
    fight = Fight([man("Al", 20, 35)], [UWE], ground, reactions=3).send(1, watches=[("Uwe", "moves")], asks=())
    fight.act("Al", "run", faces=(*SECOND_WINS, 1, 1, 1, 1, *MISS), to=((20, 17),), prone=True)
    assert shots(fight) == [("Al", "wall")] and fight["Al"].prone
    assert fight.rolls[-1] == ("hit", 4 + 3 - 2 - 1 - 1, "miss")  # The wall, his run, and out of sight at first.


@pytest.mark.parametrize("priority", [FIRST_WINS, SECOND_WINS])
@pytest.mark.parametrize("on_map", [True, False])
def test_a_passenger_who_gets_down_draws_fire_once_he_is_on_foot(priority, on_map):
    fight = riding(on_map).act("Al", "move", faces=(*priority, 1, *MISS), to=((35, 20),) * on_map)
    assert shots(fight) == [("Al", None)] and not fight["Al"].aboard


def test_fire_from_a_passenger_is_returned_at_his_vehicle():
    fight = riding().act("Al", "shoot", "Uwe", (*FIRST_WINS, *MISS, *MISS, 1))  # And an infantry weapon's re-roll.
    assert shots(fight) == [("Uwe", None), ("Truck", None)]


def test_a_man_who_has_boarded_in_time_is_no_target():
    fight = Fight([TRUCK, man("Al", 28)], [UWE], reactions=3).send(1, watches=[("Uwe", "moves")], asks=())
    assert fight.act("Al", "board", "Truck", (*FIRST_WINS, 1)).lost == [("Uwe", "unseen")]


@pytest.mark.parametrize(("weapon", "able"), [("Thing +0", True), ("75mm", False)])
def test_a_shell_cannot_catch_a_man_who_only_crosses_a_gap(weapon, able):
    street = [("building", box(24, 0, 40, 17)), ("building", box(24, 23, 40, 40))]
    fight = Fight([man("Al", 20, 11)], [man("Uwe", 60, weapons=weapon)], street, reactions=3)
    assert (not fight.act("Al", "run", to=((20, 29),)).why_not("Uwe", "shoot")) == able


def test_a_grenade_with_priority_waits_for_its_target_to_come_into_reach():
    fight = Fight([man("Al", 30)], [man("Uwe", 60, weapons="Grenade")], reactions=3).act("Al", "move", to=((40, 20),))
    fight.act("Uwe", "grenade").let_go(*SECOND_WINS, 3, 3, 3, 3, 4)
    assert fight.harm("Al") == "wounded"


def test_what_is_left_when_the_last_enemy_falls_is_accounted_for():
    squad = [man(name, 20, y, "Thing +0") for name, y in (("Al", 20), ("Bo", 30), ("Cy", 40))]
    fight = Fight(squad, [UWE], reserves=False, reactions=3).set(side=1)
    fight.send(0, [("Cy", "run")], [("Al", "acts"), ("Bo", "acts")], asks=())
    fight.act("Uwe", "shoot", "Al", (1, 1, 6, 6, 3, 3, 6, 6, 5))
    assert fight.skirmish.finished and fight.lost == [("Bo", "gone"), ("Uwe", "gone")]
    assert [(each.ordered.unit, each.why) for each in fight.of(beats.Overridden)] == [(fight["Cy"].id, "late")]
