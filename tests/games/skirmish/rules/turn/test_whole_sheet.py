"""Every test and table of the catalogue, reached through orders. Totals and results are worked out from the sheet."""

from dataclasses import replace

import pytest

from bot.engine.headless import play_out, random_player
from bot.engine.rules import SEATS
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules import outcomes
from bot.games.skirmish.rules.catalogue import TESTS, bands_of
from bot.games.skirmish.rules.turn import beats
from bot.games.skirmish.rules.turn.options import offers_for
from bot.games.skirmish.rules.turn.orders import Orders, Watch
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.rules.dice.source import SeededDice
from tests.games.skirmish import full_kit
from tests.games.skirmish.fights import Fight, man
from tests.games.skirmish.turns import SECOND_WINS

AL, UWE = man("Al", 20, weapons="Thing +0"), man("Uwe", 32, weapons="Thing +0")
GUN = man("Al", 20, weapons="Thing +8 (gun)")
TANK = man("Tank", 35, type="tank", armour=4, crew=4)
TRUCK = man("Truck", 35, type="truck", crew=2)
EAST = ((190, 20),)


def initiative(on_map):
    fight = Fight([AL], [UWE], on_map=on_map, reserves=False).act("Al", "wait")
    return fight.decide(Orders(1, asks=()), (2, 3, 4, 5), 1)


def priority(on_map):
    fight = Fight([AL], [UWE], on_map=on_map, reactions=1)
    fight.decide(Orders(1, watches=(Watch(fight["Uwe"].id, "moves"),)), side=1)
    action = fight.action("Al", "move", to=((10, 20),))
    return fight.decide(Orders(1, (action,)), (*SECOND_WINS, 1, 1, 2), 0)


def hit(on_map):
    return Fight([AL], [UWE], on_map=on_map).order("Al", "shoot", "Uwe", (3, 4, 4))


def light_table(on_map):
    """The sheet's re-roll for an infantry weapon is not for a gun. The flat tyre's 2d6 are rolled with the shot."""
    return Fight([GUN], [{**TRUCK, "armour": 3}], on_map=on_map).order("Al", "shoot", "Truck", (1, 1, 2, 3, 3))


def heavy_table(on_map):
    return Fight([GUN], [TANK], on_map=on_map).order("Al", "shoot", "Tank", (1, 2, 3, 1, 1, 3, 3))


def morale(on_map):
    fight = Fight([AL], [UWE, man("Vik", 90)], on_map=on_map, reserves=False)
    return fight.order("Al", "shoot", "Uwe", (4, 4, 5, 4, 4))


def melee(on_map):
    return Fight([AL], [UWE], on_map=on_map).order("Al", "assault", "Uwe", (4, 4, 4, 4, 4, 3))


def spot(on_map):
    return Fight([AL], [UWE], on_map=on_map).mark("Uwe", hidden=True).order("Al", "spot", "Uwe", (3, 4, 4, 3))


def blast(on_map):
    return Fight([{**AL, "weapons": "Grenade"}], [UWE], on_map=on_map).order("Al", "grenade", "Uwe", (1, 2, 2, 3, 4))


def first_aid(on_map):
    fight = Fight([{**AL, "attributes": "medic"}, man("Bo", 20, 23)], [UWE], on_map=on_map)
    fight.order("Uwe", "shoot", "Bo", (3, 4, 4), through_friends=True)
    return fight.order("Al", "first-aid", "Bo", (4, 4))


def comms(on_map):
    fight = Fight([{**AL, "attributes": "radio operator"}, man("Bo", 20, 80, "Mortar")], [UWE], on_map=on_map)
    return fight.order("Al", "comms", "Uwe", (4, 4))


def aim(on_map):
    fight = Fight([AL, man("Bo", 26)], [UWE], on_map=on_map)
    return fight.order("Al", "shoot", "Uwe", (3, 1, 1, 2), through_friends=True, past=fight["Bo"].id)


def strategy(on_map):
    fight = Fight([AL], [UWE, man("Vik", 20, 60)], on_map=on_map)
    return fight.order("Al", "shoot", "Vik", (4, 5), not_nearest=not on_map)


