"""What the computer opponent orders, in positions where a player would know what to do."""

from dataclasses import replace
from functools import partial
from itertools import islice
from math import dist

import pytest
from pydantic import TypeAdapter

from bot.engine.headless import play_out
from bot.games.skirmish.ai.deploying import deploy
from bot.games.skirmish.ai.planner import Plan, decide, plan
from bot.games.skirmish.ai.reasons import Reason, worded
from bot.games.skirmish.rules.map.pieces import base_of, standing_at
from bot.games.skirmish.rules.map.sight import sight
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.squads.units import Man
from bot.games.skirmish.rules.turn.allowed import hindrance, planned_path
from bot.games.skirmish.rules.turn.needs import with_round
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.state import Numbers, Objective
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.model import Tabletop
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import MIXED, named, skirmish_of

HOUSE = ("building", box(40, 20, 48, 100))
"""It hides the west of the table from the east."""
LEVELS = ("easy", "normal", "hard")


def man(name, at, weapons="Rifle", **more):
    return {"name": name, "at": at, "weapons": weapons, **more}


def fight(first, second, terrain=(), objective=None, turn=1, **men):
    """In turn 1 of 6, unless another is given. `men` are the states of single men, by name."""
    skirmish = mapped(first, second, terrain)
    for name, state in men.items():
        skirmish = skirmish.with_unit(replace(named(skirmish, name), men=(state,)))
    return with_round(skirmish, number=turn, edition=3, objective=objective, numbers=Numbers(turns=6))


def order_of(skirmish, name, level="hard"):
    unit = named(skirmish, name)
    made = plan(Position(skirmish), skirmish.side_of(unit), level)
    (action,) = (each for each in made.orders.actions if each.unit == unit.id)
    return action, str(worded(skirmish, made.reasons[unit.id]))


def after(skirmish, action):
    unit = skirmish.unit(action.unit)
    return standing_at(skirmish, unit, planned_path(skirmish, unit, action)[-1])


def test_a_shot_gives_its_exact_chance_as_its_reason():
    """4d6 + 3 misses on 7 or less, which is 35 of 1,296."""
    skirmish = fight([man("Cole", (30, 60))], [man("Hans", (60, 60))], [("ruins", box(27, 57, 33, 63))])
    action, why = order_of(skirmish, "Cole")
    assert (action.verb, action.enemy) == ("shoot", named(skirmish, "Hans").id)
    assert why == "Has a 97% chance to hit Hans from here."


def test_poor_shots_wait_for_the_enemy_to_act_and_are_then_concentrated_on_the_machine_gun():
    ours = [man("Cole", (30, 57)), man("Moss", (30, 63))]
    theirs = [man("Otto", (65, 57), "MG42"), man("Hans", (65, 63))]
    skirmish = fight(ours, theirs, [("ruins", box(27, 54, 33, 66)), ("ruins", box(62, 54, 68, 66))])
    waiting = plan(Position(skirmish), 0, "hard")
    assert {each.why for each in waiting.reasons.values()} == {"overwatch"} and len(waiting.orders.watches) == 2
    made = plan(Position(with_round(skirmish, acted=tuple(skirmish.squads[1].by_id))), 0, "hard")
    assert {each.enemy for each in made.orders.actions} == {named(skirmish, "Otto").id}
    assert sorted(each.why for each in made.reasons.values()) == ["shot", "together"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_man_in_the_open_who_cannot_reply_runs_for_cover(level):
    skirmish = fight([man("Hale", (30, 60), "Sten")], [man("Hans", (120, 60))], [("ruins", box(27, 66, 35, 74))])
    action, _why = order_of(skirmish, "Hale", level)
    assert sight(after(skirmish, action), named(skirmish, "Hans"), named(skirmish, "Hale")).cover == "ruins"


@pytest.mark.parametrize("level", LEVELS)
def test_it_enters_the_objective_in_the_last_turn(level):
    objective = Objective("hold", (20, 40), 8)
    skirmish = fight([man("Cole", (20, 60))], [man("Hans", (150, 60))], [HOUSE], objective, turn=6)
    action, why = order_of(skirmish, "Cole", level)
    assert dist(base_of(after(skirmish, action), named(skirmish, "Cole")).at, (20, 40)) <= 8
    assert why == "Can reach the objective this turn."


def test_a_grenade_goes_over_a_house_at_a_group_but_not_near_a_friend():
    thrower, group = man("Cole", (37, 60), "Rifle, Grenade"), [man("Hans", (52, 59)), man("Karl", (52, 62))]
    assert order_of(fight([thrower], group, [HOUSE]), "Cole")[0].verb == "grenade"
    assert order_of(fight([thrower, man("Moss", (55, 60))], group, [HOUSE]), "Cole")[0].verb != "grenade"


def test_a_leader_calls_in_a_target_and_the_mortar_then_fires_at_it():
    ours = [man("Mortar", (20, 60), "Mortar", type="team", crew=2), man("Hale", (44, 60), "Pistol", leader="yes", tv=5)]
    skirmish = fight([man("Hans", (90, 60), "Sten")], ours, [HOUSE], Objective("seize", (30, 60), 20))
    assert order_of(skirmish, "Hale")[0].verb == "comms"
    action, why = order_of(with_round(skirmish, located=(named(skirmish, "Hans").id,)), "Mortar")
    assert (action.verb, why) == ("shoot", "Can catch Hans in the blast.")


def test_the_shaken_rally_the_empty_reload_and_the_wounded_are_treated():
    ours = [man("Cole", (20, 60)), man("Doc", (23, 60), attributes="medic", tv=4), man("Moss", (20, 66))]
    skirmish = fight(ours, [man("Hans", (190, 60))], [HOUSE], Objective("hold", (20, 60), 12), Cole=Man(True, True))
    skirmish = skirmish.with_unit(replace(named(skirmish, "Moss"), empty=(0,)))
    assert [order_of(skirmish, name)[0].verb for name in ("Cole", "Doc", "Moss")] == ["rally", "first-aid", "reload"]
    assert order_of(skirmish, "Doc")[1] == "Has a 58% chance to treat the wound of Cole."


def test_a_panzerfaust_is_kept_for_the_tank():
    hunter, tank = (
        man("Hans", (30, 60), "Rifle, Panzerfaust"),
        man("Tank", (45, 60), "MG34", type="tank", armour=8, crew=3),
    )
    ruins = [("ruins", box(27, 57, 33, 63))]
    assert order_of(fight([hunter], [tank], ruins), "Hans")[0].arm == 1
    assert order_of(fight([hunter], [man("Cole", (45, 60))], ruins), "Hans")[0].arm == 0


def test_a_passenger_rides_until_the_objective_is_near():
    ours = [man("Jeep", (20, 10), "", type="jeep", crew=1), man("Cole", (20, 20))]
    skirmish = fight(
        ours, [man("Hans", (190, 110))], [("building", box(170, 90, 200, 100))], Objective("hold", (150, 10), 10)
    )
    skirmish = skirmish.with_unit(replace(named(skirmish, "Cole"), aboard=named(skirmish, "Jeep").id))
    drive, _why = order_of(skirmish, "Jeep")
    assert planned_path(skirmish, named(skirmish, "Jeep"), drive)[-1][0] > 40
    assert not order_of(skirmish, "Cole")[0].to
    assert order_of(standing_at(skirmish, named(skirmish, "Jeep"), (128, 10)), "Cole")[0].to


@pytest.mark.parametrize("edition", [2, 3])
@pytest.mark.parametrize("table", [None, Tabletop(120, 120), Tabletop(48, 48, "in")])
@pytest.mark.parametrize("level", LEVELS)
def test_any_squad_on_any_table_gets_orders_that_can_be_carried_out_and_stored(level, table, edition):
    other = [row | {"name": f"Other {row['name']}"} for row in MIXED]
    skirmish = with_round(replace(skirmish_of(MIXED, other), tabletop=table), number=1, edition=edition)
    for seat in (0, 1):
        for unit, at in deploy(skirmish, seat) if table else ():
            skirmish = standing_at(skirmish, unit, at)
    made = plan(Position(skirmish), 1, level)
    assert made.reasons.keys() == skirmish.squads[1].by_id.keys() and not made.orders.asks
    definite = [each for each in made.orders.actions if made.reasons[each.unit].why not in ("watch", "hold")]
    assert definite and not any(hindrance(skirmish, each) for each in definite)
    adapter = TypeAdapter(Plan)
    assert adapter.validate_json(adapter.dump_json(made)) == made


def test_it_deploys_across_the_table_from_the_enemy():
    skirmish = mapped([man("Cole", (195, 60))], [{"name": "Hans"}, {"name": "Karl"}])
    assert [at[0] for _unit, at in deploy(skirmish, 1)] == [5, 5]


def test_a_reason_outlives_the_unit_that_it_names():
    assert str(worded(skirmish_of(MIXED), Reason("blast", 99))) == "Can catch another unit in the blast."


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_objective_it_seeks_out_an_enemy_who_never_moves(level):
    start = fight([man("Cole", (10, 50)), man("Moss", (10, 70))], [man("Hans", (110, 60), "Pistol")], [HOUSE])
    players = partial(decide, level=level), lambda view, _seat: Orders(view.skirmish.round.number, asks=())
    start = Position(with_round(start, number=0, numbers=Numbers()))
    *_earlier, last = islice(play_out(SkirmishRules(), start, players, SeededDice(1)), 40)
    assert last.state.skirmish.squads[1].beaten