def tank_assault(on_map):
    return Fight([AL], [TANK], on_map=on_map).order("Al", "assault", "Tank", (4, 4, 3, 4))


def ram(on_map):
    """The tank is the heavier by its armour, and has a re-roll that it does not need."""
    fight = Fight([{**TANK, "at": (15, 20)}], [TRUCK], on_map=on_map)
    return fight.order("Tank", "ram", "Truck", (4, 4, 3, 3))


def riding(on_map):
    fight = Fight([man("Bike", 20, type="motorcycle", crew=1)], [man("Uwe", 70, 30)], on_map=on_map)
    return fight.order("Bike", "run", to=EAST).order("Uwe", "assault", "Bike", (4, 4, 3, 1, 1, 1, 1, 3))


ROWS = {
    "initiative": (initiative, 12, "lost"),
    "priority": (priority, 15, "first-2"),
    "hit": (hit, 14, "wounded"),
    "morale": (morale, 11, "passed"),
    "melee": (melee, 15, "won-wounded"),
    "spot": (spot, 10, "passed"),
    "blast": (blast, 4, "wounded"),
    "nerves": (heavy_table, 11, "passed"),
    "first-aid": (first_aid, 11, "passed"),
    "comms": (comms, 11, "passed"),
    "aim": (aim, 3, "passed"),
    "strategy": (strategy, 12, "failed"),
    "courage": (tank_assault, 11, "passed"),
    "tank-assault": (tank_assault, 10, "miss"),
    "ram": (ram, 11, "passed"),
    "collision": (ram, 4, "tyre"),
    "riding": (riding, 3, "passed"),
}
DAMAGE = {
    "infantry": (hit, outcomes.INFANTRY, 14, "wounded"),
    "light": (light_table, outcomes.LIGHT, 12, "tyre"),
    "heavy": (heavy_table, outcomes.HEAVY, 13, "track"),
}
EITHER_WAY = pytest.mark.parametrize("on_map", [True, False], ids=["map", "no map"])


def test_the_rows_cover_the_catalogue():
    assert {*ROWS, "move", "damage"} == set(TESTS) and set(DAMAGE) == set(outcomes.DAMAGE)


@EITHER_WAY
@pytest.mark.parametrize("key", ROWS)
def test_orders_reach_each_test(key, on_map):
    play, total, outcome = ROWS[key]
    assert (key, total, outcome) in play(on_map).rolls


@EITHER_WAY
@pytest.mark.parametrize("target", DAMAGE)
def test_orders_reach_each_damage_table(target, on_map):
    play, table, total, outcome = DAMAGE[target]
    fight = play(on_map)
    assert fight.rolls[0] == ("hit", total, outcome) and bands_of(fight.of(beats.Tested)[0].test.request) == table


def test_a_move_with_no_map_rolls_the_die_for_boarding():
    assert Fight([AL, TRUCK], [UWE], on_map=False).order("Al", "board", "Truck", (4,)).rolls == [("move", 6, "6")]


def test_a_move_on_a_map_rolls_the_terrain_table():
    fight = Fight([AL], [man("Uwe", 150)], [("hedge", ((25, 0), (25, 40)))]).order("Al", "run", to=EAST, faces=(4,))
    assert fight.at("Al") == (36, 20)


@EITHER_WAY
def test_random_play_begins_with_every_action_on_offer_and_each_position_can_be_stored(on_map):
    rules, start = full_kit.SUBJECT.rules, full_kit.start(on_map)
    units = [unit for squad in start.skirmish.squads for unit in squad.units]
    assert {offer.what for unit in units for offer in offers_for(start.skirmish, unit)} == set(VERBS)
    for played in play_out(rules, start, [random_player(rules, seat) for seat in SEATS], SeededDice(0)):
        skirmish = played.state.skirmish.with_squad(0, replace(played.state.skirmish.squads[0], user=1))
        assert SKIRMISH.decode(SKIRMISH.encode(skirmish)) == skirmish
